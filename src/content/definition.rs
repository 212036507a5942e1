//! One named table of a data file, and reading values out of it.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Error, Result, anyhow, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};
use toml::Value;

use super::field::{Field, SourceLine};
use crate::sorting::sort_by;

/// The most keys in one definition. No kind of definition has this many.
pub(super) const MAX_KEYS: usize = 64;

/// A definition's fields, each with a different key. There are so few that a linear search beats a map.
pub(super) type Fields = Vec<Arc<Field>>;

/// One named table of a data file. Its reader asks for each key that it knows, and any other key is then an error.
pub struct Definition {
    pub name: String,
    /// Whether it has taken the place of an earlier definition of its name.
    pub is_replacement: bool,
    pub(super) origin: SourceLine,
    pub(super) fields: Fields,
    asked: Mutex<Vec<&'static str>>,
}

/// Definitions are equal if they have the same name, and the same values on the same lines.
impl PartialEq for Definition {
    fn eq(&self, other: &Self) -> bool {
        let is_alike = |own: &Arc<Field>| {
            other
                .field(&own.key)
                .is_some_and(|field| (field.value(), field.origin.line) == (own.value(), own.origin.line))
        };
        self.name == other.name && self.fields.len() == other.fields.len() && self.fields.iter().all(is_alike)
    }
}

impl Definition {
    pub(super) fn new(name: String, origin: SourceLine, fields: Fields) -> Self {
        Self { name, is_replacement: false, origin, fields, asked: Mutex::default() }
    }

    fn asked(&self) -> MutexGuard<'_, Vec<&'static str>> {
        self.asked.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn field(&self, key: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.key == key).map(Arc::as_ref)
    }

    pub fn get<T: DeserializeOwned>(&self, key: &'static str) -> Result<Option<T>> {
        self.ask(key).map(T::deserialize).transpose().map_err(|error| self.mismatch(key, error))
    }

    // The readers are compiled for each type that they read, so all that need not be generic is in these three.

    fn ask(&self, key: &'static str) -> Option<Value> {
        self.asked().push(key);
        self.field(key).map(|field| field.value().clone())
    }

    fn mismatch(&self, key: &str, error: toml::de::Error) -> Error {
        self.error(key, error.message())
    }

    fn blame(&self, key: &str, error: Error) -> Error {
        self.error(key, format!("{error:#}"))
    }

    pub fn or_default<T: DeserializeOwned + Default>(&self, key: &'static str) -> Result<T> {
        Ok(self.get(key)?.unwrap_or_default())
    }

    /// Reads a list. A single value needs no brackets.
    pub fn list<T: DeserializeOwned>(&self, key: &'static str) -> Result<Vec<T>> {
        Ok(self.get(key)?.map_or(Vec::new(), OneOrMore::into_vec))
    }

    /// Reads a number within `range`.
    pub fn number<T>(&self, key: &'static str, range: RangeInclusive<T>) -> Result<Option<T>>
    where
        T: DeserializeOwned + PartialOrd + Display,
    {
        match self.get(key)? {
            Some(number) if !range.contains(&number) => {
                Err(self.error(key, format!("{number} is not from {} to {}", range.start(), range.end())))
            }
            number => Ok(number),
        }
    }

    /// Reads a range within `limits`, written as one number or as a minimum and a maximum: `[1, 3]`.
    pub fn span<T>(&self, key: &'static str, limits: RangeInclusive<T>) -> Result<Option<RangeInclusive<T>>>
    where
        T: DeserializeOwned + PartialOrd + Display + Copy,
    {
        self.convert(key, |numbers: OneOrMore<T>| numbers.span(limits))
    }

    /// Reads a key and converts it, blaming the key's line if that fails.
    pub fn convert<T: DeserializeOwned, U>(
        &self,
        key: &'static str,
        convert: impl FnOnce(T) -> Result<U>,
    ) -> Result<Option<U>> {
        self.get(key)?.map(convert).transpose().map_err(|error| self.blame(key, error))
    }

    /// Makes an error that names the file and line of `key`, or of the whole definition if it lacks the key.
    pub fn error(&self, key: &str, problem: impl Display) -> Error {
        let origin = self.field(key).map_or(&self.origin, |field| &field.origin);
        anyhow!("{origin}: `{key}` of `{}`: {problem}", self.name)
    }

    /// Fails if there is a key that nothing has asked for.
    pub fn finish(&self) -> Result<()> {
        let mut asked = self.asked();
        asked.extend(["like", "each"]);
        let Some(field) = self.fields.iter().find(|field| !asked.contains(&field.key.as_str())) else { return Ok(()) };
        sort_by(&mut asked, Ord::cmp);
        asked.dedup();
        Err(self.error(&field.key, format!("there is no such key; the choices are {}", asked.join(", "))))
    }
}

/// One value or a list of them, where a file may write either.
#[derive(Clone, Debug)]
pub enum OneOrMore<T> {
    One(T),
    More(Vec<T>),
}

/// Serde's `untagged` would be several times slower, and would hide what is wrong with the value.
impl<'de, T: DeserializeOwned> Deserialize<'de> for OneOrMore<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let read = match Value::deserialize(deserializer)? {
            list @ Value::Array(_) => Vec::deserialize(list).map(Self::More),
            one => T::deserialize(one).map(Self::One),
        };
        read.map_err(|error| serde::de::Error::custom(error.message()))
    }
}

impl<T> OneOrMore<T> {
    pub fn into_vec(self) -> Vec<T> {
        match self {
            Self::One(one) => vec![one],
            Self::More(more) => more,
        }
    }

    /// See [`Definition::span`].
    pub fn span(self, limits: RangeInclusive<T>) -> Result<RangeInclusive<T>>
    where
        T: PartialOrd + Display + Copy,
    {
        let (min, max) = match self.into_vec()[..] {
            [only] => (only, only),
            [min, max] => (min, max),
            _ => return Err(anyhow!("expected one number, or the least and the most as [1, 3]")),
        };
        for number in [min, max] {
            ensure!(limits.contains(&number), "{number} is not from {} to {}", limits.start(), limits.end());
        }
        ensure!(min <= max, "the least comes first");
        Ok(min..=max)
    }
}

pub fn fraction(key: &str, number: f64) -> Result<f64> {
    ensure!((0.0..=1.0).contains(&number), "`{key}` is from 0 to 1");
    Ok(number)
}

pub(super) const NAME_RULE: &str = "a name is 1 to 64 of the characters a-z, 0-9 and _";

pub fn is_name(text: &str) -> bool {
    (1..=64).contains(&text.len()) && text.bytes().all(|b| matches!(b, b'a'..=b'z' | b'0'..=b'9' | b'_'))
}

/// Reads each definition with `read`, refuses keys that `read` did not ask for, and leaks the results.
pub fn read_all<T>(
    definitions: &[Definition],
    mut read: impl FnMut(usize, &Definition) -> Result<T>,
) -> Result<&'static [T]> {
    let all = definitions.iter().enumerate().map(|(index, definition)| {
        let thing = read(index, definition)?;
        definition.finish()?;
        Ok(thing)
    });
    Ok(all.collect::<Result<Vec<T>>>()?.leak())
}
