//! What a map keeps of a column.

use glam::{IVec2, Vec3};

use crate::content::Content;
use crate::render::surface::{StackView, channels, rgb};
use crate::screen::Rgb;
use crate::space::{CHUNK_WIDTH, DimensionId, LocalPos};
use crate::world::ColumnRef;

/// Rock that reaches from the floor to the Nether's roof keeps this share of its colour.
const SOLID_ROCK_SHADE: f32 = 0.3;

/// A square of land from above.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MapPixel {
    pub color: Rgb,
    /// The mean height above the sea, in quarters of a block.
    height: i16,
    /// The same for the ground or water, without what grows on it.
    ground_height: i16,
    pub symbol: char,
}

impl MapPixel {
    pub fn height(self) -> f32 {
        f32::from(self.height) / 4.0
    }

    pub fn ground_height(self) -> f32 {
        f32::from(self.ground_height) / 4.0
    }

    pub fn channels(self) -> Vec3 {
        channels(self.color.into())
    }
}

/// A column from above, no finer than a map needs it.
#[derive(Clone, Debug, PartialEq)]
pub struct MapTile {
    /// The blocks along the side of a pixel: a power of two up to the column's width.
    step: i32,
    pixels: Box<[MapPixel]>,
}

impl MapTile {
    /// The coarsest step that loses nothing where a pixel is this many blocks wide.
    pub fn step_for(blocks: f64) -> i32 {
        1 << (blocks as i32).clamp(1, CHUNK_WIDTH).ilog2()
    }

    pub fn of(content: &'static Content, dimension: DimensionId, column: ColumnRef, step: i32) -> Self {
        let square = |side: i32| (0..side * side).map(move |index| IVec2::new(index % side, index / side));
        let pixel_at = |corner: IVec2| {
            let mut color = Vec3::ZERO;
            let mut height = 0;
            let mut ground_height = 0;
            let mut symbol = ' ';
            let mut votes = 0;
            for at in square(step).map(|at| corner * step + at) {
                let stack = StackView { content, column: &column, index: LocalPos::new(at.x, 0, at.y).stack() };
                let Some(top) = dimension.under_roof().map_or(stack.top(), |y| stack.floor_under(y)) else { continue };
                let surface = stack.surface(top);
                let own = if surface.is_small { surface.ground.lerp(surface.color, 0.25) } else { surface.ground };
                color += if dimension.under_roof() == Some(top) { own * SOLID_ROCK_SHADE } else { own };
                height += surface.height - column.heights.sea_level();
                ground_height += stack.ground(top).unwrap_or(surface.height) - column.heights.sea_level();
                // The Boyer-Moore majority vote: the glyph of most of the square, if there is one.
                let own = stack.get(surface.height).glyph.0[0];
                symbol = if votes == 0 { own } else { symbol };
                votes += if own == symbol { 1 } else { -1 };
            }
            let count = step * step;
            let quarters = |sum: i32| (sum * 4 / count) as i16;
            MapPixel {
                color: rgb(color / count as f32),
                height: quarters(height),
                ground_height: quarters(ground_height),
                symbol,
            }
        };
        Self { step, pixels: square(CHUNK_WIDTH / step).map(pixel_at).collect() }
    }

    pub fn step(&self) -> i32 {
        self.step
    }

    /// About how much memory the tile takes, its entry in a table included.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.pixels) + 2 * size_of::<Self>()
    }

    /// The pixel that holds the blocks at `x`, `z` of the world, which lie in this column.
    #[inline]
    pub fn pixel_at(&self, x: i32, z: i32) -> MapPixel {
        let cell = |along: i32| along.rem_euclid(CHUNK_WIDTH) / self.step;
        self.pixels[(cell(z) * (CHUNK_WIDTH / self.step) + cell(x)) as usize]
    }
}
