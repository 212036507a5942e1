//! Enchantments, and what each does for the item that has it.

use anyhow::Result;
use serde::Deserialize;

use super::definition::Definition;
use super::effect::roman;
use super::item::Item;
use super::item_stack::ItemStack;
use super::kept::ItemData;
use super::library::Library;
use super::names::label;

/// What an enchantment improves. Its amount is the enchantment's `per_level` times its level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Perk {
    /// Points of health that a blow or an arrow takes besides its own.
    Damage,
    /// The share by which a blow throws its victim further.
    Knockback,
    /// The seconds for which a blow or an arrow sets its victim on fire.
    Burning,
    /// The chance of each further roll of a slain mob's drops.
    Looting,
    /// A bow uses up no arrows.
    FreeArrows,
    /// The share by which a tool digs faster.
    DigSpeed,
    /// The chance of each further roll of an ore's drops.
    Fortune,
    /// A block drops itself.
    SilkTouch,
    /// How many uses in addition each point of wear lasts.
    Durability,
    /// The points of wear that each point of experience mends.
    Mending,
    /// The share that armour takes off any damage.
    Protection,
    /// The share that armour takes off the damage of fire and lava.
    FireProtection,
    /// The share that armour takes off the damage of a fall.
    SoftLanding,
    /// How many times over the wearer's breath lasts in addition.
    Breath,
    /// The share by which the wearer swims faster.
    SwimSpeed,
    /// The share by which fish bite sooner.
    Lure,
}

impl Perk {
    pub const MAX_AMOUNT: f32 = 20.0;
}

#[derive(Debug)]
pub struct Enchantment {
    pub name: String,
    /// What it does, in a few words.
    pub text: String,
    /// `None` for an enchantment of a pack that is not loaded.
    pub perk: Option<Perk>,
    pub per_level: f32,
    pub max_level: u8,
    /// The levels of experience that a table takes for each level of the enchantment.
    pub cost: u8,
    /// The items that it suits.
    pub on: Vec<&'static Item>,
    /// No table offers it, so it comes only in books.
    pub is_treasure: bool,
    /// An item has at most one enchantment of a group.
    pub group: Option<String>,
}

impl Enchantment {
    pub const MAX_LEVEL: u8 = 5;

    pub(super) fn read(definition: &Definition, library: &'static Library) -> Result<Self> {
        let missing = |key| definition.error(key, "it is missing");
        let on = definition.convert("on", |pattern: String| library.items_matching(&pattern))?;
        Ok(Self {
            name: definition.name.clone(),
            text: definition.or_default::<String>("text")?.replace(char::is_control, " "),
            perk: Some(definition.get("perk")?.ok_or_else(|| missing("perk"))?),
            per_level: definition.number("per_level", 0.0..=Perk::MAX_AMOUNT)?.unwrap_or(1.0),
            max_level: definition.number("levels", 1..=Self::MAX_LEVEL)?.unwrap_or(1),
            cost: definition.number("cost", 1..=30)?.unwrap_or(2),
            on: on.ok_or_else(|| missing("on"))?,
            is_treasure: definition.or_default("treasure")?,
            group: definition.get("group")?,
        })
    }

    pub(super) fn unknown(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            text: String::new(),
            perk: None,
            per_level: 0.0,
            max_level: 1,
            cost: 1,
            on: Vec::new(),
            is_treasure: true,
            group: None,
        }
    }

    /// `Sharpness III`, or only the name if there is one level.
    pub fn label(&self, level: u8) -> String {
        if self.max_level > 1 { format!("{} {}", label(&self.name), roman(level)) } else { label(&self.name) }
    }
}

impl PartialEq for Enchantment {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Enchantment {}

impl std::hash::Hash for Enchantment {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        std::ptr::hash(self, state);
    }
}

impl ItemStack {
    /// Each enchantment with its level, in the order in which they were put on.
    pub fn enchantments(&self) -> &'static [(&'static Enchantment, u8)] {
        self.data.map_or(&[], |data| &data.enchantments)
    }

    /// The level of an enchantment, or 0.
    pub fn level_of(&self, enchantment: &Enchantment) -> u8 {
        self.enchantments().iter().find(|(own, _)| *own == enchantment).map_or(0, |&(_, level)| level)
    }

    /// The amount of a perk that the item has. A book only holds its enchantments, and has none.
    pub fn perk(&self, perk: Perk) -> f64 {
        let giving =
            self.enchantments().iter().filter(|(own, _)| own.perk == Some(perk) && own.on.contains(&self.item));
        let innate = self.item.perks.iter().filter(|&&(own, _)| own == perk).map(|&(_, amount)| amount);
        giving.map(|&(own, level)| own.per_level * f32::from(level)).chain(innate).map(f64::from).sum()
    }

    /// Whether the enchantment suits the item, and clashes with none that it has.
    pub fn takes(&self, enchantment: &Enchantment) -> bool {
        let clashes = |own: &Enchantment| own != enchantment && own.group.is_some() && own.group == enchantment.group;
        enchantment.on.contains(&self.item) && !self.enchantments().iter().any(|(own, _)| clashes(own))
    }

    /// The stack with the enchantment at `level`, in place of any other level of it.
    pub fn enchanted(self, enchantment: &'static Enchantment, level: u8) -> Self {
        let mut data = self.data.cloned().unwrap_or_default();
        match data.enchantments.iter_mut().find(|(own, _)| *own == enchantment) {
            Some((_, own_level)) => *own_level = level,
            None => data.enchantments.push((enchantment, level)),
        }
        Self { data: Some(ItemData::interned(data)), ..self }
    }

    /// `Sharpness III, Mending`.
    pub fn enchantment_labels(&self) -> String {
        self.enchantments().iter().map(|&(own, level)| own.label(level)).collect::<Vec<_>>().join(", ")
    }
}
