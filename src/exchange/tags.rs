//! Making and changing NBT, and turning it into bytes.

use std::io::Write;

use anyhow::{Context, Result, ensure};
use fastnbt::{SerOpts, Value};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::{Serialize, Serializer};

use super::MAX_BYTES;
use super::nbt::{self, Compound, Tags};
use crate::content::KeptData;

pub fn compound<'a>(members: impl IntoIterator<Item = (&'a str, Value)>) -> Value {
    Value::Compound(members.into_iter().map(|(name, value)| (name.to_owned(), value)).collect())
}

pub fn list<T: Into<Value>>(values: impl IntoIterator<Item = T>) -> Value {
    Value::List(values.into_iter().map(Into::into).collect())
}

/// Changes to a compound. Each leaves alone a tag that is of another type than it expects.
pub trait EditTags {
    fn set(&mut self, name: &str, value: impl Into<Value>);
    fn rename(&mut self, old: &str, new: &str);
    /// Removes the tag `name` if `pick` makes something of it.
    fn take<T>(&mut self, name: &str, pick: impl FnOnce(&Value) -> Option<T>) -> Option<T>;
    fn take_compound(&mut self, name: &str) -> Option<Tags>;
    fn take_list(&mut self, name: &str) -> Option<Vec<Value>>;
    fn compound_mut(&mut self, name: &str) -> Option<&mut Tags>;
    /// The elements of a list, which are none if the tag is missing.
    fn list_mut(&mut self, name: &str) -> &mut [Value];

    fn take_int(&mut self, name: &str) -> Option<i32> {
        self.take(name, |value| value.as_i64()?.try_into().ok())
    }

    fn take_text(&mut self, name: &str) -> Option<String> {
        self.take(name, |value| value.as_str().map(str::to_owned))
    }

    fn compounds_mut(&mut self, name: &str) -> impl Iterator<Item = &mut Tags> {
        self.list_mut(name)
            .iter_mut()
            .filter_map(|value| if let Value::Compound(tags) = value { Some(tags) } else { None })
    }
}

impl EditTags for Tags {
    fn set(&mut self, name: &str, value: impl Into<Value>) {
        self.insert(name.to_owned(), value.into());
    }

    fn rename(&mut self, old: &str, new: &str) {
        if let Some(value) = self.remove(old) {
            self.set(new, value);
        }
    }

    fn take<T>(&mut self, name: &str, pick: impl FnOnce(&Value) -> Option<T>) -> Option<T> {
        let picked = pick(self.get(name)?)?;
        self.remove(name);
        Some(picked)
    }

    fn take_compound(&mut self, name: &str) -> Option<Tags> {
        let tags = std::mem::take(self.compound_mut(name)?);
        self.remove(name);
        Some(tags)
    }

    fn take_list(&mut self, name: &str) -> Option<Vec<Value>> {
        let Some(Value::List(values)) = self.get_mut(name) else { return None };
        let values = std::mem::take(values);
        self.remove(name);
        Some(values)
    }

    fn compound_mut(&mut self, name: &str) -> Option<&mut Tags> {
        if let Some(Value::Compound(tags)) = self.get_mut(name) { Some(tags) } else { None }
    }

    fn list_mut(&mut self, name: &str) -> &mut [Value] {
        if let Some(Value::List(values)) = self.get_mut(name) { values } else { &mut [] }
    }
}

/// A value that is written with the tags of each compound in the order of their names, so that equal values give
/// equal bytes.
pub struct Sorted<'a>(pub &'a Value);

impl Serialize for Sorted<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::Compound(tags) => serializer
                .collect_map(Compound(tags).members().into_iter().map(|(name, value)| (fitted(name), Self(value)))),
            Value::List(values) if values.windows(2).all(|pair| is_same_type(&pair[0], &pair[1])) => {
                serializer.collect_seq(values.iter().map(Self))
            }
            // NBT has no mixed lists, so Minecraft wraps each element that is not a compound in one.
            Value::List(values) => {
                let wrapped = |value: &Value| {
                    if Compound::of(value).is_some() { value.clone() } else { compound([("", value.clone())]) }
                };
                Sorted(&list(values.iter().map(wrapped))).serialize(serializer)
            }
            Value::String(text) => serializer.serialize_str(fitted(text)),
            other => other.serialize(serializer),
        }
    }
}

fn is_same_type(a: &Value, b: &Value) -> bool {
    std::mem::discriminant(a) == std::mem::discriminant(b)
}

/// As much of a text as fits the 65,535 bytes that NBT allows, in Java's encoding.
fn fitted(text: &str) -> &str {
    let mut bytes = 0;
    let is_over = |&(_, symbol): &(usize, char)| {
        bytes += match symbol {
            '\0' => 2,
            '\u{10000}'.. => 6,
            _ => symbol.len_utf8(),
        };
        bytes > u16::MAX.into()
    };
    &text[..text.char_indices().find(is_over).map_or(text.len(), |(end, _)| end)]
}

pub fn keep(tags: Tags, data_version: i32) -> Result<KeptData> {
    Ok(KeptData { data_version, nbt: fastnbt::to_bytes(&Sorted(&Value::Compound(tags)))?.into() })
}

/// The inverse of [`keep`].
pub fn unpack(data: &KeptData) -> Result<Tags> {
    nbt::parse_compound(&data.nbt).context("the world has damaged data from Minecraft")
}

/// The bytes of a whole file.
pub fn gzipped(root_name: &str, root: &impl Serialize) -> Result<Vec<u8>> {
    let bytes = fastnbt::to_bytes_with_opts(root, SerOpts::new().root_name(root_name))?;
    ensure_readable(bytes.len())?;
    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    gzip.write_all(&bytes)?;
    Ok(gzip.finish()?)
}

/// Fails if a file of this many bytes before compression could not be imported again.
pub fn ensure_readable(bytes: usize) -> Result<()> {
    ensure!(
        bytes as u64 <= MAX_BYTES,
        "it would expand past the limit of {} MB: export a smaller box",
        MAX_BYTES >> 20
    );
    Ok(())
}
