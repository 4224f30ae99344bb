//! A game's SQLite databases.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::error::Error;
use std::path::PathBuf;

use rusqlite::limits::Limit;
use rusqlite::types::ValueRef;
use rusqlite::{Connection, params_from_iter};
use tickreel_protocol::sql::{Rows, SqlValue, Statement};
use tickreel_protocol::storage::MAX_SAVE_BYTES;

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

pub(crate) struct Databases {
    /// With none, they are in memory.
    folder: Option<PathBuf>,
    open: BTreeMap<String, Connection>,
}

impl Databases {
    pub(super) fn new(folder: Option<PathBuf>) -> Self {
        Self {
            folder,
            open: BTreeMap::new(),
        }
    }

    /// Runs all the statements or none.
    pub(super) fn run(&mut self, name: &str, statements: &[Statement]) -> Result<Vec<Rows>> {
        let connection = match self.open.entry(name.to_owned()) {
            Entry::Occupied(open) => open.into_mut(),
            Entry::Vacant(place) => {
                let connection = match &self.folder {
                    Some(folder) => {
                        std::fs::create_dir_all(folder)?;
                        Connection::open(std::path::absolute(
                            folder.join(format!("{name}.sqlite")),
                        )?)?
                    }
                    None => Connection::open_in_memory()?,
                };
                // `ATTACH` and `VACUUM INTO` are the ways out of the folder.
                connection.set_limit(Limit::SQLITE_LIMIT_ATTACHED, 0)?;
                connection.set_limit(Limit::SQLITE_LIMIT_LENGTH, MAX_SAVE_BYTES as i32)?;
                place.insert(connection)
            }
        };
        let transaction = connection.transaction()?;
        let mut room = MAX_SAVE_BYTES;
        let run = |(index, statement)| {
            query(&transaction, statement, &mut room)
                .map_err(|error| format!("statement {}: {error}", index + 1))
        };
        let results = statements
            .iter()
            .enumerate()
            .map(run)
            .collect::<std::result::Result<_, _>>()?;
        transaction.commit()?;
        Ok(results)
    }
}

fn query(connection: &Connection, statement: &Statement, room: &mut usize) -> Result<Rows> {
    let mut prepared = connection.prepare(&statement.sql)?;
    let mut result = Rows::default();
    let before = connection.total_changes();
    result.columns = prepared.column_names().map(str::to_owned).collect();
    let mut rows = prepared.query(params_from_iter(statement.parameters.iter().map(to_sqlite)))?;
    while let Some(row) = rows.next()? {
        let mut values = Vec::new();
        for column in 0..result.columns.len() {
            let value = row.get_ref(column)?;
            let size = size_of::<SqlValue>() + value.as_bytes().map_or(0, <[u8]>::len);
            *room = room.checked_sub(size).ok_or_else(|| {
                format!(
                    "the rows are over the limit of {} MiB",
                    MAX_SAVE_BYTES >> 20
                )
            })?;
            values.push(from_sqlite(value));
        }
        result.rows.push(values);
    }
    result.changed = connection.total_changes() - before;
    result.last_id = connection.last_insert_rowid();
    Ok(result)
}

fn to_sqlite(value: &SqlValue) -> ValueRef<'_> {
    match value {
        SqlValue::Null => ValueRef::Null,
        SqlValue::Integer { value } => ValueRef::Integer(*value),
        SqlValue::Real { value } => ValueRef::Real(*value),
        SqlValue::Text { value } => ValueRef::Text(value.as_bytes()),
        SqlValue::Bytes { value } => ValueRef::Blob(value),
    }
}

fn from_sqlite(value: ValueRef<'_>) -> SqlValue {
    match value {
        ValueRef::Null => SqlValue::Null,
        ValueRef::Integer(value) => value.into(),
        ValueRef::Real(value) => value.into(),
        ValueRef::Text(text) => String::from_utf8_lossy(text).into_owned().into(),
        ValueRef::Blob(bytes) => bytes.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bound_text_stays_text_and_a_failed_batch_changes_nothing() {
        let mut databases = Databases::new(None);
        let name = "'); DROP TABLE t; --";
        let insert = Statement::new("INSERT INTO t VALUES (?)").bind(name);
        assert_eq!(
            databases
                .run(
                    "a",
                    &[Statement::new("CREATE TABLE t (name)"), insert.clone()]
                )
                .unwrap()[1]
                .changed,
            1
        );
        assert!(
            databases
                .run("a", &[insert, Statement::new("SELEKT")])
                .unwrap_err()
                .to_string()
                .starts_with("statement 2: ")
        );
        assert_eq!(
            databases
                .run("a", &[Statement::new("SELECT * FROM t")])
                .unwrap()[0]
                .rows,
            [[name.into()]]
        );
        assert!(
            databases
                .run("a", &[Statement::new("ATTACH ':memory:' AS other")])
                .is_err()
        );
    }
}
