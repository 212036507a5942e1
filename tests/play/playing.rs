//! What a player does, key by key.

use std::fs;

use crate::play::game::{hold, play, position, quit, rest};
use crate::support::home::Home;
use crate::support::pty::{self, Pty, Window};

const DOWN: &str = "\x1b[B";

fn escape(pty: &mut Pty, until: &str) {
    pty.send("\x1b");
    pty.wait_for(until);
}

#[test]
fn the_first_start_plays_at_once_and_the_next_continues() {
    let home = Home::default();
    let start = || Pty::spawn(&mut pty::tuxel(home.0.path()), Window { answers: false, ..Window::default() });
    let mut pty = start();
    ["WASD move", "Health", "Goal", "[1]"].into_iter().for_each(|text| pty.wait_for(text));
    pty.send("/give diamond 7\r");
    pty.wait_for("Diamond");
    quit(pty);
    start().wait_for("Diamond");
    assert_eq!(home.run(&["worlds"]).success().lines().count(), 1);
}

#[test]
fn a_long_answer_is_seen_from_its_start() {
    let home = Home::flat();
    let mut pty = play(&home, Window::default(), &[]);
    for (command, start, end) in [("/status\r", "health 20", "ticks"), ("/help\r", "help pos", "release")] {
        pty.send(command);
        pty.wait_for(end);
        assert!(pty.screen.lines().iter().any(|line| line.contains(start)), "{command}");
    }
}

#[test]
fn what_is_dug_and_built_is_there_tomorrow() {
    let home = Home::flat();
    home.exec("tp 0.5 4 0.5 0 -40");
    let mut pty = play(&home, Window::default(), &[]);
    pty.wait_for("Grass Block");
    pty.send("f");
    pty.wait_for("+1 Dirt");
    hold(&mut pty, "\x1b[C", |pty| pty.screen.lines()[0].contains(" S "));
    rest(&mut pty);
    pty.send("r");
    pty.wait_until("the block to be placed", |pty| !pty.screen.lines()[23].contains("Dirt"));
    quit(pty);
    assert_eq!(home.exec("getblock 0 3 -2; count -3 4 0 3 4 3 dirt; inventory"), "air; 1");
}

#[test]
fn from_above_a_blocked_move_says_why_and_one_can_dig_down() {
    let home = Home::flat();
    home.exec("fill 0 4 -1 0 5 -1 bricks");
    let mut pty = play(&home, Window::default(), &[]);
    pty.send("v");
    pty.wait_for("@");
    pty.send("w");
    pty.wait_for("Bricks is in the way");
    rest(&mut pty);
    for aim in ["floor", "underfoot"] {
        pty.send(DOWN);
        pty.wait_for(&format!("aim {aim}"));
        rest(&mut pty);
    }
    pty.send("f");
    pty.wait_for("x 0 y 3 z 0");
}

#[test]
fn crafting_and_a_chest_work_by_keyboard() {
    let home = Home::flat();
    home.exec("give oak_log 2; setblock 0 5 -2 chest");
    let mut pty = play(&home, Window::default(), &[]);
    pty.send("e\toak pl\r");
    pty.wait_for("You carry 4");
    escape(&mut pty, "Health");
    pty.send("r");
    pty.wait_for("Carried");
    pty.send("f");
    pty.wait_until("the log to be stored", |pty| !pty.screen.lines()[22].contains("Log"));
    quit(pty);
    assert_eq!(
        home.exec("inventory; dig 0 5 -2; tp 0.5 4 -1.5; tick 90; inventory"),
        "oak_planks 4; chest 1; oak_log 1; oak_planks 4"
    );
}

#[test]
fn death_shows_a_score_and_offers_to_play_on() {
    let home = Home::flat();
    home.exec("give diamond");
    let mut pty = play(&home, Window::default(), &[]);
    pty.send("/tp 30.5 40 0.5\r");
    ["Killed by a fall", "Score", "30 4 0"].into_iter().for_each(|text| pty.wait_for(text));
    pty.send("\r");
    pty.wait_for("x 0 y 4 z 0");
    pty.send("m");
    pty.wait_for("Your items");
}

#[test]
fn ascii_sends_nothing_above_0x7f_on_any_screen() {
    let home = Home::flat();
    home.exec("give iron_pickaxe; give apple 3; summon pig 0 4 -4; setblock 1 4 -3 repeater");
    let mut pty = play(&home, Window::default(), &["--glyphs", "ascii", "--colors", "none"]);
    pty.send("tпривет é\r");
    for (keys, text) in [("e", "Carried"), ("e\t", "Search"), ("m", "Start"), ("?", "Moving"), ("nv/", "complete")] {
        pty.send(keys);
        pty.wait_for(text);
        escape(&mut pty, "Health");
        rest(&mut pty);
    }
    escape(&mut pty, "Settings");
    assert!(pty.output.is_ascii());
}

#[test]
fn a_setting_is_written_back_beside_the_players_comments() {
    let home = Home::flat();
    fs::write(home.path("config.toml"), "# mine\nminimap = false # for now\n").unwrap();
    let mut pty = play(&home, Window::default(), &["--fps", "30"]);
    pty.send("n");
    quit(pty);
    assert_eq!(fs::read_to_string(home.path("config.toml")).unwrap(), "# mine\nminimap = true # for now\n");
}

#[test]
fn worlds_are_renamed_created_and_switched_from_the_menu() {
    let home = Home::flat();
    let mut pty = play(&home, Window::default(), &[]);
    pty.send("/give diamond\r");
    escape(&mut pty, "Resume");
    pty.wait_until("Worlds to be chosen", |pty| {
        let is_chosen = pty.screen.text().contains("> Worlds");
        pty.send(if is_chosen { "\r" } else { DOWN });
        pty.run_for(crate::play::game::A_WHILE);
        is_chosen
    });
    pty.wait_for("rename");
    pty.send(format!("{DOWN}r\x15old\r"));
    pty.wait_for("> old");
    pty.send("n\x15new\r");
    pty.wait_for("Health");
    assert!(!pty.screen.lines()[23].contains("Diamond"));
    quit(pty);
    let worlds = home.run(&["worlds"]).success();
    assert_eq!(worlds.lines().map(|line| &line[..3]).collect::<Vec<_>>(), ["new", "old"]);
    assert_eq!(home.run(&["exec", "old", "-c", "inventory"]).success(), "diamond 1\n");
}

#[test]
fn the_key_hints_stay_away_once_their_keys_have_been_used() {
    let home = Home::flat();
    let mut pty = play(&home, Window::default(), &[]);
    pty.wait_for("WASD move");
    pty.send(format!("w{DOWN}f"));
    quit(pty);
    home.exec("tp 0.5 4 0.5");
    let mut pty = play(&home, Window::default(), &[]);
    pty.wait_for("WASD move");
    pty.send("r");
    pty.wait_until("the hints to go", |pty| !pty.screen.text().contains("WASD move"));
    quit(pty);
    let mut pty = play(&home, Window::default(), &[]);
    pty.wait_for("Health");
    assert!(!pty.screen.text().contains("WASD move"));
    quit(pty);
}

#[test]
fn stairs_lead_up_out_of_a_hole() {
    let home = Home::flat();
    home.exec("fill -9 4 -9 9 30 9 stone; fill 0 4 0 0 5 0 air; give dirt; give diamond_pickaxe; tp 0.5 4 0.5 0 35");
    let mut pty = play(&home, Window::default(), &[]);
    pty.send("x");
    hold(&mut pty, "f", |pty| position(pty)[1] >= 6);
    quit(pty);
}

#[test]
fn a_click_digs_the_block_under_the_pointer() {
    let home = Home::flat();
    home.exec("setblock 2 5 -3 sand; setblock 2 4 -3 stone; setblock 0 5 -3 dirt");
    let mut pty = play(&home, Window::default(), &[]);
    pty.wait_for("Dirt");
    pty.send("\x1b[<35;65;13M");
    pty.wait_for("Sand");
    pty.send("\x1b[<0;65;13M\x1b[<0;65;13m");
    pty.wait_for("+1 Sand");
    quit(pty);
}
