//! Splashes, notes, and the smoke after an explosion or a death. Particles follow from what the simulation does, and
//! are not saved.

use std::collections::VecDeque;

use glam::DVec3;

use super::Figure;
use super::figures::particle_figure;
use crate::sim::{Body, Event, EventKind, MobEvent, Sim};
use crate::space::{BlockPos, DimensionId};
use crate::timing::TICKS_PER_SECOND;

/// How many ticks a particle lasts.
const LIFETIME: u32 = TICKS_PER_SECOND * 2 / 3;
const AFFECTION: [u8; 3] = [255, 110, 150];
/// Beyond this many particles, a new one replaces the oldest.
const MAX_PARTICLES: usize = 24;
/// A body splashes if it sinks at least this far in the tick in which it reaches water, in blocks.
const SPLASH_FALL: f64 = 4.0 / TICKS_PER_SECOND as f64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ParticleKind {
    Explosion,
    Death,
    Splash,
    /// A note block has played this note.
    Note(u8),
    /// Smoke of this colour.
    Puff([u8; 3]),
    /// A ring that spreads over the ground, to this many blocks.
    Shock {
        rgb: [u8; 3],
        radius: f32,
    },
}

/// One cloud of smoke or of spray.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Particle {
    pub center: DVec3,
    pub kind: ParticleKind,
    /// The world's tick count when the event happened.
    pub spawned_at: u64,
}

/// The particles of one dimension, which all of its players see.
#[derive(Debug, Default)]
pub struct Particles(VecDeque<Particle>);

impl Particles {
    /// Spawns the event's particle, if it has one. `tick` is the world's tick count when the event happened.
    pub fn spawn_for(&mut self, event: &Event, tick: u64) {
        let kind = match event.kind {
            EventKind::Exploded => ParticleKind::Explosion,
            EventKind::MobDied { .. } | EventKind::Died(_) => ParticleKind::Death,
            EventKind::Played { note, .. } => ParticleKind::Note(note),
            EventKind::Mob(MobEvent::Puffed(rgb)) => ParticleKind::Puff(rgb),
            EventKind::Mob(MobEvent::Shocked { rgb, radius }) => ParticleKind::Shock { rgb, radius },
            EventKind::Mob(MobEvent::Tamed(..) | MobEvent::Treated(..)) => ParticleKind::Puff(AFFECTION),
            EventKind::Mob(MobEvent::Saved(_, item)) => ParticleKind::Puff(item.rgb),
            EventKind::Mob(MobEvent::BossSlain(species)) => {
                ParticleKind::Shock { rgb: species.rgb, radius: 2.0 * species.scale }
            }
            _ => return,
        };
        self.spawn(Particle { center: event.at, kind, spawned_at: tick });
    }

    /// Spawns a splash for each body that fell into water in the last tick.
    pub fn spawn_splashes(&mut self, sim: &Sim, dimension: DimensionId) {
        let is_water = |point: DVec3| sim.dimensions[dimension].world.get(BlockPos::containing(point)).is_wet();
        let players = sim
            .players
            .values()
            .filter(|player| player.dimension == dimension && player.is_present())
            .map(|player| &player.body);
        for &Body { position, previous, .. } in
            players.chain(sim.dimensions[dimension].entities.awake().map(|(_, entity)| &entity.body))
        {
            if previous.y - position.y >= SPLASH_FALL && is_water(position) && !is_water(previous) {
                let center = position.with_y(position.y.floor() + 0.9);
                self.spawn(Particle { center, kind: ParticleKind::Splash, spawned_at: sim.ticks });
            }
        }
    }

    fn spawn(&mut self, particle: Particle) {
        if self.0.len() == MAX_PARTICLES {
            self.0.pop_front();
        }
        self.0.push_back(particle);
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
