//! What hurts and kills mobs.

use glam::DVec3;

use super::animal::FRIGHT;
use super::hostile::GRUDGE;
use super::{Creature, Mob, SECOND, THINKING_TICKS};
use crate::content::{Habit, MobBehaviour, Tag};
use crate::sim::{Body, Damage, DamageCause, Difficulty, EntityId, EntityKind, PuffKind, Sim};
use crate::space::BlockPos;

/// Shorter than the time between a player's blows.
const REELING: u16 = SECOND / 3;
/// Blocks a second.
const KNOCKBACK: f64 = 4.5;
/// The daylight in which a mob burns.
const SCORCHING_LIGHT: f32 = 14.5;

impl Mob {
    /// Says whether it was hurt.
    pub(super) fn suffer(&mut self, amount: u8) -> bool {
        let is_hurt = self.timers.hurt == 0 && amount > 0;
        if is_hurt {
            self.health = self.health.saturating_sub(amount);
            self.timers.hurt = REELING;
        }
        is_hurt
    }
}

impl Sim {
    pub(in crate::sim) fn hurt_mob(&mut self, id: EntityId, damage: Damage) {
        let Some(entity) = self.dimension.entities.get_mut(&id) else { return };
        let EntityKind::Mob(mob) = &mut entity.kind else { return };
        if mob.species.behaviour == MobBehaviour::Unknown || !mob.suffer(damage.amount) {
            return;
        }
        mob.timers.alert = if mob.species.is_hostile() { GRUDGE } else { FRIGHT };
        mob.navigation.halt();
        if mob.species.behaviour != MobBehaviour::Bomber && self.options.difficulty != Difficulty::Hard {
            mob.windup = 0;
        }
        if let Some(from) = damage.from {
            entity.body.knock_back(from, KNOCKBACK);
        }
        if mob.health > 0 {
            return;
        }
        let (body, mob) = (entity.body, mob.clone());
        self.dimension.entities.remove(&id);
        self.leave_remains(&body, &mob);
        if let DamageCause::Player(slayer) = damage.cause
            && let Some(player) = self.players.get_mut(&slayer)
        {
            player.stats.slain = player.stats.slain.saturating_add(1);
        }
    }

    pub(super) fn leave_remains(&mut self, body: &Body, mob: &Mob) {
        self.events.push(crate::sim::Event { at: body.center(), kind: crate::sim::EventKind::MobDied });
        self.puff(body.center(), PuffKind::Death);
        for stack in self.rng.loot(mob.species.loot.drops.iter().filter(|_| !mob.is_young())) {
            self.scatter_item(body.center(), stack, false);
        }
    }

    /// Lava, thorns, fire, the sun, and being built over.
    pub(super) fn endure(&self, creature: &mut Creature) {
        let Creature { body, mob, .. } = creature;
        let feet = body.feet();
        if self.dimension.world.get(feet).opaque {
            body.position.y = f64::from(feet.y + 1);
        }
        let fluid = body.fluid_at(&self.dimension.world, 0.05);
        let is_in_lava = fluid.is_some_and(|fluid| fluid.has(Tag::Lava));
        let is_scorched = mob.species.has(Habit::BurnsByDay)
            && self.sky.rain() < 0.5
            && self.sunlight(BlockPos::containing(body.center())) >= SCORCHING_LIGHT;
        if fluid.is_some() && !is_in_lava {
            mob.timers.burning = 0;
        } else if (is_in_lava || is_scorched) && mob.timers.burning < 2 * SECOND {
            mob.timers.burning += 2 * SECOND;
        }
        if is_in_lava {
            mob.suffer(4);
        } else if body.velocity != DVec3::ZERO && body.touching(&self.dimension.world, Tag::Prickly).is_some() {
            mob.suffer(1);
        }
        // Flames do not make it reel, or they would shield it from blows.
        if (1..=THINKING_TICKS).contains(&(mob.timers.burning % SECOND)) {
            mob.health = mob.health.saturating_sub(1);
        }
    }
}
