use crate::support::home::Home;
use crate::support::pictures;
use crate::support::pty::{self, Pty, Window};

/// In creative, with stone in hand, after `script`.
fn play(script: &str, view: &str) -> (Home, Pty) {
    let home = Home::flat();
    home.exec(&format!("gamemode creative; hold stone; {script}"));
    let arguments = ["play", "w", "--view", view, "--distance", "16", "--fps", "10"];
    let mut game =
        Pty::spawn(pty::tuxel(home.0.path()).args(arguments), Window { releases: true, ..Window::default() });
    game.wait_for("x 0 y 4 z 0");
    // It loads the land here at once, and lets the player aim.
    command(&mut game, "mobs", "(nothing)");
    (home, game)
}

fn command(game: &mut Pty, line: &str, answer: &str) {
    game.send(format!("/{line}\r"));
    game.wait_for(answer);
}

fn press(game: &mut Pty, key: char, shown: &str) {
    game.tap(key);
    game.wait_for(shown);
}

fn quit(mut game: Pty) {
    game.send("\x03");
    assert!(game.wait_for_exit().success());
}

#[test]
fn in_first_person_corners_are_picked_from_afar_and_filled() {
    let (home, mut game) = play("setblock 0 5 -20 dirt; setblock 10 5 0 glass", "first-person");
    press(&mut game, 'b', "Selecting 1x1x1");
    command(&mut game, "tp ~ ~ ~ 90 0", "Selecting 11x1x21");
    press(&mut game, 'b', "Selected 11x1x21");
    press(&mut game, 'j', "Changed 1 block");
    press(&mut game, 'u', "Undone: 1 block");
    press(&mut game, 'k', "You hold Glass");
    press(&mut game, 'h', "Changed 230 blocks");
    press(&mut game, 'u', "Undone: 230 blocks");
    press(&mut game, 'i', "Redone: 230 blocks");
    quit(game);
    assert_eq!(home.exec("count -20 4 -30 20 9 20; count 0 5 -20 10 5 0 glass"), "231; 231");
}

#[test]
fn from_above_a_copy_is_previewed_turned_and_placed() {
    let (home, mut game) = play("fill 20 4 0 22 4 0 oak_log[axis=x]", "top-down");
    press(&mut game, 'o', "Nothing has been copied");
    command(&mut game, "select 20 4 0 22 4 0", "Selected 3x1x1");
    press(&mut game, 'y', "Copied");
    press(&mut game, 'o', "Pasting 3x1x1");
    press(&mut game, 'l', "Pasting 1x1x3");
    press(&mut game, 'r', "Changed 3 blocks");
    press(&mut game, 'o', "Pasting");
    game.send("\x1b[27;1:1u\x1b[27;1:3u");
    game.wait_for("Selected 3x1x1");
    quit(game);
    assert_eq!(home.exec("count -9 4 -9 9 9 9; count 0 4 -3 0 4 -1 oak_log[axis=z]"), "3; 3");
}

#[test]
fn in_survival_only_the_screenshot_key_works() {
    let (home, mut game) = play("gamemode survival", "first-person");
    press(&mut game, 'u', "needs creative mode");
    for name in ["w-1.png", "w-2.png"] {
        game.send("\x1b[1;1:1Q\x1b[1;1:3Q");
        game.wait_for(name);
        let picture = pictures::load(&home.path("saves/screenshots").join(name));
        assert_eq!((picture.width(), picture.height()), (1280, 720));
    }
    quit(game);
    assert_eq!(home.run(&["worlds"]).success().lines().count(), 1);
}

#[test]
fn from_above_the_screenshot_is_from_above() {
    let (home, mut game) = play("setblock 5 3 -2 red_wool", "top-down");
    game.send("\x1b[1;1:1Q\x1b[1;1:3Q");
    game.wait_for("w-1.png");
    quit(game);
    let picture = pictures::load(&home.path("saves/screenshots/w-1.png"));
    // The window shows 40 by 24 blocks, with the player in the middle.
    assert_eq!((picture.width(), picture.height()), (40 * 16, 24 * 16));
    let [player, wool, grass] = [(20, 12), (25, 10), (25, 14)].map(|(x, z)| picture.row(z * 16 + 8)[x * 16 + 8]);
    assert!(player.luma() > 200 && wool.r > 2 * wool.g && grass.g > grass.r, "{player:?} {wool:?} {grass:?}");
}
