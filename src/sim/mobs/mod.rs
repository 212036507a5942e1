//! Animals and hostiles. They move in every tick and think in every third.
//!
//! A mob remembers no player, only that it is alert: whom it hunts, follows or flees is whoever is nearest.

mod context;
mod dormant;
mod goals;
mod harm;
mod index;
mod motion;
mod navigation;
mod path;
mod report;
mod spawning;

pub(super) use dormant::wake_dormant;
pub(super) use goals::feed;
pub(super) use harm::hurt;
pub(super) use index::MobIndex;
pub(super) use navigation::find_paths;
pub use navigation::{Navigation, PathRequest};
pub use path::{Path, PathRules};
pub use report::{MobEvent, MobRefusal};
pub(super) use spawning::spawn_and_despawn;

use self::context::MobContext;
use self::goals::{Brain, GoalResult};
use super::context::SimContext;
use super::entities::Fate;
use super::{Body, Entity, EntityId, EntityKind, Merchant, TICKS_PER_SECOND};
use crate::content::{MobBehaviour, Species};
use crate::space::Look;

const SECOND: u16 = TICKS_PER_SECOND as u16;
/// A mob thinks once in this many ticks.
const THINKING_TICKS: u16 = 3;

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
    pub health: u8,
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
    /// A villager's trade.
    pub merchant: Option<Merchant>,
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
            merchant: None,
        }
    }

    /// Gives the mob this much health, as far as its species can have it, and at least a point.
    pub fn set_health(&mut self, points: f64) {
        self.health = points.ceil().max(1.0).min(self.species.health.into()) as _;
    }

    pub fn is_young(&self) -> bool {
        self.timers.youth > 0
    }

    pub fn scale(&self) -> f64 {
        if self.is_young() { Self::YOUNG_SCALE } else { 1.0 }
    }

    /// How far an attack has been readied, from 0 to 1.
    pub fn readiness(&self) -> f32 {
        (f32::from(self.windup) / f32::from(self.brain().windup_ticks)).min(1.0)
    }

    fn brain(&self) -> &'static Brain {
        goals::brain(self.species.behaviour)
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
    mob.timers.tick();
    let thinks = context.now.wrapping_add(id.0).is_multiple_of(THINKING_TICKS.into());
    if thinks {
        harm::feel_surroundings(context, body, mob);
        context.dimension.mob_index.separate(id, body);
        if think(&mut MobContext::new(context.reborrow(), id, body, mob)) == GoalResult::Despawn {
            return Fate::Goes;
        }
    }
    motion::travel(&context.dimension.world, body, look, mob, thinks);
    if mob.health > 0 {
        return Fate::Stays;
    }
    harm::die(context, body, mob);
    Fate::Goes
}

fn think(context: &mut MobContext) -> GoalResult {
    for goal in context.mob.brain().goals {
        let result = goal(context);
        if result != GoalResult::Pass {
            return result;
        }
    }
    GoalResult::Pass
}
