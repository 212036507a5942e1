//! What the symbols in the plan of a piece stand for.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;
use toml::Value;

use super::{AIR, UNTOUCHED};
use crate::content::definition::{Definition, OneOrMore};
use crate::content::ground::choices;
use crate::content::names::index_of;
use crate::content::registry::Content;
use crate::content::state::State;
use crate::content::tag::Tag;
use crate::space::Face;

/// Which blocks of the land a block of a piece takes the place of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Replaces {
    #[default]
    All,
    /// Whatever is not a full block, as a bridge does.
    Gaps,
    /// Whatever could flow or fall into the piece. Air and firm rock stay.
    Loose,
}

impl Replaces {
    pub fn takes(self, found: &State) -> bool {
        match self {
            Self::All => true,
            Self::Gaps => !found.opaque || found.has(Tag::Falls),
            Self::Loose => !found.is_air() && Self::Gaps.takes(found),
        }
    }
}

/// What a block of a piece holds. One name of a list is taken at random.
#[derive(Clone, Debug, PartialEq)]
pub enum PieceContents {
    Loot(String),
    Spawner(Vec<String>),
    Mob(Vec<String>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct PieceBlock {
    /// The states to choose from, by the index in [`Face::COMPASS`] of the way that the piece faces. Never empty.
    turned: [Vec<&'static State>; 4],
    pub replaces: Replaces,
    /// Whether the block goes on down to the ground.
    pub is_pier: bool,
    pub contents: Option<PieceContents>,
}

impl PieceBlock {
    pub(super) fn plain(states: &[&'static State]) -> Self {
        let turned = Face::COMPASS.map(|front| states.iter().map(|state| state.turned(front.opposite())).collect());
        Self { turned, replaces: Replaces::All, is_pier: false, contents: None }
    }

    /// The same, but of other states.
    pub(super) fn with_states(&self, states: &[&'static State]) -> Self {
        Self { turned: Self::plain(states).turned, ..self.clone() }
    }

    /// The states to choose from in a piece whose front faces `front`. In the plan the front is south.
    #[inline]
    pub fn states(&self, front: Face) -> &[&'static State] {
        &self.turned[Face::COMPASS.iter().position(|&face| face == front).unwrap_or(0)]
    }
}

/// A place where a piece meets another.
#[derive(Clone)]
pub(super) enum JointKind {
    Entrance,
    /// The pools that the next piece comes from.
    Exit(Vec<String>),
}

#[derive(Clone, Default)]
pub(super) struct Symbol {
    /// `None` leaves the land as it is.
    pub block: Option<PieceBlock>,
    pub joint: Option<JointKind>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct SymbolText {
    block: Option<OneOrMore<String>>,
    replaces: Replaces,
    pier: bool,
    loot: Option<String>,
    spawner: Option<OneOrMore<String>>,
    mob: Option<OneOrMore<String>>,
    entrance: bool,
    exit: Option<OneOrMore<String>>,
}

/// The symbols by their ASCII codes.
#[derive(Clone)]
pub(super) struct PlanLegend(Vec<Option<std::rc::Rc<Symbol>>>);

impl PlanLegend {
    /// A legend of only `.` and `-`.
    pub fn new(content: &Content) -> Self {
        let mut symbols = vec![None; 128];
        symbols[usize::from(UNTOUCHED)] = Some(Symbol::default().into());
        symbols[usize::from(AIR)] =
            Some(Symbol { block: Some(PieceBlock::plain(&[content.air()])), joint: None }.into());
        Self(symbols)
    }

    /// Adds the `blocks` of a palette or a piece, over any symbols that are known.
    pub fn add(&mut self, definition: &Definition, content: &Content) -> Result<()> {
        let add_all = |texts: BTreeMap<String, Value>| {
            for (name, value) in texts {
                let code = match name.as_bytes() {
                    &[code] if code != AIR && code != UNTOUCHED => code,
                    _ => bail!("{name:?} is not one ASCII character other than . and -"),
                };
                self.0[usize::from(code)] =
                    Some(read_symbol(value, content).with_context(|| format!("{name:?}"))?.into());
            }
            Ok(())
        };
        definition.convert("blocks", add_all).map(drop)
    }

    pub fn get(&self, code: u8) -> Option<&Symbol> {
        self.0.get(usize::from(code))?.as_deref()
    }
}

fn read_symbol(value: Value, content: &Content) -> Result<Symbol> {
    let text = match value {
        Value::Table(_) => SymbolText::deserialize(value),
        _ => OneOrMore::deserialize(value).map(|block| SymbolText { block: Some(block), ..SymbolText::default() }),
    };
    let SymbolText { block, replaces, pier, loot, spawner, mob, entrance, exit } =
        text.map_err(|error| anyhow!("{}", error.message()))?;
    let joint = match (entrance, exit) {
        (true, Some(_)) => bail!("it cannot be both an entrance and an exit"),
        (true, None) => Some(JointKind::Entrance),
        (false, pools) => pools.map(|pools| JointKind::Exit(names(pools))),
    };
    let states = block.map(|texts| choices(texts, content.library)).transpose()?;
    let (states, contents) = match (loot, spawner, mob) {
        (None, None, None) => (states, None),
        (Some(table), None, None) => {
            let table = table.to_ascii_lowercase();
            index_of(content.loot().keys(), "loot", &table)?;
            let holds_items = states.as_ref().is_some_and(|states| states.iter().all(|state| state.block.slots > 0));
            ensure!(holds_items, "`loot` needs a `block` that holds items");
            (states, Some(PieceContents::Loot(table)))
        }
        (None, Some(mobs), None) => {
            ensure!(states.is_none(), "`spawner` takes no `block`");
            (Some(vec![content.parse_state("spawner")?]), Some(PieceContents::Spawner(mob_names(mobs, content)?)))
        }
        (None, None, Some(mobs)) => {
            ensure!(states.is_none(), "`mob` takes no `block`");
            (Some(vec![content.air()]), Some(PieceContents::Mob(mob_names(mobs, content)?)))
        }
        _ => bail!("it takes only one of `loot`, `spawner` and `mob`"),
    };
    let block = states.map(|states| PieceBlock { replaces, is_pier: pier, contents, ..PieceBlock::plain(&states) });
    Ok(Symbol { block, joint })
}

fn names(texts: OneOrMore<String>) -> Vec<String> {
    texts.into_vec().iter().map(|name| name.to_ascii_lowercase()).collect()
}

fn mob_names(texts: OneOrMore<String>, content: &Content) -> Result<Vec<String>> {
    let names = names(texts);
    ensure!(!names.is_empty(), "the list has no mob");
    for name in &names {
        index_of(content.species().iter().map(|species| &species.name), "mob", name)?;
    }
    Ok(names)
}
