//! The structures that a player has found.

use tuxel::host::Creation;
use tuxel::runtime::{Occupant, Screen};
use tuxel::save::Seed;
use tuxel::space::ColumnPos;
use tuxel::space::DimensionId::Overworld;
use tuxel::term::Key;

use super::{in_new_world, run};
use crate::arcade::rig::SEAT;

#[test]
fn a_structure_is_on_the_map_once_it_has_been_found_and_stays_there() {
    let mut rig = in_new_world(&Occupant::Local, Creation { seed: Some(Seed(42)), ..Creation::default() });
    let source = rig.screens.root.host.chunk_source(Overworld);
    let plots = (2..40).flat_map(|plot| source.landmarks(ColumnPos::new(plot * 9, 0)));
    let landmark = plots.into_iter().find(|landmark| !landmark.is_underground).unwrap();
    let (at, label) = (landmark.middle, format!("# {} ", landmark.label));
    let mut map_from = |mode: &str, east: i32| {
        run(&mut rig, &format!("gamemode {mode}; tp {} {} {}", at.x + east, at.y + 9, at.z + 4));
        run(&mut rig, "tick 30");
        rig.screens.root.leave(SEAT);
        rig.screens.root.join(SEAT, &Occupant::Local).unwrap();
        rig.tap(Key::Char('m'), 0);
        let screen = rig.screen();
        rig.tap(Key::Escape, 0);
        screen
    };
    assert!(!map_from("creative", 60).contains(&label));
    assert!(!map_from("spectator", 0).contains(&label));
    map_from("creative", 0);
    let screen = map_from("creative", 60);
    assert!(screen.contains(&label), "no {label:?} in\n{screen}");
}
