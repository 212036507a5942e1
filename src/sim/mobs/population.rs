//! How wild mobs come and go. They live only round players, so their number does not grow with time or travel.

use std::f64::consts::TAU;
use std::ops::Range;

use glam::{DVec3, Vec3Swizzles};

use super::{Mob, PathRules};
use crate::content::{MobBehaviour, Species};
use crate::sim::{Difficulty, Entity, Sim, TICKS_PER_SECOND};
use crate::space::{BlockPos, Look};

/// A wild mob that is further than this from every player, on the level, is gone. Every such place is active.
const RANGE: f64 = 64.0;
/// Blocks from a player at which mobs appear. None is nearer to any player than the start of this.
const DISTANCES: Range<f64> = 20.0..44.0;
/// The same for the animals of a world's first seconds, which nobody sees appear.
const FIRST_DISTANCES: Range<f64> = 8.0..32.0;
const FIRST_TICKS: u64 = 4 * TICKS_PER_SECOND as u64;
/// For each habitat, shared among all the players.
const MAX_IN_ALL: usize = 128;
/// Hostiles appear in no more daylight than this, and in no other light at all.
const DARK: f32 = 3.0;
/// Animals appear in no less.
const BRIGHT: f32 = 9.0;
/// An animal that can walk to fewer places than this is penned.
const PEN_AREA: usize = 1024;
/// Places tried for one group.
const TRIES: usize = 6;

/// Each has a limit of its own, so that full caves do not make for an empty night.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Habitat {
    Pasture,
    Night,
    Cave,
}

impl Sim {
    pub(in crate::sim) fn tick_population(&mut self) {
        self.cull();
        self.muster();
        let is_due = self.ticks.is_multiple_of(u64::from(TICKS_PER_SECOND) / 4);
        if !self.options.mob_spawning || !is_due {
            return;
        }
        // Each habitat has a turn in every second.
        let turn = (self.ticks / u64::from(TICKS_PER_SECOND / 4) % 4) as usize;
        let Some(&habitat) = [Habitat::Night, Habitat::Pasture, Habitat::Cave].get(turn) else { return };
        for center in self.players.values().map(|player| player.body.position).collect::<Vec<_>>() {
            let count = self.census(center, habitat);
            let chance = match habitat {
                Habitat::Pasture if self.ticks < FIRST_TICKS => 1.0,
                Habitat::Night if self.sky.day == 1 && count > 0 => 0.03,
                _ => 0.12,
            };
            if count < self.limit(habitat) && self.rng.chance(chance) {
                let herd = (0..TRIES).find_map(|_| self.choose_herd(center, habitat));
                if let Some((species, feet)) = herd {
                    self.place_herd(species, feet, habitat);
                    self.muster();
                }
            }
        }
    }

    fn cull(&mut self) {
        let is_peaceful = self.options.difficulty == Difficulty::Peaceful;
        let is_far = |entity: &Entity| {
            let distances = self.players.values().map(|player| (player.body.position - entity.body.position).xz());
            !self.players.is_empty() && distances.into_iter().all(|gap| gap.length_squared() > RANGE * RANGE)
        };
        let mut stray = None;
        self.dimension.entities.retain(|&id, entity| match entity.mob() {
            Some(mob) if mob.species.is_hostile() => !is_peaceful && (mob.persistent || !is_far(entity)),
            Some(mob)
                if !mob.persistent
                    && mob.species.behaviour == MobBehaviour::Animal
                    && stray.is_none()
                    && is_far(entity) =>
            {
                stray = entity.chunk().square(1).all(|chunk| self.dimension.world.is_loaded(chunk)).then_some(id);
                true
            }
            _ => true,
        });
        // Looking for a pen takes a while, so only one animal is judged in a tick.
        let Some((id, entity)) = stray.and_then(|id| Some((id, self.dimension.entities.get_mut(&id)?))) else { return };
        let feet = entity.body.feet();
        match entity.mob_mut() {
            Some(mob) if PathRules::of(mob.species, true).is_confined(&self.dimension.world, feet, PEN_AREA) => {
                mob.persistent = true
            }
            _ => drop(self.dimension.entities.remove(&id)),
        }
    }

    /// Round one player. Players who are together share their mobs.
    fn limit(&self, habitat: Habitat) -> usize {
        let hostiles = match self.options.difficulty {
            Difficulty::Peaceful => 0,
            Difficulty::Easy => 4,
            Difficulty::Normal => 6,
            Difficulty::Hard => 10,
        };
        let limit = match habitat {
            Habitat::Pasture => 10,
            _ if self.sky.day == 1 => hostiles / 2,
            _ => hostiles,
        };
        limit.min(MAX_IN_ALL.div_ceil(self.players.len()))
    }

    fn census(&self, center: DVec3, habitat: Habitat) -> usize {
        let near = self
            .crowd
            .near(center.with_y(0.0), 2.0 * RANGE)
            .filter(|mob| (mob.position - center).xz().length() <= RANGE);
        near.filter(|mob| self.habitat(mob.species.is_hostile(), BlockPos::containing(mob.position)) == habitat).count()
    }

    fn habitat(&self, is_hostile: bool, feet: BlockPos) -> Habitat {
        match () {
            _ if !is_hostile => Habitat::Pasture,
            _ if f32::from(self.dimension.world.light(feet).sky()) > DARK => Habitat::Night,
            _ => Habitat::Cave,
        }
    }

    fn distances(&self, habitat: Habitat) -> Range<f64> {
        if habitat == Habitat::Pasture && self.ticks < FIRST_TICKS { FIRST_DISTANCES } else { DISTANCES }
    }

    fn choose_herd(&mut self, center: DVec3, habitat: Habitat) -> Option<(&'static Species, BlockPos)> {
        let Range { start, end } = self.distances(habitat);
        let offset = DVec3::X.rotate_y(self.rng.fraction() * TAU) * (start + (end - start) * self.rng.fraction());
        let mut above = BlockPos::containing(center + offset);
        above.y = match habitat {
            Habitat::Cave => above.y.saturating_add(self.rng.within(0..=12) as i32),
            _ => self.dimension.world.top(above.x, above.z)? + 1,
        };
        let feet = self.floor_below(above, 24)?;
        let (floor, biome) =
            (self.dimension.world.get(feet.below()).block, self.dimension.world.biome(feet.x, feet.z)?.id);
        let weights = self.dimension.world.content.species.iter().filter_map(|species| {
            let spawning = species.spawning.as_ref().filter(|spawning| spawning.suits(floor, biome, self.sky.day))?;
            self.welcomes(species, feet, habitat).then_some((species, u32::from(spawning.weight)))
        });
        let weights: Vec<_> = weights.collect();
        let mut roll = self.rng.within(0..=weights.iter().map(|(_, weight)| weight).sum::<u32>().checked_sub(1)?);
        let (species, _) =
            weights.into_iter().find(|&(_, weight)| roll.checked_sub(weight).map(|left| roll = left).is_none())?;
        let is_penned = || PathRules::of(species, true).is_confined(&self.dimension.world, feet, PEN_AREA);
        (species.is_hostile() || !is_penned()).then_some((species, feet))
    }

    fn place_herd(&mut self, species: &'static Species, first: BlockPos, habitat: Habitat) {
        let Some(spawning) = &species.spawning else { return };
        let (floor, mut left) = (self.dimension.world.get(first.below()), self.rng.within(spawning.group.clone()));
        let mut place = Some(first);
        for _ in 0..3 * left {
            let suits = |feet: &BlockPos| {
                self.dimension.world.get(feet.below()) == floor && self.welcomes(species, *feet, habitat)
            };
            if let Some(feet) = place.filter(|feet| left > 0 && suits(feet)) {
                let facing = Look::new(self.rng.fraction() * 360.0, 0.0);
                self.spawn(feet.floor_center(), Mob { persistent: false, facing, ..Mob::new(species) }.into()).look =
                    facing;
                left -= 1;
            }
            let above = first.center() + (self.rng.scatter() * 3.5).with_y(2.0);
            place = self.floor_below(BlockPos::containing(above), 4);
        }
    }

    /// The first space on an opaque block at or under `pos`.
    fn floor_below(&self, pos: BlockPos, depth: i32) -> Option<BlockPos> {
        let mut column = (0..=depth).map(|down| pos.offset(0, -down, 0));
        column.find(|&feet| !self.dimension.world.get(feet).opaque && self.dimension.world.get(feet.below()).opaque)
    }

    fn welcomes(&self, species: &Species, feet: BlockPos, habitat: Habitat) -> bool {
        let is_lit_right = match habitat {
            Habitat::Pasture => self.sunlight(feet) >= BRIGHT,
            _ => self.sunlight(feet) <= DARK && self.dimension.world.light(feet).block() == 0,
        };
        let room = self.distances(habitat).start;
        is_lit_right
            && self.habitat(species.is_hostile(), feet) == habitat
            && self.is_active(feet.chunk())
            && PathRules::of(species, false).fits(&self.dimension.world, feet)
            && self.players.values().all(|player| player.body.position.distance(feet.floor_center()) >= room)
    }
}
