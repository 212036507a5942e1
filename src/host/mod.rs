//! One open world: its simulation, streaming, saving, undo histories, who is in it, and the commands that act on it.
//! It knows no terminal.

mod chunks;
pub mod commands;
mod edit_job;
mod edit_limits;
pub mod editing;
mod edits;
mod jobs;
mod journals;
mod markers;
mod mode;
mod opening;
mod pace;
mod pack_detection;
mod packs;
mod probes;
mod roster;
mod saving;
mod streaming;
mod structures;
mod viewing;
mod world_import;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use self::chunks::ChunkManager;
pub use self::chunks::ChunkSource;
use self::commands::CommandOutput;
pub use self::editing::FillShape;
use self::editing::{EditKind, EditSession, UndoHistory, UndoStep};
use self::jobs::Job;
use self::journals::OpenJournal;
pub use self::mode::HostMode;
pub use self::opening::Creation;
pub use self::pace::{Pace, USUAL_RATE};
pub use self::packs::PackChanges;
use self::probes::ProbeSet;
pub use self::probes::SignalProbe;
pub use self::roster::{Credential, Roster};
pub use self::saving::AUTOSAVE;
use self::saving::SaveState;
use self::viewing::Viewing;
pub use self::world_import::{ImportReport, WorldImport};
pub use crate::save::LOCAL_PLAYER;
use crate::save::{Origin, RecordKey, Store, WorldName};
use crate::sim::{Event, EventKind, Moving, Player, PlayerId, Sim};
use crate::space::{BlockPos, DimensionId, PerDimension};
use crate::world::Patch;

/// How long one poll may spend loading and unloading chunks. It may run over by one chunk.
const STREAM_TIME: Duration = Duration::from_millis(2);
/// How soon to poll again while other threads are at work.
const BUSY_POLL: Duration = Duration::from_millis(10);

/// An open world. Dropping the host closes the world without saving.
pub struct Host {
    /// Let time pass with [`Self::tick`] and take events with [`Self::take_events`], not through this.
    pub sim: Sim,
    pub origin: Origin,
    pub pace: Pace,
    pub roster: Roster,
    /// The names of the world's packs, in order.
    pub packs: Vec<String>,
    /// The time between autosaves. A change takes effect when the next autosave is scheduled.
    pub autosave_interval: Duration,
    /// Whether a batch host keeps its events until they are taken. Else it drops them after each command.
    pub keeps_events: bool,
    /// The world's name, or `None` if it has no file.
    name: Option<WorldName>,
    /// The world is new, and is not yet in the saves folder.
    is_draft: bool,
    /// The world has been changed, not only looked at, so a script has something to save.
    is_changed: bool,
    viewing: Option<Viewing>,
    mode: HostMode,
    store: Arc<Store>,
    chunks: PerDimension<ChunkManager>,
    /// How far each player sees, in blocks.
    view_distances: BTreeMap<PlayerId, u32>,
    markers: PerDimension<Vec<(String, BlockPos)>>,
    saving: SaveState,
    edit_sessions: BTreeMap<PlayerId, EditSession>,
    histories: BTreeMap<PlayerId, UndoHistory>,
    journals: BTreeMap<PlayerId, OpenJournal>,
    probes: BTreeMap<PlayerId, ProbeSet>,
    jobs: VecDeque<(Actor, Job)>,
    events: Vec<TimedEvent>,
    notices: VecDeque<Notice>,
}

/// A player, and the dimension that their command acts in. After `execute in` that may not be where they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Actor {
    pub player: PlayerId,
    pub dimension: DimensionId,
}

/// An event of the simulation, and when it happened. Many ticks may pass before it is taken, as with `/tick 100`.
#[derive(Clone, Debug, PartialEq)]
pub struct TimedEvent {
    /// The value of [`Sim::ticks`] at the time.
    pub tick: u64,
    pub event: Event,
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
    /// What the owner should know of how the world was opened.
    Advice(String),
    /// The output of a command that had returned [`CommandOutput::Pending`].
    Finished(PlayerId, CommandOutput),
    /// A message for everyone who is playing.
    Announcement(String),
    /// The player has found a structure with this label.
    Found(PlayerId, String),
    /// The player is to be disconnected, with this message.
    Kicked(PlayerId, String),
}

impl Host {
    pub fn mode(&self) -> HostMode {
        self.mode
    }

    pub fn name(&self) -> &str {
        self.name.as_ref().map(WorldName::as_str).or(self.viewed_world().map(|world| world.name())).unwrap_or("scratch")
    }

    pub fn chunk_source(&self, dimension: DimensionId) -> ChunkSource {
        self.chunks[dimension].source.clone()
    }

    /// The player, acting in the dimension that they are in.
    pub fn actor(&self, player: PlayerId) -> Actor {
        Actor { player, dimension: self.sim.player(player).dimension }
    }

    /// Brings in the player of that name as they left, or a new one at the start.
    pub fn join(&mut self, name: &str) -> Result<PlayerId> {
        ensure!(self.sim.players.values().all(|player| player.name != name), "{name} is already playing");
        let saved = self.store.get::<Player>(&RecordKey::Player(name.to_owned()));
        let newcomer = || {
            let mut player = Player::new(name.to_owned(), &self.sim);
            if let Some(viewing) = &self.viewing {
                viewing::place(&mut player, viewing.start);
            }
            player
        };
        let id = self.sim.add_player(saved.map_or_else(newcomer, |player| *player));
        self.edit_sessions.insert(id, EditSession::default());
        self.histories.insert(id, UndoHistory::load(&self.store, name));
        self.journals.insert(id, OpenJournal::load(&self.store, name));
        Ok(id)
    }

    /// Takes a player out of the world. Their state is part of the next save, and an edit that they have under way goes
    /// on.
    pub fn leave(&mut self, id: PlayerId) {
        self.collect_events();
        if let Some(player) = self.sim.players.remove(&id) {
            self.store.put(RecordKey::Player(player.name.clone()), &player);
        }
        self.edit_sessions.remove(&id);
        self.view_distances.remove(&id);
        self.journals.remove(&id);
        self.probes.remove(&id);
        self.drop_history_if_gone(id);
    }

    fn announce(&mut self, text: String) {
        self.notices.push_back(Notice::Announcement(text));
    }

    /// Kicks the players whose names are `chosen`, and returns whether there were any.
    fn kick(&mut self, chosen: impl Fn(&str) -> bool, message: &str) -> bool {
        let before = self.notices.len();
        let kicked = self.sim.players.iter().filter(|(_, player)| chosen(&player.name));
        self.notices.extend(kicked.map(|(&id, _)| Notice::Kicked(id, message.to_owned())));
        self.notices.len() > before
    }

    /// Does a pass's share of streaming, editing and saving, without waiting for the disk. Returns when to call it
    /// again, if nothing else wakes the loop before.
    pub fn poll(&mut self, now: Instant) -> Instant {
        let next_look = self.watch(now);
        let is_streaming = self.stream(Instant::now() + STREAM_TIME);
        self.advance_jobs(self.mode.job_deadline()).expect("only a batch host's jobs can fail, and it queues none");
        let is_saving = self.advance_save(now);
        match self.saving.due {
            Some(autosave) if !is_streaming && !is_saving && self.jobs.is_empty() => {
                next_look.map_or(autosave, |look| look.min(autosave))
            }
            _ => now + BUSY_POLL,
        }
    }

    /// Whether nobody is playing and everything is on the disk, so that there is no need to poll until someone joins.
    pub fn is_idle(&self) -> bool {
        let is_deserted = self.sim.players.is_empty() && self.jobs.is_empty() && self.loaded_columns() == 0;
        is_deserted && self.store.unsaved_bytes() == 0
    }

    /// Runs one tick. A batch host first loads what the players need and unloads all else, so that what happens in a
    /// script does not depend on what earlier lines happened to load.
    fn tick_only(&mut self, moving: Moving) {
        // Events from between two ticks belong to the earlier one.
        self.collect_events();
        if self.mode == HostMode::Batch {
            self.unload_far(0);
            self.load_around_players();
        }
        self.sim.tick_only(moving);
        self.sample_probes();
        if self.mode == HostMode::Live {
            self.find_landmarks();
        }
        self.collect_events();
    }

    pub fn take_events(&mut self) -> Vec<TimedEvent> {
        self.collect_events();
        std::mem::take(&mut self.events)
    }

    pub fn next_notice(&mut self) -> Option<Notice> {
        self.collect_faults();
        self.notices.extend(self.store.take_outdated_rescues().into_iter().map(|file| {
            Notice::Advice(format!(
                "{} has unsaved changes to an earlier save of this world. They no longer fit it: delete the file, or \
                 put it in the folder of a backup of that save",
                file.display()
            ))
        }));
        self.notices.extend(self.store.take_damage().into_iter().map(|damage| {
            let instead = match damage.key {
                RecordKey::Chunk(..) => "The land there is shown as it was generated",
                RecordKey::Player(_) => "They start anew",
                RecordKey::Members | RecordKey::SpareMembers if self.roster.ensure_intact().is_ok() => {
                    "Its other copy is used"
                }
                RecordKey::Members | RecordKey::SpareMembers => "Nobody can join until `tuxel repair` has mended it",
                _ => "The game goes on without it",
            };
            Notice::Damaged(format!("{damage}. {instead}; if that changes, the damaged bytes are kept aside"))
        }));
        self.notices.pop_front()
    }

    /// Takes the simulation's events. What a creative player dug or placed becomes a step of their history.
    fn collect_events(&mut self) {
        for event in self.sim.take_events() {
            if let EventKind::Edited(id, replaced) = &event.kind
                && self.sim.players.get(id).is_some_and(Player::is_creative)
                && let Some(history) = self.histories.get_mut(id)
            {
                let mut patches =
                    Patch::gather(replaced.blocks.iter().copied(), replaced.block_entities.iter().cloned());
                Patch::add_entities(&mut patches, replaced.entities.iter().cloned());
                let bystanders =
                    self.sim.dimensions[event.dimension].bystanders(replaced.blocks.iter().copied(), |_| false, 0);
                history.record(
                    &self.store,
                    UndoStep { dimension: event.dimension, patches, bystanders, reacts: true, ..UndoStep::default() },
                    EditKind::Edit,
                );
            }
            self.events.push(TimedEvent { tick: self.sim.ticks, event });
        }
    }

    /// Drops the undo history of a player who has left, unless an edit of theirs is still under way.
    fn drop_history_if_gone(&mut self, id: PlayerId) {
        if !self.sim.players.contains_key(&id) && self.ensure_idle(id).is_ok() {
            self.histories.remove(&id);
        }
    }
}
