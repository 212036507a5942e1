//! The effects that a player is under.

use super::{Player, PlayerContext, Vitals};
use crate::content::{Ability, Dose, Effect};
use crate::sim::{Damage, DamageCause, TICKS_PER_SECOND};
use crate::space::BlockPos;
use crate::world::World;

/// The ticks between the points that the first level of an effect gives or takes.
const HEALING_TICKS: u32 = 2 * TICKS_PER_SECOND;
const POISON_TICKS: u32 = 3 * TICKS_PER_SECOND / 2;
const WITHER_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// The exertion that each level of hunger adds in a tick.
const HUNGER: f32 = 0.3 / TICKS_PER_SECOND as f32;

/// Below this level of sky light, a player is under ground.
const CAVE_LIGHT: u8 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ActiveEffect {
    pub effect: Effect,
    pub level: u8,
    /// The ticks left, at least 1.
    pub ticks: u32,
}

/// Each effect is there at most once.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ActiveEffects(pub Vec<ActiveEffect>);

impl ActiveEffects {
    /// The level of an effect, or 0.
    #[inline]
    pub fn level(&self, effect: Effect) -> u8 {
        self.0.iter().find(|active| active.effect == effect).map_or(0, |active| active.level)
    }

    pub fn has(&self, effect: Effect) -> bool {
        self.level(effect) > 0
    }

    /// The factor for the speed of walking.
    pub fn pace(&self) -> f64 {
        (1.0 + 0.2 * f64::from(self.level(Effect::Speed))) * (1.0 - 0.18 * f64::from(self.level(Effect::Slowness)))
    }

    /// A stronger dose takes the place of a weaker one, and of equal ones the longer stays.
    pub(super) fn add(&mut self, Dose { effect, level, seconds }: Dose) {
        let new = ActiveEffect { effect, level, ticks: u32::from(seconds) * TICKS_PER_SECOND };
        match self.0.iter_mut().find(|active| active.effect == effect) {
            Some(old) if (old.level, old.ticks) < (level, new.ticks) => *old = new,
            None if new.ticks > 0 => self.0.push(new),
            _ => {}
        }
    }
}

impl Player {
    /// A miner's lamp helps only where little of the sky's light comes.
    pub fn sees_in_the_dark(&self, world: &World) -> bool {
        let is_under_ground = world.light(BlockPos::containing(self.eye())).sky() < CAVE_LIGHT;
        self.effects.has(Effect::NightVision) || is_under_ground && self.inventory.has(Ability::Lamp)
    }
}

impl PlayerContext<'_> {
    /// A harmful dose does nothing to a player who cannot be hurt.
    pub fn take_dose(&mut self, dose: Dose) {
        let player = self.player_mut();
        match dose.effect {
            effect if player.is_dead() || effect.is_harmful() && !player.is_vulnerable() => {}
            Effect::InstantHealth => player.vitals.heal(dose.instant_points()),
            Effect::InstantDamage => self.hurt(Damage::new(dose.instant_points(), DamageCause::Magic)),
            _ => player.effects.add(dose),
        }
    }

    pub(super) fn tick_effects(&mut self) {
        let player = self.player_mut();
        let mut harm = None;
        for &mut ActiveEffect { effect, level, ref mut ticks } in &mut player.effects.0 {
            *ticks -= 1;
            let is_due = |interval: u32| ticks.is_multiple_of(interval / u32::from(level));
            match effect {
                Effect::Regeneration if is_due(HEALING_TICKS) => player.vitals.heal(1),
                // Poison leaves the last two points.
                Effect::Poison if is_due(POISON_TICKS) && player.vitals.health > 2 => harm = Some(DamageCause::Poison),
                Effect::Wither if is_due(WITHER_TICKS) => harm = Some(DamageCause::Wither),
                Effect::Hunger => player.vitals.exert(HUNGER * f32::from(level)),
                Effect::WaterBreathing => player.vitals.breath = Vitals::BREATH,
                _ => {}
            }
        }
        player.effects.0.retain(|active| active.ticks > 0);
        if let Some(cause) = harm {
            self.hurt(Damage::new(1, cause));
        }
    }
}
