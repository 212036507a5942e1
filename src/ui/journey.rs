//! What the HUD shows of a player's effects, bearings, portals, fishing and bosses.

use super::Bearing;
use crate::content::{Ability, Effect};
use crate::sim::{PORTAL_TICKS, Player, RECALL_TICKS, Sim};
use crate::space::BlockPos;
use crate::timing::TICKS_PER_SECOND;

/// The cells of the bar that fills while a portal or a homing stone is at work.
pub const TRANSIT_STEPS: u16 = 12;
pub const BOSS_STEPS: u16 = 20;

/// Where a player is on the way from one place to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TransitStage {
    /// The player stands in a portal, or holds a homing stone. The bar has this many cells filled.
    Portal(u16),
    Recall(u16),
    /// The land at the far end has yet to load.
    Between,
    /// The player stands in the portal that they came by.
    Arrived,
}

/// The boss or the siege that the player is fighting.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BossStatus {
    pub label: String,
    /// The cells of [`BOSS_STEPS`] that are filled.
    pub health: u16,
    pub hint: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EffectStatus {
    pub effect: Effect,
    pub level: u8,
    pub seconds_left: u32,
}

/// The seconds until the next dawn or dusk, which a clock tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Countdown {
    Dawn(u32),
    Dusk(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FishingStatus {
    Waiting,
    Bite,
}

/// Each value is rounded as the HUD shows it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct JourneyStatus {
    pub effects: Vec<EffectStatus>,
    pub bearings: Vec<Bearing>,
    pub boss: Option<BossStatus>,
    pub countdown: Option<Countdown>,
    pub transit: Option<TransitStage>,
    pub fishing: Option<FishingStatus>,
    pub has_shield_up: bool,
    pub is_gliding: bool,
    pub is_mounted: bool,
}

impl JourneyStatus {
    pub fn of(sim: &Sim, player: &Player) -> Self {
        let travel = player.travel;
        let steps = |done: u32, whole: u32| (done.min(whole) * u32::from(TRANSIT_STEPS) / whole) as u16;
        let transit = match travel.arrival {
            Some(_) => Some(TransitStage::Between),
            None if travel.recall > 0 => Some(TransitStage::Recall(TRANSIT_STEPS - steps(travel.recall, RECALL_TICKS))),
            None if travel.in_portal > 0 => Some(TransitStage::Portal(steps(travel.in_portal, PORTAL_TICKS))),
            None => (travel.has_arrived && player.is_present()).then_some(TransitStage::Arrived),
        };
        let seconds = |ticks: u32| ticks.div_ceil(TICKS_PER_SECOND);
        let until_change = seconds(sim.sky.ticks_until_dusk_or_dawn());
        let countdown = if sim.sky.is_night() { Countdown::Dawn(until_change) } else { Countdown::Dusk(until_change) };
        let dimension = &sim.dimensions[player.dimension];
        let boss = dimension.boss_near(player.body.position);
        let target =
            boss.as_ref().and_then(|bar| Some(Bearing::of(&bar.target, BlockPos::containing(bar.position?), player)));
        Self {
            effects: player
                .effects
                .0
                .iter()
                .map(|one| EffectStatus { effect: one.effect, level: one.level, seconds_left: seconds(one.ticks) })
                .collect(),
            bearings: target.into_iter().chain(Bearing::of_items(sim, player, &dimension.world)).collect(),
            countdown: player.inventory.has(Ability::Clock).then_some(countdown),
            transit,
            boss: boss.map(|bar| BossStatus {
                label: bar.label,
                health: (bar.share_of_health * f32::from(BOSS_STEPS)).ceil() as u16,
                hint: bar.hint,
            }),
            fishing: player.line.map(|line| if line.has_bite() { FishingStatus::Bite } else { FishingStatus::Waiting }),
            has_shield_up: player.sneaking && player.inventory.has(Ability::Shield),
            is_gliding: player.soaring.is_gliding,
            is_mounted: player.mount.is_some(),
        }
    }
}
