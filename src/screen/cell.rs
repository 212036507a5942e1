//! One cell of the two grids: what a frame wants there, and what the terminal shows.

use super::Rgb;

/// A colour together with the way it is named to the terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ink(u32);

impl Ink {
    /// The terminal's own foreground or background. No value of [`Ink::indexed`] has this index with white.
    pub const DEFAULT: Ink = Ink(0x01ff_ffff);

    #[inline]
    pub const fn direct(color: Rgb) -> Ink {
        Ink(u32::from_le_bytes([color.r, color.g, color.b, 0]))
    }

    /// A palette entry, and the colour that the entry is assumed to have.
    #[inline]
    pub const fn indexed(index: u8, color: Rgb) -> Ink {
        Ink(u32::from_le_bytes([color.r, color.g, color.b, index]))
    }

    /// The palette index, or 0 for a direct colour. Entry 0 itself is used only with 16 colours, where no colour is
    /// direct.
    #[inline]
    pub const fn index(self) -> u8 {
        (self.0 >> 24) as u8
    }

    #[inline]
    pub const fn rgb(self) -> Rgb {
        let [r, g, b, _] = self.0.to_le_bytes();
        Rgb { r, g, b }
    }

    #[inline]
    pub const fn from_bits(bits: u32) -> Ink {
        Ink(bits)
    }

    /// The packed value, with red in the lowest byte, then green, blue and the index.
    #[inline]
    pub const fn bits(self) -> u32 {
        self.0
    }
}

/// A character with its style, or a pattern of blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct CellShape(u32);

impl CellShape {
    pub const BOLD: u32 = 1 << 21;
    pub const UNDERLINED: u32 = 1 << 22;
    pub const REVERSED: u32 = 1 << 23;
    pub const WIDE: u32 = 1 << 24;
    const PATTERN: u32 = 1 << 25;

    pub const SPACE: CellShape = CellShape::text(' ', 0);
    pub const UPPER_HALF: CellShape = CellShape::pattern(0x0f);
    /// The right half of a wide character.
    pub const COVERED: CellShape = CellShape(1 << 26);
    /// A shape that differs from everything that a frame can want.
    pub const UNKNOWN: CellShape = CellShape(1 << 27);

    /// A cell that a Sixel image covers.
    pub const IMAGE: CellShape = CellShape(1 << 28);

    #[inline]
    pub const fn text(character: char, flags: u32) -> CellShape {
        CellShape(character as u32 | flags)
    }

    /// A pattern of blocks. Bit `2 * row + column` is set where that eighth of the cell has the foreground colour.
    #[inline]
    pub const fn pattern(mask: u8) -> CellShape {
        CellShape(CellShape::PATTERN | mask as u32)
    }

    #[inline]
    pub const fn mask(self) -> Option<u8> {
        if self.is_pattern() { Some(self.0 as u8) } else { None }
    }

    #[inline]
    pub const fn is_pattern(self) -> bool {
        self.0 & CellShape::PATTERN != 0
    }

    /// The mask of a pattern. For any other shape it means nothing.
    #[inline]
    pub const fn mask_bits(self) -> u32 {
        self.0 & 0xff
    }

    #[inline]
    pub fn character(self) -> char {
        char::from_u32(self.0 & (CellShape::BOLD - 1)).unwrap_or('?')
    }

    #[inline]
    pub const fn style(self) -> u32 {
        self.0 & (CellShape::BOLD | CellShape::UNDERLINED | CellShape::REVERSED)
    }

    pub const fn without(self, flags: u32) -> CellShape {
        CellShape(self.0 & !flags)
    }

    #[inline]
    pub const fn is_wide(self) -> bool {
        self.0 & CellShape::WIDE != 0
    }
}

/// One cell of the screen. A pattern's colours are as they are seen, whichever glyph was sent and whichever way round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cell {
    pub shape: CellShape,
    pub fg: Ink,
    pub bg: Ink,
}

impl Cell {
    pub const BLANK: Cell = Cell { shape: CellShape::SPACE, fg: Ink::DEFAULT, bg: Ink::DEFAULT };
    pub const IMAGE: Cell = Cell { shape: CellShape::IMAGE, ..Cell::BLANK };
    pub const UNKNOWN: Cell = Cell { shape: CellShape::UNKNOWN, ..Cell::BLANK };
}
