//! A saved world: the record in one of its rows, or the bytes of one of its files.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use arbitrary::{Result, Unstructured};
use rusqlite::Connection;
use tuxel::host::{Host, HostMode};
use tuxel::save::{RecordKey, envelope};
use tuxel::space::DimensionId;

use crate::home::{FORMAT_1, FORMAT_2, Home};
use crate::operator::Operator;
use crate::{Verdict, garble, look};

/// As bincode writes them: the largest integers of 16, 32 and 64 bits and a length just within its limit, then infinity,
/// NaN and huge floats.
const TELLING: &[&[u8]] = &[
    &[251, 255, 255],
    &[252, 255, 255, 255, 255],
    &[252, 254, 255, 255, 255],
    &[253, 255, 255, 255, 255, 255, 255, 255, 255],
    &[252, 0, 0, 0, 23],
    &[0xf0, 0x7f],
    &[0xf8, 0xff],
    &[0xe0, 0x41],
    &[0xe0, 0xfe],
];

/// A row of a frozen world.
struct Row {
    world: PathBuf,
    table: String,
    name: String,
    key: RecordKey,
    version: u8,
    plain: Vec<u8>,
}

/// The rows of the worlds that between them have every version of every record, in a group for each kind of record.
static ROWS: LazyLock<Vec<Vec<Row>>> = LazyLock::new(|| {
    let mut groups: Vec<Vec<Row>> = Vec::new();
    for (format, name) in [(FORMAT_1, "sample"), (FORMAT_2, "sample"), (FORMAT_2, "packed")] {
        let world = Path::new(format).join(name);
        for (table, name, row) in Home::copy_of(&world).rows() {
            let Some(key) = RecordKey::parse(&table, &name) else { continue };
            let (version, plain) = envelope::unseal(&key, &row).unwrap();
            let row = Row { world: world.clone(), table, name, key, version, plain };
            match groups.iter_mut().find(|group| kind_of(&group[0].key) == kind_of(&row.key)) {
                Some(group) => group.push(row),
                None => groups.push(vec![row]),
            }
        }
    }
    groups
});

fn kind_of(key: &RecordKey) -> String {
    format!("{key:?}").chars().take_while(char::is_ascii_alphabetic).collect()
}

pub fn open(rng: &mut Unstructured) -> Result<Verdict> {
    if rng.ratio(1, 6)? { open_with_garbled_file(rng) } else { open_with_garbled_record(rng) }
}

/// The checksum is made right again, so that the damage reaches the decoders and then the game.
fn open_with_garbled_record(rng: &mut Unstructured) -> Result<Verdict> {
    let group = rng.choose(&ROWS)?;
    let Row { world, table, name, key, version, plain } = rng.choose(group)?;
    let mut plain = plain.clone();
    garble(&mut plain, TELLING, rng)?;
    let home = Home::copy_of(world);
    let _ = fs::remove_file(home.path("saves/w/unsaved.rescue"));
    let database = Connection::open(home.database("w")).unwrap();
    database.execute_batch("PRAGMA synchronous = OFF").unwrap();
    let update = format!("UPDATE {table} SET data = ?2 WHERE name = ?1");
    database.execute(&update, (name, envelope::seal(key, *version, &plain))).unwrap();

    let is_whole = home.saves().check("w").unwrap().damage.is_empty();
    // Playing takes far longer, and goes the same way whatever was wrong with a record that is refused.
    if (is_whole || rng.ratio(1, 16)?)
        && let Ok(host) = Host::read_only(&home.saves(), "w")
    {
        play(host, key);
    }
    Ok(Verdict::of(kind_of(key), is_whole))
}

/// Plays where the record matters.
fn play(host: Host, key: &RecordKey) {
    let mut operator = Operator::of(host);
    let visit = |dimension: DimensionId, x: i32, z: i32| format!("execute in {dimension} run tp {x} 10 {z}");
    match key {
        RecordKey::Chunk(dimension, pos) | RecordKey::ChunkEntities(dimension, pos) => {
            let _ = operator.attempt(&visit(*dimension, pos.origin().x + 2, pos.origin().z + 3));
        }
        RecordKey::Region(dimension, x, z) => drop(operator.attempt(&visit(*dimension, x * 512, z * 512))),
        RecordKey::Player(name) | RecordKey::Journal(name) => {
            operator.player = operator.host.join(name).unwrap_or(operator.player);
        }
        _ => {}
    }
    let history = ["redo", "undo", "undo", "undo", "undo", "redo", "redo"];
    for line in
        ["tick 8", "status", "members"].into_iter().chain(history).chain(["use ~ 4 ~-1", "dig ~ ~-1 ~", "tick 2"])
    {
        let _ = operator.attempt(line);
    }
    look(&operator);
}

/// The world is checked, copied, repaired and saved.
fn open_with_garbled_file(rng: &mut Unstructured) -> Result<Verdict> {
    let (format, world, name) = rng.choose_iter([
        (FORMAT_1, "served", "world.sqlite"),
        (FORMAT_2, "sample", "world.sqlite"),
        (FORMAT_1, "crashed", "world.sqlite-wal"),
        (FORMAT_2, "packed", "unsaved.rescue"),
    ])?;
    let home = Home::copy_of(&Path::new(format).join(world));
    let path = home.path("saves/w").join(name);
    let mut bytes = fs::read(&path).unwrap();
    if name.ends_with("rescue") {
        bytes.truncate(bytes.len() - size_of::<u32>());
        garble(&mut bytes, TELLING, rng)?;
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    } else {
        // Most of a page is unused, so the damage goes near a byte that is not 0, and shifts no later page.
        let start = rng.choose_index(bytes.len())?;
        let start = bytes[start..].iter().position(|&byte| byte != 0).map_or(0, |skipped| start + skipped);
        let mut part: Vec<u8> = bytes[start..].iter().copied().take(*rng.choose(&[16, 128, 1024])?).collect();
        garble(&mut part, TELLING, rng)?;
        bytes[start..].iter_mut().zip(part).for_each(|(old, new)| *old = new);
        if rng.ratio(1, 16)? {
            bytes.truncate(start);
        }
    }
    fs::write(path, bytes).unwrap();

    let saves = home.saves();
    for world in saves.list().unwrap() {
        assert!(!saves.describe(&world).contains(char::is_control));
    }
    let mut is_whole = saves.check("w").is_ok_and(|report| report.damage.is_empty());
    match rng.int_in_range(0..=3)? {
        0 => drop(saves.backup("w", "copy")),
        1 => drop(saves.repair("w")),
        _ => {}
    }
    if let Ok(host) = Host::open(&saves, "w", HostMode::Batch) {
        let mut operator = Operator::of(host);
        // SQLite drops a log from its first damaged frame on, which leaves an earlier save.
        is_whole &= world != "crashed" || operator.run("getblock 2 4 2") == "gold_block";
        let _ = operator.attempt("setblock 0 20 0 dirt");
        let _ = operator.host.save_now();
    }
    Ok(Verdict::of(name, is_whole))
}
