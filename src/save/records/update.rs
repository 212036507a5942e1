//! The record of a scheduled block tick.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::{counter, named};
use crate::space::LocalPos;
use crate::world::{PendingTick, TickPriority};

#[derive(Serialize, Deserialize)]
pub struct UpdateRecord {
    /// The block's [`LocalPos::index`].
    pub block: u16,
    pub delay: i64,
    /// The name of the [`TickPriority`].
    pub priority_name: String,
    pub serial: u64,
}

impl UpdateRecord {
    pub fn of(local: LocalPos, PendingTick { delay, priority, serial }: PendingTick) -> Self {
        Self { block: local.index() as u16, delay, priority_name: priority.to_string(), serial }
    }

    pub fn restore(self) -> Result<(LocalPos, PendingTick)> {
        let Self { block, delay, priority_name, serial } = self;
        let local = LocalPos::from_index(block.into()).context("it has an update outside its chunk")?;
        counter(delay.unsigned_abs())?;
        let priority: TickPriority = named(&priority_name)?;
        Ok((local, PendingTick { delay, priority, serial }))
    }
}
