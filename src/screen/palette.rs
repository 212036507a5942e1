//! Matching colours to the 256- and 16-colour palettes.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};

use glam::Vec3;

use super::cell::{Cell, CellShape, Ink};
use super::{Colors, Rgb};

/// The first 16 colours, which differ in every theme. These values lie between xterm's, VGA's and the common defaults.
#[rustfmt::skip]
const ANSI: [[u8; 3]; 16] = [
    [0, 0, 0], [190, 20, 20], [30, 170, 30], [190, 150, 20], [30, 70, 210], [170, 50, 180], [20, 175, 185], [205, 205, 205],
    [110, 110, 110], [250, 70, 70], [80, 245, 70], [250, 245, 70], [95, 140, 255], [245, 90, 245], [80, 240, 245], [255, 255, 255],
];
const CUBE_LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
/// The entries from this one on are a ramp of greys, from the darkest level up in even steps.
pub(super) const FIRST_GREY: u8 = 232;
pub(super) const DARKEST_GREY: u8 = 8;
pub(super) const GREY_STEP: u8 = 10;

/// The colour that palette entry `index` is assumed to have. From 16 up this is the same in nearly every terminal.
pub const fn palette_color(index: u8) -> Rgb {
    let index = index as usize;
    match index {
        0..16 => Rgb::new(ANSI[index][0], ANSI[index][1], ANSI[index][2]),
        16..232 => {
            let cube = index - 16;
            Rgb::new(CUBE_LEVELS[cube / 36], CUBE_LEVELS[cube / 6 % 6], CUBE_LEVELS[cube % 6])
        }
        _ => {
            let grey = DARKEST_GREY + GREY_STEP * (index as u8 - FIRST_GREY);
            Rgb::new(grey, grey, grey)
        }
    }
}

#[inline]
pub(super) fn entry(index: u8) -> Ink {
    static ENTRIES: [Ink; 256] = {
        let mut entries = [Ink::DEFAULT; 256];
        let mut index = 0;
        while index < 256 {
            entries[index] = Ink::indexed(index as u8, palette_color(index as u8));
            index += 1;
        }
        entries
    };
    ENTRIES[usize::from(index)]
}

/// How much a wrong hue counts against a wrong lightness.
const HUE_WEIGHT: f32 = 2.0;

/// How colours are bent towards what a palette is good at, and how readily its entries are mixed.
struct PaletteTuning {
    /// Lightness is raised to this power: 256 colours have few dark hues, and 16 get their shades by mixing in black.
    lift: f32,
    /// Chroma is multiplied by this, so that grass stays green rather than turning grey.
    chroma_gain: f32,
    /// How much the grain of a mix counts against the error that it mends; 1 would never mix.
    grain: f32,
}

/// A set of palette entries, and the best entries for each colour met so far.
pub(super) struct AnsiPalette {
    entries: Vec<(u8, Vec3)>,
    tuning: PaletteTuning,
    /// The cached matches, by the top six bits of each channel, or 0 until needed. The four bytes are the nearest
    /// entry, a mix's main entry, the mix's other entry, and 1 + the other entry's share in quarters.
    matches: Vec<AtomicU32>,
}

impl AnsiPalette {
    pub fn of(colors: Colors) -> Option<&'static AnsiPalette> {
        static ANSI_256: LazyLock<AnsiPalette> =
            LazyLock::new(|| AnsiPalette::new(16..=255, PaletteTuning { lift: 0.9, chroma_gain: 1.25, grain: 0.12 }));
        static ANSI_16: LazyLock<AnsiPalette> =
            LazyLock::new(|| AnsiPalette::new(0..=15, PaletteTuning { lift: 1.05, chroma_gain: 1.6, grain: 0.05 }));
        match colors {
            Colors::Ansi256 => Some(&ANSI_256),
            Colors::Ansi16 | Colors::LinuxConsole => Some(&ANSI_16),
            Colors::True | Colors::None => None,
        }
    }

    fn new(indices: impl Iterator<Item = u8>, tuning: PaletteTuning) -> AnsiPalette {
        let entries = indices.map(|index| (index, oklab(palette_color(index)))).collect();
        AnsiPalette { entries, tuning, matches: (0..1 << 18).map(|_| AtomicU32::new(0)).collect() }
    }

    #[inline]
    pub fn nearest(&self, color: Rgb) -> Ink {
        entry(self.matched(color)[0])
    }

    /// A cell of one colour: a shade character that mixes two entries, where that is closer than any single entry.
    #[inline]
    pub fn mixed(&self, color: Rgb) -> Cell {
        let [_, main, other, quarters] = self.matched(color);
        let shape =
            [CellShape::UPPER_HALF, CellShape::text('░', 0), CellShape::text('▒', 0)][usize::from(quarters - 1)];
        Cell { shape, fg: entry(other), bg: entry(main) }
    }

    #[inline]
    fn matched(&self, color: Rgb) -> [u8; 4] {
        let (r, g, b) = (color.r >> 2, color.g >> 2, color.b >> 2);
        let slot = &self.matches[usize::from(r) << 12 | usize::from(g) << 6 | usize::from(b)];
        let mut found = slot.load(Ordering::Relaxed);
        if found == 0 {
            found = u32::from_le_bytes(self.search([r, g, b].map(|channel| channel << 2 | channel >> 4).into()));
            slot.store(found, Ordering::Relaxed);
        }
        found.to_le_bytes()
    }

    #[cold]
    fn search(&self, color: Rgb) -> [u8; 4] {
        /// Only the entries closest to a colour are worth mixing.
        const CANDIDATES: usize = 16;
        let own = oklab(color);
        let tuning = &self.tuning;
        let target =
            Vec3::new(own.x.max(0.0).powf(tuning.lift), own.y * tuning.chroma_gain, own.z * tuning.chroma_gain);
        let mut entries = self.entries.clone();
        let distance = |entry: &(u8, Vec3)| entry.1.distance_squared(target).to_bits();
        entries.select_nth_unstable_by_key(CANDIDATES - 1, distance);
        let close = &mut entries[..CANDIDATES];
        close.sort_unstable_by_key(distance);
        let nearest = close[0].0;
        let mut least = close[0].1.distance_squared(target);
        let mut best = [nearest, nearest, nearest, 1];
        for &(main, from) in &*close {
            for &(other, to) in close.iter().filter(|other| other.0 != main) {
                for quarters in 1..=2 {
                    let share = f32::from(quarters) / 4.0;
                    let grain = tuning.grain * share * (1.0 - share) * from.distance_squared(to);
                    let error = from.lerp(to, share).distance_squared(target) + grain;
                    if error < least {
                        least = error;
                        best = [nearest, main, other, 1 + quarters];
                    }
                }
            }
        }
        best
    }
}

/// A colour in Oklab, with the two hue axes weighted.
fn oklab(color: Rgb) -> Vec3 {
    color.oklab() * Vec3::new(1.0, HUE_WEIGHT, HUE_WEIGHT)
}
