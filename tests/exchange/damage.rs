//! Files that are cut off, mislabelled or oversized.

use fastnbt::{Value, nbt};
use tuxel::exchange::{Format, MAX_BYTES};

use crate::exchange::files::*;

#[test]
fn a_file_that_is_cut_off_anywhere_is_refused() {
    for (format, bytes) in whole_files() {
        let forms = if format == Format::Vox { vec![bytes] } else { vec![gzip(&bytes), bytes] };
        for bytes in forms {
            assert!(read(format, &bytes).count() > 0);
            for length in 4..bytes.len() {
                assert_refused(format, &bytes[..length], "cut off");
            }
        }
    }
}

#[test]
fn a_mislabelled_file_is_told_for_what_it_is() {
    for (label, _) in whole_files() {
        for (format, bytes) in whole_files().into_iter().filter(|&(format, _)| format != label) {
            assert_refused(
                label,
                &bytes,
                &format!("it is {format}, not {label}: rename it to end in .{}", format.extension()),
            );
        }
        assert_refused(label, b"", "it is empty");
        assert_refused(label, b"\n<!DOCTYPE html>", &format!("it is not {label}"));
        assert_refused(label, &packed(&nbt!({ "Data": {} })), &format!("is not {label}"));
    }
}

#[test]
fn sizes_are_checked_before_anything_is_allocated() {
    let sponge_of = |size| packed(&sponge(2, size, &["stone"], vec![]));
    assert_refused(Format::Sponge, &sponge_of([-1; 3]), "it is 65535×65535×65535 blocks, and the limit is 2048");
    assert_refused(Format::Sponge, &sponge_of([2000; 3]), "the limit is 16777216");
    assert_refused(Format::Sponge, &sponge_of([0, 1, 1]), "its size is 0×1×1");
    assert_refused(Format::Sponge, &sponge_of([200; 3]), "calls for 8000000 blocks, but it has 1");
    assert_refused(Format::McEdit, &packed(&mcedit([200; 3], &[(1, 0)])), "calls for 8000000 blocks, but it has 1");
    let litematica_of = |position, size| {
        packed(&litematica(vec![
            litematica_region([0; 3], [1; 3], &["stone"]),
            litematica_region(position, size, &["stone"]),
        ]))
    };
    assert_refused(Format::Litematica, &litematica_of([0; 3], [i32::MIN; 3]), "the limit is 2048");
    assert_refused(Format::Litematica, &litematica_of([i32::MAX; 3], [1; 3]), "the limit is 2048");
    assert_refused(Format::Litematica, &litematica_of([0; 3], [200; 3]), "calls for 8000000 blocks");
    let structure_of = |size| packed(&with(structure(&["stone"], nbt!({}), vec![]), "size", size));
    assert_refused(Format::Structure, &structure_of(nbt!([1, 1, i32::MAX])), "the limit is 2048");
    assert_refused(Format::Structure, &structure_of(nbt!([1, -1, 1])), "its size is 1×-1×1");
    let crowd = with(
        sponge(2, [1; 3], &["stone"], vec![]),
        "Entities",
        Value::List(vec![nbt!({ "Id": "pig", "Pos": [0.0, 0.0, 0.0] }); 65_537]),
    );
    assert_refused(Format::Sponge, &packed(&crowd), "more entities than the limit of 65536");
}

#[test]
fn a_small_file_cannot_expand_without_limit() {
    let zeros = gzip(&[0; 1 << 20]).repeat((MAX_BYTES >> 20) as usize + 1);
    assert_refused(Format::Sponge, &zeros, "expands past the limit of 100 MB");
    assert_refused(Format::Sponge, &[10, 0, 0].repeat(100_000), "nest deeper than the limit");
    let list = |tag: u8| [vec![10, 0, 0, 9, 0, 0, tag, 0, 64, 0, 0], vec![0; 1 << 22]].concat();
    assert_refused(Format::Sponge, &list(10), "more tags than the limit");
    assert_refused(Format::Sponge, &list(0), "a list has no type");
    let nested = (0..1000)
        .fold(Vec::new(), |inner, _| [&b"MAIN\0\0\0\0"[..], &(inner.len() as u32).to_le_bytes(), &inner].concat());
    assert_refused(Format::Vox, &[&b"VOX \x96\0\0\0"[..], &nested].concat(), "a wrong header");
}

#[test]
fn what_a_file_contradicts_itself_in_is_named() {
    let root = || sponge(2, [1; 3], &["stone"], vec![]);
    assert_refused(Format::Sponge, &packed(&with(root(), "BlockData", nbt!([B; 5]))), "number 5 is not in its palette");
    assert_refused(Format::Sponge, &packed(&with(root(), "BlockData", nbt!([B; -1]))), "ends within a number");
    assert_refused(Format::Sponge, &packed(&with(root(), "Palette", nbt!(1))), "`Palette` is not a compound");
    assert_refused(Format::Sponge, &packed(&with(root(), "Version", nbt!(4))), "version 4");
    assert_refused(Format::Sponge, &row(&["\u{1b}]0;title"], vec![]), "is not the name of a block");
    let listing = |block| packed(&with(structure(&["stone"], nbt!({}), vec![]), "blocks", Value::List(vec![block])));
    assert_refused(Format::Structure, &listing(nbt!({ "pos": [0, 1, 0], "state": 0 })), "outside its size");
    assert_refused(
        Format::Structure,
        &listing(nbt!({ "pos": [0, 0, 0], "state": 1 })),
        "number 1 is not in its palette",
    );
}
