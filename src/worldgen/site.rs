//! The land at one x and z.

use glam::{DVec2, dvec2};

use super::jigsaw::JigsawLayout;
use crate::content::Biome;
use crate::space::Face;

/// The land at one x and z, before caves are dug and anything grows.
#[derive(Clone, Copy, Debug)]
pub struct Site {
    pub x: i32,
    pub z: i32,
    /// The height of the ground's top block.
    pub height: i32,
    /// The height of the top block of water, if it is above `height`. On a bank it is the level of the water beside it,
    /// and elsewhere that of the sea.
    pub water_level: i32,
    pub biome: &'static Biome,
}

impl Site {
    #[inline]
    pub fn point(&self) -> DVec2 {
        dvec2(self.x.into(), self.z.into())
    }

    #[inline]
    pub fn is_dry(&self) -> bool {
        self.height >= self.water_level
    }

    /// The height of the top block of ground or water.
    #[inline]
    pub fn surface(&self) -> i32 {
        self.height.max(self.water_level)
    }

    /// The site as a structure nearby leaves it.
    #[inline]
    pub(super) fn graded(self, layout: Option<&JigsawLayout>) -> Self {
        layout.map_or(self, |layout| layout.graded(self))
    }

    #[inline]
    pub(super) fn neighbours(&self, land: impl Fn(i32, i32) -> Self) -> [Self; 4] {
        Face::COMPASS.map(|face| land(self.x + face.normal().x, self.z + face.normal().z))
    }
}

/// A site and how it lies among its four neighbours.
#[derive(Clone, Copy)]
pub struct SlopedSite {
    pub site: Site,
    /// The height down to the lowest neighbour.
    pub drop: i32,
    /// The height up to the highest neighbour.
    pub rise: i32,
}

impl SlopedSite {
    #[inline]
    pub fn new(site: Site, land: impl Fn(i32, i32) -> Site) -> Self {
        let heights = site.neighbours(land).map(|next| next.height);
        let furthest = |sign: i32| heights.into_iter().fold(0, |most, height| most.max((height - site.height) * sign));
        Self { site, drop: furthest(-1), rise: furthest(1) }
    }

    /// Whether the site is too steep to hold soil.
    #[inline]
    pub fn is_bare(&self) -> bool {
        self.drop > 0 && self.rise > 0 && self.drop + self.rise > self.site.biome.ground.steepest
    }

    /// How many blocks of top and soil cover the rock.
    #[inline]
    pub fn soil_depth(&self) -> i32 {
        match self.drop {
            _ if self.is_bare() => 0,
            0..=1 => 3,
            // The top of a cliff has only a cap of turf.
            3.. if self.rise == 0 && !self.site.biome.snowy => 1,
            drop => drop.min(5),
        }
    }
}
