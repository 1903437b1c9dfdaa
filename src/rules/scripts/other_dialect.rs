use crate::rules::prelude::*;
use crate::text::Location;

pub const RULE: Rule = Rule {
    name: "other-dialect",
    level: Level::Note,
    summary: "A file that is for another database, and is therefore skipped.",
    explanation: "\
Repositories often keep PostgreSQL or Trino scripts beside their Hive ones. A file gets this one note, in place of
its syntax errors, when all of these hold: no engine is chosen for it; it does not end in `.hql` or `.hive`; a
statement that we would refuse has another database's syntax; and nothing in it is peculiar to Hive or Spark.

Add such files to `exclude` in `lint.toml`. If the file is meant for Hive, choose an engine for it.",
    example: Example {
        engine: Engine::Any,
        setup: "",
        bad: "CREATE TABLE ships (hull SERIAL);",
        good: "CREATE TABLE ships (hull BIGINT);",
    },
    proof: Proof::NotNeeded,
    check: Check::Runner,
};

pub fn finding(at: Location, syntax: &str) -> Finding {
    let finding = Finding::new(at, format!("this file was skipped: it has {syntax}, so it seems to be for another database"));
    Finding { rule: RULE.name, ..finding.help("exclude it in lint.toml, or add `-- hivelint: engine hive3` to have it checked") }
}
