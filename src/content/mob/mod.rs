//! The kinds of mob: what each is like, how it attacks, and where it appears.

mod attack;
mod habit;
mod spawning;
mod voice;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

pub use attack::{Answer, Attack, AttackKind, Missile};
use habit::Habits;
pub use habit::{Habit, MobBehaviour};
pub use spawning::{SpawnSite, Spawning};
pub use voice::MobVoice;

use super::biome::Biome;
use super::definition::{Definition, OneOrMore, read_all};
use super::glyph::Glyph;
use super::item::Item;
use super::library::Library;
use super::limb::Limb;
use super::loot::Loot;
use super::names::label;
use super::registry::Content;
use super::texture::Color;

/// Some mobs that another one makes, by splitting or by summoning.
#[derive(Clone, Copy, Debug)]
pub struct Offspring {
    /// The index in [`Content::species`]. It is below that of the maker, so that no line of offspring is endless.
    index: usize,
    pub count: u8,
}

impl Offspring {
    fn find(name: &str, count: u8, earlier: &[Definition]) -> Result<Self> {
        ensure!((1..=8).contains(&count), "`count` is from 1 to 8");
        let index = earlier.iter().position(|definition| definition.name == name);
        Ok(Self { index: index.with_context(|| format!("no mob `{name}` is defined before it"))?, count })
    }

    pub fn species(self, content: &Content) -> &'static Species {
        &content.species()[self.index]
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SplitText {
    mob: String,
    count: u8,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MilkingText {
    with: String,
    gives: String,
}

/// Using one item on an adult turns it into another.
#[derive(Clone, Copy, Debug)]
pub struct Milking {
    pub with: &'static Item,
    pub gives: &'static Item,
}

#[derive(Debug)]
pub struct Species {
    pub name: String,
    pub behaviour: MobBehaviour,
    habits: Habits,
    /// The width of an adult's body, in blocks. Unless the mob flies it is less than one, so that it fits every path.
    pub width: f64,
    pub height: f64,
    pub health: u16,
    /// The mob's speed when it chases, flees or is ridden, in blocks a second.
    pub speed: f64,

    /// The mob makes these in turn, as far as their ranges allow.
    pub attacks: Vec<Attack>,
    /// The points of experience for slaying one.
    pub experience: u32,
    pub loot: Loot,
    /// What the mob becomes when it is slain.
    pub splits: Option<Offspring>,
    /// The items that the mob follows and breeds on.
    pub food: Vec<&'static Item>,
    pub tamed_with: Vec<&'static Item>,
    /// What shears take from the mob.
    pub fleece: Loot,
    pub milking: Option<Milking>,
    /// The item that an adult drops now and then, and from which a young one may hatch when it is thrown.
    pub lays: Option<&'static Item>,
    /// How many of the species come in each wave of a siege.
    pub raids: [u8; Self::SIEGE_WAVES],
    /// What a villager of the species gives to each defender after a siege.
    pub siege_reward: Loot,
    /// The first rule that suits a place is the one that counts.
    pub spawning: Vec<Spawning>,
    /// `glyph` and `rgb` show the mob in the top-down view.
    pub glyph: Glyph,
    pub rgb: [u8; 3],
    pub limbs: Vec<Limb>,
    /// How many times larger than its limbs the mob is drawn.
    pub scale: f32,
    pub voice: MobVoice,
    /// How many times higher than usual for its voice the mob sounds.
    pub voice_pitch: f32,
}

impl Species {
    pub const SIEGE_WAVES: usize = 3;

    pub(super) fn read_all(
        definitions: &[Definition],
        library: &'static Library,
        biomes: &[Biome],
    ) -> Result<&'static [Self]> {
        read_all(definitions, |index, definition| Self::read(definition, &definitions[..index], library, biomes))
    }

    fn read(
        definition: &Definition,
        earlier: &[Definition],
        library: &'static Library,
        biomes: &[Biome],
    ) -> Result<Self> {
        let plain = Self::unknown(&definition.name);
        let behaviour = definition.or_default("behaviour")?;
        let habits = Habits::of(&definition.list("habits")?);
        let is_bomber = behaviour == MobBehaviour::Bomber;
        let (max_width, max_height) = if habits.contains(Habit::Flies) { (4.0, 4.0) } else { (0.9, 3.0) };
        let health = definition.number("health", 1..=2000)?.unwrap_or(plain.health);
        let damage = definition.number("damage", 1..=if is_bomber { 6 } else { 100 })?.unwrap_or(2);
        let attacks = definition.convert("attacks", |texts| {
            ensure!(!is_bomber, "a bomber only explodes");
            Attack::read_all(texts, damage, earlier)
        })?;

        let items = |key| {
            let find = |list: OneOrMore<String>| list.into_vec().iter().map(|name| library.item(name)).collect();
            definition.convert(key, find).map(Option::unwrap_or_default)
        };
        let loot = |key| {
            let read = |texts| Loot::read(texts, &[], |name| library.item(name));
            definition.convert(key, read).map(Option::unwrap_or_default)
        };
        let milking =
            |text: MilkingText| Ok(Milking { with: library.item(&text.with)?, gives: library.item(&text.gives)? });
        let raids = |counts: [u8; Self::SIEGE_WAVES]| {
            ensure!(counts.iter().all(|&count| count <= 8), "a wave has up to 8 of a kind");
            Ok(counts)
        };
        let spawning = |texts: OneOrMore<_>| Spawning::read_all(texts.into_vec(), library, biomes);

        let neck = definition.convert("neck", Limb::point)?;
        let limbs = definition.convert("parts", |texts| Limb::read_all(texts, neck, &|name| library.texture(name)))?;
        let limbs = limbs.unwrap_or_default();
        ensure!(!limbs.is_empty(), definition.error("parts", "a mob needs at least one"));

        let mut species = Self {
            behaviour,
            habits,
            width: definition.number("width", 0.2..=max_width)?.unwrap_or(plain.width),
            height: definition.number("height", 0.2..=max_height)?.unwrap_or(plain.height),
            health,
            speed: definition.number("speed", 0.1..=10.0)?.unwrap_or(plain.speed),
            attacks: attacks.unwrap_or_else(|| Attack::implied(behaviour, habits.contains(Habit::Leaps), damage)),
            experience: 0,
            loot: loot("drops")?,
            splits: definition.convert("splits", |text: SplitText| Offspring::find(&text.mob, text.count, earlier))?,
            food: items("food")?,
            tamed_with: items("tamed_with")?,
            fleece: loot("fleece")?,
            milking: definition.convert("milked", milking)?,
            lays: definition.convert("lays", |name: String| library.item(&name))?,
            raids: definition.convert("raids", raids)?.unwrap_or_default(),
            siege_reward: loot("siege_reward")?,
            spawning: definition.convert("spawn", spawning)?.unwrap_or_default(),
            glyph: definition.get("glyph")?.unwrap_or(plain.glyph),
            rgb: definition.get("color")?.map_or(plain.rgb, |color: Color| color.rgb),
            limbs,
            scale: definition.number("scale", 0.25..=4.0)?.unwrap_or(1.0),
            voice: plain.voice,
            voice_pitch: definition.number("voice_pitch", 0.5..=2.0)?.unwrap_or(plain.voice_pitch),
            name: plain.name,
        };
        let usual_experience = if species.is_hostile() { 5 } else { 1 };
        species.experience = definition.number("experience", 0..=10_000)?.unwrap_or(usual_experience);
        species.voice = definition.get("voice")?.unwrap_or_else(|| MobVoice::usual_for(&species));
        Ok(species)
    }

    pub(super) fn unknown(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            behaviour: MobBehaviour::Unknown,
            habits: Habits::default(),
            width: 0.8,
            height: 0.8,
            health: 10,
            speed: 2.0,

            attacks: Vec::new(),
            experience: 0,
            loot: Loot::default(),
            splits: None,
            food: Vec::new(),
            tamed_with: Vec::new(),
            fleece: Loot::default(),
            milking: None,
            lays: None,
            raids: Default::default(),
            siege_reward: Loot::default(),
            spawning: Vec::new(),
            glyph: Glyph::UNKNOWN,
            rgb: [200, 200, 200],
            limbs: Vec::new(),
            scale: 1.0,
            voice: MobVoice::Silent,
            voice_pitch: 1.0,
        }
    }

    /// The species' name as the HUD shows it.
    pub fn label(&self) -> String {
        label(&self.name)
    }

    #[inline]
    pub fn has(&self, habit: Habit) -> bool {
        self.habits.contains(habit)
    }

    #[inline]
    pub fn is_hostile(&self) -> bool {
        use MobBehaviour::*;
        match self.behaviour {
            Chaser | Archer | Bomber | Dragon | Crystal => true,
            Animal | Villager | Guard | Pet | Mount | Bee | Unknown => false,
        }
    }

    /// Every item that a player can get from the species, dead or alive.
    pub fn yields(&self) -> Vec<&'static Item> {
        let rolled = [&self.loot, &self.fleece, &self.siege_reward].into_iter().flat_map(|loot| &loot.drops);
        rolled.map(|drop| drop.item).chain(self.milking.map(|milking| milking.gives)).chain(self.lays).collect()
    }
}

impl PartialEq for Species {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}
