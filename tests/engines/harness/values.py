"""Seeded field values: near each type's limits, and then mutated."""

import base64
import struct
from random import Random

COLUMNS = {
    "c_tiny": "TINYINT",
    "c_small": "SMALLINT",
    "c_int": "INT",
    "c_big": "BIGINT",
    "c_float": "FLOAT",
    "c_double": "DOUBLE",
    "c_money": "DECIMAL(9,2)",
    "c_whole": "DECIMAL(10,0)",
    "c_long": "DECIMAL(38,18)",
    "c_boolean": "BOOLEAN",
    "c_date": "DATE",
    "c_timestamp": "TIMESTAMP",
    "c_char": "CHAR(5)",
    "c_varchar": "VARCHAR(5)",
    "c_binary": "BINARY",
}
INTEGER_BITS = {"TINYINT": 7, "SMALLINT": 15, "INT": 31, "BIGINT": 63}
WORDS = ["", " ", "\\N", "NULL", "null", "NaN", "Infinity", "-Infinity", "inf", "0x1p3", "true", "-", ".", "1e400"]
NOISE = [
    *(bytes([byte]) for byte in b"0011599  ..--++::eETZdfx,/=\t"),
    "é".encode(),
    "😀".encode(),
    b"\xe9",
    b"\xed\xa0",
]


def digits(random: Random, most: int) -> str:
    return "".join(
        random.choices(random.choice(["0123456789", "0123456789", "09", "9", "459"]), k=random.randint(0, most))
    )


def number(random: Random, whole: int, fraction: int, power: int) -> str:
    text = random.choice(["", "", "", "-", "+"]) + digits(random, whole)
    if random.random() < 0.7:
        text += "." + digits(random, fraction)
    return text + (f"{random.choice('eE')}{random.randint(-power, power)}" if random.random() < 0.25 else "")


def floating(random: Random, kind: str) -> str:
    size, code, precision, power = (4, "f", 9, 48) if kind == "FLOAT" else (8, "d", 17, 330)
    if random.random() < 0.6:
        return number(random, precision, precision, power)
    value = random.choice([struct.unpack(code, random.randbytes(size))[0], 2.0 ** random.randint(-140, 120)])
    return f"{value:.{random.randint(precision - 3, precision)}g}"


def day(random: Random) -> str:
    year = random.choice([random.randint(1900, 2100)] * 4 + [random.randint(0, 9999), 0, 1500, 1582, 9999])
    month = random.choice([random.randint(0, 13), random.randint(1, 12), 2, 10, 12])
    width = random.choice([1, 2, 2, 2])
    return f"{year:04}-{month:0{width}}-{random.choice([random.randint(0, 32), random.randint(28, 31)]):0{width}}"


def time(random: Random) -> str:
    parts = [random.choice([random.randint(0, limit + 1), random.randint(0, limit), 0]) for limit in (24, 60, 60)]
    width = random.choice([1, 2, 2, 2])
    text = random.choice("     T") + ":".join(f"{part:0{width}}" for part in parts[: random.choice([2] + [3] * 9)])
    return text + random.choice(["", "", "", "Z", "." + digits(random, 10), "." + digits(random, 10)])


def plausible(random: Random, kind: str) -> str:
    if bits := INTEGER_BITS.get(kind):
        near_limit = random.choice([-1, 1]) * 2**bits + random.randint(-2, 2)
        value = random.choice([near_limit, random.randint(-(2**bits), 2**bits), random.randint(0, 99)])
        return str(value) + random.choice(["", "", "", "." + digits(random, 3)])
    if kind in ("FLOAT", "DOUBLE"):
        return floating(random, kind)
    if kind.startswith("DECIMAL"):
        precision, scale = map(int, kind[8:-1].split(","))
        return number(random, precision - scale + 1, random.choice([scale, scale + 3, 45]), random.choice([9, 110]))
    if kind == "BOOLEAN":
        return random.choice(["true", "false", "TRUE", "False", "yes", "0", "1", "t"])
    if kind == "DATE":
        return day(random) + (time(random) if random.random() < 0.2 else "")
    if kind == "TIMESTAMP":
        return day(random) + (time(random) if random.random() < 0.95 else "")
    if kind == "BINARY" and random.random() < 0.5:
        return base64.b64encode(random.randbytes(random.randint(0, 7))).decode()
    return "".join(random.choices("abcXYZ09  _-é日😀\ufffd", k=random.randint(0, 8)))


def field(random: Random, kind: str) -> bytes:
    value = (random.choice(WORDS) if random.random() < 0.04 else plausible(random, kind)).encode()
    for _ in range(random.choice([0, 0, 0, 1, 1, 2])):
        at = random.randint(0, len(value))
        value = value[:at] + random.choice([*NOISE, b"", b"", b""]) + value[at + random.randint(0, 1) :]
    # The engines print rows with tabs between fields, so a loaded value must hold none.
    return value.replace(b"\t", b" ") if "CHAR" in kind else value


def seeded_rows(seed: int, count: int) -> list[list[bytes]]:
    random = Random(seed)
    return [[field(random, kind) for kind in COLUMNS.values()] for _ in range(count)]
