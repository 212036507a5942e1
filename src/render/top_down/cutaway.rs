//! Which block each stack shows.
//!
//! Starting at the player, the cut follows every way that can be walked, up steps and down drops, and shows its floor
//! and the walls that line it. So a winding cave is seen whole, and a cave behind solid rock not at all. In the open
//! the cut reaches only a few blocks, to lift the leaves overhead. Everywhere else the top of the stack is shown.

use std::collections::VecDeque;

use glam::{IVec2, ivec2};

use crate::content::{Behaviour, State, Tag};
use crate::render::surface::{ColumnGrid, StackView, TopSurface};
use crate::space::BlockPos;

/// The square of how far the cut reaches in the open.
const NEAR_SQUARED: i32 = 30;
/// The cut is not followed further than this above or below the player.
const MAX_LEVELS: i32 = 8;
pub const SIDES: [IVec2; 4] = [ivec2(0, -1), ivec2(-1, 0), ivec2(1, 0), ivec2(0, 1)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CutKind {
    /// The top of a stack that the cut did not reach.
    Top,
    /// A block that can be stood on, or in.
    Floor,
    /// A block that bars the way.
    Wall,
}

#[derive(Clone, Copy)]
pub struct ShownBlock {
    pub kind: CutKind,
    pub y: i32,
    pub surface: TopSurface,
    /// The position whose light falls on the block.
    pub lit_from: BlockPos,
}

impl ShownBlock {
    fn new(kind: CutKind, stack: StackView, y: i32, lit_from: BlockPos) -> Self {
        Self { kind, y, surface: stack.surface(y), lit_from }
    }

    fn top(kind: CutKind, stack: StackView, at: IVec2) -> Option<Self> {
        stack.top().map(|y| Self::new(kind, stack, y, BlockPos::new(at.x, y + 1, at.y)))
    }

    /// The ground of a stack that is nearest to the height `head`: under it, or else on a rise a little above it. It is
    /// a wall if the stack is a trunk there, or is solid for further than that.
    fn near_level(head: i32, stack: StackView, at: IVec2) -> Option<Self> {
        let shown = |kind, y| Self::new(kind, stack, y, BlockPos::new(at.x, y + 1, at.y));
        if !blocks_movement(stack.get(head)) {
            return stack.top_from(head).map(|y| shown(CutKind::Top, y));
        }
        let gap = (head + 1..=head + MAX_LEVELS).find(|&y| !blocks_movement(stack.get(y)));
        Some(match gap.filter(|_| !stack.get(head).has(Tag::Log)) {
            Some(gap) => shown(CutKind::Top, stack.top_from(gap).unwrap_or(head)),
            None => shown(CutKind::Wall, head),
        })
    }
}

/// A rectangle of stacks, in rows from the north.
#[derive(Default)]
pub struct Cutaway {
    /// The x and z of the north-west stack.
    pub corner: IVec2,
    pub size: IVec2,
    /// The height of the player's feet, which a jump does not change.
    pub level: i32,
    /// Whether the player is under a roof or down a shaft.
    pub is_indoors: bool,
    shown: Vec<Option<ShownBlock>>,
}

impl Cutaway {
    /// Where all the land `is_roofed`, each stack shows the ground that is nearest to the player's level.
    pub(in crate::render) fn new(
        land: &ColumnGrid,
        feet: BlockPos,
        corner: IVec2,
        size: IVec2,
        is_roofed: bool,
    ) -> Self {
        let shown = vec![None; size.element_product() as usize];
        let mut cutaway = Self { corner, size, level: feet.y, is_indoors: false, shown };
        if let Some(stack) = land.stack(ivec2(feet.x, feet.z)) {
            let standing = if blocks_movement(stack.get(feet.y)) { feet.y + 1 } else { landing(stack, feet.y) };
            cutaway.level = if feet.y - standing <= 1 { standing } else { feet.y };
            let feet = BlockPos { y: cutaway.level, ..feet };
            if !is_roofed {
                cutaway.is_indoors = is_indoors(land, feet);
                cutaway.cut(land, feet);
            }
        }
        for (shown, at) in cutaway.shown.iter_mut().zip(stacks(corner, size)).filter(|(shown, _)| shown.is_none()) {
            *shown = land.stack(at).and_then(|stack| match is_roofed {
                true => ShownBlock::near_level(cutaway.level + 1, stack, at),
                false => ShownBlock::top(CutKind::Top, stack, at),
            });
        }
        cutaway
    }

    /// The block that a stack shows. `None` outside the rectangle, and where there is nothing to see.
    #[inline]
    pub fn get(&self, at: IVec2) -> Option<&ShownBlock> {
        self.shown[self.index(at)?].as_ref()
    }

    #[inline]
    pub fn index(&self, at: IVec2) -> Option<usize> {
        let within = at.wrapping_sub(self.corner);
        (within.as_uvec2().cmplt(self.size.as_uvec2()).all()).then(|| (within.y * self.size.x + within.x) as usize)
    }

    /// Searches breadth first, so that a stack is shown as it is where the player would first reach it.
    fn cut(&mut self, land: &ColumnGrid, feet: BlockPos) {
        let mut queue = VecDeque::from([(ivec2(feet.x, feet.z), feet)]);
        let mut corners = Vec::new();
        while let Some((at, from)) = queue.pop_front() {
            let Some(index) = self.index(at).filter(|&index| self.shown[index].is_none()) else { continue };
            let Some(stack) = land.stack(at) else { continue };
            let Some(level) = walk_into(stack, from.y) else {
                self.shown[index] = Some(self.wall(stack, at, from));
                continue;
            };
            let Some(y) = stack.top_from(level + i32::from(!blocks_movement(stack.get(level + 1)))) else { continue };
            let here = BlockPos::new(at.x, level, at.y);
            self.shown[index] = Some(ShownBlock::new(CutKind::Floor, stack, y, here));
            let is_near = (at - ivec2(feet.x, feet.z)).length_squared() < NEAR_SQUARED;
            let is_covered = self.is_indoors && stack.top() > Some(level + 1);
            if (is_near || is_covered) && (level - feet.y).abs() <= MAX_LEVELS {
                queue.extend(SIDES.iter().map(|&side| (at + side, here)));
                if self.is_indoors {
                    corners.extend(SIDES.iter().map(|&side| (at + side + side.perp(), here)));
                }
            }
        }
        for (at, from) in corners {
            if let Some(index) = self.index(at).filter(|&index| self.shown[index].is_none())
                && let Some(stack) = land.stack(at).filter(|&at| walk_into(at, from.y).is_none())
            {
                self.shown[index] = Some(self.wall(stack, at, from));
            }
        }
    }

    fn wall(&self, stack: StackView, at: IVec2, from: BlockPos) -> ShownBlock {
        // In the open a cliff keeps its look from afar, and only a trunk loses its crown.
        if !self.is_indoors
            && let Some(top) = ShownBlock::top(CutKind::Wall, stack, at)
            && (from.y..top.y).all(|y| stack.get(y).opaque && !stack.get(y).has(Tag::Log))
        {
            return top;
        }
        let y = if blocks_movement(stack.get(from.y + 1)) { from.y + 1 } else { from.y };
        ShownBlock::new(CutKind::Wall, stack, y, from)
    }
}

/// The x and z of each stack of a rectangle, in rows from the north.
pub fn stacks(corner: IVec2, size: IVec2) -> impl Iterator<Item = IVec2> {
    (0..size.y).flat_map(move |z| (0..size.x).map(move |x| corner + ivec2(x, z)))
}

/// Whether a body can be neither in the block nor on its lower half. Doors and ladders are ways through.
#[inline]
pub fn blocks_movement(state: &State) -> bool {
    state.opaque
        || (state.collision.iter().any(|part| part.max.y > 0.55)
            && !matches!(state.behaviour(), Behaviour::Door | Behaviour::Hatch)
            && !state.has(Tag::Climbable))
}

/// Where the feet end up on walking into `stack` at height `level`, if the way is free.
fn walk_into(stack: StackView, level: i32) -> Option<i32> {
    let at_feet = stack.get(level);
    if blocks_movement(stack.get(level + 1)) {
        None
    } else if !blocks_movement(at_feet) {
        Some(landing(stack, level))
    } else {
        let is_low = at_feet.collision.iter().all(|part| part.max.y <= 1.0);
        is_low.then_some(level + 1)
    }
}

/// The height at which a fall from `level` ends, on the ground or in a fluid.
fn landing(stack: StackView, mut level: i32) -> i32 {
    while let Some(y) = stack.top_from(level - 1)
        && !stack.get(level).is_fluid()
    {
        if blocks_movement(stack.get(y)) {
            return y + 1;
        }
        level = y;
    }
    level
}

/// Whether `feet` is under a roof of some size, or has high walls all round. Leaves and a stray branch make no roof.
fn is_indoors(land: &ColumnGrid, feet: BlockPos) -> bool {
    let is_covered = |at: &IVec2| {
        let roofs = |state: &State| state.is_solid() && state.behaviour() != Behaviour::Leaves;
        land.stack(*at).is_some_and(|stack| (feet.y + 2..=stack.top().unwrap_or(i32::MIN)).any(|y| roofs(stack.get(y))))
    };
    let own = ivec2(feet.x, feet.z);
    let weights = stacks(own - 1, IVec2::splat(3)).filter(is_covered).map(|at| if at == own { 3 } else { 1 });
    weights.sum::<i32>() >= 7
}
