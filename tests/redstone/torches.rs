//! Torches and lamps.

use tuxel::content::property::LIT;
use tuxel::sim::GameRng;
use tuxel::space::Region;

use crate::support::circuit::{ORIGIN, spot};
use crate::support::scene::{Scene, state};

#[test]
fn a_torch_inverts_its_block_a_tick_later() {
    let mut scene = Scene::wired(["/-#e-"]);
    scene.work(spot(0, 0));
    assert_eq!(scene.trace(spot(4, 0), 3), "100");
    scene.work(spot(0, 0));
    assert_eq!(scene.trace(spot(4, 0), 3), "011");
}

#[test]
fn a_torch_powers_the_block_above_it_and_not_its_own() {
    let scene = Scene::stacked([".#-", ".ig", "*#."]);
    assert_eq!((scene.power(ORIGIN.offset(2, 2, 0)), scene.is_on(ORIGIN)), (15, false));
}

#[test]
fn a_tower_of_torches_alternates() {
    let scene = Scene::stacked(["i", "#", "i", "#", "i"]);
    assert_eq!([0, 2, 4].map(|y| scene.is_on(ORIGIN.offset(0, y, 0))), [true, false, true]);
}

#[test]
fn a_torch_that_feeds_itself_burns_out_until_it_is_updated() {
    let mut scene = Scene::stacked(["-.", "#e"]);
    scene.set(spot(1, 0).above(), "stone");
    assert_eq!(scene.trace(spot(1, 0), 95), "10".repeat(8) + &"0".repeat(79));
    assert_eq!(scene.trace(spot(1, 0), 4), "0000");
    scene.set(spot(2, 0), "stone");
    assert_eq!(scene.trace(spot(1, 0), 4), "0101");
}

#[test]
fn a_slower_clock_runs_for_ever() {
    let mut scene = Scene::wired(["#e-", "-.-", "-<-"]);
    scene.work(spot(1, 2));
    scene.wait(200);
    assert!(scene.trace(spot(1, 0), 18).contains("111000111000"));
}

#[test]
fn a_lamp_lights_at_once_and_goes_out_two_ticks_later() {
    let mut scene = Scene::wired(["/*"]);
    scene.work(spot(0, 0));
    assert_eq!(scene.trace(spot(1, 0), 1), "1");
    assert_eq!(scene.sim.dimensions.overworld.world.light(spot(2, 0)).block(), 14);
    scene.work(spot(0, 0));
    assert_eq!(scene.trace(spot(1, 0), 3), "110");
    assert_eq!(scene.sim.dimensions.overworld.world.light(spot(2, 0)).block(), 0);
}

#[test]
fn light_that_lags_ends_as_if_it_had_not() {
    let (mut lagging, mut prompt, mut rng) = (Scene::flat(), Scene::flat(), GameRng::new(7, 0));
    let places: Vec<_> = Region::between(ORIGIN, ORIGIN.offset(5, 1, 3)).blocks().collect();
    let blocks = ["redstone_lamp", "redstone_lamp", "redstone_torch", "stone", "air"].map(state);
    for step in 0..400 {
        let pos = places[rng.within(0..=places.len() as u32 - 1) as usize];
        let old = lagging.sim.dimensions.overworld.world.get(pos);
        if old.get(LIT).is_some() && rng.chance(0.8) {
            lagging.sim.dimensions.overworld.world.switch(pos, old.with(LIT, !old.is(LIT)));
        } else {
            lagging.sim.dimensions.overworld.world.set(pos, blocks[rng.within(0..=4) as usize]);
        }
        prompt.sim.dimensions.overworld.world.set(pos, lagging.sim.dimensions.overworld.world.get(pos));
        lagging.sim.dimensions.overworld.world.catch_up_light(usize::from(rng.chance(0.2)));
        if step % 40 == 39 {
            lagging.sim.dimensions.overworld.world.catch_up_light(usize::MAX);
            for chunk in ORIGIN.column().square(1) {
                let light = |scene: &Scene| -> Vec<_> {
                    Region::of_chunk(chunk.chunk(0))
                        .blocks()
                        .map(|pos| scene.sim.dimensions.overworld.world.light(pos))
                        .collect()
                };
                assert!(light(&lagging) == light(&prompt), "in chunk {chunk} at step {step}");
            }
        }
    }
}
