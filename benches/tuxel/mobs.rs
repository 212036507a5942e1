//! A tick with 200 mobs round a player on natural land, against the same tick with none.

use divan::Bencher;
use glam::DVec3;
use tuxel::render::figures;
use tuxel::sim::{Mob, TimeOfDay, Vitals};
use tuxel::space::BlockPos;
use tuxel::space::DimensionId::Overworld;
use tuxel::worldgen::Terrain;

use crate::scene::Scene;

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
        mob.health = u8::MAX;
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
