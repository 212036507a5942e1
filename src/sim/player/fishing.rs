//! Casting a line, waiting for a bite, and reeling in.

use std::ops::RangeInclusive;

use glam::DVec3;

use super::{Feat, Player, PlayerContext};
use crate::content::{Activity, ItemUse, Perk, Tag};
use crate::sim::{BlockHit, Refusal, TICKS_PER_SECOND};
use crate::space::BlockPos;
use crate::world::World;

/// A line is cast at most this many blocks, and snaps at twice as many.
const CAST: u32 = 12;
/// The water may lie this far below the line of aim.
const MAX_DROP: i32 = 6;
const WAIT_TICKS: RangeInclusive<u32> = 5 * TICKS_PER_SECOND..=18 * TICKS_PER_SECOND;
/// The ticks after a cast or a catch in which the rod does nothing, so that a key's repeat does not undo it.
const PAUSE_TICKS: u32 = TICKS_PER_SECOND * 3 / 4;
const EXPERIENCE: u32 = 3;
const LOOT_TABLE: &str = "fishing";

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FishingLine {
    /// The block of water that the float is on.
    pub water: BlockPos,
    /// The ticks until the next fish has come and gone. It bites for the last [`Self::BITE_TICKS`] of them.
    pub ticks: u32,
}

impl FishingLine {
    pub const BITE_TICKS: u32 = 2 * TICKS_PER_SECOND;

    pub fn has_bite(&self) -> bool {
        self.ticks <= Self::BITE_TICKS
    }
}

impl Player {
    /// The water that is furthest off ahead, of what a cast reaches and the player sees.
    fn water_ahead(&self, world: &World) -> Option<BlockPos> {
        let level = self.aim_look().forward();
        (1..=CAST).rev().find_map(|distance| {
            let above = BlockPos::containing(self.eye() + level * f64::from(distance));
            let surface = (0..=MAX_DROP)
                .map(|down| above.offset(0, -down, 0))
                .find(|&pos| world.get(pos).is_solid() || world.get(pos).is_fluid())?;
            let is_seen = BlockHit::between(world, self.eye(), surface.center() + DVec3::Y * 0.6).is_none();
            (world.get(surface).has(Tag::Water) && is_seen).then_some(surface)
        })
    }
}

impl PlayerContext<'_> {
    pub(super) fn use_rod(&mut self) -> Result<(), Refusal> {
        let (player, world) = self.player_and_world();
        if player.busy > 0 {
            return Ok(());
        }
        player.busy = PAUSE_TICKS;
        match player.line.take() {
            Some(line) if line.has_bite() => self.land_catch(),
            Some(_) => return Err(Refusal::NoBite),
            None => {
                let water = player.water_ahead(world).ok_or(Refusal::NoWaterAhead)?;
                let ticks = self.roll_wait();
                self.player_mut().line = Some(FishingLine { water, ticks });
            }
        }
        Ok(())
    }

    fn roll_wait(&mut self) -> u32 {
        let lure = self.player().inventory.held().map_or(0.0, |rod| rod.perk(Perk::Lure)).min(0.9);
        (f64::from(self.sim.rng.within(WAIT_TICKS)) * (1.0 - lure)) as u32 + FishingLine::BITE_TICKS + 1
    }

    fn land_catch(&mut self) {
        let content = self.world().content;
        let catch = content.loot().get(LOOT_TABLE).and_then(|table| self.sim.rng.treasure(table, content).pop());
        self.wear_held();
        if let Some(catch) = catch {
            self.collect_or_drop(catch);
        }
        self.gain_experience(EXPERIENCE);
        self.record(Feat::Did(Activity::Fish));
    }

    pub(super) fn tick_fishing(&mut self) {
        let (player, world) = self.player_and_world();
        let Some(mut line) = player.line.take() else { return };
        let holds_rod = player.held_item().is_some_and(|item| item.r#use == Some(ItemUse::Fish));
        let is_near = line.water.center().distance(player.body.position) <= f64::from(2 * CAST);
        if !holds_rod || !is_near || !world.get(line.water).has(Tag::Water) {
            return;
        }
        line.ticks = line.ticks.checked_sub(1).unwrap_or_else(|| self.roll_wait());
        self.player_mut().line = Some(line);
    }
}
