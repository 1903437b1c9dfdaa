use crate::rules::prelude::*;
use crate::semantic::{Fault, FaultKind};

pub const RULE: Rule = Rule {
    name: "ambiguous-column",
    level: Level::Error,
    summary: "A bare name that two sources have.",
    explanation: "\
The engine refuses to choose, even when the join makes the two equal. Adding a column to one table can cause this in
a query that has not changed. Columns that USING merges are quiet.",
    example: Example {
        engine: Engine::Any,
        setup: super::SHIPS,
        bad: "SELECT hull FROM ships s JOIN berths b ON s.hull = b.hull;",
        good: "SELECT s.hull FROM ships s JOIN berths b ON s.hull = b.hull;",
    },
    proof: Proof::run(&[Answers(Engine::Hive4, "ERROR: Found in more than One", ""), Answers(Engine::Spark, "ERROR: AMBIGUOUS_REFERENCE", "")]),
    check: Check::Statement(Parts::FAULT, check),
};

fn check(cx: &StatementContext, findings: &mut Vec<Finding>) {
    super::report_faults(cx, findings, |Fault { kind, name, span }| {
        let FaultKind::AmbiguousColumn { sources: [one, other] } = kind else { return None };
        Some(cx.finding(*span, format!("`{name}` is a column of both `{one}` and `{other}`")).help(format!("write `{one}.{name}` or `{other}.{name}`")))
    });
}
