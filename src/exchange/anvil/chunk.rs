//! One chunk's NBT, of any version. A Minecraft chunk is what the game calls a column.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use rustc_hash::FxHashMap;

use super::blocks::StateCache;
use super::raw_nbt::RawTag;
use super::{biomes, entities};
use crate::content::{Content, State, StateId, plain_name};
use crate::exchange::block_entity::BlockEntityReader;
use crate::exchange::external::{ExternalColumn, Section};
use crate::exchange::nbt::Compound;
use crate::exchange::{ImportedTick, legacy};
use crate::space::{BlockPos, CHUNK_AREA, CHUNK_WIDTH, ColumnPos, Face, Heights};

/// Minecraft's tallest world has fewer sections, with those that only hold light.
const MAX_SECTIONS: usize = 260;
/// A column has no more places than this for block entities or ticks.
const MAX_PER_COLUMN: usize = CHUNK_AREA * Heights::ALL.size() as usize;

pub struct ChunkReader<'a> {
    /// It is 0 before Minecraft 1.9.
    pub data_version: i32,
    pos: ColumnPos,
    content: &'static Content,
    sections: Option<RawTag<'a>>,
    biomes: Option<RawTag<'a>>,
    block_entities: Option<RawTag<'a>>,
    entities: Option<RawTag<'a>>,
    ticks: Option<RawTag<'a>>,
}

impl<'a> ChunkReader<'a> {
    /// `None` for a chunk that Minecraft has not finished generating. A chunk is where its region has it, whatever
    /// position it gives itself, as in Minecraft.
    pub fn new(bytes: &'a [u8], pos: ColumnPos, content: &'static Content) -> Result<Option<Self>> {
        let root = RawTag::root(bytes)?;
        let [data_version, level] = root.pick(["DataVersion", "Level"]);
        let [status, retrogen, sections, biomes, old_tiles, tiles, entities, old_ticks, ticks] =
            level.unwrap_or(root).pick([
                "Status",
                "below_zero_retrogen",
                "sections",
                "Biomes",
                "TileEntities",
                "block_entities",
                "entities",
                "TileTicks",
                "block_ticks",
            ]);
        ensure!(level.or(status).or(sections).is_some(), "it is not a chunk");
        // A finished chunk that 1.18 has yet to give its depths is marked as unfinished, and has its old status here.
        let old_status = retrogen.and_then(|tags| tags.pick(["target_status"])[0]);
        let is_among = |status: Option<RawTag>, names: &[&str]| {
            status.and_then(RawTag::name).is_some_and(|name| names.contains(&plain_name(name).as_str()))
        };
        let is_finished = status.is_none()
            || is_among(status, &["full", "postprocessed", "fullchunk"])
            || is_among(old_status, &["heightmaps", "spawn", "full"]);
        Ok(is_finished.then(|| Self {
            data_version: data_version.and_then(RawTag::int).unwrap_or(0),
            pos,
            content,
            sections,
            biomes,
            block_entities: tiles.or(old_tiles),
            entities,
            ticks: ticks.or(old_ticks),
        }))
    }

    /// Reads the blocks and the biomes. Only if it `checks_all` is every block looked at.
    pub fn blocks(&self, states: &StateCache, checks_all: bool) -> Result<ExternalColumn> {
        let mut column = ExternalColumn::new(self.pos);
        let mut section_biomes = Vec::new();
        for (index, tags) in elements(self.sections).enumerate() {
            ensure!(index < MAX_SECTIONS, "it has more than {MAX_SECTIONS} sections");
            let [y, block_states, biomes, palette, indices, ids, data, high_bits] =
                tags.pick(["Y", "block_states", "biomes", "Palette", "BlockStates", "Blocks", "Data", "Add"]);
            let floor = y.and_then(RawTag::int).and_then(|y| y.checked_mul(16)).context("a section has no height")?;
            section_biomes.extend(biomes.map(|biomes| (floor, biomes)));
            let bytes = |array: Option<RawTag<'a>>| array.and_then(RawTag::bytes).unwrap_or_default();
            let section = match block_states.map_or([palette, indices], |tags| tags.pick(["palette", "data"])) {
                [Some(palette), indices] => states.paletted(palette, indices, self.data_version, self.content)?,
                _ if ids.is_some() => states.numbered(bytes(ids), bytes(data), bytes(high_bits), self.content)?,
                _ => continue,
            };
            ensure!(!checks_all || section.is_whole(), "it has a block that its palette lacks");
            column.set_section(floor, section);
        }
        column.biomes = match self.biomes {
            Some(numbers) => biomes::of_numbers(numbers, &column),
            None => biomes::of_sections(&section_biomes, &column),
        };
        Ok(column)
    }

    /// Works out what the blocks of a chunk from before 1.13 do not say: see [`legacy::completed`]. `read_neighbour` is
    /// called only if a block at the column's edge needs it.
    pub fn complete_legacy(
        &self,
        column: &mut ExternalColumn,
        read_neighbour: impl Fn(ColumnPos) -> Option<ExternalColumn>,
    ) {
        let content = self.content;
        let neighbours = Face::COMPASS.map(|side| (self.pos.offset(side.normal().x, side.normal().z), OnceCell::new()));
        let block_at = |pos: BlockPos| {
            let holder = match neighbours.iter().find(|(near, _)| *near == pos.column()) {
                Some((near, read)) => read.get_or_init(|| read_neighbour(*near)).as_ref(),
                None => Some(&*column).filter(|_| pos.column() == self.pos),
            };
            content.state(holder.map_or(StateId::AIR, |holder| holder.get(pos)))
        };
        let block_entities: FxHashMap<BlockPos, RawTag> = self.placed(self.block_entities).collect();
        let may_change = |state: &State| !state.block.properties.is_empty() && !state.is_fluid();
        let with_tags = block_entities.keys().map(|&pos| (pos, block_at(pos))).filter(|(_, state)| !may_change(state));
        let mut changes = BTreeMap::<i32, Vec<_>>::new();
        for (pos, state) in column.blocks_where(may_change, content).into_iter().chain(with_tags) {
            let tags = block_entities.get(&pos).and_then(|tags| tags.to_tags().ok());
            let completed = legacy::completed(&block_at, pos, tags.as_ref().map(Compound), content);
            if completed != state {
                changes.entry(pos.y & !15).or_default().push((pos, completed.id));
            }
        }
        for (floor, changed) in changes {
            let Some(mut blocks) =
                column.sections().find(|&(own, _)| own == floor).map(|(_, section)| section.blocks())
            else {
                continue;
            };
            for (pos, state) in changed {
                blocks[(pos.y - floor) as usize * CHUNK_AREA + pos.local().stack()] = state;
            }
            column.set_section(floor, Section::of_blocks(&blocks));
        }
    }

    /// Reads the block entities, the entities and the ticks. One that cannot be read costs only itself.
    pub fn add_contents(&self, column: &mut ExternalColumn) {
        let (content, data_version) = (self.content, self.data_version);
        for (pos, raw) in self.placed(self.block_entities) {
            let state = content.state(column.get(pos));
            if legacy::has_lost_block_entity(state) {
                continue;
            }
            let mut reader = BlockEntityReader { content, data_version, omissions: &mut column.omissions };
            match raw.to_tags().and_then(|tags| reader.read(Compound(&tags), Compound(&tags).id(), state)) {
                Ok(block_entity) => column.block_entities.extend(block_entity.map(|block_entity| (pos, block_entity))),
                Err(_) => column.omissions.note(1, "block entities that are damaged or too large"),
            }
        }
        entities::add_all(self.entities, data_version, column, content);
        for (pos, tags) in self.placed(self.ticks) {
            let [delay, priority] = tags.pick(["t", "p"]).map(|number| number.and_then(RawTag::int).unwrap_or(0));
            let tick = ImportedTick { delay, priority }.pending(content.state(column.get(pos)), 0);
            column.ticks.extend(tick.map(|tick| (pos, tick)));
        }
    }

    /// Each element of a list that has an `x`, a `y` and a `z` within the world's heights, with its place in the column.
    fn placed(&self, list: Option<RawTag<'a>>) -> impl Iterator<Item = (BlockPos, RawTag<'a>)> {
        elements(list).take(MAX_PER_COLUMN).filter_map(|tags| {
            let [x, y, z] = tags.pick(["x", "y", "z"]).map(|number| number?.int());
            let y = y.filter(|&y| Heights::ALL.contains(y))?;
            Some((self.pos.origin().offset(x?.rem_euclid(CHUNK_WIDTH), y, z?.rem_euclid(CHUNK_WIDTH)), tags))
        })
    }
}

fn elements(list: Option<RawTag<'_>>) -> impl Iterator<Item = RawTag<'_>> {
    list.into_iter().flat_map(RawTag::elements)
}
