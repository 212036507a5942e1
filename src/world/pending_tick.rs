//! What a block has asked to be called for, and when.

use strum::{Display, EnumString};

/// A block's scheduled tick, which is copied and restored along with the block.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PendingTick {
    /// The delay in ticks for a [`TickPriority::Timer`], and in game ticks for any other.
    pub delay: i64,
    pub priority: TickPriority,
    /// Of the ticks that are due together and have the same [`TickPriority::rank`], the lowest serial goes first.
    pub serial: u64,
}

/// What a scheduled tick is for, which decides its place within a game tick. Saves hold these by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum TickPriority {
    /// The first four are Minecraft's block ticks, of priority -3 to 0.
    RepeaterIntoDiode,
    RepeaterOff,
    Early,
    Normal,
    /// The next three are a piston's block events.
    Extend,
    Retract,
    /// The piston draws back its head and pulls nothing.
    LetGo,
    /// A block update that has been put off.
    Update,
    /// The turn of a hopper, a moving block or the like.
    BlockEntity,
    /// Anything that is no part of a machine: flowing, falling, growing and smelting.
    Timer,
}

/// The parts of a game tick, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TickPhase {
    BlockTicks,
    Timers,
    BlockEvents,
    Entities,
    BlockEntities,
}

impl TickPriority {
    const OF_BLOCK_TICKS: [Self; 4] = [Self::RepeaterIntoDiode, Self::RepeaterOff, Self::Early, Self::Normal];

    pub fn of_minecraft(priority: i32) -> Self {
        Self::OF_BLOCK_TICKS[(priority.clamp(-3, 0) + 3) as usize]
    }

    /// `None` for anything but a block tick.
    pub fn in_minecraft(self) -> Option<i32> {
        (-3..=0).find(|&priority| Self::of_minecraft(priority) == self)
    }

    #[inline]
    pub fn phase(self) -> TickPhase {
        match self {
            Self::RepeaterIntoDiode | Self::RepeaterOff | Self::Early | Self::Normal => TickPhase::BlockTicks,
            Self::Extend | Self::Retract | Self::LetGo | Self::Update => TickPhase::BlockEvents,
            Self::BlockEntity => TickPhase::BlockEntities,
            Self::Timer => TickPhase::Timers,
        }
    }

    /// What orders ticks that are due together. All block events rank alike, and so run in the order of their posting.
    #[inline]
    pub fn rank(self) -> Self {
        if self.phase() == TickPhase::BlockEvents { Self::Extend } else { self }
    }
}
