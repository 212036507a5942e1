//! The shape of a block and the pictures on it.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use glam::DVec3;
use serde::Deserialize;

use super::property_definition::{Condition, PropertiesText, PropertyDefinition};
use super::texture::Texture;
use crate::space::{Aabb, Face, Rotation};

/// The most boxes in one block's definition, whatever their conditions.
const MAX_PARTS: usize = 64;

/// A texture laid on one side of a box. The texture spans the whole block, so a small box shows only a part of it.
#[derive(Clone, Copy, Debug)]
pub struct FaceTexture {
    pub texture: &'static Texture,
    /// The direction of the picture's right.
    pub right: Face,
    /// The direction of the picture's bottom.
    pub down: Face,
}

impl FaceTexture {
    /// Lays `texture` the right way up on a side, or with north at its top on the top and bottom faces.
    pub fn upright(texture: &'static Texture, face: Face) -> Self {
        match face {
            Face::Up | Face::Down => Self { texture, right: Face::East, down: Face::South },
            side => Self { texture, right: side.counterclockwise(), down: Face::Down },
        }
    }

    /// Where a point within the block, each coordinate from 0 to 1, falls on the texture.
    #[inline]
    pub fn uv(&self, point: [f32; 3]) -> (f32, f32) {
        let along = |face: Face| if face.is_positive() { point[face.axis()] } else { 1.0 - point[face.axis()] };
        (along(self.right), along(self.down))
    }
}

/// One box of a block, within the unit cube.
#[derive(Clone, Copy, Debug)]
pub struct ModelPart {
    pub bounds: Aabb,
    /// The texture on each face, by [`Face::index`].
    pub faces: [FaceTexture; 6],
}

impl ModelPart {
    pub(super) fn new(bounds: Aabb, textures: BoxTextures, rotation: Rotation) -> Self {
        let mut faces = [FaceTexture { texture: textures[0], right: Face::East, down: Face::South }; 6];
        for face in Face::ALL {
            let FaceTexture { texture, right, down } = FaceTexture::upright(textures[face.index()], face);
            faces[rotation.face(face).index()] =
                FaceTexture { texture, right: rotation.face(right), down: rotation.face(down) };
        }
        Self { bounds: bounds.rotated(rotation), faces }
    }

    pub fn is_opaque(&self) -> bool {
        self.faces.iter().all(|art| art.texture.is_opaque())
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Model {
    Empty,
    /// A box that fills the block. It is transparent where its textures are.
    Cube(&'static ModelPart),
    /// A box as high as the fluid's level makes it. Under more of the same fluid the box fills the block instead.
    Fluid(&'static ModelPart),
    /// Two upright sheets along the diagonals, as for a flower.
    Cross(&'static Texture),
    Parts(&'static [&'static ModelPart]),
}

impl Model {
    pub fn parts(&self) -> &[&'static ModelPart] {
        match self {
            Self::Cube(part) | Self::Fluid(part) => std::slice::from_ref(part),
            Self::Parts(parts) => parts,
            Self::Empty | Self::Cross(_) => &[],
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum ModelKind {
    /// A cube, or the definition's `parts` if it has any.
    #[default]
    Solid,
    Empty,
    Fluid,
    Cross,
}

/// A texture for each face of a block that faces north, by [`Face::index`].
pub(super) type BoxTextures = [&'static Texture; 6];

pub(super) type FindTexture<'a> = &'a dyn Fn(&str) -> Result<&'static Texture>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum TextureSlot {
    All,
    Side,
    Top,
    Bottom,
    Front,
    Back,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "expected a texture's name, or a table of them for all, side, top, bottom, front and back"
)]
pub(super) enum BoxTexturesText {
    All(String),
    BySide(BTreeMap<TextureSlot, String>),
}

impl BoxTexturesText {
    pub(super) fn resolve(&self, find: FindTexture) -> Result<BoxTextures> {
        let names = match self {
            Self::All(name) => return Ok([find(name)?; 6]),
            Self::BySide(names) => names,
        };
        let first =
            |sides: &[TextureSlot]| match sides.iter().chain(&[TextureSlot::All]).find_map(|side| names.get(side)) {
                Some(name) => find(name),
                None => anyhow::bail!("it needs `all`, or both `side` and `top`"),
            };
        let side = first(&[TextureSlot::Side])?;
        let (front, back) =
            (first(&[TextureSlot::Front, TextureSlot::Side])?, first(&[TextureSlot::Back, TextureSlot::Side])?);
        Ok([side, side, first(&[TextureSlot::Bottom, TextureSlot::Top])?, first(&[TextureSlot::Top])?, front, back])
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PartText {
    /// Two corners, in sixteenths of a block.
    r#box: [f64; 6],
    #[serde(default)]
    r#if: PropertiesText,
    texture: Option<BoxTexturesText>,
}

/// A box that some of a block's states have, before it is turned to their facing.
pub(super) struct PartRule {
    pub bounds: Aabb,
    pub condition: Condition,
    pub textures: Option<BoxTextures>,
}

impl PartRule {
    /// Reads a block's boxes. `height` is the most that a box may reach, in sixteenths of a block.
    pub(super) fn read_all(
        texts: Vec<PartText>,
        height: f64,
        properties: &[PropertyDefinition],
        find: FindTexture,
    ) -> Result<Vec<Self>> {
        ensure!(texts.len() <= MAX_PARTS, "the limit is {MAX_PARTS} boxes");
        let read = |text: PartText| {
            let (min, max) = (DVec3::from_slice(&text.r#box[..3]), DVec3::from_slice(&text.r#box[3..]));
            ensure!(
                min.cmpge(DVec3::ZERO).all() && min.cmplt(max).all() && max.cmple(DVec3::new(16.0, height, 16.0)).all(),
                "the box {:?} must be a low corner and then a high one, from 0 to 16",
                text.r#box
            );
            Ok(Self {
                bounds: Aabb { min: min / 16.0, max: max / 16.0 },
                condition: Condition::read(text.r#if, properties)?,
                textures: text.texture.map(|names| names.resolve(find)).transpose()?,
            })
        };
        texts.into_iter().map(read).collect()
    }
}
