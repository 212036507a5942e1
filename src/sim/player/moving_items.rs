//! Moving items between slots. Nothing is ever held in between, so nothing can be lost or seen twice.

use glam::DVec3;

use super::{ARMOR_SLOTS, CARRIED_SLOTS, HOTBAR_SLOTS, Inventory, PlayerContext};
use crate::content::{Ability, Behaviour, Item, ItemStack, Perk};
use crate::sim::slots::{self, put, take};
use crate::sim::{ContainerId, EntityKind, EventKind, Refusal};
use crate::world::BlockEntity;

/// The speed of a thrown item, in blocks a second.
const THROW_SPEED: f64 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Carried(usize),
    Armor(usize),
    /// A slot of a container.
    Stored(ContainerId, usize),
}

impl Inventory {
    /// The slots beyond the hotbar that hold an item which is among `stored`.
    pub fn slots_matching(&self, stored: &[Option<ItemStack>]) -> Vec<Slot> {
        let is_stored = |stack: ItemStack| stored.iter().flatten().any(|other| other.item == stack.item);
        (HOTBAR_SLOTS..CARRIED_SLOTS)
            .filter(|&slot| self.slots[slot].is_some_and(is_stored))
            .map(Slot::Carried)
            .collect()
    }
}

impl PlayerContext<'_> {
    /// Puts a stack in the inventory, and drops at the player's feet what does not fit.
    pub fn give(&mut self, stack: ItemStack) {
        let player = self.player_mut();
        if let Some(left) = player.inventory.stow(stack) {
            let at = player.body.center();
            self.sim.drop_owned_item(at, left);
        }
    }

    /// Puts a stack that was found in the inventory, and tells the player. Returns what did not fit.
    pub(in crate::sim) fn collect(&mut self, stack: ItemStack) -> Option<ItemStack> {
        let left = self.player_mut().inventory.stow(stack);
        let taken = stack.with_count(stack.count - left.map_or(0, |left| left.count));
        if let Some(taken) = taken {
            self.emit(EventKind::Collected(self.id, taken));
        }
        left
    }

    /// Like [`Self::collect`], and drops at the player's feet what does not fit.
    pub(in crate::sim) fn collect_or_drop(&mut self, stack: ItemStack) {
        if let Some(left) = self.collect(stack) {
            self.give(left);
        }
    }

    pub(super) fn pick_creative(&mut self, item: &'static Item, slot: usize) -> Result<(), Refusal> {
        if !self.player().is_creative() {
            return Err(Refusal::NotCreative);
        }
        let old = self.slot_mut(Slot::Carried(slot))?.replace(ItemStack::new(item, 1));
        // What was there is kept if it was more than a sample.
        if let Some(old) = old
            && (old.count > 1 || old.wear > 0 || old.data.is_some())
        {
            self.give(old);
        }
        Ok(())
    }

    /// The slots of a container, if the player can get at it.
    fn container(&self, id: ContainerId) -> Option<&[Option<ItemStack>]> {
        Some(self.sim.dimension.slots(id)).filter(|slots| !slots.is_empty() && self.is_within_reach(id))
    }

    pub(super) fn move_items(&mut self, from: Slot, to: Slot, count: u8) -> Result<(), Refusal> {
        let mut source = *self.slot_mut(from)?;
        let mut target = *self.slot_mut(to)?;
        let Some(stack) = source.filter(|_| from != to) else { return Ok(()) };
        self.check_fit(to, stack.item)?;
        match target {
            Some(other) if !other.stacks_with(stack) || other.count >= other.item.stack => {
                if count < stack.count {
                    return Err(Refusal::NoRoom);
                }
                self.check_fit(from, other.item)?;
                std::mem::swap(&mut source, &mut target);
            }
            _ => {
                let moving = take(&mut source, count);
                let left = moving.and_then(|moving| put(&mut target, moving));
                source = stack.with_count(source.iter().chain(&left).map(|part| part.count).sum());
            }
        }
        self.set_slot(from, source)?;
        self.set_slot(to, target)
    }

    pub(super) fn quick_move(&mut self, from: Slot, open: Option<ContainerId>) -> Result<(), Refusal> {
        let Some(stack) = *self.slot_mut(from)? else { return Ok(()) };
        let mut targets: Vec<Slot> = match (from, open, stack.item.armor) {
            (Slot::Carried(_), Some(id), _) => {
                let slots = self.container(id).ok_or(Refusal::ContainerGone)?.len();
                (0..slots).map(|slot| Slot::Stored(id, slot)).collect()
            }
            (Slot::Carried(_), None, Some(armor)) => {
                return self.move_items(from, Slot::Armor(armor.slot as usize), stack.count);
            }
            (Slot::Carried(..HOTBAR_SLOTS), ..) => (HOTBAR_SLOTS..CARRIED_SLOTS).map(Slot::Carried).collect(),
            (Slot::Carried(_), ..) => (0..HOTBAR_SLOTS).map(Slot::Carried).collect(),
            (Slot::Armor(_) | Slot::Stored(..), ..) => {
                let left = self.player_mut().inventory.stow(stack);
                return if left == Some(stack) { Err(Refusal::NoRoom) } else { self.set_slot(from, left) };
            }
        };
        targets.retain(|&slot| self.check_fit(slot, stack.item).is_ok());
        let mut stacks = targets.iter().map(|&slot| self.slot_mut(slot).copied()).collect::<Result<Vec<_>, _>>()?;
        let left = slots::stow(&mut stacks, stack);
        if left == Some(stack) {
            return Err(if targets.is_empty() { Refusal::WrongSlot(stack.item) } else { Refusal::NoRoom });
        }
        for (slot, stack) in targets.into_iter().zip(stacks) {
            self.set_slot(slot, stack)?;
        }
        self.set_slot(from, left)
    }

    pub(super) fn take_all(&mut self, id: ContainerId) -> Result<(), Refusal> {
        let stored = self.container(id).ok_or(Refusal::ContainerGone)?;
        let filled = (0..stored.len()).filter(|&slot| stored[slot].is_some());
        self.quick_move_each(filled.map(|slot| Slot::Stored(id, slot)).collect(), id)
    }

    pub(super) fn store_matching(&mut self, id: ContainerId) -> Result<(), Refusal> {
        let stored = self.container(id).ok_or(Refusal::ContainerGone)?;
        self.quick_move_each(self.player().inventory.slots_matching(stored), id)
    }

    /// Moves as much as fits of each stack into or out of the `open` container. Is refused only if every stack is.
    fn quick_move_each(&mut self, stacks: Vec<Slot>, open: ContainerId) -> Result<(), Refusal> {
        let results: Vec<_> = stacks.into_iter().map(|from| self.quick_move(from, Some(open))).collect();
        if results.iter().any(Result::is_ok) { Ok(()) } else { results.into_iter().collect() }
    }

    pub(super) fn sort_items(&mut self, chest: Option<ContainerId>) -> Result<(), Refusal> {
        let Some(id) = chest else {
            slots::sort(&mut self.player_mut().inventory.slots[HOTBAR_SLOTS..]);
            return Ok(());
        };
        self.container(id).ok_or(Refusal::ContainerGone)?;
        let has_fixed_places =
            |pos| matches!(self.world().get(pos).behaviour(), Behaviour::Furnace | Behaviour::Crafter);
        if !id.block().is_some_and(has_fixed_places) {
            slots::sort(self.sim.dimension.slots_mut(id));
            self.sim.blocks().container_changed(id);
        }
        Ok(())
    }

    pub(super) fn throw(&mut self, from: Slot, count: u8) -> Result<(), Refusal> {
        let mut left = *self.slot_mut(from)?;
        let Some(stack) = take(&mut left, count) else { return Ok(()) };
        self.set_slot(from, left)?;
        let player = self.player();
        let at = player.eye() - DVec3::Y * 0.3;
        let velocity = player.look.forward() * THROW_SPEED + DVec3::Y * 2.0;
        let persistent = !player.is_creative();
        self.sim.spawn(at, EntityKind::Item { stack, persistent }).body.velocity = velocity;
        Ok(())
    }

    pub(super) fn wear_held(&mut self) {
        self.wear_slot(self.player().inventory.selected);
    }

    /// Wears what is in a slot by one use. Nothing wears in creative.
    pub(super) fn wear_slot(&mut self, slot: usize) {
        self.wear(Slot::Carried(slot));
    }

    /// Wears each piece of armour by one use. Wings wear only by gliding.
    pub(super) fn wear_armor(&mut self) {
        for place in 0..ARMOR_SLOTS {
            if self.player().inventory.armor[place].is_some_and(|worn| worn.item.ability != Some(Ability::Glide)) {
                self.wear(Slot::Armor(place));
            }
        }
    }

    pub(super) fn wear(&mut self, slot: Slot) {
        let Ok(&mut Some(stack)) = self.slot_mut(slot) else { return };
        let spare_uses = stack.perk(Perk::Durability);
        if self.player().is_creative() || spare_uses > 0.0 && self.sim.rng.chance(spare_uses / (1.0 + spare_uses)) {
            return;
        }
        if let Some(item) = self.slot_mut(slot).ok().and_then(slots::wear) {
            self.emit(EventKind::WornOut(self.id, item));
        }
    }

    /// Uses up one of what is in hand, and gives what is left of it. Nothing is used up in creative.
    pub(in crate::sim) fn spend_held(&mut self) {
        let remains = self.player().inventory.held().and_then(|held| self.world().content.remains(held.item));
        if !self.player().is_creative() {
            self.exchange_held(remains);
        }
    }

    /// Replaces one of what is in hand.
    pub(in crate::sim) fn exchange_held(&mut self, with: Option<&'static Item>) {
        let inventory = &mut self.player_mut().inventory;
        inventory.spend_held();
        let left = with.and_then(|item| put(&mut inventory.slots[inventory.selected], ItemStack::new(item, 1)));
        if let Some(left) = left {
            self.give(left);
        }
    }

    fn check_fit(&self, slot: Slot, item: &'static Item) -> Result<(), Refusal> {
        let fits = match slot {
            Slot::Armor(place) => item.armor.is_some_and(|armor| armor.slot as usize == place),
            Slot::Stored(ContainerId::Block(pos), place) => {
                let (state, container) = (self.world().get(pos), self.world().block_entity(pos));
                let is_shut = matches!(container, Some(BlockEntity::Container(grid)) if grid.is_disabled(place));
                !is_shut && state.hooks().accepts(self.world().content, state, place, item)
            }
            Slot::Stored(ContainerId::Cart(_), _) | Slot::Carried(_) => true,
        };
        if fits { Ok(()) } else { Err(Refusal::WrongSlot(item)) }
    }

    pub(super) fn set_slot(&mut self, slot: Slot, stack: Option<ItemStack>) -> Result<(), Refusal> {
        *self.slot_mut(slot)? = stack;
        if let Slot::Stored(id, _) = slot {
            self.sim.blocks().container_changed(id);
        }
        Ok(())
    }

    fn slot_mut(&mut self, slot: Slot) -> Result<&mut Option<ItemStack>, Refusal> {
        self.check_can_act()?;
        let found = match slot {
            Slot::Carried(place) => self.player_mut().inventory.slots.get_mut(place),
            Slot::Armor(place) => self.player_mut().inventory.armor.get_mut(place),
            Slot::Stored(id, _) if self.container(id).is_none() => None,
            Slot::Stored(id, place) => self.sim.dimension.slots_mut(id).get_mut(place),
        };
        found.ok_or(Refusal::ContainerGone)
    }
}
