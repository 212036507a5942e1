//! Data is written as the version that an export declares writes it.

use fastnbt::{Value, nbt};

use crate::exchange::binary::import;
use crate::exchange::files::*;
use crate::exchange::reader::{Contents, Nbt};
use crate::exchange::round_trips::exported;
use crate::support::home::Home;

/// Imports a block from a file of `data_version`, and exports it with the block `beside` it.
fn converted(data_version: i32, block: &str, tags: Value, entities: Vec<Value>, beside: &str) -> Contents {
    let home = Home::flat();
    let file = packed(&with(structure(&[block], tags, entities), "DataVersion", nbt!(data_version)));
    import(&home, "a.nbt", &file, "--at 0 4 0").success();
    home.exec(&format!("setblock 1 4 0 {beside}"));
    exported(&home, "litematic", [0, 4, 0], [2, 1, 1])
}

#[track_caller]
fn assert_becomes(data_version: i32, block: &str, tags: Value, beside: &str, expected: Value) {
    let found = converted(data_version, block, tags, vec![], beside);
    assert_eq!(found.block_entities[&[0, 0, 0]].1, Nbt::parse(&plain(&expected)), "{block} beside {beside}");
}

#[test]
fn an_item_of_1_12_is_written_in_the_form_of_each_later_version() {
    let tag = nbt!({ "display": { "Name": "Sting" }, "ench": [{ "id": 16_i16, "lvl": 2_i16 }], "mine": 1 });
    let old = nbt!({ "Slot": 2_i8, "id": "minecraft:iron_sword", "Count": 1_i8, "Damage": 9_i16, "tag": tag });
    let name = r#"{"text":"Sting"}"#;
    let enchantments = nbt!([{ "id": "minecraft:sharpness", "lvl": 2_i16 }]);
    let tag = nbt!({ "Damage": 9, "display": { "Name": name }, "Enchantments": enchantments, "mine": 1 });
    let with_components = |name: &str, enchantments: Value| {
        let components = nbt!({ "minecraft:damage": 9, "minecraft:custom_name": name,
            "minecraft:enchantments": enchantments, "minecraft:custom_data": { "mine": 1 } });
        nbt!({ "count": 1, "components": components })
    };
    for (beside, stack) in [
        ("stone", nbt!({ "Count": 1_i8, "tag": tag })),
        ("crafter", with_components(name, nbt!({ "levels": { "minecraft:sharpness": 2 } }))),
        ("oak_shelf", with_components("Sting", nbt!({ "minecraft:sharpness": 2 }))),
    ] {
        let stack = with(with(stack, "Slot", nbt!(2_i8)), "id", nbt!("minecraft:iron_sword"));
        assert_becomes(1343, "chest", nbt!({ "Items": [old.clone()] }), beside, nbt!({ "Items": [stack] }));
    }
}

#[test]
fn signs_and_banners_are_written_in_the_form_of_each_later_version() {
    let sign =
        nbt!({ "Text1": r#"{"text":"Hi"}"#, "Text2": r#""""#, "Text3": r#""""#, "Text4": r#""""#, "Color": "blue" });
    let sides = |first: &str, blank: &str| {
        let side = |first: &str, color: &str| nbt!({ "messages": [first, blank, blank, blank], "color": color, "has_glowing_text": 0_i8 });
        nbt!({ "front_text": side(first, "blue"), "back_text": side(blank, "black") })
    };
    assert_becomes(2586, "oak_sign", sign.clone(), "stone", sides(r#"{"text":"Hi"}"#, r#""""#));
    assert_becomes(2586, "oak_sign", sign, "oak_shelf", sides("Hi", ""));
    assert_becomes(4325, "oak_sign", sides("Hi", ""), "stone", sides(r#""Hi""#, r#""""#));

    let banner = nbt!({ "Patterns": [{ "Pattern": "cre", "Color": 14 }] });
    let layers = nbt!({ "patterns": [{ "pattern": "minecraft:creeper", "color": "red" }] });
    assert_becomes(3700, "red_banner", banner, "crafter", layers);
}

#[test]
fn data_that_only_a_newer_version_can_hold_makes_the_export_that_version() {
    let chest = |stack: Value| nbt!({ "Items": [with(stack, "Slot", nbt!(0_i8))] });
    let version = |stack| converted(4325, "chest", chest(stack), vec![], "stone").data_version;
    assert_eq!(version(nbt!({ "id": "minecraft:coal", "count": 3 })), 3700);
    assert_eq!(version(nbt!({ "id": "minecraft:mace", "count": 1 })), 3953);
    assert_eq!(
        version(nbt!({ "id": "minecraft:coal", "count": 3, "components": { "minecraft:rarity": "epic" } })),
        4325
    );
}

#[test]
fn what_an_old_block_entity_held_moves_into_the_block() {
    for (block, tags, expected) in [
        ("bed[facing=east,part=head]", nbt!({ "color": 11 }), "blue_bed[facing=east,occupied=false,part=head]"),
        ("standing_banner[rotation=4]", nbt!({ "Base": 1 }), "red_banner[rotation=4]"),
        ("skull[facing=up]", nbt!({ "SkullType": 4_i8, "Rot": 6_i8 }), "creeper_head[powered=false,rotation=6]"),
        ("flower_pot", nbt!({ "Item": "minecraft:red_flower", "Data": 2 }), "potted_allium"),
    ] {
        assert_eq!(converted(1343, block, tags, vec![], "stone").blocks[&[0, 0, 0]], format!("minecraft:{expected}"));
    }
}

#[test]
fn old_entities_get_the_ids_and_tags_of_today() {
    let painting = nbt!({ "id": "Painting", "Motive": "SkullAndRoses", "Facing": 1_i8 });
    let boat = nbt!({ "id": "minecraft:boat", "Type": "birch" });
    let listed = [(0.25, painting), (0.5, boat)].map(|(x, tags)| nbt!({ "pos": [x, 0.5, 0.5], "nbt": tags }));
    let found = converted(1343, "chest", nbt!({}), listed.into(), "oak_shelf").entities;
    let expected = Nbt::parse(&plain(&nbt!({ "variant": "minecraft:skull_and_roses", "facing": 1_i8 })));
    assert_eq!((found[0].1.as_str(), &found[0].2), ("minecraft:painting", &expected));
    assert_eq!(found[1].1, "minecraft:birch_boat");
}
