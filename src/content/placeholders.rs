//! Stand-ins for what a save or a build names and nothing loaded defines. Each keeps its name, and is saved unchanged.
//!
//! A name with a namespace is *foreign*: it is of a mod, or of a newer Minecraft. Any other is of a missing pack.

use std::sync::{MutexGuard, PoisonError};

use anyhow::{Context, Result, ensure};
use rustc_hash::FxHashMap;

use super::block::{Block, Foreign};
use super::definition::is_name;
use super::enchantment::Enchantment;
use super::item::Item;
use super::library::MAX_DEFINED_STATES;
use super::look_alikes;
use super::mob::Species;
use super::names::{is_foreign_name, split_state};
use super::property_definition::PropertyDefinition;
use super::registry::Content;
use super::rotation::transformed_property;
use super::state::State;
use crate::sorting::sort_by;
use crate::space::Symmetry;

const MAX_STATES: usize = (1 << u16::BITS) - MAX_DEFINED_STATES;
const MAX_ITEMS: usize = 16_384;
const MAX_SPECIES: usize = 8192;
/// Imports and edits leave room for this many placeholders of each kind, for the parts of the save that are not loaded.
const RESERVE: usize = 4096;
/// The longest text of a state, in bytes.
const MAX_TEXT: usize = 1024;

#[derive(Default)]
pub(super) struct Placeholders {
    enchantments: Vec<&'static Enchantment>,
    states: FxHashMap<String, &'static State>,
    items: FxHashMap<&'static str, &'static Item>,
    species: FxHashMap<&'static str, &'static Species>,
}

impl Content {
    /// The state that [`State::saved_text`] names. If nothing defines it, this is a placeholder.
    pub fn saved_state(&self, text: &str) -> Result<&'static State> {
        self.state_or_placeholder(text, MAX_STATES)
    }

    /// The state that stands for `somemod:pipe[axis=x]`. `data_version` is that of the Minecraft that has the block.
    pub fn foreign_state(
        &self,
        name: &str,
        properties: &[(&str, &str)],
        data_version: Option<i32>,
    ) -> Result<&'static State> {
        let mut pairs: Vec<String> = properties.iter().map(|(name, value)| format!("{name}={value}")).collect();
        sort_by(&mut pairs, Ord::cmp);
        let pairs = if pairs.is_empty() { String::new() } else { format!("[{}]", pairs.join(",")) };
        let version = data_version.map_or(String::new(), |version| format!("@{version}"));
        self.state_or_placeholder(&format!("{name}{pairs}{version}"), MAX_STATES - RESERVE)
    }

    /// A state turned or mirrored with its build, even if it is foreign.
    pub fn transformed(&self, state: &'static State, symmetry: Symmetry) -> &'static State {
        let Some(Foreign { data_version, .. }) = state.block.foreign else { return state.transformed(symmetry) };
        let images: Vec<_> =
            state.properties().map(|(name, value)| transformed_property(name, value, symmetry)).collect();
        let images: Vec<_> = images.iter().map(|(name, value)| (*name, value.as_str())).collect();
        self.foreign_state(&state.block.name, &images, data_version).unwrap_or(state)
    }

    fn state_or_placeholder(&self, text: &str, limit: usize) -> Result<&'static State> {
        let (state_text, version) =
            text.split_once('@').map_or((text, None), |(state, version)| (state, Some(version)));
        let (name, properties) = split_state(state_text);
        if self.has_block(name.strip_prefix("minecraft:").unwrap_or(name))
            && let Ok(state) = self.parse_state(state_text)
        {
            return Ok(state);
        }
        let states = &mut self.placeholders().states;
        if let Some(state) = states.get(text) {
            return Ok(state);
        }
        let is_foreign = is_foreign_name(name);
        let are_words = state_text.split_terminator(['[', '=', ',', ']']).skip(1).all(is_name);
        let not_a_block = || format!("{text:.128?} is not a block");
        ensure!(text.len() <= MAX_TEXT && (is_foreign || is_name(name)) && are_words, not_a_block());
        let data_version = version.map(str::parse).transpose().ok().with_context(not_a_block)?;
        ensure!(states.len() < limit, "there are more than {limit} states of unknown blocks");

        let properties = properties.map(|(name, value)| PropertyDefinition::fixed(name, value)).collect();
        let mut block = Block { name: name.to_owned(), properties, is_unknown: true, ..Block::default() };
        let model = if is_foreign { look_alikes::find(self, state_text) } else { self.parse_state("unknown")? };
        if is_foreign {
            block.foreign = Some(Foreign { data_version, look_alike: model.block });
            block.hardness = model.block.hardness.or(Some(1.0));
            block.tool = model.block.tool;
        }
        let block: &'static Block = Box::leak(Box::new(block));
        self.library.publish(block, vec![State { id: self.library.take_ids(1), block, variant: 0, ..model.clone() }]);
        states.insert(text.to_owned(), block.default_state());
        Ok(block.default_state())
    }

    /// The item that a save names, or a placeholder of that name which does nothing.
    pub fn saved_item(&self, name: &str) -> Result<&'static Item> {
        self.item_or_placeholder(name, MAX_ITEMS)
    }

    /// Like [`Self::saved_item`], for an item that is new to the world.
    pub fn imported_item(&self, name: &str) -> Result<&'static Item> {
        self.item_or_placeholder(name, MAX_ITEMS - RESERVE)
    }

    fn item_or_placeholder(&self, name: &str, limit: usize) -> Result<&'static Item> {
        if self.has_item(name) {
            return self.item(name);
        }
        let items = &mut self.placeholders().items;
        if let Some(item) = items.get(name) {
            return Ok(item);
        }
        ensure!(is_name(name) || is_foreign_name(name), "{name:.128?} is not an item");
        ensure!(items.len() < limit, "there are too many unknown items");
        let item: &'static Item = Box::leak(Box::new(Item::plain(name)));
        items.insert(&item.name, item);
        Ok(item)
    }

    /// The species that a save names, or a placeholder of that name which does nothing.
    pub fn saved_species(&self, name: &str) -> Result<&'static Species> {
        let unknown = &mut self.placeholders().species;
        if let Some(known) = self.species().iter().find(|species| species.name == name).or(unknown.get(name).copied()) {
            return Ok(known);
        }
        ensure!(is_name(name), "{name:?} is not a mob");
        ensure!(unknown.len() < MAX_SPECIES, "there are too many unknown mobs");
        let species: &'static Species = Box::leak(Box::new(Species::unknown(name)));
        unknown.insert(&species.name, species);
        Ok(species)
    }

    /// The enchantment that a save names, or a placeholder of that name which does nothing.
    pub fn saved_enchantment(&self, name: &str) -> Result<&'static Enchantment> {
        let defined = self.enchantments().iter().find(|enchantment| enchantment.name == name);
        let unknown = &mut self.placeholders().enchantments;
        if let Some(known) = defined.or(unknown.iter().copied().find(|enchantment| enchantment.name == name)) {
            return Ok(known);
        }
        ensure!(is_name(name), "{name:.128?} is not an enchantment");
        ensure!(unknown.len() < Self::MAX_ENCHANTMENTS, "there are too many unknown enchantments");
        Ok(*unknown.push_mut(Box::leak(Box::new(Enchantment::unknown(name)))))
    }

    fn placeholders(&self) -> MutexGuard<'_, Placeholders> {
        self.placeholders.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
