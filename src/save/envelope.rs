//! How a record becomes the bytes of a row: a checksum, a version, a length, and bincode compressed with LZ4.

use std::fmt;

use anyhow::{Context, Result, bail, ensure};
use bincode::Decode;
use bincode::config::{self, Config};
use bincode::de::read::Reader;
use bincode::de::{Decoder, DecoderImpl};
use bincode::error::DecodeError;
use bincode::serde::Compat;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::RecordKey;

/// The most bytes that a record may expand to. It is enough for a column that is all full chests.
const RECORD_LIMIT: usize = 384 << 20;
/// The highest compression ratio that LZ4 can reach.
const MAX_COMPRESSION_RATIO: usize = 255;
/// bincode's limit counts each number at its full width, and a small `i128` is written as one byte.
const MAX_DECODING_RATIO: usize = size_of::<i128>();

/// What one row holds. Each kind has a version of its own, and reads every version that was ever released.
pub trait Record: DeserializeOwned {
    const VERSION: u8;

    /// Reads an older version, by calling [`decode`] for the type of the version before this one.
    fn upgrade(version: u8, _plain: &[u8]) -> Result<Self> {
        bail!("there is no version {version} of it")
    }
}

/// The error for a record that is intact, but was written by a later release.
#[derive(Debug)]
pub struct NewerVersion(u8);

impl fmt::Display for NewerVersion {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "was saved by a newer tuxel, in version {}", self.0)
    }
}

impl std::error::Error for NewerVersion {}

fn format() -> impl Config {
    config::standard().with_limit::<RECORD_LIMIT>()
}

pub(super) fn encode(value: &impl Serialize) -> Vec<u8> {
    bincode::serde::encode_to_vec(value, format()).expect("records are plain data, written to memory")
}

/// Decodes a value from the front of `bytes`, and takes it off.
pub(super) fn decode_next<T: DeserializeOwned>(bytes: &mut &[u8]) -> Result<T> {
    // bincode makes room for a text before it reads one, so its limit is lowered to what these bytes can hold.
    let excess = RECORD_LIMIT.saturating_sub(bytes.len().saturating_mul(MAX_DECODING_RATIO));
    let mut decoder = DecoderImpl::new(Unread(bytes), format(), ());
    let decoded = decoder.claim_bytes_read(excess).and_then(|()| Compat::decode(&mut decoder));
    decoded.map(|Compat(value)| value).context("it cannot be decoded")
}

/// Unlike bincode's own reader of slices, this one leaves its caller the bytes that it has not read.
struct Unread<'a, 'b>(&'a mut &'b [u8]);

impl Reader for Unread<'_, '_> {
    #[inline]
    fn read(&mut self, target: &mut [u8]) -> Result<(), DecodeError> {
        let Some(bytes) = self.0.split_off(..target.len()) else {
            return Err(DecodeError::UnexpectedEnd { additional: target.len() - self.0.len() });
        };
        target.copy_from_slice(bytes);
        Ok(())
    }
}

pub(super) fn pack<R: Record + Serialize>(key: &RecordKey, record: &R) -> Vec<u8> {
    seal(key, R::VERSION, &encode(record))
}

pub(super) fn unpack<R: Record>(key: &RecordKey, row: &[u8]) -> Result<R> {
    let (version, sized) = verified(key, row)?;
    ensure!(version <= R::VERSION, NewerVersion(version));
    decode(version, &expand(sized)?)
}

/// Decodes a record whose `version` is at most that of `R`, and upgrades it if it is older.
pub(super) fn decode<R: Record>(version: u8, mut plain: &[u8]) -> Result<R> {
    if version < R::VERSION {
        return R::upgrade(version, plain);
    }
    let record = decode_next(&mut plain)?;
    ensure!(plain.is_empty(), "it has bytes past its end");
    Ok(record)
}

/// Makes the row for the encoded bytes of a record.
pub fn seal(key: &RecordKey, version: u8, plain: &[u8]) -> Vec<u8> {
    let body = [&[version], &lz4_flex::compress_prepend_size(plain)[..]].concat();
    [&checksum(key, &body).to_le_bytes(), &body[..]].concat()
}

/// Verifies a row, and returns the record's version and its decompressed bytes.
pub fn unseal(key: &RecordKey, row: &[u8]) -> Result<(u8, Vec<u8>)> {
    let (version, sized) = verified(key, row)?;
    Ok((version, expand(sized)?))
}

pub(super) fn is_intact(key: &RecordKey, row: &[u8]) -> bool {
    row.split_first_chunk().is_some_and(|(sum, body)| u32::from_le_bytes(*sum) == checksum(key, body))
}

fn verified<'a>(key: &RecordKey, row: &'a [u8]) -> Result<(u8, &'a [u8])> {
    ensure!(row.len() > size_of::<u32>(), "its bytes are lost");
    ensure!(is_intact(key, row), "its checksum is wrong");
    Ok((row[size_of::<u32>()], &row[size_of::<u32>() + 1..]))
}

fn expand(sized: &[u8]) -> Result<Vec<u8>> {
    let (length, packed) = lz4_flex::block::uncompressed_size(sized)?;
    ensure!(
        length <= RECORD_LIMIT.min(packed.len().saturating_mul(MAX_COMPRESSION_RATIO)),
        "it claims to be {length} bytes long"
    );
    lz4_flex::decompress(packed, length).context("it cannot be decompressed")
}

/// The CRC-32 of a row's table, name and body, so that an intact record under the wrong name is noticed.
fn checksum(key: &RecordKey, body: &[u8]) -> u32 {
    let (table, name) = key.row();
    let mut hasher = crc32fast::Hasher::new();
    for part in [<&str>::from(table).as_bytes(), name.as_bytes(), body] {
        hasher.update(part);
    }
    hasher.finalize()
}
