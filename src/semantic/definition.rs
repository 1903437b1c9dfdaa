//! Reads the clauses of CREATE and ALTER into a `Table`.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::names::{name_of, names_in, type_of};
use super::{
    Column, Declared, Folder, Format, Name, Origin, Partition, Property, Relation, Table, TableKind, TableName, Type,
};
use crate::syntax::{Kind, Node, Tok};
use crate::text::FileId;

/// A string, a bare word or a number, as a property's key or value.
fn text_of(node: Node) -> String {
    let is_string = matches!(node.first_token().kind(), Tok::String);
    if is_string { node.string_as_written() } else { node.text().to_owned() }
}

/// The `Property` children of `node`.
pub fn properties_in(node: Node, file: FileId) -> impl Iterator<Item = Property> {
    node.children_of(Kind::Property).filter_map(move |property| {
        let key = property.first_child()?;
        let value = key.next_sibling();
        Some(Property {
            key: text_of(key),
            value: value.map(text_of).unwrap_or_default(),
            at: file.at(property.span()),
            value_at: file.at(value.unwrap_or(key).span()),
        })
    })
}

/// The property that a clause with one string sets.
fn clause_property(key: &str, clause: Node, file: FileId) -> Option<Property> {
    let value = clause.child(Kind::Text)?;
    Some(Property {
        key: key.to_owned(),
        value: text_of(value),
        at: file.at(clause.span()),
        value_at: file.at(value.span()),
    })
}

fn folder(location: Node, file: FileId) -> Folder {
    Folder { path: location.string_as_written(), at: file.at(location.span()) }
}

fn format_of(stored_as: Node) -> Format {
    if stored_as.has_hole() {
        return Format::Unknown;
    }
    let class = stored_as.child(Kind::Text).and_then(Node::string);
    let name =
        stored_as.child(Kind::Name).map(name_of).or_else(|| Some(class?.rsplit('.').next()?.to_lowercase().into()));
    match name.as_deref() {
        Some("textfile" | "textinputformat") => Format::Text,
        Some("orc" | "orcfile" | "orcinputformat") => Format::Orc,
        _ => name.map_or(Format::Unknown, Format::File),
    }
}

/// Applies the clauses that say how and where rows are stored, from CREATE or from ALTER .. SET.
pub fn apply_storage(table: &mut Table, clauses: Node, file: FileId) {
    for clause in clauses.children() {
        let mut set = |key| table.serde_properties.extend(clause_property(key, clause, file));
        match clause.kind() {
            Kind::FieldDelimiter => set("field.delim"),
            Kind::Escape => set("escape.delim"),
            Kind::CollectionDelimiter => set("collection.delim"),
            Kind::KeyDelimiter => set("mapkey.delim"),
            Kind::LineDelimiter => set("line.delim"),
            Kind::NullMarker => set("serialization.null.format"),
            Kind::RowFormat => apply_storage(table, clause, file),
            Kind::Serde => {
                table.serde = clause_property("serde", clause, file);
                apply_storage(table, clause, file);
            }
            Kind::SerdeProperties | Kind::Options => table.serde_properties.extend(properties_in(clause, file)),
            Kind::TableProperties => table.properties.extend(properties_in(clause, file)),
            Kind::Location => table.location = Some(folder(clause, file)),
            Kind::StoredAs => table.format = format_of(clause),
            Kind::StoredBy | Kind::Provider => {
                let provider =
                    clause.first_child().map(text_of).or_else(|| Some(clause.tokens().next_back()?.text().to_owned()));
                let provider = provider.unwrap_or_default().to_lowercase();
                table.format = if provider == "hive" { Format::Unknown } else { Format::Provider(provider.into()) };
                apply_storage(table, clause, file);
            }
            Kind::Buckets => (table.bucketed, table.sorted) = (true, clause.child(Kind::SortedBy).is_some()),
            _ => {}
        }
    }
}

/// The table that a `USING HiveAcid` link stands for. An unqualified name means `default`.
pub fn link_target(table: &Table) -> Option<TableName> {
    let is_link = matches!(&table.format, Format::Provider(provider) if provider.contains("hiveacid"));
    let target = table.serde_properties.iter().rfind(|option| is_link && option.key.eq_ignore_ascii_case("table"))?;
    Some(TableName {
        local_to: target.known_value().is_none().then_some(target.at.file),
        ..TableName::parse(&target.value)
    })
}

/// A table's columns while a statement changes them.
pub struct Draft {
    pub columns: Vec<Declared>,
    pub open: bool,
}

impl Draft {
    pub fn of(table: &Table) -> Self {
        let declared = table.columns.columns().iter().filter_map(Column::declared);
        Self { columns: declared.map(|declared| Declared::clone(declared)).collect(), open: table.columns.is_open() }
    }

    /// The columns that a query, or another table, gives to `table`.
    pub fn copied(from: &Relation, table: &Table, keep_partitions: bool) -> Self {
        let copy = |column: &Column| Declared {
            table: table.id,
            name: column.name.clone(),
            ty: if column.ty == Type::Void { Type::Unknown } else { column.ty.clone() },
            at: column.at,
            type_at: None,
            partition: keep_partitions && column.is_partition(),
            not_null: false,
            comment: None,
        };
        let unnamed = from.columns().iter().any(|column| column.anonymous);
        let named = from.columns().iter().filter(|column| !column.anonymous);
        Self { columns: named.map(copy).collect(), open: from.is_open() || unnamed }
    }

    /// The columns that the `ColumnDefinition` children of `list` declare.
    fn read(&mut self, list: Node, table: &mut Table, partition: bool, file: FileId) -> Vec<Declared> {
        self.open |= list.child(Kind::ColumnsHole).is_some();
        let mut columns = Vec::with_capacity(list.children().count());
        for definition in list.children_of(Kind::ColumnDefinition) {
            let (Some(name), Some(ty)) = (definition.child(Kind::Name), definition.child(Kind::Type)) else { continue };
            self.open |= name.has_hole();
            let constraint = definition.child(Kind::ColumnConstraint);
            let says = |word| constraint.is_some_and(|constraint| constraint.has(word));
            if says(Tok::PRIMARY) || says(Tok::UNIQUE) && table.key.is_empty() {
                table.key = vec![name_of(name)];
            }
            columns.push(Declared {
                table: table.id,
                name: name_of(name),
                ty: type_of(ty),
                at: file.at(name.span()),
                type_at: Some(file.at(ty.span())),
                partition,
                not_null: says(Tok::NULL) || says(Tok::PRIMARY),
                comment: definition.child(Kind::Comment).map(|comment| comment.string_as_written().into()),
            });
        }
        columns
    }

    /// Adds data columns, which go before the partition columns.
    pub fn add(&mut self, list: Node, table: &mut Table, file: FileId) {
        let added = self.read(list, table, false, file);
        let end_of_data = self
            .columns
            .iter()
            .rposition(|column| !column.partition || keeps_partitions_in_place(table))
            .map_or(0, |last| last + 1);
        match self.columns.is_empty() {
            true => self.columns = added,
            false => _ = self.columns.splice(end_of_data..end_of_data, added),
        }
        list.children_of(Kind::Constraint).for_each(|constraint| apply_constraint(table, constraint));
    }

    pub fn partition_by(&mut self, clause: Node, table: &mut Table, file: FileId) {
        let named: Vec<Name> = clause.child(Kind::Names).into_iter().flat_map(names_in).collect();
        self.open |= clause.child(Kind::Names).is_some_and(Node::has_hole);
        self.columns.iter_mut().for_each(|column| column.partition |= named.contains(&column.name));
        if !keeps_partitions_in_place(table) {
            self.columns.sort_by_key(|column| named.iter().position(|name| *name == column.name));
        }
        let added = self.read(clause, table, true, file);
        self.columns.extend(added);
    }

    /// CHANGE COLUMN, in Hive's form and in Spark's.
    fn change(&mut self, change: Node, table: &mut Table, file: FileId) {
        let old = change.first_child().filter(|old| old.tokens().count() == 1).map(name_of);
        let Some(index) = self.columns.iter().position(|column| Some(&column.name) == old.as_ref()) else {
            return self.forget();
        };
        let mut column = self.columns.remove(index);
        if let Some(new) = self.read(change, table, column.partition, file).pop() {
            column = new;
        } else if let Some(ty) = change.child(Kind::Type) {
            (column.ty, column.type_at) = (type_of(ty), Some(file.at(ty.span())));
        } else if let Some(new_name) = change.child(Kind::Name) {
            (column.name, column.at) = (name_of(new_name), file.at(new_name.span()));
        }
        let index = match change.child(Kind::ColumnPosition).map(|position| position.child(Kind::Name).map(name_of)) {
            Some(Some(after)) => self.columns.iter().position(|column| column.name == after).map_or(index, |at| at + 1),
            Some(None) => 0,
            None => index,
        };
        self.columns.insert(index, column);
    }

    fn forget(&mut self) {
        *self = Self { columns: Vec::new(), open: true };
    }

    pub fn finish(mut self, table: &mut Table) {
        // Some SerDes take the columns from a schema of their own, whatever the DDL lists.
        let schema_elsewhere = ["avro.schema.url", "avro.schema.literal", "serialization.class"];
        if schema_elsewhere.iter().any(|key| table.serde_setting(key).is_some()) {
            self.columns.retain(|column| column.partition);
            self.open = true;
        }
        // The Kafka handler adds columns of its own.
        self.open |= matches!(&table.format, Format::Provider(handler) if handler.contains("kafka"));
        let open = self.open || self.columns.iter().all(|column| column.partition);
        let all_text = table.reads_all_as_text();
        let column = |declared: Declared| Column {
            name: declared.name.clone(),
            ty: if all_text && !declared.partition { Type::String } else { declared.ty.clone() },
            at: declared.at,
            origin: Some(Origin::Stored(Arc::new(declared))),
            ..Column::default()
        };
        table.columns = Relation::new(self.columns.into_iter().map(column).collect(), open);
    }
}

/// Table formats keep partition columns among the others; folders put them last.
fn keeps_partitions_in_place(table: &Table) -> bool {
    matches!(&table.format, Format::Provider(name) if ["iceberg", "delta"].iter().any(|format| name.contains(format)))
}

fn apply_constraint(table: &mut Table, constraint: Node) {
    if constraint.has(Tok::PRIMARY) || constraint.has(Tok::UNIQUE) && table.key.is_empty() {
        table.key = constraint.child(Kind::Names).into_iter().flat_map(names_in).collect();
    }
}

/// Whether this clause of ALTER TABLE changes which columns there are, or their types.
pub fn changes_columns(change: Node) -> bool {
    use Kind::*;
    let sets_schema = || change.find_all(Property).any(|property| property.text().contains("avro.schema."));
    let retypes =
        change.kind() != ChangeColumn || change.find_all(Type).chain(change.find_all(ColumnPosition)).next().is_some();
    retypes
        && matches!(
            change.kind(),
            AddColumns | ReplaceColumns | ChangeColumn | RenameColumn | DropColumns | UpdateColumns
        )
        || sets_schema()
}

/// Applies ALTER TABLE, apart from RENAME.
pub fn alter(table: &mut Table, statement: Node, file: FileId) {
    // A change to one partition leaves the table as it is.
    if statement.child(Kind::PartitionSpec).is_some() {
        return;
    }
    apply_storage(table, statement, file);
    for change in statement.children().skip(1) {
        match change.kind() {
            Kind::SetProperties => table.properties.extend(properties_in(change, file)),
            Kind::UnsetProperties => {
                let keys: Vec<String> = properties_in(change, file).map(|property| property.key).collect();
                table.properties.retain(|property| !keys.contains(&property.key));
            }
            Kind::SetStorage if change.has(Tok::UNSET) => {
                let keys: Vec<String> = properties_in(change, file).map(|property| property.key).collect();
                table.serde_properties.retain(|property| !keys.contains(&property.key));
            }
            Kind::SetStorage => apply_storage(table, change, file),
            Kind::AddConstraint => change.children().for_each(|constraint| apply_constraint(table, constraint)),
            Kind::AddPartitions => {
                table.partitions.extend(change.children_of(Kind::NewPartition).filter_map(|new| partition(new, file)))
            }
            Kind::DropPartitions if !table.partitions.is_empty() => {
                for dropped in change.children_of(Kind::PartitionSpec).map(partition_values) {
                    table.partitions.retain(|kept| !dropped.iter().all(|value| kept.values.contains(value)));
                }
            }
            Kind::ConvertTable => {
                apply_storage(table, change, file);
                match change.child(Kind::Name).map(name_of) {
                    Some(format) if format != "acid" => table.format = Format::Provider(format),
                    _ => table.created_transactional = true,
                }
            }
            _ => {}
        }
        let swaps_serde = change.find_all(Kind::Serde).next().is_some();
        if changes_columns(change) || swaps_serde || change.kind() == Kind::ColumnDefinition {
            alter_columns(table, change, file);
        }
    }
    if let Some(external) =
        table.property("external").filter(|_| matches!(table.kind, TableKind::Managed | TableKind::External))
    {
        table.kind = if external.is_true() { TableKind::External } else { TableKind::Managed };
    }
}

fn alter_columns(table: &mut Table, change: Node, file: FileId) {
    let mut draft = Draft::of(table);
    let nested_or_placed =
        change.children().any(|child| matches!(child.kind(), Kind::NestedColumn | Kind::ColumnPosition));
    match change.kind() {
        Kind::AddColumns if nested_or_placed => draft.forget(),
        Kind::AddColumns => {
            // The DDL in another file may have been brought up to date with this very change.
            let added: FxHashSet<Name> =
                change.find_all(Kind::ColumnDefinition).filter_map(Node::first_child).map(name_of).collect();
            draft.columns.retain(|column| column.at.file == file || !added.contains(&column.name));
            draft.add(change, table, file);
        }
        Kind::ReplaceColumns => {
            draft.columns.retain(|column| column.partition && !keeps_partitions_in_place(table));
            draft.add(change, table, file);
        }
        Kind::ChangeColumn | Kind::RenameColumn => draft.change(change, table, file),
        Kind::DropColumns if change.tokens().any(|token| token.kind() == Tok::Dot) => draft.forget(),
        Kind::DropColumns => {
            let dropped: Vec<Name> = change.children_of(Kind::Column).map(name_of).collect();
            draft.columns.retain(|column| !dropped.contains(&column.name));
        }
        Kind::ColumnDefinition => {
            let name = change.child(Kind::Name).map(name_of);
            if let Some(column) = draft.columns.iter_mut().find(|column| Some(&column.name) == name.as_ref()) {
                column.ty = change.child(Kind::Type).map(type_of).unwrap_or_default();
            }
        }
        Kind::UpdateColumns => draft.forget(),
        _ => {}
    }
    draft.finish(table);
}

fn partition_values(spec: Node) -> Vec<(Name, String)> {
    let value = |pair: Node| {
        let (name, value) = (pair.first_child()?, pair.children().nth(1)?);
        let quoted = value.tokens().any(|token| token.kind() == Tok::String);
        Some((name_of(name), if quoted { value.string_as_written() } else { value.text().to_owned() }))
    };
    spec.children().filter_map(value).collect()
}

fn partition(node: Node, file: FileId) -> Option<Partition> {
    Some(Partition {
        location: folder(node.child(Kind::Location)?, file),
        values: node.child(Kind::PartitionSpec).map(partition_values).unwrap_or_default(),
    })
}
