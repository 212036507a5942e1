//! A copied box of blocks.

use std::collections::BTreeMap;

use glam::IVec3;

use crate::content::{Content, State, StateId};
use crate::sim::Sim;
use crate::sim::with_loot_rolled;
use crate::space::{BlockPos, ChunkPos, DimensionId, Face, LocalPos, Mirror, Region, Symmetry};
use crate::world::{BlockEntity, MovingBlock, Patch, PendingTick, PlacedEntity};

/// A copy of a box of blocks. Positions in it count from its lowest corner.
#[derive(Clone, Debug)]
pub struct Clipboard {
    size: IVec3,
    /// The blocks are in the order of [`Region::blocks`].
    blocks: Vec<StateId>,
    /// For each block, whether an imported file has nothing there, not even air. It is empty in any other copy.
    gaps: Vec<bool>,
    block_entities: BTreeMap<BlockPos, BlockEntity>,
    updates: BTreeMap<BlockPos, PendingTick>,
    entities: BTreeMap<BlockPos, Vec<PlacedEntity>>,
}

impl Clipboard {
    /// A clipboard of this size that is all air.
    pub fn new(size: IVec3) -> Self {
        let blocks = vec![StateId::AIR; size.element_product() as usize];
        Self {
            size,
            blocks,
            gaps: Vec::new(),
            block_entities: BTreeMap::new(),
            updates: BTreeMap::new(),
            entities: BTreeMap::new(),
        }
    }

    /// A copy of a build, all of whose positions lie within `size`. A paste leaves the world as it is where the build
    /// has no block.
    pub fn of_build(
        size: IVec3,
        blocks: impl Iterator<Item = (BlockPos, &'static State)>,
        block_entities: impl Iterator<Item = (BlockPos, BlockEntity)>,
        updates: impl Iterator<Item = (BlockPos, PendingTick)>,
        entities: impl Iterator<Item = (BlockPos, PlacedEntity)>,
    ) -> Self {
        let mut copy = Self { block_entities: block_entities.collect(), updates: updates.collect(), ..Self::new(size) };
        copy.gaps = vec![true; copy.blocks.len()];
        for (place, state) in blocks {
            let index = copy.index(place.into());
            copy.blocks[index] = state.id;
            copy.gaps[index] = false;
        }
        for (place, entity) in entities {
            copy.entities.entry(place).or_default().push(entity);
        }
        copy
    }

    /// The kept entities in each place that has any.
    pub(in crate::host) fn entities(&self) -> &BTreeMap<BlockPos, Vec<PlacedEntity>> {
        &self.entities
    }

    #[inline]
    pub(super) fn is_gap(&self, place: IVec3) -> bool {
        !self.gaps.is_empty() && self.gaps[self.index(place)]
    }

    pub fn size(&self) -> IVec3 {
        self.size
    }

    /// The region that the copy covers with its lowest corner at `corner`.
    pub fn region_at(&self, corner: BlockPos) -> Region {
        Region { min: corner, max: corner + (self.size - 1) }
    }

    pub fn get(&self, place: IVec3) -> StateId {
        self.blocks[self.index(place)]
    }

    #[inline]
    fn index(&self, place: IVec3) -> usize {
        ((place.z * self.size.x + place.x) * self.size.y + place.y) as usize
    }

    /// The blocks that can be seen from some side, each column from the bottom up. Of more than `limit`, an even sample.
    pub fn surface(&self, content: &Content, limit: usize) -> Vec<(IVec3, &'static State)> {
        let whole = self.region_at(BlockPos::default());
        let hides = |place: BlockPos| whole.contains(place) && content.state(self.get(place.into())).opaque;
        let filled = whole.blocks().zip(&self.blocks).filter(|&(_, &state)| !state.is_air());
        let seen: Vec<_> =
            filled.filter(|&(place, _)| !Face::ALL.iter().all(|&side| hides(place.step(side)))).collect();
        let sample = seen.iter().step_by(seen.len().div_ceil(limit).max(1));
        sample.map(|&(place, &state)| (place.into(), content.state(state))).collect()
    }

    /// Takes in one chunk's share of the box whose lowest corner is `corner`.
    pub fn copy(&mut self, sim: &Sim, dimension: DimensionId, corner: BlockPos, chunk: ChunkPos) {
        let region = self.region_at(corner);
        let Some(part) = region.intersection(Region::of_chunk(chunk)) else { return };
        let dimension = &sim.dimensions[dimension];
        let Some(blocks) = dimension.world.loaded_chunk(chunk) else { return };
        for pos in part.blocks() {
            let index = self.index(pos - corner);
            self.blocks[index] = blocks.get(pos.local());
            if let Some(update) = dimension.pending_tick(pos) {
                self.updates.insert((pos - corner).into(), update);
            }
        }
        for (_, pos, entity) in dimension.kept_entities(part) {
            self.entities.entry((pos - corner).into()).or_default().push(entity);
        }
        let block_entities =
            blocks.block_entities.iter().map(|(&local, block_entity)| (chunk.block(local), block_entity));
        for (pos, block_entity) in block_entities.filter(|&(pos, _)| region.contains(pos)) {
            self.block_entities
                .insert((pos - corner).into(), with_loot_rolled(&dimension.world, &sim.rng, pos, block_entity));
        }
    }

    /// Adds the block at `place` to a patch, with its block entity and its scheduled tick.
    #[inline]
    pub(super) fn add_to_patch(&self, place: IVec3, patch: &mut Patch, local: LocalPos) {
        let state = self.get(place);
        patch.push(local, state);
        if state == StateId::AIR {
            return;
        }
        if let Some(block_entity) = self.block_entities.get(&place.into()) {
            patch.block_entities.insert(local, block_entity.clone());
        }
        if let Some(&update) = self.updates.get(&place.into()) {
            patch.updates.insert(local, update);
        }
    }

    /// The copy after a quarter turn clockwise, seen from above.
    pub fn turned(&self, content: &Content) -> Self {
        let size = IVec3::new(self.size.z, self.size.y, self.size.x);
        let moved = |place: BlockPos| BlockPos::new(self.size.z - 1 - place.z, place.y, place.x);
        self.transformed(size, &moved, Symmetry::CLOCKWISE, content)
    }

    pub fn mirrored(&self, mirror: Mirror, content: &Content) -> Self {
        let moved = |place: BlockPos| match mirror {
            Mirror::X => BlockPos { x: self.size.x - 1 - place.x, ..place },
            Mirror::Z => BlockPos { z: self.size.z - 1 - place.z, ..place },
        };
        self.transformed(self.size, &moved, mirror.into(), content)
    }

    /// A copy of `size` in which each column is `moved` and each block and entity is turned by `symmetry`.
    fn transformed(
        &self,
        size: IVec3,
        moved: &dyn Fn(BlockPos) -> BlockPos,
        symmetry: Symmetry,
        content: &Content,
    ) -> Self {
        let changed = |state| content.transformed(content.state(state), symmetry).id;
        let mut result = Self { gaps: self.gaps.clone(), ..Self::new(size) };
        let mut states = vec![None; usize::from(u16::MAX) + 1];
        let height = self.size.y as usize;
        let floor = Region { min: BlockPos::default(), max: BlockPos::new(self.size.x - 1, 0, self.size.z - 1) };
        for (place, column) in floor.blocks().zip(self.blocks.chunks(height)) {
            let start = result.index(moved(place).into());
            for (to, &state) in result.blocks[start..start + height].iter_mut().zip(column) {
                *to = *states[state.index()].get_or_insert_with(|| changed(state));
            }
            if let Some(gaps) = self.gaps.get(self.index(place.into())..).and_then(|rest| rest.get(..height)) {
                result.gaps[start..start + height].copy_from_slice(gaps);
            }
        }
        let turned = |block_entity: &BlockEntity| match *block_entity {
            BlockEntity::Moving(block) => {
                BlockEntity::Moving(MovingBlock { state: content.transformed(block.state, symmetry), ..block })
            }
            _ => block_entity.clone(),
        };
        result.block_entities =
            self.block_entities.iter().map(|(&place, block_entity)| (moved(place), turned(block_entity))).collect();
        result.updates = self.updates.iter().map(|(&place, &update)| (moved(place), update)).collect();
        let turned = |entities: &[PlacedEntity]| entities.iter().map(|entity| entity.transformed(symmetry)).collect();
        result.entities = self.entities.iter().map(|(&place, entities)| (moved(place), turned(entities))).collect();
        result
    }
}
