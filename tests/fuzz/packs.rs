//! Packs. The game's own definitions are changed to make them, since between them they use every key.

use std::fs;
use std::ops::Range;
use std::path::Path;
use std::sync::LazyLock;

use arbitrary::{Result, Unstructured};
use tuxel::content::Content;
use tuxel::host::{Host, HostMode};
use tuxel::space::{BlockPos, ColumnPos, DimensionId};
use tuxel::worldgen::{Generator, Terrain};

use crate::operator::{FLAT, Operator};
use crate::pack::load_pack;
use crate::{Verdict, garble, look};

#[rustfmt::skip]
const ODD_VALUES: &[&str] = &[
    "0", "1", "-1", "2", "8", "15", "16", "24", "63", "64", "100", "255", "1000", "65535", "4294967295", "0.0", "1.0", "1e-30",
    "1e40", "nan", "inf", "true", "false", "''", "'_'", "'é'", "'*'", "'9..1'", "'air'", "'water'", "[]", "[[]]", "['']", "{}",
];

/// The path within a pack, and the text, of each.
static FILES: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets");
    let entries = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let paths = entries(&assets).flat_map(|folder| entries(&folder));
    let named = |path: &Path| path.strip_prefix(&assets).unwrap().display().to_string();
    let mut files: Vec<_> = paths.map(|path| (named(&path), fs::read_to_string(path).unwrap())).collect();
    files.sort();
    files
});

pub fn load(rng: &mut Unstructured) -> Result<Verdict> {
    let (path, whole) = rng.choose(&FILES)?;
    let (mut text, mut changed) = (whole.clone(), 0);
    for _ in 0..*rng.choose(&[1, 1, 2, 3])? {
        let place = rng.choose(&values(&text))?.clone();
        changed = place.start;
        let line = text[..changed].rfind('\n').unwrap_or(0)..changed + text[changed..].find('\n').unwrap_or(0);
        match rng.int_in_range(0..=5)? {
            0 => text.replace_range(line, ""),
            1 | 2 => text.replace_range(place, &whole[rng.choose(&values(whole))?.clone()]),
            _ => text.replace_range(place, rng.choose(ODD_VALUES)?),
        }
    }
    let headings = text.match_indices("\n[").filter(|&(at, _)| at < changed);
    let heading = headings.last().and_then(|(at, _)| text[at + 2..].split([']', '.']).next());
    let heading = heading.unwrap_or_default().trim_matches('"').to_owned();
    let mut bytes = text.into_bytes();
    if rng.ratio(1, 16)? {
        garble(&mut bytes, &[b"\r", b"\xef\xbb\xbf", b"{wood}", b"[[", b"'''"], rng)?;
    }
    match load_pack(&[(path, &bytes)]) {
        Ok(content) => play(content, path, &heading, rng).map(|()| Verdict::of("pack", true)),
        Err(error) => {
            assert!(error.contains(".toml:"), "{error}");
            Ok(Verdict::of("pack", false))
        }
    }
}

/// Where the numbers, truth values and one-line strings are.
fn values(text: &str) -> Vec<Range<usize>> {
    let starts = text.match_indices(['=', ',', '[']).map(|(at, _)| text.len() - text[at + 1..].trim_start().len());
    let value = |start: usize| match text.as_bytes().get(start)? {
        b'"' => Some(start..start + 2 + text[start + 1..].find('"').filter(|&length| length > 0)?),
        b'0'..=b'9' | b'-' => Some(start..start + text[start..].find([',', '\n', ' ', ']', '}'])?),
        _ => ["true", "false"]
            .iter()
            .find(|word| text[start..].starts_with(**word))
            .map(|word| start..start + word.len()),
    };
    starts.filter_map(value).collect()
}

/// Makes use of what was changed under `heading`, which may be a template or a family.
fn play(content: &'static Content, path: &str, heading: &str, rng: &mut Unstructured) -> Result<()> {
    let land = ["biomes", "cave_biomes", "trees", "structures", "jigsaws", "pieces", "loot"];
    if land.iter().any(|folder| path.starts_with(folder)) {
        return generate(content, heading, rng);
    }
    let Ok(host) = Host::scratch(content, FLAT, HostMode::Batch) else { return Ok(()) };
    let mut operator = Operator::of(host);
    let part = heading.split(['{', '}']).step_by(2).max_by_key(|part| part.len()).unwrap_or_default().trim_matches('_');
    let blocks = content.blocks().iter().copied().filter(|block| block.name.contains(part)).take(3);
    let items = content.items().iter().copied().filter(|item| item.name.contains(part)).take(3);
    let mut lines = vec!["time set night".to_owned()];
    lines.extend(content.species().iter().map(|species| format!("summon {} ~1 ~ ~-3", species.name)));
    lines.extend(items.flat_map(|item| ["give", "hold", "craft"].map(|verb| format!("{verb} {}", item.name))));
    for block in blocks {
        lines.push(format!("fill -1 4 -3 0 5 -2 {}", rng.choose(block.states())?));
        lines.extend(["use 0 4 -2", "setblock 1 4 -2 redstone_block", "tick 13", "dig 0 4 -2"].map(str::to_owned));
    }
    lines.push("tick 90".to_owned());
    lines.iter().for_each(|line| drop(operator.attempt(line)));
    look(&operator);
    operator.host.save_now().unwrap();
    Ok(())
}

/// Generates scattered land of each dimension, and one structure: that of `heading`, if there is one.
fn generate(content: &'static Content, heading: &str, rng: &mut Unstructured) -> Result<()> {
    let names: Vec<&str> = content.structure_names().collect();
    let structure = if names.contains(&heading) { heading } else { rng.choose(&names)? };
    let seed = rng.int_in_range(0..=9)?;
    for (dimension, columns) in DimensionId::ALL.into_iter().zip([120, 12, 12]) {
        let Ok(generator) = Generator::of_dimension(dimension, content, seed, Terrain::Natural) else { continue };
        generator.start();
        let scattered = (0..columns).map(|step| ColumnPos::default().offset(step % 12 * 17, step / 12 * 17));
        let site = generator.locate_structure(structure, BlockPos::default());
        for pos in scattered.chain(site.into_iter().flat_map(|site| site.column().square(1))) {
            generator.column(pos);
        }
    }
    Ok(())
}
