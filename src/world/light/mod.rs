//! Sky light, and block light in red, green and blue.
//!
//! A block's light is the brightest of what it emits and what reaches it from its six neighbours, which is one less
//! than their light. Full sky light falls without loss until it meets something that [`State::dims`]. An opaque block
//! takes in no light, and none crosses a [`State::sealed`] side. Columns that are not loaded give none. The result
//! depends only on the blocks that are loaded, never on how the blocks came to be, once the light has [caught
//! up](World::catch_up_light).

mod flood;
mod levels;
mod pending;
mod single_column;

use rustc_hash::FxHashMap;

use self::flood::LightFlood;
use self::levels::Channel;
pub use self::levels::Light;
pub(super) use self::levels::LightLevels;
pub(super) use self::pending::PendingLight;
use super::column::Column;
use super::map::World;
use crate::content::State;
use crate::space::{BlockPos, ColumnPos};

const FULL: u8 = 15;
/// With this many changes in a column, lighting the column anew is cheaper than following each change.
const MANY_CHANGES: usize = 96;

/// The blocks that have changed in a way that matters to light.
#[derive(Default)]
pub(super) struct LightChanges(FxHashMap<ColumnPos, Vec<BlockPos>>);

impl LightChanges {
    #[inline]
    pub fn note(&mut self, pos: BlockPos, old: &State, new: &State) {
        if !stops_light_alike(old, new) || old.light_colors != new.light_colors {
            self.add(pos);
        }
    }

    #[inline]
    fn add(&mut self, pos: BlockPos) {
        let changed = self.0.entry(pos.column()).or_default();
        if changed.len() < MANY_CHANGES {
            changed.push(pos);
        }
    }
}

#[inline]
pub(super) fn stops_light_alike(one: &State, other: &State) -> bool {
    (one.opaque, one.sealed, one.dims) == (other.opaque, other.sealed, other.dims)
}

impl World {
    /// Adds a column where there is none, and lets light cross its borders.
    pub(super) fn attach(&mut self, pos: ColumnPos, mut column: Column) {
        column.illuminate(self.content);
        self.put_column(pos, column);
        if self.pending_light.holds_borders {
            self.pending_light.closed_columns.push(pos);
        } else {
            self.open_borders(pos);
        }
    }

    fn open_borders(&mut self, pos: ColumnPos) {
        for channel in Channel::ALL {
            let mut flood = LightFlood::new(self, channel);
            flood.open_borders(pos);
            flood.settle();
        }
    }

    /// Takes out a column, and the light that the column gave its neighbours.
    pub(super) fn detach(&mut self, pos: ColumnPos) -> Option<Column> {
        let column = self.take_column(pos)?;
        for channel in Channel::ALL {
            let mut flood = LightFlood::new(self, channel);
            flood.close_borders(pos, column.view());
            flood.settle();
        }
        Some(column)
    }

    pub(super) fn relight(&mut self, changes: LightChanges) {
        if changes.0.is_empty() {
            return;
        }
        let (many, few): (Vec<_>, Vec<_>) = changes.0.into_iter().partition(|(_, list)| list.len() == MANY_CHANGES);
        let taken: Vec<_> = many.iter().filter_map(|&(pos, _)| Some((pos, self.take_column(pos)?))).collect();
        for channel in Channel::ALL {
            let mut flood = LightFlood::new(self, channel);
            // Close the borders before any light is removed, since closing compares the light on the two sides of a
            // border.
            for (pos, column) in &taken {
                flood.close_borders(*pos, column.view());
            }
            for &pos in few.iter().flat_map(|(_, list)| list) {
                flood.remove_light(pos);
            }
            flood.settle();
        }
        for (pos, column) in taken {
            self.attach(pos, column);
        }
    }
}
