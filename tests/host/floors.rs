//! What happens across the floor of a chunk is what happens in the middle of one, at any height.

use tuxel::content::Content;
use tuxel::host::{Creation, Host, HostMode};
use tuxel::space::DimensionId::Overworld;
use tuxel::space::{BlockPos, Region};
use tuxel::worldgen::Terrain;

use crate::support::home::Home;
use crate::support::operator::{FLAT, Operator};

const VOID: Creation = Creation { terrain: Some(Terrain::Void), ..FLAT };
/// A scene reaches this far above its ground.
const HEIGHT: i32 = 9;
/// With the ground at the first of these, a scene lies within one chunk. The others put each of its lowest layers on a
/// floor, and the scene at both ends of the world.
const GROUNDS: [i32; 10] = [20, -1, -2, -3, -4, 59, 126, 253, -64, 319 - HEIGHT];

fn void() -> Operator {
    Operator::of(Host::scratch(Content::builtin(), VOID, HostMode::Batch).unwrap())
}

/// Lays stone at `ground` and puts the player on it, so that `~` is the height of the first air.
fn prepare(operator: &mut Operator, ground: i32) {
    operator.run(&format!("gamemode creative; fill -12 {ground} -12 12 {ground} 12 stone; tp -11 {} -11", ground + 1));
}

/// Each block of the scene with its light.
fn look(operator: &mut Operator, ground: i32) -> Vec<String> {
    let region = Region::between(BlockPos::new(-12, ground, -12), BlockPos::new(12, ground + HEIGHT, 12));
    operator.host.load(Overworld, region.columns());
    let world = &mut operator.host.sim.dimensions.overworld.world;
    world.catch_up_light(usize::MAX);
    let describe = |pos: BlockPos| format!("{}: {} {:?}", pos.offset(0, -ground, 0), world.get(pos), world.light(pos));
    region.blocks().map(describe).collect()
}

/// Runs each step at every height, and compares the scene after it. The last step prints `expected`.
#[track_caller]
fn assert_alike_everywhere(steps: &[&str], expected: &str) {
    let play = |ground| {
        let mut operator = void();
        prepare(&mut operator, ground);
        steps.iter().map(|step| (operator.run(step), look(&mut operator, ground))).collect::<Vec<_>>()
    };
    let middle = play(GROUNDS[0]);
    assert_eq!(middle.last().unwrap().0, expected);
    for &ground in &GROUNDS[1..] {
        for ((step, found), expected) in steps.iter().zip(play(ground)).zip(&middle) {
            let difference = found.1.iter().zip(&expected.1).find(|(found, expected)| found != expected);
            assert_eq!((&found.0, difference), (&expected.0, None), "`{step}` on y {ground}");
        }
    }
}

#[test]
fn fluids_fall_spread_meet_and_drain() {
    let steps = [
        "setblock 0 ~6 0 water; setblock 4 ~4 0 lava; tick 70",
        "tick 700",
        "setblock 0 ~6 0 air; tick 900; count -12 ~ -12 12 ~8 12 water",
    ];
    assert_alike_everywhere(&steps, "0");
}

#[test]
fn sand_falls_and_what_it_held_breaks() {
    let steps = [
        "fill 0 ~ 0 0 ~3 0 stone; fill 0 ~4 0 0 ~6 0 sand; setblock 0 ~7 0 cactus",
        "fill 0 ~ 0 0 ~3 0 air; tick 200; count 0 ~ 0 0 ~2 0 sand; count 0 ~ 0 0 ~8 0",
    ];
    assert_alike_everywhere(&steps, "3; 3");
}

#[test]
fn wire_climbs_torches_pass_a_signal_up_and_a_piston_lifts() {
    let stairs: String = (0..5)
        .map(|step| format!("setblock {step} ~{step} 0 stone; setblock {step} ~{} 0 redstone_wire; ", step + 1))
        .collect();
    let build = format!(
        "{stairs} setblock 5 ~5 0 redstone_lamp; setblock -1 ~ 0 redstone_wire; \
        setblock -2 ~ 1 sticky_piston[facing=up]; fill -2 ~1 1 -2 ~4 1 oak_planks; \
        setblock -3 ~ 3 stone; setblock -3 ~1 3 redstone_torch; setblock -3 ~2 3 stone; setblock -3 ~3 3 redstone_torch; \
        setblock -3 ~4 3 redstone_lamp; setblock -2 ~ 3 repeater[facing=east]; tick 60"
    );
    let steps = [
        &build,
        "setblock -2 ~ 0 redstone_block; setblock -1 ~ 3 redstone_block; tick 7",
        "tick 60; count -12 ~ -12 12 ~8 12 redstone_lamp[lit=true]; getblock -2 ~5 1",
    ];
    assert_alike_everywhere(&steps, "2; oak_planks");
}

#[test]
fn edits_are_made_and_undone() {
    let steps = [
        "fill 0 ~ 0 4 ~6 4 glass hollow; setblock 2 ~3 2 glowstone; line -9 ~ -3 -2 ~8 6 gold_block",
        "select 0 ~ 0 4 ~6 4; copy; paste 6 ~1 6; move 2 up; sphere -5 ~4 -5 3 stone",
        "undo; undo",
        "undo; undo; undo; undo; count -12 ~ -12 12 ~8 12",
        "redo; count -12 ~ -12 12 ~8 12",
    ];
    assert_alike_everywhere(&steps, "130");
}

#[test]
fn a_zombie_climbs_stairs_to_the_player() {
    for ground in &GROUNDS[..8] {
        let mut operator = void();
        prepare(&mut operator, *ground);
        for step in 0..6 {
            operator.run(&format!("fill {step} ~ -1 8 ~{step} 1 stone"));
        }
        operator.run("time set midnight; summon zombie -3 ~ 0; tp 7.5 ~6 0.5; gamemode survival; tick 600");
        assert!(operator.host.sim.player(operator.player).vitals.health < 20, "on y {ground}");
    }
}

#[test]
fn blocks_pending_ticks_and_undo_steps_are_saved_at_their_heights() {
    for y in [-64, -1, 64, 200, 319] {
        let home = Home::default();
        home.run(&["exec", "w", "--terrain", "void"]).success();
        home.exec(&format!(
            "setblock 5 {y} 5 redstone_lamp[lit=true]; setblock 9 {y} 9 oak_planks; setblock 9 {y} 9 bricks; tick 1"
        ));
        let script = format!("getblock 5 {y} 5; tick 60; getblock 5 {y} 5; undo; getblock 9 {y} 9; top 9 9");
        assert_eq!(home.exec(&script), format!("redstone_lamp[lit=true]; redstone_lamp[lit=false]; oak_planks; {y}"));
        home.assert_whole();
    }
}
