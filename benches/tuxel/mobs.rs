//! A tick with 200 mobs round a player on natural land, against the same tick with none.

use divan::Bencher;
use glam::DVec3;
use tuxel::render::figures;
use tuxel::sim::{Mob, TimeOfDay, Vitals};
use tuxel::space::BlockPos;
use tuxel::space::DimensionId::Overworld;
use tuxel::worldgen::Terrain;

use crate::scene::{GROUND, Scene, at, state};

const MOBS: usize = 200;
const TICKS: u32 = 1200;

/// Of the `kinds` in turn, in a spiral from 8 to 22 blocks out.
fn crowded(kinds: &[&str]) -> Scene {
    let mut scene = Scene::new(1, Terrain::Natural);
    scene.sim.options.mob_spawning = false;
    scene.sim.sky.time = TimeOfDay::Night.ticks();
    scene.hold("wheat", 1);
    for (kind, index) in kinds.iter().cycle().take(MOBS).zip(0..) {
        let offset = DVec3::X.rotate_y(f64::from(index) * 2.4) * (8.0 + f64::from(index) * 0.07);
        let column = BlockPos::containing(scene.position() + offset);
        let feet = BlockPos { y: scene.sim.dimensions.overworld.world.top(column.x, column.z).unwrap() + 1, ..column };
        let mut mob = Mob::new(scene.sim.content().saved_species(kind).unwrap());
        mob.health = u16::MAX / 2;
        mob.timers.alert = if mob.species.is_hostile() { u16::MAX } else { 0 };
        scene.sim.spawn(Overworld, feet.floor_center(), mob.into());
    }
    scene
}

fn measure(bencher: Bencher, mut scene: Scene) {
    let (mobs, body) = (scene.sim.dimensions.overworld.entities.len(), scene.player().body);
    bencher.bench_local(|| {
        (scene.player_mut().vitals, scene.player_mut().body) = (Vitals::default(), body);
        scene.tick(1);
    });
    assert!(
        scene.sim.dimensions.overworld.entities.values().filter(|entity| entity.mob().is_some()).count()
            >= mobs * 95 / 100
    );
}

#[divan::bench(sample_count = TICKS, sample_size = 1)]
fn none(bencher: Bencher) {
    measure(bencher, crowded(&[]));
}

/// Creepers are left out, since they would not last.
#[divan::bench(sample_count = TICKS, sample_size = 1)]
fn mixed(bencher: Bencher) {
    measure(bencher, crowded(&["pig", "cow", "sheep", "chicken", "zombie", "skeleton", "spider"]));
}

/// The kinds that shoot, charge, fly, summon and defend, all after the player or each other.
#[divan::bench(sample_count = TICKS, sample_size = 1)]
fn fighting(bencher: Bencher) {
    let kinds = [
        "slime",
        "witch",
        "enderman",
        "blaze",
        "ghast",
        "magma_cube",
        "husk",
        "stray",
        "cave_spider",
        "silverfish",
        "wither_skeleton",
        "zombified_piglin",
        "hoglin",
        "phantom",
        "pillager",
        "vindicator",
        "shulker",
        "wolf",
        "cat",
        "horse",
        "bee",
        "villager",
        "iron_golem",
    ];
    measure(bencher, crowded(&kinds));
}

/// A village of 24 houses, each with a door, a bed and a villager, and two golems. The hours change every ten seconds,
/// so that everyone is always on the way somewhere.
#[divan::bench(sample_count = 3 * TICKS, sample_size = 1)]
fn village(bencher: Bencher) {
    let mut scene = Scene::flat();
    scene.set(at(0, GROUND, 3), "bell");
    let houses = (-2..=2).flat_map(|x| (-2..=2).map(move |z| (x * 13, z * 13))).filter(|&place| place != (0, 0));
    let mut homes = vec![("iron_golem", at(4, GROUND, 4)), ("iron_golem", at(-4, GROUND, 4))];
    for (x, z) in houses {
        scene.fill(at(x - 3, GROUND, z - 3), at(x + 3, GROUND + 3, z + 3), "oak_planks");
        scene.fill(at(x - 2, GROUND, z - 2), at(x + 2, GROUND + 2, z + 2), "air");
        let furniture = [
            (at(x, GROUND, z + 3), "oak_door[half=lower]"),
            (at(x, GROUND + 1, z + 3), "oak_door[half=upper]"),
            (at(x - 2, GROUND, z - 2), "red_bed[part=head,facing=north]"),
            (at(x - 2, GROUND, z - 1), "red_bed[part=foot,facing=north]"),
        ];
        scene.sim.blocks(Overworld).set_blocks(furniture.map(|(pos, block)| (pos, state(block))));
        homes.push(("villager", at(x, GROUND, z)));
    }
    for (kind, feet) in homes {
        scene.sim.spawn(
            Overworld,
            feet.floor_center(),
            Mob::new(scene.sim.content().saved_species(kind).unwrap()).into(),
        );
    }
    scene.tick(900);
    bencher.bench_local(|| {
        scene.sim.sky.set_clock([6_000, 13_000, 2_000][(scene.sim.ticks / 600 % 3) as usize]);
        scene.tick(1);
    });
}

/// The worst case: the player is out of reach, so every search runs to its limit.
#[divan::bench(sample_count = TICKS, sample_size = 1)]
fn besieging(bencher: Bencher) {
    let mut scene = crowded(&["zombie"]);
    let feet = scene.player().body.feet();
    scene.fill(feet.offset(-2, -1, -2), feet.offset(2, 3, 2), "stone");
    scene.fill(feet, feet.above(), "air");
    measure(bencher, scene);
}

/// What a frame spends on posing them all.
#[divan::bench]
fn posing(bencher: Bencher) {
    let scene = crowded(&["pig", "zombie", "spider"]);
    bencher.bench_local(|| figures(&scene.sim, scene.id, 0.5));
}
