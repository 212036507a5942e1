//! What the word being typed could be.

use strum::VariantNames;

use super::block_arguments::mixture_parts;
use super::parse::split_execute;
use super::selector::entity_types;
use super::syntax::{FILTER, is_coordinate};
use super::{COMMANDS, Caller, CommandSpec, arguments};
use crate::content::{Content, plain_name};
use crate::host::Host;
use crate::sim::GameRule;
use crate::sorting::sort_by_key;
use crate::space::{DimensionId, Face};

const SELECTORS: [&str; 5] = ["@a", "@e", "@e[type=", "@p", "@s"];

#[derive(Debug, Default, PartialEq)]
pub struct Completions {
    pub words: Vec<String>,
    /// How the command is used, once it is known.
    pub usage: Option<String>,
}

/// Completes the last word of `typed`, which has no slash. Words that start with it come first, then those that contain
/// it.
pub fn complete(host: &Host, caller: Caller, typed: &str) -> Completions {
    let inner =
        split_execute(host, caller, typed).ok().flatten().filter(|_| !typed.to_ascii_lowercase().ends_with("run"));
    let typed = inner.map_or(typed, |(_, command)| command);
    let (before, last) = typed.rsplit_once(' ').unwrap_or(("", typed));
    let names = || COMMANDS.iter().filter(|spec| host.may_use(caller, spec)).map(|spec| spec.name.to_owned());
    let before = arguments::split(before);
    let spec = CommandSpec::named(before.first().unwrap_or(&last)).ok().filter(|spec| host.may_use(caller, spec));
    let (stem, last) = last.split_at(mixture_stem(last));
    let mut words: Vec<String> = match (before.split_first(), spec) {
        (None, _) if stem.is_empty() => names().collect(),
        (None, _) | (Some(_), None) => Vec::new(),
        (Some((_, given)), Some(spec)) => spec
            .slots_after(given)
            .filter(|&slot| stem.is_empty() || slot == "BLOCK")
            .flat_map(|slot| match slot {
                "COMMAND" => names().collect(),
                "PLAYER" => host.roster.members().into_iter().map(|member| member.name).collect(),
                "TARGET" if !last.starts_with('@') => {
                    let players = host.sim.players.values().map(|player| player.name.clone());
                    players.chain(SELECTORS.map(str::to_owned)).collect()
                }
                _ => choices(slot, last, host.sim.content()),
            })
            .collect(),
    };
    let last = plain_name(last).replace("minecraft:", "");
    let place = |word: &String| word.to_ascii_lowercase().find(&last);
    words.retain(|word| place(word).is_some_and(|place| place == 0 || !before.is_empty()));
    sort_by_key(&mut words, |word| (place(word) != Some(0), word.clone()));
    words.dedup();
    for word in &mut words {
        word.insert_str(0, stem);
    }
    let usage = spec.map(|spec| match before.split_first() {
        Some((_, given @ [_, ..])) => spec.summary_after(given),
        _ => spec.summary(),
    });
    Completions { words, usage }
}

/// The length of what comes before the block that is being typed in a mixture: all of `70%stone,30%` in
/// `70%stone,30%and`.
fn mixture_stem(word: &str) -> usize {
    let part = mixture_parts(word).last().unwrap_or(word);
    let block = part.split_once('%').map_or(part, |(_, block)| block);
    word.len() - block.len()
}

fn choices(slot: &str, typed: &str, content: &Content) -> Vec<String> {
    match slot {
        FILTER if typed.starts_with('#') => content.block_tags.iter().map(|tag| format!("#{}", tag.name)).collect(),
        "BLOCK" | FILTER => match typed.split_once('[') {
            Some((name, _)) => properties(name, typed, content),
            None => content.block_names().map(str::to_owned).collect(),
        },
        "ITEM" => content.item_names().map(str::to_owned).collect(),
        "BIOME" => {
            let caves = content.cave_biomes().iter().map(|biome| biome.name.clone());
            content.biomes().iter().map(|biome| biome.name.clone()).chain(caves).collect()
        }
        "STRUCTURE" => content.structure_names().map(str::to_owned).collect(),
        "DIMENSION" => DimensionId::VARIANTS.iter().map(|&name| name.to_owned()).collect(),
        "RULE" => GameRule::VARIANTS.iter().map(|&name| name.to_owned()).collect(),
        "DIRECTION" => Face::ALL.map(|face| face.name().to_owned()).into(),
        "TARGET" if typed.contains('[') => selector_types(typed, content),
        "TARGET" => SELECTORS.map(str::to_owned).into(),
        "KIND" => super::parse::summonable(content).map(|(name, _)| name.to_owned()).collect(),
        _ if is_coordinate(slot) => vec!["~".into()],
        _ if slot.starts_with(|first: char| first.is_ascii_uppercase()) => Vec::new(),
        words => words.split('|').map(str::to_owned).collect(),
    }
}

/// Each way to end the `type` that is being typed in a selector, and the brackets with it.
fn selector_types(typed: &str, content: &Content) -> Vec<String> {
    let typed = typed.to_ascii_lowercase().replace("minecraft:", "");
    let (stem, argument) = typed.split_at(typed.rfind(['[', ',']).map_or(0, |place| place + 1));
    let negation = if argument.contains('!') { "!" } else { "" };
    entity_types(content).map(|name| format!("{stem}type={negation}{name}]")).collect()
}

/// Each way to end the property that is being typed, and the brackets with it.
fn properties(block: &str, typed: &str, content: &Content) -> Vec<String> {
    let typed = plain_name(typed);
    let stem = &typed[..=typed.rfind(['[', ',']).unwrap_or(0)];
    let unused = content.block(block).into_iter().flat_map(|block| &block.properties);
    let unused = unused.filter(|property| !stem.contains(&format!("{}=", property.name)));
    unused
        .flat_map(|property| property.values.iter().map(|value| format!("{stem}{}={value}]", property.name)))
        .collect()
}
