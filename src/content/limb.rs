//! The boxes that a mob is made of, and how each moves.

use anyhow::{Context, Result, ensure};
use glam::{EulerRot, Quat, Vec3};
use serde::Deserialize;

use super::model::FindTexture;
use super::texture::{Color, Texture};

/// The most parts in a mob's definition, where a mirrored pair counts as one.
const MAX_PARTS: usize = 48;
/// The most that a limb reaches from the middle of the feet along each axis, in sixteenths of a block.
const MAX_REACH: f32 = 48.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Motion {
    #[default]
    Still,
    /// The limb nods about the neck.
    Head,
    /// The limb swings in a walk.
    Leg,
    /// The limb swings opposite to a [`Self::Leg`] on the same side.
    HindLeg,
    /// The limb swings a little in a walk, and rises before an attack.
    Arm,
    /// The limb flaps in the air.
    Wing,
    /// The limb sweeps from side to side in a walk, like a spider's leg or a tail.
    Sweep,
    /// The limb goes round the mob while that is roused.
    Orbit,
    /// The limb lifts while the mob is exposed.
    Lid,
}

/// When a limb is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LimbCondition {
    #[default]
    Always,
    Unshorn,
    Tame,
    Saddled,
    /// A bee carries nectar.
    Laden,
}

#[derive(Clone, Copy, Debug)]
pub enum LimbPaint {
    Color([u8; 3]),
    Texture(&'static Texture),
}

impl LimbPaint {
    /// Reads a colour such as `#8a5c2e`, or the name of a texture.
    pub(super) fn read(text: &str, find: FindTexture) -> Result<Self> {
        if text.starts_with('#') {
            Ok(Self::Color(Color::try_from(text.to_owned()).map_err(anyhow::Error::msg)?.rgb))
        } else {
            find(text).map(Self::Texture)
        }
    }

    pub(super) fn rgb(self) -> [u8; 3] {
        match self {
            Self::Color(rgb) => rgb,
            Self::Texture(texture) => texture.mean.rgb,
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LimbText {
    r#box: [f32; 6],
    paint: String,
    front: Option<String>,
    #[serde(default)]
    moves: Motion,
    joint: Option<[f32; 3]>,
    #[serde(default)]
    turn: [f32; 3],
    #[serde(default)]
    pair: bool,
    #[serde(default)]
    when: LimbCondition,
    #[serde(default)]
    dyed: bool,
}

/// One box of a mob. Lengths are in blocks from the middle of the feet of a mob that faces north.
#[derive(Clone, Copy, Debug)]
pub struct Limb {
    pub min: Vec3,
    pub max: Vec3,
    pub coat: LimbPaint,
    /// The paint on the side that faces north.
    pub front: LimbPaint,
    pub motion: Motion,
    pub joint: Vec3,
    /// The limb's rotation about its joint when it is not moving.
    pub rest: Quat,
    pub condition: LimbCondition,
    /// The limb has the colour of a villager's profession in place of its paint.
    pub is_dyed: bool,
}

impl Limb {
    /// Converts a point from sixteenths of a block to blocks.
    pub(super) fn point(numbers: [f32; 3]) -> Result<Vec3> {
        ensure!(numbers.iter().all(|number| number.abs() <= MAX_REACH), "lengths are from -{MAX_REACH} to {MAX_REACH}");
        Ok(Vec3::from(numbers) / 16.0)
    }

    pub(super) fn read_all(texts: Vec<LimbText>, neck: Option<Vec3>, find: FindTexture) -> Result<Vec<Self>> {
        ensure!(texts.len() <= MAX_PARTS, "the limit is {MAX_PARTS} parts");
        let mut limbs = Vec::new();
        for (number, text) in (1..).zip(texts) {
            let limb = Self::read(&text, neck, find).with_context(|| format!("in part {number}"))?;
            limbs.push(limb);
            if text.pair {
                limbs.push(limb.mirrored());
            }
        }
        Ok(limbs)
    }

    fn read(text: &LimbText, neck: Option<Vec3>, find: FindTexture) -> Result<Self> {
        let [x1, y1, z1, x2, y2, z2] = text.r#box;
        let (min, max) = (Self::point([x1, y1, z1])?, Self::point([x2, y2, z2])?);
        ensure!(min.cmplt(max).all(), "each of the first three numbers of `box` must be below its match");
        ensure!(text.turn.iter().all(|angle| angle.abs() <= 180.0), "`turn` is from -180 to 180 degrees");
        let [x, y, z] = text.turn.map(f32::to_radians);
        let default_joint = match neck {
            Some(neck) if text.moves == Motion::Head => neck,
            _ => min.midpoint(max).with_y(max.y),
        };
        Ok(Self {
            min,
            max,
            coat: LimbPaint::read(&text.paint, find)?,
            front: LimbPaint::read(text.front.as_ref().unwrap_or(&text.paint), find)?,
            motion: text.moves,
            joint: text.joint.map_or(Ok(default_joint), Self::point)?,
            rest: Quat::from_euler(EulerRot::YXZ, y, x, z),
            condition: text.when,
            is_dyed: text.dyed,
        })
    }

    /// The same limb on the other side of the body.
    fn mirrored(self) -> Self {
        Self {
            min: self.min.with_x(-self.max.x),
            max: self.max.with_x(-self.min.x),
            joint: self.joint.with_x(-self.joint.x),
            rest: Quat::from_xyzw(self.rest.x, -self.rest.y, -self.rest.z, self.rest.w),
            ..self
        }
    }
}
