//! From the text of a data file to its definitions.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use serde::Deserialize;
use serde::de::IntoDeserializer;
use toml::Value;
use toml::de::{DeTable, DeValue};

use super::definition::{Definition, Fields, MAX_KEYS, is_name};
use super::field::{Field, SourceLine};
use super::source::SourceFile;
use crate::sorting::sort_by_key;

/// Parses a file's definitions, in the order in which the file has them.
pub(super) fn parse(file: &SourceFile) -> Result<Vec<Definition>> {
    let path: Arc<Path> = file.path.as_path().into();
    let line_ends: Vec<usize> = file.text.match_indices('\n').map(|(offset, _)| offset).collect();
    let at =
        |offset: usize| SourceLine { path: path.clone(), line: line_ends.partition_point(|&end| end < offset) + 1 };
    let located = |error: toml::de::Error| {
        let span = error.span().unwrap_or_default();
        let word = file.text.get(span.clone()).filter(|word| is_name(word)).map(|word| format!(", at `{word}`"));
        anyhow!("{}: {}{}", at(span.start), error.message(), word.unwrap_or_default())
    };

    let mut definitions = Vec::new();
    for (name, table) in DeTable::parse(file.text).map_err(located)?.into_inner() {
        let origin = at(name.span().start);
        let DeValue::Table(table) = table.into_inner() else {
            return Err(anyhow!("{origin}: `{name}` must stand under a heading such as [my_block]"));
        };
        ensure!(table.len() <= MAX_KEYS, "{origin}: the limit is {MAX_KEYS} keys");
        let mut fields = Fields::new();
        for (key, value) in table {
            let value = Value::deserialize(value.into_deserializer()).map_err(located)?;
            let origin = at(key.span().start);
            let key = key.get_ref().to_ascii_lowercase();
            ensure!(fields.iter().all(|field| field.key != key), "{origin}: `{key}` is given twice");
            fields.push(Field::parsed(key, value, origin.clone()).map_err(|error| anyhow!("{origin}: {error}"))?);
        }
        definitions.push(Definition::new(name.get_ref().to_ascii_lowercase(), origin, fields));
    }
    sort_by_key(&mut definitions, |definition| definition.origin.line);
    Ok(definitions)
}

/// Does what [`parse`] does for the game's own textures, blocks and items, but leaves each value as text. Parsing them all
/// would take as long as the rest of the start, and a world needs few.
///
/// It relies on how those files are laid out, which a test checks: a heading or a key starts its line, the other lines of
/// a value are indented or within triple quotes, and the dotted keys of one table stand together.
pub(super) fn skim(file: &SourceFile) -> Vec<Definition> {
    let path: Arc<Path> = file.path.as_path().into();
    let mut definitions: Vec<Definition> = Vec::new();
    let mut starts = entry_starts(file.text).into_iter().peekable();
    while let Some(EntryStart { word, offset, line }) = starts.next() {
        let origin = SourceLine { path: path.clone(), line };
        if let Some(heading) = word.strip_prefix('[') {
            definitions.push(Definition::new(heading.trim_matches('"').to_owned(), origin, Fields::new()));
        } else if let Some(definition) = definitions.last_mut() {
            let end = starts.peek().map_or(file.text.len(), |next| next.offset);
            definition.fields.push(Field::unparsed(word.to_owned(), file.text[offset..end].to_owned(), origin));
        }
    }
    definitions
}

/// Where a heading or a field begins.
struct EntryStart<'a> {
    /// The heading without its closing bracket, or the key up to any dot.
    word: &'a str,
    offset: usize,
    line: usize,
}

fn entry_starts(text: &str) -> Vec<EntryStart<'_>> {
    let mut starts: Vec<EntryStart> = Vec::new();
    let (mut offset, mut is_in_string) = (0, false);
    for (line, characters) in (1..).zip(text.split_inclusive('\n')) {
        if !is_in_string && characters.starts_with(|first: char| first == '[' || first.is_ascii_lowercase()) {
            let word = characters.split([']', '.', ' ']).next().unwrap_or_default();
            if starts.last().is_none_or(|last| last.word != word) {
                starts.push(EntryStart { word, offset, line });
            }
        }
        is_in_string ^= characters.trim_ascii_end().ends_with("\"\"\"");
        offset += characters.len();
    }
    starts
}
