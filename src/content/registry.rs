//! Finding things in the game's data by name or number.

use std::sync::{Mutex, OnceLock};

use anyhow::{Context, Result};

use super::biome::{Biome, BiomeId};
use super::block::Block;
use super::block_tag::BlockTag;
use super::item::Item;
use super::library::Library;
use super::loading::LateTables;
use super::names::plain_name;
use super::placeholders::Placeholders;
use super::recipe::{Recipe, Station};
use super::state::{State, StateId};
use super::structure::Jigsaws;
use super::texture::Texture;
use super::tree::Tree;

/// No texture of the game's own has more texels along a side.
const BUILTIN_TEXTURE_SIZE: usize = 8;

/// Why reading a definition late cannot fail.
pub(super) const VERIFIED: &str = "the assets are verified by a test, and packs as they are loaded";

pub struct Content {
    pub block_tags: &'static [BlockTag],
    /// The most texels that any texture has along a side.
    pub max_texture_size: usize,
    air: &'static State,
    water: &'static State,
    moving_piston: OnceLock<&'static State>,
    all_blocks: OnceLock<Vec<&'static Block>>,
    all_items: OnceLock<Vec<&'static Item>>,
    pub(super) tables: LateTables,
    pub(super) jigsaws: Jigsaws,
    pub(super) library: &'static Library,
    pub(super) placeholders: Mutex<Placeholders>,
}

impl Content {
    pub const MAX_ENCHANTMENTS: usize = 256;

    pub(super) fn new(library: &'static Library, block_tags: &'static [BlockTag]) -> Result<Self> {
        Ok(Self {
            block_tags,
            max_texture_size: BUILTIN_TEXTURE_SIZE.max(library.restyled_texture_size()),
            air: library.parse_state("air")?,
            water: library.parse_state("water")?,
            moving_piston: OnceLock::new(),
            all_blocks: OnceLock::new(),
            all_items: OnceLock::new(),
            tables: LateTables::default(),
            jigsaws: Jigsaws::default(),
            library,
            placeholders: Mutex::default(),
        })
    }

    /// Every block, in the order of their files. The first call reads them all.
    pub fn blocks(&self) -> &[&'static Block] {
        self.all_blocks.get_or_init(|| self.block_names().map(|name| self.block(name).expect(VERIFIED)).collect())
    }

    /// Every state, block by block. Placeholders are not among them.
    pub fn states(&self) -> Vec<&'static State> {
        self.blocks().iter().flat_map(|block| block.states()).collect()
    }

    /// The items of blocks first, then the other items in the order of their files. The first call reads them all.
    pub fn items(&self) -> &[&'static Item] {
        self.all_items.get_or_init(|| self.item_names().map(|name| self.item(name).expect(VERIFIED)).collect())
    }

    pub fn block_names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.library.block_names()
    }

    pub fn item_names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.library.item_names()
    }

    /// One more than the highest [`Texture::index`].
    pub fn texture_count(&self) -> usize {
        self.library.texture_count()
    }

    #[inline]
    pub fn air(&self) -> &'static State {
        self.air
    }

    /// The block that stands in for one which a piston is moving.
    pub fn moving_piston(&self) -> &'static State {
        self.moving_piston.get_or_init(|| self.block("moving_piston").expect(VERIFIED).default_state())
    }

    /// A source of water.
    #[inline]
    pub fn water(&self) -> &'static State {
        self.water
    }

    #[inline]
    pub fn state(&self, id: StateId) -> &'static State {
        self.library.states.get(id).expect("an id comes from a state of the same content")
    }

    #[inline]
    pub fn biome(&self, id: BiomeId) -> &'static Biome {
        &self.biomes()[id.index()]
    }

    pub fn has_block(&self, name: &str) -> bool {
        self.library.has_block(name)
    }

    pub fn has_item(&self, name: &str) -> bool {
        self.library.has_item(name)
    }

    pub fn texture(&self, name: &str) -> Result<&'static Texture> {
        self.library.texture(name)
    }

    pub fn block(&self, name: &str) -> Result<&'static Block> {
        self.library.block(name)
    }

    pub fn item(&self, name: &str) -> Result<&'static Item> {
        self.library.item(name)
    }

    pub fn tree(&self, name: &str) -> Result<&'static Tree> {
        Tree::find(self.trees(), name)
    }

    pub fn biome_named(&self, name: &str) -> Result<BiomeId> {
        Biome::find(self.biomes(), name)
    }

    /// Reads `stone` or `minecraft:lever[facing=west]`, in any letter case. Properties left out take their defaults.
    pub fn parse_state(&self, text: &str) -> Result<&'static State> {
        self.library.parse_state(text)
    }

    /// The recipe by which a furnace turns `item` into something.
    pub fn smelting(&self, item: &'static Item) -> Option<&'static Recipe> {
        self.recipes()
            .iter()
            .find(|recipe| recipe.station == Station::Furnace && recipe.needs[0].choices.contains(&item))
    }

    /// The item that is left once `item` is used up, such as the bucket.
    pub fn remains(&self, item: &Item) -> Option<&'static Item> {
        self.item(item.leaves.as_ref()?).ok()
    }

    /// Finds a tag by a name such as `logs` or `minecraft:logs`, in any letter case.
    pub fn block_tag(&self, name: &str) -> Result<&'static BlockTag> {
        let plain = plain_name(name);
        self.block_tags.iter().find(|tag| tag.name == plain).with_context(|| {
            let names: Vec<&str> = self.block_tags.iter().map(|tag| tag.name.as_str()).collect();
            format!(
                "there is no tag `#{name}`; the choices are {}. To start a comment here, put a space after the #",
                names.join(", ")
            )
        })
    }
}
