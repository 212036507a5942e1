//! NBT that is read where it lies. Most of a chunk is light and height maps, which are only stepped over, and an entry
//! of a palette is known again by its bytes.

use anyhow::{Context, Result};
use fastnbt::{Tag, Value};

use crate::exchange::nbt::{self, Tags};

/// Minecraft's own limit.
const MAX_DEPTH: usize = 512;
/// The most tags in one block entity, entity or player, where an array is one tag.
const MAX_TAGS: usize = 400_000;

const END: u8 = Tag::End as u8;
const BYTE: u8 = Tag::Byte as u8;
const SHORT: u8 = Tag::Short as u8;
const INT: u8 = Tag::Int as u8;
const LONG: u8 = Tag::Long as u8;
const FLOAT: u8 = Tag::Float as u8;
const DOUBLE: u8 = Tag::Double as u8;
const BYTE_ARRAY: u8 = Tag::ByteArray as u8;
const STRING: u8 = Tag::String as u8;
const LIST: u8 = Tag::List as u8;
const COMPOUND: u8 = Tag::Compound as u8;
const INT_ARRAY: u8 = Tag::IntArray as u8;
const LONG_ARRAY: u8 = Tag::LongArray as u8;

/// A tag whose bytes are all there. Asked for as another type than it has, it gives nothing.
#[derive(Clone, Copy)]
pub struct RawTag<'a> {
    kind: u8,
    pub payload: &'a [u8],
}

impl<'a> RawTag<'a> {
    pub fn root(mut bytes: &'a [u8]) -> Result<Self> {
        let root = take_member(&mut bytes, 0).flatten().filter(|(_, tag)| tag.kind == COMPOUND);
        Ok(root.context("its NBT is cut off, damaged or nested too deep")?.1)
    }

    /// The members of a compound that have these names, in any letter case.
    pub fn pick<const N: usize>(self, names: [&str; N]) -> [Option<Self>; N] {
        let mut found = [None; N];
        let mut rest = if self.kind == COMPOUND { self.payload } else { &[] };
        while let Some(Some((name, tag))) = take_member(&mut rest, 0) {
            if let Some(place) = names.iter().position(|wanted| wanted.as_bytes().eq_ignore_ascii_case(name)) {
                found[place] = Some(tag);
            }
        }
        found
    }

    /// The elements of a list.
    pub fn elements(self) -> impl Iterator<Item = Self> + use<'a> {
        let list = self.payload.split_first_chunk::<5>().filter(|_| self.kind == LIST);
        let (kind, mut rest) = list.map_or((END, &[][..]), |(header, rest)| (header[0], rest));
        std::iter::from_fn(move || take(kind, &mut rest, 0))
    }

    pub fn int(self) -> Option<i32> {
        match (self.kind, self.payload) {
            (BYTE, &[byte]) => Some(byte.cast_signed().into()),
            (SHORT, &[high, low]) => Some(i16::from_be_bytes([high, low]).into()),
            (INT, bytes) => Some(i32::from_be_bytes(bytes.try_into().ok()?)),
            _ => None,
        }
    }

    /// A string, if it is the same in Java's encoding as in UTF-8, as every name is.
    pub fn name(self) -> Option<&'a str> {
        str::from_utf8(self.payload.get(2..).filter(|_| self.kind == STRING)?).ok()
    }

    pub fn bytes(self) -> Option<&'a [u8]> {
        self.array(BYTE_ARRAY)
    }

    pub fn ints(self) -> Option<Vec<i32>> {
        Some(self.array(INT_ARRAY)?.as_chunks().0.iter().map(|&bytes| i32::from_be_bytes(bytes)).collect())
    }

    pub fn longs(self) -> Option<Vec<u64>> {
        Some(self.array(LONG_ARRAY)?.as_chunks().0.iter().map(|&bytes| u64::from_be_bytes(bytes)).collect())
    }

    fn array(self, kind: u8) -> Option<&'a [u8]> {
        self.payload.get(4..).filter(|_| self.kind == kind)
    }

    /// Parses a compound in full.
    pub fn to_tags(self) -> Result<Tags> {
        nbt::parse_compound_within(&[&[self.kind, 0, 0], self.payload].concat(), MAX_TAGS)
    }

    /// Parses a compound or a name in full.
    pub fn to_value(self) -> Result<Value> {
        self.name().map_or_else(|| self.to_tags().map(Value::Compound), |name| Ok(name.into()))
    }
}

/// Takes a named tag off the front of `bytes`. The inner `None` is the end of a compound, and the outer one damage.
#[inline]
fn take_member<'a>(bytes: &mut &'a [u8], depth: usize) -> Option<Option<(&'a [u8], RawTag<'a>)>> {
    let &kind = bytes.split_off_first()?;
    if kind == END {
        return Some(None);
    }
    let length = take_count::<2>(bytes)?;
    let name = bytes.split_off(..length)?;
    Some(Some((name, take(kind, bytes, depth)?)))
}

/// Takes the payload of a tag off the front of `bytes`.
fn take<'a>(kind: u8, bytes: &mut &'a [u8], depth: usize) -> Option<RawTag<'a>> {
    let whole = *bytes;
    let length = match kind {
        BYTE => 1,
        SHORT => 2,
        INT | FLOAT => 4,
        LONG | DOUBLE => 8,
        STRING => take_count::<2>(bytes)?,
        BYTE_ARRAY => take_count::<4>(bytes)?,
        INT_ARRAY => take_count::<4>(bytes)?.checked_mul(4)?,
        LONG_ARRAY => take_count::<4>(bytes)?.checked_mul(8)?,
        LIST if depth < MAX_DEPTH => {
            let &element = bytes.split_off_first()?;
            for _ in 0..take_count::<4>(bytes)? {
                take(element, bytes, depth + 1)?;
            }
            0
        }
        COMPOUND if depth < MAX_DEPTH => {
            while take_member(bytes, depth + 1)?.is_some() {}
            0
        }
        _ => return None,
    };
    *bytes = bytes.get(length..)?;
    Some(RawTag { kind, payload: &whole[..whole.len() - bytes.len()] })
}

#[inline]
fn take_count<const N: usize>(bytes: &mut &[u8]) -> Option<usize> {
    let count;
    (count, *bytes) = bytes.split_first_chunk::<N>()?;
    Some(count.iter().fold(0, |number, &byte| number << 8 | usize::from(byte)))
}
