//! Showing a Minecraft world to guests.

use crate::anvil::made::homestead;
use crate::server::rig::{Rig, command};

#[test]
#[ignore = "needs OpenSSH's client"]
fn guests_look_round_a_minecraft_world_and_not_even_an_operator_changes_it() {
    let mut rig = Rig::new();
    homestead().write(&rig.path("mc"));
    let region = std::fs::read(rig.path("mc/region/r.0.0.mca")).unwrap();
    rig.start(&mut rig.tuxel("serve mc --distance 32 --listen 127.0.0.1:0 --guests --operators operators"));
    let (mut operator, mut guest) = (rig.join("ann"), rig.join("bob"));
    command(&mut operator, "setblock 13 4 2 dirt", "viewed");
    command(&mut guest, "gamemode creative", "viewed");
    command(&mut guest, "getblock 13 4 2", "torch");
    operator.send("\t");
    operator.wait_for("Steve");
    guest.send("f");
    guest.wait_for("Find");
    guest.send("beacon\r");
    guest.wait_for("Found 1.");
    guest.send("\r");
    guest.wait_for("z 112");
    guest.send("\t");
    guest.wait_for("The End");
    assert!(!guest.screen.text().contains("Steve"), "only operators learn where the players are");
    assert!(rig.stop().success());
    assert!(rig.read("out").contains("Serving \"Homestead\"") && !rig.read("log").contains("saved"));
    assert!(rig.saves().list().unwrap().is_empty());
    assert_eq!(std::fs::read(rig.path("mc/region/r.0.0.mca")).unwrap(), region);
}
