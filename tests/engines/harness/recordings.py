"""Runs the scripts in cases/, and writes or checks what is kept in recorded/."""

import difflib
import fnmatch
import re
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from .install import ENGINES, HOME, Engine
from .jvm import launch

CASES = HOME / "cases"
RECORDED = HOME / "recorded"
ANYWHERE = [
    (re.compile(r"/[^\s:'\"]*hivelint-engine-\w+"), "${root}"),
    (re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"), "UUID"),
]
IN_ERRORS = [
    (re.compile(r"\b\w+_\d{14}_UUID"), "QUERY_ID"),
    (re.compile(r"\b(vertex|task|attempt|dag|application|job)_(local)?\d[\w]*"), r"\1_ID"),
    (re.compile(r"hive_\d{4}-\d\d-\d\d_[\d_-]+"), "hive_STAGING"),
    (re.compile(r"@[0-9a-f]{5,8}\b"), "@ADDRESS"),
    (re.compile(r"#\d+"), "#N"),
    (re.compile(r"\b(stage|TID|txnid:) ?[\d.]+"), r"\1 N"),
]
# The runner cuts a message before these changes, so its last characters may differ between runs.
LONGEST_ERROR = 300


def engines_of(case: Path) -> list[str]:
    declared = re.search(r"^-- engines:(.*)$", case.read_text(errors="replace"), re.MULTILINE)
    names = declared[1].replace(",", " ").split() if declared else list(ENGINES)
    if not names or set(names) - set(ENGINES):
        sys.exit(f"{case}: `-- engines:` takes some of {', '.join(ENGINES)}")
    return names


def select(engine: Engine, patterns: Sequence[str]) -> list[Path]:
    cases = sorted(CASES.glob("*.sql"))
    for pattern in patterns:
        if not fnmatch.filter((case.stem for case in cases), pattern):
            sys.exit(f"no case is named {pattern}")
    named = (case for case in cases if any(fnmatch.fnmatch(case.stem, pattern) for pattern in patterns or ["*"]))
    return [case for case in named if engine.name in engines_of(case)]


def steady(line: str) -> str:
    """Takes out of a line of output what differs from one run to the next."""
    is_error = line.startswith("ERROR: ")
    for pattern, replacement in ANYWHERE + (IN_ERRORS if is_error else []):
        line = pattern.sub(replacement, line)
    return line[:LONGEST_ERROR].rstrip() if is_error else line


def answers(engine: Engine, cases: Sequence[Path]) -> dict[Path, str]:
    """What each recording of this engine should hold."""
    if not cases:
        return {}
    with tempfile.TemporaryDirectory() as folder:
        outputs = {case: Path(folder, case.name) for case in cases}
        if launch(engine, ["run", *(str(path) for pair in outputs.items() for path in pair)]) not in (0, 1):
            sys.exit(f"{engine.name} did not finish its cases")
        return {
            RECORDED / engine.name / f"{case.stem}.out": "\n".join(map(steady, out.read_bytes().decode().split("\n")))
            for case, out in outputs.items()
        }


def orphans(engine: Engine) -> list[Path]:
    wanted = {case.stem for case in select(engine, [])}
    return [file for file in sorted((RECORDED / engine.name).glob("*.out")) if file.stem not in wanted]


def is_slow(case: Path) -> bool:
    return re.search(r"^-- slow$", case.read_text(errors="replace"), re.MULTILINE) is not None


def record(engine: Engine, cases: Sequence[Path]) -> tuple[int, int]:
    fresh = answers(engine, cases)
    for file, text in fresh.items():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text.encode())
    for file in orphans(engine):
        file.unlink()
    return len(fresh), 0


def check(engine: Engine, cases: Sequence[Path]) -> tuple[int, int]:
    """Counts the recordings that are current and those that are not, and prints the differences."""
    passed, failed = 0, 0
    for file, text in answers(engine, cases).items():
        kept = file.read_bytes().decode() if file.exists() else None
        if kept == text:
            passed += 1
            continue
        failed += 1
        print(f"{file.relative_to(HOME)} is {'missing' if kept is None else 'stale'}")
        changes = difflib.unified_diff((kept or "").split("\n"), text.split("\n"), "recorded", "now", lineterm="")
        print("\n".join(list(changes)[:60]))
    for file in orphans(engine):
        failed += 1
        print(f"{file.relative_to(HOME)} has no case")
    return passed, failed
