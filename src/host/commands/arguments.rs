//! The words after a command's name, read one at a time.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use glam::DVec3;
use strum::VariantNames;

use super::CommandSpec;
use super::syntax::{FILTER, is_free_text};
use crate::content::{Block, Content, Item, State, plain_name, split_state};
use crate::host::editing::BlockFilter;
use crate::space::{BlockPos, Look, Region, WORLD_EDGE};

/// How far below and above the world a position may be.
const HEIGHTS: RangeInclusive<f64> = -1024.0..=4096.0;
/// After this many `#` in free text, the rest of the line is text too.
const MAX_HASHES: usize = 64;
/// Properties of Minecraft's blocks that make no difference here.
const IGNORED_PROPERTIES: [&str; 7] = ["distance", "occupied", "short", "snowy", "stage", "unstable", "waterlogged"];

/// The words of a line, without its comment. A `#` starts one, except where it starts a tag or lies within free text.
pub(super) fn words<'a>(line: &'a str, content: &Content) -> Result<Vec<&'a str>> {
    for (start, _) in line.match_indices('#').take(MAX_HASHES) {
        let before = split(&line[..start]);
        let stands_alone = line[start + 1..].chars().next().is_none_or(char::is_whitespace);
        let slot = before.split_first().and_then(|(name, given)| {
            let given: Vec<&str> = given.iter().copied().filter(|word| !is_own_selector(word)).collect();
            CommandSpec::named(name).ok()?.slots_after(&given).find(|&slot| slot == FILTER || is_free_text(slot))
        });
        if stands_alone || slot.is_none() {
            let comment = line[start..].trim_end();
            ensure!(
                !is_meant_as_filter(&before, &comment[1..], content),
                "`{comment}` cannot narrow that down: a tag goes only where a block is looked for, as in `fill … replace {comment}`"
            );
            return Ok(before);
        }
    }
    Ok(split(line))
}

/// Whether a comment is nothing but a tag, in a place where running without it would do more than was meant.
fn is_meant_as_filter(before: &[&str], comment: &str, content: &Content) -> bool {
    let Some(last) = before.iter().rfind(|word| !is_own_selector(word)).map(|word| plain_name(word)) else {
        return false;
    };
    let asks_for_filter =
        last.starts_with('#') || matches!(last.as_str(), "air" | "clear" | "keep" | "masked" | "replace");
    (asks_for_filter || comment.contains(':')) && content.block_tag(comment).is_ok()
}

/// Splits at spaces, except within the brackets of a block state. A leading `/` is dropped.
pub(super) fn split(line: &str) -> Vec<&str> {
    let line = line.trim().trim_start_matches('/');
    let mut in_brackets = false;
    let is_gap = |symbol: char| {
        in_brackets = symbol == '[' || in_brackets && symbol != ']';
        symbol.is_whitespace() && !in_brackets
    };
    line.split(is_gap).filter(|word| !word.is_empty()).collect()
}

/// Drops Minecraft's `@s` and `@p`, since a command acts on its caller anyway, and refuses its other selectors.
pub(super) fn without_selectors<'a>(words: &[&'a str]) -> Result<Vec<&'a str>> {
    let rest: Vec<&str> = words.iter().copied().filter(|word| !is_own_selector(word)).collect();
    if let Some(selector) = rest.iter().find(|word| word.starts_with('@')) {
        bail!("`{selector}` cannot be used: a command acts on whoever gives it, who may be written as @s or @p");
    }
    Ok(rest)
}

fn is_own_selector(word: &str) -> bool {
    matches!(word, "@s" | "@p")
}

pub(super) struct Arguments<'a> {
    pub words: &'a [&'a str],
    pub content: &'static Content,
    /// The caller's position and look, which `~` stands for.
    pub feet: DVec3,
    pub look: Look,
}

impl<'a> Arguments<'a> {
    pub fn left(&self) -> usize {
        self.words.len()
    }

    pub fn next_is_number(&self) -> bool {
        self.words.first().is_some_and(|word| word.parse::<f64>().is_ok())
    }

    pub fn word(&mut self) -> Result<&'a str> {
        self.words.split_off_first().copied().context("a word is missing at the end")
    }

    /// Takes all the words that are left as one text. Returns `None` if there are none.
    pub fn rest(&mut self) -> Option<String> {
        let words = std::mem::take(&mut self.words);
        if words.is_empty() { None } else { Some(words.join(" ")) }
    }

    /// What `read` gives, unless there are no more words.
    pub fn optional<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<Option<T>> {
        if self.words.is_empty() { Ok(None) } else { read(self).map(Some) }
    }

    /// Reads one of the words of `choices`, in any letter case, and returns its value.
    pub fn choice<T: Copy>(&mut self, choices: &[(&str, T)]) -> Result<T> {
        let word = self.word()?;
        let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
        found.map(|&(_, value)| value).with_context(|| {
            let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
            format!("`{word}` is not one of: {}", names.join(", "))
        })
    }

    pub fn variant<T: Copy + FromStr + VariantNames>(&mut self) -> Result<T> {
        self.choice(&T::VARIANTS.iter().filter_map(|&name| Some((name, name.parse().ok()?))).collect::<Vec<_>>())
    }

    pub fn number<T: FromStr + PartialOrd + Display>(&mut self, range: RangeInclusive<T>) -> Result<T> {
        let word = self.word()?;
        let number = word.parse().ok().filter(|number| range.contains(number));
        number.with_context(|| {
            format!("`{word}` is not a whole number from {} to the limit of {}", range.start(), range.end())
        })
    }

    /// Reads an optional count, which is 1 if it is left out.
    pub fn times(&mut self, limit: u32) -> Result<u32> {
        Ok(self.optional(|words| words.number(1..=limit))?.unwrap_or(1))
    }

    /// Reads a number, `~` for `base`, or `~N` for N more than `base`.
    fn relative(&mut self, base: f64) -> Result<f64> {
        let word = self.word()?;
        let number = match word.strip_prefix('~') {
            Some("") => Some(base),
            Some(offset) => offset.parse().ok().map(|offset: f64| base + offset),
            None => word.parse().ok(),
        };
        number.filter(|number| number.is_finite()).with_context(|| format!("`{word}` is not a number, ~ or ~N"))
    }

    fn horizontal(&mut self, base: f64) -> Result<f64> {
        let number = self.relative(base)?;
        ensure!(number.abs() <= WORLD_EDGE.into(), "x and z are limited to {WORLD_EDGE} either way");
        Ok(number)
    }

    fn point(&mut self) -> Result<DVec3> {
        let (x, y, z) = (self.horizontal(self.feet.x)?, self.relative(self.feet.y)?, self.horizontal(self.feet.z)?);
        ensure!(HEIGHTS.contains(&y), "y is limited to between {} and {}", HEIGHTS.start(), HEIGHTS.end());
        Ok(DVec3::new(x, y, z))
    }

    /// Reads a position where a body can be, which is any that is not below the world.
    pub fn place(&mut self) -> Result<DVec3> {
        let point = self.point()?;
        ensure!(point.y >= 0.0, "y {} is below the world, which starts at y 0", point.y);
        Ok(point)
    }

    pub fn direction(&mut self) -> Result<Look> {
        let (yaw, pitch) = (self.relative(self.look.yaw)?, self.relative(self.look.pitch)?);
        Ok(Look::new(yaw, pitch))
    }

    /// Reads a block's position, which may be above or below the world.
    pub fn block_pos(&mut self) -> Result<BlockPos> {
        self.point().map(BlockPos::containing)
    }

    /// Reads `X Z`, and returns the block at the bottom of that column.
    pub fn column(&mut self) -> Result<BlockPos> {
        Ok(BlockPos::containing(DVec3::new(self.horizontal(self.feet.x)?, 0.0, self.horizontal(self.feet.z)?)))
    }

    pub fn region(&mut self) -> Result<Region> {
        Ok(Region::between(self.block_pos()?, self.block_pos()?))
    }

    /// Reads an optional position, which is the caller's if it is left out.
    pub fn place_or_feet(&mut self) -> Result<DVec3> {
        Ok(self.optional(Self::place)?.unwrap_or(self.feet))
    }

    /// Reads a block state to be set. Those of [`IGNORED_PROPERTIES`] that the block lacks are left out, as in an import.
    pub fn state(&mut self) -> Result<&'static State> {
        let word = self.word()?.to_ascii_lowercase();
        ensure!(!word.contains('{'), "`{word}`: data in braces, such as what a chest holds, cannot be given");
        let Some((name, pairs)) = word.strip_suffix(']').and_then(|word| word.split_once('[')) else {
            return self.content.parse_state(&word);
        };
        let plain = self.content.block(name)?.default_state();
        let is_ignored =
            |property: &str| IGNORED_PROPERTIES.contains(&property) && plain.value_named(property).is_none();
        let matters = |pair: &&str| pair.split_once('=').is_none_or(|(property, _)| !is_ignored(property.trim()));
        self.content.parse_state(&format!("{name}[{}]", pairs.split(',').filter(matters).collect::<Vec<_>>().join(",")))
    }

    pub fn item(&mut self) -> Result<&'static Item> {
        self.content.item(self.word()?)
    }

    /// The same as [`Self::state`], with the names of the properties that are given.
    pub fn state_as_given(&mut self) -> Result<(&'static State, Vec<String>)> {
        let word = self.words.first().copied().unwrap_or_default().to_ascii_lowercase();
        Ok((self.state()?, split_state(&word).1.map(|(name, _)| name.to_owned()).collect()))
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
