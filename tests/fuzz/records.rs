//! The rows of a save. The checksum is made right again, so that the damage reaches the decoders and then the game.

use arbitrary::{Result, Unstructured};
use rusqlite::Connection;
use tuxel::host::{Host, HostMode, LOCAL_PLAYER};
use tuxel::save::{RecordKey, envelope};
use tuxel::space::DimensionId::Overworld;
use tuxel::space::{BlockPos, ColumnPos};

use crate::files::{read, whole_files};
use crate::home::Home;
use crate::operator::Operator;
use crate::{garble, look};

/// As bincode writes them: the largest integers of 16, 32 and 64 bits, then infinity, NaN and huge floats.
const TELLING: &[&[u8]] = &[
    &[251, 255, 255],
    &[252, 255, 255, 255, 255],
    &[252, 254, 255, 255, 255],
    &[253, 255, 255, 255, 255, 255, 255, 255, 255],
    &[0xf0, 0x7f],
    &[0xf8, 0xff],
    &[0xe0, 0x41],
    &[0xe0, 0xfe],
];

pub fn open(rng: &mut Unstructured) -> Result<bool> {
    let (player, origin) = (|| LOCAL_PLAYER.to_owned(), ColumnPos::default());
    let (key, table, name) = rng.choose_iter([
        (RecordKey::Origin, "world", "origin"),
        (RecordKey::Level, "world", "level"),
        (RecordKey::Members, "world", "members"),
        (RecordKey::Chunk(Overworld, origin), "chunks", "0 0"),
        (RecordKey::ChunkEntities(Overworld, origin), "residents", "0 0"),
        (RecordKey::Player(player()), "players", "player"),
        (RecordKey::History(player()), "histories", "player"),
        (RecordKey::Edit(player(), 0), "edits", "0 player"),
    ])?;
    let home = Home::sample();
    // A save leaves these rows in their present versions, with data that is kept from Minecraft.
    if rng.arbitrary()? {
        let mut operator = Operator::of(Host::open(&home.saves(), "w", HostMode::Batch).unwrap());
        operator.run("setblock 0 21 0 dirt");
        let (format, bytes) = rng.choose_iter(whole_files())?;
        let (build, corner) = (read(format, &bytes), BlockPos::new(3, 22, 3));
        let (blocks, block_entities) = (build.blocks(corner), build.block_entities(corner));
        operator
            .host
            .place_build(operator.actor(), blocks, block_entities, [], build.entities(corner), |_, _| {})
            .unwrap();
        operator.host.save_now().unwrap();
    }
    let database = Connection::open(home.database("w")).unwrap();
    database.execute_batch("PRAGMA synchronous = OFF").unwrap();
    let row: Vec<u8> =
        database.query_one(&format!("SELECT data FROM {table} WHERE name = ?1"), [name], |row| row.get(0)).unwrap();
    let (version, mut plain) = envelope::unseal(&key, &row).unwrap();
    garble(&mut plain, TELLING, rng)?;
    let update = format!("UPDATE {table} SET data = ?2 WHERE name = ?1");
    database.execute(&update, (name, envelope::seal(&key, version, &plain))).unwrap();

    let is_whole = home.saves().check("w").unwrap().damage.is_empty();
    // Playing takes far longer, and goes the same way whatever was wrong with a record that is refused.
    if (is_whole || rng.ratio(1, 16)?)
        && let Ok(host) = Host::read_only(&home.saves(), "w")
    {
        let mut operator = Operator::of(host);
        for line in ["tick 8", "status", "members", "undo", "redo", "redo", "use 2 4 2", "dig ~ ~-1 ~", "tick 2"] {
            let _ = operator.attempt(line);
        }
        look(&operator);
    }
    Ok(is_whole)
}
