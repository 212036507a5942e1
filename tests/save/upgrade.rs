//! When a file is upgraded, and what that touches.

use std::fs;

use rusqlite::Connection;
use tuxel::save::{FORMAT, RecordKey, envelope};
use tuxel::space::ColumnPos;
use tuxel::space::DimensionId::Overworld;

use crate::support::home::Home;

fn query<T: rusqlite::types::FromSql>(home: &Home, query: &str) -> T {
    Connection::open(home.database("w")).unwrap().query_one(query, [], |row| row.get(0)).unwrap()
}

#[test]
fn what_only_reads_or_fails_leaves_an_old_world_byte_for_byte() {
    for name in ["lived", "served", "crashed"] {
        let home = Home::released(name);
        let bytes = || ["world.sqlite", "world.sqlite-wal"].map(|file| fs::read(home.path("saves/w").join(file)).ok());
        let before = bytes();
        for arguments in [
            "worlds",
            "check w",
            "packs w",
            "backup w copy",
            "check copy",
            "shot w -o a.png --size 8x8 --distance 16",
            "map w -o a.png --radius 8",
            "export w a.schem --from 0 0 0 --to 9 9 9",
            "exec w -c status -c mobs",
        ] {
            home.run(&arguments.split(' ').collect::<Vec<_>>()).success();
            assert!(bytes() == before, "{arguments} changed {name}");
        }
        home.attempt("setblock 0 60 0 stone; nonsense").fails_with("line 2");
        assert!(bytes() == before);
    }
}

#[test]
fn an_upgrade_rewrites_no_chunk() {
    let home = Home::released("lived");
    let chunks = || query::<String>(&home, "SELECT group_concat(hex(data)) FROM chunks");
    let before = chunks();
    home.exec("give dirt");
    assert!(home.format() == FORMAT && chunks() == before);
}

#[test]
fn a_record_of_a_later_release_is_neither_taken_for_missing_nor_replaced() {
    let home = Home::flat();
    let row = envelope::seal(&RecordKey::Chunk(Overworld, ColumnPos::new(9, 9)), 200, b"from the future");
    Connection::open(home.database("w")).unwrap().execute("INSERT INTO chunks VALUES ('9 9', ?1)", [&row]).unwrap();
    for script in ["setblock 150 9 150 stone", "getblock 150 3 150"] {
        home.attempt(script).fails_with("chunk 9 9 (from x 144 z 144) was saved by a newer tuxel");
    }
    home.run(&["export", "w", "a.schem", "--from", "150", "0", "150", "--to", "151", "1", "151"])
        .fails_with("newer tuxel");
    assert_eq!(query::<Vec<u8>>(&home, "SELECT data FROM chunks"), row);
}
