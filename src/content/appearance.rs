//! Working out each state of a block from its definition: shape, textures, light and glyph.

use anyhow::{Context, Result, ensure};
use glam::DVec3;
use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::block::Block;
use super::definition::Definition;
use super::glyph::{Glyph, LineGlyphs};
use super::light_color::LightColor;
use super::model::{BoxTextures, BoxTexturesText, FindTexture, Model, ModelKind, ModelPart, PartRule};
use super::property::{AXIS, Axis, LEVEL, WATERLOGGED};
use super::property_definition::{Condition, PropertiesText};
use super::state::{State, StateId};
use super::tag::Tag;
use super::texture::{Color, Texel, Texture, Tint};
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
    facing: Option<String>,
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
    /// The way that the block is turned, in place of its property `facing`.
    facing: Option<Face>,
}

struct Appearance {
    shape: ModelKind,
    parts: Vec<PartRule>,
    collision: Option<Vec<PartRule>>,
    /// The texture on each side whose property is false.
    bare: Option<&'static Texture>,
    dims: bool,
    cases: Vec<Case>,
    /// The parts made so far. States that have an identical part share it.
    shared_parts: FxHashMap<PartKey, &'static ModelPart>,
    shared_forms: FxHashMap<FormKey, Form>,
}

/// Identifies a part by the index of its box, and how it is painted and turned.
type PartKey = (usize, Finish);

/// How a state's boxes are painted and turned.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Finish {
    /// The index of the case that gives the textures.
    case: usize,
    /// Which sides show the `bare` texture, by [`Face::index`].
    bare_sides: [bool; 6],
    /// The faces that north and up are rotated to.
    turn: [Face; 2],
}

/// All that decides a state's [`Form`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct FormKey {
    finish: Finish,
    /// A bit for each of the definition's `parts` that the state has, and for each of its `collision` boxes.
    parts: u64,
    collision: u64,
    is_solid: bool,
    fluid_level: u8,
}

/// The fields of a state that follow from its boxes. Many states share one: `powered` changes no trapdoor's shape.
#[derive(Clone, Copy)]
struct Form {
    model: Model,
    collision: &'static [Aabb],
    firm: FaceSet,
    sealed: FaceSet,
    outline: Option<Aabb>,
}

pub fn state_count(block: &Block) -> usize {
    block.properties.iter().map(|property| property.values.len()).product()
}

/// Builds every state of `block`, numbered from `first`.
pub fn states(block: &'static Block, definition: &Definition, first: StateId, find: FindTexture) -> Result<Vec<State>> {
    let mut appearance = Appearance::read(block, definition, find)?;
    Ok((0..state_count(block))
        .map(|variant| appearance.state(block, StateId(first.0 + variant as u16), variant))
        .collect())
}

impl Appearance {
    fn read(block: &Block, definition: &Definition, find: FindTexture) -> Result<Self> {
        let properties = &block.properties;
        let shape = definition.or_default("shape")?;
        let own_name = if shape == ModelKind::Empty { "unknown" } else { &block.name };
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
            facing: None,
        }];
        definition.convert("cases", |texts: Vec<CaseText>| {
            ensure!(texts.len() <= MAX_CASES, "the limit is {MAX_CASES} cases");
            for CaseText { r#if, texture, light, light_color, smoke, glyph, lines, color, solid, facing } in texts {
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
                    facing: facing
                        .map(|side| side.parse().ok().context("`facing` is a direction, such as east"))
                        .transpose()?,
                });
            }
            Ok(())
        })?;
        let boxes = |key, height| definition.convert(key, |texts| PartRule::read_all(texts, height, properties, find));
        Ok(Self {
            shape,
            parts: boxes("parts", 16.0)?.unwrap_or_default(),
            collision: boxes("collision", 24.0)?,
            bare: definition.convert("bare", |name: String| find(&name))?,
            dims: definition.or_default("dims")?,
            cases,
            shared_parts: FxHashMap::default(),
            shared_forms: FxHashMap::default(),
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
            is_waterlogged: false,
            light,
            light_colors: self.last(variant, |case| case.light_color).unwrap_or_default().levels(light),
            smokes: self.last(variant, |case| case.smoke).unwrap_or(false),
            collision: &[],
            outline: None,
            glyph: self.last(variant, |case| case.glyph).unwrap_or(Glyph(['#'; 2])),
            color: Texel::default(),
            own_rgb: [0; 3],
        };
        let facing = self.last(variant, |case| case.facing).or(state.facing());
        if let Some(lines) = self.last(variant, |case| case.lines) {
            state.glyph = lines.glyph(|side| state.is_connected(side));
        } else if let Some(facing) = facing {
            state.glyph = state.glyph.turned(facing);
        }
        let rotation = match (facing, state.get(AXIS)) {
            (Some(facing), _) => Rotation::north_to(facing),
            (_, Some(Axis::X)) => Rotation::up_to_axis(0),
            (_, Some(Axis::Z)) => Rotation::up_to_axis(2),
            _ => Rotation::NONE,
        };
        let key = self.form_key(&state, rotation);
        let form = self.shared_forms.get(&key).copied().unwrap_or_else(|| {
            let form = self.form(key, rotation);
            self.shared_forms.insert(key, form);
            form
        });
        let Form { model, collision, firm, sealed, outline } = form;
        state = State { model, collision, firm, sealed, outline, ..state };
        state.opaque = matches!(model, Model::Cube(part) if part.is_opaque());
        state.is_waterlogged =
            (state.is(WATERLOGGED) || block.has(Tag::Submerged)) && !state.opaque && !state.is_fluid();
        state.dims |= state.is_waterlogged;
        let up = Face::Up.index();
        let top = model.parts().first().map_or(self.textures(key.finish)[up], |part| part.faces[up].texture);
        let chosen = self.last(variant, |case| case.color);
        state.color = chosen.map_or(top.mean, |Color { rgb, alpha }| Texel { rgb, alpha, tint: Tint::None });
        state.own_rgb = state.color.rgb;
        state
    }

    fn form_key(&self, state: &State, rotation: Rotation) -> FormKey {
        let gives_textures = |case: &Case| case.textures.is_some() && case.condition.holds(state.variant);
        let present = |rules: &[PartRule]| {
            rules.iter().rev().fold(0, |bits, rule| bits << 1 | u64::from(rule.condition.holds(state.variant)))
        };
        let is_solid_by_default =
            self.shape == ModelKind::Solid || self.shape == ModelKind::Cross && self.collision.is_some();
        FormKey {
            finish: Finish {
                case: self.cases.iter().rposition(gives_textures).expect("the first case always gives textures"),
                bare_sides: Face::ALL
                    .map(|side| self.bare.is_some() && state.value_named(side.name()) == Some("false")),
                turn: [rotation.face(Face::North), rotation.face(Face::Up)],
            },
            parts: present(&self.parts),
            collision: self.collision.as_deref().map_or(0, present),
            is_solid: is_solid_by_default && self.last(state.variant, |case| case.solid).unwrap_or(true),
            fluid_level: if self.shape == ModelKind::Fluid { state.amount(LEVEL) } else { 0 },
        }
    }

    fn textures(&self, Finish { case, bare_sides, .. }: Finish) -> BoxTextures {
        let textures = self.cases[case].textures.expect("the case was chosen for its textures");
        std::array::from_fn(|side| self.bare.filter(|_| bare_sides[side]).unwrap_or(textures[side]))
    }

    fn form(&mut self, key: FormKey, rotation: Rotation) -> Form {
        let model = self.model(key, rotation);
        let parts = model.parts();
        let bounds = || parts.iter().map(|part| part.bounds);
        let outline = match self.shape {
            ModelKind::Solid => bounds().reduce(Aabb::union),
            ModelKind::Cross => Some(PLANT_OUTLINE),
            ModelKind::Empty | ModelKind::Fluid => None,
        };
        if !key.is_solid {
            return Form { model, collision: &[], firm: FaceSet::NONE, sealed: FaceSet::NONE, outline };
        }
        let collision: Vec<Aabb> = match &self.collision {
            Some(rules) => among(rules, key.collision).map(|(_, rule)| rule.bounds.rotated(rotation)).collect(),
            None => bounds().collect(),
        };
        let firm = covered_faces(collision.iter().copied());
        let sealed = covered_faces(parts.iter().filter(|part| part.is_opaque()).map(|part| part.bounds));
        Form { model, collision: collision.leak(), firm, sealed, outline }
    }

    fn model(&mut self, key: FormKey, rotation: Rotation) -> Model {
        let textures = self.textures(key.finish);
        let mut part = |number: usize, bounds: Aabb, textures: BoxTextures| -> &'static ModelPart {
            self.shared_parts
                .entry((number, key.finish))
                .or_insert_with(|| Box::leak(Box::new(ModelPart::new(bounds, textures, rotation))))
        };
        match self.shape {
            ModelKind::Empty => Model::Empty,
            ModelKind::Cross => Model::Cross(textures[Face::North.index()]),
            ModelKind::Fluid => {
                let ninths = 8 - key.fluid_level % 8;
                let bounds = Aabb { min: DVec3::ZERO, max: DVec3::ONE.with_y(f64::from(ninths) / 9.0) };
                Model::Fluid(part(ninths.into(), bounds, textures))
            }
            ModelKind::Solid if self.parts.is_empty() => Model::Cube(part(0, Aabb::UNIT, textures)),
            ModelKind::Solid => {
                let parts: Vec<_> = among(&self.parts, key.parts)
                    .map(|(number, rule)| part(number, rule.bounds, rule.textures.unwrap_or(textures)))
                    .collect();
                match parts[..] {
                    [whole] if whole.bounds == Aabb::UNIT => Model::Cube(whole),
                    _ => Model::Parts(parts.leak()),
                }
            }
        }
    }

    fn last<T>(&self, variant: usize, field: impl Fn(&Case) -> Option<T>) -> Option<T> {
        self.cases.iter().rev().filter(|case| case.condition.holds(variant)).find_map(field)
    }
}

/// The rules whose bits are set in `present`, each with its index.
fn among(rules: &[PartRule], present: u64) -> impl Iterator<Item = (usize, &PartRule)> {
    rules.iter().enumerate().filter(move |(index, _)| present >> index & 1 == 1)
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
