//! A record that cannot be read.

use std::fmt;

use anyhow::Error;

use super::RecordKey;
use super::envelope::NewerVersion;

/// A record that cannot be read. If the record is ever replaced, its old bytes are kept in the table `damaged`.
#[derive(Debug)]
pub struct DamagedRecord {
    pub key: RecordKey,
    pub cause: Error,
}

impl DamagedRecord {
    /// Whether the record is intact, but needs a later release to read it.
    pub(super) fn is_newer(&self) -> bool {
        self.cause.is::<NewerVersion>()
    }
}

impl fmt::Display for DamagedRecord {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let verdict = if self.is_newer() { "" } else { "is damaged: " };
        write!(f, "{} {verdict}{:#}", self.key, self.cause)
    }
}
