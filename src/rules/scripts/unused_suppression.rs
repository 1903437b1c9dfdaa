use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    name: "unused-suppression",
    level: Level::Note,
    summary: "A directive that suppresses nothing or names no rule.",
    explanation: "\
A stale `-- hivelint: ignore` hides the next real finding in its place, and a misspelt one hides nothing. A directive
for a rule that is turned off is left alone.",
    example: Example {
        engine: Engine::Any,
        setup: "",
        bad: "-- hivelint: ignore bare-decimal\nCREATE TABLE fees (rate DECIMAL(9,2));",
        good: "CREATE TABLE fees (rate DECIMAL(9,2));",
    },
    proof: Proof::NotNeeded,
    check: Check::Runner,
};
