//! The land beyond the view distance, as a pyramid of heights and colours.
//!
//! Each level of the pyramid has cells twice as wide as the level before, and reaches twice as far from the viewer. So
//! a cell covers about the same few pixels at any distance.

mod cache;
mod request;
mod surveyor;
mod tile;

use std::sync::Arc;

use glam::IVec2;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

pub use self::cache::HorizonCache;
pub use self::request::{HorizonDetail, HorizonRequest};
pub(super) use self::tile::{HorizonCell, HorizonTile};
use crate::content::Content;
use crate::sorting::sort_by_key;
use crate::world::{OutlineArea, StackOutline};

/// The tiles of the pyramid that have been surveyed.
#[derive(Clone, Default)]
pub struct HorizonTiles {
    tiles: FxHashMap<OutlineArea, Arc<HorizonTile>>,
    /// No tile rises above this height.
    ceiling: i16,
}

/// The horizon of one viewer.
#[derive(Clone, Copy)]
pub struct Horizon<'a> {
    tiles: &'a HorizonTiles,
    pub(super) request: HorizonRequest,
    /// The distance up to which there is no gap in the tiles. It grows to the distance that was asked for.
    pub reach: f32,
    /// A number that changes when the viewer's tiles do.
    revision: u64,
}

impl HorizonTiles {
    /// Surveys those of `areas` that are missing before it returns, using every core.
    pub fn complete(
        &mut self,
        content: &'static Content,
        mut areas: Vec<OutlineArea>,
        outline: impl Fn(OutlineArea) -> Vec<StackOutline> + Sync,
    ) {
        areas.retain(|area| !self.tiles.contains_key(area));
        // Land that must be read from files is read fastest a neighbourhood at a time.
        sort_by_key(&mut areas, |area| (area.corner() >> 9i32).to_array());
        let surveyed: Vec<_> =
            areas.into_par_iter().map(|area| (area, HorizonTile::new(content, &outline(area)))).collect();
        for (area, tile) in surveyed {
            self.insert(area, tile);
        }
    }

    /// The horizon of a request whose areas have been [completed](Self::complete).
    pub fn horizon(&self, request: HorizonRequest) -> Horizon<'_> {
        Horizon { tiles: self, request, reach: request.end as f32, revision: 0 }
    }

    /// About how much memory the tiles take.
    pub fn bytes(&self) -> usize {
        self.tiles.len() * (size_of::<HorizonTile>() + size_of::<(OutlineArea, [usize; 3])>())
    }

    /// Returns whether the tile differs from what the area had.
    fn insert(&mut self, area: OutlineArea, tile: HorizonTile) -> bool {
        self.ceiling = self.ceiling.max(tile.ceiling);
        let tile = Arc::new(tile);
        self.tiles.insert(area, Arc::clone(&tile)).is_none_or(|old| old != tile)
    }
}

/// A value that changes whenever a horizon would be drawn differently.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct HorizonStamp(HorizonRequest, f32, u64);

impl<'a> Horizon<'a> {
    pub(super) fn stamp(&self) -> HorizonStamp {
        HorizonStamp(self.request, self.reach, self.revision)
    }

    /// The height of the highest land.
    #[inline(always)]
    pub(super) fn ceiling(&self) -> f32 {
        self.tiles.ceiling.into()
    }

    /// The tile of `level` that has the stack `at`, or else the finest of the coarser tiles there.
    #[inline(always)]
    pub(super) fn tile_at(&self, level: u32, at: IVec2) -> Option<(OutlineArea, &'a HorizonTile)> {
        let mut areas = (level..HorizonRequest::LEVELS).map(|level| OutlineArea::containing(level, at));
        areas.find_map(|area| Some((area, &**self.tiles.tiles.get(&area)?)))
    }
}
