//! A jigsaw structure that has been put together, and how it shapes the land around it.

use glam::{IVec2, ivec2};

use super::{JigsawStart, PlacedPiece};
use crate::content::PiecePlacement;
use crate::space::Region;
use crate::worldgen::landmark::Landmark;
use crate::worldgen::noise_field::{lerp, smoothstep};
use crate::worldgen::proto_column::ProtoColumn;
use crate::worldgen::rng::PositionalRng;
use crate::worldgen::site::Site;

/// The land slopes from a piece on the ground back to its own height over this many blocks.
const SLOPE_WIDTH: i32 = 7;
/// No tree stands within this many blocks over or under a piece in the open.
const HEADROOM: i32 = 8;

pub struct JigsawLayout {
    pub start: JigsawStart,
    /// Each piece comes after the one that it is joined to.
    pub pieces: Vec<PlacedPiece>,
    /// The openings that are cut where pieces meet.
    pub(super) doorways: Vec<Region>,
    pub(super) rng: PositionalRng,
}

impl JigsawLayout {
    fn in_the_open(&self) -> impl Iterator<Item = &PlacedPiece> {
        self.pieces.iter().filter(|placed| placed.piece.place != PiecePlacement::Buried)
    }

    /// `site`, with its ground raised or lowered towards the floors of the pieces around it.
    pub(in crate::worldgen) fn graded(&self, site: Site) -> Site {
        graded(&self.pieces, site)
    }

    /// Whether the ground at `at` may have been raised or lowered.
    pub(in crate::worldgen) fn is_graded(&self, at: IVec2) -> bool {
        let is_near = |placed: &PlacedPiece| placed.gap_to(at).length_squared() < SLOPE_WIDTH * SLOPE_WIDTH;
        self.pieces.iter().any(|placed| placed.piece.place.is_on_ground() && is_near(placed))
    }

    /// The distance from `at` to the nearest piece that is not buried.
    pub(in crate::worldgen) fn distance_to(&self, at: IVec2) -> f64 {
        let nearest = self.in_the_open().map(|placed| placed.gap_to(at).length_squared()).min();
        f64::from(nearest.unwrap_or(i32::MAX)).sqrt()
    }

    /// Whether a piece stands on the surface of `site`.
    pub(in crate::worldgen) fn covers(&self, site: &Site) -> bool {
        let is_low = |placed: &PlacedPiece| placed.bounds.min.y <= site.height + 1;
        self.in_the_open().any(|placed| placed.gap_to(ivec2(site.x, site.z)) == IVec2::ZERO && is_low(placed))
    }

    /// Whether something that grows within `bounds` would be in the way of a piece.
    pub(in crate::worldgen) fn is_crowded_by(&self, bounds: Region) -> bool {
        let room = Region { min: bounds.min.offset(0, -HEADROOM, 0), max: bounds.max.offset(0, HEADROOM, 0) };
        self.reaches_into(bounds) || self.in_the_open().any(|placed| placed.bounds.intersection(room).is_some())
    }

    pub(in crate::worldgen) fn reaches_into(&self, region: Region) -> bool {
        self.pieces.iter().any(|placed| placed.bounds.intersection(region).is_some())
    }

    pub(in crate::worldgen) fn landmark(&self) -> Landmark {
        let first = self.pieces[0].bounds.bounds();
        Landmark {
            label: self.start.structure.label(),
            middle: self.start.pos,
            bounds: self.in_the_open().fold(first, |bounds, placed| bounds.union(placed.bounds.bounds())),
            is_underground: self.in_the_open().next().is_none(),
        }
    }

    pub(in crate::worldgen) fn draw(&self, proto: &mut ProtoColumn) {
        for placed in &self.pieces {
            placed.draw(proto, self.rng);
        }
        let column = Region::of_column(proto.pos);
        for pos in self.doorways.iter().filter_map(|doorway| doorway.intersection(column)).flat_map(Region::blocks) {
            proto.set(pos, proto.content.air());
        }
    }
}

/// See [`JigsawLayout::graded`]. Water is filled in only under a piece, and dry land stays dry.
pub(super) fn graded(pieces: &[PlacedPiece], site: Site) -> Site {
    let (mut nearest, mut floors, mut weights) = (f64::MAX, 0.0, 0.0);
    for placed in pieces.iter().filter(|placed| placed.piece.place.is_on_ground()) {
        let squared = placed.gap_to(ivec2(site.x, site.z)).length_squared();
        if squared == 0 {
            return Site { height: placed.floor(), water_level: site.water_level.min(placed.floor()), ..site };
        }
        if squared < SLOPE_WIDTH * SLOPE_WIDTH {
            let distance = f64::from(squared).sqrt();
            let weight = (f64::from(SLOPE_WIDTH) - distance) / f64::from(squared);
            nearest = nearest.min(distance);
            floors += f64::from(placed.floor()) * weight;
            weights += weight;
        }
    }
    if weights == 0.0 || !site.is_dry() {
        return site;
    }
    let height = lerp(floors / weights, site.height.into(), smoothstep(0.0, SLOPE_WIDTH.into(), nearest));
    Site { height: (height.round() as i32).max(site.water_level), ..site }
}
