//! The heights and colours of one area of the pyramid.

use glam::Vec3A;

use crate::content::{Behaviour, Biome, Content, State};
use crate::render::first_person::TextureAtlas;
use crate::render::surface::rgb;
use crate::screen::Rgb;
use crate::space::Face;
use crate::world::{OutlineArea, StackOutline};

/// The share of a tree that is seen from above, where snow lies.
const TOP_SHARE: f32 = 0.3;

/// One cell. Colours are sRGB in full light, with the biome's tint.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::render) struct HorizonCell {
    /// The height of the top of the crown or, if there is none, the same as `surface`.
    pub top: i16,
    /// The height of the crown's underside. It is above `top` if there is no crown.
    pub underside: i16,
    /// The height of the ground or the water.
    pub surface: i16,
    pub surface_color: Rgb,
    /// The colour of the ground's sides or, under water, of the bed.
    pub side_color: Rgb,
    pub crown_color: Rgb,
    /// The water's depth in the high four bits, and the level of light that the cell gives in the low four.
    depth_and_light: u8,
}

impl HorizonCell {
    /// The depth of the water in blocks, up to 15. It is 0 on dry land.
    #[inline(always)]
    pub fn depth(&self) -> u8 {
        self.depth_and_light >> 4
    }

    #[inline(always)]
    pub fn light(&self) -> u8 {
        self.depth_and_light & 15
    }

    #[inline(always)]
    pub fn has_crown(&self) -> bool {
        self.underside < self.top
    }

    fn new(atlas: &TextureAtlas, stack: &StackOutline) -> Self {
        let color = |state, face| rgb((atlas.mean_color(state, face, stack.biome) * 255.0).into());
        let mut cell = Self {
            top: stack.top().map_or(i16::MIN, |top| top as i16),
            underside: stack.crown.map_or(i16::MAX, |crown| crown.bottom as i16),
            surface: i16::MIN,
            surface_color: Rgb::BLACK,
            side_color: Rgb::BLACK,
            crown_color: stack
                .crown
                .map_or(Rgb::BLACK, |crown| rgb((crown_color(atlas, crown.state, stack.biome) * 255.0).into())),
            depth_and_light: stack.light,
        };
        if let Some(ground) = stack.ground {
            cell.surface = ground.height as i16;
            cell.surface_color = color(ground.top, Face::Up);
            cell.side_color = color(ground.side, Face::North);
        }
        if let Some(water) = stack.water {
            cell.surface = water.top as i16;
            cell.side_color = cell.surface_color;
            cell.surface_color = color(water.state, Face::Up);
            cell.depth_and_light |= ((water.top - water.bottom).clamp(1, 15) as u8) << 4;
        }
        cell
    }
}

/// The colour of a crown, with whatever lies on the biome's leaves.
fn crown_color(atlas: &TextureAtlas, state: &State, biome: &Biome) -> Vec3A {
    let covers = biome.plants.canopy.iter().filter(|_| state.behaviour() == Behaviour::Leaves);
    covers.fold(atlas.mean_color(state, Face::Up, biome), |color, cover| {
        color.lerp(atlas.mean_color(cover.state, Face::Up, biome), TOP_SHARE * (cover.share * cover.chance) as f32)
    })
}

#[derive(PartialEq)]
pub(in crate::render) struct HorizonTile {
    /// The height of the highest cell.
    pub ceiling: i16,
    pub cells: [HorizonCell; OutlineArea::CELLS],
}

impl HorizonTile {
    pub(super) fn new(content: &'static Content, stacks: &[StackOutline]) -> Self {
        let atlas = TextureAtlas::of(content);
        let cells = std::array::from_fn(|cell| HorizonCell::new(atlas, &stacks[cell]));
        Self { ceiling: cells.iter().fold(i16::MIN, |ceiling, cell| ceiling.max(cell.top)), cells }
    }
}
