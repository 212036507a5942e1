//! The arguments that name blocks: mixtures to set, and filters to look for.

use anyhow::{Context, Result, ensure};

use super::arguments::Arguments;
use crate::content::{Block, State, split_state};
use crate::host::editing::{BlockFilter, Mixture, MixturePart};

/// Properties of Minecraft's blocks that make no difference here.
const IGNORED_PROPERTIES: [&str; 7] = ["distance", "occupied", "short", "snowy", "stage", "unstable", "waterlogged"];

/// Splits a mixture at its commas, except within the brackets of a block state.
pub(super) fn mixture_parts(word: &str) -> impl Iterator<Item = &str> {
    let mut in_brackets = false;
    word.split(move |symbol: char| {
        in_brackets = symbol == '[' || in_brackets && symbol != ']';
        symbol == ',' && !in_brackets
    })
}

impl Arguments<'_> {
    /// Reads the blocks to be set: `stone`, `stone,dirt` or `70%stone,30%andesite`.
    pub fn mixture(&mut self) -> Result<Mixture> {
        let word = self.word()?.to_ascii_lowercase();
        Mixture::new(mixture_parts(&word).map(|part| self.mixture_part(part)).collect::<Result<_>>()?)
    }

    /// As in WorldEdit, a part with no share has a weight of 1.
    fn mixture_part(&self, text: &str) -> Result<MixturePart> {
        let (share, block) = text.split_once('%').unwrap_or(("1", text));
        let weight = share.parse().ok().filter(|weight: &f64| weight.is_finite() && *weight >= 0.0);
        let weight = weight.with_context(|| format!("`{share}%` is not a share, such as 70%"))?;
        ensure!(!block.is_empty(), "a block is missing from the mixture, which is written as 70%stone,30%andesite");
        let block = block.strip_suffix("{}").unwrap_or(block);
        let given = split_state(block).1.map(|(name, _)| name.to_owned()).collect();
        Ok(MixturePart { state: self.state(block)?, given, weight })
    }

    /// Those of [`IGNORED_PROPERTIES`] that the block lacks are left out, as in an import.
    fn state(&self, text: &str) -> Result<&'static State> {
        let Some((name, pairs)) = text.strip_suffix(']').and_then(|text| text.split_once('[')) else {
            return self.content.parse_state(text);
        };
        let plain = self.content.block(name)?.default_state();
        let is_ignored =
            |property: &str| IGNORED_PROPERTIES.contains(&property) && plain.value_named(property).is_none();
        let matters = |pair: &&str| pair.split_once('=').is_none_or(|(property, _)| !is_ignored(property.trim()));
        self.content.parse_state(&format!("{name}[{}]", pairs.split(',').filter(matters).collect::<Vec<_>>().join(",")))
    }

    /// Reads a block or a `#tag`. It matches every state or, given properties, the states that have them.
    pub fn filter(&mut self) -> Result<BlockFilter> {
        let word = self.word()?.to_ascii_lowercase();
        let blocks: Vec<&Block> = match word.strip_prefix('#') {
            None => vec![self.content.parse_state(&word)?.block],
            Some(tag) => self.blocks_tagged(tag)?,
        };
        let agrees = |state: &&State| split_state(&word).1.all(|(name, value)| state.value_named(name) == Some(value));
        Ok(BlockFilter::of(blocks.into_iter().flat_map(Block::states).filter(agrees)))
    }

    /// The blocks of a tag, given as `logs` or `logs[axis=x]`. At least one of them must have those properties.
    fn blocks_tagged(&self, text: &str) -> Result<Vec<&'static Block>> {
        let (name, properties) = text.split_at(text.find('[').unwrap_or(text.len()));
        let tag = self.content.block_tag(name)?;
        let blocks: Vec<&Block> = self.content.blocks.iter().filter(|block| tag.contains(block)).collect();
        let mut first_error = None;
        for block in &blocks {
            match self.content.parse_state(&format!("{}{properties}", block.name)) {
                Ok(_) => return Ok(blocks),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        match first_error {
            Some(error) => Err(error),
            None => Ok(blocks),
        }
    }
}
