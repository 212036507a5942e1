//! A siege of a village: announced at dusk, fought in waves, and rewarded.

use std::f64::consts::TAU;

use glam::DVec3;

use super::index::{Neighbor, nearest_to};
use super::{BossBar, Mob, MobEvent, PathRules, Village, places};
use crate::content::{Activity, MobBehaviour, Species};
use crate::sim::context::SimContext;
use crate::sim::{Difficulty, Dimension, EntityId, Feat, PlayerId};
use crate::space::{BlockPos, Look};

/// A siege begins only with a player this near the bell, and goes on while one is within [`FIELD_RANGE`], in blocks.
const STARTING_RANGE: f64 = 40.0;
pub(super) const FIELD_RANGE: f64 = 64.0;
/// A wave appears this far from the bell, and at least [`PLAYER_CLEARANCE`] from every player.
const MUSTER_DISTANCE: f64 = 30.0;
const PLAYER_CLEARANCE: f64 = 12.0;
const MUSTER_TRIES: usize = 24;
const MAX_WAVE: usize = 24;
/// The steps of the clock within which a siege can begin.
const EVENING: std::ops::Range<u32> = 12_000..16_000;
// Times are in seconds.
const FIRST_WARNING: u16 = 30;
const PAUSE: u16 = 15;
/// A wave must be slain within this time, but for [`STRAGGLERS`]: a raider may be stuck where nobody finds it.
const WAVE_TIME: u16 = 180;
const STRAGGLERS: usize = 1;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Siege {
    /// How many waves have come.
    pub wave: u8,
    /// How many raiders the wave that is being fought had, or 0 between waves.
    pub strength: u8,
    /// The seconds until the next wave comes, or this one withdraws.
    pub seconds_left: u16,
}

fn raiders(dimension: &Dimension, bell: BlockPos) -> impl Iterator<Item = &Neighbor> {
    dimension.mob_index.all().filter(move |mob| mob.village == Some(bell) && mob.species.is_hostile())
}

impl Siege {
    pub(super) fn bar(&self, dimension: &Dimension, bell: BlockPos, viewer: DVec3) -> Option<BossBar> {
        if viewer.distance(bell.center()) > FIELD_RANGE {
            return None;
        }
        let label = |wave| format!("Siege, wave {wave} of {}", Species::SIEGE_WAVES);
        if self.strength == 0 {
            let hint = format!("Raiders come in {} seconds", self.seconds_left);
            return Some(BossBar {
                label: label(self.wave + 1),
                share_of_health: 1.0,
                hint,
                position: None,
                target: String::new(),
            });
        }
        let left = raiders(dimension, bell).count();
        let nearest = nearest_to(viewer, raiders(dimension, bell));
        let way = |raider: &Neighbor| Look::along((raider.position - viewer).with_y(0.0)).compass().name();
        Some(BossBar {
            label: label(self.wave),
            share_of_health: (left as f32 / f32::from(self.strength)).min(1.0),
            hint: nearest.map_or_else(String::new, |raider| format!("{left} left, the nearest to the {}", way(raider))),
            position: nearest.map(Neighbor::center),
            target: nearest.map_or_else(String::new, |raider| raider.species.label()),
        })
    }
}

/// Runs once a second.
pub(super) fn tick(context: &mut SimContext, bell: BlockPos, village: &mut Village) {
    let is_evening = EVENING.contains(&context.sky.clock()) && context.sky.day >= village.siege_day;
    if village.siege.is_none()
        && !(is_evening && context.options.mob_spawning && context.dimension.world.dimension.has_sky())
    {
        return;
    }
    let range = if village.siege.is_some() { FIELD_RANGE } else { STARTING_RANGE };
    let near = context.players.iter().filter(|(_, player)| {
        player.is_vulnerable() && !player.is_dead() && player.body.position.distance(bell.center()) <= range
    });
    let defenders: Vec<PlayerId> = near.map(|(&id, _)| id).collect();
    let is_resident = |mob: &&Neighbor| mob.village == Some(bell) && mob.species.behaviour == MobBehaviour::Villager;
    let villager = context.dimension.mob_index.all().find(is_resident).map(|mob| mob.species);
    let is_contested = !defenders.is_empty() && context.options.difficulty != Difficulty::Peaceful;

    let (Some(villager), true) = (villager, is_contested) else {
        return call_off(context, bell, village);
    };
    let Some(siege) = &mut village.siege else {
        village.siege = Some(Siege { wave: 0, strength: 0, seconds_left: FIRST_WARNING });
        village.siege_day = context.sky.day.saturating_add(context.rng.within(3..=6));
        return context.emit(bell.center(), MobEvent::SiegeBegan.into());
    };

    siege.seconds_left = siege.seconds_left.saturating_sub(1);
    let left = loaded_raiders(context.dimension, bell).len();
    if siege.strength == 0 {
        if siege.seconds_left == 0 && muster(context, bell, siege).is_none() {
            call_off(context, bell, village);
        }
    } else if siege.seconds_left == 0 && left > STRAGGLERS.min(usize::from(siege.strength) / 2) {
        call_off(context, bell, village);
    } else if siege.seconds_left == 0 || left == 0 {
        withdraw(context.dimension, bell);
        *siege = Siege { strength: 0, seconds_left: PAUSE, ..*siege };
        if usize::from(siege.wave) >= Species::SIEGE_WAVES {
            village.siege = None;
            context.emit(bell.center(), MobEvent::SiegeEnded { is_won: true }.into());
            for id in defenders {
                reward(context, id, villager);
            }
        }
    }
}

/// Ends any siege, with no reward.
pub(super) fn call_off(context: &mut SimContext, bell: BlockPos, village: &mut Village) {
    if village.siege.take().is_some() {
        withdraw(context.dimension, bell);
        context.emit(bell.center(), MobEvent::SiegeEnded { is_won: false }.into());
    }
}

/// The raiders of a village, even those outside the active area.
fn loaded_raiders(dimension: &Dimension, bell: BlockPos) -> Vec<EntityId> {
    let is_raider = |mob: &Mob| mob.is_raider() && mob.village == Some(bell);
    let raiders = dimension.entities.mobs_and_villages().filter(|(_, entity)| entity.mob().is_some_and(is_raider));
    raiders.map(|(id, _)| id).collect()
}

fn withdraw(dimension: &mut Dimension, bell: BlockPos) {
    for id in loaded_raiders(dimension, bell) {
        dimension.entities.remove(&id);
    }
}

fn reward(context: &mut SimContext, id: PlayerId, villager: &Species) {
    for stack in context.rng.loot(&villager.siege_reward.drops) {
        context.acting(id).collect_or_drop(stack);
    }
    context.acting(id).record(Feat::Did(Activity::SurviveSiege));
}

/// Brings the next wave, from one side. `None` if it has no raiders, or there is no ground for them.
fn muster(context: &mut SimContext, bell: BlockPos, siege: &mut Siege) -> Option<()> {
    let wave = usize::from(siege.wave).min(Species::SIEGE_WAVES - 1);

    let all = context.dimension.world.content.species().iter().filter(|species| species.is_hostile());
    let kinds: Vec<_> =
        all.flat_map(|species| std::iter::repeat_n(species, species.raids[wave].into())).take(MAX_WAVE).collect();
    let leader = *kinds.first()?;
    let place = (0..MUSTER_TRIES).find_map(|_| mustering_place(context, bell, leader))?;
    for &species in &kinds {
        let beside = places::free_place_near(&context.dimension.world, context.rng, species, place.center(), 0.0..4.0);
        context.spawn(beside.unwrap_or(place).floor_center(), Mob { village: Some(bell), ..Mob::new(species) }.into());
    }
    *siege = Siege { wave: wave as u8 + 1, strength: kinds.len() as u8, seconds_left: WAVE_TIME };
    let from = Look::along((place.center() - bell.center()).with_y(0.0)).compass();
    context.emit(bell.center(), MobEvent::WaveCame { wave: siege.wave, from }.into());
    Some(())
}

fn mustering_place(context: &mut SimContext, bell: BlockPos, species: &Species) -> Option<BlockPos> {
    let world = &context.dimension.world;
    let spot = BlockPos::containing(bell.center() + DVec3::X.rotate_y(context.rng.fraction() * TAU) * MUSTER_DISTANCE);
    let feet = places::floor_below(world, BlockPos { y: world.top(spot.x, spot.z)? + 1, ..spot }, 32)?;
    let rules = PathRules::of(species, false);
    // A roof or a yard has little room.
    let is_open_ground = rules.fits(world, feet) && !rules.is_confined(world, feet, 200);
    let is_clear =
        context.players.values().all(|player| player.body.position.distance(feet.center()) >= PLAYER_CLEARANCE);
    (is_open_ground && is_clear && context.dimension.is_active(feet.column())).then_some(feet)
}
