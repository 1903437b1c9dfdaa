use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    name: "alter-without-cascade",
    level: Level::Warning,
    summary: "ADD COLUMNS on a partitioned table, with no CASCADE.",
    explanation: "\
Each partition keeps its own list of columns. Without CASCADE the old ones never learn of the new column, and read it
as NULL even after their files are rewritten. An explicit RESTRICT is quiet. So are Iceberg tables and Spark, which
have no CASCADE.",
    example: Example {
        engine: Engine::Any,
        setup: "CREATE EXTERNAL TABLE calls (hull INT) PARTITIONED BY (dt STRING)\nROW FORMAT DELIMITED FIELDS TERMINATED BY ',';\nALTER TABLE calls ADD PARTITION (dt='1') LOCATION '${dir}/in';",
        bad: "ALTER TABLE calls ADD COLUMNS (pilot STRING);\nSELECT pilot FROM calls WHERE dt = '1';",
        good: "ALTER TABLE calls ADD COLUMNS (pilot STRING) CASCADE;\nSELECT pilot FROM calls WHERE dt = '1';",
    },
    proof: Proof::run_on("7,Ana", &[Answers(Engine::Hive2, "NULL", "Ana"), Answers(Engine::Hive4, "NULL", "Ana")]),
    check: Check::Statement(Parts::CHANGE, check),
};

fn check(cx: &StatementContext, findings: &mut Vec<Finding>) {
    let Some(change) = cx.change.as_ref().filter(|change| cx.engines.may_be(Engines::HIVE) && change.node.child(Kind::PartitionSpec).is_none()) else { return };
    let clause = change.node.child(Kind::AddColumns).filter(|clause| !clause.has(Tok::CASCADE) && !clause.has(Tok::RESTRICT));
    let table = change.target.table.as_ref().filter(|table| table.has_native_partitions() && table.partition_columns().next().is_some());
    if let Some((clause, table)) = clause.zip(table) {
        let finding = cx.finding(clause.span(), format!("the existing partitions of `{}` will read the new columns as NULL, even once rewritten", table.name));
        findings.push(finding.help("add CASCADE").unsafe_fix([Edit::insert(clause.span().end, " CASCADE")]));
    }
}
