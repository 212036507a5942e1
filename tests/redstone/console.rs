//! Circuits through the real binary: built by commands, copied, undone and saved.

use crate::support::home::Home;

/// A lever at x 13 and a lamp at x 19, with a chunk border, four ticks of repeater and a comparator between them.
const LINE: &str = "setblock 13 4 0 lever; fill 14 4 0 18 4 0 redstone_wire; setblock 19 4 0 redstone_lamp;
    setblock 15 4 0 repeater[facing=west,delay=4]; setblock 17 4 0 comparator[facing=west]";
const LIT: &str = "redstone_lamp[lit=true]";
const DARK: &str = "redstone_lamp[lit=false]";

#[test]
fn a_pulse_keeps_its_timing_across_saves() {
    let home = Home::flat();
    home.exec(&format!("{LINE}; use 13 4 0; tick 10; use 13 4 0"));
    let lamps = [17, 2, 1, 35, 1].map(|ticks| home.exec(&format!("tick {ticks}; getblock 19 4 0")));
    assert_eq!(lamps, [DARK, DARK, LIT, LIT, DARK]);
}

#[test]
fn a_torch_remembers_its_flickers_across_a_save() {
    let build = "setblock 5 4 0 stone; setblock 5 5 0 redstone_wire; setblock 6 4 0 redstone_wall_torch[facing=east];
        setblock 6 5 0 stone; tick 50";
    let watch = "tick 6; getblock 6 4 0;".repeat(16);
    let home = Home::flat();
    home.exec(build);
    assert_eq!(home.exec(&watch), Home::flat().exec(&format!("{build}; {watch}")));
}

#[test]
fn a_clone_works_by_itself() {
    let script = "use 13 4 0; tick 30; clone 13 4 0 19 4 0 -3 4 5; tick 30; getblock 3 4 5;
        use -3 4 5; tick 42; getblock 3 4 5; getblock 19 4 0";
    assert_eq!(Home::flat().exec(&format!("{LINE}; {script}")), [LIT, DARK, LIT].join("; "));
}

#[test]
fn undo_mends_a_cut_circuit() {
    let script =
        "use 13 4 0; tick 30; fill 16 3 0 17 3 0 air; tick 30; getblock 19 4 0; undo; tick 30; getblock 19 4 0;
        redo; tick 30; getblock 19 4 0";
    assert_eq!(Home::flat().exec(&format!("{LINE}; {script}")), [DARK, LIT, DARK].join("; "));
}

#[test]
fn an_extended_piston_is_cloned_and_undone_whole() {
    let script = "setblock 4 4 0 redstone_block; setblock 5 4 0 sticky_piston[facing=east]; tick 6;
        clone 4 4 0 6 4 0 14 4 5; tick 30; count 14 4 5 17 4 5; setblock 15 4 5 air; count 14 4 5 17 4 5;
        undo; tick 30; getblock 16 4 5";
    assert_eq!(Home::flat().exec(script), "3; 1; piston_head[facing=east,type=sticky]");
}

#[test]
fn a_lamp_far_from_the_player_lights_with_no_tick() {
    let script = "setblock 1007 4 0 lever; fill 1008 4 0 1022 4 0 redstone_wire; setblock 1023 4 0 redstone_lamp";
    let home = Home::flat();
    home.exec(script);
    assert_eq!(home.exec("use 1007 4 0; getblock 1023 4 0; light 1024 4 0"), format!("{LIT}; 15 14"));
}

#[test]
fn in_a_script_time_passes_wherever_it_has_acted() {
    let home = Home::flat();
    home.exec(&format!("{LINE}; tp 5000 4 -5000"));
    assert_eq!(home.exec("use 13 4 0; getblock 19 4 0; tick 60; getblock 19 4 0"), format!("{DARK}; {LIT}"));
    home.exec("use 13 4 0; setblock -900 9 0 sand; summon pig 900.5 9 0.5");
    assert_eq!(home.exec("tick 90; getblock 19 4 0; top -900 0"), format!("{DARK}; 4"));
    assert_eq!(home.exec("mobs").split(' ').nth(2), Some("4"));
}

#[test]
fn only_at_the_latest_four_places() {
    let home = Home::flat();
    let places = || (1..=5).map(|place| place * 1000);
    home.exec(&places().map(|x| format!("setblock {x} 9 0 sand;")).collect::<String>());
    let tops: String = places().map(|x| format!("; top {x} 0")).collect();
    assert_eq!(home.exec(&format!("tick 90{tops}")), "9; 4; 4; 4; 4");
}
