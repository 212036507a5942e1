use glam::DVec3;
use tuxel::content::Content;
use tuxel::render::{Figure, Particles};
use tuxel::runtime::Occupant;
use tuxel::sandbox::Sandbox;
use tuxel::sim::{Event, EventKind, PlayerId};
use tuxel::space::DimensionId::Overworld;

use super::{in_world, run};
use crate::arcade::rig::Rig;

fn shown(rig: &Rig<Sandbox>) -> Vec<Figure> {
    let sandbox = &rig.screens.root;
    sandbox.particles().overworld.figures(sandbox.host.sim.ticks, 0.0).collect()
}

#[test]
fn explosions_and_deaths_leave_smoke_where_they_happened() {
    let mut particles = Particles::default();
    let mob_died = EventKind::MobDied { species: &Content::builtin().species()[0], is_young: false };
    let kinds = [EventKind::Exploded, EventKind::Slept, mob_died, EventKind::Died(PlayerId(0))];
    for (kind, x) in kinds.into_iter().zip(0..) {
        particles.spawn_for(&Event { dimension: Overworld, at: DVec3::X * f64::from(x), kind }, 100);
    }
    let seen: Vec<_> = particles.figures(100, 0.5).map(|figure| (figure.position.x, figure.glyph.0[0])).collect();
    assert_eq!(seen, [(0.0, '*'), (2.0, '°'), (3.0, '°')]);
}

#[test]
fn only_the_latest_24_are_kept() {
    let mut particles = Particles::default();
    for x in 0..30 {
        particles.spawn_for(&Event { dimension: Overworld, at: DVec3::X * f64::from(x), kind: EventKind::Exploded }, 0);
    }
    assert!(particles.figures(0, 0.0).map(|figure| figure.position.x as i32).eq(6..30));
}

#[test]
fn in_play_smoke_lasts_40_ticks_from_its_event() {
    let mut rig = in_world(&Occupant::Local);
    rig.screens.root.host.sim.explode(Overworld, DVec3::new(0.5, 20.0, -9.0), 4.0);
    rig.run(39);
    assert_eq!(shown(&rig).len(), 1);
    rig.run(1);
    assert!(shown(&rig).is_empty());
}

#[test]
fn ticks_that_a_command_runs_age_the_smoke_too() {
    let mut rig = in_world(&Occupant::Local);
    run(&mut rig, "kill; tick 38");
    rig.run(1);
    assert_eq!(shown(&rig).len(), 1);
    run(&mut rig, "tick 1");
    assert!(shown(&rig).is_empty());
}

#[test]
fn a_fall_into_water_splashes_once_and_a_fall_on_land_never() {
    for (floor, expected) in [("water", 1), ("stone", 0)] {
        let mut rig = in_world(&Occupant::Local);
        run(&mut rig, &format!("fill -2 1 -2 2 3 2 {floor}; tp 0.5 6 0.5"));
        let counts = (0..90).map(|_| {
            rig.run(1);
            shown(&rig).len()
        });
        assert_eq!(counts.max(), Some(expected));
    }
}
