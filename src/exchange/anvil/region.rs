//! A folder of region files. Each has a table of where its 32×32 chunks are, and then the chunks, compressed.
//!
//! No file is kept open and no table is remembered, since a server may write at any time.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Seek, SeekFrom};
use std::path::PathBuf;
use std::sync::{Arc, PoisonError, RwLock};
use std::time::Duration;
use std::{fmt, thread};

use anyhow::{Context, Result, ensure};

use super::compression::{self, MAX_EXPANDED};
use super::watch::{FileStamp, Watch};
use super::zipped_regions::ZippedRegions;
use crate::archive::{self, FileTree};
use crate::exchange::RegionPos;
use crate::space::{CHUNK_WIDTH, ColumnPos, WORLD_EDGE};

const SECTOR: u64 = 4096;
/// The table of places and the table of times.
const HEADER_SECTORS: u64 = 2;
/// This is added to the compression of a chunk that has a file of its own.
const EXTERNAL: u8 = 128;
/// A chunk that cannot be read while its file is changing is tried once more after this long.
const RETRY_DELAY: Duration = Duration::from_millis(10);

/// The context of an error that is about a whole region.
#[derive(Debug)]
pub struct RegionDamage;

impl fmt::Display for RegionDamage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("its file cannot be read")
    }
}

pub struct RegionFolder {
    tree: Arc<FileTree>,
    folder: PathBuf,
    files: RwLock<BTreeMap<RegionPos, PathBuf>>,
    zipped: Arc<ZippedRegions>,
    watch: Watch,
}

struct PackedChunk {
    compression: u8,
    bytes: Vec<u8>,
}

trait RegionBytes: Read + Seek {}

impl<T: Read + Seek> RegionBytes for T {}

/// The region that a file such as `r.-1.0.mca` holds.
pub fn region_named(name: &str) -> Option<RegionPos> {
    let name = name.to_ascii_lowercase();
    let (x, z) = name.strip_prefix("r.")?.strip_suffix(".mca")?.split_once('.')?;
    let furthest = WORLD_EDGE / CHUNK_WIDTH / RegionPos::SIDE - 1;
    let number = |text: &str| text.parse().ok().filter(|number| (-furthest..=furthest).contains(number));
    Some(RegionPos { x: number(x)?, z: number(z)? })
}

impl RegionFolder {
    pub fn new(tree: Arc<FileTree>, folder: PathBuf, zipped: Arc<ZippedRegions>) -> Self {
        let folder = Self { tree, folder, files: RwLock::default(), zipped, watch: Watch::default() };
        folder.list_files();
        folder
    }

    fn list_files(&self) {
        let entries = self.tree.list(&self.folder).into_iter().filter(|entry| !entry.is_folder);
        let files = entries.filter_map(|entry| Some((region_named(&entry.name)?, entry.path))).collect();
        *self.files.write().unwrap_or_else(PoisonError::into_inner) = files;
    }

    pub fn regions(&self) -> Vec<RegionPos> {
        self.files.read().unwrap_or_else(PoisonError::into_inner).keys().copied().collect()
    }

    pub fn columns_in(&self, region: RegionPos) -> Result<Vec<ColumnPos>> {
        let Some((mut file, _)) = self.open(region).context(RegionDamage)? else { return Ok(Vec::new()) };
        let mut table = [0; SECTOR as usize];
        file.read_exact(&mut table).context(RegionDamage)?;
        let places = region.columns().zip(table.as_chunks::<4>().0);
        Ok(places.filter(|(_, place)| **place != [0; 4]).map(|(pos, _)| pos).collect())
    }

    /// Gives `read` a chunk's NBT, if the chunk is stored. If it `is_watched`, [`Self::take_changes`] tells when the
    /// chunk has been saved anew.
    pub fn decode<T>(
        &self,
        pos: ColumnPos,
        is_watched: bool,
        mut read: impl FnMut(&[u8]) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let mut attempt = || {
            let packed = self.packed(pos);
            if is_watched && !self.tree.is_zip() {
                self.watch.note(pos, checksum(&packed));
            }
            let Some(PackedChunk { compression, bytes }) = packed? else { return Ok(None) };
            read(&compression::expand(compression, bytes)?)
        };
        attempt().or_else(|error| {
            if self.tree.is_zip() || !self.stamp(RegionPos::of(pos)).is_some_and(FileStamp::is_changing) {
                return Err(error);
            }
            thread::sleep(RETRY_DELAY);
            attempt()
        })
    }

    pub fn take_changes(&self) -> Vec<ColumnPos> {
        if self.tree.is_zip() {
            return Vec::new();
        }
        if self.watch.has_folder_changed(FileStamp::of(&self.folder)) {
            self.list_files();
        }
        self.watch.take_changes(|region| self.stamp(region), |pos| checksum(&self.packed(pos)))
    }

    fn path(&self, region: RegionPos) -> Option<PathBuf> {
        self.files.read().unwrap_or_else(PoisonError::into_inner).get(&region).cloned()
    }

    fn stamp(&self, region: RegionPos) -> Option<FileStamp> {
        FileStamp::of(&self.path(region)?)
    }

    /// A region's bytes and their number. `None` if it has no file, or an empty one.
    fn open(&self, region: RegionPos) -> Result<Option<(Box<dyn RegionBytes>, u64)>> {
        let Some(path) = self.path(region) else { return Ok(None) };
        let mut file: Box<dyn RegionBytes> = match self.tree.is_zip() {
            true => Box::new(Cursor::new(self.zipped.get(&self.tree, &path)?)),
            false => Box::new(archive::open_file(&path)?),
        };
        let length = file.seek(SeekFrom::End(0))?;
        if length == 0 {
            return Ok(None);
        }
        ensure!(length >= HEADER_SECTORS * SECTOR, "it is cut off after {length} bytes");
        file.rewind()?;
        Ok(Some((file, length)))
    }

    fn packed(&self, pos: ColumnPos) -> Result<Option<PackedChunk>> {
        let Some((mut file, length)) = self.open(RegionPos::of(pos)).context(RegionDamage)? else { return Ok(None) };
        let index = (pos.z.rem_euclid(RegionPos::SIDE) * RegionPos::SIDE + pos.x.rem_euclid(RegionPos::SIDE)) as u64;
        let place = u32::from_be_bytes(read_at(&mut file, index * 4)?);
        if place == 0 {
            return Ok(None);
        }
        let start = u64::from(place >> 8) * SECTOR;
        ensure!(start >= HEADER_SECTORS * SECTOR, "it is said to lie in its region's table");
        ensure!(start + 5 <= length, "it lies past the end of its region's file");
        let [size @ .., compression] = read_at::<5>(&mut file, start)?;
        let size = u64::from(u32::from_be_bytes(size)).checked_sub(1).context("it has no length")?;
        ensure!(size <= MAX_EXPANDED as u64, "it is over the limit of {} MB", MAX_EXPANDED >> 20);
        // Minecraft's own writer has counted a byte too many, so the decompressor is left to find a chunk cut off.
        let mut bytes = vec![0; size.min(length - start - 5) as usize];
        file.read_exact(&mut bytes)?;
        // A server that has moved the chunk meanwhile may have put another in its place.
        ensure!(u32::from_be_bytes(read_at(&mut file, index * 4)?) == place, "it was being written");
        if compression < EXTERNAL {
            return Ok(Some(PackedChunk { compression, bytes }));
        }
        let name = format!("c.{}.{}.mcc", pos.x, pos.z);
        let bytes = self.tree.read(&self.folder.join(&name), MAX_EXPANDED as u64);
        Ok(Some(PackedChunk {
            compression: compression - EXTERNAL,
            bytes: bytes.with_context(|| format!("its file {name}"))?,
        }))
    }
}

fn read_at<const N: usize>(file: &mut dyn RegionBytes, start: u64) -> Result<[u8; N]> {
    let mut bytes = [0; N];
    file.seek(SeekFrom::Start(start))?;
    file.read_exact(&mut bytes)?;
    Ok(bytes)
}

fn checksum(packed: &Result<Option<PackedChunk>>) -> u32 {
    match packed {
        Ok(Some(chunk)) => crc32fast::hash(&chunk.bytes),
        Ok(None) => 0,
        Err(_) => u32::MAX,
    }
}
