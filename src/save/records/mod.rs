//! The records of a save. They are types of their own, so that the game's types can change while the format stays.
//!
//! bincode writes fields and variants by their order, not their names: a record that changes gets a new version, and
//! the type that was released moves to a module such as [`format_1`], with its upgrade.

mod block_entity;
mod blocks;
mod chunk_entities;
mod format_1;
mod history;
mod level;
mod members;
mod mob;
mod origin;
mod packs;
mod place;
mod player;
mod step;
mod update;

use std::str::FromStr;

use anyhow::{Context, Result, ensure};

use super::Key;
use super::envelope::Record;
use crate::content::Content;
pub use history::{HistoryRecord, StepRows};
pub use level::Level;
pub use members::{Member, Members};
pub use origin::{Origin, Seed};
pub(super) use packs::PackRecord;
pub use packs::{Era, PackList};
pub use step::StepRecord;

/// In bytes, for a name or for what is written on a sign.
const TEXT_LIMIT: usize = 1024;
/// Counters stay below this, and so never overflow.
const COUNTER_LIMIT: u64 = 1 << 60;

/// Something that is saved as one row.
pub trait Saved {
    type Record: Record;

    fn record(&self, content: &'static Content) -> Self::Record;

    /// The record may come from anyone: this refuses whatever the game could not go on with.
    fn restore(record: Self::Record, key: &Key, content: &'static Content) -> Result<Box<Self>>;
}

/// Text that can be shown.
fn text(text: String) -> Result<String> {
    ensure!(text.len() <= TEXT_LIMIT, "it has a text of over {TEXT_LIMIT} bytes");
    Ok(text.replace(char::is_control, " "))
}

/// One of an enumeration, by its name.
fn named<T: FromStr>(name: &str) -> Result<T> {
    name.parse().ok().context("it names a choice that there is not")
}

fn counter(count: u64) -> Result<u64> {
    ensure!(count < COUNTER_LIMIT, "it has a count of {count}");
    Ok(count)
}
