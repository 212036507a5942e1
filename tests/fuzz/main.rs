//! Whatever comes from outside is refused or works, and never panics.
//!
//! Each target makes an input out of any bytes, gives it to the game and plays on. `cargo test` feeds them a few seeded
//! bytes, and `tests/fuzz/run` hands them to libFuzzer under a memory cap.

#![cfg_attr(fuzzing, no_main)]

#[path = "../exchange/files.rs"]
#[allow(dead_code, reason = "only the whole files are used here")]
mod files;
#[path = "../support/home.rs"]
mod home;
#[path = "../anvil/made.rs"]
#[allow(dead_code, reason = "only some worlds are used here")]
mod made;
#[path = "../support/operator.rs"]
mod operator;
#[path = "../support/pack.rs"]
mod pack;
#[path = "../support/wait.rs"]
mod wait;

mod builds;
mod console;
#[cfg(fuzzing)]
mod guided;
mod input;
mod minecraft;
mod packs;
mod records;
mod replies;
#[cfg(not(fuzzing))]
mod seeded;
mod small_files;

use arbitrary::{Result, Unstructured};
use tuxel::config::Settings;
use tuxel::render::{Renderer, View, figures};
use tuxel::screen::Picture;
use tuxel::ui::viewport::view_of;

use crate::operator::Operator;

/// An error is for bytes that make no input.
type Target = fn(&mut Unstructured) -> Result<Verdict>;

const TARGETS: [(&str, Target); 9] = [
    ("decoder", |rng| if rng.ratio(1, 8)? { replies::answer(rng) } else { input::decode(rng) }),
    ("keys", input::play),
    ("console", console::run),
    ("records", records::open),
    ("files", small_files::read),
    ("packs", packs::load),
    ("builds", builds::import),
    ("worlds", minecraft::view_and_import),
    ("resource-packs", minecraft::restyle),
];

/// Which of the game's readers an input went to, and whether that took it.
#[cfg_attr(fuzzing, allow(dead_code, reason = "only the seeded runs look at it"))]
struct Verdict {
    reader: String,
    is_taken: bool,
}

impl Verdict {
    fn of(reader: impl ToString, is_taken: bool) -> Self {
        Self { reader: reader.to_string(), is_taken }
    }
}

/// Makes up to three small changes. `telling` are runs of bytes that are likely to matter in the format. Now and then it
/// makes none, which shows that the reader takes what is being changed.
fn garble(bytes: &mut Vec<u8>, telling: &[&[u8]], rng: &mut Unstructured) -> Result<()> {
    for _ in 0..*rng.choose(&[1, 1, 1, 1, 1, 2, 2, 2, 3, 0])? {
        let at = rng.choose_index(bytes.len())?;
        let run = at..bytes.len().min(at + rng.int_in_range(1..=8)?);
        match rng.int_in_range(0..=15)? {
            0 => bytes.truncate(at),
            1 => drop(bytes.drain(run)),
            2 => drop(bytes.splice(at..at, bytes[run].to_vec())),
            3 | 4 => drop(bytes.splice(at..=at, rng.choose(telling)?.to_vec())),
            5..8 => bytes[at..].iter_mut().zip(*rng.choose(telling)?).for_each(|(old, new)| *old = *new),
            8..12 => bytes[at] = rng.int_in_range(0..=12)?,
            _ => bytes[at] = rng.arbitrary()?,
        }
    }
    Ok(())
}

/// Draws what the player sees.
fn look(Operator { host, player, .. }: &Operator) {
    let figures = figures(&host.sim, *player, 1.0);
    let view = view_of(&host.sim, host.sim.player(*player), &Settings::default(), 1.0);
    Renderer::default().draw(&mut Picture::new(40, 24, 1.0), &View { figures: &figures, ..view });
}
