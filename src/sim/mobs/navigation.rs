//! Where a mob is going, and the queue in which mobs wait for a path.

use std::cmp::Reverse;

use glam::DVec3;

use super::{Path, PathRules, SECOND};
use crate::sim::{Body, Dimension};
use crate::sorting::sort_by_key;
use crate::space::BlockPos;

/// Once searches have looked at this many places in a tick, no more start.
const BUDGET: u32 = 300;
/// The places that one search may look at for a mob that is roaming.
const ROAMING_EFFORT: u32 = 24;
/// The places that one search may look at when it matters that the mob arrives.
const SEEKING_EFFORT: u32 = 500;
/// The same for a villager, which searches seldom, and has to find the way round a house to its door.
const ERRAND_EFFORT: u32 = 1000;
/// A mob that takes this many ticks over one step gives up.
const PATIENCE: u16 = 3 * SECOND;
/// A step is done within this many blocks of its middle.
const NEAR_ENOUGH: f64 = 0.3;

/// A path that a mob waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PathRequest {
    pub goal: BlockPos,
    /// The mob will go the long way round, and down ledges that it cannot get up again.
    pub is_keen: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Navigation {
    /// The blocks that the mob's feet will pass through, the next one last.
    pub steps: Vec<BlockPos>,
    /// The share of its speed at which the mob goes.
    pub pace: f64,
    pub request: Option<PathRequest>,
    /// The ticks since the mob last asked for a path.
    pub age: u16,
    /// The ticks spent on the next step.
    pub stalled: u16,
}

impl Navigation {
    pub(super) fn is_busy(&self) -> bool {
        self.request.is_some() || !self.steps.is_empty()
    }

    pub(super) fn halt(&mut self) {
        self.steps.clear();
        self.request = None;
    }

    /// Heads towards `goal`, as far as is easy.
    pub(super) fn roam(&mut self, goal: BlockPos, pace: f64) {
        self.request = Some(PathRequest { goal, is_keen: false });
        self.pace = pace;
        self.age = 0;
    }

    /// Keeps heading for a goal that may move. The longer the path, the less often it is renewed.
    pub(super) fn seek(&mut self, goal: BlockPos, pace: f64) {
        let is_stale = usize::from(self.age) >= usize::from(SECOND / 3) + 6 * self.steps.len();
        if self.request.is_some() || (is_stale && self.steps.first() != Some(&goal)) {
            if self.request.is_none() {
                self.age = 0;
            }
            self.request = Some(PathRequest { goal, is_keen: true });
            self.pace = pace;
        }
    }

    /// Where the feet are to go now. Call it once a tick.
    pub(super) fn next_step(&mut self, body: &Body) -> Option<DVec3> {
        self.age = self.age.saturating_add(1);
        let gap = self.steps.last()?.floor_center() - body.position;
        self.stalled = self.stalled.saturating_add(1);
        if gap.with_y(0.0).length_squared() < NEAR_ENOUGH * NEAR_ENOUGH && gap.y.abs() < 1.0 {
            self.steps.pop();
            self.stalled = 0;
        } else if self.stalled > PATIENCE {
            self.steps.clear();
        }
        self.steps.last().map(|step| step.floor_center())
    }
}

/// Finds paths for the mobs that have waited longest, as far as the budget goes.
pub(in crate::sim) fn find_paths(dimension: &mut Dimension) {
    let Dimension { world, entities, active_area, .. } = dimension;
    let waiting = entities.awake_mut().filter(|entity| {
        entity.mob().is_some_and(|mob| mob.navigation.request.is_some()) && active_area.contains(entity.column())
    });
    let mut queue: Vec<_> = waiting.filter_map(|entity| Some((entity.body.feet(), entity.mob_mut()?))).collect();
    sort_by_key(&mut queue, |(_, mob)| Reverse(mob.navigation.age));
    let mut spent = 0;
    for (feet, mob) in queue {
        if spent >= BUDGET {
            break;
        }
        let Some(PathRequest { goal, is_keen }) = mob.navigation.request.take() else { continue };
        let rules = PathRules::of(mob.species, is_keen);
        let max_effort = if rules.opens_doors {
            ERRAND_EFFORT
        } else if is_keen {
            SEEKING_EFFORT
        } else {
            ROAMING_EFFORT
        };
        let path = Path::find(world, rules, feet, goal, max_effort);
        spent += path.effort;
        mob.navigation.steps = path.steps;
        mob.navigation.stalled = 0;
    }
}
