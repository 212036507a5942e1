//! Linux and macOS: bytes from standard input, signals and job control.

use std::os::fd::{AsFd, AsRawFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{io, thread};

use crossterm::terminal::{disable_raw_mode, enable_raw_mode};
use rustix::event::{FdSetElement, FdSetIter, fd_set_insert, fd_set_num_elements, select};
use rustix::io::Errno;
use rustix::process::{self, Signal};
use rustix::stdio::{stdin, stdout};
use rustix::termios::{self, Action, OptionalActions, QueueSelector};
use signal_hook::SigId;
use signal_hook::consts::{SIGABRT, SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
use signal_hook::iterator::{Handle, Signals};

use super::{Deliver, SignalRequest};
use crate::screen::Size;
use crate::term::{Capabilities, Input, control};

const ENDING: [i32; 4] = [SIGTERM, SIGHUP, SIGINT, SIGQUIT];
/// How often a background job checks whether it is back in the foreground.
const BACKGROUND_WAIT: Duration = Duration::from_millis(100);

/// The runtime's own message goes with the alternate screen, or nowhere while sound is on.
const ABORT_NOTICE: &[u8] = b"tuxel: the game crashed, which is a bug. The last save stands.\n";
const PAUSE_PROMPT: &[u8] = b"tuxel is suspended. Press Enter to go on.\n";

/// Ctrl+Z with no shell to return to. Nothing could continue a stopped process, so the game's thread waits instead.
///
/// The listening threads deliver nothing during a pause, since delivering may block until the game's thread runs.
#[derive(Default)]
struct SuspendPrompt {
    is_on: Mutex<bool>,
    ended: Condvar,
}

impl SuspendPrompt {
    fn lock(&self) -> MutexGuard<'_, bool> {
        self.is_on.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_on(&self) -> bool {
        *self.lock()
    }

    /// Prompts the player, and blocks until [`Self::end`] is called.
    fn wait(&self) {
        *self.lock() = true;
        let _ = write(PAUSE_PROMPT);
        drop(self.ended.wait_while(self.lock(), |is_on| *is_on));
    }

    fn end(&self) {
        *self.lock() = false;
        self.ended.notify_all();
    }
}

/// Raw mode, and the threads that listen for input and signals.
pub struct RawMode {
    signals: Handle,
    on_abort: SigId,
    /// Closing this socket ends the input thread.
    _keep_reading: UnixStream,
    pause: Arc<SuspendPrompt>,
}

impl RawMode {
    pub fn open(deliver: Deliver) -> io::Result<RawMode> {
        let cooked = termios::tcgetattr(stdin())?;
        // A stack overflow, a failed allocation or a panic within a panic aborts without unwinding.
        // SAFETY: the handler makes only the system calls `write` and `tcsetattr`, which are async-signal-safe.
        let on_abort = unsafe {
            signal_hook::low_level::register(SIGABRT, move || {
                let _ = termios::tcsetattr(stdin(), OptionalActions::Now, &cooked);
                let _ = rustix::io::write(stdout(), control::LEAVE);
                let _ = rustix::io::write(stdout(), ABORT_NOTICE);
            })
        }?;
        let ending = Arc::new(AtomicBool::new(false));
        for signal in ENDING {
            signal_hook::flag::register(signal, Arc::clone(&ending))?;
        }
        let signals = Signals::new(ENDING.into_iter().chain([SIGWINCH, SIGTSTP, SIGCONT]))?;
        let (keep_reading, stop) = UnixStream::pair()?;
        let console =
            RawMode { signals: signals.handle(), on_abort, _keep_reading: keep_reading, pause: Arc::default() };
        enable_raw_mode()?;
        let pause = Arc::clone(&console.pause);
        let deliver_signal = Arc::clone(&deliver);
        thread::Builder::new()
            .name("signals".into())
            .spawn(move || forward_signals(signals, &ending, &pause, &deliver_signal))?;
        let pause = Arc::clone(&console.pause);
        thread::Builder::new().name("input".into()).spawn(move || forward_input(&stop, &pause, &deliver))?;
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
        self.pause.wait();
    }

    pub fn resume(&mut self) {
        // After a SIGSTOP the shell has reset the terminal, though crossterm still takes it to be raw.
        let _ = disable_raw_mode();
        let _ = enable_raw_mode();
    }
}

impl Drop for RawMode {
    fn drop(&mut self) {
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

fn forward_signals(mut signals: Signals, ending: &AtomicBool, pause: &SuspendPrompt, deliver: &Deliver) {
    for signal in &mut signals {
        match signal {
            SIGWINCH | SIGTSTP if pause.is_on() => {}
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
            SIGCONT => continue_game(pause, deliver),
            _ => {
                pause.end();
                deliver(Input::Terminate);
            }
        }
    }
}

/// Ends any pause. The window may have been resized while the game was suspended.
fn continue_game(pause: &SuspendPrompt, deliver: &Deliver) {
    pause.end();
    deliver(Input::Resize(size()));
    deliver(Input::Resume);
}

fn forward_input(stop: &UnixStream, pause: &SuspendPrompt, deliver: &Deliver) {
    let mut buffer = [0; 4096];
    loop {
        match wait_for([stdin(), stop.as_fd()], Readiness::Readable) {
            Err(Errno::INTR) => continue,
            Ok([_, true]) => return,
            // The read tells what any other error means.
            Ok(_) | Err(_) => {}
        }
        if in_background() {
            thread::sleep(BACKGROUND_WAIT);
            continue;
        }
        match rustix::io::read(stdin(), &mut buffer) {
            Err(Errno::INTR | Errno::AGAIN) => {}
            // Enter or Ctrl+D ends a pause, and whatever else was typed is dropped.
            Ok(length) if pause.is_on() => {
                if length == 0 || buffer[..length].contains(&b'\n') {
                    continue_game(pause, deliver);
                }
            }
            Ok(0) | Err(_) => {
                pause.end();
                return deliver(Input::Closed);
            }
            Ok(length) => deliver(Input::Bytes(buffer[..length].to_vec())),
        }
    }
}

enum Readiness {
    Readable,
    Writable,
}

/// Waits until any of the files is ready, and says which are. `poll` would not do: on macOS it does not support devices,
/// and fails at once for `/dev/tty`.
fn wait_for<const N: usize>(files: [BorrowedFd; N], readiness: Readiness) -> Result<[bool; N], Errno> {
    let files = files.map(|file| file.as_raw_fd());
    let bound = files.iter().max().map_or(0, |highest| highest + 1);
    let mut set = vec![FdSetElement::default(); fd_set_num_elements(N, bound)];
    for file in files {
        fd_set_insert(&mut set, file);
    }
    let (readable, writable) = match readiness {
        Readiness::Readable => (Some(&mut set[..]), None),
        Readiness::Writable => (None, Some(&mut set[..])),
    };
    // SAFETY: the files are borrowed, so they stay open, and the set has room for all below `bound`.
    unsafe { select(bound, readable, writable, None, None) }?;
    Ok(files.map(|file| FdSetIter::new(&set).any(|ready| ready == file)))
}

/// Writes to standard output without `io::Stdout`, whose lock a stalled write would hold until the process tries to
/// exit.
pub fn write(mut bytes: &[u8]) -> io::Result<()> {
    while !bytes.is_empty() {
        match rustix::io::write(stdout(), bytes) {
            Ok(length) => bytes = &bytes[length..],
            Err(Errno::INTR) => {}
            // Another program has left the terminal non-blocking.
            Err(Errno::AGAIN) => drop(wait_for([stdout()], Readiness::Writable)),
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
    for signal in ENDING {
        let _ = signal_hook::flag::register(signal, Arc::clone(&unheeded));
    }
}

/// Passes signals to `obey`, for a program that does not take over a terminal. A hang-up ends a program that logs to a
/// terminal, since its window has closed, and makes any other program reload.
pub fn obey_signals(obey: impl Fn(SignalRequest) + Send + Sync + 'static) -> io::Result<()> {
    let mut signals = Signals::new(ENDING)?;
    let is_attended = termios::isatty(rustix::stdio::stderr());
    thread::Builder::new().name("signals".into()).spawn(move || {
        for signal in signals.forever() {
            obey(match signal {
                SIGINT => SignalRequest::Interrupt,
                SIGHUP if !is_attended => SignalRequest::Reload,
                _ => SignalRequest::Terminate,
            });
        }
    })?;
    Ok(())
}
