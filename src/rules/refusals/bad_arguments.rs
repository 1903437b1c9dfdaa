use crate::rules::prelude::*;
use crate::semantic::{Fault, FaultKind};

pub const RULE: Rule = Rule {
    name: "bad-arguments",
    level: Level::Error,
    summary: "A built-in function or operator with the wrong number or kind of arguments.",
    explanation: "The rule fires only when every engine in question refuses the call. An argument of unknown type is quiet.",
    example: Example { engine: Engine::Any, setup: super::SHIPS, bad: "SELECT name[0] FROM ships;", good: "SELECT substr(name, 1, 1) FROM ships;" },
    proof: Proof::run(&[Answers(Engine::Hive4, "ERROR: not valid on non-collection types", "")]),
    check: Check::Statement(check),
};

fn check(cx: &StatementContext, findings: &mut Vec<Finding>) {
    super::report_faults(cx, findings, |Fault { kind, name, span }| {
        let FaultKind::BadArguments { reason } = kind else { return None };
        Some(cx.finding(*span, format!("`{name}` {reason}")))
    });
}
