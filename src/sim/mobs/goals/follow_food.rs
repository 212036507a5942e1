//! An animal follows a player who holds its food.

use super::GoalResult;
use super::idle::{NOTICE_RANGE, PERSONAL_SPACE};
use crate::sim::Player;
use crate::sim::mobs::context::MobContext;

pub fn follow_food(context: &mut MobContext) -> GoalResult {
    let (species, is_wild) = (context.mob.species, context.mob.taming.owner.is_none());
    let is_tempting = |item| species.food.contains(&item) || is_wild && species.tamed_with.contains(&item);
    let holds_food = |player: &Player| player.inventory.held().is_some_and(|held| is_tempting(held.item));
    let Some(player) = context.nearest_player(NOTICE_RANGE, holds_food) else { return GoalResult::Pass };
    if player.distance > PERSONAL_SPACE {
        context.seek(player.body.feet(), 1.0);
    } else {
        context.watch(player.eye);
    }
    GoalResult::Busy
}
