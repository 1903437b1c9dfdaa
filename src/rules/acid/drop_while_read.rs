use super::{Readers, spark_readers};
use crate::rules::facts::{Removal, Victim};
use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    name: "spark-acid-drop-while-read",
    level: Level::Warning,
    summary: "DROP, TRUNCATE or RENAME on a transactional table that Spark reads.",
    explanation: "\
Spark holds no lock while it reads the table's files, so nothing makes these statements wait, and a running job fails
or loses rows. The rule covers DROP TABLE, TRUNCATE, DROP PARTITION, DROP and REPLACE COLUMNS, RENAME, and DROP
DATABASE CASCADE. In query logs it reports only statements that really overlapped a Spark read in time.

It is only a note just before the table's CREATE, or after the last read in the only script that reads it. Dropping
a link or a temporary table is quiet.",
    example: Example {
        engine: Engine::Spark,
        setup: "CREATE TABLE stock (id INT, parent INT) STORED AS ORC\nTBLPROPERTIES ('transactional'='true', 'NO_CLEANER'='true', 'NO_CLEANUP'='true');",
        bad: "TRUNCATE TABLE stock;\nSELECT id FROM stock;",
        good: "DELETE FROM stock;\nSELECT id FROM stock;",
    },
    proof: Proof::Source("`HiveAcidTable` and `HiveAcidRDD` in qubole/spark-acid, which end the transaction before files are read."),
    check: Check::Project(check),
};

pub const HELP: &str = "run it when no Spark job can be reading, or remove the rows with DELETE";

fn check(cx: &ProjectContext, findings: &mut Vec<Finding>) {
    let tables = spark_readers(cx);
    for removal in &cx.facts.removals {
        let readers = match &removal.victim {
            Victim::Table(name) => tables.get(name),
            Victim::Database(name) => tables.values().filter(|readers| readers.table.name.database == name).max_by_key(|readers| readers.spark),
        };
        let Some(readers) = readers else { continue };
        let message = format!("{} on `{}` does not wait for Spark, so a job that is reading it fails or loses rows", removal.action, readers.table.name);
        let mut finding = Finding::new(removal.at, message).note_if(removal.recreated || follows_every_read(cx, removal, readers));
        finding.related.extend(readers.evidence(cx.warehouse).map(|(at, what)| (at, what.to_owned())));
        findings.push(readers.spark.qualify(finding, HELP));
    }
}

fn follows_every_read(cx: &ProjectContext, removal: &Removal, readers: &Readers) -> bool {
    let read_elsewhere = cx.warehouse.read_by_spark(&readers.table.name) == Some(true);
    let earlier_here = |at: crate::text::Location| at.file == removal.at.file && at < removal.at;
    !read_elsewhere && !readers.reads.is_empty() && readers.reads.iter().all(|read| earlier_here(read.at))
}
