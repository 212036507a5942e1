//! Decides how to send a row: which cells to leave, and which colours can serve several cells.
//!
//! A terminal holds two colours at a time, and changing either costs as much as six glyphs. So a row is cut into runs,
//! each the life of one foreground or background colour. Every cell takes the choice with the least
//! `squared error + price × bytes`, and each run is then sent in the mean of all the cells that joined it.
//!
//! Each choice depends on the one to its left, but rows do not depend on each other. So several rows are planned side by
//! side, as a `strip`: `lookahead` goes over it from the right, `choice` from the left, and then `strip` gathers spans.

mod choice;
mod color;
mod lookahead;
mod strip;

pub(super) use self::strip::{STRIP_ROWS, Strip, StripRow};
use super::Colors;
use super::cell::{Cell, CellShape, Ink};

/// How a cell is sent.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(u32)]
pub(super) enum CellEncoding {
    Straight,
    /// The opposite pattern, with the colours exchanged.
    Inverted,
    /// A space, in the background colour.
    Background,
    /// A full block, in the foreground colour.
    Foreground,
    /// The right half of a wide character, which is sent with the left.
    Covered,
    #[default]
    Skip,
}

/// Neighbouring cells of one shape that are sent alike.
#[derive(Clone, Copy)]
pub(super) struct CellSpan {
    pub column: usize,
    pub length: usize,
    pub encoding: CellEncoding,
    /// The terminal's foreground and background.
    pub inks: [Ink; 2],
}

/// What the parts of a row cost.
#[derive(Clone, Copy)]
pub(super) struct CostModel {
    /// The squared error, summed over the channels of half a cell, that one byte is worth.
    price: f32,
    /// Whether colours are entries of a palette, which cannot move to a mean.
    has_palette: bool,
    /// The bytes that are charged for a new colour, for a block glyph, and for starting to skip. Later cells share in
    /// each, so these are the numbers that gave the fewest bytes for a turning view, not the lengths of the sequences.
    color_bytes: f32,
    pattern_bytes: f32,
    jump_bytes: f32,
}

impl CostModel {
    /// `repeats` is whether the terminal can be told to repeat a glyph.
    pub fn new(colors: Colors, repeats: bool, price: f32) -> Self {
        let color_bytes = match colors {
            Colors::True if repeats => 22.0,
            Colors::True => 18.0,
            Colors::Ansi256 => 10.0,
            Colors::Ansi16 | Colors::LinuxConsole | Colors::None => 4.0,
        };
        let (pattern_bytes, jump_bytes) = if repeats { (1.05, 2.4) } else { (2.0, 1.0) };
        Self { price, has_palette: colors != Colors::True, color_bytes, pattern_bytes, jump_bytes }
    }
}

/// Appends spans that send every difference exactly. This is for modes in which a cell's colours cannot be exchanged or
/// merged.
pub(super) fn plan_verbatim(wanted: &[Cell], shown: &[Cell], spans: &mut Vec<CellSpan>) {
    for (column, (cell, _)) in wanted.iter().zip(shown).enumerate().filter(|(_, (cell, shown))| cell != shown) {
        let encoding = match cell.shape {
            CellShape::COVERED => CellEncoding::Covered,
            CellShape::SPACE => CellEncoding::Background,
            _ => CellEncoding::Straight,
        };
        spans.push(CellSpan { column, length: 1, encoding, inks: [cell.fg, cell.bg] });
    }
}
