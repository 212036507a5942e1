//! Kills of the import of a Minecraft world: there is no world or a whole one, and nothing else stays behind.

use std::fs;
use std::path::Path;
use std::time::Duration;

use fastnbt::nbt;

use super::{Phase, SOAK_KILLS, Trial, kill_after, kill_at_random};
use crate::anvil::made::{Chunk, Files, V1_21, homestead};
use crate::support::home::Home;

const READING: Phase = Phase::during("before the world's folder was begun");
const WRITING: Phase = Phase::during("while the hidden folder was written");
const TIDYING: Phase = Phase::during("after the world had appeared, before the end");
const ENDED: Phase = Phase::after("after the end");

/// The homestead, with a seed and a region more.
fn minecraft_world() -> Files {
    let land = |index: i32| {
        let (x, z) = (32 + index % 8, index / 8);
        Chunk::land(x, z, V1_21).set([x * 16, 4 + index, z * 16], "gold_block")
    };
    let level = nbt!({ "DataVersion": V1_21, "RandomSeed": 5_i64, "SpawnX": 20, "SpawnY": 4, "SpawnZ": 3 });
    homestead().level(level).chunks("region", &(0..64).map(land).collect::<Vec<_>>())
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<String> = entries.map(|entry| entry.file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// The delay counts from the start or, with `in_save`, from when anything appears among the saves.
fn kill(import: &[&str], whole: &[(String, String, Vec<u8>)], in_save: bool, delay: Duration) -> Phase {
    let home = Home::default();
    let saves = home.path("saves");
    let was_killed = kill_after(&mut home.spawn(import), &|| !in_save || !names_in(&saves).is_empty(), delay);
    let left = names_in(&saves);

    let has_world = left.iter().any(|name| name == "w");
    assert!(has_world || was_killed);
    assert_eq!(home.saves().list().unwrap().len(), usize::from(has_world));
    if has_world {
        home.run(&["exec", "w"]).success();
    } else {
        home.run(import).success();
    }
    assert_eq!(names_in(&saves), ["w"], "the kill had left {left:?}");
    assert_eq!(names_in(&saves.join("w")), ["lock", "world.sqlite"]);
    home.assert_whole();
    assert!(home.rows() == whole, "it is not the world that an import makes");
    match (was_killed, has_world) {
        (false, _) => ENDED,
        (true, true) => TIDYING,
        (true, false) if left.is_empty() => READING,
        (true, false) => WRITING,
    }
}

fn survives(kills: usize) {
    let source = Home::default();
    minecraft_world().write(&source.path("mc"));
    let path = source.path("mc");
    let import = ["import", "w", path.to_str().unwrap(), "--player", "Steve"];
    assert!(source.run(&import).success().contains("67 chunks of the overworld"));
    let whole = source.rows();
    assert_eq!(source.exec("getblock 624 67 112; contents 9 4 8"), "gold_block; 0 bread 5");

    let (import, whole) = (&import, &whole);
    let trial = |window_ms, in_save| Trial::new(window_ms, move |delay| kill(import, whole, in_save, delay));
    kill_at_random(kills, &[READING, WRITING, TIDYING], &mut [trial(8, true), trial(8, true), trial(100, false)]);
}

#[test]
fn a_killed_import_leaves_no_world_or_a_whole_one_and_no_litter() {
    survives(12);
}

#[test]
#[ignore = "takes minutes"]
fn soak_a_thousand_kills_of_an_import() {
    survives(SOAK_KILLS);
}
