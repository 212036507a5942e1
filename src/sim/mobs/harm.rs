//! What hurts and kills mobs.

use glam::DVec3;

use super::{Mob, SECOND, THINKING_TICKS};
use crate::content::{Habit, MobBehaviour, Tag};
use crate::sim::context::SimContext;
use crate::sim::{Body, Damage, DamageCause, Difficulty, EntityId, EntityKind, EventKind};
use crate::space::BlockPos;

/// The ticks for which a hurt mob is stunned and invulnerable. It is shorter than the time between a player's blows.
const HURT_TICKS: u16 = SECOND / 3;
/// The speed of a knockback, in blocks a second.
const KNOCKBACK: f64 = 4.5;
/// A mob that burns by day catches fire in this much daylight.
const SCORCHING_LIGHT: f32 = 14.5;

impl Mob {
    /// Returns whether the mob was hurt.
    fn take_damage(&mut self, amount: u8) -> bool {
        let is_hurt = self.timers.hurt == 0 && amount > 0;
        if is_hurt {
            self.health = self.health.saturating_sub(amount);
            self.timers.hurt = HURT_TICKS;
        }
        is_hurt
    }
}

pub(in crate::sim) fn hurt(context: &mut SimContext, id: EntityId, damage: Damage) {
    let Some(entity) = context.dimension.entities.get_mut(&id) else { return };
    let EntityKind::Mob(mob) = &mut entity.kind else { return };
    if mob.species.behaviour == MobBehaviour::Unknown || !mob.take_damage(damage.amount) {
        return;
    }
    mob.timers.alert = mob.brain().alert_ticks;
    mob.navigation.halt();
    if mob.brain().flinches && context.options.difficulty != Difficulty::Hard {
        mob.windup = 0;
    }
    if let Some(from) = damage.from {
        entity.body.knock_back(from, KNOCKBACK);
    }
    if mob.health > 0 {
        return;
    }
    let body = entity.body;
    let mob = mob.clone();
    context.dimension.entities.remove(&id);
    die(context, &body, &mob);
    if let DamageCause::Player(slayer) = damage.cause
        && let Some(player) = context.players.all.get_mut(&slayer)
    {
        player.stats.slain = player.stats.slain.saturating_add(1);
    }
}

/// Reports the death of a mob that has been removed, and drops its loot. The young have none.
pub(super) fn die(context: &mut SimContext, body: &Body, mob: &Mob) {
    context.emit(body.center(), EventKind::MobDied);
    if !mob.is_young() {
        for stack in context.rng.loot(&mob.species.loot.drops) {
            context.drop_item(body.center(), stack);
        }
    }
}

/// Applies lava, thorns, fire and the sun to a mob, and lifts it out of a block that was built over it.
pub(super) fn feel_surroundings(context: &SimContext, body: &mut Body, mob: &mut Mob) {
    let world = &context.dimension.world;
    let feet = body.feet();
    if world.get(feet).opaque {
        body.position.y = f64::from(feet.y + 1);
    }
    let fluid = body.fluid_at(world, 0.05);
    let is_in_lava = fluid.is_some_and(|fluid| fluid.has(Tag::Lava));
    let is_scorched = mob.species.has(Habit::BurnsByDay)
        && context.sky.rain() < 0.5
        && context.sunlight(BlockPos::containing(body.center())) >= SCORCHING_LIGHT;
    if fluid.is_some() && !is_in_lava {
        mob.timers.burning = 0;
    } else if (is_in_lava || is_scorched) && mob.timers.burning < 2 * SECOND {
        mob.timers.burning += 2 * SECOND;
    }
    if is_in_lava {
        mob.take_damage(4);
    } else if body.velocity != DVec3::ZERO && body.touching(world, Tag::Prickly).is_some() {
        mob.take_damage(1);
    }
    // Flames do not start the hurt timer, or they would shield the mob from blows.
    if (1..=THINKING_TICKS).contains(&(mob.timers.burning % SECOND)) {
        mob.health = mob.health.saturating_sub(1);
    }
}
