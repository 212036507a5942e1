//! Files as each version of Minecraft, and careless programs, really write them.

use fastnbt::{Value, nbt};
use tuxel::exchange::{Build, Format};
use tuxel::world::BlockEntity;

use crate::exchange::files::*;
use crate::exchange::schematics::{block_entities, text_of};

fn sign_of(data_version: i32, tags: Value) -> Option<BlockEntity> {
    let root = sponge(2, [1; 3], &["oak_sign"], vec![with(tags, "Pos", nbt!([I; 0, 0, 0]))]);
    block_entities(&read(Format::Sponge, &packed(&with(root, "DataVersion", nbt!(data_version))))).pop()
}

fn litematica_of(data_version: i32, region: Value) -> Build {
    read(Format::Litematica, &packed(&with(litematica(vec![region]), "MinecraftDataVersion", nbt!(data_version))))
}

#[test]
fn bytes_after_the_gzip_stream_are_ignored_and_a_second_stream_is_read() {
    let whole = plain(&sponge(2, [1; 3], &["stone"], vec![]));
    let (first, second) = whole.split_at(20);
    for file in [
        [gzip(&whole), vec![0; 3]],
        [gzip(&whole), b"\r\nsome more, as long as a header".to_vec()],
        [gzip(first), gzip(second)],
    ] {
        assert_eq!(at(&read(Format::Sponge, &file.concat()), 0, 0, 0), "stone");
    }
}

#[test]
fn a_broken_character_costs_only_itself() {
    let sign = nbt!({ "Pos": [I; 0, 0, 0], "Text1": "a@@@b" });
    let whole = plain(&sponge(2, [2, 1, 1], &["oak_sign", "stone"], vec![sign]));
    let start = whole.windows(3).position(|bytes| bytes == b"@@@").unwrap();
    for (broken, expected) in [(b"\xed\xa0\xbd", "a\u{fffd}b"), (b"x\xe9y", "ax\u{fffd}yb"), (b"\xc0\x80x", "a xb")] {
        let mut bytes = whole.clone();
        bytes[start..start + 3].copy_from_slice(broken);
        let build = read(Format::Sponge, &bytes);
        assert_eq!((text_of(block_entities(&build).pop()).as_str(), at(&build, 1, 0, 0).as_str()), (expected, "stone"));
    }
}

#[test]
fn a_line_of_a_sign_is_json_only_in_the_versions_that_had_it_so() {
    for (data_version, line, expected) in [
        (4325, r#"[to "Rome"]"#, r#"[to "Rome"]"#),
        (4325, r#""Hi" said Bob"#, r#""Hi" said Bob"#),
        (4325, r#""Hi""#, r#""Hi""#),
        (3700, r#""Hi""#, "Hi"),
        (3700, r#"{"extra":[{"text":"b"}],"text":"a","clickEvent":{"value":"no"}}"#, "ab"),
        (100, r#""Hi" said §4Bob"#, r#""Hi" said Bob"#),
        (100, "1.50", "1.50"),
    ] {
        assert_eq!(text_of(sign_of(data_version, nbt!({ "front_text": { "messages": [line] } }))), expected);
    }
}

#[test]
fn both_sides_of_a_sign_keep_all_their_lines() {
    let side = |letter: &str| vec![letter.repeat(20); 4];
    let sign = sign_of(4325, nbt!({ "front_text": { "messages": side("f") }, "back_text": { "messages": side("b") } }));
    let Some(BlockEntity::Sign(sign)) = sign else { panic!("{sign:?} is not a sign") };
    assert_eq!([sign.front, sign.back], [side("f"), side("b")]);
}

#[test]
fn old_items_get_the_names_of_today() {
    let item = |id: Value, damage: i16| with(nbt!({ "Count": 1_i8, "Damage": damage }), "id", id);
    let items = vec![
        item(nbt!(264_i16), 0),
        item(nbt!("minecraft:wool"), 14),
        item(nbt!(17_i16), 2),
        item(nbt!("minecraft:dye"), 15),
        item(nbt!("minecraft:wooden_door"), 0),
        item(nbt!("minecraft:grass"), 0),
        item(nbt!(257_i16), 40),
        item(nbt!(9999_i16), 0),
    ];
    let chest = nbt!([{ "id": "Chest", "x": 0, "y": 0, "z": 0, "Items": items }]);
    let build = read(Format::McEdit, &packed(&with(mcedit([1; 3], &[(54, 2)]), "TileEntities", chest)));
    let found: Vec<_> = block_entities(&build)[0]
        .slots()
        .iter()
        .flatten()
        .map(|stack| (stack.item.name.as_str(), stack.wear))
        .collect();
    let names = [
        "diamond",
        "red_wool",
        "birch_log",
        "bone_meal",
        "oak_door",
        "grass_block",
        "iron_pickaxe",
        "legacy:item_9999",
    ];
    assert_eq!(found, names.map(|name| (name, if name == "iron_pickaxe" { 40 } else { 0 })));
}

#[test]
fn the_top_of_an_old_tall_plant_is_what_its_bottom_is() {
    let build = read(Format::McEdit, &packed(&mcedit([1, 2, 1], &[(175, 4), (175, 10)])));
    assert_eq!([at(&build, 0, 0, 0), at(&build, 0, 1, 0)], ["rose_bush[half=lower]", "rose_bush[half=upper]"]);
}

#[test]
fn a_palette_of_1_12_is_converted() {
    for (old, expected) in [
        ("grass[snowy=false]", "grass_block"),
        ("wool[color=silver]", "light_gray_wool"),
        ("planks[variant=spruce]", "spruce_planks"),
        ("stone[variant=smooth_granite]", "polished_granite"),
        ("log[variant=birch,axis=z]", "birch_log[axis=z]"),
        ("log2[variant=dark_oak,axis=none]", "dark_oak_wood[axis=y]"),
        ("leaves[variant=jungle,decayable=false,check_decay=true]", "jungle_leaves[persistent=true]"),
        (
            "powered_repeater[facing=west,delay=3,locked=false]",
            "repeater[delay=3,facing=west,locked=false,powered=true]",
        ),
        ("unpowered_comparator[facing=east,mode=subtract]", "comparator[facing=east,mode=subtract,powered=false]"),
        ("redstone_torch[facing=east]", "redstone_wall_torch[facing=east,lit=true]"),
        ("unlit_redstone_torch[facing=up]", "redstone_torch[lit=false]"),
        ("stone_slab[half=top,variant=stone_brick]", "stone_brick_slab[type=top]"),
        ("double_wooden_slab[variant=acacia]", "acacia_slab[type=double]"),
        ("lever[facing=up_x,powered=true]", "lever[face=floor,facing=west,powered=true]"),
        ("piston_head[facing=up,type=sticky,short=false]", "piston_head[facing=up,type=sticky]"),
        ("stone_stairs[facing=south,half=top]", "cobblestone_stairs[facing=south,half=top,shape=straight]"),
        ("snow", "snow_block"),
        ("flowing_water[level=3]", "water[level=3]"),
        ("tallgrass[type=fern]", "fern"),
    ] {
        let build = litematica_of(1343, litematica_region([0; 3], [1; 3], &[old]));
        assert_eq!(at(&build, 0, 0, 0), expected, "{old}");
        assert!(build.substitutions().is_empty() && build.omissions().list().is_empty(), "{old}");
    }
    let slab =
        |data_version| at(&litematica_of(data_version, litematica_region([0; 3], [1; 3], &["stone_slab"])), 0, 0, 0);
    assert_eq!([slab(1631), slab(1952)], ["smooth_stone_slab[type=bottom]", "stone_slab[type=bottom]"]);
}

#[test]
fn a_palette_of_26_3_is_read_in_each_of_its_forms() {
    let mixed = nbt!([{ "": "minecraft:dirt" }, { "id": "minecraft:oak_log", "properties": { "axis": "x" } }]);
    for (palette, expected) in [(mixed, "oak_log[axis=x]"), (nbt!(["minecraft:dirt", "minecraft:glass"]), "glass")] {
        let build =
            litematica_of(5023, with(litematica_region([0; 3], [2, 1, 1], &["a", "b"]), "BlockStatePalette", palette));
        assert_eq!([at(&build, 0, 0, 0), at(&build, 1, 0, 0)], ["dirt", expected]);
    }
}
