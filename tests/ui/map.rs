//! The map screen and the small map.

use glam::DVec2;
use tuxel::render::map::MapViewport;
use tuxel::space::BlockPos;
use tuxel::term::{Key, MouseAction, MouseButton};
use tuxel::ui::{Backdrop, Reply, Request};

use crate::ui::rig::Rig;

fn backdrop(rig: &mut Rig) -> Backdrop {
    let window = rig.window;
    rig.with_scene(|ui, scene, _| ui.backdrop(window, scene))
}

fn view(rig: &mut Rig) -> MapViewport {
    let Backdrop::Map(view) = backdrop(rig) else { panic!("the map is not open") };
    view
}

#[test]
fn it_shows_the_player_the_start_and_markers_with_far_ones_on_the_edge() {
    let mut rig = Rig::new();
    (rig.position.x, rig.look.yaw) = (40.5, 90.0);
    rig.markers = vec![("Mine".into(), BlockPos::new(60, 4, -20)), ("Sea".into(), BlockPos::new(40, 4, 900))];
    rig.type_text("m");
    assert_eq!(rig.find("→ You"), Some((40, 12)));
    assert_eq!(rig.find("S Start"), Some((20, 12)));
    assert_eq!(rig.find("* Mine"), Some((50, 7)));
    assert_eq!(rig.find("* Sea 900"), Some((40, 22)));
}

#[test]
fn it_pans_and_zooms_by_keys_and_mouse() {
    let mut rig = Rig::new();
    rig.type_text("md+");
    rig.tap(Key::Up);
    assert_eq!((view(&mut rig).center, view(&mut rig).blocks_per_column), (DVec2::new(8.5, -3.5), 1.0));
    rig.mouse(MouseAction::WheelDown, 0, 0);
    rig.mouse(MouseAction::Press(MouseButton::Left), 30, 10);
    rig.mouse(MouseAction::Drag(MouseButton::Left), 40, 11);
    assert_eq!(view(&mut rig).center, DVec2::new(-11.5, -7.5));
    rig.type_text(" ");
    assert_eq!(view(&mut rig).center, DVec2::new(0.5, 0.5));
}

#[test]
fn markers_are_named_and_removed_at_the_cursor() {
    let mut rig = Rig::new();
    rig.type_text("md\nmy farm\n");
    let at = BlockPos::new(8, 4, 0);
    assert_eq!(rig.requests, [Request::AddMarker { name: "my farm".into(), at }]);
    rig.markers.push(("my farm".into(), at));
    rig.reply(Reply::Done);
    rig.tap(Key::Delete);
    assert_eq!(rig.requests[1], Request::RemoveMarker("my farm".into()));
}

#[test]
fn n_keeps_a_small_map_in_the_hud() {
    let mut rig = Rig::new();
    rig.type_text("n");
    let Backdrop::World { minimap: Some(map), .. } = backdrop(&mut rig) else { panic!("no small map") };
    assert_eq!(rig.find("↑"), Some((map.middle().x, map.middle().y)));
    assert!(matches!(rig.requests[..], [Request::Configure(_)]));
}
