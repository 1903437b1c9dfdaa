//! Types, the catalog and name resolution.

mod types;

pub use types::{Field, Name, Type};
