//! Random keys and clicks, on a clock that runs as fast as the machine does.

use std::time::Instant;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tuxel::config::{ConfigFile, Settings};
use tuxel::host::commands::Caller;
use tuxel::host::{Creation, Host, HostMode};
use tuxel::runtime::{FrameTime, Occupant, Screen, SeatId};
use tuxel::sandbox::Sandbox;
use tuxel::save::Seed;
use tuxel::screen::{Colors, Frame, Glyphs, Mode, Size};
use tuxel::term::{Capabilities, Key, KeyEvent, Modifiers, MouseAction, MouseButton, MouseEvent, TermEvent};
use tuxel::timing::TICK;
use tuxel::timing::TICKS_PER_SECOND;

use crate::support::home::Home;
use crate::support::wait;

/// A guest, so that the menus cannot leave the world.
const SEAT: SeatId = SeatId(0);
const MINUTE: u64 = 60 * TICKS_PER_SECOND as u64;

fn any_input(rng: &mut ChaCha8Rng, size: Size) -> TermEvent {
    let press = |key| TermEvent::Key(KeyEvent::press(key));
    let buttons = [MouseButton::Left, MouseButton::Right];
    let actions = buttons.map(|b| [MouseAction::Press(b), MouseAction::Drag(b), MouseAction::Release(b)]).concat();
    match rng.random_range(0..20) {
        0..9 => press(Key::Char(*b"wwwwwasdffffrrrr  x".choose(rng).unwrap() as char)),
        9..12 => press(Key::Char(rng.random_range(' '..='~'))),
        12..15 => press(*[Key::Left, Key::Right, Key::Up, Key::Down].choose(rng).unwrap()),
        15..18 => press(*[Key::Escape, Key::Enter, Key::Enter, Key::Tab].choose(rng).unwrap()),
        _ => TermEvent::Mouse(MouseEvent {
            action: *actions.choose(rng).unwrap(),
            column: rng.random_range(0..size.columns + 2),
            row: rng.random_range(0..size.rows + 2),
            modifiers: Modifiers::default(),
        }),
    }
}

fn any_command(rng: &mut ChaCha8Rng, host: &Host) -> String {
    let content = host.sim.content();
    let mut near = || format!("~{} ~{} ~{}", rng.random_range(-4..5), rng.random_range(-1..3), rng.random_range(-4..5));
    let (here, there) = (near(), near());
    match rng.random_range(0..40) {
        0 => format!("gamemode {}", ["survival", "survival", "creative"].choose(rng).unwrap()),
        1 => format!("tp ~{} 64 ~{}", rng.random_range(-200..200), rng.random_range(-200..200)),
        2 => format!("fill {here} {there} {}", content.blocks().choose(rng).unwrap().name),
        3 => format!("summon {} {here}", content.species().choose(rng).unwrap().name),
        4..10 => format!("give {} 3", content.items().choose(rng).unwrap().name),
        10..20 => format!("use {here}"),
        _ => format!("setblock {here} {}", content.blocks().choose(rng).unwrap().states().choose(rng).unwrap()),
    }
}

/// Plays for `minutes` of game time, calling `watch` after each, and then checks the save.
fn play_at_random(seed: u64, minutes: u64, mut watch: impl FnMut(&Host)) {
    let (home, rng) = (Home::default(), &mut ChaCha8Rng::seed_from_u64(seed));
    let creation = Creation { seed: Some(Seed(42)), ..Creation::default() };
    let host = Host::create(&home.saves(), "w", creation, HostMode::Live).unwrap();
    let config = ConfigFile::locate(Some(home.path("config.toml"))).unwrap();
    let mut game = Sandbox::new(host, home.saves(), config, Settings::default());
    game.join(SEAT, &Occupant::Remote("guest".to_owned())).unwrap();
    let player = *game.host.sim.players.keys().next().unwrap();
    let (mut now, mut size) = (Instant::now(), Size::USUAL);
    let mut frame = Frame::new(size, Mode { glyphs: Glyphs::Half, colors: Colors::True });
    let mut last_tick = Instant::now();
    while game.host.sim.ticks < minutes * MINUTE {
        assert!(last_tick.elapsed() < wait::TIMEOUT, "gave up waiting for the game to run a tick");
        now += TICK;
        let blank = rng.random_ratio(1, 900);
        if blank {
            size = Size::new(rng.random_range(1..140), rng.random_range(1..50));
            frame =
                Frame::new(size, Mode { glyphs: *[Glyphs::Half, Glyphs::Ascii].choose(rng).unwrap(), ..frame.mode() });
        }
        if rng.random_ratio(1, 6) {
            game.input(SEAT, &any_input(rng, size), &Capabilities::default(), now);
        }
        if rng.random_ratio(1, 40) {
            let line = any_command(rng, &game.host);
            let _ = game.host.run_line(Caller { player, is_operator: true }, &line);
        }
        if game.poll(now).unwrap().has_ticks() {
            game.tick(now);
            last_tick = Instant::now();
            if game.host.sim.ticks.is_multiple_of(MINUTE) {
                watch(&game.host);
            }
        }
        if blank || rng.random_ratio(1, 30) {
            game.draw(SEAT, &mut frame, FrameTime { fraction: rng.random(), blank });
        }
        while game.next_request().is_some() {}
    }
    game.leave(SEAT);
    game.finish().unwrap();
    drop(game);
    home.run(&["check", "w"]).success();
}

#[test]
fn a_few_minutes_of_random_play_leave_a_whole_world() {
    let mut minutes = 0;
    play_at_random(1, 3, |_| minutes += 1);
    assert_eq!(minutes, 3);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "takes minutes"]
fn soak_eight_hours_of_random_play_neither_panic_nor_grow() {
    use std::time::Duration;

    use crate::support::rerun;

    // The memory of the whole process is measured, so the test runs itself in a process with no other test.
    if std::env::var_os("IS_ALONE").is_none() {
        let mut command = std::process::Command::new(std::env::current_exe().unwrap());
        command.args(rerun("play::random::soak_eight_hours_of_random_play_neither_panic_nor_grow"));
        let mut child = command.env("IS_ALONE", "1").spawn().unwrap();
        assert!(wait::exit_within(Duration::from_secs(8 * 3600), "the soak", &mut child).success());
        return;
    }
    let (mut peak, mut peaks) = (0, Vec::new());
    let start = Instant::now();
    play_at_random(2, 8 * 60, |host| {
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        let line = status.lines().find(|line| line.starts_with("VmRSS")).unwrap();
        peak = peak.max(line.split_whitespace().nth(1).unwrap().parse::<u64>().unwrap() / 1024);
        if host.sim.ticks.is_multiple_of(60 * MINUTE) {
            println!(
                "an hour more after {:.0?}: {peak} MB at most, {} entities",
                start.elapsed(),
                host.sim.dimensions.overworld.entities.len()
            );
            peaks.push(std::mem::take(&mut peak));
        }
    });
    assert!(peaks[7] <= peaks[1] + peaks[1] / 5, "{peaks:?}");
}
