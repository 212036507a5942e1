//! A kind of block, and what all its states share.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use anyhow::{Result, ensure};
use serde::Deserialize;

use super::behaviour::Behaviour;
use super::definition::Definition;
use super::item::{Item, ToolKind};
use super::loot::Loot;
use super::property_definition::{KnownProperties, PropertyDefinition};
use super::state::State;

/// Something that is true of a block, which rules ask about in place of its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tag {
    /// Drops when there is nothing under it.
    Falls,
    /// Gives way to a block that is placed in it.
    Replaceable,
    Climbable,
    Soil,
    Sandy,
    Tilled,
    /// Keeps leaves alive.
    Log,
    Water,
    Lava,
    /// Hurts whatever touches it.
    Prickly,
    Slippery,
    /// Allows the recipes that need a table.
    Workbench,
    /// A piston that pulls.
    Sticky,
    /// No piston moves it.
    Immovable,
    /// Does not carry redstone power, although it is a full opaque cube.
    Insulating,
    /// A button that stays down for longer, or a plate that items press.
    Wooden,
    /// A door or hatch that only redstone opens.
    Locked,
    /// No explosion breaks it.
    Blastproof,
}

/// What a block needs next to it in order to stay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Support {
    #[default]
    None,
    /// The block below: one with a tag in `stands_on`, or if that is empty any with a firm top.
    Floor,
    /// The block behind its `facing`.
    Wall,
    /// The floor, wall or ceiling, as its `face` says.
    Attached,
}

/// Which way `facing` points when a player places the block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Orient {
    #[default]
    Toward,
    Away,
}

/// How a block is related to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BlockLink {
    /// What is placed in its stead against a wall.
    Wall,
    /// What it turns back into when smothered or dried out.
    Reverts,
    /// What a hoe makes of it.
    Tilled,
    /// A piston's head.
    Head,
    /// What a source of this fluid becomes where it meets water.
    Quenched,
    /// What its flow becomes beside water.
    Cooled,
    /// What water becomes when this fluid pours onto it.
    Poured,
}

#[derive(Debug, Default)]
pub struct Block {
    pub name: String,
    /// Sorted by name.
    pub properties: Vec<PropertyDefinition>,
    pub behaviour: Behaviour,
    pub support: Support,
    pub stands_on: Vec<Tag>,
    pub orient: Orient,
    /// A bare hand digs it in 1.5 times this many seconds, if no tool is needed. `None` cannot be dug.
    pub hardness: Option<f32>,
    /// What digs it faster.
    pub tool: Option<ToolKind>,
    /// The lowest tier of `tool` that gets its drops; 0 if a bare hand does.
    pub tier: u8,
    /// The tree that a sapling grows into.
    pub tree: Option<String>,
    /// It stands in for a block of a pack that is not loaded.
    pub is_unknown: bool,
    pub(super) known_properties: KnownProperties,
    pub(super) tags: u32,
    pub(super) states: OnceLock<&'static [State]>,
    pub(super) relations: OnceLock<Relations>,
}

/// What can be filled in only once every block and item exists.
#[derive(Default)]
pub(super) struct Relations {
    pub links: BTreeMap<BlockLink, &'static Block>,
    pub item: Option<&'static Item>,
    pub loot: Loot,
}

impl std::fmt::Debug for Relations {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        // Blocks and items refer to each other in cycles.
        f.write_str("..")
    }
}

impl Block {
    pub(super) fn read(definition: &Definition) -> Result<Self> {
        let hardness = definition.number("hardness", -1.0..=1000.0)?.unwrap_or(1.0);
        let tags: Vec<Tag> = definition.list("tags")?;
        let properties = definition.convert("properties", PropertyDefinition::read_all)?.unwrap_or_default();
        let known_properties = KnownProperties::among(&properties);
        let behaviour = definition.convert("behaviour", |behaviour: Behaviour| {
            let missing =
                behaviour.required_properties().iter().filter(|&&name| known_properties.place(name).is_none());
            let missing: Vec<&str> = missing.map(Into::into).collect();
            ensure!(missing.is_empty(), "it needs these in `properties`: {}", missing.join(", "));
            Ok(behaviour)
        })?;
        Ok(Self {
            name: definition.name.clone(),
            properties,
            known_properties,
            behaviour: behaviour.unwrap_or_default(),
            support: definition.or_default("support")?,
            stands_on: definition.list("stands_on")?,
            orient: definition.or_default("orient")?,
            hardness: (hardness >= 0.0).then_some(hardness),
            tool: definition.get("tool")?,
            tier: definition.number("tier", 0..=4)?.unwrap_or(0),
            tree: definition.get("tree")?,
            tags: tags.into_iter().fold(0, |bits, tag| bits | 1 << tag as u32),
            ..Self::default()
        })
    }

    #[inline]
    pub fn has(&self, tag: Tag) -> bool {
        self.tags >> tag as u32 & 1 == 1
    }

    #[inline]
    pub fn states(&self) -> &'static [State] {
        self.states.get().expect("a block is given its states before it is handed out")
    }

    pub fn default_state(&self) -> &'static State {
        &self.states()[0]
    }

    pub fn link(&self, link: BlockLink) -> Option<&'static Block> {
        self.relations.get()?.links.get(&link).copied()
    }

    /// The item that places it.
    pub fn item(&self) -> Option<&'static Item> {
        self.relations.get()?.item
    }

    /// What it leaves when it is broken with a good enough tool.
    pub fn loot(&'static self) -> &'static Loot {
        &self.relations.get_or_init(Relations::default).loot
    }

    /// Its name as the HUD shows it: `Oak Log`.
    pub fn label(&self) -> String {
        label(&self.name)
    }
}

impl PartialEq for Block {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Block {}

pub(super) fn label(name: &str) -> String {
    let words = name.split('_').filter(|word| !word.is_empty()).map(|word| match word {
        "tnt" => word.to_ascii_uppercase(),
        _ => word[..1].to_ascii_uppercase() + &word[1..],
    });
    words.collect::<Vec<_>>().join(" ")
}
