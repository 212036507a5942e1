//! Bytes from a terminal.

use std::time::{Duration, Instant};

use arbitrary::{Result, Unstructured};
use tuxel::config::{ConfigFile, Settings};
use tuxel::host::{Creation, Host, HostMode};
use tuxel::runtime::{FrameTime, Occupant, Screen, SeatId};
use tuxel::sandbox::Sandbox;
use tuxel::screen::{Colors, Encoder, Frame, Glyphs, Mode, Size};
use tuxel::sim::GameMode;
use tuxel::term::{Capabilities, Decoded, Decoder, Key, TermEvent};
use tuxel::timing::TICK;

use crate::Verdict;
use crate::home::Home;
use crate::operator::FLAT;

/// What terminals send, whole and in parts.
#[rustfmt::skip]
const PIECES: &[&str] = &[
    "\x1b", "\x1b[", "\x1bO", "\x1b[<", "\x1b[M", "\x1b[?", "\x1bP>|", "\x1bP1$r", "\x1b_Gi=31;", "\x1b]", "\x1b\\", "\x1b[200~",
    "\x1b[201~", ";", ":", "0", "1", "27", "57441", "99999999999", "u", "~", "M", "m", "R", "c", "é", "世", "😀", "\u{301}",
    "\u{9b}", "\r", "\r", "\t", "\x7f", "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x1b[H", "\x1b[3~", "\x1b[6~", "\x1b[27u",
    "\x1b[O", "\x1b[119;1:3u", "\x1b[1094::119;;1094u", "\x1b[<0;40;12M", "\x1b[<32;9;20M", "\x1b[<2;1;1M", "\x1b[<65;70;3M",
    "_", "\x1b[87;17;119;1;0;1_", "\x1b[87;17;119;0;0;1_", "\x1b[0;0;27;1;0;1_", "\x1b[0;0;91;1;0;9_", "\x1b[0;0;55357;1_",
    "\x1b[18;56;", "\x1b[0;;20320:", "\x1b[?31u",
    "e", "f", "r", "m", "v", "t", "/", "?",
];
const SEAT: SeatId = SeatId(0);

fn any_piece<'a>(rng: &mut Unstructured<'a>) -> Result<&'a [u8]> {
    if rng.ratio(1, 3)? { rng.bytes(rng.len().min(1)) } else { Ok(rng.choose(PIECES)?.as_bytes()) }
}

/// Feeds the parts at once, lets everything time out, and then presses Ctrl+C.
fn reports<'a>(parts: impl Iterator<Item = &'a [u8]>) -> Vec<Decoded> {
    let (mut decoder, now, mut reports) = (Decoder::default(), Instant::now(), Vec::new());
    parts.for_each(|part| decoder.feed(part, now, &mut reports));
    decoder.feed(b"\x03", now + Duration::from_secs(2), &mut reports);
    decoder.expire(now + Duration::from_secs(3), &mut reports);
    assert_eq!(decoder.deadline(), None);
    reports
}

/// Says whether there was a paste.
pub fn decode(rng: &mut Unstructured) -> Result<Verdict> {
    let (length, mut bytes) = (rng.int_in_range(1..=9)?, Vec::new());
    while !rng.is_empty() {
        let times = if rng.ratio(1, 32)? { rng.int_in_range(1..=200)? } else { 1 };
        bytes.extend(any_piece(rng)?.repeat(times));
    }
    let whole = reports([&bytes[..]].into_iter());
    assert_eq!(reports(bytes.chunks(length)), whole, "{bytes:?}");
    let is_ctrl_c = matches!(whole.last(), Some(Decoded::Event(TermEvent::Key(key))) if key.modifiers.ctrl && key.key == Key::Char('c'));
    assert!(is_ctrl_c, "{bytes:?}");
    let mut has_paste = false;
    for report in whole {
        match report {
            Decoded::Event(TermEvent::Key(key)) => assert!(!key.text.is_some_and(char::is_control)),
            Decoded::Event(TermEvent::Paste(text)) => {
                assert!(!text.replace(['\n', '\t'], "").contains(char::is_control));
                has_paste = true;
            }
            _ => {}
        }
    }
    Ok(Verdict::of("decoder", has_paste))
}

/// Plays the game with them, menus and all. Says whether the player has moved.
pub fn play(rng: &mut Unstructured) -> Result<Verdict> {
    let home = Home::default();
    let mode = Some(*rng.choose(&[GameMode::Survival, GameMode::Creative])?);
    let host = Host::create(&home.saves(), "w", Creation { mode, ..FLAT }, HostMode::Batch).unwrap();
    let config = ConfigFile::locate(Some(home.path("config.toml"))).unwrap();
    let mut game = Sandbox::new(host, home.saves(), config, Settings::default());
    game.join(SEAT, rng.choose(&[Occupant::Local, Occupant::Remote("guest".to_owned())])?).unwrap();
    let size =
        if rng.arbitrary()? { Size::USUAL } else { Size::new(rng.int_in_range(1..=90)?, rng.int_in_range(1..=30)?) };
    let mut frame =
        Frame::new(size, Mode { glyphs: *rng.choose(&[Glyphs::Half, Glyphs::Ascii])?, colors: Colors::True });
    let (mut decoder, mut encoder, mut now, mut blank) = (Decoder::default(), Encoder::new(), Instant::now(), true);
    while !rng.is_empty() {
        let mut reports = Vec::new();
        decoder.feed(any_piece(rng)?, now, &mut reports);
        for report in reports {
            let Decoded::Event(event) = report else { continue };
            game.input(SEAT, &event, &Capabilities::default(), now);
        }
        if rng.ratio(1, 3)? {
            now += TICK * 20;
            game.tick(now);
            let redraw = game.draw(SEAT, &mut frame, FrameTime { fraction: 0.5, blank: std::mem::take(&mut blank) });
            encoder.encode(&frame, redraw, &mut Vec::new());
        }
    }
    let sim = &game.host.sim;
    let has_moved = sim.players.values().any(|player| player.body.position != sim.start.0);
    game.leave(SEAT);
    game.finish().unwrap();
    home.assert_whole();
    Ok(Verdict::of("sandbox", has_moved))
}
