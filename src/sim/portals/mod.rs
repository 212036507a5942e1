//! The ways between dimensions: nether portals, the End's portals and its gateways.

pub(super) mod end;
pub(super) mod frame;
pub(super) mod site;

use crate::space::{BlockPos, DimensionId, GlobalPos, WORLD_EDGE};

/// A block in the Nether is this many in the overworld.
const NETHER_SCALE: i32 = 8;
/// A portal leads to one that is within this many of the Nether's blocks of the matching place. That is further than a
/// new portal is ever built from there, so the way back is always found.
const LINK_RANGE: i32 = site::SEARCH_RADIUS + 4;

/// What a world knows of its portals, loaded or not.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Portals {
    /// One block of each nether portal that has been lit or used, the latest last. Some may have been broken since.
    pub known: Vec<GlobalPos>,
    /// The dragon has died, and the End's exit is to be lit as soon as its columns are loaded.
    pub is_exit_due: bool,
}

impl Portals {
    /// Beyond this many, the portal that was used longest ago is forgotten.
    pub const MAX_KNOWN: usize = 4096;

    pub(super) fn remember(&mut self, portal: GlobalPos) {
        self.forget(portal);
        if self.known.len() == Self::MAX_KNOWN {
            self.known.remove(0);
        }
        self.known.push(portal);
    }

    pub(super) fn forget(&mut self, portal: GlobalPos) {
        self.known.retain(|&known| known != portal);
    }

    /// The known portal that is nearest to a place, if one is near enough to lead to.
    pub(super) fn linked(&self, place: GlobalPos) -> Option<BlockPos> {
        let range =
            i64::from(if place.dimension == DimensionId::Nether { LINK_RANGE } else { LINK_RANGE * NETHER_SCALE });
        let gap =
            |pos: BlockPos| [i64::from(pos.x) - i64::from(place.pos.x), i64::from(pos.z) - i64::from(place.pos.z)];
        let here = self.known.iter().filter(|portal| portal.dimension == place.dimension).map(|portal| portal.pos);
        let near = here.filter(|&pos| gap(pos).iter().all(|side| side.abs() <= range));
        near.min_by_key(|&pos| (gap(pos).iter().map(|side| side * side).sum::<i64>(), pos.y.abs_diff(place.pos.y)))
    }
}

/// The place in the other of the two dimensions that matches one in the overworld or the Nether.
pub(super) fn counterpart(GlobalPos { dimension, pos }: GlobalPos) -> GlobalPos {
    let limit = WORLD_EDGE - 4 * site::SEARCH_RADIUS;
    let (dimension, [x, z]) = match dimension {
        DimensionId::Nether => {
            (DimensionId::Overworld, [pos.x, pos.z].map(|at| at.saturating_mul(NETHER_SCALE).clamp(-limit, limit)))
        }
        _ => (DimensionId::Nether, [pos.x, pos.z].map(|at| at.div_euclid(NETHER_SCALE))),
    };
    GlobalPos { dimension, pos: BlockPos::new(x, pos.y, z) }
}
