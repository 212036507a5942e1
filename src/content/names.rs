//! Names and patterns of names, with suggestions for a name that is misspelt.

use anyhow::{Context, Error, Result, anyhow};

use crate::sorting::sort_by_key;

/// The longest name of a mod's block or item, in bytes.
const MAX_FOREIGN_NAME: usize = 128;

/// The name that a thing has now, given one that saves, scripts and packs of a release may use. Minecraft renamed it.
pub(super) fn current_name(name: &str) -> &str {
    if name == "chain" { "iron_chain" } else { name }
}

/// Whether `text` is a namespace and a path, as Minecraft allows them: `somemod:pipes/brass`.
pub fn is_foreign_name(text: &str) -> bool {
    let is_allowed = |byte: u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'.' | b'-' | b'/');
    let is_part = |part: &str| !part.is_empty() && part.bytes().all(is_allowed);
    text.len() <= MAX_FOREIGN_NAME && text.split_once(':').is_some_and(|(space, path)| is_part(space) && is_part(path))
}

/// Whether `name` fits any of some patterns that are separated by spaces. A pattern may start or end with `*`.
pub fn matches_any(patterns: &str, name: &str) -> bool {
    patterns.split_ascii_whitespace().any(|pattern| {
        let core = pattern.trim_matches('*');
        match (pattern.starts_with('*'), pattern.ends_with('*')) {
            (true, true) => name.contains(core),
            (true, false) => name.ends_with(core),
            (false, true) => name.starts_with(core),
            (false, false) => name == core,
        }
    })
}

/// Whether `name` is `words`, or ends in them after an underscore.
pub fn ends_in_words(name: &str, words: &str) -> bool {
    name.strip_suffix(words).is_some_and(|start| start.is_empty() || start.ends_with('_'))
}

/// A name as the HUD shows it.
pub fn label(name: &str) -> String {
    let words = name.split('_').filter(|word| !word.is_empty()).map(|word| match word {
        "tnt" => word.to_ascii_uppercase(),
        _ => word[..1].to_ascii_uppercase() + &word[1..],
    });
    words.collect::<Vec<_>>().join(" ")
}

/// Splits `lever[face=wall,powered=true]` into the name and each property with its value. Nothing is validated.
pub fn split_state(text: &str) -> (&str, impl Iterator<Item = (&str, &str)>) {
    let (name, properties) = text.split_once('[').unwrap_or((text, ""));
    let pairs = properties.trim_end_matches(']').split(',').filter_map(|pair| pair.split_once('='));
    (name, pairs.map(|(property, value)| (property.trim(), value.trim())))
}

/// A name as the data has it: in lower case and without `minecraft:`.
pub fn plain_name(name: &str) -> String {
    let name = name.to_ascii_lowercase();
    name.strip_prefix("minecraft:").map(str::to_owned).unwrap_or(name)
}

/// The index of `name` in a short list. `kind` says in the error what was looked for.
pub(super) fn index_of<'a>(mut names: impl Iterator<Item = &'a String>, kind: &str, name: &str) -> Result<usize> {
    names.position(|known| known == name).with_context(|| format!("there is no {kind} `{name}`"))
}

/// The error for a `name` that is not among the `known` names of a `kind` of thing. It suggests names that contain
/// `name` from the start of a word, or are one or two typing mistakes away from it.
pub fn unknown_name<'a>(kind: &str, name: &str, known: impl Iterator<Item = &'a str>) -> Error {
    let plain = plain_name(name);
    let word = format!("_{plain}");
    let slips = (plain.len() / 4).min(2);
    let is_close = |known: &&str| {
        known.starts_with(&plain)
            || known.contains(&word)
            || known.len().abs_diff(plain.len()) <= slips && strsim::osa_distance(known, &plain) <= slips
    };
    let mut close: Vec<&str> = known.filter(is_close).collect();
    sort_by_key(&mut close, |known| (known.len(), *known));
    close.truncate(4);
    match close[..] {
        [] => anyhow!("there is no {kind} `{name}`"),
        _ => anyhow!("there is no {kind} `{name}`; perhaps {}", close.join(", ")),
    }
}
