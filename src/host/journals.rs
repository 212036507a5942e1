//! Each player's journal: the key hints that they have used, and the structures that they have found.

use std::collections::BTreeSet;

use super::{Host, Notice};
use crate::save::{Journal, MAX_JOURNAL_ENTRIES, RecordKey, Store};
use crate::sim::PlayerId;
use crate::space::{ColumnPos, DimensionId, GlobalPos};
use crate::timing::TICKS_PER_SECOND;
use crate::worldgen::Landmark;

/// The ticks between looks for structures.
const SEARCH_INTERVAL: u64 = TICKS_PER_SECOND as u64 / 2;
/// A structure in the open is found from this many blocks away, and one underground from this many.
const SIGHT: f64 = 20.0;
const UNDERGROUND_SIGHT: f64 = 2.0;

/// The journal of a player who is in the world. Each change is put in the store at once.
pub(super) struct OpenJournal {
    key: RecordKey,
    journal: Journal,
    /// The chunk that the player was last seen in, and the structures that can be found from it.
    nearby: Option<((DimensionId, ColumnPos), Vec<Landmark>)>,
}

impl OpenJournal {
    pub fn load(store: &Store, player: &str) -> Self {
        let key = RecordKey::Journal(player.to_owned());
        Self { journal: store.get(&key).map_or_else(Journal::default, |journal| *journal), key, nearby: None }
    }
}

impl Host {
    /// Panics if the player is not in the world.
    pub fn journal(&self, player: PlayerId) -> &Journal {
        &self.journals[&player].journal
    }

    pub fn note_used_hints(&mut self, player: PlayerId, names: &BTreeSet<String>) {
        if let Some(OpenJournal { key, journal, .. }) = self.journals.get_mut(&player)
            && !names.is_subset(&journal.used_hints)
        {
            journal.used_hints.extend(names.iter().cloned());
            self.store.put(key.clone(), journal);
        }
    }

    /// Notes the structures that players have come near. A full journal forgets its oldest.
    pub(super) fn find_landmarks(&mut self) {
        if !self.sim.ticks.is_multiple_of(SEARCH_INTERVAL) {
            return;
        }
        for (&id, OpenJournal { key, journal, nearby }) in &mut self.journals {
            let Some(player) = self.sim.players.get(&id).filter(|player| player.is_present()) else { continue };
            let chunk = ColumnPos::containing(player.body.position);
            let dimension = player.dimension;
            if !self.sim.dimensions[dimension].world.is_loaded(chunk) {
                continue;
            }
            nearby.take_if(|(known, _)| *known != (dimension, chunk));
            for landmark in
                &nearby.get_or_insert_with(|| ((dimension, chunk), self.chunks[dimension].source.landmarks(chunk))).1
            {
                let sight = if landmark.is_underground { UNDERGROUND_SIGHT } else { SIGHT };
                let place = GlobalPos { dimension, pos: landmark.middle };
                let is_known = || journal.landmarks.iter().any(|&(_, known)| known == place);
                if landmark.bounds.distance_to(player.eye()) <= sight && !is_known() {
                    if journal.landmarks.len() == MAX_JOURNAL_ENTRIES {
                        journal.landmarks.remove(0);
                    }
                    journal.landmarks.push((landmark.label.clone(), place));
                    self.store.put(key.clone(), journal);
                    self.notices.push_back(Notice::Found(id, landmark.label.clone()));
                }
            }
        }
    }
}
