//! Typed properties agree with the text that files and commands use.

use tuxel::content::property::*;
use tuxel::content::{Content, State, matches_any};
use tuxel::space::Face;

use crate::support::scene::state;

#[test]
fn a_typed_property_reads_and_writes_the_value_of_its_name() {
    let stairs = state("oak_stairs[facing=west,half=top,shape=inner_left]");
    assert_eq!(stairs.get(FACING), Some(Face::West));
    assert_eq!(stairs.get(SHAPE), Some(BlockShape::InnerLeft));
    assert_eq!(stairs.with(HALF, Half::Bottom), state("oak_stairs[facing=west,half=bottom,shape=inner_left]"));
    assert_eq!(state("repeater").with(DELAY, 3).with(LOCKED, true), state("repeater[delay=3,locked=true]"));
}

#[test]
fn a_block_keeps_its_state_when_it_lacks_the_property_or_the_value() {
    assert_eq!(state("stone").get(LIT), None);
    assert_eq!(state("stone").with(LIT, true), state("stone"));
    assert_eq!(state("repeater[delay=2]").with(DELAY, 5), state("repeater[delay=2]"));
    assert_eq!(state("oak_door").with(HALF, Half::Top), state("oak_door"));
}

/// Checks every built-in state that has the property, but for the blocks that use its name in a sense of their own.
fn assert_all_values_are_typed<T: PropertyValue>(property: Property<T>) {
    let name: &str = property.name.into();
    let is_read = |state: &&&State| {
        state.value_named(name).is_some() && !matches_any("*rail structure_block test_block", &state.block.name)
    };
    let mut found = 0;
    for &state in Content::builtin().states().iter().filter(is_read) {
        let value = state.get(property).unwrap_or_else(|| panic!("{state} has a value of `{name}` that no type has"));
        assert_eq!(state.with(property, value), state);
        found += 1;
    }
    assert!(found > 0, "no block has `{name}`");
}

#[test]
fn every_built_in_value_of_a_worded_property_is_known_to_its_type() {
    assert_all_values_are_typed(AXIS);
    assert_all_values_are_typed(FACE);
    assert_all_values_are_typed(FACING);
    assert_all_values_are_typed(HALF);
    assert_all_values_are_typed(HINGE);
    assert_all_values_are_typed(MODE);
    assert_all_values_are_typed(NORTH);
    assert_all_values_are_typed(PART);
    assert_all_values_are_typed(SHAPE);
    assert_all_values_are_typed(TYPE);
}
