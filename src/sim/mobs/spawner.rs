//! What a spawner does in its tick.

use glam::DVec3;

use super::{Mob, MobEvent, places};
use crate::content::{Habit, State, Tag};
use crate::sim::context::SimContext;
use crate::sim::{BlockHit, Difficulty, TICKS_PER_SECOND};
use crate::space::{BlockPos, Face};
use crate::world::{BlockEntity, World};

/// A spawner works while a player is within this many blocks.
const WAKING_RANGE: f64 = 12.0;
/// A spawner rests while this many of its kind are within [`CROWD_RANGE`] blocks.
const MAX_CROWD: usize = 3;
const CROWD_RANGE: f64 = 16.0;
/// The least light of a lamp that puts a spawner out, which a soul torch has.
const QUENCHING_LIGHT: u8 = 10;

/// Whether a torch, a lantern or the like is on or beside the spawner. Glowing rock, lava and fire are a part of the
/// places where spawners stand, and do not count.
pub(in crate::sim) fn is_spawner_lit(world: &World, pos: BlockPos) -> bool {
    let is_lamp =
        |state: &State| state.light >= QUENCHING_LIGHT && !state.opaque && !state.is_fluid() && !state.has(Tag::Hot);
    Face::ALL.iter().any(|&side| is_lamp(world.get(pos.step(side))))
}

/// Makes a mob if one is due. Returns the ticks until the next try.
pub(in crate::sim) fn run_spawner(context: &mut SimContext, pos: BlockPos) -> u32 {
    match try_spawn(context, pos) {
        Some(()) => context.rng.within(7 * TICKS_PER_SECOND..=14 * TICKS_PER_SECOND),
        None => TICKS_PER_SECOND,
    }
}

fn try_spawn(context: &mut SimContext, pos: BlockPos) -> Option<()> {
    let (world, center) = (&context.dimension.world, pos.center());
    context
        .players
        .values()
        .find(|player| player.is_present() && player.body.position.distance(center) <= WAKING_RANGE)?;
    let BlockEntity::Spawner(name) = world.block_entity(pos)? else { return None };
    let species = world.content.species().iter().find(|species| species.name == *name)?;
    let is_banned =
        context.options.difficulty == Difficulty::Peaceful && species.is_hostile() && !species.has(Habit::Essential);
    let crowd = context.dimension.mob_index.near(center, CROWD_RANGE).filter(|mob| mob.species == species);
    if is_banned || crowd.count() >= MAX_CROWD || is_spawner_lit(world, pos) {
        return None;
    }
    let feet = places::free_place_near(world, context.rng, species, center, 1.0..3.5)?;
    // No mob appears on the far side of a wall.
    let wall = BlockHit::between(world, feet.center() + DVec3::Y * 0.6, center);
    if wall.is_some_and(|wall| wall.pos != pos) {
        return None;
    }
    let mut mob = Mob::wild(species);
    mob.timers.attack_cooldown = super::SECOND;
    context.spawn(feet.floor_center(), mob.into());
    context.emit(feet.center(), MobEvent::Puffed(species.rgb).into());
    Some(())
}
