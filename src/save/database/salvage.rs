//! Finding damage to the structure of the file, and getting the rows out from around it.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use rusqlite::Connection;
use strum::VariantArray;

use super::{Database, FORMAT, bytes, connect, definition, explain, read};
use crate::save::key::Table;

impl Database {
    /// The names of a table's rows, as far as its index can be read.
    pub fn names(&self, table: Table) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        scan(&self.connection, &format!("SELECT name, NULL FROM {table} ORDER BY name"), |name, _| {
            names.insert(name);
        });
        names
    }

    /// The names of the `count` rows that were written first.
    pub fn oldest_names(&self, table: Table, count: usize) -> Vec<String> {
        let mut names = Vec::new();
        let oldest =
            format!("SELECT name, NULL FROM (SELECT name FROM {table} ORDER BY rowid LIMIT {count}) ORDER BY name");
        scan(&self.connection, &oldest, |name, _| names.push(name));
        names
    }

    /// The tables that the file's format has.
    fn tables(&self) -> Vec<Table> {
        let format = self.format().unwrap_or(FORMAT);
        Table::VARIANTS.iter().copied().filter(|table| table.since() <= format).collect()
    }

    /// What SQLite's integrity check finds wrong with the tables in use, and with the list of free pages.
    pub fn faults(&self) -> Vec<String> {
        let tables = self.tables().into_iter().map(<&str>::from).chain(["damaged", "sqlite_schema"]);
        let mut faults: Vec<String> = tables.flat_map(|table| faults(&self.connection, table)).collect();
        faults.dedup();
        faults
    }

    /// Replaces each damaged table with a sound copy. The damaged table stays in the file under another name. A lost
    /// row becomes an empty row, and so is still reported as damaged.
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

    /// Copies every readable row into a new database. An unreadable row becomes an empty row there.
    pub fn salvage_into(&self, target: &Self) -> Result<()> {
        target.connection.execute_batch("BEGIN").map_err(explain)?;
        for table in self.tables() {
            copy_rows(&self.connection, &target.connection, table).map_err(explain)?;
        }
        target.connection.execute_batch("COMMIT").map_err(explain)
    }
}

fn faults(connection: &Connection, table: &str) -> Vec<String> {
    let mut faults = Vec::new();
    let checked = connection.pragma(None, "integrity_check", table, |row| {
        faults.extend(row.get::<_, String>(0)?.lines().map(|line| line.escape_debug().to_string()));
        Ok(())
    });
    if let Err(error) = checked {
        faults.push(format!("{:#}", explain(error)));
    }
    faults.retain(|line| line != "ok" && !line.starts_with("***"));
    faults.truncate(5);
    faults
}

/// Copies a table's rows, and returns how many there are. Either the table or its index may be damaged, so both are
/// scanned.
fn copy_rows(source: &Connection, target: &Connection, table: Table) -> rusqlite::Result<usize> {
    let mut insert = target.prepare(&format!("INSERT INTO {table} VALUES (?1, ?2)"))?;
    let mut copied = BTreeSet::new();
    let mut outcome = Ok(0);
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

/// Visits the rows of a query. If a damaged page stops the scan, the rows are scanned from the other end too.
fn scan(connection: &Connection, ordered_query: &str, mut visit: impl FnMut(String, Vec<u8>)) {
    let mut scan = |direction: &str| -> rusqlite::Result<()> {
        let mut query = connection.prepare(&format!("{ordered_query} {direction}"))?;
        let rows = query.query_map([], |row| Ok((bytes(row, 0)?, bytes(row, 1)?)))?;
        for row in rows {
            let (name, data) = row?;
            visit(String::from_utf8_lossy(&name).into(), data);
        }
        Ok(())
    };
    let _ = scan("ASC").or_else(|_| scan("DESC"));
}
