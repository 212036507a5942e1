//! Machines that were recorded in Minecraft, played back through the binary and compared after every game tick.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use glam::IVec3;
use serde::Deserialize;
use tuxel::content::{Content, State};
use tuxel::exchange::read_file;
use tuxel::space::{BlockPos, Region};

use crate::support;
use crate::support::home::Home;

/// The command between two listings of contents, and what it prints.
const SEPARATOR: (&str, &str) = ("gamerule keepInventory", "false");

#[derive(Deserialize)]
struct Recording {
    origin: [i32; 3],
    update: bool,
    actions: Vec<Action>,
    changes: Vec<Change>,
}

#[derive(Deserialize)]
struct Action {
    tick: u32,
    at: [i32; 3],
    set: Option<String>,
}

#[derive(Deserialize)]
struct Change {
    tick: u32,
    at: [i32; 3],
    block: Option<String>,
    slot: Option<usize>,
    item: Option<String>,
    count: Option<u8>,
}

/// The blocks that are watched, and each container's lines of `contents` by slot.
#[derive(Clone, Default, PartialEq)]
struct Snapshot {
    blocks: BTreeMap<BlockPos, &'static State>,
    slots: BTreeMap<(BlockPos, usize), String>,
    /// The blocks that are not air in a much larger box, which shows any that have strayed.
    count: usize,
}

impl Snapshot {
    fn containers(&self) -> impl Iterator<Item = BlockPos> {
        self.blocks.iter().filter(|(_, state)| state.is_container()).map(|(&pos, _)| pos)
    }

    fn queries(&self, surroundings: Region) -> String {
        let blocks = self.blocks.keys().map(|pos| format!("getblock {pos}\n"));
        let contents = self.containers().map(|pos| format!("contents {pos}\n{}\n", SEPARATOR.0));
        blocks.chain(contents).chain([format!("count {} {}\n", surroundings.min, surroundings.max)]).collect()
    }

    /// Reads the answers to [`Self::queries`].
    fn answered<'a>(&self, lines: &mut impl Iterator<Item = &'a str>) -> Self {
        let state = |line: &str| Content::builtin().parse_state(line).unwrap();
        let blocks = self.blocks.keys().zip(&mut *lines).map(|(&pos, line)| (pos, state(line))).collect();
        let mut slots = BTreeMap::new();
        for pos in self.containers() {
            for (slot, stack) in lines.map_while(|line| line.split_once(' ').filter(|_| line != SEPARATOR.1)) {
                slots.insert((pos, slot.parse().unwrap()), stack.to_owned());
            }
        }
        Self { blocks, slots, count: lines.next().map_or(0, |line| line.parse().unwrap()) }
    }

    fn apply(&mut self, pos: BlockPos, change: &Change) {
        match (&change.block, change.slot, &change.item) {
            (Some(block), ..) => _ = self.blocks.insert(pos, Content::builtin().parse_state(block).unwrap()),
            (_, Some(slot), Some(item)) => {
                _ = self.slots.insert((pos, slot), format!("{item} {}", change.count.unwrap()))
            }
            (_, slot, _) => _ = self.slots.remove(&(pos, slot.unwrap())),
        }
        self.slots.retain(|(pos, _), _| self.blocks[pos].is_container());
        self.count = self.blocks.values().filter(|state| !state.is_air()).count();
    }

    fn differences(&self, seen: &Self) -> Vec<String> {
        let blocks = self.blocks.iter().filter(|(pos, state)| seen.blocks.get(pos) != Some(state));
        let places: BTreeSet<_> = self.slots.keys().chain(seen.slots.keys()).collect();
        let slots = places.into_iter().filter(|place| self.slots.get(place) != seen.slots.get(place));
        blocks
            .map(|(pos, state)| format!("{pos} is {:?}, not {state}", seen.blocks.get(pos)))
            .chain(
                slots.map(|place| {
                    format!("{place:?} holds {:?}, not {:?}", seen.slots.get(place), self.slots.get(place))
                }),
            )
            .chain((self.count != seen.count).then(|| format!("there are {} blocks, not {}", seen.count, self.count)))
            .collect()
    }
}

/// Plays a recording back. With `saving_at`, the game ends after that many game ticks, and another goes on.
fn first_difference(file: &Path, saving_at: Option<u32>) -> Option<String> {
    let recording: Recording = serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
    let (origin, build) = (BlockPos::from(IVec3::from(recording.origin)), file.with_extension("nbt"));
    let size = read_file(&build, Content::builtin(), None).unwrap().size();
    let home = Home::default();
    let place = format!("--terrain void --at {origin}{}", if recording.update { " --update" } else { "" });
    let arguments: Vec<&str> =
        ["import", "test", build.to_str().unwrap()].into_iter().chain(place.split(' ')).collect();
    home.run(&arguments).success();
    let run = |script: &str| home.feed(&["exec", "test", "-"], script.as_bytes());

    let surroundings = Region::between(origin.offset(-12, -4, -12), origin + size + IVec3::splat(12));
    let changed = recording.changes.iter().map(|change| origin + IVec3::from(change.at));
    let watched = Region::between(origin, origin + (size - 1)).blocks().chain(changed);
    let mut expected =
        Snapshot { blocks: watched.map(|pos| (pos, Content::builtin().air())).collect(), ..Snapshot::default() };
    // The first look finds the containers, and the second what they hold.
    for _ in 0..2 {
        expected = expected.answered(&mut run(&expected.queries(surroundings)).success().lines());
    }

    let (mut scripts, mut snapshots) = ([String::new(), String::new()], Vec::new());
    for tick in 0..=recording.changes.iter().map(|change| change.tick).max().unwrap_or(0) {
        let script = &mut scripts[usize::from(saving_at.is_some_and(|end| tick >= end))];
        for Action { at, set, .. } in recording.actions.iter().filter(|action| action.tick == tick) {
            let pos = origin + IVec3::from(*at);
            *script += &set.as_ref().map_or(format!("use {pos}\n"), |block| format!("setblock {pos} {block}\n"));
        }
        for change in recording.changes.iter().filter(|change| change.tick == tick) {
            expected.apply(origin + IVec3::from(change.at), change);
        }
        *script += &format!("tick 3\n{}", expected.queries(surroundings));
        snapshots.push(expected.clone());
    }
    let output: String = scripts.iter().map(|script| run(script).out).collect();
    let mut lines = output.lines();
    snapshots.iter().enumerate().find_map(|(tick, expected)| {
        let differences = expected.differences(&expected.answered(&mut lines));
        (!differences.is_empty()).then(|| format!("{}, tick {tick}:\n  {}", file.display(), differences.join("\n  ")))
    })
}

fn recordings() -> Vec<PathBuf> {
    let folder = support::samples().join("../recordings");
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let found: BTreeSet<_> = files.filter(|path| path.extension().is_some_and(|ending| ending == "json")).collect();
    assert!(found.len() >= 34, "there are only {} recordings", found.len());
    found.into_iter().collect()
}

#[test]
#[ignore = "needs the folder of recordings beside the one that TUXEL_SAMPLES names"]
fn each_recorded_machine_does_the_same_here_in_every_game_tick() {
    let failures: Vec<String> = recordings().iter().filter_map(|file| first_difference(file, None)).collect();
    assert!(failures.is_empty(), "{} differ:\n{}", failures.len(), failures.join("\n"));
}

#[test]
#[ignore = "needs the folder of recordings beside the one that TUXEL_SAMPLES names"]
fn each_recorded_machine_goes_on_the_same_after_a_save() {
    let differences =
        recordings().into_iter().zip((1..12).cycle()).map(|(file, tick)| first_difference(&file, Some(tick)));
    let failures: Vec<String> = differences.flatten().collect();
    assert!(failures.is_empty(), "{} differ:\n{}", failures.len(), failures.join("\n"));
}
