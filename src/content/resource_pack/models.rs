//! A pack's block models, and what they inherit. Lengths are in sixteenths of a block.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

use super::files::PackFiles;
use crate::space::Face;

/// The most parents of a model, and the most steps from a texture's variable to its picture.
const MAX_STEPS: usize = 16;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ModelFile {
    parent: Option<String>,
    /// Each is a name, `#variable`, or from 26.1 on a table whose `sprite` is one of those.
    textures: BTreeMap<String, Value>,
    elements: Option<Vec<Element>>,
}

#[derive(Clone, Deserialize)]
pub struct Element {
    pub from: [f64; 3],
    pub to: [f64; 3],
    #[serde(default)]
    pub rotation: ElementRotation,
    #[serde(default)]
    pub faces: BTreeMap<String, ElementFace>,
}

/// Either an `angle` about an `axis` or, from 1.21.11 on, an angle about each.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct ElementRotation {
    axis: String,
    angle: f64,
    x: f64,
    y: f64,
    z: f64,
}

impl ElementRotation {
    /// The degrees about x, y and z.
    pub fn angles(&self) -> [f64; 3] {
        [("x", self.x), ("y", self.y), ("z", self.z)]
            .map(|(axis, own)| if self.axis == axis { self.angle } else { own })
    }
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct ElementFace {
    pub texture: String,
    pub uv: Option<[f64; 4]>,
    /// Degrees by which the picture is turned clockwise.
    pub rotation: i32,
    pub tintindex: Option<i32>,
}

/// A model and then each of its ancestors.
pub struct Lineage(Vec<Arc<ModelFile>>);

impl Lineage {
    pub fn of(name: &str, files: &mut PackFiles) -> Option<Self> {
        // Before 1.13 a blockstate left out the folder.
        let mut models = vec![files.model(name).or_else(|| files.model(&format!("block/{name}")))?];
        while let Some(parent) = models.last()?.parent.clone() {
            if models.len() > MAX_STEPS {
                files.note_problem(format!("the model {name:.200} has over {MAX_STEPS} parents, or is its own"));
                return None;
            }
            let Some(parent) = files.model(&parent).or_else(|| common_parent(&parent).map(Arc::new)) else { break };
            models.push(parent);
        }
        Some(Self(models))
    }

    pub fn elements(&self) -> &[Element] {
        self.0.iter().find_map(|model| model.elements.as_deref()).unwrap_or_default()
    }

    /// The name of the picture that a face's `texture` stands for.
    pub fn picture<'a>(&'a self, mut variable: &'a str) -> Option<&'a str> {
        for _ in 0..MAX_STEPS {
            let value = self.0.iter().find_map(|model| model.textures.get(variable.trim_start_matches('#')))?;
            variable = value.get("sprite").unwrap_or(value).as_str()?;
            if !variable.starts_with('#') {
                return Some(variable);
            }
        }
        None
    }
}

/// The plainest of the shapes that a pack may build on without having them, since Minecraft does.
fn common_parent(name: &str) -> Option<ModelFile> {
    let name = name.trim_start_matches("minecraft:").strip_prefix("block/")?;
    let (mut from, mut to, mut rotation) = ([0.0; 3], [16.0; 3], ElementRotation::default());
    // The variables of the top, the bottom, the north and the other sides.
    let [top, bottom, front, side] = match name {
        "cube" => [""; 4],
        "cube_all" | "cube_mirrored_all" | "leaves" => ["all"; 4],
        "cube_column" | "cube_column_horizontal" => ["end", "end", "side", "side"],
        "cube_top" => ["top", "side", "side", "side"],
        "cube_bottom_top" | "slab" | "slab_top" => ["top", "bottom", "side", "side"],
        "orientable" => ["top", "top", "front", "side"],
        "orientable_with_bottom" => ["top", "bottom", "front", "side"],
        "carpet" => ["wool"; 4],
        "cross" | "tinted_cross" => ["cross"; 4],
        _ => return None,
    };
    match name {
        "slab" => to[1] = 8.0,
        "slab_top" => from[1] = 8.0,
        "carpet" => to[1] = 1.0,
        "cross" | "tinted_cross" => {
            from[2] = 8.0;
            to[2] = 8.0;
            rotation.y = 45.0;
        }
        _ => {}
    }
    let face = |face: Face| {
        let variable = match face {
            _ if name == "cube" => face.name(),
            Face::Up => top,
            Face::Down => bottom,
            Face::North => front,
            _ => side,
        };
        let tintindex = matches!(name, "leaves" | "tinted_cross").then_some(0);
        (face.name().to_owned(), ElementFace { texture: variable.to_owned(), tintindex, ..ElementFace::default() })
    };
    let element = Element { from, to, rotation, faces: Face::ALL.map(face).into() };
    Some(ModelFile { elements: Some(vec![element]), ..ModelFile::default() })
}
