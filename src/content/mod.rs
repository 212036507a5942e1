//! The game's data: blocks, items, recipes, biomes and textures, read from `assets/` and from packs.
//!
//! It is loaded once for each set of packs and lives as long as the process, so everything in it is handed out as
//! `&'static`. `docs/packs.md` describes the files.

mod appearance;
mod behaviour;
mod biome;
mod block;
mod block_tag;
mod catalog;
mod cave_biome;
mod definition;
mod family;
mod glyph;
mod goal;
mod ground;
mod item;
mod kept;
mod library;
mod light_color;
mod limb;
mod look_alikes;
mod loot;
mod mob;
mod model;
mod names;
mod placeholders;
mod plant;
pub mod property;
mod property_definition;
mod recipe;
mod registry;
mod rotation;
mod source;
mod state;
mod state_table;
mod structure;
mod texture;
mod tree;
mod vein;

pub use behaviour::Behaviour;
pub use biome::{Biome, BiomeId, BiomeSetting, BiomeTerrain, Climate};
pub use block::{Block, BlockLink, Foreign, Orient, Support, Tag, label};
pub use cave_biome::{CaveBiome, CavePlant};
pub use definition::is_name;
pub use glyph::Glyph;
pub use goal::Goal;
pub use ground::{Ground, GroundPatch};
pub use item::{Armor, ArmorSlot, ICON_SIZE, Item, ItemStack, ItemUse, Tool, ToolKind};
pub use kept::{ItemData, KeptData};
pub use limb::{Limb, LimbPaint, Motion};
pub use loot::{Loot, LootEntry};
pub use mob::{Habit, MobBehaviour, Spawning, Species};
pub use model::{FaceTexture, Model, ModelPart};
pub use names::{is_foreign_name, matches_any, plain_name, split_state, unknown_name};
pub use plant::{Plant, Plants};
pub use property_definition::{Condition, PropertyDefinition};
pub use recipe::{Ingredient, Recipe, Station};
pub use registry::Content;
pub use source::{AssetKind, Pack, PackFile};
pub use state::{State, StateId};
pub use state_table::{PerContent, StateTable};
pub use structure::{Structure, StructurePlacement};
pub use texture::{Color, Texel, Texture, Tint};
pub use tree::Tree;
pub use vein::{BiomeVeins, NaturalVein, Vein};
