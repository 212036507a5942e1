//! Mixtures of blocks.

use tuxel::host::commands;
use tuxel::space::{BlockPos, Region};
use tuxel::world::{BlockEntity, Sign};

use crate::support::operator::Operator;

/// 10,000 blocks, across the corner of four chunks.
const SITE: Region = Region { min: BlockPos::new(-25, 10, -25), max: BlockPos::new(24, 13, 24) };

fn with_site() -> Operator {
    let mut operator = Operator::scratch();
    operator.run(&format!("select {} {}", SITE.min, SITE.max));
    operator
}

fn percent(operator: &mut Operator, filter: &str) -> f64 {
    operator.run(&format!("count {} {} {filter}", SITE.min, SITE.max)).parse::<f64>().unwrap() / 100.0
}

fn blocks(operator: &Operator) -> Vec<String> {
    SITE.blocks().map(|pos| operator.host.sim.dimensions.overworld.world.get(pos).to_string()).collect()
}

#[test]
fn each_part_gets_its_weights_share() {
    for (script, filter, expected) in [
        ("fill 70%stone,30%andesite", "stone", 70.0),
        ("fill stone,dirt,glass,air", "glass", 25.0),
        ("fill 1.5%Minecraft:Stone,4.5%dirt", "stone", 25.0),
        ("fill 3%stone,dirt,0%glass", "dirt", 25.0),
        ("fill 40%oak_stairs[half=top, facing=east],60%oak_log[axis=x]", "oak_stairs[half=top]", 40.0),
        ("fill stone,dirt; replace stone glass,bricks", "glass", 25.0),
        ("fill stone,air; fill dirt,glass keep", "glass", 25.0),
        ("fill stone,dirt hollow", "dirt", 27.0),
    ] {
        let mut operator = with_site();
        operator.run(script);
        let found = percent(&mut operator, filter);
        assert!((found - expected).abs() < 2.0, "{script}: {found}%");
    }
}

#[test]
fn a_block_says_nothing_of_those_near_it() {
    let mut operator = with_site();
    operator.run("fill stone,dirt");
    let world = &operator.host.sim.dimensions.overworld.world;
    for (x, y, z) in
        [(1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 0, 1), (1, 0, -1), (1, 1, 0), (2, 0, 0), (16, 0, 0), (0, 0, 16)]
    {
        let pairs = SITE.blocks().map(|pos| (pos, pos.offset(x, y, z))).filter(|&(_, near)| SITE.contains(near));
        let alike: Vec<bool> = pairs.map(|(pos, near)| world.get(pos) == world.get(near)).collect();
        let share = alike.iter().filter(|&&is_alike| is_alike).count() as f64 / alike.len() as f64;
        assert!((share - 0.5).abs() < 0.025, "{share} are alike at {x} {y} {z}");
    }
}

#[test]
fn a_mixture_is_the_same_in_each_run_and_after_a_redo_and_draws_no_random_number() {
    let (mut one, mut other) = (with_site(), with_site());
    let rolls = one.host.sim.rng.rolls();
    one.run("fill stone,dirt");
    other.run("fill stone,dirt; undo; redo");
    assert!(blocks(&one) == blocks(&other));
    assert_eq!(one.host.sim.rng.rolls(), rolls);
    other.run("undo; fill stone,dirt");
    assert!(blocks(&one) != blocks(&other));
}

#[test]
fn each_part_keeps_the_properties_that_it_does_not_give() {
    let mut operator = with_site();
    operator.run("fill oak_stairs[facing=east,half=top]");
    operator.run("replace oak_stairs spruce_stairs,spruce_stairs[half=bottom],stone");
    let kinds = ["spruce_stairs[facing=east,half=top]", "spruce_stairs[facing=east,half=bottom]", "stone"];
    let shares = kinds.map(|kind| percent(&mut operator, kind));
    assert!(shares.iter().all(|share| (share - 33.3).abs() < 2.0), "{shares:?}");
    assert_eq!(percent(&mut operator, "spruce_stairs"), percent(&mut operator, "#stairs[facing=east]"));
}

#[test]
fn the_last_part_is_completed() {
    let operator = Operator::scratch();
    let completions = |typed| commands::complete(&operator.host, operator.caller(), typed).words;
    assert_eq!(completions("fill 70%bedr"), ["70%bedrock"]);
    assert_eq!(completions("sphere ~ ~ ~ 2.5 dirt,bedr"), ["dirt,bedrock"]);
    assert_eq!(
        completions("walls oak_stairs[half=top,facing=east],30%oak_log[axis=z"),
        ["oak_stairs[half=top,facing=east],30%oak_log[axis=z]"]
    );
    assert_eq!(completions("fill 70%").len(), completions("walls ").len());
    assert!(completions("replace dirt,bedr").is_empty());
    assert_eq!(completions("stack 3 no"), ["north"]);
    assert_eq!(completions("mirror "), ["x", "z"]);
}

#[test]
fn only_the_parts_that_are_signs_keep_a_signs_text() {
    let mut operator = Operator::scratch();
    let row = Region::between(BlockPos::new(0, 4, 0), BlockPos::new(29, 4, 0));
    let text = |pos: BlockPos| BlockEntity::Sign(Sign::written(pos.to_string()));
    operator.run("select 0 4 0 29 4 0; fill oak_sign");
    for pos in row.blocks() {
        operator.host.sim.dimensions.overworld.world.set_block_entity(pos, Some(text(pos)));
    }
    let signs: usize =
        operator.run("replace oak_sign stone,oak_sign[rotation=4]; count 0 4 0 29 4 0 oak_sign").parse().unwrap();
    assert!((5..25).contains(&signs));
    let world = &operator.host.sim.dimensions.overworld.world;
    for pos in row.blocks() {
        assert_eq!(world.block_entity(pos).cloned(), (world.get(pos).block.name == "oak_sign").then(|| text(pos)));
    }
}
