//! Finding where someone can be put in an external world: on or above its land, and never inside rock.

use glam::DVec3;

use super::{ExternalColumn, ExternalWorld, ReadFor, RegionPos, Viewpoint};
use crate::content::{Behaviour, Content, State, Tag};
use crate::sim::Player;
use crate::sorting::sort_by_key;
use crate::space::{BlockPos, CHUNK_AREA, ColumnPos, DimensionId, Heights, Look};
use crate::world::Stacks;

/// A y that is over any block.
pub const ABOVE_ALL: f64 = 330.0;
/// Someone who is put above the land is this many blocks over the highest of its column, and looks down a little.
const HOVER: f64 = 10.0;
const HOVER_PITCH: f64 = -15.0;
/// About how many columns are read to find where the land is.
const SAMPLES: usize = 64;

/// The viewpoint, raised out of any rock that it is in. `None` if the world has no land there.
pub fn clear_of_rock(world: &dyn ExternalWorld, viewpoint: Viewpoint) -> Option<Viewpoint> {
    let column = world.read(viewpoint.dimension, ColumnPos::containing(viewpoint.feet), ReadFor::Survey)?;
    let mut feet = viewpoint.feet.with_y(viewpoint.feet.y.max(Heights::ALL.bottom().into()));
    let is_rock = |point: DVec3| world.content().state(column.get(BlockPos::containing(point))).opaque;
    // Feet sink a little into mud and soul sand.
    while is_rock(feet + DVec3::Y * 0.2) || is_rock(feet + DVec3::Y * Player::EYE_HEIGHT) {
        feet.y = feet.y.floor() + 1.0;
    }
    Some(Viewpoint { feet, ..viewpoint })
}

/// The viewpoint if someone can stand there, or else the same x and z on top of the land. `None` if there is no land.
pub fn grounded(world: &dyn ExternalWorld, viewpoint: Viewpoint) -> Option<Viewpoint> {
    let (content, pos) = (world.content(), BlockPos::containing(viewpoint.feet));
    let column = world.read(viewpoint.dimension, pos.column(), ReadFor::Survey)?;
    let is_solid = |pos| content.state(column.get(pos)).is_solid();
    if is_solid(pos.below()) && !is_solid(pos) && !is_solid(pos.above()) {
        return Some(viewpoint);
    }
    let (y, _) = floor(&column, pos.local().stack(), viewpoint.dimension, content)?;
    Some(Viewpoint { feet: viewpoint.feet.with_y(f64::from(y + 1)), ..viewpoint })
}

/// A place to stand, in the middle of the land that is nearest to the origin. `None` if the dimension has no land.
pub fn on_land(world: &dyn ExternalWorld, dimension: DimensionId) -> Option<Viewpoint> {
    let mut regions = world.regions(dimension);
    sort_by_key(&mut regions, |region| region.middle().distance_squared(ColumnPos::default()));
    // The four regions around the origin are equally near, and often share one piece of land.
    let is_central = |region: &RegionPos| region.middle().rings_from(ColumnPos::default()) <= RegionPos::SIDE / 2;
    regions.chunk_by(|a, b| is_central(a) && is_central(b)).find_map(|group| {
        let columns: Vec<_> = group.iter().flat_map(|&region| world.columns_in(dimension, region)).collect();
        let place =
            |&pos: &ColumnPos| best_place(&world.read(dimension, pos, ReadFor::Survey)?, dimension, world.content());
        // An odd step does not keep to a few of a region's rows or columns.
        let mut places: Vec<_> = columns.iter().step_by((columns.len() / SAMPLES) | 1).filter_map(place).collect();
        if places.is_empty() {
            places.extend(columns.iter().filter_map(place).take(SAMPLES));
        }
        if places.iter().any(|&(_, is_firm)| is_firm) {
            places.retain(|&(_, is_firm)| is_firm);
        }
        let stands: Vec<DVec3> = places.iter().map(|(ground, _)| ground.above().floor_center()).collect();
        let middle = stands.iter().sum::<DVec3>() / stands.len() as f64;
        let feet = stands.iter().copied().min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)))?;
        let land_ahead =
            |yaw: &f64| stands.iter().filter(|&&other| Look::along(other - feet).yaw_to(*yaw).abs() < 50.0).count();
        let yaw = [270.0, 180.0, 90.0, 0.0].into_iter().max_by_key(land_ahead)?;
        Some(Viewpoint { dimension, feet, look: Look::new(yaw, 0.0) })
    })
}

/// Like [`on_land`], but in the air over that place, unless the dimension has a roof.
pub fn above_land(world: &dyn ExternalWorld, dimension: DimensionId) -> Option<Viewpoint> {
    on_land(world, dimension).map(|standing| hovering(world, standing))
}

/// A viewpoint over all that is around someone who is `standing`, unless the dimension has a roof.
fn hovering(world: &dyn ExternalWorld, standing: Viewpoint) -> Viewpoint {
    let column = world.read(standing.dimension, ColumnPos::containing(standing.feet), ReadFor::Survey);
    let Some(column) = column.filter(|_| standing.dimension.under_roof().is_none()) else { return standing };
    let top = (0..CHUNK_AREA).filter_map(|stack| column.highest_where(stack, i32::MAX, true)).max();
    let feet = standing.feet.with_y(top.map_or(standing.feet.y, f64::from) + HOVER);
    Viewpoint { feet, look: Look::new(standing.look.yaw, HOVER_PITCH), ..standing }
}

/// The floor of a column that is best to stand on, and whether that is firm ground.
fn best_place(column: &ExternalColumn, dimension: DimensionId, content: &Content) -> Option<(BlockPos, bool)> {
    let place = |stack: usize| {
        let (y, state) = floor(column, stack, dimension, content)?;
        let is_firm = state.is_solid() && state.behaviour() != Behaviour::Leaves && !state.has(Tag::Prickly);
        let pos = column.block_pos(y, stack);
        let off_middle = (pos.local().x() - 8).abs() + (pos.local().z() - 8).abs();
        Some(((is_firm, !state.has(Tag::Lava), -off_middle), pos))
    };
    (0..CHUNK_AREA).filter_map(place).max().map(|((is_firm, ..), pos)| (pos, is_firm))
}

/// The highest block of a stack that stops a fall and has room for someone on it, below any roof.
fn floor(
    column: &ExternalColumn,
    stack: usize,
    dimension: DimensionId,
    content: &Content,
) -> Option<(i32, &'static State)> {
    let top = column.highest_where(stack, dimension.under_roof().unwrap_or(i32::MAX), true)?;
    let get = |y| content.state(column.block_in(stack, y));
    let is_free = |y| !get(y).is_solid() && !get(y).is_fluid();
    let y = (Heights::ALL.bottom()..=top).rev().find(|&y| !is_free(y) && is_free(y + 1) && is_free(y + 2))?;
    Some((y, get(y)))
}
