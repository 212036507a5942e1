//! The two cells that stand for a stack: glyph, colour, relief and light.

use glam::{IVec2, Vec3};
use ratatui::buffer::Cell;
use ratatui::style::Modifier;

use super::cutaway::{CutKind, Cutaway, SIDES, ShownBlock, blocks_movement};
use crate::content::{Behaviour, Glyph, Model, Tag};
use crate::render::surface::{ColumnGrid, TopSurface, brightened, has_few_colors, rgb};
use crate::screen::{Colors, Rgb};
use crate::world::{Light, World};

/// The share of each channel that is left with no light at all: enough to play by.
const MIN_LIGHT: Vec3 = Vec3::new(0.33, 0.36, 0.47);
/// The share of a channel in block light of the highest level.
const FULL_LIGHT: Vec3 = Vec3::splat(1.18);
/// The ground next to a rise of this many blocks keeps this share of its light.
const CLIFF_HEIGHT: i32 = 3;
const CLIFF_SHADE: f32 = 0.66;
/// The least share of each channel with night vision, and the share under the Nether's roof, where the ground is dark.
const NIGHT_VISION: Vec3 = Vec3::splat(0.95);
const ROOFED_LIGHT: Vec3 = Vec3::splat(1.1);
/// The share of light on rock that reaches up to that roof.
const SOLID_ROCK_SHADE: f32 = 0.36;
const UNSEEN: Rgb = Rgb::new(10, 11, 15);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileCell {
    pub symbol: char,
    pub fg: Rgb,
    pub bg: Rgb,
    /// Whether the cell is shown in reverse video when there is no colour.
    pub stands_out: bool,
    pub is_bold: bool,
    /// Whether the ground falls away to the south.
    pub is_ledge: bool,
}

pub type Tile = [TileCell; 2];

impl TileCell {
    pub const BLANK: Self = Self::new(' ', UNSEEN, UNSEEN);

    pub const fn new(symbol: char, fg: Rgb, bg: Rgb) -> Self {
        Self { symbol, fg, bg, stands_out: false, is_bold: false, is_ledge: false }
    }

    #[inline]
    pub fn put(self, cell: &mut Cell, colors: Colors) {
        cell.set_char(self.symbol);
        cell.fg = self.fg.into();
        cell.bg = self.bg.into();
        cell.modifier = Modifier::empty();
        cell.modifier.set(Modifier::BOLD, self.is_bold);
        cell.modifier.set(Modifier::REVERSED, self.stands_out && colors == Colors::None);
        cell.modifier.set(Modifier::UNDERLINED, self.is_ledge && has_few_colors(colors));
    }
}

pub struct TilePainter<'a> {
    pub world: &'a World,
    pub(in crate::render) land: &'a ColumnGrid<'a>,
    pub cutaway: &'a Cutaway,
    /// The brightness of the sky, from 0 at midnight to 1 by day.
    pub daylight: f32,
    pub night_vision: bool,
    pub colors: Colors,
}

impl TilePainter<'_> {
    pub fn tile(&self, at: IVec2) -> Tile {
        let (Some(shown), Some(stack)) = (self.cutaway.get(at), self.land.stack(at)) else {
            return [TileCell::BLANK; 2];
        };
        let surface = shown.surface;
        let rise = surface.height + 1 - self.cutaway.level;
        let is_indoors = self.cutaway.is_indoors;
        // The land over a tunnel fades as the tunnel goes deeper.
        let is_beyond = is_indoors && shown.kind == CutKind::Top;
        let max_rise = if has_few_colors(self.colors) { 0 } else { 10 };
        if is_beyond && rise > max_rise {
            return [TileCell::BLANK; 2];
        }

        let drops = self.drops(at, shown);
        let is_cliff = |drop: &i32| {
            *drop > 1 && blocks_movement(stack.get(shown.y - drop + 1)) && blocks_movement(stack.get(shown.y - 1))
        };
        let is_wall =
            shown.kind == CutKind::Wall || (shown.kind == CutKind::Top && !is_beyond && drops.iter().any(is_cliff));
        let is_step = rise > 0 && drops.iter().any(|&drop| drop > 0);
        // The ground of the Nether and the End is rock, whose glyph is that of a wall.
        let is_rock_floor = if is_indoors {
            shown.kind == CutKind::Floor && !is_step
        } else {
            !self.world.dimension.has_sky() && !is_wall
        };
        let is_bare_floor = is_rock_floor && is_plain(surface);
        let shade = match shown.kind {
            _ if is_beyond => 0.5 - 0.045 * rise.max(0) as f32,
            CutKind::Wall if is_indoors => 1.3,
            CutKind::Wall if self.is_roofed() && is_plain(surface) => SOLID_ROCK_SHADE,
            CutKind::Floor if is_indoors && !is_bare_floor && !surface.is_small => 1.15,
            CutKind::Floor if is_indoors => 0.68 + 0.07 * rise.clamp(-5, 4) as f32,
            _ => 0.95 + 0.028 * rise.clamp(-10, 7) as f32 + 0.008 * (rise + 10).clamp(-30, 0) as f32,
        };
        let shade = if !is_indoors && self.is_under_cliff(at, shown) { shade * CLIFF_SHADE } else { shade };
        let light = self.light(self.world.light(shown.lit_from), surface.state.light_colors) * shade;

        // The sun stands in the north-west.
        let [north, west, east, south] = drops;
        let slope = |drop: i32| if is_indoors && is_wall { 0.0 } else { drop.clamp(-3, 2) as f32 };
        let across = 1.0 + 0.075 * slope(north) - 0.04 * slope(south).max(0.0);
        let Glyph([left, right]) = if is_bare_floor { Glyph(['.', ' ']) } else { surface.state.glyph };
        let tile_cell = |symbol, relief: f32| TileCell {
            stands_out: is_wall,
            is_ledge: south > 0 && !is_wall,
            ..self.tile_cell(symbol, surface, light * relief, is_wall)
        };
        [
            tile_cell(left, across + 0.085 * slope(west)),
            tile_cell(right, across + 0.03 * slope(west).min(0.0) - 0.06 * slope(east).max(0.0)),
        ]
    }

    /// Whether the ground, and not a tree, rises by a cliff on any side.
    fn is_under_cliff(&self, at: IVec2, shown: &ShownBlock) -> bool {
        SIDES.iter().filter_map(|&side| self.cutaway.get(at + side)).any(|other| {
            let TopSurface { state, height, .. } = other.surface;
            height - shown.surface.height >= CLIFF_HEIGHT
                && state.behaviour() != Behaviour::Leaves
                && !state.has(Tag::Log)
        })
    }

    /// How far the ground falls to each of [`SIDES`].
    fn drops(&self, at: IVec2, shown: &ShownBlock) -> [i32; 4] {
        let drop = |side: IVec2| {
            let is_alike = |other: &&ShownBlock| (other.kind == CutKind::Top) == (shown.kind == CutKind::Top);
            let other = self.cutaway.get(at + side).filter(|other| !self.cutaway.is_indoors || is_alike(other));
            other.map_or(0, |other| shown.surface.height - other.surface.height)
        };
        [drop(SIDES[0]), drop(SIDES[1]), drop(SIDES[2]), drop(SIDES[3])]
    }

    fn is_roofed(&self) -> bool {
        self.world.dimension.under_roof().is_some()
    }

    fn light(&self, light: Light, own: [u8; 3]) -> Vec3 {
        // Under the Nether's roof the air itself glows.
        if self.is_roofed() {
            return ROOFED_LIGHT;
        }
        let sky = MIN_LIGHT.lerp(Vec3::ONE, f32::from(light.sky()) / 15.0 * (0.16 + 0.84 * self.daylight));
        let sky = if self.night_vision { sky.max(NIGHT_VISION) } else { sky };
        let levels = Vec3::from(light.brightest(Light::new(0, own)).colors().map(f32::from));
        let block = MIN_LIGHT + (FULL_LIGHT - MIN_LIGHT) * levels / 15.0;
        sky.lerp(sky.max(block), 1.0 - sky.y.powi(4))
    }

    fn tile_cell(&self, symbol: char, surface: TopSurface, light: Vec3, is_wall: bool) -> TileCell {
        let (own, ground) = (surface.color * light, surface.ground * light);
        let (fg, bg) = if has_few_colors(self.colors) {
            if is_wall { (Vec3::ZERO, brightened(own)) } else { (brightened(own), Vec3::ZERO) }
        } else if is_circuitry(surface) {
            // Dark cells under a circuit keep on and off apart on any floor and at any hour.
            (surface.color, ground * 0.25)
        } else if surface.is_small {
            let is_lost = (own - ground).abs().max_element() < 45.0 * light.y;
            (if is_lost { own * 1.3 + 14.0 } else { own * 1.15 }, ground)
        } else if surface.state.is_fluid() {
            (ground * 1.12 + 14.0, ground)
        } else if is_machinery(surface) {
            (if ground.max_element() < 150.0 { ground * 0.5 + 170.0 } else { ground * 0.25 }, ground)
        } else if is_wall || !is_plain(surface) {
            (if ground.max_element() < 70.0 { ground * 1.5 + 35.0 } else { ground * 0.52 }, ground)
        } else {
            (ground * 0.8, ground)
        };
        let fg = if surface.is_small && surface.state.light > 0 { brightened(surface.color) * 1.3 } else { fg };
        TileCell { is_bold: surface.is_small && surface.state.light > 0, ..TileCell::new(symbol, rgb(fg), rgb(bg)) }
    }
}

/// Whether the block is a redstone component whose colour says whether it is on.
fn is_circuitry(surface: TopSurface) -> bool {
    use Behaviour::{Button, Comparator, Lever, Plate, RedstoneTorch, Repeater, Wire};
    matches!(surface.state.behaviour(), Wire | RedstoneTorch | Repeater | Comparator | Lever | Button | Plate)
        || (surface.is_small && surface.state.has(Tag::Mechanism))
}

/// Whether the block is a part of a machine, whose glyph has to be read.
fn is_machinery(surface: TopSurface) -> bool {
    matches!(surface.state.behaviour(), Behaviour::Lamp | Behaviour::Piston | Behaviour::Target)
        || surface.state.has(Tag::Mechanism)
}

/// Whether the block is ordinary ground, whose glyph is only decoration. A letter, as on an ore, carries information.
fn is_plain(surface: TopSurface) -> bool {
    let state = surface.state;
    let is_lettered = state.glyph.0[0].is_alphabetic() && state.behaviour() != Behaviour::Leaves;
    !is_lettered
        && matches!(state.behaviour(), Behaviour::Inert | Behaviour::Grass | Behaviour::Leaves)
        && matches!(state.model, Model::Cube(_))
        && state.light == 0
}
