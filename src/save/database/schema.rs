//! The tables of each format, and upgrading a file from one format to the next.
//!
//! An upgrade touches no row. Each record is upgraded when it is read, and is written anew only if it changes.

use rusqlite::Connection;
use strum::VariantArray;

use crate::save::key::Table;

/// SQLite's `application_id` for a world file: `TUXL` in ASCII.
pub const APPLICATION_ID: i32 = 0x5455_584C;
/// The version of the save format. Each release that changes a table or a record raises it, so that earlier releases
/// leave the file alone.
pub const FORMAT: i32 = 2;

pub fn definition(table: Table) -> String {
    format!("CREATE TABLE {table} (name TEXT PRIMARY KEY NOT NULL, data BLOB NOT NULL);")
}

/// The statements that make an empty world.
pub fn creation() -> String {
    let damaged = "CREATE TABLE damaged (source TEXT NOT NULL, name TEXT NOT NULL, data BLOB);";
    format!("PRAGMA application_id = {APPLICATION_ID}; {} {damaged}", additions_since(0))
}

pub fn format(connection: &Connection) -> rusqlite::Result<i32> {
    connection.pragma_query_value(None, "user_version", |row| row.get(0))
}

/// Adds the tables that a file of an older format lacks. Must be called within a transaction.
pub fn upgrade(connection: &Connection) -> rusqlite::Result<()> {
    match format(connection)? {
        FORMAT => Ok(()),
        older => connection.execute_batch(&additions_since(older)),
    }
}

fn additions_since(format: i32) -> String {
    let tables = Table::VARIANTS.iter().copied().filter(|table| table.since() > format);
    tables.map(definition).collect::<String>() + &format!("PRAGMA user_version = {FORMAT};")
}
