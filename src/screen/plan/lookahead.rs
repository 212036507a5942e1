//! What is known of each cell of a strip before any choice is made.

use std::hint::select_unpredictable as pick;

use super::color::LaneColor;
use super::strip::{Lanes, STRIP_ROWS, StripColumn};
use crate::screen::cell::CellShape;

/// Neighbours with this squared error are half as likely to share a colour as equal ones, per unit of price.
const SIMILARITY_ERROR: f32 = 2.3;
/// The chance that a colour goes on serving from one cell to the next, when the cells' colours are equal.
const PERSISTENCE: f32 = 0.85;
pub const NEVER: f32 = 1e30;

/// The cell to the right, and how many cells each of its colours is likely to serve.
#[derive(Default)]
struct NextCell {
    colors: [[Lanes<f32>; 3]; 2],
    reaches: [Lanes<f32>; 2],
}

/// Fills in the areas, the errors of skipping, and the shares.
#[inline(always)]
pub fn look_ahead(columns: &mut [StripColumn], price: f32) {
    let mut next = NextCell::default();
    for column in columns.iter_mut().rev() {
        measure(column, &mut next, SIMILARITY_ERROR * price);
    }
}

#[inline(always)]
fn measure(column: &mut StripColumn, next: &mut NextCell, similarity: f32) {
    for lane in 0..STRIP_ROWS {
        let (shape, old_shape) = (column.wanted.shapes[lane], column.shown.shapes[lane]);
        let (fg, bg) = (LaneColor::of(column.wanted.inks[0][lane]), LaneColor::of(column.wanted.inks[1][lane]));
        let (old_fg, old_bg) = (LaneColor::of(column.shown.inks[0][lane]), LaneColor::of(column.shown.inks[1][lane]));

        let (mask, old_mask) = (shape.mask_bits(), old_shape.mask_bits());
        let fg_area = pick(shape.is_pattern(), area(mask), pick(shape == CellShape::SPACE, 0.0, 1.0));
        let bg_area = pick(shape.is_pattern(), 2.0 - fg_area, 2.0);
        (column.areas[0][lane], column.areas[1][lane]) = (fg_area, bg_area);

        let are_patterns = shape.is_pattern() & old_shape.is_pattern();
        let fg_over_bg = pick(are_patterns, area(mask & !old_mask), 0.0);
        let bg_over_fg = pick(are_patterns, area(!mask & old_mask), 0.0);
        let error = fg.squared_error(old_fg) * (fg_area - fg_over_bg)
            + fg.squared_error(old_bg) * fg_over_bg
            + bg.squared_error(old_fg) * bg_over_fg
            + bg.squared_error(old_bg) * (bg_area - bg_over_fg);
        column.skip_errors[lane] = pick(are_patterns | (shape == old_shape), error, NEVER);

        let (fg_reach, bg_reach) = (next.reach(fg, lane, similarity), next.reach(bg, lane, similarity));
        (next.reaches[0][lane], next.reaches[1][lane]) = (fg_reach, bg_reach);
        fg.write(&mut next.colors[0], lane);
        bg.write(&mut next.colors[1], lane);
        (column.shares[0][lane], column.shares[1][lane]) = (fg_reach.recip(), bg_reach.recip());
    }
}

impl NextCell {
    /// How many cells a colour of the cell before is likely to serve, that one included.
    #[inline(always)]
    fn reach(&self, color: LaneColor, lane: usize, similarity: f32) -> f32 {
        let from_fg = color.squared_error(LaneColor::read(&self.colors[0], lane)) + similarity;
        let from_bg = color.squared_error(LaneColor::read(&self.colors[1], lane)) + similarity;
        let (by_fg, by_bg) = (self.reaches[0][lane] * from_bg, self.reaches[1][lane] * from_fg);
        pick(by_fg > by_bg, by_fg, by_bg) * (PERSISTENCE * similarity) / (from_fg * from_bg) + 1.0
    }
}

/// The area of a pattern's eighths, in half cells.
#[inline(always)]
fn area(mask: u32) -> f32 {
    mask.count_ones() as i32 as f32 * 0.25
}
