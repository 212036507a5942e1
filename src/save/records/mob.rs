//! The record of a mob, with its timers and path, so that the mob behaves after loading just as it would have.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::merchant::MerchantRecord;
use super::place::{self, PosRecord};
use crate::content::Content;
use crate::sim::{Mob, Navigation, PathRequest, Timers};

#[derive(Serialize, Deserialize)]
pub struct MobRecord {
    species: String,
    health: u8,
    persistent: bool,
    /// The mob's timers, in the order of the fields of [`Timers`].
    timers: [u16; 8],
    windup: u16,
    /// Yaw and pitch.
    facing: [f64; 2],
    fallen: f64,
    navigation: NavigationRecord,
    merchant: Option<MerchantRecord>,
}

#[derive(Serialize, Deserialize)]
struct NavigationRecord {
    steps: Vec<PosRecord>,
    pace: f64,
    /// A path search that is waiting: the `goal` and `is_keen` of a [`PathRequest`].
    request: Option<(PosRecord, bool)>,
    age: u16,
    stalled: u16,
}

/// A mob as format 1 has it. This type is frozen.
#[derive(Serialize, Deserialize)]
pub struct MobRecordV1 {
    species: String,
    health: u8,
    persistent: bool,
    timers: [u16; 8],
    windup: u16,
    facing: [f64; 2],
    fallen: f64,
    navigation: NavigationRecord,
}

impl From<MobRecordV1> for MobRecord {
    fn from(old: MobRecordV1) -> Self {
        let MobRecordV1 { species, health, persistent, timers, windup, facing, fallen, navigation } = old;
        Self { species, health, persistent, timers, windup, facing, fallen, navigation, merchant: None }
    }
}

impl MobRecord {
    pub fn of(mob: &Mob) -> Self {
        let Mob { species, health, persistent, timers, windup, facing, fallen, ref navigation, ref merchant } = *mob;
        let Timers { youth, love, breed_cooldown, hurt, burning, alert, attack_cooldown, idle } = timers;
        let Navigation { ref steps, pace, request, age, stalled } = *navigation;
        let steps = steps.iter().copied().map(PosRecord::of).collect();
        let request = request.map(|request| (PosRecord::of(request.goal), request.is_keen));
        Self {
            species: species.name.clone(),
            health,
            persistent,
            timers: [youth, love, breed_cooldown, hurt, burning, alert, attack_cooldown, idle],
            windup,
            facing: [facing.yaw, facing.pitch],
            fallen,
            navigation: NavigationRecord { steps, pace, request, age, stalled },
            merchant: merchant.as_ref().map(MerchantRecord::of),
        }
    }

    pub fn restore(self, content: &Content) -> Result<Mob> {
        let Self { species, health, persistent, timers, windup, facing, fallen, navigation, merchant } = self;
        let [youth, love, breed_cooldown, hurt, burning, alert, attack_cooldown, idle] = timers;
        let NavigationRecord { steps, pace, request, age, stalled } = navigation;
        ensure!((0.0..=1.0).contains(&pace) && fallen.is_finite(), "it has a mob that moves impossibly");
        let steps = steps.into_iter().map(PosRecord::restore).collect::<Result<_>>()?;
        let request =
            request.map(|(goal, is_keen)| goal.restore().map(|goal| PathRequest { goal, is_keen })).transpose()?;
        Ok(Mob {
            species: content.saved_species(&species)?,
            health,
            persistent,
            timers: Timers { youth, love, breed_cooldown, hurt, burning, alert, attack_cooldown, idle },
            windup,
            facing: place::look(facing)?,
            fallen,
            navigation: Navigation { steps, pace, request, age, stalled },
            merchant: merchant.map(MerchantRecord::restore).transpose()?,
        })
    }
}
