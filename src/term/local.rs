//! The terminal that the program was started in.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::output::OutputThread;
use super::platform::{self, RawMode};
use super::{Capabilities, Input, Link, control};
use crate::screen::Size;

/// How long a terminal is given to take the last output.
const FLUSH_TIMEOUT: Duration = Duration::from_millis(300);

/// Fails, saying why, unless standard input and output are a terminal.
pub fn require_terminal() -> Result<()> {
    let advice = "run it in one (over SSH, with `ssh -t`), or use `tuxel exec` or `tuxel shot`";
    ensure!(io::stdin().is_terminal(), "playing needs a terminal, and standard input is not one: {advice}");
    ensure!(io::stdout().is_terminal(), "playing needs a terminal, and standard output is not one: {advice}");
    Ok(())
}

/// The process's own terminal, which is in raw mode until this value is dropped.
pub struct LocalTerminal {
    output: OutputThread,
    console: RawMode,
}

impl LocalTerminal {
    /// `deliver` is called on other threads with input and signals, until the terminal is dropped.
    pub fn open(deliver: impl Fn(Input) + Send + Sync + 'static) -> Result<LocalTerminal> {
        require_terminal()?;
        let output = OutputThread::start().context("cannot start the thread that writes to the terminal")?;
        let console = RawMode::open(Arc::new(deliver)).context("cannot put the terminal in raw mode")?;
        Ok(LocalTerminal { output, console })
    }

    pub fn size() -> Size {
        platform::size()
    }

    /// The capabilities that the environment implies, before the terminal is queried.
    pub fn capabilities() -> Capabilities {
        platform::capabilities(Capabilities::from_environment(|name| std::env::var(name).ok()))
    }

    /// Waits for queued output. If the terminal has stopped reading, the waiting frames are thrown away, so that the
    /// sequences that restore the terminal fit in the system's buffer and are there when it reads again.
    fn flush(&self) {
        if self.output.flush(FLUSH_TIMEOUT) {
            return;
        }
        for _ in 0..100 {
            platform::discard_output();
            if self.output.flush(FLUSH_TIMEOUT / 100) {
                break;
            }
        }
        platform::discard_output();
        // Cancels a sequence that was cut short.
        self.output.send(b"\x18\x1b\\");
        self.output.send(control::LEAVE);
        self.output.flush(FLUSH_TIMEOUT);
    }
}

impl Link for LocalTerminal {
    fn is_ready(&self) -> bool {
        self.output.is_idle()
    }

    fn send(&mut self, bytes: &[u8]) {
        self.output.send(bytes);
    }

    fn suspend(&mut self) {
        self.flush();
        self.console.suspend();
    }

    fn resume(&mut self) {
        self.console.resume();
    }
}

impl Drop for LocalTerminal {
    fn drop(&mut self) {
        self.flush();
    }
}
