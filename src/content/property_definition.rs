//! The properties that tell a block's states apart, and conditions on them.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use strum::EnumCount;
use toml::Value;

use super::definition::{OneOrMore, is_name};
use super::property::PropertyName;

/// The most states of one block.
const MAX_STATES: usize = 2048;

/// A property's value as a file writes it.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Value")]
pub(super) struct ValueText(String);

impl TryFrom<Value> for ValueText {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        match value {
            Value::Boolean(flag) => Ok(Self(flag.to_string())),
            Value::Integer(number @ 0..=255) => Ok(Self(number.to_string())),
            Value::String(text) => Ok(Self(text)),
            _ => Err("expected a word, a number from 0 to 255, true or false"),
        }
    }
}

impl ValueText {
    /// Lists the values, with a range such as `"1..4"` expanded to the numbers 1 to 4.
    fn expand(words: OneOrMore<Self>) -> Vec<String> {
        let each = words.into_vec().into_iter().flat_map(|Self(text)| {
            match text.split_once("..").map(|(low, high)| (low.parse::<u8>(), high.parse::<u8>())) {
                Some((Ok(low), Ok(high))) => (low..=high).map(|number| number.to_string()).collect(),
                _ => vec![text],
            }
        });
        each.take(MAX_STATES + 1).collect()
    }
}

pub(super) type PropertiesText = BTreeMap<String, OneOrMore<ValueText>>;

#[derive(Debug)]
pub struct PropertyDefinition {
    pub name: String,
    /// The values that the property can have. The first is the default.
    pub values: Vec<String>,
    /// Whether a state's short text leaves the property out while it has its default value.
    pub is_brief: bool,
    /// For a [known](super::property) property, the code of each value. A value that its type lacks has none.
    pub(super) codes: Vec<Option<u8>>,
    /// The distance between two of the block's states that differ by one step of this property.
    pub(super) stride: usize,
}

impl PropertyDefinition {
    /// Reads a block's properties, sorted by name.
    pub(super) fn read_all(words: PropertiesText) -> Result<Vec<Self>> {
        let mut stride = 1;
        let mut properties = Vec::new();
        for (name, values) in words {
            let values = ValueText::expand(values);
            ensure!(!values.is_empty(), "`{name}` has no values");
            if let Some(bad) = values.iter().chain([&name]).find(|word| !is_name(word)) {
                bail!("{bad:?} is not made of a-z, 0-9 and _");
            }
            let known = name.parse::<PropertyName>().ok();
            let codes = values.iter().map(|value| known?.code_of(value)).collect();
            let count = values.len();
            properties.push(Self { name, values, is_brief: false, codes, stride });
            stride *= count;
            ensure!(stride <= MAX_STATES, "they make over {MAX_STATES} states");
        }
        Ok(properties)
    }

    /// A placeholder's property, which has only one value and means nothing to the game.
    pub(super) fn fixed(name: &str, value: &str) -> Self {
        Self { name: name.to_owned(), values: vec![value.to_owned()], is_brief: false, codes: vec![None], stride: 1 }
    }

    /// The index of the value that the block's `variant`th state has.
    #[inline]
    pub(super) fn choice(&self, variant: usize) -> usize {
        variant / self.stride % self.values.len()
    }

    pub(super) fn find<'a>(properties: &'a [Self], name: &str) -> Result<&'a Self> {
        properties.iter().find(|property| property.name == name).with_context(|| {
            let names: Vec<&str> = properties.iter().map(|property| property.name.as_str()).collect();
            match names[..] {
                [] => format!("there is no property `{name}`: this block has none"),
                _ => format!("there is no property `{name}`; the choices are {}", names.join(", ")),
            }
        })
    }

    pub(super) fn choose(&self, value: &str) -> Result<usize> {
        let choice = self.values.iter().position(|known| known == value);
        choice
            .with_context(|| format!("`{}` cannot be `{value}`; the choices are {}", self.name, self.values.join(", ")))
    }
}

/// The index of each [known](super::property) property among one block's properties.
pub(super) struct KnownProperties([Option<usize>; PropertyName::COUNT]);

impl Default for KnownProperties {
    fn default() -> Self {
        Self([None; PropertyName::COUNT])
    }
}

impl KnownProperties {
    pub fn among(properties: &[PropertyDefinition]) -> Self {
        let mut known = Self::default();
        for (index, property) in properties.iter().enumerate() {
            if let Ok(name) = property.name.parse::<PropertyName>() {
                known.0[name as usize] = Some(index);
            }
        }
        known
    }

    #[inline]
    pub fn index_of(&self, name: PropertyName) -> Option<usize> {
        self.0[name as usize]
    }
}

/// A test that holds for some of one block's states. The default condition holds for all.
#[derive(Clone, Debug, Default)]
pub struct Condition {
    /// For each property that matters: its stride, and whether each of its values is allowed.
    tests: Vec<(usize, Vec<bool>)>,
}

impl Condition {
    pub(super) fn read(words: PropertiesText, properties: &[PropertyDefinition]) -> Result<Self> {
        let mut tests = Vec::new();
        for (name, values) in words {
            let property = PropertyDefinition::find(properties, &name)?;
            let mut allowed = vec![false; property.values.len()];
            for value in ValueText::expand(values) {
                allowed[property.choose(&value)?] = true;
            }
            tests.push((property.stride, allowed));
        }
        Ok(Self { tests })
    }

    #[inline]
    pub(super) fn holds(&self, variant: usize) -> bool {
        self.tests.iter().all(|(stride, allowed)| allowed[variant / stride % allowed.len()])
    }
}
