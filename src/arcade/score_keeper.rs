//! One session's high scores. The score file is read and written on other threads, so that no frame waits for the disk.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::thread::{self, JoinHandle};

use anyhow::Result;

use super::scores::{HighScore, Leaderboard, ScoreFile};

/// The errors that sessions have met, each once. Clones share one list, which is printed after the game has ended.
#[derive(Clone, Default)]
pub struct ErrorLog(Rc<RefCell<Vec<String>>>);

impl ErrorLog {
    pub fn take(&self) -> Vec<String> {
        self.0.take()
    }

    pub(super) fn add(&self, error: String) {
        let mut errors = self.0.borrow_mut();
        if !errors.contains(&error) {
            errors.push(error);
        }
    }
}

pub(super) struct ScoreKeeper {
    pub leaderboard: Leaderboard,
    file: ScoreFile,
    /// A guest's results carry their name, since guests share a file.
    guest_name: Option<String>,
    /// The threads that are reading or writing the file, oldest first.
    jobs: VecDeque<JoinHandle<Result<Leaderboard>>>,
    errors: ErrorLog,
}

impl ScoreKeeper {
    pub fn new(file: ScoreFile, guest_name: Option<String>, errors: ErrorLog) -> Self {
        Self { leaderboard: Leaderboard::default(), file, guest_name, jobs: VecDeque::new(), errors }
    }

    pub fn start_reading(&mut self) {
        let file = self.file.clone();
        self.jobs.push_back(thread::spawn(move || file.read()));
    }

    pub fn add(&mut self, table: String, mut result: HighScore) {
        if let Some(name) = &self.guest_name {
            result.details = format!("{name}: {}", result.details);
        }
        let file = self.file.clone();
        self.jobs.push_back(thread::spawn(move || file.add(&table, result)));
    }

    pub fn is_busy(&self) -> bool {
        !self.jobs.is_empty()
    }

    /// Whether [`Self::collect_job`] has a result that it need not wait for.
    pub fn has_finished_job(&self) -> bool {
        self.jobs.front().is_some_and(JoinHandle::is_finished)
    }

    /// Waits for the oldest job and takes the scores that it read. Returns the error or the damage that it met.
    pub fn collect_job(&mut self) -> Option<String> {
        let outcome = self.jobs.pop_front()?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        let error = match outcome {
            Ok(leaderboard) => {
                self.leaderboard = leaderboard;
                self.leaderboard.damage.take()?
            }
            Err(error) => format!("{error:#}"),
        };
        self.errors.add(error.clone());
        // The error names the host's files.
        Some(if self.guest_name.is_some() {
            "The server has trouble with its scores. Tell its host.".into()
        } else {
            error
        })
    }

    /// Waits until every result has been written.
    pub fn finish(&mut self) {
        while self.is_busy() {
            self.collect_job();
        }
    }
}
