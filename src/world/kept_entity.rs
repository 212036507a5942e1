//! Entities that came in a Minecraft build, and the paintings and frames that players hang up. They stand still, and
//! are copied and restored with the blocks around them.

use glam::DVec3;

use crate::content::{Item, ItemStack, ItemUse, KeptData};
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
    /// For a painting or a frame that a player has hung up, what it is. Such an entity has no `data`.
    pub hanging: Option<Hanging>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hanging {
    /// The item that was hung up.
    pub item: &'static Item,
    /// What is in a frame.
    pub shown: Option<ItemStack>,
    /// Which of the item's pictures a painting shows, counted round and round.
    pub picture: u8,
}

impl KeptEntity {
    /// A square painting or frame, `side` blocks wide.
    pub fn hung(hanging: Hanging, facing: Face, side: f64) -> Self {
        Self {
            data: KeptData { data_version: 0, nbt: Default::default() },
            symmetry: Symmetry::NONE,
            kind: if hanging.item.r#use == Some(ItemUse::Picture) { "painting" } else { "item_frame" }.to_owned(),
            yaw: 0.0,
            facing: Some(facing),
            size: [side; 2],
            item: None,
            signal: 0,
            is_visible: true,
            hanging: Some(hanging),
        }
    }

    pub fn set_hanging(&mut self, hanging: Hanging) {
        self.item = hanging.shown.map(|stack| stack.item);
        self.signal = self.item.is_some().into();
        self.hanging = Some(hanging);
    }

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
