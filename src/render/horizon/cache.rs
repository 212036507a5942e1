//! Keeps the tiles that a world's viewers need, as they move. Viewers who are near each other share them.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use glam::ivec2;
use rustc_hash::FxHashSet;

use super::surveyor::Surveyor;
use super::{Horizon, HorizonRequest, HorizonTiles};
use crate::content::Content;
use crate::sim::PlayerId;
use crate::space::ColumnPos;
use crate::world::{OutlineArea, StackOutline};

/// New tiles are taken in this often, since a still view is drawn again each time.
const INTAKE_PERIOD: Duration = Duration::from_millis(50);
/// Tiles that nobody wants are dropped once there is one for this many that are wanted.
const WANTED_PER_SPARE: usize = 16;

pub struct HorizonCache {
    tiles: HorizonTiles,
    viewers: BTreeMap<PlayerId, HorizonViewer>,
    surveyor: Surveyor,
    next_intake: Option<Instant>,
}

struct HorizonViewer {
    request: HorizonRequest,
    areas: Vec<OutlineArea>,
    /// Those of `areas` that have no tile.
    missing: Vec<OutlineArea>,
    reach: f32,
    revision: u64,
}

impl HorizonCache {
    /// `outline` is called on another thread, and may be slow.
    pub fn new(content: &'static Content, outline: impl Fn(OutlineArea) -> Vec<StackOutline> + Send + 'static) -> Self {
        let surveyor = Surveyor::start(content, outline);
        Self { tiles: HorizonTiles::default(), viewers: BTreeMap::new(), surveyor, next_intake: None }
    }

    pub fn tiles(&self) -> &HorizonTiles {
        &self.tiles
    }

    pub fn horizon(&self, player: PlayerId) -> Option<Horizon<'_>> {
        let &HorizonViewer { request, reach, revision, .. } = self.viewers.get(&player)?;
        Some(Horizon { tiles: &self.tiles, request, reach, revision })
    }

    /// Whether further calls of [`Self::update`] would change a horizon, even with the same requests.
    pub fn is_busy(&self) -> bool {
        self.surveyor.is_busy()
    }

    /// Has the tiles over a column made again.
    pub fn note_changed(&mut self, column: ColumnPos) {
        let at = ivec2(column.origin().x, column.origin().z);
        for area in (0..HorizonRequest::LEVELS).rev().map(|level| OutlineArea::containing(level, at)) {
            if self.viewers.values().any(|viewer| viewer.request.wants(area)) {
                self.surveyor.add_changed(area);
            } else {
                self.tiles.tiles.remove(&area);
            }
        }
    }

    /// Takes in finished tiles and asks for those that the viewers now need. It never waits for a tile.
    pub fn update(&mut self, requests: &BTreeMap<PlayerId, HorizonRequest>, now: Instant) {
        let known = self.viewers.iter().map(|(player, viewer)| (player, &viewer.request));
        let has_moved = !known.eq(requests);
        if !has_moved && self.next_intake.is_some_and(|next| now < next) {
            return;
        }
        self.next_intake = Some(now + INTAKE_PERIOD);
        let has_new_tiles = self.take_in();
        if has_moved {
            self.plan(requests);
        }
        if has_moved || has_new_tiles {
            for viewer in self.viewers.values_mut() {
                viewer.missing.retain(|area| !self.tiles.tiles.contains_key(area));
                viewer.reach = viewer.request.reach(&viewer.missing);
            }
        }
        if has_moved {
            self.queue_missing();
        }
    }

    /// Returns whether any tile changed.
    fn take_in(&mut self) -> bool {
        let mut has_changed = false;
        for (area, tile) in self.surveyor.take_finished() {
            if self.tiles.insert(area, tile) {
                has_changed = true;
                for viewer in self.viewers.values_mut().filter(|viewer| viewer.request.wants(area)) {
                    viewer.revision += 1;
                }
            }
        }
        has_changed
    }

    fn plan(&mut self, requests: &BTreeMap<PlayerId, HorizonRequest>) {
        self.viewers.retain(|player, viewer| requests.get(player) == Some(&viewer.request));
        for (&player, &request) in requests {
            self.viewers.entry(player).or_insert_with(|| {
                let areas: Vec<_> = request.areas().collect();
                HorizonViewer { request, missing: areas.clone(), areas, reach: 0.0, revision: 0 }
            });
        }
        let wanted: FxHashSet<_> = self.viewers.values().flat_map(|viewer| &viewer.areas).collect();
        if self.tiles.tiles.len() > wanted.len() + wanted.len() / WANTED_PER_SPARE {
            self.tiles.tiles.retain(|area, _| wanted.contains(area));
        }
    }

    fn queue_missing(&self) {
        let mut missing = Vec::new();
        for viewer in self.viewers.values() {
            missing.extend(viewer.missing.iter().map(|&area| (viewer.request.priority(area), area)));
        }
        missing.sort_unstable_by_key(|&(priority, _)| priority);
        let mut queued = FxHashSet::default();
        let mut areas: Vec<_> = missing.into_iter().map(|(_, area)| area).filter(|&area| queued.insert(area)).collect();
        areas.reverse();
        self.surveyor.set_missing(areas);
    }
}
