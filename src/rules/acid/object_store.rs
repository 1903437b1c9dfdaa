use super::spark_readers;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    name: "spark-acid-object-store",
    level: Level::Off,
    summary: "Spark reads a transactional table on S3-style storage.",
    explanation: "\
A snapshot is found by listing folders, so a store whose listings lag can hide committed rows. Amazon S3 has listed
consistently since 2020; turn this rule on only for a compatible store that does not.",
    example: Example {
        engine: Engine::Spark,
        setup: "",
        bad: "CREATE TABLE stock (id INT) STORED AS ORC LOCATION 's3a://port/stock' TBLPROPERTIES ('transactional'='true');\nSELECT id FROM stock;",
        good: "CREATE TABLE stock (id INT) STORED AS ORC LOCATION 'hdfs:///port/stock' TBLPROPERTIES ('transactional'='true');\nSELECT id FROM stock;",
    },
    proof: Proof::Source("`HiveAcidRDD` in qubole/spark-acid, which lists the table's folders to find its files."),
    check: Check::Project(check),
};

const SCHEMES: [&str; 7] = ["s3", "s3a", "s3n", "oss", "cos", "obs", "swift"];

fn check(cx: &ProjectContext, findings: &mut Vec<Finding>) {
    for (name, readers) in &spark_readers(cx) {
        let Some(location) = readers.table.table.as_ref().and_then(|table| table.location.as_ref()) else { continue };
        if location.path.split_once("://").is_some_and(|(scheme, _)| SCHEMES.contains(&scheme.to_lowercase().as_str())) {
            let finding = Finding::new(location.at, format!("`{name}` is on an object store; if its listings lag, Spark can miss committed rows"));
            findings.push(readers.spark.qualify(finding, "make sure that the store lists consistently, or keep the table on HDFS"));
        }
    }
}
