//! The textures, blocks and items, which all other definitions refer to by name.
//!
//! There are thousands, and the first frame needs few. So only their names are known at the start, and each is read
//! from its definition when it is first asked for. [`Library::verify`] reads them all.

use std::collections::BTreeMap;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result, ensure};
use rustc_hash::{FxHashMap, FxHashSet};

use super::appearance;
use super::behaviour::Behaviour;
use super::block::{Block, BlockLink, Relations};
use super::block_tag::BlockTag;
use super::catalog::Catalog;
use super::definition::Definition;
use super::item::Item;
use super::loot::Loot;
use super::names::{index_of, plain_name};
use super::resource_pack::{self, ResourcePacks, Restyler};
use super::state::{AIRS, State, StateId};
use super::state_table::StateTable;
use super::tag::Tag;
use super::texture::Texture;

/// The most states that definitions may make. The other ids are left for placeholders.
pub(super) const MAX_DEFINED_STATES: usize = 49_152;

/// An item comes of a block of its name, of a definition of its own, or of both.
struct ItemSource {
    block: Option<usize>,
    definition: Option<&'static Definition>,
    /// The index of the block that the item places.
    places: Option<usize>,
}

pub(super) struct Library {
    textures: Catalog<&'static Definition, Texture>,
    blocks: Catalog<&'static Definition, Block>,
    items: Catalog<ItemSource, Item>,
    pub block_tags: OnceLock<&'static [BlockTag]>,
    /// The index of the item that places each block, by the block's index.
    placers: OnceLock<FxHashMap<usize, usize>>,
    pub states: StateTable<State>,
    restyler: Option<Restyler<'static>>,
    next_id: AtomicUsize,
    defined_states: AtomicUsize,
}

impl Library {
    pub fn new(textures: Vec<Definition>, blocks: Vec<Definition>, items: Vec<Definition>) -> Result<&'static Self> {
        let named = |all: Vec<Definition>| {
            let all: &'static [Definition] = all.leak();
            all.iter().map(|definition| (definition.name.as_str(), definition))
        };
        let blocks = Catalog::new("block", named(blocks));
        let library: &'static Self = Box::leak(Box::new(Self {
            restyler: ResourcePacks::installed().map(|packs| Restyler::new(packs, textures.len())),
            textures: Catalog::new("texture", named(textures)),
            items: item_catalog(&blocks, items.leak())?,
            blocks,
            block_tags: OnceLock::new(),
            placers: OnceLock::new(),
            states: StateTable::default(),
            next_id: AtomicUsize::new(0),
            defined_states: AtomicUsize::new(0),
        }));
        // These are read first, which gives them the ids that `StateId::is_air` expects.
        for name in AIRS {
            let index = library.blocks.find(name)?;
            let (air, definition) = (library.block_at(index)?.default_state(), library.blocks.source(index));
            let is_nothing = air.outline.is_none() && air.model.parts().is_empty() && air.block.properties.is_empty();
            ensure!(is_nothing, definition.error("shape", "air must stay empty"));
            ensure!(air.behaviour() == Behaviour::Inert, definition.error("behaviour", "air must stay inert"));
            ensure!(!air.has(Tag::Falls), definition.error("tags", "air cannot fall"));
            ensure!(!air.is_waterlogged, definition.error("tags", "air cannot hold water"));
        }
        Ok(library)
    }

    /// Reads every definition, and fails on the first that is wrong. `check_tree` is given each sapling's `tree`.
    pub fn verify(&'static self, check_tree: impl Fn(&str) -> Result<()>) -> Result<()> {
        for index in 0..self.textures.len() {
            self.texture_at(index)?;
        }
        for index in 0..self.blocks.len() {
            self.block_at(index)?;
        }
        for index in 0..self.items.len() {
            self.item_at(index)?;
        }
        for index in 0..self.blocks.len() {
            let (block, definition) = (self.block_at(index)?, self.blocks.source(index));
            // A block with no item may still have the keys for one.
            Item::of_block(block, definition)?;
            let relations = self.relations(index)?;
            block.relations.get_or_init(|| relations);
            definition.convert("tree", |name: String| check_tree(&name))?;
            definition.finish()?;
        }
        Ok(())
    }

    /// The most texels along a side of any texture that a resource pack gives, or 0 with no such pack.
    pub fn restyled_texture_size(&self) -> usize {
        self.restyler.as_ref().map_or(0, |_| resource_pack::TEXTURE_SIZE)
    }

    /// The defined textures' count, and with a resource pack as many more as it may give.
    pub fn texture_count(&self) -> usize {
        self.textures.len() + self.restyler.as_ref().map_or(0, |_| resource_pack::MAX_TEXTURES)
    }

    /// The most texels along a side of any defined texture. This reads them all.
    pub fn largest_texture_size(&self) -> Result<usize> {
        (0..self.textures.len()).try_fold(0, |largest, index| Ok(self.texture_at(index)?.size.max(largest)))
    }

    pub fn block_names(&'static self) -> impl Iterator<Item = &'static str> {
        self.blocks.names()
    }

    pub fn item_names(&'static self) -> impl Iterator<Item = &'static str> {
        self.items.names()
    }

    pub fn has_block(&self, name: &str) -> bool {
        self.blocks.index_of(name).is_some()
    }

    pub fn has_item(&self, name: &str) -> bool {
        self.items.index_of(name).is_some()
    }

    /// The name that a block has, given one that a player may type.
    pub fn block_name(&self, name: &str) -> Result<&'static str> {
        Ok(&self.blocks.source(self.blocks.find(name)?).name)
    }

    pub fn texture(&self, name: &str) -> Result<&'static Texture> {
        self.texture_at(self.textures.find(name)?)
    }

    pub fn block(&'static self, name: &str) -> Result<&'static Block> {
        self.block_at(self.blocks.find(name)?)
    }

    pub fn item(&'static self, name: &str) -> Result<&'static Item> {
        self.item_at(self.items.find(name)?)
    }

    fn texture_at(&self, index: usize) -> Result<&'static Texture> {
        self.textures.get(index, |definition| {
            let texture = Texture::read(index, definition)?;
            definition.finish()?;
            Ok(Box::leak(Box::new(texture)))
        })
    }

    fn block_at(&'static self, index: usize) -> Result<&'static Block> {
        self.blocks.get(index, |definition| {
            let block = Block { origin: Some((self, index)), ..Block::read(definition)? };
            let block: &'static Block = Box::leak(Box::new(block));
            let count = appearance::state_count(block);
            let defined = self.defined_states.fetch_add(count, Ordering::Relaxed) + count;
            ensure!(defined <= MAX_DEFINED_STATES, definition.error("properties", "there are too many states"));
            let mut states = appearance::states(block, definition, self.take_ids(count), &|name| self.texture(name))?;
            if let Some(restyler) = &self.restyler {
                restyler.restyle(&mut states);
            }
            self.publish(block, states);
            Ok(block)
        })
    }

    /// The first of `count` ids that no state has yet.
    pub fn take_ids(&self, count: usize) -> StateId {
        StateId(self.next_id.fetch_add(count, Ordering::Relaxed) as u16)
    }

    /// Gives a block its states, and lets them be found by their ids.
    pub fn publish(&self, block: &'static Block, states: Vec<State>) {
        for state in *block.states.get_or_init(|| states.leak()) {
            self.states.insert(state.id, state);
        }
    }

    fn item_at(&'static self, index: usize) -> Result<&'static Item> {
        self.items.get(index, |source| {
            let base = match source.block {
                Some(block) => Item::of_block(self.block_at(block)?, self.blocks.source(block))?,
                None => Item::plain(""),
            };
            let Some(definition) = source.definition else { return Ok(Box::leak(Box::new(base))) };
            let item = Item::read(definition, &base, |name| self.block(name), &|name| self.texture(name))?;
            for key in ["leaves", "mended_with"] {
                definition.convert(key, |name: String| self.items.find(&name))?;
            }
            definition.finish()?;
            Ok(Box::leak(Box::new(item)))
        })
    }

    pub fn relations(&'static self, index: usize) -> Result<Relations> {
        let (block, definition) = (self.block_at(index)?, self.blocks.source(index));
        let resolve = |names: BTreeMap<BlockLink, String>| -> Result<BTreeMap<_, _>> {
            names.into_iter().map(|(link, name)| Ok((link, self.block(&name)?))).collect()
        };
        let links = definition.convert("links", resolve)?.unwrap_or_default();
        let item = self.placers().get(&index).map(|&item| self.item_at(item)).transpose()?;
        let loot = definition.convert("drops", |texts| Loot::read(texts, &block.properties, |name| self.item(name)))?;
        Ok(Relations { links, item, loot: loot.or(item.map(Loot::one)).unwrap_or_default() })
    }

    /// A block's placer is the first item that places it, or else the placer of the block whose wall variant it is.
    fn placers(&self) -> &FxHashMap<usize, usize> {
        self.placers.get_or_init(|| {
            let items = (0..self.items.len()).rev();
            let mut placers: FxHashMap<_, _> =
                items.filter_map(|item| Some((self.items.source(item).places?, item))).collect();
            for block in 0..self.blocks.len() {
                // A mistake in `links` is reported when that block's own relations are read.
                let links: BTreeMap<BlockLink, String> =
                    self.blocks.source(block).or_default("links").unwrap_or_default();
                let wall = links.get(&BlockLink::Wall).and_then(|name| self.blocks.find(name).ok());
                if let (Some(wall), Some(&item)) = (wall, placers.get(&block)) {
                    placers.entry(wall).or_insert(item);
                }
            }
            placers
        })
    }

    /// The items that `stick`, `*_planks`, `#wool` or several such joined by `|` stand for, each of them once.
    pub fn items_matching(&'static self, pattern: &str) -> Result<Vec<&'static Item>> {
        let mut indices = Vec::new();
        for part in pattern.split('|') {
            if let Some(ending) = part.strip_prefix('*') {
                indices
                    .extend((0..).zip(self.items.names()).filter(|(_, name)| name.ends_with(ending)).map(|(at, _)| at));
            } else if let Some(name) = part.strip_prefix('#') {
                let tags = self.block_tags.get().copied().unwrap_or_default();
                let tag = &tags[index_of(tags.iter().map(|tag| &tag.name), "tag", &plain_name(name))?];
                for index in 0..self.items.len() {
                    if let Some(block) = self.items.source(index).places
                        && tag.may_contain(&self.blocks.source(block).name)
                        && tag.contains(self.block_at(block)?)
                    {
                        indices.push(index);
                    }
                }
            } else {
                indices.push(self.items.find(part)?);
            }
        }
        let mut seen = FxHashSet::default();
        indices.retain(|&index| seen.insert(index));
        ensure!(!indices.is_empty(), "no item matches `{pattern}`");
        indices.into_iter().map(|index| self.item_at(index)).collect()
    }

    /// Reads `stone` or `minecraft:lever[facing=west]`, in any letter case. Properties left out take their defaults.
    pub fn parse_state(&'static self, text: &str) -> Result<&'static State> {
        let text = text.to_ascii_lowercase();
        let Some((name, rest)) = text.split_once('[') else { return Ok(self.block(&text)?.default_state()) };
        let properties = rest.strip_suffix(']').with_context(|| format!("`{text}` lacks its closing ]"))?;
        self.block(name)?.default_state().with_text(properties).with_context(|| format!("in `{text}`"))
    }

    /// Reads a state that a biome, a tree or a structure places. Its text may be written for a block that a pack has since
    /// replaced, so the properties that the replacement lacks are left out.
    pub fn placed_state(&'static self, text: &str) -> Result<&'static State> {
        self.parse_state(text).or_else(|error| {
            let text = text.to_ascii_lowercase();
            let parts = text.strip_suffix(']').and_then(|text| text.split_once('['));
            let is_replaced = |name| self.blocks.find(name).is_ok_and(|index| self.blocks.source(index).is_replacement);
            let Some((name, properties)) = parts.filter(|&(name, _)| is_replaced(name)) else { return Err(error) };
            let plain = self.block(name)?.default_state();
            Ok(properties.split(',').fold(plain, |state, property| state.with_text(property).unwrap_or(state)))
        })
    }
}

/// The items of blocks first, and then the other items in the order of their files.
fn item_catalog(
    blocks: &Catalog<&'static Definition, Block>,
    definitions: &'static [Definition],
) -> Result<Catalog<ItemSource, Item>> {
    let mut sources = Vec::new();
    let mut indices = FxHashMap::default();
    for (index, name) in blocks.names().enumerate() {
        if blocks.source(index).get("item")?.unwrap_or(true) {
            indices.insert(name, sources.len());
            sources.push((name, ItemSource { block: Some(index), definition: None, places: Some(index) }));
        }
    }
    for definition in definitions {
        let places = definition.convert("places", |name: String| blocks.find(&name))?;
        match indices.get(definition.name.as_str()) {
            Some(&index) => {
                let source = &mut sources[index].1;
                source.definition = Some(definition);
                source.places = places.or(source.places);
            }
            None => sources.push((&definition.name, ItemSource { block: None, definition: Some(definition), places })),
        }
    }
    Ok(Catalog::new("item", sources.into_iter()))
}
