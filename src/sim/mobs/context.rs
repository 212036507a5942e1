//! What a mob's goals can see and do.

use std::ops::RangeInclusive;

use glam::DVec3;

use super::index::Neighbor;
use super::{Mob, MobEvent, SECOND, THINKING_TICKS, Victim};
use crate::content::Habit;
use crate::sim::context::SimContext;
use crate::sim::{BlockHit, Body, Difficulty, EntityId, EventKind, GameRng, Player, PlayerId, Sky};
use crate::space::{BlockPos, Look};
use crate::world::World;

/// The height of a mob's eyes, as a share of its own.
const EYE_SHARE: f64 = 0.85;

/// One mob while it thinks, and its surroundings. The mob is out of the dimension's entities meanwhile.
pub(super) struct MobContext<'a> {
    pub body: &'a mut Body,
    pub mob: &'a mut Mob,
    /// Whom an earlier goal has chosen to attack, in this round of thinking.
    pub target: Option<AttackTarget>,
    pub id: EntityId,
    pub sim: SimContext<'a>,
}

/// A player as a mob sees them.
#[derive(Clone, Copy)]
pub(super) struct NearbyPlayer {
    pub id: PlayerId,
    pub body: Body,
    pub eye: DVec3,
    pub look: Look,
    /// The distance from the mob's feet to the player's.
    pub distance: f64,
    pub is_sneaking: bool,
    pub is_creative: bool,
}

/// A player or a mob, as the mob that attacks them sees them.
#[derive(Clone, Copy)]
pub(super) struct AttackTarget {
    pub victim: Victim,
    pub body: Body,
    pub eye: DVec3,
    pub look: Look,
    /// The distance from feet to feet.
    pub distance: f64,
    /// The target is in plain view now, and not only remembered.
    pub is_seen: bool,
}

impl NearbyPlayer {
    pub fn as_target(self, is_seen: bool) -> AttackTarget {
        let Self { id, body, eye, look, distance, .. } = self;
        AttackTarget { victim: Victim::Player(id), body, eye, look, distance, is_seen }
    }
}

impl<'a> MobContext<'a> {
    pub fn new(sim: SimContext<'a>, id: EntityId, body: &'a mut Body, mob: &'a mut Mob) -> Self {
        Self { body, mob, target: None, id, sim }
    }

    pub fn world(&self) -> &World {
        &self.sim.dimension.world
    }

    pub fn sky(&self) -> &Sky {
        self.sim.sky
    }

    pub fn difficulty(&self) -> Difficulty {
        self.sim.options.difficulty
    }

    pub fn rng(&mut self) -> &mut GameRng {
        self.sim.rng
    }

    #[inline]
    pub fn has(&self, habit: Habit) -> bool {
        self.mob.species.has(habit)
    }

    /// A random time, in ticks.
    pub fn roll_seconds(&mut self, seconds: RangeInclusive<u16>) -> u16 {
        self.rng().within(u32::from(seconds.start() * SECOND)..=u32::from(seconds.end() * SECOND)) as u16
    }

    /// True in one round of thinking in each `seconds`, and not in the same round for every mob.
    pub fn is_due_every(&self, seconds: u16) -> bool {
        let round = self.sim.now.wrapping_add(self.id.0) / u64::from(THINKING_TICKS);
        round.wrapping_add(self.id.0.wrapping_mul(7)).is_multiple_of((seconds * SECOND / THINKING_TICKS).into())
    }

    /// How much daylight reaches a block now, from 0 to 15.
    pub fn sunlight(&self, pos: BlockPos) -> f32 {
        if self.world().dimension.has_sky() { self.sim.sunlight(pos) } else { 0.0 }
    }

    pub fn eye(&self) -> DVec3 {
        self.body.position + DVec3::Y * self.body.height * EYE_SHARE
    }

    pub fn sees(&self, point: DVec3) -> bool {
        BlockHit::between(self.world(), self.eye(), point).is_none()
    }

    /// The mob's home, which is where it stands if it had none.
    pub fn home(&mut self) -> BlockPos {
        *self.mob.home.get_or_insert(self.body.feet())
    }

    /// The nearest present player within `range` who is `wanted`.
    pub fn nearest_player(&self, range: f64, wanted: impl Fn(&Player) -> bool) -> Option<NearbyPlayer> {
        let mut nearest: Option<(PlayerId, &Player, f64)> = None;
        for (&id, player) in self.sim.players.iter() {
            let square = player.body.position.distance_squared(self.body.position);
            let is_nearest = square <= range * range && nearest.is_none_or(|(.., least)| square < least);
            if is_nearest && player.is_present() && wanted(player) {
                nearest = Some((id, player, square));
            }
        }
        nearest.map(|(id, player, square)| NearbyPlayer {
            id,
            body: player.body,
            eye: player.eye(),
            look: player.look,
            distance: square.sqrt(),
            is_sneaking: player.sneaking,
            is_creative: player.is_creative(),
        })
    }

    /// The nearest other mob within `range` that is `wanted`, as it was when the tick began.
    pub fn nearest_mob(&self, range: f64, wanted: impl Fn(&Neighbor) -> bool) -> Option<Neighbor> {
        let distance = |other: &Neighbor| other.position.distance_squared(self.body.position);
        let near = self.sim.dimension.mob_index.near(self.body.position, range);
        near.filter(|other| other.id != self.id && wanted(other))
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .copied()
    }

    /// The same among the mob's own species.
    pub fn nearest_kin(&self, range: f64, wanted: impl Fn(&Neighbor) -> bool) -> Option<Neighbor> {
        self.nearest_mob(range, |other| other.species == self.mob.species && wanted(other))
    }

    /// Another mob as a target, if it is still there and within `range`.
    pub fn mob_as_target(&self, id: EntityId, range: f64) -> Option<AttackTarget> {
        let entity = self.sim.dimension.entities.get(&id)?;
        let (body, distance) = (entity.body, entity.body.position.distance(self.body.position));
        let eye = body.position + DVec3::Y * body.height * EYE_SHARE;
        (distance <= range).then(|| AttackTarget {
            victim: Victim::Mob(id),
            body,
            eye,
            look: entity.look,
            distance,
            is_seen: self.sees(eye),
        })
    }

    pub fn other_mob_mut(&mut self, id: EntityId) -> Option<&mut Mob> {
        self.sim.dimension.entities.get_mut_in_place(id)?.mob_mut()
    }

    /// Stands still and looks at a point.
    pub fn watch(&mut self, point: DVec3) {
        let look = Look::along(point - self.eye());
        self.mob.halt();
        self.mob.facing = Look::new(look.yaw, look.pitch.clamp(-30.0, 30.0));
    }

    /// Keeps heading for a place that may move, at a share of the mob's speed.
    pub fn seek(&mut self, goal: BlockPos, pace: f64) {
        if self.has(Habit::Flies) {
            self.fly_to(goal.above().floor_center(), pace)
        } else {
            self.mob.navigation.seek(goal, pace)
        }
    }

    /// Heads towards a place, as far as is easy.
    pub fn roam(&mut self, goal: DVec3, pace: f64) {
        if self.has(Habit::Flies) {
            self.fly_to(goal, pace)
        } else {
            self.mob.navigation.roam(BlockPos::containing(goal), pace)
        }
    }

    pub fn fly_to(&mut self, point: DVec3, pace: f64) {
        self.mob.flight = Some(point);
        self.mob.navigation.pace = pace;
        self.mob.navigation.stalled = 0;
    }

    /// Moves the mob at once, in a puff.
    pub fn teleport(&mut self, feet: BlockPos) {
        self.emit(MobEvent::Puffed(self.mob.species.rgb).into());
        *self.body = Body::new(feet.floor_center(), self.body.width, self.body.height);
        self.mob.halt();
        self.mob.fallen = 0.0;
    }

    /// Reports an event at the mob.
    pub fn emit(&mut self, kind: EventKind) {
        self.sim.emit(self.body.center(), kind);
    }

    /// Adds a mob where this one stands.
    pub fn spawn(&mut self, mob: Mob) {
        self.sim.spawn(self.body.position, mob.into());
    }
}
