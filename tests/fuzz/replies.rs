//! What a terminal says of itself: its answers to queries, its size and its environment. A seat draws with the outcome.

use std::time::{Duration, Instant};

use arbitrary::{Result, Unstructured};
use tuxel::runtime::{Preferences, Seat};
use tuxel::screen::{Choice, Glyphs, Redraw, Rgb, Size};
use tuxel::term::Capabilities;

use crate::Verdict;

/// Each `#` becomes a number.
#[rustfmt::skip]
const REPLIES: &[&str] = &[
    "\x1b[?62;4c", "\x1b[?62;4c", "\x1b[?#;#c", "\x1b[0n", "\x1b[?#u", "\x1b[?1;0;#S", "\x1b[?2;0;#;#S", "\x1b[4;#;#t",
    "\x1b[6;#;#t", "\x1b[#;#R", "\x1b_Gi=31;OK\x1b\\", "\x1bP1$r48:2::1:2:3m\x1b\\", "\x1bP>|XTerm(#)\x1b\\",
    "\x1bP>|kitty(#.#.#)\x1b\\", "\x1bP>|tmux #.#\x1b\\", "\x1b[<0;#;#M", "\x1b[I",
];
const NUMBERS: &[u32] = &[0, 1, 2, 3, 8, 16, 20, 63, 64, 255, 256, 1000, 4096, 65_535, 65_536, u32::MAX];
const VALUES: &[&str] =
    &["", "xterm-256color", "tmux", "linux", "dumb", "C.UTF-8", "C", "truecolor", "7800", "-1", "é."];

fn any_size(rng: &mut Unstructured) -> Result<Size> {
    let cells = [rng.int_in_range(0..=24)?, rng.int_in_range(0..=8)?];
    Ok(Size::reported(cells, [*rng.choose(NUMBERS)?, *rng.choose(NUMBERS)?]))
}

/// Says whether the seat has come to draw images.
pub fn answer(rng: &mut Unstructured) -> Result<Verdict> {
    let values = [*rng.choose(VALUES)?, *rng.choose(VALUES)?, *rng.choose(VALUES)?];
    let capabilities = Capabilities::from_environment(|name| Some(values[name.len() % values.len()].to_owned()));
    let glyphs =
        *rng.choose(&[Choice::Auto, Choice::Auto, Choice::Fixed(Glyphs::Sixel), Choice::Fixed(Glyphs::Pixels)])?;
    let preferences = Preferences { glyphs, ..Preferences::default() };
    let (mut seat, mut now) = (Seat::new(any_size(rng)?, capabilities), Instant::now());
    seat.open(preferences, now);
    for _ in 0..rng.int_in_range(1..=24)? {
        let mut reply = rng.choose(REPLIES)?.to_string();
        while reply.contains('#') {
            reply = reply.replacen('#', &rng.choose(NUMBERS)?.to_string(), 1);
        }
        now += Duration::from_millis(*rng.choose(&[0, 1, 20, 3000])?);
        seat.receive(reply.as_bytes(), now);
        if rng.ratio(1, 16)? {
            seat.resize(any_size(rng)?);
        }
        let shade: u8 = rng.arbitrary()?;
        if seat.has_room(now) && shade < 64 {
            seat.present(preferences, now, |frame, _| {
                frame.show_picture = true;
                frame
                    .picture
                    .pixels_mut()
                    .iter_mut()
                    .step_by(3)
                    .for_each(|pixel| *pixel = Rgb::from([shade * 4, 90, 200]));
                Redraw::Everything
            });
        }
        seat.flush(|_| {});
    }
    seat.close(now);
    Ok(Verdict::of("replies", matches!(seat.mode(preferences).glyphs, Glyphs::Sixel | Glyphs::Pixels)))
}
