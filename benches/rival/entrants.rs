//! The programs and settings that are compared.

use std::env::var_os;
use std::ffi::OsString;
use std::path::Path;

use crate::pty::{self, Pty, Window};

pub struct Entrant {
    pub name: &'static str,
    program: OsString,
    pub is_rival: bool,
    window: Window,
    flags: &'static [&'static str],
}

pub fn all() -> Vec<Entrant> {
    let window = Window { columns: 200, rows: 50, ..Window::default() };
    let tuxel =
        |name, flags| Entrant { name, program: env!("CARGO_BIN_EXE_tuxel").into(), is_rival: false, window, flags };
    let others = [
        var_os("TUXEL_RIVAL").map(|program| Entrant { program, is_rival: true, ..tuxel("termcraft-3d", &[]) }),
        var_os("TUXEL_BASELINE").map(|program| Entrant { program, ..tuxel("baseline", &[]) }),
    ];
    let own = [
        tuxel("tuxel", &[]),
        Entrant { window: Window { reports_cursor: false, ..window }, ..tuxel("no-rep", &[]) },
        tuxel("fps-120", &["--fps", "120"]),
        tuxel("octants", &["--glyphs", "octant"]),
        Entrant { window: Window { columns: 400, rows: 100, ..window }, ..tuxel("400x100", &[]) },
        tuxel("distance-512", &["--distance", "512"]),
    ];
    others.into_iter().flatten().chain(own).collect()
}

impl Entrant {
    /// Timing keys takes nearly as long as all the rest, so it is left out for the variants. The rival has no such key.
    pub fn has_keys_timed(&self) -> bool {
        ["baseline", "tuxel"].contains(&self.name)
    }

    /// Starts to play the world in `home`, which is made if it is missing.
    pub fn start(&self, home: &Path, seed: &str) -> Pty {
        let mut command = pty::command(&self.program);
        command.env("HOME", home);
        if self.is_rival {
            command.args(["--seed", seed, "--solo"]);
        } else {
            command.args(["play", "w", "--seed", seed]).args(self.flags);
        }
        Pty::spawn(&mut command, self.window)
    }
}
