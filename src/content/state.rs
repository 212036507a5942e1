//! A block with a value for each of its properties: what one cube of the world holds.

use std::fmt;

use anyhow::{Result, ensure};

use super::behaviour::Behaviour;
use super::block::{Block, Support};
use super::glyph::Glyph;
use super::model::Model;
use super::property::{
    self, AttachFace, Connection, FACE, FACING, Property, PropertyName, PropertyValue, VERTICAL_DIRECTION,
};
use super::property_definition::PropertyDefinition;
use super::tag::Tag;
use super::texture::Texel;
use crate::space::{Aabb, Face, FaceSet};

/// The blocks that are nothing at all, in the order of their ids. Minecraft has the last two in caves and the void.
pub(super) const AIRS: [&str; 3] = ["air", "cave_air", "void_air"];

/// A state's number in this process. A block's states are numbered when it is first used, so numbers differ between
/// runs, and files hold names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StateId(pub(super) u16);

impl StateId {
    pub const AIR: Self = Self(0);

    /// Whether the state is `air`, `cave_air` or `void_air`.
    #[inline]
    pub const fn is_air(self) -> bool {
        self.index() < AIRS.len()
    }

    /// The inverse of [`Self::index`].
    #[inline]
    pub const fn from_index(index: u16) -> Self {
        Self(index)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone)]
pub struct State {
    pub id: StateId,
    pub block: &'static Block,
    /// The state's index among its block's states.
    pub(super) variant: usize,
    pub model: Model,
    /// Whether the state is a full cube that neither sight nor light gets through.
    pub opaque: bool,
    /// The sides that the state covers wholly with something opaque, so that light cannot cross them.
    pub sealed: FaceSet,
    /// The sides that the state covers wholly with something solid, so that things can be fixed to them.
    pub firm: FaceSet,
    /// Whether sky light that falls into the block starts to fade, as in water or leaves.
    pub dims: bool,
    /// Whether a source of water shares the block's space.
    pub is_waterlogged: bool,
    /// The light level that the state emits, from 0 to 15.
    pub light: u8,
    /// The levels of red, green and blue in that light. The highest of them is `light`.
    pub light_colors: [u8; 3],
    /// Whether smoke is seen to rise from the block.
    pub smokes: bool,
    /// The collision boxes, relative to the block's corner. They may reach half a block above the block.
    pub collision: &'static [Aabb],
    /// The box that can be aimed at, relative to the block's corner. `None` for air and fluids.
    pub outline: Option<Aabb>,
    /// The glyph that shows the state in the top-down view.
    pub glyph: Glyph,
    /// The state's mean colour from above.
    pub color: Texel,
    /// That colour as it is with no resource pack, for all that must not depend on one.
    pub own_rgb: [u8; 3],
}

impl State {
    #[inline]
    pub fn is_air(&self) -> bool {
        self.id.is_air()
    }

    #[inline]
    pub fn has(&self, tag: Tag) -> bool {
        self.block.has(tag)
    }

    #[inline]
    pub fn behaviour(&self) -> Behaviour {
        self.block.behaviour
    }

    #[inline]
    pub fn is_fluid(&self) -> bool {
        self.behaviour() == Behaviour::Fluid
    }

    /// Whether the state is a fluid that can be seen into.
    #[inline]
    pub fn is_water(&self) -> bool {
        matches!(self.model, Model::Fluid(_)) && self.has(Tag::Water)
    }

    /// Whether the block is water, or holds some.
    #[inline]
    pub fn is_wet(&self) -> bool {
        self.is_waterlogged || self.has(Tag::Water)
    }

    /// The text that [`super::Content::saved_state`] reads.
    pub fn saved_text(&self) -> String {
        match self.block.foreign.and_then(|foreign| foreign.data_version) {
            Some(data_version) => format!("{self}@{data_version}"),
            None => self.to_string(),
        }
    }

    /// Whether the state has any collision box.
    #[inline]
    pub fn is_solid(&self) -> bool {
        !self.collision.is_empty()
    }

    /// The name and value of each property, sorted by name.
    pub fn properties(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let variant = self.variant;
        self.block.properties.iter().map(move |p| (p.name.as_str(), p.values[p.choice(variant)].as_str()))
    }

    /// The value of a property whose name comes from a file or a command. `None` if the block lacks the property.
    pub fn value_named(&self, name: &str) -> Option<&'static str> {
        self.property(name).map(|property| property.values[property.choice(self.variant)].as_str())
    }

    /// The same block with one property changed, for a name and a value that come from a file or a command. `None` if
    /// the block lacks the property or the value.
    pub fn with_value_named(&'static self, name: &str, value: &str) -> Option<&'static Self> {
        let property = self.property(name)?;
        let choice = property.values.iter().position(|known| known == value)?;
        Some(self.with_choice(property, choice))
    }

    /// The value of a known property. `None` if the block lacks the property, or has a value that `T` lacks.
    #[inline]
    pub fn get<T: PropertyValue>(&self, property: Property<T>) -> Option<T> {
        let definition = self.definition(property.name)?;
        definition.codes[definition.choice(self.variant)].map(T::from_code)
    }

    /// Whether the block has the property, and it is true.
    #[inline]
    pub fn is(&self, property: Property<bool>) -> bool {
        self.get(property) == Some(true)
    }

    /// The value of a numeric property, or 0 if the block lacks it.
    #[inline]
    pub fn amount(&self, property: Property<u8>) -> u8 {
        self.get(property).unwrap_or(0)
    }

    #[inline]
    pub fn facing(&self) -> Option<Face> {
        self.get(FACING)
    }

    /// Whether a fence, a wall or a wire reaches out to `side`.
    pub fn is_connected(&self, side: Face) -> bool {
        let Some(definition) = property::connection(side).and_then(|side| self.definition(side.name)) else {
            return false;
        };
        let choice = definition.choice(self.variant);
        match definition.codes[choice] {
            Some(code) => !matches!(Connection::from_code(code), Connection::False | Connection::None),
            // A pack may have words or numbers of its own for a side.
            None => bool::parse(&definition.values[choice]) == Some(true),
        }
    }

    /// The same block with one property changed. It is this very state if the block lacks the property or the value:
    /// a pack may give a crop fewer ages, and placing a block offers it every property that tells a direction.
    #[inline]
    pub fn with<T: PropertyValue>(&'static self, property: Property<T>, value: T) -> &'static Self {
        let Some(definition) = self.definition(property.name) else { return self };
        let choice = definition.codes.iter().position(|&code| code == Some(value.code()));
        choice.map_or(self, |choice| self.with_choice(definition, choice))
    }

    #[inline]
    fn definition(&self, name: PropertyName) -> Option<&'static PropertyDefinition> {
        self.block.known_properties.index_of(name).map(|index| &self.block.properties[index])
    }

    #[inline]
    fn with_choice(&'static self, property: &PropertyDefinition, choice: usize) -> &'static Self {
        &self.block.states()[self.variant - property.choice(self.variant) * property.stride + choice * property.stride]
    }

    /// The direction from the supporting block to this block. `None` if the block needs no support.
    pub fn support_direction(&self) -> Option<Face> {
        match self.block.support {
            Support::None => None,
            Support::Floor => Some(Face::Up),
            Support::Ceiling => Some(Face::Down),
            Support::Vertical => self.get(VERTICAL_DIRECTION),
            Support::Wall => self.facing(),
            Support::Attached => match self.get(FACE) {
                Some(AttachFace::Floor) => Some(Face::Up),
                Some(AttachFace::Ceiling) => Some(Face::Down),
                _ => self.facing(),
            },
        }
    }

    pub fn with_facing(&'static self, facing: Face) -> &'static Self {
        self.with(FACING, facing)
    }

    /// The same block with each of `other`'s properties that this block has too, except those that are named in
    /// `fixed`.
    pub fn with_properties_of(&'static self, other: &Self, fixed: &[String]) -> &'static Self {
        let mut state = self;
        for (name, value) in other.properties() {
            if fixed.iter().all(|fixed| fixed != name) {
                state = state.with_value_named(name, value).unwrap_or(state);
            }
        }
        state
    }

    /// Applies `facing=west,powered=true`, and refuses what the block does not have.
    pub(super) fn with_text(&'static self, text: &str) -> Result<&'static Self> {
        let mut state = self;
        let mut seen = Vec::new();
        for pair in text.split(',').map(str::trim).filter(|pair| !pair.is_empty()) {
            let Some((name, value)) = pair.split_once('=') else { anyhow::bail!("`{pair}` is not NAME=VALUE") };
            let name = name.trim();
            ensure!(!seen.contains(&name), "`{name}` is given twice");
            seen.push(name);
            let property = PropertyDefinition::find(&self.block.properties, name)?;
            state = state.with_choice(property, property.choose(value.trim())?);
        }
        Ok(state)
    }

    #[inline]
    fn property(&self, name: &str) -> Option<&'static PropertyDefinition> {
        self.block.properties.iter().find(|property| property.name == name)
    }
}

impl PartialEq for State {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for State {}

/// Writes `stone`, or `lever[face=wall,facing=west,powered=false]`. A property that [is
/// brief](PropertyDefinition::is_brief) is left out while it has its default value, except with `{:#}`.
impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.block.name)?;
        let mut separator = '[';
        for (property, (name, value)) in self.block.properties.iter().zip(self.properties()) {
            if f.alternate() || !property.is_brief || property.choice(self.variant) != 0 {
                write!(f, "{separator}{name}={value}")?;
                separator = ',';
            }
        }
        if separator == ',' { f.write_str("]") } else { Ok(()) }
    }
}

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
