//! The goals that lead a new player through survival.

use super::{Player, PlayerContext};
use crate::content::{Block, Content, Goal};
use crate::sim::EventKind;

impl Player {
    /// The first goal that the player has not reached. There are no goals in creative.
    pub fn goal(&self, content: &Content) -> Option<&'static Goal> {
        content.goals.iter().find(|goal| !self.is_creative() && !self.achieved.contains(&goal.name))
    }
}

impl PlayerContext<'_> {
    /// Goals can be reached in any order, but only the one that was being shown is reported.
    pub(super) fn check_goals(&mut self, placed: Option<&'static Block>) {
        let content = self.world().content;
        let day = self.sim.sky.day;
        let player = self.player_mut();
        let Some(shown) = player.goal(content) else { return };
        for goal in content.goals {
            let is_reached = || {
                player.inventory.count(&goal.have) >= goal.count
                    || goal.place.is_some_and(|block| Some(block) == placed)
                    || goal.day.is_some_and(|due| day >= due)
            };
            if !player.achieved.contains(&goal.name) && is_reached() {
                player.achieved.insert(goal.name.clone());
            }
        }
        if player.achieved.contains(&shown.name) {
            self.emit(EventKind::Achieved(self.id, shown));
        }
    }
}
