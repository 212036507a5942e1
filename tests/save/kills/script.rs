//! Kills of a script: all of it is saved, or none.

use std::cell::Cell;
use std::io::Write;
use std::time::Duration;

use tuxel::host::Host;
use tuxel::space::ColumnPos;
use tuxel::space::DimensionId::Overworld;

use super::{Phase, SOAK_KILLS, Trial, kill_after, kill_at_random};
use crate::support::home::Home;
use crate::support::operator::Operator;
use crate::support::wait;

const BLOCKS: [&str; 3] = ["stone", "dirt", "glass"];

const ANY_TIME: Phase = Phase::during("at any time before the commit");
const SAVING: Phase = Phase::during("in the save, before the commit");
const COMMITTED: Phase = Phase::during("in the save, after the commit");
const ENDED: Phase = Phase::after("after the end");

/// Changes 40 chunks, the player, the level, an entity and the history, each in a way that tells the save's number.
fn script(number: usize) -> String {
    let block = BLOCKS[number % 3];
    format!(
        "fill 0 9 0 319 12 31 {block}\ntp {number} 4 -50\nsummon oak_boat 8 4 -50\ntp ~ ~ ~ 0 0\ngive stick\ntick 1\nseed\n"
    )
}

/// Asserts that every part of the world comes from one save, and returns the number of that save.
fn examine(home: &Home) -> usize {
    assert!(home.run(&["check", "w"]).success().contains("whole"));
    let mut operator = Operator::of(Host::read_only(&home.saves(), "w").unwrap());
    let number = operator.host.sim.ticks as usize;
    let count = |number: usize| format!("count 0 9 0 319 12 31 {}", BLOCKS[number % 3]);
    let seen = operator.run(&format!("{}; pos; inventory; undo; {}", count(number), count(number - 1)));
    assert_eq!(seen, format!("40960; {number} 4 -50 0 0; stick {number}; 40960"));
    operator.host.load(Overworld, [ColumnPos::of_block(8, -50)]);
    assert_eq!(operator.host.sim.dimensions.overworld.entities.len(), number);
    number
}

/// Runs the script after the one that is `saved`. The delay counts from its start or, with `in_save`, from the end of
/// its input, which starts its save.
fn kill_next(home: &Home, saved: &Cell<usize>, in_save: bool, delay: Duration) -> Phase {
    let before = saved.get();
    let mut child = home.spawn(&["exec", "w", "-"]);
    let mut input = child.stdin.take().unwrap();
    input.write_all(script(before + 1).as_bytes()).unwrap();
    if in_save {
        wait::line("the script to print the seed", &mut child);
    }
    drop(input);
    let was_killed = kill_after(&mut child, &|| true, delay);

    saved.set(examine(home));
    let is_committed = saved.get() == before + 1;
    assert!(is_committed || was_killed && saved.get() == before, "save {before} was followed by {}", saved.get());
    match (was_killed, is_committed) {
        (false, _) => ENDED,
        (true, true) => COMMITTED,
        (true, false) if in_save => SAVING,
        (true, false) => ANY_TIME,
    }
}

fn survives(kills: usize) {
    let home = Home::flat();
    home.exec(&script(1));
    home.exec(&script(2));
    let saved = Cell::new(examine(&home));
    let (home, saved) = (&home, &saved);
    let trial = |window_ms, in_save| Trial::new(window_ms, move |delay| kill_next(home, saved, in_save, delay));
    kill_at_random(kills, &[SAVING, COMMITTED], &mut [trial(20, true), trial(20, true), trial(100, false)]);
}

#[test]
fn a_killed_script_leaves_one_whole_save() {
    survives(10);
}

#[test]
#[ignore = "takes minutes"]
fn soak_a_thousand_kills_of_a_script() {
    survives(SOAK_KILLS);
}
