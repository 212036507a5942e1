use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tuxel::content::{Content, ItemStack, State};
use tuxel::host::Notice;
use tuxel::host::commands::CommandOutput;
use tuxel::space::DimensionId::Overworld;
use tuxel::space::{BlockPos, Region};
use tuxel::world::{BlockEntity, CHEST_SLOTS};

use crate::support::operator::Operator;

#[test]
fn a_large_edit_goes_on_between_frames_and_a_save_waits_for_it() {
    let mut operator = Operator::live();
    operator.settle();
    assert_eq!(operator.attempt("fill 0 9 0 319 12 319 stone").unwrap(), CommandOutput::Pending);
    assert!(format!("{:#}", operator.attempt("undo").unwrap_err()).contains("still being made"));
    operator.host.save();
    let done = Notice::Finished(operator.player, CommandOutput::Feedback("Changed 409600 blocks".into()));
    assert_eq!(operator.settle(), [done, Notice::Saved]);
    assert!(operator.host.sim.dimensions.overworld.world.loaded().len() <= 13 * 13);
    assert!(format!("{:#}", operator.attempt("count 0 0 0 99999 0 0").unwrap_err()).contains("4096"));
}

#[test]
fn what_a_chest_holds_is_copied_and_comes_back_with_undo() {
    let mut operator = Operator::scratch();
    let (here, there) = (BlockPos::new(0, 9, 0), BlockPos::new(40, 9, 0));
    let stack = ItemStack::new(Content::builtin().item("dirt").unwrap(), 5);
    let chest = BlockEntity::holding(&[Some(stack); CHEST_SLOTS]);
    operator.run("setblock 0 9 0 chest");
    operator.host.sim.dimensions.overworld.world.set_block_entity(here, Some(chest.clone()));
    operator.run("clone 0 9 0 0 9 0 40 9 0; setblock 0 9 0 stone");
    assert_eq!(
        (
            operator.host.sim.dimensions.overworld.world.block_entity(here),
            operator.host.sim.dimensions.overworld.world.block_entity(there)
        ),
        (None, Some(&chest))
    );
    operator.run("fill 40 9 0 40 9 0 barrel replace chest");
    assert_eq!(operator.host.sim.dimensions.overworld.world.block_entity(there), Some(&chest));
    operator.run("undo; undo; undo");
    assert_eq!(
        (
            operator.host.sim.dimensions.overworld.world.block_entity(here),
            operator.host.sim.dimensions.overworld.world.block_entity(there)
        ),
        (Some(&chest), None)
    );
    assert!(operator.host.sim.dimensions.overworld.entities.is_empty());
}

#[test]
fn undoing_a_dig_brings_back_what_the_block_held_and_what_hung_on_it() {
    let mut operator = Operator::scratch();
    let stack = ItemStack::new(Content::builtin().item("dirt").unwrap(), 5);
    let (pos, chest) = (BlockPos::new(2, 4, 0), BlockEntity::holding(&[Some(stack); CHEST_SLOTS]));
    operator.run("gamemode creative; setblock 2 4 0 chest; setblock 0 4 2 stone; setblock 0 5 2 torch");
    operator.host.sim.dimensions.overworld.world.set_block_entity(pos, Some(chest.clone()));
    assert_eq!(operator.run("dig 2 4 0; getblock 2 4 0"), "air");
    assert!(operator.host.sim.dimensions.overworld.entities.is_empty());
    assert_eq!(operator.run("dig 0 4 2; getblock 0 5 2; undo; getblock 0 5 2; undo"), "air; torch");
    assert_eq!(operator.host.sim.dimensions.overworld.world.block_entity(pos), Some(&chest));
}

#[test]
fn nothing_reacts_to_a_build_even_when_it_is_redone() {
    let mut operator = Operator::scratch();
    let sand = Content::builtin().parse_state("sand").unwrap();
    let outside = [(BlockPos::new(1, 9, 0), sand), (BlockPos::new(0, 320, 0), sand)];
    assert!(operator.host.place_build(operator.actor(), outside, [], [], [], |_, _| ()).is_err());
    operator.host.place_build(operator.actor(), [(BlockPos::new(0, 9, 0), sand)], [], [], [], |_, _| ()).unwrap();
    assert_eq!(operator.run("tick 60; top 0 0; undo; top 0 0; redo; tick 60; top 0 0; top 1 0"), "9; 3; 9; 3");
}

#[test]
fn four_turns_bring_every_state_back_and_one_turns_its_shape() {
    let mut operator = Operator::scratch();
    let states = &Content::builtin().states();
    let places = || Region::between(BlockPos::new(0, 9, 0), BlockPos::new(63, 63, 31)).blocks();
    operator.host.place_build(operator.actor(), places().zip(states.iter().copied()), [], [], [], |_, _| ()).unwrap();
    operator.run("select 0 9 0 63 63 31; copy; rotate");
    let turned = operator.host.edit_session(operator.player).clipboard.clone().unwrap();
    operator.run("rotate 270");
    let back = operator.host.edit_session(operator.player).clipboard.clone().unwrap();
    for (pos, &state) in places().zip(states) {
        assert_eq!(back.get(pos - BlockPos::new(0, 9, 0)), state.id, "{state}");
        let turned = Content::builtin().state(turned.get(glam::IVec3::new(31 - pos.z, pos.y - 9, pos.x)));
        let is_solid = |state: &State, x, y, z| {
            state.collision.iter().any(|part| part.distance_to(glam::DVec3::new(x, y, z)) == 0.0)
        };
        for (x, y, z) in [(0.01, 0.4, 0.51), (0.3, 0.9, 0.99), (0.8, 0.6, 0.3), (0.49, 0.2, 0.02)] {
            assert_eq!(is_solid(state, x, y, z), is_solid(turned, 1.0 - z, y, x), "{state} became {turned}");
        }
    }
}

fn edit() -> impl Strategy<Value = String> {
    let pos = || (13..19, 3..7, -3..3).prop_map(|(x, y, z)| format!("{x} {y} {z}"));
    let blocks = ["air", "stone", "glass", "oak_fence", "water", "chest"];
    let block = move || proptest::sample::select(blocks.to_vec());
    prop_oneof![
        (pos(), block()).prop_map(|(pos, block)| format!("setblock {pos} {block}")),
        (pos(), pos(), block()).prop_map(|(a, b, block)| format!("fill {a} {b} {block}")),
        (pos(), pos(), pos()).prop_map(|(a, b, to)| format!("clone {a} {b} {to}")),
    ]
}

const SITE: Region = Region { min: BlockPos::new(10, 0, -6), max: BlockPos::new(26, 12, 10) };

fn blocks(operator: &mut Operator) -> Vec<&'static State> {
    operator.host.load(Overworld, SITE.columns());
    SITE.blocks().map(|pos| operator.host.sim.dimensions.overworld.world.get(pos)).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn undo_and_redo_retrace_every_edit_exactly(edits in proptest::collection::vec(edit(), 1..8)) {
        let mut operator = Operator::scratch();
        operator.run("fill 15 4 -2 15 5 1 stone; fill 16 4 -2 16 5 1 wall_torch[facing=east]; fill 15 6 -2 15 6 1 torch");
        let mut worlds = vec![blocks(&mut operator)];
        for edit in &edits {
            if operator.attempt(edit).unwrap() != CommandOutput::Feedback("No block changed".into()) {
                worlds.push(blocks(&mut operator));
            }
        }
        let steps = worlds.iter().rev().skip(1).map(|world| ("undo", world));
        for (command, world) in steps.chain(worlds.iter().skip(1).map(|world| ("redo", world))) {
            operator.run(command);
            prop_assert!(blocks(&mut operator) == *world, "after an {}", command);
        }
    }
}
