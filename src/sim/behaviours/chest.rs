//! A chest, or any other block that only holds items. Two chests with a `type` join side by side, and a trapped chest
//! gives as much power as there are players who have it open.

use crate::content::property::{BlockType, OPEN, TYPE, WATERLOGGED};
use crate::content::{Behaviour, Content, Item, State, Tag};
use crate::sim::Dimension;
use crate::sim::blocks::{
    BlockContext, ContainerId, Hooks, Notify, PlacementSite, Traits, UseResult, fullness, joined_chest, usual_reading,
};
use crate::sim::redstone::{Component, MAX_POWER, Probe};
use crate::space::{BlockPos, Face, FaceSet};
use crate::world::{BlockEntity, Container, TickPriority, World};

/// The game ticks between counts of who has a chest open, which notice anyone who has left.
const RECOUNT_INTERVAL: u32 = 5;

pub(super) struct ChestBlock;

impl Hooks for ChestBlock {
    fn traits(&self, state: &State) -> Traits {
        Traits { reacts_to_neighbors: can_join(state), ..Traits::default() }
    }

    fn placed(&self, world: &World, site: PlacementSite, state: &'static State) -> &'static State {
        let halves = [BlockType::Left, BlockType::Right].map(|half| state.with(TYPE, half));
        let has_partner = |half: &&'static State| {
            let next = partner_side(half).map(|side| world.get(site.pos.step(side)));
            next.is_some_and(|next| next.with(WATERLOGGED, false) == state.with(WATERLOGGED, false))
        };
        halves.into_iter().find(has_partner).unwrap_or(state)
    }

    fn shape_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, side: Face) {
        let next = context.get(pos.step(side));
        let is_offered =
            next.block == state.block && next.facing() == state.facing() && partner_side(next) == Some(side.opposite());
        let half = match partner_side(state) {
            None if is_offered && next.get(TYPE) == Some(BlockType::Left) => BlockType::Right,
            None if is_offered => BlockType::Left,
            Some(partner) if partner == side && next.block != state.block => BlockType::Single,
            _ => return,
        };
        context.change(pos, state.with(TYPE, half), Notify::SHAPES);
    }

    fn component(&self, state: &State, inert: Component) -> Component {
        match state.behaviour() {
            Behaviour::TrappedChest => {
                Component { is_analog: true, strong: FaceSet::NONE.with(Face::Down), ..inert.giving(MAX_POWER) }
            }
            _ => inert,
        }
    }

    fn analog_output(&self, probe: &Probe, pos: BlockPos, _: &Component) -> u8 {
        match probe.world.block_entity(pos) {
            Some(BlockEntity::Container(chest)) => chest.viewers.min(MAX_POWER),
            _ => 0,
        }
    }

    /// A chest that has a lid reads as empty under a block that conducts.
    fn reading(&self, dimension: &Dimension, pos: BlockPos, state: &State) -> u8 {
        let is_blocked = |half: BlockPos| can_join(state) && dimension.probe().component(half.above()).conducts;
        let unopened = vec![None; state.block.slots.into()];
        let slots = |half| Some(dimension.slots(ContainerId::Block(half))).filter(|slots| !slots.is_empty());
        match joined_chest(&dimension.world, pos) {
            Some(halves) if halves.into_iter().any(is_blocked) => 0,
            Some(halves) => fullness(&halves.map(|half| slots(half).unwrap_or(&unopened))),
            None if is_blocked(pos) => 0,
            None => usual_reading(&dimension.world, pos, state),
        }
    }

    fn viewers_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        let is_trapped = state.behaviour() == Behaviour::TrappedChest;
        if !is_trapped && state.get(OPEN).is_none() {
            return;
        }
        let viewers = context.count_viewers(pos);
        if viewers > 0 {
            context.schedule_block_tick(pos, state, RECOUNT_INTERVAL, TickPriority::Normal);
        }
        context.change(pos, state.with(OPEN, viewers > 0), Notify::ALL);
        if is_trapped
            && let Some(chest) = context.container_mut(pos)
            && std::mem::replace(&mut chest.viewers, viewers) != viewers
        {
            context.update_neighbors(pos, state);
            context.update_neighbors(pos.below(), state);
        }
    }

    fn block_tick(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        self.viewers_changed(context, pos, state);
    }

    fn new_container(&self, state: &State) -> Option<BlockEntity> {
        Some(empty_container(state))
    }

    fn accepts(&self, _: &Content, state: &State, _: usize, item: &'static Item) -> bool {
        !state.has(Tag::Portable) || !item.places.is_some_and(|block| block.has(Tag::Portable))
    }

    fn has_use(&self, _: &State) -> bool {
        true
    }

    fn used(&self, _: &mut BlockContext, _: BlockPos, _: &'static State) -> UseResult {
        UseResult::Opens
    }
}

pub(super) fn empty_container(state: &State) -> BlockEntity {
    BlockEntity::Container(Container::empty(state.block.slots.into()))
}

fn can_join(chest: &State) -> bool {
    chest.get(TYPE).is_some()
}

/// The side on which one half of a double chest has the other.
fn partner_side(chest: &State) -> Option<Face> {
    match chest.get(TYPE)? {
        BlockType::Left => Some(chest.facing()?.clockwise()),
        BlockType::Right => Some(chest.facing()?.counterclockwise()),
        _ => None,
    }
}
