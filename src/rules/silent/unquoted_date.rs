use crate::rules::prelude::*;
use crate::semantic::Operator;

pub const RULE: Rule = Rule {
    name: "unquoted-date",
    level: Level::Warning,
    summary: "`2017-02-03` with no quotes, which is a subtraction.",
    explanation: "\
The engine works out 2012 and compares with that, so no row matches. It happens most often when a variable holds the
date and the script does not quote it. Arithmetic with spaces in it is quiet.",
    example: Example {
        engine: Engine::Any,
        setup: "CREATE VIEW calls AS SELECT '2017-02-03' AS dt;",
        bad: "SELECT dt FROM calls WHERE dt = 2017-02-03;",
        good: "SELECT dt FROM calls WHERE dt = '2017-02-03';",
    },
    proof: Proof::run(&[Answers(Engine::Hive4, "", "2017-02-03")]),
    check: Check::Statement(Parts::ARITHMETIC, check),
};

fn check(cx: &StatementContext, findings: &mut Vec<Finding>) {
    let ends_in_number = |expr: &&Expr| cx.argument(expr, 1).is_some_and(|last| matches!(last.kind, ExprKind::Literal));
    for expr in cx.exprs.iter().filter(|expr| matches!(expr.kind, ExprKind::Binary(Operator::Subtract | Operator::Divide))).filter(ends_in_number) {
        let text = expr.node.text();
        if text.len() <= 10 && is_date(text) {
            let finding = cx.finding(expr.span, format!("{text} is arithmetic, not a date")).help("put it in quotes");
            findings.push(finding.unsafe_fix([Edit::replace(expr.span, format!("'{text}'"))]));
        }
    }
}

fn is_date(text: &str) -> bool {
    let parts = |separator| text.split(separator).map(|part| part.parse().ok()).collect::<Option<Vec<u32>>>();
    matches!(parts('-').or_else(|| parts('/')).as_deref(), Some([1900..=2200 | 9999, 1..=12, 1..=31]))
}
