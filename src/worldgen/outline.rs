//! The outline of generated land, which is worked out from one stack in each cell and without any column.

use glam::{IVec2, ivec2};

use super::building::Building;
use super::jigsaw::{JigsawLayout, PlacedPiece};
use super::landscape::Landscape;
use super::site::{Site, SlopedSite};
use super::structures::PlotLayer;
use crate::content::{Content, Model, PiecePlacement, State, StateId, StructurePlacement};
use crate::space::Heights;
use crate::world::{GroundOutline, OutlineArea, Span, StackOutline};

/// In cells up to this many blocks wide, each tree is the one that really stands there.
const TREE_STEP: i32 = 2;
/// In cells up to this many blocks wide, structures are shown.
const BUILDING_STEP: i32 = 8;

pub fn survey(
    land: &dyn Landscape,
    content: &'static Content,
    heights: Heights,
    area: OutlineArea,
) -> Vec<StackOutline> {
    let layout = (area.step() <= BUILDING_STEP).then(|| land.features().layout_near(land, area.region())).flatten();
    let layout = layout.as_deref();
    let points = (0..OutlineArea::CELLS).map(|cell| area.sample_point(cell));
    let sites: Vec<Site> = points.map(|at| land.site(at.x, at.y).graded(layout)).collect();
    let mut stack = vec![StateId::AIR; heights.size() as usize];
    let mut cells = Vec::with_capacity(OutlineArea::CELLS);
    for cell in 0..OutlineArea::CELLS {
        if let Some(outline) = land.floating_outline(&sites[cell]) {
            cells.push(outline);
            continue;
        }
        let sloped = estimate_slope(&sites, cell, area.step());
        stack.fill(StateId::AIR);
        land.fill_stack(&mut stack, &sloped);
        let mut outline = bare_outline(&sloped, |y| content.state(stack[(y - heights.bottom()).max(0) as usize]));
        if area.step() > TREE_STEP && sloped.drop < 3 && !sloped.is_bare() {
            outline.crown = land.features().trees.likely_crown(&sloped.site);
            // Such crowns have no trunks. Every other one reaches nearly to the ground, so that the forest does not float.
            if let Some(crown) =
                outline.crown.as_mut().filter(|_| (cell + cell / OutlineArea::SIDE as usize).is_multiple_of(2))
            {
                crown.bottom = crown.bottom.min(sloped.site.height + 3);
            }
        }
        cells.push(outline);
    }

    let buildings = if area.step() <= BUILDING_STEP { buildings_in(land, area) } else { Vec::new() };
    if area.step() <= TREE_STEP {
        add_trees(&mut cells, land, area, &buildings, layout);
    }
    for placed in layout.iter().flat_map(|layout| &layout.pieces) {
        add_piece(&mut cells, area, placed);
    }
    for building in buildings.iter().filter(|building| building.bounds.intersection(area.region()).is_some()) {
        for (index, cell) in cells.iter_mut().enumerate() {
            if let Some(Span { top: height, state, .. }) = building.outline_at(area.sample_point(index)) {
                *cell = StackOutline {
                    ground: Some(GroundOutline { height, top: state, side: state }),
                    ..StackOutline::empty(cell.biome)
                };
            }
        }
    }
    cells
}

/// How a cell's site lies among the blocks next to it, going by the sites of the cells next to it.
fn estimate_slope(sites: &[Site], cell: usize, step: i32) -> SlopedSite {
    let site = sites[cell];
    let place = ivec2(cell as i32 % OutlineArea::SIDE, cell as i32 / OutlineArea::SIDE);
    let rise_to = |way: IVec2| {
        let next = place + way;
        let is_inside = next.min_element() >= 0 && next.max_element() < OutlineArea::SIDE;
        is_inside.then(|| sites[(next.y * OutlineArea::SIDE + next.x) as usize].height - site.height)
    };
    // At the area's edge, the slope is taken to go on as it came.
    let rises = IVec2::AXES.into_iter().flat_map(|axis| [axis, -axis]);
    let rises = rises.map(|way| rise_to(way).or_else(|| Some(-rise_to(-way)?)).unwrap_or(0));
    let (lowest, highest) = rises.fold((0, 0), |(lowest, highest), rise| (rise.min(lowest), rise.max(highest)));
    // Bumps make the ground steeper from block to block than from cell to cell, so the slope is mostly rounded up.
    let per_block = |blocks: i32| (blocks + step * 3 / 4) / step;
    SlopedSite { site, drop: per_block(-lowest), rise: per_block(highest) }
}

/// The outline of a stack of ground and water, whose blocks `get` gives by their height.
fn bare_outline(sloped: &SlopedSite, get: impl Fn(i32) -> &'static State) -> StackOutline {
    let site = &sloped.site;
    let surface = get(site.surface());
    let is_frozen = !site.is_dry() && matches!(surface.model, Model::Cube(_));
    let height = if is_frozen { site.water_level } else { site.height };
    let side = Some(get(height - sloped.drop / 2)).filter(|side| side.opaque).unwrap_or(get(height));
    let water = Span { bottom: height + 1, top: site.water_level + 1, state: surface };
    StackOutline {
        ground: Some(GroundOutline { height: height + 1, top: get(height), side }),
        water: (height < site.water_level).then_some(water),
        ..StackOutline::empty(site.biome)
    }
}

/// The buildings on dry land in every plot that the area reaches into.
fn buildings_in(land: &dyn Landscape, area: OutlineArea) -> Vec<Building> {
    let side = PlotLayer::Surface.side();
    let [first, last] = [area.corner(), area.corner() + area.width() - 1].map(|at| at.div_euclid(IVec2::splat(side)));
    let mut buildings = Vec::new();
    for plot in (first.y..=last.y).flat_map(|z| (first.x..=last.x).map(move |x| ivec2(x, z))) {
        buildings.extend_from_slice(&land.features().structures.in_plot(land, plot * side, PlotLayer::Surface));
    }
    buildings.retain(|building| building.structure.place == StructurePlacement::Ground);
    buildings
}

fn add_trees(
    cells: &mut [StackOutline],
    land: &dyn Landscape,
    area: OutlineArea,
    buildings: &[Building],
    layout: Option<&JigsawLayout>,
) {
    let mut trees = land.features().trees(land, area.region(), buildings, &|x, z| land.site(x, z).graded(layout));
    trees.retain(|tree| !layout.is_some_and(|layout| layout.is_crowded_by(tree.bounds)));
    for tree in trees {
        for (at, crown) in tree.crowns().filter(|&(at, _)| area.sample_point(area.cell_at(at)) == at) {
            // Land that floats is itself the crown, so it has no room for another.
            if let cell @ StackOutline { ground: Some(_), .. } = &mut cells[area.cell_at(at)] {
                cell.crown = Some(cell.crown.map_or(crown, |other| other.union(crown)));
            }
        }
    }
}

fn add_piece(cells: &mut [StackOutline], area: OutlineArea, placed: &PlacedPiece) {
    if placed.piece.place == PiecePlacement::Buried || placed.bounds.intersection(area.region()).is_none() {
        return;
    }
    for (index, cell) in cells.iter_mut().enumerate() {
        let Some(span) = placed.outline_at(area.sample_point(index)).filter(|span| span.top > placed.floor()) else {
            continue;
        };
        if placed.piece.place.is_on_ground() && cell.ground.is_some() {
            let ground = GroundOutline { height: span.top, top: span.state, side: span.state };
            *cell = StackOutline { ground: Some(ground), ..StackOutline::empty(cell.biome) };
        } else {
            let under = cell.crown.filter(|_| placed.piece.place.is_on_ground());
            cell.crown = Some(under.map_or(span, |island| island.union(span)));
        }
    }
}
