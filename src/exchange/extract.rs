//! A box of the world that is to be written to a file.

use std::borrow::Borrow;

use anyhow::{Result, ensure};
use glam::IVec3;
use rustc_hash::FxHashMap;

use super::build::volume;
use crate::content::{Behaviour, Content, State, StateId, Tag};
use crate::space::{BlockPos, ColumnPos, Face, Heights, Region};
use crate::world::{BlockEntity, Chunk, Column};

/// The `distance` that Minecraft gives leaves that no log keeps alive.
pub(super) const FAR_FROM_LOGS: u8 = 7;

/// A copy of a box of the world. Positions count from its lowest corner.
pub struct Extract {
    pub content: &'static Content,
    size: IVec3,
    /// The blocks along x, then z, then y.
    states: Vec<StateId>,
    block_entities: Vec<(IVec3, StateId, BlockEntity)>,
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
        let mut extract = Self { content, size: region.size().as_ivec3(), states, block_entities: Vec::new() };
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
        self.states[((at.y * self.size.z + at.z) * self.size.x + at.x) as usize] = id;
        if let Some(block_entity) = chunk.block_entities.get(&local) {
            self.block_entities.push((at, id, block_entity.clone()));
        }
    }

    pub fn size(&self) -> IVec3 {
        self.size
    }

    /// How many of the blocks are not air.
    pub fn count(&self) -> usize {
        self.states.iter().filter(|&&id| id != StateId::AIR).count()
    }

    /// The blocks along x, then z, then y.
    pub(super) fn blocks(&self) -> impl Iterator<Item = (IVec3, &'static State)> {
        let IVec3 { x, y, z } = self.size;
        let places = (0..y)
            .flat_map(move |up| (0..z).flat_map(move |south| (0..x).map(move |east| IVec3::new(east, up, south))));
        places.zip(self.states.iter().map(|&id| self.content.state(id)))
    }

    /// For each block of leaves, the steps through other leaves to a log within the box.
    pub(super) fn leaf_distances(&self) -> FxHashMap<IVec3, u8> {
        let leaves = self.blocks().filter(|(_, state)| state.behaviour() == Behaviour::Leaves);
        let mut distances: FxHashMap<IVec3, u8> = leaves.map(|(at, _)| (at, FAR_FROM_LOGS)).collect();
        let mut edge: Vec<IVec3> = self.blocks().filter(|(_, state)| state.has(Tag::Log)).map(|(at, _)| at).collect();
        for distance in 1..FAR_FROM_LOGS {
            for at in std::mem::take(&mut edge) {
                for side in Face::ALL {
                    let next = at + side.normal();
                    if let Some(known) = distances.get_mut(&next)
                        && *known > distance
                    {
                        *known = distance;
                        edge.push(next);
                    }
                }
            }
        }
        distances
    }

    pub(super) fn block_entities(&self) -> impl Iterator<Item = (IVec3, &'static State, &BlockEntity)> {
        self.block_entities.iter().map(|(at, id, block_entity)| (*at, self.content.state(*id), block_entity))
    }
}
