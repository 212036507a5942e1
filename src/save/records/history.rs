//! What a player can undo and redo. The blocks of each step are in rows of their own.

use std::collections::VecDeque;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::Saved;
use super::format_1;
use crate::content::Content;
use crate::save::RecordKey;
use crate::save::envelope::{Record, decode};

/// A player's undo history. In both lists, the step to take next is the last.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HistoryRecord {
    pub undo: VecDeque<StepRows>,
    pub redo: VecDeque<StepRows>,
    /// The number that the next row gets.
    pub next: u64,
}

/// The numbers of the rows that hold one step, and their total size in bytes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StepRows {
    pub numbers: Vec<u64>,
    pub bytes: u64,
}

impl Record for HistoryRecord {
    const VERSION: u8 = 2;

    fn upgrade(version: u8, plain: &[u8]) -> Result<Self> {
        decode::<format_1::HistoryV1>(version, plain).map(Self::from)
    }
}

impl Saved for HistoryRecord {
    type Record = Self;

    fn record(&self, _: &'static Content) -> Self {
        self.clone()
    }

    fn restore(record: Self, _: &RecordKey, _: &'static Content) -> Result<Box<Self>> {
        let is_numbered =
            record.undo.iter().chain(&record.redo).flat_map(|step| &step.numbers).all(|&number| number < record.next);
        ensure!(is_numbered && record.next < u64::MAX / 2, "its steps are out of order");
        Ok(Box::new(record))
    }
}
