//! A build while it is being read.

use std::collections::BTreeMap;

use anyhow::Result;
use glam::{I64Vec3, IVec3};

use super::block_entity::BlockEntityReader;
use super::build::{AIR, Build, BuildPos, ImportedTick, PaletteIndex, ensure_sides};
use super::legacy;
use super::look_alikes::{BlockMatch, LookAlikes};
use super::nbt::Compound;
use super::omissions::Omissions;
use crate::content::Content;

/// In Minecraft 1.13, `stone_slab` was today's `smooth_stone_slab`. This is the data version that renamed it.
const SMOOTH_STONE_SLAB: i32 = 1901;

pub struct BuildDraft<'a> {
    build: Build,
    pub look_alikes: LookAlikes,
    /// The data version of the Minecraft that wrote the file, if the file says.
    data_version: Option<i32>,
    block_entities: Vec<(IVec3, Compound<'a>)>,
}

impl<'a> BuildDraft<'a> {
    pub fn new(content: &'static Content, size: I64Vec3, data_version: Option<i32>) -> Result<Self> {
        ensure_sides(size)?;
        let build = Build {
            size: size.as_ivec3(),
            palette: vec![BlockMatch::exactly(content.air())],
            cells: Vec::new(),
            block_entities: BTreeMap::new(),
            ticks: Vec::new(),
            replaced_items: BTreeMap::new(),
            topped_up: 0,
            omissions: Omissions::default(),
        };
        Ok(Self { build, look_alikes: LookAlikes::new(content), data_version, block_entities: Vec::new() })
    }

    pub fn add_to_palette(&mut self, found: BlockMatch) -> Result<PaletteIndex> {
        if found.state.is_air() { Ok(AIR) } else { self.build.add_to_palette(found) }
    }

    /// Adds `minecraft:oak_stairs[facing=east]` to the palette, as the file's own version of Minecraft means it.
    pub fn add_text_to_palette(&mut self, text: &str) -> Result<PaletteIndex> {
        match self.data_version {
            Some(..legacy::FLATTENING) => self.add_modern_to_palette(&legacy::block_named(text)),
            Some(..SMOOTH_STONE_SLAB) => self.add_modern_to_palette(&text.replace(":stone_slab", ":smooth_stone_slab")),
            _ => self.add_modern_to_palette(text),
        }
    }

    /// Like [`Self::add_text_to_palette`], as today's Minecraft means the text.
    pub fn add_modern_to_palette(&mut self, text: &str) -> Result<PaletteIndex> {
        let found = self.look_alikes.state(text)?;
        self.add_to_palette(found)
    }

    /// Adds one block. Panics if `at` is outside the build.
    pub fn add(&mut self, at: IVec3, entry: PaletteIndex) {
        self.build.cells.push((BuildPos::new(at).expect("readers keep within the size that they gave"), entry));
    }

    /// Adds a box of blocks. `entries` run along x, then z, then y, as in every Minecraft format. A `structure_void` is
    /// no part of the build.
    pub fn add_box(&mut self, corner: IVec3, size: IVec3, entries: &[PaletteIndex]) {
        let void = self.look_alikes.content.block("structure_void").expect("packs cannot remove blocks");
        self.build.cells.reserve(entries.len());
        for (z, x) in (0..size.z).flat_map(|z| (0..size.x).map(move |x| (z, x))) {
            for y in 0..size.y {
                let entry = entries[((y * size.z + z) * size.x + x) as usize];
                if self.build.palette[usize::from(entry)].state.block != void {
                    self.add(corner + IVec3::new(x, y, z), entry);
                }
            }
        }
    }

    pub fn add_block_entity(&mut self, at: IVec3, tags: Compound<'a>) {
        self.block_entities.push((at, tags));
    }

    pub fn add_tick(&mut self, at: IVec3, delay: i32, priority: i32) {
        if let Some(pos) = BuildPos::new(at) {
            self.build.ticks.push((pos, ImportedTick { delay, priority }));
        }
    }

    pub fn omissions(&mut self) -> &mut Omissions {
        &mut self.build.omissions
    }

    /// Notes what a schematic, or a region of one, has besides its blocks. All formats name these alike.
    pub fn leave_out_surroundings(&mut self, tags: Compound) {
        self.omissions().note(tags.list("Entities").len(), "entities, such as mobs and item frames");
        self.omissions().note(tags.list("PendingFluidTicks").len(), "pending flows of water and lava");
        let columns = (self.build.size.x * self.build.size.z) as usize;
        self.omissions()
            .note(if tags.has("Biomes") || tags.has("BiomeData") { columns } else { 0 }, "biomes of columns");
    }

    /// Completes the build. Where several blocks fell on one position, the commonest that is not air stays.
    pub fn finish(self) -> Result<Build> {
        let Self { mut build, look_alikes, data_version, block_entities } = self;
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
        if data_version.is_some_and(|version| version < legacy::FLATTENING) {
            legacy::complete(&mut build)?;
        }
        for (at, tags) in block_entities {
            let block = build.found_at(at).clone();
            let Build { omissions, replaced_items, topped_up, .. } = &mut build;
            let block_entity =
                BlockEntityReader { look_alikes: &look_alikes, data_version, omissions, replaced_items, topped_up }
                    .read(tags, &block);
            if let (Some(pos), Some(block_entity)) = (BuildPos::new(at), block_entity) {
                build.block_entities.insert(pos, block_entity);
            }
        }
        Ok(build)
    }
}
