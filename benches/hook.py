#!/usr/bin/env python3
"""Measures the time that a query's thread spends in the hook, start and end together, inside each real Hive.

usage: benches/hook.py    Build the hook first, with `mvn package` in hook/.
"""

import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests/hook"))

from hooked_hive import HIVES, hook_settings, run

ROUND = """
SELECT reflect('hivelint.hook.Sessions', 'run', 1, 500, 'SELECT a FROM t WHERE a = ?');
SELECT reflect('hivelint.hook.TimedHook', 'summary');
"""


def main() -> None:
    print("engine  queries  median ms  mean ms  99th centile ms")
    for engine in HIVES:
        with tempfile.TemporaryDirectory() as folder:
            script = Path(folder) / "bench.sql"
            # The first round warms the JVM.
            script.write_text("CREATE TABLE t (a INT);" + ROUND * 2)
            rows = run(engine, script, hook_settings(["hivelint.hook.TimedHook"]) | {"hivelint.log.dir": folder})
        count, median, mean, worst = map(int, rows[-1].split())
        print(f"{engine:7} {count:7} {median / 1e6:10.3f} {mean / 1e6:8.3f} {worst / 1e6:16.3f}", flush=True)


if __name__ == "__main__":
    main()
