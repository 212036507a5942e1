//! Choosing how to send each cell of a strip, from left to right.

use std::hint::select_unpredictable as pick;

use super::color::{LaneColor, least};
use super::lookahead::NEVER;
use super::strip::{Lanes, STRIP_ROWS, StripColumn};
use super::{CellEncoding, CostModel};
use crate::screen::blocks::is_rare;
use crate::screen::cell::{CellShape, Ink};

/// The price at which a byte is worth less than the smallest error.
const EXACT_PRICE: f32 = 0.0005;
/// The share of a full block through which the background shows, in the many fonts that do not fill their cells.
const LEAK: f32 = 0.01;
/// The weight of a run whose colour may not move.
const PINNED: f32 = 1e12;
/// A row starts with runs of a colour that is too far from any other to be joined.
const NO_COLOR: f32 = 1e4;

/// The run that one of the terminal's two colours is in.
struct OpenRun {
    mean: [Lanes<f32>; 3],
    /// The area that has joined the run, or [`PINNED`].
    weights: Lanes<f32>,
    /// The colour of a run that is pinned.
    inks: Lanes<Ink>,
}

/// A cell's foreground or background.
#[derive(Clone, Copy)]
struct CellColor {
    ink: Ink,
    color: LaneColor,
    area: f32,
    /// The cost of a new run for it.
    opening: f32,
}

/// One way to send a cell.
#[derive(Clone, Copy)]
struct Candidate {
    cost: f32,
    encoding: CellEncoding,
    /// Whether the terminal's foreground and its background begin a new run.
    opens: (bool, bool),
}

impl Candidate {
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        let is_better = other.cost < self.cost;
        Self {
            cost: pick(is_better, other.cost, self.cost),
            encoding: pick(is_better, other.encoding, self.encoding),
            opens: (pick(is_better, other.opens.0, self.opens.0), pick(is_better, other.opens.1, self.opens.1)),
        }
    }
}

impl OpenRun {
    const NONE: Self = Self { mean: [[NO_COLOR; _]; 3], weights: [PINNED; _], inks: [Ink::DEFAULT; _] };

    /// The error of sending a colour in this run. A run that moves towards a newcomer spreads the error, and so lessens it.
    #[inline(always)]
    fn joining(&self, lane: usize, own: CellColor, is_pinned: bool) -> f32 {
        let give = pick(is_pinned, 1.0, self.weights[lane] / (self.weights[lane] + own.area));
        own.color.squared_error(LaneColor::read(&self.mean, lane)) * own.area * give
    }

    /// Adds some area of each of a cell's colours, to a new run if the cell `opens` one. Returns the run's colour.
    #[inline(always)]
    fn add(&mut self, lane: usize, opens: bool, [fg, bg]: [CellColor; 2], is_pinned: bool, price: f32) -> Ink {
        let weight = pick(opens, 0.0, self.weights[lane]);
        // The first pinned colour to come decides, and nothing moves the run afterwards.
        let (decides, has_fg) = (is_pinned & (fg.area + bg.area > 0.0) & (weight < PINNED), fg.area > 0.0);
        let of_fg = pick(decides, pick(has_fg, PINNED, 0.0), fg.area);
        let of_bg = pick(decides, pick(has_fg, 0.0, PINNED), bg.area);
        let weight = weight + of_fg + of_bg;
        let rate = weight.recip();
        let mean = LaneColor::read(&self.mean, lane).moved([(fg.color, of_fg * rate), (bg.color, of_bg * rate)]);
        mean.write(&mut self.mean, lane);
        self.weights[lane] = weight;
        self.inks[lane] = pick(decides, pick(has_fg, fg.ink, bg.ink), self.inks[lane]);
        pick(weight < PINNED, mean.shortest_ink(price * rate), self.inks[lane])
    }
}

/// Fills in the encodings, where runs open, and the colours that the runs have so far.
#[inline(always)]
pub fn choose(columns: &mut [StripColumn], costs: CostModel) {
    let mut runs = [OpenRun::NONE, OpenRun::NONE];
    let mut jump_bytes = [0.0; STRIP_ROWS];
    for column in columns {
        choose_for_column(column, &mut runs, &mut jump_bytes, costs);
    }
}

#[inline(always)]
fn choose_for_column(column: &mut StripColumn, runs: &mut [OpenRun; 2], jump_bytes: &mut Lanes<f32>, costs: CostModel) {
    for (lane, jump_bytes) in jump_bytes.iter_mut().enumerate() {
        let is_exact = column.is_exact[lane] == 1;
        let (price, is_pinned) = (pick(is_exact, EXACT_PRICE, costs.price), is_exact | costs.has_palette);
        let [fg, bg] = [cell_color(column, 0, lane, price, costs), cell_color(column, 1, lane, price, costs)];
        let shape = column.wanted.shapes[lane];

        let skipping = column.skip_errors[lane] + price * *jump_bytes;
        let skip = Candidate { cost: skipping, encoding: CellEncoding::Skip, opens: (false, false) };
        let covered = Candidate {
            cost: pick(shape == CellShape::COVERED, -1.0, NEVER),
            encoding: CellEncoding::Covered,
            opens: (false, false),
        };
        let Candidate { encoding, opens, .. } =
            skip.or(cheapest(shape, [fg, bg], runs, lane, is_pinned, price, costs)).or(covered);
        *jump_bytes = pick(encoding == CellEncoding::Skip, 0.0, costs.jump_bytes);

        let [straight, inverted] = [encoding == CellEncoding::Straight, encoding == CellEncoding::Inverted];
        let [all_in_bg, all_in_fg] = [encoding == CellEncoding::Background, encoding == CellEncoding::Foreground];
        let part = |own: CellColor, goes: bool| CellColor { area: pick(goes, own.area, 0.0), ..own };
        let in_fg = [part(fg, straight | all_in_fg), part(bg, inverted | all_in_fg)];
        let in_bg = [part(fg, inverted | all_in_bg), part(bg, straight | all_in_bg)];
        column.inks[0][lane] = runs[0].add(lane, opens.0, in_fg, is_pinned, costs.price);
        column.inks[1][lane] = runs[1].add(lane, opens.1, in_bg, is_pinned, costs.price);
        (column.opens[0][lane], column.opens[1][lane]) = (opens.0.into(), opens.1.into());
        column.encodings[lane] = encoding;
    }
}

#[inline(always)]
fn cell_color(column: &StripColumn, layer: usize, lane: usize, price: f32, costs: CostModel) -> CellColor {
    let ink = column.wanted.inks[layer][lane];
    let opening = price * costs.color_bytes * column.shares[layer][lane];
    CellColor { ink, color: LaneColor::of(ink), area: column.areas[layer][lane], opening }
}

/// The best way to send a cell that is not skipped.
#[inline(always)]
fn cheapest(
    shape: CellShape,
    [fg, bg]: [CellColor; 2],
    [fg_run, bg_run]: &[OpenRun; 2],
    lane: usize,
    is_pinned: bool,
    price: f32,
    costs: CostModel,
) -> Candidate {
    let (fg_in_fg, fg_in_bg) = (fg_run.joining(lane, fg, is_pinned), bg_run.joining(lane, fg, is_pinned));
    let (bg_in_fg, bg_in_bg) = (fg_run.joining(lane, bg, is_pinned), bg_run.joining(lane, bg, is_pinned));
    let (is_pattern, mask) = (shape.is_pattern(), shape.mask_bits());
    // A character can only be sent as it is. A pattern with a rare glyph cannot, but the glyph of its inverse is never rare.
    let glyph = |is_possible: bool| pick(is_possible, pick(is_pattern, costs.pattern_bytes, 1.0) * price, NEVER);

    let straight = Candidate {
        cost: least(fg_in_fg, fg.opening) + least(bg_in_bg, bg.opening) + glyph(!(is_pattern & is_rare(mask))),
        encoding: pick(shape == CellShape::SPACE, CellEncoding::Background, CellEncoding::Straight),
        opens: (fg.opening < fg_in_fg, bg.opening < bg_in_bg),
    };
    let inverted = Candidate {
        cost: least(bg_in_fg, bg.opening) + least(fg_in_bg, fg.opening) + glyph(is_pattern & !is_rare(mask ^ 0xff)),
        encoding: CellEncoding::Inverted,
        opens: (bg.opening < bg_in_fg, fg.opening < fg_in_bg),
    };
    // One new colour for the whole cell is the mean of its two or, where colours cannot move, its foreground.
    let spread = fg.color.squared_error(bg.color) * bg.area * pick(is_pinned, 1.0, 0.5 * fg.area);
    let (afresh, in_background) = (spread + least(fg.opening, bg.opening), fg_in_bg + bg_in_bg);
    let background = Candidate {
        cost: least(afresh, in_background) + pick(is_pattern, price, NEVER),
        encoding: CellEncoding::Background,
        opens: (false, afresh < in_background),
    };
    let foreground = Candidate {
        cost: fg_in_fg + bg_in_fg + LEAK * in_background + glyph(is_pattern),
        encoding: CellEncoding::Foreground,
        opens: (false, false),
    };
    straight.or(inverted).or(background).or(foreground)
}
