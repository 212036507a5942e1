//! What lies over the land: the selection, ghosts, the target, figures and the player.

use glam::{Vec3, ivec2};
use unicode_width::UnicodeWidthChar;

use super::Viewer;
use super::cutaway::{self, CutKind, Cutaway};
use super::tile::{Tile, TileCell};
use crate::content::Glyph;
use crate::render::surface::{brightened, channels, has_few_colors, rgb};
use crate::render::{Figure, Target, View};
use crate::screen::{Colors, Rgb};
use crate::space::{BlockPos, Region};

const WHITE: Vec3 = Vec3::splat(255.0);
const TARGET: Vec3 = Vec3::new(255.0, 240.0, 170.0);
const SELECTION: Vec3 = Vec3::new(90.0, 210.0, 255.0);
const PLAYER: Rgb = Rgb::new(255, 214, 80);
const HURT: Vec3 = Vec3::new(255.0, 50.0, 40.0);
const INK: Rgb = Rgb::new(20, 18, 16);
/// The player's arrows, clockwise from north.
const ARROWS: [char; 4] = ['▲', '►', '▼', '◄'];
const CRACKS: [char; 3] = ['░', '▒', '▓'];

struct Overlays<'a> {
    tiles: &'a mut [Tile],
    cutaway: &'a Cutaway,
    viewer: Viewer<'a>,
}

pub fn add(tiles: &mut [Tile], cutaway: &Cutaway, view: &View, viewer: Viewer) {
    let mut overlays = Overlays { tiles, cutaway, viewer };
    if let Some(region) = view.selection {
        overlays.select(region);
    }
    for &(pos, state) in view.ghosts {
        overlays.ghost(pos, state.glyph, channels(state.color.rgb));
    }
    if let Some(target) = view.target {
        overlays.aim(target, view);
    }
    // Named figures go last, and their names under them all.
    let shown: Vec<&Figure> = view.figures.iter().filter(|figure| overlays.is_in_sight(figure)).collect();
    for figure in &shown {
        overlays.name(figure);
    }
    for named in [false, true] {
        for figure in &shown {
            if figure.name.is_some() == named {
                overlays.figure(figure);
            }
        }
    }
    overlays.player(view);
}

impl Overlays<'_> {
    fn tile(&mut self, pos: BlockPos) -> Option<&mut Tile> {
        self.tiles.get_mut(self.cutaway.index(ivec2(pos.x, pos.z))?)
    }

    fn select(&mut self, region: Region) {
        let (min, max) = (ivec2(region.min.x, region.min.z), ivec2(region.max.x, region.max.z));
        let columns = cutaway::stacks(self.cutaway.corner, self.cutaway.size);
        for (tile, at) in self.tiles.iter_mut().zip(columns).filter(|(_, at)| at.clamp(min, max) == *at) {
            let edge = at.cmpeq(min) | at.cmpeq(max);
            for tile_cell in tile.iter_mut() {
                tile_cell.bg = mix(tile_cell.bg, SELECTION, if edge.any() { 0.5 } else { 0.18 });
            }
            if edge.any() && has_few_colors(self.viewer.colors) {
                for (tile_cell, rim_x) in tile.iter_mut().zip([min.x, max.x]) {
                    tile_cell.symbol = match (at.x == rim_x, edge.y) {
                        (true, true) => '+',
                        (true, false) => '|',
                        (false, true) => '-',
                        (false, false) => tile_cell.symbol,
                    };
                }
            }
        }
    }

    fn ghost(&mut self, pos: BlockPos, glyph: Glyph, color: Vec3) {
        let has_few_colors = has_few_colors(self.viewer.colors);
        for (tile_cell, symbol) in self.tile(pos).into_iter().flatten().zip(glyph.0) {
            let bg = if has_few_colors { Rgb::BLACK } else { mix(tile_cell.bg, color, 0.3) };
            *tile_cell = TileCell { is_ledge: true, ..TileCell::new(symbol, rgb(color.lerp(WHITE, 0.55)), bg) };
        }
    }

    /// Shows the block that is aimed at, which may lie over or under the block that its column shows.
    fn aim(&mut self, Target { pos, progress }: Target, view: &View) {
        let state = view.world.get(pos);
        let colors = self.viewer.colors;
        let Some(tile) = self.tile(pos) else { return };
        for (side, tile_cell) in tile.iter_mut().enumerate() {
            let (symbol, color) = match state.outline {
                Some(_) => (state.glyph.0[side], channels(state.color.rgb)),
                None => (tile_cell.symbol, channels(tile_cell.bg.into())),
            };
            let symbol = match (progress * 6.0) as usize {
                steps if progress > 0.0 => CRACKS[((steps + 1 - side) / 2).min(2)],
                _ if colors == Colors::None => ['>', '<'][side],
                _ => symbol,
            };
            // An empty space is only tinted lightly, so that a ghost in it does not pass for a block.
            let (fg, bg) = match state.outline {
                _ if has_few_colors(colors) => (Vec3::ZERO, WHITE),
                Some(_) => (color * 0.3, color.lerp(TARGET, 0.55)),
                None => (WHITE, color.lerp(TARGET, 0.28)),
            };
            *tile_cell = TileCell { is_bold: true, ..TileCell::new(symbol, rgb(fg), rgb(bg)) };
        }
    }

    /// Whether a figure is on or above what its column shows, and not on another floor or behind rock.
    fn is_in_sight(&self, figure: &Figure) -> bool {
        let pos = BlockPos::containing(figure.position);
        let Some(shown) = self.cutaway.get(ivec2(pos.x, pos.z)) else { return false };
        let rise = pos.y - shown.surface.height;
        let is_there = match shown.kind {
            CutKind::Top if self.cutaway.is_indoors => rise >= 0 && pos.y <= self.cutaway.level + 3,
            CutKind::Top => rise >= 0 || !shown.surface.state.opaque,
            CutKind::Floor | CutKind::Wall => rise <= 4 && (rise >= 0 || !shown.surface.state.opaque),
        };
        (is_there || figure.name.is_some()) && self.viewer.seen.is_none_or(|seen| seen(pos.x, pos.z))
    }

    fn figure(&mut self, figure: &Figure) {
        let own = brightened(channels(figure.color.into()));
        let color = figure.flash.map_or(own, |(flash, share)| own.lerp(channels(flash.into()), share));
        let tile = self.tile(BlockPos::containing(figure.position));
        for (tile_cell, symbol) in tile.into_iter().flatten().zip(figure.glyph.0) {
            let bg = mix(tile_cell.bg, Vec3::ZERO, 0.72);
            *tile_cell = TileCell { is_bold: true, ..TileCell::new(symbol, rgb(color.lerp(WHITE, 0.15)), bg) };
        }
    }

    /// Draws a figure's name, centred on the row above. A cell holds one column, so a wide character becomes `?`.
    fn name(&mut self, figure: &Figure) {
        let (Some(name), pos) = (&figure.name, BlockPos::containing(figure.position)) else { return };
        let Some(index) = self.cutaway.index(ivec2(pos.x, pos.z - 1)) else { return };
        let across = self.cutaway.size.x as usize;
        let row = self.tiles[index - index % across..][..across].as_flattened_mut();
        let start = (index % across * 2 + 1).saturating_sub(name.chars().count() / 2);
        for (tile_cell, letter) in row[start..].iter_mut().zip(name.chars()) {
            let letter = if letter.width() == Some(1) { letter } else { '?' };
            *tile_cell = TileCell::new(letter, Rgb::WHITE, mix(tile_cell.bg, Vec3::ZERO, 0.72));
        }
    }

    fn player(&mut self, view: &View) {
        let bg = mix(PLAYER, HURT, view.hurt.map_or(0.0, |hurt| hurt.strength));
        let arrow = ARROWS[(view.camera.look.yaw / 90.0).round() as usize % 4];
        if let Some(tile) = self.tile(self.viewer.feet) {
            *tile = ['@', arrow].map(|symbol| TileCell { is_bold: true, ..TileCell::new(symbol, INK, bg) });
        }
    }
}

fn mix(color: Rgb, other: Vec3, share: f32) -> Rgb {
    rgb(channels(color.into()).lerp(other, share))
}
