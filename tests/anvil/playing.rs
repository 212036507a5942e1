//! `tuxel view` in a terminal.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use super::made::*;
use super::viewing::{everything_in, homestead_home};
use crate::support::home::Home;
use crate::support::pty::{self, Pty, Window};

fn view(home: &Home, options: &[&str]) -> Pty {
    let mut command = pty::tuxel(home.0.path());
    command.arg("view").arg(home.path("mc")).args(["--distance", "32", "--horizon", "0"]).args(options);
    let mut pty = Pty::spawn(&mut command, Window::default());
    pty.wait_for("Tab places");
    pty
}

fn close_screen(pty: &mut Pty) {
    pty.send("\x1b");
    pty.wait_for("Esc menu");
    pty.wait_until("the screen to close", |pty| !pty.screen.text().contains("Esc close"));
}

fn find_and_go(pty: &mut Pty, words: &str, finding: &str) {
    pty.send("f");
    pty.wait_for("Find");
    pty.send(format!("{words}\r"));
    pty.wait_for(finding);
    pty.send("\r");
}

#[test]
fn a_viewer_visits_players_finds_things_and_looks_into_chests_and_writes_nothing() {
    let home = homestead_home();
    let set_modes = |mode| {
        for path in everything_in(&home.path("mc")).into_keys().chain([home.path("mc")]) {
            fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
        }
    };
    set_modes(0o555);
    let before = everything_in(home.0.path());
    let mut pty = view(&home, &[]);
    pty.wait_for("x 4 y 4 z 5");

    pty.send("\t");
    pty.wait_for("Steve");
    pty.send("alex\r");
    pty.wait_for("x 3 y 4 z 3");
    pty.wait_for("The Nether");

    find_and_go(&mut pty, "elytra", "1 Elytra in Chest");
    pty.wait_until("the chest to be aimed at", |pty| pty.screen.text().lines().next().unwrap().contains("Chest"));
    pty.send("r");
    for text in ["Double chest", "Diamond", "Elytra", "Bread"] {
        pty.wait_for(text);
    }
    close_screen(&mut pty);

    find_and_go(&mut pty, "goat", "2 4 12");
    pty.wait_for("Oak Sign");
    pty.wait_for("Beware of the");

    pty.send("nv\x13");
    pty.wait_for("nothing to save");
    pty.send("\x1bOQ");
    pty.wait_for("Viewing writes no file");
    pty.send("\x03");
    assert!(pty.wait_for_exit().success() && pty.left_behind().is_empty());
    assert_eq!(everything_in(home.0.path()), before);
    set_modes(0o755);
}

#[test]
fn what_a_server_saves_shows_up_even_after_a_torn_write() {
    let home = homestead_home();
    let mut pty = view(&home, &["--at", "4.5", "4", "5.5", "--look", "0", "-90"]);
    let wait_for_target = |pty: &mut Pty, name: &str| {
        pty.wait_until(name, |pty| pty.screen.text().lines().next().unwrap().contains(name));
    };
    wait_for_target(&mut pty, "Stone");
    let save = |block| region(&[yard().set([4, 3, 5], block).stored(ZLIB)]);
    fs::write(home.path("mc/region/r.0.0.mca"), save("gold_block")).unwrap();
    wait_for_target(&mut pty, "Gold Block");

    fs::write(home.path("mc/region/r.0.0.mca"), &save("sponge")[..8300]).unwrap();
    pty.wait_for("cannot be read");
    pty.send("p");
    fs::write(home.path("mc/region/r.0.0.mca"), save("sponge")).unwrap();
    wait_for_target(&mut pty, "Sponge");

    pty.send("p/tp -3.5 4 5.5\r");
    pty.wait_for("x -4 y 4 z 5");
    Files::default().chunks("region", &[Chunk::land(-1, 0, V1_21).set([-4, 3, 5], "melon")]).write(&home.path("mc"));
    wait_for_target(&mut pty, "Melon");
}
