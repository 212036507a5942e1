//! What animals do: flee, breed, follow food, graze and wander, in that order of urgency.

use super::{Creature, Mob, SECOND, STROLL, THINKING_TICKS, WANDERING_RANGE};
use crate::content::{Habit, Tag};
use crate::sim::{EntityId, Player, PlayerId, Refusal, Sim};
use crate::space::{BlockPos, Look};

/// Short, since running after an animal is hard by keyboard.
pub(super) const FRIGHT: u16 = 3 * SECOND / 2;
const LOVE: u16 = 30 * SECOND;
const BREED_COOLDOWN: u16 = 3 * 60 * SECOND;
const YOUTH: u16 = 10 * 60 * SECOND;
/// What a meal from a player's hand takes off a youth.
const MEAL: u16 = 60 * SECOND;
/// From this far an animal notices food, a mate, its herd or a player to look at.
const NOTICE: f64 = 10.0;
/// How near it comes to a player.
const SHYNESS: f64 = 2.5;
/// Nothing is born among this many mobs within [`NOTICE`].
const MAX_TOGETHER: usize = 32;
const GRAZING_PITCH: f64 = -65.0;

impl Sim {
    pub(super) fn think_as_animal(&mut self, creature: &mut Creature) {
        let (position, species) = (creature.body.position, creature.mob.species);
        if species.has(Habit::Skittish) && self.crowd.kin(creature, NOTICE / 2.0, |kin| kin.is_reeling).is_some() {
            creature.mob.timers.alert = FRIGHT;
        }
        if creature.mob.timers.alert > 0 {
            return self.flee(creature);
        }
        if creature.mob.timers.love > 0
            && let Some(mate) = self.crowd.kin(creature, NOTICE, |kin| kin.is_in_love)
        {
            if mate.position.distance(position) > 1.5 {
                return creature.mob.navigation.seek(BlockPos::containing(mate.position), 0.7);
            }
            return self.breed(creature, mate.id);
        }
        let has_food = |player: &Player| player.inventory.held().is_some_and(|held| species.food.contains(&held.item));
        match self.nearest_player(position, NOTICE, has_food) {
            Some(player) if player.distance > SHYNESS => creature.mob.navigation.seek(player.body.feet(), 1.0),
            Some(player) => creature.watch(player.eye),
            None => self.pass_time(creature),
        }
    }

    fn flee(&mut self, creature: &mut Creature) {
        let position = creature.body.position;
        if !creature.mob.navigation.is_busy() || creature.mob.navigation.pace < 1.0 {
            let threat = self.nearest_player(position, NOTICE, |_| true).map_or(position, |it| it.body.position);
            let away = ((position - threat).normalize_or_zero() + self.rng.scatter() * 0.4).with_y(0.0);
            creature.mob.navigation.roam(BlockPos::containing(position + away.normalize_or_zero() * 4.0), 1.0);
        }
    }

    fn pass_time(&mut self, creature: &mut Creature) {
        let (position, species, is_young) = (creature.body.position, creature.mob.species, creature.mob.is_young());
        let was_grazing = creature.mob.facing.pitch == GRAZING_PITCH;
        if is_young && was_grazing {
            creature.mob.timers.youth = creature.mob.timers.youth.saturating_sub(2 * THINKING_TICKS);
        }
        if creature.mob.timers.idle > 0 || creature.mob.navigation.is_busy() {
            return;
        }
        creature.mob.timers.idle = self.roll_seconds(4..=12);
        let Some(player) = self.nearest_player(position, WANDERING_RANGE, |_| true) else { return };
        let has_pasture =
            species.has(Habit::Grazes) && self.dimension.world.get(creature.body.feet().below()).has(Tag::Soil);
        let is_curious = species.has(Habit::Curious) && player.distance < NOTICE;
        if has_pasture && !was_grazing && self.rng.chance(0.6) {
            creature.mob.facing = Look::new(creature.mob.facing.yaw, GRAZING_PITCH);
        } else if player.distance < 2.0 * SHYNESS && self.rng.chance(0.5) {
            creature.watch(player.eye);
        } else if is_curious && self.rng.chance(0.5) {
            // It stops short of where a blow that is meant for a block would land on it.
            let beside = player.body.position + (position - player.body.position).normalize_or_zero() * 4.5;
            creature.mob.navigation.roam(BlockPos::containing(beside), STROLL);
        } else {
            let seeks_company = is_young || species.has(Habit::Herds);
            let company = self.crowd.kin(creature, 1.5 * NOTICE, |kin| seeks_company && !kin.is_young);
            self.wander(creature, company.map(|kin| kin.position));
        }
    }

    fn breed(&mut self, creature: &mut Creature, mate: EntityId) {
        let mate = self.dimension.entities.get_mut(&mate).and_then(|entity| entity.mob_mut());
        let Some(mate) = mate.filter(|mate| mate.timers.love > 0) else { return };
        for parent in [mate, &mut *creature.mob] {
            (parent.timers.love, parent.timers.breed_cooldown) = (0, BREED_COOLDOWN);
            parent.navigation.halt();
        }
        let mut young = Mob::new(creature.mob.species);
        young.timers.youth = YOUTH;
        self.spawn(creature.body.position, young.into());
    }

    /// Offers a mob what the player holds. `None` if that is not its food.
    pub(in crate::sim) fn feed(&mut self, id: PlayerId, animal: EntityId) -> Option<Result<(), Refusal>> {
        let held = self.player(id).inventory.held()?.item;
        let entity = self.dimension.entities.get_mut(&animal)?;
        let is_crowded = self.crowd.near(entity.body.position, NOTICE).count() >= MAX_TOGETHER;
        let mob = entity.mob_mut().filter(|mob| !mob.species.is_hostile() && mob.species.food.contains(&held))?;
        match () {
            _ if mob.is_young() => mob.timers.youth = mob.timers.youth.saturating_sub(MEAL),
            _ if mob.timers.love > 0 || mob.timers.breed_cooldown > 0 => {
                return Some(Err(Refusal::Sated(&mob.species.name)));
            }
            _ if is_crowded => return Some(Err(Refusal::Crowded)),
            _ => mob.timers.love = LOVE,
        }
        (mob.persistent, mob.health, mob.timers.alert) = (true, mob.species.health, 0);
        self.spend_held(id);
        Some(Ok(()))
    }
}
