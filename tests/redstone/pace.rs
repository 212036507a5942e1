//! Freezing, stepping and pacing the world, and probing it.

use crate::support::home::Home;
use crate::support::operator::Operator;

/// The game ticks that begin in 60 ticks of the host.
fn game_ticks_in_a_second(operator: &mut Operator) -> u64 {
    operator.host.load_around_players();
    let game_time = |operator: &Operator| operator.host.sim.dimensions.overworld.schedule.game_time();
    let before = game_time(operator);
    (0..60).for_each(|_| operator.host.tick());
    game_time(operator) - before
}

#[test]
fn the_world_freezes_steps_and_goes_at_its_rate() {
    let mut operator = Operator::live();
    for (line, expected) in [
        ("pos", 20),
        ("tick freeze", 0),
        ("tick step", 1),
        ("tick step 7", 7),
        ("tick unfreeze", 20),
        ("tick rate 5", 5),
    ] {
        operator.run(line);
        assert_eq!(game_ticks_in_a_second(&mut operator), expected, "{line}");
    }
    operator.run("tick rate 40");
    assert_eq!(game_ticks_in_a_second(&mut operator), 40);
}

#[test]
fn a_player_moves_in_a_frozen_world_and_nothing_else_does() {
    let mut operator = Operator::live();
    operator.host.load_around_players();
    operator.run("tick freeze; tp 0 6 0; setblock 3 9 0 sand; time set 1000");
    game_ticks_in_a_second(&mut operator);
    assert_eq!(operator.host.sim.player(operator.player).body.position.y, 4.0);
    assert_eq!((operator.run("getblock 3 9 0").as_str(), operator.host.sim.sky.clock()), ("sand", 1000));
}

#[test]
fn the_manuals_script_prints_what_the_manual_says() {
    let manual = include_str!("../../docs/redstone.md");
    let blocks: Vec<&str> = manual.split("```").collect();
    let place = blocks.iter().position(|block| block.contains("# pulse.txt")).unwrap();
    let output = Home::default().feed(&["exec", "lab", "--terrain", "void", "-"], blocks[place].as_bytes()).success();
    assert_eq!(output.trim(), blocks[place + 2].trim());
}

#[test]
fn mistakes_are_named() {
    let home = Home::flat();
    home.attempt("tick rate 0").fails_with("limit of 10000");
    home.attempt("tick pause").fails_with("freeze");
    home.attempt("tick freeze 3").fails_with("usage");
    home.attempt("probe 1 2").fails_with("usage");
}
