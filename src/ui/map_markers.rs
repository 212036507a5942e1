//! The markers that both the map and the minimap show.

use glam::{DVec2, Vec3Swizzles};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;
use ratatui::text::Line;

use super::Scene;
use super::widgets::{text, theme};
use crate::render::map::MapViewport;
use crate::space::DimensionId;

/// The colour of other players' markers, which no land has.
const OTHER_PLAYER: Color = Color::Rgb(236, 150, 255);

const LANDMARK: Color = Color::Rgb(255, 236, 200);

/// A place that is marked on the map.
pub struct MapMarker<'a> {
    pub name: &'a str,
    pub at: DVec2,
    pub symbol: char,
    pub color: Color,
    /// Whether a player added this marker, and so may remove it.
    pub removable: bool,
    /// Whether the marker is shown on the map's edge when it is out of sight.
    pub keeps_to_edge: bool,
}

/// Draws the markers, the player's last.
pub fn draw_markers(buffer: &mut Buffer, viewport: MapViewport, scene: &Scene, named: bool) {
    let mut markers = markers(scene);
    markers.retain(|marker| marker.keeps_to_edge || viewport.cell_of(marker.at).1);
    let mut taken: Vec<Rect> =
        markers.iter().map(|marker| Rect::from((viewport.cell_of(marker.at).0, (1, 1).into()))).collect();
    let labelled = if named { markers.as_slice() } else { &[] };
    for marker in labelled {
        let (cell, in_sight) = viewport.cell_of(marker.at);
        let distance = marker.at.distance(viewport.center);
        let name = if in_sight { format!(" {} ", marker.name) } else { format!(" {} {distance:.0} ", marker.name) };
        let label = Line::styled(name, marker.color);
        let width = text::width_of(&label);
        let sides = [Some(cell.x + 1), cell.x.checked_sub(width)].into_iter().flatten();
        let is_free =
            |spot: &Rect| spot.right() <= viewport.area.right() && !taken.iter().any(|other| other.intersects(*spot));
        if let Some(spot) = sides.map(|x| Rect::new(x, cell.y, width, 1)).find(is_free) {
            taken.push(text::put(buffer, spot.x, spot.y, &label, theme::OVERLAY));
        }
    }
    for marker in markers.iter().rev() {
        let (cell, _) = viewport.cell_of(marker.at);
        text::put(buffer, cell.x, cell.y, &Line::raw(marker.symbol.to_string()), theme::badge(marker.color));
    }
}

/// Every marker, in this order: the player, other players, the start, where the player died, the player's bed, the
/// markers that players added, the portal that the player came by, and the structures that the player has found, the
/// latest first.
pub fn markers<'a>(scene: &'a Scene) -> Vec<MapMarker<'a>> {
    let fixed = |name, at, symbol, color| MapMarker { name, at, symbol, color, removable: false, keeps_to_edge: true };
    let arrow = text::ARROWS[scene.status.heading];
    let mut markers = vec![fixed("You", scene.position().xz(), arrow, theme::ACCENT)];
    let dimension = scene.player.dimension;
    for other in scene.others().filter(|other| other.dimension == dimension) {
        markers.push(fixed(&other.name, other.body.position.xz(), '@', OTHER_PLAYER));
    }
    let is_overworld = dimension == DimensionId::Overworld;
    if is_overworld {
        markers.push(fixed("Start", scene.start.center().xz(), 'S', theme::GOOD));
    }
    if let Some(grave) = scene.player.grave.filter(|grave| grave.dimension == dimension) {
        markers.push(fixed("Your items", grave.pos.center().xz(), 'X', theme::BAD));
    }
    if let Some(home) = scene.player.home.filter(|_| is_overworld) {
        markers.push(fixed("Bed", home.center().xz(), 'B', theme::GOOD));
    }
    for (name, at) in scene.markers {
        markers.push(MapMarker { removable: true, ..fixed(name, at.center().xz(), '*', theme::INFO) });
    }
    if let Some(portal) = scene.player.travel.last_portal {
        markers.push(fixed("Portal", portal.center().xz(), 'P', theme::ENCHANTED));
    }
    for (name, at) in scene.landmarks.iter().rev().filter(|(_, at)| at.dimension == dimension) {
        markers.push(MapMarker { keeps_to_edge: false, ..fixed(name, at.pos.center().xz(), '#', LANDMARK) });
    }
    markers
}
