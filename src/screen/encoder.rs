//! Sends a terminal the difference between a frame and what it already shows.

use smallvec::SmallVec;

use super::cell::{Cell, CellShape, Ink};
use super::compose::Composer;
use super::kitty_image::{KittyDialect, KittyImage};
use super::palette::AnsiPalette;
use super::pen::Pen;
use super::plan::{CellEncoding, CellSpan, CostModel, STRIP_ROWS, Strip, StripRow, plan_verbatim};
use super::price::BytePrice;
use super::sixel::{SixelDevice, SixelImages};
use super::{Colors, Frame, Glyphs, Mode, Redraw};

const BEGIN_UPDATE: &[u8] = b"\x1b[?2026h";
const END_UPDATE: &[u8] = b"\x1b[?2026l";
/// A cell that has kept still for this many frames is made exact.
const SETTLING_FRAMES: u64 = 8;
/// While more than one cell in this many changes, the view is moving and nothing is worth making exact.
const MOVING_ONE_IN: usize = 4;
/// Making a picture exact is spread over frames of about this many bytes a cell.
const SETTLING_BYTES: usize = 5;

/// The size and mode of a frame. When they change, nothing that the terminal shows can be reused.
#[derive(Clone, Copy, PartialEq)]
struct Layout {
    columns: usize,
    rows: usize,
    mode: Mode,
    /// Only for Sixel.
    device: Option<SixelDevice>,
    /// Only for the kitty protocol.
    dialect: Option<KittyDialect>,
}

/// Holds two grids: the cells wanted and the cells shown. While the picture moves, colours may be slightly off where
/// that saves enough bytes; errors are measured against what is shown, so errors never pile up. Characters are always
/// right, and whatever keeps still becomes exact. The grids are allocated only when the size or mode changes.
pub struct Encoder {
    layout: Option<Layout>,
    showed_picture: bool,
    composer: Composer,
    shown: Vec<Cell>,
    /// Whether each row is shown exactly.
    settled: Vec<bool>,
    strip: Strip,
    /// The plan of the row that is being sent.
    spans: Vec<CellSpan>,
    can_repeat: bool,
    pen: Pen,
    image: KittyImage,
    dialect: KittyDialect,
    device: SixelDevice,
    sixel: Option<SixelImages>,
    /// The share of the picture that the last frame sent as Sixel.
    sixel_share: f32,
    /// Whether the next frame must look at the whole picture, changed or not.
    repeats_picture: bool,
    /// The number of the current frame, which counts calls of `encode`.
    number: u64,
    price: BytePrice,
    budget: usize,
}

impl Default for Encoder {
    fn default() -> Encoder {
        Encoder::new()
    }
}

impl Encoder {
    pub fn new() -> Encoder {
        Encoder {
            layout: None,
            showed_picture: false,
            composer: Composer::default(),
            shown: Vec::new(),
            settled: Vec::new(),
            strip: Strip::default(),
            spans: Vec::new(),
            can_repeat: false,
            pen: Pen::new(Colors::None),
            image: KittyImage::default(),
            dialect: KittyDialect::default(),
            device: SixelDevice::default(),
            sixel: None,
            sixel_share: 0.0,
            repeats_picture: false,
            number: 0,
            price: BytePrice::default(),
            budget: usize::MAX,
        }
    }

    /// Asks for frames of about this many bytes. Moving pictures grow coarser over the next few frames to fit.
    pub fn set_budget(&mut self, bytes: usize) {
        self.budget = bytes;
    }

    /// Says whether the terminal has REP, the sequence that repeats a glyph.
    pub fn set_can_repeat(&mut self, can_repeat: bool) {
        self.can_repeat = can_repeat;
    }

    pub fn set_kitty_dialect(&mut self, dialect: KittyDialect) {
        self.dialect = dialect;
    }

    pub fn set_sixel_device(&mut self, device: SixelDevice) {
        self.device = device;
    }

    /// Makes the next frame send all its Sixel images again.
    pub fn repeat_sixel(&mut self) {
        if let Some(sixel) = &mut self.sixel {
            sixel.forget();
            self.repeats_picture = true;
        }
    }

    /// The share of the picture that the last frame sent as Sixel, from 0 to 1.
    pub fn sixel_share(&self) -> f32 {
        self.sixel_share
    }

    /// Whether the terminal shows the last frame exactly. Until it does, keep calling [`Encoder::encode`].
    pub fn is_settled(&self) -> bool {
        self.layout.is_some() && self.settled.iter().all(|&settled| settled)
    }

    /// Assumes nothing of the terminal's contents, so that the next frame is sent whole.
    pub fn invalidate(&mut self) {
        self.layout = None;
    }

    /// Like [`Self::invalidate`], and also removes any image from the terminal now.
    pub fn forget(&mut self, out: &mut Vec<u8>) {
        self.image.hide(out);
        self.invalidate();
    }

    /// Appends one synchronized update to `out`, or nothing if there is nothing to send. `redraw` says how much of
    /// `frame` has changed since the last call. The terminal must have auto-wrap off.
    pub fn encode(&mut self, frame: &Frame, mut redraw: Redraw, out: &mut Vec<u8>) {
        let (columns, rows) = (usize::from(frame.text.area.width), usize::from(frame.text.area.height));
        let mode = frame.mode();
        let (device, dialect) =
            (mode.is_sixel().then_some(self.device), (mode.glyphs == Glyphs::Pixels).then_some(self.dialect));
        let layout = Layout { columns, rows, mode, device, dialect };
        let start = out.len();
        out.extend_from_slice(BEGIN_UPDATE);
        if self.layout != Some(layout) {
            self.start_over(layout, out);
            redraw = Redraw::Everything;
        }
        if std::mem::replace(&mut self.showed_picture, frame.show_picture) != frame.show_picture {
            redraw = Redraw::Everything;
        }
        if std::mem::take(&mut self.repeats_picture) {
            redraw = Redraw::new(true, redraw.has_text());
        }
        self.number += 1;
        self.pen.forget_cursor();
        self.pen.repeats = self.can_repeat;

        let changed = if redraw == Redraw::Nothing { 0 } else { self.composer.compose(frame, redraw, self.number) };
        if let Some(dialect) = dialect
            && redraw != Redraw::Nothing
        {
            if frame.show_picture {
                self.image.show(frame, &self.composer.wanted, dialect, out);
            } else {
                self.image.hide(out);
            }
        }
        let is_still = changed * MOVING_ONE_IN <= self.shown.len();
        let settling_end = start + self.budget.min(SETTLING_BYTES * self.shown.len()).max(BEGIN_UPDATE.len() + 1);
        self.update_rows(frame, if is_still { settling_end } else { 0 }, out);
        self.sixel_share = match &mut self.sixel {
            Some(sixel) if redraw != Redraw::Nothing => sixel.show(&frame.picture, &self.composer.wanted, out),
            _ => 0.0,
        };
        if !is_still {
            self.price.adjust(out.len() - start, self.sampled_error(), self.budget);
        }

        if out.len() == start + BEGIN_UPDATE.len() {
            out.truncate(start);
        } else {
            out.extend_from_slice(END_UPDATE);
        }
    }

    fn start_over(&mut self, layout: Layout, out: &mut Vec<u8>) {
        self.forget(out);
        out.extend_from_slice(b"\x1b[m");
        self.pen = Pen::new(layout.mode.colors);
        let is_over_image = layout.dialect.is_some_and(|dialect| dialect != KittyDialect::AroundText);
        self.composer = Composer::new(layout.columns, layout.rows, is_over_image);
        self.shown = vec![Cell::UNKNOWN; layout.columns * layout.rows];
        self.settled = vec![false; layout.rows];
        self.sixel = layout.device.map(|device| SixelImages::new(device, layout.columns, layout.rows));
        self.layout = Some(layout);
    }

    /// Sends the rows that have changed. Until `out` is `settling_end` long, cells that have kept still are made exact.
    fn update_rows(&mut self, frame: &Frame, settling_end: usize, out: &mut Vec<u8>) {
        let (mode, columns) = (frame.mode(), usize::from(frame.text.area.width));
        let is_verbatim = matches!(mode.colors, Colors::None | Colors::LinuxConsole) || mode.has_images();
        let costs = CostModel::new(mode.colors, self.can_repeat, self.price.get());
        let cells_of = |row: usize| row * columns..(row + 1) * columns;
        let mut next_row = 0;
        loop {
            let is_settling = out.len() < settling_end;
            let exact_before = if is_settling { self.number.saturating_sub(SETTLING_FRAMES) } else { 0 };
            let needs_update = |&row: &usize| {
                let changed_in = self.composer.row_changed_in[row];
                changed_in == self.number || !self.settled[row] && changed_in < exact_before
            };
            let rows: SmallVec<[usize; STRIP_ROWS]> =
                (next_row..self.settled.len()).filter(needs_update).take(STRIP_ROWS).collect();
            if rows.is_empty() {
                return;
            }
            if !is_verbatim {
                for (lane, &row) in rows.iter().enumerate() {
                    let (wanted, shown) = (&self.composer.wanted[cells_of(row)], &self.shown[cells_of(row)]);
                    let changed_in = &self.composer.changed_in[cells_of(row)];
                    self.strip.load(lane, StripRow { wanted, shown, changed_in, exact_before });
                }
                self.strip.plan(costs);
            }
            for (lane, &row) in rows.iter().enumerate() {
                self.spans.clear();
                if is_verbatim {
                    plan_verbatim(&self.composer.wanted[cells_of(row)], &self.shown[cells_of(row)], &mut self.spans);
                } else {
                    self.strip.add_spans(lane, &mut self.spans);
                }
                self.send_spans(frame, row, out);
                self.settled[row] = is_verbatim || self.composer.row_changed_in[row] < exact_before;
                next_row = row + 1;
                // The rest of the strip was planned to be exact, which there is no more room for.
                if is_settling && out.len() >= settling_end {
                    break;
                }
            }
        }
    }

    fn send_spans(&mut self, frame: &Frame, row: usize, out: &mut Vec<u8>) {
        let columns = usize::from(frame.text.area.width);
        let (wanted, shown) = (&self.composer.wanted[row * columns..], &mut self.shown[row * columns..]);
        for &CellSpan { column, length, encoding, inks: [fg, bg] } in &self.spans {
            let cell = wanted[column];
            if cell == Cell::IMAGE {
                // Text that an image only hides can come back, when the window is uncovered or the image is dropped.
                let behind = frame.mean_color(column, row, 1);
                let palette = AnsiPalette::of(frame.mode().colors);
                let ink = palette.map_or(Ink::direct(behind), |palette| palette.nearest(behind));
                self.pen.move_to(column, row, out);
                self.pen.set_attributes(0, [None, Some(ink)], out);
                self.pen.character(' ', out);
                shown[column] = cell;
                continue;
            }
            let mask = cell.shape.mask();
            let (inks, mask, seen) = match encoding {
                CellEncoding::Straight => ([Some(fg), Some(bg)], mask, [fg, bg]),
                CellEncoding::Inverted => ([Some(fg), Some(bg)], mask.map(|mask| !mask), [bg, fg]),
                CellEncoding::Background => ([None, Some(bg)], Some(0), [bg, bg]),
                CellEncoding::Foreground => ([Some(fg), None], Some(0xff), [fg, fg]),
                CellEncoding::Covered | CellEncoding::Skip => {
                    shown[column] = cell;
                    continue;
                }
            };
            self.pen.move_to(column, row, out);
            self.pen.set_attributes(cell.shape.style(), inks, out);
            match mask {
                Some(mask) => self.pen.patterns(mask, length, out),
                None => self.pen.character(cell.shape.character(), out),
            }
            shown[column..][..length].fill(Cell { shape: cell.shape, fg: seen[0], bg: seen[1] });
        }
    }

    /// The mean squared error in a channel between the two grids, judged from a scattering of cells.
    fn sampled_error(&self) -> f32 {
        let mut error = 0.0;
        let mut count = 1.0;
        for index in 0..self.shown.len().div_ceil(7) {
            let (wanted, shown) = (&self.composer.wanted[7 * index], &self.shown[7 * index]);
            if wanted.shape == shown.shape && wanted.shape != CellShape::SPACE {
                let both =
                    wanted.fg.rgb().squared_error(shown.fg.rgb()) + wanted.bg.rgb().squared_error(shown.bg.rgb());
                error += both as f32;
                count += 6.0;
            }
        }
        error / count
    }

    /// The peak signal-to-noise ratio, in decibels, of what the terminal shows against the picture of `frame`, which
    /// was the last encoded. Only cells drawn with blocks count. The ratio is infinite when those cells are exact, or
    /// there are none.
    pub fn psnr(&self, frame: &Frame) -> f64 {
        let columns = usize::from(frame.text.area.width);
        let (across, down) = frame.mode().pixels_per_cell();
        let (mut error, mut samples) = (0u64, 0u64);
        for (index, cell) in self.shown.iter().enumerate() {
            let Some(mask) = cell.shape.mask() else { continue };
            for eighth in 0..8 {
                let x = index % columns * across + eighth % 2 * across / 2;
                let y = index / columns * down + eighth / 2 * down / 4;
                let ink = if mask >> eighth & 1 == 1 { cell.fg } else { cell.bg };
                error += u64::from(ink.rgb().squared_error(frame.picture.row(y)[x]));
                samples += 3;
            }
        }
        10.0 * (255.0 * 255.0 * samples.max(1) as f64 / error as f64).log10()
    }
}
