//! The colours that Minecraft's own code gives to some blocks, whose pictures are grey.

use super::sprite::Rgba;
use crate::content::{State, Texel, Tint};

/// A colour to multiply a picture by, which is Minecraft's in the plains, and the tint that other biomes then add.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Dye([u8; 3], Tint);

impl Dye {
    pub const NONE: Self = Self([u8::MAX; 3], Tint::None);

    pub fn of(state: &State) -> Self {
        let amount = |property| state.value_named(property).and_then(|value| value.parse::<u8>().ok()).unwrap_or(0);
        match state.block.name.as_str() {
            "grass_block" if state.value_named("snowy") == Some("true") => Self::NONE,
            "grass_block" | "short_grass" | "tall_grass" | "fern" | "large_fern" | "potted_fern" | "sugar_cane"
            | "bush" | "pink_petals" | "wildflowers" => Self([0x91, 0xbd, 0x59], Tint::Grass),
            "oak_leaves" | "jungle_leaves" | "acacia_leaves" | "dark_oak_leaves" | "mangrove_leaves" | "vine" => {
                Self([0x77, 0xab, 0x2f], Tint::Foliage)
            }
            "water" | "bubble_column" | "water_cauldron" => Self([0x3f, 0x76, 0xe4], Tint::Water),
            "birch_leaves" => Self([0x80, 0xa7, 0x55], Tint::None),
            "spruce_leaves" => Self([0x61, 0x99, 0x61], Tint::None),
            "lily_pad" => Self([0x20, 0x80, 0x30], Tint::None),
            "leaf_litter" => Self([0xa3, 0x75, 0x46], Tint::None),
            "attached_melon_stem" | "attached_pumpkin_stem" => Self([0xe0, 0xc7, 0x1c], Tint::None),
            "melon_stem" | "pumpkin_stem" => {
                let age = amount("age").min(7);
                Self([age * 32, 255 - age * 8, age * 4], Tint::None)
            }
            "redstone_wire" => Self([75 + amount("power").min(15) * 12, 0, 0], Tint::None),
            _ => Self::NONE,
        }
    }

    pub fn applied_to(self, pixel: Rgba) -> Texel {
        let rgb = [0, 1, 2].map(|channel| (u16::from(pixel[channel]) * u16::from(self.0[channel]) / 255) as u8);
        Texel { rgb, alpha: pixel[3], tint: self.1 }
    }
}
