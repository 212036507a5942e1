//! The smoke after an explosion or a death. Particles are made from the simulation's events, and are not saved.

use std::collections::VecDeque;

use glam::DVec3;

use super::Figure;
use super::figures::particle_figure;
use crate::sim::{Event, EventKind};
use crate::timing::TICKS_PER_SECOND;

/// How many ticks a particle lasts.
const LIFETIME: u32 = TICKS_PER_SECOND * 2 / 3;
/// Beyond this many particles, a new one replaces the oldest.
const MAX_PARTICLES: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParticleKind {
    Explosion,
    Death,
}

/// One cloud of smoke.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Particle {
    pub center: DVec3,
    pub kind: ParticleKind,
    /// The world's tick count when the event happened.
    pub spawned_at: u64,
}

/// The particles of one world, which all of its players see.
#[derive(Debug, Default)]
pub struct Particles(VecDeque<Particle>);

impl Particles {
    /// Spawns the event's particle, if it has one. `tick` is the world's tick count when the event happened.
    pub fn spawn_for(&mut self, event: &Event, tick: u64) {
        let kind = match event.kind {
            EventKind::Exploded => ParticleKind::Explosion,
            EventKind::MobDied | EventKind::Died(_) => ParticleKind::Death,
            _ => return,
        };
        if self.0.len() == MAX_PARTICLES {
            self.0.pop_front();
        }
        self.0.push_back(Particle { center: event.at, kind, spawned_at: tick });
    }

    /// The figures of the particles that have not cleared, at `fraction` of the way through the world's tick `tick`.
    pub fn figures(&self, tick: u64, fraction: f64) -> impl Iterator<Item = Figure> {
        self.0.iter().filter_map(move |&particle| {
            let age = tick.saturating_sub(particle.spawned_at) as f64 + fraction;
            let progress = (age / f64::from(LIFETIME)) as f32;
            (progress < 1.0).then(|| particle_figure(particle, progress))
        })
    }
}
