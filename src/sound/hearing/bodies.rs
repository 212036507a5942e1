//! The sounds that bodies make with no event: steps, landings, splashes, blows of digging, and the calls of mobs.

use glam::DVec3;

use super::{Cues, own};
use crate::content::{ItemUse, MobVoice, SoundMaterial, Species, Tag};
use crate::sim::{Body, EntityId, EntityKind, Mob, Player, PlayerId, Sim};
use crate::sound::{Ambience, BlockSound, Caption, Cue, MobCall, Sound, SoundEffect};
use crate::space::BlockPos;
use crate::timing::TICKS_PER_SECOND;
use crate::world::World;

/// The blocks from one step to the next, and from one stroke of swimming to the next.
const STRIDE: f64 = 1.7;
/// A move of more blocks than this in a tick is no walk.
const MAX_MOVE: f64 = 1.0;
/// The ticks between the blows of digging, and between a mob's steps.
const BLOW_TICKS: u64 = 16;
const MOB_STEP_TICKS: u64 = 28;
/// The average ticks between a mob's calls. A crowd calls no more often than [`CROWD`] mobs do.
const CALL_TICKS: f32 = 11.0 * TICKS_PER_SECOND as f32;
const CROWD: usize = 6;
// Speeds are in blocks a second.
/// A body that comes down this fast is heard to land or to splash, and this fast at its loudest.
const LANDING_SPEED: f64 = 4.0;
const CRASH_SPEED: f64 = 16.0;
/// The air is heard to rush from this speed, and is loudest at twice it.
const WIND_SPEED: f64 = 18.0;
/// A minecart is at its loudest at this speed.
const CART_SPEED: f64 = 8.0;
const YOUNG_PITCH: f32 = 1.4;
/// Nothing that an entity does by itself is heard beyond this many blocks.
const FURTHEST: f64 = 96.0;

#[derive(Default)]
pub struct Bodies {
    gaits: Vec<(PlayerId, Gait)>,
    /// The mobs that were in earshot in the last tick.
    mobs_near: usize,
    /// The chance that a mob calls in this tick.
    call_chance: f32,
}

/// What is remembered of a player's movement.
#[derive(Default)]
struct Gait {
    /// The blocks since the last step.
    walked: f64,
    /// The speed downwards in the last tick, if the player was in the air.
    falling: f64,
    /// The ticks for which the player has been digging.
    dug: u64,
}

impl Bodies {
    /// Adds this tick's cues, and returns the ambient sounds of bodies.
    pub fn listen(&mut self, sim: &Sim, listener: PlayerId, cues: &mut Cues) -> Vec<Cue> {
        let (here, dimension) = (sim.player(listener).dimension, sim.dimension_of(listener));
        let world = &dimension.world;
        let mut ambience = Vec::new();
        self.gaits.retain(|(id, _)| sim.players.contains_key(id));
        for (&id, player) in sim.players.iter().filter(|(_, player)| player.dimension == here && player.is_present()) {
            let as_heard = |cue| if id == listener { own(cue) } else { cue };
            let gait = self.gait_of(id);
            if let Some(cue) = gait.movement(player, world) {
                cues.add(as_heard(cue));
            }
            if let Some(cue) = gait.digging(player) {
                cues.add(Cue { caption: cue.caption.filter(|_| id != listener), ..cue });
            }
            if let Some(cue) = ride(player, id == listener) {
                keep_loudest(&mut ambience, as_heard(cue), cues);
            }
        }
        self.call_chance = CROWD as f32 / self.mobs_near.max(CROWD) as f32 / CALL_TICKS;
        self.mobs_near = 0;
        for (&id, entity) in dimension.entities.awake() {
            let body = &entity.body;
            if body.position.distance_squared(cues.ear.position) > FURTHEST * FURTHEST {
                continue;
            }
            match &entity.kind {
                EntityKind::Mob(mob) if !sim.is_frozen => self.listen_to_mob(id, body, mob, sim.ticks, world, cues),
                EntityKind::Tnt { .. } => {
                    keep_loudest(&mut ambience, Cue::at(Sound::Ambient(Ambience::Fuse), body.center()), cues)
                }
                EntityKind::Cart(_) => {
                    if let Some(cue) = rolling(body) {
                        keep_loudest(&mut ambience, cue, cues);
                    }
                }
                _ => {}
            }
        }
        ambience
    }

    fn gait_of(&mut self, player: PlayerId) -> &mut Gait {
        let index = self.gaits.iter().position(|&(id, _)| id == player).unwrap_or_else(|| {
            self.gaits.push((player, Gait::default()));
            self.gaits.len() - 1
        });
        &mut self.gaits[index].1
    }

    fn listen_to_mob(&mut self, id: EntityId, body: &Body, mob: &Mob, now: u64, world: &World, cues: &mut Cues) {
        let species = mob.species;
        let call = mob_cue(species, mob.is_young(), MobCall::Idle, body.center());
        if cues.ear.nearness(&call) == 0.0 {
            return;
        }
        self.mobs_near += 1;
        let is_quiet = matches!(species.voice, MobVoice::Hiss | MobVoice::Silent) || mob.routine.is_asleep;
        if !is_quiet && cues.rng.chance(self.call_chance) {
            cues.add(call);
        }
        if let Some(splash) = splash(body, world) {
            cues.add(splash);
        } else if body.on_ground
            && body.position != body.previous
            && is_step_due(id, now)
            && let Some(material) = underfoot(body, world)
        {
            let step = Cue::at(Sound::Block(material, BlockSound::Step), body.position);
            let gain = (0.35 * species.height * mob.scale()).min(1.0) as f32;
            cues.add(Cue { gain, caption: step.caption.filter(|_| mob.is_enemy()), ..step });
        }
    }
}

impl Gait {
    fn movement(&mut self, player: &Player, world: &World) -> Option<Cue> {
        let body = &player.body;
        let moved = body.position - body.previous;
        let fell = std::mem::replace(&mut self.falling, if body.on_ground { 0.0 } else { -body.velocity.y });
        if player.flying || player.vehicle.is_some() || moved == DVec3::ZERO {
            return None;
        }
        let step = |material, gain| Cue::at(Sound::Block(material, BlockSound::Step), body.position).with_gain(gain);
        if let Some(splash) = splash(body, world) {
            return Some(splash);
        } else if body.on_ground && fell >= LANDING_SPEED {
            self.walked = 0.0;
            let landing = step(underfoot(body, world)?, 1.0 + 1.5 * (fell / CRASH_SPEED).min(1.0) as f32);
            return Some(Cue { pitch: 0.85, ..landing });
        }
        let feet = world.get(body.feet());
        let is_climbing = feet.has(Tag::Climbable) && !body.on_ground;
        if !(body.on_ground || feet.is_wet() || is_climbing) {
            return None;
        }
        self.walked += if is_climbing { moved.length() * 1.5 } else { moved.with_y(0.0).length() }.min(MAX_MOVE);
        if self.walked < STRIDE {
            return None;
        }
        self.walked = 0.0;
        if feet.is_wet() {
            return Some(Cue::at(Sound::Effect(SoundEffect::Swim), body.position));
        }
        let material = if is_climbing { feet.block.material() } else { underfoot(body, world)? };
        Some(step(material, if player.sneaking { 0.3 } else { 1.0 }))
    }

    fn digging(&mut self, player: &Player) -> Option<Cue> {
        self.dug = if player.dig.is_some() { self.dug + 1 } else { 0 };
        let dig = player.dig.filter(|_| self.dug % BLOW_TICKS == 1)?;
        Some(Cue::at(Sound::Block(dig.state.block.material(), BlockSound::Hit), dig.pos.center()))
    }
}

/// Each mob steps in a tick of its own, so that a herd does not march in time.
fn is_step_due(mob: EntityId, now: u64) -> bool {
    now.wrapping_add(mob.0.wrapping_mul(11)).is_multiple_of(MOB_STEP_TICKS)
}

pub fn mob_cue(species: &'static Species, is_young: bool, call: MobCall, at: DVec3) -> Cue {
    let is_danger = species.is_hostile() && call == MobCall::Idle;
    Cue {
        pitch: species.voice_pitch * if is_young { YOUNG_PITCH } else { 1.0 },
        caption: Some(Caption { subject: &species.name, verb: call.verb(species.voice), is_danger }),
        ..Cue::at(Sound::Mob(species.voice, call), at)
    }
}

/// The material that a body stands on. A carpet or a layer of snow counts, and at an edge so does a corner's block.
fn underfoot(body: &Body, world: &World) -> Option<SoundMaterial> {
    let at = |offset: DVec3| world.get(BlockPos::containing(body.position + offset));
    let cover = at(DVec3::Y * 0.01);
    if cover.outline.is_some_and(|outline| outline.max.y <= 0.25 && outline.max.x - outline.min.x >= 1.0) {
        return Some(cover.block.material());
    }
    let half = body.width / 2.0;
    let corners = [(0.0, 0.0), (half, half), (half, -half), (-half, half), (-half, -half)];
    // A fence is half a block higher than its cube.
    let mut floors = [-0.05, -0.55].into_iter().flat_map(|y| corners.map(|(x, z)| DVec3::new(x, y, z))).map(at);
    floors.find(|floor| floor.is_solid()).map(|floor| floor.block.material())
}

/// The splash of a body that fell into water in the last tick.
fn splash(body: &Body, world: &World) -> Option<Cue> {
    let speed = (body.previous.y - body.position.y) * f64::from(TICKS_PER_SECOND);
    let is_water = |point| world.get(BlockPos::containing(point)).is_wet();
    (speed >= LANDING_SPEED && is_water(body.position) && !is_water(body.previous)).then(|| {
        Cue::at(Sound::Effect(SoundEffect::Splash), body.position)
            .with_gain((speed / CRASH_SPEED).clamp(0.4, 1.0) as f32)
    })
}

/// The sound of a player's minecart, or of the air about the listener's own head.
fn ride(player: &Player, is_listener: bool) -> Option<Cue> {
    if player.vehicle.is_some_and(|vehicle| vehicle.r#use == Some(ItemUse::Minecart)) {
        return rolling(&player.body);
    }
    let rush = (speed_of(&player.body) / WIND_SPEED - 1.0).min(1.0) as f32;
    let is_rushing = is_listener && !player.flying && (rush > 0.0 || player.soaring.is_gliding);
    is_rushing.then(|| Cue::at(Sound::Ambient(Ambience::Wind), player.body.position).with_gain(0.7 + rush.max(0.0)))
}

fn rolling(body: &Body) -> Option<Cue> {
    let gain = (speed_of(body) / CART_SPEED).min(1.0) as f32;
    (gain > 0.05).then(|| Cue::at(Sound::Ambient(Ambience::Minecart), body.position).with_gain(gain))
}

fn speed_of(body: &Body) -> f64 {
    body.position.distance(body.previous) * f64::from(TICKS_PER_SECOND)
}

/// Adds an ambient sound that reaches the ear, unless a louder source of the same is there.
fn keep_loudest(ambience: &mut Vec<Cue>, cue: Cue, cues: &Cues) {
    let loudness = |cue: &Cue| cue.gain * cues.ear.nearness(cue);
    match ambience.iter_mut().find(|other| other.sound == cue.sound) {
        Some(other) if loudness(other) < loudness(&cue) => *other = cue,
        None if loudness(&cue) > 0.0 => ambience.push(cue),
        _ => {}
    }
}
