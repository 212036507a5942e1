//! Hurting a player, and what protects one: a shield, armour, effects and a totem.

use glam::DVec3;

use crate::content::{Ability, Activity, Dose, Effect, Perk, Tag};
use crate::sim::player::vitals::INVULNERABLE_TICKS;
use crate::sim::{
    Damage, DamageCause, EventKind, Feat, Force, MobEvent, Player, PlayerContext, TICKS_PER_SECOND, slots,
};
use crate::space::BlockPos;
use crate::world::World;

/// A shield covers this many degrees to each side of the way that the player faces.
const SHIELD_ANGLE: f64 = 75.0;
/// The ticks for which a heavy attack keeps the shield down.
const GUARD_BREAK_TICKS: u32 = 3 * TICKS_PER_SECOND;
/// The share of a blow that each point of armour takes off. It is half as much for an attack that is not light.
const ARMOR_SHARE: f64 = 0.04;
/// The greatest share that enchantments take off.
const MAX_PERK_SHARE: f64 = 0.8;
/// The share that each level of resistance takes off.
const RESISTANCE_SHARE: f64 = 0.2;
/// The speed of a knockback, in blocks a second, and about how many blocks that throws a player.
const KNOCKBACK: f64 = 5.0;
const KNOCKBACK_DISTANCE: f64 = 2.0;
/// No knockback throws a player towards a drop of more than this many blocks.
const SAFE_DROP: i32 = 6;
/// What a totem leaves a player with.
const TOTEM_HEALTH: u8 = 6;
const TOTEM_DOSES: [Dose; 2] = [
    Dose { effect: Effect::Regeneration, level: 2, seconds: 20 },
    Dose { effect: Effect::FireResistance, level: 1, seconds: 40 },
];

/// What came of an attack on a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlowOutcome {
    Landed,
    /// The shield stopped it.
    Blocked,
    /// The shield stopped it, and was knocked aside.
    BrokeGuard,
    /// Nothing could hurt the player just then.
    Missed,
}

impl Player {
    /// The share of the damage that gets past armour, enchantments and effects.
    fn exposure_to(&self, damage: Damage) -> f64 {
        if damage.cause.is_fiery() && self.effects.has(Effect::FireResistance) {
            return 0.0;
        }
        if matches!(damage.cause, DamageCause::Void | DamageCause::Hunger) {
            return 1.0;
        }
        let per_point = match damage.force {
            _ if !damage.cause.is_blow() => 0.0,
            Force::Light => ARMOR_SHARE,
            Force::Heavy | Force::Unblockable => ARMOR_SHARE / 2.0,
        };
        let special = match damage.cause {
            DamageCause::Fall => self.inventory.armor_perk(Perk::SoftLanding),
            cause if cause.is_fiery() => self.inventory.armor_perk(Perk::FireProtection),
            _ => 0.0,
        };
        (1.0 - per_point * f64::from(self.inventory.armor_points()))
            * (1.0 - (self.inventory.armor_perk(Perk::Protection) + special).min(MAX_PERK_SHARE))
            * (1.0 - RESISTANCE_SHARE * f64::from(self.effects.level(Effect::Resistance))).max(0.0)
    }

    /// Throws the player back, but not over a cliff or into lava: there is no saving oneself in mid-air by keyboard.
    fn knock_back(&mut self, world: &World, from: DVec3, strength: f64) {
        let way = (self.body.position - from).with_y(0.0).normalize_or_zero();
        let steps = (2.0 * KNOCKBACK_DISTANCE * strength).ceil() as u8 + 1;
        let passed = (1..=steps).map(|step| BlockPos::containing(self.body.center() + way * f64::from(step) / 2.0));
        let is_safe = passed.take_while(|&pos| !world.get(pos.above()).is_solid()).all(|pos| {
            let mut below = (0..=SAFE_DROP + 1).map(|down| world.get(pos.offset(0, -down, 0)));
            below.find(|state| state.is_solid() || state.is_fluid()).is_some_and(|ground| !ground.has(Tag::Lava))
        });
        if is_safe && strength > 0.0 {
            self.body.knock_back(from, KNOCKBACK, strength);
        }
    }
}

impl PlayerContext<'_> {
    /// Only a player in survival can be hurt.
    pub fn hurt(&mut self, damage: Damage) {
        if damage.amount > 0 {
            self.take_blow(damage);
        }
    }

    /// Hurts the player, and tells what came of it. An attack that takes no health can still land.
    pub(in crate::sim) fn take_blow(&mut self, damage: Damage) -> BlowOutcome {
        let player = self.player();
        // A blow does not soften the fall that follows it, nor poison. The longer protection after respawning does.
        let is_gradual = damage.cause.is_gradual();
        let ignored_protection = if is_gradual || damage.cause == DamageCause::Fall { INVULNERABLE_TICKS } else { 0 };
        let exposure = player.exposure_to(damage);
        if !player.is_vulnerable()
            || player.is_dead()
            || player.vitals.invulnerable_ticks > ignored_protection
            || exposure == 0.0
        {
            return BlowOutcome::Missed;
        }
        if let Some(from) = damage.from
            && damage.force != Force::Unblockable
            && player.is_blocking()
            && player.angle_to(from) <= SHIELD_ANGLE
        {
            return self.block(damage, from);
        }
        if damage.amount == 0 {
            return BlowOutcome::Landed;
        }
        if damage.cause.is_blow() {
            self.wear_armor();
        }
        // A part of a point is lost as often as its size says, so that every point of armour counts.
        let amount = f64::from(damage.amount) * exposure;
        let amount = amount as u8 + u8::from(self.sim.rng.chance(amount.fract()));
        let (player, world) = self.player_and_world();
        player.vitals.health = player.vitals.health.saturating_sub(amount);
        player.vitals.regen_timer = 0;
        player.vitals.burning = player.vitals.burning.max(u32::from(damage.fire_seconds) * TICKS_PER_SECOND);
        player.sleeping = false;
        if !is_gradual {
            player.vitals.invulnerable_ticks = INVULNERABLE_TICKS;
            if let Some(from) = damage.from {
                player.knock_back(world, from, damage.knockback);
            }
        }
        self.emit(EventKind::Hurt(self.id, Damage { amount, ..damage }));
        if self.player().vitals.health == 0 && !self.cheat_death(damage.cause) {
            self.die(damage.cause);
        }
        BlowOutcome::Landed
    }

    fn block(&mut self, damage: Damage, from: DVec3) -> BlowOutcome {
        if let Some(shield) = self.player().inventory.slot_with(Ability::Shield) {
            self.wear_slot(shield);
        }
        self.record(Feat::Did(Activity::Block));
        if damage.force == Force::Light {
            self.emit(MobEvent::Blocked(self.id).into());
            return BlowOutcome::Blocked;
        }
        let (player, world) = self.player_and_world();
        player.combat.shield_cooldown = GUARD_BREAK_TICKS;
        player.knock_back(world, from, damage.knockback);
        self.emit(MobEvent::GuardBroken(self.id).into());
        BlowOutcome::BrokeGuard
    }

    /// Uses up a totem in place of the player's life. Returns whether there was one. None is wasted on the void.
    fn cheat_death(&mut self, cause: DamageCause) -> bool {
        let player = self.player_mut();
        let slot = player
            .inventory
            .slot_with(Ability::Undying)
            .filter(|_| !matches!(cause, DamageCause::Void | DamageCause::Command));
        let Some(totem) = slot.and_then(|slot| slots::take(&mut player.inventory.slots[slot], 1)) else { return false };
        player.vitals.health = TOTEM_HEALTH;
        player.vitals.burning = 0;
        player.vitals.invulnerable_ticks = 2 * TICKS_PER_SECOND;
        player.effects.0.retain(|active| !active.effect.is_harmful());
        for dose in TOTEM_DOSES {
            self.take_dose(dose);
        }
        self.emit(MobEvent::Saved(self.id, totem.item).into());
        true
    }
}
