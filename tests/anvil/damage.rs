//! Damage costs only itself, and is reported.

use std::fs;

use fastnbt::nbt;

use super::made::*;
use super::{attempt, run};
use crate::exchange::files::plain;
use crate::support::home::Home;

#[test]
fn a_damaged_chunk_costs_only_itself_and_its_cause_is_named() {
    let whole = Chunk::land(1, 0, V1_21).stored(ZLIB);
    let holding =
        |compression, bytes: &[u8]| Stored { compression, bytes: compressed(compression, bytes), ..whole.clone() };
    let nested = [&[10, 0, 0, 9, 0, 1, b'a'][..], &[9, 0, 0, 0, 1].repeat(100_000)].concat();
    // The second block of the stream is stored as it is, and lies within the blocks' indices.
    let mut flipped = Chunk::land(1, 0, V1_21).stored(4);
    let second = (1..).find(|&at| flipped.bytes[at..].starts_with(b"LZ4Block")).unwrap();
    flipped.bytes[second + 100] ^= 1;
    let cases = [
        (flipped, "its LZ4 data is damaged"),
        (Stored { bytes: whole.bytes[..50].to_vec(), ..whole.clone() }, "its compressed data is damaged"),
        (Stored { compression: 9, ..whole.clone() }, "unknown compression 9"),
        (holding(127, b"\0\x08mod:zstd"), "unknown compression \"mod:zstd\""),
        (Stored { compression: 4, ..whole.clone() }, "its LZ4 data is damaged"),
        (holding(ZLIB, &vec![0; 33 << 20]), "expands past the limit of 32 MB"),
        (holding(ZLIB, &plain(&nbt!({ "a": 1 }))), "it is not a chunk"),
        (holding(ZLIB, &nested), "Chunk 1 0 of the overworld (from x 16 z 0) cannot be read"),
    ];
    for (damaged, cause) in cases {
        let home = Home::default();
        let chunks = [Chunk::land(0, 0, V1_21).stored(ZLIB), damaged, Chunk::land(2, 0, V1_21).stored(ZLIB)];
        Files::default().stored("region", &chunks).write(&home.path("mc"));
        let viewed = attempt(&home, "mc", "count 0 0 0 47 9 15");
        assert_eq!((viewed.code, viewed.out.as_str()), (Some(0), "2048\n"), "{viewed:?}");
        assert!(viewed.err.contains(cause) && viewed.err.lines().count() == 1, "{cause}: {viewed:?}");
        let imported = run(&home, "import w mc");
        assert!(imported.code == Some(0) && imported.err.contains(cause), "{imported:?}");
        assert!(imported.out.contains("of 2 chunks") && imported.out.contains("that were left out: 1"), "{imported:?}");
    }
}

/// The numbers are those of the reference implementation, libxxhash 0.8.1.
#[test]
fn the_checksum_of_an_lz4_block_is_xxh32() {
    let bytes: Vec<u8> = (0..100).collect();
    let checksums = [1, 4, 15, 16, 23, 100].map(|length| tuxel::exchange::lz4_checksum(&bytes[..length]));
    assert_eq!(checksums, [0xa2acfb9, 0xae2d183, 0x7904b87, 0x1507297, 0xabcd71a, 0xbcb75c0]);
}

#[test]
fn a_damaged_region_or_level_file_costs_only_itself() {
    let home = Home::default();
    let files = homestead().file("region/r.0.-1.mca", [7; 100]).file("level.dat", "not a level");
    files.file("entities/r.0.0.mca", [255; 8192]).write(&home.path("mc"));
    let viewed = attempt(&home, "mc", "count 0 0 -16 15 3 15");
    assert_eq!((viewed.code, viewed.out.as_str()), (Some(0), "1024\n"));
    for report in ["r.0.-1.mca of the overworld is damaged", "level.dat is left out", "its entities are left out"] {
        assert!(viewed.err.contains(report), "{report}: {viewed:?}");
    }
}

#[test]
fn a_world_of_nothing_but_an_unknown_compression_is_refused_with_that_cause() {
    let home = Home::default();
    Files::default().stored("region", &[Chunk::land(0, 0, V1_21).stored(53)]).write(&home.path("mc"));
    attempt(&home, "mc", "pos").fails_with("unknown compression 53");
    run(&home, "import w mc").fails_with("unknown compression 53");
}

#[test]
fn a_taller_world_is_shown_with_a_message_and_imported_only_if_cropped() {
    let home = Home::default();
    Files::default()
        .chunks("region", &[Chunk::land(0, 0, V1_21).set([0, 500, 0], "gold_block")])
        .write(&home.path("mc"));
    let viewed = attempt(&home, "mc", "count 0 -64 0 15 319 15");
    assert!(viewed.out == "1024\n" && viewed.err.contains("taller than tuxel's"), "{viewed:?}");
    run(&home, "import w mc").fails_with("has blocks near y 496. --crop");
    assert_eq!(run(&home, "import w mc --crop").code, Some(0));
    assert_eq!(home.exec("top 0 0"), "3");
}

#[test]
fn a_zips_names_never_reach_the_disk_and_what_it_expands_to_is_limited() {
    let home = Home::default();
    let files = homestead()
        .file("../../escaped.txt", "a")
        .file("/absolute.txt", "a")
        .file("region/r.1.0.mca", vec![0; 129 << 20]);
    fs::create_dir_all(home.path("a/b")).unwrap();
    fs::write(home.path("a/b/mc.zip"), files.zip()).unwrap();
    let viewed = attempt(&home, "a/b/mc.zip", "getblock 13 4 2;getblock 512 0 0");
    assert!(viewed.out == "torch\nair\n" && viewed.err.contains("over the limit of 128 MB"), "{viewed:?}");
    assert_eq!(super::viewing::everything_in(home.0.path()).len(), 3);
}

#[test]
fn a_worlds_text_reaches_the_terminal_with_no_control_character() {
    let home = Home::default();
    let name = "\u{1b}]0;gotcha\u{7}";
    let chunk = yard().set([0, 5, 0], name);
    let files = homestead().chunks("region", &[chunk, Chunk::land(1, 0, V1_21)]).level(nbt!({ "LevelName": name }));
    let users = format!(r#"[{{"name":"\u001b[2J","uuid":"{STEVE}"}}]"#);
    // Windows allows no control character in a file's name.
    let dimension = if cfg!(windows) { "b" } else { name };
    files
        .file("usercache.json", users)
        .file(&format!("dimensions/a/{dimension}/region/r.0.0.mca"), [])
        .write(&home.path("mc"));
    for outcome in [run(&home, "view mc --find beware"), run(&home, &format!("import w mc --player {STEVE}"))] {
        let text = format!("{}{}", outcome.out, outcome.err);
        assert!(
            outcome.code == Some(0) && !text.contains(|symbol: char| symbol.is_control() && symbol != '\n'),
            "{outcome:?}"
        );
    }
}
