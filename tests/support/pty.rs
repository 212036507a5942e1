//! Runs a program in a real pseudo-terminal, with an emulator at the other end. Unix only.
//!
//! `emulator` must be declared beside this module. The terminal reads only inside the methods that wait.

#![allow(dead_code, reason = "the benchmarks use only a part")]

use std::ffi::OsStr;
use std::fs::File;
use std::io::{ErrorKind, Read, Write};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use alacritty_terminal::term::TermMode;
use rustix::event::{FdSetElement, Timespec, fd_set_insert, fd_set_num_elements, select};
use rustix::fs::{Mode, OFlags};
use rustix::process::{Pid, Signal};
use rustix::pty::OpenptFlags;
use rustix::termios::{self, LocalModes, Winsize};

use super::emulator::Emulator;

/// The limit on each wait. It is generous, since a loaded machine must not fail a test.
const TIMEOUT: Duration = Duration::from_secs(60);

/// The size and abilities of the emulated terminal.
#[derive(Clone, Copy)]
pub struct Window {
    pub columns: u16,
    pub rows: u16,
    /// Whether the terminal has the kitty keyboard protocol.
    pub releases: bool,
    /// Whether the terminal answers queries.
    pub answers: bool,
    /// Whether it reports where its cursor is, without which the game takes it to lack REP.
    pub reports_cursor: bool,
}

impl Default for Window {
    fn default() -> Window {
        Window { columns: 80, rows: 24, releases: false, answers: true, reports_cursor: true }
    }
}

/// A command with the environment of an ordinary true-colour terminal, and nothing else but `PATH`.
pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
    command.envs([("TERM", "xterm-256color"), ("COLORTERM", "truecolor"), ("LANG", "C.UTF-8"), ("TUXEL_SOUND", "off")]);
    command
}

/// The game, with its saves and its settings in `folder`.
pub fn tuxel(folder: &Path) -> Command {
    let mut command = command(env!("CARGO_BIN_EXE_tuxel"));
    command.env("TUXEL_SAVES", folder.join("saves")).env("TUXEL_CONFIG", folder.join("config.toml"));
    command.env("XDG_DATA_HOME", folder.join("data"));
    command
}

/// A program in a pseudo-terminal. Dropping the `Pty` kills the program.
pub struct Pty {
    pub screen: Emulator,
    /// Every byte read so far.
    pub output: Vec<u8>,
    /// When the last of them were read.
    pub last_read: Instant,
    /// While `answers` is false, output is still read but queries go unanswered.
    /// The replies are held back, as by a slow link.
    pub answers: bool,
    unsent_replies: Vec<u8>,
    master: Option<File>,
    slave: File,
    child: Child,
}

impl Pty {
    /// Starts `command` as the leader of a new session on a new terminal.
    pub fn spawn(command: &mut Command, window: Window) -> Pty {
        let master = open_master();
        rustix::pty::grantpt(&master).and_then(|()| rustix::pty::unlockpt(&master)).unwrap();
        let name = rustix::pty::ptsname(&master, Vec::new()).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let slave = File::from(rustix::fs::open(OsStr::from_bytes(name.as_bytes()), flags, Mode::empty()).unwrap());
        // A write must be able to time out when the program has stopped reading.
        rustix::io::ioctl_fionbio(&master, true).unwrap();
        set_size(&slave, window.columns, window.rows);
        command.stdin(slave.try_clone().unwrap()).stdout(slave.try_clone().unwrap()).stderr(slave.try_clone().unwrap());
        // SAFETY: between fork and exec this makes two system calls, and neither allocates nor takes a lock.
        unsafe {
            command.pre_exec(|| {
                rustix::process::setsid()?;
                Ok(rustix::process::ioctl_tiocsctty(rustix::stdio::stdin())?)
            });
        }
        let mut screen = Emulator::new(window.columns, window.rows, window.releases);
        screen.reports_cursor = window.reports_cursor;
        Pty {
            screen,
            output: Vec::new(),
            last_read: Instant::now(),
            answers: window.answers,
            unsent_replies: Vec::new(),
            master: Some(master.into()),
            slave,
            child: command.spawn().unwrap(),
        }
    }

    /// Sends bytes as they are: `"w"`, `"\x1b[A"`, `"/pos\r"`.
    pub fn send(&mut self, bytes: impl AsRef<[u8]>) {
        write_input(self.master.as_ref().expect("the window is open"), bytes.as_ref());
    }

    /// Presses a key and lets it go, in the encoding that the program has asked for.
    pub fn tap(&mut self, key: char) {
        if self.screen.modes().contains(TermMode::REPORT_ALL_KEYS_AS_ESC) {
            let code = u32::from(key);
            self.send(format!("\x1b[{code};1:1u\x1b[{code};1:3u"));
        } else {
            self.send(key.to_string());
        }
    }

    /// Reads output and answers queries for `time`.
    pub fn run_for(&mut self, time: Duration) {
        let end = Instant::now() + time;
        while let Some(left) = end.checked_duration_since(Instant::now()) {
            self.read(left);
        }
    }

    /// Reads once, and returns whether any output came within `time`.
    fn read(&mut self, time: Duration) -> bool {
        let Some(mut master) = self.master.as_ref() else {
            std::thread::sleep(time);
            return false;
        };
        if self.answers {
            write_input(master, &std::mem::take(&mut self.unsent_replies));
        }
        if !becomes_readable(master, time) {
            return false;
        }
        let mut buffer = [0; 1 << 16];
        let length = master.read(&mut buffer).unwrap_or(0);
        self.last_read = Instant::now();
        self.output.extend_from_slice(&buffer[..length]);
        self.unsent_replies.extend(self.screen.feed(&buffer[..length]));
        length > 0
    }

    /// Reads until `condition` holds. If it never does, fails with `what` and the screen.
    #[track_caller]
    pub fn wait_until(&mut self, what: &str, mut condition: impl FnMut(&mut Pty) -> bool) {
        let start = Instant::now();
        while !condition(self) {
            assert!(start.elapsed() < TIMEOUT, "gave up waiting for {what}; the screen shows\n{}", self.screen.text());
            self.read(Duration::from_millis(10));
        }
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) {
        self.wait_until(&format!("{text:?}"), |pty| pty.screen.text().contains(text));
    }

    /// Waits for the program to end, and reads the last of its output.
    #[track_caller]
    pub fn wait_for_exit(&mut self) -> ExitStatus {
        self.wait_until("the program to end", |pty| pty.exit_status().is_some());
        self.wait_until("the end of the output", |pty| !pty.read(Duration::from_millis(20)));
        self.exit_status().unwrap()
    }

    /// The program's exit status, if it has ended. No output is read.
    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().unwrap()
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        // The emulator needs room for one wide character.
        self.screen.resize(columns.max(2), rows.max(1));
        set_size(&self.slave, columns, rows);
    }

    pub fn pid(&self) -> Pid {
        Pid::from_child(&self.child)
    }

    pub fn signal(&self, signal: Signal) {
        rustix::process::kill_process(self.pid(), signal).unwrap();
    }

    /// Closes the terminal's end, as closing its window does.
    pub fn hang_up(&mut self) {
        self.master = None;
    }

    pub fn is_raw(&self) -> bool {
        // macOS revokes the program's end when the leader of the session exits.
        !termios::tcgetattr(self.master.as_ref().unwrap_or(&self.slave))
            .unwrap()
            .local_modes
            .contains(LocalModes::ICANON | LocalModes::ECHO)
    }

    /// What the program has changed in the terminal and not put back.
    pub fn left_behind(&self) -> Vec<String> {
        let mut changes = self.screen.left_behind();
        // The emulator does not know win32-input-mode.
        let last_change = self.output.windows(8).rfind(|bytes| bytes.starts_with(b"\x1b[?9001"));
        changes.extend((last_change == Some(b"\x1b[?9001h")).then(|| "win32-input-mode".to_owned()));
        changes.extend(self.is_raw().then(|| "raw mode".to_owned()));
        changes
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        let _ = self.child.kill();
        // On macOS, a program cannot finish exiting while its output is unread.
        self.hang_up();
        let start = Instant::now();
        while matches!(self.child.try_wait(), Ok(None)) {
            assert!(start.elapsed() < TIMEOUT, "gave up waiting for a killed program to end");
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}

fn write_input(mut master: &File, mut bytes: &[u8]) {
    let start = Instant::now();
    while !bytes.is_empty() {
        match master.write(bytes) {
            Ok(length) => bytes = &bytes[length..],
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                assert!(start.elapsed() < TIMEOUT, "gave up waiting for the program to read its input");
                std::thread::sleep(Duration::from_millis(1));
            }
            Err(error) => panic!("cannot write to the terminal: {error}"),
        }
    }
}

fn set_size(terminal: &File, columns: u16, rows: u16) {
    termios::tcsetwinsize(terminal, Winsize { ws_col: columns, ws_row: rows, ws_xpixel: 0, ws_ypixel: 0 }).unwrap();
}

/// Unless it is closed on `exec`, other tests' children hold the window open. macOS has no flag for that.
fn open_master() -> OwnedFd {
    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY;
    #[cfg(target_os = "linux")]
    let flags = flags | OpenptFlags::CLOEXEC;
    let master = rustix::pty::openpt(flags).unwrap();
    rustix::io::fcntl_setfd(&master, rustix::io::FdFlags::CLOEXEC).unwrap();
    master
}

/// On macOS, `poll` does not support devices.
fn becomes_readable(file: &File, time: Duration) -> bool {
    let bound = file.as_raw_fd() + 1;
    let mut set = vec![FdSetElement::default(); fd_set_num_elements(1, bound)];
    fd_set_insert(&mut set, file.as_raw_fd());
    // SAFETY: the file is borrowed, so it stays open, and the set has room for it.
    unsafe { select(bound, Some(&mut set), None, None, Some(&Timespec::try_from(time).unwrap())) == Ok(1) }
}
