//! Stopping a walk that the game does for the player, before it leads to harm.
//!
//! A copy of the player tries the walk first. So the answer holds for ice, ledges, jumps and water alike.

use glam::DVec3;

use super::{Intent, Player};
use crate::content::Tag;
use crate::sim::{Damage, Refusal, TICKS_PER_SECOND};
use crate::world::World;

/// A walk must be safe for this many more ticks, so that it stops about half a block short of an edge.
const MARGIN_TICKS: u32 = 8;
/// No fall or slide lasts longer.
const MAX_TRIAL_TICKS: u32 = 4 * TICKS_PER_SECOND;

/// When a trial stops walking.
#[derive(Clone, Copy)]
enum Stop {
    Now,
    AfterMargin,
    /// The walk goes on after the margin for as long as the player is in the air, as it must to clear a gap.
    OnLanding,
}

impl Player {
    /// The harm that walking on leads to, if stopping now avoids it.
    pub(super) fn hazard_ahead(&self, world: &World, intent: &Intent) -> Option<Refusal> {
        if !self.is_vulnerable() || intent.walk == DVec3::ZERO {
            return None;
        }
        self.harm_from(world, intent, Stop::OnLanding)?;
        let hazard = self.harm_from(world, intent, Stop::AfterMargin)?;
        self.harm_from(world, intent, Stop::Now).is_none().then_some(hazard)
    }

    fn harm_from(&self, world: &World, intent: &Intent, stop: Stop) -> Option<Refusal> {
        let mut player = self.clone();
        let idle = Intent::default();
        let mut is_walking = true;
        for tick in 0..MAX_TRIAL_TICKS {
            let is_afloat = player.body.fluid_at(world, 0.0).is_some();
            is_walking &= match stop {
                Stop::Now => false,
                Stop::AfterMargin => tick < MARGIN_TICKS,
                Stop::OnLanding => tick < MARGIN_TICKS || !(player.body.on_ground || is_afloat),
            };
            let fall = player.travel(world, if is_walking { intent } else { &idle });
            let lava = player.body.fluid_at(world, 0.05).filter(|fluid| fluid.has(Tag::Lava));
            if let Some(harmful) =
                lava.or_else(|| player.body.touching(world, Tag::Prickly)).or_else(|| player.heat(world))
            {
                return Some(Refusal::Harmful(harmful.block));
            }
            if Damage::of_fall(fall).amount > 0 {
                return Some(Refusal::Drop(fall.round() as u32));
            }
            let is_at_rest = player.body.on_ground && player.body.velocity == DVec3::ZERO;
            if !is_walking && (is_at_rest || is_afloat) {
                break;
            }
        }
        None
    }
}
