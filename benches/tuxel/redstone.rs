//! Single ticks, so that the slowest shows: adders and doors that all switch at once, hoppers, a runaway machine
//! and a chain of TNT.

use std::cell::RefCell;

use divan::Bencher;
use tuxel::content::Content;
use tuxel::exchange::read_file;
use tuxel::sim::{GAME_TICK, GameRng, REDSTONE_TICK};
use tuxel::space::BlockPos;
use tuxel::space::DimensionId::Overworld;
use tuxel::world::Patch;

use crate::circuit::Adder;
use crate::scene::{GROUND, Scene, at};

/// The sample if `TUXEL_SAMPLES` names its folder, and else our own.
fn adder() -> Adder {
    std::env::var_os("TUXEL_SAMPLES").map_or_else(Adder::rippling, |folder| Adder::sample(folder.as_ref()))
}

/// Every adder gets a new random sum at the same moment, as soon as all show the last. None is the baseline.
#[divan::bench(args = [0, 1, 100], sample_count = 3000, sample_size = 1)]
fn adders(bencher: Bencher, count: usize) {
    let (adder, mut scene, mut rng) = (adder(), Scene::flat(), GameRng::new(1, 0));
    let mut sums: Vec<_> = adder.corners(count).into_iter().map(|corner| (corner, 0)).collect();
    sums.iter().for_each(|&(corner, _)| adder.put(&mut scene.sim, corner));
    let (sim, mut since) = (RefCell::new(scene.sim), 0);
    let keep_busy = || {
        let sim = &mut sim.borrow_mut();
        since += 1;
        assert!(since < Adder::PATIENCE * REDSTONE_TICK, "an adder is wrong");
        if sums.iter().all(|&(corner, input)| adder.shown(sim, corner) == Adder::sum_of(input)) {
            since = 0;
            for (corner, input) in &mut sums {
                *input = rng.within(0..=0x1_ffff);
                adder.enter(sim, *corner, *input);
            }
        }
    };
    let keep_busy = RefCell::new(keep_busy);
    bencher.with_inputs(|| keep_busy.borrow_mut()()).bench_local_values(|()| sim.borrow_mut().tick());
}

/// Flipping the levers of 100 adders, with all that follows before the next tick.
#[divan::bench(sample_count = 20, sample_size = 1)]
fn levers_of_100_adders(bencher: Bencher) {
    let (adder, mut scene, mut rng) = (adder(), Scene::flat(), GameRng::new(1, 0));
    let corners = adder.corners(100);
    corners.iter().for_each(|&corner| adder.put(&mut scene.sim, corner));
    let scene = RefCell::new(scene);
    bencher.with_inputs(|| scene.borrow_mut().wait(Adder::PATIENCE)).bench_local_values(|()| {
        let sim = &mut scene.borrow_mut().sim;
        corners.iter().for_each(|&corner| adder.enter(sim, corner, rng.within(0..=0x1_ffff)));
    });
}

/// The recorded 4×4 vault door, if `TUXEL_SAMPLES` is set. All levers are flipped every 30 game ticks, as recorded.
#[divan::bench(args = [1, 100], sample_count = 1800, sample_size = 1)]
fn doors(bencher: Bencher, count: i32) {
    let Some(samples) = std::env::var_os("TUXEL_SAMPLES") else { return };
    let file = std::path::Path::new(&samples).join("../recordings/door_4x4_vault_inworld.nbt");
    let (door, mut scene) = (read_file(&file, Content::builtin(), None).unwrap(), Scene::flat());
    let corners: Vec<_> = (0..count).map(|n| at(n % 8 * 16 - 60, GROUND + 2, n / 8 * 8 - 56)).collect();
    for &corner in &corners {
        for patch in Patch::gather(door.blocks(corner).map(|(pos, state)| (pos, state.id)), door.block_entities(corner))
        {
            scene.sim.blocks(Overworld).write_patch(&patch);
        }
    }
    scene.tick(3);
    let (sim, mut ticks) = (RefCell::new(scene.sim), 0);
    bencher.bench_local(|| {
        let sim = &mut sim.borrow_mut();
        if ticks % (30 * GAME_TICK) == 0 {
            corners.iter().for_each(|&corner| sim.blocks(Overworld).operate(corner.offset(7, 5, 1)).unwrap());
        }
        ticks += 1;
        sim.tick();
    });
    let dimension = &sim.borrow().dimensions.overworld;
    let is_whole =
        |&&corner: &&BlockPos| door.blocks(corner).all(|(pos, state)| dimension.world.get(pos).block == state.block);
    let (whole, behind) =
        (corners.iter().filter(is_whole).count(), sim.borrow().ticks / 3 - dimension.schedule.game_time());
    eprintln!("{whole} of {count} doors are as they began, and machines are {behind} game ticks behind");
}

/// Ten thousand hoppers in chains of a hundred, which are all empty, or all pass items on. None is the baseline.
#[divan::bench(args = ["none", "idle", "busy"], sample_count = 600, sample_size = 1)]
fn hoppers(bencher: Bencher, state: &str) {
    let (count, items) = (if state == "none" { 0 } else { 10_000 }, if state == "busy" { 64 } else { 0 });
    let mut scene = Scene::flat();
    for n in 0..count {
        scene.stock(at(n % 100 - 50, GROUND + 4, n / 100 - 50), "hopper[facing=east]", &[("dirt", items)]);
    }
    scene.tick(60);
    bencher.bench_local(|| scene.sim.tick());
}

#[divan::bench(sample_count = 600, sample_size = 1)]
fn runaway(bencher: Bencher) {
    let mut scene = Scene::flat();
    scene.add_runaway_clocks();
    bencher.bench_local(|| scene.sim.tick());
}

/// The ten seconds after the first explosion in a cube of TNT with this edge, which is sunk in stone.
#[divan::bench(args = [1, 10, 30], sample_count = 600, sample_size = 1)]
fn tnt(bencher: Bencher, edge: i32) {
    let mut scene = Scene::flat();
    scene.fill(at(8, GROUND, 8), at(24 + edge, 15 + edge, 24 + edge), "stone");
    scene.fill(at(16, 16, 16), at(15 + edge, 15 + edge, 15 + edge), "tnt");
    scene.set(at(16, 16 + edge, 16), "redstone_block");
    scene.tick(235);
    bencher.bench_local(|| scene.sim.tick());
}
