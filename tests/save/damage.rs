use std::fs;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rusqlite::Connection;
use tuxel::host::{Host, HostMode};
use tuxel::save::FORMAT;

use crate::support::home::Home;
use crate::support::operator::Operator;

#[test]
fn a_damaged_chunk_costs_only_itself_and_its_bytes_are_kept() {
    let home = Home::flat();
    home.exec("fill 0 9 0 47 9 0 stone");
    home.sql("UPDATE chunks SET data = x'0123456789' WHERE name = '1 0'");
    let told = |script| {
        let outcome = home.attempt(script);
        assert!(outcome.code == Some(0) && outcome.err.matches("chunk 1 0 (from x 16 z 0) is damaged").count() == 1);
        outcome.out
    };
    assert_eq!(told("count 0 9 0 47 9 0; setblock 0 10 0 dirt; tick 5; top 16 0"), "32\n3\n");
    home.run(&["check", "w"]).fails_with("chunk 1 0");

    told("setblock 16 9 0 dirt");
    assert!(home.run(&["check", "w"]).success().contains("old bytes kept: 1"));
    let kept =
        Connection::open(home.database("w")).unwrap().query_one("SELECT hex(data) FROM damaged", [], |row| row.get(0));
    assert_eq!(kept, Ok("0123456789".to_owned()));
}

#[test]
fn a_whole_record_in_the_wrong_place_is_damage() {
    let home = Home::flat();
    home.exec("setblock 0 9 0 stone");
    home.sql("UPDATE chunks SET name = '5 5'; UPDATE players SET data = 7");
    home.run(&["check", "w"]).fails_with("chunk 5 5");
    home.run(&["check", "w"]).fails_with("the player \"player\" is damaged");
}

#[test]
fn a_damaged_or_newer_file_is_refused_and_left_alone() {
    fn rewrite(home: &Home, change: fn(&mut Vec<u8>)) {
        let mut bytes = fs::read(home.database("w")).unwrap();
        change(&mut bytes);
        fs::write(home.database("w"), bytes).unwrap();
    }
    type Spoil = fn(&Home);
    let cases: [(Spoil, &str); 7] = [
        (|home| home.sql(&format!("PRAGMA user_version = {}", FORMAT + 1)), "newer tuxel"),
        (|home| home.sql("PRAGMA application_id = 5"), "not a tuxel world"),
        (|home| home.sql("DELETE FROM world WHERE name = 'level'"), "is missing"),
        (|home| home.sql("UPDATE world SET data = x'00' WHERE name = 'origin'"), "its seed is damaged"),
        (|home| rewrite(home, Vec::clear), "damaged"),
        (|home| rewrite(home, |bytes| bytes.truncate(9000)), "damaged"),
        (|home| rewrite(home, |bytes| bytes[..100].fill(b'x')), "damaged"),
    ];
    for (spoil, cause) in cases {
        let home = Home::flat();
        spoil(&home);
        let before = fs::read(home.database("w")).unwrap();
        home.attempt("setblock 0 9 0 stone").fails_with(cause);
        home.run(&["check", "w"]).fails_with(cause);
        assert!(home.run(&["worlds"]).success().starts_with("w\tcannot be read"));
        assert!(fs::read(home.database("w")).unwrap() == before, "{cause}");
        assert_eq!(fs::read_dir(home.path("saves/w")).unwrap().count(), 2, "{cause}");
    }
}

/// A world with a row of 4,800 blocks in 300 chunks, and one page of `tree` wiped.
fn without_a_page(tree: &str) -> Home {
    let home = Home::flat();
    home.exec("fill 0 9 0 4799 9 0 stone");
    let find = "SELECT pageno FROM dbstat WHERE name = ?1 AND pagetype = 'leaf' LIMIT 1";
    let page: u32 = Connection::open(home.database("w")).unwrap().query_one(find, [tree], |row| row.get(0)).unwrap();
    let mut bytes = fs::read(home.database("w")).unwrap();
    bytes[(page as usize - 1) * 4096..][..4096].fill(0);
    fs::write(home.database("w"), bytes).unwrap();
    home.run(&["check", "w"]).fails_with("structure is damaged");
    home
}

#[test]
fn a_lost_page_costs_only_its_chunks_and_saving_goes_on() {
    let home = without_a_page("chunks");
    let outcome = home.attempt("count 0 9 0 4799 9 0; fill 0 10 0 4799 10 0 dirt");
    assert!(outcome.code == Some(0) && outcome.err.contains("chunk 0 0"), "{outcome:?}");
    assert!((4000..4800).contains(&outcome.out.trim().parse::<u32>().unwrap()));
    assert_eq!(home.exec("count 0 9 0 4799 9 0; count 0 10 0 4799 10 0"), format!("{}; 4800", outcome.out.trim()));
    assert!(home.run(&["check", "w"]).success().contains("old bytes kept"));
}

#[test]
fn a_backup_mends_a_lost_page_of_the_index() {
    let home = without_a_page("sqlite_autoindex_chunks_1");
    assert!(home.run(&["backup", "w", "copy"]).err.contains("what could be read"));
    assert!(home.run(&["check", "copy"]).success().contains("whole"));
    assert_eq!(home.run(&["exec", "copy", "-c", "count 0 9 0 4799 9 0"]).success(), "4800\n");
}

#[test]
fn no_file_with_changed_bytes_panics() {
    let (home, mut rng) = (Home::sample(), ChaCha8Rng::seed_from_u64(5));
    let whole = fs::read(home.database("w")).unwrap();
    let mut noticed = 0;
    for round in 0..100 {
        let mut bytes = whole.clone();
        let used: Vec<usize> = (0..bytes.len()).filter(|&at| bytes[at] != 0).collect();
        bytes[used[rng.random_range(0..used.len())]] ^= 1 << (round % 8);
        fs::write(home.database("w"), bytes).unwrap();
        noticed += u32::from(!home.saves().check("w").is_ok_and(|findings| findings.damage.is_empty()));
        if let Ok(host) = Host::open(&home.saves(), "w", HostMode::Batch) {
            let mut operator = Operator::of(host);
            operator.run("setblock 0 20 0 stone");
            let _ = operator.host.save_now();
        }
    }
    assert!(noticed > 80, "only {noticed} were noticed");
}
