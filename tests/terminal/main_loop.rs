//! The loop, with no terminal and no real time.

use std::time::Duration;

use alacritty_terminal::term::TermMode;
use tuxel::runtime::{LoopRequest, MAX_CATCH_UP, Preferences};
use tuxel::screen::{Choice, Glyphs, Size};
use tuxel::term::{Input, MouseReports};
use tuxel::timing::TICK;

use crate::support::emulator::Emulator;
use crate::terminal::recorder::{Bench, Recorder};

const SECOND: Duration = Duration::from_millis(999);
const SMALL: Size = Size::new(8, 3);

#[test]
fn sixty_ticks_a_second_whatever_the_frame_rate() {
    for fps in [1, 30, 45, 60, 144] {
        let mut bench =
            Bench::new(Recorder { preferences: Preferences { fps, ..Default::default() }, ..Default::default() });
        bench.admit("a", SMALL);
        let passes = bench.run_for(SECOND);
        let frames = &bench.screens.root.frames;
        assert_eq!((bench.screens.root.ticks, frames.len()), (60, fps as usize));
        if 60 % fps == 0 {
            assert_eq!(passes, 60, "frames share the ticks' wakings");
        } else {
            assert!(frames.iter().any(|frame| (0.2..0.8).contains(&frame.fraction)));
        }
    }
}

#[test]
fn a_dozing_loop_wakes_a_third_as_often_and_loses_no_time() {
    let mut bench = Bench::new(Recorder { batched: true, ..Default::default() });
    bench.admit("a", SMALL);
    let passes = bench.run_for(SECOND + Duration::from_millis(2));
    assert_eq!((passes, bench.screens.root.ticks), (21, 61));
}

#[test]
fn a_key_that_ends_a_stillness_gets_a_tick_and_a_frame_at_once() {
    for waited in [1, 10, 25, 40].map(Duration::from_millis) {
        let mut bench = Bench::new(Recorder { batched: true, ..Default::default() });
        let (id, _wire) = bench.admit("a", SMALL);
        bench.pass();
        bench.now += waited;
        bench.screens.root.batched = false;
        bench.send(id, "w");
        let wake = bench.pass();
        let overdue = waited.div_duration_f64(TICK) as usize;
        assert_eq!((bench.screens.root.ticks, bench.screens.root.frames.len()), (2 + overdue, 2), "{waited:?}");
        assert_eq!(wake, Some(bench.now + TICK));

        bench.now += Duration::from_millis(5);
        bench.send(id, "w");
        bench.pass();
        assert_eq!(bench.screens.root.ticks, 2 + overdue, "further keys keep to the beat");
    }
}

#[test]
fn catching_up_is_capped() {
    let mut bench = Bench::new(Recorder::default());
    bench.pass();
    bench.now += Duration::from_millis(101);
    bench.pass();
    assert_eq!(bench.screens.root.ticks, 7);
    bench.now += Duration::from_secs(3600);
    bench.pass();
    assert_eq!(bench.screens.root.ticks, 7 + MAX_CATCH_UP as usize);
}

#[test]
fn an_idle_loop_settles_the_picture_and_then_sleeps_until_input() {
    let mut bench = Bench::new(Recorder { idle: true, ..Default::default() });
    let (id, wire) = bench.admit("a", SMALL);
    bench.run_for(SECOND);
    wire.take();
    let frames = bench.screens.root.frames.len();
    assert_eq!((bench.pass(), bench.screens.root.ticks, bench.screens.root.frames.len()), (None, 0, frames));

    bench.send(id, "\x1b");
    bench.run_for(SECOND);
    assert_eq!(bench.screens.root.log, ["join 0", "0 Escape"]);
    assert!(bench.screens.root.frames.len() > frames && wire.take().is_empty());

    bench.screens.root.idle = false;
    bench.pass();
    assert_eq!(bench.screens.root.ticks, 1, "idle time is not made up for");
}

#[test]
fn seats_come_and_go_without_touching_each_other() {
    let mut bench = Bench::new(Recorder::default());
    let [(a, to_a), (b, to_b), (_, to_banned)] = ["a", "b", "banned"].map(|name| bench.admit(name, SMALL));
    bench.send(b, "\x1b[<0;500;500M");
    bench.pass();
    assert_eq!((to_banned.take(), to_banned.is_dropped()), (b"not  you\r\n".to_vec(), true));

    let mut screen = Emulator::new(8, 3, true);
    bench.send(a, screen.feed(&to_a.take()));
    assert_ne!(screen.left_behind(), [""; 0]);
    bench.screens.root.requests.push(LoopRequest::Quit(a));
    bench.pass();
    let last_replies = screen.feed(&to_a.take());
    assert_eq!(screen.left_behind(), [""; 0]);
    assert!(!to_a.is_dropped(), "replies are still on their way");
    bench.send(a, "w");
    bench.send(a, last_replies);
    bench.pass();
    assert!(to_a.is_dropped() && !to_b.is_dropped());

    bench.main_loop.handle().stop();
    bench.main_loop.run(&mut bench.screens).unwrap();
    assert_eq!(bench.screens.root.log, ["join 0", "join 1", "1 mouse 7,2", "leave 0", "leave 1", "finish"]);
    assert!(to_b.is_dropped());
}

#[test]
fn preferences_the_bell_and_resizing_take_effect_at_once() {
    let mut bench = Bench::new(Recorder { idle: true, ..Default::default() });
    let (id, wire) = bench.admit("a", SMALL);
    let mut screen = Emulator::new(8, 3, false);
    bench.run_for(SECOND);
    screen.feed(&wire.take());
    assert!(screen.modes().contains(TermMode::MOUSE_DRAG));

    bench.screens.root.preferences =
        Preferences { glyphs: Choice::Fixed(Glyphs::Ascii), mouse: MouseReports::Off, ..Default::default() };
    bench.screens.root.requests.push(LoopRequest::Bell(id));
    bench.run_for(SECOND);
    screen.feed(&wire.take());
    assert!(screen.text().is_ascii() && screen.bells == 1 && !screen.modes().intersects(TermMode::MOUSE_MODE));

    bench.main_loop.handle().deliver(id, Input::Resize(SMALL), bench.now);
    bench.run_for(SECOND);
    let mut blank = Emulator::new(8, 3, false);
    blank.feed(&wire.take());
    assert_eq!(blank.text(), screen.text(), "everything is sent again");
    assert_eq!(bench.screens.root.frames.iter().filter(|frame| frame.blank).count(), 3);
}
