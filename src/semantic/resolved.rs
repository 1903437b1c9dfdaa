//! A statement with its names resolved and its types inferred: what rules read.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{Callee, Column, Declared, Name, Origin, Relation, Table, TableName, Type};
use crate::syntax::{Engines, Kind, Node, Tok, Tree};
use crate::text::{FileId, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ExprId(pub(super) u32);

/// An index into `Resolved::sources`.
pub type SourceId = usize;
/// An index into `Resolved::blocks`.
pub type BlockId = usize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Clause {
    Select,
    /// The arguments of a lateral view or a table function.
    From,
    On,
    Where,
    GroupBy,
    Having,
    Qualify,
    /// ORDER BY and SORT BY.
    Order,
    /// DISTRIBUTE BY, CLUSTER BY and named windows.
    Arrange,
    Values,
    /// The right side of an assignment in UPDATE or MERGE.
    Set,
    #[default]
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Equal,
    NotEqual,
    /// `<=>` and IS [NOT] DISTINCT FROM.
    NullSafe,
    /// `<`, `<=`, `>` and `>=`.
    Ordering,
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    IntegerDivide,
    Bitwise,
    Concat,
}

impl Operator {
    pub fn compares(self) -> bool {
        matches!(self, Self::Equal | Self::NotEqual | Self::NullSafe | Self::Ordering)
    }

    pub fn is_arithmetic(self) -> bool {
        matches!(self, Self::Add | Self::Subtract | Self::Multiply | Self::Divide | Self::Modulo | Self::IntegerDivide)
    }
}

/// The comment on each kind lists its arguments.
#[derive(Clone, Debug)]
pub enum ExprKind {
    Null,
    /// A number, string, boolean, date or timestamp.
    Literal,
    /// An unknown variable or a parameter.
    Hole,
    /// With the source that has it, if that is known. A name for a select alias has none.
    Column(Option<SourceId>),
    /// A struct.
    Field,
    /// A collection and a key.
    Index,
    Star,
    /// The arguments. Those of its window are expressions of their own.
    Call {
        callee: Callee,
        windowed: bool,
    },
    /// The value. The target is the expression's type.
    Cast,
    /// `-`, `+` or `~`, and its operand.
    Unary(Tok),
    Binary(Operator),
    /// Every operand of the chain.
    And,
    Or,
    Not,
    /// The value; `test` is NULL, TRUE, FALSE or UNKNOWN.
    Is {
        negated: bool,
        test: Tok,
    },
    /// The value, then the list or one `Subquery`.
    In {
        negated: bool,
    },
    /// The value and both bounds.
    Between,
    /// The value and one or more patterns.
    Like {
        regex: bool,
    },
    /// Any operand, then each WHEN and THEN, then any ELSE.
    Case {
        has_operand: bool,
    },
    Subquery(Box<Rows>),
    /// One `Subquery`.
    Exists,
    /// The members of `(a, b)`.
    Tuple,
    /// A key of ORDER BY or SORT BY, in a query or a window.
    SortKey,
    /// An interval, a lambda, EXTRACT and the like, with whatever expressions are inside.
    Other,
}

pub struct Expr<'a> {
    pub id: ExprId,
    pub kind: ExprKind,
    /// Parentheses around it are not included.
    pub node: Node<'a>,
    pub ty: Type,
    /// The name of a column, field or function; otherwise empty.
    pub name: Name,
    pub origin: Option<Origin>,
    pub clause: Clause,
    pub(super) block: Option<u32>,
    pub parent: Option<ExprId>,
    /// Where it is written. A column in `a.b.c` covers only its own part of the node.
    pub span: Span,
    pub(super) arguments: (u32, u32),
}

impl Expr<'_> {
    pub fn block(&self) -> Option<BlockId> {
        self.block.map(|block| block as BlockId)
    }

    /// The stored column that this is, unchanged.
    pub fn declared(&self) -> Option<&Arc<Declared>> {
        match &self.origin {
            Some(Origin::Stored(declared)) => Some(declared),
            _ => None,
        }
    }

    /// The value of a string literal that holds no unknown variable.
    pub fn string(&self) -> Option<String> {
        self.is_string_literal().then(|| self.node.string()).flatten()
    }

    pub fn is_string_literal(&self) -> bool {
        self.node.kind() == Kind::Literal && self.node.first_token().kind() == Tok::String
    }

    /// The value of an unsigned integer literal, with or without a suffix.
    pub fn integer(&self) -> Option<i64> {
        let is_integer = matches!(self.kind, ExprKind::Literal) && self.ty.is_integer();
        is_integer.then(|| self.node.text().trim_end_matches(char::is_alphabetic).parse().ok()).flatten()
    }

    /// Whether this calls a built-in function of one of these names.
    pub fn calls(&self, names: &[&str]) -> bool {
        matches!(self.kind, ExprKind::Call { callee: Callee::BuiltIn(_), .. }) && names.contains(&self.name.as_str())
    }
}

pub type Branches = SmallVec<[(Arc<Relation>, Span); 1]>;
pub type SourceIds = SmallVec<[SourceId; 2]>;

/// What a query returns.
#[derive(Clone, Debug)]
pub struct Rows {
    pub relation: Arc<Relation>,
    /// Each branch of a set operation or row of VALUES, with where it is; else the query alone.
    pub branches: Branches,
    /// It returns at most one row.
    pub one_row: bool,
}

/// A table as a statement names it, with its definition if that is known.
#[derive(Clone, Debug)]
pub struct TableRef {
    pub name: TableName,
    pub span: Span,
    pub table: Option<Arc<Table>>,
}

/// Something that a FROM clause reads.
pub struct Source<'a> {
    pub node: Node<'a>,
    /// What qualifies its columns: the alias, or else the table's name.
    pub alias: Option<Name>,
    pub relation: Arc<Relation>,
    /// Set when it names a table or a view, and not a CTE.
    pub table: Option<TableRef>,
    pub one_row: bool,
    /// For a lateral view: the call that makes its rows.
    pub generator: Option<ExprId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JoinKind {
    Comma,
    Inner,
    Cross,
    Left,
    Right,
    Full,
    Semi,
    Anti,
}

#[derive(Clone)]
pub struct Join<'a> {
    pub node: Node<'a>,
    pub kind: JoinKind,
    /// The sources on each side, as ranges of the block's `sources`.
    pub left: std::ops::Range<usize>,
    pub right: std::ops::Range<usize>,
    pub on: Option<ExprId>,
    /// USING or NATURAL joins the sides on names.
    pub by_name: bool,
}

pub struct Item<'a> {
    pub node: Node<'a>,
    pub value: ExprId,
}

/// One SELECT, one branch of a multi-insert, or the rows that UPDATE, DELETE or MERGE go through.
pub struct Block<'a> {
    pub node: Node<'a>,
    pub sources: SourceIds,
    pub joins: Vec<Join<'a>>,
    pub items: Vec<Item<'a>>,
    pub filter: Option<ExprId>,
    /// `None` without GROUP BY. The members of grouping sets are included.
    pub group_by: Option<Vec<ExprId>>,
    pub having: Option<ExprId>,
    /// It calls an aggregate outside any window.
    pub aggregates: bool,
}

/// One scan of a stored table, which may be behind a view, a CTE or a link.
#[derive(Clone, Debug)]
pub struct Read {
    /// Its span is that of the name that the statement reaches it by.
    pub table: TableRef,
    /// The view or CTE that the statement names, if it does not name the table.
    pub via: Option<Name>,
    pub through_link: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WriteKind {
    Insert,
    Overwrite,
    Load,
    Update,
    Delete,
    Merge,
}

pub struct Write<'a> {
    pub kind: WriteKind,
    /// The `InsertTarget`, or else the statement.
    pub node: Node<'a>,
    /// For a write to a link, the table behind it.
    pub target: TableRef,
    pub through_link: bool,
    /// The columns that the values go to, in order, if they are known.
    pub columns: Option<Vec<Column>>,
    pub rows: Option<Rows>,
}

impl<'a> Write<'a> {
    pub fn partition_spec(&self) -> Option<Node<'a>> {
        self.node.child(Kind::PartitionSpec)
    }
}

/// UNION, INTERSECT or EXCEPT, or the rows of VALUES.
pub struct SetOperation<'a> {
    pub node: Node<'a>,
    pub rows: Rows,
}

/// The table that CREATE or ALTER leaves, or that DROP or TRUNCATE acts on.
pub struct Change<'a> {
    pub node: Node<'a>,
    pub target: TableRef,
    /// The query of a view or a CTAS.
    pub rows: Option<Rows>,
}

/// Why the engine will refuse a name or a call.
#[derive(Clone, Debug)]
pub enum FaultKind {
    /// `place` is where the name was sought, such as "`ships`".
    UnknownColumn {
        place: Option<String>,
        nearest: Option<Name>,
    },
    /// A select alias used in a clause that cannot see it.
    HiddenAlias,
    /// The right side of a semi or anti join, used outside ON.
    HiddenSource,
    UnknownQualifier {
        nearest: Option<Name>,
    },
    UnknownField {
        of: Type,
        nearest: Option<Name>,
    },
    AmbiguousColumn {
        sources: [Name; 2],
    },
    DuplicateAlias {
        first: Span,
    },
    BadArguments {
        reason: String,
    },
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub kind: FaultKind,
    pub name: Name,
    pub span: Span,
}

pub struct Resolved<'a> {
    pub tree: &'a Tree,
    pub file: FileId,
    /// The engines that may run this statement.
    pub engines: Engines,
    /// It is under EXPLAIN, so it is checked but does not run.
    pub explained: bool,
    /// Every expression, each after its arguments.
    pub exprs: Vec<Expr<'a>>,
    pub(super) arguments: Vec<ExprId>,
    pub sources: Vec<Source<'a>>,
    pub blocks: Vec<Block<'a>>,
    pub set_operations: Vec<SetOperation<'a>>,
    /// At most two for each table, which is all that a rule needs to tell once from twice.
    pub reads: Vec<Read>,
    pub writes: Vec<Write<'a>>,
    pub change: Option<Change<'a>>,
    /// What the statement returns, if it is a query.
    pub output: Option<Rows>,
    pub faults: Vec<Fault>,
}

impl<'a> Resolved<'a> {
    pub fn expr(&self, id: ExprId) -> &Expr<'a> {
        &self.exprs[id.0 as usize]
    }

    pub fn arguments(
        &self,
        expr: &Expr,
    ) -> impl ExactSizeIterator<Item = &Expr<'a>> + DoubleEndedIterator + Clone + use<'_, 'a> {
        self.arguments[expr.arguments.0 as usize..expr.arguments.1 as usize].iter().map(|id| self.expr(*id))
    }

    pub fn argument(&self, expr: &Expr, index: usize) -> Option<&Expr<'a>> {
        let at = expr.arguments.0 as usize + index;
        (at < expr.arguments.1 as usize).then(|| self.expr(self.arguments[at]))
    }

    pub fn parent(&self, expr: &Expr) -> Option<&Expr<'a>> {
        expr.parent.map(|id| self.expr(id))
    }

    /// Which of its parent's arguments `expr` is. They are resolved, and so numbered, in order.
    pub fn position_in_parent(&self, expr: &Expr) -> Option<usize> {
        let (first, end) = self.parent(expr)?.arguments;
        self.arguments[first as usize..end as usize].binary_search(&expr.id).ok()
    }

    /// `expr` and everything inside it, subqueries included.
    pub fn subtree(&self, expr: &Expr) -> impl Iterator<Item = &Expr<'a>> + use<'_, 'a> {
        let span = expr.span;
        self.exprs[..=expr.id.0 as usize].iter().rev().take_while(move |inner| span.contains(inner.span))
    }

    /// The view that this statement defines, if it defines one.
    pub fn defined_view(&self) -> Option<&Arc<Table>> {
        let change = self.change.as_ref().filter(|change| change.rows.is_some())?;
        change.target.table.as_ref().filter(|table| table.is_view())
    }
}

impl ExprId {
    /// Its place in `Resolved::exprs`.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}
