//! The real binary on Windows, in a pseudo-console.

use std::ffi::{CStr, c_char, c_void};
use std::fs::{self, File};
use std::io::{Read, Write};
use std::os::windows::fs::OpenOptionsExt;
use std::process::Command;
use std::time::Duration;
use std::{ptr, thread};

use alacritty_terminal::event::WindowSize;
use alacritty_terminal::tty::{self, EventedReadWrite, Options, Shell};
use windows_sys::Win32::Foundation::{CloseHandle, HANDLE};
use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_CLOSE_EVENT};
use windows_sys::Win32::System::Threading::{OpenProcess, PROCESS_ALL_ACCESS};
use windows_sys::Win32::UI::WindowsAndMessaging::{FindWindowA, SendNotifyMessageA, WM_ENDSESSION};

use crate::support::emulator::Emulator;
use crate::support::home::Home;
use crate::support::{rerun, wait};

/// The variable that tells [`launcher`] to act, and names the file in which it leaves the game's process ID.
const LAUNCH: &str = "LAUNCH_TUXEL";

#[link(name = "kernel32")]
unsafe extern "system" {
    fn GetModuleHandleA(name: *const c_char) -> HANDLE;
    fn GetProcAddress(module: HANDLE, name: *const c_char) -> *const c_void;
    fn CreateRemoteThread(
        process: HANDLE,
        attributes: *const c_void,
        stack_size: usize,
        start: *const c_void,
        parameter: usize,
        flags: u32,
        id: *mut u32,
    ) -> HANDLE;
}

/// The address of a function in a library that every process has loaded, or null.
fn system_function(library: &CStr, name: &CStr) -> *const c_void {
    // SAFETY: both names end with a null.
    unsafe { GetProcAddress(GetModuleHandleA(library.as_ptr()), name.as_ptr()) }
}

/// Sends the game a control event in the way that Windows does, by starting a thread in it at `CtrlRoutine`.
fn send_control_event(home: &Home, event: u32) {
    let id = fs::read_to_string(home.path("pid")).unwrap().parse().unwrap();
    let routine = system_function(c"kernelbase", c"CtrlRoutine");
    assert!(!routine.is_null());
    // SAFETY: a system library has the same address in every process, and the routine takes the event as its parameter.
    unsafe {
        let process = OpenProcess(PROCESS_ALL_ACCESS, 0, id);
        let thread = CreateRemoteThread(process, ptr::null(), 0, routine, event as usize, 0, ptr::null_mut());
        assert!(!thread.is_null());
        CloseHandle(thread);
        CloseHandle(process);
    }
}

/// Stands in for the shell. Under Wine, the first program in a pseudo-console has no standard streams.
#[test]
#[ignore = "the other tests here run it in a console"]
fn launcher() {
    let Some(pid_file) = std::env::var_os(LAUNCH) else { return };
    let open = |name| File::options().read(true).write(true).open(name).unwrap();
    let mut game = Command::new(env!("CARGO_BIN_EXE_tuxel"));
    game.args(["play", "w", "--distance", "32", "--colors", "none"]).env("TUXEL_SOUND", "off");
    game.stdin(open("CONIN$")).stdout(open("CONOUT$")).stderr(open("CONOUT$"));
    let mut game = game.spawn().unwrap();
    fs::write(pid_file, game.id().to_string()).unwrap();
    game.wait().unwrap();
}

/// The game in a pseudo-console, as Windows Terminal would start it. Dropping this closes the window.
struct ConsoleWindow {
    console: tty::Pty,
    screen: Emulator,
    output: Vec<u8>,
}

impl ConsoleWindow {
    fn play(home: &Home) -> ConsoleWindow {
        let path = |name| home.path(name).display().to_string();
        let program = format!("\"{}\"", std::env::current_exe().unwrap().display());
        let variables = [("TUXEL_SAVES", path("saves")), ("TUXEL_CONFIG", path("config.toml")), (LAUNCH, path("pid"))];
        let options = Options {
            shell: Some(Shell::new(program, rerun("cli::windows::launcher").map(String::from).into())),
            env: variables.map(|(name, value)| (name.to_owned(), value)).into(),
            ..Options::default()
        };
        let size = WindowSize { num_cols: 80, num_lines: 24, cell_width: 10, cell_height: 20 };
        let console = tty::new(&options, size, 0).unwrap();
        let mut window = ConsoleWindow { console, screen: Emulator::new(80, 24, false), output: Vec::new() };
        window.wait_for("menu");
        window
    }

    /// The writer never blocks, and may take nothing.
    fn send(&mut self, mut bytes: &[u8]) {
        wait::until("the console to take input", || {
            bytes = &bytes[self.console.writer().write(bytes).unwrap()..];
            bytes.is_empty()
        });
    }

    fn read(&mut self) {
        let mut buffer = [0; 1 << 16];
        let length = self.console.reader().read(&mut buffer).unwrap_or(0);
        self.output.extend_from_slice(&buffer[..length]);
        let replies = self.screen.feed(&buffer[..length]);
        self.send(&replies);
    }

    /// Wine's console garbles the screen, so a word counts wherever it was written.
    #[track_caller]
    fn wait_for(&mut self, word: &str) {
        let came = wait::holds_within(wait::TIMEOUT / 2, || {
            self.read();
            self.screen.text().contains(word) || String::from_utf8_lossy(&self.output).contains(word)
        });
        assert!(came, "gave up waiting for {word:?}; the screen shows\n{}", self.screen.text());
    }

    fn build(&mut self) {
        self.send(b"/setblock 5 10 5 glass\r");
        self.wait_for("Changed");
    }
}

#[test]
fn keys_reach_the_game_and_ctrl_break_saves_and_quits() {
    let home = Home::flat();
    let mut window = ConsoleWindow::play(&home);
    window.build();
    send_control_event(&home, CTRL_BREAK_EVENT);
    wait::until("the game to end", || {
        window.read();
        home.attempt("pos").code == Some(0)
    });
    assert_eq!(home.exec("getblock 5 10 5"), "glass");
}

#[test]
fn a_closed_window_saves_and_exits() {
    let home = Home::flat();
    let mut window = ConsoleWindow::play(&home);
    window.build();
    // Wine sends no event when a pseudo-console closes, and just kills its programs.
    if system_function(c"ntdll", c"wine_get_version").is_null() {
        drop(window);
    } else {
        send_control_event(&home, CTRL_CLOSE_EVENT);
    }
    wait::until("the world to be closed", || home.attempt("pos").code == Some(0));
    assert_eq!(home.exec("getblock 5 10 5"), "glass");
}

#[test]
fn the_message_that_the_session_ends_saves_and_exits() {
    let home = Home::flat();
    let mut window = ConsoleWindow::play(&home);
    window.build();
    let title = format!("tuxel {}\0", fs::read_to_string(home.path("pid")).unwrap());
    // SAFETY: the title ends with a null, and the message carries no pointer.
    wait::until("the game's hidden window", || unsafe {
        let hidden = FindWindowA(ptr::null(), title.as_ptr());
        !hidden.is_null() && SendNotifyMessageA(hidden, WM_ENDSESSION, 1, 0) != 0
    });
    wait::until("the game to end", || {
        window.read();
        home.attempt("pos").code == Some(0)
    });
    assert_eq!(home.exec("getblock 5 10 5"), "glass");
}

/// A virus scanner opens each new file for a moment, and meanwhile Windows renames nothing over it.
#[test]
fn a_file_is_replaced_once_another_program_has_closed_it() {
    let home = Home::default();
    let path = home.path("config.toml");
    fs::write(&path, "old").unwrap();
    let held = File::options().read(true).share_mode(0).open(&path).unwrap();
    let scanner = thread::spawn(move || {
        thread::sleep(Duration::from_millis(50));
        drop(held);
    });
    tuxel::disk::replace(&path, b"new").unwrap();
    scanner.join().unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "new");
}
