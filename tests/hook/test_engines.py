"""The hook inside real Hive. Needs `mvn package` in hook/ and `cargo build`."""

import json
import os
import stat
import subprocess
import tempfile
import unittest
from collections import Counter
from pathlib import Path

from hooked_hive import HIVES, HOOK, ROOT, hook_settings, run, run_workload

HIVELINT = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "debug/hivelint"
WORKLOAD_TABLES = {
    "shop.orders": (6, 1),
    "shop.customers": (2, 1),
    "shop.totals": (1, 1),
    "shop.big_orders": (1, 0),
}
SESSIONS, QUERIES_EACH = 4, 25
SECOND_RUN = """
--@ blocked
CREATE TABLE t (a INT);
SELECT 'ran with no folder';
SELECT reflect('hivelint.hook.Sessions', 'awaitWriter');
--@ mended
dfs -rm {folder};
SELECT reflect('hivelint.hook.Sessions', 'run', {sessions}, {each}, 'SELECT a FROM t WHERE a = ?');
--! source {root}/hook/sql/tables.sql
LOAD DATA LOCAL INPATH '{first_log}/queries-*.jsonl' INTO TABLE query_log_lines PARTITION (day = 'one');
--@ usage
--! source {root}/hook/sql/usage.sql
"""


def records(folder):
    return [json.loads(line) for file in sorted(folder.iterdir()) for line in file.read_text().split("\n") if line]


def usage(*logs):
    command = [HIVELINT, "usage", "--isolated", "--timezone", "UTC", "--format", "json", *logs]
    return json.loads(subprocess.check_output(command))


class HookInHive:
    """Two runs of one engine: the known workload, then a bad folder, concurrent sessions and the shipped SQL."""

    engine = ""

    @classmethod
    def setUpClass(cls):
        cls.work = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        run_workload(cls.engine, cls.work)
        cls.second = cls.work / "second"
        cls.second.write_text("a file where the folder should be")
        script = cls.work / "second.sql"
        places = {"folder": cls.second, "root": ROOT, "first_log": cls.work / "hook"}
        script.write_text(SECOND_RUN.format(sessions=SESSIONS, each=QUERIES_EACH, **places))
        cls.rows = run(cls.engine, script, hook_settings([HOOK]) | {"hivelint.log.dir": str(cls.second)})

    def test_each_query_has_a_start_and_an_end(self):
        outcomes = Counter(record["outcome"] for record in records(self.work / "hook"))
        self.assertEqual(outcomes, {"started": 19, "succeeded": 18, "failed": 1})

    def test_a_record_holds_what_hive_knew(self):
        record = next(r for r in records(self.work / "hook") if r["has_join"] and r["outcome"] == "succeeded")
        self.assertTrue(record["query"].startswith("SELECT c.name, sum(o.amount)\nFROM"))
        self.assertEqual((record["database"], record["operation"]), ("shop", "QUERY"))
        self.assertEqual(record["tables_read"], ["shop.customers", "shop.orders"])
        self.assertEqual((record["has_group_by"], record["has_order_by"]), (True, False))
        self.assertTrue(record["user"] and record["duration_ms"] > 0)

    def test_only_owner_and_group_can_read(self):
        self.assertEqual({stat.S_IMODE(file.stat().st_mode) for file in (self.work / "hook").iterdir()}, {0o640})

    def test_fresh_logs_give_the_workloads_figures(self):
        logs = [self.work / name for name in ("hook", "hive.log", "proto") if (self.work / name).exists()]
        for chosen, queries in (logs[:1], 19), (logs[1:2], 20), (logs, 20):
            figures = usage(*chosen)
            tables = {table["name"]: (table["reads"], table["writes"]) for table in figures["tables"]}
            self.assertEqual((figures["queries"], figures["skipped_records"], tables), (queries, 0, WORKLOAD_TABLES))

    def test_an_unwritable_folder_fails_no_query_and_its_losses_are_counted(self):
        self.assertEqual([row for row in self.rows if row.startswith("ERROR")], [])
        self.assertIn("ran with no folder", self.rows)
        logged = records(self.second)
        dropped = sum(record.get("dropped", 0) for record in logged)
        self.assertGreaterEqual(dropped, 4)
        # Three statements ran while it was blocked, and ten after, besides those of the sessions.
        self.assertEqual(dropped + sum("query_id" in r for r in logged), 2 * (3 + 10 + SESSIONS * QUERIES_EACH))

    def test_concurrent_sessions_keep_their_own_records(self):
        ended = [r for r in records(self.second) if r["outcome"] == "succeeded" and "application" in r]
        self.assertEqual(len({record["query_id"] for record in ended}), SESSIONS * QUERIES_EACH)
        self.assertEqual(
            sorted((record["application"], int(record["query"].split()[-1])) for record in ended),
            [(f"session{number // QUERIES_EACH}", number) for number in range(SESSIONS * QUERIES_EACH)],
        )

    def test_the_shipped_queries_agree_with_hivelint(self):
        rows = [row.split("\t") for row in self.rows[self.rows.index("# usage") + 1 :]]
        figures = usage(self.work / "hook")
        weekdays = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
        expected = [[entry["name"], entry["reads"]] for entry in figures["tables"] + figures["databases"]]
        expected += [[weekdays.index(hour["weekday"]) + 1, hour["hour"], hour["queries"]] for hour in figures["hours"]]
        expected += [[user["name"], "NULL", user["queries"], user["seconds"]] for user in figures["users"]]
        expected += [[operation["name"], operation["queries"]] for operation in figures["operations"]]
        self.assertCountEqual(rows, [[str(cell) for cell in row] for row in expected])


for name in HIVES:
    globals()[name] = type(name, (HookInHive, unittest.TestCase), {"engine": name})
