//! Writes cursor moves, colours and glyphs in their shortest forms, and tracks the state they leave the terminal in.

use super::Colors;
use super::blocks::GLYPHS;
use super::cell::{CellShape, Ink};
use super::linux_console::is_bright;

/// The length of the shortest sequence that repeats a glyph several times.
const REPEAT_BYTES: usize = 4;

/// Up to four bytes and how many of them count.
type ShortBytes = ([u8; 4], u8);

/// The text of each number up to 255, followed by `;`.
static PARAMETERS: [ShortBytes; 256] = {
    let mut table = [([0; 4], 0); 256];
    let mut number = 0;
    while number < 256 {
        let [hundreds, tens, ones] = [number / 100, number / 10 % 10, number % 10];
        let [hundreds, tens, ones] = [b'0' + hundreds as u8, b'0' + tens as u8, b'0' + ones as u8];
        table[number] = match number {
            0..10 => ([ones, b';', 0, 0], 2),
            10..100 => ([tens, ones, b';', 0], 3),
            _ => ([hundreds, tens, ones, b';'], 4),
        };
        number += 1;
    }
    table
};

static PATTERNS: [ShortBytes; 256] = {
    let mut table = [([0; 4], 0); 256];
    let mut mask = 0;
    while mask < 256 {
        table[mask].1 = GLYPHS[mask].encode_utf8(&mut table[mask].0).len() as u8;
        mask += 1;
    }
    table
};

/// Appends the bytes that count. Copying a fixed length and truncating is quicker than copying a varying length.
#[inline]
fn put(out: &mut Vec<u8>, (bytes, length): ShortBytes) {
    let end = out.len() + usize::from(length);
    out.extend_from_slice(&bytes);
    out.truncate(end);
}

#[inline]
fn parameter(out: &mut Vec<u8>, number: usize) {
    if number < PARAMETERS.len() {
        put(out, PARAMETERS[number]);
    } else {
        parameter(out, number / 10);
        out.pop();
        parameter(out, number % 10);
    }
}

/// Ends a control sequence whose last byte so far is a parameter's `;`.
#[inline]
fn end_sequence(out: &mut [u8], action: u8) {
    if let Some(last) = out.last_mut() {
        *last = action;
    }
}

/// The terminal's cursor and attributes. The pen assumes that auto-wrap is off, and starts after a reset of the
/// attributes.
pub(super) struct Pen {
    colors: Colors,
    /// Whether the terminal can be told to repeat the last glyph.
    pub repeats: bool,
    /// The current foreground and background.
    inks: [Ink; 2],
    style: u32,
    /// Where the cursor is, if that is known.
    column: Option<usize>,
    row: Option<usize>,
}

impl Pen {
    pub fn new(colors: Colors) -> Pen {
        Pen { colors, repeats: false, inks: [Ink::DEFAULT; 2], style: 0, column: None, row: None }
    }

    /// Makes the next move absolute.
    pub fn forget_cursor(&mut self) {
        (self.column, self.row) = (None, None);
    }

    /// Moves the cursor. Within a frame, moves go only rightwards and downwards.
    #[inline]
    pub fn move_to(&mut self, column: usize, row: usize, out: &mut Vec<u8>) {
        if (self.column, self.row) == (Some(column), Some(row)) {
            return;
        }
        if column == 0 && self.row.is_some_and(|above| above + 1 == row) {
            out.extend_from_slice(b"\r\n");
        } else if let Some(from) = self.column
            && self.row == Some(row)
        {
            out.extend_from_slice(b"\x1b[");
            if column == from + 1 {
                out.push(b';');
            } else {
                parameter(out, column - from);
            }
            end_sequence(out, b'C');
        } else {
            out.extend_from_slice(b"\x1b[");
            parameter(out, row + 1);
            if column > 0 {
                parameter(out, column + 1);
            }
            end_sequence(out, b'H');
        }
        (self.column, self.row) = (Some(column), Some(row));
    }

    /// Sets the style and both colours in one sequence. `None` leaves a colour as it is.
    #[inline]
    pub fn set_attributes(&mut self, style: u32, inks: [Option<Ink>; 2], out: &mut Vec<u8>) {
        let inks = [inks[0].unwrap_or(self.inks[0]), inks[1].unwrap_or(self.inks[1])];
        if style == self.style && inks[0] == self.inks[0] && inks[1] == self.inks[1] {
            return;
        }
        out.extend_from_slice(b"\x1b[");
        if style != self.style {
            for (flag, on, off) in
                [(CellShape::BOLD, 1, 22), (CellShape::UNDERLINED, 4, 24), (CellShape::REVERSED, 7, 27)]
            {
                if (style ^ self.style) & flag != 0 {
                    parameter(out, if style & flag != 0 { on } else { off });
                }
            }
        }
        if inks[0] != self.inks[0] {
            self.color(inks[0], 0, out);
        }
        if inks[1] != self.inks[1] {
            self.color(inks[1], 1, out);
        }
        end_sequence(out, b'm');
        self.style = style;
        self.inks = inks;
    }

    #[inline]
    fn color(&self, ink: Ink, layer: u8, out: &mut Vec<u8>) {
        let base = 30 + 10 * usize::from(layer);
        let index = usize::from(ink.index());
        if ink == Ink::DEFAULT {
            parameter(out, base + 9);
        } else if self.colors.is_sixteen() {
            // The Linux console makes a character bright by making it bold, which a dim colour does not undo.
            if self.colors == Colors::LinuxConsole && layer == 0 && is_bright(self.inks[0]) && !is_bright(ink) {
                parameter(out, 22);
            }
            parameter(out, base + index % 8 + index / 8 * 60);
        } else if index != 0 {
            out.extend_from_slice(&[b'3' + layer, b'8', b';', b'5', b';']);
            put(out, PARAMETERS[index]);
        } else {
            out.extend_from_slice(&[b'3' + layer, b'8', b';', b'2', b';']);
            for &channel in &<[u8; 3]>::from(ink.rgb()) {
                put(out, PARAMETERS[usize::from(channel)]);
            }
        }
    }

    /// Writes a pattern `count` times.
    #[inline]
    pub fn patterns(&mut self, mask: u8, count: usize, out: &mut Vec<u8>) {
        let glyph = PATTERNS[usize::from(mask)];
        put(out, glyph);
        // Windows keeps only half of a character beyond the Basic Multilingual Plane to repeat.
        if self.repeats && glyph.1 < 4 && (count - 1) * usize::from(glyph.1) > REPEAT_BYTES {
            out.extend_from_slice(b"\x1b[");
            parameter(out, count - 1);
            end_sequence(out, b'b');
        } else {
            for _ in 1..count {
                put(out, glyph);
            }
        }
        self.column = self.column.map(|column| column + count);
    }

    pub fn character(&mut self, character: char, out: &mut Vec<u8>) {
        out.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes());
        // Terminals disagree on the width of symbols and wide characters. A wrong width must not shift the whole row.
        let surely_narrow = matches!(character, '\0'..'\u{530}' | '\u{2190}'..='\u{2193}' | '\u{2500}'..'\u{25fd}');
        self.column = if surely_narrow { self.column.map(|column| column + 1) } else { None };
    }
}
