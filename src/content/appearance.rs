//! Working out each state of a block from its definition: shape, textures, light and glyph.

use anyhow::{Result, ensure};
use glam::DVec3;
use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::block::Block;
use super::definition::Definition;
use super::glyph::{Glyph, LineGlyphs};
use super::light_color::LightColor;
use super::model::{BlockShape, BoxTextures, BoxTexturesText, FindTexture, Model, ModelPart, PartRule};
use super::property::{AXIS, Axis, LEVEL};
use super::property_definition::{Condition, PropertiesText};
use super::state::{MAX_DEFINED_STATES, State, StateId};
use super::texture::{Color, Texel, Tint};
use crate::space::{Aabb, Face, FaceSet, Rotation};

/// The most `cases` in one block's definition.
const MAX_CASES: usize = 64;
const HALF: DVec3 = DVec3::splat(0.5);
const PLANT_OUTLINE: Aabb = Aabb { min: DVec3::new(0.15, 0.0, 0.15), max: DVec3::new(0.85, 0.8, 0.85) };

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CaseText {
    r#if: PropertiesText,
    texture: Option<BoxTexturesText>,
    light: Option<u8>,
    light_color: Option<LightColor>,
    smoke: Option<bool>,
    glyph: Option<Glyph>,
    lines: Option<LineGlyphs>,
    color: Option<Color>,
    solid: Option<bool>,
}

/// The settings that apply to those of a block's states that meet a condition. Later cases override earlier ones.
struct Case {
    condition: Condition,
    textures: Option<BoxTextures>,
    light: Option<u8>,
    light_color: Option<LightColor>,
    smoke: Option<bool>,
    glyph: Option<Glyph>,
    lines: Option<LineGlyphs>,
    color: Option<Color>,
    solid: Option<bool>,
}

struct Appearance {
    shape: BlockShape,
    parts: Vec<PartRule>,
    collision: Option<Vec<PartRule>>,
    dims: bool,
    cases: Vec<Case>,
    /// The parts made so far. States that have an identical part share it.
    shared_parts: FxHashMap<PartKey, &'static ModelPart>,
}

/// Identifies a part: the index of its box, the index of the case that gave its textures, and the faces that north and
/// up are rotated to.
type PartKey = (usize, usize, [Face; 2]);

pub fn state_count(block: &Block) -> usize {
    block.properties.iter().map(|property| property.values.len()).product()
}

/// Builds every state of `block`, numbered from `first`.
pub fn states(block: &'static Block, definition: &Definition, first: usize, find: FindTexture) -> Result<Vec<State>> {
    let count = state_count(block);
    ensure!(first + count <= MAX_DEFINED_STATES, definition.error("properties", "there are too many states"));
    let mut appearance = Appearance::read(block, definition, find)?;
    Ok((0..count).map(|variant| appearance.state(block, StateId((first + variant) as u16), variant)).collect())
}

impl Appearance {
    fn read(block: &Block, definition: &Definition, find: FindTexture) -> Result<Self> {
        let properties = &block.properties;
        let shape = definition.or_default("shape")?;
        let own_name = if shape == BlockShape::Empty { "unknown" } else { &block.name };
        let textures = match definition.convert("texture", |text: BoxTexturesText| text.resolve(find))? {
            Some(textures) => textures,
            None => [find(own_name).map_err(|error| definition.error("texture", error))?; 6],
        };
        let mut cases = vec![Case {
            condition: Condition::default(),
            textures: Some(textures),
            light: definition.number("light", 0..=15)?,
            light_color: definition.get("light_color")?,
            smoke: definition.get("smoke")?,
            glyph: definition.get("glyph")?,
            lines: definition.get("lines")?,
            color: definition.get("color")?,
            solid: definition.get("solid")?,
        }];
        definition.convert("cases", |texts: Vec<CaseText>| {
            ensure!(texts.len() <= MAX_CASES, "the limit is {MAX_CASES} cases");
            for CaseText { r#if, texture, light, light_color, smoke, glyph, lines, color, solid } in texts {
                ensure!(light.is_none_or(|light| light <= 15), "`light` is from 0 to 15");
                let textures = texture.map(|text| text.resolve(find)).transpose()?;
                cases.push(Case {
                    condition: Condition::read(r#if, properties)?,
                    textures,
                    light,
                    light_color,
                    smoke,
                    glyph,
                    lines,
                    color,
                    solid,
                });
            }
            Ok(())
        })?;
        let boxes = |key, height| definition.convert(key, |texts| PartRule::read_all(texts, height, properties, find));
        Ok(Self {
            shape,
            parts: boxes("parts", 16.0)?.unwrap_or_default(),
            collision: boxes("collision", 24.0)?,
            dims: definition.or_default("dims")?,
            cases,
            shared_parts: FxHashMap::default(),
        })
    }

    fn state(&mut self, block: &'static Block, id: StateId, variant: usize) -> State {
        let light = self.last(variant, |case| case.light).unwrap_or(0);
        let mut state = State {
            id,
            block,
            variant,
            model: Model::Empty,
            opaque: false,
            sealed: FaceSet::default(),
            firm: FaceSet::default(),
            dims: self.dims,
            light,
            light_colors: self.last(variant, |case| case.light_color).unwrap_or_default().levels(light),
            smokes: self.last(variant, |case| case.smoke).unwrap_or(false),
            collision: Vec::new(),
            outline: None,
            glyph: self.last(variant, |case| case.glyph).unwrap_or(Glyph(['#'; 2])),
            color: Texel::default(),
        };
        if let Some(lines) = self.last(variant, |case| case.lines) {
            state.glyph = lines.glyph(|side| state.is_connected(side));
        } else if let Some(facing) = state.facing() {
            state.glyph = state.glyph.turned(facing);
        }
        let rotation = match (state.facing(), state.get(AXIS)) {
            (Some(facing), _) => Rotation::north_to(facing),
            (_, Some(Axis::X)) => Rotation::up_to_axis(0),
            (_, Some(Axis::Z)) => Rotation::up_to_axis(2),
            _ => Rotation::NONE,
        };
        let mut matching = self.cases.iter().enumerate().rev().filter(|(_, case)| case.condition.holds(variant));
        let (case, textures) = matching
            .find_map(|(index, case)| Some((index, case.textures?)))
            .expect("the first case always holds and has a skin");
        state.model = self.model(&state, (case, textures), rotation);

        let parts = state.model.parts();
        let bounds = || parts.iter().map(|part| part.bounds);
        if self.shape == BlockShape::Solid && self.last(variant, |case| case.solid).unwrap_or(true) {
            state.collision = match &self.collision {
                Some(rules) => {
                    let present = rules.iter().filter(|rule| rule.condition.holds(variant));
                    present.map(|rule| rule.bounds.rotated(rotation)).collect()
                }
                None => bounds().collect(),
            };
            state.firm = covered_faces(state.collision.iter().copied());
            state.sealed = covered_faces(parts.iter().filter(|part| part.is_opaque()).map(|part| part.bounds));
        }
        state.opaque = matches!(state.model, Model::Cube(part) if part.is_opaque());
        state.outline = match self.shape {
            BlockShape::Solid => bounds().reduce(Aabb::union),
            BlockShape::Cross => Some(PLANT_OUTLINE),
            BlockShape::Empty | BlockShape::Fluid => None,
        };
        let top = parts.first().map_or(textures[Face::Up.index()], |part| part.faces[Face::Up.index()].texture);
        let chosen = self.last(variant, |case| case.color);
        state.color = chosen.map_or(top.mean, |Color { rgb, alpha }| Texel { rgb, alpha, tint: Tint::None });
        state
    }

    fn model(&mut self, state: &State, (case, textures): (usize, BoxTextures), rotation: Rotation) -> Model {
        let turn = [rotation.face(Face::North), rotation.face(Face::Up)];
        let mut part = |number: usize, bounds: Aabb, textures: BoxTextures| -> &'static ModelPart {
            let key = (number, case, turn);
            self.shared_parts
                .entry(key)
                .or_insert_with(|| Box::leak(Box::new(ModelPart::new(bounds, textures, rotation))))
        };
        match self.shape {
            BlockShape::Empty => Model::Empty,
            BlockShape::Cross => Model::Cross(textures[Face::North.index()]),
            BlockShape::Fluid => {
                let ninths = 8 - state.amount(LEVEL) % 8;
                Model::Fluid(part(
                    ninths.into(),
                    Aabb { min: DVec3::ZERO, max: DVec3::ONE.with_y(f64::from(ninths) / 9.0) },
                    textures,
                ))
            }
            BlockShape::Solid if self.parts.is_empty() => Model::Cube(part(0, Aabb::UNIT, textures)),
            BlockShape::Solid => {
                let present = self.parts.iter().enumerate().filter(|(_, rule)| rule.condition.holds(state.variant));
                let parts: Vec<_> = present
                    .map(|(number, rule)| part(number, rule.bounds, rule.textures.unwrap_or(textures)))
                    .collect();
                match parts[..] {
                    [whole] if whole.bounds == Aabb::UNIT => Model::Cube(whole),
                    _ => Model::Parts(parts),
                }
            }
        }
    }

    fn last<T>(&self, variant: usize, field: impl Fn(&Case) -> Option<T>) -> Option<T> {
        self.cases.iter().rev().filter(|case| case.condition.holds(variant)).find_map(field)
    }
}

/// The sides of the unit cube whose four quarters each lie against one of `boxes`.
fn covered_faces(boxes: impl Iterator<Item = Aabb>) -> FaceSet {
    let mut quarters = [0; 6];
    for Aabb { min, max } in boxes {
        // For each axis, whether the box spans its lower half and its upper half.
        let (lower, upper) = (min.cmple(DVec3::ZERO) & max.cmpge(HALF), min.cmple(HALF) & max.cmpge(DVec3::ONE));
        if (lower | upper).bitmask().count_ones() < 2 {
            continue;
        }
        let halves = |axis: usize| u8::from(lower.test(axis % 3)) | u8::from(upper.test(axis % 3)) << 1;
        for axis in 0..3 {
            let (across, along) = (halves(axis + 1), halves(axis + 2));
            let spanned = (across * (along & 1)) | (across * (along >> 1)) << 2;
            quarters[Face::along(axis, false).index()] |= spanned * u8::from(min[axis] <= 0.0);
            quarters[Face::along(axis, true).index()] |= spanned * u8::from(min[axis] <= 1.0 && max[axis] >= 1.0);
        }
    }
    Face::ALL.into_iter().filter(|face| quarters[face.index()] == 0b1111).collect()
}
