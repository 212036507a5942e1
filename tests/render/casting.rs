//! The sweep against a plain walk for each ray, and both against geometry.

use glam::DVec3;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tuxel::render::{Camera, Method, Renderer, View};
use tuxel::screen::Picture;
use tuxel::space::{BlockPos, ColumnPos, GridWalk, Look};

use crate::render::yard::{Yard, differences, draw};
use crate::support::countryside::countryside;

fn any_look(rng: &mut ChaCha8Rng) -> Look {
    let pitch = [0.0, 90.0, -90.0, rng.random_range(-90.0..90.0), rng.random_range(-40.0..20.0)];
    Look::new(
        [45.0, 0.0, rng.random_range(0.0..360.0), rng.random_range(0.0..360.0)][rng.random_range(0..4)],
        pitch[rng.random_range(0..5)],
    )
}

/// Mostly near the ground or the floor of a chunk. The chunks from y 192 to 255 stay absent.
fn any_height(rng: &mut ChaCha8Rng) -> i32 {
    let range = [0..64, 0..64, 56..72, 120..136, 310..320][rng.random_range(0..5)].clone();
    rng.random_range(range)
}

/// Two pictures may differ only where a ray passes within rounding of an edge.
#[track_caller]
fn assert_methods_agree(view: &View, width: usize, height: usize) {
    let [fast, plain] = [Method::Sweep, Method::Plain].map(|method| {
        let mut picture = Picture::new(width, height, 1.0);
        Renderer::with_method(method).draw(&mut picture, view);
        picture
    });
    let count = differences(&fast, &plain);
    assert!(count <= 2 + width * height / 1000, "{count} pixels differ from {:?}", view.camera);
}

#[test]
fn the_sweep_matches_the_plain_walk_in_natural_land() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for seed in [1, 2, 42] {
        let (world, start) = countryside(seed, 64);
        for _ in 0..20 {
            let eye = start.eye + DVec3::new(rng.random_range(-30.0..30.0), 0.0, rng.random_range(-30.0..30.0));
            let camera = Camera {
                eye: eye + DVec3::Y * rng.random_range(-130.0..90.0_f64) * rng.random::<f64>(),
                look: any_look(&mut rng),
                ..start
            };
            assert_methods_agree(&View::new(&world, camera), 96, 70);
        }
    }
}

#[test]
fn the_sweep_matches_the_plain_walk_among_every_block_there_is() {
    let (mut yard, mut rng) = (Yard::new(), ChaCha8Rng::seed_from_u64(2));
    yard.fill([-20, 8, -20], [0, 63, 0], "water").fill([-20, 64, -20], [-8, 70, 0], "water");
    yard.fill([-4, 120, -4], [12, 127, 12], "water").fill([-9, 316, -9], [3, 319, 3], "water");
    yard.world.remove(ColumnPos::new(1, 1));
    let blocks = yard.world.content.blocks();
    yard.world.edit(|edit| {
        for _ in 0..18_000 {
            let states = blocks[rng.random_range(0..blocks.len())].states();
            let pos = BlockPos::new(rng.random_range(-24..24), any_height(&mut rng), rng.random_range(-24..24));
            edit.set(pos, &states[rng.random_range(0..states.len())]);
        }
    });
    for _ in 0..120 {
        let (look, height) = (any_look(&mut rng), f64::from(any_height(&mut rng)) + rng.random_range(-9.0..9.0));
        let eye = [rng.random_range(-20.0..20.0), height, rng.random_range(-20.0..20.0)];
        assert_methods_agree(&yard.view(eye, look.yaw, look.pitch), 64, 40);
    }
}

#[test]
fn every_pixel_shows_what_a_ray_through_it_meets() {
    let (mut yard, mut rng) = (Yard::new(), ChaCha8Rng::seed_from_u64(3));
    yard.fill([-12, 7, -12], [12, 7, 12], "green");
    for _ in 0..300 {
        let pos = [rng.random_range(-9..9), rng.random_range(8..24), rng.random_range(-9..9)];
        yard.fill(pos, pos, "red");
    }
    yard.fill([0, 14, 0], [0, 14, 0], "air");
    let red = yard.world.content.parse_state("test_red").unwrap();
    for round in 0..16 {
        let (look, aspect) = (any_look(&mut rng), [1.0, 0.5][round % 2]);
        let view = yard.view([0.31, 14.57, 0.43], look.yaw, look.pitch);
        let mut picture = Picture::new(81 + round, 70, aspect);
        Renderer::default().draw(&mut picture, &view);
        let tall = 2.0 * 35f64.to_radians().tan() / 70.0;
        let meets_red = |x: f64, y: usize| {
            let across = (x + 0.5 - picture.width() as f64 / 2.0) * tall * f64::from(aspect);
            let way = look.direction()
                + look.right() * across
                + look.right().cross(look.direction()) * (34.5 - y as f64) * tall;
            let mut states = GridWalk::new(view.camera.eye, way).take(45).map(|crossing| yard.world.get(crossing.pos));
            states.find(|state| !state.is_air()) == Some(red)
        };
        let wrong = picture.pixels().iter().enumerate().filter(|&(index, pixel)| {
            let (x, y) = ((index % picture.width()) as f64, index / picture.width());
            let is_red = pixel.r > pixel.g.max(pixel.b).saturating_add(10);
            let slack = if look.pitch == 0.0 { 0.001 } else { 0.5 };
            [0.0, -1.0, 1.0, -0.5, 0.5].iter().all(|part| meets_red(x + part * slack, y) != is_red)
        });
        let wrong = wrong.count();
        assert!(wrong <= 3, "{wrong} pixels are wrong looking {look:?}");
    }
}

#[test]
fn a_billion_blocks_out_looks_like_home() {
    // The clouds and the grain of blocks repeat every 80 chunks.
    let (home, far) =
        (Yard::new().furnished(), Yard::at(ColumnPos::new(62_500_000, -62_500_000), "plains").furnished());
    let [home, far] = [&home, &far].map(|yard| draw(&yard.view([0.25, 10.5, 2.75], 10.0, -15.0)));
    assert_eq!(differences(&home, &far), 0);
}

#[test]
fn any_size_and_any_place_fills_every_pixel() {
    let yard = Yard::new().furnished();
    for (width, height) in [(1, 1), (1, 2), (2, 1), (3, 130), (1000, 2), (65, 65), (420, 300)] {
        for (eye, pitch) in
            [([0.0, 9.0, 0.0], 0.0), ([0.5, 9.6, 0.5], -90.0), ([-1e-9, 1e9, 16.0], -70.0), ([900.0, -50.0, 0.0], 90.0)]
        {
            let mut view = yard.view(eye, 0.0, pitch);
            view.crosshair = Some(View::MIDDLE);
            view.sky.rain = 0.5;
            view.camera.field_of_view = if width == 3 { 110.0 } else { 30.0 };
            let mut picture = Picture::new(width, height, 1.0);
            assert!(Renderer::default().draw(&mut picture, &view));
            assert!(picture.pixels().iter().all(|pixel| pixel.luma() > 0), "{width}x{height} from {eye:?}");
        }
    }
}

/// A server draws its seats on rayon's threads, and each large picture asks for further threads.
#[test]
fn large_pictures_can_be_drawn_from_many_threads_at_once() {
    let yard = Yard::new().furnished();
    let draw_large = || {
        let mut picture = Picture::new(480, 270, 1.0);
        Renderer::default().draw(&mut picture, &yard.standing());
        picture
    };
    let expected = draw_large();
    rayon::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|_| assert!(draw_large() == expected));
        }
    });
}
