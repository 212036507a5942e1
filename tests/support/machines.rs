//! Containers to fill and look into, and machines to run in numbers.

#![allow(dead_code, reason = "the benchmarks use only a part")]

use tuxel::content::ItemStack;
use tuxel::sim::{ContainerId, EntityKind, GAME_TICK};
use tuxel::space::DimensionId::Overworld;
use tuxel::space::{BlockPos, Region};
use tuxel::world::{BlockEntity, Container};

use super::scene::{Scene, at, item, state};

impl Scene {
    pub fn game_ticks(&mut self, count: u32) {
        self.tick(count * GAME_TICK);
    }

    /// Sets a container, with these stacks in its first slots.
    pub fn stock(&mut self, pos: BlockPos, block: &str, stacks: &[(&str, u8)]) {
        self.set(pos, block);
        let world = &mut self.sim.dimensions.overworld.world;
        let empty = || BlockEntity::Container(Container::empty(state(block).block.slots.into()));
        let mut container = world.block_entity(pos).cloned().unwrap_or_else(empty);
        for (slot, &(name, count)) in container.slots_mut().iter_mut().zip(stacks) {
            *slot = ItemStack::new(item(name), 1).with_count(count);
        }
        world.set_block_entity(pos, Some(container));
        self.sim.blocks(Overworld).container_changed(ContainerId::Block(pos));
    }

    /// What a container holds: `0:3 stone, 2:1 dirt`.
    pub fn contents(&self, pos: BlockPos) -> String {
        let slots = self.sim.dimensions.overworld.slots(ContainerId::Block(pos)).iter().enumerate();
        let stacks = slots.filter_map(|(slot, stack)| stack.map(|it| format!("{slot}:{} {}", it.count, it.item.name)));
        stacks.collect::<Vec<_>>().join(", ")
    }

    /// The stacks that lie in the world, oldest first.
    pub fn lying(&self) -> Vec<ItemStack> {
        let kinds = self.sim.dimensions.overworld.entities.values().map(|entity| &entity.kind);
        kinds.filter_map(|kind| if let &EntityKind::Item { stack, .. } = kind { Some(stack) } else { None }).collect()
    }

    pub fn signal(&self, pos: BlockPos) -> u8 {
        self.sim.dimensions.overworld.signal_at(pos)
    }

    /// Powers the block at `pos` from above for a game tick, and waits until it has acted.
    pub fn pulse(&mut self, pos: BlockPos) {
        self.set(pos.above(), "redstone_block");
        self.game_ticks(1);
        self.set(pos.above(), "air");
        self.game_ticks(4);
    }

    /// 7,200 comparators that each turn themselves off, and so switch in every redstone tick.
    pub fn add_runaway_clocks(&mut self) {
        let cell = [
            (0, 0, "redstone_block"),
            (1, 0, "comparator[facing=west,mode=subtract]"),
            (2, 0, "redstone_wire"),
            (1, 1, "redstone_wire"),
            (2, 1, "redstone_wire"),
        ];
        let cell = cell.map(|(x, z, name)| (x, z, state(name)));
        let corners =
            Region::between(at(0, 0, 0), at(29, 7, 29)).blocks().map(|n| at(n.x * 4 - 60, n.y * 3 + 20, n.z * 3 - 40));
        let parts = corners.flat_map(|corner| cell.map(|(x, z, state)| (corner.offset(x, 0, z), state)));
        let blocks = parts.flat_map(|(pos, part)| [(pos.below(), state("stone")), (pos, part)]);
        self.sim.blocks(Overworld).set_blocks(blocks);
    }
}
