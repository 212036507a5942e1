//! The frame and the markers of the small map in the corner. The caller draws the land under them.

use glam::Vec3Swizzles;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Widget};

use crate::config::Settings;
use crate::render::map::MapViewport;
use crate::ui::widgets::theme;
use crate::ui::{Scene, map_markers};

/// Where the minimap goes and what it shows, or `None` if it is turned off or there is no room.
pub fn viewport(window: Rect, scene: &Scene, settings: &Settings) -> Option<MapViewport> {
    // The width and height are odd, so that the player is in the very middle.
    let rows = (window.height / 4).clamp(7, 15) | 1;
    let columns = rows * 2 + 1;
    (settings.minimap && window.width >= 60 && window.height >= 18).then(|| MapViewport {
        area: Rect::new(window.width - columns - 1, 2, columns, rows),
        center: scene.status.block.center().xz(),
        blocks_per_column: if rows < 11 { 4.0 } else { 2.0 },
    })
}

/// The cells that the minimap takes with its frame.
pub fn frame_area(map: MapViewport) -> Rect {
    map.area.outer(Margin::new(1, 1))
}

pub fn draw(buffer: &mut Buffer, map: MapViewport, scene: &Scene) {
    let border = Block::bordered().border_type(BorderType::Rounded).border_style(theme::OVERLAY.fg(theme::DIM));
    border.title(Line::from("N").centered()).render(frame_area(map), buffer);
    map_markers::draw_markers(buffer, map, scene, false);
}
