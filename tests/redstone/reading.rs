//! What a player is told of a part.

use glam::DVec3;
use tuxel::ui::Status;

use crate::support::circuit::spot;
use crate::support::scene::Scene;

#[test]
fn aiming_at_a_part_shows_its_setting_and_output() {
    let mut scene = Scene::wired(["R--S>*"]);
    let readings =
        [None, Some("power 15"), Some("power 14"), Some("subtract, power 14"), Some("delay 1, on"), Some("on")];
    for (expected, x) in readings.into_iter().zip(0..) {
        let DVec3 { x, y, z } = spot(x, 0).floor_center();
        scene.teleport(x, y + 1.0, z);
        scene.look(0.0, -89.0);
        assert_eq!(Status::of(&scene.sim, scene.id).circuit_state.as_deref(), expected);
    }
}

#[test]
fn the_hud_says_where_the_part_in_hand_will_point() {
    let mut scene = Scene::flat();
    let cases = [
        ("piston", -35.0, Some("at you")),
        ("piston", -60.0, Some("up")),
        ("observer", -35.0, Some("away")),
        ("repeater", -35.0, Some("away")),
        ("hopper", -35.0, Some("down")),
        ("furnace", -35.0, None),
    ];
    for (name, pitch, expected) in cases {
        scene.hold(name, 1);
        scene.look(90.0, pitch);
        assert_eq!(Status::of(&scene.sim, scene.id).pointing, expected, "{name}");
    }
}
