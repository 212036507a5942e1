use std::io::Write;
use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::support::home::Home;
use crate::support::wait;
use tuxel::space::DimensionId::Overworld;

const BLOCKS: [&str; 3] = ["stone", "dirt", "glass"];
/// The most kills that are added to the random ones, to get a kill on each side of the commit.
const MAX_AIMED_KILLS: usize = 300;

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
    let mut operator =
        crate::support::operator::Operator::of(tuxel::host::Host::read_only(&home.saves(), "w").unwrap());
    let number = operator.host.sim.ticks as usize;
    let count = |number: usize| format!("count 0 9 0 319 12 31 {}", BLOCKS[number % 3]);
    let seen = operator.run(&format!("{}; pos; inventory; undo; {}", count(number), count(number - 1)));
    assert_eq!(seen, format!("40960; {number} 4 -50 0 0; stick {number}; 40960"));
    operator.host.load(Overworld, [tuxel::space::ColumnPos::of_block(8, -50)]);
    assert_eq!(operator.host.sim.dimensions.overworld.entities.len(), number);
    number
}

/// When a script is killed.
#[derive(Clone, Copy)]
enum Kill {
    Never,
    AfterStart(Duration),
    /// The delay counts from the end of the script's input, which starts its save.
    InSave(Duration),
}

struct Run {
    total_time: Duration,
    save_time: Duration,
    /// False if the script ended by itself before the kill.
    was_killed: bool,
}

fn run(home: &Home, number: usize, kill: Kill) -> Run {
    let start = Instant::now();
    let mut child = home.spawn(&["exec", "w", "-"]);
    let mut input = child.stdin.take().unwrap();
    input.write_all(script(number).as_bytes()).unwrap();
    if !matches!(kill, Kill::AfterStart(_)) {
        wait::line("the script to print the seed", &mut child);
    }
    let save_start = Instant::now();
    drop(input);
    if let Kill::AfterStart(delay) | Kill::InSave(delay) = kill {
        std::thread::sleep(delay);
        child.kill().unwrap();
    }
    let status = wait::exit("the script", &mut child);
    Run { total_time: start.elapsed(), save_time: save_start.elapsed(), was_killed: !status.success() }
}

/// A world whose scripts are killed, with counts of the kills that fell within a save.
struct Trial {
    home: Home,
    /// The number of the save that the world holds.
    number: usize,
    before_commit: usize,
    after_commit: usize,
}

impl Trial {
    /// Runs and kills the next script, checks the world, and returns whether the script's save was committed.
    fn kill_next(&mut self, kill: Kill) -> bool {
        let next = self.number + 1;
        let was_killed = run(&self.home, next, kill).was_killed;
        let found = examine(&self.home);
        let is_committed = found == next;
        assert!(is_committed || (was_killed && found == self.number), "script {next} left save {found}");
        self.number = found;
        if was_killed && matches!(kill, Kill::InSave(_)) {
            if is_committed {
                self.after_commit += 1;
            } else {
                self.before_commit += 1;
            }
        }
        is_committed
    }

    fn has_both_sides(&self) -> bool {
        self.before_commit > 0 && self.after_commit > 0
    }
}

fn survives(kills: usize) {
    let home = Home::flat();
    run(&home, 1, Kill::Never);
    let Run { total_time, save_time, .. } = run(&home, 2, Kill::Never);
    assert_eq!(examine(&home), 2);
    let mut trial = Trial { home, number: 2, before_commit: 0, after_commit: 0 };
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for _ in 0..kills {
        let kill = if rng.random_bool(0.8) {
            Kill::InSave(save_time.mul_f64(rng.random()))
        } else {
            Kill::AfterStart(total_time.mul_f64(rng.random()))
        };
        trial.kill_next(kill);
    }

    // Random delays can miss a side, above all when the machine's load changes. This delay closes in on the commit.
    let mut delay = save_time;
    for _ in 0..MAX_AIMED_KILLS {
        if trial.has_both_sides() {
            break;
        }
        let step = rng.random_range(1.0..1.3);
        delay = if trial.kill_next(Kill::InSave(delay)) { delay.div_f64(step) } else { delay.mul_f64(step) };
        delay = delay.min(Duration::from_secs(5));
    }
    let counts = format!("{} kills fell before the commit and {} after it", trial.before_commit, trial.after_commit);
    assert!(trial.has_both_sides(), "{counts}");
    println!("{counts}");
}

#[test]
fn a_killed_script_leaves_one_whole_save() {
    survives(10);
}

#[test]
#[ignore = "takes minutes"]
fn soak_a_thousand_kills() {
    survives(1000);
}
