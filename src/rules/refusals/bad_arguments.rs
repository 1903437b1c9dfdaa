use crate::rules::prelude::*;
use crate::semantic::{Fault, FaultKind};

pub const RULE: Rule = Rule {
    name: "bad-arguments",
    level: Level::Error,
    summary: "A built-in function or operator with the wrong number or kind of arguments.",
    explanation: "\
The engine refuses the whole statement. The rule knows what each engine's functions and operators take, and also
finds CASE, `coalesce` and `if` branches that cannot share a type, and casts that do not exist.

It fires only when every engine in question refuses the call, so choosing an engine finds more: Spark takes
`length(42)`, and Hive does not. It is quiet on NULL, on an argument whose type is not known, and where `*` or an
unknown variable may stand for several arguments.",
    example: Example {
        engine: Engine::Any,
        setup: super::SHIPS,
        bad: "SELECT size(name) FROM ships;",
        good: "SELECT length(name) FROM ships;",
    },
    proof: Proof::run(&[
        Answers(Engine::Hive2, "ERROR: is expected at function SIZE", ""),
        Answers(Engine::Hive4, "ERROR: is expected at function SIZE", ""),
        Answers(Engine::Spark, "ERROR: UNEXPECTED_INPUT_TYPE", ""),
    ]),
    check: Check::Statement(Parts::FAULT, check),
};

/// A function, how its refusal ends, and what was likely meant.
const MEANT: [(&str, &str, &str); 5] = [
    ("size", "not STRING", "`length` gives the length of text"),
    ("length", ">", "`size` counts the members of an array or a map"),
    ("isnull", "not 2", "`coalesce(a, b)` replaces NULL; `isnull(a)` only tests for it"),
    ("datediff", "not 3", "write `datediff(end, start)`, which counts days"),
    ("date_add", "not 3", "write `date_add(start, days)`"),
];

fn check(cx: &StatementContext, findings: &mut Vec<Finding>) {
    super::report_faults(cx, findings, |Fault { kind, name, span }| {
        let FaultKind::BadArguments { reason } = kind else { return None };
        let meant = MEANT.iter().find(|(function, ending, _)| name == function && reason.ends_with(ending));
        let help = meant.map(|(.., help)| (*help).to_owned());
        Some(Finding { help, ..cx.finding(*span, format!("`{name}` {reason}")) })
    });
}
