//! Holding water in place wherever two levels of it, or water and lower ground, lie side by side.
//!
//! Ground that is lower than the water beside it is raised into a bank. Water that is lower than the water beside it
//! gets a waterfall, and the higher water gets a sill, so that only its top block runs over.

use super::underground::Overburden;
use crate::worldgen::site::Site;

/// The thickness of the ground that caves leave under water.
const SEAL: i32 = 3;

/// A site, as the water in it and beside it leaves it.
#[derive(Clone, Copy)]
pub struct Shore {
    /// The site, with its ground raised if it is a bank or a sill.
    pub site: Site,
    /// The height of the top block of a waterfall that ends in this site's water.
    pub fall: Option<i32>,
    /// Whether this site's water runs over into lower water.
    pub is_sill: bool,
    /// Whether the site is dry, and level with water beside it.
    pub is_waterside: bool,
    /// The lowest ground under water, here or next to here.
    lowest_bed: Option<i32>,
}

impl Shore {
    /// The site as it would be with no water beside it.
    #[inline]
    pub fn alone(site: Site) -> Self {
        let lowest_bed = (!site.is_dry()).then_some(site.height);
        Self { site, fall: None, is_sill: false, is_waterside: false, lowest_bed }
    }

    #[inline]
    pub fn new(x: i32, z: i32, land: impl Fn(i32, i32) -> Site) -> Self {
        let site = land(x, z);
        let mut shore = Self::alone(site);
        for water in site.neighbours(land).into_iter().filter(|next| !next.is_dry()) {
            shore.lowest_bed = Some(shore.lowest_bed.map_or(water.height, |bed| bed.min(water.height)));
            if site.is_dry() {
                shore.site.height = shore.site.height.max(water.water_level);
                shore.is_waterside |= site.height == water.water_level;
            } else if water.water_level > site.water_level {
                shore.fall = shore.fall.max(Some(water.water_level));
            } else if water.water_level < site.water_level {
                shore.site.height = site.water_level - 1;
                shore.is_sill = true;
            }
        }
        shore.is_waterside &= shore.site.height == site.height;
        shore
    }

    /// The height of the top block of ground or water.
    pub fn top(&self) -> i32 {
        self.fall.unwrap_or(self.site.surface())
    }

    pub fn overburden(&self) -> Overburden {
        let cave_limit = self.lowest_bed.map_or(i32::MAX, |bed| bed + 1 - SEAL);
        Overburden { height: self.site.height, cave_limit, biome: self.site.biome }
    }
}
