//! What the surface of water shows.

use tuxel::render::{Effects, SkyView, View};
use tuxel::screen::Rgb;

use crate::render::yard::{Yard, draw, middle};

fn lake() -> Yard {
    let mut yard = Yard::new();
    yard.fill([-46, 2, -46], [46, 7, 46], "water");
    yard
}

#[test]
fn the_shore_is_mirrored_as_far_below_the_waterline_as_it_rises_above() {
    let mut yard = lake();
    yard.fill([-4, 8, -21], [4, 13, -21], "red");
    for pitch in [0.0_f64, -15.0] {
        let view = yard.view([0.5, 9.62, 0.5], 0.0, pitch);
        let (with, without) =
            (draw(&view), draw(&View { effects: Effects { reflections: false, ..Effects::ALL }, ..view }));
        let is_mirrored = |x: usize, y: usize| {
            let (with, without) = (with.row(y)[x], without.row(y)[x]);
            i32::from(with.r) - i32::from(with.b) > i32::from(without.r) - i32::from(without.b) + 20
        };
        let rows: Vec<_> = (0..90).filter(|&y| is_mirrored(80, y)).collect();
        // The row that shows a height 20.5 blocks ahead.
        let row_of = |height: f64| {
            45.0 - (((height - 9.62) / 20.5).atan() - pitch.to_radians()).tan() / 35_f64.to_radians().tan() * 45.0
        };
        let (first, last) = (rows[0] as f64, rows[rows.len() - 1] as f64 + 1.0);
        assert!((first - row_of(7.9)).abs() < 1.5 && (last - row_of(1.8)).abs() < 1.5, "{pitch}: {rows:?}");
        assert!((0..90).all(|y| !is_mirrored(20, y)));
    }
}

#[test]
fn it_glitters_under_a_low_sun_alone() {
    let yard = lake();
    let brightest = |time: f32, yaw: f64| {
        let picture = draw(&View { sky: SkyView::clear(time), ..yard.view([0.5, 9.62, 0.5], yaw, 0.0) });
        picture.pixels()[52 * 160..].iter().filter(|pixel| pixel.r > 215).count()
    };
    let [towards, away, noon] = [brightest(0.47, 265.0), brightest(0.47, 85.0), brightest(0.25, 180.0)];
    assert!(towards > 20 && away == 0 && noon == 0, "{towards} {away} {noon}");
}

#[test]
fn deeper_water_is_darker() {
    let lumas = [7, 5, 1].map(|bed| {
        let mut yard = Yard::new();
        yard.fill([-9, bed, -9], [9, 7, 9], "water");
        middle(&draw(&yard.view([0.5, 12.0, 0.5], 0.0, -70.0))).luma()
    });
    assert!(lumas.is_sorted_by(|shallow, deep| *shallow > deep + 8), "{lumas:?}");
}

#[test]
fn what_flows_slopes_down_without_steps() {
    let mut yard = Yard::new();
    for level in 0..8 {
        yard.fill([level - 4, 8, -6], [level - 4, 8, -4], &format!("lava[level={level}]"));
    }
    let picture = draw(&yard.view([0.0, 8.05, 0.5], 0.0, 0.0));
    let is_lava = |pixel: Rgb| pixel.r > pixel.b.saturating_add(60);
    // The part of the picture that shows the blocks from x -2 to 3.
    let tops: Vec<_> = (45..135).map(|x| (0..90).find(|&y| is_lava(picture.row(y)[x])).unwrap()).collect();
    assert!(tops.is_sorted_by(|left, right| (0..=1).contains(&(*right as i32 - *left as i32))), "{tops:?}");
    assert!(tops[89] > tops[0] + 7, "{tops:?}");
}

#[test]
fn a_waterlogged_block_shows_its_water_and_itself() {
    let seen = |block: &str| {
        let mut yard = Yard::new();
        yard.fill_with([-9, 8, -9], [9, 8, 9], block);
        middle(&draw(&yard.view([0.5, 12.0, 0.5], 0.0, -70.0)))
    };
    let blueness = |pixel: Rgb| i32::from(pixel.b) - i32::from(pixel.r);
    let [dry, wet, dark] =
        ["birch_slab", "birch_slab[waterlogged=true]", "blackstone_slab[waterlogged=true]"].map(seen);
    assert!(blueness(wet) > blueness(dry) + 30 && wet.luma() > dark.luma() + 20, "{dry:?} {wet:?} {dark:?}");
}
