//! Litematica's schematics: any number of boxes, each with a palette of its own.

use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result, ensure};
use fastnbt::{LongArray, Value};
use glam::{I64Vec3, IVec3};

use super::build::{Build, PaletteIndex, ensure_count, volume};
use super::converted::Converted;
use super::draft::BuildDraft;
use super::extract::Extract;
use super::nbt::{Compound, Tags};
use super::omissions::Omissions;
use super::palette::{entry_of_text, namespaced, text_of_entry};
use super::tags::{self, EditTags, Sorted, compound, list};
use super::versions::{COMPONENTS, FLATTENING};
use crate::content::Content;
use crate::sorting::sort_by_key;

const AIR: &str = "minecraft:air";

struct SubRegion<'a> {
    name: &'a str,
    tags: Compound<'a>,
    /// The corner that the positions of entities count from. Those of blocks count from `min`.
    start: I64Vec3,
    min: I64Vec3,
    size: I64Vec3,
}

pub fn read(root: Compound, content: &'static Content) -> Result<Build> {
    let all = root.compound("Regions")?;
    let mut regions = Vec::new();
    let mut count = 0;
    for (name, _) in all.members() {
        let tags = all.compound(name)?;
        let (start, size) =
            (tags.compound("Position")?.xyz()?.as_i64vec3(), tags.compound("Size")?.xyz()?.as_i64vec3());
        count = ensure_count((count + volume(size.abs())?) as u64)?;
        // A negative size reaches back from the start, but the blocks are listed from the lowest corner all the same.
        regions.push(SubRegion { name, tags, start, min: start + (size + 1).min(I64Vec3::ZERO), size: size.abs() });
    }
    let min = regions.iter().map(|region| region.min).reduce(I64Vec3::min).context("it has no regions")?;
    let end = regions.iter().map(|region| region.min + region.size).fold(min, I64Vec3::max);
    // Litematica's own version 5 came with Minecraft 1.13, and its earliest files do not say more.
    let implied = root.int("Version").is_ok_and(|version| version < 5).then_some(FLATTENING - 1);
    let mut draft = BuildDraft::new(content, end - min, root.int("MinecraftDataVersion").ok().or(implied))?;
    for region in regions {
        region.add_to(&mut draft, min).with_context(|| format!("in the region {:.64?}", region.name))?;
    }
    draft.finish()
}

impl<'a> SubRegion<'a> {
    fn add_to(&self, draft: &mut BuildDraft<'a>, origin: I64Vec3) -> Result<()> {
        let mut palette = Vec::new();
        for entry in self.tags.list("BlockStatePalette") {
            palette.push(draft.add_text_to_palette(&text_of_entry(entry)?)?);
        }
        let entries = unpack(self.tags.longs("BlockStates")?, self.size.element_product() as usize, &palette)?;
        let corner = (self.min - origin).as_ivec3();
        draft.add_box(corner, self.size.as_ivec3(), &entries);
        for tags in self.tags.compounds("TileEntities") {
            if let Ok(at) = tags.xyz() {
                draft.add_block_entity(corner.saturating_add(at), tags, tags.id());
            }
        }
        for tags in self.tags.compounds("Entities") {
            draft.add_entity(
                tags.point("Pos").ok().map(|at| at + (self.start - origin).as_dvec3()),
                tags,
                tags.id(),
            )?;
        }
        let mut ticks: Vec<Compound> = self.tags.compounds("PendingBlockTicks").collect();
        sort_by_key(&mut ticks, |tags| tags.0.get("SubTick").and_then(Value::as_i64));
        for tags in ticks {
            if let (Ok(at), Ok(delay)) = (tags.xyz(), tags.int("Time")) {
                draft.add_tick(corner.saturating_add(at), delay, tags.int("Priority").unwrap_or(0));
            }
        }
        draft.leave_out_surroundings(self.tags);
        Ok(())
    }
}

/// Unpacks palette indices. Each number has as many bits as the palette needs, but at least two, and may run on from
/// one long into the next.
fn unpack(longs: &[i64], count: usize, palette: &[PaletteIndex]) -> Result<Vec<PaletteIndex>> {
    let bits = bits_for(palette.len());
    let found = longs.len() * 64 / bits;
    ensure!(found >= count, "its size calls for {count} blocks, but it has {found}");
    let long = |index: usize| u128::from(longs.get(index).map_or(0, |long| long.cast_unsigned()));
    let entry = |index: usize| {
        let (first, shift) = (index * bits / 64, index * bits % 64);
        let number = ((long(first + 1) << 64 | long(first)) >> shift) as usize & ((1 << bits) - 1);
        palette.get(number).copied().with_context(|| format!("block number {number} is not in its palette"))
    };
    (0..count).map(entry).collect()
}

fn bits_for(palette_length: usize) -> usize {
    palette_length.next_power_of_two().ilog2().max(2) as usize
}

/// The inverse of [`unpack`].
fn pack(numbers: impl ExactSizeIterator<Item = u16>, bits: usize) -> Vec<i64> {
    let mut longs = vec![0; (numbers.len() * bits).div_ceil(64)];
    for (index, number) in numbers.enumerate() {
        let (first, shifted) = (index * bits / 64, u128::from(number) << (index * bits % 64));
        longs[first] |= shifted as i64;
        if shifted >> 64 != 0 {
            longs[first + 1] |= (shifted >> 64) as i64;
        }
    }
    longs
}

/// Writes one region.
pub fn write(extract: &Extract, omissions: &mut Omissions) -> Result<Vec<u8>> {
    let Converted { data_version, mut palette, blocks, block_entities, entities } = Converted::new(extract, omissions)?;
    // Litematica takes the first entry to be air, so air changes places with it.
    let air = palette.iter().position(|text| text == AIR).unwrap_or(palette.len());
    if air == palette.len() {
        palette.push(AIR.to_owned());
    }
    palette.swap(0, air);
    let swapped = |number: u16| match usize::from(number) {
        0 => air as u16,
        number if number == air => 0,
        _ => number,
    };
    let xyz = |at: IVec3| [("x", at.x.into()), ("y", at.y.into()), ("z", at.z.into())];
    let placed = |(at, mut tags): (IVec3, Tags)| {
        for (name, coordinate) in xyz(at) {
            tags.set(name, coordinate);
        }
        Value::Compound(tags)
    };
    let mut ticks = Vec::new();
    for (order, (at, state, tick)) in (0_i64..).zip(extract.circuit_ticks()) {
        let Some(priority) = tick.priority.in_minecraft().filter(|_| state.is_timed_as_in_minecraft()) else {
            omissions.note(1, "pending ticks of blocks that the game does not time as Minecraft does");
            continue;
        };
        let time = i32::try_from(tick.delay).unwrap_or(0).max(0);
        let block = namespaced(&state.block.name, data_version);
        let timing =
            [("Block", block.into()), ("Time", time.into()), ("Priority", priority.into()), ("SubTick", order.into())];
        ticks.push(compound(xyz(at).into_iter().chain(timing)));
    }
    let size = extract.size();
    let region = compound([
        ("Position", compound(xyz(IVec3::ZERO))),
        ("Size", compound(xyz(size))),
        ("BlockStatePalette", list(palette.iter().map(|text| entry_of_text(text, data_version)))),
        (
            "BlockStates",
            Value::LongArray(LongArray::new(pack(blocks.into_iter().map(swapped), bits_for(palette.len())))),
        ),
        ("TileEntities", list(block_entities.into_iter().map(placed))),
        ("Entities", list(entities.into_iter().map(Value::Compound))),
        ("PendingBlockTicks", list(ticks)),
        ("PendingFluidTicks", Value::List(Vec::new())),
    ]);
    let now = SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_millis() as i64);
    let metadata = compound([
        ("Name", extract.name.as_str().into()),
        ("Author", "".into()),
        ("Description", "".into()),
        ("RegionCount", 1.into()),
        ("TotalVolume", size.element_product().into()),
        ("TotalBlocks", (extract.count() as i32).into()),
        ("EnclosingSize", compound(xyz(size))),
        ("TimeCreated", now.into()),
        ("TimeModified", now.into()),
    ]);
    let root = compound([
        ("Version", if data_version < COMPONENTS { 6 } else { 7 }.into()),
        ("SubVersion", 1.into()),
        ("MinecraftDataVersion", data_version.into()),
        ("Metadata", metadata),
        ("Regions", compound([(extract.name.as_str(), region)])),
    ]);
    tags::gzipped("", &Sorted(&root))
}
