//! The words after a command's name, read one at a time.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use glam::DVec3;
use strum::VariantNames;

use super::CommandSpec;
use super::syntax::{FILTER, is_free_text};
use crate::content::{Content, Item, plain_name};
use crate::sim::DAY_TICKS;
use crate::space::{BlockPos, Heights, Look, Region, WORLD_EDGE};
use crate::timing::TICKS_PER_SECOND;

/// How far below and above the world a position may be.
const HEIGHTS: RangeInclusive<f64> = -1024.0..=4096.0;
/// After this many `#` in free text, the rest of the line is text too.
const MAX_HASHES: usize = 64;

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

/// Refuses data in braces. The words are looked at before they are counted, since such data may have spaces in it.
pub(super) fn ensure_no_data(words: &[&str]) -> Result<()> {
    for word in words {
        if let Some((owner, data)) = word.split_once('{') {
            ensure!(
                data == "}",
                "`{owner}{{…}}`: data in braces, such as a chest's items or a sign's text, cannot be given"
            );
        }
    }
    Ok(())
}

fn is_own_selector(word: &str) -> bool {
    matches!(word, "@s" | "@p")
}

pub(super) struct Arguments<'a> {
    pub words: &'a [&'a str],
    pub content: &'static Content,
    pub heights: Heights,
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
        Ok(choices[self.index_among(choices.len(), &|index| choices[index].0)?].1)
    }

    pub fn variant<T: FromStr + VariantNames>(&mut self) -> Result<T> {
        let name = T::VARIANTS[self.index_among(T::VARIANTS.len(), &|index| T::VARIANTS[index])?];
        Ok(name.parse().ok().expect("a variant is parsed from its own name"))
    }

    /// Reads one of `count` names, in any letter case, and returns its index.
    fn index_among<'n>(&mut self, count: usize, name: &dyn Fn(usize) -> &'n str) -> Result<usize> {
        let word = self.word()?;
        let names: Vec<&str> = (0..count).map(name).collect();
        let found = names.iter().position(|name| name.eq_ignore_ascii_case(word));
        found.with_context(|| format!("`{word}` is not one of: {}", names.join(", ")))
    }

    pub fn number<T: FromStr + PartialOrd + Display>(&mut self, range: RangeInclusive<T>) -> Result<T> {
        let word = self.word()?;
        let number = word.parse().ok().filter(|number| range.contains(number));
        number.with_context(|| {
            format!("`{word}` is not a whole number from {} to the limit of {}", range.start(), range.end())
        })
    }

    /// A time as Minecraft writes it, in our ticks: a number of its ticks, or of seconds with `s` or days with `d`.
    pub fn duration(&mut self) -> Result<u32> {
        let word = self.word()?;
        let units = [('t', TICKS_PER_SECOND / 20), ('s', TICKS_PER_SECOND), ('d', DAY_TICKS)];
        let with_unit = units.iter().find_map(|&(suffix, ticks)| Some((word.strip_suffix(suffix)?, ticks)));
        let (number, unit) = with_unit.unwrap_or((word, units[0].1));
        let ticks = number.parse::<u32>().ok().filter(|&count| count > 0).and_then(|count| count.checked_mul(unit));
        ticks.with_context(|| format!("`{word}` is not a duration such as 6000, 300s or 2d"))
    }

    /// Reads an optional count, which is 1 if it is left out.
    pub fn times(&mut self, limit: u32) -> Result<u32> {
        Ok(self.optional(|words| words.number(1..=limit))?.unwrap_or(1))
    }

    /// Reads a number, `~` for `base`, or `~N` for N more than `base`.
    fn relative(&mut self, base: f64) -> Result<f64> {
        let word = self.word()?;
        ensure!(!word.starts_with('^'), "`{word}`: coordinates with ^ cannot be used; ~ counts along x, y and z");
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
        let bottom = self.heights.bottom();
        ensure!(point.y >= bottom.into(), "y {} is below the world, which starts at y {bottom}", point.y);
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

    /// Reads `X Z`, and returns the block there at y 0.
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

    pub fn item(&mut self) -> Result<&'static Item> {
        self.content.item(self.word()?)
    }
}
