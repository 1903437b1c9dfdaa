#!/usr/bin/env python3
"""Marks each line of tests/syntax/statements.txt with the engines whose real parsers take it.

`234s` is all of Hive 2, 3, 4 and Spark; a dash is one that refuses. With --check, nothing is written.
"""

import sys
from pathlib import Path

from parser_agreement import real_answers

EXAMPLES = Path(__file__).parent.parent / "syntax" / "statements.txt"
MARKS = {"hive2": "2", "hive3": "3", "hive4": "4", "spark": "s"}


def main() -> int:
    before = EXAMPLES.read_text()
    statements = [line[5:] for line in before.splitlines()]
    columns = [
        [mark if answer["ok"] else "-" for answer in real_answers(engine, statements, None)]
        for engine, mark in MARKS.items()
    ]
    after = "".join(f"{''.join(marks)} {statement}\n" for statement, *marks in zip(statements, *columns, strict=True))
    if "--check" not in sys.argv:
        EXAMPLES.write_text(after)
    elif after != before:
        print(f"{EXAMPLES} is stale: run {sys.argv[0]}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
