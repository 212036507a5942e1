//! What hostiles do. Each attack has a windup in which the mob stands still and shows what is coming, long enough
//! for someone who turns with the arrow keys to step away or strike first.

use std::ops::Range;

use glam::DVec3;

use super::{Creature, Mob, SECOND, Sighting, THINKING_TICKS, WANDERING_RANGE};
use crate::content::{Habit, MobBehaviour};
use crate::sim::entities::Fate;
use crate::sim::{Archer, BlockHit, Damage, DamageCause, Difficulty, EntityKind, Event, EventKind, Sim};
use crate::space::BlockPos;

/// How long it hunts someone whom it no longer sees.
pub(super) const GRUDGE: u16 = 10 * SECOND;
/// From this far it notices a player in plain view, and from half as far one who sneaks.
const NOTICE: f64 = 16.0;
const PURSUIT: f64 = 24.0;
/// A chaser readies a blow within this distance, and it lands within [`BLOW_REACH`].
const CLOSE: f64 = 1.9;
const BLOW_REACH: f64 = 2.4;
const POUNCE_RANGE: Range<f64> = 3.8..5.0;
/// Blocks a second, forwards and upwards.
const POUNCE: (f64, f64) = (8.5, 6.0);
const BOW_RANGE: f64 = 12.0;
/// An archer backs away from a player who is nearer than this.
const ELBOW_ROOM: f64 = 5.0;
/// A bomber lights its fuse within this distance, and it goes out beyond [`FUSE_RANGE`].
const LIGHTING_RANGE: f64 = 2.6;
const FUSE_RANGE: f64 = 5.0;
/// In this much daylight, a mob that is calm by day is.
const CALMING_LIGHT: f32 = 9.0;

impl Mob {
    /// How far an attack has been readied, from 0 to 1.
    pub fn readiness(&self) -> f32 {
        (f32::from(self.windup) / f32::from(self.windup_ticks())).min(1.0)
    }

    fn windup_ticks(&self) -> u16 {
        match self.species.behaviour {
            MobBehaviour::Archer => SECOND,
            MobBehaviour::Bomber => 2 * SECOND,
            _ => SECOND / 2,
        }
    }

    /// Says whether the attack is due.
    fn wind_up(&mut self) -> bool {
        self.windup = self.windup.saturating_add(THINKING_TICKS);
        let is_due = self.windup >= self.windup_ticks();
        if is_due {
            self.windup = 0;
        }
        is_due
    }
}

impl Difficulty {
    /// The factor for a mob's damage, and the inverse of that for the time between its attacks.
    fn ferocity(self) -> f64 {
        match self {
            Self::Peaceful | Self::Easy => 0.65,
            Self::Normal => 1.0,
            Self::Hard => 1.4,
        }
    }
}

impl Sim {
    pub(super) fn think_as_hostile(&mut self, creature: &mut Creature) -> Fate {
        let (position, species) = (creature.body.position, creature.mob.species);
        let prey = self.nearest_player(position, PURSUIT, |player| !player.is_creative());
        let is_seen = prey.is_some_and(|prey| self.notices(creature, prey));
        if is_seen && !(species.has(Habit::CalmByDay) && self.sunlight(creature.body.feet()) >= CALMING_LIGHT) {
            creature.mob.timers.alert = GRUDGE;
        }
        let Some(prey) = prey.filter(|_| creature.mob.timers.alert > 0) else {
            creature.mob.windup = 0;
            return self.prowl(creature);
        };
        match species.behaviour {
            MobBehaviour::Bomber => return self.stalk(creature, prey, is_seen),
            MobBehaviour::Archer => self.snipe(creature, prey, is_seen),
            _ => self.chase(creature, prey, is_seen),
        }
        Fate::Stays
    }

    fn notices(&self, creature: &Creature, prey: Sighting) -> bool {
        let is_stealthy = self.player(prey.id).sneaking && creature.mob.timers.alert == 0;
        let is_clear = |point| BlockHit::between(&self.dimension.world, creature.eye(), point).is_none();
        prey.distance <= if is_stealthy { NOTICE / 2.0 } else { NOTICE } && is_clear(prey.eye)
    }

    /// In the dark it drifts towards the nearest player. Out of everyone's way, a wild one is gone before long.
    fn prowl(&mut self, creature: &mut Creature) -> Fate {
        if creature.mob.timers.idle > 0 || creature.mob.navigation.is_busy() {
            return Fate::Stays;
        }
        creature.mob.timers.idle = self.roll_seconds(4..=10);
        let is_day = self.sunlight(creature.body.feet()) >= CALMING_LIGHT;
        let player = self.nearest_player(creature.body.position, WANDERING_RANGE, |_| true);
        let is_astray = player.is_none_or(|player| is_day && player.distance > NOTICE);
        if is_astray && !creature.mob.persistent && self.rng.chance(0.2) {
            return Fate::Goes;
        }
        if let Some(player) = player {
            let keenness = if self.sky.day == 1 { 0.2 } else { 0.6 };
            let is_drawn = !is_day && !self.player(player.id).is_creative() && self.rng.chance(keenness);
            self.wander(creature, is_drawn.then_some(player.body.position));
        }
        Fate::Stays
    }

    fn chase(&mut self, creature: &mut Creature, prey: Sighting, is_seen: bool) {
        let is_ready = creature.mob.timers.attack_cooldown == 0;
        let is_close = is_seen && prey.distance <= CLOSE;
        let is_level = (prey.body.position.y - creature.body.position.y).abs() < 1.0;
        let can_pounce = creature.mob.species.has(Habit::Leaps) && creature.body.on_ground && is_level && is_seen;
        let pounces = can_pounce && POUNCE_RANGE.contains(&prey.distance);
        if creature.mob.windup == 0 && !is_close && !(is_ready && pounces) {
            return creature.mob.navigation.seek(prey.body.feet(), 1.0);
        }
        creature.watch(prey.eye);
        if !is_ready || !creature.mob.wind_up() {
            return;
        }
        self.recover(creature.mob, SECOND);
        if is_seen && prey.distance <= BLOW_REACH {
            let cause = DamageCause::Mob(&creature.mob.species.name);
            self.hurt_player(prey.id, Damage::from_point(self.might(creature.mob), cause, creature.body.position));
        } else if can_pounce {
            creature.body.velocity = creature.mob.facing.forward() * POUNCE.0 + DVec3::Y * POUNCE.1;
            creature.body.on_ground = false;
            self.recover(creature.mob, SECOND / 3);
        }
    }

    fn snipe(&mut self, creature: &mut Creature, prey: Sighting, is_seen: bool) {
        let (position, is_ready) = (creature.body.position, creature.mob.timers.attack_cooldown == 0);
        if !is_seen || prey.distance > BOW_RANGE + if creature.mob.windup > 0 { 2.0 } else { 0.0 } {
            creature.mob.windup = 0;
            return creature.mob.navigation.seek(prey.body.feet(), 1.0);
        }
        if !is_ready && prey.distance < ELBOW_ROOM {
            if !creature.mob.navigation.is_busy() {
                let away = (position - prey.body.position).with_y(0.0).normalize_or(DVec3::X);
                creature.mob.navigation.roam(BlockPos::containing(position + away * 3.0), 0.75);
            }
            return;
        }
        creature.watch(prey.eye);
        if is_ready && creature.mob.wind_up() {
            self.recover(creature.mob, 3 * SECOND);
            let stray = self.rng.scatter() * prey.distance * 0.09 / self.options.difficulty.ferocity();
            let arrow = EntityKind::Arrow { damage: self.might(creature.mob), archer: Archer::Mob, item: None };
            self.shoot(creature.eye(), prey.body.center().lerp(prey.eye, 0.4) + stray, arrow);
        }
    }

    fn stalk(&mut self, creature: &mut Creature, prey: Sighting, is_seen: bool) -> Fate {
        let is_lit = creature.mob.windup > 0;
        if !is_seen || prey.distance > if is_lit { FUSE_RANGE } else { LIGHTING_RANGE } {
            creature.mob.windup = creature.mob.windup.saturating_sub(2 * THINKING_TICKS);
            if !is_lit {
                creature.mob.navigation.seek(prey.body.feet(), 1.0);
            }
            return Fate::Stays;
        }
        if !is_lit {
            self.events.push(Event { at: creature.body.center(), kind: EventKind::Hissed(prey.id) });
        }
        creature.watch(prey.eye);
        if !creature.mob.wind_up() {
            return Fate::Stays;
        }
        let power = f64::from(creature.mob.species.damage) * self.options.difficulty.ferocity().sqrt();
        self.explode(creature.body.center(), power);
        Fate::Goes
    }

    fn might(&self, mob: &Mob) -> u8 {
        (f64::from(mob.species.damage) * self.options.difficulty.ferocity()).round() as u8
    }

    fn recover(&self, mob: &mut Mob, ticks: u16) {
        mob.timers.attack_cooldown = (f64::from(ticks) / self.options.difficulty.ferocity()) as u16;
    }
}
