//! What a mob's goals can see and do.

use std::ops::RangeInclusive;

use glam::DVec3;

use super::index::Neighbor;
use super::{Mob, SECOND};
use crate::sim::context::SimContext;
use crate::sim::{
    Body, Damage, DamageCause, Difficulty, EntityId, EntityKind, EventKind, GameRng, Player, PlayerId, Shooter, Sky,
    entities, explosion,
};
use crate::space::{BlockPos, Look};
use crate::world::World;

/// One mob while it thinks, and its surroundings. The mob is out of the dimension's entities meanwhile.
pub(super) struct MobContext<'a> {
    pub body: &'a mut Body,
    pub mob: &'a mut Mob,
    /// The player whom an earlier goal has chosen to attack, in this round of thinking.
    pub target: Option<AttackTarget>,
    id: EntityId,
    sim: SimContext<'a>,
}

/// A player as a mob sees them.
#[derive(Clone, Copy)]
pub(super) struct NearbyPlayer {
    pub id: PlayerId,
    pub body: Body,
    pub eye: DVec3,
    /// The distance from the mob's feet to the player's.
    pub distance: f64,
    pub is_sneaking: bool,
    pub is_creative: bool,
}

#[derive(Clone, Copy)]
pub(super) struct AttackTarget {
    pub player: NearbyPlayer,
    /// The player is in plain view now, and not only remembered.
    pub is_seen: bool,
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

    /// A random time, in ticks.
    pub fn roll_seconds(&mut self, seconds: RangeInclusive<u16>) -> u16 {
        self.rng().within(u32::from(seconds.start() * SECOND)..=u32::from(seconds.end() * SECOND)) as u16
    }

    /// How much daylight reaches a block now, from 0 to 15.
    pub fn sunlight(&self, pos: BlockPos) -> f32 {
        self.sim.sunlight(pos)
    }

    pub fn eye(&self) -> DVec3 {
        self.body.position + DVec3::Y * self.body.height * 0.85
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
            distance: square.sqrt(),
            is_sneaking: player.sneaking,
            is_creative: player.is_creative(),
        })
    }

    /// The nearest other mob of the same species within `range` that is `wanted`, as it was when the tick began.
    pub fn nearest_kin(&self, range: f64, wanted: impl Fn(&Neighbor) -> bool) -> Option<Neighbor> {
        let distance = |other: &Neighbor| other.position.distance_squared(self.body.position);
        let near = self.sim.dimension.mob_index.near(self.body.position, range);
        let kin = near.filter(|other| other.id != self.id && other.species == self.mob.species && wanted(other));
        kin.min_by(|a, b| distance(a).total_cmp(&distance(b))).copied()
    }

    pub fn other_mob_mut(&mut self, id: EntityId) -> Option<&mut Mob> {
        self.sim.dimension.entities.get_mut(&id)?.mob_mut()
    }

    /// Stands still and looks at a point.
    pub fn watch(&mut self, point: DVec3) {
        let look = Look::along(point - self.eye());
        self.mob.navigation.halt();
        self.mob.facing = Look::new(look.yaw, look.pitch.clamp(-30.0, 30.0));
    }

    /// Reports an event at the mob.
    pub fn emit(&mut self, kind: EventKind) {
        self.sim.emit(self.body.center(), kind);
    }

    /// Adds a mob where this one stands.
    pub fn spawn(&mut self, mob: Mob) {
        self.sim.spawn(self.body.position, mob.into());
    }

    pub fn strike(&mut self, player: PlayerId, damage: u8) {
        let cause = DamageCause::Mob(&self.mob.species.name);
        self.sim.acting(player).hurt(Damage::from_point(damage, cause, self.body.position));
    }

    pub fn shoot(&mut self, at: DVec3, damage: u8) {
        let eye = self.eye();
        entities::shoot(&mut self.sim, eye, at, EntityKind::Arrow { damage, shooter: Shooter::Mob, item: None });
    }

    pub fn explode(&mut self, power: f64) {
        explosion::explode(&mut self.sim, self.body.center(), power);
    }
}
