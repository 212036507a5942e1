//! `tuxel shot` and `tuxel bench`.

use std::io::BufReader;

use crate::support::home::Home;

#[test]
fn a_shot_shows_what_the_player_sees() {
    let home = Home::flat();
    home.exec("fill -3 4 -4 3 8 -4 red_wool; tp 0.5 4 0.5 0 0");
    assert_eq!(home.run(&["shot", "w", "-o", "view.png", "--size", "64X40"]).success(), "");
    let file = BufReader::new(std::fs::File::open(home.path("view.png")).unwrap());
    let (mut reader, mut bytes) = (png::Decoder::new(file).read_info().unwrap(), vec![0; 64 * 40 * 3]);
    assert_eq!(reader.info().size(), (64, 40));
    reader.next_frame(&mut bytes).unwrap();
    let [r, g, b] = bytes.as_chunks::<3>().0[20 * 64 + 32];
    assert!(r / 2 > g.max(b), "{r} {g} {b}");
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
