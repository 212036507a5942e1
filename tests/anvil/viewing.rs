//! `tuxel view` with no terminal.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use fastnbt::nbt;

use super::made::*;
use super::{ask, attempt, home_with, run};
use crate::exchange::files::{packed, sponge, with};
use crate::support::home::Home;
use crate::support::pictures;

pub fn homestead_home() -> Home {
    home_with(homestead())
}

/// Each file and folder under `folder`, with when it was last changed.
pub fn everything_in(folder: &Path) -> BTreeMap<PathBuf, SystemTime> {
    let mut all = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        all.insert(entry.path(), entry.metadata().unwrap().modified().unwrap());
        if entry.path().is_dir() {
            all.extend(everything_in(&entry.path()));
        }
    }
    all
}

#[test]
fn it_starts_at_the_player_or_the_spawn_or_above_land_and_never_in_rock() {
    let spawn = |x: i32| nbt!({ "SpawnX": x, "SpawnY": 1, "SpawnZ": 35 });
    let at = |feet| with(spawn(36), "Player", player("minecraft:overworld", feet));
    let cases = [
        (at([33.5, 20.25, 34.5]), "33.5 20.25 34.5 90 -10"),
        (at([33.5, 1.0, 34.5]), "33.5 4 34.5 90 -10"),
        (at([900.5, 4.0, 0.5]), "36.5 4 35.5 180 0"),
        (at([f64::NAN, 4.0, 0.5]), "36.5 4 35.5 180 0"),
        (spawn(36), "36.5 4 35.5 180 0"),
        (spawn(5000), "40.5 13 40.5 "),
    ];
    for (level, start) in cases {
        let home = Home::default();
        Files::default().chunks("region", &[Chunk::land(2, 2, V1_21)]).level(level).write(&home.path("mc"));
        let found = ask(&home, "mc", "pos");
        assert!(found.starts_with(start), "{found} is not {start}");
    }
}

#[test]
fn options_choose_the_place_the_look_and_the_dimension() {
    let home = homestead_home();
    assert_eq!(run(&home, "view mc --at -3 70 2.25 --look 45 -20 -c pos").success(), "-3 70 2.25 45 -20\n");
    assert_eq!(run(&home, "view mc --at 20 3 -c pos").success(), "20 4 3 0 0\n");
    assert!(run(&home, "view mc --dimension minecraft:The_End -c status").success().contains("dimension the_end"));
    assert_eq!(run(&home, "view mc --dimension moon -c pos").code, Some(2));
    fs::remove_dir_all(home.path("mc/DIM1")).unwrap();
    run(&home, "view mc --dimension the_end -c pos").fails_with("it has no land in the End");
}

#[test]
fn queries_answer_and_nothing_can_be_changed() {
    let home = homestead_home();
    assert_eq!(
        ask(&home, "mc", "contents 8 4 8;top 13 2;light 12 4 2;mobs"),
        "0 diamond 12; 4 shulker_box 1; 4; 15 13; pig 12.5 4 12.5"
    );
    for command in [
        "setblock 0 4 0 dirt",
        "fill 0 4 0 1 4 1 dirt",
        "gamemode creative",
        "tick 5",
        "save",
        "summon pig",
        "execute in the_end run setblock 0 4 0 dirt",
    ] {
        attempt(&home, "mc", command).fails_with("only viewed");
    }
}

#[test]
fn a_search_finds_blocks_items_within_items_and_signs_in_every_dimension() {
    let home = homestead_home();
    let find = |words: &str| home.run(&["view", "mc", "--find", words]);
    assert_eq!(find("Beacon").success(), "overworld -640 4 1120 Beacon\n");
    assert_eq!(find("end stone").success(), "the_end 1 4 1 End Stone\n");
    assert_eq!(find("minecraft:diamond").success(), "overworld 8 4 8 12 Diamond in Chest\n");
    assert_eq!(find("elytra").success(), "overworld 8 4 8 1 Elytra in Chest\n");
    assert!(find("BEWARE  of").success().starts_with("overworld 2 4 12 \"Beware of the"));
    assert_eq!(find("shulker").success(), "overworld 8 4 8 1 Shulker Box in Chest\n");
    assert!(find("stone").success().contains("End Stone") && !find("minecraft:stone").success().contains("End Stone"));
    assert!(find("unicorn").err.contains("nothing was found"));
}

#[test]
fn pictures_show_the_world_and_are_all_that_is_written() {
    let home = homestead_home();
    let before = everything_in(home.0.path());
    run(&home, "view mc --at 20 6 8 --look 0 -90 --shot down.png --size 32x16 --map map.png --radius 32").success();
    run(&home, "view mc --dimension the_nether --look 0 90 --shot nether.png --size 8x8").success();
    let [down, map, nether] = ["down.png", "map.png", "nether.png"].map(|name| pictures::load(&home.path(name)));
    assert_eq!([down.width(), down.height(), map.width()], [32, 16, 64]);
    let is_grey = |rgb: [u8; 3]| rgb[0] > 60 && rgb[0].abs_diff(rgb[2]) < 25;
    assert!(is_grey(pixel(&down, 16, 8)) && is_grey(pixel(&map, 32, 32)) && !is_grey(pixel(&map, 60, 60)));
    let [red, _, blue] = pixel(&nether, 4, 4);
    assert!(red > blue * 2, "the Nether's haze is red");
    let mut after = everything_in(home.0.path());
    after.retain(|path, _| path.extension().is_none_or(|extension| extension != "png"));
    assert_eq!(after, before);
}

#[test]
fn grass_takes_the_tint_of_its_biome() {
    let home = Home::default();
    let lawn = |x: i32, biome| {
        let chunk = Chunk { biome: (biome, 0), ..Chunk::land(x, 0, V1_21) };
        (0..256).fold(chunk, |chunk, index| chunk.set([x * 16 + index % 16, 4, index / 16], "grass_block"))
    };
    Files::default().chunks("region", &[lawn(0, "plains"), lawn(1, "savanna")]).write(&home.path("mc"));
    run(&home, "view mc --at 16 8 --map map.png --radius 16").success();
    let map = pictures::load(&home.path("map.png"));
    assert!(pixel(&map, 26, 16)[0] > pixel(&map, 6, 16)[0] + 10, "a savanna is drier");
}

#[test]
fn a_build_is_framed_whole_and_mapped_whole() {
    let home = Home::default();
    fs::write(home.path("Tower.SCHEM"), packed(&sponge(2, [6, 200, 4], &["red_concrete"; 4800], Vec::new()))).unwrap();
    run(&home, "view Tower.SCHEM --shot a.png --size 200x200 --map b.png").success();
    let shot = pictures::load(&home.path("a.png"));
    let is_red = |[red, green, _]: [u8; 3]| red > green.saturating_add(25);
    let rows: Vec<usize> = (0..200).filter(|&y| (0..200).any(|x| is_red(pixel(&shot, x, y)))).collect();
    assert!(rows.len() > 120 && rows[0] > 0 && rows[rows.len() - 1] < 199, "{rows:?}");
    assert_eq!(pictures::load(&home.path("b.png")).width(), 14);
    assert_eq!(ask(&home, "Tower.SCHEM", "count 0 0 0 9 319 9"), "4800");
}

pub fn pixel(picture: &tuxel::screen::Picture, x: usize, y: usize) -> [u8; 3] {
    picture.pixels()[y * picture.width() + x].into()
}
