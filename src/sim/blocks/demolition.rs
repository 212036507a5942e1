//! The drops of an edit that destroys, and taking them back in an undo.
//!
//! A container is emptied before the edit replaces it, so its undo step holds it empty. The undo then refills it from
//! the items that still lie there, and no item is ever in both places.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::{BlockContext, ContainerId, whole_block};
use crate::content::{ItemStack, State};
use crate::sim::slots::stow;
use crate::sim::{EntityId, EntityKind};
use crate::space::{BlockPos, ChunkPos, LocalPos};
use crate::world::{BlockEntity, Patch};

/// The most stacks of loot that one edit drops, and the most that it spills from containers.
const MAX_STACKS: usize = 2048;
/// Like loot from within a cube of this side falls as one stack.
const PILE_SIDE: i32 = 4;

/// What an edit dropped from the blocks of one chunk.
#[derive(Clone, Debug, PartialEq)]
pub struct Spill {
    pub chunk: ChunkPos,
    pub drops: Vec<EntityId>,
    /// The containers that were emptied, as they were before.
    pub containers: BTreeMap<LocalPos, BlockEntity>,
}

/// What one edit has dropped so far.
#[derive(Debug, Default)]
pub struct Demolition {
    pub spills: Vec<Spill>,
    /// Some block or container dropped nothing, because a limit was reached.
    pub is_over_limit: bool,
    loot_stacks: usize,
    spilled_stacks: usize,
    /// Both halves of each door or bed that has dropped its loot.
    paid_halves: FxHashSet<BlockPos>,
}

/// The loot of one chunk, by the cube that it came from. Each pile has the position of its first block.
type Piles = BTreeMap<[i32; 3], (BlockPos, Vec<Option<ItemStack>>)>;

impl BlockContext<'_> {
    /// Drops the loot and the contents of the blocks that `patch` is about to replace. With `only_changed`, a block
    /// that stays of its kind and keeps its contents drops nothing.
    pub fn demolish(&mut self, patch: &Patch, only_changed: bool, demolition: &mut Demolition) {
        let mut spill = Spill { chunk: patch.chunk, drops: Vec::new(), containers: BTreeMap::new() };
        let mut piles = Piles::new();
        let first_serial = *self.sim.serials;
        for (local, new) in patch.blocks() {
            let pos = patch.chunk.block(local);
            let old = self.get(pos);
            let stays = only_changed
                && old.block == self.content().state(new).block
                && self.world().block_entity(pos) == patch.block_entities.get(&local);
            if old.is_air() || stays {
                continue;
            }
            self.pile_loot(pos, old, &mut piles, demolition);
            if let Some(container) = self.empty_container(pos, demolition) {
                spill.containers.insert(local, container);
            }
        }
        for (pos, stacks) in piles.into_values() {
            for stack in stacks.into_iter().flatten() {
                self.sim.drop_item(pos.center(), stack);
            }
        }
        spill.drops = (first_serial..*self.sim.serials).map(EntityId).collect();
        if !spill.drops.is_empty() {
            demolition.spills.push(spill);
        }
    }

    /// Refills the containers of a spill, which are back in place, with those of their items that still lie about, and
    /// removes the loot that does.
    pub fn take_back(&mut self, spill: &Spill) {
        for (&local, container) in &spill.containers {
            let pos = spill.chunk.block(local);
            let Some(mut refilled) = self.world().block_entity(pos).cloned() else { continue };
            for (slot, &held) in refilled.slots_mut().iter_mut().zip(container.slots()) {
                if let Some(held) = held
                    && slot.is_none()
                {
                    *slot = self.pick_up(held, &spill.drops);
                }
            }
            let is_short = refilled.slots() != container.slots();
            self.set_block_entity(pos, Some(refilled));
            if is_short {
                self.container_changed(ContainerId::Block(pos));
            } else {
                self.resume_block(pos);
            }
        }
        let entities = &mut self.sim.dimension.entities;
        for id in &spill.drops {
            if entities.get(id).is_some_and(|drop| matches!(drop.kind, EntityKind::Item { persistent: false, .. })) {
                entities.remove(id);
            }
        }
    }

    fn pile_loot(&mut self, pos: BlockPos, state: &'static State, piles: &mut Piles, demolition: &mut Demolition) {
        if state.block.loot().drops.is_empty() || demolition.paid_halves.contains(&pos) {
            return;
        }
        if demolition.loot_stacks >= MAX_STACKS {
            demolition.is_over_limit = true;
            return;
        }
        if let [(one, _), (other, _)] = whole_block(self.world(), pos)[..] {
            demolition.paid_halves.extend([one, other]);
        }
        let cube = [pos.x, pos.y, pos.z].map(|coordinate| coordinate.div_euclid(PILE_SIDE));
        for stack in self.roll_loot(state) {
            let (_, pile) = piles.entry(cube).or_insert((pos, Vec::new()));
            match stow(pile, stack) {
                Some(_) if demolition.loot_stacks >= MAX_STACKS => demolition.is_over_limit = true,
                Some(left) => {
                    pile.push(Some(left));
                    demolition.loot_stacks += 1;
                }
                None => {}
            }
        }
    }

    /// Drops all that a container holds, and returns the container as it was. One whose items would go over the limit
    /// keeps them all, and so takes them into the undo step.
    fn empty_container(&mut self, pos: BlockPos, demolition: &mut Demolition) -> Option<BlockEntity> {
        if matches!(self.world().block_entity(pos)?, BlockEntity::Loot(_)) {
            self.init_container(pos);
        }
        let container = self.world().block_entity(pos)?.clone();
        let stacks = container.slots().iter().flatten().count();
        if stacks == 0 {
            return None;
        }
        if demolition.spilled_stacks + stacks > MAX_STACKS {
            demolition.is_over_limit = true;
            return None;
        }
        demolition.spilled_stacks += stacks;
        self.block_entity_mut(pos)?.slots_mut().fill(None);
        for &stack in container.slots().iter().flatten() {
            self.drop_owned_item(pos.center(), stack);
        }
        Some(container)
    }

    /// Takes as much of `wanted` as there is from the spilled items among `drops`. Any like stack will do, since stacks
    /// that lie together merge.
    fn pick_up(&mut self, wanted: ItemStack, drops: &[EntityId]) -> Option<ItemStack> {
        let entities = &mut self.sim.dimension.entities;
        let mut found = 0;
        for id in drops {
            let Some(EntityKind::Item { stack, persistent: true }) = entities.get_mut(id).map(|drop| &mut drop.kind)
            else {
                continue;
            };
            if !stack.stacks_with(wanted) {
                continue;
            }
            let taken = stack.count.min(wanted.count - found);
            found += taken;
            stack.count -= taken;
            if stack.count == 0 {
                entities.remove(id);
            }
            if found == wanted.count {
                break;
            }
        }
        wanted.with_count(found)
    }
}
