//! `tuxel shot` and `tuxel bench`.

use tuxel::screen::{Picture, Rgb};

use crate::render::yard::{mean_error, middle, shrunk};
use crate::support::home::Home;
use crate::support::pictures;

fn shot(home: &Home, options: &[&str]) -> Picture {
    assert_eq!(home.run(&[&["shot", "w", "-o", "view.png"], options].concat()).success(), "");
    pictures::load(&home.path("view.png"))
}

#[test]
fn a_shot_shows_what_the_player_sees() {
    let home = Home::flat();
    home.exec("fill -3 4 -4 3 8 -4 red_wool; tp 0.5 4 0.5 0 0");
    let picture = shot(&home, &["--size", "64X40"]);
    assert_eq!((picture.width(), picture.height()), (64, 40));
    let Rgb { r, g, b } = middle(&picture);
    assert!(r / 2 > g.max(b), "{r} {g} {b}");
}

#[test]
fn a_large_build_is_seen_up_to_the_horizon_with_the_sky_under_its_bridge() {
    let home = Home::flat();
    home.exec("fill -60 4 -905 -20 130 -900 red_wool; fill -19 100 -905 90 130 -900 red_wool; tp 0.5 60 0.5 0 0");
    let reds = |options: &[&str]| {
        let picture = shot(&home, &[&["--size", "160x90", "--distance", "32"], options].concat());
        let is_red = |x: usize, y: usize| picture.row(y)[x].r > picture.row(y)[x].g;
        [is_red(77, 44), is_red(83, 41), is_red(83, 44)]
    };
    assert_eq!(reds(&[]), [true, true, false], "the tower, the bridge, and under the bridge");
    assert_eq!([reds(&["--horizon", "512"]), reds(&["--horizon", "0"])], [[false; 3]; 2]);
    assert_eq!(home.run(&["shot", "w", "-o", "view.png", "--horizon", "5000"]).code, Some(2));
}

#[test]
fn a_shot_has_the_same_look_at_any_size_and_the_effects_that_are_asked_for() {
    let home = Home::flat();
    home.exec("fill 3 4 -20 3 12 -2 stone; fill -20 3 -20 -3 3 -3 water; time set 2500; tp 0.5 7 0.5 0 -15");
    let [small, large, low] = [["60x40", "high"], ["300x200", "high"], ["60x40", "low"]].map(|[size, effects]| {
        shot(&home, &["--size", size, "--effects", effects, "--distance", "48", "--horizon", "512"])
    });
    let error = mean_error(&small, &shrunk(&large, 5));
    assert!(error < 7.0 && mean_error(&small, &low) > error, "{error} {}", mean_error(&small, &low));
}

#[test]
fn a_shot_that_cannot_be_taken_says_why() {
    let home = Home::flat();
    home.run(&["shot", "nowhere", "-o", "view.png"]).fails_with("nowhere");
    home.run(&["shot", "w", "-o", "missing/view.png", "--size", "8x8"]).fails_with("cannot write missing/view.png");
    for size in ["0x10", "10", "5000x5000", "axb", "1x1x1"] {
        let outcome = home.run(&["shot", "w", "-o", "view.png", "--size", size]);
        assert!(outcome.code == Some(2) && outcome.err.contains("4096x4096"), "{outcome:?}");
    }
    assert!(!home.path("view.png").exists());
}

#[test]
fn the_bench_reports_each_stage_of_each_scene_and_saves_nothing() {
    let home = Home::default();
    let report = home.run(&["bench", "--size", "20x6", "--frames", "3", "--distance", "32"]).success();
    for words in [
        "20x12 pixels",
        "column",
        "draw",
        "encode",
        "kB",
        "forest, turning",
        "mountain",
        "cavern, still",
        "flying",
        "lake",
    ] {
        assert!(report.contains(words), "{words} is not in:\n{report}");
    }
    assert_eq!(home.run(&["worlds"]).out, "");
}
