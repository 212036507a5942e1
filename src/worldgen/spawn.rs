//! Choosing where a new player stands and looks.

use glam::{DVec3, Vec3Swizzles, ivec2};
use rayon::prelude::*;

use super::landscape::Landscape;
use super::rings::ring;
use super::site::{Site, SlopedSite};
use super::spawn_view::SpawnView;
use super::structures::PlotLayer;
use super::trees::PlacedTree;
use crate::content::{Behaviour, Tag};
use crate::space::{BlockPos, Heights, Look, Region};

/// The search ends this many strides out. Only a pack can make a world that has no level grass by then.
const LAST_RING: i32 = 120;
const FOOTING_STRIDE: i32 = 8;
const MAX_BATCHES: usize = 10;
const FINALISTS: usize = 5;
const WOOD_WITHIN: i32 = 22;
const MIN_TREES: usize = 4;
/// A player who walks straight on for this many blocks meets no fall that hurts.
const SAFE_WALK: i32 = 14;
const SAFE_DROP: i32 = 3;

/// The scale of a terrain, as the search for the start needs it.
pub struct SpawnRules {
    /// The distance in blocks between the positions that are tried.
    pub stride: i32,
    /// Candidates are compared by their view this many at a time. Trees take longer to find, so they are looked at only
    /// for the best few candidates.
    pub batch_size: usize,
    /// How far along a ray the land is looked at.
    pub ranges: [f64; 10],
    /// The height of a far hill that scores one point.
    pub hill: f64,
    /// The most points that far hills score in one view.
    pub max_heights: f64,
    /// The points that a start loses in a biome without rain.
    pub dry_penalty: f64,
    /// The points that a view loses if it shows little water and no heights.
    pub plain_penalty: f64,
    /// The steepest slope from the eye up to the skyline that leaves enough sky in the picture.
    pub max_skyline: f64,
    /// The furthest that the player looks up towards a mountain, in degrees.
    pub max_pitch: f64,
    pub cave_check: CaveCheck,
}

/// Which places are checked for caves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CaveCheck {
    /// Every candidate, tree and underground structure.
    Everywhere,
    /// Only the finalists and the way ahead of them, since the check is slow.
    Finalists,
}

pub fn find(land: &dyn Landscape, rules: &'static SpawnRules) -> (DVec3, Look) {
    let jigsaws = land.features().jigsaws.as_ref();
    let feet_on = |site: &Site| BlockPos::new(site.x, site.height + 1, site.z);
    let is_clear =
        |site: &Site| jigsaws.is_none_or(|jigsaws| !jigsaws.may_touch(land, Region::around(feet_on(site), 0)));
    let is_served = |site: &Site| jigsaws.is_none_or(|jigsaws| jigsaws.serves_start_at(land, feet_on(site)));
    let best = best_view(land, rules, &|site| is_clear(site) && is_served(site));
    best.or_else(|| best_view(land, rules, &is_clear)).unwrap_or_else(|| {
        let dry = sites(land, rules.stride).find(|site| site.is_dry() && !land.is_undermined(site, 1));
        (feet(land, &dry.unwrap_or_else(|| land.site(0, 0))), Look::default())
    })
}

/// The place to stand that is nearest to the origin.
pub fn nearest_footing(land: &dyn Landscape) -> (DVec3, Look) {
    let site = sites(land, FOOTING_STRIDE).find(|site| land.has_footing(site)).unwrap_or_else(|| land.site(0, 0));
    (BlockPos::new(site.x, site.surface() + 1, site.z).floor_center(), Look::default())
}

/// Sites on a grid, from the origin outwards.
fn sites(land: &dyn Landscape, stride: i32) -> impl Iterator<Item = Site> {
    (0..=LAST_RING).flat_map(ring).map(move |at| land.site(at.x * stride, at.y * stride))
}

fn best_view(
    land: &dyn Landscape,
    rules: &'static SpawnRules,
    is_allowed: &(dyn Fn(&Site) -> bool + Sync),
) -> Option<(DVec3, Look)> {
    let &SpawnRules { stride, batch_size, cave_check, .. } = rules;

    let is_candidate =
        |site: &Site| is_level_grass(land, site) && (cave_check == CaveCheck::Finalists || !is_by_pit(land, site));
    let mut level_grass = sites(land, stride).filter(is_candidate).take(batch_size * MAX_BATCHES).peekable();
    while level_grass.peek().is_some() {
        let batch: Vec<Site> = level_grass.by_ref().take(batch_size).collect();
        let views = batch.into_par_iter().map(|site| SpawnView::new(land, rules, site));
        let mut scored: Vec<_> = views.map(|view| (view.best().0, view)).collect();
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut candidates = scored.into_iter().map(|(_, view)| view);
        let mut finalists = Vec::new();
        while finalists.len() < FINALISTS && candidates.len() > 0 {
            let next: Vec<_> = candidates.by_ref().take(FINALISTS - finalists.len()).collect();
            finalists.par_extend(next.into_par_iter().filter(|view| is_allowed(&view.from)).filter_map(|mut view| {
                view.add_trees(&nearby_trees(land, &view.from, cave_check)?);
                let is_safe = || !is_by_pit(land, &view.from) && is_safe_ahead(land, &view.from, view.best().1);
                (cave_check == CaveCheck::Everywhere || is_safe()).then_some(view)
            }));
        }
        if let Some(best) = finalists.into_iter().max_by(|a, b| a.best().0.total_cmp(&b.best().0)) {
            return Some((feet(land, &best.from), best.best().1));
        }
    }
    None
}

/// Whether `site` is level grass, with no water or cliff within a few steps.
fn is_level_grass(land: &dyn Landscape, site: &Site) -> bool {
    if site.height <= site.water_level || site.biome.ground.top.behaviour() != Behaviour::Grass {
        return false;
    }
    let is_safe = |near: Site| near.is_dry() && (near.height - site.height).abs() <= SAFE_DROP;
    let sloped = SlopedSite::new(*site, |x, z| land.site(x, z));
    sloped.drop <= 1 && sloped.rise == 0 && surroundings(land, site).all(is_safe)
}

fn is_by_pit(land: &dyn Landscape, site: &Site) -> bool {
    surroundings(land, site).any(|near| land.is_undermined(&near, 1))
}

/// `site`, and eight sites a few steps from it.
fn surroundings(land: &dyn Landscape, site: &Site) -> impl Iterator<Item = Site> {
    ring(0).chain(ring(1)).map(move |at| land.site(site.x + at.x * 3, site.z + at.y * 3))
}

/// Whether the first steps from `site` towards `look` lead over no cliff and into no pit.
fn is_safe_ahead(land: &dyn Landscape, site: &Site, look: Look) -> bool {
    let step = look.forward().xz().round().as_ivec2();
    let path: Vec<_> =
        (0..=SAFE_WALK).map(|steps| land.site(site.x + step.x * steps, site.z + step.y * steps)).collect();
    path.windows(2).all(|pair| pair[0].surface() - pair[1].surface() <= SAFE_DROP)
        && !path.iter().step_by(2).any(|ahead| land.is_undermined(ahead, 1))
}

/// The trees around `site`, if the site is in the open and enough trees are near and give wood.
fn nearby_trees<'a>(land: &'a dyn Landscape, site: &Site, cave_check: CaveCheck) -> Option<Vec<PlacedTree<'a>>> {
    let site_at = |x, z| land.site(x, z);
    let feet = BlockPos::new(site.x, site.height + 1, site.z);
    let room = Region::between(feet.offset(-2, 0, -2), feet.offset(2, Heights::ALL.size(), 2));
    let structures = &land.features().structures;
    let buildings = match cave_check {
        CaveCheck::Everywhere => structures.near(land, feet.column()),
        CaveCheck::Finalists => structures.in_plot(land, ivec2(site.x, site.z), PlotLayer::Surface).to_vec(),
    };
    let is_close = |bounds: Region| bounds.max.y > feet.y && bounds.intersection(Region::around(feet, 16)).is_some();
    let trees_in = |region| {
        let mut trees = land.features().trees(land, region, &buildings, &site_at);
        if cave_check == CaveCheck::Everywhere {
            trees.retain(|tree| !tree.is_undermined(land));
        }
        trees
    };
    if buildings.iter().any(|building| is_close(building.bounds)) || !trees_in(room).is_empty() {
        return None;
    }
    let trees = trees_in(Region::around(feet, WOOD_WITHIN));
    let gives_wood = |tree: &&PlacedTree| tree.kind.log.has(Tag::Log) && tree.bounds.size().y > 4;
    let is_level = |tree: &&PlacedTree| (tree.foot.y - feet.y).abs() < 8;
    (trees.iter().filter(gives_wood).filter(is_level).count() >= MIN_TREES).then_some(trees)
}

/// The position of the feet on `site`, or next to the site if a plant stands there.
fn feet(land: &dyn Landscape, site: &Site) -> DVec3 {
    let ground = BlockPos::new(site.x, site.height, site.z);
    let blocks = land.column(ground.column());
    let top = |pos: BlockPos| Some(BlockPos { y: blocks.view().top(pos.local().stack())?, ..pos });
    let near =
        ring(0).chain(ring(1)).map(|at| ground.offset(at.x, 0, at.y)).filter(|pos| pos.column() == ground.column());
    near.filter_map(top).find(|top| top.y == ground.y).or(top(ground)).unwrap_or(ground).above().floor_center()
}
