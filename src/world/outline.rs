//! What can be told of the land from far off: for each stack, the ground, the water on it, and what stands above it.

use glam::{IVec2, ivec2};

use super::column::ColumnRef;
use crate::content::{Behaviour, Biome, Content, Model, State, StateId, Tag};
use crate::space::{ColumnPos, Region};

/// What floats is told by its middle block if it is this thick, and otherwise by its top block.
const THICK: i32 = 6;
/// A crown takes in what floats at most this many blocks below it. Whatever is lower counts as ground.
const MAX_GAP: i32 = 8;

/// A square of land that is divided into square cells, each `1 << level` blocks wide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OutlineArea {
    pub level: u32,
    /// The x and z of the area, counted in areas of its level.
    pub index: IVec2,
}

impl OutlineArea {
    /// The cells along a side.
    pub const SIDE: i32 = 16;
    pub const CELLS: usize = (Self::SIDE * Self::SIDE) as usize;

    #[inline(always)]
    pub fn containing(level: u32, at: IVec2) -> Self {
        let shift = level.wrapping_add(Self::SIDE.ilog2());
        Self { level, index: ivec2(at.x.wrapping_shr(shift), at.y.wrapping_shr(shift)) }
    }

    /// The width of a cell, in blocks.
    #[inline(always)]
    pub fn step(self) -> i32 {
        1i32.wrapping_shl(self.level)
    }

    /// The width of the area, in blocks.
    #[inline(always)]
    pub fn width(self) -> i32 {
        Self::SIDE.wrapping_shl(self.level)
    }

    /// The lowest x and z.
    #[inline(always)]
    pub fn corner(self) -> IVec2 {
        self.index.wrapping_mul(IVec2::splat(self.width()))
    }

    /// The index, counted row by row, of the cell that has the stack `at` of this area.
    #[inline(always)]
    pub fn cell_at(self, at: IVec2) -> usize {
        let within = |along: i32| along.wrapping_shr(self.level) & (Self::SIDE - 1);
        (within(at.y) << Self::SIDE.ilog2() | within(at.x)) as usize
    }

    /// The x and z of the stack that stands for a cell.
    pub fn sample_point(self, cell: usize) -> IVec2 {
        self.corner() + ivec2(cell as i32 % Self::SIDE, cell as i32 / Self::SIDE) * self.step() + self.step() / 2
    }

    /// All the blocks in the area, at every height.
    pub fn region(self) -> Region {
        let [first, last] = [self.corner(), self.corner() + self.width() - 1].map(|at| ColumnPos::of_block(at.x, at.y));
        Region { min: Region::of_column(first).min, max: Region::of_column(last).max }
    }
}

/// Some blocks that lie one above another, and the block that they look like.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    /// The height of the lowest block's underside, and of the highest block's top.
    pub bottom: i32,
    pub top: i32,
    pub state: &'static State,
}

impl Span {
    pub fn raised(self, blocks: i32) -> Self {
        Self { bottom: self.bottom + blocks, top: self.top + blocks, ..self }
    }

    /// The span that covers both, and looks like the higher.
    pub fn union(self, other: Self) -> Self {
        Self { bottom: self.bottom.min(other.bottom), ..if other.top > self.top { other } else { self } }
    }
}

/// The ground of a stack, together with whatever is built solidly on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GroundOutline {
    /// The height of the highest block's top.
    pub height: i32,
    /// The blocks that are seen from above, and from the side.
    pub top: &'static State,
    pub side: &'static State,
}

#[derive(Clone, Copy, Debug)]
pub struct StackOutline {
    pub biome: &'static Biome,
    pub ground: Option<GroundOutline>,
    /// The water on the ground.
    pub water: Option<Span>,
    /// What is held up above the ground and the water, such as leaves, a roof or a bridge.
    pub crown: Option<Span>,
    /// The level of the light that the highest block gives.
    pub light: u8,
}

/// The stacks of a column, in whatever form it is held. They are indexed by [`crate::space::LocalPos::stack`].
pub trait Stacks {
    /// The y of the world's lowest block.
    fn bottom(&self) -> i32;

    fn block_in(&self, stack: usize, y: i32) -> StateId;

    /// The greatest height, up to `limit`, whose block `is_filled`, or else is air.
    fn highest_where(&self, stack: usize, limit: i32, is_filled: bool) -> Option<i32>;

    fn biome(&self, stack: usize, content: &'static Content) -> &'static Biome;
}

impl Stacks for ColumnRef<'_> {
    fn bottom(&self) -> i32 {
        self.heights.bottom()
    }

    fn block_in(&self, stack: usize, y: i32) -> StateId {
        ColumnRef::block_in(self, stack, y)
    }

    fn highest_where(&self, stack: usize, limit: i32, is_filled: bool) -> Option<i32> {
        self.highest(limit, |chunk| if is_filled { chunk.filled()[stack] } else { !chunk.filled()[stack] })
    }

    fn biome(&self, stack: usize, content: &'static Content) -> &'static Biome {
        content.biome(self.biomes.ids[stack])
    }
}

impl StackOutline {
    pub fn empty(biome: &'static Biome) -> Self {
        Self { biome, ground: None, water: None, crown: None, light: 0 }
    }

    /// The outline of a stack of `column`. `land_height` is the height of the ground as it was generated, if it was.
    /// Hollows below that height are caves, which are not seen from afar.
    pub fn of(content: &'static Content, column: &dyn Stacks, stack: usize, land_height: Option<i32>) -> Self {
        // From afar, kelp and the like are just the water that they stand in.
        let get = |y: i32| match content.state(column.block_in(stack, y)) {
            state if state.is_waterlogged && !state.is_solid() => content.water(),
            state => state,
        };
        let filled_from = |y: i32| column.highest_where(stack, y, true);
        let seen_from =
            |y: i32| std::iter::successors(filled_from(y), |y| filled_from(y - 1)).find(|&y| is_seen_from_afar(get(y)));
        let middle_of = |bottom: i32, top: i32| seen_from(bottom.midpoint(top)).filter(|&y| y >= bottom).unwrap_or(top);

        // Land that another program has generated stands on bedrock, and is taken to reach up to its highest rock.
        let land_height = land_height.unwrap_or_else(|| {
            let is_land = [column.bottom(), 0].into_iter().any(|y| get(y).block.name == "bedrock");
            let is_rock = |&y: &i32| get(y).opaque && !get(y).has(Tag::Log) && get(y).behaviour() != Behaviour::Leaves;
            let mut filled = std::iter::successors(filled_from(i32::MAX), |y| filled_from(y - 1));
            is_land.then(|| filled.find(is_rock)).flatten().map_or(i32::MIN, |y| y + 1)
        });

        let mut outline = Self::empty(column.biome(stack, content));
        outline.light = filled_from(i32::MAX).map_or(0, |y| get(y).light);
        let mut next = seen_from(i32::MAX);
        while let Some(y) = next {
            let gap = column.highest_where(stack, y, false).unwrap_or(column.bottom() - 1);
            if gap < land_height || outline.crown.is_some_and(|crown| crown.bottom - y > MAX_GAP) {
                break;
            }
            let state = get(if y - gap >= THICK { middle_of(gap + 1, y) } else { y });
            let run = Span { bottom: gap + 1, top: y + 1, state };
            outline.crown = Some(outline.crown.map_or(run, |crown| crown.union(run)));
            next = seen_from(gap);
        }
        if let Some(surface) = next.filter(|&y| get(y).is_water()) {
            next = std::iter::successors(next, |y| seen_from(y - 1)).find(|&y| !get(y).is_water());
            let bottom = next.map_or(column.bottom(), |bed| bed + 1);
            outline.water = Some(Span { bottom, top: surface + 1, state: get(surface) });
        }
        outline.ground =
            next.map(|y| GroundOutline { height: y + 1, top: get(y), side: get(middle_of(land_height.min(y), y)) });
        outline
    }

    /// The height of the top of the highest part. `None` if the stack is empty.
    pub fn top(&self) -> Option<i32> {
        self.crown.or(self.water).map(|span| span.top).max(self.ground.map(|ground| ground.height))
    }
}

fn is_seen_from_afar(state: &State) -> bool {
    match state.model {
        Model::Cube(_) | Model::Fluid(_) => true,
        Model::Parts(_) => state.is_solid(),
        Model::Empty | Model::Cross(_) => false,
    }
}
