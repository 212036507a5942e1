//! The kinds of mob: what each is like, and where it appears.

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use serde::Deserialize;

use super::biome::{Biome, BiomeId};
use super::block::{Block, label};
use super::definition::{Definition, OneOrMore};
use super::glyph::Glyph;
use super::item::Item;
use super::library::Library;
use super::limb::Limb;
use super::loot::Loot;
use super::texture::Color;

/// How a mob treats players: the `behaviour` key of its definition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MobBehaviour {
    /// The mob wanders, follows its food, breeds, and flees when hurt.
    #[default]
    Animal,
    /// The mob approaches and strikes.
    Chaser,
    /// The mob shoots, and keeps its distance.
    Archer,
    /// The mob approaches, hisses and explodes.
    Bomber,
    /// The mob is a placeholder for a species that no loaded pack defines. It does nothing, and cannot be affected.
    #[serde(skip)]
    Unknown,
}

/// Something that a mob does besides what its [`MobBehaviour`] says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Habit {
    /// The mob puts its head down to feed, which makes its young grow faster.
    Grazes,
    /// The mob keeps near its own kind.
    Herds,
    /// The mob comes to look at a player.
    Curious,
    /// The mob flees when a nearby mob of its species does.
    Skittish,
    /// The mob falls slowly.
    Flutters,
    /// The mob climbs walls.
    Climbs,
    /// The mob pounces from a few blocks off.
    Leaps,
    /// In daylight the mob attacks only when hurt.
    CalmByDay,
    /// The mob catches fire in the sun.
    BurnsByDay,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SpawningText {
    weight: u16,
    group: Option<OneOrMore<u32>>,
    #[serde(default)]
    on: Vec<String>,
    #[serde(default)]
    biomes: Vec<String>,
    #[serde(default)]
    from_day: u32,
}

/// How a species spawns naturally.
#[derive(Debug)]
pub struct Spawning {
    /// The species' weight among the species that suit a position.
    pub weight: u16,
    /// How many mobs spawn together.
    pub group: RangeInclusive<u32>,
    /// The blocks that the mob spawns on. An empty list allows any, and so does an empty `biomes`.
    on: Vec<&'static Block>,
    biomes: Vec<BiomeId>,
    from_day: u32,
}

impl Spawning {
    fn read(text: SpawningText, library: &'static Library, biomes: &[Biome]) -> Result<Self> {
        Ok(Self {
            weight: text.weight,
            group: text.group.map_or(Ok(1..=1), |group| group.span(1..=8))?,
            on: text.on.iter().map(|name| library.block(name)).collect::<Result<_>>()?,
            biomes: text.biomes.iter().map(|name| Biome::find(biomes, name)).collect::<Result<_>>()?,
            from_day: text.from_day,
        })
    }

    pub fn suits(&self, floor: &Block, biome: BiomeId, day: u32) -> bool {
        (self.on.is_empty() || self.on.contains(&floor))
            && (self.biomes.is_empty() || self.biomes.contains(&biome))
            && day >= self.from_day
    }
}

#[derive(Debug)]
pub struct Species {
    pub name: String,
    pub behaviour: MobBehaviour,
    habits: Vec<Habit>,
    /// The width of an adult's body, in blocks. It is less than one, so that the mob fits every path.
    pub width: f64,
    pub height: f64,
    pub health: u8,
    /// The mob's speed when it chases or flees, in blocks a second.
    pub speed: f64,
    /// The health that a blow or an arrow takes on normal difficulty, or the radius of a bomber's crater.
    pub damage: u8,
    pub loot: Loot,
    /// The items that the mob follows and breeds on.
    pub food: Vec<&'static Item>,
    pub spawning: Option<Spawning>,
    /// `glyph` and `rgb` show the mob in the top-down view.
    pub glyph: Glyph,
    pub rgb: [u8; 3],
    pub limbs: Vec<Limb>,
}

impl Species {
    pub(super) fn read_all(
        definitions: &[Definition],
        library: &'static Library,
        biomes: &[Biome],
    ) -> Result<&'static [Self]> {
        super::definition::read_all(definitions, |_, definition| Self::read(definition, library, biomes))
    }

    /// Every item that a player can get from the species, dead or alive.
    pub fn yields(&self) -> Vec<&'static Item> {
        self.loot.drops.iter().map(|drop| drop.item).collect()
    }

    pub fn spawns_naturally(&self) -> bool {
        self.spawning.is_some()
    }

    pub(super) fn read(definition: &Definition, library: &'static Library, biomes: &[Biome]) -> Result<Self> {
        let plain = Self::unknown(&definition.name);
        let behaviour = definition.or_default("behaviour")?;
        let max_damage = if behaviour == MobBehaviour::Bomber { 6 } else { 100 };
        let items = |list: OneOrMore<String>| list.into_vec().iter().map(|name| library.item(name)).collect();
        let drops = definition.convert("drops", |texts| Loot::read(texts, &[], |name| library.item(name)))?;
        let neck = definition.convert("neck", Limb::point)?;
        let limbs = definition.convert("parts", |texts| Limb::read_all(texts, neck, &|name| library.texture(name)))?;
        let limbs = limbs.unwrap_or_default();
        ensure!(!limbs.is_empty(), definition.error("parts", "a mob needs at least one"));
        Ok(Self {
            behaviour,
            habits: definition.list("habits")?,
            width: definition.number("width", 0.2..=0.9)?.unwrap_or(plain.width),
            height: definition.number("height", 0.2..=3.0)?.unwrap_or(plain.height),
            health: definition.number("health", 1..=u8::MAX)?.unwrap_or(plain.health),
            speed: definition.number("speed", 0.1..=10.0)?.unwrap_or(plain.speed),
            damage: definition.number("damage", 1..=max_damage)?.unwrap_or(2),
            loot: drops.unwrap_or_default(),
            food: definition.convert("food", items)?.unwrap_or_default(),
            spawning: definition.convert("spawn", |text| Spawning::read(text, library, biomes))?,
            glyph: definition.get("glyph")?.unwrap_or(plain.glyph),
            rgb: definition.get("color")?.map_or(plain.rgb, |color: Color| color.rgb),
            limbs,
            name: plain.name,
        })
    }

    pub(super) fn unknown(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            behaviour: MobBehaviour::Unknown,
            habits: Vec::new(),
            width: 0.8,
            height: 0.8,
            health: 10,
            speed: 2.0,
            damage: 0,
            loot: Loot::default(),
            food: Vec::new(),
            spawning: None,
            glyph: Glyph::UNKNOWN,
            rgb: [200, 200, 200],
            limbs: Vec::new(),
        }
    }

    /// The species' name as the HUD shows it.
    pub fn label(&self) -> String {
        label(&self.name)
    }

    #[inline]
    pub fn has(&self, habit: Habit) -> bool {
        self.habits.contains(&habit)
    }

    #[inline]
    pub fn is_hostile(&self) -> bool {
        match self.behaviour {
            MobBehaviour::Chaser | MobBehaviour::Archer | MobBehaviour::Bomber => true,
            MobBehaviour::Animal | MobBehaviour::Unknown => false,
        }
    }
}

impl PartialEq for Species {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}
