//! Undo restores exactly and a copy is exact, however unstable the blocks are. Only the border reacts.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tuxel::content::{Content, State};
use tuxel::host::commands::CommandOutput;
use tuxel::space::DimensionId::Overworld;
use tuxel::space::{BlockPos, Region};
use tuxel::world::{BlockEntity, Chunk};

use crate::support;
use crate::support::operator::Operator;

/// The builds lie across the corner of four chunks.
const CORNER: BlockPos = BlockPos::new(-5, 4, -3);

type Blocks = Vec<(&'static State, Option<BlockEntity>)>;

fn blocks(operator: &mut Operator, region: Region) -> Blocks {
    operator.host.load(Overworld, region.columns());
    let world = &operator.host.sim.dimensions.overworld.world;
    region.blocks().map(|pos| (world.get(pos), world.block_entity(pos).cloned())).collect()
}

#[track_caller]
fn assert_same(found: &Blocks, expected: &Blocks, region: Region, what: &str) {
    let difference = region.blocks().zip(found.iter().zip(expected)).find(|(_, (found, expected))| found != expected);
    assert!(difference.is_none(), "{what}: {difference:?}");
}

/// Copies of the chunks that `region` touches. They compare much faster than a list of blocks.
fn snapshot(operator: &mut Operator, region: Region) -> Vec<Chunk> {
    operator.host.load(Overworld, region.columns());
    region.chunks().map(|pos| operator.host.sim.dimensions.overworld.world.loaded_chunk(pos).unwrap().clone()).collect()
}

#[track_caller]
fn assert_matches_snapshot(operator: &mut Operator, expected: &[Chunk], region: Region, what: &str) {
    operator.host.load(Overworld, region.columns());
    let world = &operator.host.sim.dimensions.overworld.world;
    for (pos, expected) in region.chunks().zip(expected) {
        let found = world.loaded_chunk(pos).unwrap();
        if found.blocks() != expected.blocks() {
            let differs = |block: &BlockPos| found.get(block.local()) != expected.get(block.local());
            let block = Region::of_chunk(pos).blocks().find(differs).unwrap();
            panic!("{what}: the block at {block} is wrongly {}", world.get(block));
        }
        assert_eq!(found.block_entities, expected.block_entities, "{what}: {pos:?}");
    }
}

fn part_of(site: Region, rng: &mut ChaCha8Rng) -> Region {
    let mut pos = || {
        let Region { min, max } = site;
        BlockPos::new(rng.random_range(min.x..=max.x), rng.random_range(min.y..=max.y), rng.random_range(min.z..=max.z))
    };
    Region::between(pos(), pos())
}

/// Makes random edits within the site, and takes them all back and makes them again.
fn assert_retraced(operator: &mut Operator, site: Region, rng: &mut ChaCha8Rng) {
    let around = Region { min: site.min.offset(-20, -4, -20), max: site.max.offset(40, site.size().y as i32, 40) };
    let (mut worlds, mut edits) = (vec![snapshot(operator, around)], Vec::new());
    for round in 0..3 {
        let Region { min, max } = if round == 0 && rng.random_bool(0.3) { site } else { part_of(site, rng) };
        let (block, to) =
            (["air", "stone", "water", "oak_fence", "redstone_block"][rng.random_range(0..5)], part_of(site, rng).min);
        let direction = ["north", "east", "south", "west"][rng.random_range(0..4)];
        operator.run(&format!("select {min} {max}"));
        let edit = match rng.random_range(0..10) {
            0 => format!("clone {min} {max} {to}"),
            1 => format!("clone {min} {max} {to} masked"),
            2 => format!("fill {min} {max} {block} outline"),
            3 => format!("move {} {direction}", rng.random_range(1..6)),
            4 => format!("stack {} {direction}", (20 / Region { min, max }.size().max_element()).clamp(1, 2)),
            5 => format!("walls {block},oak_door,sand"),
            6 => format!("sphere {to} 2.5 {block}"),
            7 => format!("line {min} {max} {block}"),
            8 => format!("clone {min} {max} {to} masked move"),
            _ => format!("fill {min} {max} {block}"),
        };
        if operator.attempt(&edit).unwrap() != CommandOutput::Feedback("No block changed".into()) {
            worlds.push(snapshot(operator, around));
            edits.push(edit);
        }
    }
    let undone = || worlds.iter().rev().skip(1).map(|world| ("undo", world));
    for (command, world) in undone().chain(worlds.iter().skip(1).map(|world| ("redo", world))).chain(undone()) {
        operator.run(command);
        assert_matches_snapshot(operator, world, around, &format!("{command} of {edits:?}"));
    }
    assert!(operator.host.sim.dimensions.overworld.entities.is_empty(), "{edits:?} left drops");
}

/// Into thin air, where nothing meets its border.
fn assert_copied(operator: &mut Operator, source: Region) {
    let (to, original) = (BlockPos::new(205, 126, 207), blocks(operator, source));
    let target = Region { min: to, max: to + (source.max - source.min) };
    let Region { min, max } = source;
    for copy in
        [format!("clone {min} {max} {to}"), format!("select {min} {max}; copy; rotate; rotate 270; paste {to} masked")]
    {
        operator.run(&copy);
        assert_same(&blocks(operator, target), &original, source, &copy);
        operator.run(&format!("fill {} {} air", target.min, target.max));
    }
    assert!(operator.host.sim.dimensions.overworld.entities.is_empty());
}

fn assert_exact(operator: &mut Operator, site: Region, seed: u64, rounds: usize) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    assert_copied(operator, site);
    for _ in 0..rounds {
        assert_retraced(operator, site, &mut rng);
        assert_copied(operator, part_of(site, &mut rng));
    }
}

#[test]
fn a_jumble_of_every_block_is_restored_and_copied_exactly() {
    let content = Content::builtin();
    let restless: Vec<_> = content
        .blocks()
        .iter()
        .copied()
        .filter(|block| block.states().len() > 1 || !block.default_state().opaque && !block.default_state().is_air())
        .collect();
    for seed in 0..12 {
        let (mut operator, mut rng) = (Operator::scratch(), ChaCha8Rng::seed_from_u64(seed));
        // Every other jumble also lies across the floor of a chunk.
        let corner = CORNER.offset(0, if seed % 2 == 0 { 0 } else { 57 }, 0);
        let site = Region { min: corner, max: corner.offset(9, 5, 7) };
        let jumble = site.blocks().map(|pos| {
            let states = match rng.random_range(0..8) {
                0 => content.block(["stone", "sand", "air"][rng.random_range(0..3)]).unwrap(),
                1 => content.block("redstone_wire").unwrap(),
                _ => restless[rng.random_range(0..restless.len())],
            }
            .states();
            (pos, &states[rng.random_range(0..states.len())])
        });
        operator.host.place_build(operator.actor(), jumble.collect::<Vec<_>>(), [], [], [], |_, _| ()).unwrap();
        assert_exact(&mut operator, site, seed, 3);
    }
}

#[test]
#[ignore = "needs the folder of sample builds that TUXEL_SAMPLES names"]
fn each_sample_is_restored_and_copied_exactly() {
    let files = support::samples().read_dir().unwrap().map(|entry| entry.unwrap().path());
    let builds: Vec<_> = files.filter(|file| tuxel::exchange::Format::of(file).is_some()).collect();
    assert!(!builds.is_empty());
    for file in builds {
        let (mut operator, mut build) =
            (Operator::scratch(), tuxel::exchange::read_file(&file, Content::builtin(), None).unwrap());
        build.crop(0..40);
        operator
            .host
            .place_build(operator.actor(), build.blocks(CORNER), build.block_entities(CORNER), [], [], |_, _| ())
            .unwrap();
        assert_exact(
            &mut operator,
            Region { min: CORNER, max: CORNER + (build.size().min(glam::IVec3::splat(40)) - 1) },
            13,
            6,
        );
    }
}

#[test]
fn what_is_outside_a_copy_reacts_to_it_and_is_joined_by_it() {
    let mut operator = Operator::scratch();
    operator.run("setblock 0 4 0 oak_fence; setblock 0 4 2 redstone_block; setblock 0 4 4 redstone_lamp");
    operator.run("setblock 21 4 0 oak_fence; setblock 21 4 2 redstone_lamp; setblock 21 4 4 redstone_block");
    operator.run("setblock 20 4 6 stone; setblock 20 5 6 torch; clone 0 4 0 0 4 6 20 4 0");
    let seen = "count 20 4 0 20 4 0 oak_fence[east=true]; count 21 4 0 21 4 0 oak_fence[west=true]; \
        count 20 4 0 21 4 6 redstone_lamp[lit=true]; getblock 20 5 6";
    assert_eq!(operator.run(seen), "1; 1; 2; air");
    assert_eq!(operator.run(&format!("undo; {seen}")), "0; 0; 0; torch");
}

#[test]
fn what_came_of_an_edit_later_reacts_to_its_undo() {
    let mut operator = Operator::scratch();
    assert_eq!(operator.run("setblock 9 4 9 water; tick 200; undo; tick 400; count 0 4 0 19 4 19"), "0");
    operator.run("setblock 0 4 1 repeater[facing=north]; setblock 0 4 2 redstone_lamp; setblock 0 4 0 redstone_block");
    let lit = "tick 60; count 0 4 2 0 4 2 redstone_lamp[lit=true]";
    assert_eq!(operator.run(&format!("{lit}; undo; {lit}; redo; {lit}")), "1; 0; 1");
}

#[test]
fn neighbours_get_back_the_updates_that_they_had() {
    let cases = [
        ("setblock 2 4 0 water; tick 300; setblock 2 4 0 air; tick 900; undo", "-10 4 -10 20 4 10 water", "113"),
        (
            "setblock 2 4 0 redstone_lamp; setblock 1 4 0 redstone_block; setblock 1 4 0 air; undo; tick 60; redo",
            "2 4 0 2 4 0 redstone_lamp[lit=true]",
            "0",
        ),
        (
            "setblock 2 4 0 repeater[facing=west]; setblock 1 4 0 redstone_block; undo; tick 60; redo",
            "2 4 0 2 4 0 repeater[powered=true]",
            "1",
        ),
        ("setblock 2 4 0 stone; setblock 2 5 0 sand; setblock 2 4 0 air; undo; tick 60; redo", "2 4 0 2 4 0 sand", "1"),
        ("setblock 20 4 0 tnt; setblock 21 4 0 redstone_block; undo", "20 4 0 20 4 0 tnt", "1"),
        (
            "setblock 20 4 0 tnt; fill 21 4 0 25 4 0 redstone_wire; setblock 26 4 0 redstone_block; undo",
            "20 4 0 20 4 0 tnt",
            "1",
        ),
    ];
    for (edits, counted, expected) in cases {
        assert_eq!(Operator::scratch().run(&format!("{edits}; tick 600; count {counted}")), expected, "{edits}");
    }
}

#[test]
fn a_pulse_goes_on_in_a_copy_and_after_an_undo() {
    for (edit, x) in [("clone 4 4 0 4 4 2 9 4 0", 9), ("fill 4 4 0 4 4 2 air; tick 99; undo", 4)] {
        let mut operator = Operator::scratch();
        operator.run("setblock 4 4 1 repeater[facing=north,delay=4]; setblock 4 4 2 redstone_lamp; setblock 4 4 0 redstone_block; tick 10");
        let lit = format!("count {x} 4 2 {x} 4 2 redstone_lamp[lit=true]");
        assert_eq!(operator.run(&format!("{edit}; tick 13; {lit}; tick 1; {lit}")), "0; 1", "{edit}");
    }
}

#[test]
fn a_torch_that_an_undo_brings_back_has_left_no_drop() {
    let mut operator = Operator::scratch();
    operator.run("gamemode creative; setblock 2 4 0 stone; setblock 1 4 0 wall_torch[facing=west]");
    for edit in ["setblock 2 4 0 air", "dig 2 4 0"] {
        assert_eq!(
            operator.run(&format!("{edit}; getblock 1 4 0; undo; getblock 1 4 0")),
            "air; wall_torch[facing=west]"
        );
        assert!(operator.host.sim.dimensions.overworld.entities.is_empty());
    }
}

/// No two neighbours are alike, so that its step takes many rows.
#[test]
fn a_large_and_detailed_build_is_undone_and_redone_with_the_steps_before_it() {
    let (mut operator, content) = (Operator::scratch(), Content::builtin());
    let kinds: Vec<&State> =
        content.states().iter().copied().filter(|state| state.opaque && state.light == 0).collect();
    let site = Region::between(BlockPos::new(100, 0, 100), BlockPos::new(419, 63, 419));
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    operator.run("setblock 0 9 0 glass");
    let noise = site.blocks().map(|pos| (pos, kinds[rng.random_range(0..kinds.len())]));
    operator.host.place_build(operator.actor(), noise, [], [], [], |_, _| ()).unwrap();
    let census = "count 100 0 100 299 63 419; count 220 0 100 419 63 419 bricks; getblock 0 9 0";
    let placed = operator.run(census);
    assert_eq!(operator.run(&format!("undo; undo; {census}")), "256000; 0; air");
    assert_eq!(operator.run(&format!("redo; redo; {census}")), placed);
}
