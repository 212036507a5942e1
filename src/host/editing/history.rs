//! Keeping a player's undo history within its limits. Its steps are in the store, not in memory.

use std::collections::VecDeque;

use anyhow::{Context, Result};

use super::UndoStep;
use crate::save::{HistoryRecord, RecordKey, StepRows, Store};

/// The most steps that a history keeps, for undo and redo together. The oldest go first.
pub const MAX_STEPS: usize = 1000;
/// The most bytes that the steps to undo may take: several times what the largest import does.
const MAX_BYTES: u64 = 1 << 30;

/// What made a change, which decides where the step that takes it back goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditKind {
    Edit,
    Undo,
    Redo,
}

pub struct UndoHistory {
    player: String,
    record: HistoryRecord,
}

impl UndoHistory {
    pub fn load(store: &Store, player: &str) -> Self {
        let record =
            store.get(&RecordKey::History(player.to_owned())).map_or_else(HistoryRecord::default, |record| *record);
        Self { player: player.to_owned(), record }
    }

    /// A number that grows with each step that is recorded.
    pub fn serial(&self) -> u64 {
        self.record.next
    }

    /// Adds the step that takes a change back. Only a new edit drops older steps, and it never drops its own.
    pub fn record(&mut self, store: &Store, step: UndoStep, kind: EditKind) {
        let HistoryRecord { undo, redo, next } = &mut self.record;
        let key = |number| RecordKey::Edit(self.player.clone(), number);
        let forget = |step: StepRows| {
            for number in step.numbers {
                store.remove(key(number));
            }
        };
        let mut rows = StepRows { numbers: Vec::new(), bytes: 0 };
        for part in step.into_parts() {
            rows.bytes += store.put(key(*next), &part) as u64;
            rows.numbers.push(*next);
            *next += 1;
        }
        match kind {
            EditKind::Undo => redo.push_back(rows),
            EditKind::Edit | EditKind::Redo => undo.push_back(rows),
        }
        if kind == EditKind::Edit {
            for step in redo.drain(..) {
                forget(step);
            }
            let bytes = |steps: &VecDeque<StepRows>| steps.iter().map(|step| step.bytes).fold(0, u64::saturating_add);
            while undo.len() > MAX_STEPS || undo.len() > 1 && bytes(undo) > MAX_BYTES {
                if let Some(oldest) = undo.pop_front() {
                    forget(oldest);
                }
            }
        }
        store.put(RecordKey::History(self.player.clone()), &self.record);
    }

    /// Takes out the step that undoes or redoes the latest change. A damaged one is passed over by the next call.
    pub fn take(&mut self, store: &Store, kind: EditKind) -> Result<UndoStep> {
        let rows = match kind {
            EditKind::Redo => self.record.redo.pop_back().context("there is nothing to redo")?,
            EditKind::Undo | EditKind::Edit => self.record.undo.pop_back().context("there is nothing to undo")?,
        };
        let mut whole = Some(UndoStep::default());
        for number in rows.numbers {
            let key = RecordKey::Edit(self.player.clone(), number);
            match (&mut whole, store.get::<UndoStep>(&key)) {
                (Some(whole), Some(part)) => whole.append(*part),
                _ => whole = None,
            }
            store.remove(key);
        }
        store.put(RecordKey::History(self.player.clone()), &self.record);
        whole.context("that step of the history is damaged")
    }
}
