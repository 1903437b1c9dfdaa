//! Rules about statements that run, and give a wrong answer.

rule_files! {
    insert_column_order,
    lossy_insert,
    missing_comma,
    bigint_string_comparison,
    number_sorted_as_text,
    null_comparison,
    not_in_nullable,
    outer_join_filter,
    date_pattern,
    unquoted_date,
    bad_cast,
    integer_overflow,
    lost_backslash,
    regex_delimiter,
    doubled_quote,
    alter_without_cascade,
    drop_deletes_shared_data,
    undefined_variable,
    cli_split_hazard,
    bad_setting,
    hook_replaced,
    missing_partition_filter,
    cartesian_join,
    lateral_view_drops_rows,
}

mod conditions;

use super::ScriptContext;
use crate::syntax::{Body, Setting};

/// Two ships, of which only the first has a berth.
const PORT: &str = "CREATE VIEW ships AS SELECT 1 AS hull, 'Vega' AS name UNION ALL SELECT 2, 'Lyra';\nCREATE VIEW berths AS SELECT 1 AS hull, 9 AS depth UNION ALL SELECT 3, 5;";

/// The script's own SET commands.
fn settings<'a>(cx: &'a ScriptContext) -> impl Iterator<Item = &'a Setting> {
    cx.script.own_statements().filter_map(|statement| match &statement.body {
        Body::Set(setting) => Some(&**setting),
        _ => None,
    })
}
