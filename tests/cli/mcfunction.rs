//! Minecraft's functions as scripts.

use std::fs;

use crate::support::home::{Home, Outcome};

const HUT: &str = r"#> village:hut
#walls first
say Building a hut [1/2

fill ~2 ~ ~2 ~6 ~3 ~6 minecraft:oak_planks hollow
    setblock ~4 ~1 ~2 \
        minecraft:oak_stairs[facing=east,\
        waterlogged=false]{} destroy
tp @s ~ ~10 ~
clone ~2 ~ ~2 ~6 ~3 ~6 ~12 ~ ~2 masked force
kill @e[type=minecraft:item]
";

fn run(home: &Home, name: &str, text: &str) -> Outcome {
    fs::write(home.path(name), text).unwrap();
    home.run(&["exec", "w", name])
}

#[test]
fn a_function_builds_from_where_the_player_was_at_its_start() {
    let from_windows = format!("\u{feff}{}", HUT.replace('\n', "\r\n"));
    for (name, text) in [("hut.mcfunction", HUT), ("HUT.MCFUNCTION", &from_windows)] {
        let home = Home::flat();
        assert_eq!(run(&home, name, text).success(), "");
        let built = home.exec("count 0 4 0 20 7 9; getblock 14 5 2");
        assert_eq!(built, "164; oak_stairs[facing=east,half=bottom,shape=straight]");
    }
}

#[test]
fn every_line_that_cannot_run_is_named_before_any_runs() {
    let home = Home::flat();
    let text = r#"top 0 0
setblock ~ ~ \
  ~ stoan
execute as @a run say hello
setblock 0 9 0 oak_sign{Text1: '{"text": "No. #1"}'} replace
$setblock $(x) 9 0 stone
setblock ^ ^ ^1 stone
scoreboard objectives add huts dummy
"#;
    let outcome = run(&home, "bad.mcfunction", text);
    for cause in [
        "line 2 of bad.mcfunction: setblock: there is no block `stoan`",
        "line 4 of bad.mcfunction: `execute` cannot be run",
        "line 5 of bad.mcfunction: setblock: `oak_sign{…}`: data in braces",
        "line 6 of bad.mcfunction: a macro line",
        "line 7 of bad.mcfunction: setblock: `^`: coordinates with ^",
        "line 8 of bad.mcfunction: there is no command `scoreboard`",
    ] {
        outcome.fails_with(cause);
    }
    assert_eq!(outcome.out, "");
    run(&home, "bad.mcfunction", &"dance\n".repeat(25)).fails_with("and 15 more");
    run(&home, "bad.mcfunction", "pos\nsetblock 0 9 0 \\\n").fails_with("line 2 of bad.mcfunction is continued");
}

#[test]
fn a_line_that_fails_later_takes_back_the_whole_function() {
    let home = Home::flat();
    run(&home, "f.mcfunction", "setblock 0 9 0 stone\nsetblock 0 320 0 stone").fails_with("line 2 of f.mcfunction");
    assert_eq!(home.exec("getblock 0 9 0"), "air");
}

#[test]
fn commands_that_build_nothing_are_skipped_with_a_warning() {
    let outcome =
        run(&Home::flat(), "f.mcfunction", "forceload add 0 0\nsetblock 0 9 0 stone\ntellraw @a \"Done\"\ntop 0 0");
    assert_eq!((outcome.code, outcome.out.as_str()), (Some(0), "9\n"));
    assert!(outcome.err.contains("skipped what builds nothing: forceload, tellraw"), "{outcome:?}");
}

#[test]
fn other_scripts_follow_the_player_and_have_no_continuation_lines() {
    let outcome = run(&Home::flat(), "script.txt", "# from C:\\\ntp 0 20 0\nsetblock ~ ~ ~ stone\ntop 0 0");
    assert_eq!(outcome.success(), "20\n");
}
