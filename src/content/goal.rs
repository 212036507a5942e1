//! The chain of goals that teaches the game.

use anyhow::{Result, ensure};

use super::block::Block;
use super::definition::Definition;
use super::item::Item;
use super::library::Library;
use super::names::index_of;

/// Something that a player does, which a goal can name as `did`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Activity {
    /// The player's shield has stopped an attack.
    Block,
    Breed,
    Brew,
    Drink,
    Enchant,
    Fish,
    Glide,
    Grapple,
    /// The player has hung a painting or an item frame.
    Hang,
    LightPortal,
    /// The player has come back from the End through its exit.
    LeaveTheEnd,
    OpenEndPortal,
    /// The player has used an anvil.
    Repair,
    Ride,
    Shear,
    /// The player has seen a siege of a village through to its end.
    SurviveSiege,
    ThrowEye,
    Trade,
    /// The player has traded with a villager of the highest rank.
    TradeWithMaster,
    UseGateway,
}

/// A goal is reached by any one of `have`, `place`, `day`, `shelter` and `implied_by`, and stays reached.
#[derive(Debug, PartialEq)]
pub struct Goal {
    pub name: String,
    /// The text that the HUD shows. An action's name in braces, such as `{dig}`, stands for its key.
    pub text: String,
    /// The goal is reached by carrying a total of `count` of these items.
    pub have: Vec<&'static Item>,
    pub count: u32,
    /// Unless this is empty, one of these must be carried beside `have`.
    pub also: Vec<&'static Item>,
    pub place: Option<&'static Block>,
    /// The goal is reached by living to the morning of this day.
    pub day: Option<u32>,
    /// The goal is reached by standing in a closed room with a light.
    pub shelter: bool,
    /// The name of a goal that cannot be reached without this one's work, such as a pickaxe for its logs.
    pub implied_by: Option<String>,
}

impl Goal {
    /// Whether the goal still lacks the item, for a player who carries `carried` of any list of items.
    pub fn asks_for(&self, item: &'static Item, carried: &dyn Fn(&[&'static Item]) -> u32) -> bool {
        (self.have.contains(&item) && carried(&self.have) < self.count)
            || (self.also.contains(&item) && carried(&self.also) == 0)
            || (self.place.is_some() && self.place == item.places)
    }

    pub(super) fn read(definition: &Definition, all: &[Definition], library: &'static Library) -> Result<Self> {
        let goal = Self {
            name: definition.name.clone(),
            text: definition.get("text")?.ok_or_else(|| definition.error("text", "it is missing"))?,
            have: definition.convert("have", |pattern: String| library.items_matching(&pattern))?.unwrap_or_default(),
            count: definition.number("count", 1..=2304)?.unwrap_or(1),
            also: definition.convert("also", |pattern: String| library.items_matching(&pattern))?.unwrap_or_default(),
            place: definition.convert("place", |name: String| library.block(&name))?,
            day: definition.get("day")?,
            shelter: definition.or_default("shelter")?,
            implied_by: definition.convert("implied_by", |name: String| {
                index_of(all.iter().map(|other| &other.name), "goal", &name)?;
                Ok(name)
            })?,
        };
        let can_be_reached = !goal.have.is_empty() || goal.place.is_some() || goal.day.is_some() || goal.shelter;
        ensure!(can_be_reached, definition.error("have", "a goal needs `have`, `place`, `day` or `shelter`"));
        Ok(goal)
    }
}
