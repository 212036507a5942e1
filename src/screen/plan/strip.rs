//! Several rows of cells, laid out so that one vector instruction works on the same column of each.
//!
//! The loops over the rows have no branch and no integer that may overflow, so that the compiler vectorises them.

use std::hint::select_unpredictable as pick;

use multiversion::multiversion;

use super::{CellEncoding, CellSpan, CostModel, choice, lookahead};
use crate::screen::cell::{Cell, CellShape, Ink};

pub const STRIP_ROWS: usize = 8;

/// A value for each row of a strip.
pub type Lanes<T> = [T; STRIP_ROWS];

#[derive(Clone, Copy)]
pub struct CellLanes {
    pub shapes: Lanes<CellShape>,
    /// The foregrounds and the backgrounds.
    pub inks: [Lanes<Ink>; 2],
}

impl CellLanes {
    const BLANK: Self = Self { shapes: [CellShape::SPACE; _], inks: [[Ink::DEFAULT; _]; 2] };

    #[inline(always)]
    fn set(&mut self, lane: usize, cell: &Cell) {
        self.shapes[lane] = cell.shape;
        self.inks[0][lane] = cell.fg;
        self.inks[1][lane] = cell.bg;
    }
}

/// One column of a strip. Pairs are of a foreground and a background.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct StripColumn {
    pub wanted: CellLanes,
    pub shown: CellLanes,
    /// 1 where the cell must be sent exactly.
    pub is_exact: Lanes<u32>,

    /// The squared error of leaving what is shown.
    pub skip_errors: Lanes<f32>,
    /// The area of each of the cell's colours, in half cells.
    pub areas: [Lanes<f32>; 2],
    /// The cell's share of the cost of a new run in each of its colours: less where similar cells follow.
    pub shares: [Lanes<f32>; 2],

    pub encodings: Lanes<CellEncoding>,
    /// 1 where a run of the terminal's colour begins.
    pub opens: [Lanes<u32>; 2],
    /// The terminal's colours. Until spans are gathered, each is what its run would have if it ended here.
    pub inks: [Lanes<Ink>; 2],
    /// How many cells from this one on are sent alike.
    lengths: Lanes<u32>,
}

impl StripColumn {
    const BLANK: Self = Self {
        wanted: CellLanes::BLANK,
        shown: CellLanes::BLANK,
        is_exact: [0; _],
        skip_errors: [0.0; _],
        areas: [[0.0; _]; 2],
        shares: [[0.0; _]; 2],
        encodings: [CellEncoding::Skip; _],
        opens: [[1; _]; 2],
        inks: [[Ink::DEFAULT; _]; 2],
        lengths: [0; _],
    };
}

/// A row that is to be planned.
pub struct StripRow<'a> {
    pub wanted: &'a [Cell],
    pub shown: &'a [Cell],
    /// The frame in which each cell last changed. Those that did before `exact_before` are sent exactly.
    pub changed_in: &'a [u64],
    pub exact_before: u64,
}

#[derive(Default)]
pub struct Strip {
    columns: Vec<StripColumn>,
}

impl Strip {
    /// Puts a row in a lane. All the rows of a plan must be equally long.
    pub fn load(&mut self, lane: usize, row: StripRow) {
        let lane = lane % STRIP_ROWS;
        self.columns.resize(row.wanted.len(), StripColumn::BLANK);
        let count = self.columns.len();
        let (wanted, shown, changed_in) = (&row.wanted[..count], &row.shown[..count], &row.changed_in[..count]);
        for (index, column) in self.columns.iter_mut().enumerate() {
            column.wanted.set(lane, &wanted[index]);
            column.shown.set(lane, &shown[index]);
            column.is_exact[lane] = (changed_in[index] < row.exact_before).into();
        }
    }

    pub fn plan(&mut self, costs: CostModel) {
        plan_columns(&mut self.columns, costs);
    }

    /// Appends the spans of a lane, but for those that are skipped.
    pub fn add_spans(&self, lane: usize, spans: &mut Vec<CellSpan>) {
        let lane = lane % STRIP_ROWS;
        let mut column = 0;
        while let Some(StripColumn { encodings, inks, lengths, .. }) = self.columns.get(column) {
            let (encoding, length) = (encodings[lane], lengths[lane] as usize);
            spans.push(CellSpan { column, length, encoding, inks: [inks[0][lane], inks[1][lane]] });
            spans.truncate(spans.len() - usize::from(encoding == CellEncoding::Skip));
            column += length;
        }
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
fn plan_columns(columns: &mut [StripColumn], costs: CostModel) {
    lookahead::look_ahead(columns, costs.price);
    choice::choose(columns, costs);
    gather_spans(columns);
}

/// Gives every cell of a run the colour that the run ended with, and finds the lengths of the spans.
#[inline(always)]
fn gather_spans(columns: &mut [StripColumn]) {
    let mut last = StripColumn::BLANK;
    let mut next = &mut last;
    for column in columns.iter_mut().rev() {
        join_to_next(column, next);
        next = column;
    }
}

#[inline(always)]
fn join_to_next(column: &mut StripColumn, next: &StripColumn) {
    for lane in 0..STRIP_ROWS {
        let fg = pick(next.opens[0][lane] == 1, column.inks[0][lane], next.inks[0][lane]);
        let bg = pick(next.opens[1][lane] == 1, column.inks[1][lane], next.inks[1][lane]);
        (column.inks[0][lane], column.inks[1][lane]) = (fg, bg);
        let (encoding, shape) = (column.encodings[lane], column.wanted.shapes[lane]);
        let has_one_glyph = (shape == next.wanted.shapes[lane]) & (shape.is_pattern() | (shape == CellShape::SPACE));
        let is_alike = (encoding == next.encodings[lane])
            & (next.opens[0][lane] | next.opens[1][lane] == 0)
            & (has_one_glyph | (encoding == CellEncoding::Skip));
        column.lengths[lane] = pick(is_alike, next.lengths[lane], 0).wrapping_add(1);
    }
}
