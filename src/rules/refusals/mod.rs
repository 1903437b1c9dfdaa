//! Rules about statements that the engine will refuse.

rule_files! {
    unknown_column,
    ambiguous_column,
    duplicate_name,
    not_in_group_by,
    column_count,
    bad_partition_spec,
    bad_arguments,
    unknown_function,
    unknown_table,
}

use rustc_hash::FxHashMap;

use super::{Finding, StatementContext};
use crate::semantic::Fault;

/// The tables that most of these rules' examples use.
const SHIPS: &str = "CREATE TABLE ships (hull INT, name STRING, tons INT);\nCREATE TABLE berths (hull INT, depth INT);";

/// Reports the faults that `describe` knows. One name gives one finding, however often it is used.
fn report_faults(cx: &StatementContext, findings: &mut Vec<Finding>, describe: impl Fn(&Fault) -> Option<Finding>) {
    let mut first_with: FxHashMap<String, usize> = FxHashMap::default();
    let mut found: Vec<Finding> = cx.faults.iter().filter_map(describe).collect();
    found.sort_by_key(|finding| finding.at);
    for finding in found {
        let Some(first) = first_with.get(&finding.message).map(|index| &mut findings[*index]) else {
            first_with.insert(finding.message.clone(), findings.len());
            findings.push(finding);
            continue;
        };
        first.related.push((finding.at, "and here".to_owned()));
        if let Some((fix, more)) = first.fix.as_mut().zip(finding.fix) {
            fix.edits.extend(more.edits);
        }
    }
}
