"""The peer of usage.py: prints how often a hive.log's statements read and write each table."""

import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator

import sqlglot
from sqlglot import exp

RECORD_START = re.compile(r"\d{4}-\d\d-\d\dT")


def statements(lines: Iterable[str]) -> Iterator[str]:
    sql = ""
    for line in lines:
        if not RECORD_START.match(line):
            sql += line if sql else ""
            continue
        if sql:
            yield sql
        sql = line.partition("): ")[2] if "Compiling command(" in line else ""
    if sql:
        yield sql


def main() -> None:
    counts: defaultdict[str, list[int]] = defaultdict(lambda: [0, 0])
    with open(sys.argv[1]) as log:
        for sql in statements(log):
            tree = sqlglot.parse_one(sql, read="hive")
            target = tree.this if isinstance(tree, exp.Insert) else None
            # In this log only the names of CTEs lack a database.
            tables = (table for table in tree.find_all(exp.Table) if table.db)
            for name, written in {(f"{table.db}.{table.name}", table is target) for table in tables}:
                counts[name][written] += 1
    json.dump(counts, sys.stdout)


if __name__ == "__main__":
    main()
