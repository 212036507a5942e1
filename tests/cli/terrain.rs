//! Light and natural terrain, as the binary shows them.

use crate::support::home::Home;

#[test]
fn torchlight_crosses_a_chunk_border_and_is_there_after_loading() {
    let home = Home::flat();
    home.exec("fill 10 4 -3 22 8 3 stone; fill 11 4 -2 21 7 2 air; setblock 15 4 0 torch");
    assert_eq!(home.exec("light 15 4 0; light 16 4 0; light 20 5 1; light 15 9 0"), "0 14; 0 13; 0 7; 15 0");
    assert_eq!(home.exec("setblock 15 4 0 air; setblock 16 8 0 air; light 16 4 0; light 13 4 0"), "15 0; 12 0");
}

#[test]
fn a_seed_gives_the_same_land_in_whatever_order_it_is_visited() {
    let home = Home::flat();
    let places = ["-1 -1", "1999999000 -1999999000", "-700 315"];
    let survey = |world, order: [usize; 3]| {
        let script = order.map(|place| format!("top {0}\nbiome {0}\n", places[place])).concat();
        let printed = home.feed(&["exec", world, "--seed=-9", "-"], script.as_bytes()).success();
        printed.lines().map(str::to_owned).collect::<Vec<_>>()
    };
    let (there, back) = (survey("there", [0, 1, 2]), survey("back", [2, 1, 0]));
    assert_eq!(there.len(), 6);
    assert!(there.chunks(2).eq(back.chunks(2).rev()), "{there:?} {back:?}");
}

#[test]
fn each_terrain_has_its_heights() {
    for (terrain, bottom) in [("natural", -64), ("classic", 0), ("flat", 0), ("void", -64)] {
        let home = Home::default();
        home.run(&["exec", "w", "--terrain", terrain, "--seed", "3"]).success();
        let script =
            format!("getblock 0 {bottom} 0; setblock 0 319 0 stone; top 0 0; fill 1 {bottom} 1 1 319 1 air; top 1 1");
        assert_eq!(home.exec(&script), format!("bedrock; 319; {}", bottom - 1), "{terrain}");
        let heights = format!("which is from y {bottom} to 319");
        home.attempt("setblock 0 320 0 stone").fails_with(&heights);
        home.attempt(&format!("setblock 0 {} 0 stone", bottom - 1)).fails_with(&heights);
        home.attempt(&format!("tp 0 {} 0", bottom - 1)).fails_with(&format!("starts at y {bottom}"));
    }
}

#[test]
fn a_void_world_has_one_block_to_stand_on_and_no_mobs() {
    let home = Home::default();
    home.run(&["exec", "w", "--terrain", "void"]).success();
    let script = "time set midnight; tick 600; pos; count -40 -64 -40 40 319 40; gamerule doMobSpawning; mobs";
    assert_eq!(home.exec(script), "0.5 -63 0.5 0 0; 1; false");
}

#[test]
fn a_released_world_is_classic_answers_to_natural_and_can_be_built_up() {
    let home = Home::released("lived");
    let survey = "top 5000 5000; biome 5000 5000; count 4990 0 4990 5010 63 5010 stone";
    let (seed, land) = (home.exec("seed"), home.exec(survey));
    home.exec("setblock 0 319 0 gold_block");
    assert_eq!(home.exec("top 0 0"), "319");
    for terrain in ["natural", "classic"] {
        home.run(&["exec", "w", "--terrain", terrain]).success();
    }
    home.run(&["exec", "w", "--terrain", "void"]).fails_with("its terrain is classic, not void");

    let classic = Home::default();
    classic.run(&["exec", "w", "--terrain", "classic", &format!("--seed={seed}")]).success();
    assert_eq!(classic.exec(survey), land);
    classic.run(&["exec", "w", "--terrain", "natural"]).fails_with("its terrain is classic, not natural");
}

#[test]
fn locate_prints_where_a_biome_or_a_structure_is() {
    for terrain in ["natural", "classic"] {
        let home = Home::default();
        home.run(&["exec", "w", "--terrain", terrain, "--seed", "7"]).success();
        let place = |line| -> Vec<i32> { home.exec(line).split(' ').map(|word| word.parse().unwrap()).collect() };
        let [x, _, z] = place("locate biome minecraft:Desert")[..] else { panic!("not X Y Z") };
        assert_eq!(home.exec(&format!("biome {x} {z}")), "desert");
        let [x, y, z] = place("locate structure watchtower")[..] else { panic!("not X Y Z") };
        assert_ne!(
            home.exec(&format!("count {} {} {} {} {} {} chest", x - 9, y - 5, z - 9, x + 9, y + 12, z + 9)),
            "0"
        );
        home.attempt("locate biome dessert").fails_with("desert");
        home.attempt("locate village").fails_with("usage: locate biome BIOME");
    }
    Home::flat().attempt("locate structure village").fails_with("no structures");
}
