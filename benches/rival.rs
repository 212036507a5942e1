//! The real binary beside `termcraft-3d`, each played through a pseudo-terminal in the same run.
//!
//! `TUXEL_RIVAL` names the rival's program. Without it, only the rows that compare tuxel with itself are printed. CPU
//! and memory are read from `/proc`, so it needs Linux.

#[cfg(unix)]
#[path = "../tests/support/emulator.rs"]
mod emulator;
#[cfg(unix)]
#[path = "support/memory.rs"]
mod memory;
#[cfg(unix)]
#[path = "../tests/support/pty.rs"]
mod pty;

#[cfg(unix)]
fn main() {
    race::run();
}

#[cfg(not(unix))]
fn main() {
    eprintln!("this benchmark needs Linux");
}

#[cfg(unix)]
mod race {
    use std::fs;
    use std::process::Command;
    use std::time::{Duration, Instant};

    use crate::memory::peak_megabytes;
    use crate::pty::{self, Pty, Window};

    const SEEDS: [&str; 5] = ["42", "7", "41", "51", "57"];
    /// What tuxel ends each frame with, and what the rival does. Neither sends the other's.
    const FRAME_ENDS: [&[u8]; 2] = [b"\x1b[?2026l", b"\x1b[59m"];
    const KEY_REPEAT: Duration = Duration::from_micros(33_333);
    const COLUMNS: [&str; 9] =
        ["start ms", "still %", "turn ms", "turn kB", "turn fps", "walk ms", "walk kB", "walk fps", "peak MB"];

    type Row = [f64; COLUMNS.len()];

    fn frames(output: &[u8]) -> usize {
        FRAME_ENDS.iter().map(|&end| output.windows(end.len()).filter(|&bytes| bytes == end).count()).sum()
    }

    fn proc(pty: &Pty, file: &str) -> String {
        fs::read_to_string(format!("/proc/{}/{file}", pty.pid().as_raw_nonzero())).unwrap()
    }

    /// Of all threads, those that have ended included. The kernel counts in hundredths of a second.
    fn cpu_ms(pty: &Pty) -> f64 {
        proc(pty, "stat").split(' ').skip(13).take(2).map(|ticks| ticks.parse::<f64>().unwrap() * 10.0).sum()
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

    fn play(command: &mut Command, (columns, rows): (u16, u16)) -> Row {
        let start = Instant::now();
        let mut pty = Pty::spawn(command, Window { columns, rows, ..Window::default() });
        pty.wait_until("a frame", |pty| frames(&pty.output) > 0);
        let first_frame = start.elapsed().as_secs_f64() * 1000.0;
        pty.run_for(Duration::from_secs(3));
        let (still, _) = hold(&mut pty, "", 6);
        let ([a, b, c], [d, e, f]) = (hold(&mut pty, "\x1b[C", 4).1, hold(&mut pty, "w", 2).1);
        let peak = peak_megabytes(pty.pid().as_raw_nonzero().get() as u32).unwrap();
        [first_frame, still, a, b, c, d, e, f, peak]
    }

    /// The median over the seeds, each in a new world.
    fn report(name: &str, size: (u16, u16), command: impl Fn(&std::path::Path, &str) -> Command) {
        let mut rows = SEEDS.map(|seed| {
            let home = tempfile::tempdir().unwrap();
            play(&mut command(home.path(), seed), size)
        });
        print!("{name:<22}");
        for column in 0..COLUMNS.len() {
            rows.sort_by(|a, b| a[column].total_cmp(&b[column]));
            print!("{:>9.2}", rows[SEEDS.len() / 2][column]);
        }
        println!();
    }

    pub fn run() {
        println!("{:22}{}", "", COLUMNS.map(|name| format!("{name:>9}")).concat());
        if let Some(rival) = std::env::var_os("TUXEL_RIVAL") {
            report("termcraft-3d", (200, 50), |home, seed| {
                let mut command = pty::command(&rival);
                command.env("HOME", home).args(["--seed", seed, "--solo"]);
                command
            });
        }
        let cases: [(&str, _, &[&str]); 4] = [
            ("tuxel", (200, 50), &[]),
            ("tuxel, distance 512", (200, 50), &["--distance", "512"]),
            ("tuxel, octants", (200, 50), &["--glyphs", "octant"]),
            ("tuxel, 400x100", (400, 100), &[]),
        ];
        for (name, size, flags) in cases {
            report(name, size, |home, seed| {
                let mut command = pty::tuxel(home);
                command.args(["play", "w", "--seed", seed]).args(flags);
                command
            });
        }
    }
}
