//! How wild mobs come and go. They live only round players, so their number does not grow with time or travel.

use std::f64::consts::TAU;
use std::ops::Range;

use glam::{DVec3, Vec3Swizzles};

use super::places::{floor_below, flowers_near};
use super::{Mob, MobIndex, PathRules};
use crate::content::{Habit, MobBehaviour, SpawnSite, Spawning, Species};
use crate::sim::context::SimContext;
use crate::sim::{Body, Difficulty, Dimension, Entity, TICKS_PER_SECOND};
use crate::space::{BlockPos, Look};
use crate::world::World;

/// A wild mob despawns beyond this horizontal distance from every player. Every place within it is active.
const DESPAWN_RANGE: f64 = 64.0;
/// A hostile also despawns, and none spawns, this far above or below every player. Otherwise the caves that a player has
/// left behind would use up the cap.
const HOSTILE_DEPTH: f64 = 56.0;
/// The ground is looked for this far under the highest block, which is more than a tree is tall.
const CANOPY_DEPTH: i32 = 64;
const CAVE_DEPTH: i32 = 24;
/// The distances from a player at which mobs spawn. No mob spawns nearer to any player than the start of this.
const SPAWN_DISTANCES: Range<f64> = 20.0..44.0;
/// The same for the animals of a world's [`FIRST_TICKS`], which nobody sees appear.
const FIRST_DISTANCES: Range<f64> = 8.0..32.0;
const FIRST_TICKS: u64 = 4 * TICKS_PER_SECOND as u64;
/// The ticks between one category's attempt to spawn and the next category's.
const SPAWN_INTERVAL: u64 = TICKS_PER_SECOND as u64 / 4;
/// The most mobs of one category, shared among all the players.
const GLOBAL_CAP: usize = 128;
/// Hostiles spawn in no more daylight than this, and in no block light at all.
const DARK: f32 = 3.0;
/// In the Nether and the End, hostiles spawn in less block light than this, since lava lights so much.
const UNEARTHLY_DARK: u8 = 12;
/// On peaceful, this many of the harmless mobs that the journey needs live round a player in the Nether or the End.
const PEACEFUL_CAP: usize = 3;
/// Nothing spawns within this many blocks of a dragon.
const DRAGON_CLEARANCE: f64 = 96.0;
/// A mob that flies spawns this many blocks above the ground.
const FLYING_START: i32 = 2;
/// A mob that spawns by flowers does so within this many blocks of one.
const FLOWER_REACH: i32 = 4;
/// Animals spawn in at least this much daylight.
const BRIGHT: f32 = 9.0;
/// An animal that can walk to fewer places than this is penned.
const PEN_AREA: usize = 1024;
/// The places that are tried for one group.
const TRIES: usize = 6;

/// Each category has a cap of its own, so that full caves do not make for an empty night.
#[derive(Clone, Copy, PartialEq, Eq)]
enum SpawnCategory {
    Animal,
    SurfaceHostile,
    CaveHostile,
}

impl SpawnCategory {
    fn of(world: &World, species: &Species, feet: BlockPos) -> Self {
        if !species.is_hostile() {
            Self::Animal
        } else if world.dimension.has_sky() && f32::from(world.light(feet).sky()) > DARK {
            Self::SurfaceHostile
        } else {
            Self::CaveHostile
        }
    }

    /// The category that tries to spawn in this tick. Each has one turn a second.
    fn due(now: u64) -> Option<Self> {
        let turns = [Some(Self::SurfaceHostile), Some(Self::Animal), Some(Self::CaveHostile), None];
        turns[(now / SPAWN_INTERVAL % 4) as usize].filter(|_| now.is_multiple_of(SPAWN_INTERVAL))
    }

    fn distances(self, now: u64) -> Range<f64> {
        if self == Self::Animal && now < FIRST_TICKS { FIRST_DISTANCES } else { SPAWN_DISTANCES }
    }
}

/// Removes and adds wild mobs, and rebuilds the dimension's [`MobIndex`] for this tick.
pub(in crate::sim) fn spawn_and_despawn(context: &mut SimContext) {
    despawn(context);
    super::village::found_by_players(context);
    MobIndex::rebuild(context.dimension);
    let Some(category) = SpawnCategory::due(context.now).filter(|_| context.options.mob_spawning) else { return };
    if category == SpawnCategory::SurfaceHostile && !context.dimension.world.dimension.has_sky() {
        return;
    }
    let players = context.players.values().filter(|player| !player.is_spectator());
    for center in players.map(|player| player.body.position).collect::<Vec<_>>() {
        let count = count_around(context.dimension, center, category);
        let chance = match category {
            SpawnCategory::Animal if context.now < FIRST_TICKS => 1.0,
            SpawnCategory::SurfaceHostile if context.sky.day == 1 && count > 0 => 0.03,
            _ => 0.12,
        };
        let mut near = context.dimension.mob_index.near(center, DRAGON_CLEARANCE);
        let is_by_dragon = near.any(|mob| mob.species.behaviour == MobBehaviour::Dragon);
        drop(near);
        if count < cap(context, category)
            && !is_by_dragon
            && context.rng.chance(chance)
            && let Some((species, rule, feet)) = (0..TRIES).find_map(|_| choose_group(context, center, category))
        {
            spawn_group(context, species, rule, feet, category);
            MobIndex::rebuild(context.dimension);
        }
    }
}

fn despawn(context: &mut SimContext) {
    let Dimension { world, entities, active_area, .. } = &mut *context.dimension;
    let is_peaceful = context.options.difficulty == Difficulty::Peaceful;
    let is_far = |entity: &Entity, species: &Species| {
        let mut players = context.players.values();
        !context.players.is_empty()
            && !players.any(|player| is_near(player.body.position, entity.body.position, species))
    };
    // Looking for a pen takes a while, so only one stray animal is judged in a tick.
    let mut stray = None;
    let mut gone = Vec::new();
    for (&id, entity) in entities.awake() {
        let Some(mob) = entity.mob() else { continue };
        if mob.species.is_hostile() {
            let is_banished =
                is_peaceful && !mob.species.has(Habit::Essential) && active_area.contains(entity.column());
            if is_banished || !mob.persistent && is_far(entity, mob.species) {
                gone.push(id);
            }
        } else if !mob.persistent
            && mob.species.behaviour != MobBehaviour::Unknown
            && stray.is_none()
            && is_far(entity, mob.species)
            && entity.column().square(1).all(|near| world.is_loaded(near))
        {
            stray = Some((id, entity.body.feet()));
        }
    }
    for id in gone {
        entities.remove(&id);
    }
    let Some((id, feet)) = stray else { return };
    match entities.get_mut(&id).and_then(Entity::mob_mut) {
        Some(mob) if is_penned(world, mob.species, feet) => mob.persistent = true,
        _ => drop(entities.remove(&id)),
    }
}

/// Whether a player at `player` keeps a wild mob at `mob` from despawning.
fn is_near(player: DVec3, mob: DVec3, species: &Species) -> bool {
    let gap = player - mob;
    gap.xz().length_squared() <= DESPAWN_RANGE * DESPAWN_RANGE
        && (!species.is_hostile() || gap.y.abs() <= HOSTILE_DEPTH)
}

fn is_penned(world: &World, species: &Species, feet: BlockPos) -> bool {
    PathRules::of(species, true).is_confined(world, feet, PEN_AREA)
}

/// The most mobs of a category around one player. Players who are together share their mobs.
fn cap(context: &SimContext, category: SpawnCategory) -> usize {
    let has_sky = context.dimension.world.dimension.has_sky();
    let hostiles = match context.options.difficulty {
        Difficulty::Peaceful if has_sky => 0,
        Difficulty::Peaceful => PEACEFUL_CAP,
        Difficulty::Easy => 4,
        Difficulty::Normal => 6,
        Difficulty::Hard => 10,
    };
    let cap = match category {
        SpawnCategory::Animal => 10,
        _ if context.sky.day == 1 && has_sky => hostiles / 2,
        _ => hostiles,
    };
    cap.min(GLOBAL_CAP.div_ceil(context.players.all.len()))
}

fn count_around(dimension: &Dimension, center: DVec3, category: SpawnCategory) -> usize {
    let near =
        dimension.mob_index.strip(center.x, DESPAWN_RANGE).filter(|mob| is_near(center, mob.position, mob.species));
    near.filter(|mob| mob.is_counted)
        .filter(|mob| SpawnCategory::of(&dimension.world, mob.species, BlockPos::containing(mob.position)) == category)
        .count()
}

/// Picks a place at random around `center`, and a species that could spawn there.
fn choose_group(
    context: &mut SimContext,
    center: DVec3,
    category: SpawnCategory,
) -> Option<(&'static Species, &'static Spawning, BlockPos)> {
    let Range { start, end } = category.distances(context.now);
    let offset = DVec3::X.rotate_y(context.rng.fraction() * TAU) * (start + (end - start) * context.rng.fraction());
    let mut above = BlockPos::containing(center + offset);
    let world = &context.dimension.world;
    above.y = match category {
        SpawnCategory::CaveHostile => above.y.saturating_add(context.rng.within(0..=12) as i32),
        SpawnCategory::Animal | SpawnCategory::SurfaceHostile => world.top(above.x, above.z)? + 1,
    };
    let feet =
        floor_below(world, above, if category == SpawnCategory::CaveHostile { CAVE_DEPTH } else { CANOPY_DEPTH })?;
    let site = SpawnSite {
        dimension: world.dimension,
        floor: world.get(feet.below()).block,
        biome: world.biome(feet.x, feet.z)?.id,
        y: feet.y,
        is_cave: category == SpawnCategory::CaveHostile,
        day: context.sky.day,
    };
    let mut candidates = Vec::new();
    let mut total_weight = 0;
    for species in world.content.species() {
        if let Some(spawning) = species.spawning.iter().find(|rule| rule.suits(site))
            && is_near(center, feet.floor_center(), species)
            && can_spawn(context, species, feet, category)
            && !(spawning.needs_flowers() && flowers_near(world, feet, FLOWER_REACH).is_empty())
        {
            total_weight += u32::from(spawning.weight);
            candidates.push((species, spawning, total_weight));
        }
    }
    let roll = context.rng.within(0..=total_weight.checked_sub(1)?);
    let (species, rule, _) = candidates.into_iter().find(|&(.., weight_so_far)| roll < weight_so_far)?;
    (species.is_hostile() || !is_penned(world, species, feet)).then_some((species, rule, feet))
}

fn spawn_group(
    context: &mut SimContext,
    species: &'static Species,
    spawning: &Spawning,
    first: BlockPos,
    category: SpawnCategory,
) {
    let floor = context.dimension.world.get(first.below());
    let mut left = context.rng.within(spawning.group.clone());
    let mut place = Some(first);
    for _ in 0..3 * left {
        if left > 0
            && let Some(feet) = place
            && context.dimension.world.get(feet.below()) == floor
            && can_spawn(context, species, feet, category)
        {
            let facing = Look::new(context.rng.fraction() * 360.0, 0.0);
            let mob = Mob { facing, ..Mob::wild(species) };
            context.spawn(starting_place(species, feet), mob.into()).look = facing;
            left -= 1;
        }
        let above = first.center() + (context.rng.scatter() * 3.5).with_y(2.0);
        place = floor_below(&context.dimension.world, BlockPos::containing(above), 4);
    }
}

fn starting_place(species: &Species, feet: BlockPos) -> DVec3 {
    feet.offset(0, if species.has(Habit::Flies) { FLYING_START } else { 0 }, 0).floor_center()
}

fn has_room(world: &World, species: &Species, feet: BlockPos) -> bool {
    if !species.has(Habit::Flies) {
        return PathRules::of(species, false).fits(world, feet);
    }
    let body = Body::new(starting_place(species, feet), species.width, species.height);
    body.bounds().blocks().blocks().all(|pos| world.get(pos).is_air())
}

fn can_spawn(context: &SimContext, species: &Species, feet: BlockPos, category: SpawnCategory) -> bool {
    let world = &context.dimension.world;
    let is_lit_right = match category {
        _ if !world.dimension.has_sky() => world.light(feet).block() < UNEARTHLY_DARK,
        SpawnCategory::Animal => context.sunlight(feet) >= BRIGHT,
        _ => context.sunlight(feet) <= DARK && world.light(feet).block() == 0,
    };
    let least_distance = category.distances(context.now).start;
    let is_allowed =
        context.options.difficulty != Difficulty::Peaceful || !species.is_hostile() || species.has(Habit::Essential);
    is_lit_right
        && is_allowed
        && SpawnCategory::of(world, species, feet) == category
        && context.dimension.is_active(feet.column())
        && has_room(world, species, feet)
        && context.players.values().all(|player| player.body.position.distance(feet.floor_center()) >= least_distance)
}
