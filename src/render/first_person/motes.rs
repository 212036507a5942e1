//! The small things that drift in the air: fireflies, and smoke from the blocks that give it.
//!
//! Nothing is simulated. Where a mote is follows from the time, so every player sees the same.

use std::f32::consts::TAU;

use glam::{DVec3, Vec3A};
use rustc_hash::FxHashMap;

use super::canvas::Canvas;
use super::math::{color, hash_noise, smoothstep};
use crate::content::Tag;
use crate::render::SkyView;
use crate::space::{BlockPos, CHUNK_HEIGHT, ColumnPos, Face, LocalPos};
use crate::world::{ColumnRef, World};

/// Each square of land this wide may have a firefly, and those within this many squares are shown.
const FIREFLY_SPACING: i32 = 5;
const FIREFLY_RINGS: i32 = 5;
/// The share of the squares that have one.
const FIREFLY_SHARE: f32 = 0.55;
const FIREFLY: Vec3A = color(0xe4ff6c);
/// Smoke is shown from the columns within this many of the viewer's, and from at most this many blocks of each.
const SMOKE_RINGS: i32 = 3;
const MAX_VENTS: usize = 16;
/// Each block has this many puffs over it. A puff lasts this many seconds, and rises this many blocks.
const PUFFS: i32 = 7;
const PUFF_SECONDS: f64 = 5.0;
const PUFF_RISE: f32 = 5.0;
const SMOKE: Vec3A = color(0xb4b2b0);

#[derive(Clone, Copy, PartialEq)]
pub struct Mote {
    pub position: DVec3,
    kind: MoteKind,
    /// The mote's width in blocks, and its alpha.
    size: f32,
    alpha: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum MoteKind {
    Firefly,
    Smoke,
}

/// Finds the motes around a viewer.
#[derive(Default)]
pub struct MoteFinder {
    /// The blocks that smoke in each column nearby, and the column's revision when they were found.
    vents: FxHashMap<ColumnPos, (u64, Vec<BlockPos>)>,
}

impl MoteFinder {
    pub fn around(&mut self, world: &World, eye: DVec3, sky: SkyView) -> Vec<Mote> {
        let mut motes = fireflies(world, eye, sky);
        let home = ColumnPos::containing(eye);
        self.vents.retain(|pos, _| (pos.x - home.x).abs().max((pos.z - home.z).abs()) <= SMOKE_RINGS);
        for pos in home.square(SMOKE_RINGS) {
            let Some(column) = world.column(pos) else { continue };
            let (revision, vents) = self.vents.entry(pos).or_insert((u64::MAX, Vec::new()));
            if std::mem::replace(revision, column.revision()) != column.revision() {
                *vents = vents_in(world, pos, column);
            }
            motes.extend(vents.iter().flat_map(|&vent| puffs(vent, sky.seconds)));
        }
        motes
    }
}

/// The blocks of a column that smoke and have room above them.
fn vents_in(world: &World, pos: ColumnPos, column: ColumnRef) -> Vec<BlockPos> {
    let smokes = |id| world.content.state(id).smokes;
    let vents = column.chunks().filter(|(_, chunk)| chunk.may_have(smokes)).flat_map(|(y, chunk)| {
        let found = LocalPos::all().filter(move |&local| smokes(chunk.get(local)));
        found.map(move |local| {
            let corner = pos.origin();
            BlockPos::new(corner.x + local.x(), y * CHUNK_HEIGHT + local.y(), corner.z + local.z())
        })
    });
    vents.filter(|vent| !world.get(vent.above()).opaque).take(MAX_VENTS).collect()
}

fn puffs(vent: BlockPos, seconds: f64) -> impl Iterator<Item = Mote> {
    (0..PUFFS).map(move |puff| {
        let life = seconds / PUFF_SECONDS + f64::from(puff) / f64::from(PUFFS) + f64::from(hash_noise(vent.x, vent.z));
        let age = life.fract() as f32;
        let chance = |salt: i32| {
            hash_noise((life as i64 as i32).wrapping_mul(PUFFS).wrapping_add(puff), vent.x ^ vent.z ^ salt) - 0.5
        };
        // The wind blows westwards, as it does the clouds.
        let drift = Vec3A::new(chance(1) - 0.9 * age, PUFF_RISE, chance(2)) * age;
        Mote {
            position: vent.center() + DVec3::Y * 0.5 + drift.as_dvec3(),
            kind: MoteKind::Smoke,
            size: 0.2 + 0.5 * age,
            alpha: 0.6 * smoothstep(0.0, 0.08, age) * (1.0 - age),
        }
    })
}

/// The fireflies that glow over grass on a dry night, in biomes that are neither dry nor snowy.
fn fireflies(world: &World, eye: DVec3, sky: SkyView) -> Vec<Mote> {
    let darkness = smoothstep(0.02, -0.15, (sky.time * TAU).sin()) * smoothstep(0.3, 0.0, sky.rain);
    if darkness == 0.0 {
        return Vec::new();
    }
    let home = BlockPos::containing(eye);
    let rings = || -FIREFLY_RINGS..=FIREFLY_RINGS;
    let firefly = |(east, south): (i32, i32)| {
        let (x, z) = (home.x.div_euclid(FIREFLY_SPACING) + east, home.z.div_euclid(FIREFLY_SPACING) + south);
        let chance = |salt: i32| hash_noise(x.wrapping_mul(8).wrapping_add(salt), z);
        let swing = |salt: i32, rate: f64| {
            ((sky.seconds * rate * f64::from(0.7 + 0.6 * chance(salt)) + f64::from(chance(salt)) * 40.0).fract() as f32
                * TAU)
                .sin()
        };
        let glow = if chance(0) < FIREFLY_SHARE { smoothstep(-0.1, 0.5, swing(1, 0.22)) } else { 0.0 };
        let within = |square: i32, salt: i32| square * FIREFLY_SPACING + (chance(salt) * FIREFLY_SPACING as f32) as i32;
        let (x, z) = (within(x, 2), within(z, 3));
        world.biome(x, z).filter(|biome| glow > 0.0 && !biome.dry && !biome.snowy)?;
        let top = world.top(x, z)?;
        let ground = (top - 12..=top).rev().map(|y| BlockPos::new(x, y, z)).find(|&pos| world.get(pos).opaque);
        let ground = ground.filter(|&pos| world.get(pos).has(Tag::Soil) && !world.get(pos.above()).is_fluid())?;
        let wander = Vec3A::new(1.2 * swing(4, 0.07), 1.9 + 0.6 * swing(5, 0.11), 1.2 * swing(6, 0.07));
        let position = ground.center() + wander.as_dvec3();
        let nearness = smoothstep((FIREFLY_RINGS * FIREFLY_SPACING) as f32, 12.0, position.distance(eye) as f32);
        (nearness > 0.0).then_some(Mote {
            position,
            kind: MoteKind::Firefly,
            size: 0.09,
            alpha: glow * darkness * nearness,
        })
    };
    rings().flat_map(|south| rings().map(move |east| (east, south))).filter_map(firefly).collect()
}

impl Canvas<'_> {
    pub fn draw_motes(&mut self, motes: &[Mote]) {
        let context = self.context;
        for mote in motes {
            let offset = context.projection.offset(mote.position);
            let color = match mote.kind {
                MoteKind::Firefly => FIREFLY,
                MoteKind::Smoke => {
                    let light = context.world.light(BlockPos::containing(mote.position));
                    SMOKE * Vec3A::from_vec4(context.sky_dome.daylight.on(Face::Up, light))
                }
            };
            self.speck(offset, mote.size, color, mote.alpha * smoothstep(0.5, 1.5, offset.length()));
        }
    }
}
