//! Loading all the data, and finding things in it by name or number.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{LazyLock, Mutex, PoisonError};

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::appearance;
use super::behaviour::Behaviour;
use super::biome::{Biome, BiomeId};
use super::block::{Block, BlockLink, Relations, Tag};
use super::block_tag::BlockTag;
use super::definition::{Definition, collect, is_name, read_all};
use super::goal::Goal;
use super::item::Item;
use super::loot::Loot;
use super::mob::Species;
use super::recipe::Recipe;
use super::source::{self, Kind, Pack, SourceFile};
use super::state::{State, StateId};
use super::structure::Structure;
use super::texture::Texture;
use super::tree::Tree;

/// The most states that definitions may make. Higher ids are left for placeholders.
pub(super) const MAX_STATES: usize = 49_152;
const MAX_STAND_IN_ITEMS: usize = 16_384;
const MAX_STAND_IN_SPECIES: usize = 8192;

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
    pub structures: &'static [Structure],
    pub block_tags: &'static [BlockTag],
    /// The kinds of mob.
    pub species: &'static [Species],
    /// The loot tables for the chests of structures, by name.
    pub loot: BTreeMap<String, Loot>,
    texture_names: FxHashMap<&'static str, &'static Texture>,
    block_names: FxHashMap<&'static str, &'static Block>,
    item_names: FxHashMap<&'static str, &'static Item>,
    stand_ins: Mutex<StandIns>,
}

/// Placeholders for names in a save that nothing loaded defines. Each keeps its name, so that it is saved unchanged.
#[derive(Default)]
struct StandIns {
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
            Kind::Items,
            Kind::Recipes,
            Kind::Goals,
            Kind::Loot,
            Kind::Trees,
            Kind::Biomes,
            Kind::Structures,
            Kind::Mobs,
            Kind::Tags,
        ];
        let (with_blocks, others) = rayon::join(|| Self::with_blocks(&files), || others.map(parsed));
        let [items, recipes, goals, loot, trees, biomes, structures, mobs, tags] = others;
        let (mut content, blocks) = with_blocks?;
        content.load_items(&blocks, &items?)?;
        content.relate_blocks(&blocks)?;
        content.recipes = read_all(&recipes?, |_, definition| Recipe::read(definition, &content))?;
        content.goals = read_all(&goals?, |_, definition| Goal::read(definition, &content))?;
        for definition in loot? {
            let loot = definition.convert("drops", |texts| Loot::read(texts, &[], |name| content.item(name)))?;
            definition.finish()?;
            content.loot.insert(definition.name, loot.unwrap_or_default());
        }
        content.trees = read_all(&trees?, |index, definition| Tree::read(index, definition, &content))?;
        blocks.iter().try_for_each(|block| block.convert("tree", |name: String| content.tree(&name)).map(drop))?;
        content.biomes = read_all(&biomes?, |index, definition| Biome::read(index, definition, &content))?;
        let structures = structures?;
        content.structures = read_all(&structures, |_, definition| Structure::read(definition, &structures, &content))?;
        content.species = read_all(&mobs?, |_, definition| Species::read(definition, &content))?;
        content.block_tags = read_all(&tags?, |_, definition| BlockTag::read(definition, &content))?;
        Ok(Box::leak(Box::new(content)))
    }

    /// Loads the textures and the blocks. Also returns the blocks' definitions.
    fn with_blocks(files: &[SourceFile]) -> Result<(Self, Vec<Definition>)> {
        let read_textures = || read_all(&collect(files, Kind::Textures)?, Texture::read);
        let (textures, blocks) = rayon::join(read_textures, || collect(files, Kind::Blocks));
        let (mut content, mut blocks) = (Self { textures: textures?, ..Self::default() }, blocks?);
        content.texture_names = content.textures.iter().map(|texture| (texture.name.as_str(), texture)).collect();
        blocks.sort_by_key(|definition| definition.name != "air");
        content.load_blocks(&mut blocks)?;
        Ok((content, blocks))
    }

    fn load_blocks(&mut self, definitions: &mut [Definition]) -> Result<()> {
        self.blocks = definitions.iter().map(Block::read).collect::<Result<Vec<_>>>()?.leak();
        self.block_names = self.blocks.iter().map(|block| (block.name.as_str(), block)).collect();
        let numbered = self
            .blocks
            .iter()
            .scan(0, |next, block| Some((block, std::mem::replace(next, *next + appearance::state_count(block)))));
        let work = numbered.collect::<Vec<_>>().into_par_iter().zip(&mut *definitions);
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
        let places: FxHashMap<String, usize> = items.iter().map(|item| item.name.clone()).zip(0..).collect();
        let plain = Item::plain("");
        for definition in definitions {
            let place = places.get(&definition.name).copied();
            let base = place.map_or(&plain, |place| &items[place]);
            let item = Item::read(definition, base, |name| self.block(name), &|name| self.texture(name))?;
            definition.finish()?;
            match place {
                Some(place) => items[place] = item,
                None => items.push(item),
            }
        }
        self.items = items.leak();
        self.item_names = self.items.iter().map(|item| (item.name.as_str(), item)).collect();
        definitions.iter().try_for_each(|item| item.convert("leaves", |name: String| self.item(&name)).map(drop))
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
            None => self.stand_in(id),
        }
    }

    #[cold]
    fn stand_in(&self, id: StateId) -> &'static State {
        self.stand_ins.lock().unwrap_or_else(PoisonError::into_inner).states[id.index() - self.states.len()]
    }

    #[inline]
    pub fn biome(&self, id: BiomeId) -> &'static Biome {
        &self.biomes[id.index()]
    }

    pub fn has_block(&self, name: &str) -> bool {
        self.block_names.contains_key(name)
    }

    pub fn has_item(&self, name: &str) -> bool {
        self.item_names.contains_key(name)
    }

    pub fn texture(&self, name: &str) -> Result<&'static Texture> {
        find(&self.texture_names, "texture", name)
    }

    pub fn block(&self, name: &str) -> Result<&'static Block> {
        find(&self.block_names, "block", name)
    }

    pub fn item(&self, name: &str) -> Result<&'static Item> {
        find(&self.item_names, "item", name)
    }

    pub fn tree(&self, name: &str) -> Result<&'static Tree> {
        Ok(&self.trees[place_of(self.trees.iter().map(|tree| &tree.name), "tree", name)?])
    }

    pub fn biome_named(&self, name: &str) -> Result<BiomeId> {
        Ok(self.biomes[place_of(self.biomes.iter().map(|biome| &biome.name), "biome", name)?].id)
    }

    /// Reads `stone` or `minecraft:lever[facing=west]`, in any letter case. Properties left out take their defaults.
    pub fn parse_state(&self, text: &str) -> Result<&'static State> {
        let text = text.to_ascii_lowercase();
        let Some((name, rest)) = text.split_once('[') else { return Ok(self.block(&text)?.default_state()) };
        let properties = rest.strip_suffix(']').with_context(|| format!("`{text}` lacks its closing ]"))?;
        self.block(name)?.default_state().with_text(properties).with_context(|| format!("in `{text}`"))
    }

    /// The state that a save names. If nothing defines it, this is a placeholder that looks like `unknown`, cannot be
    /// broken, and is written back as the same text.
    pub fn saved_state(&self, text: &str) -> Result<&'static State> {
        if self.block_names.contains_key(text.split('[').next().unwrap_or(text))
            && let Ok(state) = self.parse_state(text)
        {
            return Ok(state);
        }
        let mut stand_ins = self.stand_ins.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(state) = stand_ins.state_names.get(text) {
            return Ok(state);
        }
        ensure!(
            text.len() <= 1024 && text.split_terminator(['[', '=', ',', ']']).all(is_name),
            "{text:?} is not a block"
        );
        let id =
            u16::try_from(self.states.len() + stand_ins.states.len()).context("there are too many unknown blocks")?;
        let model = self.block("unknown")?.default_state();
        let block = Block { name: text.to_owned(), hardness: None, is_unknown: true, ..Block::default() };
        let block: &'static Block = Box::leak(Box::new(block));
        let state = &block.states.get_or_init(|| vec![State { id: StateId(id), block, ..model.clone() }].leak())[0];
        stand_ins.states.push(state);
        stand_ins.state_names.insert(&block.name, state);
        Ok(state)
    }

    /// The item that a save names, or a placeholder of that name which does nothing.
    pub fn saved_item(&self, name: &str) -> Result<&'static Item> {
        if let Some(item) = self.item_names.get(name) {
            return Ok(item);
        }
        let items = &mut self.stand_ins.lock().unwrap_or_else(PoisonError::into_inner).items;
        if let Some(item) = items.get(name) {
            return Ok(item);
        }
        ensure!(is_name(name), "{name:?} is not an item");
        ensure!(items.len() < MAX_STAND_IN_ITEMS, "there are too many unknown items");
        let item: &'static Item = Box::leak(Box::new(Item::plain(name)));
        items.insert(&item.name, item);
        Ok(item)
    }

    /// The species that a save names, or a placeholder of that name which does nothing.
    pub fn saved_species(&self, name: &str) -> Result<&'static Species> {
        let unknown = &mut self.stand_ins.lock().unwrap_or_else(PoisonError::into_inner).species;
        if let Some(known) = self.species.iter().find(|species| species.name == name).or(unknown.get(name).copied()) {
            return Ok(known);
        }
        ensure!(is_name(name), "{name:?} is not a mob");
        ensure!(unknown.len() < MAX_STAND_IN_SPECIES, "there are too many unknown mobs");
        let species: &'static Species = Box::leak(Box::new(Species::unknown(name)));
        unknown.insert(&species.name, species);
        Ok(species)
    }
}

/// Splits `lever[face=wall,powered=true]` into the name and each property with its value. Nothing is validated.
pub fn split_state(text: &str) -> (&str, impl Iterator<Item = (&str, &str)>) {
    let (name, properties) = text.split_once('[').unwrap_or((text, ""));
    let pairs = properties.trim_end_matches(']').split(',').filter_map(|pair| pair.split_once('='));
    (name, pairs.map(|(property, value)| (property.trim(), value.trim())))
}

/// A name as the data has it: in lower case and without `minecraft:`.
pub fn plain_name(name: &str) -> String {
    let name = name.to_ascii_lowercase();
    name.strip_prefix("minecraft:").map(str::to_owned).unwrap_or(name)
}

/// The index of `name` in a short list. `kind` says in the error what was looked for.
pub(super) fn place_of<'a>(mut names: impl Iterator<Item = &'a String>, kind: &str, name: &str) -> Result<usize> {
    names.position(|known| known == name).with_context(|| format!("there is no {kind} `{name}`"))
}

fn find<T>(names: &FxHashMap<&str, &'static T>, kind: &str, name: &str) -> Result<&'static T> {
    if let Some(found) = names.get(name) {
        return Ok(found);
    }
    let plain = plain_name(name);
    if let Some(found) = names.get(plain.as_str()) {
        return Ok(found);
    }
    // Suggest names that contain `name` from the start of a word, or are one or two typing mistakes away from it.
    let (word, slips) = (format!("_{plain}"), (plain.len() / 4).min(2));
    let is_close = |known: &&str| {
        known.starts_with(&plain)
            || known.contains(&word)
            || known.len().abs_diff(plain.len()) <= slips && strsim::osa_distance(known, &plain) <= slips
    };
    let mut close: Vec<&str> = names.keys().copied().filter(is_close).collect();
    close.sort_by_key(|known| (known.len(), *known));
    close.truncate(4);
    match close[..] {
        [] => bail!("there is no {kind} `{name}`"),
        _ => bail!("there is no {kind} `{name}`; perhaps {}", close.join(", ")),
    }
}
