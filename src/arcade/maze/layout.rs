//! The layout of a maze.

use std::collections::VecDeque;
use std::fmt::{self, Write};
use std::ops::RangeInclusive;

use glam::{IVec2, ivec2};

use crate::sim::GameRng;

/// How many rows or columns of cells a maze may have.
pub const SIDES: RangeInclusive<u16> = 2..=500;
pub const DIRECTIONS: [IVec2; 4] = [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X];

/// A set of the squares in a rectangle that starts at 0, 0.
#[derive(Clone, Debug)]
pub struct SquareSet {
    size: IVec2,
    members: Vec<bool>,
}

impl SquareSet {
    pub fn none(size: IVec2) -> Self {
        Self { size, members: vec![false; size.element_product() as usize] }
    }

    pub fn covers(&self, at: IVec2) -> bool {
        at.as_uvec2().cmplt(self.size.as_uvec2()).all()
    }

    pub fn contains(&self, at: IVec2) -> bool {
        self.covers(at) && self.members[(at.y * self.size.x + at.x) as usize]
    }

    /// Adds a square, and returns whether it is new. A square outside the rectangle is left out.
    pub fn insert(&mut self, at: IVec2) -> bool {
        let is_new = self.covers(at) && !self.contains(at);
        if is_new {
            self.members[(at.y * self.size.x + at.x) as usize] = true;
        }
        is_new
    }
}

/// Squares of wall and floor. The cells are those with odd coordinates, and one way leads from any to any other.
#[derive(Clone, Debug)]
pub struct MazeLayout {
    pub floor: SquareSet,
    pub start: IVec2,
    /// The exit is the cell with the longest walk from the start, among those whose straight-line distance from the
    /// start is at least half of the greatest.
    pub exit: IVec2,
    /// Steps from the start to the exit.
    pub shortest: u32,
}

impl MazeLayout {
    /// Carves depth first from a random start. `rows` and `columns` are within [`SIDES`].
    pub fn new(rows: u16, columns: u16, seed: i64) -> Self {
        let mut rng = GameRng::new(seed, 0);
        let mut floor = SquareSet::none(ivec2(columns.into(), rows.into()) * 2 + 1);
        let start = ivec2(rng.index(columns.into()) as i32, rng.index(rows.into()) as i32) * 2 + 1;
        floor.insert(start);
        let (mut path, mut free) = (vec![start], Vec::new());
        while let Some(&cell) = path.last() {
            free.clear();
            free.extend(
                DIRECTIONS.iter().filter(|&&way| floor.covers(cell + way * 2) && !floor.contains(cell + way * 2)),
            );
            if free.is_empty() {
                path.pop();
                continue;
            }
            let way: IVec2 = free[rng.index(free.len())];
            floor.insert(cell + way);
            floor.insert(cell + way * 2);
            path.push(cell + way * 2);
        }
        let (exit, shortest) = furthest(&floor, start);
        Self { floor, start, exit, shortest }
    }

    /// The maze's size, in squares.
    pub fn size(&self) -> IVec2 {
        self.floor.size
    }

    pub fn is_wall(&self, at: IVec2) -> bool {
        self.floor.covers(at) && !self.floor.contains(at)
    }
}

fn furthest(floor: &SquareSet, start: IVec2) -> (IVec2, u32) {
    let widest = (start - 1).max(floor.size - 2 - start).length_squared();
    let mut queue = VecDeque::from([(start, start, 0)]);
    let mut last = (start, 0);
    while let Some((at, from, steps)) = queue.pop_front() {
        if at % 2 == IVec2::ONE && 4 * at.distance_squared(start) >= widest {
            last = (at, steps);
        }
        let onwards = DIRECTIONS.iter().map(|&way| at + way).filter(|&next| next != from && floor.contains(next));
        queue.extend(onwards.map(|next| (next, at, steps + 1)));
    }
    last
}

/// A line for each row of squares: `#` wall, space floor, `S` start and `E` exit.
impl fmt::Display for MazeLayout {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for y in 0..self.size().y {
            for at in (0..self.size().x).map(|x| ivec2(x, y)) {
                let symbol = if at == self.start {
                    'S'
                } else if at == self.exit {
                    'E'
                } else if self.is_wall(at) {
                    '#'
                } else {
                    ' '
                };
                f.write_char(symbol)?;
            }
            f.write_char('\n')?;
        }
        Ok(())
    }
}
