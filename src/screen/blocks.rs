//! Block glyphs, and fitting two colours and a pattern to a cell's pixels.

use super::cell::{Cell, CellShape, Ink};
use super::{Picture, Rgb};

/// The glyph for each mask of [`CellShape::pattern`].
pub(super) const GLYPHS: [char; 256] = {
    // Unicode numbers the octants in the order of their masks, leaving out the patterns that older blocks already had.
    #[rustfmt::skip]
    let older = [
        (0x00, ' '), (0x05, '▘'), (0x0a, '▝'), (0x0f, '▀'), (0x50, '▖'), (0x55, '▌'), (0x5a, '▞'), (0x5f, '▛'),
        (0xa0, '▗'), (0xa5, '▚'), (0xaa, '▐'), (0xaf, '▜'), (0xf0, '▄'), (0xf5, '▙'), (0xfa, '▟'), (0xff, '█'),
        (0x01, '\u{1cea8}'), (0x02, '\u{1ceab}'), (0x03, '\u{1fb82}'), (0x14, '\u{1fbe6}'), (0x28, '\u{1fbe7}'),
        (0x3f, '\u{1fb85}'), (0x40, '\u{1cea3}'), (0x80, '\u{1cea0}'), (0xc0, '▂'), (0xfc, '▆'),
    ];
    let mut glyphs = ['\0'; 256];
    let mut index = 0;
    while index < older.len() {
        glyphs[older[index].0] = older[index].1;
        index += 1;
    }
    let mut mask = 0;
    let mut next = 0x1cd00;
    while mask < 256 {
        if glyphs[mask] == '\0' {
            glyphs[mask] = char::from_u32(next).unwrap();
            next += 1;
        }
        mask += 1;
    }
    glyphs
};

/// Whether a pattern's glyph lies outside Unicode's run of octants, and is missing in terminals that draw the others.
#[inline(always)]
pub(super) fn is_rare(mask: u32) -> bool {
    (mask == 0x01) | (mask == 0x02) | (mask == 0x14) | (mask == 0x28) | (mask == 0x40) | (mask == 0x80)
}

/// Fits one row of cells to a picture with 1×2 pixels a cell.
pub(super) fn fit_halves(picture: &Picture, row: usize, cells: &mut [Cell]) {
    for ((cell, &top), &bottom) in cells.iter_mut().zip(picture.row(2 * row)).zip(picture.row(2 * row + 1)) {
        *cell = Cell { shape: CellShape::UPPER_HALF, fg: Ink::direct(top), bg: Ink::direct(bottom) };
    }
}

/// Fits one row of cells to a picture with 2×2 pixels a cell.
pub(super) fn fit_quadrants(picture: &Picture, row: usize, cells: &mut [Cell]) {
    let [top, bottom] = [0, 1].map(|y| picture.row(2 * row + y).as_chunks::<2>().0);
    for ((cell, top), bottom) in cells.iter_mut().zip(top).zip(bottom) {
        *cell = split([top[0], top[1], bottom[0], bottom[1]], [0x05, 0x0a, 0x50, 0xa0]);
    }
}

/// Fits one row of cells to a picture with 2×4 pixels a cell.
pub(super) fn fit_octants(picture: &Picture, row: usize, cells: &mut [Cell]) {
    let rows = [0, 1, 2, 3].map(|y| picture.row(4 * row + y).as_chunks::<2>().0);
    for (x, cell) in cells.iter_mut().enumerate() {
        let [a, b] = rows[0][x];
        let [c, d] = rows[1][x];
        let [e, f] = rows[2][x];
        let [g, h] = rows[3][x];
        *cell = split([a, b, c, d, e, f, g, h], [1, 2, 4, 8, 16, 32, 64, 128]);
    }
}

/// Cuts the pixels in two at the middle of the channel that varies most; each part gets its mean. `covers` is each
/// pixel's share of the mask. The first pixel is always in the foreground, so that neighbours tend to agree.
#[inline]
fn split<const N: usize>(pixels: [Rgb; N], covers: [u8; N]) -> Cell {
    let (mut low, mut high) = (pixels[0], pixels[0]);
    for pixel in &pixels[1..] {
        low = Rgb::new(low.r.min(pixel.r), low.g.min(pixel.g), low.b.min(pixel.b));
        high = Rgb::new(high.r.max(pixel.r), high.g.max(pixel.g), high.b.max(pixel.b));
    }
    // A rank packs a channel's range, its shift in `sums` and its middle, so the greatest rank is the widest channel's.
    let rank = |low: u8, high: u8, shift: u8| u32::from_be_bytes([0, high - low, shift, low.midpoint(high)]);
    let widest = rank(low.r, high.r, 0).max(rank(low.g, high.g, 16)).max(rank(low.b, high.b, 32));
    let is_high = |sums: u64| (sums >> (widest >> 8 & 0xff)) as u8 > widest as u8;
    // A sum packs red, green, blue and a count, 16 bits each.
    let spread = |pixel: Rgb| u64::from(pixel.r) | u64::from(pixel.g) << 16 | u64::from(pixel.b) << 32 | 1 << 48;
    let (mut all, mut front, mut mask) = (0, 0, 0);
    for i in 0..N {
        let sums = spread(pixels[i]);
        let in_front = is_high(sums) == is_high(spread(pixels[0]));
        all += sums;
        front += sums * u64::from(in_front);
        mask |= covers[i] * u8::from(in_front);
    }
    if mask == 0xff {
        return Cell { shape: CellShape::UPPER_HALF, fg: mean(all), bg: mean(all) };
    }
    Cell { shape: CellShape::pattern(mask), fg: mean(front), bg: mean(all - front) }
}

#[inline]
fn mean(sums: u64) -> Ink {
    /// 65536 divided by each count of pixels.
    const RECIPROCALS: [u32; 9] = [0, 65536, 32768, 21845, 16384, 13107, 10923, 9362, 8192];
    let reciprocal = RECIPROCALS[(sums >> 48) as usize];
    let channel = |shift: u32| ((u32::from((sums >> shift) as u16) * reciprocal + 32768) >> 16) as u8;
    Ink::direct(Rgb::new(channel(0), channel(16), channel(32)))
}
