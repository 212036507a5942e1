//! Rails of all four kinds: how they take and give power. What they do to a cart is in `entities/rolling.rs`.

mod joining;

use glam::DVec3;

pub(in crate::sim) use self::joining::{RailEnd, rail_ends};
use super::shared::{on_or_off, switch};
use crate::content::property::POWERED;
use crate::content::{Behaviour, PushReaction, State};

use crate::sim::blocks::{BlockContext, Hooks, Notify, PlacementSite, Traits, fullness};
use crate::sim::redstone::Component;
use crate::sim::{Dimension, EntityGroup};
use crate::space::{Aabb, BlockPos, Face};
use crate::world::World;

/// Power passes along this many powered or activator rails beyond the one that has it.
const POWER_REACH: u8 = 8;
/// The part of its block in which a detector rail feels a cart.
const SENSOR: Aabb = Aabb { min: DVec3::new(0.2, 0.0, 0.2), max: DVec3::new(0.8, 0.8, 0.8) };

pub(super) struct RailBlock;

impl Hooks for RailBlock {
    fn traits(&self, state: &State) -> Traits {
        Traits {
            changes_with_time: is_detector(state) && state.is(POWERED),
            timed_as_in_minecraft: true,
            push_reaction: Some(PushReaction::Moves),
            ..Traits::default()
        }
    }

    fn describe(&self, _: &World, _: BlockPos, state: &State) -> Option<String> {
        state.get(POWERED).map(|is_on| on_or_off(is_on).to_owned())
    }

    fn placed(&self, world: &World, site: PlacementSite, state: &'static State) -> &'static State {
        joining::fitted(world, site.pos, state, false)
    }

    fn component(&self, state: &State, inert: Component) -> Component {
        let rail = Component { is_rail: true, ..inert.switched(state.is(POWERED)) };
        if !is_detector(state) {
            return rail;
        }
        Component { listens: true, feels_bodies: true, is_readable: true, ..switch::component(state, rail, rail.level) }
    }

    fn reading(&self, dimension: &Dimension, pos: BlockPos, state: &State) -> u8 {
        let near = dimension.entities.within(SENSOR.moved(pos.corner()), &[EntityGroup::Vehicles]);
        let carts = near.filter_map(|(_, entity)| entity.cart());
        carts
            .filter(|_| state.is(POWERED))
            .find(|cart| !cart.slots.is_empty())
            .map_or(0, |cart| fullness(&[&cart.slots]))
    }

    fn neighbor_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        if is_detector(state) {
            switch::look_again(context, pos, state, switch::HOLD);
        }
    }

    fn added(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, old: &'static State) {
        if old.block != state.block {
            joining::join_up(context, pos, state);
            if state.behaviour() != Behaviour::Rail {
                context.update_power(pos, context.content().air());
            }
        }
    }

    fn removed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, is_moved: bool) {
        if !is_moved && slope_of(state).is_some() {
            context.update_neighbors(pos.above(), state);
        }
        if !is_moved && state.behaviour() != Behaviour::Rail {
            switch::update_around(context, pos, state);
        }
    }

    fn power_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        let banks = slope_of(state).map(|side| context.get(pos.step(side)));
        if banks.is_some_and(|bank| !bank.firm.contains(Face::Up) && !bank.traits().is_post && !bank.block.is_unknown) {
            return context.break_block(pos);
        }
        match state.behaviour() {
            Behaviour::Rail if context.is_update_from_source() && joining::is_junction(context.world(), pos) => {
                let switched = joining::fitted(context.world(), pos, state, context.probe().is_powered(pos));
                if switched != state {
                    joining::join_up(context, pos, state);
                }
            }
            Behaviour::PoweredRail | Behaviour::ActivatorRail => follow_power(context, pos, state),
            _ => {}
        }
    }

    fn block_tick(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        if is_detector(state) {
            self.touched(context, pos, state);
        }
    }

    fn touched(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        let pressed =
            state.with(POWERED, context.bodies_in(SENSOR.moved(pos.corner())).iter().any(|body| body.is_cart));
        if pressed != state {
            context.change(pos, pressed, Notify::ALL);
            for end in rail_ends(state).into_iter().flatten() {
                context.update_power(end.beyond(pos), state);
            }
            switch::update_around(context, pos, state);
        }
        if pressed.is(POWERED) || pressed != state {
            self.neighbor_changed(context, pos, pressed);
            context.update_comparators(pos);
        }
    }
}

fn is_detector(rail: &State) -> bool {
    rail.behaviour() == Behaviour::DetectorRail
}

/// The side towards which a rail goes up.
fn slope_of(rail: &State) -> Option<Face> {
    rail_ends(rail)?.into_iter().find(|end| end.rises).map(|end| end.side)
}

fn follow_power(context: &mut BlockContext, pos: BlockPos, rail: &'static State) {
    context.spend_work(POWER_REACH.into());
    let is_fed = |end: RailEnd| is_fed_along(context, pos, rail, end);
    let is_powered = context.probe().is_powered(pos) || rail_ends(rail).into_iter().flatten().any(is_fed);
    if is_powered != rail.is(POWERED) {
        context.change(pos, rail.with(POWERED, is_powered), Notify::ALL);
        context.update_neighbors(pos.below(), rail);
        if slope_of(rail).is_some() {
            context.update_neighbors(pos.above(), rail);
        }
    }
}

/// Whether an unbroken line of rails of the same kind, all of them on, leads from one `end` to one that has power.
fn is_fed_along(context: &BlockContext, mut pos: BlockPos, rail: &State, mut end: RailEnd) -> bool {
    for _ in 0..POWER_REACH {
        let onward = |at: BlockPos| {
            let next = context.get(at);
            let ends = rail_ends(next).filter(|_| next.block == rail.block && next.is(POWERED))?;
            Some((at, ends.into_iter().find(|other| other.side == end.side)?))
        };
        let ahead = end.beyond(pos);
        let Some(next) = onward(ahead).or_else(|| onward(ahead.below()).filter(|_| !end.rises)) else { return false };
        (pos, end) = next;
        if context.probe().is_powered(pos) {
            return true;
        }
    }
    false
}
