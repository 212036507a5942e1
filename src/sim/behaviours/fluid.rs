//! Water and lava.
//!
//! A fluid's `level` is 0 for a source, grows as it spreads, and is [`FALLING`] under more of the same fluid.

use glam::DVec3;

use crate::content::property::{LEVEL, WATERLOGGED};
use crate::content::{BlockLink, State, Tag};
use crate::sim::blocks::{BlockContext, Hooks, Traits};
use crate::space::{BlockPos, Face};
use crate::world::World;

const SOURCE: u8 = 0;
const SHALLOWEST: u8 = 7;
const FALLING: u8 = 8;

pub(super) struct FluidBlock;

impl Hooks for FluidBlock {
    fn traits(&self, _: &State) -> Traits {
        Traits { reacts_to_neighbors: true, never_falls: true, ..Traits::default() }
    }

    fn neighbor_changed(&self, context: &mut BlockContext, pos: BlockPos, fluid: &'static State) {
        match hardened(context.world(), pos, fluid) {
            Some(rock) => context.set_block(pos, rock),
            None => schedule_flow(context, pos, fluid),
        }
    }

    fn met_at_border(&self, context: &mut BlockContext, pos: BlockPos, fluid: &'static State, side: Face) {
        let outside = context.get(pos.step(side));
        if outside.is_fluid() || outside.is_waterlogged {
            self.neighbor_changed(context, pos, fluid);
        } else if !outside.is_solid() {
            schedule_flow(context, pos, fluid);
        }
    }

    fn tick(&self, context: &mut BlockContext, pos: BlockPos, fluid: &'static State) {
        let now = fed(context.world(), pos, fluid);
        if now.is_air() { context.set_block(pos, now) } else { flow(context, pos, now, Some(now)) }
    }
}

/// Spreads `fluid` from `pos`, and at the same time changes the block there to `own`, if that is given.
pub(super) fn flow(context: &mut BlockContext, pos: BlockPos, fluid: &'static State, own: Option<&'static State>) {
    let mut changes = spread(context.world(), pos, fluid);
    if fluid.has(Tag::Water) {
        for &(washed, _) in &changes {
            context.drop_loot(washed, context.get(washed));
        }
    }
    changes.extend(own.map(|own| (pos, own)));
    context.set_blocks(changes);
}

/// Gives a fluid a tick if it would rise, fall or spread.
pub(super) fn schedule_flow(context: &mut BlockContext, pos: BlockPos, fluid: &'static State) {
    let world = context.world();
    if !context.has_tick(pos) && (fed(world, pos, fluid) != fluid || !spread(world, pos, fluid).is_empty()) {
        context.schedule_tick(pos, ticks_per_step(fluid));
    }
}

pub(in crate::sim) fn is_fluid_source(state: &State) -> bool {
    state.is_fluid() && state.amount(LEVEL) == SOURCE
}

/// The horizontal direction in which the water at `pos` runs, as a unit vector, or zero.
pub(in crate::sim) fn current(world: &World, pos: BlockPos) -> DVec3 {
    let here = world.get(pos);
    if !here.has(Tag::Water) || here.amount(LEVEL) == SOURCE {
        return DVec3::ZERO;
    }
    let pull = |side: Face| {
        let next = fluid_from(world, pos, side);
        (next.block == here.block).then(|| side.normal().as_dvec3() * (f64::from(depth(next)) - f64::from(depth(here))))
    };
    Face::COMPASS.into_iter().filter_map(pull).sum::<DVec3>().normalize_or_zero()
}

fn ticks_per_step(fluid: &State) -> u32 {
    if fluid.has(Tag::Lava) { 90 } else { 15 }
}

fn levels_per_step(fluid: &State) -> u8 {
    if fluid.has(Tag::Lava) { 2 } else { 1 }
}

/// The level that a fluid spreads from: a fall spreads as a source does.
fn depth(fluid: &State) -> u8 {
    let level = fluid.amount(LEVEL);
    if level < FALLING { level } else { SOURCE }
}

fn is_source_of(state: &State, fluid: &State) -> bool {
    state.block == fluid.block && state.amount(LEVEL) == SOURCE
}

/// Whether the fluid at `pos` can leave by `side`. A waterlogged block may be in the way.
fn is_open(world: &World, pos: BlockPos, side: Face) -> bool {
    !world.get(pos).firm.contains(side)
}

/// The neighbour on `side` as a fluid at `pos` meets it: a waterlogged block that is open towards `pos` is a source.
fn fluid_from(world: &World, pos: BlockPos, side: Face) -> &'static State {
    let next = world.get(pos.step(side));
    if next.is_waterlogged && !next.firm.contains(side.opposite()) { world.content.water() } else { next }
}

/// The rock that the fluid turns into, if it has one and water is beside or above it.
fn hardened(world: &World, pos: BlockPos, fluid: &State) -> Option<&'static State> {
    let link = if fluid.amount(LEVEL) == SOURCE { BlockLink::Quenched } else { BlockLink::Cooled };
    let rock = fluid.block.link(link)?;
    let is_wet = Face::ALL.into_iter().any(|side| side != Face::Down && fluid_from(world, pos, side).has(Tag::Water));
    is_wet.then(|| rock.default_state())
}

/// Whether a fluid can run into the block at `pos` and wash it away.
fn gives_way(world: &World, pos: BlockPos) -> bool {
    let state = world.get(pos);
    let holds_water = state.is_waterlogged || state.get(WATERLOGGED).is_some();
    let is_watertight = state.has(Tag::Watertight) || state.has(Tag::Climbable) || state.traits().resists_fluids;
    let resists = state.is_solid() || state.is_fluid() || holds_water || is_watertight || state.block.is_unknown;
    pos.y >= world.heights().bottom() && !resists && world.is_loaded(pos.column())
}

/// The state that a fluid's neighbours give it: air if nothing feeds it.
fn fed(world: &World, pos: BlockPos, fluid: &'static State) -> &'static State {
    if fluid.amount(LEVEL) == SOURCE {
        return fluid;
    }
    let beside = Face::COMPASS.into_iter().map(|side| (pos.step(side), fluid_from(world, pos, side)));
    let beside = beside.filter(|(_, next)| next.block == fluid.block);
    let is_held_up = world.get(pos.below()).is_solid() || is_source_of(fluid_from(world, pos, Face::Down), fluid);
    let sources = beside.clone().filter(|(_, next)| is_source_of(next, fluid)).count();
    if fluid.has(Tag::Water) && sources >= 2 && is_held_up {
        return fluid.with(LEVEL, SOURCE);
    }
    if fluid_from(world, pos, Face::Up).block == fluid.block {
        return fluid.with(LEVEL, FALLING);
    }
    let offers = beside.filter_map(|(at, next)| sideways_level(world, at, next));
    offers.min().map_or(world.content.air(), |level| fluid.with(LEVEL, level))
}

/// The level that a fluid gives to its sides. A flow that can go down goes nowhere else.
fn sideways_level(world: &World, pos: BlockPos, fluid: &State) -> Option<u8> {
    let below = fluid_from(world, pos, Face::Down);
    let joins_fluid = below.is_fluid() && !(is_source_of(fluid, fluid) && is_source_of(below, fluid));
    let goes_down = is_open(world, pos, Face::Down) && (joins_fluid || gives_way(world, pos.below()));
    let level = depth(fluid) + levels_per_step(fluid);
    (level <= SHALLOWEST && !goes_down).then_some(level)
}

/// Where a fluid would spread to, and as what.
fn spread(world: &World, pos: BlockPos, fluid: &'static State) -> Vec<(BlockPos, &'static State)> {
    if is_open(world, pos, Face::Down) && gives_way(world, pos.below()) {
        return vec![(pos.below(), fluid.with(LEVEL, FALLING))];
    }
    if let Some(stone) = fluid.block.link(BlockLink::Poured)
        && world.get(pos.below()).has(Tag::Water)
    {
        return vec![(pos.below(), stone.default_state())];
    }
    let open = Face::COMPASS
        .into_iter()
        .filter(|&side| is_open(world, pos, side))
        .map(|side| pos.step(side))
        .filter(|&at| gives_way(world, at));
    open.filter_map(|at| Some((at, fluid.with(LEVEL, sideways_level(world, pos, fluid)?)))).collect()
}
