//! How much a moving picture shimmers, against a reference with sixteen samples in each pixel.
//!
//! A picture's error is its difference from the reference. Shimmer is the root mean square of the change in that error
//! from one frame to the next, in levels of 255. The baseline casts every frame afresh, with one sample in each pixel.

#[path = "../tests/support/countryside.rs"]
mod countryside;

use glam::{DVec3, Vec3};
use tuxel::render::{Camera, Renderer, View};
use tuxel::screen::Picture;
use tuxel::world::World;

use crate::countryside::countryside;

const SEEDS: [i64; 3] = [42, 1, 2];
/// The reference has this many samples along each side of a pixel.
const SUPERSAMPLING: usize = 4;
const WARM_UP_FRAMES: u32 = 8;
const FRAMES: u32 = 24;
/// The name of each movement, and its degrees and blocks a frame.
const MOVEMENTS: [(&str, f64, f64); 3] = [("turning slowly", 0.4, 0.0), ("turning", 3.0, 0.0), ("walking", 0.0, 0.072)];

fn colors(picture: &Picture) -> Vec<Vec3> {
    picture.pixels().iter().map(|pixel| Vec3::new(pixel.r.into(), pixel.g.into(), pixel.b.into())).collect()
}

fn fresh(view: &View, width: usize, height: usize) -> Vec<Vec3> {
    let mut picture = Picture::new(width, height, 1.0);
    Renderer::default().draw(&mut picture, view);
    colors(&picture)
}

fn reference(view: &View, width: usize, height: usize) -> Vec<Vec3> {
    let mut means = vec![Vec3::ZERO; width * height];
    for (index, color) in fresh(view, width * SUPERSAMPLING, height * SUPERSAMPLING).into_iter().enumerate() {
        let (x, y) = (index % (width * SUPERSAMPLING), index / (width * SUPERSAMPLING));
        means[y / SUPERSAMPLING * width + x / SUPERSAMPLING] += color / SUPERSAMPLING.pow(2) as f32;
    }
    means
}

fn difference(a: &[Vec3], b: &[Vec3]) -> Vec<Vec3> {
    a.iter().zip(b).map(|(a, b)| a - b).collect()
}

fn mean_square(values: &[Vec3]) -> f32 {
    values.iter().map(|value| value.length_squared()).sum::<f32>() / (3 * values.len()) as f32
}

/// The mean square of the error's change and of the error itself, for the baseline and then for the game.
fn measure(world: &World, start: Camera, (width, height): (usize, usize), degrees: f64, blocks: f64) -> [[f32; 2]; 2] {
    let (mut renderer, mut picture) = (Renderer::default(), Picture::new(width, height, 1.0));
    let (mut sums, mut last_errors) = ([[0.0; 2]; 2], [Vec::new(), Vec::new()]);
    for frame in 0..WARM_UP_FRAMES + FRAMES {
        let eye: DVec3 = start.eye + start.look.forward() * blocks * f64::from(frame);
        let view = View::new(world, Camera { eye, look: start.look.turned(degrees * f64::from(frame), 0.0), ..start });
        renderer.draw(&mut picture, &view);
        let reference = reference(&view, width, height);
        for (index, shown) in [fresh(&view, width, height), colors(&picture)].iter().enumerate() {
            let error = difference(shown, &reference);
            if frame >= WARM_UP_FRAMES {
                sums[index][0] += mean_square(&difference(&error, &last_errors[index])) / FRAMES as f32;
                sums[index][1] += mean_square(&error) / FRAMES as f32;
            }
            last_errors[index] = error;
        }
    }
    sums
}

fn main() {
    let lands = SEEDS.map(|seed| countryside(seed, 128));
    println!("pixels   movement        shimmer: baseline   tuxel   error: baseline   tuxel");
    for size @ (width, height) in [(80, 48), (200, 100)] {
        let over_seeds = |squares: [f32; SEEDS.len()]| (squares.iter().sum::<f32>() / SEEDS.len() as f32).sqrt();
        for (name, degrees, blocks) in MOVEMENTS {
            let sums = lands.each_ref().map(|(world, start)| measure(world, *start, size, degrees, blocks));
            let [a, b, c, d] =
                [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(who, what)| over_seeds(sums.map(|sums| sums[who][what])));
            println!("{width:3}x{height:<3}  {name:16}{a:17.2}{b:8.2}{c:18.2}{d:8.2}");
        }
        let errors = lands.each_ref().map(|(world, start)| {
            let (view, mut picture) = (View::new(world, *start), Picture::new(width, height, 1.0));
            Renderer::still(&mut picture, &view);
            let reference = reference(&view, width, height);
            [fresh(&view, width, height), colors(&picture)].map(|shown| mean_square(&difference(&shown, &reference)))
        });
        let [before, after] = [0, 1].map(|who| over_seeds(errors.map(|errors| errors[who])));
        println!("{width:3}x{height:<3}  {:41}{before:18.2}{after:8.2}", "still");
    }
}
