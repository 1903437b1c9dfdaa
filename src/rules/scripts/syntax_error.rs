use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    name: "syntax-error",
    level: Level::Error,
    summary: "Text that no engine parses as it was meant.",
    explanation: "\
The message names the cause where it can: a comma before FROM, an unclosed quote, a full-width comma, `#` after
code. The rest of the file is still checked, and a CREATE TABLE with a bad later clause still gives the catalog its
columns. A line that starts with `#` is a comment, as in Beeline.

A comma before FROM is reported for Spark too, which would read FROM as a column's name. Where an unknown variable
next to the fault could make the statement right, there is no finding, and the statement is counted as unparsed.",
    example: Example {
        engine: Engine::Any,
        setup: "CREATE TABLE ships (name STRING, tons INT);",
        bad: "SELECT name, tons, FROM ships;",
        good: "SELECT name, tons FROM ships;",
    },
    proof: Proof::run(&[Answers(Engine::Hive4, "ERROR: ParseException", "")]),
    check: Check::Runner,
};
