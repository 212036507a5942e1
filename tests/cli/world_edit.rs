//! The commands that come from WorldEdit, and Minecraft's modes and selectors.

use crate::support::home::Home;

const SKY: &str = "count -30 4 -30 30 63 30";

#[test]
fn walls_have_no_floor_and_no_roof() {
    let script = format!("select 0 4 0 4 6 3; walls 70%stone,30%andesite; {SKY}; count 1 4 1 3 6 2");
    assert_eq!(Home::flat().exec(&script), "42; 0");
}

#[test]
fn a_stack_repeats_the_selection_with_its_air_and_is_one_step() {
    let home = Home::flat();
    home.exec("setblock 0 4 0 bricks; setblock 0 7 0 dirt; select 0 4 0 1 5 0; stack 3 up");
    assert_eq!(home.exec(&format!("{SKY}; top 0 0; getblock 0 7 0")), "4; 10; air");
    assert_eq!(home.exec(&format!("undo; {SKY}; getblock 0 7 0")), "2; dirt");
}

#[test]
fn a_move_may_overlap_itself_and_the_selection_follows() {
    let home = Home::flat();
    let row = "getblock 15 4 0; getblock 16 4 0; getblock 17 4 0";
    home.exec("setblock 15 4 0 bricks; setblock 16 4 0 glass");
    assert_eq!(
        home.exec(&format!("select 15 4 0 16 4 0; move 1 east; {row}; move 1000000 north; {SKY}")),
        "air; bricks; glass; 0"
    );
    assert_eq!(home.exec(&format!("getblock 17 4 -1000000; undo; undo; {row}")), "glass; bricks; glass; air");
}

#[test]
fn mirror_flips_the_selection_when_asked_or_when_nothing_is_copied() {
    let home = Home::flat();
    let look = "getblock 0 4 0; getblock 2 4 0";
    home.exec("setblock 0 4 0 furnace[facing=west]");
    for mirror in ["mirror x", "copy; mirror x selection"] {
        assert_eq!(home.exec(&format!("select 0 4 0 2 4 0; {mirror}; {look}")), "air; furnace[facing=east,lit=false]");
        assert_eq!(home.exec(&format!("undo; {look}")), "furnace[facing=west,lit=false]; air");
    }
}

#[test]
fn mirror_flips_the_copy_and_not_the_world() {
    let home = Home::flat();
    let script = "setblock 0 4 0 furnace[facing=north]; select 0 4 0 1 4 2; copy; mirror z; paste 10 4 0";
    let furnaces = home.exec(&format!("{script}; getblock 0 4 0; getblock 10 4 2"));
    assert_eq!(furnaces, "furnace[facing=north,lit=false]; furnace[facing=south,lit=false]");
}

#[test]
fn clone_filters_and_moves() {
    let home = Home::flat();
    home.exec("setblock 0 4 0 oak_log; setblock 1 4 0 stone; clone 0 4 0 1 4 0 0 9 0 filtered #logs move");
    assert_eq!(
        home.exec("getblock 0 4 0; getblock 1 4 0; getblock 0 9 0; getblock 1 9 0"),
        "air; stone; oak_log[axis=y]; air"
    );
}

#[test]
fn what_is_destroyed_can_be_picked_up_or_killed() {
    let home = Home::flat();
    assert_eq!(home.exec("setblock 0 3 0 air destroy; tick 90; inventory"), "dirt 1");
    assert_eq!(home.exec("fill 0 2 0 0 2 0 air destroy; kill @e[type=item]; tick 90; inventory"), "dirt 1");
}

#[test]
fn mistakes_and_limits_are_named() {
    let home = Home::flat();
    let many_parts = format!("walls {}", ["dirt"; 33].join(","));
    for (script, cause) in [
        ("stack 2 up", "nothing is selected"),
        ("mirror x", "nothing has been copied"),
        ("mirror y", "not one of: x, z"),
        ("move 2 sideways", "north, south"),
        ("move 0 up", "not a whole number from 1"),
        ("select 0 4 0 1 5 1; move 5 down", "y -1 is outside the world"),
        ("select 0 4 0 1 5 1; stack 158 up", "y 321 is outside the world"),
        ("select 0 4 0 999 5 1; stack 4194304 east", "the limit is 4194304"),
        ("select 2000000000 4 0 2000000000 4 0; move 100000000 east", "limited to 2000000000"),
        ("sphere 0 9 0 -1 stone", "not a radius"),
        ("sphere 0 9 0 nan stone", "not a radius"),
        ("sphere 0 9 0 200 stone", "the limit is 4194304"),
        ("sphere 0 390 0 2 stone", "outside the world"),
        ("cylinder 0 9 0 2 0 stone", "height 0"),
        ("line -2000000000 9 0 2000000000 9 0 stone", "the limit is 4194304"),
        ("line 0 9 0 0 320 0 stone", "y 320 is outside the world"),
        ("walls 70%stone,", "a block is missing"),
        ("walls -5%stone,dirt", "`-5%` is not a share"),
        ("walls 0%stone", "a share above 0%"),
        ("walls 70%stoan,30%dirt", "no block `stoan`"),
        (many_parts.as_str(), "the limit is 32"),
        ("clone 0 4 0 1 4 0 0 9 0 masked force stone", "usage: clone"),
        ("kill @e[type=dragon]", "no type `dragon`"),
        ("kill @e[type=pig,distance=..5]", "`distance` cannot be used"),
        ("kill @e[type=pig,type=cow]", "only with !"),
        ("kill @e[type=pig", "closing ]"),
        ("kill @a[type=pig]", "only @e takes arguments"),
        ("kill @r", "`@r` cannot be used"),
        ("kill nobody", "`nobody` is not playing"),
    ] {
        home.attempt(script).fails_with(cause);
    }
}

#[test]
fn a_stack_goes_the_way_of_the_look_and_weather_lasts_as_long_as_given() {
    let home = Home::flat();
    assert_eq!(home.exec("tp 0 4 0 90 0; setblock 3 4 0 glass; select 3 4 0 3 4 0; stack 2; getblock 5 4 0"), "glass");
    assert!(home.exec("weather rain 20; tick 59; status").contains("weather rain"));
    assert!(home.exec("tick 1; status").contains("weather clear"));
    home.attempt("weather rain soon").fails_with("not a duration");
}
