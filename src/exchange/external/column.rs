//! A column that has been read, with its blocks still in sections, which is enough to survey or search it.

use super::section::Section;
use crate::content::{Biome, Content, State, StateId};
use crate::exchange::Omissions;
use crate::sim::{ChunkEntities, Entity, EntityId, ScheduledTick};
use crate::space::{BlockPos, CHUNK_AREA, CHUNK_HEIGHT, CHUNK_WIDTH, ColumnPos, Heights};
use crate::world::{BlockEntity, Column, ColumnBuilder, PendingTick, Stacks};

const SECTION_HEIGHT: i32 = 16;
const BOTTOM: i32 = Heights::ALL.bottom();

pub struct ExternalColumn {
    pub pos: ColumnPos,
    /// From the bottom of the world up. A missing section is air.
    sections: [Option<Section>; (Heights::ALL.size() / SECTION_HEIGHT) as usize],
    /// Runs of stacks: a biome's name, and the run's length. The stacks after the last run have the first biome.
    pub(in crate::exchange) biomes: Vec<(String, usize)>,
    pub block_entities: Vec<(BlockPos, BlockEntity)>,
    pub entities: Vec<Entity>,
    pub ticks: Vec<(BlockPos, PendingTick)>,
    /// A height above or below the world at which the column had blocks, which have been left out.
    pub overflow: Option<i32>,
    pub omissions: Omissions,
}

impl ExternalColumn {
    /// The entities and the ticks of a column take fewer serial numbers than this.
    pub const SERIALS: u64 = 1 << 20;

    pub fn new(pos: ColumnPos) -> Self {
        Self {
            pos,
            sections: Default::default(),
            biomes: Vec::new(),
            block_entities: Vec::new(),
            entities: Vec::new(),
            ticks: Vec::new(),
            overflow: None,
            omissions: Omissions::default(),
        }
    }

    /// Sets the section whose lowest block is at `floor`.
    pub(in crate::exchange) fn set_section(&mut self, floor: i32, section: Section) {
        if section.palette.iter().all(|&state| state == StateId::AIR) {
            return;
        }
        if Heights::ALL.contains(floor) {
            self.sections[((floor - BOTTOM) / SECTION_HEIGHT) as usize] = Some(section);
        } else if section.blocks().iter().any(|state| !state.is_air()) {
            self.overflow = Some(floor);
        }
    }

    /// The sections that are not all air, from the bottom up. Each comes with the y of its lowest block.
    pub(in crate::exchange) fn sections(&self) -> impl DoubleEndedIterator<Item = (i32, &Section)> {
        let floor = |slot: usize| BOTTOM + slot as i32 * SECTION_HEIGHT;
        self.sections.iter().enumerate().filter_map(move |(slot, section)| Some((floor(slot), section.as_ref()?)))
    }

    /// The position of the block with this index in the section at `floor`.
    pub(in crate::exchange) fn block_pos(&self, floor: i32, index: usize) -> BlockPos {
        let index = index as i32;
        self.pos.origin().offset(
            index % CHUNK_WIDTH,
            floor + index / CHUNK_AREA as i32,
            index / CHUNK_WIDTH % CHUNK_WIDTH,
        )
    }

    /// The block at `pos`, whose x and z are taken to be in this column.
    pub fn get(&self, pos: BlockPos) -> StateId {
        self.block_in(pos.local().stack(), pos.y)
    }

    fn section_at(&self, y: i32) -> Option<&Section> {
        self.sections.get(usize::try_from(y.checked_sub(BOTTOM)?).ok()? / SECTION_HEIGHT as usize)?.as_ref()
    }

    /// The blocks that pass `test`, in the order of their sections.
    pub fn blocks_where(&self, test: impl Fn(&State) -> bool, content: &Content) -> Vec<(BlockPos, &'static State)> {
        let mut found = Vec::new();
        for (floor, section) in self.sections() {
            let wanted: Vec<_> =
                section.palette.iter().map(|&id| Some(content.state(id)).filter(|state| test(state))).collect();
            if wanted.iter().any(Option::is_some) {
                let states = section.indices.unpack().map(|number| *wanted.get(usize::from(number))?);
                let numbered = states.into_iter().enumerate();
                found.extend(numbered.filter_map(|(index, state)| Some((self.block_pos(floor, index), state?))));
            }
        }
        found
    }

    /// Takes out the entities and the ticks, and numbers them from `first_serial`.
    pub fn take_entities(&mut self, first_serial: u64) -> ChunkEntities {
        let mut serials = first_serial..first_serial + Self::SERIALS;
        let tick = |((pos, tick), serial)| ScheduledTick { serial, ..ScheduledTick::at(pos, tick) };
        ChunkEntities {
            entities: self.entities.drain(..).zip(&mut serials).map(|(entity, id)| (EntityId(id), entity)).collect(),
            updates: self.ticks.drain(..).zip(serials).map(tick).collect(),
        }
    }

    /// The blocks, block entities and biomes as the game holds them, unlit.
    pub fn into_column(self, content: &Content) -> Column {
        let highest = self.sections().next_back().map_or(BOTTOM, |(floor, _)| floor);
        let mut builder = ColumnBuilder::new(self.pos, Heights::ALL, highest | (CHUNK_HEIGHT - 1));
        for (floor, section) in self.sections() {
            let blocks = section.blocks();
            for stack in 0..CHUNK_AREA {
                let target = &mut builder.stack_mut(stack)[(floor - BOTTOM) as usize..][..SECTION_HEIGHT as usize];
                for (target, layer) in target.iter_mut().zip(blocks.as_chunks::<CHUNK_AREA>().0) {
                    *target = layer[stack];
                }
            }
        }
        let mut end = 0;
        for (name, length) in &self.biomes {
            builder.biomes.set_by_name(end..end + length, name, content);
            end += length;
        }
        for (pos, block_entity) in self.block_entities {
            builder.set_block_entity(pos, block_entity);
        }
        builder.build(content)
    }
}

impl Stacks for ExternalColumn {
    fn bottom(&self) -> i32 {
        BOTTOM
    }

    #[inline]
    fn block_in(&self, stack: usize, y: i32) -> StateId {
        let index = y.rem_euclid(SECTION_HEIGHT) as usize * CHUNK_AREA + stack;
        self.section_at(y).map_or(StateId::AIR, |section| section.get(index))
    }

    fn highest_where(&self, stack: usize, limit: i32, is_filled: bool) -> Option<i32> {
        let mut y = limit.min(Heights::ALL.top());
        while y >= BOTTOM {
            if self.block_in(stack, y).is_air() != is_filled {
                return Some(y);
            }
            y -= if self.section_at(y).is_some() { 1 } else { y.rem_euclid(SECTION_HEIGHT) + 1 };
        }
        None
    }

    fn biome(&self, stack: usize, content: &'static Content) -> &'static Biome {
        let mut end = 0;
        let run = self.biomes.iter().find(|(_, length)| {
            end += length;
            stack < end
        });
        content.biome(run.map(|(name, _)| content.biome_like(name)).unwrap_or_default())
    }
}
