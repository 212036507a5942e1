//! Items that lie in the world.

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::{Entity, EntityKind, Fate, tumble};
use crate::content::ItemStack;
use crate::sim::{Body, Player, Sim, TICKS_PER_SECOND};
use crate::space::BlockPos;

/// For one that is not kept.
const LIFETIME: u32 = 5 * 60 * TICKS_PER_SECOND;
/// Ticks before it can be picked up. What a player throws has time to land out of reach.
const PICKUP_DELAY: u32 = 30;
/// From a player's box. It is generous, since walking is hard to aim by keyboard.
const PICKUP_REACH: f64 = 1.4;
/// One that lies still, further than `WAKING_RANGE` from every player, is moved only once in this many ticks.
const DOZE: u32 = 20;
const WAKING_RANGE: f64 = 7.0;
/// Ticks between one joining of stacks and the next, and how long a stack has to land first.
const PILING: u32 = 2 * TICKS_PER_SECOND;

/// Whether it is an item that can do without this tick. What players drop stays for good, so there may be thousands.
pub(super) fn dozes<'a>(entity: &Entity, mut players: impl Iterator<Item = &'a Player>) -> bool {
    let Entity { body, age, kind, .. } = entity;
    matches!(kind, EntityKind::Item { .. })
        && body.velocity == DVec3::ZERO
        && !age.is_multiple_of(DOZE)
        && players.all(|player| player.body.position.distance_squared(body.position) > WAKING_RANGE * WAKING_RANGE)
}

impl Sim {
    /// Drops a stack with a little hop.
    pub(in crate::sim) fn scatter_item(&mut self, at: DVec3, stack: ItemStack, persistent: bool) {
        let velocity = self.rng.scatter().with_y(3.0);
        self.spawn(at, EntityKind::Item { stack, persistent }).body.velocity = velocity;
    }

    /// Joins like stacks that lie in one block, so that items which are dropped one by one do not cost one by one.
    pub(super) fn pile_items(&mut self) {
        if !self.ticks.is_multiple_of(PILING.into()) {
            return;
        }
        let (mut piles, mut emptied) = (FxHashMap::<_, (&mut ItemStack, &mut u32)>::default(), Vec::new());
        for (&id, Entity { body, age, kind, .. }) in &mut self.dimension.entities {
            let (EntityKind::Item { stack, persistent }, pos) = (kind, BlockPos::containing(body.center())) else {
                continue;
            };
            if *age < PILING || stack.count >= stack.item.stack || !self.active.contains(&pos.chunk()) {
                continue;
            }
            let sort = (pos, stack.item.name.as_str(), stack.wear, *persistent);
            if let Some((pile, pile_age)) = piles.get_mut(&sort) {
                let moved = stack.count.min(stack.item.stack - pile.count);
                (pile.count, stack.count, **pile_age) =
                    (pile.count + moved, stack.count - moved, (*age).min(**pile_age));
            }
            match stack.count {
                0 => emptied.push(id),
                _ => _ = piles.insert(sort, (stack, age)),
            }
        }
        emptied.iter().for_each(|id| _ = self.dimension.entities.remove(id));
    }

    pub(super) fn tick_item(&mut self, body: &mut Body, age: u32, stack: &mut ItemStack, persistent: bool) -> Fate {
        let inside = BlockPos::containing(body.center());
        if self.dimension.world.get(inside).opaque {
            body.position.y = f64::from(inside.y + 1);
        }
        tumble(body, &self.dimension.world);
        let reaches = |player: &Player| {
            age >= PICKUP_DELAY && !player.is_dead() && player.body.bounds().distance_to(body.center()) <= PICKUP_REACH
        };
        let near: Vec<_> = self.players.iter().filter(|(_, player)| reaches(player)).map(|(&id, _)| id).collect();
        for id in near {
            let Some(left) = self.collect(id, *stack) else { return Fate::Goes };
            *stack = left;
        }
        if persistent || age < LIFETIME { Fate::Stays } else { Fate::Goes }
    }
}
