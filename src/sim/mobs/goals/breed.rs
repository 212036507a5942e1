//! An animal that has been fed goes to another that has, and they have a young one.

use super::GoalResult;
use super::idle::{NOTICE_RANGE, WANDERING_RANGE};
use crate::content::{Activity, Item, Species};
use crate::sim::mobs::context::MobContext;
use crate::sim::mobs::{Mob, SECOND};
use crate::sim::{Dimension, EntityId, Feat, Refusal};
use crate::space::BlockPos;

/// The ticks for which a fed animal looks for a mate.
const LOVE: u16 = 30 * SECOND;
const BREED_COOLDOWN: u16 = 3 * 60 * SECOND;
/// The ticks until a young animal is grown up.
const YOUTH: u16 = 10 * 60 * SECOND;
/// The ticks that a meal from a player's hand takes off an animal's youth.
const MEAL: u16 = 60 * SECOND;
/// Animals mate within this distance.
const MATING_RANGE: f64 = 1.5;
/// An animal will not breed among this many mobs within [`NOTICE_RANGE`].
const MAX_TOGETHER: usize = 32;

pub fn breed(context: &mut MobContext) -> GoalResult {
    if context.mob.timers.love == 0 {
        return GoalResult::Pass;
    }
    let Some(mate) = context.nearest_kin(NOTICE_RANGE, |kin| kin.is_in_love) else { return GoalResult::Pass };
    if mate.position.distance(context.body.position) > MATING_RANGE {
        context.seek(BlockPos::containing(mate.position), 0.7);
    } else if let Some(mate) = context.other_mob_mut(mate.id).filter(|mate| mate.timers.love > 0) {
        finish_mating(mate);
        finish_mating(context.mob);
        let mut young = young_of(context.mob.species);
        young.taming.owner.clone_from(&context.mob.taming.owner);
        context.spawn(young);
        if let Some(breeder) = context.nearest_player(WANDERING_RANGE, |_| true) {
            context.sim.acting(breeder.id).record(Feat::Did(Activity::Breed));
        }
    }
    GoalResult::Busy
}

pub(in crate::sim) fn young_of(species: &'static Species) -> Mob {
    let mut young = Mob::new(species);
    young.timers.youth = YOUTH;
    young
}

fn finish_mating(parent: &mut Mob) {
    parent.timers.love = 0;
    parent.timers.breed_cooldown = BREED_COOLDOWN;
    parent.halt();
}

/// Offers an entity an item. `None` if the entity is no animal that eats it.
pub(in crate::sim) fn feed(
    dimension: &mut Dimension,
    id: EntityId,
    food: &'static Item,
) -> Option<Result<(), Refusal>> {
    let entity = dimension.entities.get_mut(&id)?;
    let is_crowded = dimension.mob_index.near(entity.body.position, NOTICE_RANGE).count() >= MAX_TOGETHER;
    let mob = entity.mob_mut().filter(|mob| !mob.species.is_hostile() && mob.species.food.contains(&food))?;
    if mob.is_young() {
        mob.timers.youth = mob.timers.youth.saturating_sub(MEAL);
    } else if mob.taming.owner.is_some() && mob.health < mob.species.health {
        // The meal only heals a tame animal that is hurt.
    } else if mob.timers.love > 0 || mob.timers.breed_cooldown > 0 {
        return Some(Err(Refusal::Sated(&mob.species.name)));
    } else if is_crowded {
        return Some(Err(Refusal::Crowded));
    } else {
        mob.timers.love = LOVE;
    }
    mob.persistent = true;
    mob.health = mob.species.health;
    mob.timers.alert = 0;
    Some(Ok(()))
}
