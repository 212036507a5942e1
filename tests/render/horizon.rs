//! The land beyond the chunks.

use std::collections::BTreeMap;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use glam::DVec3;
use tuxel::content::Content;
use tuxel::render::{Camera, HorizonCache, HorizonDetail, HorizonRequest, HorizonTiles, Renderer, View};
use tuxel::screen::Picture;
use tuxel::sim::PlayerId;
use tuxel::space::{ColumnPos, Look};
use tuxel::world::World;
use tuxel::worldgen::{Generator, Terrain};

use crate::render::yard::mean_error;
use crate::support::wait;

fn generator(terrain: Terrain) -> Generator {
    Generator::new(Content::builtin(), 42, terrain).unwrap()
}

/// The columns within `rings` of the start, and a camera above the start.
fn land(generator: &Generator, rings: i32) -> (World, Camera) {
    let (feet, _) = generator.start();
    let mut world = World::new(Content::builtin(), generator.heights());
    for pos in ColumnPos::containing(feet).square(rings) {
        world.insert(pos, generator.column(pos));
    }
    (world, Camera::new(feet + DVec3::Y * 45.0, Look::new(200.0, -22.0)))
}

/// A picture with the chunks up to `distance`, and the horizon from there to `end`.
fn picture(generator: &Generator, world: &World, camera: Camera, distance: f32, end: u32) -> Picture {
    let (camera, mut picture) = (Camera { distance, ..camera }, Picture::new(80, 48, 1.0));
    let (request, mut tiles) = (HorizonRequest::new(camera, end, HorizonDetail::Medium), HorizonTiles::default());
    let areas = request.map_or_else(Vec::new, |request| request.areas_in_sight(camera, &picture));
    tiles.complete(world.content, areas, |area| generator.outline(area));
    let horizon = request.map(|request| tiles.horizon(request));
    Renderer::still(&mut picture, &View { horizon, ..View::new(world, camera) });
    picture
}

#[test]
fn land_looks_the_same_from_afar_as_its_chunks_do() {
    // The classic start is in a snowy forest, where any difference is one of white against dark green.
    for (terrain, limit) in [(Terrain::Natural, 9.0), (Terrain::Classic, 15.0)] {
        let generator = generator(terrain);
        let (world, camera) = land(&generator, 9);
        let [chunks, outline, fog] = [(128.0, 512), (32.0, 512), (32.0, 0)]
            .map(|(distance, end)| picture(&generator, &world, camera, distance, end));
        let (error, without) = (mean_error(&chunks, &outline), mean_error(&chunks, &fog));
        assert!(error < limit && without > 60.0, "{terrain}: {error} {without}");
    }
}

#[test]
fn the_horizon_stands_in_for_chunks_that_have_not_arrived() {
    let generator = generator(Terrain::Flat);
    let ((few, camera), (all, _)) = (land(&generator, 1), land(&generator, 5));
    let [few, all] = [few, all].map(|world| picture(&generator, &world, camera, 64.0, 512));
    assert!(mean_error(&few, &all) < 2.0, "{}", mean_error(&few, &all));
}

#[test]
fn no_sky_shows_through_the_ground_in_any_direction() {
    let generator = generator(Terrain::Flat);
    let (world, start) = land(&generator, 3);
    for (yaw, x) in [(0.0, 0.0), (90.0, 0.0), (45.0, 0.0), (180.0, 16.0 - 1e-9), (270.0, -0.5), (17.0, 3.3)] {
        let camera = Camera { eye: DVec3::new(x, 30.0, 0.0), look: Look::new(yaw, -40.0), ..start };
        let picture = picture(&generator, &world, camera, 32.0, 2048);
        assert!(picture.pixels().iter().all(|pixel| pixel.g > pixel.b), "looking {yaw}");
    }
}

fn requests(xs: &[f64]) -> BTreeMap<PlayerId, HorizonRequest> {
    let request = |x: f64| {
        let camera = Camera::new(DVec3::new(x, 9.0, 0.0), Look::default());
        HorizonRequest::new(camera, 2048, HorizonDetail::Medium).unwrap()
    };
    (0..).map(PlayerId).zip(xs.iter().map(|&x| request(x))).collect()
}

#[test]
fn it_fills_in_from_near_to_far_and_nobody_waits_for_it() {
    let (generator, (permit, permits)) = (generator(Terrain::Flat), mpsc::channel::<()>());
    let mut cache = HorizonCache::new(Content::builtin(), move |area| {
        let _ = permits.recv();
        generator.outline(area)
    });
    let requests = requests(&[0.0]);
    let mut now = Instant::now();
    let mut reach = || {
        now += Duration::from_secs(1);
        cache.update(&requests, now);
        cache.horizon(PlayerId(0)).unwrap().reach
    };
    let mut reaches = vec![reach()];
    assert_eq!(reaches, [0.0], "no tile has been let through");
    wait::until("the horizon is whole", || {
        for _ in 0..20 {
            permit.send(()).unwrap();
        }
        reaches.push(reach());
        reaches.last() == Some(&2048.0)
    });
    drop(permit);
    reaches.dedup();
    assert!(reaches.is_sorted() && reaches.len() >= 3, "{reaches:?}");
}

#[test]
fn players_who_are_near_each_other_share_its_memory() {
    let generator = generator(Terrain::Flat);
    let mut cache = HorizonCache::new(Content::builtin(), move |area| generator.outline(area));
    let mut bytes = |xs: &[f64]| {
        wait::until("the horizon is whole", || {
            cache.update(&requests(xs), Instant::now());
            !cache.is_busy()
        });
        cache.tiles().bytes()
    };
    let (one, near, apart) = (bytes(&[0.0]), bytes(&[0.0, 30.0, -30.0]), bytes(&[0.0, 9000.0]));
    assert!(one < 6_000_000 && near < one * 5 / 4 && apart > one * 7 / 4, "{one} {near} {apart}");
    assert_eq!(bytes(&[]), 0);
}
