//! The `destroy` mode: its drops, and how an undo takes them back.

use tuxel::content::{Content, ItemStack};
use tuxel::host::commands::CommandOutput;
use tuxel::host::{Host, HostMode};
use tuxel::sim::EntityKind;
use tuxel::space::{BlockPos, Region};
use tuxel::world::{BlockEntity, CHEST_SLOTS};

use crate::support::home::Home;
use crate::support::operator::Operator;

const CHEST: BlockPos = BlockPos::new(15, 4, 9);

/// Puts a chest at `pos` with 5 diamonds in every other slot: 70 in 14 stacks.
fn stock(operator: &mut Operator, pos: BlockPos) -> BlockEntity {
    operator.run(&format!("setblock {pos} chest"));
    let diamonds = ItemStack::new(Content::builtin().item("diamond").unwrap(), 5);
    let slots: [_; CHEST_SLOTS] = std::array::from_fn(|slot| (slot % 2 == 0).then_some(diamonds));
    let chest = BlockEntity::holding(&slots);
    operator.host.sim.dimensions.overworld.world.set_block_entity(pos, Some(chest.clone()));
    chest
}

fn lying(operator: &Operator, name: &str) -> u32 {
    let count = |kind: &EntityKind| match kind {
        EntityKind::Item { stack, .. } if stack.item.name == name => u32::from(stack.count),
        _ => 0,
    };
    operator.host.sim.dimensions.overworld.entities.values().map(|entity| count(&entity.kind)).sum()
}

fn stored(operator: &Operator, region: Region) -> u32 {
    let containers = region.blocks().filter_map(|pos| operator.host.sim.dimensions.overworld.world.block_entity(pos));
    containers.flat_map(BlockEntity::slots).flatten().map(|stack| u32::from(stack.count)).sum()
}

#[test]
fn each_block_drops_its_loot_once() {
    for (script, item, count) in [
        ("fill 10 4 0 19 6 9 stone; fill 10 4 0 19 6 9 glass destroy", "cobblestone", 300),
        ("setblock 9 4 0 stone; setblock 9 4 0 stone destroy", "cobblestone", 1),
        ("setblock 9 4 0 oak_door; setblock 9 5 0 oak_door[half=upper]; fill 9 4 0 9 5 0 air destroy", "oak_door", 1),
        ("setblock 9 4 0 oak_door; setblock 9 5 0 oak_door[half=upper]; setblock 9 5 0 air destroy", "oak_door", 1),
        (
            "setblock 15 4 0 red_bed[facing=east]; setblock 16 4 0 red_bed[facing=east,part=head]; fill 15 4 0 16 4 0 air destroy",
            "red_bed",
            1,
        ),
    ] {
        let mut operator = Operator::scratch();
        operator.run(script);
        assert_eq!(lying(&operator, item), count, "{script}");
        operator.run("undo");
        assert!(operator.host.sim.dimensions.overworld.entities.is_empty(), "{script}");
    }
}

#[test]
fn a_neighbour_that_changes_its_shape_drops_nothing_in_a_redo() {
    let mut operator = Operator::scratch();
    operator.run("fill 9 4 0 11 4 0 oak_fence; setblock 10 4 0 air destroy; undo; redo");
    assert_eq!(lying(&operator, "oak_fence"), 1);
}

#[test]
fn an_undo_refills_a_chest_from_the_ground_even_after_a_save() {
    let home = Home::flat();
    let open = || Operator::of(Host::open(&home.saves(), "w", HostMode::Batch).unwrap());
    let mut operator = open();
    let chest = stock(&mut operator, CHEST);
    for edit in [format!("setblock {CHEST} air destroy"), "redo".to_owned()] {
        operator.run(&format!("{edit}; tick 300"));
        assert_eq!((lying(&operator, "diamond"), lying(&operator, "chest")), (70, 1), "{edit}");
        operator.host.save_now().unwrap();
        drop(operator);
        home.assert_whole();
        operator = open();
        operator.run("undo");
        assert_eq!(operator.host.sim.dimensions.overworld.world.block_entity(CHEST), Some(&chest));
        assert!(operator.host.sim.dimensions.overworld.entities.is_empty());
    }
}

#[test]
fn what_was_picked_up_is_not_put_back() {
    let mut operator = Operator::scratch();
    stock(&mut operator, CHEST);
    let carried = operator.run(&format!("setblock {CHEST} air destroy; tp 15.5 4 9.5; tick 90; tp 0 4 0; inventory"));
    assert_eq!(carried, "chest 1; diamond 70");
    assert_eq!(operator.run(&format!("undo; count {CHEST} {CHEST} chest")), "1");
    assert_eq!(stored(&operator, Region::around(CHEST, 0)), 0);
    operator.run("redo");
    assert_eq!(lying(&operator, "diamond"), 0);
}

#[test]
fn the_drops_are_limited_and_an_undo_still_brings_back_every_item() {
    let mut operator = Operator::scratch();
    let vault = Region::between(BlockPos::new(20, 4, 20), BlockPos::new(39, 4, 29));
    for pos in vault.blocks() {
        stock(&mut operator, pos);
    }
    operator.run("fill 0 10 0 199 10 199 stone");
    let CommandOutput::Feedback(answer) = operator.attempt("fill 0 4 0 199 10 199 air destroy").unwrap() else {
        panic!()
    };
    assert!(answer.contains("too many"), "{answer}");
    assert!((4000..=4096).contains(&operator.host.sim.dimensions.overworld.entities.len()));
    operator.run("undo");
    assert_eq!(stored(&operator, vault), 200 * 70);
    assert!(operator.host.sim.dimensions.overworld.entities.is_empty());
}
