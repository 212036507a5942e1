//! Windows: the console decodes input itself, and reports releases.

use std::collections::HashSet;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use crossterm::event::{self, KeyCode, KeyEventKind, KeyModifiers, MouseEventKind};
use crossterm::{execute, terminal};

use super::{Deliver, SignalRequest};
use crate::screen::{Colors, Size};
use crate::term::{
    Capabilities, Input, Key, KeyEvent, KeyPhase, Modifiers, MouseAction, MouseButton, MouseEvent, TermEvent, keys,
};

type Listener = Arc<dyn Fn(SignalRequest) + Send + Sync>;

/// The function to call when the window is closing.
static LISTENER: Mutex<Option<Listener>> = Mutex::new(None);

#[link(name = "kernel32")]
unsafe extern "system" {
    fn SetConsoleCtrlHandler(handler: Option<extern "system" fn(u32) -> i32>, add: i32) -> i32;
}

/// Windows ends the process as soon as this handler returns, so it sleeps past the few seconds that are allowed for
/// saving.
extern "system" fn on_close(reason: u32) -> i32 {
    const CTRL_C_EVENT: u32 = 0;
    let listener = LISTENER.lock().unwrap_or_else(PoisonError::into_inner).clone();
    let Some(obey) = listener else { return 0 };
    obey(if reason == CTRL_C_EVENT { SignalRequest::Interrupt } else { SignalRequest::Terminate });
    thread::sleep(Duration::from_secs(30));
    1
}

/// Raw mode, and the thread that listens for input.
pub struct RawMode {
    deliver: Deliver,
    closed: Arc<AtomicBool>,
}

impl RawMode {
    pub fn open(deliver: Deliver) -> io::Result<RawMode> {
        if !crossterm::ansi_support::supports_ansi() {
            return Err(io::Error::other("this console has no escape sequences; Windows 10 or later is needed"));
        }
        let console = RawMode { deliver: Arc::clone(&deliver), closed: Arc::default() };
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), event::EnableMouseCapture)?;
        let on_closing = Arc::clone(&deliver);
        listen_for_closing(Arc::new(move |_| on_closing(Input::Terminate)));
        let closed = Arc::clone(&console.closed);
        thread::Builder::new().name("input".into()).spawn(move || {
            if forward_input(&closed, &deliver).is_err() {
                deliver(Input::Closed);
            }
        })?;
        Ok(console)
    }

    /// There is no job control, so the game goes straight on.
    pub fn suspend(&mut self) {
        let deliver = Arc::clone(&self.deliver);
        thread::spawn(move || deliver(Input::Resume));
    }

    pub fn resume(&mut self) {}
}

impl Drop for RawMode {
    fn drop(&mut self) {
        self.closed.store(true, Ordering::Relaxed);
        *LISTENER.lock().unwrap_or_else(PoisonError::into_inner) = None;
        let _ = execute!(io::stdout(), event::DisableMouseCapture);
        let _ = terminal::disable_raw_mode();
    }
}

fn forward_input(closed: &AtomicBool, deliver: &Deliver) -> io::Result<()> {
    let mut held = HashSet::new();
    while !closed.load(Ordering::Relaxed) {
        if !event::poll(Duration::from_millis(200))? {
            continue;
        }
        let input = match event::read()? {
            event::Event::Key(event) => key(event, &mut held).map(TermEvent::Key).map(Input::Event),
            event::Event::Mouse(event) => mouse(event).map(TermEvent::Mouse).map(Input::Event),
            event::Event::Resize(..) => Some(Input::Resize(size())),
            event::Event::FocusGained => Some(Input::Event(TermEvent::Focus(true))),
            event::Event::FocusLost => {
                held.clear();
                Some(Input::Event(TermEvent::Focus(false)))
            }
            event::Event::Paste(_) => None,
        };
        if let Some(input) = input {
            deliver(input);
        }
    }
    Ok(())
}

/// The console reports a repeat as another press; `held` tells them apart.
fn key(event: event::KeyEvent, held: &mut HashSet<Key>) -> Option<KeyEvent> {
    let plain = match event.code {
        KeyCode::Char(character) => keys::typed(character)?,
        code => KeyEvent::press(match code {
            KeyCode::Enter => Key::Enter,
            KeyCode::Tab | KeyCode::BackTab => Key::Tab,
            KeyCode::Backspace => Key::Backspace,
            KeyCode::Esc => Key::Escape,
            KeyCode::Up => Key::Up,
            KeyCode::Down => Key::Down,
            KeyCode::Left => Key::Left,
            KeyCode::Right => Key::Right,
            KeyCode::Home => Key::Home,
            KeyCode::End => Key::End,
            KeyCode::PageUp => Key::PageUp,
            KeyCode::PageDown => Key::PageDown,
            KeyCode::Insert => Key::Insert,
            KeyCode::Delete => Key::Delete,
            KeyCode::F(number) => Key::Function(number),
            _ => return None,
        }),
    };
    let phase = if event.kind == KeyEventKind::Release {
        held.remove(&plain.key);
        KeyPhase::Release
    } else if held.insert(plain.key) {
        KeyPhase::Press
    } else {
        KeyPhase::Repeat
    };
    let mut modifiers = modifiers(event.modifiers);
    if modifiers.ctrl && modifiers.alt && plain.text.is_some() {
        // AltGr arrives as Ctrl with Alt.
        modifiers.ctrl = false;
        modifiers.alt = false;
    }
    let text = plain.text.filter(|_| phase != KeyPhase::Release && !modifiers.ctrl && !modifiers.alt);
    Some(KeyEvent { key: plain.key, phase, modifiers, text })
}

fn mouse(event: event::MouseEvent) -> Option<MouseEvent> {
    let button = |button| match button {
        event::MouseButton::Left => MouseButton::Left,
        event::MouseButton::Middle => MouseButton::Middle,
        event::MouseButton::Right => MouseButton::Right,
    };
    let action = match event.kind {
        MouseEventKind::Down(which) => MouseAction::Press(button(which)),
        MouseEventKind::Up(which) => MouseAction::Release(button(which)),
        MouseEventKind::Drag(which) => MouseAction::Drag(button(which)),
        MouseEventKind::Moved => MouseAction::Move,
        MouseEventKind::ScrollUp => MouseAction::WheelUp,
        MouseEventKind::ScrollDown => MouseAction::WheelDown,
        MouseEventKind::ScrollLeft | MouseEventKind::ScrollRight => return None,
    };
    Some(MouseEvent { action, column: event.column, row: event.row, modifiers: modifiers(event.modifiers) })
}

fn modifiers(held: KeyModifiers) -> Modifiers {
    let [shift, alt, ctrl] =
        [KeyModifiers::SHIFT, KeyModifiers::ALT, KeyModifiers::CONTROL].map(|key| held.contains(key));
    Modifiers { shift, alt, ctrl }
}

pub fn write(bytes: &[u8]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(bytes)?;
    out.flush()
}

/// The console keeps no queue of output.
pub fn discard_output() {}

pub fn size() -> Size {
    terminal::size().map_or(Size::USUAL, |(columns, rows)| Size::reported([columns.into(), rows.into()], [0, 0]))
}

/// Every console with escape sequences has true colour and Unicode, and sets no variable to say so.
pub fn capabilities(from_environment: Capabilities) -> Capabilities {
    Capabilities { key_releases: true, colors: Colors::True, utf8: true, askable: false, ..from_environment }
}

pub fn survive_file_size_limit() {}

/// Lets the program finish, whatever asks it to end meanwhile. A closed window still ends the program after a few
/// seconds.
pub fn ignore_ending_signals() {
    listen_for_closing(Arc::new(|_| {}));
}

/// Passes Ctrl+C and a closing window to `obey`, for a program that does not take over a terminal. Nothing asks for a
/// reload.
pub fn obey_signals(obey: impl Fn(SignalRequest) + Send + Sync + 'static) -> io::Result<()> {
    listen_for_closing(Arc::new(obey));
    Ok(())
}

fn listen_for_closing(listener: Listener) {
    *LISTENER.lock().unwrap_or_else(PoisonError::into_inner) = Some(listener);
    // SAFETY: `on_close` has the signature of a handler routine, and lives as long as the process.
    unsafe { SetConsoleCtrlHandler(Some(on_close), 1) };
}
