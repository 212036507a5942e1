//! A kind of block, and what all its states share.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use anyhow::{Result, ensure};
use serde::Deserialize;

use super::behaviour::Behaviour;
use super::definition::Definition;
use super::item::{Item, ToolKind};
use super::library::Library;
use super::loot::Loot;
use super::material::SoundMaterial;
use super::mechanics::Mechanics;
use super::names::label;
use super::property_definition::{KnownProperties, PropertyDefinition};
use super::registry::VERIFIED;
use super::state::State;
use super::tag::Tag;

/// The most slots in a container, which is as many as a chest has.
const MAX_SLOTS: u8 = 27;

/// The kind of offers that a block makes when it is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Workstation {
    Enchanting,
    Anvil,
    Brewing,
    Smithing,
}

/// The neighbour that a block needs in order not to break.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Support {
    #[default]
    None,
    /// The block below must have a tag in `stands_on` or, if that list is empty, a firm top.
    Floor,
    /// The supporting block is behind the block's `facing`.
    Wall,
    /// The supporting block is the floor, a wall or the ceiling, as the `face` property says.
    Attached,
    /// The block hangs from a firm underside, or from another block that hangs in this way.
    Ceiling,
    /// The block stands or hangs as its `vertical_direction` says, on a firm side or on another that points its way.
    Vertical,
}

/// Which way `facing` points when a player places the block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Orient {
    #[default]
    Toward,
    Away,
    /// Out of the side that it is placed against, like a rod.
    Outward,
    /// Into the side that it is placed against, like a hopper.
    Inward,
}

/// What is known of a block of a mod, or of a newer Minecraft.
#[derive(Clone, Copy, Debug)]
pub struct Foreign {
    /// For a block of Minecraft's own, the data version of the file that it came in.
    pub data_version: Option<i32>,
    /// The block that it is drawn as.
    pub look_alike: &'static Block,
}

/// How a block is related to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BlockLink {
    /// The variant that is placed instead against a wall.
    Wall,
    /// The block that this block turns back into when covered or dried out.
    Reverts,
    /// The block that a hoe turns this block into.
    Tilled,
    /// A piston's head.
    Head,
    /// The block that a source of this fluid becomes where it meets water.
    Quenched,
    /// The block that a flow of this fluid becomes beside water.
    Cooled,
    /// The block that water becomes when this fluid pours onto it.
    Poured,
    /// The block that a vein of this block is made of where it lies in deepslate.
    Deepslate,
    /// The block that the tip of a vine becomes once the vine goes on past it.
    Body,
    /// The block that the body of a vine becomes once it is the end.
    Tip,
}

#[derive(Default)]
pub struct Block {
    pub name: String,
    /// The block's properties, sorted by name.
    pub properties: Vec<PropertyDefinition>,
    pub behaviour: Behaviour,
    pub support: Support,
    pub stands_on: Vec<Tag>,
    pub orient: Orient,
    /// A bare hand digs the block in 1.5 times this many seconds, if no tool is needed. With `None` it is unbreakable.
    pub hardness: Option<f32>,
    /// The kind of tool that digs the block faster.
    pub tool: Option<ToolKind>,
    /// The lowest tier of `tool` that gets the block's drops, or 0 if a bare hand does.
    pub tier: u8,
    /// Whether the block piles up as a player digs, so that its item gives way to others in the hotbar.
    pub is_rubble: bool,
    /// The tree that a sapling grows into.
    pub tree: Option<String>,
    /// The number of slots, if the block is a chest, a hopper or the like.
    pub slots: u8,
    pub mechanics: Mechanics,
    pub workstation: Option<Workstation>,
    /// The points of experience that digging the block earns, unless it drops itself.
    pub experience: u8,
    /// Whether a plant grows with no light.
    pub grows_in_dark: bool,
    /// Minecraft's name for the kind of block entity that the block has there.
    pub block_entity: Option<String>,
    /// Whether the block is a placeholder, for a block that is `foreign` or of a pack that is not loaded.
    pub is_unknown: bool,
    pub foreign: Option<Foreign>,
    /// Where the block is defined. `None` for a placeholder.
    pub(super) origin: Option<(&'static Library, usize)>,
    pub(super) known_properties: KnownProperties,
    /// The material that the definition gives. See [`Self::material`].
    pub(super) sound: Option<SoundMaterial>,
    pub(super) tags: u32,
    pub(super) states: OnceLock<&'static [State]>,
    pub(super) relations: OnceLock<Relations>,
}

/// The fields of a block that name other blocks and items. They are read on first use, since they make cycles.
#[derive(Default)]
pub(super) struct Relations {
    pub links: BTreeMap<BlockLink, &'static Block>,
    pub item: Option<&'static Item>,
    pub loot: Loot,
}

impl std::fmt::Debug for Block {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.name)
    }
}

impl Block {
    pub(super) fn read(definition: &Definition) -> Result<Self> {
        let hardness = definition.number("hardness", -1.0..=1000.0)?.unwrap_or(1.0);
        let tags: Vec<Tag> = definition.list("tags")?;
        let mut properties = definition.convert("properties", PropertyDefinition::read_all)?.unwrap_or_default();
        let brief: Vec<String> = definition.list("brief")?;
        for property in &mut properties {
            property.is_brief = property.name == "waterlogged" || brief.contains(&property.name);
        }
        let known_properties = KnownProperties::among(&properties);
        let behaviour = definition.convert("behaviour", |behaviour: Behaviour| {
            let missing =
                behaviour.required_properties().iter().filter(|&&name| known_properties.index_of(name).is_none());
            let missing: Vec<&str> = missing.map(Into::into).collect();
            ensure!(missing.is_empty(), "it needs these in `properties`: {}", missing.join(", "));
            Ok(behaviour)
        })?;
        Ok(Self {
            name: definition.name.clone(),
            mechanics: Mechanics::read(definition, &properties)?,
            properties,
            known_properties,
            behaviour: behaviour.unwrap_or_default(),
            support: definition.or_default("support")?,
            stands_on: definition.list("stands_on")?,
            orient: definition.or_default("orient")?,
            hardness: (hardness >= 0.0).then_some(hardness),
            tool: definition.get("tool")?,
            sound: definition.get("sound")?,
            tier: definition.number("tier", 0..=4)?.unwrap_or(0),
            is_rubble: definition.or_default("rubble")?,
            tree: definition.get("tree")?,
            workstation: definition.get("workstation")?,
            experience: definition.or_default("experience")?,
            grows_in_dark: definition.or_default("grows_in_dark")?,
            slots: definition.number("slots", 1..=MAX_SLOTS)?.unwrap_or(MAX_SLOTS),
            block_entity: definition.get("block_entity")?,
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
        self.relations().links.get(&link).copied()
    }

    /// The item that places the block.
    pub fn item(&self) -> Option<&'static Item> {
        self.relations().item
    }

    /// The block's drops when it is broken with a good enough tool.
    pub fn loot(&'static self) -> &'static Loot {
        &self.relations().loot
    }

    fn relations(&self) -> &Relations {
        let read = |(library, index): (&'static Library, usize)| library.relations(index).expect(VERIFIED);
        self.relations.get_or_init(|| self.origin.map(read).unwrap_or_default())
    }

    /// The block's name as the HUD shows it: `Oak Log`.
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
