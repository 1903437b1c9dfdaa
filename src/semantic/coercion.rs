//! The types that literals, operators and implicit conversions give.

use super::{Expr, Operator, Type};
use crate::syntax::Engines;

pub fn number_literal_type(text: &str, _engines: Engines) -> Type {
    let digits = text.trim_end_matches(char::is_alphabetic);
    match text[digits.len()..].to_ascii_lowercase().as_str() {
        "y" => Type::TinyInt,
        "s" => Type::SmallInt,
        "l" => Type::BigInt,
        "f" => Type::Float,
        "d" => Type::Double,
        "" if digits.parse::<i32>().is_ok() => Type::Int,
        "" if digits.parse::<i64>().is_ok() => Type::BigInt,
        _ if digits.contains(['e', 'E']) => Type::Double,
        _ => {
            let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
            let precision = (whole.trim_start_matches('0').len() + fraction.len()).max(1);
            if precision <= 38 { Type::Decimal(precision as u8, fraction.len() as u8) } else { Type::Unknown }
        }
    }
}

/// The type of a column that holds `one` in some branches of a UNION and `other` in the rest.
pub fn union_type(one: &Type, other: &Type, _engines: Engines) -> Type {
    let width =
        |ty: &Type| [Type::TinyInt, Type::SmallInt, Type::Int, Type::BigInt].iter().position(|integer| integer == ty);
    match (one, other) {
        (Type::Void, ty) | (ty, Type::Void) => ty.clone(),
        _ if one == other => one.clone(),
        _ if one.is_integer() && other.is_integer() => if width(one) > width(other) { one } else { other }.clone(),
        _ => Type::Unknown,
    }
}

/// The type of a CASE whose branches give `one` and `other`.
pub fn branch_type(one: &Type, other: &Type, engines: Engines) -> Type {
    union_type(one, other, engines)
}

pub fn arithmetic_type(operator: Operator, left: &Expr, right: &Expr, engines: Engines) -> Type {
    match operator {
        _ if !left.ty.is_integer() || !right.ty.is_integer() => Type::Unknown,
        Operator::Divide => Type::Double,
        Operator::IntegerDivide => Type::BigInt,
        _ => union_type(&left.ty, &right.ty, engines),
    }
}

pub fn concat_type<'a>(mut parts: impl Iterator<Item = &'a Type>, _engines: Engines) -> Type {
    if parts.any(|part| *part == Type::String) { Type::String } else { Type::Unknown }
}
