//! The record of a mob, with its timers and path, so that the mob behaves after loading just as it would have.

use anyhow::{Result, ensure};
use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::merchant::MerchantRecord;
use super::place::{self, PosRecord};
use super::{named, text};
use crate::content::{Content, Dose};
use crate::sim::{
    ActiveEffect, ActiveEffects, DragonPhase, DragonState, EntityId, FightState, Foraging, Mob, Navigation,
    PathRequest, Routine, Taming, Timers,
};
use crate::space::BlockPos;

/// No charge is faster than this, in blocks a second.
const MAX_DASH_SPEED: f64 = 100.0;
const MAX_EFFECTS: usize = 32;

#[derive(Serialize, Deserialize)]
pub struct MobRecord {
    pub(super) species: String,
    pub(super) health: u16,
    pub(super) persistent: bool,
    /// The mob's timers, in the order of the fields of [`Timers`].
    pub(super) timers: [u16; 8],
    pub(super) windup: u16,
    /// Yaw and pitch.
    pub(super) facing: [f64; 2],
    pub(super) fallen: f64,
    pub(super) navigation: NavigationRecord,
    pub(super) fight: FightRecord,
    pub(super) life: LifeRecord,
}

#[derive(Serialize, Deserialize)]
pub(super) struct NavigationRecord {
    steps: Vec<PosRecord>,
    pace: f64,
    /// A path search that is waiting: the `goal` and `is_keen` of a [`PathRequest`].
    request: Option<(PosRecord, bool)>,
    age: u16,
    stalled: u16,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct FightRecord {
    attack: u8,
    aim: [f64; 3],
    dash: [f64; 3],
    dash_ticks: u16,
    stunned: u16,
    stared_at: u16,
    foe: Option<u64>,
    grudge: Option<String>,
}

/// What the mob has besides its body, its path and its fight.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct LifeRecord {
    flight: Option<[f64; 3]>,
    /// The name, the level and the ticks left of each effect.
    effects: Vec<(String, u8, u32)>,
    /// The home, the village, the workplace, the bed, the door and the flower.
    places: [Option<PosRecord>; 6],
    regrowth: u16,
    owner: Option<String>,
    treats: u8,
    is_sitting: bool,
    is_saddled: bool,
    merchant: Option<MerchantRecord>,
    is_asleep: bool,
    has_nectar: bool,
    foraging_ticks: u16,
    dragon_phase: DragonPhaseRecord,
    dragon_ticks: u16,
    dragon_passes: u8,
}

#[derive(Default, Serialize, Deserialize)]
enum DragonPhaseRecord {
    #[default]
    Circling,
    Landing,
    Perched,
}

impl MobRecord {
    pub fn of(mob: &Mob) -> Self {
        let Timers { youth, love, breed_cooldown, hurt, burning, alert, attack_cooldown, idle } = mob.timers;
        let Navigation { ref steps, pace, request, age, stalled } = mob.navigation;
        let steps = steps.iter().copied().map(PosRecord::of).collect();
        let request = request.map(|request| (PosRecord::of(request.goal), request.is_keen));
        Self {
            species: mob.species.name.clone(),
            health: mob.health,
            persistent: mob.persistent,
            timers: [youth, love, breed_cooldown, hurt, burning, alert, attack_cooldown, idle],
            windup: mob.windup,
            facing: [mob.facing.yaw, mob.facing.pitch],
            fallen: mob.fallen,
            navigation: NavigationRecord { steps, pace, request, age, stalled },
            fight: FightRecord::of(&mob.fight),
            life: LifeRecord::of(mob),
        }
    }

    pub fn restore(self, content: &Content) -> Result<Mob> {
        let Self { species, health, persistent, timers, windup, facing, fallen, navigation, fight, life } = self;
        let [youth, love, breed_cooldown, hurt, burning, alert, attack_cooldown, idle] = timers;
        let NavigationRecord { steps, pace, request, age, stalled } = navigation;
        ensure!((0.0..=1.0).contains(&pace) && fallen.is_finite(), "it has a mob that moves impossibly");
        let steps = steps.into_iter().map(PosRecord::restore).collect::<Result<_>>()?;
        let request =
            request.map(|(goal, is_keen)| goal.restore().map(|goal| PathRequest { goal, is_keen })).transpose()?;
        let [home, village, workplace, bed, door, flower] = restored_places(life.places)?;
        let phase = match life.dragon_phase {
            DragonPhaseRecord::Circling => DragonPhase::Circling,
            DragonPhaseRecord::Landing => DragonPhase::Landing,
            DragonPhaseRecord::Perched => DragonPhase::Perched,
        };
        let LifeRecord { treats, is_sitting, is_saddled, is_asleep, has_nectar, .. } = life;
        Ok(Mob {
            species: content.saved_species(&species)?,
            health,
            persistent,
            timers: Timers { youth, love, breed_cooldown, hurt, burning, alert, attack_cooldown, idle },
            windup,
            facing: place::look(facing)?,
            fallen,
            navigation: Navigation { steps, pace, request, age, stalled },
            flight: life.flight.map(place::point).transpose()?,
            fight: fight.restore()?,
            effects: restored_effects(life.effects)?,
            home,
            village,
            regrowth: life.regrowth,
            taming: Taming { owner: life.owner.map(text).transpose()?, treats, is_sitting, is_saddled },
            merchant: life.merchant.map(MerchantRecord::restore).transpose()?,
            routine: Routine { workplace, bed, door, is_asleep },
            foraging: Foraging { flower, has_nectar, ticks: life.foraging_ticks },
            dragon: DragonState { phase, ticks: life.dragon_ticks, passes: life.dragon_passes },
        })
    }
}

impl FightRecord {
    fn of(&FightState { attack, aim, dash, dash_ticks, stunned, stared_at, foe, ref grudge }: &FightState) -> Self {
        let (foe, grudge) = (foe.map(|id| id.0), grudge.clone());
        Self { attack, aim: aim.into(), dash: dash.into(), dash_ticks, stunned, stared_at, foe, grudge }
    }

    fn restore(self) -> Result<FightState> {
        let Self { attack, aim, dash, dash_ticks, stunned, stared_at, foe, grudge } = self;
        let dash = DVec3::from(dash);
        ensure!(dash.length() <= MAX_DASH_SPEED, "it has a mob that charges impossibly");
        let (foe, grudge) = (foe.map(EntityId), grudge.map(text).transpose()?);
        Ok(FightState { attack, aim: place::point(aim)?, dash, dash_ticks, stunned, stared_at, foe, grudge })
    }
}

impl LifeRecord {
    fn of(mob: &Mob) -> Self {
        let Taming { ref owner, treats, is_sitting, is_saddled } = mob.taming;
        let Routine { workplace, bed, door, is_asleep } = mob.routine;
        let Foraging { flower, has_nectar, ticks: foraging_ticks } = mob.foraging;
        let DragonState { phase, ticks: dragon_ticks, passes: dragon_passes } = mob.dragon;
        Self {
            flight: mob.flight.map(Into::into),
            effects: mob
                .effects
                .0
                .iter()
                .map(|active| (active.effect.to_string(), active.level, active.ticks))
                .collect(),
            places: [mob.home, mob.village, workplace, bed, door, flower].map(|pos| pos.map(PosRecord::of)),
            regrowth: mob.regrowth,
            owner: owner.clone(),
            treats,
            is_sitting,
            is_saddled,
            merchant: mob.merchant.as_ref().map(MerchantRecord::of),
            is_asleep,
            has_nectar,
            foraging_ticks,
            dragon_phase: match phase {
                DragonPhase::Circling => DragonPhaseRecord::Circling,
                DragonPhase::Landing => DragonPhaseRecord::Landing,
                DragonPhase::Perched => DragonPhaseRecord::Perched,
            },
            dragon_ticks,
            dragon_passes,
        }
    }
}

fn restored_places(records: [Option<PosRecord>; 6]) -> Result<[Option<BlockPos>; 6]> {
    let mut places = [None; 6];
    for (place, record) in places.iter_mut().zip(records) {
        *place = record.map(PosRecord::restore).transpose()?;
    }
    Ok(places)
}

fn restored_effects(records: Vec<(String, u8, u32)>) -> Result<ActiveEffects> {
    ensure!(records.len() <= MAX_EFFECTS, "it has a mob with too many effects");
    let effects = records.into_iter().map(|(name, level, ticks)| {
        ensure!((1..=Dose::MAX_LEVEL).contains(&level) && ticks > 0, "it has a mob with an impossible effect");
        Ok(ActiveEffect { effect: named(&name)?, level, ticks })
    });
    Ok(ActiveEffects(effects.collect::<Result<_>>()?))
}
