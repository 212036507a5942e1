//! Kills of the game while it edits and saves: what it leaves is one whole save.

use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rustix::process::Signal;

use super::SOAK_KILLS;
use crate::save::playing::play;
use crate::support::home::Home;

/// Every edit replaces all of a slab that lies across 64 chunks, most of them far from the player.
fn survives(kills: usize) {
    const SLAB: &str = "0 9 0 511 9 31";
    let home = Home::flat();
    let mut rng = ChaCha8Rng::seed_from_u64(8);
    // Consecutive games use different blocks, so a slab left by the previous game shows that this game never saved.
    for [first, second] in [["stone", "dirt"], ["glass", "bricks"]].into_iter().cycle().take(kills) {
        let mut game = play(&home);
        game.send(format!("/fill {SLAB} {first}\r\x13"));
        game.wait_for("Saved");
        for block in [second, first].into_iter().cycle().take(rng.random_range(1..6)) {
            game.send(format!("/fill {SLAB} {block}\r\x13"));
            game.run_for(Duration::from_millis(rng.random_range(0..120)));
        }
        game.signal(Signal::KILL);
        game.wait_for_exit();
        assert!(home.run(&["check", "w"]).success().contains("whole"));
        let counts = home.exec(&format!("count {SLAB} {first}; count {SLAB} {second}"));
        assert!(counts == "16384; 0" || counts == "0; 16384", "the slab is not one save of this game: {counts}");
    }
}

#[test]
fn a_killed_game_leaves_one_whole_save() {
    survives(6);
}

#[test]
#[ignore = "takes minutes"]
fn soak_a_thousand_kills_of_the_game() {
    survives(SOAK_KILLS);
}
