//! The form that all data files share: named tables, with `like` to inherit and `each` to make a family.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Error, Result, anyhow, ensure};
use rustc_hash::FxHashMap;
use serde::de::{DeserializeOwned, IntoDeserializer};
use serde::{Deserialize, Deserializer};
use toml::Value;
use toml::de::{DeTable, DeValue};

use super::family::{Family, FamilyMember};
use super::names::current_name;
use super::source::{AssetKind, SourceFile};

/// The most definitions of each kind, counting every member of a family.
const MAX_DEFINITIONS: usize = 8192;
/// The most bytes of values and text in all definitions of one kind, after inheriting and making families.
const MAX_EXPANDED: usize = 16 << 20;

/// The most keys in one definition. No kind of definition has this many.
const MAX_KEYS: usize = 64;
/// The keys that hold pictures, their legends or prose, where letter case matters.
const CASED_KEYS: [&str; 10] = ["title", "help", "blocks", "colors", "glyph", "icon", "lines", "plan", "rows", "text"];

#[derive(Clone)]
struct Origin {
    path: Arc<Path>,
    line: usize,
}

impl Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.path.display(), self.line)
    }
}

/// A key and its value, shared by all definitions that inherit it.
struct Field {
    key: String,
    value: Value,
    origin: Origin,
    /// Roughly the bytes that the field takes in memory.
    weight: usize,
    /// Whether the value may contain a family's `{variable}`.
    has_braces: bool,
}

impl Field {
    fn new(key: String, value: Value, origin: Origin) -> Arc<Self> {
        Arc::new(Self { weight: key.len() + weight(&value), has_braces: has_braces(&value), key, value, origin })
    }
}

/// A definition's fields, each with a different key. There are so few that a linear search beats a map.
type Fields = Vec<Arc<Field>>;

/// One named table of a data file. Its reader asks for each key that it knows, and any other key is then an error.
pub struct Definition {
    pub name: String,
    /// Whether it has taken the place of an earlier definition of its name.
    pub is_replacement: bool,
    origin: Origin,
    fields: Fields,
    asked: Mutex<Vec<&'static str>>,
}

impl Definition {
    fn new(name: String, origin: Origin, fields: Fields) -> Self {
        Self { name, is_replacement: false, origin, fields, asked: Mutex::default() }
    }

    fn asked(&self) -> MutexGuard<'_, Vec<&'static str>> {
        self.asked.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn field(&self, key: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.key == key).map(Arc::as_ref)
    }

    pub fn get<T: DeserializeOwned>(&self, key: &'static str) -> Result<Option<T>> {
        self.asked().push(key);
        let value = self.field(key).map(|field| T::deserialize(field.value.clone()));
        value.transpose().map_err(|error| self.error(key, error.message()))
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
        self.get(key)?.map(convert).transpose().map_err(|error| self.error(key, format!("{error:#}")))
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
        asked.sort_unstable();
        asked.dedup();
        Err(self.error(&field.key, format!("there is no such key; the choices are {}", asked.join(", "))))
    }

    /// Copies the keys that this definition lacks from the parents named in `like`. The last parent takes priority.
    fn inherit(&mut self, parents: &[String], earlier: &Collection) -> Result<()> {
        for name in parents.iter().rev() {
            let missing = || self.error("like", format!("nothing named `{name}` is defined before it"));
            for field in &earlier.find(name).ok_or_else(missing)?.fields {
                if self.field(&field.key).is_none() {
                    self.fields.push(field.clone());
                }
            }
            ensure!(self.fields.len() <= MAX_KEYS, self.error("like", format!("the limit is {MAX_KEYS} keys")));
        }
        Ok(())
    }

    /// The family that this definition's name stands for, from its own `each` or a parent's.
    fn family(&self, parents: &[String], earlier: &Collection) -> Result<Option<Family>> {
        let mut lineage = [self].into_iter().chain(parents.iter().rev().filter_map(|name| earlier.find(name)));
        let Some(owner) = lineage.find(|one| one.field("each").is_some()) else { return Ok(None) };
        Ok(owner.convert("each", Family::read)?.filter(|family| family.is_in(&self.name)))
    }

    /// Makes the family member that has `values` for its variables: in its name, its parents' names and its text.
    fn member(&self, values: &FamilyMember, parents: &[String], earlier: &Collection) -> Result<Self> {
        let mut member = Self::new(values.text(&self.name), self.origin.clone(), self.fields.clone());
        member.inherit(&parents.iter().map(|name| values.text(name)).collect::<Vec<_>>(), earlier)?;
        member.fields.retain(|field| field.key != "each" && field.key != "like");
        for field in member.fields.iter_mut().filter(|field| field.has_braces) {
            *field = Field::new(field.key.clone(), values.value(&field.value), field.origin.clone());
        }
        Ok(member)
    }
}

/// The definitions of one kind that have been read so far.
#[derive(Default)]
struct Collection {
    all: Vec<Definition>,
    indices: FxHashMap<String, usize>,
    expanded: usize,
}

impl Collection {
    fn find(&self, name: &str) -> Option<&Definition> {
        self.indices.get(current_name(name)).map(|&index| &self.all[index])
    }

    fn add(&mut self, mut definition: Definition) -> Result<()> {
        if current_name(&definition.name) != definition.name {
            definition.name = current_name(&definition.name).to_owned();
        }
        let Definition { name, origin, fields, .. } = &definition;
        ensure!(is_name(name), "{origin}: `{name}` cannot be used: {NAME_RULE}");
        self.expanded += fields.iter().map(|field| field.weight).sum::<usize>();
        ensure!(self.expanded <= MAX_EXPANDED, "{origin}: the definitions expand past {} MB", MAX_EXPANDED >> 20);
        if let Some(&index) = self.indices.get(name) {
            self.all[index] = Definition { is_replacement: true, ..definition };
        } else {
            ensure!(self.all.len() < MAX_DEFINITIONS, "{origin}: the limit is {MAX_DEFINITIONS} of each kind");
            self.indices.insert(name.clone(), self.all.len());
            self.all.push(definition);
        }
        Ok(())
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

const NAME_RULE: &str = "a name is 1 to 64 of the characters a-z, 0-9 and _";

pub fn is_name(text: &str) -> bool {
    (1..=64).contains(&text.len()) && text.bytes().all(|b| matches!(b, b'a'..=b'z' | b'0'..=b'9' | b'_'))
}

/// Collects all the definitions of one kind, in the order in which their names first appear. A later definition
/// replaces an earlier one of the same name. Templates, whose names start with `_`, are left out.
pub fn collect(files: &[SourceFile], kind: AssetKind) -> Result<Vec<Definition>> {
    let mut collection = Collection::default();
    for file in files.iter().filter(|file| file.kind == kind) {
        for mut definition in parse(file)? {
            let parents = definition.list("like")?;
            if let Some(family) = definition.family(&parents, &collection)? {
                for values in family.members() {
                    collection.add(definition.member(&values, &parents, &collection)?)?;
                }
            } else {
                definition.inherit(&parents, &collection)?;
                collection.add(definition)?;
            }
        }
    }
    collection.all.retain(|definition| !definition.name.starts_with('_'));
    Ok(collection.all)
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

/// Parses a file's definitions, in the order in which the file has them.
fn parse(file: &SourceFile) -> Result<Vec<Definition>> {
    let path: Arc<Path> = file.path.as_path().into();
    let line_ends: Vec<usize> = file.text.match_indices('\n').map(|(offset, _)| offset).collect();
    let at = |offset: usize| Origin { path: path.clone(), line: line_ends.partition_point(|&end| end < offset) + 1 };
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
            let mut value = Value::deserialize(value.into_deserializer()).map_err(located)?;
            let origin = at(key.span().start);
            let key = key.get_ref().to_ascii_lowercase();
            ensure!(fields.iter().all(|field| field.key != key), "{origin}: `{key}` is given twice");
            fold_case(&key, &mut value).map_err(|error| anyhow!("{origin}: {error}"))?;
            fields.push(Field::new(key, value, origin));
        }
        definitions.push(Definition::new(name.get_ref().to_ascii_lowercase(), origin, fields));
    }
    definitions.sort_by_key(|definition| definition.origin.line);
    Ok(definitions)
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
