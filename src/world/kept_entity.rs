//! Entities that came in a Minecraft build. They stand still, and are copied and restored with the blocks around them.

use glam::DVec3;

use crate::content::{Item, KeptData};
use crate::space::{Aabb, Face, Symmetry};

/// The most kept entities in one build, and the most that one edit makes.
pub const MAX_KEPT_ENTITIES: usize = 65_536;
/// How far a frame or a painting stands out from its wall.
const HANGING_DEPTH: f64 = 1.0 / 16.0;
/// The highest offset that is still within its block, anywhere in the world.
const MAX_OFFSET: f64 = 1.0 - 1e-7;

/// An armour stand, an item frame, a minecart, a mob or the like. The fields after `symmetry` are read from `data` on
/// import, so that the entity can be drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct KeptEntity {
    pub data: KeptData,
    /// How the entity has been turned and mirrored since it was imported.
    pub symmetry: Symmetry,
    /// The entity's id, without `minecraft:`.
    pub kind: String,
    /// The heading in degrees, as in [`crate::space::Look`], before `symmetry`.
    pub yaw: f64,
    /// The way that a frame or a painting faces, before `symmetry`. Its position is its middle, and any other entity's
    /// is the middle of its underside.
    pub facing: Option<Face>,
    /// The width and the height, in blocks.
    pub size: [f64; 2],
    /// The item that is on show, as in a frame.
    pub item: Option<&'static Item>,
    /// What a comparator reads of a frame.
    pub signal: u8,
    pub is_visible: bool,
}

impl KeptEntity {
    /// The box that the entity takes up, relative to its position.
    pub fn bounds(&self) -> Aabb {
        let [width, height] = self.size;
        let Some(facing) = self.facing else { return Aabb::standing(DVec3::ZERO, width, height) };
        let mut size = DVec3::new(width, height, width);
        size[self.symmetry.face(facing).axis()] = HANGING_DEPTH;
        Aabb { min: -size / 2.0, max: size / 2.0 }
    }

    /// What the HUD calls the entity: `Item Frame`.
    pub fn label(&self) -> String {
        let label = crate::content::label(&self.kind);
        self.item.map_or(label.clone(), |item| format!("{label}: {}", item.label()))
    }
}

/// A kept entity, as a part of the block that it is in.
#[derive(Clone, Debug, PartialEq)]
pub struct PlacedEntity {
    /// The entity's position from the block's corner. Each coordinate is at least 0 and below 1.
    pub offset: DVec3,
    pub entity: KeptEntity,
}

impl PlacedEntity {
    pub fn new(offset: DVec3, entity: KeptEntity) -> Self {
        Self { offset: offset.clamp(DVec3::ZERO, DVec3::splat(MAX_OFFSET)), entity }
    }

    /// The entity in its block, once that is turned or mirrored.
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let entity = KeptEntity { symmetry: self.entity.symmetry.then(symmetry), ..self.entity.clone() };
        Self::new(symmetry.offset(self.offset - 0.5) + 0.5, entity)
    }
}
