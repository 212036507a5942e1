//! Creating and opening worlds.

use std::collections::VecDeque;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::chunks::ChunkManager;
use super::packs::{PackChanges, WorldPacks};
use super::saving::SaveState;
use super::{ChunkSource, Host, HostMode, Notice, Roster};
use crate::content::Content;
use crate::exchange::ExternalWorld;
use crate::save::{Level, Members, Origin, RecordKey, Saves, Seed, Store, WorldName};
use crate::sim::{GameMode, Options, Sim, Strongholds};
use crate::space::{DimensionId, PerDimension};
use crate::world::World;
use crate::worldgen::{Generator, Terrain};

/// What a new world is to be like. The defaults are a random seed, natural land and survival.
#[derive(Clone, Copy, Debug, Default)]
pub struct Creation {
    pub seed: Option<Seed>,
    pub terrain: Option<Terrain>,
    pub mode: Option<GameMode>,
    /// The difficulty and the rules. By default they are the usual ones, but a flat or void world has no mobs.
    pub options: Option<Options>,
}

impl Creation {
    fn put_first_records(self, store: &Store) -> Result<()> {
        let (seed, terrain) = (self.seed.unwrap_or_else(Seed::random), self.terrain.unwrap_or_default());
        if terrain.has_landscape() {
            // The search for the start needs both, and they take about equally long to read.
            rayon::join(|| store.content().biomes(), || store.content().structures());
        }
        let generator = Generator::new(store.content(), seed.bits(), terrain)?;
        let mut options =
            self.options.unwrap_or(Options { mob_spawning: terrain.has_landscape(), ..Options::default() });
        options.mode = self.mode.unwrap_or(options.mode);
        store.put(
            RecordKey::Origin,
            &Origin { seed, terrain, generator: terrain.generator_version(), made_as: terrain },
        );
        store.put_members(&Members::default());
        let sim = Sim::new(World::new(store.content(), generator.heights()), seed.bits(), generator.start(), options);
        store.put(RecordKey::Level, &Level::of(&sim, &PerDimension::default()));
        Ok(())
    }
}

/// A host starts with no players and no chunks.
impl Host {
    /// Creates a world in the saves folder. There must be no world of that name.
    pub fn create(saves: &Saves, name: &str, creation: Creation, mode: HostMode) -> Result<Self> {
        Self::draft(saves, name, creation, mode)?.published(saves)
    }

    /// A new world that is not among the saves until [`Self::transact`] or [`Self::published`] puts it there.
    pub(super) fn draft(saves: &Saves, name: &str, creation: Creation, mode: HostMode) -> Result<Self> {
        let name = saves.available_name(name)?;
        let store = Store::temporary()?;
        let packs = WorldPacks::install(&store, &saves.packs)?;
        creation.put_first_records(&store)?;
        Ok(Self { is_draft: true, ..Self::new(Some(name), store, &packs, None, mode)? })
    }

    /// Saves a draft into the saves folder and opens it from there. Any other host is returned as it is.
    pub fn published(self, saves: &Saves) -> Result<Self> {
        if !self.is_draft {
            return Ok(self);
        }
        let name = self.name().to_owned();
        let mode = self.mode;
        self.transact(saves, |_| Ok(()))?;
        Self::open(saves, &name, mode)
    }

    /// Opens a world as its one writer. The packs of `saves` are added to its own.
    pub fn open(saves: &Saves, name: &str, mode: HostMode) -> Result<Self> {
        Self::open_with(saves, name, &PackChanges::default(), mode, Saves::open)
    }

    /// Opens a world as a batch host, with `changes` made to its packs.
    pub fn open_changing(saves: &Saves, name: &str, changes: &PackChanges) -> Result<Self> {
        Self::open_with(saves, name, changes, HostMode::Batch, Saves::open)
    }

    /// Opens a world, or drafts it if it is missing. If it exists, a seed or terrain that is given must be its own.
    pub fn open_or_draft(saves: &Saves, name: &str, creation: Creation, mode: HostMode) -> Result<Self> {
        if saves.find(name)?.is_none() {
            return Self::draft(saves, name, creation, mode);
        }
        let host = Self::open(saves, name, mode)?;
        let name = host.name();
        let Origin { seed, terrain, made_as, .. } = host.origin;
        let (asked_seed, asked_terrain) = (creation.seed.unwrap_or(seed), creation.terrain.unwrap_or(terrain));
        ensure!(asked_seed == seed, "the world \"{name}\" exists, and its seed is {seed}, not {asked_seed}");
        ensure!(
            asked_terrain == terrain || asked_terrain == made_as,
            "the world \"{name}\" exists, and its terrain is {terrain}, not {asked_terrain}"
        );
        Ok(host)
    }

    /// Opens the latest save as a batch host, even while the world is being played. Nothing done to it can be saved.
    pub fn read_only(saves: &Saves, name: &str) -> Result<Self> {
        Self::open_with(saves, name, &PackChanges::default(), HostMode::Batch, Saves::open_read_only)
    }

    /// A world with no name, of which nothing stays.
    pub fn scratch(content: &'static Content, creation: Creation, mode: HostMode) -> Result<Self> {
        let store = Store::temporary()?;
        store.set_content(content);
        creation.put_first_records(&store)?;
        Self::new(None, store, &WorldPacks::default(), None, mode)
    }

    /// A world that is all in memory, and whose land is that of an external one.
    pub(super) fn over(world: Arc<dyn ExternalWorld>, creation: Creation, mode: HostMode) -> Result<Self> {
        let store = Store::in_memory()?;
        store.set_content(world.content());
        creation.put_first_records(&store)?;
        Self::new(None, store, &WorldPacks::default(), Some(world), mode)
    }

    /// Saves all that `work` does or, if anything fails, none of it. A draft appears only once it is saved.
    pub fn transact<T>(mut self, saves: &Saves, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let value = work(&mut self)?;
        self.ensure_readable()?;
        if self.is_changed || self.is_draft {
            self.save_now()?;
        } else if !self.store.has_older_format() {
            // The only change is which land was seen. That is not worth an error, or an upgrade of the file.
            let _ = self.save_now();
        }
        if self.is_draft {
            saves.create_from(self.name(), &self.store)?;
        }
        Ok(value)
    }

    /// Fails once a record has been met that only a later release can read.
    pub fn ensure_readable(&self) -> Result<()> {
        self.store.ensure_none_is_newer().with_context(|| format!("cannot read the world \"{}\"", self.name()))
    }

    fn open_with(
        saves: &Saves,
        name: &str,
        changes: &PackChanges,
        mode: HostMode,
        open: fn(&Saves, &WorldName) -> Result<Store>,
    ) -> Result<Self> {
        let name = saves.existing(name)?;
        let host = open(saves, &name).and_then(|store| {
            let packs = WorldPacks::open(&store, &saves.packs, changes)?;
            Self::new(Some(name.clone()), store, &packs, None, mode)
        });
        host.with_context(|| format!("cannot open the world \"{name}\""))
    }

    fn new(
        name: Option<WorldName>,
        store: Store,
        packs: &WorldPacks,
        external: Option<Arc<dyn ExternalWorld>>,
        mode: HostMode,
    ) -> Result<Self> {
        let origin = *store.require::<Origin>(&RecordKey::Origin)?;
        let content = store.content();
        let generator = Generator::of_version(origin.generator, content, origin.seed.bits(), origin.terrain)?;
        let level = store.require::<Level>(&RecordKey::Level)?;
        let mut sim = level.resume(World::new(content, generator.heights()), origin.seed);
        if mode == HostMode::Live {
            // In play, time passes only around the players, so the tickets that a script left are dropped.
            for dimension in sim.dimensions.values_mut() {
                dimension.tickets.clear();
            }
        }
        let mut notices = VecDeque::new();
        let rescued = store.rescued_from();
        if let Some(file) = &rescued {
            let advice = format!("Took in the changes that could not be saved last time, from {}", file.display());
            notices.push_back(Notice::Advice(advice));
        }
        let is_changed = packs.has_changed() || rescued.is_some();
        let eras = packs.apply(&store, origin, &sim, &mut notices)?;
        let store = Arc::new(store);
        let generator_of = |dimension| Generator::of_dimension(dimension, content, origin.seed.bits(), origin.terrain);
        let manager = |dimension, generator, eras| {
            ChunkManager::new(ChunkSource::new(dimension, Arc::clone(&store), generator, eras, external.clone()), mode)
        };
        let chunks = PerDimension {
            overworld: manager(DimensionId::Overworld, generator, eras.overworld),
            nether: manager(DimensionId::Nether, generator_of(DimensionId::Nether)?, eras.nether),
            end: manager(DimensionId::End, generator_of(DimensionId::End)?, eras.end),
        };
        let generator = Arc::clone(&chunks.overworld.source.generator);
        sim.strongholds = Strongholds::new(Box::new(move || generator.strongholds()));
        sim.machine_budget = mode.machine_budget();
        Ok(Self {
            sim,
            pace: Default::default(),
            probes: Default::default(),
            mode,
            markers: level.markers,
            origin,
            roster: Roster::load(&store),
            packs: packs.names(),
            name,
            is_draft: false,
            keeps_events: false,
            viewing: None,
            is_changed,
            chunks,
            store,
            view_distances: Default::default(),
            autosave_interval: super::AUTOSAVE,
            saving: SaveState::new(is_changed),
            edit_sessions: Default::default(),
            histories: Default::default(),
            journals: Default::default(),
            jobs: Default::default(),
            events: Vec::new(),
            notices,
        })
    }
}
