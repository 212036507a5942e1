//! Circuits, by the rules in `docs/redstone.md`.
//!
//! A change stirs the blocks that it may affect. Wire settles first and at once; then each other part looks at its
//! inputs, and either follows them or schedules an update. Between calls all state is in blocks, fixtures and the
//! schedule.

mod diodes;
mod loads;
mod net;
mod pistons;
mod probe;
mod stirred;
mod switches;
mod torches;

use strum::{Display, EnumString, FromRepr};

use self::net::Net;
use self::probe::Probe;
use self::stirred::PendingUpdates;
pub(super) use self::stirred::two_steps_from;
use super::{ScheduledTick, Sim};
use crate::content::{Behaviour, Content, State};
use crate::space::{BlockPos, Face};
use crate::world::wiring::Components;

/// In our ticks.
pub const REDSTONE_TICK: u32 = 6;
/// How far from a change a circuit can answer it at once: through a block, along a wire and through another block.
pub const CIRCUIT_REACH: i32 = 19;

/// The work that circuits and their light may do in one tick. A unit is about a look at one part's inputs.
const BUDGET: u32 = 3000;
/// Of taking an update from the schedule and changing a block.
const UPDATE_COST: u32 = 3;
/// Of a change of shape, which light has to follow at once.
const MOVE_COST: u32 = 150;
/// The blocks that light visits for one unit of work.
const LIGHT_PER_UNIT: u32 = 4;

/// The order of the updates that are due together, as an [`ScheduledTick::priority`]. Saves hold these by name.
#[derive(Clone, Copy, PartialEq, Eq, Display, EnumString, FromRepr)]
#[strum(serialize_all = "snake_case")]
#[repr(i8)]
pub enum TickPriority {
    RepeaterIntoDiode = -7,
    RepeaterOff,
    Early,
    Normal,
    PistonMoves,
    /// Draws back its head and pulls nothing.
    PistonLetsGo,
    PistonLooks,
}

impl TickPriority {
    /// For a tick that Minecraft had scheduled for `state`, with its priority. `None` if the game does not time that
    /// block as Minecraft does.
    pub fn of_minecraft(state: &State, priority: i32) -> Option<Self> {
        use Behaviour::{Button, Comparator, Lamp, Plate, RedstoneTorch, Repeater, Target};
        let is_timed_alike =
            matches!(state.behaviour(), Button | Comparator | Lamp | Plate | RedstoneTorch | Repeater | Target);
        is_timed_alike.then_some(match priority {
            ..=-3 => Self::RepeaterIntoDiode,
            -2 => Self::RepeaterOff,
            -1 => Self::Early,
            0.. => Self::Normal,
        })
    }
}

pub(super) struct Circuits {
    parts: Components,
    stirred: PendingUpdates,
    net: Net,
    /// Done in this tick, against [`BUDGET`].
    work: u32,
    /// How overdue the update is that is running.
    lag: Option<i64>,
}

impl Circuits {
    pub fn new(content: &Content) -> Self {
        Self {
            parts: Components::of(content),
            stirred: PendingUpdates::default(),
            net: Net::default(),
            work: 0,
            lag: None,
        }
    }

    /// Whether it is a part that follows its surroundings.
    #[inline]
    pub fn listens(&self, state: &State) -> bool {
        self.parts.get(state.id).listens
    }

    /// Whether its coming or going can matter to parts that it does not touch.
    #[inline]
    pub fn reaches_far(&self, state: &State) -> bool {
        let part = self.parts.get(state.id);
        part.is_source() || part.is_container()
    }
}

impl Sim {
    /// Has the part at `pos`, if there is one, look at its surroundings in [`Self::settle_circuits`].
    pub(super) fn stir_part(&mut self, pos: BlockPos) {
        self.circuits.stirred.add(&Probe::new(&self.dimension.world, &self.circuits.parts), pos);
    }

    /// The same for every part within two steps of `pos`.
    pub(super) fn stir_parts_around(&mut self, pos: BlockPos) {
        self.circuits.stirred.add_around(&Probe::new(&self.dimension.world, &self.circuits.parts), pos);
    }

    /// Whether the block on one `side` of `pos` is a source of power or a wire, or passes power on to `pos`.
    pub(super) fn is_fed_from(&self, pos: BlockPos, side: Face) -> bool {
        self.probe().part(pos.step(side)).is_source() || self.probe().power_from(pos, side) > 0
    }

    /// Makes every change that takes no time. No part answers its input at once with a change of output, so one pass
    /// is enough.
    pub(super) fn settle_circuits(&mut self) {
        if !self.circuits.stirred.wires.is_empty() {
            self.settle_wires();
        }
        let mut parts = std::mem::take(&mut self.circuits.stirred.others);
        self.spend(parts.len() as u32);
        for pos in parts.drain(..) {
            self.check_part(pos);
        }
        self.circuits.stirred.others = parts;
    }

    /// Runs the updates that are due, as far as the budget goes. The rest keep their order and their times, so a busy
    /// redstone tick is spread over the ticks that follow it. If they fall further behind, time waits for them.
    pub(super) fn run_circuits(&mut self) {
        self.circuits.work = 0;
        self.press_plates();
        while self.circuits.work < BUDGET
            && let Some(update) = self.dimension.schedule.take_due_in_circuit(self.ticks)
        {
            self.circuits.lag = Some(-update.delay);
            self.spend(UPDATE_COST);
            self.update_part(update);
            self.settle_circuits();
        }
        self.circuits.lag = None;
        if self.dimension.schedule.circuit_lag(self.ticks + 1) >= REDSTONE_TICK.into() {
            self.dimension.schedule.hold_circuits();
        }
        let spare = BUDGET.saturating_sub(self.circuits.work).max(1);
        self.dimension.world.catch_up_light((spare * LIGHT_PER_UNIT) as usize);
    }

    fn check_part(&mut self, pos: BlockPos) {
        let part = *self.probe().part(pos);
        match part.kind {
            Behaviour::RedstoneTorch => self.check_torch(pos, &part),
            Behaviour::Repeater => self.check_repeater(pos, &part),
            Behaviour::Comparator => self.check_comparator(pos, &part),
            Behaviour::Button | Behaviour::Plate | Behaviour::Target if part.is_on => self.release_later(pos),
            Behaviour::Lamp => self.check_lamp(pos, &part),
            Behaviour::Door | Behaviour::Hatch => self.check_door(pos, &part),
            Behaviour::Piston => self.check_piston(pos, &part),
            Behaviour::Tnt if self.probe().is_powered(pos) => self.schedule_part(pos, 0, TickPriority::Normal),
            _ => {}
        }
    }

    fn update_part(&mut self, ScheduledTick { pos, priority, .. }: ScheduledTick) {
        let part = *self.probe().part(pos);
        match part.kind {
            Behaviour::RedstoneTorch => self.update_torch(pos, &part),
            Behaviour::Repeater => self.update_repeater(pos, &part),
            Behaviour::Comparator => self.update_comparator(pos, &part),
            Behaviour::Button | Behaviour::Plate | Behaviour::Target => self.release(pos),
            Behaviour::Lamp => self.update_lamp(pos),
            Behaviour::Piston => self.update_piston(pos, &part, TickPriority::from_repr(priority)),
            Behaviour::Tnt => {
                self.spend(MOVE_COST);
                self.light_tnt(pos);
            }
            _ => {}
        }
    }

    /// Has the part updated in `delay` redstone ticks, unless it already has an update coming.
    fn schedule_part(&mut self, pos: BlockPos, delay: u32, turn: TickPriority) {
        self.schedule_in(pos, i64::from(delay * REDSTONE_TICK) - self.circuit_lag(), turn as i8);
    }

    /// How far the moment that circuits are working on is behind the present.
    fn circuit_lag(&self) -> i64 {
        self.circuits.lag.unwrap_or_else(|| self.dimension.schedule.circuit_lag(self.ticks)).min(REDSTONE_TICK.into())
    }

    /// Changes what a torch or a switch gives.
    fn set_source(&mut self, pos: BlockPos, state: &'static State) {
        self.dimension.world.switch(pos, state);
        self.circuits.stirred.add_fed::<true>(&Probe::new(&self.dimension.world, &self.circuits.parts), pos);
    }

    #[inline]
    fn probe(&self) -> Probe<'_> {
        Probe::new(&self.dimension.world, &self.circuits.parts)
    }

    fn spend(&mut self, work: u32) {
        self.circuits.work = self.circuits.work.saturating_add(work);
    }
}
