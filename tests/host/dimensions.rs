//! The three dimensions of a world.

use crate::support::home::Home;

#[test]
fn each_dimension_has_blocks_and_mobs_of_its_own_which_are_saved() {
    let home = Home::flat();
    home.exec(
        "execute in the_nether run fill 0 160 0 3 160 3 netherrack;execute in the_end run setblock 0 160 0 end_stone",
    );
    let each = "getblock 0 160 0;execute in the_nether run getblock 0 160 0;execute in the_end run getblock 0 160 0";
    assert_eq!(home.exec(each), "air; netherrack; end_stone");
    home.exec("execute in the_nether run tp 1 161 1;summon pig 2 161 2");
    assert!(home.exec("status").contains("dimension the_nether"));
    assert_eq!(home.exec("mobs;getblock 0 160 0"), "pig 2 161 2; netherrack");
    assert_eq!(home.exec("execute in overworld run tp 1 161 1;mobs"), "");
    home.attempt("execute in the_moon run pos").fails_with("the_nether");
    home.assert_whole();
}

#[test]
fn an_edit_is_undone_in_the_dimension_where_it_was_made() {
    let home = Home::flat();
    home.exec("setblock 0 160 0 dirt;execute in the_end run setblock 0 160 0 end_stone");
    assert_eq!(home.exec("undo;getblock 0 160 0;execute in the_end run getblock 0 160 0"), "dirt; air");
}

#[test]
fn structures_and_biomes_are_located_in_the_dimension_of_the_command() {
    let home = Home::flat();
    let gate = home.exec("execute in the_nether run locate structure fortress");
    let [x, y, z] = gate.split(' ').map(|part| part.parse::<i32>().unwrap()).collect::<Vec<_>>()[..] else {
        panic!("{gate}")
    };
    assert_eq!(home.exec(&format!("execute in the_nether run getblock {x} {} {z}", y - 1)), "polished_basalt[axis=y]");
    home.exec("execute in the_end run locate structure end_city;execute in the_end run locate biome end_highlands");
    home.attempt("execute in the_end run locate biome warped_forest").fails_with("this terrain has no biome");
}
