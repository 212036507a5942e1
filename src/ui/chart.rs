//! What the map and the small map have in common: the places that are marked on them.

use glam::{DVec2, Vec3Swizzles};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;
use ratatui::text::Line;

use super::Scene;
use super::widgets::{text, theme};
use crate::render::map::MapViewport;

/// No land has this colour.
const OTHER_PLAYER: Color = Color::Rgb(236, 150, 255);

/// A place worth marking.
pub struct Place<'a> {
    pub name: &'a str,
    pub at: DVec2,
    pub symbol: char,
    pub color: Color,
    /// It is a marker that the player named.
    pub removable: bool,
}

/// Marks every place, the player last. One that is out of sight is marked on the edge.
pub fn mark_places(buffer: &mut Buffer, sheet: MapViewport, scene: &Scene, named: bool) {
    let places = places(scene);
    let mut taken: Vec<Rect> =
        places.iter().map(|place| Rect::from((sheet.cell_of(place.at).0, (1, 1).into()))).collect();
    for place in places.iter().filter(|_| named) {
        let (cell, in_sight) = sheet.cell_of(place.at);
        let distance = place.at.distance(sheet.center);
        let name = if in_sight { format!(" {} ", place.name) } else { format!(" {} {distance:.0} ", place.name) };
        let label = Line::styled(name, place.color);
        let width = text::width_of(&label);
        let sides = [Some(cell.x + 1), cell.x.checked_sub(width)].into_iter().flatten();
        let is_free =
            |spot: &Rect| spot.right() <= sheet.area.right() && !taken.iter().any(|other| other.intersects(*spot));
        if let Some(spot) = sides.map(|x| Rect::new(x, cell.y, width, 1)).find(is_free) {
            taken.push(text::put(buffer, spot.x, spot.y, &label, theme::OVERLAY));
        }
    }
    for place in places.iter().rev() {
        let (cell, _) = sheet.cell_of(place.at);
        text::put(buffer, cell.x, cell.y, &Line::raw(place.symbol.to_string()), theme::badge(place.color));
    }
}

/// The player, the others, the start, where the player died and sleeps, and then the markers.
pub fn places<'a>(scene: &'a Scene) -> Vec<Place<'a>> {
    let symbol = ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'][scene.status.heading];
    let player = Place { name: "You", at: scene.position().xz(), symbol, color: theme::ACCENT, removable: false };
    let start =
        Place { name: "Start", at: scene.start.center().xz(), symbol: 'S', color: theme::GOOD, removable: false };
    let markers = scene.markers.iter().map(|(name, at)| Place {
        name,
        at: at.center().xz(),
        symbol: '*',
        color: theme::INFO,
        removable: true,
    });
    let own = [(scene.player.grave, "Your items", 'X', theme::BAD), (scene.player.home, "Bed", 'B', theme::GOOD)];
    let own = own.into_iter().filter_map(|(at, name, symbol, color)| {
        Some(Place { name, at: at?.center().xz(), symbol, color, removable: false })
    });
    let others = scene.others().map(|other| Place {
        name: &other.name,
        at: other.body.position.xz(),
        symbol: '@',
        color: OTHER_PLAYER,
        removable: false,
    });
    [player].into_iter().chain(others).chain([start]).chain(own).chain(markers).collect()
}
