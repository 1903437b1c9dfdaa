//! Types, the catalog and name resolution. This layer knows nothing of rules or configuration.

mod catalog;
mod coercion;
mod definition;
mod draft;
mod expr;
mod functions;
mod names;
mod relation;
mod resolved;
mod resolver;
mod session;
mod shapes;
mod table;
mod types;

pub use catalog::{Catalog, is_definition};
pub use definition::{apply_storage, properties_in};
pub use expr::{Clause, Expr, ExprId, ExprKind, Operator};
pub use functions::{Callee, functions, lookup};
pub use names::{Database, name_of, name_of_token, names_in, type_of};
pub use relation::{Column, Declared, MapAccess, Origin, Relation};
pub use resolved::*;
pub use session::Session;
pub use shapes::Shapes;
pub use table::*;
pub use types::{Field, Name, Type};
