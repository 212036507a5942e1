//! The columns around the eye, each looked up when a shadow's ray first crosses it.

use glam::IVec2;

use crate::space::ColumnPos;
use crate::world::{Chunk, ColumnRef, World};

/// A column, and the height of the top of its highest block.
type Caster<'a> = (ColumnRef<'a>, f32);

/// The index of a place of the grid that has not been looked up. Any other index beyond the columns means no column.
const UNVISITED: u16 = u16::MAX;

pub struct Casters<'a> {
    world: &'a World,
    /// The column that the eye is in, and how many columns from it the grid reaches.
    home: ColumnPos,
    rings: i32,
    /// For each place, row by row, its index in `columns`.
    grid: Vec<u16>,
    columns: Vec<Caster<'a>>,
}

impl<'a> Casters<'a> {
    pub fn new(world: &'a World, home: ColumnPos, rings: i32) -> Self {
        Self { world, home, rings, grid: vec![UNVISITED; (2 * rings + 1).pow(2) as usize], columns: Vec::new() }
    }

    /// The height above which there is no block.
    #[inline(always)]
    pub fn top(&self) -> f32 {
        self.world.heights().top() as f32 + 1.0
    }

    /// The column of a stack, which is counted as cells are and must be within the grid.
    #[inline(always)]
    pub fn at(&mut self, stack: IVec2) -> Option<&Caster<'a>> {
        let (x, z) = (stack.x >> 4, stack.y >> 4);
        let row = z.wrapping_add(self.rings).wrapping_mul(self.rings << 1 | 1);
        let index = self.grid.get_mut(row.wrapping_add(x).wrapping_add(self.rings) as usize)?;
        if *index == UNVISITED {
            let column = self.world.column(self.home.offset(x, z));
            let found = column.and_then(|column| Some((column, column.highest(i32::MAX, Chunk::layers)? as f32 + 1.0)));
            *index = if found.is_some() { self.columns.len() as u16 } else { UNVISITED - 1 };
            self.columns.extend(found);
        }
        self.columns.get(usize::from(*index))
    }
}
