//! What lies over the land: the selection, ghosts, the target, figures and the player.

use glam::{Vec3, ivec2};
use unicode_width::UnicodeWidthChar;

use super::Viewer;
use super::cutaway::{self, Cutaway, Kind};
use super::tile::{Square, Tile};
use crate::content::Glyph;
use crate::render::surface::{channels, is_sparse, rgb, vivid};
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

struct Marks<'a> {
    tiles: &'a mut [Tile],
    cutaway: &'a Cutaway,
    viewer: Viewer<'a>,
}

pub fn add(tiles: &mut [Tile], cutaway: &Cutaway, view: &View, viewer: Viewer) {
    let mut marks = Marks { tiles, cutaway, viewer };
    if let Some(region) = view.selection {
        marks.select(region);
    }
    for &(pos, state) in view.ghosts {
        marks.ghost(pos, state.glyph, channels(state.color.rgb));
    }
    if let Some(target) = view.target {
        marks.aim(target, view);
    }
    // Named figures go last, and their names under them all.
    let shown: Vec<&Figure> = view.figures.iter().filter(|figure| marks.is_in_sight(figure)).collect();
    for figure in shown.iter() {
        marks.name(figure);
    }
    for named in [false, true] {
        for figure in &shown {
            if figure.name.is_some() == named {
                marks.figure(figure);
            }
        }
    }
    marks.player(view);
}

impl Marks<'_> {
    fn tile(&mut self, pos: BlockPos) -> Option<&mut Tile> {
        self.tiles.get_mut(self.cutaway.index(ivec2(pos.x, pos.z))?)
    }

    fn select(&mut self, region: Region) {
        let (min, max) = (ivec2(region.min.x, region.min.z), ivec2(region.max.x, region.max.z));
        let columns = cutaway::columns(self.cutaway.corner, self.cutaway.size);
        for (tile, at) in self.tiles.iter_mut().zip(columns).filter(|(_, at)| at.clamp(min, max) == *at) {
            let edge = at.cmpeq(min) | at.cmpeq(max);
            for square in tile.iter_mut() {
                square.paper = mix(square.paper, SELECTION, if edge.any() { 0.5 } else { 0.18 });
            }
            if edge.any() && is_sparse(self.viewer.colors) {
                for (square, rim_x) in tile.iter_mut().zip([min.x, max.x]) {
                    square.symbol = match (at.x == rim_x, edge.y) {
                        (true, true) => '+',
                        (true, false) => '|',
                        (false, true) => '-',
                        (false, false) => square.symbol,
                    };
                }
            }
        }
    }

    fn ghost(&mut self, pos: BlockPos, glyph: Glyph, color: Vec3) {
        let is_sparse = is_sparse(self.viewer.colors);
        for (square, symbol) in self.tile(pos).into_iter().flatten().zip(glyph.0) {
            let paper = if is_sparse { Rgb::BLACK } else { mix(square.paper, color, 0.3) };
            *square = Square { is_ledge: true, ..Square::new(symbol, rgb(color.lerp(WHITE, 0.55)), paper) };
        }
    }

    /// Shows the block that is aimed at, which may lie over or under the block that its column shows.
    fn aim(&mut self, Target { pos, progress }: Target, view: &View) {
        let state = view.world.get(pos);
        let colors = self.viewer.colors;
        let Some(tile) = self.tile(pos) else { return };
        for (side, square) in tile.iter_mut().enumerate() {
            let (symbol, color) = match state.outline {
                Some(_) => (state.glyph.0[side], channels(state.color.rgb)),
                None => (square.symbol, channels(square.paper.into())),
            };
            let symbol = match (progress * 6.0) as usize {
                steps if progress > 0.0 => CRACKS[((steps + 1 - side) / 2).min(2)],
                _ if colors == Colors::None => ['>', '<'][side],
                _ => symbol,
            };
            // An empty space is only tinted lightly, so that a ghost in it does not pass for a block.
            let (ink, paper) = match state.outline {
                _ if is_sparse(colors) => (Vec3::ZERO, WHITE),
                Some(_) => (color * 0.3, color.lerp(TARGET, 0.55)),
                None => (WHITE, color.lerp(TARGET, 0.28)),
            };
            *square = Square { is_bold: true, ..Square::new(symbol, rgb(ink), rgb(paper)) };
        }
    }

    /// Whether a figure is on or above what its column shows, and not on another floor or behind rock.
    fn is_in_sight(&self, figure: &Figure) -> bool {
        let pos = BlockPos::containing(figure.position);
        let Some(shown) = self.cutaway.get(ivec2(pos.x, pos.z)) else { return false };
        let rise = pos.y - shown.surface.height;
        let is_there = match shown.kind {
            Kind::Top if self.cutaway.is_indoors => rise >= 0 && pos.y <= self.cutaway.level + 3,
            Kind::Top => rise >= 0 || !shown.surface.state.opaque,
            Kind::Floor | Kind::Wall => rise <= 4 && (rise >= 0 || !shown.surface.state.opaque),
        };
        (is_there || figure.name.is_some()) && self.viewer.seen.is_none_or(|seen| seen(pos.x, pos.z))
    }

    fn figure(&mut self, figure: &Figure) {
        let own = vivid(channels(figure.color.into()));
        let color = figure.flash.map_or(own, |(flash, share)| own.lerp(channels(flash.into()), share));
        let tile = self.tile(BlockPos::containing(figure.position));
        for (square, symbol) in tile.into_iter().flatten().zip(figure.glyph.0) {
            let paper = mix(square.paper, Vec3::ZERO, 0.72);
            *square = Square { is_bold: true, ..Square::new(symbol, rgb(color.lerp(WHITE, 0.15)), paper) };
        }
    }

    /// Draws a figure's name, centred on the row above. A cell holds one column, so a wide character becomes `?`.
    fn name(&mut self, figure: &Figure) {
        let (Some(name), pos) = (&figure.name, BlockPos::containing(figure.position)) else { return };
        let Some(index) = self.cutaway.index(ivec2(pos.x, pos.z - 1)) else { return };
        let across = self.cutaway.size.x as usize;
        let row = self.tiles[index - index % across..][..across].as_flattened_mut();
        let start = (index % across * 2 + 1).saturating_sub(name.chars().count() / 2);
        for (square, letter) in row[start..].iter_mut().zip(name.chars()) {
            let letter = if letter.width() == Some(1) { letter } else { '?' };
            *square = Square::new(letter, Rgb::WHITE, mix(square.paper, Vec3::ZERO, 0.72));
        }
    }

    fn player(&mut self, view: &View) {
        let paper = mix(PLAYER, HURT, view.hurt.map_or(0.0, |hurt| hurt.strength));
        let arrow = ARROWS[(view.camera.look.yaw / 90.0).round() as usize % 4];
        if let Some(tile) = self.tile(self.viewer.feet) {
            *tile = ['@', arrow].map(|symbol| Square { is_bold: true, ..Square::new(symbol, INK, paper) });
        }
    }
}

fn mix(color: Rgb, other: Vec3, share: f32) -> Rgb {
    rgb(channels(color.into()).lerp(other, share))
}
