//! What a mob remembers besides its timers and its path.

use glam::DVec3;

use crate::sim::EntityId;
use crate::space::BlockPos;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct FightState {
    /// The index among the species' attacks of the one that is under way, or was last.
    pub attack: u8,
    /// Where the target's feet were as the attack was begun.
    pub aim: DVec3,
    /// The velocity of a charge, which goes on for `dash_ticks`.
    pub dash: DVec3,
    pub dash_ticks: u16,
    /// The ticks for which the mob can do nothing.
    pub stunned: u16,
    /// The ticks for which a player has been looking the mob in the face.
    pub stared_at: u16,
    /// The mob that this one fights.
    pub foe: Option<EntityId>,
    /// The name of the player who last hurt or provoked the mob. It counts while the mob is alert or burning.
    pub grudge: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Taming {
    /// The name of the player who has tamed the mob.
    pub owner: Option<String>,
    /// How many treats the mob has had while wild.
    pub treats: u8,
    pub is_sitting: bool,
    pub is_saddled: bool,
}

/// The places of a villager's day.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Routine {
    pub workplace: Option<BlockPos>,
    /// The head of the villager's bed.
    pub bed: Option<BlockPos>,
    /// The door that the villager is passing through, and will shut.
    pub door: Option<BlockPos>,
    pub is_asleep: bool,
}

/// A bee's round between its hive and the flowers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Foraging {
    /// The flower that the bee is flying to.
    pub flower: Option<BlockPos>,
    pub has_nectar: bool,
    /// The ticks spent on this leg of the round.
    pub ticks: u16,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DragonPhase {
    #[default]
    Circling,
    Landing,
    Perched,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DragonState {
    pub phase: DragonPhase,
    /// The ticks since the phase began, or the dragon last attacked from the air.
    pub ticks: u16,
    /// The attacks from the air since the dragon last perched.
    pub passes: u8,
}
