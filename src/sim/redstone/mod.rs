//! How power travels: what each state is to a circuit, reading a block's inputs, and settling nets of wire.
//!
//! `blocks/circuits.rs` runs these in each tick, and each component's own rules are in `behaviours`.

mod component;
mod net;
mod pending;
mod probe;
mod wire_shape;

use strum::{Display, EnumString, FromRepr};

use self::component::Components;
pub(super) use self::component::{Component, MAX_POWER};
use self::net::Net;
pub(super) use self::pending::{PendingUpdates, two_steps_from};
pub(super) use self::probe::Probe;
pub(super) use self::wire_shape::{WireShape, survey_wire};
use crate::content::{Content, State};
use crate::world::World;

/// The game's ticks in one redstone tick.
pub const REDSTONE_TICK: u32 = 6;
/// How far from a change a circuit can answer it at once: through a block, along a wire and through another block.
pub const CIRCUIT_REACH: i32 = 19;

/// The order of circuit ticks that are due together, as a [`super::ScheduledTick::priority`]. Saves hold these by name.
#[derive(Clone, Copy, PartialEq, Eq, Display, EnumString, FromRepr)]
#[strum(serialize_all = "snake_case")]
#[repr(i8)]
pub enum TickPriority {
    RepeaterIntoDiode = -7,
    RepeaterOff,
    Early,
    Normal,
    PistonMoves,
    /// A piston draws back its head and pulls nothing.
    PistonLetsGo,
    PistonLooks,
}

impl TickPriority {
    /// The priority here of a tick that Minecraft had scheduled for `state`. `None` if the game does not time that
    /// block as Minecraft does.
    pub fn of_minecraft(state: &State, priority: i32) -> Option<Self> {
        state.traits().timed_as_in_minecraft.then_some(match priority {
            ..=-3 => Self::RepeaterIntoDiode,
            -2 => Self::RepeaterOff,
            -1 => Self::Early,
            0.. => Self::Normal,
        })
    }

    /// The inverse of [`Self::of_minecraft`].
    pub fn in_minecraft(self, state: &State) -> Option<i32> {
        (-3..=0).find(|&priority| Self::of_minecraft(state, priority) == Some(self))
    }
}

/// A dimension's working state for circuits. None of it is saved.
pub(super) struct Circuits {
    pub components: Components,
    pub pending: PendingUpdates,
    /// The work done in this tick, against the budget.
    pub work: u32,
    /// The ticks by which the circuit tick that is running is overdue.
    pub lag: Option<i64>,
    net: Net,
}

impl Circuits {
    pub fn new(content: &'static Content) -> Self {
        let components = Components::of(content);
        Self { components, pending: PendingUpdates::default(), work: 0, lag: None, net: Net::default() }
    }

    #[inline]
    pub fn listens(&self, state: &State) -> bool {
        self.components.get(state.id).listens
    }

    /// Whether placing or removing `state` can matter to components that it does not touch.
    #[inline]
    pub fn reaches_far(&self, state: &State) -> bool {
        let component = self.components.get(state.id);
        component.is_source() || component.is_container
    }

    /// Settles the pending wires and all that they feed, and queues the other components around those that change.
    /// Returns the work that it took.
    #[inline]
    pub fn settle_wires(&mut self, world: &mut World) -> u32 {
        if self.pending.wires.is_empty() { 0 } else { self.net.settle(world, &self.components, &mut self.pending) }
    }
}
