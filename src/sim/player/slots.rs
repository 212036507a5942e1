//! Moving items between slots. Nothing is ever held in between, so nothing can be lost or seen twice.

use glam::DVec3;

use super::inventory::{self, CARRIED_SLOTS, HOTBAR_SLOTS, put, take};
use super::{PlayerId, REACH};
use crate::content::{Item, ItemStack};
use crate::sim::{EntityKind, Event, EventKind, Refusal, Sim};
use crate::space::BlockPos;
use crate::world::{BlockEntity, Furnace};

/// Blocks a second.
const THROW_SPEED: f64 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Carried(usize),
    Armor(usize),
    /// In the chest or furnace there.
    Stored(BlockPos, usize),
}

impl Sim {
    /// Puts a stack in the inventory, and drops at the player's feet what does not fit.
    pub fn give(&mut self, id: PlayerId, stack: ItemStack) {
        let player = self.player_mut(id);
        if let Some(left) = player.inventory.stow(stack) {
            let at = player.body.center();
            self.scatter_item(at, left, true);
        }
    }

    /// Puts a stack that was found in the inventory, and tells the player. Returns what did not fit.
    pub(in crate::sim) fn collect(&mut self, id: PlayerId, stack: ItemStack) -> Option<ItemStack> {
        let left = self.player_mut(id).inventory.stow(stack);
        let taken = stack.with_count(stack.count - left.map_or(0, |left| left.count));
        self.events.extend(
            taken.map(|taken| Event { at: self.players[&id].body.center(), kind: EventKind::Collected(id, taken) }),
        );
        left
    }

    pub(super) fn conjure(&mut self, id: PlayerId, item: &'static Item, slot: usize) -> Result<(), Refusal> {
        self.player(id).is_creative().then_some(()).ok_or(Refusal::NotCreative)?;
        let old = self.slot_mut(id, Slot::Carried(slot))?.replace(ItemStack::new(item, 1));
        // What was there is kept if it was more than a sample.
        old.into_iter().filter(|old| old.count > 1 || old.wear > 0).for_each(|old| self.give(id, old));
        Ok(())
    }

    /// The chest or furnace at `pos`, if the player can get at it.
    fn container(&self, id: PlayerId, pos: BlockPos) -> Option<&BlockEntity> {
        let is_near = pos.center().distance(self.player(id).eye()) <= REACH + 2.0;
        self.dimension.world.block_entity(pos).filter(|block_entity| is_near && !block_entity.slots().is_empty())
    }

    pub(super) fn move_items(&mut self, id: PlayerId, from: Slot, to: Slot, count: u8) -> Result<(), Refusal> {
        let (mut source, mut target) = (*self.slot_mut(id, from)?, *self.slot_mut(id, to)?);
        let Some(stack) = source.filter(|_| from != to) else { return Ok(()) };
        self.check_fit(to, stack.item)?;
        match target {
            Some(other) if !other.stacks_with(stack) || other.count >= other.item.stack => {
                (count >= stack.count).then_some(()).ok_or(Refusal::NoRoom)?;
                self.check_fit(from, other.item)?;
                std::mem::swap(&mut source, &mut target);
            }
            _ => {
                let moving = take(&mut source, count);
                let left = moving.and_then(|moving| put(&mut target, moving));
                source = stack.with_count(source.iter().chain(&left).map(|part| part.count).sum());
            }
        }
        self.set_slot(id, from, source)?;
        self.set_slot(id, to, target)
    }

    pub(super) fn send_items(&mut self, id: PlayerId, from: Slot, open: Option<BlockPos>) -> Result<(), Refusal> {
        let Some(stack) = *self.slot_mut(id, from)? else { return Ok(()) };
        let mut targets: Vec<Slot> = match (from, open, stack.item.armor) {
            (Slot::Carried(_), Some(pos), _) => {
                let slots = self.container(id, pos).ok_or(Refusal::ContainerGone)?.slots().len();
                (0..slots).map(|slot| Slot::Stored(pos, slot)).collect()
            }
            (Slot::Carried(_), None, Some(armor)) => {
                return self.move_items(id, from, Slot::Armor(armor.slot as usize), stack.count);
            }
            (Slot::Carried(..HOTBAR_SLOTS), ..) => (HOTBAR_SLOTS..CARRIED_SLOTS).map(Slot::Carried).collect(),
            (Slot::Carried(_), ..) => (0..HOTBAR_SLOTS).map(Slot::Carried).collect(),
            _ => (0..CARRIED_SLOTS).map(Slot::Carried).collect(),
        };
        targets.retain(|&slot| self.check_fit(slot, stack.item).is_ok());
        let mut stacks = targets.iter().map(|&slot| self.slot_mut(id, slot).copied()).collect::<Result<Vec<_>, _>>()?;
        let left = inventory::stow(&mut stacks, stack);
        if left == Some(stack) {
            return Err(if targets.is_empty() { Refusal::WrongSlot(stack.item) } else { Refusal::NoRoom });
        }
        targets.into_iter().zip(stacks).chain([(from, left)]).try_for_each(|(slot, now)| self.set_slot(id, slot, now))
    }

    pub(super) fn sort_items(&mut self, id: PlayerId, chest: Option<BlockPos>) -> Result<(), Refusal> {
        let Some(pos) = chest else {
            inventory::sort(&mut self.player_mut(id).inventory.slots[HOTBAR_SLOTS..]);
            return Ok(());
        };
        self.container(id, pos).ok_or(Refusal::ContainerGone)?;
        if let Some(BlockEntity::Chest(slots)) = self.dimension.world.block_entity_mut(pos) {
            inventory::sort(&mut slots[..]);
        }
        Ok(())
    }

    pub(super) fn throw(&mut self, id: PlayerId, from: Slot, count: u8) -> Result<(), Refusal> {
        let mut left = *self.slot_mut(id, from)?;
        let Some(stack) = take(&mut left, count) else { return Ok(()) };
        self.set_slot(id, from, left)?;
        let player = self.player(id);
        let (at, velocity) = (player.eye() - DVec3::Y * 0.3, player.look.forward() * THROW_SPEED + DVec3::Y * 2.0);
        let persistent = !player.is_creative();
        self.spawn(at, EntityKind::Item { stack, persistent }).body.velocity = velocity;
        Ok(())
    }

    /// Wears what is in hand by one use. Nothing wears in creative.
    pub(super) fn wear_held(&mut self, id: PlayerId) {
        let player = self.player_mut(id);
        if !player.is_creative() {
            let worn_out = inventory::wear(&mut player.inventory.slots[player.inventory.selected]);
            self.events.extend(
                worn_out.map(|item| Event { at: self.players[&id].body.center(), kind: EventKind::WornOut(id, item) }),
            );
        }
    }

    /// Uses up one of what is in hand, and gives what is left of it. Nothing is used up in creative.
    pub(in crate::sim) fn spend_held(&mut self, id: PlayerId) {
        let remains = self.player(id).inventory.held().and_then(|held| self.dimension.world.content.remains(held.item));
        if !self.player(id).is_creative() {
            self.exchange_held(id, remains);
        }
    }

    /// Replaces one of what is in hand.
    pub(in crate::sim) fn exchange_held(&mut self, id: PlayerId, with: Option<&'static Item>) {
        let inventory = &mut self.player_mut(id).inventory;
        inventory.spend_held();
        let left = with.and_then(|item| put(&mut inventory.slots[inventory.selected], ItemStack::new(item, 1)));
        left.into_iter().for_each(|left| self.give(id, left));
    }

    fn check_fit(&self, slot: Slot, item: &'static Item) -> Result<(), Refusal> {
        let fits = match slot {
            Slot::Armor(place) => item.armor.is_some_and(|armor| armor.slot as usize == place),
            Slot::Stored(pos, place)
                if matches!(self.dimension.world.block_entity(pos), Some(BlockEntity::Furnace(_))) =>
            {
                match place {
                    Furnace::INPUT => self.dimension.world.content.smelting(item).is_some(),
                    Furnace::FUEL => item.fuel > 0.0,
                    _ => false,
                }
            }
            _ => true,
        };
        fits.then_some(()).ok_or(Refusal::WrongSlot(item))
    }

    fn set_slot(&mut self, id: PlayerId, slot: Slot, stack: Option<ItemStack>) -> Result<(), Refusal> {
        *self.slot_mut(id, slot)? = stack;
        if let Slot::Stored(pos, _) = slot {
            self.container_changed(pos);
        }
        Ok(())
    }

    fn slot_mut(&mut self, id: PlayerId, slot: Slot) -> Result<&mut Option<ItemStack>, Refusal> {
        let found = match slot {
            _ if self.player(id).is_dead() => return Err(Refusal::Dead),
            Slot::Carried(place) => self.player_mut(id).inventory.slots.get_mut(place),
            Slot::Armor(place) => self.player_mut(id).inventory.armor.get_mut(place),
            Slot::Stored(pos, _) if self.container(id, pos).is_none() => None,
            Slot::Stored(pos, place) => {
                self.dimension.world.block_entity_mut(pos).and_then(|it| it.slots_mut().get_mut(place))
            }
        };
        found.ok_or(Refusal::ContainerGone)
    }
}
