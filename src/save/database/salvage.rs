//! Finding damage to the structure of the file, and getting the rows out from around it.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use rusqlite::Connection;
use strum::VariantArray;

use super::{Database, FORMAT, bytes, connect, definition, explain, read};
use crate::save::key::Table;

impl Database {
    /// As many of a table's names as its index gives.
    pub fn names(&self, table: Table) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        scan(&self.connection, &format!("SELECT name, NULL FROM {table} ORDER BY name"), |name, _| {
            _ = names.insert(name)
        });
        names
    }

    /// The names of the rows that were written first.
    pub fn oldest_names(&self, table: Table, count: usize) -> Vec<String> {
        let mut names = Vec::new();
        let oldest =
            format!("SELECT name, NULL FROM (SELECT name FROM {table} ORDER BY rowid LIMIT {count}) ORDER BY name");
        scan(&self.connection, &oldest, |name, _| names.push(name));
        names
    }

    /// Those that its format has.
    fn tables(&self) -> Vec<Table> {
        let format = self.format().unwrap_or(FORMAT);
        Table::VARIANTS.iter().copied().filter(|table| table.since() <= format).collect()
    }

    /// What SQLite finds wrong with the tables in use, and with its list of free pages.
    pub fn faults(&self) -> Vec<String> {
        let tables = self.tables().into_iter().map(<&str>::from).chain(["damaged", "sqlite_schema"]);
        let mut faults: Vec<String> = tables.flat_map(|table| faults(&self.connection, table)).collect();
        faults.dedup();
        faults
    }

    /// Puts a sound table in the place of each damaged one, which stays in the file under another name. A row that is
    /// lost becomes an empty one, and so is still known as damaged.
    pub fn rebuild(&mut self) -> Result<()> {
        // A transaction that has read a damaged page may write no more, so another connection does the reading.
        let source = connect(self.path.as_ref().context("it has no file")?).map_err(explain)?;
        for table in self.tables() {
            if faults(&source, table.into()).is_empty() {
                continue;
            }
            self.in_transaction(|connection| {
                let number: u32 = connection.query_row("SELECT count(*) FROM sqlite_schema", [], |row| row.get(0))?;
                let old = format!("{table}_damaged_{number}");
                connection.execute_batch(&format!("ALTER TABLE {table} RENAME TO {old}; {}", definition(table)))?;
                copy_rows(&source, connection, table)
            })?;
        }
        self.commit()
    }

    /// Copies every row that can be had into a new database. Those that cannot are empty there.
    pub fn salvage_into(&self, target: &Self) -> Result<()> {
        let copy = |&table: &Table| copy_rows(&self.connection, &target.connection, table).map(drop);
        target.connection.execute_batch("BEGIN").map_err(explain)?;
        self.tables().iter().try_for_each(copy).map_err(explain)?;
        target.connection.execute_batch("COMMIT").map_err(explain)
    }
}

fn faults(connection: &Connection, table: &str) -> Vec<String> {
    let mut faults = Vec::new();
    let checked = connection.pragma(None, "integrity_check", table, |row| {
        faults.extend(row.get::<_, String>(0)?.lines().map(|line| line.escape_debug().to_string()));
        Ok(())
    });
    faults.extend(checked.err().map(|error| format!("{:#}", explain(error))));
    faults.retain(|line| line != "ok" && !line.starts_with("***"));
    faults.truncate(5);
    faults
}

/// Either the table or its index may be what is damaged, so both are asked. Returns how many rows there are.
fn copy_rows(source: &Connection, target: &Connection, table: Table) -> rusqlite::Result<usize> {
    let mut insert = target.prepare(&format!("INSERT INTO {table} VALUES (?1, ?2)"))?;
    let (mut copied, mut outcome) = (BTreeSet::new(), Ok(0));
    let mut copy = |name: String, data: &dyn Fn(&str) -> Vec<u8>| {
        if outcome.is_ok() && copied.insert(name.clone()) {
            outcome = insert.execute((&name, data(&name)));
        }
    };
    scan(source, &format!("SELECT name, data FROM {table} NOT INDEXED ORDER BY rowid"), |name, data| {
        copy(name, &|_| data.clone())
    });
    scan(source, &format!("SELECT name, NULL FROM {table} ORDER BY name"), |name, _| {
        copy(name, &|name| read(source, table, name).ok().flatten().unwrap_or_default());
    });
    outcome.map(|_| copied.len())
}

/// A scan stops at the first damaged page, and is then made from the other end too.
fn scan(connection: &Connection, ordered_query: &str, mut visit: impl FnMut(String, Vec<u8>)) {
    let mut scan = |direction: &str| {
        let mut query = connection.prepare(&format!("{ordered_query} {direction}"))?;
        let rows = query.query_map([], |row| Ok((bytes(row, 0)?, bytes(row, 1)?)))?;
        rows.into_iter().try_for_each(|row| row.map(|(name, data)| visit(String::from_utf8_lossy(&name).into(), data)))
    };
    let _ = scan("ASC").or_else(|_| scan("DESC"));
}
