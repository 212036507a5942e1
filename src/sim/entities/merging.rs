//! Like stacks that lie in one block merge, so that items which are dropped one by one do not cost one by one.

use rustc_hash::FxHashMap;

use super::{Entity, EntityGroup, EntityId, EntityKind};
use crate::content::ItemStack;
use crate::sim::{Dimension, TICKS_PER_SECOND};
use crate::space::{Aabb, BlockPos};

/// The ticks between one merging of stacks and the next.
const MERGE_INTERVAL: u64 = 2 * TICKS_PER_SECOND as u64;

/// The block, the stack and the persistence of an item that has had time to land, and has room for more.
fn open_stack(entity: &Entity) -> Option<(BlockPos, ItemStack, bool)> {
    let EntityKind::Item { stack, persistent } = entity.kind else { return None };
    let is_open = entity.age >= Entity::SETTLING_TICKS && stack.count < stack.item.stack;
    is_open.then(|| (BlockPos::containing(entity.body.center()), stack, persistent))
}

/// Has the next merging look at the block of an entity that may be asleep by then.
pub(super) fn note_rest(dimension: &mut Dimension, entity: &Entity) {
    dimension.unmerged_blocks.extend(open_stack(entity).map(|(pos, ..)| pos));
}

pub(super) fn merge_stacks(dimension: &mut Dimension, now: u64) {
    if !now.is_multiple_of(MERGE_INTERVAL) {
        return;
    }
    let mut piles = FxHashMap::default();
    for id in candidates(dimension) {
        let Some((pos, stack, persistent)) = open_stack(&dimension.entities[&id]) else { continue };
        let key = (pos, stack.item.name.as_str(), stack.wear, stack.data.map(std::ptr::from_ref), persistent);
        if piles.get(&key).is_none_or(|&pile| pour(dimension, id, pile)) {
            piles.insert(key, id);
        }
    }
}

/// The items in those active blocks where any has been awake since the last merging, from the oldest on. All other
/// blocks are merged already.
fn candidates(dimension: &mut Dimension) -> Vec<EntityId> {
    let Dimension { world, entities, active_area, unmerged_blocks, .. } = dimension;
    let mut ids = Vec::new();
    for (&id, entity) in entities.awake() {
        if let Some((pos, ..)) = open_stack(entity).filter(|(pos, ..)| active_area.contains(pos.column())) {
            unmerged_blocks.insert(pos);
            ids.push(id);
        }
    }
    for pos in std::mem::take(unmerged_blocks) {
        if active_area.contains(pos.column()) {
            let is_inside = |id: &EntityId| BlockPos::containing(entities[id].body.center()) == pos;
            let mut add = |id, _| ids.extend(Some(id).filter(is_inside));
            entities.search_asleep(Aabb::UNIT.moved(pos.corner()), EntityGroup::Items, &mut add);
        } else if world.is_loaded(pos.column()) {
            unmerged_blocks.insert(pos);
        }
    }
    ids.sort_unstable();
    ids
}

/// Moves as much as fits from one item to a like one, which then lasts as long as the younger. Returns whether any is
/// left.
fn pour(dimension: &mut Dimension, from: EntityId, to: EntityId) -> bool {
    let entities = &mut dimension.entities;
    let Some((_, pile, _)) = open_stack(&entities[&to]) else { return true };
    let Some(Entity { kind: EntityKind::Item { stack, .. }, age, .. }) = entities.get_mut_in_place(from) else {
        return false;
    };
    let moved = stack.count.min(pile.item.stack - pile.count);
    stack.count -= moved;
    let (is_any_left, poured_age) = (stack.count > 0, *age);
    if let Some(Entity { kind: EntityKind::Item { stack, .. }, age, .. }) = entities.get_mut_in_place(to) {
        stack.count += moved;
        *age = poured_age.min(*age);
    }
    if !is_any_left {
        entities.remove(&from);
    }
    is_any_left
}
