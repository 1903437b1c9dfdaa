//! Names and types as the tree spells them.

use compact_str::{CompactStringExt, ToCompactString};

use super::{Field, Name, TableName, Type};
use crate::syntax::{Kind, Leaf, Node, Tok};
use crate::text::FileId;

pub fn name_of_token(token: Leaf) -> Name {
    let mut name = Name::from(token.name());
    if name.is_ascii() {
        name.make_ascii_lowercase();
        return name;
    }
    name.to_lowercase()
}

/// The name that a `Name` node spells.
pub fn name_of(node: Node) -> Name {
    name_of_token(node.first_token())
}

/// The names that a node lists as its children.
pub fn names_in(node: Node) -> impl Iterator<Item = Name> {
    node.children_of(Kind::Name).map(name_of)
}

/// The parts of a dotted name.
pub fn path_of(node: Node<'_>) -> impl DoubleEndedIterator<Item = Leaf<'_>> {
    node.tokens().filter(|token| !matches!(token.kind(), Tok::Dot | Tok::Star))
}

/// A database as USE names it.
#[derive(Clone, Debug)]
pub struct Database {
    pub name: Name,
    pub has_hole: bool,
}

impl Database {
    pub fn of(node: Node) -> Self {
        Self { name: path_of(node).map(name_of_token).join_compact("."), has_hole: node.has_hole() }
    }
}

/// The table that a `TableName` node names. One pair of backticks may hold both parts.
pub fn table_name(node: Node, current: &Database, file: FileId) -> TableName {
    let written = path_of(node).map(name_of_token).reduce(|joined, part| joined + "." + &part).unwrap_or_default();
    let mut local = node.has_hole();
    let (database, table) = match split_outside_braces(&written) {
        Some((database, table)) => (database.to_compact_string(), table.to_compact_string()),
        None => {
            local |= current.has_hole;
            (current.name.clone(), written)
        }
    };
    TableName { database, table, local_to: local.then_some(file) }
}

/// Splits at the first dot that is not part of a variable's name.
fn split_outside_braces(text: &str) -> Option<(&str, &str)> {
    let mut depth = 0;
    text.split_once(|character| {
        depth += i32::from(character == '{') - i32::from(character == '}');
        character == '.' && depth == 0
    })
}

/// The type that a `Type` node spells.
pub fn type_of(node: Node) -> Type {
    let mut inner = node.children_of(Kind::Type).map(type_of);
    let sizes: Option<Vec<u32>> = node.children_of(Kind::Integer).map(|size| size.text().parse().ok()).collect();
    match (node.first_token().kind(), sizes.as_deref()) {
        (Tok::BOOLEAN, _) => Type::Boolean,
        (Tok::TINYINT | Tok::BYTE, _) => Type::TinyInt,
        (Tok::SMALLINT | Tok::SHORT, _) => Type::SmallInt,
        (Tok::INT | Tok::INTEGER, _) => Type::Int,
        (Tok::BIGINT | Tok::LONG, _) => Type::BigInt,
        (Tok::FLOAT | Tok::REAL, _) => Type::Float,
        (Tok::DOUBLE, _) => Type::Double,
        (Tok::STRING, _) => Type::String,
        (Tok::BINARY, _) => Type::Binary,
        (Tok::DATE, _) => Type::Date,
        (Tok::TIMESTAMP, _) if node.has(Tok::ZONE) => Type::TimestampLocalTz,
        (Tok::TIMESTAMP | Tok::TIMESTAMP_LTZ, _) => Type::Timestamp,
        (Tok::TIMESTAMPLOCALTZ, _) => Type::TimestampLocalTz,
        (Tok::DECIMAL | Tok::DEC | Tok::NUMERIC, Some(sizes)) => {
            let (precision, scale) = (sizes.first().copied().unwrap_or(10), sizes.get(1).copied().unwrap_or(0));
            let valid = (1..=38).contains(&precision) && scale <= precision;
            if valid { Type::Decimal(precision as u8, scale as u8) } else { Type::Unknown }
        }
        (Tok::VARCHAR, Some(&[length])) => Type::Varchar(length),
        (Tok::CHAR | Tok::CHARACTER, Some(&[length])) => Type::Char(length),
        (Tok::ARRAY, _) => Type::array(inner.next().unwrap_or_default()),
        (Tok::MAP, _) => Type::map(inner.next().unwrap_or_default(), inner.next().unwrap_or_default()),
        (Tok::UNIONTYPE, _) => Type::Union(inner.collect()),
        (Tok::STRUCT, _) => {
            let field = |field: Node| {
                let name = field.child(Kind::Name).filter(|name| !name.has_hole())?;
                Some(Field { name: name_of(name), ty: type_of(field.child(Kind::Type)?) })
            };
            node.children().map(field).collect::<Option<_>>().map_or(Type::Unknown, Type::Struct)
        }
        _ => Type::Unknown,
    }
}
