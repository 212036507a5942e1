//! The seven pieces, and how they turn.

use glam::{IVec2, ivec2};
use strum::VariantArray;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, VariantArray)]
pub enum Tetromino {
    I,
    O,
    T,
    S,
    Z,
    J,
    L,
}

impl Tetromino {
    /// The side of the box that it turns in, and its squares there. y is up.
    fn layout(self) -> (i32, [(i32, i32); 4]) {
        match self {
            Self::I => (4, [(0, 2), (1, 2), (2, 2), (3, 2)]),
            Self::O => (2, [(0, 0), (1, 0), (0, 1), (1, 1)]),
            Self::T => (3, [(0, 1), (1, 1), (2, 1), (1, 2)]),
            Self::S => (3, [(0, 1), (1, 1), (1, 2), (2, 2)]),
            Self::Z => (3, [(1, 1), (2, 1), (0, 2), (1, 2)]),
            Self::J => (3, [(0, 1), (1, 1), (2, 1), (0, 2)]),
            Self::L => (3, [(0, 1), (1, 1), (2, 1), (2, 2)]),
        }
    }

    /// A turn tries the differences between these for the old and the new rotation, in order: the Super Rotation
    /// System, less the part that a box of even size makes needless.
    fn offsets(self, quarters: usize) -> [(i32, i32); 5] {
        match (self, quarters) {
            (Self::I, 0) => [(0, 0), (-1, 0), (2, 0), (-1, 0), (2, 0)],
            (Self::I, 1) => [(0, 0), (1, 0), (1, 0), (1, 1), (1, -2)],
            (Self::I, 2) => [(0, 0), (2, 0), (-1, 0), (2, -1), (-1, -1)],
            (Self::I, _) => [(0, 0), (0, 0), (0, 0), (0, -2), (0, 1)],
            (_, 1) => [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
            (_, 3) => [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
            _ => [(0, 0); 5],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub shape: Tetromino,
    /// The lower left corner of its box.
    corner: IVec2,
    /// Quarter turns clockwise, 0 to 3.
    quarters: usize,
}

impl Piece {
    /// A piece that lies flat in the middle of a space `width` wide that starts at `left`, with its highest squares in
    /// row `top`.
    pub fn flat(shape: Tetromino, left: i32, width: i32, top: i32) -> Self {
        let (side, squares) = shape.layout();
        let highest = squares.iter().fold(0, |highest, square| highest.max(square.1));
        Self { shape, corner: ivec2(left + (width - side) / 2, top - highest), quarters: 0 }
    }

    pub fn squares(self) -> [IVec2; 4] {
        let (side, squares) = self.shape.layout();
        let turn = |at: IVec2, _| ivec2(at.y, side - 1 - at.x);
        squares.map(|square| self.corner + (0..self.quarters).fold(square.into(), turn))
    }

    pub fn moved(self, by: IVec2) -> Self {
        Self { corner: self.corner + by, ..self }
    }

    /// Where a quarter turn may put it, the best place first.
    pub fn turns(self, clockwise: bool) -> impl Iterator<Item = Self> {
        let quarters = (self.quarters + if clockwise { 1 } else { 3 }) % 4;
        let offsets = self.shape.offsets(self.quarters).into_iter().zip(self.shape.offsets(quarters));
        offsets.map(move |(from, to)| Self { quarters, ..self }.moved(IVec2::from(from) - IVec2::from(to)))
    }
}
