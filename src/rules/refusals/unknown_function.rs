use crate::rules::prelude::*;
use crate::semantic::{Callee, functions};
use crate::text::nearest;

pub const RULE: Rule = Rule {
    name: "unknown-function",
    level: Level::Warning,
    summary: "A near miss of a built-in function.",
    explanation: "Any other name may be a UDF, and is quiet.",
    example: Example { engine: Engine::Any, setup: "", bad: "SELECT regexp_replce('a', 'a', 'b');", good: "SELECT regexp_replace('a', 'a', 'b');" },
    proof: Proof::run(&[Answers(Engine::Hive4, "ERROR: Invalid function", "b")]),
    check: Check::Statement(check),
};

fn check(cx: &StatementContext, findings: &mut Vec<Finding>) {
    for call in cx.exprs.iter().filter(|expr| matches!(expr.kind, ExprKind::Call { callee: Callee::Unknown, .. })) {
        if let Some(near) = nearest(&call.name, functions().map(|function| function.name)) {
            findings.push(cx.finding(call.node.first_token().span(), format!("there is no function `{}`", call.name)).help(format!("did you mean `{near}`?")));
        }
    }
}
