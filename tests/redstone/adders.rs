//! Whole machines: an adder of our own, and the sample builds.

use std::fmt::Write;

use glam::IVec3;
use tuxel::content::State;
use tuxel::sim::{GameRng, REDSTONE_TICK};

use crate::support::circuit::Adder;
use crate::support::home::Home;
use crate::support::samples;
use crate::support::scene::Scene;

/// It puts a build across chunk borders, at negative coordinates.
const CORNER: IVec3 = IVec3::new(-8, 5, -18);

/// A flat world with a sample imported at [`CORNER`].
fn imported(sample: &str) -> Home {
    let (home, file) = (Home::flat(), samples().join(sample));
    let [x, y, z] = CORNER.to_array().map(|part| part.to_string());
    let outcome = home.run(&["import", "w", file.to_str().unwrap(), "--at", &x, &y, &z]);
    assert_eq!(outcome.code, Some(0), "{outcome:?}");
    home
}

/// Runs 100 adders at once, which is more work than one tick allows. With their levers off again, every block is as it was.
fn add_in_many(adder: &Adder) {
    let (mut scene, mut rng, corners) = (Scene::flat(), GameRng::new(8, 0), adder.corners(100));
    corners.iter().for_each(|&corner| adder.put(&mut scene.sim, corner));
    for most in [0x1_ffff, 0x1_ffff, 0] {
        let sums: Vec<_> = corners.iter().map(|&corner| (corner, rng.within(0..=most))).collect();
        sums.iter().for_each(|&(corner, input)| adder.enter(&mut scene.sim, corner, input));
        scene.wait(Adder::PATIENCE);
        for (corner, input) in sums {
            assert_eq!(adder.shown(&scene.sim, corner), Adder::sum_of(input), "{input:#x} at {corner}");
        }
    }
    adder.blocks.iter().for_each(|&(pos, state)| {
        assert_eq!(scene.sim.dimensions.overworld.world.get(pos + corners[99]), state, "at {pos}")
    });
}

/// Each sum is saved and loaded again while it is being worked out.
fn add_by_commands(home: &Home, adder: &Adder) {
    let (mut rng, mut entered) = (GameRng::new(9, 0), 0);
    let inputs = [0x1_00ff, 0x1_ffff].into_iter().chain((0..10).map(|_| rng.within(0..=0x1_ffff)));
    for (input, ticks) in inputs.zip((1..).step_by(3)) {
        let mut script = String::new();
        let flipped = adder.levers.iter().enumerate().filter(|(bit, _)| (input ^ entered) >> bit & 1 == 1);
        flipped.for_each(|(_, &lever)| write!(script, "use {};", lever + CORNER).unwrap());
        home.exec(&format!("{script} tick {ticks}"));
        script = format!("tick {};", Adder::PATIENCE * REDSTONE_TICK);
        adder.lamps.iter().rev().for_each(|&lamp| write!(script, "getblock {};", lamp + CORNER).unwrap());
        let shown = home.exec(&script).split(';').fold(0, |sum, lamp| sum << 1 | u32::from(lamp.contains("lit=true")));
        assert_eq!(shown, Adder::sum_of(input), "{input:#x}");
        entered = input;
    }
}

#[test]
fn a_hundred_adders_add_at_once() {
    add_in_many(&Adder::rippling());
}

#[test]
fn an_adder_that_is_put_down_block_by_block_adds() {
    let (home, adder) = (Home::flat(), Adder::rippling());
    let command = |(pos, state): &(_, &State)| {
        let settings = state.properties().filter(|(name, _)| ["facing", "mode"].contains(name));
        let settings: Vec<_> = settings.map(|(name, value)| format!("{name}={value}")).collect();
        format!("setblock {} {}[{}];", *pos + CORNER, state.block.name, settings.join(","))
    };
    home.exec(&adder.blocks.iter().map(command).collect::<String>());
    add_by_commands(&home, &adder);
}

#[test]
#[ignore = "needs the sample builds in TUXEL_SAMPLES"]
fn a_hundred_sample_adders_add_without_the_outputs_of_their_comparators() {
    add_in_many(&Adder::sample(&samples()));
}

#[test]
#[ignore = "needs the sample builds in TUXEL_SAMPLES"]
fn the_sample_adder_adds() {
    add_by_commands(&imported(Adder::SAMPLE), &Adder::sample(&samples()));
}

#[test]
#[ignore = "needs the sample builds in TUXEL_SAMPLES"]
fn the_sample_gate_is_lit_only_by_both_levers() {
    let home = imported("and.schem");
    let is_lit = |x| home.exec(&format!("use {x} 5 -18; tick 12; getblock -7 5 -16")).contains("lit=true");
    assert_eq!([-8, -6, -8, -6].map(is_lit), [false, true, false, false]);
}
