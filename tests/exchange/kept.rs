//! Data that the game does not act on: it is kept through saving, copying and undo, and is exported again.

use fastnbt::{Value, nbt};

use crate::exchange::binary::import;
use crate::exchange::files::*;
use crate::exchange::reader::{Contents, Nbt};
use crate::exchange::round_trips::{WRITTEN, exported};
use crate::support::home::Home;

const SIZE: [i64; 3] = [8, 1, 1];

fn sword() -> Value {
    let display = nbt!({ "Name": r#"{"text":"Sting 🙂"}"#, "Lore": [r#""old""#] });
    let enchantments = nbt!([{ "id": "minecraft:sharpness", "lvl": 5_i16 }]);
    let tag = nbt!({ "Damage": 7, "display": display, "Enchantments": enchantments, "mine": [L; 1, -2] });
    nbt!({ "id": "minecraft:netherite_sword", "Count": 1_i8, "tag": tag })
}

/// A row of things as Minecraft 1.20.4 writes them.
fn museum() -> Vec<u8> {
    let side = |first: &str| nbt!({ "messages": [first, r#""""#, r#""""#, r#""""#], "color": "red", "has_glowing_text": 1_i8 });
    let book =
        nbt!({ "id": "minecraft:written_book", "Count": 1_i8, "tag": { "title": "T", "pages": [r#""p\u0000""#] } });
    let overfull = nbt!({ "Slot": 3_i8, "id": "minecraft:ender_pearl", "Count": 100_i8 });
    let foreign = nbt!({ "Slot": 4_i8, "id": "somemod:wrench", "Count": 2_i8 });
    let items = vec![with(sword(), "Slot", nbt!(0_i8)), overfull, foreign];
    let clicked = r#"{"text":"go","clickEvent":{"action":"run_command","value":"/say hi"}}"#;
    let things = [
        ("hopper[enabled=true,facing=down]", "hopper", nbt!({ "CustomName": r#""Mine""#, "Items": items })),
        (
            "command_block[conditional=false,facing=up]",
            "command_block",
            nbt!({ "Command": "say \u{1b}[2J\0", "auto": 1_i8 }),
        ),
        ("lectern[facing=east,has_book=true,powered=false]", "lectern", nbt!({ "Book": book, "Page": 0 })),
        (
            "player_head[powered=false,rotation=3]",
            "skull",
            nbt!({ "SkullOwner": { "Name": "someone", "Id": [I; 1, 2, 3, 4] } }),
        ),
        ("red_banner[rotation=1]", "banner", nbt!({ "Patterns": [{ "Pattern": "cre", "Color": 15 }] })),
        (
            "oak_sign[rotation=2,waterlogged=false]",
            "sign",
            nbt!({ "front_text": side(clicked), "back_text": side(r#""b""#), "is_waxed": 1_i8 }),
        ),
        (
            "chest[facing=west,type=single,waterlogged=false]",
            "chest",
            nbt!({ "LootTable": "minecraft:chests/igloo_chest", "LootTableSeed": 5_i64 }),
        ),
        ("somemod:crusher[facing=north,speed=3]", "somemod:machine", nbt!({ "Energy": 1.5_f32 })),
    ];
    let block_entity = |(x, (_, id, tags)): (i32, &(&str, &str, Value))| {
        let id = if id.contains(':') { id.to_string() } else { format!("minecraft:{id}") };
        with(with(tags.clone(), "Id", id.into()), "Pos", Value::IntArray(fastnbt::IntArray::new(vec![x, 0, 0])))
    };
    let entities = nbt!([
        { "Id": "minecraft:item_frame", "Pos": [1.5, 0.5, 0.03125], "Rotation": [0.0_f32, 0.0_f32], "Facing": 3_i8,
            "TileX": 1, "TileY": 0, "TileZ": 0, "Item": sword(), "ItemRotation": 2_i8 },
        { "Id": "minecraft:armor_stand", "Pos": [4.3, 0.0, 0.7], "Rotation": [30.0_f32, 0.0_f32],
            "HandItems": [sword(), {}], "Pose": { "Head": [1.0_f32, 2.0_f32, 3.0_f32] } },
        { "Id": "minecraft:villager", "Pos": [6.5, 0.0, 0.5], "Rotation": [0.0_f32, 0.0_f32], "Xp": 9 },
    ]);
    let blocks = things.each_ref().map(|thing| thing.0);
    let root = sponge(2, [8, 1, 1], &blocks, (0..).zip(&things).map(block_entity).collect());
    packed(&with(with(root, "Entities", entities), "DataVersion", nbt!(3700)))
}

fn home_with_museum() -> Home {
    let home = Home::flat();
    import(&home, "a.schem", &museum(), "--at 12 4 -3").success();
    home
}

#[test]
fn it_comes_back_in_every_format_however_long_it_has_stood() {
    let home = home_with_museum();
    home.exec("tick 600");
    home.assert_whole();
    for extension in WRITTEN {
        assert_eq!(exported(&home, extension, [12, 4, -3], SIZE), Contents::read(&museum()), "{extension}");
    }
}

#[test]
fn it_survives_copying_and_undo() {
    let select = "select 12 4 -3 19 4 -3";
    for (edit, corner) in [
        ("clone 12 4 -3 19 4 -3 -40 70 9".to_owned(), [-40, 70, 9]),
        (format!("{select}; copy; rotate; rotate 270; paste 100 9 100"), [100, 9, 100]),
        (format!("{select}; move 20 south"), [12, 4, 17]),
        (format!("{select}; stack 1 up"), [12, 5, -3]),
        (format!("{select}; move 20 south; undo"), [12, 4, -3]),
        ("fill 12 4 -3 19 4 -3 air; undo".to_owned(), [12, 4, -3]),
        ("undo; redo".to_owned(), [12, 4, -3]),
    ] {
        let home = home_with_museum();
        // The last step is a run of its own, so that the history has been through the save.
        let (first, last) = edit.rsplit_once("; ").filter(|(_, last)| last.ends_with("do")).unwrap_or(("", &edit));
        home.exec(first);
        home.exec(last);
        assert_eq!(exported(&home, "schem", corner, SIZE), Contents::read(&museum()), "{edit}");
    }
}

#[test]
fn undoing_an_import_or_moving_it_leaves_no_entity_behind() {
    for edit in ["undo", "select 12 4 -3 19 4 -3; move 20 south"] {
        let home = home_with_museum();
        home.exec(edit);
        let left = exported(&home, "nbt", [12, 4, -3], SIZE);
        assert!(left.blocks.is_empty() && left.block_entities.is_empty() && left.entities.is_empty(), "{edit}");
    }
}

#[test]
fn entities_and_foreign_blocks_turn_with_their_build() {
    let home = home_with_museum();
    home.exec("select 12 4 -3 19 4 -3; copy; rotate; paste 0 9 0");
    let turned = exported(&home, "nbt", [0, 9, 0], [1, 1, 8]);
    assert_eq!(turned.blocks[&[0, 0, 7]], "somemod:crusher[facing=east,speed=3]");
    let find = |kind: &str| turned.entities.iter().find(|entity| entity.1.ends_with(kind)).unwrap();
    let (position, _, frame) = find("item_frame");
    assert_eq!((*position, frame["Facing"].whole()), ([0.96875, 0.5, 1.5], 4), "it faced south, and now faces west");
    assert_eq!(["TileX", "TileY", "TileZ"].map(|name| frame[name].whole()), [0, 0, 1]);
    assert_eq!(find("armor_stand").2.list("Rotation")[0], Nbt::Real(5, 120.0));
}

#[test]
fn containers_read_rightly_with_any_item_and_overfull_stacks() {
    let home = home_with_museum();
    assert_eq!(home.exec("contents 12 4 -3"), "0 netherite_sword 1; 3 ender_pearl 100; 4 somemod:wrench 2");
    assert_eq!(home.exec("setblock 12 4 -2 comparator[facing=north]; setblock 12 4 -1 redstone_wire; tick 12; count 12 4 -1 12 4 -1 redstone_wire[power=15]"), "1");
    home.attempt("contents 13 4 -3").fails_with("is not a container");
}

#[test]
fn a_block_of_a_newer_minecraft_keeps_its_name_its_properties_and_its_version() {
    let blocks = ["poplar_stairs[facing=east,half=top]", "oak_log[axis=x,mossy=true]"];
    let home = Home::flat();
    let file = packed(&with(sponge(2, [2, 1, 1], &blocks, vec![]), "DataVersion", nbt!(4900)));
    import(&home, "a.schem", &file, "--at 0 4 0").success();
    for extension in WRITTEN {
        assert_eq!(exported(&home, extension, [0, 4, 0], [2, 1, 1]), Contents::read(&file), "{extension}");
    }
}

#[test]
fn overfull_stacks_that_are_spilt_lie_together_and_are_picked_up_whole() {
    let stack = |slot: i8| nbt!({ "Slot": slot, "id": "minecraft:ender_pearl", "Count": 100_i8 });
    let chest = nbt!({ "Pos": [I; 0, 0, 0], "Items": (0..5).map(stack).collect::<Vec<_>>() });
    let home = Home::flat();
    import(&home, "a.schem", &row(&["chest"], vec![chest]), "--at 9 4 9").success();
    let carried = home.exec("setblock 9 4 9 air destroy; tick 600; tp 9.5 4 9.5; tick 100; inventory");
    assert_eq!(carried, "chest 1; ender_pearl 500");
}
