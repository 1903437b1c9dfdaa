//! INSERT, LOAD, UPDATE, DELETE and MERGE.

use rustc_hash::FxHashSet;

use super::{Resolver, Scope};
use crate::semantic::names::{name_of, name_of_token};
use crate::semantic::{Clause, Column, FaultKind, Name, Relation, Rows, Table, TableKind, TableRef, Write, WriteKind};
use crate::syntax::{Engines, Kind, Node, Tok};
use crate::text::nearest;

impl<'a> Resolver<'_, '_, 'a> {
    pub(super) fn data_statement(&mut self, node: Node<'a>) {
        self.with_ctes(node, |this| {
            for part in node.children() {
                match part.kind() {
                    Kind::Query | Kind::Values => {
                        let rows = this.query(part);
                        match node.child(Kind::InsertTarget) {
                            Some(target) => this.insert(target, rows),
                            None => this.out.output = this.out.writes.is_empty().then_some(rows),
                        }
                    }
                    Kind::Update | Kind::Delete | Kind::Merge => this.statement(part, None),
                    _ => {}
                }
            }
        });
    }

    /// The table that `node` names. A write to a link goes to the table behind it.
    fn target(&self, node: Node) -> Option<TableRef> {
        let named = self.session.reference(node.child(Kind::TableName)?, self.out.file);
        Some(match named.table.as_ref().map(|table| &table.kind) {
            Some(TableKind::Link(name)) => TableRef { name: name.clone(), table: self.session.table(name), ..named },
            _ => named,
        })
    }

    pub(super) fn insert(&mut self, node: Node<'a>, rows: Rows) {
        let Some(target) = self.target(node) else { return };
        let columns = target.table.as_ref().and_then(|table| self.inserted_columns(table, node));
        let kind = if node.has(Tok::OVERWRITE) { WriteKind::Overwrite } else { WriteKind::Insert };
        self.out.writes.push(Write { kind, node, target, columns, rows: Some(rows) });
    }

    fn inserted_columns(&mut self, table: &Table, node: Node<'a>) -> Option<Vec<Column>> {
        if let Some(list) = node.child(Kind::Names) {
            return self.listed_columns(table, list.children());
        }
        let values = || node.child(Kind::PartitionSpec).into_iter().flat_map(Node::children);
        let unclear = |value: Node| {
            value.first_child().is_some_and(|name| name.has_hole() || table.columns.get(&name_of(name)).is_none())
        };
        if node.has(Tok::NAME) || values().any(unclear) {
            return None;
        }
        let fixed: FxHashSet<Name> = values().filter(|value| value.children().nth(1).is_some()).map(name_of).collect();
        Some(table.columns.exact()?.iter().filter(|column| !fixed.contains(&column.name)).cloned().collect())
    }

    /// The columns of `table` that `names` lists, if each is there.
    pub(super) fn listed_columns(
        &mut self,
        table: &Table,
        names: impl Iterator<Item = Node<'a>>,
    ) -> Option<Vec<Column>> {
        let mut column = |node: Node| {
            let token = node.tokens().next_back().filter(|token| !token.has_hole())?;
            let name = name_of_token(token);
            let found = table.columns.get(&name).cloned();
            if found.is_none() && !table.columns.is_open() && node.tokens().nth(1).is_none() {
                let nearest =
                    nearest(&name, table.columns.columns().iter().map(|column| column.name.as_str())).map(Name::from);
                self.fault(
                    FaultKind::UnknownColumn { place: Some(format!("`{}`", table.name)), nearest },
                    &name,
                    token.span(),
                );
            }
            found
        };
        names.map(&mut column).collect::<Vec<_>>().into_iter().collect()
    }

    pub(super) fn load(&mut self, node: Node<'a>) {
        let Some(target) = self.target(node) else { return };
        self.out.writes.push(Write { kind: WriteKind::Load, node, target, columns: None, rows: None });
    }

    /// Opens a block over the table that the statement changes.
    fn changed_table(&mut self, kind: WriteKind, node: Node<'a>) -> Option<TableRef> {
        let source = node.child(Kind::TableSource)?;
        let target = self.target(source)?;
        let block = self.open_block(node);
        let named = self.session.reference(source.child(Kind::TableName)?, self.out.file);
        self.out.blocks[block].sources = vec![self.stored_source(source, named)];
        self.out.writes.push(Write { kind, node, target: target.clone(), columns: None, rows: None });
        Some(target)
    }

    pub(super) fn update_or_delete(&mut self, node: Node<'a>) {
        self.within(Scope::default(), |this| {
            let kind = if node.kind() == Kind::Update { WriteKind::Update } else { WriteKind::Delete };
            let Some(target) = this.changed_table(kind, node) else { return };
            let block = this.out.blocks.len() - 1;
            this.out.blocks[block].filter = this.clause(Clause::Where, node.child(Kind::Where));
            let assigned = this.assignments(&target, node);
            if let (Some(write), Some((columns, rows))) = (this.out.writes.last_mut(), assigned) {
                (write.columns, write.rows) = (columns, Some(rows));
            }
        });
    }

    /// The columns that the `Assignment` children of `node` set, and their values.
    fn assignments(&mut self, target: &TableRef, node: Node<'a>) -> Option<(Option<Vec<Column>>, Rows)> {
        self.scope().clause = Clause::Set;
        let names = node.children_of(Kind::Assignment).filter_map(Node::first_child);
        let mut values = Vec::new();
        for value in names.clone().filter_map(Node::next_sibling) {
            let id = self.expr(value);
            let expr = self.out.expr(id);
            values.push(Column {
                ty: expr.ty.clone(),
                origin: expr.origin.clone(),
                at: self.at(value),
                value: Some(id),
                anonymous: true,
                ..Column::default()
            });
        }
        let columns = target.table.as_ref().and_then(|table| self.listed_columns(table, names));
        (!values.is_empty()).then(|| (columns, Rows::of(Relation::new(values, false), node.span(), false)))
    }

    pub(super) fn merge(&mut self, node: Node<'a>) {
        self.within(Scope::default(), |this| {
            let Some(target) = this.changed_table(WriteKind::Merge, node) else { return };
            let block = this.out.blocks.len() - 1;
            node.children().skip(1).for_each(|source| this.relation(source, &mut Vec::new()));
            this.out.blocks[block].sources = this.scope().sources.clone();
            this.out.blocks[block].filter = this.clause(Clause::On, node.child(Kind::On));
            for case in node.children_of(Kind::MergeCase) {
                // Where both tables have a name, Hive takes the target's in SET and Spark the source's in VALUES.
                this.scope().merges_all = case.has(Tok::UPDATE) || this.may_be(Engines::SPARK);
                this.clause(Clause::Where, case.child(Kind::Where));
                let written = this.assignments(&target, case).or_else(|| this.merge_insert(&target, case));
                if let Some((columns, rows)) = written {
                    this.out.writes.push(Write {
                        kind: WriteKind::Merge,
                        node: case,
                        target: target.clone(),
                        columns,
                        rows: Some(rows),
                    });
                }
            }
        });
    }

    fn merge_insert(&mut self, target: &TableRef, case: Node<'a>) -> Option<(Option<Vec<Column>>, Rows)> {
        let row = case.child(Kind::Row)?;
        self.scope().clause = Clause::Values;
        let rows = Rows::of(self.row(row), row.span(), false);
        let columns = target.table.as_ref().and_then(|table| match case.child(Kind::Column) {
            Some(_) => self.listed_columns(table, case.children_of(Kind::Column)),
            None => table.columns.exact().map(<[Column]>::to_vec),
        });
        Some((columns, rows))
    }
}
