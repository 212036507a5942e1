//! The 42 block updates that a wire sends when its power changes.

use super::order::{DIRECTION_ORDER, hash_bucket};
use super::probe::Probe;
use crate::space::{BlockPos, Face};

/// The neighbours of the wire and of each of its six neighbours are updated, those seven in an order that depends on
/// where the wire is.
#[derive(Clone, Copy)]
pub struct Fan {
    pub center: BlockPos,
    /// The number of updates that have been sent.
    pub(super) sent: u8,
    /// Where a [`super::net::Net`] has the fan's listeners, if it has.
    pub(super) bookmark: Option<Bookmark>,
}

#[derive(Clone, Copy)]
pub(super) struct Bookmark {
    /// The [`super::net::Net`] was this old, and the rest is void once it has forgotten.
    pub generation: u32,
    pub node: u32,
    /// How many of the node's targets have been dealt with.
    pub done: u8,
}

impl Fan {
    pub fn around(center: BlockPos) -> Self {
        Self { center, sent: 0, bookmark: None }
    }

    /// The blocks whose neighbours are updated, in order.
    pub(super) fn hubs(center: BlockPos) -> [BlockPos; 7] {
        let hub = |index: usize| if index == 0 { center } else { center.step(DIRECTION_ORDER[index - 1]) };
        let mut keys: [u32; 7] = std::array::from_fn(|index| hash_bucket(hub(index)) << 3 | index as u32);
        keys.sort_unstable();
        keys.map(|key| hub(key as usize % 8))
    }

    /// Goes on to the next block that listens.
    pub fn next_listener(&mut self, probe: &Probe) -> Option<BlockPos> {
        let hubs = Self::hubs(self.center);
        while let Some(hub) = hubs.get(usize::from(self.sent) / Face::ALL.len()) {
            let pos = hub.step(Face::ALL[usize::from(self.sent) % Face::ALL.len()]);
            self.sent += 1;
            if probe.component(pos).listens {
                return Some(pos);
            }
        }
        None
    }
}
