//! A block's coming turn to act.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::{counter, named};
use crate::sim::TickPriority;
use crate::space::LocalPos;
use crate::world::PendingTick;

#[derive(Serialize, Deserialize)]
pub struct UpdateRecord {
    /// As [`LocalPos::index`].
    pub block: u16,
    pub delay: i64,
    /// The name of a [`Turn`], for a part of a circuit.
    pub turn: Option<String>,
    pub serial: u64,
}

impl UpdateRecord {
    pub fn of(local: LocalPos, PendingTick { delay, priority, serial }: PendingTick) -> Self {
        Self {
            block: local.index() as u16,
            delay,
            turn: TickPriority::from_repr(priority).map(|turn| turn.to_string()),
            serial,
        }
    }

    pub fn restore(self) -> Result<(LocalPos, PendingTick)> {
        let Self { block, delay, turn, serial } = self;
        let local = LocalPos::from_index(block.into()).context("it has an update outside its chunk")?;
        counter(delay.unsigned_abs())?;
        let priority = turn.map_or(Ok(0), |name| named::<TickPriority>(&name).map(|turn| turn as i8))?;
        Ok((local, PendingTick { delay, priority, serial }))
    }
}
