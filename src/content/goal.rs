//! The advancements: a tree of goals that teaches the game.

use anyhow::{Result, ensure};
use serde::Deserialize;

use super::block::Block;
use super::definition::Definition;
use super::item::Item;
use super::library::Library;
use super::names::{index_of, label};
use crate::space::DimensionId;

/// Something that a player does, which a goal can name as `did`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Activity {
    /// The player's shield has stopped an attack.
    Block,
    Breed,
    Brew,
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

/// A goal is reached by meeting any one of its conditions, and stays reached.
#[derive(Debug, PartialEq)]
pub struct Goal {
    pub name: String,
    /// What the tree of advancements calls the goal.
    pub title: String,
    /// The text that the HUD shows. An action's name in braces, such as `{dig}`, stands for its key.
    pub text: String,
    /// What the tree says besides `text`, written in the same way.
    pub help: String,
    /// The index of the earlier goal that this one hangs from in the tree.
    pub parent: Option<usize>,
    /// The HUD follows the goal unasked only once all the goals that are not optional have been reached.
    pub is_optional: bool,
    /// The HUD passes over the goal in land that has no villages, dungeons and strongholds of pieces.
    pub needs_natural_land: bool,
    /// The name of a structure that the HUD points to.
    pub leads_to: Option<String>,
    /// The goal is reached by carrying or wearing a total of `count` of these items.
    pub have: Vec<&'static Item>,
    pub count: u32,
    /// Unless this is empty, one of these must be carried beside `have`.
    pub also: Vec<&'static Item>,
    pub place: Option<&'static Block>,
    /// The goal is reached by living to the morning of this day.
    pub day: Option<u32>,
    /// The goal is reached by standing in a closed room with a light.
    pub shelter: bool,
    /// The names of mobs, of which one is to be slain or tamed.
    pub slay: Vec<String>,
    pub tame: Vec<String>,
    pub did: Option<Activity>,
    /// The goal is reached by being in this dimension or, with `near`, by being near that block there.
    pub dimension: Option<DimensionId>,
    pub near: Option<&'static Block>,
    /// The goal is reached with this level of experience.
    pub level: Option<u32>,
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
        let find = |name: &str| index_of(all.iter().map(|other| &other.name), "goal", name);
        let words =
            |key| definition.get::<String>(key).map(|text| text.map(|text| text.replace(char::is_control, " ")));
        let goal = Self {
            name: definition.name.clone(),
            title: words("title")?.unwrap_or_else(|| label(&definition.name)),
            text: words("text")?.ok_or_else(|| definition.error("text", "it is missing"))?,
            help: words("help")?.unwrap_or_default(),
            parent: definition.convert("after", |name: String| {
                let parent = find(&name)?;
                ensure!(parent < find(&definition.name)?, "`{name}` must be defined before it");
                Ok(parent)
            })?,
            is_optional: definition.or_default("optional")?,
            needs_natural_land: definition.or_default("natural")?,
            leads_to: definition.get("leads_to")?,
            have: definition.convert("have", |pattern: String| library.items_matching(&pattern))?.unwrap_or_default(),
            count: definition.number("count", 1..=2304)?.unwrap_or(1),
            also: definition.convert("also", |pattern: String| library.items_matching(&pattern))?.unwrap_or_default(),
            place: definition.convert("place", |name: String| library.block(&name))?,
            day: definition.get("day")?,
            shelter: definition.or_default("shelter")?,
            slay: definition.list("slay")?,
            tame: definition.list("tame")?,
            did: definition.get("did")?,
            dimension: definition.convert("dimension", |name: String| {
                let names = DimensionId::ALL.map(|dimension| dimension.to_string());
                Ok(DimensionId::ALL[index_of(names.iter(), "dimension", &name)?])
            })?,
            near: definition.convert("near", |name: String| library.block(&name))?,
            level: definition.get("level")?,
            implied_by: definition.convert("implied_by", |name: String| find(&name).map(|_| name))?,
        };
        let problem = "a goal needs `have`, `place`, `day` or `shelter`, or `slay`, `tame`, `did`, `dimension`, `near` or `level`";
        ensure!(goal.can_be_reached(), definition.error("have", problem));
        Ok(goal)
    }

    fn can_be_reached(&self) -> bool {
        let has_list = !self.have.is_empty() || !self.slay.is_empty() || !self.tame.is_empty();
        let has_place = self.place.is_some() || self.dimension.is_some() || self.near.is_some();
        has_list || has_place || self.day.is_some() || self.shelter || self.did.is_some() || self.level.is_some()
    }
}
