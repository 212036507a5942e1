//! A box of the world that is to be written to a file.

use std::borrow::Borrow;

use anyhow::{Result, ensure};
use glam::{DVec3, IVec3};

use super::build::volume;
use super::cart;
use super::omissions::Omissions;
use crate::content::{Content, State, StateId};
use crate::sim::{ChunkEntities, ScheduledTick};
use crate::sorting::sort_by_key;
use crate::space::{BlockPos, ColumnPos, Heights, Region};
use crate::world::{BlockEntity, Chunk, Column, KeptEntity, TickPhase};

/// A copy of a box of the world. Positions count from its lowest corner.
pub struct Extract {
    pub content: &'static Content,
    /// What the build is called, in a format that names it.
    pub name: String,
    region: Region,
    size: IVec3,
    /// The blocks along x, then z, then y.
    states: Vec<StateId>,
    block_entities: Vec<(IVec3, StateId, BlockEntity)>,
    /// Each kept entity with its position.
    pub(super) entities: Vec<(DVec3, KeptEntity)>,
    ticks: Vec<ScheduledTick>,
}

impl Extract {
    /// Copies `region`. Each column is asked for once, and only one is held at a time.
    pub fn gather<C: Borrow<Column>>(
        content: &'static Content,
        heights: Heights,
        region: Region,
        mut column_at: impl FnMut(ColumnPos) -> C,
    ) -> Result<Self> {
        ensure!(region.within(heights) == Some(region), "the world is {heights}");
        let states = vec![StateId::AIR; volume(region.size())?];
        let mut extract = Self {
            content,
            name: "Unnamed".to_owned(),
            region,
            size: region.size().as_ivec3(),
            states,
            block_entities: Vec::new(),
            entities: Vec::new(),
            ticks: Vec::new(),
        };
        for pos in region.columns() {
            let column = column_at(pos);
            let column = column.borrow().view();
            let Some(overlap) = region.intersection(Region::of_column(pos)) else { continue };
            for block in overlap.blocks() {
                extract.copy(column.chunk(block.chunk().y), block, region.min);
            }
        }
        Ok(extract)
    }

    fn copy(&mut self, chunk: &Chunk, pos: BlockPos, corner: BlockPos) {
        let local = pos.local();
        let at = IVec3::from(pos) - IVec3::from(corner);
        let id = chunk.get(local);
        let index = self.index(at);
        self.states[index] = id;
        if let Some(block_entity) = chunk.block_entities.get(&local) {
            self.block_entities.push((at, id, block_entity.clone()));
        }
    }

    /// Takes in those of a column's kept entities and pending ticks of circuits that are in the box.
    pub fn add_chunk_entities(
        &mut self,
        ChunkEntities { updates, entities }: ChunkEntities,
        omissions: &mut Omissions,
    ) {
        let region = self.region;
        let is_of_circuit =
            |tick: &ScheduledTick| matches!(tick.priority.phase(), TickPhase::BlockTicks | TickPhase::BlockEvents);
        self.ticks.extend(updates.into_iter().filter(|tick| is_of_circuit(tick) && region.contains(tick.pos)));
        for (_, entity) in entities {
            let position = entity.body.position;
            let cart = entity.cart().and_then(|cart| cart::kept_from_cart(cart, entity.look.yaw, self.content).ok()?);
            match entity.kept().or(cart.as_ref()) {
                Some(kept) if region.contains(BlockPos::containing(position)) => {
                    self.entities.push((position - region.min.corner(), kept.clone()));
                }
                None if region.contains(entity.body.feet()) => {
                    omissions.note(1, "entities, such as mobs and dropped items")
                }
                _ => {}
            }
        }
    }

    #[inline]
    fn index(&self, at: IVec3) -> usize {
        ((at.y * self.size.z + at.z) * self.size.x + at.x) as usize
    }

    pub fn size(&self) -> IVec3 {
        self.size
    }

    /// How many of the blocks are not air.
    pub fn count(&self) -> usize {
        self.states.iter().filter(|&&id| !id.is_air()).count()
    }

    /// The blocks along x, then z, then y.
    pub(super) fn blocks(&self) -> impl Iterator<Item = (IVec3, &'static State)> {
        let IVec3 { x, y, z } = self.size;
        let places = (0..y)
            .flat_map(move |up| (0..z).flat_map(move |south| (0..x).map(move |east| IVec3::new(east, up, south))));
        places.zip(self.states.iter().map(|&id| self.content.state(id)))
    }

    /// The pending ticks of circuits in the order in which they were scheduled, each with its place and its block.
    pub(super) fn circuit_ticks(&self) -> impl Iterator<Item = (IVec3, &'static State, ScheduledTick)> {
        let mut ticks = self.ticks.clone();
        sort_by_key(&mut ticks, |tick| tick.serial);
        ticks.into_iter().map(|tick| {
            let at = tick.pos - self.region.min;
            (at, self.content.state(self.states[self.index(at)]), tick)
        })
    }

    /// Notes the pending ticks, for a format that has no place for them.
    pub(super) fn leave_out_ticks(&self, omissions: &mut Omissions) {
        omissions.note(self.ticks.len(), "pending ticks of circuits");
    }

    pub(super) fn block_entities(&self) -> impl Iterator<Item = (IVec3, &'static State, &BlockEntity)> {
        self.block_entities.iter().map(|(at, id, block_entity)| (*at, self.content.state(*id), block_entity))
    }
}
