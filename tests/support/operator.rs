//! A host with one player in it, who gives console commands as a script or the loop would.

#![allow(dead_code, reason = "the benchmarks and the fuzzer each use a part")]

use std::time::{Duration, Instant};

use tuxel::content::Content;
use tuxel::host::commands::{Caller, CommandOutput};
use tuxel::host::{Actor, Creation, Host, HostMode, LOCAL_PLAYER, Notice};
use tuxel::save::Seed;
use tuxel::sim::PlayerId;
use tuxel::worldgen::Terrain;

use super::wait;

pub const FLAT: Creation = Creation { seed: Some(Seed(1)), terrain: Some(Terrain::Flat), mode: None, options: None };

pub struct Operator {
    pub host: Host,
    pub player: PlayerId,
    /// The time that is passed to each poll. It changes only when a test changes it.
    pub now: Instant,
}

impl Operator {
    pub fn of(mut host: Host) -> Self {
        Self { player: host.join(LOCAL_PLAYER).unwrap(), host, now: Instant::now() }
    }

    /// An operator in a flat world that has no file.
    pub fn scratch() -> Self {
        Self::of(Host::scratch(Content::builtin(), FLAT, HostMode::Batch).unwrap())
    }

    /// Like [`Self::scratch`], but the host must be polled, as the loop polls it.
    pub fn live() -> Self {
        Self::of(Host::scratch(Content::builtin(), FLAT, HostMode::Live).unwrap())
    }

    pub fn caller(&self) -> Caller {
        Caller { player: self.player, is_operator: true }
    }

    pub fn actor(&self) -> Actor {
        self.host.actor(self.player)
    }

    pub fn attempt(&mut self, line: &str) -> anyhow::Result<CommandOutput> {
        self.host.run_line(self.caller(), line)
    }

    /// Runs commands and returns what they print. Semicolons separate the commands, and also the printed lines.
    #[track_caller]
    pub fn run(&mut self, script: &str) -> String {
        let mut printed = Vec::new();
        for line in script.split(';') {
            let mut answer = self.attempt(line).unwrap_or_else(|error| panic!("{line}: {error:#}"));
            if answer == CommandOutput::Pending && self.host.mode() == HostMode::Live {
                let finished = |notice| if let Notice::Finished(_, answer) = notice { Some(answer) } else { None };
                answer = self.settle().into_iter().find_map(finished).unwrap_or(answer);
            }
            if let CommandOutput::Lines(lines) = answer {
                printed.extend(lines);
            }
        }
        printed.join("; ")
    }

    /// Polls until the host has nothing to do but wait for the next autosave.
    pub fn settle(&mut self) -> Vec<Notice> {
        // Each poll does a share of the work, so polls follow each other faster than in `wait::until`.
        let start = Instant::now();
        while self.host.poll(self.now) < self.now + Duration::from_secs(1) {
            assert!(start.elapsed() < wait::TIMEOUT, "gave up waiting for the host to come to rest");
            std::thread::sleep(Duration::from_micros(200));
        }
        std::iter::from_fn(|| self.host.next_notice()).collect()
    }
}
