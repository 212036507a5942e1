//! What a player had in a Minecraft world is still theirs after an import.

use fastnbt::{Value, nbt};

use super::made::*;
use super::{home_with, run};
use crate::exchange::files::{plain, with};
use crate::support::home::Home;

fn imported(files: Files) -> Home {
    let home = home_with(files);
    run(&home, "import w mc").success();
    home
}

fn stack(slot: i8, id: &str, count: i32) -> Value {
    nbt!({ "Slot": slot, "id": id, "count": count })
}

#[test]
fn a_block_whose_items_are_only_kept_drops_them_when_it_is_dug() {
    let holders = [
        ("lectern", nbt!({ "Book": { "id": "written_book", "count": 1 } })),
        ("jukebox", nbt!({ "RecordItem": { "id": "music_disc_cat", "count": 1 } })),
        ("decorated_pot", nbt!({ "item": { "id": "diamond", "count": 64 } })),
        ("chiseled_bookshelf", nbt!({ "Items": [stack(0, "book", 1), stack(5, "book", 1)] })),
        ("campfire", nbt!({ "Items": [stack(2, "beef", 1)] })),
        ("somemod:crate", nbt!({ "id": "somemod:crate", "Items": [stack(40, "emerald", 7)] })),
    ];
    let mut land = Chunk::land(0, 0, V1_21);
    let mut script = String::new();
    for (x, (block, tags)) in (3..).zip(holders) {
        land = land.set_with([x, 4, 8], block, tags);
        script += &format!("tp {x}.5 4 7.5; dig {x} 4 8; tp {x}.5 4 8.5; tick 60;");
    }
    let carried = imported(homestead().chunks("region", &[land])).exec(&(script + "inventory"));
    for found in ["written_book 1", "music_disc_cat 1", "diamond 64", "; book 2", "beef 1", "emerald 7"] {
        assert!(carried.contains(found), "{found} is not in {carried}");
    }
}

#[test]
fn the_player_keeps_their_level_and_what_was_in_their_ender_chest() {
    let carried: Vec<_> = (0..35).map(|slot| stack(slot, "dirt", 64)).collect();
    let steve = with(player("minecraft:overworld", [4.5, 4.0, 5.5]), "Inventory", Value::List(carried));
    let steve = with(steve, "EnderItems", nbt!([stack(0, "elytra", 1), stack(1, "diamond", 9)]));
    let level = nbt!({ "DataVersion": V1_21, "Player": with(steve, "XpLevel", 30.into()) });
    let home = imported(homestead().level(level));
    assert!(home.exec("status").ends_with("level 30"));
    assert_eq!(home.exec("inventory"), "dirt 2240; elytra 1");
    assert_eq!(home.exec("clear; tick 60; inventory"), "diamond 9", "what had no room lay at the feet");
}

#[test]
fn a_mob_with_a_name_or_a_players_gear_keeps_them() {
    let mob = |id: &str, x: f64, name: &str, value: Value| with(nbt!({ "id": id, "Pos": [x, 4.0, 12.5] }), name, value);
    let mobs = [
        mob("cow", 1.5, "CustomName", r#""Daisy""#.into()),
        mob("pig", 3.5, "Saddle", 1_i8.into()),
        mob("zombie", 5.5, "HandDropChances", nbt!([2.0_f32, 0.085_f32])),
        mob("skeleton", 7.5, "HandDropChances", nbt!([0.085_f32, 0.085_f32])),
    ];
    let bytes = compressed(ZLIB, &plain(&nbt!({ "DataVersion": V1_21, "Entities": mobs })));
    let home = imported(homestead().stored("entities", &[Stored { x: 0, z: 0, compression: ZLIB, bytes }]));
    assert_eq!(home.exec("mobs"), "skeleton 7.5 4 12.5", "only the plain one comes to life");
    run(&home, "export w out.nbt --from 0 4 12 --to 15 4 12").success();
    let mut exported = Vec::new();
    let file = std::fs::File::open(home.path("out.nbt")).unwrap();
    std::io::Read::read_to_end(&mut flate2::read::GzDecoder::new(file), &mut exported).unwrap();
    for tag in ["Daisy", "Saddle", "HandDropChances"] {
        assert!(String::from_utf8_lossy(&exported).contains(tag), "{tag} is gone");
    }
}
