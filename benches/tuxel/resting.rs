//! A world in which items lie about, beside one with a player and nothing else.

use divan::Bencher;
use glam::DVec3;
use tuxel::content::ItemStack;
use tuxel::render::figures;
use tuxel::sim::{Entity, EntityKind, Intent, Sim};
use tuxel::space::DimensionId::Overworld;

use crate::operator::Operator;
use crate::scene::{GROUND, Scene, item};

/// None is the baseline.
const COUNTS: [u32; 3] = [0, 5_000, 100_000];

/// Lays old stacks that cannot merge in a disc around the origin, as many to a block as `density` says.
fn litter(sim: &mut Sim, count: u32, density: f64) {
    for index in (0..count).map(f64::from) {
        let offset = DVec3::X.rotate_y(index * 2.4) * (index / density / std::f64::consts::PI).sqrt();
        let stack = ItemStack::new(item("iron_axe"), 1);
        sim.spawn(Overworld, offset.with_y(GROUND.into()), EntityKind::Item { stack, persistent: true }).age =
            Entity::SETTLING_TICKS;
    }
}

/// The player stands among the items, with no room for any.
fn littered(count: u32, density: f64) -> Scene {
    let mut scene = Scene::flat();
    scene.player_mut().inventory.slots.fill(Some(ItemStack::new(item("dirt"), 1)));
    litter(&mut scene.sim, count, density);
    scene.tick(3);
    scene
}

/// A sample is 120 ticks, in which stacks merge once.
fn measure_ticks(bencher: Bencher, mut scene: Scene, walks: bool) {
    let count = scene.sim.dimensions.overworld.entities.len();
    bencher.bench_local(|| {
        let look = scene.player().look.turned(0.5, 0.0);
        let walk = if walks { look.forward() } else { DVec3::ZERO };
        scene.sim.set_intent(scene.id, Intent { look, walk, ..Intent::default() });
        scene.sim.tick();
    });
    assert_eq!(scene.sim.dimensions.overworld.entities.len(), count);
}

#[divan::bench(args = COUNTS, sample_count = 9, sample_size = 120)]
fn tick_standing(bencher: Bencher, count: u32) {
    measure_ticks(bencher, littered(count, 8.0), false);
}

#[divan::bench(args = COUNTS, sample_count = 9, sample_size = 120)]
fn tick_walking(bencher: Bencher, count: u32) {
    measure_ticks(bencher, littered(count, 8.0), true);
}

/// All the items are within the player's reach.
#[divan::bench(args = COUNTS, sample_count = 9, sample_size = 120)]
fn tick_in_one_heap(bencher: Bencher, count: u32) {
    measure_ticks(bencher, littered(count, f64::from(count)), false);
}

/// What a frame asks of the entities: their figures, and what the player aims at.
#[divan::bench(args = COUNTS, sample_count = 30, sample_size = 1)]
fn frame(bencher: Bencher, count: u32) {
    let scene = littered(count, 8.0);
    let dimension = &scene.sim.dimensions.overworld;
    bencher.bench_local(|| (figures(&scene.sim, scene.id, 0.5), scene.player().ghost(dimension, &scene.sim.players)));
}

/// Any save after the first.
#[divan::bench(args = COUNTS, sample_count = 9, sample_size = 1)]
fn save(bencher: Bencher, count: u32) {
    let mut operator = Operator::scratch();
    operator.run("gamemode spectator; tick 1");
    litter(&mut operator.host.sim, count, 8.0);
    operator.run("tick 3");
    operator.host.save_now().unwrap();
    bencher.bench_local(|| {
        operator.host.sim.tick();
        operator.host.save_now().unwrap();
    });
}
