//! The built-in functions of each engine.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{Expr, Type};
use crate::syntax::Engines;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Scalar,
    Aggregate,
    /// Valid only with OVER.
    Window,
    /// Returns rows, like `explode`.
    Table,
}

#[derive(Debug)]
pub struct Function {
    pub name: &'static str,
    pub engines: Engines,
    pub role: Role,
}

#[derive(Clone, Copy, Debug)]
pub enum Callee {
    BuiltIn(&'static Function),
    /// Created by a script, or qualified with a database.
    User,
    /// Neither; it may be a function that the site has installed.
    Unknown,
}

/// Why every engine in question refuses a call.
pub struct Refusal {
    /// The argument at fault, if it is one.
    pub argument: Option<usize>,
    /// Completes "`name` ...", as in "takes 1 argument, not 2".
    pub reason: String,
}

static FUNCTIONS: LazyLock<FxHashMap<&str, Function>> = LazyLock::new(|| {
    let groups = [
        (Role::Aggregate, "count sum avg min max collect_set collect_list stddev variance percentile"),
        (Role::Table, "explode posexplode inline stack json_tuple parse_url_tuple"),
        (Role::Window, "rank dense_rank row_number lag lead"),
        (Role::Scalar, "str_to_map split size concat coalesce nvl if"),
    ];
    let entries = groups.into_iter().flat_map(|(role, names)| names.split(' ').map(move |name| (name, role)));
    entries.map(|(name, role)| (name, Function { name, engines: Engines::ALL, role })).collect()
});

pub fn lookup(name: &str) -> Option<&'static Function> {
    FUNCTIONS.get(name)
}

pub fn functions() -> impl Iterator<Item = &'static Function> {
    FUNCTIONS.values()
}

/// Whether the first of `count` arguments is a unit of time, written as a bare word.
pub fn takes_unit(name: &str, count: usize) -> bool {
    count == 3
        && matches!(
            name,
            "timestampadd" | "timestampdiff" | "dateadd" | "date_add" | "datediff" | "date_diff" | "timediff"
        )
}

impl Function {
    /// The type of the result, unless every one of `engines` refuses these arguments.
    pub fn check(&self, _arguments: &[&Expr], _engines: Engines) -> Result<Type, Refusal> {
        Ok(if self.name == "str_to_map" { Type::map(Type::String, Type::String) } else { Type::Unknown })
    }
}
