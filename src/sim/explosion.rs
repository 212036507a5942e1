//! Explosions, and the limits that keep a chain of them from stalling a tick.

use glam::DVec3;

use super::blocks::{BlastResult, is_unknown, whole_block};
use super::context::SimContext;
use super::slots::stow;
use super::{BlockHit, Damage, DamageCause, Dimension, Entity, EntityGroup, EntityKind, EventKind, GameRng, entities};
use crate::content::{State, Tag};
use crate::space::{Aabb, BlockPos, Region};
use crate::world::World;

/// The share of broken blocks that leave their drops.
const YIELD: f64 = 0.3;
const TNT_POWER: f64 = 4.0;
/// An explosion hurts within this many blocks for each unit of its power.
const HARM_REACH: f64 = 1.75;
/// The most TNT that may be primed at once in the active area.
const MAX_PRIMED: usize = 128;

/// How much TNT is primed, and whether anything has exploded. It is counted anew before entities move in each tick.
#[derive(Default)]
pub(super) struct TntBudget {
    primed: usize,
    has_exploded: bool,
}

impl TntBudget {
    pub fn count(dimension: &Dimension) -> Self {
        let is_primed =
            |entity: &&Entity| matches!(entity.kind, EntityKind::Tnt { .. }) && dimension.is_active(entity.column());
        Self {
            primed: dimension.entities.awake().map(|(_, entity)| entity).filter(is_primed).count(),
            has_exploded: false,
        }
    }

    /// Counts one more primed TNT, if there is room for it. Returns whether there was.
    pub fn try_prime(&mut self) -> bool {
        let has_room = self.primed < MAX_PRIMED;
        if has_room {
            self.primed += 1;
        }
        has_room
    }
}

/// Explodes primed TNT, unless something else has exploded in this tick. Returns whether it exploded.
pub(super) fn detonate_tnt(context: &mut SimContext, center: DVec3) -> bool {
    let is_first = !context.dimension.tnt_budget.has_exploded;
    if is_first {
        explode(context, center, TNT_POWER);
    }
    is_first
}

/// `power` is about the radius of the crater in soft ground. An explosion in a fluid breaks no block.
pub(super) fn explode(context: &mut SimContext, center: DVec3, power: f64) {
    let Dimension { entities, tnt_budget, .. } = &mut *context.dimension;
    tnt_budget.has_exploded = true;
    for id in entities.ids_in(Aabb::around(center, power + 1.0), &[EntityGroup::Items]) {
        let Entity { kind, body, .. } = &entities[&id];
        if matches!(kind, EntityKind::Item { persistent: false, .. }) && body.position.distance(center) <= power {
            entities.remove(&id);
        }
    }
    burst(context, center, power);
    if context.dimension.world.fluid(BlockPos::containing(center)).is_none() {
        break_blocks(context, center, power);
    }
}

/// An explosion that hurts, but breaks no block and destroys no item.
pub(super) fn burst(context: &mut SimContext, center: DVec3, power: f64) {
    context.emit(center, EventKind::Exploded);
    let Dimension { world, entities, .. } = &*context.dimension;
    let damage_to = |bounds| damage(world, center, power, bounds);
    let hurt_players: Vec<_> =
        context.players.iter().filter_map(|(&id, player)| Some((id, damage_to(player.body.bounds())?))).collect();
    let near = entities.within(Aabb::around(center, power * HARM_REACH), &EntityGroup::TARGETS);
    let hurt_entities: Vec<_> = near.filter_map(|(id, entity)| Some((id, damage_to(entity.body.bounds())?))).collect();
    for (id, damage) in hurt_players {
        context.acting(id).hurt(damage);
    }
    for (id, damage) in hurt_entities {
        entities::hurt(context, id, damage);
    }
}

/// What the explosion does to a body. `None` if the body is out of its reach.
fn damage(world: &World, center: DVec3, power: f64, body: Aabb) -> Option<Damage> {
    let closeness = 1.0 - body.distance_to(center) / (power * HARM_REACH);
    (closeness > 0.0).then(|| {
        let is_sheltered = BlockHit::between(world, center, body.center()).is_some();
        let amount = closeness * closeness * power * if is_sheltered { 1.5 } else { 6.0 };
        Damage::from_point(amount.ceil() as u8, DamageCause::Explosion, center)
    })
}

fn break_blocks(context: &mut SimContext, center: DVec3, power: f64) {
    let crater = crater(&context.dimension.world, context.rng, center, power);
    let mut removed = Vec::new();
    let mut drops = Vec::new();
    let mut blocks = context.blocks();
    for pos in crater {
        let state = blocks.get(pos);
        let result = state.hooks().exploded(&mut blocks, pos);
        if result == BlastResult::Stays {
            continue;
        }
        // A door or a bed leaves its drops for one half at most.
        if let Some(packed) = blocks.pack_up(pos) {
            blocks.drop_owned_item(pos.center(), packed);
        } else if result == BlastResult::Breaks
            && blocks.rng().chance(YIELD)
            && !whole_block(blocks.world(), pos).iter().any(|(half, _)| removed.contains(half))
        {
            for stack in blocks.roll_loot(state) {
                let left = stow(&mut drops, stack);
                drops.extend(left.map(Some));
            }
        }
        blocks.spill_container(pos);
        removed.push(pos);
    }
    for stack in drops.into_iter().flatten() {
        context.drop_item(center, stack);
    }
    let air = context.dimension.world.content.air();
    context.blocks().set_blocks(removed.into_iter().map(|pos| (pos, air)));
}

/// The blocks that an explosion reaches.
fn crater(world: &World, rng: &mut GameRng, center: DVec3, power: f64) -> Vec<BlockPos> {
    let mut crater = Vec::new();
    let mut has_shield = false;
    for pos in Region::around(BlockPos::containing(center), power.ceil() as i32).blocks() {
        let state = world.get(pos);
        has_shield |= state.has(Tag::Blastproof);
        let Some(hardness) = state.block.hardness.filter(|_| !state.is_air() && !state.has(Tag::Blastproof)) else {
            continue;
        };
        let reach = power * (1.0 - f64::from(hardness) * 0.2).max(0.4) * (0.85 + rng.fraction() * 0.15);
        if pos.center().distance(center) <= reach && !is_unknown(world, pos) {
            crater.push(pos);
        }
    }
    if has_shield {
        let shield = |state: &'static State| state.outline.filter(|_| state.has(Tag::Blastproof));
        crater.retain(|pos| {
            let (direction, range) = (pos.center() - center).normalize_and_length();
            BlockHit::find(world, center, direction, range, shield).is_none()
        });
    }
    crater
}
