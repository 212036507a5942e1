//! The server's log.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Duration;

/// While this many lines wait to be written, more are dropped.
const BACKLOG: usize = 1024;
/// The most characters kept of one message.
const MAX_LINE_LENGTH: usize = 400;
/// How long the last lines are given to be written.
const FLUSH_TIMEOUT: Duration = Duration::from_secs(1);

/// A log that any thread can write to without blocking. The default log discards every line.
#[derive(Clone, Default)]
pub struct Log(Option<SyncSender<String>>);

/// Dropping the guard after the last [`Log`] waits a moment for the queued lines to be written.
pub struct LogGuard(Receiver<()>);

impl Log {
    pub fn to_standard_error() -> io::Result<(LogGuard, Log)> {
        let (lines, waiting) = mpsc::sync_channel::<String>(BACKLOG);
        let (alive, finished) = mpsc::channel();
        thread::Builder::new().name("log".into()).spawn(move || {
            for line in waiting {
                // If standard error is closed, the line is lost.
                let _ = io::stderr().write_all(line.as_bytes());
            }
            drop(alive);
        })?;
        Ok((LogGuard(finished), Log(Some(lines))))
    }

    /// Writes `message` as one line, with unprintable characters escaped.
    pub fn write(&self, message: impl Display) {
        let Some(lines) = &self.0 else { return };
        let mut line = String::new();
        for symbol in message.to_string().chars().take(MAX_LINE_LENGTH) {
            match symbol {
                '"' | '\'' | '\\' => line.push(symbol),
                _ => line.extend(symbol.escape_debug()),
            }
        }
        let _ = lines.try_send(line + "\n");
    }
}

impl Drop for LogGuard {
    fn drop(&mut self) {
        let _ = self.0.recv_timeout(FLUSH_TIMEOUT);
    }
}
