//! Finding the structure that a player's goal leads to, so that the HUD can point to it.

use std::sync::Arc;
use std::thread::{self, JoinHandle};

use crate::content::{Goal, label};
use crate::host::Host;
use crate::sim::Player;
use crate::space::{BlockPos, DimensionId};
use crate::ui::Bearing;

/// The search is made again once the player is this many chunks from where it was made.
const STALE_RINGS: i32 = 12;
/// A player within this many blocks of an entrance has reached it.
const ENTRANCE_REACH: f64 = 5.0;
/// A player who has reached an entrance counts as in its structure while within this many blocks of it.
const STRUCTURE_REACH: f64 = 96.0;

#[derive(Clone, Copy, PartialEq)]
struct StructureQuery {
    structure: &'static str,
    dimension: DimensionId,
    near: BlockPos,
}

/// Searches on a thread of its own, one search at a time.
#[derive(Default)]
pub(super) struct Guide {
    asked: Option<StructureQuery>,
    search: Option<JoinHandle<Option<BlockPos>>>,
    found: Option<BlockPos>,
    /// Whether the player is in the structure, where a bearing to its entrance would lead them out again.
    has_entered: bool,
}

impl Guide {
    pub fn update(&mut self, host: &Host, player: &Player, goal: Option<&'static Goal>) {
        if let Some(search) = self.search.take_if(|search| search.is_finished()) {
            self.found = search.join().ok().flatten();
        }
        let distance = self.found.map_or(f64::MAX, |found| found.center().distance(player.body.position));
        self.has_entered = distance <= if self.has_entered { STRUCTURE_REACH } else { ENTRANCE_REACH };
        let structure = goal.and_then(|goal| goal.leads_to.as_deref());
        let wanted = structure.map(|structure| StructureQuery {
            structure,
            dimension: player.dimension,
            near: player.body.feet(),
        });
        let is_answered = match (self.asked, wanted) {
            (Some(asked), Some(wanted)) => {
                StructureQuery { near: asked.near, ..wanted } == asked
                    && asked.near.column().rings_from(wanted.near.column()) <= STALE_RINGS
            }
            (asked, wanted) => asked == wanted,
        };
        if is_answered || self.search.is_some() {
            return;
        }
        self.asked = wanted;
        self.found = None;
        if let Some(StructureQuery { structure, dimension, near }) = wanted {
            let generator = Arc::clone(&host.chunk_source(dimension).generator);
            self.search = Some(thread::spawn(move || generator.locate_structure(structure, near).ok()));
        }
    }

    pub fn bearing(&self, player: &Player) -> Option<Bearing> {
        let asked = self.asked.filter(|asked| asked.dimension == player.dimension && !self.has_entered)?;
        Some(Bearing::of(label(asked.structure), self.found?, player))
    }
}
