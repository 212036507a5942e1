//! Health, food and breath.

use glam::DVec3;

use super::{Player, PlayerContext};
use crate::content::property::LIT;
use crate::content::{Effect, Perk, State, Tag};
use crate::sim::{Damage, DamageCause, Difficulty, TICKS_PER_SECOND};
use crate::space::BlockPos;
use crate::world::World;

const SECOND: u32 = TICKS_PER_SECOND;
/// The ticks after being hurt in which nothing else hurts.
pub(super) const INVULNERABLE_TICKS: u32 = SECOND / 2;
/// The ticks between points of health regained when fed, or lost when starving.
const REGEN_TICKS: u32 = 4 * SECOND;
/// The exertion that uses up one point of food.
pub(super) const EXERTION_A_POINT: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vitals {
    /// Points of health, up to [`Self::FULL`].
    pub health: u8,
    /// Points of food, up to [`Self::FULL`].
    pub food: u8,
    /// The exertion left before the next point of food goes. A meal adds to it.
    pub energy: f32,
    /// The ticks of air left, up to [`Self::BREATH`].
    pub breath: u32,
    /// The ticks until the flames go out.
    pub burning: u32,
    /// The ticks since health last changed, or could have.
    pub regen_timer: u32,
    /// The ticks in which nothing can hurt.
    pub invulnerable_ticks: u32,
}

impl Default for Vitals {
    fn default() -> Self {
        Self {
            health: Self::FULL,
            food: Self::FULL,
            energy: 20.0,
            breath: Self::BREATH,
            burning: 0,
            regen_timer: 0,
            invulnerable_ticks: 0,
        }
    }
}

impl Vitals {
    pub const FULL: u8 = 20;
    pub const BREATH: u32 = 15 * SECOND;

    pub fn can_sprint(&self) -> bool {
        self.food > 6
    }

    /// Whether the player has just been hurt, and so is not in control.
    pub fn is_reeling(&self) -> bool {
        (INVULNERABLE_TICKS / 2..=INVULNERABLE_TICKS).contains(&self.invulnerable_ticks)
    }

    pub fn heal(&mut self, points: u8) {
        self.health = self.health.saturating_add(points).min(Self::FULL);
    }

    pub(super) fn exert(&mut self, amount: f32) {
        self.energy -= amount;
    }

    /// Returns whether hunger hurts in this tick.
    fn digest(&mut self, difficulty: Difficulty) -> bool {
        self.exert(0.5 / (60 * SECOND) as f32);
        if self.energy < 0.0 {
            self.energy += EXERTION_A_POINT;
            if difficulty != Difficulty::Peaceful {
                self.food = self.food.saturating_sub(1);
            }
        }
        self.regen_timer = self.regen_timer.saturating_add(1) % REGEN_TICKS;
        if self.regen_timer != 0 {
            return false;
        }
        if difficulty == Difficulty::Peaceful {
            self.food = (self.food + 1).min(Self::FULL);
        }
        if self.food >= 16 && self.health < Self::FULL {
            self.health += 1;
            self.exert(2.0);
        }
        let least = match difficulty {
            Difficulty::Peaceful | Difficulty::Easy => 10,
            Difficulty::Normal => 1,
            Difficulty::Hard => 0,
        };
        self.food == 0 && self.health > least
    }
}

impl Player {
    /// The hot block that the player is in, or stands on without sneaking.
    pub(super) fn heat(&self, world: &World) -> Option<&'static State> {
        let floor =
            (self.body.on_ground && !self.sneaking).then(|| BlockPos::containing(self.body.position - DVec3::Y * 0.2));
        let mut touched = floor.into_iter().chain([self.body.feet()]).map(|pos| world.get(pos));
        touched.find(|state| state.has(Tag::Hot) && state.get(LIT) != Some(false))
    }
}

impl PlayerContext<'_> {
    pub(super) fn tick_vitals(&mut self) {
        let now = self.sim.now;
        let is_whole_second = now.is_multiple_of(SECOND.into());
        let difficulty = self.sim.options.difficulty;
        let (player, world) = self.player_and_world();
        let body = player.body;
        let eye = player.eye_height();
        player.vitals.invulnerable_ticks = player.vitals.invulnerable_ticks.saturating_sub(1);
        if !player.is_vulnerable() {
            let Vitals { health, food, invulnerable_ticks, .. } = player.vitals;
            player.vitals = Vitals { health, food, invulnerable_ticks, ..Vitals::default() };
            return;
        }
        let breath_lasts = 1 + player.inventory.armor_perk(Perk::Breath) as u64;
        let heat = player.heat(world);
        let is_fireproof = player.effects.has(Effect::FireResistance);
        let vitals = &mut player.vitals;
        let is_under_water = body.fluid_at(world, eye).is_some_and(|fluid| fluid.has(Tag::Water));
        vitals.breath = if is_under_water {
            vitals.breath.saturating_sub(now.is_multiple_of(breath_lasts).into())
        } else {
            (vitals.breath + 6).min(Vitals::BREATH)
        };
        let fluid = body.fluid_at(world, 0.05);
        let lava = fluid.filter(|fluid| fluid.has(Tag::Lava));
        vitals.burning = match (lava, fluid) {
            _ if is_fireproof => 0,
            (Some(_), _) => 4 * SECOND,
            (_, Some(_)) => 0,
            _ if heat.is_some_and(|hot| !hot.is_solid()) && vitals.burning < 2 * SECOND => vitals.burning + 2 * SECOND,
            _ => vitals.burning.saturating_sub(1),
        };
        let harms = [
            lava.map(|lava| Damage::new(4, DamageCause::Block(lava.block))),
            (vitals.breath == 0 && is_whole_second).then_some(Damage::new(2, DamageCause::Drowning)),
            (vitals.burning % SECOND == 1 || heat.is_some() && is_whole_second)
                .then_some(Damage::new(1, DamageCause::Fire)),
            body.touching(world, Tag::Prickly).map(|thorn| Damage::new(1, DamageCause::Block(thorn.block))),
            vitals.digest(difficulty).then_some(Damage::new(1, DamageCause::Hunger)),
        ];
        for damage in harms.into_iter().flatten() {
            self.hurt(damage);
        }
    }
}
