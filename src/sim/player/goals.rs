//! Reaching goals.

use super::{Player, PlayerId};
use crate::content::{Block, Content, Goal};
use crate::sim::{Event, EventKind, Sim};

impl Player {
    /// The first that they have not reached. There are none in creative.
    pub fn goal(&self, content: &Content) -> Option<&'static Goal> {
        content.goals.iter().find(|goal| !self.is_creative() && !self.achieved.contains(&goal.name))
    }
}

impl Sim {
    /// Goals can be reached in any order.
    pub(super) fn check_goals(&mut self, id: PlayerId, placed: Option<&'static Block>) {
        let Some(player) = self.players.get_mut(&id).filter(|player| !player.is_creative()) else { return };
        let shown = player.goal(self.dimension.world.content);
        for goal in self.dimension.world.content.goals {
            let is_reached = || {
                player.inventory.count(&goal.have) >= goal.count
                    || goal.place.is_some_and(|block| Some(block) == placed)
                    || goal.day.is_some_and(|day| self.sky.day >= day)
            };
            if !player.achieved.contains(&goal.name) && is_reached() {
                player.achieved.insert(goal.name.clone());
                self.events.extend(
                    (shown == Some(goal))
                        .then_some(Event { at: player.body.center(), kind: EventKind::Achieved(id, goal) }),
                );
            }
        }
    }
}
