//! A village: an unseen entity at its bell, which replaces the dead and keeps track of a siege.

use super::{Mob, MobEvent, Siege, places, siege};
use crate::content::Species;
use crate::sim::context::SimContext;
use crate::sim::{Dimension, EntityKind, TICKS_PER_SECOND};
use crate::space::BlockPos;

/// A villager or a guard belongs to a bell within this many blocks of its home.
const VILLAGE_RADIUS: i32 = 56;
const BELL_RISE: i32 = 16;
/// No siege comes before this day, nor within [`DAYS_OF_GRACE`] of the village being found.
const FIRST_SIEGE_DAY: u32 = 5;
const DAYS_OF_GRACE: u32 = 2;

#[derive(Clone, Debug, PartialEq)]
pub struct Village {
    /// The day of the last death or arrival. One newcomer comes on each day after it.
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

/// The bell of the village that `home` is in. The first to find a bell founds its village.
pub(super) fn find_or_found(context: &mut SimContext, home: BlockPos) -> Option<BlockPos> {
    let villages = context.dimension.entities.values().filter(|entity| matches!(entity.kind, EntityKind::Village(_)));
    let known = places::nearest(villages.map(|entity| entity.body.feet()), home.center());
    if let Some(bell) = known.filter(|bell| bell.center().distance(home.center()) <= 1.5 * f64::from(VILLAGE_RADIUS)) {
        return Some(bell);
    }
    let world = &context.dimension.world;
    let bell_block = world.content.block("bell").ok()?;
    let bells = places::blocks_near(world, home, VILLAGE_RADIUS, BELL_RISE, &|state| state.block == bell_block);
    let bell = places::nearest(bells, home.center())?;
    let day = context.sky.day;
    let siege_day = day.saturating_add(DAYS_OF_GRACE).max(FIRST_SIEGE_DAY);
    let village = Village { day, vacancies: Vec::new(), siege_day, siege: None };
    context.spawn(bell.floor_center(), EntityKind::Village(Box::new(village)));
    Some(bell)
}

/// Leaves a vacancy for a dead villager or guard.
pub(super) fn note_death(dimension: &mut Dimension, mob: &Mob) {
    let (Some(bell), Some(home), false) = (mob.village, mob.home, mob.is_raider()) else { return };
    for entity in dimension.entities.values_mut().filter(|entity| entity.body.feet() == bell) {
        if let EntityKind::Village(village) = &mut entity.kind
            && village.vacancies.len() < Village::MAX_VACANCIES
        {
            village.vacancies.push((mob.species, home));
        }
    }
}

pub(in crate::sim) fn tick_village(context: &mut SimContext, bell: BlockPos, village: &mut Village) {
    if !context.now.is_multiple_of(TICKS_PER_SECOND.into()) {
        return;
    }
    siege::tick(context, bell, village);
    let day = context.sky.day;
    match village.vacancies.first() {
        None => village.day = day,
        Some(&(species, home)) if day != village.day && village.siege.is_none() && context.dimension.is_active(home.column()) => {
            village.vacancies.remove(0);
            village.day = day;
            let world = &context.dimension.world;
            let feet = places::standing_place(world, species, home).unwrap_or(home);
            context.spawn(feet.floor_center(), Mob::new(species).into());
            context.emit(feet.center(), MobEvent::Puffed(species.rgb).into());
        }
        Some(_) => {}
    }
}
