//! What `auto` chooses.

use std::time::Instant;

use tuxel::runtime::{Preferences, Seat};
use tuxel::screen::{Choice, Colors, Glyphs, Mode, Redraw, Size};
use tuxel::term::Capabilities;

pub fn capabilities(environment: &str) -> Capabilities {
    let variable = |name: &str| environment.split(' ').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='));
    Capabilities::from_environment(|name| variable(name).map(str::to_owned))
}

fn seat(environment: &str) -> Seat {
    Seat::new(Size::USUAL, capabilities(environment))
}

#[test]
fn auto_follows_the_environment_and_the_replies() {
    let kitty = "\x1bP>|kitty(0.48.0)\x1b\\\x1b_Gi=31;OK\x1b\\";
    let cases = [
        ("", "", "ascii 16"),
        ("TERM=vt100 LANG=C", "", "ascii none"),
        ("TERM=linux LANG=de_DE.utf8", "", "half linux"),
        ("TERM=linux LANG=C.UTF-8 COLORTERM=truecolor", "", "half linux"),
        ("TERM=xterm LANG=C.UTF-8", "", "half 16"),
        ("TERM=xterm LANG=C.UTF-8 MLTERM=3.9.0", "\x1bP1$r0;48;5;16m\x1b\\", "half 256"),
        ("TERM=xterm-ghostty LANG=C.UTF-8 SSH_TTY=x", "\x1bP>|ghostty 1.1.0\x1b\\", "half truecolor"),
        ("TERM=xterm-ghostty LANG=C.UTF-8 SSH_TTY=x", "\x1bP>|ghostty 1.1.1\x1b\\", "octant truecolor"),
        ("TERM=foot LANG=C.UTF-8", "\x1bP>|foot(1.13.1)\x1b\\", "half truecolor"),
        ("TERM=foot LANG=C.UTF-8", "\x1bP>|foot(1.20.0)\x1b\\", "octant truecolor"),
        ("TERM=xterm-256color LANG=en_US.UTF-8", "", "half 256"),
        ("TERM=xterm-256color LANG=en_US.UTF-8 LC_ALL=C", "", "ascii 256"),
        ("TERM=xterm-256color LANG=en_US.UTF-8 LC_ALL= NO_COLOR=", "\x1bP1$r0;48:2::1:2:3m\x1b\\", "half truecolor"),
        ("TERM=xterm-256color LANG=C.UTF-8 COLORTERM=truecolor NO_COLOR=1", "", "half none"),
        ("TERM=screen-256color LANG=C.UTF-8 COLORTERM=truecolor STY=1.a", "", "half 256"),
        ("TERM=xterm-256color LANG=ja_JP.UTF-8", "\x1b[1;3R", "ascii 256"),
        ("TERM=xterm-256color LANG=C.UTF-8", "\x1b[?62c\x1b[1;3R", "half 256"),
        ("TERM=xterm-kitty LANG=C.UTF-8", kitty, "pixels truecolor"),
        ("TERM=xterm-kitty LANG=C.UTF-8", "\x1bP>|kitty(0.47.4)\x1b\\\x1b_Gi=31;OK\x1b\\", "octant truecolor"),
        ("TERM=xterm-kitty LANG=C.UTF-8", "\x1bP>|kitty(0.26.5)\x1b\\\x1b_Gi=31;OK\x1b\\", "half truecolor"),
        ("TERM=xterm-256color LANG=C.UTF-8 SSH_TTY=x", kitty, "octant truecolor"),
        ("TERM=xterm-kitty LANG=C.UTF-8 SSH_TTY=x", "\x1bP>|kitty(0.26.5)\x1b\\", "half truecolor"),
        ("TERM=xterm-256color LANG=C.UTF-8 COLORTERM=truecolor VTE_VERSION=7802", "", "octant truecolor"),
        (
            "TERM=xterm-256color LANG=C.UTF-8 COLORTERM=24bit VTE_VERSION=7802",
            "\x1bP>|XTerm(379)\x1b\\",
            "half truecolor",
        ),
        ("TERM=tmux-256color LANG=C.UTF-8 COLORTERM=truecolor VTE_VERSION=7802", "", "half truecolor"),
    ];
    for (environment, replies, expected) in cases {
        let mut seat = seat(environment);
        seat.open(Preferences::default(), Instant::now());
        assert_eq!(seat.receive(replies.as_bytes(), Instant::now()), []);
        let mode = seat.capabilities().mode(Choice::Auto, Choice::Auto);
        assert_eq!(format!("{} {}", mode.glyphs, mode.colors), expected, "{environment} {replies:?}");
    }
}

#[test]
fn glyphs_are_repeated_only_where_the_cursor_showed_that_it_works() {
    let cases = [
        ("\x1b[1;2R\x1b[1;4R", true),
        ("\x1b[1;2R\x1b[1;2R", false),
        ("\x1b[1;3R\x1b[1;4R", false),
        ("\x1b[1;2R\x1b[?62c\x1b[1;4R", false),
        ("", false),
    ];
    for (replies, repeats) in cases {
        let (mut seat, now) = (seat("TERM=xterm-256color LANG=C.UTF-8"), Instant::now());
        seat.open(Preferences::default(), now);
        seat.receive(replies.as_bytes(), now);
        assert_eq!(seat.capabilities().repeats, repeats, "{replies:?}");
    }
}

#[test]
fn a_fixed_choice_wins_and_a_wrong_one_lists_the_choices() {
    let mode = seat("NO_COLOR=1").capabilities().mode("Octant".parse().unwrap(), "256".parse().unwrap());
    assert_eq!(mode, Mode { glyphs: Glyphs::Octant, colors: Colors::Ansi256 });
    assert_eq!("8".parse::<Choice<Colors>>(), Err("the choices are auto, truecolor, 256, 16, linux, none".into()));
}

#[test]
fn images_are_marked_transient_only_for_a_kitty_that_knows_the_mark() {
    for (name, is_marked) in [("kitty(0.48.0)", true), ("kitty(0.47.4)", false), ("ghostty 1.2.0", false)] {
        let (mut seat, now, mut sent) = (seat("LANG=C.UTF-8"), Instant::now(), Vec::new());
        let preferences = Preferences { glyphs: Choice::Fixed(Glyphs::Pixels), ..Preferences::default() };
        seat.open(preferences, now);
        seat.receive(format!("\x1bP>|{name}\x1b\\\x1b_Gi=31;OK\x1b\\").as_bytes(), now);
        seat.present(preferences, now, |_, _| Redraw::Everything);
        seat.flush(|bytes| sent.extend_from_slice(bytes));
        let sent = String::from_utf8(sent).unwrap();
        assert!(sent.contains("f=100") && sent.contains(",N=1,") == is_marked, "{name}");
    }
}
