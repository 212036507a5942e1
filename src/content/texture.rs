//! Small square pictures, written as rows of characters.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use super::definition::Definition;

/// sRGB with alpha, written `#rrggbb` or `#rrggbbaa`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Color {
    pub rgb: [u8; 3],
    pub alpha: u8,
}

impl Color {
    /// This colour with `wash` blended over it.
    fn under(self, wash: Self) -> [u8; 3] {
        let cover = u32::from(wash.alpha);
        [0, 1, 2].map(|i| ((u32::from(self.rgb[i]) * (255 - cover) + u32::from(wash.rgb[i]) * cover) / 255) as u8)
    }
}

impl TryFrom<String> for Color {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.strip_prefix('#').filter(|digits| digits.bytes().all(|b| b.is_ascii_hexdigit()));
        let [r, g, b, alpha] = match digits.map(|digits| (digits.len(), u32::from_str_radix(digits, 16))) {
            Some((6, Ok(number))) => (number << 8 | 0xff).to_be_bytes(),
            Some((8, Ok(number))) => number.to_be_bytes(),
            _ => return Err(format!("{text:?} is not a colour such as \"#8a5c2e\"")),
        };
        Ok(Self { rgb: [r, g, b], alpha })
    }
}

/// Which of its biome's colours a texel takes on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tint {
    #[default]
    None,
    Grass,
    Foliage,
    Water,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Texel {
    /// The colour before any biome's tint: see [`super::Biome::tint`].
    pub rgb: [u8; 3],
    /// An alpha of 0 is a hole, and 255 is opaque.
    pub alpha: u8,
    pub tint: Tint,
}

#[derive(Debug)]
pub struct Texture {
    /// The texture's number, which is below [`super::Content::texture_count`].
    pub index: usize,
    pub name: String,
    /// The length of a side: 1, 2, 4, 8 or 16.
    pub size: usize,
    /// The texels, row by row from the top left.
    pub texels: Vec<Texel>,
    /// The mean colour of the texels that are not holes, the mean alpha of all, and the tint if most texels have it.
    pub mean: Texel,
}

impl Texture {
    pub(super) fn read(index: usize, definition: &Definition) -> Result<Self> {
        let wash: Color = definition.or_default("wash")?;
        let opacity = definition.number("opacity", 0.0..=1.0)?.unwrap_or(1.0f32);
        let base = definition.get("color")?.map(|color: Color| Color {
            rgb: color.under(wash),
            alpha: (f32::from(color.alpha) * opacity).round() as u8,
        });
        let contrast = definition.number("contrast", 0.0..=0.25)?.unwrap_or(0.05);
        let tint: Tint = definition.or_default("tint")?;
        let legend = Legend { base, contrast, tint, named: definition.or_default("colors")? };
        let text: String = definition.get("rows")?.unwrap_or_else(|| "5".to_owned());
        let (size, texels) = legend.paint(&text).map_err(|error| definition.error("rows", error))?;
        Ok(Self { index, name: definition.name.clone(), size, mean: mean(&texels, tint), texels })
    }

    /// A texture with no name, of a square number of texels.
    pub(super) fn of_texels(index: usize, texels: Vec<Texel>) -> Self {
        let tint = texels.iter().map(|texel| texel.tint).find(|&tint| tint != Tint::None).unwrap_or_default();
        Self { index, name: String::new(), size: texels.len().isqrt(), mean: mean(&texels, tint), texels }
    }

    pub fn is_opaque(&self) -> bool {
        self.mean.alpha == u8::MAX
    }
}

/// What the characters of a picture stand for.
pub(super) struct Legend {
    /// The colour of the digit 5. The other digits are shades of it.
    pub base: Option<Color>,
    /// How much brighter each digit is than the one before.
    pub contrast: f32,
    pub tint: Tint,
    pub named: BTreeMap<char, Color>,
}

impl Legend {
    /// Parses a picture into the length of its side and its texels.
    pub fn paint(&self, text: &str) -> Result<(usize, Vec<Texel>)> {
        let rows: Vec<&str> = text.split_ascii_whitespace().collect();
        let size = rows.len();
        ensure!(size.is_power_of_two() && size <= 16, "it has {size} rows, not 1, 2, 4, 8 or 16");
        for (number, row) in (1..).zip(&rows) {
            let length = row.chars().count();
            ensure!(length == size, "row {number} has {length} characters, not {size}");
        }
        let mut texels = Vec::with_capacity(size * size);
        for row in rows {
            for symbol in row.chars() {
                texels.push(self.texel(symbol)?);
            }
        }
        Ok((size, texels))
    }

    #[inline]
    fn texel(&self, symbol: char) -> Result<Texel> {
        match (symbol, symbol.to_digit(10)) {
            ('.', _) => Ok(Texel::default()),
            (_, Some(shade)) => {
                let Color { rgb, alpha } = self.base.context("its digits are shades of `color`, which is missing")?;
                // Red changes most and blue least, so that highlights are warm and shadows cool.
                let step = (shade as f32 - 5.0) * self.contrast;
                let shaded = |channel: u8, share: f32| (f32::from(channel) * (1.0 + step * share) + 0.5) as u8;
                let rgb = [shaded(rgb[0], 1.1), shaded(rgb[1], 1.0), shaded(rgb[2], 0.85)];
                Ok(Texel { rgb, alpha, tint: self.tint })
            }
            _ => match self.named.get(&symbol) {
                Some(&Color { rgb, alpha }) => Ok(Texel { rgb, alpha, tint: Tint::None }),
                None => bail!("{symbol:?} is not in its `colors`"),
            },
        }
    }
}

fn mean(texels: &[Texel], tint: Tint) -> Texel {
    let weighted = |value: &dyn Fn(&Texel) -> u8| -> usize {
        texels.iter().map(|texel| usize::from(value(texel)) * usize::from(texel.alpha)).sum()
    };
    let cover = weighted(&|_| 1);
    Texel {
        rgb: [0, 1, 2].map(|channel| (weighted(&|texel| texel.rgb[channel]) / cover.max(1)) as u8),
        alpha: (cover / texels.len()) as u8,
        tint: if weighted(&|texel| u8::from(texel.tint == tint)) * 2 > cover { tint } else { Tint::None },
    }
}
