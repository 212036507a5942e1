//! What a block sounds like when it is walked on, dug or placed.

use serde::Deserialize;
use strum::VariantArray;

use super::behaviour::Behaviour;
use super::block::Block;
use super::item::ToolKind;
use super::tag::Tag;

/// The `sound` key of a block's definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum SoundMaterial {
    Stone,
    Wood,
    Dirt,
    Grass,
    Gravel,
    Sand,
    Snow,
    Glass,
    Metal,
    Wool,
    Slime,
    Crystal,
}

impl Block {
    /// The material that the definition gives, or else the one that the block's tags and tool suggest.
    pub fn material(&self) -> SoundMaterial {
        if let Some(foreign) = self.foreign {
            return foreign.look_alike.material();
        }
        let is_plant = !self.stands_on.is_empty() || self.has(Tag::Replaceable) || self.behaviour == Behaviour::Leaves;
        self.sound.unwrap_or(match self.tool {
            _ if self.has(Tag::Sandy) => SoundMaterial::Sand,
            _ if self.has(Tag::Slippery) => SoundMaterial::Glass,
            _ if self.has(Tag::Bouncy) => SoundMaterial::Slime,
            Some(ToolKind::Pickaxe) => SoundMaterial::Stone,
            Some(ToolKind::Axe) => SoundMaterial::Wood,
            Some(ToolKind::Shovel) => SoundMaterial::Dirt,
            Some(_) => SoundMaterial::Grass,
            None if is_plant => SoundMaterial::Grass,
            None => SoundMaterial::Stone,
        })
    }
}
