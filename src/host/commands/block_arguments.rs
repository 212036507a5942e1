//! The arguments that name blocks: mixtures to set, and filters to look for.

use anyhow::{Context, Result, ensure};

use super::arguments::Arguments;
use crate::content::{Block, State, is_foreign_name, split_state};
use crate::host::editing::{BlockFilter, ForeignFilter, Mixture, MixturePart};

/// Whether a name has a namespace that is not `minecraft`, nor a slip in typing it.
fn is_of_a_mod(name: &str) -> bool {
    is_foreign_name(name) && name.split(':').next().is_some_and(|space| strsim::osa_distance(space, "minecraft") > 2)
}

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
        Ok(MixturePart { state: self.content.parse_state(block)?, given, weight })
    }

    /// Reads a block or a `#tag`. It matches every state or, given properties, the states that have them.
    pub fn filter(&mut self) -> Result<BlockFilter> {
        let word = self.word()?.to_ascii_lowercase();
        if is_of_a_mod(split_state(&word).0) {
            return Ok(BlockFilter::Foreign(ForeignFilter { content: self.content, text: word }));
        }
        let blocks: Vec<&Block> = match word.strip_prefix('#') {
            None if self.content.parse_state(&word)? == self.content.air() => self.blocks_tagged("air")?,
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
        let candidates = self.content.block_names().filter(|name| tag.may_contain(name));
        let mut blocks: Vec<&Block> = candidates.map(|name| self.content.block(name)).collect::<Result<_>>()?;
        blocks.retain(|block| tag.contains(block));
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
