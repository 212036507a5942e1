//! String that is laid between two hooks, which give power while any body touches it.

use glam::DVec3;

use super::shared::{on_or_off, switch};
use crate::content::property::{ATTACHED, Connection, DISARMED, POWERED, connection};
use crate::content::{Behaviour, State};
use crate::sim::blocks::{BlockContext, BlockSource, Hooks, Notify, Traits};
use crate::sim::redstone::Component;
use crate::space::{Aabb, BlockPos, Face};
use crate::world::{TickPriority, World};

/// The furthest that two hooks of one line are apart.
const MAX_SPAN: i32 = 41;
/// The game ticks between two looks at a wire that is touched.
const RECHECK: u32 = 10;
/// The part of its block in which a wire feels a body.
const SENSOR: Aabb = Aabb { min: DVec3::ZERO, max: DVec3::new(1.0, 0.2, 1.0) };

pub(super) struct TripwireBlock;

impl Hooks for TripwireBlock {
    fn traits(&self, state: &State) -> Traits {
        let changes_with_time = state.is(POWERED);
        Traits { reacts_to_neighbors: true, changes_with_time, timed_as_in_minecraft: true, ..Traits::default() }
    }

    fn describe(&self, _: &World, _: BlockPos, state: &State) -> Option<String> {
        Some(if state.is(ATTACHED) { on_or_off(state.is(POWERED)) } else { "slack" }.to_owned())
    }

    fn shaped(&self, blocks: BlockSource, pos: BlockPos, state: &'static State) -> &'static State {
        Face::COMPASS.into_iter().fold(state, |state, side| {
            let next = blocks(pos.step(side));
            let joins = next.behaviour() == Behaviour::Tripwire || is_hook_facing(next, side.opposite());
            let value = if joins { Connection::True } else { Connection::False };
            connection(side).map_or(state, |property| state.with(property, value))
        })
    }

    fn neighbor_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        context.change(pos, self.shaped(&|at| context.get(at), pos, state), Notify::SHAPES);
        switch::look_again(context, pos, state, RECHECK);
    }

    fn resumed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        switch::look_again(context, pos, state, RECHECK);
    }

    fn component(&self, state: &State, inert: Component) -> Component {
        Component { feels_bodies: true, listens: false, ..inert.switched(state.is(POWERED)) }
    }

    fn added(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, old: &'static State) {
        if old.block != state.block {
            tell_hooks(context, pos, state);
        }
    }

    /// Cutting a wire trips it for a moment.
    fn removed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, is_moved: bool) {
        if !is_moved {
            tell_hooks(context, pos, state.with(POWERED, true));
        }
    }

    fn block_tick(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        self.touched(context, pos, state);
    }

    fn touched(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        let touched = state.with(POWERED, !context.bodies_in(SENSOR.moved(pos.corner())).is_empty());
        if touched != state {
            context.change(pos, touched, Notify::ALL);
            tell_hooks(context, pos, touched);
        }
        switch::look_again(context, pos, touched, RECHECK);
    }
}

pub(super) struct TripwireHookBlock;

impl Hooks for TripwireHookBlock {
    fn traits(&self, _: &State) -> Traits {
        Traits { timed_as_in_minecraft: true, ..Traits::default() }
    }

    fn describe(&self, world: &World, pos: BlockPos, state: &State) -> Option<String> {
        TripwireBlock.describe(world, pos, state)
    }

    fn component(&self, state: &State, inert: Component) -> Component {
        switch::component(state, inert, switch::full_if(state.is(POWERED)))
    }

    fn fit_in(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        survey_line(context, pos, state, None);
    }

    fn removed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, is_moved: bool) {
        if !is_moved && state.is(ATTACHED) {
            survey_line(context, pos, state, None);
        }
        switch::removed(context, pos, state, is_moved);
    }

    fn block_tick(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        survey_line(context, pos, state, None);
    }
}

fn is_hook_facing(state: &State, facing: Face) -> bool {
    state.behaviour() == Behaviour::TripwireHook && state.facing() == Some(facing)
}

/// Has the lines through `pos` surveyed, each from its southern or western hook, as if `wire` were there.
fn tell_hooks(context: &mut BlockContext, pos: BlockPos, wire: &'static State) {
    for side in [Face::South, Face::West] {
        let mut line = (1..=MAX_SPAN).map(|steps| pos + side.normal() * steps);
        if let Some(end) = line.find(|&at| context.get(at).behaviour() != Behaviour::Tripwire)
            && is_hook_facing(context.get(end), side.opposite())
        {
            context.schedule_block_tick(end, context.get(end), RECHECK, TickPriority::Normal);
            survey_line(context, end, context.get(end), Some((pos, wire)));
        }
    }
}

/// Brings a hook, the hook across from it and the wire between them up to date. The first may have been removed.
fn survey_line(
    context: &mut BlockContext,
    pos: BlockPos,
    hook: &'static State,
    changed: Option<(BlockPos, &'static State)>,
) {
    let Some(facing) = hook.facing() else { return };
    context.spend_work(MAX_SPAN as u32 / 4);
    let line = (1..=MAX_SPAN).map(|steps| pos + facing.normal() * steps);
    let between: Vec<BlockPos> =
        line.take_while(|&at| context.get(at).behaviour() != Behaviour::TripwireHook).collect();
    let far = pos + facing.normal() * (between.len() as i32 + 1);
    let has_partner = between.len() < MAX_SPAN as usize && is_hook_facing(context.get(far), facing.opposite());
    let wires = between.iter().map(|&at| changed.filter(|it| it.0 == at).map_or(context.get(at), |(_, wire)| wire));
    let is_present = context.get(pos).block == hook.block;
    let is_whole = !between.is_empty() && wires.clone().all(|wire| wire.behaviour() == Behaviour::Tripwire);
    let is_attached = is_present && has_partner && is_whole && !changed.is_some_and(|(_, wire)| wire.is(DISARMED));
    let is_powered = is_attached && wires.clone().any(|wire| wire.is(POWERED) && !wire.is(DISARMED));
    for end in [far, pos].into_iter().filter(|&end| if end == pos { is_present } else { has_partner }) {
        let state = context.get(end);
        if state.behaviour() == Behaviour::TripwireHook {
            switch::set(context, end, state.with(ATTACHED, is_attached).with(POWERED, is_powered), Notify::ALL);
        }
    }
    if has_partner && is_attached != hook.is(ATTACHED) {
        for at in between {
            if context.get(at).behaviour() == Behaviour::Tripwire {
                context.change(at, context.get(at).with(ATTACHED, is_attached), Notify::ALL);
            }
        }
    }
}
