//! Making the worlds: with the binary where a command does it, and otherwise through a host and its store.

use std::fs;
use std::path::Path;

use fastnbt::nbt;
use tuxel::content::ItemStack;
use tuxel::exchange::Format;
use tuxel::host::commands::Caller;
use tuxel::host::{Host, HostMode, LOCAL_PLAYER};
use tuxel::save::RecordKey;
use tuxel::sim::{ChunkEntities, Entity, EntityId, Player};
use tuxel::space::DimensionId::{End, Nether, Overworld};
use tuxel::space::{BlockPos, ColumnPos};

use super::contents;
use crate::anvil::made::{V1_21, homestead};
use crate::exchange::files::whole_files;
use crate::support::home::{FORMAT_1, Home};
use crate::support::scene::item;

pub fn sample() -> Home {
    let home = Home::default();
    let level = nbt!({ "DataVersion": V1_21, "RandomSeed": -7_i64, "SpawnX": 20, "SpawnY": 4, "SpawnZ": 3, "DayTime": 66_000_i64 });
    homestead().level(level).write(&home.path("mc"));
    home.run(&["import", "w", "mc", "--player", "Steve"]).success();
    home.exec("setblock 0 -64 0 bedrock; setblock 0 319 0 glass; weather thunder");

    // The history ends with a build that has an entity, a chest that has spilled, and an edit that has been undone.
    let (_, build) = whole_files().into_iter().find(|(format, _)| *format == Format::Structure).unwrap();
    fs::write(home.path("build.nbt"), build).unwrap();
    home.run(&["import", "w", "build.nbt", "--at", "1", "8", "1"]).success();
    home.exec("setblock 9 4 8 air destroy; execute in the_nether run setblock 1 4 1 gold_block; undo");

    home.sql("INSERT INTO players VALUES ('eve', x'0badc0de')");
    set_up_sim(&home);
    put_records(&home);
    home
}

fn set_up_sim(home: &Home) {
    let mut host = Host::open(&home.saves(), "w", HostMode::Batch).unwrap();
    let guests = contents::GUESTS.map(|name| host.join(name).unwrap());
    for guest in guests {
        contents::equip(host.sim.player_mut(guest));
    }
    host.add_marker(Caller { player: guests[0], is_operator: true }, "Way home", BlockPos::new(1, -2, 3)).unwrap();
    host.sim.ticks = 1234;
    host.sim.next_serial += 1000;
    host.sim.options = contents::OPTIONS;
    host.sim.portals = contents::portals();
    host.sim.dimensions[End].tickets = vec![ColumnPos::new(0, 0)];
    for (dimension, time) in [(Overworld, 411), (Nether, 22), (End, 33)] {
        host.sim.dimensions[dimension].schedule.set_game_time(time);
    }

    host.load(Overworld, [ColumnPos::default(), contents::COLUMN]);
    let world = &mut host.sim.dimensions[Overworld].world;
    world.set(BlockPos::new(3, 9, 3), contents::state("somemod:pipe[axis=x]"));
    world.set(BlockPos::new(4, 9, 3), contents::state("lost_block[size=2]"));
    for (pos, state, block_entity) in contents::block_entities() {
        world.set(pos, state);
        world.set_block_entity(pos, Some(block_entity));
    }
    host.save_now().unwrap();
}

fn put_records(home: &Home) {
    let first_id = Host::read_only(&home.saves(), "w").unwrap().sim.next_serial - 100;
    let entity = |(id, kind)| (EntityId(id), Entity { age: 12, ..Entity::new(contents::ENTITY_POSITION, kind) });
    let entities = (first_id..).zip(contents::entities()).map(entity).collect();

    let store = home.saves().open(&"w".parse().unwrap()).unwrap();
    let key = RecordKey::ChunkEntities(Overworld, contents::COLUMN);
    store.put(key, &ChunkEntities { updates: contents::updates(), entities });
    store.put(RecordKey::Journal("ann".into()), &contents::journal());
    store.put_members(&contents::members());
    store.commit(store.snapshot()).unwrap();
}

pub fn packed() -> Home {
    let home = Home::default();
    home.run(&["exec", "w", "--seed", "3", "-c", "setblock 0 200 0 glass"]).success();
    home.run(&["exec", "w", "--pack", &format!("{FORMAT_1}/moor-pack"), "-c", "setblock 5000 200 0 peat"]).success();

    let store = home.saves().open(&"w".parse().unwrap()).unwrap();
    let key = RecordKey::Player(LOCAL_PLAYER.into());
    let mut player = store.require::<Player>(&key).unwrap();
    player.inventory.slots[0] = Some(ItemStack::new(item("diamond"), 3));
    store.put(key, &*player);
    fs::rename(store.rescue().unwrap(), home.path("saves/w/unsaved.rescue")).unwrap();
    home
}

/// Replaces `folder` with the files of the world `w`.
pub fn freeze(home: &Home, folder: &Path) {
    let _ = fs::remove_dir_all(folder);
    fs::create_dir(folder).unwrap();
    for file in fs::read_dir(home.path("saves/w")).unwrap().map(Result::unwrap) {
        if file.file_name() != "lock" {
            fs::copy(file.path(), folder.join(file.file_name())).unwrap();
        }
    }
}
