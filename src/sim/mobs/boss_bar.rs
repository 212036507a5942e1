//! The bar that shows how a great fight stands.

use glam::DVec3;

use super::goals::{HEALING_RANGE, crystals_near};
use super::index::nearest_to;
use super::{DragonPhase, Mob};
use crate::content::{Habit, MobBehaviour};
use crate::sim::{Dimension, Entity, EntityKind};
use crate::space::Look;

/// The bars of a dragon and of a guardian that is awake show within these distances, in blocks.
const DRAGON_RANGE: f64 = 128.0;
const GUARDIAN_RANGE: f64 = 24.0;

#[derive(Clone, Debug, PartialEq)]
pub struct BossBar {
    pub label: String,
    /// From 0 to 1. In a siege it is the share of the wave that is left.
    pub share_of_health: f32,
    /// What to do now, in a few words.
    pub hint: String,
    /// Where the thing to go for now is: the nearest crystal while the dragon flies, the boss, or the nearest raider.
    pub position: Option<DVec3>,
    /// The name of that thing.
    pub target: String,
}

impl Dimension {
    /// The dragon, the guardian or the siege that someone at `position` is fighting.
    pub fn boss_near(&self, position: DVec3) -> Option<BossBar> {
        let entities = self.mob_index.landmarks().iter().filter_map(|id| self.entities.get(id));
        let bars = entities
            .filter_map(|entity| Some((entity.body.position.distance(position), self.bar_of(entity, position)?)));
        bars.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, bar)| bar)
    }

    fn bar_of(&self, entity: &Entity, viewer: DVec3) -> Option<BossBar> {
        if let EntityKind::Village(village) = &entity.kind {
            return village.siege.as_ref()?.bar(self, entity.body.feet(), viewer);
        }
        let (mob, distance) = (entity.mob()?, entity.body.position.distance(viewer));
        let hint = match mob.species.behaviour {
            MobBehaviour::Dragon if distance <= DRAGON_RANGE => self.dragon_hint(mob, entity.body.position, viewer),
            _ if distance <= GUARDIAN_RANGE && mob.timers.alert > 0 => guardian_hint(mob).to_owned(),
            _ => return None,
        };
        let share_of_health = (f32::from(mob.health) / f32::from(mob.species.health)).min(1.0);
        let is_circling = mob.species.behaviour == MobBehaviour::Dragon && mob.dragon.phase == DragonPhase::Circling;
        let home = mob.home.map_or(entity.body.position, |home| home.center());
        let crystals =
            self.mob_index.near(home, HEALING_RANGE).filter(|other| other.species.behaviour == MobBehaviour::Crystal);
        let crystal = is_circling.then(|| nearest_to(viewer, crystals)).flatten();
        let (position, target) =
            crystal.map_or((entity.body.center(), mob.species), |crystal| (crystal.center(), crystal.species));
        Some(BossBar {
            label: mob.species.label(),
            share_of_health,
            hint,
            position: Some(position),
            target: target.label(),
        })
    }

    fn dragon_hint(&self, dragon: &Mob, position: DVec3, viewer: DVec3) -> String {
        match (dragon.dragon.phase, crystals_near(self, dragon.home.map_or(position, |home| home.center()))) {
            (DragonPhase::Perched, _) => "It is down: use your sword".to_owned(),
            (DragonPhase::Landing, _) => "It is landing by the fountain".to_owned(),
            (DragonPhase::Circling, 0) => {
                format!("It is to the {}: shoot it", Look::along((position - viewer).with_y(0.0)).compass().name())
            }
            (DragonPhase::Circling, 1) => "Shoot the last crystal on the pillars".to_owned(),
            (DragonPhase::Circling, count) => format!("Shoot the {count} crystals that heal it"),
        }
    }
}

fn guardian_hint(mob: &Mob) -> &'static str {
    match mob.species.has(Habit::Shelled) {
        _ if mob.is_stunned() => "It is off balance: strike now",
        true => "Armoured: strike just after it attacks",
        false => "Avoid its attack, then strike",
    }
}
