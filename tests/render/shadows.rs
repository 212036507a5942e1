//! The shadows of blocks, clouds and figures.

use glam::DVec3;
use tuxel::render::{Effects, Figure, FigureShadow, Renderer, SkyView, View};
use tuxel::screen::Picture;

use crate::render::yard::{Yard, differences, draw, dummy, middle};

const MORNING: f32 = 0.12;
const AFTERNOON: f32 = 0.38;
/// The moon is where the sun was in the morning.
const EVENING: f32 = 0.62;

/// A view straight down at the paving at `x`, `z`.
fn over(yard: &Yard, x: f64, z: f64, time: f32) -> View<'_> {
    View { sky: SkyView::clear(time), ..yard.view([x, 10.5, z], 0.0, -90.0) }
}

/// The paving's brightness at `x`, `z`, as a share of what it is in an empty yard.
fn light(yard: &Yard, x: f64, z: f64, time: f32) -> f32 {
    let luma = |yard: &Yard| f32::from(middle(&draw(&over(yard, x, z, time))).luma());
    luma(yard) / luma(&Yard::new())
}

fn walled(block: &str) -> Yard {
    let mut yard = Yard::new();
    yard.fill([0, 8, -12], [0, 13, 12], block);
    yard
}

#[test]
fn a_shadow_falls_away_from_the_sun_or_the_moon() {
    let yard = walled("paving");
    for (time, shaded_side) in [(MORNING, -1.0), (AFTERNOON, 1.0), (EVENING, -1.0)] {
        let [near, far, sunny] = [3.0, 12.0, -3.0].map(|out| light(&yard, 0.5 + out * shaded_side, 0.5, time));
        assert!(near < 0.85 && far == 1.0 && sunny == 1.0, "at {time}: {near} {far} {sunny}");
    }
}

#[test]
fn leaves_and_steps_cast_shadows_and_glass_water_and_flowers_none() {
    let casts = ["leaves", "steps", "glass", "water", "flower"].map(|name| {
        let mut yard = Yard::new();
        yard.fill([0, 8, -12], [1, 13, 12], name);
        light(&yard, -2.5, 0.5, MORNING) < 0.85
    });
    assert_eq!(casts, [true, true, false, false, false]);
}

#[test]
fn the_edge_of_a_shadow_lies_where_geometry_puts_it() {
    // The sun is 43.2 degrees along a path that leans 0.45 radians to the south, and the wall is 6 high.
    let (height, east) = (f64::from(MORNING) * std::f64::consts::TAU).sin_cos();
    let edge = -6.0 * east / (height * 0.45_f64.cos());
    let yard = walled("paving");
    let [inside, outside] = [0.25, -0.25].map(|step| light(&yard, edge + step, 0.5, MORNING));
    assert!(inside < 0.85 && outside > 0.98, "{inside} {outside}");
}

#[test]
fn a_shadow_reaches_across_chunks_and_down_from_a_higher_chunk() {
    let mut yard = Yard::new();
    yard.fill([-6, 66, 20], [6, 66, 36], "paving");
    assert!(light(&yard, 0.5, 0.5, 0.25) < 0.85);
}

#[test]
fn there_are_no_shadows_in_rain_or_with_effects_off() {
    let (walled, open) = (walled("paving"), Yard::new());
    let changes: [fn(View) -> View; 2] = [
        |view| View { effects: Effects::NONE, ..view },
        |view| View { sky: SkyView { rain: 1.0, ..view.sky }, ..view },
    ];
    for change in changes {
        let [walled, open] = [&walled, &open].map(|yard| middle(&draw(&change(over(yard, -3.5, 0.5, MORNING)))));
        assert_eq!(walled, open);
    }
}

#[test]
fn the_shadows_of_clouds_drift_over_the_ground() {
    let yard = Yard::new();
    let lumas = (0..64).map(|step| {
        let view = over(&yard, 0.5, 0.5, 0.25);
        middle(&draw(&View { sky: SkyView { seconds: f64::from(step) * 40.0, ..view.sky }, ..view })).luma()
    });
    let lumas: Vec<_> = lumas.map(f32::from).collect();
    let brightest = lumas.iter().copied().fold(0.0, f32::max);
    let shaded = lumas.iter().filter(|&&luma| luma < 0.88 * brightest).count();
    assert!((2..32).contains(&shaded), "{lumas:?}");
}

#[test]
fn a_figure_stands_on_a_shadow_that_fades_as_it_rises() {
    let yard = Yard::new();
    let darkened = |height: f64| {
        let bare = Figure { boxes: Vec::new(), ..dummy([0.5, height, -4.5]) };
        let figures = [Figure { shadow: Some(FigureShadow { width: 0.6, height: 1.8 }), ..bare }];
        let mut pictures = [Picture::new(80, 48, 1.0), Picture::new(80, 48, 1.0)];
        Renderer::default().draw(&mut pictures[0], &yard.standing());
        Renderer::default().draw(&mut pictures[1], &View { figures: &figures, ..yard.standing() });
        let pairs = pictures[0].pixels().iter().zip(pictures[1].pixels());
        pairs.map(|(bare, shaded)| u32::from(bare.luma() - shaded.luma())).sum::<u32>()
    };
    let [standing, jumping, flying] = [8.0, 10.0, 14.0].map(darkened);
    assert!(
        standing > 600 && jumping < standing * 2 / 3 && jumping > 0 && flying == 0,
        "{standing} {jumping} {flying}"
    );

    let view = over(&yard, 0.5, 0.5, 0.25);
    let own_shadow = Some((DVec3::new(0.5, 8.0, 0.5), FigureShadow { width: 0.6, height: 1.8 }));
    assert!(differences(&draw(&view), &draw(&View { own_shadow, ..view })) > 300);
}
