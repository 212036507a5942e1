//! The ways in which a chunk may be compressed.

use std::io::Read;

use anyhow::{Context, Result, bail, ensure};
use flate2::bufread::{GzDecoder, ZlibDecoder};
use twox_hash::XxHash32;

/// The most bytes that a chunk may expand to. One of natural land takes about 50 kB.
pub const MAX_EXPANDED: usize = 32 << 20;

pub const GZIP: u8 = 1;
const ZLIB: u8 = 2;
const NONE: u8 = 3;
const LZ4: u8 = 4;
/// The name of a mod's compression follows.
const CUSTOM: u8 = 127;

const USUAL_BYTES: usize = 64 << 10;
const LZ4_MAGIC: &[u8] = b"LZ4Block";
const LZ4_STORED: u8 = 0x10;
const LZ4_PACKED: u8 = 0x20;

pub fn expand(compression: u8, packed: Vec<u8>) -> Result<Vec<u8>> {
    match compression {
        GZIP => read_all(GzDecoder::new(&packed[..])),
        ZLIB => read_all(ZlibDecoder::new(&packed[..])),
        NONE => Ok(packed),
        LZ4 => expand_lz4(&packed),
        CUSTOM => {
            let length = packed.first_chunk().map_or(0, |&length| u16::from_be_bytes(length).min(64));
            let name = String::from_utf8_lossy(packed.get(2..2 + usize::from(length)).unwrap_or_default());
            bail!("it has the unknown compression {name:?}, which a mod adds")
        }
        _ => bail!("it has the unknown compression {compression}"),
    }
}

fn read_all(decoder: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(USUAL_BYTES);
    decoder.take(MAX_EXPANDED as u64 + 1).read_to_end(&mut bytes).ok().context("its compressed data is damaged")?;
    ensure_small(bytes.len())?;
    Ok(bytes)
}

/// Reads the stream of lz4-java, which is no LZ4 frame. Each block has the magic, a method, its two lengths and a
/// checksum, and an empty block ends the stream.
fn expand_lz4(mut packed: &[u8]) -> Result<Vec<u8>> {
    const DAMAGED: &str = "its LZ4 data is damaged";
    let mut bytes = Vec::new();
    while !packed.is_empty() {
        let (header, rest) =
            packed.strip_prefix(LZ4_MAGIC).and_then(<[u8]>::split_first_chunk::<13>).context(DAMAGED)?;
        let [packed_length, length, checksum] =
            [0, 1, 2].map(|field| u32::from_le_bytes(header[1..].as_chunks().0[field]));
        let (packed_length, length) = (packed_length as usize, length as usize);
        if length == 0 {
            break;
        }
        let start = bytes.len();
        ensure_small(start.saturating_add(length))?;
        let block;
        (block, packed) = rest.split_at_checked(packed_length).context(DAMAGED)?;
        bytes.resize(start + length, 0);
        match header[0] & 0xf0 {
            LZ4_STORED if block.len() == length => bytes[start..].copy_from_slice(block),
            LZ4_PACKED => {
                ensure!(lz4_flex::decompress_into(block, &mut bytes[start..]).ok() == Some(length), DAMAGED)
            }
            _ => bail!(DAMAGED),
        }
        ensure!(lz4_checksum(&bytes[start..]) == checksum, DAMAGED);
    }
    Ok(bytes)
}

/// The checksum that lz4-java gives the expanded bytes of a block.
pub fn lz4_checksum(bytes: &[u8]) -> u32 {
    XxHash32::oneshot(0x9747_b28c, bytes) & 0x0fff_ffff
}

fn ensure_small(length: usize) -> Result<()> {
    ensure!(length <= MAX_EXPANDED, "it expands past the limit of {} MB", MAX_EXPANDED >> 20);
    Ok(())
}
