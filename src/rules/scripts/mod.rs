//! Rules about the script itself.

rule_files! {
    syntax_error,
    unsupported_syntax,
    other_dialect,
    unused_suppression,
}
