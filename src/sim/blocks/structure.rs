//! Placing a build as Minecraft places a structure: block by block, with all the updates that this sets off.

use rustc_hash::FxHashSet;

use super::updates::Update;
use super::{BlockContext, Notify};
use crate::content::State;
use crate::sim::redstone::SHAPE_ORDER;
use crate::sorting::sort_by_key;
use crate::space::{Aabb, BlockPos, Face};
use crate::world::{BlockEntity, Patch, PendingTick, Replaced};

struct StructureBlock<'a> {
    pos: BlockPos,
    state: &'static State,
    block_entity: Option<&'a BlockEntity>,
    tick: Option<PendingTick>,
}

impl StructureBlock<'_> {
    /// Full cubes go first, so that the rest have their supports, and blocks with block entities last.
    fn place_in_order(&self) -> (u8, i32, i32, i32) {
        let is_cube = self.state.collision == [Aabb::UNIT];
        let group = if self.state.block.block_entity.is_some() { 2 } else { u8::from(!is_cube) };
        (group, self.pos.y, self.pos.x, self.pos.z)
    }
}

impl BlockContext<'_> {
    /// Places the blocks of `patches`, but not their entities. Returns all that this replaced.
    pub fn place_structure(&mut self, patches: &[Patch]) -> Replaced {
        let content = self.content();
        let mut blocks = Vec::new();
        for patch in patches {
            blocks.extend(patch.blocks().map(|(local, state)| StructureBlock {
                pos: patch.chunk.block(local),
                state: content.state(state),
                block_entity: patch.block_entities.get(&local),
                tick: patch.updates.get(&local).copied(),
            }));
        }
        sort_by_key(&mut blocks, StructureBlock::place_in_order);
        self.start_recording(true);
        for block in &blocks {
            self.place_structure_block(block);
        }
        self.update_edges(&blocks);
        for &StructureBlock { pos, .. } in &blocks {
            self.update_structure_block(pos);
        }
        self.sim.dimension.world.finish_light();
        self.stop_recording()
    }

    fn place_structure_block(&mut self, &StructureBlock { pos, state, block_entity, tick }: &StructureBlock) {
        self.set_block_entity(pos, None);
        if let Some(tick) = tick {
            self.restore_tick_of(pos, state, tick);
        }
        self.change(pos, state, Notify::SHAPES);
        if self.get(pos).block == state.block {
            if block_entity.is_some() {
                self.set_block_entity(pos, block_entity.cloned());
            }
            self.resume_block(pos);
        }
    }

    /// Has the blocks on both sides of the structure's surface look at each other.
    fn update_edges(&mut self, blocks: &[StructureBlock]) {
        let inside: FxHashSet<BlockPos> = blocks.iter().map(|block| block.pos).collect();
        let sides = blocks.iter().flat_map(|block| Face::ALL.map(|side| (block.pos, side)));
        let mut faces: Vec<_> = sides.filter(|&(pos, side)| !inside.contains(&pos.step(side))).collect();
        // Java Edition goes along z through the whole structure, then along y, and then along x.
        sort_by_key(&mut faces, |&(BlockPos { x, y, z }, side)| match side.axis() {
            2 => (0, [x, y, z], side),
            1 => (1, [z, x, y], side),
            _ => (2, [y, z, x], side),
        });
        for (pos, side) in faces {
            self.post(Update::Shape { pos, side });
            self.post(Update::Shape { pos: pos.step(side), side: side.opposite() });
        }
    }

    fn update_structure_block(&mut self, pos: BlockPos) {
        if !self.get(pos).is_air() {
            for side in SHAPE_ORDER {
                self.post(Update::Shape { pos, side });
            }
        }
        self.update_neighbors(pos, self.get(pos));
        if self.component_at(pos).is_readable {
            self.update_comparators(pos);
        }
    }
}
