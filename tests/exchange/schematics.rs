//! Minecraft's formats.

use fastnbt::{Value, nbt};
use glam::IVec3;
use tuxel::content::{Content, ItemStack};
use tuxel::exchange::{Build, Format};
use tuxel::space::BlockPos;
use tuxel::world::{BlockEntity, full_stacks, fullness_signal};

use crate::exchange::files::*;

const LEVER: &str = "lever[face=wall,facing=west,powered=true]";
/// A build of 2×2×3 blocks, with no two axes alike.
const CORNER: [&str; 12] = ["stone", LEVER, "air", "air", "dirt", "air", "glass", "air", "air", "air", "air", "air"];

#[track_caller]
fn assert_is_corner(build: &Build) {
    assert_eq!((build.size(), build.count()), (IVec3::new(2, 2, 3), 4));
    let found = [at(build, 0, 0, 0), at(build, 1, 0, 0), at(build, 0, 0, 2), at(build, 0, 1, 0)];
    assert_eq!(found, ["stone", LEVER, "dirt", "glass"]);
}

pub fn block_entities(build: &Build) -> Vec<BlockEntity> {
    build.block_entities(ORIGIN).map(|(_, block_entity)| block_entity).collect()
}

fn stack(name: &str, count: u8) -> Option<ItemStack> {
    Some(ItemStack::new(Content::builtin().item(name).unwrap(), count))
}

pub fn text_of(sign: Option<BlockEntity>) -> String {
    let Some(BlockEntity::Sign(sign)) = sign else { panic!("{sign:?} is not a sign") };
    sign.text()
}

/// The block entity of one block with `tags`.
fn block_entity_of(block: &str, tags: Value) -> Option<BlockEntity> {
    block_entities(&read(Format::Sponge, &row(&[block], vec![with(tags, "Pos", nbt!([I; 0, 0, 0]))]))).pop()
}

#[test]
fn each_version_of_sponge_is_read_gzipped_or_not() {
    for version in 1..=3 {
        let tags = nbt!({ "Id": "minecraft:comparator", "Pos": [I; 1, 0, 0] });
        let signal = match version {
            3 => with(tags, "Data", nbt!({ "OutputSignal": 7 })),
            _ => with(tags, "OutputSignal", nbt!(7)),
        };
        let root = sponge(version, [2, 2, 3], &CORNER, vec![]);
        assert_is_corner(&read(Format::Sponge, &packed(&root)));
        assert_is_corner(&read(Format::Sponge, &plain(&root)));
        let build = read(Format::Sponge, &packed(&sponge(version, [2, 1, 1], &["stone", "comparator"], vec![signal])));
        assert_eq!(
            build.block_entities(ORIGIN).collect::<Vec<_>>(),
            [(BlockPos::new(1, 0, 0), BlockEntity::Signal(7))]
        );
    }
}

#[test]
fn litematica_counts_from_the_lowest_corner_whatever_the_signs_of_its_size() {
    for size in [[2, 2, 3], [-2, 2, 3], [2, -2, -3], [-2, -2, -3]] {
        assert_is_corner(&read(
            Format::Litematica,
            &packed(&litematica(vec![litematica_region([5, -9, 0], size, &CORNER)])),
        ));
    }
}

#[test]
fn litematica_numbers_run_on_from_one_long_into_the_next() {
    let states = &Content::builtin().states();
    for count in [2, 5, 17, 100, 600] {
        let texts: Vec<String> = states[states.len() - count..].iter().map(ToString::to_string).collect();
        let texts: Vec<&str> = texts.iter().map(String::as_str).cycle().take(700).collect();
        let build =
            read(Format::Litematica, &packed(&litematica(vec![litematica_region([0; 3], [700, 1, 1], &texts)])));
        assert_eq!((0..700).map(|x| at(&build, x, 0, 0)).collect::<Vec<_>>(), texts);
    }
}

#[test]
fn litematica_regions_keep_their_places_and_air_erases_nothing() {
    let sign = nbt!([{ "x": 1, "y": 0, "z": 0, "Text1": "hello" }]);
    let build = read(
        Format::Litematica,
        &packed(&litematica(vec![
            litematica_region([0, 0, 0], [2, 1, 1], &["stone", "air"]),
            litematica_region([1, 0, 0], [-2, 1, 1], &["air", "dirt"]),
            with(litematica_region([-3, 2, 1], [-2, 1, 1], &["glass", "oak_sign"]), "TileEntities", sign),
        ])),
    );
    assert_eq!(filled(&build), [[4, 0, 0], [5, 0, 0], [0, 2, 1], [1, 2, 1]]);
    assert_eq!(build.blocks(ORIGIN).count(), 4, "what no region covers is left as it is");
    let (pos, sign) = build.block_entities(ORIGIN).next().unwrap();
    assert_eq!((pos, text_of(Some(sign)).as_str()), (BlockPos::new(1, 2, 1), "hello"));
}

#[test]
fn mcedit_numbers_become_names_and_properties() {
    let cases = [
        ((35, 14), "red_wool"),
        ((17, 9), "spruce_log[axis=z]"),
        ((50, 1), "wall_torch[facing=east]"),
        ((76, 5), "redstone_torch[lit=true]"),
        ((53, 6), "oak_stairs[facing=south,half=top,shape=straight]"),
        ((126, 10), "birch_slab[type=top]"),
        ((94, 9), "repeater[delay=3,facing=west,locked=false,powered=true]"),
        ((69, 10), LEVER),
        ((96, 14), "oak_trapdoor[facing=west,half=top,open=true,powered=false]"),
        ((251, 5), "lime_concrete"),
    ];
    for (block, expected) in cases {
        assert_eq!(at(&read(Format::McEdit, &packed(&mcedit([1, 1, 1], &[block]))), 0, 0, 0), expected);
    }
}

#[test]
fn every_mcedit_number_but_air_and_void_is_a_block() {
    let all: Vec<_> = (0..256).flat_map(|id| (0..16).map(move |data| (id, data))).collect();
    let build = read(Format::McEdit, &packed(&mcedit([16, 1, 256], &all)));
    assert_eq!(build.count(), 254 * 16, "217 is structure_void");
    let guessed = build.substitutions().into_iter().map(|one| one.missing);
    assert_eq!(guessed.collect::<Vec<_>>(), ["legacy:block_253", "legacy:block_254"]);
}

#[test]
fn mcedit_ids_above_255_are_not_taken_for_lower_ones() {
    let root = with(mcedit([2, 1, 1], &[(0, 0), (3, 0)]), "AddBlocks", nbt!([B; 0x01]));
    let build = read(Format::McEdit, &packed(&root));
    assert_eq!([at(&build, 0, 0, 0), at(&build, 1, 0, 0)], ["legacy:block_256[data=0]", "dirt"]);
}

#[test]
fn what_mcedit_leaves_out_is_worked_out_from_neighbours() {
    let door = read(Format::McEdit, &packed(&mcedit([1, 2, 1], &[(64, 5), (64, 9)])));
    assert_eq!(at(&door, 0, 0, 0), "oak_door[facing=south,half=lower,hinge=right,open=true,powered=false]");
    assert_eq!(at(&door, 0, 1, 0), "oak_door[facing=south,half=upper,hinge=right,open=true,powered=false]");
    let fence = read(Format::McEdit, &packed(&mcedit([3, 1, 1], &[(1, 0), (85, 0), (85, 0)])));
    assert_eq!(at(&fence, 1, 0, 0), "oak_fence[east=true,north=false,south=false,west=true]");
    let wire = read(Format::McEdit, &packed(&mcedit([2, 1, 1], &[(55, 15), (152, 0)])));
    assert_eq!(at(&wire, 0, 0, 0), "redstone_wire[east=side,north=none,power=15,south=none,west=side]");
    let corner = read(Format::McEdit, &packed(&mcedit([2, 1, 1], &[(53, 0), (53, 3)])));
    assert_eq!(at(&corner, 0, 0, 0), "oak_stairs[facing=east,half=bottom,shape=outer_left]");
}

#[test]
fn containers_keep_what_they_hold_in_old_tags_and_new() {
    let items = nbt!({ "Items": [
        { "Slot": 0_i8, "id": "minecraft:coal", "Count": 9_i8 },
        { "Slot": 2_i8, "id": "minecraft:iron_axe", "count": 1, "components": { "minecraft:damage": 12 } },
        { "Slot": 99_i8, "id": "minecraft:diamond", "count": 1 },
    ] });
    let expected = [stack("coal", 9), None, stack("iron_axe", 1).map(|axe| ItemStack { wear: 12, ..axe })];
    assert_eq!(block_entity_of("furnace", items.clone()).unwrap().slots(), expected);
    assert_eq!(block_entity_of("chest", items.clone()).unwrap().slots()[..3], expected);
    assert_eq!(block_entity_of("stone", items), None);
}

#[test]
fn a_container_is_as_full_as_in_minecraft() {
    let signal = |block: &str, stacks: &[(&str, i32)]| {
        let items: Vec<Value> = stacks.iter().map(|&(item, count)| nbt!({ "id": item, "count": count })).collect();
        let container = block_entity_of(block, nbt!({ "Items": items })).unwrap();
        fullness_signal(full_stacks(container.slots()), container.slots().len())
    };
    assert_eq!(signal("barrel", &[("minecraft:totem_of_undying", 1); 2]), 2);
    assert_eq!(signal("barrel", &[("minecraft:ender_pearl", 16); 2]), 2);
    assert_eq!(signal("dropper", &[("minecraft:redstone", 64); 9]), 15);
    assert_eq!(signal("hopper", &["wooden_axe", "iron_sword", "bow", "stone_pickaxe"].map(|tool| (tool, 1))), 12);
    for count in 1..=320 {
        let kinds = ["coal", "dirt", "sand", "stick", "redstone"].into_iter().zip(0..);
        let stacks: Vec<_> = kinds.map(|(item, slot)| (item, (count + slot) / 5)).collect();
        assert_eq!(i32::from(signal("hopper", &stacks)), 1 + count * 14 / 320, "{count}");
    }
}

#[test]
fn signs_keep_their_words_from_every_age() {
    let cases = [
        (nbt!({ "Text1": "Keep", "Text2": "", "Text3": "[out]" }), "Keep [out]"),
        (
            nbt!({ "Text1": r#"{"color":"red","text":"a \"b\""}"#, "Text2": r#""caf\u00e9""#, "Text3": "null" }),
            "a \"b\" café",
        ),
        (nbt!({ "front_text": { "messages": [r#"{"bold":true,"extra":["x",{"text":"y"}],"text":""}"#] } }), "xy"),
        (
            nbt!({ "front_text": { "messages": [{ "text": "new", "extra": ["est"] }] }, "back_text": { "messages": ["back"] } }),
            "newest back",
        ),
        (nbt!({ "Text1": "a\u{1b}[2Jb" }), "a [2Jb"),
    ];
    for (tags, expected) in cases {
        assert_eq!(text_of(block_entity_of("oak_sign", tags)), expected);
    }
}
