//! `tuxel import` and `tuxel export`.

use std::fs;

use fastnbt::nbt;

use crate::exchange::files::*;
use crate::support::home::{Home, Outcome};

pub fn import(home: &Home, name: &str, bytes: &[u8], options: &str) -> Outcome {
    fs::write(home.path(name), bytes).unwrap();
    home.run(&["import", "w", name].into_iter().chain(options.split_whitespace()).collect::<Vec<_>>())
}

pub fn export(home: &Home, arguments: &str) -> Outcome {
    home.run(&["export", "w"].into_iter().chain(arguments.split_whitespace()).collect::<Vec<_>>())
}

/// A file of a pillar one block across, with `layers` from the bottom up.
fn pillar(layers: &[(&str, usize)]) -> Vec<u8> {
    let blocks: Vec<&str> = layers.iter().flat_map(|&(name, count)| [name].repeat(count)).collect();
    packed(&sponge(2, [1, blocks.len() as i16, 1], &blocks, vec![]))
}

#[test]
fn a_build_is_placed_reported_lit_and_undone() {
    let home = Home::flat();
    let report =
        import(&home, "Row.SCHEM", &row(&["glowstone", "air", "somemod:black_tiles"], vec![]), "--at -17 3 -1")
            .success();
    let expected = "Placed 2 blocks, 3×1×1, with the lowest corner at -17 3 -1\n\
        Kept these blocks that the game lacks, and drew them as look-alikes:\n       1 somemod:black_tiles -> black_concrete\n";
    assert_eq!(report, expected);
    assert_eq!(home.exec("getblock -16 3 -1; getblock -15 3 -1; light -16 3 -1"), "air; somemod:black_tiles; 15 14");
    assert_eq!(home.exec("undo; count -17 3 -1 -15 3 -1 grass_block"), "3");
}

#[test]
fn nothing_reacts_to_an_import() {
    let home = Home::flat();
    let blocks = ["sand", "water", "air", "torch", "redstone_lamp[lit=true]", "oak_fence[north=true]"];
    import(&home, "a.schem", &row(&blocks, vec![]), "--at 0 9 0").success();
    let found = home.exec("tick 120; count -9 4 -9 9 12 9; getblock 0 9 0; getblock 4 9 0; getblock 5 9 0");
    assert_eq!(found, "5; sand; redstone_lamp[lit=true]; oak_fence[east=false,north=true,south=false,west=false]");
}

#[test]
fn air_can_be_left_out() {
    let home = Home::flat();
    import(&home, "a.schem", &row(&["air", "stone"], vec![]), "--at 0 3 0 --no-air").success();
    assert_eq!(home.exec("getblock 0 3 0; getblock 1 3 0"), "grass_block; stone");
}

#[test]
fn without_a_place_it_stands_on_the_ground_in_front_of_the_player() {
    let home = Home::flat();
    let floating = packed(&sponge(2, [3, 2, 1], &["air", "air", "air", "bricks", "bricks", "bricks"], vec![]));
    for (yaw, region) in [(0, "-1 4 -3 1 4 -3"), (90, "3 4 0 5 4 0"), (180, "-1 4 3 1 4 3"), (270, "-5 4 0 -3 4 0")] {
        home.exec(&format!("tp 0.5 20 0.5 {yaw} 0"));
        import(&home, "a.schem", &floating, "").success();
        assert_eq!(home.exec(&format!("count {region} bricks; count -9 3 -9 9 3 9")), "3; 361", "yaw {yaw}");
    }
}

#[test]
fn a_build_that_is_too_tall_is_refused_with_the_ways_out() {
    let home = Home::flat();
    let tall = pillar(&[("bricks", 326)]);
    import(&home, "a.schem", &tall, "").fails_with("326 blocks tall, and from y 4 there is room for 316: use --crop");
    import(&home, "a.schem", &pillar(&[("bricks", 318)]), "").fails_with("--at with a y of at most 2");
    import(&home, "a.schem", &tall, "--at 0 -9 0").fails_with("it would begin at y -9");
    import(&home, "a.schem", &tall, "--at 0 320 0 --crop").fails_with("all of it is outside");
    import(&home, "a.schem", &tall, "--scale 0.5").fails_with("only a .vox model can be scaled");
    assert_eq!(home.exec("count -9 0 -9 9 319 9 bricks"), "0");

    assert!(import(&home, "a.schem", &tall, "--at 5 -2 5 --crop").success().contains("Left out 6 blocks"));
    import(&home, "a.schem", &pillar(&[("bricks", 1), ("air", 399)]), "--at 6 9 6").success();
    assert_eq!(home.exec("count -9 0 -9 9 319 9 bricks"), "321");

    let model = Vox::default().model([1, 1, 200], &[[0, 0, 0, 1], [0, 0, 199, 1]]).bytes();
    import(&home, "a.vox", &model, "--at 0 260 0").fails_with("--scale 0.29 to shrink it");
    import(&home, "a.vox", &model, "--at 0 260 0 --scale 0.29").success();
}

#[test]
fn a_failed_import_leaves_no_world_behind() {
    let home = Home::default();
    let whole = row(&["stone"], vec![]);
    import(&home, "a.schem", &whole[..20], "").fails_with("cannot import a.schem: it is cut off");
    import(&home, "a.txt", &whole, "").fails_with("must end in .schem, .litematic, .nbt, .schematic or .vox");
    import(&home, "a.schem", &row(&["stone"; 9], vec![]), "--at 2000000000 4 0 --terrain flat")
        .fails_with("outside the world");
    home.run(&["import", "w", "missing.vox"]).fails_with("cannot import missing.vox");
    fs::File::create(home.path("huge.vox")).unwrap().set_len(101 << 20).unwrap();
    home.run(&["import", "w", "huge.vox"]).fails_with("over the limit of 100 MB");
    assert_eq!(import(&home, "a.vox", &whole, "--scale 0").code, Some(2));
    assert!(!home.database("w").exists());
}

#[test]
fn what_is_exported_is_imported_the_same() {
    let home = Home::flat();
    let chest = nbt!({ "Pos": [I; 0, 0, 0], "Items": [{ "Slot": 4_i8, "id": "minecraft:emerald", "Count": 9_i8 }] });
    import(&home, "a.schem", &row(&["chest[facing=east]", "oak_stairs[half=top]"], vec![chest]), "--at -1 4 -1")
        .success();
    assert_eq!(export(&home, "one.Schem --from 0 4 -1 --to -1 3 -1").success(), "Wrote 4 blocks, 2×2×1\n");
    home.run(&["import", "w", "one.Schem", "--at", "40", "20", "40"]).success();
    export(&home, "two.schem --from 40 20 40 --to 41 21 40").success();
    let [one, two] = ["one.Schem", "two.schem"]
        .map(|name| read(tuxel::exchange::Format::Sponge, &fs::read(home.path(name)).unwrap()));
    assert!(one.blocks(ORIGIN).eq(two.blocks(ORIGIN)) && one.block_entities(ORIGIN).eq(two.block_entities(ORIGIN)));
    assert_eq!(two.block_entities(ORIGIN).next().unwrap().1.slots()[4].unwrap().item.name, "emerald");
}

#[test]
fn a_failed_export_writes_nothing() {
    let home = Home::flat();
    export(&home, "a.schematic --from 0 0 0 --to 1 1 1").fails_with("must end in .schem, .litematic, .nbt or .vox");
    export(&home, "a.schem --from 0 0 0 --to 1 320 1").fails_with("from y 0 to 319");
    export(&home, "a.schem --from 0 0 0 --to 2000 63 2000").fails_with("the limit is 16777216");
    export(&home, "a.vox --from 0 9 0 --to 1 9 1").fails_with("nothing but air");
    export(&home, "nowhere/a.vox --from 0 0 0 --to 1 1 1").fails_with("cannot export nowhere/a.vox");
    assert!(["a.schematic", "a.schem", "a.vox"].iter().all(|name| !home.path(name).exists()));
}
