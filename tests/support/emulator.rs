//! A real terminal emulator, Alacritty's, with no window.

#![allow(dead_code, reason = "the benchmarks use only a part")]

use std::sync::mpsc::{self, Receiver, Sender};

use alacritty_terminal::event::{Event, EventListener};
use alacritty_terminal::grid::Dimensions;
use alacritty_terminal::index::{Column, Line};
use alacritty_terminal::term::cell::{Cell, Flags};
use alacritty_terminal::term::test::TermSize;
use alacritty_terminal::term::{Config, Term, TermMode};
use alacritty_terminal::vte::ansi::{Color, Processor};
use tuxel::screen::{Rgb, palette_color};

struct Listener(Sender<Event>);

impl EventListener for Listener {
    fn send_event(&self, event: Event) {
        let _ = self.0.send(event);
    }
}

pub struct Emulator {
    term: Term<Listener>,
    parser: Processor,
    events: Receiver<Event>,
    pub bells: usize,
    pub reports_cursor: bool,
}

impl Emulator {
    /// With `releases`, the emulator supports the kitty keyboard protocol.
    pub fn new(columns: u16, rows: u16, releases: bool) -> Emulator {
        let (sender, events) = mpsc::channel();
        let config = Config { kitty_keyboard: releases, ..Config::default() };
        let term = Term::new(config, &TermSize::new(columns.into(), rows.into()), Listener(sender));
        Emulator { term, parser: Processor::new(), events, bells: 0, reports_cursor: true }
    }

    /// Takes a program's output, and returns the terminal's replies.
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<u8> {
        self.parser.advance(&mut self.term, bytes);
        let mut replies = Vec::new();
        for event in self.events.try_iter() {
            match event {
                Event::PtyWrite(text) if text.ends_with('R') && !self.reports_cursor => {}
                Event::PtyWrite(text) => replies.extend(text.bytes()),
                Event::Bell => self.bells += 1,
                _ => {}
            }
        }
        replies
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        self.term.resize(TermSize::new(columns.into(), rows.into()));
    }

    pub fn cell(&self, column: usize, row: usize) -> &Cell {
        &self.term.grid()[Line(row as i32)][Column(column)]
    }

    /// A cell's foreground and background colours. `None` is the terminal's default colour.
    pub fn colors(&self, column: usize, row: usize) -> [Option<Rgb>; 2] {
        let cell = self.cell(column, row);
        [cell.fg, cell.bg].map(|color| match color {
            Color::Spec(color) => Some(Rgb::new(color.r, color.g, color.b)),
            Color::Indexed(index) => Some(palette_color(index)),
            Color::Named(name) => ((name as usize) < 16).then(|| palette_color(name as u8)),
        })
    }

    /// Each row's characters, without the spaces at its end.
    pub fn lines(&self) -> Vec<String> {
        let line = |row| {
            let cells = (0..self.term.columns()).map(|column| self.cell(column, row));
            let text: String =
                cells.filter(|cell| !cell.flags.contains(Flags::WIDE_CHAR_SPACER)).map(|cell| cell.c).collect();
            text.trim_end().to_owned()
        };
        (0..self.term.screen_lines()).map(line).collect()
    }

    pub fn text(&self) -> String {
        self.lines().join("\n")
    }

    pub fn reports_releases(&self) -> bool {
        self.modes().contains(TermMode::REPORT_EVENT_TYPES)
    }

    pub fn modes(&self) -> TermMode {
        *self.term.mode()
    }

    /// The modes and attributes that differ from those of a terminal that has just been opened.
    pub fn left_behind(&self) -> Vec<String> {
        let mut changes: Vec<String> =
            (self.modes() ^ TermMode::default()).iter_names().map(|(name, _)| name.into()).collect();
        if self.term.grid().cursor.template != Cell::default() {
            changes.push("colours or attributes".into());
        }
        if self.parser.sync_bytes_count() > 0 {
            changes.push("a synchronized update".into());
        }
        changes
    }
}
