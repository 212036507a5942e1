//! The record of everyone who has joined over SSH.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::Saved;
use super::format_1;
use crate::content::Content;
use crate::save::RecordKey;
use crate::save::envelope::{Record, decode};

/// The members, in the order in which they first joined.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Members(pub Vec<Member>);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Member {
    /// The player's name, as it was first spelled.
    pub name: String,
    /// The fingerprint of the key that owns the name.
    pub key: Option<String>,
    /// For a guest with no key: the hash of their password, as a PHC string.
    pub password: Option<String>,
    /// Whether the name's owner was lost in a repair. Nobody gets a locked name until an operator releases it.
    pub is_locked: bool,
    pub is_operator: bool,
    pub is_banned: bool,
}

impl Member {
    pub const MAX_NAME_LENGTH: usize = 24;

    /// Whether the name has no owner, and so goes to whoever asks for it next.
    pub fn is_free(&self) -> bool {
        self.key.is_none() && self.password.is_none() && !self.is_locked
    }

    /// Whether `name` is a valid player name. Names are ASCII, so that none can pass for another or move the cursor.
    pub fn is_name(name: &str) -> bool {
        name.len() <= Self::MAX_NAME_LENGTH
            && name.starts_with(|first: char| first.is_ascii_alphanumeric() || first == '_')
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte))
    }
}

impl Record for Members {
    const VERSION: u8 = 2;

    fn upgrade(version: u8, plain: &[u8]) -> Result<Self> {
        decode::<format_1::MembersV1>(version, plain).map(Self::from)
    }
}

impl Saved for Members {
    type Record = Self;

    fn record(&self, _: &'static Content) -> Self {
        self.clone()
    }

    fn restore(record: Self, _: &RecordKey, _: &'static Content) -> Result<Box<Self>> {
        ensure!(record.0.iter().all(|member| Member::is_name(&member.name)), "it has a name that nobody can have");
        Ok(Box::new(record))
    }
}
