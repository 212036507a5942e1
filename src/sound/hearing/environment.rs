//! The sounds of the place: the weather, and water, fire, lava and portals nearby.

use glam::DVec3;

use super::Cues;
use crate::content::property::{LEVEL, LIT};
use crate::content::{Behaviour, State, Tag};
use crate::render::Lightning;
use crate::sim::{Player, Sim};
use crate::sound::{Ambience, Cue, Sound, SoundEffect, SoundSource};
use crate::space::{BlockPos, Face};
use crate::timing::TICKS_PER_SECOND;
use crate::world::World;

/// The blocks around the ear are looked over again after this many ticks if the ear has moved or the world has changed.
const SURVEY_TICKS: u64 = 30;
/// They are looked over this far up and down, in blocks.
const SURVEY_HEIGHT: i32 = 5;
/// Rain is heard through a roof whose top is at most this many blocks over the ear.
const ROOF_HEIGHT: i32 = 14;
/// In blocks a second.
const SPEED_OF_SOUND: f64 = 340.0;
/// Water is heard at its loudest from this many blocks of it.
const FULL_WATER: f32 = 12.0;

#[derive(Default)]
pub struct Environment {
    last_survey: Option<BlockSurvey>,
    /// Thunder that is on its way: the tick at which it arrives, and where the lightning was.
    thunder: Option<(u64, DVec3)>,
}

/// The ambient sounds of the blocks around the ear, as of one tick.
struct BlockSurvey {
    tick: u64,
    ear: BlockPos,
    world_revision: u64,
    cues: Vec<Cue>,
}

impl Environment {
    /// Adds this tick's cues, and returns the ambient sounds.
    pub fn listen(&mut self, sim: &Sim, player: &Player, is_under_water: bool, cues: &mut Cues) -> Vec<Cue> {
        let world = &sim.dimensions[player.dimension].world;
        let ear = BlockPos::containing(cues.ear.position);
        self.last_survey.take_if(|last| {
            let may_differ = last.ear != ear || last.world_revision != world.revision();
            may_differ && sim.ticks.abs_diff(last.tick) >= SURVEY_TICKS
        });
        let new_survey =
            || BlockSurvey { tick: sim.ticks, ear, world_revision: world.revision(), cues: survey(world, ear) };
        let mut ambience = self.last_survey.get_or_insert_with(new_survey).cues.clone();
        if is_under_water {
            ambience.push(all_around(Ambience::UnderWater, 1.0));
        }
        if player.dimension.has_sky() && sim.sky.rain() > 0.0 {
            let shelter = Shelter::at(world, ear);
            ambience.extend(weather(sim, world, ear, shelter));
            self.listen_for_thunder(sim, shelter, cues);
        }
        ambience
    }

    fn listen_for_thunder(&mut self, sim: &Sim, shelter: Shelter, cues: &mut Cues) {
        let second = f64::from(TICKS_PER_SECOND);
        if let Some(offset) = Lightning::struck(sim.ticks as f64 / second, 1.0 / second, sim.sky.storm()) {
            let offset = offset.as_dvec3();
            self.thunder =
                Some((sim.ticks + (offset.length() / SPEED_OF_SOUND * second) as u64, cues.ear.position + offset));
        }
        if let Some((_, place)) = self.thunder.take_if(|(due, _)| *due <= sim.ticks)
            && shelter.openness + shelter.roof > 0.0
        {
            cues.add(Cue::at(Sound::Effect(SoundEffect::Thunder), place).with_gain(0.5 + 0.5 * shelter.openness));
        }
    }
}

/// How the weather reaches a place. Both are from 0 to 1, and both are 0 deep underground.
#[derive(Clone, Copy)]
struct Shelter {
    /// How much is heard through the open air.
    openness: f32,
    /// How much is heard through a roof.
    roof: f32,
}

impl Shelter {
    /// Sound comes in where sky light does, but not through a roof of glass.
    fn at(world: &World, ear: BlockPos) -> Self {
        let cover = world.top(ear.x, ear.z).filter(|&top| top > ear.y);
        let Some(top) = cover else { return Self { openness: 1.0, roof: 0.0 } };
        let is_canopy = world.get(BlockPos { y: top, ..ear }).behaviour() == Behaviour::Leaves;
        let light = f32::from(world.light(ear).sky()) / 15.0;
        let openness = light.powi(3) * if is_canopy { 1.0 } else { 0.35 };
        let roof = (1.5 * (1.0 - (top - ear.y) as f32 / ROOF_HEIGHT as f32)).clamp(0.0, 1.0);
        Self { openness, roof: roof * (1.0 - openness) }
    }
}

fn weather(sim: &Sim, world: &World, ear: BlockPos, shelter: Shelter) -> [Cue; 3] {
    let (is_dry, is_snowy) = world.biome(ear.x, ear.z).map_or((true, false), |biome| (biome.dry, biome.snowy));
    let falling = if is_dry { 0.0 } else { sim.sky.rain() };
    let (rain, snow) = if is_snowy { (0.0, falling) } else { (falling, 0.0) };
    [
        all_around(Ambience::Rain, rain * shelter.openness),
        all_around(Ambience::RainOnRoof, rain * shelter.roof),
        all_around(Ambience::Wind, (0.5 * snow).max(0.7 * sim.sky.storm()) * shelter.openness),
    ]
}

fn all_around(ambience: Ambience, gain: f32) -> Cue {
    Cue::new(Sound::Ambient(ambience), SoundSource::MIDDLE).with_gain(gain)
}

/// The blocks near the ear that make one sound.
struct Sources {
    ambience: Ambience,
    count: u32,
    nearest: BlockPos,
}

/// One cue for each kind of block that is heard, at the nearest of its kind.
fn survey(world: &World, ear: BlockPos) -> Vec<Cue> {
    let mut found: Vec<Sources> = Vec::new();
    let distance = |pos: BlockPos| (pos - ear).length_squared();
    let reach = Ambience::RANGE;
    for (dx, dz) in (-reach..=reach).flat_map(|dx| (-reach..=reach).map(move |dz| (dx, dz))) {
        let Some(top) = world.top(ear.x + dx, ear.z + dz).filter(|_| dx * dx + dz * dz <= reach * reach) else {
            continue;
        };
        for y in ear.y - SURVEY_HEIGHT..=top.min(ear.y + SURVEY_HEIGHT) {
            let pos = BlockPos::new(ear.x + dx, y, ear.z + dz);
            let Some(ambience) = ambience_of(world, pos, world.get(pos)) else { continue };
            match found.iter_mut().find(|sources| sources.ambience == ambience) {
                Some(sources) => {
                    sources.count += 1;
                    sources.nearest = std::cmp::min_by_key(sources.nearest, pos, |&pos| distance(pos));
                }
                None => found.push(Sources { ambience, count: 1, nearest: pos }),
            }
        }
    }
    let cue = |Sources { ambience, count, nearest }| {
        let is_water = matches!(ambience, Ambience::Stream | Ambience::Shore);
        let gain = if is_water { (count as f32 / FULL_WATER).min(1.0).sqrt() } else { 1.0 };
        Cue::at(Sound::Ambient(ambience), nearest.center()).with_gain(gain)
    };
    found.into_iter().map(cue).collect()
}

fn ambience_of(world: &World, pos: BlockPos, state: &State) -> Option<Ambience> {
    match state.behaviour() {
        Behaviour::Fire => Some(Ambience::Fire),
        Behaviour::Campfire | Behaviour::Furnace if state.is(LIT) => Some(Ambience::Fire),
        Behaviour::NetherPortal | Behaviour::EndPortal | Behaviour::EndGateway => Some(Ambience::Portal),
        Behaviour::Fluid if state.has(Tag::Lava) => Some(Ambience::Lava),
        Behaviour::Fluid if state.amount(LEVEL) > 0 => Some(Ambience::Stream),
        Behaviour::Fluid if world.get(pos.above()).is_air() => {
            // A trough or a farm's channel has no room for waves.
            let open_sides = Face::COMPASS.into_iter().filter(|&side| world.get(pos.step(side)).is_wet()).count();
            (open_sides == 3).then_some(Ambience::Shore)
        }
        _ => None,
    }
}
