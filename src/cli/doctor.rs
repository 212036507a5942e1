//! `tuxel doctor`: what this terminal can do, and what the game will use.

use std::io::{self, Write};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::runtime::{Preferences, Seat};
use crate::screen::{Choice, Colors, Glyphs};
use crate::term::{Capabilities, Input, Link, LocalTerminal, require_terminal};

/// How long the terminal is given to answer.
const PATIENCE: Duration = Duration::from_secs(1);

/// `glyphs` and `colors` are what the settings and flags ask for.
pub fn run(glyphs: Choice<Glyphs>, colors: Choice<Colors>) -> Result<()> {
    let size = LocalTerminal::size();
    let mut seat = Seat::new(size, LocalTerminal::capabilities());
    let attached = require_terminal().is_ok();
    if attached {
        question(&mut seat, Preferences { glyphs, colors, ..Preferences::default() })?;
    }
    let found = seat.capabilities();
    let mode = found.mode(glyphs, colors);

    let yes_or = |yes: bool, otherwise: &str| if yes { "yes" } else { otherwise }.to_owned();
    let answers = match seat.round_trip() {
        Some(trip) => format!("yes, in {:.1} ms", trip.as_secs_f64() * 1e3),
        None if !attached => "not asked: input or output is not a terminal, so this is from the environment".into(),
        None if !found.askable => "not asked: this console decodes input itself".into(),
        None => "no: a slow link cannot be noticed".into(),
    };
    let lines = [
        ("terminal", name(found)),
        ("size", format!("{}x{}", size.columns, size.rows)),
        ("answers queries", answers),
        ("key releases", yes_or(found.key_releases, "no: held keys are told from their repeats")),
        ("color support", found.colors.to_string()),
        ("UTF-8", yes_or(found.utf8, "no: LC_ALL, LC_CTYPE or LANG does not name it")),
        ("octants", yes_or(found.octants, "not known: try --glyphs octant if the font has them")),
        ("kitty graphics", yes_or(found.graphics, "no")),
        ("glyphs", format!("{} ({})", mode.glyphs, why_glyphs(found, glyphs))),
        ("colors", format!("{} ({})", mode.colors, why_colors(found, colors))),
    ];
    let mut out = io::stdout().lock();
    for (label, value) in lines {
        writeln!(out, "{:17}{value}", format!("{label}:"))?;
    }
    Ok(())
}

/// Sets the terminal up as for playing, takes its answers and puts it back.
fn question(seat: &mut Seat, preferences: Preferences) -> Result<()> {
    let (sender, inputs) = mpsc::channel();
    let mut terminal = LocalTerminal::open(move |input| drop(sender.send(input)))?;
    let mut exchange = |seat: &mut Seat, patience| {
        seat.flush(|bytes| terminal.send(bytes));
        let until = Instant::now() + patience;
        while seat.expects_replies() && Instant::now() < until {
            match inputs.recv_timeout(until.saturating_duration_since(Instant::now())) {
                Ok(Input::Bytes(bytes)) => drop(seat.receive(&bytes, Instant::now())),
                Ok(Input::Terminate | Input::Closed) | Err(_) => break,
                Ok(_) => {}
            }
        }
    };
    seat.open(preferences, Instant::now());
    exchange(seat, PATIENCE);
    seat.close(Instant::now());
    let patience = if seat.round_trip().is_some() { PATIENCE } else { Duration::ZERO };
    exchange(seat, patience);
    Ok(())
}

fn name(found: &Capabilities) -> String {
    let term = std::env::var("TERM").map_or("not set".into(), |term| term.escape_default().to_string());
    let multiplexer = if found.multiplexer { ", a multiplexer" } else { "" };
    let remote = if found.remote { ", over SSH" } else { "" };
    format!("{} (TERM is {term}){multiplexer}{remote}", found.name.as_deref().unwrap_or("unnamed"))
}

fn why_glyphs(found: &Capabilities, choice: Choice<Glyphs>) -> &'static str {
    match choice {
        Choice::Fixed(Glyphs::Pixels) if !found.graphics => "as set, though the terminal did not say it shows images",
        Choice::Fixed(glyphs) if glyphs != Glyphs::Ascii && !found.utf8 => "as set, though the locale is not UTF-8",
        Choice::Fixed(_) => "as set",
        Choice::Auto if !found.utf8 => "the locale is not UTF-8",
        Choice::Auto if found.wide_blocks => "block characters are not one cell wide here",
        Choice::Auto => "the best known to work here; --glyphs overrides it",
    }
}

fn why_colors(found: &Capabilities, choice: Choice<Colors>) -> &'static str {
    match choice {
        Choice::Fixed(_) => "as set",
        Choice::Auto if found.no_color => "NO_COLOR is set",
        Choice::Auto => "the most known to work here; --colors overrides it",
    }
}
