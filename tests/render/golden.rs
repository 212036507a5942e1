//! Pictures against those in `golden/`. With `TUXEL_BLESS=1` they are written anew: look at them before committing.

use std::path::Path;

use tuxel::render::{Figure, Hand, Hurt, SkyView, Target, View};
use tuxel::space::{BlockPos, Region};

use crate::render::yard::{Yard, differences, draw, dummy};
use crate::support::pictures;

#[track_caller]
fn assert_golden(name: &str, view: &View) {
    let (path, picture) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/render/golden/{name}.png")), draw(view));
    if std::env::var_os("TUXEL_BLESS").is_some() {
        picture.save(&path).unwrap();
    }
    let golden = pictures::load(&path);
    // Sines differ in their last digit between platforms, which may move an edge.
    let count = differences(&picture, &golden);
    assert!(count <= 15, "{count} pixels differ from {}", path.display());
}

fn hour(view: View<'_>, time: f32, rain: f32) -> View<'_> {
    View { sky: SkyView { rain, seconds: 7.0, ..SkyView::clear(time) }, ..view }
}

#[test]
fn every_model_at_each_hour() {
    let yard = Yard::new().furnished();
    let view = yard.view([0.4, 10.1, 1.3], 8.0, -12.0);
    assert_golden("noon", &hour(view, 0.25, 0.0));
    assert_golden("night", &hour(view, 0.7, 0.0));
    assert_golden("rain", &hour(view, 0.2, 1.0));
    assert_golden("dawn", &hour(yard.view([0.4, 9.1, 1.3], 80.0, 0.0), 0.03, 0.0));
    assert_golden("under-water", &yard.view([3.4, 6.3, 3.5], -10.0, 20.0));
    assert_golden("from-above", &yard.view([0.4, 20.0, -3.3], 25.0, -80.0));
}

#[test]
fn all_that_lies_over_the_land() {
    let yard = Yard::new().furnished();
    let letter = yard.world.content.parse_state("test_letter").unwrap();
    let figures =
        [Figure { yaw: 30.0, ..dummy([-2.5, 8.0, -5.5]) }, Figure::block([2.5, 8.5, -2.0].into(), letter, 0.6)];
    let view = View {
        figures: &figures,
        target: Some(Target { pos: BlockPos::new(0, 7, -2), progress: 0.6 }),
        ghosts: &[(BlockPos::new(-2, 8, -2), letter)],
        selection: Some(Region::between(BlockPos::new(2, 8, -9), BlockPos::new(5, 11, -7))),
        hand: Some(Hand { item: letter.block.item(), swing: 0.0 }),
        hurt: Some(Hurt { strength: 0.6, yaw: Some(270.0) }),
        crosshair: Some(View::MIDDLE),
        ..yard.view([0.4, 10.1, 1.3], 8.0, -18.0)
    };
    assert_golden("overlays", &view);
}
