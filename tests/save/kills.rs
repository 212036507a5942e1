use std::io::{BufRead, BufReader, Write};
use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::support::home::Home;

const BLOCKS: [&str; 3] = ["stone", "dirt", "glass"];

/// Changes 40 chunks, the player, the level, an entity and the history, each in a way that tells the save's number.
fn script(number: usize) -> String {
    let block = BLOCKS[number % 3];
    format!(
        "fill 0 9 0 319 12 31 {block}\ntp {number} 4 -50\nsummon oak_boat 8 4 -50\ntp ~ ~ ~ 0 0\ngive stick\ntick 1\nseed\n"
    )
}

/// The number of the save that the world is, all of it.
fn examine(home: &Home) -> usize {
    assert!(home.run(&["check", "w"]).success().contains("whole"));
    let mut operator =
        crate::support::operator::Operator::of(tuxel::host::Host::read_only(&home.saves(), "w").unwrap());
    let number = operator.host.sim.ticks as usize;
    let count = |number: usize| format!("count 0 9 0 319 12 31 {}", BLOCKS[number % 3]);
    let seen = operator.run(&format!("{}; pos; inventory; undo; {}", count(number), count(number - 1)));
    assert_eq!(seen, format!("40960; {number} 4 -50 0 0; stick {number}; 40960"));
    operator.host.load([tuxel::space::ChunkPos::of_column(8, -50)]);
    assert_eq!(operator.host.sim.dimension.entities.len(), number);
    number
}

/// Runs the next script, and kills it after `wait`, counted from its start or from the start of its save. Returns how
/// long each of those took if it is left alone.
fn run(home: &Home, number: usize, kill: Option<(bool, Duration)>) -> [Duration; 2] {
    let (start, mut child) = (Instant::now(), home.spawn(&["exec", "w", "-"]));
    let mut input = child.stdin.take().unwrap();
    input.write_all(script(number).as_bytes()).unwrap();
    if kill.is_none_or(|(in_save, _)| in_save) {
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    }
    let saving = Instant::now();
    drop(input);
    if let Some((_, wait)) = kill {
        std::thread::sleep(wait);
        child.kill().unwrap();
    }
    child.wait().unwrap();
    [start.elapsed(), saving.elapsed()]
}

fn survives(kills: usize) {
    let (home, mut rng) = (Home::flat(), ChaCha8Rng::seed_from_u64(2));
    run(&home, 1, None);
    let times = run(&home, 2, None);
    let (mut number, mut cut_short) = (examine(&home), 0);
    for _ in 0..kills {
        let in_save = rng.random_bool(0.8);
        run(&home, number + 1, Some((in_save, times[usize::from(in_save)].mul_f64(rng.random()))));
        let before = std::mem::replace(&mut number, examine(&home));
        assert!(number == before || number == before + 1);
        cut_short += usize::from(number == before);
    }
    println!("of {kills} kills, {cut_short} came before the commit");
}

#[test]
fn a_killed_script_leaves_one_whole_save() {
    survives(20);
}

#[test]
#[ignore = "takes minutes"]
fn a_thousand_kills() {
    survives(1000);
}
