//! Single ticks, so that the slowest shows: adders that all switch at once, and a chain of TNT.

use std::cell::RefCell;

use divan::Bencher;
use tuxel::sim::{GameRng, REDSTONE_TICK};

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
