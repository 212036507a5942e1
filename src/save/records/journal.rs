//! What a player has learned and found in a world. The simulation has no use for it.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::place::GlobalPosRecord;
use super::{Saved, text};
use crate::content::Content;
use crate::save::RecordKey;
use crate::save::envelope::Record;
use crate::space::GlobalPos;

/// A journal holds at most this many landmarks, and this many hints.
pub const MAX_JOURNAL_ENTRIES: usize = 1024;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Journal {
    /// The names of the key hints that the player has no more need of.
    pub used_hints: BTreeSet<String>,
    /// The name and the middle of each structure that the player has found, oldest first.
    pub landmarks: Vec<(String, GlobalPos)>,
}

#[derive(Serialize, Deserialize)]
pub struct JournalRecord {
    used_hints: Vec<String>,
    landmarks: Vec<(String, GlobalPosRecord)>,
}

impl Record for JournalRecord {
    const VERSION: u8 = 1;
}

impl Saved for Journal {
    type Record = JournalRecord;

    fn record(&self, _: &'static Content) -> JournalRecord {
        JournalRecord {
            used_hints: self.used_hints.iter().cloned().collect(),
            landmarks: self.landmarks.iter().map(|(name, pos)| (name.clone(), GlobalPosRecord::of(*pos))).collect(),
        }
    }

    fn restore(record: JournalRecord, _: &RecordKey, _: &'static Content) -> Result<Box<Self>> {
        let JournalRecord { used_hints, landmarks } = record;
        ensure!(used_hints.len().max(landmarks.len()) <= MAX_JOURNAL_ENTRIES, "it has too many entries");
        let mut journal = Self::default();
        for name in used_hints {
            journal.used_hints.insert(text(name)?);
        }
        for (name, pos) in landmarks {
            journal.landmarks.push((text(name)?, pos.restore()?));
        }
        Ok(Box::new(journal))
    }
}
