//! Finding a biome or a structure near a position, for the `locate` command.

use anyhow::{Context, Result, ensure};
use glam::{I64Vec2, IVec2, ivec2, ivec3};
use rayon::prelude::*;

use super::building::Building;
use super::jigsaw::{self, JigsawPlacer};
use super::landscape::Landscape;
use super::rings::ring;
use super::structures::PlotLayer;
use crate::content::{Biome, Content, ends_in_words, plain_name, unknown_name};
use crate::space::{BlockPos, Face, Region, WORLD_EDGE};
use crate::world::ColumnRef;

/// A search ends this many blocks away, along x or z. Caves are slower to search than the surface, and vary sooner.
const SEARCH_RADIUS: i32 = 4000;
const CAVE_RADIUS: i32 = 1000;
/// The grid is searched in squares of about this side, since places that are near each other share work.
const BATCH_SIDE: i32 = 192;
/// The distance between the sites that are tried for a biome. A thin biome may be missed at its nearest.
const BIOME_STRIDE: i32 = 32;
const CAVE_STRIDE: i32 = 48;
/// How much further than the nearest sliver of a biome a broad stretch of it is looked for.
const DETOUR: i32 = 500;

pub fn biome(land: &dyn Landscape, content: &Content, name: &str, near: BlockPos) -> Result<BlockPos> {
    let plain = plain_name(name);
    if let Some(biome) = land.biomes().all.iter().find(|biome| biome.name == plain) {
        let found = surface_biome(land, biome, near).with_context(|| none_within(&plain, SEARCH_RADIUS))?;
        Ok(stand_in_biome(land, content, biome, found))
    } else if land.cave_biomes().contains(&plain.as_str()) {
        search(near, CAVE_STRIDE, CAVE_RADIUS, &|at| land.place_in_cave_biome(&plain, at.x, at.y))
            .with_context(|| none_within(&plain, CAVE_RADIUS))
    } else {
        ensure!(content.biome_named(&plain).is_err(), "this terrain has no biome `{plain}`");
        let surface = land.biomes().all.iter().map(|biome| biome.name.as_str());
        Err(unknown_name("biome", name, surface.chain(land.cave_biomes())))
    }
}

/// A name also stands for the structures whose names end in it as a word: `village` finds a `savanna_village` too.
pub fn structure(land: &dyn Landscape, content: &Content, name: &str, near: BlockPos) -> Result<BlockPos> {
    let plain = plain_name(name);
    let is_wanted = |name: &str| ends_in_words(name, &plain);
    let features = land.features();
    if let Some(jigsaws) =
        features.jigsaws.as_ref().filter(|jigsaws| jigsaws.structures.iter().any(|one| is_wanted(&one.name)))
    {
        return jigsaw_structure(land, jigsaws, &is_wanted, near).with_context(|| none_within(&plain, SEARCH_RADIUS));
    }
    let Some(wanted) = features.structures.all.iter().find(|structure| is_wanted(&structure.name)) else {
        ensure!(!content.structure_names().any(is_wanted), "this terrain has no structure `{plain}`");
        return Err(unknown_name("structure", name, content.structure_names()));
    };
    let layer = PlotLayer::of(wanted.place);
    let building_in_plot = |at: IVec2| {
        let buildings = land.features().structures.in_plot(land, at, layer);
        buildings.iter().rfind(|building| is_wanted(&building.structure.name)).cloned()
    };
    let radius = if layer == PlotLayer::Surface { SEARCH_RADIUS } else { CAVE_RADIUS };
    let found = search(near, layer.side(), radius, &|at| Some(building_in_plot(at)?.floor_middle()));
    let building = found.and_then(|found| building_in_plot(ivec2(found.x, found.z)));
    Ok(stand_in_building(land, content, &building.with_context(|| none_within(&plain, radius))?))
}

/// The entrance of the nearest jigsaw structure whose name `is_wanted`.
fn jigsaw_structure(
    land: &dyn Landscape,
    jigsaws: &JigsawPlacer,
    is_wanted: &(dyn Fn(&str) -> bool + Sync),
    near: BlockPos,
) -> Option<BlockPos> {
    let layout_at = |at: IVec2| {
        let cell = jigsaw::cell_at(at);
        jigsaws
            .start(land, cell)
            .filter(|start| is_wanted(&start.structure.name))
            .and_then(|_| jigsaws.layout(land, cell))
    };
    search(near, jigsaw::CELL, SEARCH_RADIUS, &|at| Some(layout_at(at)?.pieces[0].entrance()))
}

/// A site of `biome`: in a broad stretch of it, unless that is much further away than a sliver.
fn surface_biome(land: &dyn Landscape, biome: &Biome, near: BlockPos) -> Option<IVec2> {
    let is_inside = |at: IVec2| {
        let site = land.site(at.x, at.y);
        site.biome.id == biome.id && land.has_footing(&site)
    };
    let find = |limit, breadth: i32| {
        let is_broad = |at| is_inside(at) && ring(1).all(|step| is_inside(at + step * breadth));
        let found = search(near, BIOME_STRIDE, limit, &|at| is_broad(at).then(|| BlockPos::new(at.x, 0, at.y)))?;
        Some(ivec2(found.x, found.z))
    };
    let sliver = find(SEARCH_RADIUS, 0)?;
    let distance = (sliver - ivec2(near.x, near.z)).abs().max_element();
    find((distance + DETOUR).min(SEARCH_RADIUS), BIOME_STRIDE / 2).or(Some(sliver))
}

fn none_within(name: &str, radius: i32) -> String {
    format!("there is no {name} within {radius} blocks")
}

/// The nearest position that `probe` gives, on a grid that reaches `limit` blocks from `near`.
fn search(
    near: BlockPos,
    stride: i32,
    limit: i32,
    probe: &(dyn Fn(IVec2) -> Option<BlockPos> + Sync),
) -> Option<BlockPos> {
    let middle = ivec2(near.x, near.z).as_i64vec2();
    let distance_squared = |pos: &BlockPos| ivec2(pos.x, pos.z).as_i64vec2().distance_squared(middle);
    let is_in_world = |at: I64Vec2| at.abs().max_element() < WORLD_EDGE.into();
    let per_side = (BATCH_SIDE / stride).max(1);
    let batch = |batch: IVec2| {
        let steps = (0..per_side * per_side).map(move |at| ivec2(at % per_side, at / per_side) - per_side / 2);
        let points = steps.map(move |step| middle + ((batch * per_side + step) * stride).as_i64vec2());
        points.filter(|&at| is_in_world(at)).filter_map(|at| probe(at.as_ivec2()))
    };
    let mut nearest: Option<BlockPos> = None;
    for radius in 0..=limit / (per_side * stride) + 1 {
        let least = i64::from((radius - 1).max(0) * per_side * stride);
        if nearest.is_some_and(|pos| distance_squared(&pos) <= least * least) {
            break;
        }
        let found: Vec<_> = ring(radius).collect::<Vec<_>>().into_par_iter().flat_map_iter(batch).collect();
        let found = found.into_iter().filter(|pos| is_in_world(ivec2(pos.x, pos.z).as_i64vec2()));
        nearest = nearest.into_iter().chain(found).min_by_key(distance_squared);
    }
    nearest
}

/// A place to stand, or to swim, in `biome`, which is the biome at `at`.
fn stand_in_biome(land: &dyn Landscape, content: &Content, biome: &Biome, at: IVec2) -> BlockPos {
    let target = BlockPos::new(at.x, land.site(at.x, at.y).surface() + 1, at.y);
    let column = land.column(target.column());
    let is_on_surface = |pos: BlockPos| {
        let site = land.site(pos.x, pos.z);
        site.biome.id == biome.id && pos.y > site.surface()
    };
    nearest_footing(column.view(), content, target, Region::around(target, 12), &is_on_surface)
}

/// A place to stand on the floor of `building`, or else on top of it.
fn stand_in_building(land: &dyn Landscape, content: &Content, building: &Building) -> BlockPos {
    let target = building.floor_middle();
    let column = land.column(target.column());
    let room = Region { max: building.bounds.max.above(), ..building.bounds };
    let is_on_floor = |pos: BlockPos| content.state(column.view().get(pos.below())).is_solid();
    nearest_footing(column.view(), content, target, room, &is_on_floor)
}

/// The position nearest to `target`, in its column and in `room`, where a player fits and is held up. `target` itself
/// if there is none.
fn nearest_footing(
    column: ColumnRef,
    content: &Content,
    target: BlockPos,
    room: Region,
    is_allowed: &dyn Fn(BlockPos) -> bool,
) -> BlockPos {
    let state = |pos: BlockPos| content.state(column.get(pos));
    let holds = |pos: BlockPos| state(pos).is_water() || state(pos).firm.contains(Face::Up);
    let fits = |&pos: &BlockPos| !state(pos).is_solid() && !state(pos.above()).is_solid() && holds(pos.below());
    let candidates = room.blocks().filter(|pos| pos.column() == target.column()).filter(fits);
    // A step up counts for more than a step aside, so that the ground wins over a roof or a tree.
    let cost = |&pos: &BlockPos| ((pos - target) * ivec3(1, 3, 1)).length_squared();
    candidates.filter(|&pos| is_allowed(pos)).min_by_key(cost).unwrap_or(target)
}
