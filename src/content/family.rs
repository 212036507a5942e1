//! A definition's `each`: the variables of a family, and their values in each member.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use toml::Value;

use super::definition::is_name;

const MAX_VARIABLES: usize = 8;
/// The value that stands for no text at all.
const NOTHING: &str = "-";

pub(super) struct Family {
    /// Each variable in its braces: `{wood}`.
    patterns: Vec<String>,
    /// For each member, a value for each variable, separated by spaces.
    rows: Vec<String>,
}

/// The values of the variables in one member.
pub(super) struct FamilyMember<'a>(Vec<(&'a str, &'a str)>);

impl Family {
    pub fn read(mut each: BTreeMap<String, Vec<String>>) -> Result<Self> {
        let (Some((variables, rows)), true) = (each.pop_first(), each.is_empty()) else { bail!("it takes one list") };
        let patterns: Vec<String> = variables.split(' ').map(|variable| format!("{{{variable}}}")).collect();
        ensure!(patterns.len() <= MAX_VARIABLES, "the limit is {MAX_VARIABLES} variables");
        for row in &rows {
            ensure!(
                row.split(' ').all(|word| word == NOTHING || is_name(word.strip_prefix('#').unwrap_or(word))),
                "a value is a colour, `-` or a name, and a name is 1 to 64 of the characters a-z, 0-9 and _"
            );
            ensure!(row.split(' ').count() == patterns.len(), "`{row}` must have one word for each of `{variables}`");
        }
        Ok(Self { patterns, rows })
    }

    /// Whether `name` has any of the variables, and so stands for a whole family.
    pub fn is_in(&self, name: &str) -> bool {
        self.patterns.iter().any(|pattern| name.contains(pattern))
    }

    pub fn members(&self) -> impl Iterator<Item = FamilyMember<'_>> {
        self.rows.iter().map(|row| {
            let values = row.split(' ').map(|word| if word == NOTHING { "" } else { word });
            FamilyMember(self.patterns.iter().map(String::as_str).zip(values).collect())
        })
    }
}

impl FamilyMember<'_> {
    pub fn text(&self, mut text: &str) -> String {
        let mut filled = String::with_capacity(text.len() + 16);
        while let Some(brace) = text.find('{') {
            let rest = &text[brace..];
            let (pattern, value) = self.0.iter().copied().find(|pair| rest.starts_with(pair.0)).unwrap_or(("{", "{"));
            filled.extend([&text[..brace], value]);
            text = &rest[pattern.len()..];
        }
        filled + text
    }

    pub fn value(&self, value: &Value) -> Value {
        match value {
            Value::String(string) => self.text(string).into(),
            Value::Array(items) => Value::Array(items.iter().map(|item| self.value(item)).collect()),
            Value::Table(table) => {
                Value::Table(table.iter().map(|(key, item)| (self.text(key), self.value(item))).collect())
            }
            other => other.clone(),
        }
    }
}
