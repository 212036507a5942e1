//! Water and lava.
//!
//! A fluid's `level` is 0 for a source, grows as it spreads, and is [`FALLING`] under more of the same fluid.

use glam::DVec3;

use crate::content::{Behaviour, BlockLink, State, Tag};
use crate::sim::Sim;
use crate::space::{BlockPos, Face};
use crate::world::World;

const SHALLOWEST: u8 = 7;
const FALLING: u8 = 8;

/// Ticks between steps, and the levels lost with each step.
fn pace(fluid: &State) -> (u32, u8) {
    if fluid.has(Tag::Lava) { (90, 2) } else { (15, 1) }
}

/// The level that it spreads from: a fall spreads as a source does.
fn depth(fluid: &State) -> u8 {
    Some(fluid.number("level")).filter(|&level| level < FALLING).unwrap_or(0)
}

fn is_source(state: &State, fluid: &State) -> bool {
    state.block == fluid.block && state.number("level") == 0
}

/// Whether a fluid can run into it and wash it away.
fn gives_way(world: &World, pos: BlockPos) -> bool {
    let state = world.get(pos);
    let stands_in_water = state.has(Tag::Climbable) || matches!(state.behaviour(), Behaviour::Sign | Behaviour::Hatch);
    pos.y >= 0 && !state.is_solid() && !state.is_fluid() && !stands_in_water && world.is_loaded(pos.chunk())
}

/// What the neighbours of a flowing fluid make of it.
fn fed(world: &World, pos: BlockPos, fluid: &'static State) -> &'static State {
    if fluid.number("level") == 0 {
        return fluid;
    }
    let beside =
        || Face::COMPASS.into_iter().map(|side| pos.step(side)).filter(|&at| world.get(at).block == fluid.block);
    let below = world.get(pos.below());
    let sources = beside().filter(|&at| is_source(world.get(at), fluid)).count();
    if fluid.has(Tag::Water) && sources >= 2 && (below.is_solid() || is_source(below, fluid)) {
        return fluid.with_number("level", 0);
    }
    if world.get(pos.above()).block == fluid.block {
        return fluid.with_number("level", FALLING);
    }
    let offers = beside().filter_map(|at| sideways_level(world, at, world.get(at)));
    offers.min().map_or(world.content.air(), |level| fluid.with_number("level", level))
}

/// The level that a fluid gives to its sides. A flow that can go down goes nowhere else.
fn sideways_level(world: &World, pos: BlockPos, fluid: &State) -> Option<u8> {
    let below = world.get(pos.below());
    let joins_fluid = below.is_fluid() && !(is_source(fluid, fluid) && is_source(below, fluid));
    let level = depth(fluid) + pace(fluid).1;
    (level <= SHALLOWEST && !joins_fluid && !gives_way(world, pos.below())).then_some(level)
}

/// Where a fluid would spread to, and as what.
fn spread(world: &World, pos: BlockPos, fluid: &'static State) -> Vec<(BlockPos, &'static State)> {
    if gives_way(world, pos.below()) {
        return vec![(pos.below(), fluid.with_number("level", FALLING))];
    }
    if let Some(stone) = fluid.block.link(BlockLink::Poured).filter(|_| world.get(pos.below()).has(Tag::Water)) {
        return vec![(pos.below(), stone.default_state())];
    }
    let open = Face::COMPASS.into_iter().map(|side| pos.step(side)).filter(|&at| gives_way(world, at));
    open.filter_map(|at| Some((at, fluid.with_number("level", sideways_level(world, pos, fluid)?)))).collect()
}

/// The level direction in which the water at `pos` runs, as a unit vector, or zero.
pub fn current(world: &World, pos: BlockPos) -> DVec3 {
    let here = world.get(pos);
    if !here.has(Tag::Water) || here.number("level") == 0 {
        return DVec3::ZERO;
    }
    let pull = |side: Face| {
        let next = Some(world.get(pos.step(side))).filter(|next| next.block == here.block)?;
        Some(side.normal().as_dvec3() * (f64::from(depth(next)) - f64::from(depth(here))))
    };
    Face::COMPASS.into_iter().filter_map(pull).sum::<DVec3>().normalize_or_zero()
}

impl Sim {
    pub(super) fn stir_fluid(&mut self, pos: BlockPos, fluid: &'static State) {
        let hardens_to =
            fluid.block.link(if fluid.number("level") == 0 { BlockLink::Quenched } else { BlockLink::Cooled });
        let is_wet = |face: Face| face != Face::Down && self.dimension.world.get(pos.step(face)).has(Tag::Water);
        if let Some(rock) = hardens_to.filter(|_| Face::ALL.into_iter().any(is_wet)) {
            return self.set_block(pos, rock.default_state());
        }
        if !self.dimension.schedule.has(pos)
            && (fed(&self.dimension.world, pos, fluid) != fluid
                || !spread(&self.dimension.world, pos, fluid).is_empty())
        {
            self.schedule_update(pos, pace(fluid).0, 0);
        }
    }

    pub(super) fn flow(&mut self, pos: BlockPos, fluid: &'static State) {
        let now = fed(&self.dimension.world, pos, fluid);
        let mut changes = if now.is_air() { Vec::new() } else { spread(&self.dimension.world, pos, now) };
        if fluid.has(Tag::Water) {
            changes.iter().for_each(|&(at, _)| self.drop_loot(at, self.dimension.world.get(at)));
        }
        changes.push((pos, now));
        self.set_blocks(changes);
    }
}
