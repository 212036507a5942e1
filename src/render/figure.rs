//! Whatever is drawn that is not a block of the world: mobs, players, dropped items, arrows, falling blocks, boats.

use glam::{Affine3A, DVec3, Quat, Vec3};

use super::sprite;
use crate::content::{FaceTexture, Glyph, Item, Model, State, Texture};
use crate::screen::Rgb;
use crate::sim::Body;
use crate::space::Face;

/// What covers one side of a [`Cuboid`].
#[derive(Clone, Copy, Debug)]
pub enum Paint {
    None,
    Color(Rgb),
    /// A texture stretched over the side, upright as seen from outside.
    Texture(&'static Texture),
    /// A texture laid as on a block that fills the cube from 0 to 1 in the cuboid's own space.
    Block(FaceTexture),
}

impl PartialEq for Paint {
    fn eq(&self, other: &Self) -> bool {
        let key = |art: &FaceTexture| (art.texture.index, art.right, art.down);
        match (self, other) {
            (Self::None, Self::None) => true,
            (Self::Color(a), Self::Color(b)) => a == b,
            (Self::Texture(a), Self::Texture(b)) => a.index == b.index,
            (Self::Block(a), Self::Block(b)) => key(a) == key(b),
            _ => false,
        }
    }
}

/// One box of a figure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cuboid {
    pub min: Vec3,
    pub max: Vec3,
    /// The paint on each face, by [`Face::index`].
    pub faces: [Paint; 6],
    /// The transform from the cuboid's own space to the figure's.
    pub transform: Affine3A,
}

impl Cuboid {
    pub fn new(min: Vec3, max: Vec3, paint: Paint) -> Self {
        Self { min, max, faces: [paint; 6], transform: Affine3A::IDENTITY }
    }

    pub fn painted(mut self, face: Face, paint: Paint) -> Self {
        self.faces[face.index()] = paint;
        self
    }

    /// Applies `transform` after the cuboid's own transform.
    pub fn transformed(self, transform: Affine3A) -> Self {
        Self { transform: transform * self.transform, ..self }
    }

    /// The cuboid rotated about `joint`.
    pub fn turned(self, joint: Vec3, rotation: Quat) -> Self {
        self.transformed(Affine3A::from_rotation_translation(rotation, joint - rotation * joint))
    }

    /// The boxes of a block, within the cube from 0 to 1.
    pub fn of_block(state: &State) -> Vec<Self> {
        if let Model::Cross(texture) = state.model {
            let sheet = Self::new(Vec3::new(0.0, 0.0, 0.5), Vec3::new(1.0, 1.0, 0.5), Paint::None);
            let sheet =
                sheet.painted(Face::North, Paint::Texture(texture)).painted(Face::South, Paint::Texture(texture));
            let diagonal = |degrees: f32| sheet.turned(Vec3::splat(0.5), Quat::from_rotation_y(degrees.to_radians()));
            return vec![diagonal(45.0), diagonal(-45.0)];
        }
        let parts = state.model.parts().iter().map(|part| Self {
            faces: part.faces.map(Paint::Block),
            ..Self::new(part.bounds.min.as_vec3(), part.bounds.max.as_vec3(), Paint::None)
        });
        parts.collect()
    }

    /// Whether an item is drawn as a flat picture, and not as its block.
    pub fn is_sprite(item: &Item) -> bool {
        shown_as(item).is_none()
    }

    /// The boxes of an item, within the cube from 0 to 1.
    pub fn of_item(item: &Item) -> Vec<Self> {
        shown_as(item).map_or_else(|| sprite::boxes(item), Self::of_block)
    }
}

/// The block state that an item is drawn as. `None` for an item that is drawn as a sprite.
pub(super) fn shown_as(item: &Item) -> Option<&'static State> {
    item.places
        .map(|block| block.default_state())
        .filter(|state| state.outline.is_some() && state.block.name == item.name)
}

/// The size in blocks of a body that stands on a shadow of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FigureShadow {
    pub width: f32,
    pub height: f32,
}

impl FigureShadow {
    pub fn of(body: &Body) -> Self {
        Self { width: body.width as f32, height: body.height as f32 }
    }
}

/// An entity's model. The boxes are in blocks from `position`, and face north (towards −z) until `yaw` turns them.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    /// The position of the feet.
    pub position: DVec3,
    /// The heading in degrees, as in [`crate::space::Look`].
    pub yaw: f32,
    pub boxes: Vec<Cuboid>,
    /// A colour mixed in whatever the light, and its share from 0 to 1: red when hurt, white for a fuse.
    pub flash: Option<(Rgb, f32)>,
    pub shadow: Option<FigureShadow>,
    /// `glyph` and `color` show the figure in the top-down view.
    pub glyph: Glyph,
    pub color: Rgb,
    pub name: Option<String>,
}

impl Figure {
    pub fn new(position: DVec3, boxes: Vec<Cuboid>, glyph: Glyph, color: Rgb) -> Self {
        Self { position, yaw: 0.0, boxes, flash: None, shadow: None, glyph, color, name: None }
    }

    /// A block `size` blocks wide.
    pub fn block(position: DVec3, state: &State, size: f32) -> Self {
        Self::new(position, centered_on_origin(Cuboid::of_block(state), size), state.glyph, state.color.rgb.into())
    }

    /// An item as it lies in the world.
    pub fn item(position: DVec3, item: &Item) -> Self {
        let size = if shown_as(item).is_some_and(|state| state.is_solid()) { 0.3 } else { 0.5 };
        Self::new(position, centered_on_origin(Cuboid::of_item(item), size), item.glyph, item.rgb.into())
    }
}

/// Scales the cube from 0 to 1, and puts the middle of its bottom at the origin.
fn centered_on_origin(mut boxes: Vec<Cuboid>, size: f32) -> Vec<Cuboid> {
    let transform = Affine3A::from_scale(Vec3::splat(size)) * Affine3A::from_translation(Vec3::new(-0.5, 0.0, -0.5));
    for cuboid in &mut boxes {
        *cuboid = cuboid.transformed(transform);
    }
    boxes
}
