//! What the place key does to a mob: trading, taming, shearing, milking, saddling, riding and feeding.

use crate::content::{Activity, Item, ItemUse, MobBehaviour};
use crate::sim::{
    EntityId, EventKind, Feat, Mob, MobEvent, MobRefusal, PlayerContext, Refusal, TICKS_PER_SECOND, mobs,
};

/// The treats that tame an animal.
const TREATS_TO_TAME: u8 = 3;
/// The ticks in which a fleece grows back.
const REGROWTH: u16 = 3 * 60 * TICKS_PER_SECOND as u16;

impl PlayerContext<'_> {
    /// `None` if there is nothing to do with the entity, so that the held item is used as usual.
    pub(in crate::sim) fn handle_mob(&mut self, target: EntityId) -> Option<Result<(), Refusal>> {
        let held = self.player().held_item();
        let mob = self.sim.dimension.entities.get(&target)?.mob()?;
        let (species, is_tame) = (mob.species, mob.taming.owner.is_some());
        let r#use = held.and_then(|item| item.r#use);
        let outcome = match held {
            Some(item) if !is_tame && species.tamed_with.contains(&item) => {
                self.give_treat(target);
                Ok(())
            }
            Some(item) if species.food.contains(&item) => return self.feed_animal(target, item),
            Some(item) if species.milking.is_some_and(|milking| milking.with == item) => self.milk(target),
            _ if r#use == Some(ItemUse::Shear) && !species.fleece.drops.is_empty() => self.shear(target),
            // A weapon is not put away for whoever walks past.
            _ if matches!(r#use, Some(ItemUse::Shoot | ItemUse::Throw | ItemUse::Teleport | ItemUse::Drink)) => {
                return None;
            }
            _ if mob.merchant.is_some() => {
                self.emit(EventKind::OpenedTrades(self.id, target));
                Ok(())
            }
            Some(item)
                if r#use != Some(ItemUse::Saddle) && (item.food > 0 || item.places.is_some() || r#use.is_some()) =>
            {
                return None;
            }
            _ => match species.behaviour {
                MobBehaviour::Pet | MobBehaviour::Mount if !is_tame => Err(MobRefusal::Wild(species)),
                MobBehaviour::Pet => self.command(target),
                MobBehaviour::Mount => self.saddle_or_ride(target, r#use == Some(ItemUse::Saddle)),
                _ => return None,
            },
        };
        Some(outcome.map_err(Refusal::Mob))
    }

    fn handled(&mut self, id: EntityId) -> &mut Mob {
        self.sim.dimension.entities.get_mut(&id).and_then(|entity| entity.mob_mut()).expect("it was aimed at just now")
    }

    fn handled_adult(&mut self, id: EntityId) -> Result<&mut Mob, MobRefusal> {
        let mob = self.handled(id);
        if mob.is_young() { Err(MobRefusal::TooYoung(mob.species)) } else { Ok(mob) }
    }

    fn emit_at_mob(&mut self, id: EntityId, event: MobEvent) {
        self.sim.emit(self.sim.dimension.entities[&id].body.center(), event.into());
    }

    fn feed_animal(&mut self, id: EntityId, food: &'static Item) -> Option<Result<(), Refusal>> {
        let outcome = mobs::feed(self.sim.dimension, id, food)?;
        if outcome.is_ok() {
            self.spend_held();
        }
        Some(outcome)
    }

    fn give_treat(&mut self, id: EntityId) {
        self.spend_held();
        let (player, name) = (self.id, self.player().name.clone());
        let mob = self.handled(id);
        let species = mob.species;
        mob.taming.treats = mob.taming.treats.saturating_add(1);
        mob.persistent = true;
        mob.timers.alert = 0;
        let still_needed = TREATS_TO_TAME.saturating_sub(mob.taming.treats);
        if still_needed > 0 {
            return self.emit_at_mob(id, MobEvent::Treated(player, species, still_needed));
        }
        mob.taming.owner = Some(name);
        mob.home = None;
        mob.health = species.health;
        self.emit_at_mob(id, MobEvent::Tamed(player, species));
        self.record(Feat::Tamed(species));
    }

    fn command(&mut self, id: EntityId) -> Result<(), MobRefusal> {
        let (player, name) = (self.id, self.player().name.clone());
        let mob = self.handled(id);
        if let Some(owner) = mob.taming.owner.as_ref().filter(|owner| **owner != name) {
            return Err(MobRefusal::Owned(mob.species, owner.clone()));
        }
        mob.taming.is_sitting = !mob.taming.is_sitting;
        let event = MobEvent::Commanded { player, species: mob.species, is_sitting: mob.taming.is_sitting };
        self.emit_at_mob(id, event);
        Ok(())
    }

    /// Anyone may ride a mount that is tame.
    fn saddle_or_ride(&mut self, id: EntityId, holds_saddle: bool) -> Result<(), MobRefusal> {
        let mob = self.handled_adult(id)?;
        if mob.taming.is_saddled {
            mob.home = None;
            self.mount(id);
        } else if holds_saddle {
            mob.taming.is_saddled = true;
            self.emit_at_mob(id, MobEvent::Saddled(self.id));
            self.spend_held();
        } else {
            return Err(MobRefusal::Unsaddled(mob.species));
        }
        Ok(())
    }

    fn milk(&mut self, id: EntityId) -> Result<(), MobRefusal> {
        let milking = self.handled_adult(id)?.species.milking;
        self.exchange_held(milking.map(|milking| milking.gives));
        Ok(())
    }

    fn shear(&mut self, id: EntityId) -> Result<(), MobRefusal> {
        let mob = self.handled_adult(id)?;
        if mob.is_shorn() {
            return Err(MobRefusal::Shorn(mob.species));
        }
        mob.regrowth = REGROWTH;
        let fleece = &mob.species.fleece.drops;
        for stack in self.sim.rng.loot(fleece) {
            if let Some(left) = self.collect(stack) {
                self.sim.drop_item(self.player().body.center(), left);
            }
        }
        self.wear_held();
        self.record(Feat::Did(Activity::Shear));
        Ok(())
    }
}
