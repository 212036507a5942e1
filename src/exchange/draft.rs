//! A build while it is being read.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use glam::{DVec3, I64Vec3, IVec3};

use super::block_entity::BlockEntityReader;
use super::build::{AIR, Build, BuildPos, ImportedTick, PaletteIndex, ensure_sides};
use super::nbt::Compound;
use super::omissions::Omissions;
use super::palette::BlockMatch;
use super::tags::EditTags;
use super::versions::{BASELINE, FLATTENING};
use super::{entity, legacy};
use crate::content::{Block, Content};
use crate::world::{BlockEntity, MAX_KEPT_ENTITIES};

pub struct BuildDraft<'a> {
    build: Build,
    pub content: &'static Content,
    /// The data version of the Minecraft that wrote the file, if the file says.
    data_version: Option<i32>,
    /// Each with its `id`, if it has one.
    block_entities: Vec<(IVec3, Compound<'a>, Option<&'a str>)>,
    void: &'static Block,
}

impl<'a> BuildDraft<'a> {
    pub fn new(content: &'static Content, size: I64Vec3, data_version: Option<i32>) -> Result<Self> {
        ensure_sides(size)?;
        let build = Build {
            size: size.as_ivec3(),
            palette: vec![BlockMatch::exactly(content.air())],
            cells: Vec::new(),
            block_entities: BTreeMap::new(),
            entities: Vec::new(),
            ticks: Vec::new(),
            omissions: Omissions::default(),
        };
        // Some programs write 0 for a version that they do not know.
        let data_version = data_version.filter(|&version| version > 0);
        Ok(Self { build, content, data_version, block_entities: Vec::new(), void: content.block("structure_void")? })
    }

    pub fn add_to_palette(&mut self, found: BlockMatch) -> Result<PaletteIndex> {
        if found.state == self.content.air() { Ok(AIR) } else { self.build.add_to_palette(found) }
    }

    /// Adds `minecraft:oak_stairs[facing=east]` to the palette, as the file's own version of Minecraft means it.
    pub fn add_text_to_palette(&mut self, text: &str) -> Result<PaletteIndex> {
        self.add_to_palette(BlockMatch::read(text, self.data_version, self.content)?)
    }

    /// Adds one block. A `structure_void` is no part of the build. Panics if `at` is outside the build.
    #[inline]
    pub fn add(&mut self, at: IVec3, entry: PaletteIndex) {
        if self.build.palette[usize::from(entry)].state.block != self.void {
            self.build.cells.push((BuildPos::new(at).expect("readers keep within the size that they gave"), entry));
        }
    }

    /// Adds a box of blocks. `entries` run along x, then z, then y, as in every Minecraft format.
    pub fn add_box(&mut self, corner: IVec3, size: IVec3, entries: &[PaletteIndex]) {
        self.build.cells.reserve(entries.len());
        for (z, x) in (0..size.z).flat_map(|z| (0..size.x).map(move |x| (z, x))) {
            for y in 0..size.y {
                self.add(corner + IVec3::new(x, y, z), entries[((y * size.z + z) * size.x + x) as usize]);
            }
        }
    }

    pub fn add_block_entity(&mut self, at: IVec3, tags: Compound<'a>, id: Option<&'a str>) {
        self.block_entities.push((at, tags, id));
    }

    /// Adds an entity, whose `position` counts from the build's lowest corner.
    pub fn add_entity(&mut self, position: Option<DVec3>, tags: Compound, id: Option<&str>) -> Result<()> {
        ensure!(
            self.build.entities.len() < MAX_KEPT_ENTITIES,
            "it has more entities than the limit of {MAX_KEPT_ENTITIES}"
        );
        let mut tags = tags.0.clone();
        tags.remove("Id");
        tags.set("id", id.unwrap_or_default());
        let (size, data_version) = (self.build.size, self.data_version.unwrap_or(BASELINE));
        match position
            .map(|position| entity::read(tags, position, size, data_version, self.content))
            .transpose()?
            .flatten()
        {
            Some(entity) => self.build.entities.push(entity),
            None => self.omissions().note(1, "entities with no usable id or position"),
        }
        Ok(())
    }

    /// Adds the `Entities` of a schematic. WorldEdit gave them their positions in the world, where the build's corner was
    /// at `world_corner`, and other programs count from the corner. Whichever puts more of them in the build is taken.
    pub fn add_entities(&mut self, root: Compound, world_corner: IVec3) -> Result<()> {
        let size = self.build.size.as_dvec3();
        let inside = |corner: DVec3| {
            let positions = root.compounds("Entities").filter_map(|tags| Some(tags.point("Pos").ok()? - corner));
            positions.filter(|at| at.cmpge(DVec3::ZERO).all() && at.cmple(size).all()).count()
        };
        let corner =
            if inside(world_corner.as_dvec3()) > inside(DVec3::ZERO) { world_corner.as_dvec3() } else { DVec3::ZERO };
        let is_wrapped = root.int("Version").is_ok_and(|version| version >= 3);
        for outer in root.compounds("Entities") {
            let tags = outer.compound("Data").ok().filter(|_| is_wrapped).unwrap_or(outer);
            self.add_entity(outer.point("Pos").ok().map(|at| at - corner), tags, outer.id().or(tags.id()))?;
        }
        Ok(())
    }

    pub fn add_tick(&mut self, at: IVec3, delay: i32, priority: i32) {
        if let Some(pos) = BuildPos::new(at) {
            self.build.ticks.push((pos, ImportedTick { delay, priority }));
        }
    }

    pub fn omissions(&mut self) -> &mut Omissions {
        &mut self.build.omissions
    }

    /// Notes what a schematic, or a region of one, has that a build does not. All formats name these alike.
    pub fn leave_out_surroundings(&mut self, tags: Compound) {
        self.omissions().note(tags.list("PendingFluidTicks").len(), "pending flows of water and lava");
        let columns = (self.build.size.x * self.build.size.z) as usize;
        self.omissions()
            .note(if tags.has("Biomes") || tags.has("BiomeData") { columns } else { 0 }, "biomes of columns");
    }

    /// Completes the build. Where several blocks fell on one position, the commonest that is not air stays.
    pub fn finish(self) -> Result<Build> {
        let Self { mut build, content, data_version, mut block_entities, .. } = self;
        build.cells.sort_unstable();
        let mut kept = 0;
        let mut start = 0;
        while let Some(&(pos, _)) = build.cells.get(start) {
            let rivals = build.cells[start..].iter().take_while(|cell| cell.0 == pos).count();
            let runs = build.cells[start..][..rivals].chunk_by(|a, b| a == b);
            build.cells[kept] = runs.max_by_key(|run| (run[0].1 != AIR, run.len())).expect("one is there")[0];
            kept += 1;
            start += rivals;
        }
        build.cells.truncate(kept);
        if data_version.is_some_and(|version| version < FLATTENING) {
            legacy::complete(&mut build, &block_entities.iter().map(|&(at, tags, _)| (at, tags)).collect(), content)?;
            block_entities.retain(|&(at, ..)| !legacy::has_lost_block_entity(build.get(at)));
        }
        let decaying = build.cells.iter().filter(|&&(_, entry)| build.palette[usize::from(entry)].is_decaying);
        build.block_entities.extend(decaying.map(|&(pos, _)| (pos, BlockEntity::ExactState)));
        let data_version = data_version.unwrap_or(BASELINE);
        for (at, tags, id) in block_entities {
            let state = build.get(at);
            let block_entity =
                BlockEntityReader { content, data_version, omissions: &mut build.omissions }.read(tags, id, state)?;
            if let (Some(pos), Some(block_entity)) = (BuildPos::new(at), block_entity) {
                build.block_entities.insert(pos, block_entity);
            }
        }
        Ok(build)
    }
}
