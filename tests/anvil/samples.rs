//! Real worlds, whose right answers come from a separate decoder.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use serde::Deserialize;

use crate::support;
use crate::support::home::Home;

#[derive(Deserialize)]
struct Answers {
    finished_chunks: usize,
    counts: Vec<Count>,
    probes: Vec<Probe>,
}

#[derive(Deserialize)]
struct Count {
    corner: [i32; 2],
    blocks: usize,
}

#[derive(Deserialize)]
struct Probe {
    at: [i32; 3],
    block: String,
}

fn sample(name: &str) -> PathBuf {
    support::samples().join("../minecraft").join(name)
}

/// Whether `found` is the block that a file of an older version calls `known`. The game leaves some defaults unsaid.
fn agrees(found: &str, known: &str) -> bool {
    let split = |text: &str| {
        let mut words = text.split_terminator(['[', ',', ']']).map(str::to_owned);
        (words.next().unwrap(), words.collect::<BTreeSet<_>>())
    };
    let state = format!("{:#}", tuxel::content::Content::builtin().parse_state(found).unwrap());
    let ((name, properties), (known_name, known_properties)) = (split(&state), split(known));
    let renamed = match known_name.as_str() {
        "grass" => "short_grass",
        "grass_path" => "dirt_path",
        "chain" => "iron_chain",
        "cauldron" if name == "water_cauldron" => "water_cauldron",
        same => same,
    };
    // Walls and jigsaws changed their properties in 1.16, and cauldrons in 1.17.
    let has_changed = |pair: &String| {
        name.ends_with("_wall") && (pair.ends_with("true") || pair.ends_with("false"))
            || name == "jigsaw"
            || name == "cauldron"
    };
    name == renamed && known_properties.iter().all(|pair| properties.contains(pair) || has_changed(pair))
}

#[test]
#[ignore = "needs the folder of sample builds that TUXEL_SAMPLES names, and the worlds beside it"]
fn each_sample_has_its_known_blocks_when_viewed_and_when_imported() {
    for name in ["JAVA_1_20_5.zip", "JAVA_1_15_2.zip", "natural-1.14.4", "natural-1.19.4", "natural-1.21.1"] {
        let answers = fs::read(sample(&format!("{}.json", name.trim_end_matches(".zip")))).unwrap();
        let Answers { finished_chunks, counts, probes } = serde_json::from_slice(&answers).unwrap();
        let count = |Count { corner: [x, z], .. }: &Count| format!("count {x} -64 {z} {} 319 {}", x + 15, z + 15);
        let probe = |Probe { at: [x, y, z], .. }: &Probe| format!("getblock {x} {y} {z}");
        let script = counts.iter().map(count).chain(probes.iter().map(probe)).collect::<Vec<_>>().join("\n");

        let (home, path) = (Home::default(), sample(name).display().to_string());
        let viewed = home.run(&["view", &path, "-c", &script]).success();
        let lines: Vec<&str> = viewed.lines().collect();
        assert_eq!(lines.len(), counts.len() + probes.len());
        for (line, count) in lines.iter().zip(&counts) {
            assert_eq!(*line, count.blocks.to_string(), "{name} at {:?}", count.corner);
        }
        for (line, probe) in lines[counts.len()..].iter().zip(&probes) {
            assert!(agrees(line, &probe.block), "{name} at {:?}: {line} is not {}", probe.at, probe.block);
        }
        let report = home.run(&["import", "w", &path]).success();
        assert!(report.contains(&format!("of {finished_chunks} chunks of the overworld")), "{name}: {report}");
        assert_eq!(home.feed(&["exec", "w", "-"], script.as_bytes()).success(), viewed, "{name}");
        home.assert_whole();
    }
}

#[test]
#[ignore = "needs the folder of sample builds that TUXEL_SAMPLES names, and the worlds beside it"]
fn the_samples_start_at_their_player_and_the_numbered_one_has_no_unknown_block() {
    let home = Home::default();
    let view = |name, options: &[&str]| home.run(&[&["view", sample(name).to_str().unwrap()], options].concat());
    assert!(view("JAVA_1_20_5.zip", &["-c", "pos"]).success().starts_with("-23.855 -57.842 119.677"));
    assert!(view("JAVA_1_12_2.zip", &["--find", "shulker_box"]).out.contains("Shulker Box"));
    assert!(view("JAVA_1_12_2.zip", &["--find", "unknown"]).err.contains("nothing was found"));
}
