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
    let function = |line: &'static str| {
        let mut words = line.split(' ');
        let (name, letters) = (words.next()?, words.next()?);
        let named = Engines::ALL.each().zip(['2', '3', '4', 's']).filter(|(_, letter)| letters.contains(*letter));
        let engines = named.fold(Engines::NONE, |engines, (engine, _)| engines | engine);
        let role = match words.next()? {
            "aggregate" => Role::Aggregate,
            "window" => Role::Window,
            "table" => Role::Table,
            _ => Role::Scalar,
        };
        Some((name, Function { name, engines, role }))
    };
    include_str!("table.txt").lines().filter_map(function).collect()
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
