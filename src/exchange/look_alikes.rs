//! Finding the game's nearest block or item to one that a file names.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use anyhow::{Result, ensure};
use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::color_match;
use crate::content::property::PropertyValue;
use crate::content::{Block, Content, Item, State, plain_name, split_state};

/// The longest name of a block, in bytes.
const MAX_NAME_BYTES: usize = 128;

/// The most dropped properties that are reported for one block.
const MAX_DROPPED: usize = 16;

/// Patterns, and the name that they stand for.
type Rule = (String, String);

/// The contents of `look-alikes.toml`, which explains each field.
#[derive(Deserialize)]
struct Rules {
    renamed: Vec<Rule>,
    kin: Vec<Rule>,
    shapes: Vec<String>,
    blocks: Vec<Rule>,
    items: Vec<Rule>,
    slots: BTreeMap<String, u32>,
    opaque_voxels: String,
    clear_voxels: String,
}

static RULES: LazyLock<Rules> =
    LazyLock::new(|| toml::from_str(include_str!("look-alikes.toml")).expect("the rules are built in, and tested"));

/// The state that a file's block has become.
#[derive(Clone)]
pub struct BlockMatch {
    pub state: &'static State,
    /// The file's name for the block, if the game has no such block.
    pub missing: Option<String>,
    /// The names of the file's properties whose values `state` does not keep.
    pub dropped: Vec<String>,
    /// Whether the block was the top of a door or a tall plant.
    pub is_upper_half: bool,
}

impl BlockMatch {
    pub fn exactly(state: &'static State) -> Self {
        Self { state, missing: None, dropped: Vec::new(), is_upper_half: false }
    }

    /// The block's name as the file has it.
    pub fn name(&self) -> &str {
        self.missing.as_deref().unwrap_or(&self.state.block.name)
    }
}

pub struct LookAlikes {
    pub content: &'static Content,
    found: FxHashMap<String, BlockMatch>,
}

impl LookAlikes {
    pub fn new(content: &'static Content) -> Self {
        Self { content, found: FxHashMap::default() }
    }

    /// The nearest state to a text such as `minecraft:oak_stairs[facing=east]`. The properties that the found block has
    /// too are kept.
    pub fn state(&mut self, text: &str) -> Result<BlockMatch> {
        let text = plain_name(text.trim());
        let (name, properties) = split_state(&text);
        let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"_:/.-".contains(&byte);
        let is_name = (1..=MAX_NAME_BYTES).contains(&name.len()) && name.bytes().all(is_allowed);
        ensure!(is_name, "{:?} is not the name of a block", name.chars().take(MAX_NAME_BYTES).collect::<String>());
        if !self.found.contains_key(name) {
            self.found.insert(name.to_owned(), self.find(name));
        }
        let mut found = self.found[name].clone();
        for (name, value) in properties {
            found.state = with_imported_value(found.state, name, value).unwrap_or(found.state);
            found.is_upper_half |= (name, value) == ("half", "upper");
            let is_kept = found
                .state
                .value_named(name)
                .is_some_and(|word| word == value || value == "true" && bool::parse(word) == Some(true));
            // A look-alike is already reported as a substitution, so its dropped properties are not, apart from
            // `waterlogged`.
            let matters = (found.missing.is_none() || name == "waterlogged") && !is_implied(name, value);
            if !is_kept && matters && found.dropped.len() < MAX_DROPPED {
                found.dropped.push(printable(name));
            }
        }
        Ok(found)
    }

    /// The nearest item that stacks as high, so that a comparator reads its container as before.
    pub fn item(&self, name: &str) -> Option<&'static Item> {
        let name = plain_name(name);
        let name = without_namespace(&name).get(..MAX_NAME_BYTES).unwrap_or(without_namespace(&name));
        let is_known = |name: &str| self.content.has_item(name);
        self.content.saved_item(&rewrite(&rewrite(name, &RULES.renamed, is_known), &RULES.items, is_known)).ok()
    }

    /// How many slots a container has in Minecraft, if that is fewer than a chest's.
    pub fn slots(container: &str) -> Option<u32> {
        RULES.slots.get(&plain_name(container)).copied()
    }

    /// The plain blocks that voxels are made of, with their colours.
    pub fn voxel_blocks(&self, is_clear: bool) -> Vec<(&'static State, [u8; 3])> {
        let patterns = if is_clear { &RULES.clear_voxels } else { &RULES.opaque_voxels };
        let blocks = self.content.blocks.iter().filter(|block| captures_of_any(patterns, &block.name).is_some());
        blocks.map(Block::default_state).map(|state| (state, state.color.rgb)).collect()
    }

    fn find(&self, full_name: &str) -> BlockMatch {
        let is_known = |name: &str| self.content.has_block(name);
        let name = rewrite(without_namespace(full_name), &RULES.renamed, is_known);
        let missing = (!is_known(&name) || full_name.contains(':')).then(|| full_name.to_owned());
        let name = rewrite(&name, &RULES.kin, is_known);
        let block = self.known(&name).or_else(|| self.same_shape(&name)).unwrap_or_else(|| self.by_rule(&name));
        BlockMatch { missing, ..BlockMatch::exactly(block.default_state()) }
    }

    fn known(&self, name: &str) -> Option<&'static Block> {
        if self.content.has_block(name) { self.content.block(name).ok() } else { None }
    }

    fn by_rule(&self, name: &str) -> &'static Block {
        let name = rewrite(name, &RULES.blocks, |name| self.content.has_block(name));
        self.known(&name).expect("the last rule matches every name")
    }

    /// The block of the same shape, such as a slab, that is nearest in family and colour to the material in `name`.
    fn same_shape(&self, name: &str) -> Option<&'static Block> {
        let (shape, stem) = RULES.shapes.iter().find_map(|shape| Some((shape, name.strip_suffix(shape)?)))?;
        let material = ["s", "_block", "_planks"].iter().find_map(|ending| self.known(&format!("{stem}{ending}")));
        let material = material.unwrap_or_else(|| self.by_rule(stem));
        let shaped = self.content.blocks.iter().filter(|block| block.name.ends_with(shape));
        let nearest = |same_family: bool| {
            let family = shaped.clone().filter(|block| !same_family || block.tool == material.tool);
            color_match::nearest(
                material.default_state().color.rgb,
                family.map(|block| (block, block.default_state().color.rgb)),
            )
        };
        nearest(true).or_else(|| nearest(false))
    }
}

/// `state` with a property as a file gives it. `None` if the block lacks the property or the value.
fn with_imported_value(state: &'static State, name: &str, value: &str) -> Option<&'static State> {
    let Ok(flag) = value.parse::<bool>() else { return state.with_value_named(name, value) };
    // Before Minecraft 1.16 the sides of a wall were flags, so a flag picks the first word that counts as 0 or as 1.
    let property = state.block.properties.iter().find(|property| property.name == name)?;
    let word = property.values.iter().find(|word| u8::parse(word) == Some(flag.into()))?;
    state.with_value_named(name, word)
}

fn without_namespace(name: &str) -> &str {
    name.rsplit(':').next().unwrap_or(name)
}

/// Applies each rule that matches in turn, until the name is known.
fn rewrite(name: &str, rules: &[Rule], is_known: impl Fn(&str) -> bool) -> String {
    let mut name = name.to_owned();
    let mut rules = rules.iter();
    while !is_known(&name) {
        let Some((stars, target)) = rules.find_map(|(from, to)| Some((captures_of_any(from, &name)?, to))) else {
            break;
        };
        let mut stars = stars.into_iter();
        let mut pieces = target.split('*');
        let first = pieces.next().unwrap_or_default().to_owned();
        name = pieces.fold(first, |text, piece| text + stars.next().unwrap_or_default() + piece);
    }
    name
}

fn captures_of_any<'a>(patterns: &str, name: &'a str) -> Option<Vec<&'a str>> {
    patterns.split_ascii_whitespace().find_map(|pattern| captures(pattern, name))
}

/// The text that each `*` of `pattern` stands for in `name`, matching as little as possible.
fn captures<'a>(pattern: &str, name: &'a str) -> Option<Vec<&'a str>> {
    let Some((start, pattern)) = pattern.split_once('*') else { return (pattern == name).then(Vec::new) };
    let (middle, end) = pattern.rsplit_once('*').map_or((None, pattern), |(middle, end)| (Some(middle), end));
    let mut rest = name.strip_prefix(start)?.strip_suffix(end)?;
    let mut stars = Vec::new();
    for piece in middle.into_iter().flat_map(|middle| middle.split('*')) {
        let (star, after) = rest.split_once(piece)?;
        stars.push(star);
        rest = after;
    }
    stars.push(rest);
    Some(stars)
}

/// Whether a property's value is the usual one, or follows from the neighbouring blocks.
fn is_implied(property: &str, value: &str) -> bool {
    matches!(value, "false" | "none" | "0" | "single") || property == "distance"
}

/// A name from a file, shortened and escaped so that it is safe to show.
pub fn printable(name: &str) -> String {
    name.chars().take(MAX_NAME_BYTES).flat_map(char::escape_default).collect()
}
