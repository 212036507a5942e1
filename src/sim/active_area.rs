//! The columns in which time passes: those around players and tickets.

use rustc_hash::FxHashSet;

use super::{Dimension, Players};
use crate::space::{ColumnPos, DimensionId};

/// Time passes within this many columns of a player, whatever the view distance.
pub const ACTIVE_RINGS: i32 = 4;
/// The rings of columns that must be loaded for that, since a column is active only while all its neighbours are loaded.
pub const NEEDED_RINGS: i32 = ACTIVE_RINGS + 1;
/// A column needs a ticket of its own if it is further than this many columns from every player and ticket.
const TICKET_RINGS: i32 = ACTIVE_RINGS / 2;
pub const MAX_TICKETS: usize = 4;

#[derive(Default)]
pub(super) struct ActiveArea {
    columns: FxHashSet<ColumnPos>,
    /// The players' columns and the tickets, if every column that they call for is in `columns`.
    complete_around: Option<Vec<ColumnPos>>,
}

impl ActiveArea {
    #[inline]
    pub fn contains(&self, pos: ColumnPos) -> bool {
        self.columns.contains(&pos)
    }
}

impl Dimension {
    /// Whether time passed in the column in the last tick.
    #[inline]
    pub fn is_active(&self, pos: ColumnPos) -> bool {
        self.active_area.contains(pos)
    }

    /// Keeps the land around `column` active with no player near. The ticket that was asked for longest ago makes way.
    pub fn add_ticket(&mut self, column: ColumnPos, players: &Players) {
        let is_near = |center: &ColumnPos| center.rings_from(column) <= TICKET_RINGS;
        if columns_of_players(players, self.world.dimension).any(|center| is_near(&center)) {
            return;
        }
        let ticket = self.tickets.iter().position(is_near).map_or(column, |known| self.tickets.remove(known));
        self.tickets.insert(0, ticket);
        self.tickets.truncate(MAX_TICKETS);
    }

    /// Moves the active area to where the players and tickets now are. Returns the columns that have become active.
    pub(super) fn refresh_active_area(&mut self, players: &Players) -> Vec<ColumnPos> {
        let centers = columns_of_players(players, self.world.dimension).chain(self.tickets.iter().copied());
        if self.active_area.complete_around.as_ref().is_some_and(|known| known.iter().copied().eq(centers.clone())) {
            return Vec::new();
        }
        let mut wanted: FxHashSet<ColumnPos> = centers.clone().flat_map(|center| center.square(ACTIVE_RINGS)).collect();
        let count = wanted.len();
        wanted.retain(|column| column.square(1).all(|near| self.world.is_loaded(near)));
        let is_complete = wanted.len() == count;
        self.active_area.complete_around = is_complete.then(|| centers.collect());
        // A world first becomes active all at once, so that a circuit which was saved in mid-pulse keeps its timing.
        if !is_complete && self.active_area.columns.is_empty() {
            return Vec::new();
        }
        let mut activated: Vec<_> = wanted.difference(&self.active_area.columns).copied().collect();
        activated.sort_unstable();
        self.set_active_columns(wanted);
        activated
    }

    /// Stops time in the columns around one that has been unloaded.
    pub(super) fn deactivate_around(&mut self, unloaded: ColumnPos) {
        if unloaded.square(1).any(|near| self.is_active(near)) {
            self.active_area.complete_around = None;
            let mut remaining = self.active_area.columns.clone();
            remaining.retain(|column| column.rings_from(unloaded) > 1);
            self.set_active_columns(remaining);
        }
    }

    fn set_active_columns(&mut self, columns: FxHashSet<ColumnPos>) {
        if columns != self.active_area.columns {
            self.schedule.set_active_columns(&columns);
            for &column in columns.symmetric_difference(&self.active_area.columns) {
                self.entities.note_activity(column, columns.contains(&column));
            }
            self.last_pickups.clear();
            self.active_area.columns = columns;
        }
    }
}

fn columns_of_players(players: &Players, dimension: DimensionId) -> impl Iterator<Item = ColumnPos> + Clone {
    let local = players.values().filter(move |player| player.dimension == dimension);
    local.map(|player| ColumnPos::containing(player.body.position))
}
