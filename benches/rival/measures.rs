//! What is measured of one program in one world.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use crate::entrants::Entrant;
use crate::memory::peak_megabytes;
use crate::pty::Pty;

pub const COLUMNS: [&str; 12] = [
    "new ms",
    "reopen ms",
    "still %",
    "turn ms",
    "turn kB",
    "turn fps",
    "walk ms",
    "walk kB",
    "walk fps",
    "key ms",
    "busy key",
    "peak MB",
];
const FRAME_START: &[u8] = b"\x1b[?2026h";
/// What tuxel ends each frame with, and what the rival does. Neither sends the other's.
const FRAME_ENDS: [&[u8]; 2] = [b"\x1b[?2026l", b"\x1b[59m"];
const KEY_REPEAT: Duration = Duration::from_micros(33_333);
const TURN_RIGHT: &str = "\x1b[C";
const STARTS: usize = 5;
/// A key whose effect goes through a tick, and what it turns on and off in the HUD.
const SNEAK: (&str, &str) = ("c", "Sneaking");

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn take(entrant: &Entrant, seed: &str) -> [f64; COLUMNS.len()] {
    let homes = [(); STARTS].map(|()| tempfile::tempdir().unwrap());
    let new = median(homes.iter().map(|home| first_frame_ms(entrant, home.path(), seed)).collect());

    let home = tempfile::tempdir().unwrap();
    let mut pty = entrant.start(home.path(), seed);
    pty.run_for(Duration::from_secs(3));
    let (still, _) = hold(&mut pty, "", 6);
    let ([a, b, c], [d, e, f]) = (hold(&mut pty, TURN_RIGHT, 4).1, hold(&mut pty, "w", 2).1);
    let peak = peak_megabytes(pty.pid().as_raw_nonzero().get() as u32).unwrap();
    let [key, busy_key] = if entrant.has_keys_timed() { key_delays_ms(&mut pty) } else { [f64::NAN; 2] };
    pty.send(if entrant.is_rival { "q" } else { "\x03" });
    pty.run_for(Duration::from_millis(300));
    drop(pty);

    let reopened = median((0..STARTS).map(|_| first_frame_ms(entrant, home.path(), seed)).collect());
    [new, reopened, still, a, b, c, d, e, f, key, busy_key, peak]
}

fn first_frame_ms(entrant: &Entrant, home: &Path, seed: &str) -> f64 {
    let start = Instant::now();
    let mut pty = entrant.start(home, seed);
    pty.wait_until("a frame", |pty| frames(&pty.output) > 0);
    start.elapsed().as_secs_f64() * 1000.0
}

fn frames(output: &[u8]) -> usize {
    FRAME_ENDS.iter().map(|&end| output.windows(end.len()).filter(|&bytes| bytes == end).count()).sum()
}

/// Of all threads. Unlike `stat`, `schedstat` counts in nanoseconds. Neither program ends a thread while it is played.
fn cpu_ms(pty: &Pty) -> f64 {
    let threads = fs::read_dir(format!("/proc/{}/task", pty.pid().as_raw_nonzero())).unwrap();
    let counts = threads.filter_map(|thread| fs::read_to_string(thread.ok()?.path().join("schedstat")).ok());
    counts.map(|counts| counts.split(' ').next().unwrap().parse::<f64>().unwrap() / 1e6).sum()
}

/// Repeats a key, and returns the CPU in percent, then the milliseconds and kB of a frame, and the frame rate.
fn hold(pty: &mut Pty, key: &str, seconds: u64) -> (f64, [f64; 3]) {
    let (cpu, start) = (cpu_ms(pty), Instant::now());
    pty.output.clear();
    while start.elapsed().as_secs() < seconds {
        pty.send(key);
        pty.run_for(KEY_REPEAT);
    }
    let (cpu, seconds, frames) = (cpu_ms(pty) - cpu, start.elapsed().as_secs_f64(), frames(&pty.output) as f64);
    (cpu / seconds / 10.0, [cpu / frames, pty.output.len() as f64 / 1000.0 / frames, frames / seconds])
}

/// The median time for a key to show: after a stillness, and while the player turns. The waits before the keys differ by
/// a part of a tick, so that the keys fall evenly between two ticks.
fn key_delays_ms(pty: &mut Pty) -> [f64; 2] {
    let still = (0..5).map(|press| {
        pty.run_for(Duration::from_micros(1_200_000 + 3_333 * press));
        key_delay_ms(pty)
    });
    let still = median(still.collect());
    let busy = (0..25).map(|press| {
        for _ in 0..6 {
            pty.send(TURN_RIGHT);
            pty.run_for(KEY_REPEAT);
        }
        pty.run_for(Duration::from_micros(667 * press));
        key_delay_ms(pty)
    });
    [still, median(busy.collect())]
}

/// The time from a key to the first byte of the frame that shows it.
fn key_delay_ms(pty: &mut Pty) -> f64 {
    let (key, sign) = SNEAK;
    let shows_sign = |pty: &Pty| pty.screen.lines().iter().take(8).any(|line| line.contains(sign));
    let showed_sign = shows_sign(pty);
    pty.output.clear();
    let pressed = Instant::now();
    pty.send(key);
    let (mut arrivals, mut frames_seen) = (Vec::new(), 0);
    pty.wait_until("the key to show", |pty| {
        arrivals.push((pty.output.len(), pty.last_read));
        let has_new_frame = std::mem::replace(&mut frames_seen, frames(&pty.output)) != frames_seen;
        has_new_frame && shows_sign(pty) != showed_sign
    });
    let find_last = |bytes: &[u8], mark: &[u8]| bytes.windows(mark.len()).rposition(|bytes| bytes == mark);
    let start = find_last(&pty.output, FRAME_ENDS[0]).and_then(|end| find_last(&pty.output[..end], FRAME_START));
    let (_, arrival) = arrivals.into_iter().find(|&(length, _)| length > start.unwrap_or(0)).unwrap();
    (arrival - pressed).as_secs_f64() * 1000.0
}
