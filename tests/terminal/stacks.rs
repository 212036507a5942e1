//! Each seat's stack of screens.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Instant;

use anyhow::Result;
use tuxel::runtime::{
    FrameTime, LoopActivity, LoopRequest, Occupant, Preferences, Screen, ScreenStacks, SeatId, Transition,
};
use tuxel::screen::{Frame, Mode, Redraw, Size};
use tuxel::term::{Capabilities, Key, KeyEvent, TermEvent};

const ANN: SeatId = SeatId(0);
const BOB: SeatId = SeatId(1);

/// A screen that logs each call under its depth. `+` pushes another, `-` pops, `q` pops and forwards, `p` pauses, and
/// `b` rings the bell.
#[derive(Default)]
struct Layer {
    depth: u32,
    is_paused: bool,
    requests: Vec<LoopRequest>,
    log: Rc<RefCell<Vec<String>>>,
}

impl Layer {
    fn note(&self, what: &str) {
        self.log.borrow_mut().push(format!("{} {what}", self.depth));
    }
}

impl Screen for Layer {
    fn join(&mut self, _: SeatId, _: &Occupant) -> Result<()> {
        self.note("join");
        Ok(())
    }

    fn leave(&mut self, _: SeatId) {
        self.note("leave");
    }

    fn input(&mut self, seat: SeatId, event: &TermEvent, _: &Capabilities, _: Instant) -> Transition {
        let TermEvent::Key(KeyEvent { key: Key::Char(key), .. }) = *event else { return Transition::Stay };
        self.note(&key.to_string());
        match key {
            '+' => {
                let next = Layer { depth: self.depth + 1, log: Rc::clone(&self.log), ..Layer::default() };
                return Transition::Push(Box::new(next));
            }
            '-' => return Transition::Pop,
            'q' => return Transition::PopAndForward,
            'p' => self.is_paused = true,
            'b' => self.requests.push(LoopRequest::Bell(seat)),
            _ => {}
        }
        Transition::Stay
    }

    fn poll(&mut self, _: Instant) -> Result<LoopActivity> {
        Ok(if self.is_paused { LoopActivity::Idle { wake: None } } else { LoopActivity::Running })
    }

    fn tick(&mut self, _: Instant) {
        self.note("tick");
    }

    fn next_request(&mut self) -> Option<LoopRequest> {
        self.requests.pop()
    }

    fn preferences(&self, _: SeatId) -> Preferences {
        Preferences { fps: self.depth, ..Preferences::default() }
    }

    fn draw(&mut self, _: SeatId, _: &mut Frame, time: FrameTime) -> Redraw {
        self.note(&format!("draw {}{}", time.fraction, if time.blank { " blank" } else { "" }));
        Redraw::Nothing
    }
}

struct Seats(ScreenStacks<Layer>);

impl Seats {
    fn new() -> Self {
        let mut screens = ScreenStacks::new(Layer::default());
        screens.join(ANN, &Occupant::Local).unwrap();
        screens.join(BOB, &Occupant::Remote("bob".to_owned())).unwrap();
        screens.root.log.take();
        Self(screens)
    }

    /// The calls since the last look.
    fn calls(&self) -> String {
        self.0.root.log.take().join(", ")
    }

    fn press(&mut self, seat: SeatId, keys: &str) -> String {
        for key in keys.chars() {
            let event = TermEvent::Key(KeyEvent::press(Key::Char(key)));
            self.0.input(seat, &event, &Capabilities::default(), Instant::now());
        }
        self.calls()
    }

    /// One pass of the loop, with a frame for `seat` halfway between two ticks.
    fn pass(&mut self, seat: SeatId) -> (String, Redraw) {
        if self.0.poll(Instant::now()).unwrap().has_ticks() {
            self.0.tick(Instant::now());
        }
        let mut frame = Frame::new(Size::USUAL, Mode::default());
        let redraw = self.0.draw(seat, &mut frame, FrameTime { fraction: 0.5, blank: false });
        (self.calls(), redraw)
    }

    fn requests(&mut self) -> Vec<LoopRequest> {
        std::iter::from_fn(|| self.0.next_request()).collect()
    }
}

#[test]
fn only_the_top_screen_of_that_seat_gets_input_and_sets_preferences() {
    let mut seats = Seats::new();
    assert_eq!(seats.press(ANN, "+x+x"), "0 +, 1 join, 1 x, 1 +, 2 join, 2 x");
    assert_eq!(seats.press(BOB, "x"), "0 x");
    assert_eq!([ANN, BOB].map(|seat| seats.0.preferences(seat).fps), [2, 0]);
    assert_eq!(seats.press(ANN, "b-x"), "2 b, 2 -, 2 leave, 1 x");
    assert_eq!(seats.requests(), [LoopRequest::Bell(ANN)]);
    seats.0.leave(ANN);
    assert_eq!(seats.calls(), "1 leave, 0 leave");
}

#[test]
fn a_covered_screen_ticks_unless_it_is_paused_and_is_drawn_whole_once_uncovered() {
    let mut seats = Seats::new();
    seats.press(ANN, "+");
    assert_eq!(seats.pass(ANN), ("0 tick, 1 tick, 1 draw 0.5 blank".to_owned(), Redraw::Everything));
    seats.press(BOB, "p");
    assert_eq!(seats.pass(ANN), ("1 tick, 1 draw 0.5".to_owned(), Redraw::Nothing));
    assert_eq!(seats.pass(BOB), ("1 tick, 0 draw 1".to_owned(), Redraw::Nothing));
    seats.press(ANN, "-");
    assert_eq!(seats.pass(ANN), ("0 draw 1 blank".to_owned(), Redraw::Everything));
    assert_eq!(seats.pass(ANN), ("0 draw 1".to_owned(), Redraw::Nothing));
}

#[test]
fn a_forwarded_event_reaches_every_screen_and_popping_the_last_ends_the_seat() {
    let mut seats = Seats::new();
    seats.press(BOB, "+");
    assert_eq!(seats.press(BOB, "qqx"), "1 q, 1 leave, 0 q");
    assert_eq!(seats.requests(), [LoopRequest::Quit(BOB)]);
    assert_eq!(seats.press(ANN, "x"), "0 x");
}
