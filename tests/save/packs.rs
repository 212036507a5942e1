//! A world keeps its packs, and the land that has been seen.

use std::fs;

use crate::support::home::{FORMAT_1, Home};

fn moor() -> String {
    format!("{FORMAT_1}/moor-pack")
}

fn with_pack(home: &Home, pack: &str, script: &str) -> String {
    let printed = home.feed(&["exec", "w", "--pack", pack, "-"], script.replace(';', "\n").as_bytes()).success();
    printed.lines().collect::<Vec<_>>().join("; ")
}

fn write_pack(home: &Home, name: &str, blocks: &str) {
    fs::create_dir_all(home.path(name).join("blocks")).unwrap();
    fs::write(home.path(name).join("blocks/all.toml"), blocks).unwrap();
}

fn natural() -> Home {
    let home = Home::default();
    home.run(&["exec", "w", "--seed", "3"]).success();
    home
}

/// What the land is like around a column.
fn survey(x: i32, z: i32) -> String {
    let count = |block| format!("count {x} 0 {z} {} 63 {} {block}", x + 40, z + 40);
    format!("biome {x} {z}; {}", ["", "grass_block", "#logs", "#leaves"].map(count).join(";"))
}

#[test]
fn a_pack_is_kept_updated_listed_and_removed() {
    let home = Home::flat();
    write_pack(&home, "slate", "[slate]\ntexture = \"stone\"\n");
    write_pack(&home, "more", "[dark_slate]\nlike = \"slate\"\n");
    with_pack(&home, "slate", "setblock 1 4 0 slate");
    assert_eq!(home.run(&["packs", "w", "--pack", "more"]).success(), "slate\nmore\n");
    write_pack(&home, "slate", "[slate]\ntexture = \"stone\"\nlight = 9\n");
    assert_eq!(with_pack(&home, "slate/", "light 1 4 0"), "0 9");

    let elsewhere = Home::default();
    fs::create_dir_all(elsewhere.path("saves/w")).unwrap();
    fs::copy(home.database("w"), elsewhere.database("w")).unwrap();
    assert_eq!(elsewhere.exec("light 1 4 0; dig 1 4 0; give dark_slate; inventory"), "0 9; dark_slate 1; slate 1");

    home.run(&["packs", "w", "--remove", "slate"]).fails_with("nothing named `slate`");
    home.run(&["packs", "w", "--remove", "other"]).fails_with("it has no pack \"other\"");
    assert_eq!(home.run(&["packs", "w", "--remove", "MORE", "--remove", "slate"]).success(), "");
    home.attempt("dig 1 4 0").fails_with("missing pack");
    assert_eq!(with_pack(&home, "slate", "dig 1 4 0; inventory"), "slate 1");
    home.assert_whole();
}

#[test]
fn a_pack_is_not_added_by_what_only_reads_or_fails() {
    let home = Home::flat();
    home.run(&["map", "w", "-o", "a.png", "--radius", "4", "--pack", &moor()]).success();
    home.run(&["exec", "w", "-c", "nonsense", "--pack", &moor()]).fails_with("nonsense");
    assert_eq!(home.run(&["packs", "w"]).success(), "");
}

#[test]
fn land_that_was_seen_stays_and_new_land_follows_the_packs() {
    let home = natural();
    let (far, near_start) = (survey(9000, 9000), survey(100, 100));
    let seen = home.exec(&far);
    let within_sight = natural().exec(&near_start);
    assert!(with_pack(&home, &moor(), "biome -9000 0") == "moor" && !seen.contains("moor"));
    assert_eq!((home.exec(&far), home.exec(&near_start)), (seen.clone(), within_sight));

    let moorland = home.exec("count -9000 0 0 -8990 63 10");
    home.run(&["packs", "w", "--remove", "moor-pack"]).success();
    assert_eq!(home.exec("biome -9000 0; count -9000 0 0 -8990 63 10"), format!("moor; {moorland}"));
    assert!(home.exec(&far) == seen && home.exec("biome 0 -9000") != "moor");
    home.assert_whole();
}

#[test]
fn the_nether_that_was_seen_stays_in_every_kind_of_world() {
    let gold = |x: i32| format!("execute in the_nether run count {x} 0 0 {} 120 40 gold_block", x + 40);
    let rock = |x: i32| gold(x).replace("gold_block", "netherrack");
    for (home, kind) in [(natural(), "natural"), (Home::flat(), "flat"), (Home::released("lived"), "format 1")] {
        let before = home.exec(&format!("give stick; {}", rock(2000)));
        fs::create_dir_all(home.path("gilded/biomes")).unwrap();
        let biome = "[gilded]\nlike = \"_nether\"\nrock = \"gold_block\"\ntemperature = [0, 1]\nmoisture = [0, 1]\n";
        fs::write(home.path("gilded/biomes/gilded.toml"), biome).unwrap();
        assert_eq!(home.run(&["packs", "w", "--pack", "gilded"]).code, Some(0), "{kind}");
        let gilded = home.exec(&gold(-2000));
        assert!(gilded != "0" && home.exec(&rock(2000)) == before, "{kind}");

        home.run(&["packs", "w", "--remove", "gilded"]).success();
        assert_eq!((home.exec(&gold(-2000)), home.exec(&rock(2000))), (gilded, before), "{kind}");
        assert_eq!(home.exec(&gold(6000)), "0", "{kind}");
        home.assert_whole();
    }
}

#[test]
fn an_old_world_gets_the_pack_that_it_was_played_with_even_after_it_was_forgotten() {
    for forgets in [false, true] {
        let home = Home::released("packed");
        if forgets {
            home.exec("setblock 0 60 0 stone; undo");
        }
        let script =
            "count -64 0 -64 63 63 63 peat; count -64 0 -64 63 63 63 bog_log; biome 0 0; biome 300 300; inventory";
        assert_eq!(with_pack(&home, &moor(), script), "5253; 210; moor; moor; peat 5");
        assert_eq!(home.exec(script), "5253; 210; moor; moor; peat 5");
    }
}

#[test]
fn a_pack_that_an_old_world_never_had_changes_none_of_its_land() {
    let (home, script) = (Home::released("lived"), survey(-200, 0) + ";" + &survey(70_000, 0));
    let before = home.exec(&script);
    assert_eq!(with_pack(&home, &moor(), &script), before);
    assert_eq!(home.exec(&format!("give peat; {script}")), before);
    home.run(&["packs", "w", "--remove", "moor-pack"]).success();
    assert_eq!(with_pack(&home, &moor(), &script), before);
}

#[test]
fn a_pack_of_which_an_old_world_shows_nothing_makes_its_land_only_if_the_player_says_so() {
    let (home, gold) = (Home::released("packed"), "count -128 10 -128 127 63 127 gold_block");
    fs::create_dir_all(home.path("shrines/structures")).unwrap();
    let shrine = "[shrine]\nweight = 100\nblocks = { g = \"gold_block\" }\nplan = \"g g g\"\n";
    fs::write(home.path("shrines/structures/shrine.toml"), shrine).unwrap();
    let added = home.run(&["packs", "w", "--pack", &moor(), "--pack", "shrines"]);
    assert!(
        added.code == Some(0) && added.err.contains("--made-the-land shrines") && !added.err.contains("moor"),
        "{added:?}"
    );
    assert_eq!(with_pack(&home, "shrines", &format!("{gold}; biome 300 300")), "0; moor");
    home.run(&["packs", "w", "--made-the-land", "shrines"]).success();
    assert_ne!(home.exec(gold), "0");
    natural().run(&["packs", "w", "--pack", &moor(), "--made-the-land", "moor-pack"]).fails_with("it knows");
}

#[test]
fn what_is_unknown_keeps_its_name_and_is_not_dug_decayed_or_blown_up() {
    let home = Home::released("packed");
    for mode in ["survival", "creative"] {
        home.attempt(&format!("gamemode {mode}; dig 2 51 0")).fails_with("missing pack");
    }
    let updated = home.exec("setblock 4 51 0 dirt; tick 900; getblock 3 51 0; biome 0 0");
    assert_eq!(updated, "oak_leaves[persistent=false]; moor");
    assert_eq!(
        home.exec("gamemode creative; summon tnt 1.5 51 1.5; tick 300; getblock 2 51 0; biome 0 0"),
        "bog_log[axis=y]; moor"
    );
}

#[test]
fn a_damaged_pack_or_list_is_refused_until_it_is_repaired() {
    for (spoil, left) in
        [("UPDATE packs SET data = x'00'", ""), ("DELETE FROM world WHERE name = 'packs'", "moor-pack\n")]
    {
        let home = Home::flat();
        with_pack(&home, &moor(), "setblock 0 9 0 peat");
        home.sql(spoil);
        home.attempt("pos").fails_with("tuxel repair");
        home.run(&["check", "w"]).fails_with("pack");
        home.run(&["repair", "w"]).success();
        assert_eq!(
            (home.run(&["packs", "w"]).success().as_str(), home.exec("getblock 0 9 0").as_str()),
            (left, "peat")
        );
    }
}
