//! Damage to the record of who may join shuts everyone out, until it is repaired.

use rusqlite::Connection;
use tuxel::host::{Credential, Host};

use crate::support::home::Home;

const EVE: &str = "SHA256:BoRjFlWr0Jzr6xfuqqV1cSgkMvToih+MpLQl3hvsELY";

fn flip_a_bit(home: &Home, name: &str) {
    let database = Connection::open(home.database("w")).unwrap();
    let mut row: Vec<u8> =
        database.query_one("SELECT data FROM world WHERE name = ?1", [name], |row| row.get(0)).unwrap();
    row[20] ^= 4;
    database.execute("UPDATE world SET data = ?2 WHERE name = ?1", (name, row)).unwrap();
}

fn gets_in(home: &Home, name: &str, key: &str) -> bool {
    Host::read_only(&home.saves(), "w").unwrap().roster.claim(name, &Credential::Key(key.into())).is_ok()
}

#[test]
fn one_wrong_bit_closes_an_old_world_and_a_repair_loses_nothing() {
    let home = Home::released("served");
    let members = home.exec("members");
    flip_a_bit(&home, "members");
    assert!(!gets_in(&home, "ann", EVE) && !gets_in(&home, "new", "any"));
    home.attempt("members").fails_with("nobody can join until `tuxel repair WORLD`");
    if cfg!(feature = "server") {
        home.run(&["serve", "w", "--guests", "--listen", "127.0.0.1:0"]).fails_with("tuxel repair");
    }
    assert_eq!(home.attempt("setblock 0 20 0 stone").code, Some(0), "its host can still play");
    assert!(!gets_in(&home, "new", "any"));

    assert!(home.run(&["repair", "w"]).success().contains("one bit was wrong"));
    assert_eq!(home.exec("members"), members);
    assert!(gets_in(&home, "new", "any") && !gets_in(&home, "new", EVE));
}

#[test]
fn the_spare_copy_stands_in_and_mends_the_first() {
    for spoil in ["UPDATE world SET data = x'00' WHERE name = 'members'", "DELETE FROM world WHERE name = 'members'"] {
        let home = Home::released("served");
        let members = home.exec("give dirt; members");
        home.sql(spoil);
        assert!(gets_in(&home, "new", "any") && !gets_in(&home, "ann", "any") && !gets_in(&home, "new", EVE));
        assert_eq!(home.attempt("give dirt").code, Some(0));
        home.sql("DELETE FROM world WHERE name = 'spare members'");
        assert_eq!(home.exec("members"), members);
    }
}

#[test]
fn names_that_are_lost_stay_locked_until_they_are_released() {
    for spoil in [
        "UPDATE world SET data = x'00' WHERE name = 'members'",
        "UPDATE world SET name = 'mumbers' WHERE name = 'members'",
    ] {
        let home = Home::released("served");
        home.sql(spoil);
        home.run(&["check", "w"]).fails_with("who has joined");
        assert!(!gets_in(&home, "new", "any"));
        assert!(home.run(&["repair", "w"]).success().contains("3 names are locked"));
        assert!(gets_in(&home, "new", "any") && !gets_in(&home, "ann", "any"));
        assert_eq!(home.exec("release ann; members"), "Kit locked no-key; ann player no-key; eve locked no-key");
        assert!(gets_in(&home, "ann", "any"));
    }
}
