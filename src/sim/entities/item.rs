//! Items that lie in the world.

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::{Entity, EntityKind, Fate, tumble};
use crate::content::ItemStack;
use crate::sim::context::SimContext;
use crate::sim::{Body, Dimension, LocalPlayers, Player, TICKS_PER_SECOND};
use crate::space::BlockPos;

/// The ticks until an item that is not persistent despawns.
const LIFETIME: u32 = 5 * 60 * TICKS_PER_SECOND;
/// The ticks before an item can be picked up. What a player throws has time to land out of reach.
const PICKUP_DELAY: u32 = 30;
/// An item is picked up this far from a player's box. That is generous, since walking is hard to aim by keyboard.
const PICKUP_REACH: f64 = 1.4;
/// An item that lies still, further than [`WAKING_RANGE`] from every player, is moved only once in this many ticks.
const RESTING_INTERVAL: u32 = 20;
const WAKING_RANGE: f64 = 7.0;
/// The ticks between one merging of stacks and the next, and the time that a stack has to land first.
const MERGE_INTERVAL: u32 = 2 * TICKS_PER_SECOND;

/// Whether the entity is an item that can skip this tick. What players drop stays for good, so there may be thousands.
pub(super) fn is_resting(entity: &Entity, players: &LocalPlayers) -> bool {
    let Entity { body, age, kind, .. } = entity;
    let is_far = |player: &Player| player.body.position.distance_squared(body.position) > WAKING_RANGE * WAKING_RANGE;
    matches!(kind, EntityKind::Item { .. })
        && body.velocity == DVec3::ZERO
        && !age.is_multiple_of(RESTING_INTERVAL)
        && players.values().all(is_far)
}

/// Merges like stacks that lie in one block, so that items which are dropped one by one do not cost one by one.
pub(super) fn merge_stacks(dimension: &mut Dimension, now: u64) {
    if !now.is_multiple_of(MERGE_INTERVAL.into()) {
        return;
    }
    let mut piles = FxHashMap::<_, (&mut ItemStack, &mut u32)>::default();
    let mut emptied = Vec::new();
    for (&id, Entity { body, age, kind, .. }) in &mut dimension.entities {
        let EntityKind::Item { stack, persistent } = kind else { continue };
        let pos = BlockPos::containing(body.center());
        if *age < MERGE_INTERVAL || stack.count >= stack.item.stack || !dimension.active_area.contains(pos.column()) {
            continue;
        }
        let key = (pos, stack.item.name.as_str(), stack.wear, stack.data.map(std::ptr::from_ref), *persistent);
        if let Some((pile, pile_age)) = piles.get_mut(&key) {
            let moved = stack.count.min(stack.item.stack - pile.count);
            pile.count += moved;
            stack.count -= moved;
            **pile_age = (*age).min(**pile_age);
        }
        if stack.count == 0 {
            emptied.push(id);
        } else {
            piles.insert(key, (stack, age));
        }
    }
    for id in emptied {
        dimension.entities.remove(&id);
    }
}

pub(super) fn tick(
    context: &mut SimContext,
    body: &mut Body,
    age: u32,
    stack: &mut ItemStack,
    persistent: bool,
) -> Fate {
    let inside = BlockPos::containing(body.center());
    if context.dimension.world.get(inside).opaque {
        body.position.y = f64::from(inside.y + 1);
    }
    tumble(body, &context.dimension.world);
    let reaches = |player: &Player| {
        age >= PICKUP_DELAY && player.is_present() && player.body.bounds().distance_to(body.center()) <= PICKUP_REACH
    };
    let near: Vec<_> = context.players.iter().filter(|(_, player)| reaches(player)).map(|(&id, _)| id).collect();
    for id in near {
        let Some(left) = context.acting(id).collect(*stack) else { return Fate::Goes };
        *stack = left;
    }
    if persistent || age < LIFETIME && !body.is_in_void(&context.dimension.world) { Fate::Stays } else { Fate::Goes }
}
