//! The colour of the light that a block gives.

use serde::Deserialize;

use super::texture::Color;

/// Only the ratios of red, green and blue matter, since the block's `light` sets the level.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Color")]
pub(super) struct LightColor([u8; 3]);

impl Default for LightColor {
    /// The warm light of a torch.
    fn default() -> Self {
        Self([255, 220, 164])
    }
}

impl TryFrom<Color> for LightColor {
    type Error = &'static str;

    fn try_from(color: Color) -> Result<Self, Self::Error> {
        if color.rgb == [0; 3] {
            Err("light cannot be black; a block that gives none has `light = 0`")
        } else {
            Ok(Self(color.rgb))
        }
    }
}

impl LightColor {
    /// The levels of red, green and blue in a light of this colour whose highest level is `light`.
    pub fn levels(self, light: u8) -> [u8; 3] {
        let brightest = f32::from(self.0.into_iter().fold(1, u8::max));
        self.0.map(|channel| (f32::from(light) * f32::from(channel) / brightest).round() as u8)
    }
}
