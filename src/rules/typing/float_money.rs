use crate::rules::meaning::{Meaning, meaning_of};
use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    name: "float-money",
    level: Level::Warning,
    summary: "A FLOAT or DOUBLE column that is named like money.",
    explanation: "\
Binary floating point cannot hold most amounts exactly. A FLOAT keeps about seven digits, and sums of DOUBLEs drift
with the order in which rows are added. The last word of the name decides, so rates, ratios, scores and coordinates
are quiet. A table gets one finding for all its money columns.",
    example: Example {
        engine: Engine::Any,
        setup: "",
        bad: "CREATE EXTERNAL TABLE sales (price FLOAT) LOCATION '${dir}/in';\nSELECT price FROM sales;",
        good: "CREATE EXTERNAL TABLE sales (price DECIMAL(18,2)) LOCATION '${dir}/in';\nSELECT price FROM sales;",
    },
    proof: Proof::run_on("1234567.89", &[Answers(Engine::Hive4, "1234567.9", "1234567.89")]),
    check: Check::Statement(Parts::TYPE, check),
};

fn check(cx: &StatementContext, findings: &mut Vec<Finding>) {
    let is_money = |name: &str| meaning_of(name) == Some(Meaning::Money);
    let columns: Vec<_> = super::columns_declared_here(cx).filter(|(column, _)| column.ty.is_floating() && is_money(&column.name)).collect();
    let Some(((first, first_type), others)) = columns.split_first() else { return };
    let better = Meaning::Money.fitting_type();
    let finding = Finding::new(*first_type, format!("`{}` is money kept as {}, which cannot hold cents exactly", first.name, first.ty))
        .help(format!("declare it {better}, or with the scale that the currency needs"))
        .unsafe_fix(columns.iter().map(|(_, at)| Edit::replace(at.span, better.to_string())));
    findings.push(others.iter().fold(finding, |finding, (column, at)| finding.related(*at, format!("so is `{}`", column.name))));
}
