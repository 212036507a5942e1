//! Linux and macOS: bytes from standard input, signals and job control.

use std::os::unix::net::UnixStream;
use std::process::{Child, Command};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{io, thread};

use crossterm::terminal::{disable_raw_mode, enable_raw_mode};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;
use rustix::process::{self, Signal};
use rustix::stdio::{stdin, stdout};
use rustix::termios::{self, Action, OptionalActions, QueueSelector};
use signal_hook::SigId;
use signal_hook::consts::{SIGABRT, SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
use signal_hook::iterator::{Handle, Signals};

use super::{Deliver, Order};
use crate::screen::Size;
use crate::term::{Capabilities, Input, control};

const ENDING: [i32; 4] = [SIGTERM, SIGHUP, SIGINT, SIGQUIT];
/// How often a background job checks whether it is back in the foreground.
const BACKGROUND_WAIT: Duration = Duration::from_millis(100);

/// Continues the stopped game on Enter, and however the script itself ends.
const WAKER: &str = "trap exit INT QUIT HUP; trap 'kill -CONT $PPID' EXIT; trap '' TSTP
    echo 'tuxel is suspended. Press Enter to go on.'; while read -r _; do kill -CONT $PPID; done";

/// Raw mode, and the threads that listen for input and signals.
pub struct Console {
    signals: Handle,
    on_abort: SigId,
    /// Closing this socket ends the input thread.
    _keep_reading: UnixStream,
    waker: Option<Child>,
}

impl Console {
    pub fn open(deliver: Deliver) -> io::Result<Console> {
        let cooked = termios::tcgetattr(stdin())?;
        // A stack overflow, a failed allocation or a panic within a panic aborts without unwinding.
        // SAFETY: the handler makes only the system calls `write` and `tcsetattr`, which are async-signal-safe.
        let on_abort = unsafe {
            signal_hook::low_level::register(SIGABRT, move || {
                let _ = termios::tcsetattr(stdin(), OptionalActions::Now, &cooked);
                let _ = rustix::io::write(stdout(), control::LEAVE);
            })
        }?;
        let ending = Arc::new(AtomicBool::new(false));
        for signal in ENDING {
            signal_hook::flag::register(signal, Arc::clone(&ending))?;
        }
        let signals = Signals::new(ENDING.into_iter().chain([SIGWINCH, SIGTSTP, SIGCONT]))?;
        let (keep_reading, stop) = UnixStream::pair()?;
        let console = Console { signals: signals.handle(), on_abort, _keep_reading: keep_reading, waker: None };
        enable_raw_mode()?;
        let theirs = Arc::clone(&deliver);
        thread::Builder::new().name("signals".into()).spawn(move || forward_signals(signals, &ending, &theirs))?;
        thread::Builder::new().name("input".into()).spawn(move || forward_input(&stop, &deliver))?;
        Ok(console)
    }

    pub fn suspend(&mut self) {
        let _ = disable_raw_mode();
        if process::getsid(None) != Ok(process::getpgrp()) {
            // Stop the whole job, or a script that started the game would keep the shell waiting.
            let _ = process::kill_current_process_group(Signal::STOP);
            return;
        }
        // Started straight from a terminal or by `ssh -t`, there is no shell to type `fg` in.
        self.waker = Command::new("/bin/sh").args(["-c", WAKER]).spawn().ok();
        let _ =
            process::kill_process(process::getpid(), if self.waker.is_some() { Signal::STOP } else { Signal::CONT });
    }

    pub fn resume(&mut self) {
        self.end_waker();
        // After a SIGSTOP the shell has reset the terminal, though crossterm still takes it to be raw.
        let _ = disable_raw_mode();
        let _ = enable_raw_mode();
    }

    fn end_waker(&mut self) {
        if let Some(mut waker) = self.waker.take() {
            let _ = waker.kill();
            let _ = waker.wait();
        }
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        self.end_waker();
        self.signals.close();
        signal_hook::low_level::unregister(self.on_abort);
        if !in_background() {
            // This fails only if the terminal is gone.
            let _ = disable_raw_mode();
        }
    }
}

/// A background job is stopped if it reads its terminal or changes its modes.
fn in_background() -> bool {
    termios::tcgetpgrp(stdin()).is_ok_and(|foreground| foreground != process::getpgrp())
}

fn forward_signals(mut signals: Signals, ending: &AtomicBool, deliver: &Deliver) {
    for signal in &mut signals {
        match signal {
            SIGWINCH => deliver(Input::Resize(size())),
            SIGTSTP => deliver(Input::Suspend),
            SIGCONT if in_background() => {
                // `kill %1` continues the job so that it can end; after `bg` there is nothing to do but wait for `fg`.
                thread::sleep(BACKGROUND_WAIT);
                if !ending.load(Ordering::Relaxed) {
                    let signal = if in_background() { Signal::STOP } else { Signal::CONT };
                    let _ = process::kill_current_process_group(signal);
                }
            }
            SIGCONT => {
                deliver(Input::Resize(size()));
                deliver(Input::Resume);
            }
            _ => deliver(Input::Terminate),
        }
    }
}

fn forward_input(stop: &UnixStream, deliver: &Deliver) {
    let mut buffer = [0; 4096];
    loop {
        let mut sources = [PollFd::from_borrowed_fd(stdin(), PollFlags::IN), PollFd::new(stop, PollFlags::IN)];
        if poll(&mut sources, None) == Err(Errno::INTR) {
            continue;
        }
        if !sources[1].revents().is_empty() {
            return;
        }
        if in_background() {
            thread::sleep(BACKGROUND_WAIT);
            continue;
        }
        match rustix::io::read(stdin(), &mut buffer) {
            Err(Errno::INTR | Errno::AGAIN) => {}
            Ok(0) | Err(_) => return deliver(Input::Closed),
            Ok(length) => deliver(Input::Bytes(buffer[..length].to_vec())),
        }
    }
}

/// Writes to standard output without `io::Stdout`, whose lock a stalled write would hold until the process tries to
/// exit.
pub fn write(mut bytes: &[u8]) -> io::Result<()> {
    while !bytes.is_empty() {
        match rustix::io::write(stdout(), bytes) {
            Ok(length) => bytes = &bytes[length..],
            Err(Errno::INTR) => {}
            // Another program has left the terminal non-blocking.
            Err(Errno::AGAIN) => drop(poll(&mut [PollFd::from_borrowed_fd(stdout(), PollFlags::OUT)], None)),
            Err(error) => return Err(error.into()),
        }
    }
    Ok(())
}

pub fn discard_output() {
    let _ = termios::tcflush(stdout(), QueueSelector::OFlush);
    // Linux wakes a blocked writer when output is restarted, but not when room is made.
    let _ = termios::tcflow(stdout(), Action::OOff);
    let _ = termios::tcflow(stdout(), Action::OOn);
}

pub fn size() -> Size {
    termios::tcgetwinsize(stdout()).map_or(Size::USUAL, |window| {
        Size::reported(
            [window.ws_col, window.ws_row].map(u32::from),
            [window.ws_xpixel, window.ws_ypixel].map(u32::from),
        )
    })
}

pub fn capabilities(from_environment: Capabilities) -> Capabilities {
    from_environment
}

/// Makes a write past `ulimit -f` an error, as on a full disk, where it would end the process.
pub fn survive_file_size_limit() {
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}

/// Lets the program finish, whatever signal asks it to end meanwhile.
pub fn ignore_ending_signals() {
    let unheeded = Arc::<AtomicBool>::default();
    ENDING.into_iter().for_each(|signal| drop(signal_hook::flag::register(signal, Arc::clone(&unheeded))));
}

/// Passes signals to `obey`, for a program that does not take over a terminal. A hang-up ends a program that logs to a
/// terminal, since its window has closed, and makes any other program reload.
pub fn obey_signals(obey: impl Fn(Order) + Send + Sync + 'static) -> io::Result<()> {
    let (mut signals, is_attended) = (Signals::new(ENDING)?, termios::isatty(rustix::stdio::stderr()));
    let order = move |signal| match signal {
        SIGINT => Order::Interrupt,
        SIGHUP if !is_attended => Order::Reload,
        _ => Order::Terminate,
    };
    thread::Builder::new().name("signals".into()).spawn(move || signals.forever().map(order).for_each(obey)).map(drop)
}
