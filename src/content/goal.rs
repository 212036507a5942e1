//! The chain of goals that teaches the game.

use anyhow::{Result, ensure};

use super::block::Block;
use super::definition::Definition;
use super::item::Item;
use super::names::NameIndex;

/// A goal is reached by any one of `have`, `place` and `day`, and stays reached.
#[derive(Debug, PartialEq)]
pub struct Goal {
    pub name: String,
    /// The text that the HUD shows. An action's name in braces, such as `{dig}`, stands for its key.
    pub text: String,
    /// The goal is reached by carrying a total of `count` of these items.
    pub have: Vec<&'static Item>,
    pub count: u32,
    pub place: Option<&'static Block>,
    /// The goal is reached by living to the morning of this day.
    pub day: Option<u32>,
}

impl Goal {
    pub(super) fn read(definition: &Definition, names: &NameIndex) -> Result<Self> {
        let goal = Self {
            name: definition.name.clone(),
            text: definition.get("text")?.ok_or_else(|| definition.error("text", "it is missing"))?,
            have: definition.convert("have", |pattern: String| names.items_matching(&pattern))?.unwrap_or_default(),
            count: definition.number("count", 1..=2304)?.unwrap_or(1),
            place: definition.convert("place", |name: String| names.block(&name))?,
            day: definition.get("day")?,
        };
        let can_be_reached = !goal.have.is_empty() || goal.place.is_some() || goal.day.is_some();
        ensure!(can_be_reached, definition.error("have", "a goal needs `have`, `place` or `day`"));
        Ok(goal)
    }
}
