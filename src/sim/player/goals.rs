//! The advancements that lead a player through survival.

use super::shelter::is_lit_shelter;
use super::{Player, PlayerContext};
use crate::content::{Activity, Block, Content, Goal, Species};
use crate::sim::EventKind;
use crate::space::Region;

/// A player is near the blocks that are this far off, across and up or down.
const NEAR_ACROSS: i32 = 5;
const NEAR_UP: i32 = 2;

/// Of the goals that are reached at once, only this many are reported: the latest.
const MAX_REPORTED: usize = 2;

/// Something that a player has just done, which a goal may be waiting for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Feat {
    Placed(&'static Block),
    Slew(&'static Species),
    Tamed(&'static Species),
    Did(Activity),
}

impl Player {
    /// The goal that the HUD follows: the one that the player has chosen, or else the first that they have not
    /// reached. There are goals only in survival.
    pub fn goal(&self, content: &Content) -> Option<&'static Goal> {
        let open = || content.goals().iter().filter(|goal| self.is_vulnerable() && !self.achieved.contains(&goal.name));
        let chosen = self.followed.as_ref().and_then(|name| open().find(|goal| goal.name == *name));
        chosen.or_else(|| open().find(|goal| !goal.is_optional)).or_else(|| open().next())
    }
}

impl PlayerContext<'_> {
    pub fn record(&mut self, feat: Feat) {
        self.check_goals(Some(feat));
    }

    /// Goals can be reached in any order. One that is only implied by another is not reported.
    pub(super) fn check_goals(&mut self, feat: Option<Feat>) {
        if !self.player().is_vulnerable() {
            return;
        }
        let goals = self.world().content.goals();
        let mut reported = Vec::new();
        // A goal may be implied by a later one.
        for (index, goal) in goals.iter().enumerate().rev() {
            let achieved = &self.player().achieved;
            if achieved.contains(&goal.name) {
                continue;
            }
            let is_implied = goal.implied_by.as_ref().is_some_and(|later| achieved.contains(later));
            if !is_implied && !self.meets(goal, feat) {
                continue;
            }
            reported.extend((!is_implied).then_some(goal));
            let player = self.player_mut();
            player.achieved.insert(goal.name.clone());
            // The HUD goes on along the branch that the player has chosen.
            if player.followed.as_ref() == Some(&goal.name) {
                let next =
                    goals.iter().find(|next| next.parent == Some(index) && !player.achieved.contains(&next.name));
                player.followed = next.map(|next| next.name.clone());
            }
        }
        for goal in reported.into_iter().take(MAX_REPORTED).rev() {
            self.emit(EventKind::Achieved(self.id, goal));
        }
        self.pass_over_goal_of_other_land();
    }

    fn pass_over_goal_of_other_land(&mut self) {
        let content = self.world().content;
        if self.player().goal(content).is_some_and(|goal| goal.needs_natural_land) && self.sim.strongholds.is_empty() {
            let player = self.player_mut();
            let mut open =
                content.goals().iter().filter(|goal| !goal.needs_natural_land && !player.achieved.contains(&goal.name));
            player.followed = open.find(|goal| !goal.is_optional).map(|goal| goal.name.clone());
        }
    }

    fn meets(&self, goal: &Goal, feat: Option<Feat>) -> bool {
        let (player, sky) = (self.player(), &self.sim.sky);
        let is_done = match feat {
            Some(Feat::Placed(block)) => goal.place == Some(block),
            Some(Feat::Slew(species)) => goal.slay.contains(&species.name),
            Some(Feat::Tamed(species)) => goal.tame.contains(&species.name),
            Some(Feat::Did(activity)) => goal.did == Some(activity),
            None => false,
        };
        let owned = || player.inventory.stacks().filter(|stack| goal.have.contains(&stack.item));
        let has_enough =
            !goal.have.is_empty() && owned().map(|stack| u32::from(stack.count)).sum::<u32>() >= goal.count;
        let saw_sunrise = player.stats.ticks > sky.time.into();
        is_done
            || (has_enough && (goal.also.is_empty() || player.inventory.count(&goal.also) > 0))
            || goal.day.is_some_and(|due| sky.day >= due && (saw_sunrise || due <= 1))
            || goal.level.is_some_and(|level| player.experience.level() >= level)
            || (goal.shelter && is_lit_shelter(self.world(), player.body.feet()))
            || self.is_at_place_of(goal)
    }

    fn is_at_place_of(&self, goal: &Goal) -> bool {
        let (world, feet) = (self.world(), self.player().body.feet());
        let around = Region::between(
            feet.offset(-NEAR_ACROSS, -NEAR_UP, -NEAR_ACROSS),
            feet.offset(NEAR_ACROSS, 2 * NEAR_UP, NEAR_ACROSS),
        );
        match (goal.dimension, goal.near) {
            (Some(dimension), _) if dimension != world.dimension => false,
            (_, Some(block)) => around.blocks().any(|pos| world.get(pos).block == block),
            (dimension, None) => dimension.is_some(),
        }
    }
}
