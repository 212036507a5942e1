//! One key of a definition, with its value.

use std::fmt::{self, Display};
use std::path::Path;
use std::sync::{Arc, OnceLock};

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde::de::IntoDeserializer;
use toml::Value;
use toml::de::DeTable;

use super::family::FamilyMember;
use super::registry::VERIFIED;

/// The keys that hold pictures, their legends or prose, where letter case matters.
const CASED_KEYS: [&str; 10] = ["title", "help", "blocks", "colors", "glyph", "icon", "lines", "plan", "rows", "text"];

#[derive(Clone)]
pub(super) struct SourceLine {
    pub path: Arc<Path>,
    pub line: usize,
}

impl Display for SourceLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.path.display(), self.line)
    }
}

/// A key and its value, shared by all definitions that inherit it.
pub(super) struct Field {
    pub key: String,
    pub origin: SourceLine,
    /// Roughly the bytes that the field takes in memory.
    pub weight: usize,
    /// Whether the value may contain a family's `{variable}`.
    pub has_braces: bool,
    value: OnceLock<Value>,
    /// The lines that give the key its value, for a field that was made without parsing them.
    text: Option<String>,
}

impl Field {
    /// `key` is in lower case.
    pub fn parsed(key: String, mut value: Value, origin: SourceLine) -> Result<Arc<Self>> {
        fold_case(&key, &mut value)?;
        Ok(Self::with_value(key, value, origin))
    }

    fn with_value(key: String, value: Value, origin: SourceLine) -> Arc<Self> {
        let (weight, has_braces) = (key.len() + weight(&value), has_braces(&value));
        Arc::new(Self { key, origin, weight, has_braces, value: value.into(), text: None })
    }

    /// A field of the game's own assets, whose `text` is parsed when the value is first needed.
    pub fn unparsed(key: String, text: String, origin: SourceLine) -> Arc<Self> {
        let (weight, has_braces) = (text.len(), text.contains('{'));
        Arc::new(Self { key, origin, weight, has_braces, value: OnceLock::new(), text: Some(text) })
    }

    pub fn value(&self) -> &Value {
        self.value.get_or_init(|| {
            let table = DeTable::parse(self.text.as_deref().unwrap_or_default()).expect(VERIFIED).into_inner();
            let (_, value) = table.into_iter().next().expect(VERIFIED);
            let mut value = Value::deserialize(value.into_deserializer()).expect(VERIFIED);
            fold_case(&self.key, &mut value).expect(VERIFIED);
            value
        })
    }

    /// The field as one member of a family has it.
    pub fn filled(&self, member: &FamilyMember) -> Arc<Self> {
        let (key, origin) = (self.key.clone(), self.origin.clone());
        match &self.text {
            Some(text) => Self::unparsed(key, member.text(text), origin),
            None => Self::with_value(key, member.value(self.value()), origin),
        }
    }
}

/// Puts all the names and words in the value of `key` in lower case.
fn fold_case(key: &str, value: &mut Value) -> Result<()> {
    match value {
        _ if CASED_KEYS.contains(&key) => {}
        Value::String(string) => string.make_ascii_lowercase(),
        Value::Array(items) => items.iter_mut().try_for_each(|item| fold_case(key, item))?,
        Value::Table(table) => {
            for (mut key, mut item) in std::mem::take(table) {
                key.make_ascii_lowercase();
                fold_case(&key, &mut item)?;
                ensure!(!table.contains_key(&key), "`{key}` is given twice");
                table.insert(key, item);
            }
        }
        _ => {}
    }
    Ok(())
}

fn has_braces(value: &Value) -> bool {
    match value {
        Value::String(string) => string.contains('{'),
        Value::Array(items) => items.iter().any(has_braces),
        Value::Table(table) => table.iter().any(|(key, item)| key.contains('{') || has_braces(item)),
        _ => false,
    }
}

fn weight(value: &Value) -> usize {
    size_of::<Value>()
        + match value {
            Value::String(string) => string.len(),
            Value::Array(items) => items.iter().map(weight).sum(),
            Value::Table(table) => table.iter().map(|(key, item)| key.len() + weight(item)).sum(),
            _ => 0,
        }
}
