//! The records of a save. They are types of their own, so that the game's types can change while the format stays.
//!
//! bincode writes fields and variants by their order, not their names: a record that changes gets a new version, and
//! the type that was released moves to a module such as [`format_1`], with its upgrade.

mod block_entity;
mod blocks;
mod chunk_entities;
mod combat;
mod format_1;
mod history;
mod journal;
mod journey;
mod kept;
mod level;
mod members;
mod merchant;
mod mob;
mod origin;
mod packs;
mod place;
mod player;
mod step;
mod update;

use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::RecordKey;
use super::envelope::Record;
use crate::content::{Content, is_name};
pub use history::{HistoryRecord, StepRows};
pub use journal::{Journal, MAX_JOURNAL_ENTRIES};
pub use level::Level;
pub use members::{Member, Members};
pub use origin::{Origin, Seed};
pub(super) use packs::PackRecord;
pub use packs::{Era, PackList};
pub use step::StepRecord;

/// The longest name or text of a sign, in bytes.
const TEXT_LIMIT: usize = 1024;
/// Counters stay below this, and so never overflow.
const COUNTER_LIMIT: u64 = 1 << 60;

/// Something that is saved as one row.
pub trait Saved {
    type Record: Record + Serialize;

    fn record(&self, content: &'static Content) -> Self::Record;

    /// Rebuilds the value. The record may come from anyone, so this refuses whatever the game could not run with.
    fn restore(record: Self::Record, key: &RecordKey, content: &'static Content) -> Result<Box<Self>>;
}

/// Checks the length of a text, and replaces its control characters with spaces so that it is safe to show.
fn text(text: String) -> Result<String> {
    ensure!(text.len() <= TEXT_LIMIT, "it has a text of over {TEXT_LIMIT} bytes");
    Ok(text.replace(char::is_control, " "))
}

/// Checks the name of something that a pack may have defined.
fn name(name: String) -> Result<String> {
    ensure!(is_name(&name), "{name:.128?} is not a name");
    Ok(name)
}

/// Parses an enum's variant from its name.
fn named<T: FromStr>(name: &str) -> Result<T> {
    name.parse().ok().context("it names a choice that there is not")
}

fn counter(count: u64) -> Result<u64> {
    ensure!(count < COUNTER_LIMIT, "it has a count of {count}");
    Ok(count)
}
