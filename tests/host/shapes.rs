//! Spheres, cylinders, lines and walls; stacking and moving.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tuxel::host::commands::CommandOutput;
use tuxel::space::{BlockPos, Region};
use tuxel::world::{BlockEntity, Sign};

use crate::support::operator::Operator;

const SKY: &str = "count -30 4 -30 30 63 30";

#[test]
fn round_shapes_reach_half_a_block_past_their_radius() {
    for (edit, blocks) in [
        ("sphere 0 20 0 0 stone", "1"),
        ("sphere 0 20 0 0.5 stone", "7"),
        ("sphere 0 20 0 1 stone", "19"),
        ("sphere 0 20 0 2 stone", "81"),
        ("sphere ~ ~16 ~ 5 stone", "739"),
        ("sphere 0 63 0 1 stone", "14"),
        ("cylinder 0 20 0 1 1 stone", "9"),
        ("cylinder 0 20 0 3 2 stone", "74"),
        ("cylinder 0 60 0 2 10 stone", "84"),
    ] {
        let script = format!("{edit}; {SKY}; undo; {SKY}; redo; {SKY}");
        assert_eq!(Operator::scratch().run(&script), format!("{blocks}; 0; {blocks}"), "{edit}");
    }
}

#[test]
fn a_cylinder_rises_from_its_base_or_hangs_below_it() {
    let script = "cylinder 0 20 0 0 3 stone; cylinder 1 20 0 0 -3 stone; count 0 20 0 0 22 0; count 1 17 0 1 19 0";
    assert_eq!(Operator::scratch().run(&format!("{script}; {SKY}")), "3; 3; 6");
}

#[test]
fn a_line_has_the_nearest_block_for_each_step() {
    let (mut operator, mut rng) = (Operator::scratch(), ChaCha8Rng::seed_from_u64(4));
    for _ in 0..30 {
        let [from, to] = [(); 2]
            .map(|()| BlockPos::new(rng.random_range(-20..20), rng.random_range(4..20), rng.random_range(-20..20)));
        let steps = (to - from).abs().max_element();
        assert_eq!(operator.run(&format!("line {from} {to} glass; count {from} {to}")), (steps + 1).to_string());
        for step in 0..=steps {
            let exact = from.corner() + ((to - from) * step).as_dvec3() / f64::from(steps.max(1));
            assert_eq!(operator.run(&format!("getblock {}", BlockPos::containing(exact + 0.5))), "glass");
        }
        assert_eq!(operator.run(&format!("line {to} {from} air; count {from} {to}")), "0");
    }
}

#[test]
fn a_line_is_limited_by_its_own_blocks_and_not_by_its_box() {
    let script = "line 0 4 0 1000 63 1000 stone; getblock 1000 63 1000; undo; getblock 1000 63 1000";
    assert_eq!(Operator::live().run(script), "stone; air");
}

#[test]
fn the_copies_of_a_stack_join_each_other() {
    let mut operator = Operator::scratch();
    let joined = "count 0 4 0 9 4 0 oak_fence[east=true,west=true]";
    assert_eq!(operator.run(&format!("setblock 1 4 0 oak_fence; select 1 4 0 1 4 0; stack 5 east; {joined}")), "4");
    assert_eq!(operator.run(&format!("undo; {SKY} oak_fence[east=false]; {SKY}; redo; {joined}")), "1; 1; 4");
}

#[test]
fn signs_keep_their_text_when_stacked_moved_and_mirrored() {
    let mut operator = Operator::scratch();
    let text = BlockEntity::Sign(Sign::written("Mill"));
    operator.run("setblock 14 4 0 oak_sign; select 14 4 0 15 4 0");
    operator.host.sim.dimensions.overworld.world.set_block_entity(BlockPos::new(14, 4, 0), Some(text.clone()));
    let mut signs_after = |script| {
        operator.run(script);
        let world = &operator.host.sim.dimensions.overworld.world;
        let row = Region::between(BlockPos::new(0, 4, 0), BlockPos::new(31, 4, 0));
        row.blocks().filter(|&pos| world.block_entity(pos) == Some(&text)).map(|pos| pos.x).collect::<Vec<_>>()
    };
    assert_eq!(signs_after("stack 2 west"), [10, 12, 14]);
    assert_eq!(signs_after("move 1 east"), [10, 12, 15]);
    assert_eq!(signs_after("copy; mirror x; paste 20 4 0"), [10, 12, 15, 21]);
    assert_eq!(signs_after("undo; undo"), [10, 12, 14]);
}

#[test]
fn a_move_takes_what_is_fixed_to_it_only_if_that_is_selected() {
    let mut operator = Operator::scratch();
    operator.run("fill 0 4 0 1 4 0 stone; fill 0 5 0 1 5 0 torch; setblock 2 4 0 wall_torch[facing=east]");
    let census = format!("count 0 5 1 1 5 1 torch; {SKY}");
    assert_eq!(operator.run(&format!("select 0 4 0 1 5 0; move 1 south; {census}; undo; {census}")), "2; 4; 0; 5");
    assert!(operator.host.sim.dimensions.overworld.entities.is_empty());
}

#[test]
fn large_edits_go_on_between_frames_and_end_as_in_a_script() {
    let census = "count -110 4 -110 109 40 109 stone; count -110 4 -110 109 40 109 dirt";
    let (mut live, mut batch) = (Operator::live(), Operator::scratch());
    for operator in [&mut live, &mut batch] {
        operator.run("select -100 4 -100 99 5 99");
    }
    for edit in ["cylinder 0 4 0 100 2 stone,dirt", "stack 1 up", "move 3 east"] {
        assert_eq!(live.attempt(edit).unwrap(), CommandOutput::Pending, "{edit}");
        live.settle();
        batch.run(edit);
    }
    assert_eq!(live.run(census), batch.run(census));
    for edit in ["line 0 4 0 99999 4 0 stone", "cylinder 0 4 0 600 1 stone", "select 0 4 0 0 4 0; stack 99999 east"] {
        let error = edit.split(';').find_map(|line| live.attempt(line).err()).unwrap();
        assert!(format!("{error:#}").contains("the limit during play is 4096"), "{edit}");
    }
}
