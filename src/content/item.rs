//! Things that can be carried.

use anyhow::{Result, anyhow, ensure};
use serde::Deserialize;

use super::block::Block;
use super::definition::Definition;
use super::effect::Dose;
use super::enchantment::Perk;
use super::glyph::Glyph;
use super::limb::LimbPaint;
use super::model::FindTexture;
use super::names::label;
use super::texture::{Color, Legend, Texel, Texture, Tint};

/// The number of pixels along an icon's side.
pub const ICON_SIZE: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum ToolKind {
    Pickaxe,
    Axe,
    Shovel,
    Hoe,
    Sword,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tool {
    pub kind: ToolKind,
    /// The tier is from 1 for wood to 4 for diamond.
    pub tier: u8,
    /// How many times faster than a hand the tool digs the blocks that it suits.
    pub speed: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ArmorSlot {
    Head,
    Chest,
    Legs,
    Feet,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Armor {
    pub slot: ArmorSlot,
    /// Each point takes 4% off the damage of a blow.
    pub points: u8,
}

/// What using an item does, other than placing, eating or wearing it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ItemUse {
    /// The item takes up a fluid's source, and becomes the item that places that fluid.
    Scoop,
    /// The item fires an item that is [`Self::Ammunition`].
    Shoot,
    Ammunition,
    /// The item puts a boat on the water.
    Launch,
    /// The item puts a minecart on a rail.
    Minecart,
    /// The item makes a plant grow.
    Fertilize,
    /// The item lights fires and portals, and sets off TNT.
    Ignite,
    /// The item is thrown, and gives its `effects` to everyone around where it lands.
    Throw,
    /// The item is thrown, and takes the thrower to where it lands.
    Teleport,
    /// The item takes wool from sheep, and combs from hives.
    Shear,
    /// The item makes a tame mount ready to be ridden.
    Saddle,
    /// The item is drunk for its `effects`, hungry or not.
    Drink,
    /// The item is drunk, and ends all effects.
    Cure,
    /// The item is filled with water, or with honey from a hive.
    Bottle,
    /// The item flies towards a stronghold, and fills the frame of an end portal.
    Seek,
    /// The item pulls the player to the block that they aim at.
    Grapple,
    /// The item takes the player home.
    Recall,
    Fish,
    /// The item hangs on a wall as a picture.
    Picture,
    /// The item hangs on a wall, and shows another.
    Frame,
    /// The item speeds up a player who glides.
    Boost,
}

/// What an item does for the player who has it with them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ability {
    /// Sneaking stops attacks from the front.
    Shield,
    /// The item is used up in place of the player's life.
    Undying,
    DoubleJump,
    Glide,
    /// The player sees in the dark under ground, and is told of ore nearby.
    Lamp,
    /// The HUD shows the way home.
    Compass,
    /// The HUD shows how long it is until dusk or dawn.
    Clock,
}

#[derive(Clone, Debug)]
pub struct Item {
    pub name: String,
    /// The most of this item that one slot holds.
    pub stack: u8,
    pub glyph: Glyph,
    pub rgb: [u8; 3],
    /// The icon's texels, row by row. An item with no icon looks like the side of its block.
    pub icon: Option<[Texel; ICON_SIZE * ICON_SIZE]>,
    /// Whether the item cannot be obtained in a survival world.
    pub creative_only: bool,
    pub places: Option<&'static Block>,
    pub tool: Option<Tool>,
    pub armor: Option<Armor>,
    pub r#use: Option<ItemUse>,
    pub ability: Option<Ability>,
    /// What eating, drinking or throwing the item does.
    pub effects: Vec<Dose>,
    /// The perks that the item has with no enchantment.
    pub perks: Vec<(Perk, f32)>,
    /// The pictures that a painting can show.
    pub pictures: Vec<&'static Texture>,
    /// What the inventory says of the item. An action's name in braces, such as `{place}`, stands for its key.
    pub text: String,
    /// The name of the item that mends this one at an anvil.
    pub mended_with: Option<String>,
    /// For a minecart, the container that it carries.
    pub cargo: Option<&'static Block>,
    /// How many uses wear the item out, or 0 if it never wears.
    pub durability: u16,
    /// The health that a blow with the item takes.
    pub damage: u8,
    /// The food points that eating the item restores.
    pub food: u8,
    /// How many items this item smelts as a furnace's fuel.
    pub fuel: f32,
    /// The name of the item that is left once this item is used up, such as the bucket.
    pub leaves: Option<String>,
}

impl Item {
    /// The item that places `block` and does nothing else.
    pub(super) fn of_block(block: &'static Block, definition: &Definition) -> Result<Self> {
        let state = block.default_state();
        Ok(Self {
            glyph: state.glyph,
            rgb: state.color.rgb,
            icon: read_icon(definition, state.color.rgb)?,
            creative_only: definition.or_default("creative")?,
            places: Some(block),
            ..Self::plain(&block.name)
        })
    }

    pub(super) fn plain(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            stack: 64,
            glyph: Glyph::UNKNOWN,
            rgb: [200, 200, 200],
            icon: None,
            creative_only: false,
            places: None,
            tool: None,
            armor: None,
            r#use: None,
            ability: None,
            effects: Vec::new(),
            perks: Vec::new(),
            pictures: Vec::new(),
            text: String::new(),
            mended_with: None,
            cargo: None,
            durability: 0,
            damage: 1,
            food: 0,
            fuel: 0.0,
            leaves: None,
        }
    }

    /// Reads an item. `base` gives the looks, and the block placed, where the definition does not.
    pub(super) fn read(
        definition: &Definition,
        base: &Self,
        find_block: impl Fn(&str) -> Result<&'static Block>,
        find_texture: FindTexture,
    ) -> Result<Self> {
        let rgb =
            definition.convert("color", |text: String| LimbPaint::read(&text, find_texture).map(LimbPaint::rgb))?;
        let rgb = rgb.unwrap_or(base.rgb);
        let durability = definition.or_default("durability")?;
        let tool = definition.convert("tool", |tool: Tool| {
            ensure!((1.0..=1000.0).contains(&tool.speed), "`speed` is from 1 to 1000");
            ensure!((1..=4).contains(&tool.tier), "`tier` is from 1 to 4");
            Ok(tool)
        })?;
        let armor = definition.convert("armor", |armor: Armor| {
            ensure!(armor.points <= 20, "`points` is from 0 to 20");
            Ok(armor)
        })?;
        let max_stack = if durability > 0 { 1 } else { 64 };
        Ok(Self {
            name: definition.name.clone(),
            stack: definition.number("stack", 1..=max_stack)?.unwrap_or(max_stack),
            glyph: definition.get("glyph")?.unwrap_or(base.glyph),
            rgb,
            icon: read_icon(definition, rgb)?.or(base.icon),
            creative_only: definition.get("creative")?.unwrap_or(base.creative_only),
            places: definition.convert("places", |name: String| find_block(&name))?.or(base.places),
            tool,
            armor,
            r#use: definition.get("use")?,
            ability: definition.get("ability")?,
            effects: definition.convert("effects", Dose::checked)?.unwrap_or_default(),
            text: definition.or_default::<String>("text")?.replace(char::is_control, " "),
            mended_with: definition.get("mended_with")?,
            perks: definition.convert("perks", read_perks)?.unwrap_or_default(),
            pictures: definition
                .convert("pictures", |names: Vec<String>| names.iter().map(|name| find_texture(name)).collect())?
                .unwrap_or_default(),
            cargo: definition.convert("cargo", |name: String| find_block(&name))?,
            durability,
            damage: definition.get("damage")?.unwrap_or(base.damage),
            food: definition.number("food", 0..=20)?.unwrap_or(0),
            fuel: definition.number("fuel", 0.0..=1000.0)?.unwrap_or(0.0),
            leaves: definition.get("leaves")?,
        })
    }

    /// The item's name as the HUD shows it: `Iron Pickaxe`.
    pub fn label(&self) -> String {
        label(&self.name)
    }
}

fn read_perks(perks: toml::Table) -> Result<Vec<(Perk, f32)>> {
    let read = |(name, amount): (String, toml::Value)| {
        let amount: f32 = amount.try_into()?;
        ensure!((0.0..=Perk::MAX_AMOUNT).contains(&amount), "`{name}` is from 0 to {}", Perk::MAX_AMOUNT);
        Ok((toml::Value::String(name).try_into()?, amount))
    };
    perks.into_iter().map(read).collect()
}

fn read_icon(definition: &Definition, rgb: [u8; 3]) -> Result<Option<[Texel; ICON_SIZE * ICON_SIZE]>> {
    let base = Some(Color { rgb, alpha: u8::MAX });
    let legend = Legend { base, contrast: 0.09, tint: Tint::None, named: definition.or_default("colors")? };
    definition.convert("icon", |text: String| {
        legend.paint(&text)?.1.try_into().map_err(|_| anyhow!("an icon is {ICON_SIZE} rows of {ICON_SIZE} characters"))
    })
}

impl PartialEq for Item {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Item {}

impl std::hash::Hash for Item {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        std::ptr::hash(self, state);
    }
}
