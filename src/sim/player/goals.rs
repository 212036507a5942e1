//! The goals that lead a new player through survival.

use super::shelter::is_lit_shelter;
use super::{Player, PlayerContext};
use crate::content::{Activity, Block, Content, Goal, Species};
use crate::sim::EventKind;

/// Something that a player has just done, which a goal may be waiting for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Feat {
    Placed(&'static Block),
    Slew(&'static Species),
    Tamed(&'static Species),
    Did(Activity),
}

impl Player {
    /// The first goal that the player has not reached. There are goals only in survival.
    pub fn goal(&self, content: &Content) -> Option<&'static Goal> {
        content.goals.iter().find(|goal| self.is_vulnerable() && !self.achieved.contains(&goal.name))
    }
}

impl PlayerContext<'_> {
    pub fn record(&mut self, feat: Feat) {
        self.check_goals(if let Feat::Placed(block) = feat { Some(block) } else { None });
    }

    /// Goals can be reached in any order, but only the one that was being shown is reported.
    pub(super) fn check_goals(&mut self, placed: Option<&'static Block>) {
        let content = self.world().content;
        let Some(shown) = self.player().goal(content) else { return };
        // A goal may be implied by a later one.
        for goal in content.goals.iter().rev() {
            if !self.player().achieved.contains(&goal.name) && self.has_reached(goal, placed) {
                self.player_mut().achieved.insert(goal.name.clone());
            }
        }
        if self.player().achieved.contains(&shown.name) {
            self.emit(EventKind::Achieved(self.id, shown));
        }
    }

    fn has_reached(&self, goal: &Goal, placed: Option<&'static Block>) -> bool {
        let (player, sky) = (self.player(), &self.sim.sky);
        let has_second = goal.also.is_empty() || player.inventory.count(&goal.also) > 0;
        let saw_sunrise = player.stats.ticks > sky.time.into();
        (player.inventory.count(&goal.have) >= goal.count && has_second)
            || goal.place.is_some_and(|block| Some(block) == placed)
            || goal.day.is_some_and(|due| sky.day >= due && (saw_sunrise || due <= 1))
            || goal.implied_by.as_ref().is_some_and(|later| player.achieved.contains(later))
            || (goal.shelter && is_lit_shelter(self.world(), player.body.feet()))
    }
}
