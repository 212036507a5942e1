//! Cuts a terminal's bytes into keys, mouse reports, pastes and replies, however they were split on the way.
//!
//! `vte` parses UTF-8 and control sequences. That crate is made for a terminal's output, so what only input has is kept
//! here: a lone Escape, Alt, `SS3`, pastes, the old mouse encoding, and strings, which `vte` drops or keeps without
//! bound.

use std::time::{Duration, Instant};

use super::keys::{self, Parameters};
use super::{Decoded, Key, KeyEvent, QueryReply, TermEvent};

const ESC: u8 = 0x1b;
/// An Escape with nothing after it for this long is the Escape key.
const ESCAPE_WAIT: Duration = Duration::from_millis(40);
/// A sequence is given up this long after its start, and a paste this long after its last byte.
const SEQUENCE_WAIT: Duration = Duration::from_secs(1);
/// The most bytes in a paste. The rest of a longer paste is dropped.
pub const PASTE_LIMIT: usize = 16 * 1024;
const STRING_LIMIT: usize = 128;
const PASTE_END: &[u8] = b"\x1b[201~";

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Ground,
    Escape,
    /// After `ESC [`.
    CsiStart,
    Csi,
    /// After `ESC O`.
    Ss3,
    /// After `ESC [ [`: a function key of the Linux console.
    LinuxFunctionKey,
    /// After `ESC [ M`: three raw bytes.
    X10Mouse,
    /// Inside the string that this byte opened.
    String(u8),
    /// Inside a paste, with this many bytes of the end mark seen.
    Paste(usize),
}

/// A parser for a terminal's input. Its memory is bounded, and no input leaves it waiting for ever.
#[derive(Default)]
pub struct Decoder {
    parser: vte::Parser,
    state: State,
    /// When the state began.
    since: Option<Instant>,
    content: Vec<u8>,
    /// Whether the next character came after an Escape.
    alt: bool,
    /// When a lone Escape was last taken for the key, if nothing has come since.
    escaped: Option<Instant>,
    /// Whether the terminal sends the Escape key as a sequence, so a lone byte is only ever the start of one.
    unambiguous: bool,
}

impl Decoder {
    /// Decodes `bytes` into `reports`. `now` is when the bytes arrived.
    pub fn feed(&mut self, bytes: &[u8], now: Instant, reports: &mut Vec<Decoded>) {
        self.expire(now, reports);
        // Nobody types `[` and more in one instant: this is the late rest of a sequence, and must not act as keys.
        if self.escaped.take().is_some_and(|at| now < at + SEQUENCE_WAIT) && matches!(bytes, [b'[', _, ..]) {
            self.begin(State::Escape, now);
        }
        for &byte in bytes {
            self.advance(byte, now, reports);
        }
    }

    /// When [`Decoder::expire`] next has something to do.
    pub fn deadline(&self) -> Option<Instant> {
        match self.state {
            State::Ground => None,
            State::Escape if !self.unambiguous => Some(self.since? + ESCAPE_WAIT),
            _ => Some(self.since? + SEQUENCE_WAIT),
        }
    }

    /// Ends whatever has waited too long for its next byte.
    pub fn expire(&mut self, now: Instant, reports: &mut Vec<Decoded>) {
        if self.deadline().is_none_or(|deadline| now < deadline) {
            return;
        }
        match std::mem::take(&mut self.state) {
            State::Escape => {
                reports.push(press(Key::Escape));
                self.escaped = Some(now);
            }
            State::Paste(_) => reports.push(self.paste()),
            _ => self.parser = vte::Parser::new(),
        }
    }

    fn begin(&mut self, state: State, now: Instant) {
        self.state = state;
        self.since = Some(now);
        self.content.clear();
    }

    fn advance(&mut self, byte: u8, now: Instant, reports: &mut Vec<Decoded>) {
        match (self.state, byte) {
            (State::Paste(matched), _) => self.advance_paste(matched, byte, now, reports),
            (State::String(kind), ESC | 0x07) => {
                reports.extend(keys::string(kind, &self.content).map(Decoded::Reply));
                self.begin(if byte == ESC { State::Escape } else { State::Ground }, now);
                // Marks this Escape as the start of a terminator, not a key.
                self.content.push(kind);
            }
            // A control character ends any sequence and counts as a key, so Ctrl+C always gets through.
            (state, 0..0x20) => {
                if state == State::Escape && self.content.is_empty() {
                    reports.push(press(Key::Escape));
                }
                self.parser = vte::Parser::new();
                self.alt = false;
                if byte == ESC {
                    self.begin(State::Escape, now);
                } else {
                    self.state = State::Ground;
                    reports.extend(keys::typed(byte.into()).map(|key| Decoded::Event(TermEvent::Key(key))));
                }
            }
            (State::Escape, b'[') => self.begin(State::CsiStart, now),
            (State::Escape, b'O') => self.begin(State::Ss3, now),
            (State::Escape, b'P' | b'_' | b']') => self.begin(State::String(byte), now),
            (State::Escape, b'\\') => self.state = State::Ground,
            (State::Escape, _) => {
                self.state = State::Ground;
                self.alt = true;
                self.parse(&[byte], now, reports);
            }
            (State::CsiStart, b'[') => self.state = State::LinuxFunctionKey,
            (State::CsiStart, b'M') => self.state = State::X10Mouse,
            (State::CsiStart, _) => {
                self.state = State::Csi;
                self.parse(b"\x1b[", now, reports);
                self.advance(byte, now, reports);
            }
            (State::Csi, 0x40..=0x7e) => {
                self.state = State::Ground;
                self.parse(&[byte], now, reports);
            }
            (State::Ground | State::Csi, _) => self.parse(&[byte], now, reports),
            (State::Ss3, b'0'..=b'9' | b';') => {}
            (State::Ss3, _) => {
                self.state = State::Ground;
                reports.extend(keys::letter_key(byte.into()).map(press));
            }
            (State::LinuxFunctionKey, _) => {
                self.state = State::Ground;
                if matches!(byte, b'A'..=b'E') {
                    reports.push(press(Key::Function(byte - b'A' + 1)));
                }
            }
            (State::X10Mouse, _) => {
                self.content.push(byte - 0x20);
                if let [code, x, y] = self.content[..] {
                    self.state = State::Ground;
                    let mouse = keys::mouse(code.into(), x.into(), y.into(), false);
                    reports.extend(mouse.map(|mouse| Decoded::Event(TermEvent::Mouse(mouse))));
                }
            }
            (State::String(_), _) if self.content.len() < STRING_LIMIT => self.content.push(byte),
            (State::String(_), _) => {}
        }
    }

    fn parse(&mut self, bytes: &[u8], now: Instant, reports: &mut Vec<Decoded>) {
        let mut parsed = Parsed::default();
        self.parser.advance(&mut parsed, bytes);
        if parsed.paste_begins {
            self.begin(State::Paste(0), now);
        }
        let Some(mut report) = parsed.report else { return };
        match &mut report {
            Decoded::Event(TermEvent::Key(key)) if self.alt => {
                key.modifiers.alt = true;
                key.text = None;
            }
            Decoded::Reply(QueryReply::KeyboardFlags(flags)) => self.unambiguous = *flags & 1 != 0,
            _ => {}
        }
        self.alt = false;
        reports.push(report);
    }

    fn advance_paste(&mut self, matched: usize, byte: u8, now: Instant, reports: &mut Vec<Decoded>) {
        self.since = Some(now);
        if byte != PASTE_END[matched] {
            let plain = [byte];
            let text = PASTE_END[..matched].iter().chain(plain.iter().filter(|&&byte| byte != ESC));
            self.content.extend(text.take(PASTE_LIMIT - self.content.len()));
            self.state = State::Paste(usize::from(byte == ESC));
        } else if matched + 1 < PASTE_END.len() {
            self.state = State::Paste(matched + 1);
        } else {
            self.state = State::Ground;
            reports.push(self.paste());
        }
    }

    fn paste(&self) -> Decoded {
        let mut text = String::from_utf8_lossy(&self.content).replace("\r\n", "\n").replace('\r', "\n");
        text.retain(|character| !character.is_control() || matches!(character, '\n' | '\t'));
        Decoded::Event(TermEvent::Paste(text))
    }
}

fn press(key: Key) -> Decoded {
    Decoded::Event(TermEvent::Key(KeyEvent::press(key)))
}

/// The result of giving `vte` one more byte.
#[derive(Default)]
struct Parsed {
    report: Option<Decoded>,
    paste_begins: bool,
}

impl vte::Perform for Parsed {
    fn print(&mut self, character: char) {
        self.report = keys::typed(character).map(|key| Decoded::Event(TermEvent::Key(key)));
    }

    fn csi_dispatch(&mut self, parameters: &vte::Params, prefix: &[u8], overlong: bool, action: char) {
        let parameters = Parameters(parameters);
        self.paste_begins = action == '~' && prefix.is_empty() && parameters.get(0, 0) == 200;
        // A long list of attributes is still a receipt.
        if !overlong || action == 'c' {
            self.report = keys::sequence(&parameters, prefix, action);
        }
    }
}
