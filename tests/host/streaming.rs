use glam::DVec3;
use tuxel::sim::NEEDED_RINGS;
use tuxel::space::{ColumnPos, Look, Region};

use crate::support::operator::Operator;

#[test]
fn all_that_can_be_seen_is_loaded_and_little_more() {
    let mut operator = Operator::live();
    for (x, distance) in [(-0.01, 128), (15.99, 200), (1e9, 16)] {
        operator.run(&format!("tp {x} 4 {x}"));
        operator.host.set_distance(operator.player, distance);
        operator.settle();
        let (world, eye) = (&operator.host.sim.dimensions.overworld.world, DVec3::new(x, 4.0, x));
        let center = ColumnPos::containing(eye);
        for pos in center.square(20) {
            let away = Region::of_column(pos).bounds().distance_to(eye);
            let is_needed = away < distance.into() || pos.rings_from(center) <= NEEDED_RINGS;
            let is_far = away > f64::from(distance) + 40.0 && pos.rings_from(center) > NEEDED_RINGS + 1;
            assert!(if world.is_loaded(pos) { !is_far } else { !is_needed }, "chunk {pos} at distance {distance}");
        }
        assert!(world.loaded().all(|pos| pos.rings_from(center) <= 20));
    }
}

#[test]
fn chunks_stream_round_every_player_and_go_with_them() {
    let mut operator = Operator::live();
    let guest = operator.host.join("guest").unwrap();
    assert!(operator.host.join("guest").is_err());
    operator.host.sim.player_mut(guest).teleport(DVec3::new(5000.0, 4.0, 0.0), Look::default());
    operator.settle();
    assert_eq!(operator.host.sim.dimensions.overworld.world.loaded().len(), 2 * 121);
    operator.host.leave(guest);
    operator.settle();
    assert_eq!(operator.host.sim.dimensions.overworld.world.loaded().len(), 121);
    let guest = operator.host.join("guest").unwrap();
    assert_eq!(operator.host.sim.player(guest).body.position.x, 5000.0);
}

#[test]
fn a_long_journey_keeps_neither_chunks_nor_loses_changes() {
    let mut operator = Operator::live();
    operator.settle();
    operator.run("setblock 0 9 0 sand; summon tnt 3 4 3");
    for x in (0..10_000).step_by(400) {
        operator.run(&format!("tp {x} 4 0"));
        operator.settle();
        assert!(operator.host.sim.dimensions.overworld.world.loaded().len() <= 13 * 13);
    }
    assert!(
        operator.host.sim.dimensions.overworld.entities.is_empty()
            && operator.host.sim.dimensions.overworld.schedule.is_empty()
    );
    operator.run("tp 0 4 40");
    operator.settle();
    assert_eq!(operator.run("tick 100; getblock 0 4 0"), "sand");
    assert_eq!(operator.host.sim.dimensions.overworld.entities.len(), 1);
}

/// A chunk is ordered, changed behind the fetcher's back and dropped, all before the stale copy is taken.
#[test]
fn a_copy_on_its_way_never_undoes_a_change() {
    let mut operator = Operator::live();
    for round in 1..=20 {
        let x = round * 1000;
        operator.run(&format!("tp {x} 4 0"));
        operator.host.poll(operator.now);
        operator.run(&format!("fill ~-40 9 0 ~40 9 0 stone; tp {x} 4 1000"));
        operator.host.poll(operator.now);
        operator.run(&format!("tp {x} 4 0"));
        operator.settle();
        assert_eq!(operator.run("count ~-40 9 0 ~40 9 0"), "81");
    }
}
