//! Each state's mirror image.

use glam::DVec3;
use tuxel::content::{Behaviour, Content, State};
use tuxel::space::{Face, Mirror};

use crate::support::scene::state;

fn image(state: &'static State, mirror: Mirror) -> &'static State {
    Content::builtin().transformed(state, mirror.into())
}

#[test]
fn mirroring_twice_changes_nothing_and_both_ways_is_half_a_turn() {
    for &state in Content::builtin().states().iter() {
        for mirror in [Mirror::X, Mirror::Z] {
            assert_eq!(image(image(state, mirror), mirror), state);
        }
        assert_eq!(image(image(state, Mirror::X), Mirror::Z), state.turned(Face::South));
    }
}

#[test]
fn a_mirrored_state_is_solid_where_its_mirror_image_is() {
    let is_solid_at = |state: &State, point: DVec3| {
        state.collision.iter().any(|solid| point.cmpgt(solid.min).all() && point.cmplt(solid.max).all())
    };
    let samples = [0.03, 0.27, 0.51, 0.73, 0.97];
    // As in Minecraft, a cake and a cluster of candles or eggs have no property to say which way round they are.
    let can_turn = |state: &&State| state.behaviour() != Behaviour::Cluster && state.block.name != "cake";
    for state in Content::builtin().states().into_iter().filter(can_turn) {
        let [across_x, across_z] = [Mirror::X, Mirror::Z].map(|mirror| image(state, mirror));
        for point in
            samples.iter().flat_map(|&x| samples.iter().flat_map(move |&z| [0.27, 0.73].map(|y| DVec3::new(x, y, z))))
        {
            let is_solid = is_solid_at(state, point);
            assert_eq!(is_solid_at(across_x, point.with_x(1.0 - point.x)), is_solid, "{state} at {point}");
            assert_eq!(is_solid_at(across_z, point.with_z(1.0 - point.z)), is_solid, "{state} at {point}");
        }
    }
}

#[test]
fn east_and_west_change_places_and_so_do_left_and_right() {
    for (original, mirrored) in [
        ("oak_door[facing=north,hinge=left]", "oak_door[facing=north,hinge=right]"),
        ("oak_stairs[facing=east,shape=outer_left]", "oak_stairs[facing=west,shape=outer_right]"),
        ("chest[facing=south,type=left]", "chest[facing=south,type=right]"),
        ("redstone_wire[east=up,west=none,north=side]", "redstone_wire[east=none,west=up,north=side]"),
        ("oak_sign[rotation=3]", "oak_sign[rotation=13]"),
        ("red_bed[facing=west,part=head]", "red_bed[facing=east,part=head]"),
        ("piston_head[facing=east,type=sticky]", "piston_head[facing=west,type=sticky]"),
        ("piston[facing=up]", "piston[facing=up]"),
        ("oak_log[axis=x]", "oak_log[axis=x]"),
    ] {
        assert_eq!(image(state(original), Mirror::X), state(mirrored));
    }
}
