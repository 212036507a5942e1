//! The chunks in which time passes: those around players and tickets.

use rustc_hash::FxHashSet;

use super::{Dimension, Players};
use crate::space::{ColumnPos, DimensionId};

/// Time passes within this many chunks of a player, whatever the view distance.
pub const ACTIVE_RINGS: i32 = 4;
/// The rings of chunks that must be loaded for that, since a chunk is active only while all its neighbours are loaded.
pub const NEEDED_RINGS: i32 = ACTIVE_RINGS + 1;
/// A chunk needs a ticket of its own if it is further than this many chunks from every player and ticket.
const TICKET_RINGS: i32 = ACTIVE_RINGS / 2;
pub const MAX_TICKETS: usize = 4;

#[derive(Default)]
pub(super) struct ActiveArea {
    chunks: FxHashSet<ColumnPos>,
    /// The players' chunks and the tickets, if every chunk that they call for is in `chunks`.
    complete_around: Option<Vec<ColumnPos>>,
}

impl ActiveArea {
    #[inline]
    pub fn contains(&self, pos: ColumnPos) -> bool {
        self.chunks.contains(&pos)
    }
}

impl Dimension {
    /// Whether time passed in the chunk in the last tick.
    #[inline]
    pub fn is_active(&self, pos: ColumnPos) -> bool {
        self.active_area.contains(pos)
    }

    /// Keeps the land around `chunk` active with no player near. The ticket that was asked for longest ago makes way.
    pub fn add_ticket(&mut self, chunk: ColumnPos, players: &Players) {
        let is_near = |center: &ColumnPos| center.rings_from(chunk) <= TICKET_RINGS;
        if columns_of_players(players, self.world.dimension).any(|center| is_near(&center)) {
            return;
        }
        let ticket = self.tickets.iter().position(is_near).map_or(chunk, |known| self.tickets.remove(known));
        self.tickets.insert(0, ticket);
        self.tickets.truncate(MAX_TICKETS);
    }

    /// Moves the active area to where the players and tickets now are. Returns the chunks that have become active.
    pub(super) fn refresh_active_area(&mut self, players: &Players) -> Vec<ColumnPos> {
        let centers = columns_of_players(players, self.world.dimension).chain(self.tickets.iter().copied());
        if self.active_area.complete_around.as_ref().is_some_and(|known| known.iter().copied().eq(centers.clone())) {
            return Vec::new();
        }
        let mut wanted: FxHashSet<ColumnPos> = centers.clone().flat_map(|center| center.square(ACTIVE_RINGS)).collect();
        let count = wanted.len();
        wanted.retain(|chunk| chunk.square(1).all(|near| self.world.is_loaded(near)));
        let is_complete = wanted.len() == count;
        self.active_area.complete_around = is_complete.then(|| centers.collect());
        // A world first becomes active all at once, so that a circuit which was saved in mid-pulse keeps its timing.
        if !is_complete && self.active_area.chunks.is_empty() {
            return Vec::new();
        }
        let mut activated: Vec<_> = wanted.difference(&self.active_area.chunks).copied().collect();
        activated.sort_unstable();
        self.set_active_chunks(wanted);
        activated
    }

    /// Stops time in the chunks around one that has been unloaded.
    pub(super) fn deactivate_around(&mut self, unloaded: ColumnPos) {
        if unloaded.square(1).any(|near| self.is_active(near)) {
            self.active_area.complete_around = None;
            let mut remaining = self.active_area.chunks.clone();
            remaining.retain(|chunk| chunk.rings_from(unloaded) > 1);
            self.set_active_chunks(remaining);
        }
    }

    fn set_active_chunks(&mut self, chunks: FxHashSet<ColumnPos>) {
        if chunks != self.active_area.chunks {
            self.schedule.set_active_columns(&chunks);
            for &column in chunks.symmetric_difference(&self.active_area.chunks) {
                self.entities.note_activity(column, chunks.contains(&column));
            }
            self.last_pickups.clear();
            self.active_area.chunks = chunks;
        }
    }
}

fn columns_of_players(players: &Players, dimension: DimensionId) -> impl Iterator<Item = ColumnPos> + Clone {
    let local = players.values().filter(move |player| player.dimension == dimension);
    local.map(|player| ColumnPos::containing(player.body.position))
}
