//! What is imported and then exported comes out as it went in, to a reader that is not the game's.

use std::fs;
use std::path::{Path, PathBuf};

use fastnbt::nbt;
use tuxel::content::Content;

use crate::exchange::binary::{export, import};
use crate::exchange::files::*;
use crate::exchange::reader::{Contents, Nbt, Place};
use crate::support;
use crate::support::home::Home;

pub const WRITTEN: [&str; 3] = ["schem", "litematic", "nbt"];

/// What an export of the box of `size` at `corner` holds.
pub fn exported(home: &Home, extension: &str, corner: Place, size: Place) -> Contents {
    let words = |place: Place| place.map(|coordinate| coordinate.to_string()).join(" ");
    let (from, to) = (words(corner), words([0, 1, 2].map(|axis| corner[axis] + size[axis] - 1)));
    export(home, &format!("out.{extension} --force --from {from} --to {to}")).success();
    Contents::read(&fs::read(home.path(&format!("out.{extension}"))).unwrap())
}

#[track_caller]
fn assert_same_blocks(found: &Contents, expected: &Contents, what: &str) {
    let difference = expected.blocks.iter().find(|&(place, block)| found.blocks.get(place) != Some(block));
    assert_eq!(difference.map(|(place, block)| (place, block, found.blocks.get(place))), None, "{what}");
    assert_eq!(found.blocks.len(), expected.blocks.len(), "{what}");
}

#[test]
fn every_state_comes_back_from_every_format() {
    let is_placed = |text: &String| !["structure_void", "unknown"].contains(&text.as_str());
    let mut texts: Vec<String> = Content::builtin().states().iter().map(|state| format!("{state:#}")).collect();
    texts.retain(is_placed);
    assert!(texts.len() > 29_000);
    texts.resize(texts.len().next_multiple_of(32 * 32), "air".to_owned());
    let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
    let root = layers(&texts);
    let original = Contents::read(&root);

    let (mut name, mut file) = ("in.schem".to_owned(), root);
    for extension in ["litematic", "nbt", "schem"] {
        let home = Home::flat();
        let report = import(&home, &name, &file, "--at -9 50 -9").success();
        assert_eq!(report.lines().count(), 1, "{report}");
        assert_same_blocks(&exported(&home, extension, [-9, 50, -9], original.size), &original, extension);
        name = format!("out.{extension}");
        file = fs::read(home.path(&name)).unwrap();
    }
}

/// Layers of 32×32 blocks, as Minecraft 26.1 would write them.
fn layers(blocks: &[&str]) -> Vec<u8> {
    packed(&with(sponge(2, [32, (blocks.len() / 1024) as i16, 32], blocks, vec![]), "DataVersion", nbt!(4786)))
}

#[test]
fn an_export_declares_the_oldest_version_that_has_its_blocks_and_uses_its_names() {
    let home = Home::flat();
    for (block, data_version, chain) in [
        ("cherry_log", 3700, "chain"),
        ("tuff_bricks", 3953, "chain"),
        ("pale_oak_planks", 4189, "chain"),
        ("firefly_bush", 4325, "chain"),
        ("dried_ghast", 4435, "chain"),
        ("oak_shelf", 4554, "iron_chain"),
        ("golden_dandelion", 4786, "iron_chain"),
    ] {
        home.exec(&format!("setblock 0 4 0 {block}; setblock 1 4 0 iron_chain"));
        for extension in WRITTEN {
            let found = exported(&home, extension, [0, 4, 0], [2, 1, 1]);
            assert_eq!(found.data_version, data_version, "{block}");
            assert_eq!(found.blocks[&[1, 0, 0]], format!("minecraft:{chain}[axis=y,waterlogged=false]"));
        }
    }
}

fn samples() -> Vec<PathBuf> {
    let folder = support::samples();
    let files = [folder.join("../recordings"), folder].into_iter().flat_map(|folder| folder.read_dir().unwrap());
    let is_named = |path: &PathBuf| path.extension().is_some_and(|found| WRITTEN.iter().any(|known| found == *known));
    files.map(|entry| entry.unwrap().path()).filter(is_named).collect()
}

/// Whether `found` is the block that a file names, with the properties that the file gives and perhaps more.
fn is_same_block(found: &str, original: &str) -> bool {
    let words = |text: &str| text.split_terminator(['[', ',', ']']).map(str::to_owned).collect::<Vec<_>>();
    let today = match original {
        "minecraft:grass" => "minecraft:short_grass",
        "minecraft:grass_path" => "minecraft:dirt_path",
        "minecraft:cauldron[level=0]" => "minecraft:cauldron",
        other => other,
    };
    words(today).iter().all(|word| words(found).contains(word))
}

/// The slot, the id and the count of each stack, in the form of any version.
fn stacks(tags: &Nbt) -> Vec<(i64, &str, i64)> {
    let count = |stack: &Nbt| stack.get("count").or(stack.get("Count")).map_or(1, Nbt::whole);
    tags.list("Items").iter().map(|stack| (stack["Slot"].whole(), stack["id"].text(), count(stack))).collect()
}

fn assert_sample_comes_back(path: &Path) {
    let (file, name) = (fs::read(path).unwrap(), path.file_name().unwrap().to_str().unwrap());
    let (home, original) = (Home::default(), Contents::read(&file));
    // Only natural land is tall enough for the tallest, and none of it may be left in the box.
    let corner = if original.size[1] > 300 { [0, -64, 0] } else { [0, 4, 0] };
    if corner[1] < 0 {
        let [x, y, z] = original.size;
        home.exec(&format!("fill 0 -64 0 {x} {} {z} air", y - 64));
    } else {
        home.run(&["exec", "w", "--terrain", "flat"]).success();
    }
    import(&home, name, &file, &format!("--at 0 {} 0", corner[1])).success();
    let [found, others @ ..] = WRITTEN.map(|extension| exported(&home, extension, corner, original.size));
    for other in others {
        assert_same_blocks(&other, &found, name);
        assert_eq!((&other.block_entities, &other.entities), (&found.block_entities, &found.entities), "{name}");
    }

    assert!(found.blocks.keys().eq(original.blocks.keys()), "{name}");
    for (found, original) in found.blocks.values().zip(original.blocks.values()) {
        assert!(is_same_block(found, original), "{name}: {original} became {found}");
    }
    assert!(found.block_entities.keys().eq(original.block_entities.keys()), "{name}");
    for ((id, tags), (old_id, old_tags)) in found.block_entities.values().zip(original.block_entities.values()) {
        assert!(id == old_id || old_id.as_deref().is_none_or(|id| id == "unknown"), "{name}: {old_id:?} became {id:?}");
        assert_eq!(stacks(tags), stacks(old_tags), "{name}");
        // The tags whose form differs between the samples' versions and 1.20.4.
        let changed = ["Items", "components", "Text1", "Text2", "Text3", "Text4", "Color", "GlowingText"];
        for (tag, value) in old_tags.without(&changed).members() {
            assert_eq!(tags.get(tag), Some(value), "{name}: `{tag}` of {id:?}");
        }
    }
    assert_eq!(found.entities, original.entities, "{name}");
}

#[test]
#[ignore = "needs the folder of sample builds that TUXEL_SAMPLES names"]
fn every_sample_comes_back_in_every_format() {
    let samples = samples();
    assert!(samples.len() >= 40);
    samples.iter().for_each(|path| assert_sample_comes_back(path));
}

#[test]
#[ignore = "needs the folder of sample builds that TUXEL_SAMPLES names"]
fn the_sample_of_numbered_blocks_is_stable_once_it_is_converted() {
    let folder = support::samples();
    let (home, file) = (Home::flat(), fs::read(folder.join("viking-house1.schematic")).unwrap());
    import(&home, "a.schematic", &file, "--at 0 4 0").success();
    let first = exported(&home, "nbt", [0, 4, 0], [23, 35, 23]);
    assert_eq!(first.blocks.len(), 2492);
    home.run(&["import", "w", "out.nbt", "--at", "100", "4", "0"]).success();
    assert_eq!(exported(&home, "litematic", [100, 4, 0], first.size), first);
}
