//! A static analyser for HiveQL and Spark SQL. The command line is its only interface.

mod checks;
mod cli;
mod config;
mod logs;
mod lsp;
mod project;
mod report;
mod rules;
mod semantic;
mod syntax;
mod text;

pub use cli::run;

#[cfg(any(test, feature = "fuzzing"))]
#[doc(hidden)]
pub mod fuzzed;

#[cfg(feature = "peers")]
#[doc(hidden)]
pub mod measured;

#[cfg(test)]
mod tests;
