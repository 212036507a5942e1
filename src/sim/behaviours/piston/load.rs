//! Which blocks one stroke of a piston moves and breaks. Their order decides the order of all the updates that follow.

use smallvec::SmallVec;

use crate::content::{Behaviour, PushReaction, State, Support, Tag};
use crate::sim::blocks::BlockContext;
use crate::sim::redstone::DIRECTION_ORDER;
use crate::space::{BlockPos, Face};
use crate::world::World;

/// The most blocks that one piston moves.
const PUSH_LIMIT: usize = 12;

pub type Places = SmallVec<[BlockPos; PUSH_LIMIT]>;

#[derive(Default)]
pub struct Load {
    pub moved: Places,
    pub broken: Places,
}

impl Load {
    /// `None` if the piston cannot extend.
    pub fn pushed(context: &mut BlockContext, piston: BlockPos, facing: Face) -> Option<Self> {
        let first = piston.step(facing);
        match reaction(context.world(), first, facing) {
            _ if context.get(first).is_air() && context.world().contains(first) => Some(Self::default()),
            PushReaction::Breaks => Some(Self { broken: Places::from_slice(&[first]), ..Self::default() }),
            PushReaction::Stays => None,
            PushReaction::Moves | PushReaction::PushOnly => Self::search(context, piston, facing, first),
        }
    }

    /// What a sticky piston whose head has gone pulls. `None` if that cannot move.
    pub fn pulled(context: &mut BlockContext, piston: BlockPos, facing: Face) -> Option<Self> {
        Self::search(context, piston, facing.opposite(), piston.step(facing).step(facing))
    }

    fn search(context: &mut BlockContext, piston: BlockPos, way: Face, first: BlockPos) -> Option<Self> {
        let mut search = Search { world: context.world(), piston, way, load: Self::default() };
        let is_possible = search.add_row(first).and_then(|()| search.add_sides_of_all()).is_some();
        let load = search.load;
        context.spend_work(load.moved.len() as u32);
        is_possible.then_some(load)
    }
}

/// Whether a sticky block or a sticky piston can drag the block at `pos` along this `way`.
pub fn can_be_dragged(world: &World, pos: BlockPos, way: Face) -> bool {
    !world.get(pos).is_air() && reaction(world, pos, way) == PushReaction::Moves
}

fn reaction(world: &World, pos: BlockPos, way: Face) -> PushReaction {
    let state = world.get(pos);
    let is_fixed = state.has(Tag::Immovable) || (state.block.hardness.is_none() && state.is_solid());
    if is_fixed || state.block.is_unknown || !world.contains(pos) {
        return PushReaction::Stays;
    }
    // A moved block would leave its block entity behind.
    let holds_data = state.is_container() || state.block.block_entity.is_some();
    let is_fragile = !state.is_solid() || state.block.support != Support::None;
    match state.block.mechanics.pushed.or(state.traits().push_reaction) {
        Some(PushReaction::Breaks) => PushReaction::Breaks,
        None if is_fragile && (state.behaviour() != Behaviour::Inert || !holds_data || !state.is_solid()) => {
            PushReaction::Breaks
        }
        _ if holds_data || !world.contains(pos.step(way)) => PushReaction::Stays,
        given => given.unwrap_or(PushReaction::Moves),
    }
}

fn stick_together(one: &State, other: &State) -> bool {
    match (&one.block.mechanics.adhesive, &other.block.mechanics.adhesive) {
        (Some(one), Some(other)) => one == other,
        (one, other) => one.is_some() || other.is_some(),
    }
}

/// Each method gives `None` as soon as the load turns out to be blocked or too large.
struct Search<'a> {
    world: &'a World,
    piston: BlockPos,
    way: Face,
    load: Load,
}

impl Search<'_> {
    /// Adds the block at `start`, those that stick to it from behind, and those that it pushes.
    fn add_row(&mut self, start: BlockPos) -> Option<()> {
        let length_before = self.load.moved.len();
        let mut rear = start;
        while self.world.get(rear).block.mechanics.adhesive.is_some() && self.drags(rear, self.way.opposite()) {
            rear = rear.step(self.way.opposite());
            (start.center().distance(rear.center()) < PUSH_LIMIT as f64).then_some(())?;
        }
        let mut pos = rear;
        loop {
            (self.load.moved.len() < PUSH_LIMIT).then_some(())?;
            self.load.moved.push(pos);
            pos = pos.step(self.way);
            if let Some(met) = self.load.moved.iter().position(|&known| known == pos) {
                return self.put_row_before(met, self.load.moved.len() - length_before);
            }
            match reaction(self.world, pos, self.way) {
                _ if pos == self.piston => return None,
                _ if self.world.get(pos).is_air() => return Some(()),
                PushReaction::Stays => return None,
                PushReaction::Breaks => {
                    self.load.broken.push(pos);
                    return Some(());
                }
                PushReaction::Moves | PushReaction::PushOnly => {}
            }
        }
    }

    /// The last `length` blocks have run into the one at index `met`, and so must come before it.
    fn put_row_before(&mut self, met: usize, length: usize) -> Option<()> {
        self.load.moved[met..].rotate_right(length);
        (0..=met + length).try_for_each(|index| self.add_sides(self.load.moved[index]))
    }

    fn add_sides_of_all(&mut self) -> Option<()> {
        let mut index = 0;
        while let Some(&pos) = self.load.moved.get(index) {
            self.add_sides(pos)?;
            index += 1;
        }
        Some(())
    }

    /// If the block at `pos` is sticky, adds the rows of those beside it.
    fn add_sides(&mut self, pos: BlockPos) -> Option<()> {
        if self.world.get(pos).block.mechanics.adhesive.is_some() {
            for side in DIRECTION_ORDER {
                if side.axis() != self.way.axis() && self.drags(pos, side) {
                    self.add_row(pos.step(side))?;
                }
            }
        }
        Some(())
    }

    /// Whether the block at `pos` takes along its neighbour on `side`, which is not yet a part of the load.
    fn drags(&self, pos: BlockPos, side: Face) -> bool {
        let next = pos.step(side);
        next != self.piston
            && stick_together(self.world.get(pos), self.world.get(next))
            && can_be_dragged(self.world, next, self.way)
            && !self.load.moved.contains(&next)
    }
}
