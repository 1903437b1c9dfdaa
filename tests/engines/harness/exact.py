"""Says what loading did to a value, by exact arithmetic on the text and on what the engine returned.

It knows nothing of how an engine parses, and nothing of how hivelint judges.
"""

import re
from decimal import Decimal
from fractions import Fraction

SPACE = "".join(map(chr, range(33)))
SIGNED = r"([+-]?\d+)"
MOMENT = re.compile(rf"{SIGNED}-{SIGNED}-{SIGNED}(?:[ Tt]{SIGNED}:{SIGNED}(?::{SIGNED}(\.\d*)?)?)?")
MIDNIGHT = re.compile(r"[\x00- TZ0:.+-]*")


def damage_of(kind: str, raw: bytes, loaded: bytes | None) -> str | None:
    if raw == b"\\N" or not raw.strip(b" "):
        return None
    if loaded is None:
        return "nulled"
    if kind == "BINARY":
        return None if loaded == raw else "decoded"
    if "CHAR" in kind:
        if raw.decode(errors="replace").encode() != raw:
            return "bad_encoding"
        return None if loaded.rstrip(b" ") == raw.rstrip(b" ") else "truncated"
    written, shown = raw.decode(errors="replace").strip(SPACE), loaded.decode()
    if kind == "BOOLEAN":
        return None if written.lower() == shown.lower() else "another truth value"
    if kind in ("DATE", "TIMESTAMP"):
        return moment_damage(kind, written, shown)
    if kind in ("FLOAT", "DOUBLE"):
        return float_damage(written, shown)
    return None if Decimal(re.sub("[eE][+-]?$", "", written)) == Decimal(shown) else "rounded"


def float_damage(written: str, shown: str) -> str | None:
    if written.lstrip("+-") in ("NaN", "Infinity"):
        return None
    if shown.endswith("Infinity"):
        return "overflowed"
    written = re.sub("[fFdD]$", "", written)
    if "x" in written.lower():
        # Hexadecimal text names bits, so it is whole if the shown digits are those bits, rounded.
        exact = Decimal(float.fromhex(written))
        return None if abs(exact - Decimal(shown)) <= abs(exact) / 2**23 else "precision_lost"
    mantissa, _, power = written.lower().partition("e")
    if Decimal(mantissa) == 0 or Decimal(shown) == 0:
        return None if Decimal(mantissa) == Decimal(shown) else "precision_lost"
    return (
        None if Fraction(Decimal(mantissa)) * Fraction(10) ** int(power or 0) == Fraction(shown) else "precision_lost"
    )


def moment_damage(kind: str, written: str, shown: str) -> str | None:
    before, after = MOMENT.match(written), MOMENT.fullmatch(shown)
    if not before or not after:
        return "rolled_over"
    parts = range(1, 4 if kind == "DATE" else 7)
    if any(int(before[part] or 0) != int(after[part] or 0) for part in parts):
        return "rolled_over"
    if kind == "DATE":
        return None if MIDNIGHT.fullmatch(written[before.end(3) :]) else "truncated"
    return None if Decimal("0" + (before[7] or "")) == Decimal("0" + (after[7] or "")) else "rounded"
