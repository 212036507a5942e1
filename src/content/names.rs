//! Finding textures, blocks and items by name, with suggestions for a name that is misspelt.

use anyhow::{Context, Error, Result, anyhow, ensure};
use rustc_hash::{FxHashMap, FxHashSet};

use super::block::Block;
use super::block_tag::BlockTag;
use super::item::Item;
use super::state::State;
use super::texture::Texture;

/// The textures, blocks and items by name. They are loaded first, and all other definitions refer to them through this.
#[derive(Default)]
pub(super) struct NameIndex {
    pub textures: FxHashMap<&'static str, &'static Texture>,
    pub blocks: FxHashMap<&'static str, &'static Block>,
    pub items: FxHashMap<&'static str, &'static Item>,
    /// The items in their order, which decides the order of a pattern's matches.
    pub item_list: &'static [Item],
    pub block_tags: &'static [BlockTag],
}

impl NameIndex {
    pub fn texture(&self, name: &str) -> Result<&'static Texture> {
        find(&self.textures, "texture", name)
    }

    pub fn block(&self, name: &str) -> Result<&'static Block> {
        find(&self.blocks, "block", name)
    }

    pub fn item(&self, name: &str) -> Result<&'static Item> {
        find(&self.items, "item", name)
    }

    /// The items that `stick`, `*_planks`, `#wool` or several such joined by `|` stand for, each of them once.
    pub fn items_matching(&self, pattern: &str) -> Result<Vec<&'static Item>> {
        let mut items = Vec::new();
        for part in pattern.split('|') {
            if let Some(ending) = part.strip_prefix('*') {
                items.extend(self.item_list.iter().filter(|item| item.name.ends_with(ending)));
            } else if let Some(name) = part.strip_prefix('#') {
                let name = plain_name(name);
                let tag = &self.block_tags[index_of(self.block_tags.iter().map(|tag| &tag.name), "tag", &name)?];
                items.extend(self.item_list.iter().filter(|item| item.places.is_some_and(|block| tag.contains(block))));
            } else {
                items.push(self.item(part)?);
            }
        }
        let mut seen = FxHashSet::default();
        items.retain(|&item| seen.insert(item.name.as_str()));
        ensure!(!items.is_empty(), "no item matches `{pattern}`");
        Ok(items)
    }

    /// Reads `stone` or `minecraft:lever[facing=west]`, in any letter case. Properties left out take their defaults.
    pub fn parse_state(&self, text: &str) -> Result<&'static State> {
        let text = text.to_ascii_lowercase();
        let Some((name, rest)) = text.split_once('[') else { return Ok(self.block(&text)?.default_state()) };
        let properties = rest.strip_suffix(']').with_context(|| format!("`{text}` lacks its closing ]"))?;
        self.block(name)?.default_state().with_text(properties).with_context(|| format!("in `{text}`"))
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
pub(super) fn index_of<'a>(mut names: impl Iterator<Item = &'a String>, kind: &str, name: &str) -> Result<usize> {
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
    Err(unknown_name(kind, name, names.keys().copied()))
}

/// The error for a `name` that is not among the `known` names of a `kind` of thing. It suggests names that contain
/// `name` from the start of a word, or are one or two typing mistakes away from it.
pub fn unknown_name<'a>(kind: &str, name: &str, known: impl Iterator<Item = &'a str>) -> Error {
    let plain = plain_name(name);
    let word = format!("_{plain}");
    let slips = (plain.len() / 4).min(2);
    let is_close = |known: &&str| {
        known.starts_with(&plain)
            || known.contains(&word)
            || known.len().abs_diff(plain.len()) <= slips && strsim::osa_distance(known, &plain) <= slips
    };
    let mut close: Vec<&str> = known.filter(is_close).collect();
    close.sort_by_key(|known| (known.len(), *known));
    close.truncate(4);
    match close[..] {
        [] => anyhow!("there is no {kind} `{name}`"),
        _ => anyhow!("there is no {kind} `{name}`; perhaps {}", close.join(", ")),
    }
}
