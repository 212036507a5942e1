//! Kills of the first save of a world of format 1: it stays the old world, or becomes the new one.

use std::fs;
use std::time::Duration;

use rusqlite::Connection;
use rusqlite::config::DbConfig;
use tuxel::save::{FORMAT, RecordKey, envelope};

use super::{Phase, SOAK_KILLS, Trial, kill_after, kill_at_random};
use crate::support::home::Home;

const WORLDS: [&str; 5] = ["lived", "served", "crashed", "sample", "packed"];
/// The chunks that each world is given, in a row from x 1600 on.
const ADDED_CHUNKS: i32 = 96;
/// Changes each added chunk, so that the save that upgrades the file rewrites them all. The Nether needs a new table.
const SCRIPT: [&str; 8] = [
    "exec",
    "w",
    "-c",
    "fill 1600 63 8 3135 63 8 bricks",
    "-c",
    "give dirt",
    "-c",
    "execute in the_nether run setblock 0 99 0 glass",
];

const BEFORE: Phase = Phase::during("before the upgrade reached the disk");
const WRITING: Phase = Phase::during("while the upgrade was written to the log");
const COMMITTED: Phase = Phase::during("after its commit, before the log was folded into the file");
const AFTER: Phase = Phase::after("after the upgrade");

type Rows = Vec<(String, String, Vec<u8>)>;

/// A released world with more land, and its rows before and after the script.
struct OldWorld {
    home: Home,
    old: Rows,
    new: Rows,
}

impl OldWorld {
    /// `chunk` is a record of version 1, not yet compressed.
    fn new(name: &str, chunk: &[u8]) -> Self {
        let home = Home::released(name);
        let mut database = Connection::open(home.database("w")).unwrap();
        // The last save of `crashed` stays in its log.
        database.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, name == "crashed").unwrap();
        let transaction = database.transaction().unwrap();
        for name in (100..100 + ADDED_CHUNKS).map(|x| format!("{x} 0")) {
            let row = envelope::seal(&RecordKey::parse("chunks", &name).unwrap(), 1, chunk);
            transaction.execute("INSERT INTO chunks VALUES (?1, ?2)", (name, row)).unwrap();
        }
        transaction.commit().unwrap();
        drop(database);

        let copy = Home::copy_of(&home.path("saves/w"));
        let old = copy.rows();
        copy.run(&SCRIPT).success();
        let new = copy.rows();
        assert_eq!(
            copy.exec("count 1600 63 8 3135 63 8 bricks; execute in the_nether run getblock 0 99 0"),
            "1536; glass"
        );
        Self { home, old, new }
    }

    /// The delay counts from the start or, with `in_save`, from the first write to the log.
    fn kill(&self, in_save: bool, delay: Duration) -> Phase {
        let home = Home::copy_of(&self.home.path("saves/w"));
        let log = home.path("saves/w/world.sqlite-wal");
        let log_length = || fs::metadata(&log).map_or(0, |log| log.len());
        let first_length = log_length();
        kill_after(&mut home.spawn(&SCRIPT), &|| !in_save || log_length() != first_length, delay);
        let last_length = log_length();

        assert!(home.run(&["check", "w"]).success().contains("whole"));
        if home.format() == FORMAT {
            assert!(home.rows() == self.new, "it has the new format, but not the rows of the new save");
            return if last_length > 0 { COMMITTED } else { AFTER };
        }
        assert!(home.format() == 1 && home.rows() == self.old, "it has the old format, but not the old rows");
        if last_length == first_length {
            return BEFORE;
        }
        home.run(&SCRIPT).success();
        assert!(home.rows() == self.new, "the upgrade went another way the second time");
        WRITING
    }
}

fn survives(kills: usize) {
    let chunks = Home::released("lived").rows().into_iter().filter(|(table, ..)| table == "chunks");
    let (table, name, row) = chunks.max_by_key(|(.., row)| row.len()).unwrap();
    let (_, chunk) = envelope::unseal(&RecordKey::parse(&table, &name).unwrap(), &row).unwrap();
    let worlds = WORLDS.map(|name| OldWorld::new(name, &chunk));
    let mut trials: Vec<Trial> = worlds.iter().map(|world| Trial::new(4, |delay| world.kill(true, delay))).collect();
    trials.push(Trial::new(200, |delay| worlds[0].kill(false, delay)));
    kill_at_random(kills, &[WRITING, COMMITTED], &mut trials);
}

#[test]
fn a_killed_upgrade_leaves_the_old_format_with_the_old_save_or_the_new_with_the_new() {
    survives(12);
}

#[test]
#[ignore = "takes minutes"]
fn soak_a_thousand_kills_of_an_upgrade() {
    survives(SOAK_KILLS);
}
