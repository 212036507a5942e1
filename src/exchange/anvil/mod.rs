//! Worlds of Minecraft's Java Edition, from 1.2 on. `docs/minecraft-worlds.md` describes what is read.

mod biomes;
mod blocks;
mod chunk;
mod compression;
mod entities;
mod faults;
mod layout;
mod level;
mod players;
mod raw_nbt;
mod region;
mod watch;
mod zipped_regions;

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};

use self::blocks::StateCache;
use self::chunk::ChunkReader;
pub use self::compression::lz4_checksum;
use self::faults::Faults;
use self::layout::WorldLayout;
pub use self::level::LevelData;
use self::players::PlayerFiles;
pub use self::players::SavedPlayer;
use self::region::RegionFolder;
use super::external::{ExternalColumn, ExternalWorld, ReadFor, RegionPos, Viewpoint};
use super::versions::FLATTENING;
use crate::archive::FileTree;
use crate::content::Content;
use crate::space::{ColumnPos, DimensionId, Heights, PerDimension, Region};

pub struct AnvilWorld {
    pub level: LevelData,
    /// If there is one, only the columns that this box touches are read, in every dimension.
    pub area: Option<Region>,
    content: &'static Content,
    dimensions: PerDimension<Option<DimensionFiles>>,
    players: PlayerFiles,
    states: StateCache,
    faults: Faults,
}

struct DimensionFiles {
    chunks: RegionFolder,
    /// From 1.17 on, entities have regions of their own.
    entities: RegionFolder,
}

impl AnvilWorld {
    /// Finds the world in a folder or a zip. This reads no chunk, so it is as quick for a world of any size.
    pub fn open(path: &Path, content: &'static Content) -> Result<Self> {
        let (tree, layout) = WorldLayout::find(path)?;
        let (tree, faults) = (Arc::new(tree), Faults::default());
        if !layout.other_dimensions.is_empty() {
            faults.note(format!("These dimensions are left out: {}", layout.other_dimensions.join(", ")));
        }
        let (zipped_chunks, zipped_entities) = (Arc::default(), Arc::default());
        let dimensions = PerDimension::from_fn(|dimension| {
            let [chunks, entities] = layout.folders[dimension].clone()?;
            let folder = |path, zipped| RegionFolder::new(Arc::clone(&tree), path, Arc::clone(zipped));
            Some(DimensionFiles {
                chunks: folder(chunks, &zipped_chunks),
                entities: folder(entities, &zipped_entities),
            })
        });
        let mut level = LevelData::read(&tree, &layout.root, &faults);
        if level.name.is_empty() {
            let folder = layout.root.file_name().or(path.file_name()).unwrap_or("world".as_ref());
            level.name = folder.to_string_lossy().replace(char::is_control, "?");
        }
        let players = PlayerFiles::new(tree, layout.root);
        Ok(Self { level, area: None, content, dimensions, players, states: StateCache::default(), faults })
    }

    /// Whether a path may be a world's, as far as can be told without reading it.
    pub fn may_be_at(path: &Path) -> bool {
        let has_extension = |extension: &&str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
        let is_in_a_file = path.ancestors().skip(1).any(Path::is_file);
        path.is_dir() || is_in_a_file || ["zip", "dat", "mca", "mcworld"].iter().any(has_extension)
    }

    /// Leaves out every other dimension.
    pub fn keep_only(&mut self, kept: DimensionId) {
        for dimension in DimensionId::ALL.into_iter().filter(|&dimension| dimension != kept) {
            self.dimensions[dimension] = None;
        }
    }

    /// The player whose world this is: that of `level.dat`, or else the only one who has played.
    pub fn owner(&self) -> Option<SavedPlayer> {
        self.level.player.clone().or_else(|| self.players.owner(self.level.owner_id.as_deref(), &self.faults))
    }

    /// The player of this name or UUID, in any letter case.
    pub fn player_named(&self, name: &str) -> Result<SavedPlayer> {
        self.players.named(name)
    }

    /// How many players have a file.
    pub fn player_count(&self) -> usize {
        self.players.count()
    }

    /// How many chunks and regions have been found damaged.
    pub fn damage_count(&self) -> usize {
        self.faults.damage_count()
    }

    /// The error for a world in which no land was found, or none in one dimension, with the first reason that is known.
    pub fn no_land_error(&self, dimension: Option<DimensionId>) -> anyhow::Error {
        match (self.faults.first_damage(), dimension) {
            (Some(cause), _) => anyhow!("none of its land can be read. {cause}"),
            (None, _) if self.area.is_some() => anyhow!("it has no finished chunk in that area"),
            (None, Some(dimension)) => anyhow!("it has no land in {}", dimension.label()),
            (None, None) => anyhow!("it has no finished chunk with any block in it"),
        }
    }

    fn is_in_area(&self, pos: ColumnPos) -> bool {
        self.area.is_none_or(|area| {
            let (min, max) = (area.min.column(), area.max.column());
            (min.x..=max.x).contains(&pos.x) && (min.z..=max.z).contains(&pos.z)
        })
    }

    fn read_column(&self, files: &DimensionFiles, pos: ColumnPos, purpose: ReadFor) -> Result<Option<ExternalColumn>> {
        let is_watched = purpose != ReadFor::Scanning;
        files.chunks.decode(pos, is_watched, |bytes| {
            let Some(chunk) = ChunkReader::new(bytes, pos, self.content)? else { return Ok(None) };
            let mut column = chunk.blocks(&self.states, purpose != ReadFor::Survey)?;
            if purpose != ReadFor::Survey {
                if chunk.data_version < FLATTENING {
                    let neighbour = |near| self.read_column(files, near, ReadFor::Survey).ok().flatten();
                    chunk.complete_legacy(&mut column, neighbour);
                }
                chunk.add_contents(&mut column);
            }
            Ok(Some(column))
        })
    }

    fn add_entities(&self, files: &DimensionFiles, column: &mut ExternalColumn, is_watched: bool) -> Result<()> {
        let added = files
            .entities
            .decode(column.pos, is_watched, |bytes| entities::add_from_chunk(bytes, column, self.content).map(Some));
        added.map(drop).context("its entities are left out")
    }
}

impl ExternalWorld for AnvilWorld {
    fn content(&self) -> &'static Content {
        self.content
    }

    fn name(&self) -> &str {
        &self.level.name
    }

    fn regions(&self, dimension: DimensionId) -> Vec<RegionPos> {
        let mut regions = self.dimensions[dimension].as_ref().map_or_else(Vec::new, |files| files.chunks.regions());
        if let Some(Region { min, max }) = self.area {
            let (min, max) = (RegionPos::of(min.column()), RegionPos::of(max.column()));
            regions.retain(|region| (min.x..=max.x).contains(&region.x) && (min.z..=max.z).contains(&region.z));
        }
        regions
    }

    fn columns_in(&self, dimension: DimensionId, region: RegionPos) -> Vec<ColumnPos> {
        let Some(files) = &self.dimensions[dimension] else { return Vec::new() };
        let mut columns = files.chunks.columns_in(region).unwrap_or_else(|cause| {
            self.faults.note_damage(dimension, region.middle(), &cause);
            Vec::new()
        });
        columns.retain(|&pos| self.is_in_area(pos));
        columns
    }

    fn read(&self, dimension: DimensionId, pos: ColumnPos, purpose: ReadFor) -> Option<ExternalColumn> {
        let files = self.dimensions[dimension].as_ref().filter(|_| self.is_in_area(pos))?;
        let report = |cause: &anyhow::Error| self.faults.note_damage(dimension, pos, cause);
        let mut column = self.read_column(files, pos, purpose).inspect_err(report).ok()??;
        if purpose != ReadFor::Survey {
            let _ = self.add_entities(files, &mut column, purpose == ReadFor::Showing).inspect_err(report);
        }
        if column.overflow.is_some() {
            self.faults.note(format!(
                "The world is taller than tuxel's, which is {}: the blocks outside that are left out",
                Heights::ALL
            ));
        }
        Some(column)
    }

    fn spawn(&self) -> Option<Viewpoint> {
        self.level.spawn
    }

    fn visit_players(&self, visit: &mut dyn FnMut(String, Viewpoint) -> bool) {
        let mut has_files = false;
        for player in self.players.read_all(&self.faults) {
            has_files = true;
            if player.viewpoint.is_some_and(|viewpoint| !visit(player.name, viewpoint)) {
                return;
            }
        }
        if let Some(SavedPlayer { name, viewpoint: Some(viewpoint), .. }) =
            self.level.player.clone().filter(|_| !has_files)
        {
            visit(name, viewpoint);
        }
    }

    fn take_changes(&self) -> Vec<(DimensionId, ColumnPos)> {
        let mut changes = Vec::new();
        for (dimension, files) in self.dimensions.iter() {
            for folder in files.iter().flat_map(|files| [&files.chunks, &files.entities]) {
                changes.extend(folder.take_changes().into_iter().map(|pos| (dimension, pos)));
            }
        }
        changes
    }

    fn take_faults(&self) -> Vec<String> {
        self.faults.take()
    }
}

/// Reads a file such as `level.dat`, which is NBT and is usually gzipped.
fn read_data_file(tree: &FileTree, path: &Path) -> Result<super::nbt::Tags> {
    let bytes = tree.read(path, compression::MAX_EXPANDED as u64)?;
    let bytes =
        if bytes.starts_with(&super::nbt::GZIP_MAGIC) { compression::expand(compression::GZIP, bytes)? } else { bytes };
    raw_nbt::RawTag::root(&bytes)?.to_tags()
}
