//! Ghosts: previews of blocks, drawn as holograms so that none is taken for a block that is there.

use glam::Vec3A;

use super::canvas::Canvas;
use super::math::{color, from_rgb, to_rgb};
use crate::content::State;
use crate::render::Cuboid;
use crate::space::{Aabb, BlockPos};

const TINT: Vec3A = color(0x60e8ff);
/// The share of a ghost's colour that is its block's own.
const OWN_COLOR: f32 = 0.45;
/// How much a ghost hides what is behind it: on a scan line, and between two.
const ALPHAS: [f32; 2] = [0.92, 0.58];
/// A ghost that has an outline needs only this share of that.
const OUTLINED_SHARE: f32 = 0.36;
/// The picture's height holds about this many scan lines, or as many as it has room for.
const SCAN_LINES: usize = 60;
/// Up to this many ghosts are one placement, such as a door's two halves, and are outlined.
const MAX_OUTLINED: usize = 2;

impl Canvas<'_> {
    /// Only the nearest ghost shows at each pixel.
    pub fn draw_ghosts(&mut self, ghosts: &[(BlockPos, &'static State)]) {
        if ghosts.is_empty() {
            return;
        }
        let behind = self.pixels.to_vec();
        let depths_behind = self.figures.to_vec();
        let mut model: Option<(&State, Vec<Cuboid>)> = None;
        for &(pos, state) in ghosts {
            model.take_if(|(known, _)| *known != state);
            self.draw_bright_block(pos, &model.get_or_insert_with(|| (state, Cuboid::of_block(state))).1);
        }
        let projection = &self.context.projection;
        let is_outlined = ghosts.len() <= MAX_OUTLINED;
        let alphas = ALPHAS.map(|alpha| if is_outlined { alpha * OUTLINED_SHARE } else { alpha });
        let line_height = (projection.height / (2 * SCAN_LINES)).max(1);
        for (index, (pixel, behind)) in self.pixels.iter_mut().zip(behind).enumerate() {
            if *pixel != behind {
                let own = from_rgb(*pixel);
                let ghost = (TINT * (0.55 + 0.45 * own.max_element())).lerp(own, OWN_COLOR);
                *pixel = to_rgb(from_rgb(behind).lerp(ghost, alphas[index / projection.width / line_height % 2]));
            }
        }
        self.figures.copy_from_slice(&depths_behind);
        let boxes = ghosts.iter().filter_map(|&(pos, state)| Some(state.outline?.moved(pos.corner())));
        if is_outlined && let Some(bounds) = boxes.reduce(Aabb::union) {
            self.draw_outline(bounds, TINT, 0.55);
        }
    }
}
