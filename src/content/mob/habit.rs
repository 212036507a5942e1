//! The behaviours and habits that a mob is put together from.

use serde::Deserialize;

/// How a mob treats players: the `behaviour` key of its definition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MobBehaviour {
    /// The mob wanders, follows its food, breeds, and flees when hurt.
    #[default]
    Animal,
    /// The mob approaches and attacks.
    Chaser,
    /// The mob attacks from afar, and keeps its distance.
    Archer,
    /// The mob approaches, hisses and explodes.
    Bomber,
    /// The mob circles its home, attacks from the air, and perches.
    Dragon,
    /// The mob heals a dragon, and bursts when it is slain.
    Crystal,
    /// The mob trades, and keeps a day.
    Villager,
    /// The mob attacks the hostiles that come near its home.
    Guard,
    /// An animal that follows whoever has tamed it, and defends them if it has attacks.
    Pet,
    /// An animal that can be ridden once it is tame and saddled.
    Mount,
    /// An animal that flies between flowers and a hive, and fills that with honey.
    Bee,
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
    Flies,
    Hops,
    /// The mob never leaves its place.
    Rooted,
    /// Neither fire nor lava hurts the mob.
    Fireproof,
    /// The mob attacks only a player who has provoked it.
    Neutral,
    /// Striking the mob provokes the others of its species nearby.
    Rallies,
    /// Looking the mob in the face provokes it.
    HatesStares,
    /// The mob teleports: away from missiles and water, and up to whom it hunts.
    Teleports,
    /// Blows glance off the mob, except while it attacks or is stunned.
    Shelled,
    /// Blows neither throw the mob back nor stop its attack.
    Steadfast,
    /// The mob's health is shown as a bar. It keeps near its home, and heals there when left alone.
    Boss,
    /// Healing hurts the mob and harming heals it. Poison does nothing.
    Undead,
    /// The journey needs the mob, so on peaceful it is harmless and not absent.
    Essential,
    /// Bombers keep away from the mob.
    ScaresBombers,
    /// The mob is seen in the dark.
    Glows,
}

/// A set of habits, with a bit for each.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Habits(u32);

impl Habits {
    pub fn of(habits: &[Habit]) -> Self {
        Self(habits.iter().fold(0, |bits, &habit| bits | 1 << habit as u32))
    }

    #[inline]
    pub fn contains(self, habit: Habit) -> bool {
        self.0 & 1 << habit as u32 != 0
    }
}
