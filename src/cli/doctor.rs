//! `tuxel doctor`: what this terminal can do, and what the game will use.

use std::io::{self, Write};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::runtime::{Preferences, Seat};
use crate::screen::{Choice, Colors, Glyphs, Size};
use crate::term::{Capabilities, Input, Link, LocalTerminal, require_terminal};

/// How long the terminal is given to answer.
const REPLY_TIMEOUT: Duration = Duration::from_secs(1);

/// No query shows whether the releases of win32-input-mode are real.
const NO_RELEASES: &str = "no: held keys are told from their repeats, unless the first key comes in win32-input-mode";

/// Prints the report. `glyphs` and `colors` are what the settings and flags ask for.
pub fn run(glyphs: Choice<Glyphs>, colors: Choice<Colors>) -> Result<()> {
    let size = LocalTerminal::size();
    let mut seat = Seat::new(size, LocalTerminal::capabilities());
    let attached = require_terminal().is_ok();
    let preferences = Preferences { glyphs, colors, ..Preferences::default() };
    if attached {
        query_terminal(&mut seat, preferences)?;
    }
    let capabilities = seat.capabilities();
    let mode = capabilities.mode(glyphs, colors);

    let yes_or = |yes: bool, otherwise: &str| if yes { "yes" } else { otherwise }.to_owned();
    let answers = match seat.round_trip() {
        Some(trip) => format!("yes, in {:.1} ms", trip.as_secs_f64() * 1e3),
        None if !attached => "not asked: input or output is not a terminal, so this is from the environment".into(),
        None => "no: a slow link cannot be noticed".into(),
    };
    let glyphs_in_use = if seat.may_try_sixel(preferences) {
        format!("sixel if the terminal keeps 30 frames a second, or else {} (--glyphs overrides it)", mode.glyphs)
    } else {
        format!("{} ({})", mode.glyphs, why_glyphs(capabilities, glyphs))
    };
    let lines = [
        ("terminal", name(capabilities)),
        ("size", format!("{}x{}", size.columns, size.rows)),
        ("answers queries", answers),
        ("key releases", yes_or(capabilities.key_releases, NO_RELEASES)),
        ("color support", capabilities.colors.to_string()),
        ("UTF-8", yes_or(capabilities.utf8, "no: LC_ALL, LC_CTYPE or LANG does not name it")),
        ("octants", yes_or(capabilities.octants, "not known: try --glyphs octant if the font has them")),
        ("repeats glyphs", yes_or(capabilities.repeats, "no: frames are a tenth larger")),
        ("kitty graphics", yes_or(capabilities.graphics, "no")),
        ("sixel", sixel(capabilities, size)),
        ("glyphs", glyphs_in_use),
        ("colors", format!("{} ({})", mode.colors, why_colors(capabilities, colors))),
    ];
    let mut out = io::stdout().lock();
    for (label, value) in lines {
        writeln!(out, "{:17}{value}", format!("{label}:"))?;
    }
    Ok(())
}

/// Sets the terminal up as for playing, reads its answers to the queries, and restores it.
fn query_terminal(seat: &mut Seat, preferences: Preferences) -> Result<()> {
    let (sender, inputs) = mpsc::channel();
    let mut terminal = LocalTerminal::open(move |input| drop(sender.send(input)))?;
    let mut exchange = |seat: &mut Seat, timeout| {
        let until = Instant::now() + timeout;
        loop {
            seat.flush(|bytes| terminal.send(bytes));
            if !seat.expects_replies() || Instant::now() >= until {
                break;
            }
            match inputs.recv_timeout(until.saturating_duration_since(Instant::now())) {
                Ok(Input::Bytes(bytes)) => drop(seat.receive(&bytes, Instant::now())),
                Ok(Input::Terminate | Input::Closed) | Err(_) => break,
                Ok(_) => {}
            }
        }
    };
    seat.open(preferences, Instant::now());
    exchange(seat, REPLY_TIMEOUT);
    seat.close(Instant::now());
    let timeout = if seat.round_trip().is_some() { REPLY_TIMEOUT } else { Duration::ZERO };
    exchange(seat, timeout);
    Ok(())
}

fn name(capabilities: &Capabilities) -> String {
    let term = std::env::var("TERM").map_or("not set".into(), |term| term.escape_default().to_string());
    let multiplexer = if capabilities.multiplexer { ", a multiplexer" } else { "" };
    let remote = if capabilities.remote { ", over SSH" } else { "" };
    format!("{} (TERM is {term}){multiplexer}{remote}", capabilities.name.as_deref().unwrap_or("unnamed"))
}

fn sixel(capabilities: &Capabilities, size: Size) -> String {
    let support = capabilities.sixel;
    let registers = support.device(size).registers;
    match support.cell_pixels(size) {
        _ if !support.is_listed => "no".into(),
        Some([width, height]) => format!("yes, with {registers} colors and cells of {width}x{height} pixels"),
        None => format!("yes, with {registers} colors and cells of unknown size"),
    }
}

fn why_glyphs(capabilities: &Capabilities, choice: Choice<Glyphs>) -> &'static str {
    match choice {
        Choice::Fixed(Glyphs::Pixels) if !capabilities.graphics => {
            "as set, though the terminal did not say it shows images"
        }
        Choice::Fixed(Glyphs::Sixel) if !capabilities.sixel.is_listed => {
            "as set, though the terminal did not say it shows Sixel"
        }
        Choice::Fixed(glyphs) if glyphs != Glyphs::Ascii && !capabilities.utf8 => {
            "as set, though the locale is not UTF-8"
        }
        Choice::Fixed(_) => "as set",
        Choice::Auto if !capabilities.utf8 => "the locale is not UTF-8",
        Choice::Auto if capabilities.wide_blocks => "block characters are not one cell wide here",
        Choice::Auto => "the best known to work here; --glyphs overrides it",
    }
}

fn why_colors(capabilities: &Capabilities, choice: Choice<Colors>) -> &'static str {
    match choice {
        Choice::Fixed(_) => "as set",
        Choice::Auto if capabilities.no_color => "NO_COLOR is set",
        Choice::Auto => "the most known to work here; --colors overrides it",
    }
}
