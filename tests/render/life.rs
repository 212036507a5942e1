//! Coloured light, mist, storms, fireflies, smoke and clouds.

use tuxel::render::{SkyView, View};
use tuxel::screen::{Picture, Rgb};
use tuxel::space::ColumnPos;

use crate::render::yard::{Yard, differences, draw, ground_luma, mean_error, middle};

const MIDNIGHT: SkyView = SkyView::clear(0.75);

fn under(sky: SkyView, view: View) -> Picture {
    draw(&View { sky, ..view })
}

#[test]
fn torches_are_warm_lava_is_red_and_soul_fire_and_sea_lanterns_are_cold() {
    let [torch, lava, soul_fire, sea_lantern] = ["torch", "lava", "soul_fire", "sea_lantern"].map(|name| {
        let mut yard = Yard::new();
        yard.fill([-6, 8, -6], [6, 12, 6], "paving").fill([-5, 8, -5], [5, 11, 5], "air");
        yard.fill_with([3, 8, 0], [3, 8, 0], name);
        let Rgb { r, g, b } = middle(&draw(&yard.view([0.5, 10.0, 0.5], 0.0, -90.0)));
        [g, b].map(|channel| f32::from(channel) / f32::from(r))
    });
    assert!(torch[1] < torch[0] && torch[0] < 0.95 && lava[0] < torch[0] - 0.1, "{torch:?} {lava:?}");
    assert!(soul_fire[1] > 1.1 && sea_lantern[1] > 1.1, "{soul_fire:?} {sea_lantern:?}");
}

#[test]
fn at_dawn_mist_lies_in_the_low_land() {
    let veiled = |height: i32, time: f32| {
        let seen = |name: &str| {
            let mut yard = Yard::new();
            yard.fill([-3, height, -30], [3, height + 3, -30], name);
            middle(&under(SkyView::clear(time), yard.view([0.5, f64::from(height) + 2.0, 0.5], 0.0, 0.0)))
        };
        seen("red").squared_error(seen("green"))
    };
    let sea = Yard::new().world.heights().sea_level();
    let [low, high] = [sea, sea + 30].map(|height| veiled(height, 0.0) as f32 / veiled(height, 0.5) as f32);
    assert!(low < 0.8 && high > 0.95, "{low} {high}");
}

#[test]
fn a_storm_is_darker_than_rain_and_flashes_now_and_then_without_flicker() {
    let yard = Yard::at(ColumnPos::default(), "desert");
    let lumas = |storm: f32| -> Vec<usize> {
        let sky = |step: u32| SkyView { rain: 1.0, storm, seconds: f64::from(step) / 8.0, ..SkyView::clear(0.25) };
        (0..144).map(|step| ground_luma(&under(sky(step), yard.standing()))).collect()
    };
    let flashes = |lumas: &[usize]| lumas.windows(2).filter(|pair| pair[1] > pair[0] + 3).count();
    let (rain, storm) = (lumas(0.0), lumas(1.0));
    assert_eq!((flashes(&rain), flashes(&storm)), (0, 3));
    assert!(storm.iter().min().unwrap() + 10 < rain[0]);
}

#[test]
fn fireflies_come_out_over_grass_on_dry_nights() {
    let count = |biome: &str, ground: &str, sky: SkyView| {
        let mut yard = Yard::at(ColumnPos::default(), biome);
        yard.fill_with([-30, 7, -30], [30, 7, 5], ground);
        under(sky, yard.standing())
            .pixels()
            .iter()
            .filter(|pixel| pixel.g > 170 && pixel.g > pixel.b.saturating_add(90) && pixel.r > 150)
            .count()
    };
    assert!(count("plains", "grass_block", MIDNIGHT) >= 2);
    let none = [
        count("plains", "grass_block", SkyView::clear(0.25)),
        count("plains", "grass_block", SkyView { rain: 1.0, ..MIDNIGHT }),
        count("plains", "stone", MIDNIGHT),
        count("snowy_plains", "grass_block", MIDNIGHT),
    ];
    assert_eq!(none, [0; 4]);
}

#[test]
fn smoke_rises_from_a_fire_that_is_lit() {
    let moves = |name: &str| {
        let mut yard = Yard::new();
        yard.fill([-30, 8, -9], [30, 30, -9], "red");
        yard.fill_with([0, 8, -6], [0, 8, -6], name);
        let sky = |seconds| SkyView { seconds, ..SkyView::default() };
        differences(&under(sky(0.0), yard.standing()), &under(sky(0.3), yard.standing()))
    };
    let counts = ["campfire", "furnace[lit=true]", "campfire[lit=false]", "furnace"].map(moves);
    assert_eq!(counts.map(|count| count > 20), [true, true, false, false], "{counts:?}");
}

#[test]
fn from_a_peak_the_clouds_are_below() {
    let yard = Yard::new();
    let whites = |height: i32, pitch: f64| {
        let eye = [0.5, f64::from(yard.world.heights().sea_level() + height), 0.5];
        under(SkyView::clear(0.25), yard.view(eye, 180.0, pitch))
            .pixels()
            .iter()
            .filter(|pixel| pixel.r > 195 && pixel.b > 225)
            .count()
    };
    assert!(whites(60, 37.0) > 500 && whites(150, -37.0) > 500, "{} {}", whites(60, 37.0), whites(150, -37.0));
    let above = |seconds| under(SkyView { seconds, ..SkyView::clear(0.25) }, yard.view([0.5, 300.0, 0.5], 0.0, 37.0));
    assert_eq!(mean_error(&above(0.0), &above(500.0)), 0.0, "nothing drifts overhead");
}
