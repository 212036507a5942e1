//! Digging, finding blocks, and keeping room in the inventory.

use tuxel::content::State;
use tuxel::sim::{Aim, Intent, InventoryAction, PlayerAction, Slot};
use tuxel::space::{BlockPos, ColumnPos, LocalPos};

use super::Bot;

/// What the bot bridges and pillars with.
const FILLERS: [&str; 6] = ["cobblestone", "netherrack", "cobbled_deepslate", "dirt", "end_stone", "blackstone"];

impl Bot {
    pub(super) fn filler(&self) -> Option<&'static str> {
        FILLERS.into_iter().find(|name| self.carried(name) > 0)
    }

    /// Returns whether the block has gone.
    pub fn dig(&mut self, pos: BlockPos) -> bool {
        let block = self.world().get(pos).block;
        self.make_room();
        for _ in 0..1200 {
            if self.world().get(pos).block != block {
                return true;
            } else if !self.player().reaches(pos) || self.look_after_itself() {
                break;
            }
            let actions = if self.player().dig.is_none() && self.player().busy == 0 {
                vec![PlayerAction::Dig]
            } else {
                Vec::new()
            };
            self.play(Intent { aim: Aim::Block(pos), actions, ..self.idle() });
        }
        false
    }

    /// Throws away a stack of what it has dug, once the inventory is nearly full.
    fn make_room(&mut self) {
        let slots = self.player().inventory.slots;
        let is_spoil = |slot: &usize| {
            slots[*slot].is_some_and(|stack| {
                stack.item.places.is_some_and(|block| {
                    block.hardness < Some(4.0)
                        && !block.has(tuxel::content::Tag::Workbench)
                        && !block.default_state().is_fluid()
                })
            })
        };
        if slots.iter().flatten().count() > 33
            && let Some(slot) = (0..slots.len()).rev().find(is_spoil)
        {
            self.perform(InventoryAction::Throw { from: Slot::Carried(slot), count: u8::MAX }).unwrap();
        }
    }

    /// The nearest block within `rings` chunks that is of a kind and in a place that is wanted.
    pub fn nearest(
        &self,
        rings: i32,
        is_kind: impl Fn(&State) -> bool,
        is_placed: impl Fn(BlockPos) -> bool,
    ) -> Option<BlockPos> {
        let (world, feet) = (self.world(), self.feet());
        let mut found = Vec::new();
        for pos in ColumnPos::containing(feet.center()).square(rings) {
            for (y, chunk) in world.column(pos).iter().flat_map(|column| column.chunks()) {
                let places = LocalPos::all().filter(|&local| is_kind(world.content.state(chunk.get(local))));
                found.extend(places.map(|local| pos.chunk(y).block(local)));
            }
        }
        found.sort_by_key(|&pos| ((pos - feet).length_squared(), pos));
        found.into_iter().find(|&pos| is_placed(pos))
    }
}
