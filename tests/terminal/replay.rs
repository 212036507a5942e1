//! Sending frames to an emulator, and reading them back.

use alacritty_terminal::term::cell::Flags;
use tuxel::screen::{Encoder, Frame, Redraw, Rgb};

use crate::support::emulator::Emulator;

/// An encoder with a terminal at its other end.
pub struct Replay {
    pub encoder: Encoder,
    pub screen: Emulator,
}

impl Replay {
    pub fn new(frame: &Frame) -> Replay {
        let mut screen = Emulator::new(frame.text.area.width.max(2), frame.text.area.height, false);
        screen.feed(b"\x1b[?7l");
        Replay { encoder: Encoder::new(), screen }
    }

    pub fn send(&mut self, frame: &Frame, redraw: Redraw) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.encoder.encode(frame, redraw, &mut bytes);
        assert_eq!(self.screen.feed(&bytes), b"", "a frame asks nothing");
        bytes
    }

    /// Sends the frame, and then whatever it takes to make it exact.
    pub fn settle(&mut self, frame: &Frame) -> Vec<u8> {
        let mut bytes = self.send(frame, Redraw::Everything);
        for _ in 0..400 {
            if self.encoder.is_settled() {
                return bytes;
            }
            bytes.extend(self.send(frame, Redraw::Nothing));
        }
        panic!("the picture never settled");
    }

    /// How a cell looks, whichever of several equal ways it was sent: its character and style unless it is a block, and
    /// the colour of each eighth.
    pub fn look(&self, column: usize, row: usize) -> (Option<char>, Flags, [Option<Rgb>; 8]) {
        let (cell, [fg, bg]) = (self.screen.cell(column, row), self.screen.colors(column, row));
        let mask = coverage(cell.c);
        let inked = mask.unwrap_or(if cell.c == '▒' { 0x99 } else { 0x81 });
        let eighths = std::array::from_fn(|eighth| if inked >> eighth & 1 == 1 { fg } else { bg });
        (mask.is_none().then_some(cell.c), cell.flags, eighths)
    }

    /// The pixels that the terminal shows, for a picture of blocks.
    pub fn seen(&self, frame: &Frame) -> Vec<Rgb> {
        let (width, height) = (frame.picture.width(), frame.picture.height());
        let (across, down) = (width / usize::from(frame.text.area.width), height / usize::from(frame.text.area.height));
        let pixel = |x: usize, y: usize| {
            let eighth = y % down * 4 / down * 2 + x % across;
            self.look(x / across, y / down).2[eighth].expect("a picture never uses the terminal's own colours")
        };
        (0..width * height).map(|index| pixel(index % width, index / width)).collect()
    }
}

/// Which eighths of its cell a block glyph covers, row by row from the lowest bit.
fn coverage(glyph: char) -> Option<u8> {
    let quadrants =
        |mask: u8| (0..4).filter(|bit| mask >> bit & 1 == 1).map(|bit| [0x05, 0x0a, 0x50, 0xa0][bit]).sum::<u8>();
    let others = [
        ('\u{1cea8}', 0x01),
        ('\u{1ceab}', 0x02),
        ('\u{1fb82}', 0x03),
        ('\u{1fbe6}', 0x14),
        ('\u{1fbe7}', 0x28),
        ('\u{1fb85}', 0x3f),
        ('\u{1cea3}', 0x40),
        ('\u{1cea0}', 0x80),
        ('▂', 0xc0),
        ('▆', 0xfc),
    ];
    let older: Vec<(char, u8)> = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█".chars().zip((0..16).map(quadrants)).chain(others).collect();
    older.iter().find(|known| known.0 == glyph).map(|known| known.1).or_else(|| {
        let mut octants = (0..=255).filter(|&mask| older.iter().all(|known| known.1 != mask));
        (glyph as usize).checked_sub(0x1cd00).and_then(|index| octants.nth(index))
    })
}

pub fn psnr(seen: &[Rgb], exact: &[Rgb]) -> f64 {
    let error: f64 = seen.iter().zip(exact).map(|(seen, &exact)| f64::from(seen.squared_error(exact))).sum();
    10.0 * (255.0 * 255.0 * 3.0 * seen.len() as f64 / error).log10()
}
