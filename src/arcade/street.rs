//! The venue of `tuxel arcade`, which has no world: whoever comes goes straight in, and leaving ends the seat.

use std::time::Instant;

use anyhow::Result;

use super::{Pick, Venue, Visitor};
use crate::config::Settings;
use crate::game::{Activity, Moment, Occupant, Preferences, Request, Rules, SeatId};
use crate::screen::{Frame, Redraw};
use crate::term::{Capabilities, TermEvent};

pub struct Street {
    settings: Settings,
    game: Option<(Pick, i64)>,
    arriving: Option<SeatId>,
    leaving: Vec<SeatId>,
}

impl Street {
    /// With no game and seed, the arcade opens on its menu.
    pub fn new(settings: Settings, game: Option<(Pick, i64)>) -> Self {
        Self { settings, game, arriving: None, leaving: Vec::new() }
    }
}

impl Venue for Street {
    const WAY_OUT: &'static str = "Quit";

    fn next_visitor(&mut self) -> Option<Visitor> {
        self.arriving.take().map(|seat| Visitor { seat, settings: self.settings.clone(), game: self.game })
    }

    fn welcome_back(&mut self, seat: SeatId) {
        self.leaving.push(seat);
    }
}

impl Rules for Street {
    fn join(&mut self, seat: SeatId, _: &Occupant) -> Result<()> {
        self.arriving = Some(seat);
        Ok(())
    }

    fn leave(&mut self, _: SeatId) {}

    fn input(&mut self, _: SeatId, _: &TermEvent, _: &Capabilities, _: Instant) {}

    fn poll(&mut self, _: Instant) -> Result<Activity> {
        Ok(Activity::Idle { wake: None })
    }

    fn tick(&mut self, _: Instant) {}

    fn next_request(&mut self) -> Option<Request> {
        self.leaving.pop().map(Request::Quit)
    }

    fn preferences(&self, _: SeatId) -> Preferences {
        let Settings { glyphs, colors, fps, .. } = self.settings;
        Preferences { glyphs, colors, fps, ..Preferences::default() }
    }

    fn draw(&mut self, _: SeatId, _: &mut Frame, _: Moment) -> Redraw {
        Redraw::Nothing
    }

    fn finish(&mut self) -> Result<()> {
        Ok(())
    }
}
