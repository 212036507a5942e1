//! A pack's `blockstates` files, which say what models each state of a block has.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::files::PackFiles;
use crate::content::{Block, State};

/// A model, turned clockwise about x and then about y by so many degrees.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
pub struct PlacedModel {
    pub model: String,
    #[serde(default)]
    pub x: i32,
    #[serde(default)]
    pub y: i32,
    #[serde(default)]
    pub z: i32,
    /// Whether the textures stay as they lie while the model turns.
    #[serde(default)]
    pub uvlock: bool,
}

/// Minecraft picks from several models by the block's place. Here the first is taken.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a model, or a list of them")]
enum ModelChoice {
    One(PlacedModel),
    Several(Vec<PlacedModel>),
}

impl ModelChoice {
    fn first(&self) -> Option<PlacedModel> {
        match self {
            Self::One(model) => Some(model.clone()),
            Self::Several(models) => models.first().cloned(),
        }
    }
}

#[derive(Deserialize)]
struct MultipartCase {
    #[serde(default)]
    when: Value,
    apply: ModelChoice,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Blockstates {
    variants: BTreeMap<String, ModelChoice>,
    multipart: Vec<MultipartCase>,
}

impl Blockstates {
    /// Where no pack has the block's file, a block with one look takes a pack's model of its own name.
    pub fn of(block: &Block, files: &mut PackFiles) -> Option<Self> {
        files.blockstates(&block.name).or_else(|| {
            let model = format!("block/{}", block.name);
            files.model(&model).filter(|_| block.properties.iter().all(|property| property.name == "waterlogged"))?;
            let only = (String::new(), ModelChoice::One(PlacedModel { model, ..PlacedModel::default() }));
            Some(Self { variants: [only].into(), ..Self::default() })
        })
    }

    pub fn models_of(&self, state: &State) -> Vec<PlacedModel> {
        let has = |pair: &str| pair.split_once('=').is_none_or(|(name, value)| state.value_named(name) == Some(value));
        let variant = self.variants.iter().find(|(pairs, _)| pairs.split(',').all(has)).map(|(_, choice)| choice);
        let cases = self.multipart.iter().filter(|case| holds(&case.when, state)).map(|case| &case.apply);
        variant.into_iter().chain(cases).filter_map(ModelChoice::first).collect()
    }
}

fn holds(condition: &Value, state: &State) -> bool {
    condition.as_object().into_iter().flatten().all(|(name, wanted)| match (name.as_str(), wanted) {
        ("OR", Value::Array(conditions)) => conditions.iter().any(|condition| holds(condition, state)),
        ("AND", Value::Array(conditions)) => conditions.iter().all(|condition| holds(condition, state)),
        (_, Value::String(values)) => {
            let (values, is_wanted) = values.strip_prefix('!').map_or((values.as_str(), true), |rest| (rest, false));
            values.split('|').any(|value| state.value_named(name) == Some(value)) == is_wanted
        }
        _ => state.value_named(name) == Some(&wanted.to_string()),
    })
}
