//! A block on its way. It stands in at the place where it is going, with a [`MovingBlock`] that says what it is.

use glam::DVec3;

use super::stroke::head_of;
use crate::content::property::WATERLOGGED;
use crate::content::{PushReaction, State, Tag};
use crate::sim::blocks::{BlockContext, Hooks, Notify, Traits, is_held};
use crate::space::{Aabb, BlockPos, Face};
use crate::world::{BlockEntity, MovingBlock};

/// How far a block moves in one game tick.
const STEP: f64 = 1.0 / MovingBlock::STEPS as f64;
/// The speed at which a bouncy block throws what it hits, in blocks a second.
const THROW_SPEED: f64 = 20.0;

pub struct MovingPistonBlock;

impl Hooks for MovingPistonBlock {
    fn traits(&self, _: &State) -> Traits {
        Traits {
            changes_with_time: true,
            resists_fluids: true,
            push_reaction: Some(PushReaction::Stays),
            ..Traits::default()
        }
    }

    fn resumed(&self, context: &mut BlockContext, pos: BlockPos, _: &'static State) {
        context.wake(pos, 0);
    }

    fn fit_in(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        self.resumed(context, pos, state);
    }

    fn take_turn(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, order: u64) {
        match (block_at(context, pos), state.facing()) {
            (Some(block), Some(facing)) if block.steps < MovingBlock::STEPS => {
                move_bodies(context, pos, block, facing);
                if let Some(BlockEntity::Moving(block)) = context.block_entity_mut(pos) {
                    block.steps += 1;
                }
                context.schedule_turn(pos, order, 1);
            }
            // A block that the game lacks stays as it was imported.
            (None, _) if context.world().block_entity(pos).is_some() => {}
            (block, _) => {
                let state = block.map_or(context.content().air(), |block| block.state);
                set_down(context, pos, state, Notify::ALL.moved());
            }
        }
    }
}

/// The block that stands in for those which a piston with this `facing` moves.
pub fn stand_in(context: &BlockContext, facing: Face) -> &'static State {
    context.content().moving_piston().with_facing(facing)
}

pub fn start(context: &mut BlockContext, pos: BlockPos, stand_in: &'static State, block: MovingBlock, notify: Notify) {
    context.change(pos, stand_in, notify);
    context.set_block_entity(pos, Some(BlockEntity::Moving(block)));
    let order = context.next_order();
    context.schedule_turn(pos, order, 0);
}

/// The block that a piston with this `facing` is pushing to `pos`.
pub fn going_out(context: &BlockContext, pos: BlockPos, facing: Face) -> Option<MovingBlock> {
    block_at(context, pos).filter(|block| block.is_extending && context.get(pos).facing() == Some(facing))
}

/// Sets a block down at once where it is going. A piston's head vanishes.
pub fn cut_short(context: &mut BlockContext, pos: BlockPos) {
    if let Some(block) = block_at(context, pos) {
        set_down(context, pos, if block.is_source { context.content().air() } else { block.state }, Notify::ALL);
    }
}

fn block_at(context: &BlockContext, pos: BlockPos) -> Option<MovingBlock> {
    if let Some(&BlockEntity::Moving(block)) = context.world().block_entity(pos) { Some(block) } else { None }
}

fn set_down(context: &mut BlockContext, pos: BlockPos, state: &'static State, notify: Notify) {
    let state = state.with(WATERLOGGED, false);
    let arrived = if is_held(context.world(), pos, state) {
        state.hooks().arriving(context, pos, state)
    } else {
        context.drop_loot(pos, state);
        context.content().air()
    };
    context.change(pos, arrived, notify);
    context.update_power(pos, arrived);
    context.update_block(pos);
}

/// Pushes the bodies that are in the way of a block's next step. A clinging block also carries those on top of it.
fn move_bodies(context: &mut BlockContext, pos: BlockPos, block: MovingBlock, facing: Face) {
    let way = if block.is_extending { facing } else { facing.opposite() };
    let direction = way.normal().as_dvec3();
    let corner = pos.corner() - direction * (1.0 - f64::from(block.steps) * STEP);
    let space = Aabb::UNIT.moved(corner);
    let bodies = context.bodies_in(space.union(space.moved(direction * STEP)).union(space.moved(DVec3::Y * 0.1)));
    if bodies.is_empty() {
        return;
    }
    let solids = sliding_state(block).collision.iter().map(|solid| solid.moved(corner));
    let swept: Vec<Aabb> = solids.map(|solid| solid.union(solid.moved(direction * STEP))).collect();
    let axis = way.axis();
    for body in bodies {
        let bounds = body.bounds;
        let depth = |solid: &Aabb| match way.is_positive() {
            true => solid.max[axis] - bounds.min[axis],
            false => bounds.max[axis] - solid.min[axis],
        };
        let is_ahead = (bounds.center() - space.center()).dot(direction) > 0.0;
        let deepest = swept.iter().filter(|solid| is_ahead && solid.overlaps(bounds)).map(depth).reduce(f64::max);
        let is_carried = block.state.has(Tag::Clinging) && way.is_horizontal() && bounds.min.y > space.max.y - 0.1;
        let Some(distance) = deepest.or(is_carried.then_some(STEP)) else { continue };
        context.shove(body, way, distance.min(2.0 * STEP));
        if let Some(body) = context.body_mut(body) {
            let speed = if block.state.has(Tag::Bouncy) { THROW_SPEED } else { body.velocity.dot(direction).max(0.0) };
            body.velocity[axis] = direction[axis] * speed;
        }
    }
}

/// What is seen to slide: the block itself or, for a piston that retracts, its head.
pub fn sliding_state(block: MovingBlock) -> &'static State {
    head_of(block.state).filter(|_| block.is_source).unwrap_or(block.state)
}
