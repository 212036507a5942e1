//! What hurts mobs, and how they take it.

use glam::DVec3;

use super::goals::{alert_ticks, provoke, provoke_kin};
use super::{Mob, MobEvent, SECOND, THINKING_TICKS, death, places};
use crate::content::{Answer, AttackKind, Effect, Habit, MobBehaviour, Tag};
use crate::sim::context::SimContext;
use crate::sim::{Body, Damage, DamageCause, Difficulty, EntityId, EntityKind, EventKind};
use crate::space::BlockPos;

/// The ticks for which a hurt mob is stunned and invulnerable. It is shorter than the time between a player's blows.
const HURT_TICKS: u16 = SECOND / 3;
/// The speed of a knockback, in blocks a second.
const KNOCKBACK: f64 = 4.5;
/// A mob that burns by day catches fire in this much daylight.
const SCORCHING_LIGHT: f32 = 14.5;
/// The ticks until a mob attacks again after a blow has stopped what it was readying.
const INTERRUPTION: u16 = SECOND;

impl Mob {
    /// Returns whether the mob was hurt.
    fn take_damage(&mut self, amount: u16) -> bool {
        let is_hurt = self.timers.hurt == 0 && amount > 0;
        if is_hurt {
            self.health = self.health.saturating_sub(amount);
            self.timers.hurt = HURT_TICKS;
        }
        is_hurt
    }

    fn is_fireproof(&self) -> bool {
        self.species.has(Habit::Fireproof) || self.effects.has(Effect::FireResistance)
    }

    /// Whether a shell or scales turn most of the damage.
    fn turns_aside(&self, damage: Damage) -> bool {
        let is_shut = self.species.has(Habit::Shelled) && !self.is_exposed();
        damage.from.is_some() && (is_shut || self.is_perched() && damage.is_missile)
    }

    /// The health that the damage takes. A stunned mob without a shell loses half as much again.
    fn loss_from(&self, damage: Damage) -> u16 {
        let amount = u16::from(damage.amount);
        match self.species.behaviour {
            _ if damage.cause == DamageCause::Command => u16::MAX,
            _ if damage.cause.is_fiery() && self.is_fireproof() => 0,
            _ if self.turns_aside(damage) => amount.min(1),
            MobBehaviour::Dragon if damage.is_missile => amount.div_ceil(2),
            _ if self.is_stunned() && !self.species.has(Habit::Shelled) => amount + amount / 2,
            _ => amount,
        }
    }

    /// Has a blow stop the attack that the mob is readying, if it can.
    fn flinch(&mut self, difficulty: Difficulty) {
        let Some(attack) = self.attack().filter(|_| self.windup > 0) else { return };
        let is_firm = attack.is_heavy || attack.kind == AttackKind::Explode || self.species.has(Habit::Steadfast);
        if attack.answer == Answer::StrikeFirst {
            self.windup = 0;
            self.timers.attack_cooldown = INTERRUPTION;
        } else if !is_firm && difficulty != Difficulty::Hard {
            self.windup = 0;
        }
    }
}

pub(in crate::sim) fn hurt(context: &mut SimContext, id: EntityId, damage: Damage) {
    let Some(entity) = context.dimension.entities.get_mut_in_place(id) else { return };
    let (EntityKind::Mob(mob), body) = (&mut entity.kind, &mut entity.body) else { return };
    let species = mob.species;
    let striker = if let DamageCause::Player(player) = damage.cause { Some(player) } else { None };
    let name = striker.and_then(|player| context.players.all.get(&player)).map(|player| player.name.clone());
    if damage.is_missile && species.has(Habit::Teleports) {
        if let Some(name) = &name {
            provoke(mob, name);
        }
        let (from, world) = (body.center(), &context.dimension.world);
        if let Some(feet) = places::free_place_near(world, context.rng, species, body.position, 3.0..8.0) {
            *body = Body::new(feet.floor_center(), body.width, body.height);
            mob.halt();
            context.dimension.entities.note_move(id);
            return context.emit(from, MobEvent::Puffed(species.rgb).into());
        }
    }
    let (loss, has_glanced) = (mob.loss_from(damage), mob.turns_aside(damage));
    let is_hurt = mob.take_damage(if species.behaviour == MobBehaviour::Unknown { 0 } else { loss });
    // A snowball does no harm, but is felt.
    let is_pelted = damage.amount == 0 && damage.is_missile && species.behaviour != MobBehaviour::Unknown;
    if !is_hurt && !is_pelted {
        return;
    }

    match &name {
        Some(name) => provoke(mob, name),
        None if species.has(Habit::Neutral) => {}
        None => mob.timers.alert = alert_ticks(species),
    }
    mob.fight.foe = damage.attacker.or(mob.fight.foe.filter(|_| name.is_none()));
    mob.routine.is_asleep = false;
    if !mob.is_fireproof() {
        mob.timers.burning = mob.timers.burning.max(u16::from(damage.fire_seconds) * SECOND);
    }
    mob.flinch(context.options.difficulty);
    if !species.has(Habit::Steadfast) && !species.has(Habit::Rooted) {
        mob.halt();
        if let Some(from) = damage.from.filter(|_| mob.fight.dash_ticks == 0) {
            body.knock_back(from, KNOCKBACK, damage.knockback);
        }
    }

    let (body, slain, is_young) = (*body, (mob.health == 0).then(|| mob.clone()), mob.is_young());
    if slain.is_none() {
        context.emit(body.center(), EventKind::MobHurt { species, is_young });
    }
    if let Some(player) = striker.filter(|_| has_glanced && slain.is_none()) {
        context.emit(body.center(), EventKind::Mob(MobEvent::Glanced(player, species)));
    }
    if let Some(name) = name.filter(|_| species.has(Habit::Rallies)) {
        provoke_kin(context.dimension, body.position, &|other| other == species, &name);
    }
    if let Some(mob) = slain {
        context.dimension.entities.remove(&id);
        death::die(context, &body, &mob);
    }
}

/// Applies lava, thorns, fire and the sun to a mob, and lifts it out of a block that was built over it.
pub(super) fn feel_surroundings(context: &SimContext, body: &mut Body, mob: &mut Mob) {
    if mob.species.behaviour == MobBehaviour::Dragon {
        return;
    }
    let world = &context.dimension.world;
    let feet = body.feet();
    if world.get(feet).opaque {
        body.position.y = f64::from(feet.y + 1);
    }
    let fluid = body.fluid_at(world, 0.05);
    let is_in_lava = fluid.is_some_and(|fluid| fluid.has(Tag::Lava)) && !mob.is_fireproof();
    let is_scorched = mob.species.has(Habit::BurnsByDay)
        && world.dimension.has_sky()
        && context.sky.rain() < 0.5
        && context.sunlight(BlockPos::containing(body.center())) >= SCORCHING_LIGHT;
    if fluid.is_some() && !is_in_lava {
        mob.timers.burning = 0;
    } else if (is_in_lava || is_scorched || world.get(feet).has(Tag::Hot) && !mob.is_fireproof())
        && mob.timers.burning < 2 * SECOND
    {
        mob.timers.burning += 2 * SECOND;
    }
    if is_in_lava {
        mob.take_damage(4);
    } else if body.velocity != DVec3::ZERO
        && !mob.species.has(Habit::Flies)
        && body.touching(world, Tag::Prickly).is_some()
    {
        mob.take_damage(1);
    }
    // Flames do not start the hurt timer, or they would shield the mob from blows.
    if (1..=THINKING_TICKS).contains(&(mob.timers.burning % SECOND)) {
        mob.health = mob.health.saturating_sub(1);
    }
}
