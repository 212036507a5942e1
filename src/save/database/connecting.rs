//! Connecting to a world's file, and putting SQLite's errors into a player's words.

use std::fs;
use std::path::Path;

use anyhow::{Error, anyhow};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, MAIN_DB, OpenFlags};

/// Connects for writing, even for a reader: only a writable connection can fold the write-ahead log into the file and
/// remove the log when it is the last to close.
pub fn connect(path: &Path) -> rusqlite::Result<Connection> {
    let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    if connection.is_readonly(MAIN_DB)? && !has_log(path) {
        // Reading would leave a read-only log behind, which would stop every later save.
        return Err(rusqlite::Error::SqliteFailure(rusqlite::ffi::Error::new(rusqlite::ffi::SQLITE_READONLY), None));
    }
    disable_stored_sql(&connection)?;
    // Without `fullfsync`, macOS leaves a save in the drive's cache.
    connection
        .execute_batch("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA journal_size_limit = 4194304")?;
    Ok(connection)
}

/// Connects read-only. The connection needs no free space and no right to write, but does not see the write-ahead log.
pub fn connect_immutable(path: &Path) -> rusqlite::Result<Connection> {
    let escaped: String = path.as_os_str().as_encoded_bytes().iter().map(|byte| format!("%{byte:02X}")).collect();
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    let connection = Connection::open_with_flags(format!("file:{escaped}?immutable=1"), flags)?;
    disable_stored_sql(&connection)?;
    Ok(connection)
}

/// Turns off triggers, views and trust in the schema: a world may come from anyone, and must not run SQL of its own.
fn disable_stored_sql(connection: &Connection) -> rusqlite::Result<()> {
    use DbConfig::{SQLITE_DBCONFIG_ENABLE_TRIGGER, SQLITE_DBCONFIG_ENABLE_VIEW, SQLITE_DBCONFIG_TRUSTED_SCHEMA};
    for feature in [SQLITE_DBCONFIG_ENABLE_TRIGGER, SQLITE_DBCONFIG_ENABLE_VIEW, SQLITE_DBCONFIG_TRUSTED_SCHEMA] {
        connection.set_db_config(feature, false)?;
    }
    Ok(())
}

pub fn has_log(path: &Path) -> bool {
    let mut log = path.as_os_str().to_owned();
    log.push("-wal");
    fs::metadata(log).is_ok_and(|log| log.len() > 0)
}

pub fn is_disk_error(error: &rusqlite::Error) -> bool {
    use ErrorCode::{CannotOpen, DiskFull, ReadOnly, SystemIoFailure};
    matches!(error.sqlite_error_code(), Some(CannotOpen | DiskFull | ReadOnly | SystemIoFailure))
}

pub fn explain(error: rusqlite::Error) -> Error {
    match error.sqlite_error_code() {
        Some(ErrorCode::DiskFull) => anyhow!("the disk is full"),
        Some(ErrorCode::ReadOnly) => anyhow!("the disk, or the world's file or folder, is read-only"),
        Some(ErrorCode::CannotOpen) => anyhow!("its file cannot be opened: the disk may be read-only or full"),
        Some(ErrorCode::SystemIoFailure) => anyhow!("the disk is full, read-only or failing"),
        Some(ErrorCode::DatabaseBusy) => anyhow!("another program has locked its file"),
        Some(ErrorCode::NotADatabase) => anyhow!("its file is damaged, or is not a tuxel world"),
        Some(ErrorCode::DatabaseCorrupt) => Malformed.into(),
        _ => anyhow!("its file is damaged ({})", error.to_string().escape_debug()),
    }
}

/// The error for a database page that SQLite finds corrupt.
#[derive(Debug)]
pub struct Malformed;

impl std::fmt::Display for Malformed {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a page of the world's file is damaged or missing")
    }
}

impl std::error::Error for Malformed {}
