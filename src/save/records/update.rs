//! The record of a scheduled block tick.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::{counter, named};
use crate::sim::TickPriority;
use crate::space::LocalPos;
use crate::world::PendingTick;

#[derive(Serialize, Deserialize)]
pub struct UpdateRecord {
    /// The block's [`LocalPos::index`].
    pub block: u16,
    pub delay: i64,
    /// The name of the [`TickPriority`], for a part of a circuit.
    pub priority_name: Option<String>,
    pub serial: u64,
}

impl UpdateRecord {
    pub fn of(local: LocalPos, PendingTick { delay, priority, serial }: PendingTick) -> Self {
        Self {
            block: local.index() as u16,
            delay,
            priority_name: TickPriority::from_repr(priority).map(|priority| priority.to_string()),
            serial,
        }
    }

    pub fn restore(self) -> Result<(LocalPos, PendingTick)> {
        let Self { block, delay, priority_name, serial } = self;
        let local = LocalPos::from_index(block.into()).context("it has an update outside its chunk")?;
        counter(delay.unsigned_abs())?;
        let priority = match priority_name {
            Some(name) => named::<TickPriority>(&name)? as i8,
            None => 0,
        };
        Ok((local, PendingTick { delay, priority, serial }))
    }
}
