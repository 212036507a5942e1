//! Players picking up the items within their reach.

use glam::DVec3;

use super::{EntityGroup, EntityId, EntityKind};
use crate::content::ItemStack;
use crate::sim::context::SimContext;
use crate::sim::{CARRIED_SLOTS, Dimension, Player, PlayerId};
use crate::space::Aabb;

/// The ticks before an item can be picked up. What a player throws has time to land out of reach.
const PICKUP_DELAY: u32 = 30;
/// An item is picked up this far from a player's box. That is generous, since walking is hard to aim by keyboard.
const PICKUP_REACH: f64 = 1.4;

/// How a player stood after the last tick's picking up. No item that sleeps within reach of `bounds` fits in `slots`.
pub(in crate::sim) struct LastPickup {
    player: PlayerId,
    bounds: Aabb,
    slots: [Option<ItemStack>; CARRIED_SLOTS],
}

pub(super) fn pick_up_items(context: &mut SimContext) {
    let has_asleep = context.dimension.entities.has_asleep(EntityGroup::Items);
    let players = &context.players;
    let is_valid = |last: &LastPickup| players.iter().any(|(&id, player)| id == last.player && player.is_present());
    context.dimension.last_pickups.retain(|last| has_asleep && is_valid(last));
    if !has_asleep && context.dimension.entities.awake().len() == 0 {
        return;
    }
    let present = context.players.iter().filter(|(_, player)| player.is_present());
    for id in present.map(|(&id, _)| id).collect::<Vec<_>>() {
        let (player, lasts) = (&context.players[id], &mut context.dimension.last_pickups);
        let last = lasts.iter_mut().find(|last| last.player == id && last.slots == player.inventory.slots);
        let tried = last.map(|last| std::mem::replace(&mut last.bounds, player.body.bounds()));
        let items = items_within_reach(context.dimension, player, tried);
        let is_unchanged = items.into_iter().filter(|&item| pick_up(context, id, item)).count() == 0;
        if has_asleep && (tried.is_none() || !is_unchanged) {
            let (player, lasts) = (&context.players[id], &mut context.dimension.last_pickups);
            lasts.retain(|last| last.player != id);
            lasts.push(LastPickup { player: id, bounds: player.body.bounds(), slots: player.inventory.slots });
        }
    }
}

/// From the oldest on, without the sleepers that were within reach of the box `tried`.
fn items_within_reach(dimension: &Dimension, player: &Player, tried: Option<Aabb>) -> Vec<EntityId> {
    let reaches = |from: Aabb, item: Aabb| from.distance_to(item.center()) <= PICKUP_REACH;
    let bounds = player.body.bounds();
    let awake = dimension.entities.awake().filter(|(_, entity)| {
        matches!(entity.kind, EntityKind::Item { .. }) && entity.age >= PICKUP_DELAY && reaches(bounds, entity.extent())
    });
    let mut items: Vec<EntityId> = awake.map(|(&id, _)| id).collect();
    if tried != Some(bounds) {
        dimension.entities.search_asleep(
            bounds.grown(DVec3::splat(PICKUP_REACH)),
            EntityGroup::Items,
            &mut |id, item| {
                items.extend((reaches(bounds, item) && !tried.is_some_and(|tried| reaches(tried, item))).then_some(id));
            },
        );
        items.sort_unstable();
    }
    items
}

/// Returns whether the player took any of the item.
fn pick_up(context: &mut SimContext, player: PlayerId, id: EntityId) -> bool {
    let entity = &context.dimension.entities[&id];
    let EntityKind::Item { stack, .. } = entity.kind else { return false };
    if !context.dimension.is_active(entity.column()) {
        return false;
    }
    let left = context.acting(player).collect(stack);
    context.dimension.leave_of_item(id, left)
}

impl Dimension {
    /// Has an item be what is `left` of it. Returns whether that is a change.
    pub(in crate::sim) fn leave_of_item(&mut self, id: EntityId, left: Option<ItemStack>) -> bool {
        let Some(left) = left else { return self.entities.remove(&id).is_some() };
        let is_changed = matches!(self.entities[&id].kind, EntityKind::Item { stack, .. } if stack != left);
        if is_changed
            && let Some(EntityKind::Item { stack, .. }) = self.entities.get_mut_in_place(id).map(|it| &mut it.kind)
        {
            *stack = left;
        }
        is_changed
    }
}
