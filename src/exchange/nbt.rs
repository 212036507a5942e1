//! NBT, the tree of named tags that every Minecraft format is made of.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::Read;

use anyhow::{Context, Result, bail, ensure};
use fastnbt::{Tag, Value};
use flate2::bufread::GzDecoder;
use glam::{DVec3, IVec3};

use super::MAX_BYTES;
use crate::sorting::sort_by_key;

pub const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
const MAX_DEPTH: usize = 128;
/// The most tags in a file, where an array is one tag. In memory a tag can take a hundred times its bytes in the file.
const MAX_TAGS: usize = 2_000_000;

pub type Tags = HashMap<String, Value>;

/// The bytes of an element of a structure's `blocks` that has only its `pos` and its `state`.
pub const LISTED_BLOCK_BYTES: usize = 36;

/// The tags of a file.
pub struct Root {
    pub tags: Tags,
    /// The plain elements of the list `blocks`, which are left out of `tags`. A structure has one for every block, and
    /// as tags a million of them would take half a gigabyte.
    pub listed_blocks: Vec<ListedBlock>,
}

#[derive(Clone, Copy)]
pub struct ListedBlock {
    pub at: IVec3,
    pub state: i32,
}

impl ListedBlock {
    /// Reads an element that has `pos` and `state`, in either order, and nothing else.
    fn parse(element: &[u8]) -> Option<Self> {
        const POS: &[u8] = b"\x09\0\x03pos\x03\0\0\0\x03";
        const STATE: &[u8] = b"\x03\0\x05state";
        let members = element.strip_suffix(&[Tag::End as u8])?;
        let (pos, state) = match members.starts_with(POS) {
            true => members.split_at(POS.len() + 12),
            false => members.split_at_checked(STATE.len() + 4).map(|(state, pos)| (pos, state))?,
        };
        let &[x, y, z] = pos.strip_prefix(POS)?.as_chunks().0 else { return None };
        let state = i32::from_be_bytes(state.strip_prefix(STATE)?.try_into().ok()?);
        Some(Self { at: [x, y, z].map(i32::from_be_bytes).into(), state })
    }
}

/// Parses a file, gzipped or not. `None` if the file is not NBT.
pub fn parse(bytes: &[u8]) -> Result<Option<Root>> {
    let mut bytes = Cow::Borrowed(bytes);
    if bytes.starts_with(&GZIP_MAGIC) {
        bytes = expand(&bytes)?.into();
    }
    // The 0 begins the length of the root's name, which is always short.
    if !bytes.starts_with(&[Tag::Compound as u8, 0]) {
        return Ok(None);
    }
    let mut sanitizer = Sanitizer::new(&bytes, true);
    sanitizer.root()?;
    let Sanitizer { copy, listed_blocks, .. } = sanitizer;
    drop(bytes);
    Ok(Some(Root {
        tags: fastnbt::from_bytes(&copy).context("it is damaged")?,
        listed_blocks: listed_blocks.unwrap_or_default(),
    }))
}

/// Parses one compound that is not compressed.
pub fn parse_compound(bytes: &[u8]) -> Result<Tags> {
    parse_compound_within(bytes, MAX_TAGS)
}

pub fn parse_compound_within(bytes: &[u8], max_tags: usize) -> Result<Tags> {
    let mut sanitizer = Sanitizer { max_tags, ..Sanitizer::new(bytes, false) };
    sanitizer.root()?;
    Ok(fastnbt::from_bytes(&sanitizer.copy)?)
}

/// Decompresses a file. As in Java, reading goes on while another gzip stream follows, and anything else is ignored.
fn expand(mut packed: &[u8]) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    while packed.starts_with(&GZIP_MAGIC) {
        let room = MAX_BYTES + 1 - bytes.len() as u64;
        GzDecoder::new(&mut packed).take(room).read_to_end(&mut bytes).context("it is cut off or damaged")?;
        ensure!(bytes.len() as u64 <= MAX_BYTES, "it expands past the limit of {} MB", MAX_BYTES >> 20);
    }
    Ok(bytes)
}

/// A walk that makes a copy which is safe for `fastnbt`, since that crate recurses as deep as a file asks and refuses a
/// whole file for one broken character.
struct Sanitizer<'a> {
    rest: &'a [u8],
    tags: usize,
    max_tags: usize,
    copy: Vec<u8>,
    /// See [`Root::listed_blocks`]. With `None` they stay in the copy.
    listed_blocks: Option<Vec<ListedBlock>>,
}

impl<'a> Sanitizer<'a> {
    fn new(bytes: &'a [u8], lists_blocks: bool) -> Self {
        Self { rest: bytes, tags: 0, max_tags: MAX_TAGS, copy: Vec::new(), listed_blocks: lists_blocks.then(Vec::new) }
    }

    fn root(&mut self) -> Result<()> {
        ensure!(self.tag()? == Tag::Compound, "it is not a compound");
        self.text()?;
        self.skip(Tag::Compound, 0)
    }

    /// Walks the list `blocks`, and copies only the elements that are not plain.
    fn skip_blocks(&mut self) -> Result<()> {
        let element = self.tag()?;
        let (length_at, mut copied) = (self.copy.len(), 0_u32);
        for _ in 0..self.number(4)? {
            let plain =
                self.rest.get(..LISTED_BLOCK_BYTES).filter(|_| element == Tag::Compound).and_then(ListedBlock::parse);
            if let (Some(block), Some(listed)) = (plain, &mut self.listed_blocks) {
                listed.push(block);
                self.rest = &self.rest[LISTED_BLOCK_BYTES..];
            } else {
                self.skip(element, 2)?;
                copied += 1;
            }
        }
        self.copy[length_at..][..4].copy_from_slice(&copied.to_be_bytes());
        Ok(())
    }

    fn skip(&mut self, tag: Tag, depth: usize) -> Result<()> {
        self.tags += 1;
        ensure!(self.tags <= self.max_tags, "it has more tags than the limit of {}", self.max_tags);
        ensure!(depth <= MAX_DEPTH, "its tags nest deeper than the limit of {MAX_DEPTH}");
        let length = match tag {
            Tag::End => bail!("it is damaged: a list has no type"),
            Tag::Byte => 1,
            Tag::Short => 2,
            Tag::Int | Tag::Float => 4,
            Tag::Long | Tag::Double => 8,
            Tag::String => return self.text(),
            Tag::ByteArray => self.number(4)?,
            Tag::IntArray => self.number(4)? * 4,
            Tag::LongArray => self.number(4)? * 8,
            Tag::List if depth == 1 && self.copy.ends_with(b"\0\x06blocks") => return self.skip_blocks(),
            Tag::List => {
                let element = self.tag()?;
                return (0..self.number(4)?).try_for_each(|_| self.skip(element, depth + 1));
            }
            Tag::Compound => loop {
                let member = self.tag()?;
                if member == Tag::End {
                    return Ok(());
                }
                self.text()?;
                self.skip(member, depth + 1)?;
            },
        };
        self.take(length).map(drop)
    }

    fn text(&mut self) -> Result<()> {
        let start = self.copy.len();
        let length = self.number(2)?;
        let bytes = self.take(length)?;
        // Half of a surrogate pair is three broken bytes, but one character.
        let mended = || simd_cesu8::mutf8::decode_lossy(bytes).replace("\u{fffd}\u{fffd}\u{fffd}", "\u{fffd}").into();
        let text = simd_cesu8::mutf8::decode(bytes).unwrap_or_else(|_| mended());
        let text = &text[..text.floor_char_boundary(u16::MAX.into())];
        self.copy.truncate(start);
        self.copy.extend((text.len() as u16).to_be_bytes());
        self.copy.extend(text.as_bytes());
        Ok(())
    }

    fn take(&mut self, length: u64) -> Result<&'a [u8]> {
        let taken =
            usize::try_from(length).ok().and_then(|length| self.rest.split_off(..length)).context("it is cut off")?;
        self.copy.extend(taken);
        Ok(taken)
    }

    fn number(&mut self, bytes: u64) -> Result<u64> {
        Ok(self.take(bytes)?.iter().fold(0, |number, &byte| number << 8 | u64::from(byte)))
    }

    fn tag(&mut self) -> Result<Tag> {
        Tag::try_from(self.number(1)? as u8).ok().context("it is damaged: a tag has an unknown type")
    }
}

/// Named tags. Asking for a tag that is missing or of another type is an error that names it.
#[derive(Clone, Copy)]
pub struct Compound<'a>(pub &'a Tags);

impl<'a> Compound<'a> {
    pub fn of(value: &'a Value) -> Option<Self> {
        if let Value::Compound(tags) = value { Some(Self(tags)) } else { None }
    }

    pub fn has(self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// The tags sorted by name, since the order of the file is lost.
    pub fn members(self) -> Vec<(&'a str, &'a Value)> {
        let mut members: Vec<_> = self.0.iter().map(|(name, value)| (name.as_str(), value)).collect();
        sort_by_key(&mut members, |&(name, _)| name);
        members
    }

    fn get<T>(self, name: &str, kind: &str, pick: impl FnOnce(&'a Value) -> Option<T>) -> Result<T> {
        let value = self.0.get(name).with_context(|| format!("`{name}` is missing"))?;
        pick(value).with_context(|| format!("`{name}` is not {kind}"))
    }

    pub fn compound(self, name: &str) -> Result<Self> {
        self.get(name, "a compound", Self::of)
    }

    /// Reads a whole number of any width.
    pub fn int(self, name: &str) -> Result<i32> {
        self.get(name, "a number", |value| value.as_i64()?.try_into().ok())
    }

    pub fn text(self, name: &str) -> Result<&'a str> {
        self.get(name, "text", Value::as_str)
    }

    pub fn bytes(self, name: &str) -> Result<&'a [i8]> {
        self.get(name, "a byte array", |value| if let Value::ByteArray(all) = value { Some(&**all) } else { None })
    }

    pub fn longs(self, name: &str) -> Result<&'a [i64]> {
        self.get(name, "a long array", |value| if let Value::LongArray(all) = value { Some(&**all) } else { None })
    }

    /// The list called `name`, which is empty if the tag is missing.
    pub fn list(self, name: &str) -> &'a [Value] {
        if let Some(Value::List(values)) = self.0.get(name) { values } else { &[] }
    }

    pub fn compounds(self, name: &str) -> impl Iterator<Item = Self> + use<'a> {
        self.list(name).iter().filter_map(Self::of)
    }

    pub fn xyz(self) -> Result<IVec3> {
        Ok(IVec3::new(self.int("x")?, self.int("y")?, self.int("z")?))
    }

    pub fn triple(self, name: &str) -> Result<IVec3> {
        self.get(name, "three numbers", |value| match value {
            Value::IntArray(all) if all.len() == 3 => Some(IVec3::from_slice(all)),
            Value::List(all) => three(all, |value| value.as_i64()?.try_into().ok()).map(IVec3::from),
            _ => None,
        })
    }

    /// Reads a position, which is a list of three finite numbers.
    pub fn point(self, name: &str) -> Result<DVec3> {
        let point = three(self.list(name), Value::as_f64).map(DVec3::from).filter(|point| point.is_finite());
        point.with_context(|| format!("`{name}` is not a position"))
    }

    /// The kind of an entity or a block entity. Sponge has it as `Id`, and some programs write both.
    pub fn id(self) -> Option<&'a str> {
        self.text("id").or(self.text("Id")).ok()
    }

    /// Reads `Width`, `Height` and `Length`, which are unsigned although their type is not.
    pub fn dimensions(self) -> Result<IVec3> {
        let side = |name| match self.0.get(name) {
            Some(&Value::Short(side)) => Ok(side.cast_unsigned().into()),
            _ => self.int(name),
        };
        Ok(IVec3::new(side("Width")?, side("Height")?, side("Length")?))
    }
}

fn three<T>(values: &[Value], read: impl Fn(&Value) -> Option<T>) -> Option<[T; 3]> {
    let [x, y, z] = values else { return None };
    Some([read(x)?, read(y)?, read(z)?])
}
