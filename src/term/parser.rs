//! Parses a terminal's input byte by byte.
//!
//! `vte` parses UTF-8 and control sequences. That crate is made for a terminal's output, so what only input has is kept
//! here: a lone Escape, `SS3`, pastes, the old mouse encoding, and strings, which `vte` drops or keeps without bound.
//!
//! An Escape before a character is two keys, not Alt with one. The bytes are the same, a slow link delivers two keys
//! together, and the game has no use for Alt. The exceptions are the keys with which a shell edits words, since a typist
//! presses those by habit, and an Escape would throw the typed text away.

use std::time::{Duration, Instant};

use super::keys::{self, Parameters};
use super::{Decoded, Key, KeyEvent, Modifiers, QueryReply, TermEvent};

pub(super) const ESC: u8 = 0x1b;
/// What the Backspace key sends.
const DELETE: u8 = 0x7f;
/// An Escape with nothing after it for this long is the Escape key.
const ESCAPE_WAIT: Duration = Duration::from_millis(40);
/// A sequence is given up this long after its start, and a paste this long after its last byte.
pub(super) const SEQUENCE_WAIT: Duration = Duration::from_secs(1);
/// The most bytes in a paste. The rest of a longer paste is dropped.
pub const PASTE_LIMIT: usize = 16 * 1024;
const STRING_LIMIT: usize = 128;
/// The most bytes of a control sequence's parameters that are kept, which is room for 150 composed characters.
const PARAMETERS_LIMIT: usize = 1024;
const PASTE_END: &[u8] = b"\x1b[201~";

/// How a key was sent, which tells whether a release can follow it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum KeySource {
    /// As the character that it types, or as a control character.
    Character,
    Sequence,
    /// As a record of win32-input-mode.
    Record,
    /// As text from an input method, which belongs to no key.
    Composed,
}

pub(super) enum InputToken {
    Key(KeyEvent, KeySource),
    Other(Decoded),
}

#[derive(Clone, Copy, Default, PartialEq)]
enum ParserState {
    #[default]
    Ground,
    Escape,
    /// After an Escape and this byte, which are the start of a sequence or else two keys.
    Introducer(u8),
    Csi,
    /// After `ESC O` and a parameter.
    Ss3,
    /// After `ESC [ [`: a function key of the Linux console.
    LinuxFunctionKey,
    /// After `ESC [ M`: three raw bytes.
    X10Mouse,
    /// Inside the string that this byte opened.
    String(u8),
    /// After the Escape that ends a string.
    Terminator,
    /// Inside a paste, with this many bytes of the end mark seen.
    Paste(usize),
}

#[derive(Default)]
pub(super) struct InputParser {
    parser: vte::Parser,
    state: ParserState,
    /// When the state began.
    since: Option<Instant>,
    content: Vec<u8>,
    /// When a lone Escape was last taken for the key, if nothing has come since.
    escaped: Option<Instant>,
    /// Whether the terminal sends the Escape key as a sequence, so a lone byte is only ever the start of one.
    unambiguous: bool,
}

impl InputParser {
    pub fn is_in_paste(&self) -> bool {
        matches!(self.state, ParserState::Paste(_))
    }

    pub fn expect_escape_as_sequence(&mut self) {
        self.unambiguous = true;
    }

    /// How long an Escape waits for the rest of a sequence.
    pub fn escape_wait(&self) -> Duration {
        if self.unambiguous { SEQUENCE_WAIT } else { ESCAPE_WAIT }
    }

    /// Whether the last byte was an Escape that was taken for the key, and may yet prove to have begun a sequence.
    pub fn take_recent_escape(&mut self, now: Instant) -> bool {
        self.escaped.take().is_some_and(|at| now < at + SEQUENCE_WAIT)
    }

    pub fn deadline(&self) -> Option<Instant> {
        match self.state {
            ParserState::Ground => None,
            ParserState::Escape => Some(self.since? + self.escape_wait()),
            _ => Some(self.since? + SEQUENCE_WAIT),
        }
    }

    /// Ends whatever has waited too long for its next byte.
    pub fn expire(&mut self, now: Instant, tokens: &mut Vec<InputToken>) {
        if self.deadline().is_some_and(|deadline| now >= deadline) {
            self.escaped = (self.state == ParserState::Escape).then_some(now);
            self.give_up(tokens);
        }
    }

    /// Ends an unfinished sequence. What may just as well have been typed counts as keys.
    fn give_up(&mut self, tokens: &mut Vec<InputToken>) {
        match std::mem::take(&mut self.state) {
            ParserState::Escape => tokens.extend(typed(ESC)),
            ParserState::Introducer(byte) => tokens.extend([ESC, byte].into_iter().filter_map(typed)),
            ParserState::Paste(_) => tokens.push(self.paste()),
            _ => {}
        }
        self.parser = vte::Parser::new();
    }

    fn begin(&mut self, state: ParserState, now: Instant) {
        self.state = state;
        self.since = Some(now);
        self.content.clear();
    }

    pub fn advance(&mut self, byte: u8, now: Instant, tokens: &mut Vec<InputToken>) {
        match (self.state, byte) {
            (ParserState::Paste(matched), _) => self.advance_paste(matched, byte, now, tokens),
            (ParserState::String(kind), ESC | 0x07) => {
                tokens.extend(keys::string(kind, &self.content).map(Decoded::Reply).map(InputToken::Other));
                self.begin(if byte == ESC { ParserState::Terminator } else { ParserState::Ground }, now);
            }
            (_, ESC) => {
                self.give_up(tokens);
                self.begin(ParserState::Escape, now);
            }
            // A control character ends any sequence and counts as a key, so Ctrl+C always gets through.
            (_, 0..0x20) => {
                self.give_up(tokens);
                tokens.extend(typed(byte));
            }
            (ParserState::Escape, b'b' | b'f' | DELETE) => {
                self.state = ParserState::Ground;
                tokens.extend(keys::typed(byte.into()).map(with_alt));
            }
            (ParserState::Terminator, b'\\') => self.state = ParserState::Ground,
            (ParserState::Escape | ParserState::Terminator, b'[' | b'O' | b'P' | b'_' | b']') => {
                self.begin(ParserState::Introducer(byte), now);
            }
            (ParserState::Introducer(b'['), b'[') => self.state = ParserState::LinuxFunctionKey,
            (ParserState::Introducer(b'['), b'M') => self.state = ParserState::X10Mouse,
            (ParserState::Introducer(introducer), _) if can_follow(introducer, byte) => {
                self.state = match introducer {
                    b'[' => ParserState::Csi,
                    b'O' => ParserState::Ss3,
                    _ => ParserState::String(introducer),
                };
                if introducer == b'[' {
                    self.parse(b"\x1b[", now, tokens);
                }
                self.advance(byte, now, tokens);
            }
            (ParserState::Escape | ParserState::Terminator | ParserState::Introducer(_), _) => {
                self.give_up(tokens);
                self.parse(&[byte], now, tokens);
            }
            (ParserState::Csi, 0x40..=0x7e) => {
                self.state = ParserState::Ground;
                self.parse(&[byte], now, tokens);
            }
            (ParserState::Csi, _) => {
                self.keep(byte, PARAMETERS_LIMIT);
                self.parse(&[byte], now, tokens);
            }
            (ParserState::Ground, _) => self.parse(&[byte], now, tokens),
            (ParserState::Ss3, b'0'..=b'9' | b';') => {}
            (ParserState::Ss3, _) => {
                self.state = ParserState::Ground;
                tokens.extend(keys::letter_key(byte.into()).map(pressed));
            }
            (ParserState::LinuxFunctionKey, _) => {
                self.state = ParserState::Ground;
                if matches!(byte, b'A'..=b'E') {
                    tokens.push(pressed(Key::Function(byte - b'A' + 1)));
                }
            }
            (ParserState::X10Mouse, _) => {
                self.content.push(byte - 0x20);
                if let [code, x, y] = self.content[..] {
                    self.state = ParserState::Ground;
                    let mouse = keys::mouse(code.into(), x.into(), y.into(), false);
                    tokens.extend(mouse.map(|mouse| InputToken::Other(Decoded::Event(TermEvent::Mouse(mouse)))));
                }
            }
            (ParserState::String(_), _) => self.keep(byte, STRING_LIMIT),
        }
    }

    fn keep(&mut self, byte: u8, limit: usize) {
        if self.content.len() < limit {
            self.content.push(byte);
        }
    }

    fn parse(&mut self, bytes: &[u8], now: Instant, tokens: &mut Vec<InputToken>) {
        let start = tokens.len();
        let mut performer = Performer { raw_parameters: &self.content, tokens, paste_begins: false };
        self.parser.advance(&mut performer, bytes);
        if performer.paste_begins {
            self.begin(ParserState::Paste(0), now);
        }
        if let Some(InputToken::Other(Decoded::Reply(QueryReply::KeyboardFlags(flags)))) = tokens.get(start) {
            self.unambiguous = flags & 1 != 0;
        }
    }

    fn advance_paste(&mut self, matched: usize, byte: u8, now: Instant, tokens: &mut Vec<InputToken>) {
        self.since = Some(now);
        if byte != PASTE_END[matched] {
            let plain = [byte];
            let text = PASTE_END[..matched].iter().chain(plain.iter().filter(|&&byte| byte != ESC));
            self.content.extend(text.take(PASTE_LIMIT - self.content.len()));
            self.state = ParserState::Paste(usize::from(byte == ESC));
        } else if matched + 1 < PASTE_END.len() {
            self.state = ParserState::Paste(matched + 1);
        } else {
            self.state = ParserState::Ground;
            tokens.push(self.paste());
        }
    }

    fn paste(&self) -> InputToken {
        let mut text = String::from_utf8_lossy(&self.content).replace("\r\n", "\n").replace('\r', "\n");
        text.retain(|character| !character.is_control() || matches!(character, '\n' | '\t'));
        InputToken::Other(Decoded::Event(TermEvent::Paste(text)))
    }
}

/// Whether any sequence that terminals send has `byte` after an Escape and `introducer`.
fn can_follow(introducer: u8, byte: u8) -> bool {
    match introducer {
        // rxvt sends Shift with an arrow as `a` to `d`.
        b'[' | b'O' => matches!(byte, b'0'..=b'Z' | b'a'..=b'd'),
        b'P' => matches!(byte, b'0'..=b'9' | b'>' | b'!' | b'$' | b'+'),
        b'_' => byte == b'G',
        _ => byte.is_ascii_digit(),
    }
}

fn typed(byte: u8) -> Option<InputToken> {
    keys::typed(byte.into()).map(|key| InputToken::Key(key, KeySource::Character))
}

fn with_alt(key: KeyEvent) -> InputToken {
    let modifiers = Modifiers { alt: true, ..key.modifiers };
    InputToken::Key(KeyEvent { modifiers, text: None, ..key }, KeySource::Character)
}

fn pressed(key: Key) -> InputToken {
    InputToken::Key(KeyEvent::press(key), KeySource::Sequence)
}

/// Takes what `vte` makes of one more byte.
struct Performer<'a> {
    raw_parameters: &'a [u8],
    tokens: &'a mut Vec<InputToken>,
    paste_begins: bool,
}

impl vte::Perform for Performer<'_> {
    fn print(&mut self, character: char) {
        self.tokens.extend(keys::typed(character).map(|key| InputToken::Key(key, KeySource::Character)));
    }

    fn csi_dispatch(&mut self, parameters: &vte::Params, prefix: &[u8], overlong: bool, action: char) {
        let parameters = Parameters(parameters);
        self.paste_begins = action == '~' && prefix.is_empty() && parameters.get(0, 0) == 200;
        if action == 'u' && prefix.is_empty() {
            keys::kitty_keys(&parameters, self.raw_parameters, self.tokens);
        // A long list of attributes is still a receipt.
        } else if !overlong || action == 'c' {
            self.tokens.extend(keys::sequence(&parameters, prefix, action).map(|report| match report {
                Decoded::Event(TermEvent::Key(key)) => InputToken::Key(key, KeySource::Sequence),
                other => InputToken::Other(other),
            }));
        }
    }
}
