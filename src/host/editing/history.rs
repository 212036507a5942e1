//! Keeping a player's undo history within its limits. Its steps are in the store, not in memory.

use std::collections::VecDeque;

use anyhow::{Context, Result};

use super::UndoStep;
use crate::save::{HistoryRecord, Key, StepRows, Store};

/// For undo and redo together. The oldest steps go first.
pub const MAX_STEPS: usize = 1000;
/// Several times what the largest import takes.
const MAX_BYTES: u64 = 1 << 30;

/// What made a change, which decides where the step that takes it back goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Edit,
    Undo,
    Redo,
}

pub struct Journal {
    player: String,
    history: HistoryRecord,
}

impl Journal {
    pub fn load(store: &Store, player: &str) -> Self {
        let history =
            store.get(&Key::History(player.to_owned())).map_or_else(HistoryRecord::default, |history| *history);
        Self { player: player.to_owned(), history }
    }

    /// Only a new edit makes older steps go, and never its own.
    pub fn record(&mut self, store: &Store, step: UndoStep, cause: Cause) {
        let HistoryRecord { undo, redo, next } = &mut self.history;
        let key = |number| Key::Edit(self.player.clone(), number);
        let forget = |step: StepRows| step.numbers.into_iter().for_each(|number| store.remove(key(number)));
        let mut rows = StepRows { numbers: Vec::new(), bytes: 0 };
        for part in step.into_parts() {
            rows.bytes += store.put(key(*next), &part) as u64;
            rows.numbers.push(*next);
            *next += 1;
        }
        if cause == Cause::Undo { &mut *redo } else { &mut *undo }.push_back(rows);
        if cause == Cause::Edit {
            redo.drain(..).for_each(forget);
            let bytes = |steps: &VecDeque<StepRows>| steps.iter().map(|step| step.bytes).fold(0, u64::saturating_add);
            while undo.len() > MAX_STEPS || undo.len() > 1 && bytes(undo) > MAX_BYTES {
                undo.pop_front().into_iter().for_each(forget);
            }
        }
        store.put(Key::History(self.player.clone()), &self.history);
    }

    /// Takes out the step that undoes or redoes the latest change. A damaged one is passed over by the next call.
    pub fn take(&mut self, store: &Store, cause: Cause) -> Result<UndoStep> {
        let rows = match cause {
            Cause::Redo => self.history.redo.pop_back().context("there is nothing to redo")?,
            Cause::Undo | Cause::Edit => self.history.undo.pop_back().context("there is nothing to undo")?,
        };
        let mut whole = Some(UndoStep::default());
        for number in rows.numbers {
            let key = Key::Edit(self.player.clone(), number);
            match (&mut whole, store.get::<UndoStep>(&key)) {
                (Some(whole), Some(part)) => whole.append(*part),
                _ => whole = None,
            }
            store.remove(key);
        }
        store.put(Key::History(self.player.clone()), &self.history);
        whole.context("that step of the history is damaged")
    }
}
