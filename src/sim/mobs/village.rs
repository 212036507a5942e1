//! A village: an unseen entity at its bell, which replaces the dead, attracts settlers and keeps track of a siege.

use super::{Mob, MobEvent, Siege, places, siege};
use crate::content::property::{BedPart, PART};
use crate::content::{Behaviour, MobBehaviour, Species, State};
use crate::sim::blocks::whole_block;
use crate::sim::context::SimContext;
use crate::sim::entities::Fate;
use crate::sim::{Dimension, EntityGroup, EntityKind, TICKS_PER_SECOND};
use crate::space::{Aabb, BlockPos};
use crate::world::World;

/// A villager or a guard belongs to a bell within this many blocks of its home.
const VILLAGE_RADIUS: i32 = 56;
const BELL_RISE: i32 = 16;
/// A bed is looked for this many blocks from a villager's home, or from a bell.
const BED_REACH: i32 = 24;
const BED_RISE: i32 = 8;
/// A bell with this many free beds becomes a village once a player has been within [`FOUNDING_REACH`] blocks of it.
const FOUNDING_BEDS: usize = 2;
const FOUNDING_REACH: i32 = 12;
const FOUNDING_INTERVAL: u64 = 5 * TICKS_PER_SECOND as u64;
/// Free beds attract villagers until there are this many, and a guard comes to [`GUARDED_POPULATION`] or more.
const SETTLED_POPULATION: usize = 8;
const GUARDED_POPULATION: usize = 3;
/// Settlers come only while a player is this near the bell, so that everyone who lives there is loaded and counted.
const CENSUS_RANGE: f64 = 24.0;
/// No siege comes before this day, nor within [`DAYS_OF_GRACE`] of the village being found.
const FIRST_SIEGE_DAY: u32 = 5;
const DAYS_OF_GRACE: u32 = 2;

#[derive(Clone, Debug, PartialEq)]
pub struct Village {
    /// The last day on which someone arrived, or nobody was wanted. One newcomer comes on each day.
    pub day: u32,
    /// The kinds and the homes of the dead who have not been replaced, the earliest first.
    pub vacancies: Vec<(&'static Species, BlockPos)>,
    /// The first day on whose evening a siege can begin.
    pub siege_day: u32,
    pub siege: Option<Siege>,
}

impl Village {
    pub const MAX_VACANCIES: usize = 64;
}

fn village_near(dimension: &Dimension, place: BlockPos) -> Option<BlockPos> {
    let villages = dimension.entities.mobs_and_villages().filter(|(_, entity)| entity.mob().is_none());
    let nearest = places::nearest(villages.map(|(_, entity)| entity.body.feet()), place.center());
    nearest.filter(|bell| bell.center().distance(place.center()) <= 1.5 * f64::from(VILLAGE_RADIUS))
}

fn bell_near(context: &SimContext, place: BlockPos, reach: i32) -> Option<BlockPos> {
    let world = &context.dimension.world;
    let bell = world.content.block("bell").ok()?;
    places::nearest(places::blocks_near(world, place, reach, BELL_RISE, &|state| state.block == bell), place.center())
}

fn found(context: &mut SimContext, bell: BlockPos) {
    let day = context.sky.day;
    let siege_day = day.saturating_add(DAYS_OF_GRACE).max(FIRST_SIEGE_DAY);
    let village = Village { day, vacancies: Vec::new(), siege_day, siege: None };
    context.spawn(bell.floor_center(), EntityKind::Village(Box::new(village)));
}

/// The bell of the village that `home` is in. The first to find a bell founds its village.
pub(super) fn find_or_found(context: &mut SimContext, home: BlockPos) -> Option<BlockPos> {
    village_near(context.dimension, home)
        .or_else(|| bell_near(context, home, VILLAGE_RADIUS).inspect(|&bell| found(context, bell)))
}

/// Makes a village of a bell that a player has put up among beds.
pub(super) fn found_by_players(context: &mut SimContext) {
    if !context.now.is_multiple_of(FOUNDING_INTERVAL)
        || !context.options.mob_spawning
        || !context.dimension.world.dimension.has_sky()
    {
        return;
    }
    for feet in context.players.values().map(|player| player.body.feet()).collect::<Vec<_>>() {
        if village_near(context.dimension, feet).is_none()
            && let Some(bell) = bell_near(context, feet, FOUNDING_REACH)
            && free_beds(context, bell).len() >= FOUNDING_BEDS
        {
            found(context, bell);
        }
    }
}

pub(super) fn is_bed_head(state: &State) -> bool {
    state.behaviour() == Behaviour::Bed && state.get(PART) == Some(BedPart::Head)
}

/// The beds around a place that are no villager's and no player's.
pub(super) fn free_beds(context: &SimContext, place: BlockPos) -> Vec<BlockPos> {
    let mut beds = places::blocks_near(&context.dimension.world, place, BED_REACH, BED_RISE, &is_bed_head);
    for taken in context.dimension.entities.mobs_and_villages().filter_map(|(_, entity)| entity.mob()?.routine.bed) {
        beds.retain(|&bed| bed != taken);
    }
    let world = &context.dimension.world;
    for taken in context.players.all.values().filter_map(|player| player.home) {
        beds.retain(|&bed| !whole_block(world, bed).iter().any(|&(half, _)| half == taken));
    }
    beds
}

/// Leaves a vacancy for a dead villager or guard.
pub(super) fn note_death(dimension: &mut Dimension, mob: &Mob) {
    let (Some(bell), Some(home), false) = (mob.village, mob.home, mob.is_raider()) else { return };
    for id in dimension.entities.ids_in(Aabb::UNIT.moved(bell.corner()), &[EntityGroup::Others]) {
        if let Some(EntityKind::Village(village)) =
            dimension.entities.get_mut_in_place(id).map(|entity| &mut entity.kind)
            && village.vacancies.len() < Village::MAX_VACANCIES
        {
            village.vacancies.push((mob.species, home));
        }
    }
}

/// A village ends with its bell. Its people then join or found one at any other, so a bell can be moved.
pub(in crate::sim) fn tick_village(context: &mut SimContext, bell: BlockPos, village: &mut Village) -> Fate {
    if !context.now.is_multiple_of(TICKS_PER_SECOND.into()) {
        return Fate::Stays;
    }
    if !has_bell(&context.dimension.world, bell) {
        siege::call_off(context, bell, village);
        return Fate::Goes;
    }
    siege::tick(context, bell, village);
    admit_newcomer(context, bell, village);
    Fate::Stays
}

pub(super) fn has_bell(world: &World, pos: BlockPos) -> bool {
    world.get(pos).block.name == "bell"
}

fn admit_newcomer(context: &mut SimContext, bell: BlockPos, village: &mut Village) {
    let day = context.sky.day;
    if day == village.day || village.siege.is_some() {
        return;
    }
    let is_watched =
        context.players.values().any(|player| player.body.position.distance(bell.center()) <= CENSUS_RANGE);
    let newcomer = match village.vacancies.first() {
        Some(&(_, home)) if context.dimension.is_active(home.column()) => Some(village.vacancies.remove(0)),
        None if is_watched => settler(context, bell),
        _ => return,
    };
    village.day = day;
    if let Some((species, home)) = newcomer {
        let feet = places::standing_place(&context.dimension.world, species, home).unwrap_or(home);
        context.spawn(feet.floor_center(), Mob { village: Some(bell), ..Mob::new(species) }.into());
        context.emit(feet.center(), MobEvent::Arrived(species).into());
    }
}

/// Who comes to a small village, and where to: a guard if it needs one, or else a villager for a free bed.
fn settler(context: &mut SimContext, bell: BlockPos) -> Option<(&'static Species, BlockPos)> {
    let world = &context.dimension.world;
    if !context.options.mob_spawning || !world.dimension.has_sky() {
        return None;
    }
    let count = |behaviour| {
        let mobs = context.dimension.entities.mobs_and_villages().filter_map(|(_, entity)| entity.mob());
        mobs.filter(|mob| mob.village == Some(bell) && mob.species.behaviour == behaviour).count()
    };
    let (behaviour, place) = match (count(MobBehaviour::Villager), count(MobBehaviour::Guard)) {
        (GUARDED_POPULATION.., 0) => (MobBehaviour::Guard, bell.below()),
        (..SETTLED_POPULATION, _) => {
            (MobBehaviour::Villager, places::nearest(free_beds(context, bell), bell.center())?)
        }
        _ => return None,
    };
    let species = world.content.species().iter().find(|species| species.behaviour == behaviour)?;
    Some((species, places::free_place_near(world, context.rng, species, place.center(), 1.0..3.0)?))
}
