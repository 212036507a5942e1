use crate::support::home::Home;

#[test]
fn a_flat_world_is_as_documented() {
    let home = Home::flat();
    assert_eq!(home.exec("pos; top -1 -1; seed; inventory; mobs; list"), "0.5 4 0.5 0 0; 3; 1; player");
    assert_eq!(
        home.exec("getblock 5 0 5; getblock 5 2 5; getblock 5 4 5; getblock 5 320 5"),
        "bedrock; dirt; air; air"
    );
    assert_eq!(home.exec("count 9 -5 9 0 99 0; count 0 0 0 9 9 9 minecraft:dirt"), "400; 200");
    assert_eq!(home.exec("light 0 4 0; light 0 1 0"), "15 0; 0 0");
    assert!(home.exec("status").starts_with("health 20; food 20; "));
}

#[test]
fn positions_are_relative_negative_and_far_out() {
    let home = Home::flat();
    assert_eq!(home.exec("tp -1000000000.25 10 1000000000 -90 45; pos"), "-1000000000.25 10 1000000000 270 45");
    assert_eq!(home.exec("setblock ~ ~-2 ~ stone; getblock -1000000001 8 1000000000"), "stone");
    assert_eq!(home.exec("tick 60; tp ~ ~ ~ ~90 ~; pos"), "-1000000000.25 9 1000000000 0 45");
}

#[test]
fn no_time_passes_except_through_tick() {
    let home = Home::flat();
    assert_eq!(home.exec("tp 0.5 20 0.5; setblock 5 9 5 sand; pos; top 5 5"), "0.5 20 0.5 0 0; 9");
    assert_eq!(home.exec("tick 200; pos; top 5 5"), "0.5 4 0.5 0 0; 4");
    assert!(home.exec("status").starts_with("health 7; "));
}

#[test]
fn digging_takes_time_and_reach_and_collects() {
    let home = Home::flat();
    assert_eq!(home.exec("dig 1 3 0; dig 1 2 0; getblock 1 3 0; inventory"), "air; dirt 2");
    assert!(!home.exec("status").contains("ticks 0;"));
    home.attempt("dig 9 3 0").fails_with("out of reach");
    home.attempt("dig 1 0 0").fails_with("cannot be dug");
    home.attempt("dig 0 6 0").fails_with("nothing to dig");
}

#[test]
fn crafting_obeys_the_rules() {
    let home = Home::flat();
    assert_eq!(home.exec("give oak_log 2; craft oak_planks 2; craft stick; inventory"), "oak_planks 6; stick 4");
    home.attempt("craft wooden_pickaxe").fails_with("crafting table");
    home.attempt("hold wooden_pickaxe").fails_with("You have no");
    let script =
        "setblock 1 4 0 crafting_table; craft wooden_pickaxe; hold wooden_pickaxe; setblock 0 4 1 stone; dig 0 4 1";
    home.exec(script);
    assert_eq!(home.exec("inventory"), "cobblestone 1; oak_planks 3; stick 2; wooden_pickaxe 1");
}

#[test]
fn a_door_is_used_from_any_distance() {
    let home = Home::flat();
    home.exec(
        "setblock 500 4 0 oak_door[half=lower]; setblock 500 5 0 oak_door[ half = upper, facing=north ]; use 500 4 0",
    );
    assert_eq!(home.exec("count 500 4 0 500 5 0 oak_door[open=true]"), "2");
}

#[test]
fn options_are_kept() {
    let home = Home::flat();
    home.exec("gamemode creative; difficulty HARD; weather rain; time set midnight");
    assert!(home.exec("status").contains("mode creative; difficulty hard; weather rain; day 1; time 18000"));
}

#[test]
fn minecrafts_spellings_are_understood() {
    let home = Home::flat();
    assert_eq!(
        home.exec("teleport @s 1 5 2; give @p stone 3; gamemode creative @s; pos; inventory"),
        "1 5 2 0 0; stone 3"
    );
    assert_eq!(home.exec("clear @s; summon pig; tp Player; inventory; mobs"), "pig 1 5 2");
    assert_eq!(home.exec("setblock 9 3 9 stone keep; setblock 9 4 9 stone keep; count 9 0 9 9 9 9 stone"), "1");
    assert_eq!(home.exec("setworldspawn 7.5 4 7.5; kill @s; respawn; pos"), "7.5 4 7.5 0 0");
    assert!(home.exec("time set 37000; status").contains("day 1; time 13000"));
    assert!(home.exec("time add 17000; status").contains("day 2; time 6000"));
}

#[test]
fn a_property_that_a_released_block_has_gained_is_printed_only_when_it_is_set() {
    let home = Home::flat();
    let blocks = [
        ("oak_slab[WATERLOGGED=false, type=top]", "oak_slab[type=top]"),
        ("minecraft:grass_block[snowy=true]", "grass_block[snowy=true]"),
        ("oak_leaves[distance=7,persistent=true,waterlogged=false]", "oak_leaves[persistent=true]"),
    ];
    for (given, set) in blocks {
        assert_eq!(home.exec(&format!("setblock 5 4 5 {given}; getblock 5 4 5")), set);
    }
    let counts = "count 0 0 0 9 9 9 oak_leaves[waterlogged=false]; count 0 0 0 9 9 9 oak_leaves[waterlogged=true]";
    assert_eq!(home.exec(counts), "1; 0");
    home.attempt("setblock 5 4 5 oak_slab[typ=top]").fails_with("no property `typ`");
}

#[test]
fn mistakes_and_limits_are_named() {
    let home = Home::flat();
    let mistakes = [
        ("fill 0 0 0 256 63 255 stone", "the limit is 4194304"),
        ("count -2000000000 0 -2000000000 2000000000 63 2000000000", "the limit is 4194304"),
        ("setblock 0 320 0 stone", "y 320 is outside the world"),
        ("setblock 0 9 0", "usage: setblock X Y Z BLOCK"),
        ("tp 0 9 0 90", "usage: tp X Y Z [YAW PITCH]"),
        ("pos now", "usage: pos"),
        ("tp nan 0 0", "`nan` is not a number"),
        ("tp 3e9 0 0", "limited to 2000000000"),
        ("tp 0 -5 0", "y -5 is below the world"),
        ("summon pig 0 -1 0", "below the world"),
        ("setworldspawn 0 -1 0", "below the world"),
        ("tick -1", "not a whole number"),
        ("tick 99999999999", "limit"),
        ("give dirt 0", "not a whole number"),
        ("gamemode adventure", "survival, creative, spectator"),
        ("setblock 0 9 0 oak_log[axis=w]", "the choices are"),
        ("setblock 0 9 0 chest{a:1}", "data in braces"),
        ("summon dragon 0 9 0", "no kind `dragon`"),
        ("give @e dirt", "`@e` cannot be used"),
        ("tp nobody", "`nobody` is not playing"),
        ("give dimond", "perhaps diamond"),
        ("give pickaxe", "perhaps iron_pickaxe"),
        ("time add noon", "not a whole number"),
        ("undo", "nothing to undo"),
        ("paste 0 9 0", "nothing has been copied"),
        ("fill stone", "nothing is selected"),
    ];
    for (line, cause) in mistakes {
        home.attempt(line).fails_with(cause);
    }
}

#[test]
fn a_thunderstorm_is_kept_and_coloured_light_has_one_level() {
    let home = Home::flat();
    home.exec("weather thunder; setblock 0 4 0 soul_lantern; setblock 9 4 0 redstone_torch");
    assert!(home.exec("status").contains("weather thunder"));
    assert_eq!(home.exec("light 0 4 0; light 3 4 0; light 7 4 0; light 9 4 0"), "15 10; 15 7; 15 5; 15 7");
}
