//! A mob that hates stares stops and trembles while a player looks it in the face, and attacks one who goes on looking.

use super::{GoalResult, provoke};
use crate::content::{Answer, Habit};
use crate::sim::Difficulty;
use crate::sim::mobs::context::MobContext;
use crate::sim::mobs::{SECOND, THINKING_TICKS};
use crate::space::Look;

/// A stare is felt from this many blocks.
const STARE_RANGE: f64 = 16.0;
/// A look is a stare within these angles of the mob's face, in degrees across and up or down.
const STARE_YAW: f64 = 7.0;
const STARE_PITCH: f64 = 16.0;
/// The ticks of staring that the mob bears. That is time enough to read the warning and turn.
const PATIENCE: u16 = 5 * SECOND / 2;

pub fn notice_stares(context: &mut MobContext) -> GoalResult {
    if !context.has(Habit::HatesStares) {
        return GoalResult::Pass;
    }
    let face = context.eye();
    let starer = context.nearest_player(STARE_RANGE, |player| {
        let way = Look::along(face - player.eye());
        player.is_vulnerable()
            && player.look.yaw_to(way.yaw).abs() <= STARE_YAW
            && (player.look.pitch - way.pitch).abs() <= STARE_PITCH
    });
    let is_calm = !context.mob.is_enemy() && context.difficulty() != Difficulty::Peaceful;
    let Some(player) = starer.filter(|player| is_calm && context.sees(player.eye)) else {
        context.mob.fight.stared_at = 0;
        return GoalResult::Pass;
    };
    if context.mob.fight.stared_at == 0 {
        context.sim.acting(player.id).warn(context.mob.species, "stares back", Answer::LookAway, false, face);
    }
    context.watch(player.eye);
    context.mob.fight.stared_at = context.mob.fight.stared_at.saturating_add(THINKING_TICKS);
    if context.mob.fight.stared_at >= PATIENCE {
        context.mob.fight.stared_at = 0;
        provoke(context.mob, &context.sim.players[player.id].name);
    }
    GoalResult::Busy
}
