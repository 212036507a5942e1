//! Minecraft's target selectors: whom and what a command acts on.

use anyhow::{Context, Result, bail, ensure};

use crate::content::{Content, ItemUse, plain_name};
use crate::sim::{Dimension, Entity, EntityId, PlayerId, Sim};

const PLAYER: &str = "player";
const ITEM: &str = "item";
const FALLING_BLOCK: &str = "falling_block";
const TNT: &str = "tnt";
const ARROW: &str = "arrow";
/// The commonest kinds of entity that builds bring, and the game has no others of.
const KEPT: [&str; 4] = ["armor_stand", "glow_item_frame", "item_frame", "painting"];

#[derive(Clone, Debug, PartialEq)]
pub enum Selector {
    /// `@s`, and `@p` too, since nobody is nearer to the caller than the caller.
    Caller,
    /// The player of this name, in any letter case.
    Player(String),
    /// `@a`.
    AllPlayers,
    /// `@e`: the players and entities that pass every test.
    Entities(Vec<TypeTest>),
}

/// `type=NAME` or, negated, `type=!NAME`.
#[derive(Clone, Debug, PartialEq)]
pub struct TypeTest {
    name: &'static str,
    is_negated: bool,
}

impl Selector {
    pub(super) fn parse(word: &str, content: &Content) -> Result<Self> {
        if !word.starts_with('@') {
            return Ok(Self::Player(word.to_owned()));
        }
        let (variable, arguments) = match word.split_once('[') {
            Some((variable, rest)) => {
                (variable, rest.strip_suffix(']').with_context(|| format!("`{word}` lacks its closing ]"))?)
            }
            None => (word, ""),
        };
        let arguments: Vec<&str> =
            arguments.split(',').map(str::trim).filter(|argument| !argument.is_empty()).collect();
        let selector = match variable.to_ascii_lowercase().as_str() {
            "@e" => return TypeTest::parse_all(&arguments, content).map(Self::Entities),
            "@a" => Self::AllPlayers,
            "@s" | "@p" => Self::Caller,
            _ => bail!("`{variable}` cannot be used; the selectors are @s, @p, @a and @e"),
        };
        ensure!(arguments.is_empty(), "`{word}` cannot be used: only @e takes arguments");
        Ok(selector)
    }

    /// The living players who are selected. A name that nobody who is playing has is an error.
    pub(super) fn players(&self, sim: &Sim, caller: PlayerId) -> Result<Vec<PlayerId>> {
        let mut ids: Vec<PlayerId> = match self {
            Self::Caller => vec![caller],
            Self::Player(name) => {
                let found = sim.players.iter().find(|(_, player)| player.name.eq_ignore_ascii_case(name));
                vec![*found.with_context(|| format!("`{name}` is not playing"))?.0]
            }
            Self::Entities(tests) if !tests.iter().all(|test| test.passes(PLAYER)) => Vec::new(),
            Self::Entities(_) | Self::AllPlayers => sim.players.keys().copied().collect(),
        };
        ids.retain(|&id| !sim.player(id).is_dead());
        Ok(ids)
    }

    /// The loaded entities that are selected.
    pub(super) fn entities(&self, dimension: &Dimension) -> Vec<EntityId> {
        let Self::Entities(tests) = self else { return Vec::new() };
        let is_selected =
            |entity: &Entity| entity.type_name().is_some_and(|name| tests.iter().all(|test| test.passes(name)));
        dimension.entities.iter().filter(|&(_, entity)| is_selected(entity)).map(|(&id, _)| id).collect()
    }
}

impl TypeTest {
    fn parse_all(arguments: &[&str], content: &Content) -> Result<Vec<Self>> {
        let tests: Vec<Self> =
            arguments.iter().map(|argument| Self::parse(argument, content)).collect::<Result<_>>()?;
        let wanted = tests.iter().filter(|test| !test.is_negated).count();
        ensure!(wanted <= 1, "`type` may be given again only with !, since nothing has two types");
        Ok(tests)
    }

    fn parse(argument: &str, content: &Content) -> Result<Self> {
        let (key, value) = argument.split_once('=').with_context(|| format!("`{argument}` is not NAME=VALUE"))?;
        ensure!(
            key.trim().eq_ignore_ascii_case("type"),
            "`{}` cannot be used in a selector; only `type` can",
            key.trim()
        );
        let negated = value.trim().strip_prefix('!');
        let typed = plain_name(negated.unwrap_or(value).trim());
        let name = entity_types(content).find(|&name| name == typed).with_context(|| {
            let names: Vec<&str> = entity_types(content).collect();
            format!("there is no type `{typed}`; the choices are {}", names.join(", "))
        })?;
        Ok(Self { name, is_negated: negated.is_some() })
    }

    fn passes(&self, type_name: &str) -> bool {
        (self.name == type_name) != self.is_negated
    }
}

/// Every name that `type=` takes.
pub(super) fn entity_types(content: &Content) -> impl Iterator<Item = &'static str> {
    let mobs = content.species().iter().map(|species| species.name.as_str());
    let vehicles = content
        .items()
        .iter()
        .copied()
        .filter(|item| matches!(item.r#use, Some(ItemUse::Launch | ItemUse::Minecart)))
        .map(|item| item.name.as_str());
    mobs.chain(vehicles).chain([ARROW, FALLING_BLOCK, ITEM, PLAYER, TNT]).chain(KEPT)
}
