//! What passes between a player and mobs: blows given and taken, and what the place key does to a mob.

mod attacking;
mod harm;
mod targeting;
mod throwing;
mod using_mobs;

use glam::DVec3;

pub use harm::BlowOutcome;

use super::{Player, PlayerContext};
use crate::content::{Ability, Answer, Habit, Species};
use crate::sim::{MobEvent, Warning};
use crate::space::{Face, Look};

/// A warning names its answer this many times.
const LESSONS: u8 = 5;
/// What is within this many degrees of the way that a player faces is in their view.
const VIEW_ANGLE: f64 = 45.0;
/// From above, what is within this many blocks is in view in the smallest window.
const VIEW_FROM_ABOVE: f64 = 8.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct CombatState {
    /// The ticks until the shield can be raised again.
    pub shield_cooldown: u32,
    /// How often the player has been told the answer to each warning, by the name of the species and the warning's words.
    pub lessons: Vec<(String, u8)>,
}

impl CombatState {
    pub const MAX_LESSONS: usize = 256;
}

impl Player {
    /// Whether the player's shield is up. Sneaking raises one that is carried.
    pub fn is_blocking(&self) -> bool {
        self.sneaking && self.busy == 0 && self.combat.shield_cooldown == 0 && self.inventory.has(Ability::Shield)
    }

    /// The angle between the way that the player faces and the way to a point, seen from above, in degrees.
    fn angle_to(&self, point: DVec3) -> f64 {
        self.look.yaw_to(Look::along(point - self.body.position).yaw).abs()
    }
}

impl PlayerContext<'_> {
    /// Runs after the player has moved.
    pub(super) fn tick_combat(&mut self) {
        let combat = &mut self.player_mut().combat;
        combat.shield_cooldown = combat.shield_cooldown.saturating_sub(1);
        self.stop_at_enemies();
    }

    /// Takes back the part of the last move that went into a hostile, so that the player slides round it.
    fn stop_at_enemies(&mut self) {
        let (player, dimension) = (self.player(), &*self.sim.dimension);
        let mut body = player.body;
        if !player.is_vulnerable() || body.position == body.previous {
            return;
        }
        for other in
            dimension.mob_index.near(body.position, 3.0).filter(|mob| mob.is_enemy && !mob.species.has(Habit::Flies))
        {
            let (gap, room) = (other.position - body.position, (other.species.width + body.width) / 2.0);
            let is_level = gap.y < body.height && -gap.y < other.species.height - 0.2;
            let (way, distance) = gap.with_y(0.0).normalize_and_length();
            let intrusion = (body.position - body.previous).dot(way).min(room - distance);
            if is_level && distance > 0.0 && intrusion > 0.0 && dimension.entities.contains_key(&other.id) {
                body.shove(&dimension.world, Face::East, -way.x * intrusion);
                body.shove(&dimension.world, Face::South, -way.z * intrusion);
            }
        }
        self.player_mut().body = body;
    }

    /// Warns of an attack that a mob at `from` is readying. Once the player has learned its answer, there is a warning
    /// only of a boss, or of a mob that is out of view.
    pub(in crate::sim) fn warn(
        &mut self,
        species: &'static Species,
        text: &'static str,
        answer: Answer,
        is_melee: bool,
        from: DVec3,
    ) {
        let (id, player) = (self.id, self.player_mut());
        let answer = match answer {
            Answer::Block if !player.inventory.has(Ability::Shield) => {
                if is_melee {
                    Answer::BackAway
                } else {
                    Answer::StepAside
                }
            }
            answer => answer,
        };
        let (subject, lessons) = (format!("{} {text}", species.name), &mut player.combat.lessons);
        let is_new = match lessons.iter().position(|(known, _)| *known == subject) {
            Some(index) if lessons[index].1 >= LESSONS => false,
            Some(index) => {
                lessons[index].1 += 1;
                true
            }
            None => {
                if lessons.len() < CombatState::MAX_LESSONS {
                    lessons.push((subject, 1));
                }
                true
            }
        };
        let answer = (is_new || species.has(Habit::Boss)).then_some(answer);
        let is_out_of_view = match player.aim.block() {
            Some(_) => from.distance(player.body.position) > VIEW_FROM_ABOVE,
            None => player.angle_to(from) > VIEW_ANGLE,
        };
        if answer.is_some() || is_out_of_view {
            self.sim.emit(from, MobEvent::Warned(id, Warning { species, text, answer }).into());
        }
    }
}
