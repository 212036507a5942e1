//! One open world: its simulation, and everything between that and the disk.

mod edits;
mod eras;
mod fetcher;
mod jobs;
mod land;
mod old_land;
mod opening;
mod packs;
mod roster;
mod saving;
mod streaming;
mod writing;

use std::collections::{BTreeMap, VecDeque};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::editing::{Builder, Cause, Journal};
use crate::save::{Key, Origin, Step, WorldName};
use crate::sim::{Event, EventKind, Player, PlayerId, Sim};
use crate::world::Patch;
pub use edits::Shape;
use jobs::Job;
pub use land::Land;
pub use opening::Creation;
pub use packs::PackChanges;
pub use roster::{Credential, MAX_MEMBERS, Roster};
pub use saving::AUTOSAVE;
use saving::Saving;
use streaming::Streaming;

/// What one poll may spend on chunks that come and go, and on large edits. Each may run over by one chunk.
const STREAM_TIME: Duration = Duration::from_millis(1);
const JOB_TIME: Duration = Duration::from_millis(6);
/// How soon to poll again while other threads are at work.
const WORKING_POLL: Duration = Duration::from_millis(10);

/// Dropping it closes the world without saving.
pub struct Host {
    /// Let time pass with [`Self::tick`] and take events with [`Self::take_events`], not through this.
    pub sim: Sim,
    pub origin: Origin,
    pub roster: Roster,
    /// The names of its packs, in order.
    pub packs: Vec<String>,
    /// `None` for a world with no file.
    name: Option<WorldName>,
    /// It is not yet among the saves.
    is_draft: bool,
    /// Something has been done to it besides looking.
    pub(super) is_changed: bool,
    land: Land,
    streaming: Streaming,
    saving: Saving,
    builders: BTreeMap<PlayerId, Builder>,
    journals: BTreeMap<PlayerId, Journal>,
    jobs: VecDeque<(PlayerId, Job)>,
    events: Vec<Event>,
    notices: VecDeque<Notice>,
}

/// Something for the players to know.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// A save that was asked for, or the first after a failure, is on the disk.
    Saved,
    /// The last complete save stands, nothing is lost, and the next autosave tries again.
    SaveFailed(String),
    /// A record cannot be read. The text says what comes of that.
    Damaged(String),
    /// What the host should know of how the world was opened.
    Advice(String),
    /// What an [`Answer::Later`] stood for.
    Finished(PlayerId, Answer),
    /// For everyone who is playing.
    Announcement(String),
    /// The player's seat is to be ended, with these words.
    Expelled(PlayerId, String),
}

/// What came of a command.
#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    /// A query's output, which scripts depend on.
    Lines(Vec<String>),
    /// What was done, for someone who is watching.
    Remark(String),
    /// It goes on over the next polls, and ends in a [`Notice`].
    Later,
}

impl Host {
    pub fn name(&self) -> &str {
        self.name.as_ref().map_or("scratch", WorldName::as_str)
    }

    pub fn land(&self) -> Land {
        self.land.clone()
    }

    /// Brings in the player of that name as they left, or a new one at the start.
    pub fn join(&mut self, name: &str) -> Result<PlayerId> {
        ensure!(self.sim.players.values().all(|player| player.name != name), "{name} is already playing");
        let saved = self.land.store.get::<Player>(&Key::Player(name.to_owned()));
        let id = self.sim.add_player(saved.map_or_else(|| Player::new(name.to_owned(), &self.sim), |player| *player));
        self.builders.insert(id, Builder::default());
        self.journals.insert(id, Journal::load(&self.land.store, name));
        Ok(id)
    }

    /// They are part of the next save. An edit of theirs that is under way goes on.
    pub fn leave(&mut self, id: PlayerId) {
        self.note_events();
        if let Some(player) = self.sim.players.remove(&id) {
            self.land.store.put(Key::Player(player.name.clone()), &player);
        }
        self.builders.remove(&id);
        self.streaming.distances.remove(&id);
        self.forget_if_gone(id);
    }

    pub(super) fn announce(&mut self, text: String) {
        self.notices.push_back(Notice::Announcement(text));
    }

    /// Sends away the players whose names are `chosen`, and says whether there were any.
    pub(super) fn expel(&mut self, chosen: impl Fn(&str) -> bool, parting: &str) -> bool {
        let before = self.notices.len();
        let expelled = self.sim.players.iter().filter(|(_, player)| chosen(&player.name));
        self.notices.extend(expelled.map(|(&id, _)| Notice::Expelled(id, parting.to_owned())));
        self.notices.len() > before
    }

    /// Does a pass's share of streaming, editing and saving, without waiting for the disk. Returns when to call it
    /// again, if nothing else wakes the loop before.
    pub fn poll(&mut self, now: Instant) -> Instant {
        let is_streaming = self.stream(Instant::now() + STREAM_TIME);
        self.advance_jobs(Some(Instant::now() + JOB_TIME)).expect("only a script's jobs write to the disk");
        let is_saving = self.advance_save(now);
        self.saving.due.filter(|_| !is_streaming && !is_saving && self.jobs.is_empty()).unwrap_or(now + WORKING_POLL)
    }

    /// Nobody is playing and everything is on the disk, so that there is no need to poll until someone joins.
    pub fn is_at_rest(&self) -> bool {
        let is_deserted =
            self.sim.players.is_empty() && self.jobs.is_empty() && self.sim.dimension.world.loaded().len() == 0;
        is_deserted && self.land.store.unsaved_bytes() == 0
    }

    /// A host that is not live first loads what the players need and drops all else, so that what happens in a script
    /// does not depend on what earlier lines happened to load.
    pub fn tick(&mut self) {
        if !self.is_live() {
            self.drop_unwanted(0);
            self.load_around_players();
        }
        self.sim.tick();
        self.note_events();
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        self.note_events();
        std::mem::take(&mut self.events)
    }

    pub fn next_notice(&mut self) -> Option<Notice> {
        self.notices.extend(self.land.store.take_damage().into_iter().map(|damage| {
            let instead = match damage.key {
                Key::Chunk(_) => "The land there is shown as it was generated",
                Key::Player(_) => "They start anew",
                Key::Members | Key::SpareMembers if self.roster.ensure_whole().is_ok() => "Its other copy is used",
                Key::Members | Key::SpareMembers => "Nobody can join until `tuxel repair` has mended it",
                _ => "The game goes on without it",
            };
            Notice::Damaged(format!("{damage}. {instead}; if that changes, the damaged bytes are kept aside"))
        }));
        self.notices.pop_front()
    }

    /// Takes the simulation's events. What a creative player dug or placed becomes a step of their history.
    fn note_events(&mut self) {
        for event in self.sim.take_events() {
            if let EventKind::Edited(id, replaced) = &event.kind
                && self.sim.players.get(id).is_some_and(Player::is_creative)
                && let Some(journal) = self.journals.get_mut(id)
            {
                let patches = Patch::gather(replaced.blocks.iter().copied(), replaced.block_entities.iter().cloned());
                let bystanders = self.sim.bystanders(replaced.blocks.iter().copied(), |_| false, 0);
                journal.record(
                    &self.land.store,
                    Step { patches, bystanders, made_at: None, reacts: true },
                    Cause::Edit,
                );
            }
            self.events.push(event);
        }
    }

    /// A history outlasts its player for as long as an edit of theirs is under way.
    fn forget_if_gone(&mut self, id: PlayerId) {
        if !self.sim.players.contains_key(&id) && self.ensure_idle(id).is_ok() {
            self.journals.remove(&id);
        }
    }
}
