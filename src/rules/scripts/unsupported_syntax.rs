use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    name: "unsupported-syntax",
    level: Level::Error,
    summary: "Syntax or a bare reserved word that the chosen engine refuses.",
    explanation: "\
Another engine would take the statement, and the finding says which. Lint with the next version's `--engine` to see
what an upgrade will break. The rule never fires under `any`, nor for an engine that is only guessed from a usage
comment.",
    example: Example {
        engine: Engine::Hive3,
        setup: "",
        bad: "CREATE TABLE tides (time STRING);",
        good: "CREATE TABLE tides (`time` STRING);",
    },
    proof: Proof::run(&[Answers(Engine::Hive2, "", ""), Answers(Engine::Hive3, "ERROR: ParseException", "")]),
    check: Check::Runner,
};
