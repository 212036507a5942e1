//! What a block's definition says about it as a part of a machine.

use anyhow::{Result, ensure};
use serde::Deserialize;

use super::definition::Definition;
use super::property_definition::PropertyDefinition;
use super::state::State;

/// What a block does when a piston pushes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PushReaction {
    Moves,
    /// The block can be pushed, but is never pulled and sticks to nothing.
    PushOnly,
    Breaks,
    Stays,
}

/// What a comparator reads of a block.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Gauge {
    /// Without a property, there is only one strength.
    property: Option<String>,
    /// The strength for each value of the property, in the order in which the block lists those.
    strengths: Vec<u8>,
}

#[derive(Clone, Debug, Default)]
pub struct Mechanics {
    /// `None` leaves it to the block's behaviour and shape.
    pub pushed: Option<PushReaction>,
    /// A piston drags along whatever touches the block, except a block with another adhesive.
    pub adhesive: Option<String>,
    /// For a weighted plate, the number of bodies that give full power.
    pub full_load: Option<u8>,
    gauge: Option<Gauge>,
}

impl Mechanics {
    pub(super) fn read(definition: &Definition, properties: &[PropertyDefinition]) -> Result<Self> {
        let gauge = definition.convert("gauge", |gauge: Gauge| {
            let property =
                gauge.property.as_ref().map(|name| PropertyDefinition::find(properties, name)).transpose()?;
            let count = property.map_or(1, |property| property.values.len());
            ensure!(gauge.strengths.len() == count, "it needs {count} `strengths`");
            ensure!(gauge.strengths.iter().all(|&strength| strength <= 15), "a strength is from 0 to 15");
            Ok(gauge)
        })?;
        Ok(Self {
            pushed: definition.get("pushed")?,
            adhesive: definition.get("adhesive")?,
            full_load: definition.number("full_load", 1..=u8::MAX)?,
            gauge,
        })
    }
}

impl State {
    /// What a comparator reads of the state. `None` if its definition has no `gauge`.
    pub fn gauge(&self) -> Option<u8> {
        let Gauge { property, strengths } = self.block.mechanics.gauge.as_ref()?;
        let property = self.block.properties.iter().find(|known| Some(&known.name) == property.as_ref());
        strengths.get(property.map_or(0, |property| property.choice(self.variant))).copied()
    }
}
