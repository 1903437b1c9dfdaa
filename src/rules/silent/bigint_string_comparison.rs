use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    name: "bigint-string-comparison",
    level: Level::Warning,
    summary: "A BIGINT is compared with a STRING column, as a DOUBLE.",
    explanation: "\
A DOUBLE holds 15 or 16 digits, so longer ids that differ compare equal, and a join pairs the wrong rows. Hive's strict checks
(`hive.strict.checks.type.safety`) refuse the comparison instead: on Hive 2 only outside ON. A quoted literal is quiet.
So is Spark, which converts the text to BIGINT.",
    example: Example {
        engine: Engine::Any,
        setup: "CREATE EXTERNAL TABLE tickets (ref BIGINT) LOCATION '${dir}/in';\nCREATE TABLE scans AS SELECT '9007199254740992' AS ref;",
        bad: "SELECT count(*) FROM tickets t JOIN scans s ON t.ref = s.ref;",
        good: "SELECT count(*) FROM tickets t JOIN scans s ON t.ref = CAST(s.ref AS BIGINT);",
    },
    proof: Proof::run_on("9007199254740993", &[Answers(Engine::Hive2, "1", "0"), Answers(Engine::Hive4, "ERROR: Unsafe compares", "0"), Answers(Engine::Spark, "0", "0")]),
    check: Check::Statement(Parts::COMPARISON, check),
};

fn check(cx: &StatementContext, findings: &mut Vec<Finding>) {
    let compares = |expr: &&Expr| matches!(expr.kind, ExprKind::Binary(operator) if operator.compares());
    for comparison in cx.exprs.iter().filter(compares).filter(|_| cx.engines.may_be(Engines::HIVE)) {
        let is_value = |expr: &&Expr| matches!(expr.kind, ExprKind::Column(_) | ExprKind::Field | ExprKind::Index);
        let number = cx.arguments(comparison).filter(is_value).find(|side| side.ty == Type::BigInt);
        let text = cx.arguments(comparison).filter(is_value).find(|side| side.ty.is_text());
        let Some((number, text)) = number.zip(text) else { continue };
        let message = format!("{} is BIGINT and {} is {}, so Hive compares them as DOUBLE and long ids collide, unless its strict checks refuse this", quoted(number), quoted(text), text.ty);
        let cast = [Edit::insert(text.span.start, "CAST("), Edit::insert(text.span.end, " AS BIGINT)")];
        findings.push(cx.finding(comparison.span, message).help("cast the text to BIGINT, or give both columns one type").unsafe_fix(cast));
    }
}
