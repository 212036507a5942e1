//! Animals and hostiles. They move in every tick and think in every third.
//!
//! A mob remembers no player, only that it is roused: whom it hunts, follows or flees is whoever is nearest.

mod animal;
mod crowd;
mod harm;
mod hostile;
mod motion;
mod navigation;
mod path;
mod population;

use std::ops::RangeInclusive;

use glam::DVec3;

pub(super) use crowd::Crowd;
pub use navigation::{Navigation, PathRequest};
pub use path::{Path, PathRules};

use super::entities::Fate;
use super::{Body, Entity, EntityId, EntityKind, Player, PlayerId, Sim, TICKS_PER_SECOND};
use crate::content::{MobBehaviour, Species};
use crate::space::{BlockPos, Look};

const SECOND: u16 = TICKS_PER_SECOND as u16;
const THINKING_TICKS: u16 = 3;
/// A mob that is further than this from every player does not wander, so that a still view stays still.
const WANDERING_RANGE: f64 = 32.0;
/// The share of its speed at which a mob wanders.
const STROLL: f64 = 0.45;

/// Each is in ticks, and runs down to 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Timers {
    /// Until it is grown up.
    pub youth: u16,
    /// It has been fed, and looks for a mate.
    pub love: u16,
    /// Until it can breed again.
    pub breed_cooldown: u16,
    /// It has just been hurt: it is not in control, and nothing else hurts it.
    pub hurt: u16,
    pub burning: u16,
    /// An animal flees, and a hostile hunts.
    pub alert: u16,
    /// Until it can attack again.
    pub attack_cooldown: u16,
    /// Until it thinks of something else to do.
    pub idle: u16,
}

impl Timers {
    fn tick(&mut self) {
        let Self { youth, love, breed_cooldown, hurt, burning, alert, attack_cooldown, idle } = self;
        for timer in [youth, love, breed_cooldown, hurt, burning, alert, attack_cooldown, idle] {
            *timer = timer.saturating_sub(1);
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mob {
    pub species: &'static Species,
    pub health: u8,
    /// It was summoned, fed, bred or penned, and never disappears.
    pub persistent: bool,
    pub timers: Timers,
    /// Ticks for which it has been readying an attack.
    pub windup: u16,
    /// The look that it is turning to. The pitch is its head's.
    pub facing: Look,
    /// How far it has dropped since it last stood, swam or climbed.
    pub fallen: f64,
    pub navigation: Navigation,
}

impl Mob {
    /// The size of the young beside that of an adult.
    const YOUNG_SCALE: f64 = 0.55;

    /// A healthy adult that is kept.
    pub fn new(species: &'static Species) -> Self {
        Self {
            species,
            health: species.health,
            persistent: true,
            timers: Timers::default(),
            windup: 0,
            facing: Look::default(),
            fallen: 0.0,
            navigation: Navigation::default(),
        }
    }

    pub fn is_young(&self) -> bool {
        self.timers.youth > 0
    }

    pub fn scale(&self) -> f64 {
        if self.is_young() { Self::YOUNG_SCALE } else { 1.0 }
    }

    /// The width and height of its body. The young take an adult's room, so that none grows into a wall.
    pub(super) fn size(&self) -> (f64, f64) {
        (self.species.width, self.species.height)
    }
}

impl From<Mob> for EntityKind {
    fn from(mob: Mob) -> Self {
        Self::Mob(Box::new(mob))
    }
}

impl Entity {
    #[inline]
    pub fn mob(&self) -> Option<&Mob> {
        if let EntityKind::Mob(mob) = &self.kind { Some(mob) } else { None }
    }

    #[inline]
    pub fn mob_mut(&mut self) -> Option<&mut Mob> {
        if let EntityKind::Mob(mob) = &mut self.kind { Some(mob) } else { None }
    }
}

/// A mob during its tick, while it is not among [`Sim::entities`].
pub(super) struct Creature<'a> {
    pub id: EntityId,
    pub body: &'a mut Body,
    pub look: &'a mut Look,
    pub mob: &'a mut Mob,
}

impl Creature<'_> {
    fn eye(&self) -> DVec3 {
        self.body.position + DVec3::Y * self.body.height * 0.85
    }

    /// Stands still and looks at a point.
    fn watch(&mut self, point: DVec3) {
        let look = Look::along(point - self.eye());
        self.mob.navigation.halt();
        self.mob.facing = Look::new(look.yaw, look.pitch.clamp(-30.0, 30.0));
    }
}

/// A player as a mob sees them.
#[derive(Clone, Copy)]
struct Sighting {
    id: PlayerId,
    body: Body,
    eye: DVec3,
    /// From feet to feet.
    distance: f64,
}

impl Sim {
    pub(super) fn tick_mob(&mut self, mut creature: Creature) -> Fate {
        let species = creature.mob.species;
        if species.behaviour == MobBehaviour::Unknown {
            return Fate::Stays;
        }
        creature.mob.timers.tick();
        let thinks = self.ticks.wrapping_add(creature.id.0).is_multiple_of(THINKING_TICKS.into());
        if thinks {
            self.endure(&mut creature);
            self.crowd.make_room(&mut creature);
            if !species.is_hostile() {
                self.think_as_animal(&mut creature);
            } else if self.think_as_hostile(&mut creature) == Fate::Goes {
                return Fate::Goes;
            }
        }
        creature.travel(&self.dimension.world, thinks);
        if creature.mob.health > 0 {
            return Fate::Stays;
        }
        self.leave_remains(creature.body, creature.mob);
        Fate::Goes
    }

    /// The nearest living player within `range` who is `wanted`.
    fn nearest_player(&self, to: DVec3, range: f64, wanted: impl Fn(&Player) -> bool) -> Option<Sighting> {
        let all = self.players.iter().map(|(&id, player)| (id, player, player.body.position.distance_squared(to)));
        let near = all.filter(|&(_, player, square)| square <= range * range && !player.is_dead() && wanted(player));
        let (id, player, square) = near.min_by(|a, b| a.2.total_cmp(&b.2))?;
        Some(Sighting { id, body: player.body, eye: player.eye(), distance: square.sqrt() })
    }

    /// Strolls to somewhere a few blocks off, and up to as far again in the direction of `lure`.
    fn wander(&mut self, creature: &mut Creature, lure: Option<DVec3>) {
        let from = creature.body.position;
        let pull = lure.map_or(DVec3::ZERO, |lure| (lure - from).clamp_length_max(5.0));
        let goal = from + (self.rng.scatter() * 5.0 + pull).with_y(0.0);
        creature.mob.navigation.roam(BlockPos::containing(goal), STROLL);
    }

    /// A number of ticks.
    fn roll_seconds(&mut self, seconds: RangeInclusive<u16>) -> u16 {
        self.rng.within(u32::from(seconds.start() * SECOND)..=u32::from(seconds.end() * SECOND)) as u16
    }

    /// How much daylight reaches a block now, from 0 to 15.
    fn sunlight(&self, pos: BlockPos) -> f32 {
        f32::from(self.dimension.world.light(pos).sky()) * self.sky.daylight()
    }
}
