//! The rules above a venue and its arcade, which hand each seat to one or the other.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::Pick;
use super::cabinet::{Cabinet, Guest, Wish};
use super::scores::Scores;
use crate::config::Settings;
use crate::content::Content;
use crate::game::{
    Activity, Moment, Occupant, Painter, Preferences, Rate, Request, Rules, Sandbox, SeatId, TokenBucket,
};
use crate::screen::{Frame, Redraw};
use crate::term::{Capabilities, TermEvent};

/// Building a game's world holds up the loop that everyone shares, so a remote seat may do it only so often.
const REMOTE_STARTS: Rate = Rate { burst: 6, period: Duration::from_secs(3) };

/// A seat that has asked for the arcade.
pub struct Visitor {
    pub seat: SeatId,
    pub settings: Settings,
    /// With its seed. With none, the arcade opens on its menu.
    pub game: Option<(Pick, i64)>,
}

/// Rules from which a seat can visit the arcade. The seat stays joined meanwhile, but sends them no input.
pub trait Venue: Rules {
    /// What the arcade's menu calls going back.
    const WAY_OUT: &'static str;

    fn next_visitor(&mut self) -> Option<Visitor>;

    /// The seat's visit is over.
    fn welcome_back(&mut self, _: SeatId) {}
}

/// The seat comes back to the menu that it left from.
impl Venue for Sandbox {
    const WAY_OUT: &'static str = "Back to the world";

    fn next_visitor(&mut self) -> Option<Visitor> {
        self.next_for_arcade().map(|(seat, settings)| Visitor { seat, settings, game: None })
    }
}

pub struct Arcade<V> {
    pub venue: V,
    content: &'static Content,
    scores: Scores,
    /// Seats connected from elsewhere. They never reach the score file.
    remote: BTreeMap<SeatId, TokenBucket>,
    cabinets: BTreeMap<SeatId, Cabinet>,
    /// Seats whose frames still show the arcade.
    returned: BTreeSet<SeatId>,
    venue_runs: bool,
    requests: VecDeque<Request>,
    /// What went wrong with the scores, to be told again when the screen is gone.
    pub troubles: Vec<String>,
}

impl<V: Venue> Arcade<V> {
    pub fn new(venue: V, content: &'static Content, scores: Scores) -> Self {
        let (remote, cabinets, returned, requests, troubles) = Default::default();
        Self { venue, content, scores, remote, cabinets, returned, venue_runs: false, requests, troubles }
    }

    fn grant(&mut self, seat: SeatId, wish: Wish, now: Instant) {
        match wish {
            Wish::Start(pick) => {
                if self.may_start(seat, now)
                    && let Some(cabinet) = self.cabinets.get_mut(&seat)
                {
                    cabinet.start(pick);
                }
            }
            Wish::Bell => self.requests.push_back(Request::Bell(seat)),
            Wish::Suspend => self.requests.push_back(Request::Suspend(seat)),
            Wish::Leave | Wish::Quit => {
                self.close(seat);
                self.returned.insert(seat);
                self.venue.welcome_back(seat);
            }
        }
    }

    fn may_start(&mut self, seat: SeatId, now: Instant) -> bool {
        self.remote.get_mut(&seat).is_none_or(|starts| starts.take(now))
    }

    fn close(&mut self, seat: SeatId) {
        if let Some(cabinet) = self.cabinets.remove(&seat) {
            cabinet.close(&mut self.troubles);
        }
    }

    fn admit(&mut self, now: Instant) -> Result<()> {
        while let Some(Visitor { seat, settings, game }) = self.venue.next_visitor() {
            if !self.may_start(seat, now) {
                continue;
            }
            let scores = (!self.remote.contains_key(&seat)).then(|| self.scores.clone());
            let guest = Guest { content: self.content, settings, scores, way_out: V::WAY_OUT };
            self.cabinets.insert(seat, Cabinet::new(guest, game, now)?);
        }
        Ok(())
    }
}

impl<V: Venue> Rules for Arcade<V> {
    fn join(&mut self, seat: SeatId, occupant: &Occupant) -> Result<()> {
        self.venue.join(seat, occupant)?;
        if let Occupant::Remote(_) = occupant {
            self.remote.insert(seat, TokenBucket::new(REMOTE_STARTS));
        }
        self.admit(Instant::now())
    }

    fn leave(&mut self, seat: SeatId) {
        self.close(seat);
        self.remote.remove(&seat);
        self.returned.remove(&seat);
        self.venue.leave(seat);
    }

    fn input(&mut self, seat: SeatId, event: &TermEvent, terminal: &Capabilities, now: Instant) {
        let Some(cabinet) = self.cabinets.get_mut(&seat) else {
            self.venue.input(seat, event, terminal, now);
            // A seat that cannot be admitted stays where it is.
            return self.admit(now).unwrap_or_else(|error| self.troubles.push(format!("{error:#}")));
        };
        if let Some(wish) = cabinet.input(event, terminal.key_releases, now) {
            self.grant(seat, wish, now);
            // The venue may have something to save first.
            if wish == Wish::Quit {
                self.venue.input(seat, event, terminal, now);
            }
        }
    }

    fn poll(&mut self, now: Instant) -> Result<Activity> {
        let venue = self.venue.poll(now)?;
        self.venue_runs = venue.has_ticks();
        let cabinets = self.cabinets.values_mut().map(|cabinet| cabinet.poll(now, &mut self.troubles));
        Ok(cabinets.fold(venue, |one, other| match (one, other) {
            (Activity::Idle { wake: one }, Activity::Idle { wake: other }) => {
                Activity::Idle { wake: one.into_iter().chain(other).min() }
            }
            _ => Activity::Running,
        }))
    }

    fn tick(&mut self, now: Instant) {
        if self.venue_runs {
            self.venue.tick(now);
        }
        let wishes = self.cabinets.iter_mut().filter_map(|(&seat, cabinet)| Some((seat, cabinet.tick(now)?)));
        for (seat, wish) in wishes.collect::<Vec<_>>() {
            self.grant(seat, wish, now);
        }
    }

    fn next_request(&mut self) -> Option<Request> {
        self.requests.pop_front().or_else(|| self.venue.next_request())
    }

    fn preferences(&self, seat: SeatId) -> Preferences {
        let usual = self.venue.preferences(seat);
        self.cabinets.get(&seat).map_or(usual, |cabinet| Preferences { mouse: cabinet.mouse_reports(), ..usual })
    }

    fn draw(&mut self, seat: SeatId, frame: &mut Frame, mut moment: Moment) -> Redraw {
        if let Some(cabinet) = self.cabinets.get_mut(&seat) {
            return cabinet.draw(frame, moment);
        }
        if !self.venue_runs {
            moment.fraction = 1.0;
        }
        if !self.returned.remove(&seat) {
            return self.venue.draw(seat, frame, moment);
        }
        frame.text.reset();
        frame.show_picture = true;
        self.venue.draw(seat, frame, Moment { blank: true, ..moment });
        Redraw::Everything
    }

    fn painters(&mut self) -> BTreeMap<SeatId, Painter<'_>> {
        let mut painters = self.venue.painters();
        painters.retain(|seat, _| !self.cabinets.contains_key(seat) && !self.returned.contains(seat));
        painters
    }

    fn may_stop(&mut self, now: Instant) -> bool {
        self.venue.may_stop(now)
    }

    fn finish(&mut self) -> Result<()> {
        self.venue.finish()
    }
}
