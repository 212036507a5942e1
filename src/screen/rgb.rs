//! A colour as the display takes it.

use glam::{Mat3, Vec3};

/// An sRGB colour, 8 bits a channel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rgb {
    pub r: u8,
    pub g: u8,
    pub b: u8,
}

impl Rgb {
    pub const BLACK: Rgb = Rgb::new(0, 0, 0);
    pub const WHITE: Rgb = Rgb::new(255, 255, 255);

    #[inline]
    pub const fn new(r: u8, g: u8, b: u8) -> Rgb {
        Rgb { r, g, b }
    }

    /// Brightness as the eye weighs it (Rec. 601), 0 to 255.
    #[inline]
    pub const fn luma(self) -> u8 {
        ((self.r as u32 * 77 + self.g as u32 * 150 + self.b as u32 * 29) >> 8) as u8
    }

    /// Björn Ottosson's Oklab, in which distance is close to perceived difference: lightness, then two axes of hue.
    pub fn oklab(self) -> Vec3 {
        const TO_CONES: Mat3 = Mat3::from_cols_array_2d(&[
            [0.412_221, 0.211_903, 0.088_302],
            [0.536_333, 0.680_700, 0.281_719],
            [0.051_446, 0.107_397, 0.629_979],
        ]);
        const TO_LAB: Mat3 = Mat3::from_cols_array_2d(&[
            [0.210_454, 1.977_998, 0.025_904],
            [0.793_618, -2.428_592, 0.782_772],
            [-0.004_072, 0.450_594, -0.808_676],
        ]);
        let linear = Vec3::from(<[u8; 3]>::from(self).map(|channel| (f32::from(channel) / 255.0).powf(2.2)));
        TO_LAB * (TO_CONES * linear).map(f32::cbrt)
    }

    /// Each channel times `factor` 256ths, up to white.
    #[inline]
    pub(super) fn scaled(self, factor: u32) -> Rgb {
        let scale = |channel: u8| (u32::from(channel) * factor / 256).min(255) as u8;
        Rgb::new(scale(self.r), scale(self.g), scale(self.b))
    }

    #[inline]
    pub(super) const fn midpoint(self, other: Rgb) -> Rgb {
        Rgb::new(self.r.midpoint(other.r), self.g.midpoint(other.g), self.b.midpoint(other.b))
    }

    /// The mean of `colors`, or black if there are none.
    #[inline]
    pub(super) fn mean(colors: impl IntoIterator<Item = Rgb>) -> Rgb {
        let [r, g, b, count] = colors.into_iter().fold([0; 4], |[r, g, b, count], color| {
            [r + u32::from(color.r), g + u32::from(color.g), b + u32::from(color.b), count + 1]
        });
        let count = count.max(1);
        Rgb::new((r / count) as u8, (g / count) as u8, (b / count) as u8)
    }

    /// The sum over the channels of the squared difference.
    #[inline]
    pub const fn squared_error(self, other: Rgb) -> u32 {
        let r = self.r as i32 - other.r as i32;
        let g = self.g as i32 - other.g as i32;
        let b = self.b as i32 - other.b as i32;
        (r * r + g * g + b * b) as u32
    }
}

impl From<[u8; 3]> for Rgb {
    #[inline]
    fn from([r, g, b]: [u8; 3]) -> Rgb {
        Rgb { r, g, b }
    }
}

impl From<Rgb> for [u8; 3] {
    #[inline]
    fn from(color: Rgb) -> [u8; 3] {
        [color.r, color.g, color.b]
    }
}

impl From<Rgb> for ratatui::style::Color {
    #[inline]
    fn from(color: Rgb) -> Self {
        Self::Rgb(color.r, color.g, color.b)
    }
}
