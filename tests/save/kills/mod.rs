//! The real binary is killed at random moments, and what it leaves must be whole.

#[cfg(unix)]
mod game;
mod import;
mod script;
#[cfg(unix)]
mod travel;
mod upgrade;

use std::collections::BTreeMap;
use std::process::Child;
use std::thread::sleep;
use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::support::wait;

/// The kills of a soak test.
const SOAK_KILLS: usize = 1000;
/// Each phase that a test is about must get one kill in this many, and at least one.
const KILLS_PER_HIT: usize = 50;
/// The most kills that are added when a phase has had too few, as happens in a short run or on a busy machine.
const MAX_EXTRA_KILLS: usize = 300;
const MAX_WINDOW: Duration = Duration::from_secs(5);

/// Where a kill fell, judged by what it left.
#[derive(Clone, Copy, PartialEq)]
struct Phase {
    name: &'static str,
    /// Whether the work was over by then.
    is_late: bool,
}

impl Phase {
    const fn during(name: &'static str) -> Self {
        Self { name, is_late: false }
    }

    const fn after(name: &'static str) -> Self {
        Self { name, is_late: true }
    }
}

/// One way to run and kill the program.
struct Trial<'a> {
    /// The longest delay. It shrinks after a late kill and grows after any other, so it follows the machine's speed.
    window: Duration,
    /// Kills the program after a delay, checks what is left, and returns the phase.
    run: Box<dyn FnMut(Duration) -> Phase + 'a>,
}

impl<'a> Trial<'a> {
    fn new(window_ms: u64, run: impl FnMut(Duration) -> Phase + 'a) -> Self {
        Self { window: Duration::from_millis(window_ms), run: Box::new(run) }
    }
}

/// Runs the trials in turn, `kills` times in all, and prints the count of each phase. Fails if one of the `needed`
/// phases got too few.
fn kill_at_random(kills: usize, needed: &[Phase], trials: &mut [Trial]) {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let mut counts: BTreeMap<&str, usize> = needed.iter().map(|phase| (phase.name, 0)).collect();
    let has_enough =
        |counts: &BTreeMap<&str, usize>| needed.iter().all(|phase| counts[phase.name] >= kills.div_ceil(KILLS_PER_HIT));
    let mut done = 0;
    while done < kills || !has_enough(&counts) && done < kills + MAX_EXTRA_KILLS {
        let Trial { window, run } = &mut trials[done % trials.len()];
        // Short delays are favoured, since the short phases come first and the waits for the disk last.
        let phase = run(window.mul_f64(rng.random::<f64>().powf(1.5)));
        *window = window.mul_f64(if phase.is_late { 0.6 } else { 1.15 }).min(MAX_WINDOW);
        *counts.entry(phase.name).or_default() += 1;
        done += 1;
    }
    println!("{done} kills: {counts:#?}");
    assert!(has_enough(&counts), "too few kills fell in a phase: {counts:?}");
}

/// Kills `child` once `has_begun` has held and `delay` has passed. Returns false if it had ended by itself.
fn kill_after(child: &mut Child, has_begun: &dyn Fn() -> bool, delay: Duration) -> bool {
    // A phase may take under a millisecond, so this looks far more often than `wait::until`.
    let start = Instant::now();
    while !has_begun() && child.try_wait().unwrap().is_none() {
        assert!(start.elapsed() < wait::TIMEOUT, "gave up waiting for the work to begin");
        sleep(Duration::from_micros(20));
    }
    sleep(delay);
    child.kill().unwrap();
    let status = wait::exit("the killed program", child);
    assert!(cfg!(windows) || status.code().is_none_or(|code| code == 0), "it failed by itself: {status}");
    !status.success()
}
