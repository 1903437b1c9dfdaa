//! The DDL of the whole project, folded into one place.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::definition::{changes_columns, properties_in};
use super::{Change, Column, Format, Name, Property, Relation, Session, Table, TableId, TableName};
use crate::syntax::{Body, Kind, Script, Tok};
use crate::text::FileId;

/// A view may rest on a view in another file, so files are folded until none changes. Views in a
/// circle never settle, and past this many rounds are left as they are.
const MAX_ROUNDS: usize = 100;

/// What ALTER does to a table that its own script did not create.
#[derive(Clone, Debug, PartialEq)]
enum Alteration {
    AddsColumns,
    ChangesColumns,
    ChangesStorage,
    Sets(Property),
    Keys(Vec<Name>),
}

/// What one script leaves for the others.
#[derive(Default)]
struct Contribution {
    /// Its definitions in order, and whether each outlives the script.
    tables: Vec<(Arc<Table>, bool)>,
    alterations: Vec<(TableName, Alteration)>,
    routines: FxHashSet<Name>,
    dependencies: Vec<TableName>,
}

#[derive(Default, PartialEq)]
struct Entry {
    /// In the order of their files.
    definitions: Vec<Arc<Table>>,
    alterations: Vec<(FileId, Alteration)>,
}

#[derive(Default)]
pub struct Catalog {
    /// The folder of each file, as the names of its components.
    folders: Vec<Arc<[u32]>>,
    files: Vec<Contribution>,
    entries: FxHashMap<TableName, Entry>,
    /// For each table's own name, the files that define it outside the default database.
    namesakes: FxHashMap<Name, Vec<FileId>>,
    routines: FxHashSet<Name>,
}

impl Catalog {
    /// `scripts[i]` must be the file with id `i`, and `paths[i]` its path.
    pub fn build(scripts: &[Script], paths: &[&PathBuf]) -> Self {
        let mut catalog = Self { folders: folders_of(paths), ..Self::default() };
        catalog.files.resize_with(scripts.len(), Contribution::default);
        let mut stale: Vec<usize> = (0..scripts.len()).collect();
        for _ in 0..MAX_ROUNDS {
            // A fault in one script is reported when that script is checked.
            let fold =
                |index: &usize| catch_unwind(AssertUnwindSafe(|| catalog.fold(&scripts[*index]))).unwrap_or_default();
            let folded: Vec<Contribution> = stale.par_iter().map(fold).collect();
            let changed = catalog.absorb(&stale, folded);
            let depends = |index: &usize| {
                let by_another = |name| changed.get(name).is_some_and(|by: &Option<usize>| *by != Some(*index));
                catalog.files[*index].dependencies.iter().any(by_another)
            };
            stale = (0..scripts.len()).filter(depends).collect();
            if stale.is_empty() {
                break;
            }
        }
        catalog
    }

    /// Runs a script's DDL against what is known so far.
    fn fold(&self, script: &Script) -> Contribution {
        let mut session = Session::new(self, script);
        let mut alterations = Vec::new();
        let mut created = FxHashSet::default();
        let mut derives = false;
        for statement in &script.statements {
            match &statement.body {
                Body::Set(setting) => session.set(setting),
                Body::Sql(sql) if is_definition(sql.first_word()) => {
                    let tree = script.parse(sql);
                    let Some(change) = session.resolve(statement, &tree).change else { continue };
                    derives |= change.rows.is_some() || change.node.child(Kind::LikeTable).is_some();
                    let renames = change.node.child(Kind::RenameTable).is_some();
                    let table = change.target.table.as_ref();
                    if matches!(change.node.kind(), Kind::CreateTable | Kind::CreateView) {
                        created.extend(table.map(|table| table.id));
                    } else if !renames && !table.is_some_and(|table| created.contains(&table.id)) {
                        let found = alterations_in(&change, statement.file);
                        alterations
                            .extend(found.into_iter().map(|alteration| (change.target.name.clone(), alteration)));
                    }
                }
                _ => {}
            }
        }
        let dependencies = if derives { session.dependencies() } else { Vec::new() };
        let routines = std::mem::take(&mut session.routines);
        let mut tables: Vec<_> = session.into_tables().filter(|(table, _)| table.id.file == script.file).collect();
        tables.sort_by_key(|(table, _)| table.id);
        Contribution { tables, alterations, routines, dependencies }
    }

    /// Takes in new contributions. Returns the names whose facts changed, each with the file that
    /// changed it, if only one did.
    fn absorb(&mut self, files: &[usize], folded: Vec<Contribution>) -> FxHashMap<TableName, Option<usize>> {
        let mut changed = FxHashMap::default();
        for (&index, new) in files.iter().zip(folded) {
            let file = FileId(index as u32);
            let old = std::mem::take(&mut self.files[index]);
            let mut note = |name: &TableName| {
                changed
                    .entry(name.clone())
                    .and_modify(|by: &mut Option<usize>| *by = by.filter(|by| *by == index))
                    .or_insert(Some(index));
            };
            for (table, _) in
                new.tables.iter().filter(|(table, _)| old.tables.is_empty() && table.name.database != "default")
            {
                self.namesakes.entry(table.name.table.clone()).or_default().push(file);
                note(&TableName { database: "default".into(), local_to: None, ..table.name.clone() });
            }
            let before: FxHashMap<TableId, &Arc<Table>> = old.exported().map(|table| (table.id, table)).collect();
            for table in new.exported().filter(|table| before.get(&table.id) != Some(table)) {
                note(&table.name);
                let definitions = &mut self.entries.entry(table.name.clone()).or_default().definitions;
                match definitions.binary_search_by_key(&table.id, |known| known.id) {
                    Ok(at) => definitions[at] = table.clone(),
                    Err(at) => definitions.insert(at, table.clone()),
                }
            }
            if old.alterations.is_empty() {
                for (name, alteration) in &new.alterations {
                    note(name);
                    self.entries.entry(name.clone()).or_default().alterations.push((file, alteration.clone()));
                }
            }
            self.routines.extend(new.routines.iter().cloned());
            self.files[index] = new;
        }
        changed
    }

    /// The table as a script in `from` sees it before its own statements run.
    ///
    /// The nearest definition wins. What equally near ones disagree on, or another script alters,
    /// is unknown.
    pub fn table(&self, name: &TableName, from: Option<FileId>) -> Option<Arc<Table>> {
        let entry = self.entries.get(name)?;
        let others = entry.definitions.iter().filter(|table| Some(table.id.file) != from);
        let nearness = |table: &Table| from.map_or(0, |from| self.shared_folders(from, table.id.file));
        let nearest = others.clone().map(|table| nearness(table)).max()?;
        let mut candidates = others.filter(|table| nearness(table) == nearest);
        let mut table = candidates.next()?.clone();
        for rival in candidates {
            if !same_columns(&table.columns, &rival.columns) {
                return Some(Arc::new(Table::unknown(table.id, name.clone(), table.engines)));
            }
            if (&table.format, table.acid(false), &table.kind) != (&rival.format, rival.acid(false), &rival.kind) {
                let table = Arc::make_mut(&mut table);
                (table.format, table.properties, table.created_transactional) = (Format::Unknown, Vec::new(), false);
            }
        }
        for (_, alteration) in entry.alterations.iter().filter(|(file, _)| Some(*file) != from) {
            let table = Arc::make_mut(&mut table);
            match alteration {
                Alteration::AddsColumns if table.columns.is_open() => {}
                Alteration::AddsColumns => table.columns = Relation::new(table.columns.columns().to_vec(), true),
                Alteration::ChangesColumns => table.columns = Relation::unknown(),
                Alteration::ChangesStorage => table.format = Format::Unknown,
                Alteration::Sets(property) => table.properties.push(property.clone()),
                Alteration::Keys(key) => table.key.clone_from(key),
            }
        }
        Some(table)
    }

    /// Whether a script in `from` that names no database may well mean another table than `table`,
    /// because one of the same name in another database is defined nearer. Clients take `--database`.
    pub(super) fn has_nearer_namesake(&self, table: &Table, from: FileId) -> bool {
        let nearness = self.shared_folders(from, table.id.file);
        let mut namesakes = self.namesakes.get(&table.name.table).into_iter().flatten();
        namesakes.any(|file| *file != from && self.shared_folders(from, *file) > nearness)
    }

    fn shared_folders(&self, one: FileId, other: FileId) -> usize {
        let (Some(one), Some(other)) = (self.folders.get(one.index()), self.folders.get(other.index())) else {
            return 0;
        };
        // A file in the very same folder is nearer than one in a folder below it.
        one.iter().zip(other.iter()).take_while(|(one, other)| one == other).count() + usize::from(one == other)
    }

    /// Every table and view that a script creates, each as that script leaves it, in file order.
    pub fn definitions(&self) -> impl Iterator<Item = &Arc<Table>> {
        self.files.iter().flat_map(|file| &file.tables).map(|(table, _)| table)
    }

    pub fn definition(&self, id: TableId) -> Option<&Arc<Table>> {
        let tables = &self.files.get(id.file.index())?.tables;
        tables.binary_search_by_key(&id, |(table, _)| table.id).ok().map(|at| &tables[at].0)
    }

    /// Whether scripts that did not create the table change its columns or its storage.
    pub fn is_reshaped(&self, name: &TableName) -> bool {
        self.alterations(name).any(|alteration| !matches!(alteration, Alteration::Sets(_) | Alteration::Keys(_)))
    }

    /// Whether a script that did not create the table gives it a key.
    pub fn is_keyed_elsewhere(&self, name: &TableName) -> bool {
        self.alterations(name).any(|alteration| matches!(alteration, Alteration::Keys(_)))
    }

    /// The properties that scripts set on a table which they did not create. It needs no DDL.
    pub fn properties_set_elsewhere(&self, name: &TableName) -> impl Iterator<Item = &Property> + use<'_> {
        self.alterations(name).filter_map(|alteration| match alteration {
            Alteration::Sets(property) => Some(property),
            _ => None,
        })
    }

    fn alterations(&self, name: &TableName) -> impl Iterator<Item = &Alteration> + use<'_> {
        self.entries.get(name).into_iter().flat_map(|entry| &entry.alterations).map(|(_, alteration)| alteration)
    }

    /// Whether any script creates a function or macro of this name.
    pub fn has_routine(&self, name: &str) -> bool {
        self.routines.contains(name)
    }

    /// The names that two catalogs of the same files disagree on. `None` if they differ in more than tables.
    pub fn differences<'a>(&'a self, other: &'a Self) -> Option<FxHashSet<&'a TableName>> {
        let new = self.entries.keys().filter(|name| !other.entries.contains_key(name));
        let changed = other.entries.iter().filter(|(name, entry)| self.entries.get(name) != Some(entry));
        (self.routines == other.routines).then(|| new.chain(changed.map(|(name, _)| name)).collect())
    }

    /// The names that have a definition.
    pub fn names(&self) -> impl Iterator<Item = &TableName> {
        self.entries.iter().filter(|(_, entry)| !entry.definitions.is_empty()).map(|(name, _)| name)
    }
}

impl Contribution {
    fn exported(&self) -> impl Iterator<Item = &Arc<Table>> {
        let lasting =
            self.tables.iter().filter(|(table, live)| *live && !table.temporary && table.name.local_to.is_none());
        lasting.map(|(table, _)| table)
    }
}

/// The folder of each path, with a number for the name of each of its components.
fn folders_of(paths: &[&PathBuf]) -> Vec<Arc<[u32]>> {
    let (mut numbers, mut folders) = (FxHashMap::default(), FxHashMap::default());
    let mut number = |name| {
        let next = numbers.len() as u32;
        *numbers.entry(name).or_insert(next)
    };
    let parents = paths.iter().map(|path| path.parent().unwrap_or(path));
    parents
        .map(|folder| {
            Arc::clone(folders.entry(folder.as_os_str()).or_insert_with(|| folder.iter().map(&mut number).collect()))
        })
        .collect()
}

/// Whether a statement that starts with this word can change what later ones see.
pub fn is_definition(first_word: Tok) -> bool {
    matches!(first_word, Tok::CREATE | Tok::ALTER | Tok::DROP | Tok::USE | Tok::REPLACE | Tok::CACHE | Tok::IMPORT)
}

fn same_columns(one: &Relation, other: &Relation) -> bool {
    let same = |(one, other): (&Column, &Column)| {
        (&one.name, &one.ty, one.is_partition()) == (&other.name, &other.ty, other.is_partition())
    };
    one.is_open() == other.is_open()
        && one.columns().len() == other.columns().len()
        && one.columns().iter().zip(other.columns()).all(same)
}

fn alterations_in(change: &Change, file: FileId) -> Vec<Alteration> {
    let statement = change.node;
    if statement.kind() == Kind::BrokenChange || change.rows.is_some() {
        return vec![Alteration::ChangesColumns];
    }
    if statement.kind() != Kind::AlterTable || statement.child(Kind::PartitionSpec).is_some() {
        return Vec::new();
    }
    let mut found = Vec::new();
    for clause in statement.children().skip(1) {
        match clause.kind() {
            Kind::AddColumns if clause.child(Kind::NestedColumn).is_none() => found.push(Alteration::AddsColumns),
            _ if changes_columns(clause) => found.push(Alteration::ChangesColumns),
            Kind::SetProperties => found.extend(properties_in(clause, file).map(Alteration::Sets)),
            Kind::SetStorage | Kind::ConvertTable => found.push(Alteration::ChangesStorage),
            Kind::AddConstraint => {
                let keyed = clause
                    .first_child()
                    .filter(|constraint| constraint.has(Tok::PRIMARY) || constraint.has(Tok::UNIQUE));
                let columns = keyed.and_then(|constraint| constraint.child(Kind::Names));
                found.extend(columns.map(|columns| Alteration::Keys(super::names::names_in(columns).collect())));
            }
            _ => {}
        }
    }
    found
}
