//! The map, and the cache that surveys land for it.

use std::sync::mpsc;

use glam::DVec2;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use tuxel::render::map::{MapCache, MapViewport};
use tuxel::screen::{Glyphs, Mode};
use tuxel::space::ColumnPos;
use tuxel::world::World;

use crate::support::columns::air_world;
use crate::support::wait;
use crate::views::scene::{brightness, fill, ground, meadow, rows};

fn sheet(blocks_per_column: f64) -> MapViewport {
    MapViewport { area: Rect::new(0, 0, 9, 3), center: DVec2::splat(8.5), blocks_per_column }
}

fn survey(atlas: &mut MapCache, world: &World, sheet: MapViewport) {
    wait::until("the survey to end", || {
        atlas.update(world, Some(sheet));
        !atlas.is_busy()
    });
}

fn draw(atlas: &MapCache, glyphs: Glyphs) -> Buffer {
    let mut buffer = Buffer::empty(sheet(1.0).area);
    atlas.draw(&mut buffer, Mode { glyphs, ..Mode::default() });
    buffer
}

fn text(atlas: &MapCache) -> Vec<String> {
    rows(&draw(atlas, Glyphs::Ascii), Cell::symbol)
}

#[test]
fn loaded_land_shows_at_once_and_the_rest_when_it_has_been_surveyed() {
    let (world, (go, held)) = (meadow(ColumnPos::default()), mpsc::channel::<()>());
    let mut atlas = MapCache::new(move |_| {
        let released = held.recv_timeout(wait::TIMEOUT);
        assert_eq!(
            released,
            Err(mpsc::RecvTimeoutError::Disconnected),
            "gave up waiting for the test to let the survey go"
        );
        Some(ground("water"))
    });
    assert!(atlas.update(&world, Some(sheet(16.0))) && atlas.is_busy());
    assert_eq!(text(&atlas), ["         ", "   ...   ", "         "]);
    drop(go);
    survey(&mut atlas, &world, sheet(16.0));
    assert_eq!(text(&atlas), ["~~~~~~~~~", "~~~...~~~", "~~~~~~~~~"]);
    assert!(!atlas.update(&world, Some(sheet(16.0))));
}

#[test]
fn a_change_shows_with_light_on_one_side_and_shadow_on_the_other() {
    let (mut world, mut atlas) = (meadow(ColumnPos::default()), MapCache::new(|_| None));
    survey(&mut atlas, &world, sheet(1.0));
    fill(&mut world, [8, 4, 0], [9, 6, 15], "stone");
    assert!(atlas.update(&world, Some(sheet(1.0))));
    assert_eq!(text(&atlas)[1], "....##...");
    let buffer = draw(&atlas, Glyphs::Half);
    let [lit, top, shadow, level] = [4, 5, 6, 7].map(|x| brightness(buffer[(x, 1)].fg));
    assert!(lit > top && shadow < level && buffer[(0, 0)].symbol() == "▀");
}

#[test]
fn panning_far_takes_no_more_memory() {
    let (world, chunk) = (meadow(ColumnPos::default()), ground("sand"));
    let mut atlas = MapCache::new(move |_| Some(chunk.clone()));
    for east in 0..30 {
        let center = DVec2::new(f64::from(east) * 500.0, 0.0);
        survey(&mut atlas, &world, MapViewport { area: Rect::new(0, 0, 300, 80), center, blocks_per_column: 1.0 });
        assert!((1..6 << 20).contains(&atlas.bytes()));
    }
    atlas.update(&world, None);
    assert_eq!(atlas.bytes(), 0);
}

#[test]
fn higher_land_is_paler_from_the_bottom_of_the_world_to_the_top_and_never_white() {
    let shades = [-64, 0, 62, 100, 200, 319].map(|y| {
        let (mut world, mut atlas) = (air_world([ColumnPos::default()]), MapCache::new(|_| None));
        fill(&mut world, [0, y, 0], [15, y, 15], "sand");
        survey(&mut atlas, &world, sheet(1.0));
        brightness(draw(&atlas, Glyphs::Half)[(4, 1)].fg)
    });
    assert!(shades.is_sorted_by(|a, b| a < b) && shades[0] > 100 && shades[5] < 255, "{shades:?}");
}
