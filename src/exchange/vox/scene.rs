//! Where a file's scene puts each of its models.

use anyhow::{Context, Result, ensure};
use dot_vox::{Frame, Model, SceneNode, Voxel};
use glam::I64Vec3;

use super::file::VoxFile;

/// The most nodes in a scene, counting a node each time that it is used. The limit also ends a scene that contains
/// itself.
const MAX_NODES: usize = 1 << 17;

/// Quarter turns and flips, and then a move.
#[derive(Clone, Copy)]
struct Transform {
    /// The direction that each axis is mapped to.
    axes: [I64Vec3; 3],
    shift: I64Vec3,
}

impl Transform {
    /// The transform from MagicaVoxel's axes to the game's. It is a rotation, so nothing is mirrored.
    const Z_UP: Self = Self { axes: [I64Vec3::X, I64Vec3::NEG_Z, I64Vec3::Y], shift: I64Vec3::ZERO };

    fn turn(self, vector: I64Vec3) -> I64Vec3 {
        self.axes[0] * vector.x + self.axes[1] * vector.y + self.axes[2] * vector.z
    }

    /// The transform of a child node whose own transform is `frame`.
    fn then(self, frame: &Frame) -> Result<Self> {
        let shift = frame.position().map_or(I64Vec3::ZERO, |at| I64Vec3::new(at.x.into(), at.y.into(), at.z.into()));
        let axes = match frame.attributes.get("_r") {
            Some(text) => rotation(text).context("it is damaged: its scene has an impossible rotation")?,
            None => I64Vec3::AXES,
        };
        Ok(Self { axes: axes.map(|axis| self.turn(axis)), shift: self.shift + self.turn(shift) })
    }
}

/// The columns of a matrix that is packed into a byte: where the first two rows have their 1, then each row's sign.
/// [`Frame::orientation`] would panic at an invalid byte.
fn rotation(text: &str) -> Option<[I64Vec3; 3]> {
    let bits: usize = text.trim().parse::<u8>().ok()?.into();
    let (first, second) = (bits & 3, bits >> 2 & 3);
    if first == second || first.max(second) == 3 {
        return None;
    }
    let mut columns = [I64Vec3::ZERO; 3];
    for (row, column) in [first, second, 3 - first - second].into_iter().enumerate() {
        columns[column][row] = if bits >> (4 + row) & 1 == 1 { -1 } else { 1 };
    }
    Some(columns)
}

/// One use of a model.
pub struct Instance<'a> {
    pub model: &'a Model,
    transform: Transform,
}

impl Instance<'_> {
    /// A voxel's position in the game's axes. A model turns about the corner of a voxel at or below its middle.
    pub fn place(&self, Voxel { x, y, z, .. }: Voxel) -> I64Vec3 {
        let size = self.model.size;
        let pivot = I64Vec3::new(size.x.into(), size.y.into(), size.z.into()) / 2;
        let doubled_center = (I64Vec3::new(x.into(), y.into(), z.into()) - pivot) * 2 + 1;
        (self.transform.turn(doubled_center) >> 1) + self.transform.shift
    }
}

/// The models that are visible in the first frame.
pub fn instances(file: &VoxFile) -> Result<Vec<Instance<'_>>> {
    let models = &file.data.models;
    if file.data.scenes.is_empty() {
        // Without a scene, further models are further frames.
        return Ok(models.iter().take(1).map(|model| Instance { model, transform: Transform::Z_UP }).collect());
    }
    let mut instances = Vec::new();
    let mut waiting = vec![(0, Transform::Z_UP)];
    let mut work = 0;
    while let Some((id, transform)) = waiting.pop() {
        match file.node(id)? {
            SceneNode::Transform { attributes, frames, child, layer_id } => {
                work += frames.len().max(1);
                if attributes.get("_hidden").is_none_or(|flag| flag != "1") && !file.is_layer_hidden(*layer_id) {
                    let first = frames.iter().min_by_key(|frame| frame.frame_index());
                    waiting.push((*child, first.map_or(Ok(transform), |frame| transform.then(frame))?));
                }
            }
            SceneNode::Group { children, .. } => {
                work += children.len();
                waiting.extend(children.iter().map(|&child| (child, transform)));
            }
            SceneNode::Shape { models: frames, .. } => {
                work += frames.len();
                if let Some(id) = frames.iter().min_by_key(|frame| frame.frame_index()).map(|frame| frame.model_id) {
                    let model = models.get(id as usize).with_context(|| format!("its scene lacks model {id}"))?;
                    instances.push(Instance { model, transform });
                }
            }
        }
        ensure!(work <= MAX_NODES, "its scene contains itself, or has more parts than the limit of {MAX_NODES}");
    }
    Ok(instances)
}
