//! Loading all the data, and finding things in it by name or number.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{LazyLock, Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::appearance;
use super::behaviour::Behaviour;
use super::biome::{Biome, BiomeId};
use super::block::{Block, BlockLink, Relations, Tag};
use super::block_tag::BlockTag;
use super::cave_biome::CaveBiome;
use super::definition::{Definition, collect, is_name, read_all};
use super::goal::Goal;
use super::item::Item;
use super::loot::Loot;
use super::mob::Species;
use super::names::{NameIndex, plain_name};
use super::recipe::{Recipe, Station};
use super::source::{self, AssetKind, Pack, SourceFile};
use super::state::{State, StateId};
use super::structure::Structure;
use super::texture::Texture;
use super::tree::Tree;

const MAX_PLACEHOLDER_ITEMS: usize = 16_384;
const MAX_PLACEHOLDER_SPECIES: usize = 8192;

#[derive(Default)]
pub struct Content {
    pub textures: &'static [Texture],
    /// The blocks in the order of their files, air first.
    pub blocks: &'static [Block],
    /// The states, by [`StateId::index`]. A world may also hold placeholders, which have higher ids.
    pub states: Vec<&'static State>,
    /// The items of blocks first, then the other items in the order of their files.
    pub items: &'static [Item],
    pub recipes: &'static [Recipe],
    /// The goals in the order in which they are shown.
    pub goals: &'static [Goal],
    pub trees: &'static [Tree],
    pub biomes: &'static [Biome],
    pub cave_biomes: &'static [CaveBiome],
    pub structures: &'static [Structure],
    pub block_tags: &'static [BlockTag],
    /// The kinds of mob.
    pub species: &'static [Species],
    /// The loot tables for the chests of structures, by name.
    pub loot: BTreeMap<String, Loot>,
    names: NameIndex,
    placeholders: Mutex<Placeholders>,
}

/// Placeholders for names in a save that nothing loaded defines. Each keeps its name, so that it is saved unchanged.
#[derive(Default)]
struct Placeholders {
    states: Vec<&'static State>,
    state_names: FxHashMap<&'static str, &'static State>,
    items: FxHashMap<&'static str, &'static Item>,
    species: FxHashMap<&'static str, &'static Species>,
}

impl Content {
    /// The game's own data, with no packs.
    pub fn builtin() -> &'static Self {
        static BUILTIN: LazyLock<&Content> =
            LazyLock::new(|| Content::load(&[]).unwrap_or_else(|error| panic!("the assets are broken: {error:#}")));
        &BUILTIN
    }

    /// Loads the game's own data with the packs in `folders` laid over it in order. The result is never freed.
    pub fn load(folders: &[PathBuf]) -> Result<&'static Self> {
        Self::parse(&Pack::read_all(folders)?)
    }

    /// Like [`Self::load`], but each set of packs is loaded only once, however many worlds have it.
    pub fn with_packs(packs: &[Pack]) -> Result<&'static Self> {
        static LOADED: Mutex<Vec<(Vec<Pack>, &Content)>> = Mutex::new(Vec::new());
        if packs.is_empty() {
            return Ok(Self::builtin());
        }
        let mut loaded = LOADED.lock().unwrap_or_else(PoisonError::into_inner);
        let is_same = |known: &[Pack]| known.iter().map(|pack| &pack.files).eq(packs.iter().map(|pack| &pack.files));
        match loaded.iter().find(|(known, _)| is_same(known)) {
            Some(&(_, content)) => Ok(content),
            None => Ok(loaded.push_mut((packs.to_vec(), Self::parse(packs)?)).1),
        }
    }

    fn parse(packs: &[Pack]) -> Result<&'static Self> {
        let files = source::files(packs)?;
        // Loading is most of the time to the first frame, so the blocks are worked out while the other files are
        // parsed.
        let parsed = |kind| collect(&files, kind);
        let others = [
            AssetKind::Items,
            AssetKind::Recipes,
            AssetKind::Goals,
            AssetKind::Loot,
            AssetKind::Trees,
            AssetKind::Biomes,
            AssetKind::CaveBiomes,
            AssetKind::Structures,
            AssetKind::Mobs,
            AssetKind::Tags,
        ];
        let (with_blocks, others) = rayon::join(|| Self::with_blocks(&files), || others.map(parsed));
        let [items, recipes, goals, loot, trees, biomes, cave_biomes, structures, mobs, tags] = others;
        let (mut content, blocks) = with_blocks?;
        content.load_items(&blocks, &items?)?;
        content.relate_blocks(&blocks)?;
        content.block_tags = read_all(&tags?, |_, definition| BlockTag::read(definition, &content.names))?;
        content.names.block_tags = content.block_tags;
        content.recipes = read_all(&recipes?, |_, definition| Recipe::read(definition, &content.names))?;
        let goals = goals?;
        content.goals = read_all(&goals, |_, definition| Goal::read(definition, &goals, &content.names))?;
        for definition in loot? {
            let loot = definition.convert("drops", |texts| Loot::read(texts, &[], |name| content.item(name)))?;
            definition.finish()?;
            content.loot.insert(definition.name, loot.unwrap_or_default());
        }
        content.trees = read_all(&trees?, |index, definition| Tree::read(index, definition, &content.names))?;
        for block in &blocks {
            block.convert("tree", |name: String| content.tree(&name))?;
        }
        content.biomes =
            read_all(&biomes?, |index, definition| Biome::read(index, definition, &content.names, content.trees))?;
        content.cave_biomes = read_all(&cave_biomes?, |_, definition| CaveBiome::read(definition, &content.names))?;
        let structures = structures?;
        content.structures = read_all(&structures, |_, definition| {
            Structure::read(definition, &structures, &content.names, content.biomes, &content.loot)
        })?;
        content.species = read_all(&mobs?, |_, definition| Species::read(definition, &content.names, content.biomes))?;
        Ok(Box::leak(Box::new(content)))
    }

    /// Loads the textures and the blocks. Also returns the blocks' definitions.
    fn with_blocks(files: &[SourceFile]) -> Result<(Self, Vec<Definition>)> {
        let read_textures = || read_all(&collect(files, AssetKind::Textures)?, Texture::read);
        let (textures, blocks) = rayon::join(read_textures, || collect(files, AssetKind::Blocks));
        let mut content = Self { textures: textures?, ..Self::default() };
        let mut blocks = blocks?;
        content.names.textures = content.textures.iter().map(|texture| (texture.name.as_str(), texture)).collect();
        blocks.sort_by_key(|definition| definition.name != "air");
        content.load_blocks(&mut blocks)?;
        Ok((content, blocks))
    }

    fn load_blocks(&mut self, definitions: &mut [Definition]) -> Result<()> {
        self.blocks = definitions.iter().map(Block::read).collect::<Result<Vec<_>>>()?.leak();
        self.names.blocks = self.blocks.iter().map(|block| (block.name.as_str(), block)).collect();
        let mut numbered = Vec::new();
        let mut first_id = 0;
        for block in self.blocks {
            numbered.push((block, first_id));
            first_id += appearance::state_count(block);
        }
        let work = numbered.into_par_iter().zip(&mut *definitions);
        let all: Vec<_> = work
            .map(|((block, first), definition)| {
                appearance::states(block, definition, first, &|name| self.texture(name))
            })
            .collect();
        for (block, states) in self.blocks.iter().zip(all) {
            let states = states?;
            self.states.extend(*block.states.get_or_init(|| states.leak()));
        }
        let air = self.air();
        let is_nothing = air.outline.is_none() && air.model.parts().is_empty() && air.block.properties.is_empty();
        ensure!(is_nothing, definitions[0].error("shape", "air must stay empty"));
        ensure!(air.behaviour() == Behaviour::Inert, definitions[0].error("behaviour", "air must stay inert"));
        ensure!(!air.has(Tag::Falls), definitions[0].error("tags", "air cannot fall"));
        Ok(())
    }

    fn load_items(&mut self, blocks: &[Definition], definitions: &[Definition]) -> Result<()> {
        let mut items = Vec::new();
        for (block, definition) in self.blocks.iter().zip(blocks) {
            let item = Item::of_block(block, definition)?;
            if definition.get("item")?.unwrap_or(true) {
                items.push(item);
            }
        }
        let indices: FxHashMap<String, usize> = items.iter().map(|item| item.name.clone()).zip(0..).collect();
        let plain = Item::plain("");
        for definition in definitions {
            let index = indices.get(&definition.name).copied();
            let base = index.map_or(&plain, |index| &items[index]);
            let item = Item::read(definition, base, |name| self.block(name), &|name| self.texture(name))?;
            definition.finish()?;
            match index {
                Some(index) => items[index] = item,
                None => items.push(item),
            }
        }
        self.items = items.leak();
        self.names.item_list = self.items;
        self.names.items = self.items.iter().map(|item| (item.name.as_str(), item)).collect();
        for item in definitions {
            item.convert("leaves", |name: String| self.item(&name))?;
        }
        Ok(())
    }

    fn relate_blocks(&self, definitions: &[Definition]) -> Result<()> {
        let mut all_links = Vec::new();
        let mut placed_by: FxHashMap<&str, &'static Item> =
            self.items.iter().rev().filter_map(|item| Some((item.places?.name.as_str(), item))).collect();
        for (block, definition) in self.blocks.iter().zip(definitions) {
            let resolve = |names: BTreeMap<BlockLink, String>| -> Result<BTreeMap<_, _>> {
                names.into_iter().map(|(link, name)| Ok((link, self.block(&name)?))).collect()
            };
            let links = definition.convert("links", resolve)?.unwrap_or_default();
            if let (Some(wall), Some(&item)) = (links.get(&BlockLink::Wall), placed_by.get(block.name.as_str())) {
                placed_by.entry(&wall.name).or_insert(item);
            }
            all_links.push(links);
        }
        for ((block, definition), links) in self.blocks.iter().zip(definitions).zip(all_links) {
            let item = placed_by.get(block.name.as_str()).copied();
            let loot =
                definition.convert("drops", |texts| Loot::read(texts, &block.properties, |name| self.item(name)))?;
            let loot = loot.or(item.map(Loot::one)).unwrap_or_default();
            block.relations.get_or_init(|| Relations { links, item, loot });
            definition.finish()?;
        }
        Ok(())
    }

    #[inline]
    pub fn air(&self) -> &'static State {
        self.states[StateId::AIR.index()]
    }

    #[inline]
    pub fn state(&self, id: StateId) -> &'static State {
        match self.states.get(id.index()) {
            Some(state) => state,
            None => self.placeholder(id),
        }
    }

    #[cold]
    fn placeholder(&self, id: StateId) -> &'static State {
        self.placeholders.lock().unwrap_or_else(PoisonError::into_inner).states[id.index() - self.states.len()]
    }

    #[inline]
    pub fn biome(&self, id: BiomeId) -> &'static Biome {
        &self.biomes[id.index()]
    }

    pub fn has_block(&self, name: &str) -> bool {
        self.names.blocks.contains_key(name)
    }

    pub fn has_item(&self, name: &str) -> bool {
        self.names.items.contains_key(name)
    }

    pub fn texture(&self, name: &str) -> Result<&'static Texture> {
        self.names.texture(name)
    }

    pub fn block(&self, name: &str) -> Result<&'static Block> {
        self.names.block(name)
    }

    pub fn item(&self, name: &str) -> Result<&'static Item> {
        self.names.item(name)
    }

    pub fn tree(&self, name: &str) -> Result<&'static Tree> {
        Tree::find(self.trees, name)
    }

    pub fn biome_named(&self, name: &str) -> Result<BiomeId> {
        Biome::find(self.biomes, name)
    }

    /// Reads `stone` or `minecraft:lever[facing=west]`, in any letter case. Properties left out take their defaults.
    pub fn parse_state(&self, text: &str) -> Result<&'static State> {
        self.names.parse_state(text)
    }

    /// The recipe by which a furnace turns `item` into something.
    pub fn smelting(&self, item: &'static Item) -> Option<&'static Recipe> {
        self.recipes.iter().find(|recipe| recipe.station == Station::Furnace && recipe.needs[0].choices.contains(&item))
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

    /// The state that a save names. If nothing defines it, this is a placeholder that looks like `unknown`, cannot be
    /// broken, and is written back as the same text.
    pub fn saved_state(&self, text: &str) -> Result<&'static State> {
        if self.names.blocks.contains_key(text.split('[').next().unwrap_or(text))
            && let Ok(state) = self.parse_state(text)
        {
            return Ok(state);
        }
        let mut placeholders = self.placeholders.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(state) = placeholders.state_names.get(text) {
            return Ok(state);
        }
        ensure!(
            text.len() <= 1024 && text.split_terminator(['[', '=', ',', ']']).all(is_name),
            "{text:?} is not a block"
        );
        let id = u16::try_from(self.states.len() + placeholders.states.len())
            .context("there are too many unknown blocks")?;
        let model = self.block("unknown")?.default_state();
        let block = Block { name: text.to_owned(), hardness: None, is_unknown: true, ..Block::default() };
        let block: &'static Block = Box::leak(Box::new(block));
        let state = &block.states.get_or_init(|| vec![State { id: StateId(id), block, ..model.clone() }].leak())[0];
        placeholders.states.push(state);
        placeholders.state_names.insert(&block.name, state);
        Ok(state)
    }

    /// The item that a save names, or a placeholder of that name which does nothing.
    pub fn saved_item(&self, name: &str) -> Result<&'static Item> {
        if let Some(item) = self.names.items.get(name) {
            return Ok(item);
        }
        let items = &mut self.placeholders.lock().unwrap_or_else(PoisonError::into_inner).items;
        if let Some(item) = items.get(name) {
            return Ok(item);
        }
        ensure!(is_name(name), "{name:?} is not an item");
        ensure!(items.len() < MAX_PLACEHOLDER_ITEMS, "there are too many unknown items");
        let item: &'static Item = Box::leak(Box::new(Item::plain(name)));
        items.insert(&item.name, item);
        Ok(item)
    }

    /// The species that a save names, or a placeholder of that name which does nothing.
    pub fn saved_species(&self, name: &str) -> Result<&'static Species> {
        let unknown = &mut self.placeholders.lock().unwrap_or_else(PoisonError::into_inner).species;
        if let Some(known) = self.species.iter().find(|species| species.name == name).or(unknown.get(name).copied()) {
            return Ok(known);
        }
        ensure!(is_name(name), "{name:?} is not a mob");
        ensure!(unknown.len() < MAX_PLACEHOLDER_SPECIES, "there are too many unknown mobs");
        let species: &'static Species = Box::leak(Box::new(Species::unknown(name)));
        unknown.insert(&species.name, species);
        Ok(species)
    }
}
