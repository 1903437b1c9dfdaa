use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    name: "lateral-view-drops-rows",
    level: Level::Off,
    summary: "LATERAL VIEW without OUTER.",
    explanation: "\
A row whose array or map is empty or NULL produces nothing, and vanishes from the result. That is often what is
wanted, so the rule is off. Functions that always return a row, and arrays that are written out, are quiet.",
    example: Example {
        engine: Engine::Any,
        setup: "CREATE EXTERNAL TABLE ships (name STRING, crew ARRAY<STRING>) LOCATION '${dir}/in';",
        bad: "SELECT name FROM ships LATERAL VIEW explode(crew) c AS sailor;",
        good: "SELECT name FROM ships LATERAL VIEW OUTER explode(crew) c AS sailor;",
    },
    proof: Proof::run_on("Vega", &[Answers(Engine::Hive4, "", "Vega")]),
    check: Check::Statement(Parts::CALL, check),
};

fn check(cx: &StatementContext, findings: &mut Vec<Finding>) {
    for source in cx.sources.iter().filter(|source| !source.node.has(Tok::OUTER)) {
        let Some((view, call)) = source.node.token(Tok::VIEW).zip(source.generator.map(|call| cx.expr(call))) else { continue };
        let collection = cx.argument(call, 0).filter(|collection| call.calls(&["explode", "posexplode", "inline"]) && !collection.calls(&["array", "map"]));
        if let Some(collection) = collection {
            let finding = cx.finding(call.span, format!("rows where {} is empty or NULL are dropped", quoted(collection)));
            findings.push(finding.help("write LATERAL VIEW OUTER to keep them").unsafe_fix([Edit::insert(view.span().end, " OUTER")]));
        }
    }
}
