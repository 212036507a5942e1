//! The land that one player's map shows: loaded columns as they are now, and the rest as a thread surveys them.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use ratatui::buffer::Buffer;
use rustc_hash::FxHashMap;

use super::{MapTile, MapViewport};
use crate::screen::Mode;
use crate::sorting::sort_by_key;
use crate::space::{ColumnPos, Region};
use crate::world::{Column, World};

/// Beyond this size, land that is out of sight is forgotten.
const MAX_BYTES: usize = 4 << 20;
/// The most loaded columns that one update reads. The rest wait for the next update.
const MAX_PER_UPDATE: usize = 96;

/// Fetches a column that is not loaded. `None` leaves its place blank.
type ColumnFetch = Arc<Mutex<dyn FnMut(ColumnPos) -> Option<Column> + Send>>;

struct CachedTile {
    tile: MapTile,
    /// The revision of the loaded column that the tile was made from. `None` for a surveyed column.
    revision: Option<u64>,
}

struct Surveyor {
    tiles: Receiver<(ColumnPos, MapTile)>,
    /// The thread holds a weak reference to this, so that it ends at once if it was cancelled while it waited for the
    /// source.
    _alive: Arc<()>,
}

pub struct MapCache {
    source: ColumnFetch,
    entries: FxHashMap<ColumnPos, CachedTile>,
    /// The running survey. Its thread ends when the survey is done, or when this field is dropped.
    surveyor: Option<Surveyor>,
    viewport: Option<MapViewport>,
    /// The world's revision when every loaded column on the viewport was last known to be in `entries`.
    revision: Option<u64>,
}

impl MapCache {
    /// `source` is called on a thread of the cache's own, which lives only while there is land to survey.
    pub fn new(source: impl FnMut(ColumnPos) -> Option<Column> + Send + 'static) -> Self {
        let source = Arc::new(Mutex::new(source));
        Self { source, entries: FxHashMap::default(), surveyor: None, viewport: None, revision: None }
    }

    /// Switches to `viewport` and takes in what has changed or been surveyed, without waiting. Returns whether
    /// [`Self::draw`] would now draw something else. With no viewport, everything is forgotten.
    pub fn update(&mut self, world: &World, viewport: Option<MapViewport>) -> bool {
        let has_moved = std::mem::replace(&mut self.viewport, viewport) != viewport;
        let Some(viewport) = viewport else {
            self.entries = FxHashMap::default();
            self.surveyor = None;
            return has_moved;
        };
        let mut changed = self.collect() | has_moved;
        if has_moved || self.revision != Some(world.revision()) {
            let land = viewport.land();
            let step = MapTile::step_for(viewport.blocks_per_column);
            changed |= self.read_loaded(world, land, step);
            if has_moved {
                self.trim(land, step);
                self.start_survey(
                    world,
                    ColumnPos::containing(glam::dvec3(viewport.center.x, 0.0, viewport.center.y)),
                    land,
                    step,
                );
            }
        }
        changed
    }

    /// Whether more land is to come, so that [`Self::update`] should be called again soon even if the game is paused.
    pub fn is_busy(&self) -> bool {
        self.viewport.is_some() && (self.surveyor.is_some() || self.revision.is_none())
    }

    /// Writes every cell of the viewport's area.
    pub fn draw(&self, buffer: &mut Buffer, mode: Mode) {
        if let Some(viewport) = self.viewport {
            viewport.draw(|pos| self.entries.get(&pos).map(|entry| &entry.tile), buffer, mode);
        }
    }

    /// About how much memory the land takes.
    pub fn bytes(&self) -> usize {
        self.entries.values().map(|entry| entry.tile.bytes()).sum()
    }

    fn collect(&mut self) -> bool {
        let mut changed = false;
        while let Some(surveyor) = &self.surveyor {
            match surveyor.tiles.try_recv() {
                // A column that was loaded meanwhile is newer than what the surveyor read.
                Ok((pos, _)) if self.entries.get(&pos).is_some_and(|old| old.revision.is_some()) => {}
                Ok((pos, tile)) => {
                    self.entries.insert(pos, CachedTile { tile, revision: None });
                    changed = true;
                }
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => self.surveyor = None,
            }
        }
        changed
    }

    fn read_loaded(&mut self, world: &World, land: Region, step: i32) -> bool {
        let mut changed = false;
        let mut read = 0;
        self.revision = None;
        for pos in world.loaded().filter(|&pos| touches(land, pos)) {
            let (Some(column), old) = (world.column(pos), self.entries.get(&pos)) else { continue };
            if old.is_some_and(|old| old.revision == Some(column.revision()) && old.tile.step() == step) {
                continue;
            }
            if read == MAX_PER_UPDATE {
                return changed;
            }
            let tile = MapTile::of(world.content, world.dimension, column, step);
            changed |= old.is_none_or(|old| old.tile != tile);
            self.entries.insert(pos, CachedTile { tile, revision: Some(column.revision()) });
            read += 1;
        }
        self.revision = Some(world.revision());
        changed
    }

    fn trim(&mut self, land: Region, step: i32) {
        if self.bytes() > MAX_BYTES {
            self.entries.retain(|&pos, entry| touches(land, pos) && entry.tile.step() >= step);
        }
    }

    fn start_survey(&mut self, world: &World, middle: ColumnPos, land: Region, step: i32) {
        let mut wanted: Vec<ColumnPos> = land.columns().filter(|&pos| !world.is_loaded(pos)).collect();
        wanted.retain(|pos| {
            self.entries.get_mut(pos).is_none_or(|entry| {
                entry.revision = None;
                entry.tile.step() > step
            })
        });
        if wanted.is_empty() {
            self.surveyor = None;
            return;
        }
        let (sender, receiver) = mpsc::channel();
        let source = Arc::clone(&self.source);
        let (content, dimension) = (world.content, world.dimension);
        let alive = Arc::new(());
        let watcher = Arc::downgrade(&alive);
        thread::spawn(move || {
            let mut source = source.lock().unwrap_or_else(PoisonError::into_inner);
            if watcher.strong_count() == 0 {
                return;
            }
            sort_by_key(&mut wanted, |pos| pos.distance_squared(middle));
            for pos in wanted {
                let Some(column) = source(pos) else { continue };
                if sender.send((pos, MapTile::of(content, dimension, column.view(), step))).is_err() {
                    return;
                }
            }
        });
        self.surveyor = Some(Surveyor { tiles: receiver, _alive: alive });
    }
}

fn touches(land: Region, column: ColumnPos) -> bool {
    land.intersection(Region::of_column(column)).is_some()
}
