//! Animals, villagers and hostiles. They move in every tick and think in every third.
//!
//! A mob knows a player only by name, since a save keeps no [`super::PlayerId`]. With no grudge and no owner, whom it
//! hunts, follows or flees is whoever is nearest.

mod boss_bar;
mod context;
mod death;
mod dormant;
mod effects;
mod goals;
mod harm;
mod index;
mod motion;
mod navigation;
mod path;
mod places;
mod report;
mod siege;
mod spawner;
mod spawning;
mod state;
mod threat;
mod village;

use glam::DVec3;

pub use boss_bar::BossBar;
pub(super) use dormant::wake_dormant;
pub(super) use effects::give_dose;
pub(super) use goals::{feed, provoke_bees, young_of};
pub(super) use harm::hurt;
pub(super) use index::MobIndex;
pub(super) use navigation::find_paths;
pub use navigation::{Navigation, PathRequest};
pub use path::{Path, PathRules};
pub use report::{MobEvent, MobRefusal, Warning};
pub use siege::Siege;
pub(super) use spawner::{is_spawner_lit, run_spawner};
pub(super) use spawning::spawn_and_despawn;
pub use state::{DragonPhase, DragonState, FightState, Foraging, Routine, Taming};
pub use threat::Threat;
pub(super) use threat::{Victim, blow_of, land_attack};
pub use village::Village;
pub(super) use village::tick_village;

use self::context::MobContext;
use self::goals::GoalResult;
use super::context::SimContext;
use super::entities::Fate;
use super::{ActiveEffects, Body, Entity, EntityId, EntityKind, EventKind, Merchant, TICKS_PER_SECOND};
use crate::content::{Habit, MobBehaviour, Species};
use crate::space::{BlockPos, Look};

const SECOND: u16 = TICKS_PER_SECOND as u16;
/// A mob thinks once in this many ticks.
const THINKING_TICKS: u16 = 3;

fn ticks_in(seconds: f64) -> u16 {
    (seconds * f64::from(SECOND)).round() as u16
}

/// Each timer is in ticks, and runs down to 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Timers {
    /// The mob is young while this runs.
    pub youth: u16,
    /// The mob has been fed, and looks for a mate while this runs.
    pub love: u16,
    pub breed_cooldown: u16,
    /// The mob has just been hurt. While this runs it is not in control, and nothing else hurts it.
    pub hurt: u16,
    pub burning: u16,
    /// While this runs an animal flees, and a hostile hunts.
    pub alert: u16,
    pub attack_cooldown: u16,
    /// The mob thinks of something else to do when this runs out.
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
    pub health: u16,
    /// The mob was summoned, fed, bred or penned, and never despawns.
    pub persistent: bool,
    pub timers: Timers,
    /// The ticks for which the mob has been readying an attack.
    pub windup: u16,
    /// The look that the mob is turning to. The pitch is its head's.
    pub facing: Look,
    /// How far the mob has dropped since it last stood, swam or climbed.
    pub fallen: f64,
    pub navigation: Navigation,
    /// Where a mob that flies is heading, at the pace of its `navigation`.
    pub flight: Option<DVec3>,
    pub fight: FightState,
    pub effects: ActiveEffects,
    /// The place that the mob keeps near: where it woke, or a bee's hive.
    pub home: Option<BlockPos>,
    /// The bell of the village that the mob lives in, or that a hostile besieges.
    pub village: Option<BlockPos>,
    /// The ticks until the mob's fleece has grown back, or it lays.
    pub regrowth: u16,
    pub taming: Taming,
    /// A villager's trade.
    pub merchant: Option<Merchant>,
    pub routine: Routine,
    pub foraging: Foraging,
    pub dragon: DragonState,
}

impl Mob {
    /// The size of the young beside that of an adult.
    const YOUNG_SCALE: f64 = 0.55;

    /// A healthy adult that is persistent.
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
            flight: None,
            fight: FightState::default(),
            effects: ActiveEffects::default(),
            home: None,
            village: None,
            regrowth: 0,
            taming: Taming::default(),
            merchant: None,
            routine: Routine::default(),
            foraging: Foraging::default(),
            dragon: DragonState::default(),
        }
    }

    /// A healthy adult that despawns once it is left behind.
    fn wild(species: &'static Species) -> Self {
        Self { persistent: false, ..Self::new(species) }
    }

    /// Gives the mob this much health, as far as its species can have it, and at least a point.
    pub fn set_health(&mut self, points: f64) {
        self.health = points.ceil().max(1.0).min(self.species.health.into()) as u16;
    }

    pub(super) fn heal(&mut self, points: u16) {
        self.health = self.health.saturating_add(points).min(self.species.health.max(self.health));
    }

    pub fn is_young(&self) -> bool {
        self.timers.youth > 0
    }

    pub fn is_shorn(&self) -> bool {
        self.regrowth > 0 && !self.species.fleece.drops.is_empty()
    }

    /// Whether the mob is on the players' side, so that forgiving aim passes it over.
    pub fn is_friend(&self) -> bool {
        self.taming.owner.is_some() || matches!(self.species.behaviour, MobBehaviour::Villager | MobBehaviour::Guard)
    }

    /// Whether the mob would attack a player now.
    pub fn is_enemy(&self) -> bool {
        let is_provoked = self.timers.alert > 0 && self.fight.grudge.is_some();
        self.species.is_hostile() && !self.species.has(Habit::Neutral)
            || is_provoked && !self.species.attacks.is_empty() && !self.is_friend()
    }

    /// Whether the mob takes part in a siege.
    pub fn is_raider(&self) -> bool {
        self.species.is_hostile() && self.village.is_some()
    }

    pub fn is_stunned(&self) -> bool {
        self.fight.stunned > 0
    }

    /// Whether the mob is a dragon on the ground, where swords reach it and arrows glance off.
    pub fn is_perched(&self) -> bool {
        self.dragon.phase == DragonPhase::Perched
    }

    /// Whether a mob that is [`Habit::Shelled`] can be hurt in full.
    pub fn is_exposed(&self) -> bool {
        self.windup > 0 || self.fight.dash_ticks > 0 || self.is_stunned()
    }

    pub fn scale(&self) -> f64 {
        if self.is_young() { Self::YOUNG_SCALE } else { 1.0 }
    }

    /// What the HUD calls the mob.
    pub(super) fn label(&self) -> String {
        let name = match (&self.merchant, &self.taming.owner) {
            (Some(merchant), _) => merchant.label(),
            (None, Some(_)) if self.taming.is_sitting => format!("Sitting {}", self.species.label()),
            (None, Some(_)) if self.taming.is_saddled => format!("Saddled {}", self.species.label()),
            (None, Some(_)) => format!("Tame {}", self.species.label()),
            (None, None) => self.species.label(),
        };
        format!("{name} {}/{}", self.health, self.species.health)
    }

    /// Stops walking or flying.
    pub(super) fn halt(&mut self) {
        self.navigation.halt();
        self.flight = None;
    }

    fn is_on_its_way(&self) -> bool {
        self.navigation.is_busy() || self.flight.is_some()
    }

    /// The width and height of the mob's body. The young take an adult's room, so that none grows into a wall.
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

pub(super) fn tick(context: &mut SimContext, id: EntityId, body: &mut Body, look: &mut Look, mob: &mut Mob) -> Fate {
    if mob.species.behaviour == MobBehaviour::Unknown {
        return Fate::Stays;
    }
    let health_before = mob.health;
    mob.timers.tick();
    mob.fight.stunned = mob.fight.stunned.saturating_sub(1);
    effects::tick(mob);
    let thinks = context.now.wrapping_add(id.0).is_multiple_of(THINKING_TICKS.into());
    if thinks && mob.health > 0 {
        harm::feel_surroundings(context, body, mob);
        let is_fixed = mob.species.has(Habit::Rooted) || mob.species.behaviour == MobBehaviour::Dragon;
        if !is_fixed && !mob.routine.is_asleep && !mob.taming.is_sitting {
            context.dimension.mob_index.separate(id, body);
        }
        if goals::think(&mut MobContext::new(context.reborrow(), id, body, mob)) == GoalResult::Despawn {
            return Fate::Goes;
        }
    }
    motion::travel(&context.dimension.world, body, look, mob, thinks);
    if mob.health > 0 && !body.is_in_void(&context.dimension.world) {
        if mob.health < health_before {
            context.emit(body.center(), EventKind::MobHurt { species: mob.species, is_young: mob.is_young() });
        }
        return Fate::Stays;
    }
    death::die(context, body, mob);
    Fate::Goes
}
