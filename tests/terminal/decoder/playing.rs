//! Each kind of terminal's bytes, through a seat to the controls, on a fake clock.

use std::time::{Duration, Instant};

use tuxel::config::ConfigFile;
use tuxel::runtime::Seat;
use tuxel::screen::Size;
use tuxel::term::{Capabilities, TermEvent};

use super::windows::wrapped;
use crate::support::home::Home;
use crate::ui::rig::{Rig, SPEED};

/// What a terminal sends for one key.
struct KeyBytes {
    terminal: &'static str,
    /// Its answer to the query for the kitty keyboard protocol.
    flags: &'static str,
    press: String,
    repeat: String,
    release: String,
}

/// The key Right, from each kind of terminal.
fn right_keys() -> Vec<KeyBytes> {
    let key = |terminal, flags, [press, repeat, release]: [&str; 3]| KeyBytes {
        terminal,
        flags,
        press: press.into(),
        repeat: repeat.into(),
        release: release.into(),
    };
    let [down, up] = ["\x1b[39;77;0;1;256;1_", "\x1b[39;77;0;0;256;1_"];
    let (pair, kitty_pair, arrow) = (format!("{down}{up}"), "\x1b[1;1:1C\x1b[1;1:3C", wrapped("\x1b[C"));
    vec![
        key("xterm", "", ["\x1b[C", "\x1b[C", ""]),
        key("kitty", "\x1b[?31u", ["\x1b[C", "\x1b[1;1:2C", "\x1b[1;1:3C"]),
        key("Windows Terminal", "", [down, down, up]),
        key("Contour, which has both protocols", "\x1b[?31u", [down, down, up]),
        key("ConPTY with faked releases", "", [&pair, &pair, ""]),
        key("ConPTY with wrapped arrows", "", [&arrow, &arrow, ""]),
        key("faked releases in kitty's protocol", "\x1b[?31u", [kitty_pair, kitty_pair, ""]),
    ]
}

struct Terminal {
    seat: Seat,
    rig: Rig,
    now: Instant,
}

impl Terminal {
    fn new(flags: &str) -> Terminal {
        let seat = Seat::new(Size::USUAL, Capabilities::default());
        let mut terminal = Terminal { seat, rig: Rig::new(), now: Instant::now() };
        terminal.send(flags);
        terminal
    }

    fn send(&mut self, bytes: &str) {
        let events = self.seat.receive(bytes.as_bytes(), self.now);
        self.play(events);
    }

    fn play(&mut self, events: Vec<TermEvent>) {
        self.rig.key_releases = self.seat.capabilities().key_releases;
        for event in events {
            self.rig.send(event);
        }
    }

    fn wait(&mut self, millis: u64) {
        for _ in 0..millis {
            self.now += Duration::from_millis(1);
            let events = self.seat.expire(self.now);
            self.play(events);
            self.rig.wait(1);
        }
    }

    /// Holds a key on a keyboard that repeats every 33 ms after half a second.
    fn hold(&mut self, key: &KeyBytes, millis: u64) {
        self.send(&key.press);
        for held in 1..=millis {
            self.wait(1);
            if held >= 500 && (held - 500) % 33 == 0 {
                self.send(&key.repeat);
            }
        }
        self.send(&key.release);
    }
}

#[test]
fn the_first_hold_of_a_look_key_turns_as_far_in_every_terminal() {
    for key in right_keys() {
        let mut terminal = Terminal::new(key.flags);
        terminal.hold(&key, 1500);
        terminal.wait(1000);
        let turned = terminal.rig.look.yaw;
        assert!((190.0..205.0).contains(&turned), "{}: {turned}", key.terminal);
    }
}

#[test]
fn with_win32_input_mode_the_very_first_keys_overlap_and_stop_at_once() {
    let mut terminal = Terminal::new("");
    terminal.send("\x1b[87;17;119;1;0;1_");
    terminal.wait(100);
    terminal.send("\x1b[70;33;102;1;0;1_");
    let from = terminal.rig.position;
    terminal.wait(1000);
    assert!(terminal.rig.position.distance(from) > 0.99 * SPEED);
    terminal.send("\x1b[87;17;87;0;16;1_");
    assert_eq!(terminal.rig.travel(|rig| rig.wait(500)), 0.0);
}

#[test]
fn with_faked_releases_a_tap_walks_one_block() {
    let mut terminal = Terminal::new("");
    terminal.send("\x1b[87;17;119;1;0;1_\x1b[87;17;119;0;0;1_");
    let walked = terminal.rig.travel(|rig| rig.wait(1500));
    assert!((walked - 1.0).abs() < 0.01, "{walked}");
}

#[test]
fn the_slash_key_opens_the_console_on_a_russian_layout_and_then_types_a_full_stop() {
    for slash in ["\x1b[46::47;;46u\x1b[46::47;1:3u", "\x1b[191;53;46;1;0;1_\x1b[191;53;46;0;0;1_"] {
        let mut terminal = Terminal::new("");
        for bytes in [slash, "a", slash, "b"] {
            terminal.send(bytes);
            terminal.wait(200);
        }
        assert!(terminal.rig.shows("/a.b"), "{:#?}", terminal.rig.screen());
    }
}

#[test]
fn escape_and_a_key_that_arrive_together_both_act() {
    let mut terminal = Terminal::new("");
    terminal.send("e");
    terminal.wait(200);
    terminal.send("\x1b/help");
    assert!(terminal.rig.shows("/help"), "{:#?}", terminal.rig.screen());
}

#[test]
fn the_keys_that_edit_words_in_a_shell_do_not_throw_typed_text_away() {
    let mut terminal = Terminal::new("");
    terminal.send("/say hello");
    for alt_key in ["\x1bb", "\x1bf", "\x1b\x7f"] {
        terminal.send(alt_key);
        terminal.wait(200);
        assert!(terminal.rig.shows("/say hello"), "{alt_key:?}: {:#?}", terminal.rig.screen());
    }
}

#[test]
fn a_bound_letter_of_another_alphabet_opens_and_closes_its_screen() {
    let home = Home::default();
    std::fs::write(home.path("config.toml"), "[keys]\ninventory = ['e', 'е']").unwrap();
    let mut terminal = Terminal::new("");
    terminal.rig = Rig::with(ConfigFile::locate(Some(home.path("config.toml"))).unwrap().load().unwrap());
    let in_play = terminal.rig.screen();
    terminal.send("е");
    assert!(!terminal.rig.panel().is_empty() && terminal.rig.screen() != in_play);
    terminal.wait(1200);
    terminal.send("е");
    assert_eq!(terminal.rig.panel(), [""; 0]);
}
