//! How power travels: what each state is to a circuit, reading a block's inputs, and the order of a wire's updates.
//!
//! `blocks` sends the updates and runs the game ticks, and each component's own rules are in `behaviours`.

mod component;
mod fan;
mod net;
mod order;
mod probe;
mod wire_shape;

use self::component::Components;
pub(super) use self::component::{Component, MAX_POWER};
pub(super) use self::fan::Fan;
pub(super) use self::net::FanStep;
use self::net::Net;
pub(super) use self::order::{COMPASS_ORDER, DIRECTION_ORDER, SHAPE_ORDER, sort_as_hash_set};
pub(super) use self::probe::Probe;
pub(super) use self::wire_shape::{WireShape, connection_towards};
use super::{Dimension, ScheduledTick};
use crate::content::Content;
use crate::space::BlockPos;
use crate::world::TickPhase;

/// The game's ticks in one of Minecraft's, which is the unit of time for machines.
pub const GAME_TICK: u32 = 3;
/// The game's ticks in one redstone tick.
pub const REDSTONE_TICK: u32 = 2 * GAME_TICK;
/// How far from a change a circuit can answer it at once: through a block, along a wire and through another block.
pub const CIRCUIT_REACH: i32 = 19;

/// A dimension's working state for circuits. None of it is saved.
pub(super) struct Circuits {
    pub components: Components,
    pub net: Net,
    /// Wire does without its fast path.
    pub is_plain: bool,
    /// The work done in this tick, against the budget.
    pub work: u32,
    /// The work of a recent tick, on average.
    pub load: u32,
    /// The blocks that light has visited beyond its share.
    pub light_debt: usize,
    /// The world's tick count when the last game tick began.
    pub began: u64,
    pub phase: Option<TickPhase>,
    /// The block tick, block event or block entity's turn that is running.
    pub running: Option<ScheduledTick>,
}

impl Circuits {
    pub fn new(content: &'static Content) -> Self {
        let components = Components::of(content);
        Self {
            components,
            net: Net::default(),
            is_plain: false,
            work: 0,
            load: 0,
            light_debt: 0,
            began: 0,
            phase: None,
            running: None,
        }
    }
}

impl Dimension {
    #[inline]
    pub(super) fn probe(&self) -> Probe<'_> {
        Probe::new(&self.world, &self.circuits.components)
    }

    /// The world's tick count when the last game tick began.
    pub fn game_tick_began(&self) -> u64 {
        self.circuits.began
    }

    /// Has wire follow the plain rules with no fast path, for tests and benchmarks to compare.
    pub fn use_plain_wire_rules(&mut self) {
        self.circuits.is_plain = true;
    }

    /// The strength that a block gives if it is a source or a wire, that it shows if it is a part which is on or off,
    /// and else that reaches it.
    pub fn signal_at(&self, pos: BlockPos) -> u8 {
        self.probe().signal_at(pos)
    }
}
