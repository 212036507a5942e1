//! Experience, which a player earns by fighting, mining and trading, and spends in levels.

use super::PlayerContext;
use crate::content::Perk;
use crate::sim::EventKind;

/// A player's points of experience.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Experience(pub u32);

impl Experience {
    pub const MAX_LEVEL: u32 = 999;

    /// The points that it takes to reach a level from nothing. Each level takes two more than the last.
    const fn points_for(level: u32) -> u32 {
        level * (level + 6)
    }

    pub const fn of_level(level: u32) -> Self {
        Self(Self::points_for(level))
    }

    pub fn level(self) -> u32 {
        ((self.0.saturating_add(9)).isqrt() - 3).min(Self::MAX_LEVEL)
    }

    /// How far it is to the next level, from 0 to 1.
    pub fn progress(self) -> f64 {
        let (reached, next) = (Self::points_for(self.level()), Self::points_for(self.level() + 1));
        (f64::from(self.0 - reached) / f64::from(next - reached)).min(1.0)
    }

    /// What is left after paying `levels`, with the same progress towards the next.
    pub(super) fn less(self, levels: u32) -> Self {
        let level = self.level().saturating_sub(levels);
        let span = Self::points_for(level + 1) - Self::points_for(level);
        if levels == 0 { self } else { Self(Self::points_for(level) + (f64::from(span) * self.progress()) as u32) }
    }
}

impl PlayerContext<'_> {
    /// The points first mend what has Mending, and the rest go to the player.
    pub fn gain_experience(&mut self, mut points: u32) {
        let player = self.player_mut();
        if !player.is_vulnerable() || player.is_dead() {
            return;
        }
        for stack in player.inventory.armor.iter_mut().chain(&mut player.inventory.slots).flatten() {
            let rate = stack.perk(Perk::Mending) as u32;
            if rate > 0 {
                let spent = points.min(u32::from(stack.wear).div_ceil(rate));
                stack.wear = u32::from(stack.wear).saturating_sub(spent * rate) as u16;
                points -= spent;
            }
        }
        let before = player.experience.level();
        player.experience.0 = player.experience.0.saturating_add(points);
        let level = player.experience.level();
        if level > before {
            self.emit(EventKind::LevelReached(self.id, level));
        }
    }
}
