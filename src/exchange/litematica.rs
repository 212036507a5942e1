//! Litematica's schematics: any number of boxes, each with a palette of its own.

use anyhow::{Context, Result, ensure};
use fastnbt::Value;
use glam::I64Vec3;

use super::build::{Build, PaletteIndex, ensure_count, volume};
use super::draft::BuildDraft;
use super::legacy;
use super::nbt::Compound;
use crate::content::Content;

struct SubRegion<'a> {
    name: &'a str,
    tags: Compound<'a>,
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
        regions.push(SubRegion { name, tags, min: start + (size + 1).min(I64Vec3::ZERO), size: size.abs() });
    }
    let min = regions.iter().map(|region| region.min).reduce(I64Vec3::min).context("it has no regions")?;
    let end = regions.iter().map(|region| region.min + region.size).fold(min, I64Vec3::max);
    // Litematica's own version 5 came with Minecraft 1.13, and its earliest files do not say more.
    let implied = root.int("Version").is_ok_and(|version| version < 5).then_some(legacy::FLATTENING - 1);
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
            palette.push(draft.add_text_to_palette(&state_text(entry)?)?);
        }
        let entries = unpack(self.tags.longs("BlockStates")?, self.size.element_product() as usize, &palette)?;
        let corner = (self.min - origin).as_ivec3();
        draft.add_box(corner, self.size.as_ivec3(), &entries);
        for tags in self.tags.compounds("TileEntities") {
            if let Ok(at) = tags.xyz() {
                draft.add_block_entity(corner.saturating_add(at), tags);
            }
        }
        let mut ticks: Vec<Compound> = self.tags.compounds("PendingBlockTicks").collect();
        ticks.sort_by_key(|tags| tags.0.get("SubTick").and_then(Value::as_i64));
        for tags in ticks {
            if let (Ok(at), Ok(delay)) = (tags.xyz(), tags.int("Time")) {
                draft.add_tick(corner.saturating_add(at), delay, tags.int("Priority").unwrap_or(0));
            }
        }
        draft.leave_out_surroundings(self.tags);
        Ok(())
    }
}

/// The state that a palette entry names. An entry of a palette is `{Name, Properties}`. From Minecraft 26.3 an entry is
/// `{id, properties}` or, with no properties, a bare name, which in a list of compounds is wrapped as `{"": name}`.
fn state_text(entry: &Value) -> Result<String> {
    let Some(tags) = Compound::of(entry) else {
        return entry.as_str().map(str::to_owned).context("its palette has an entry that is not a block");
    };
    let name = tags.text("id").or(tags.text("")).or(tags.text("Name"))?;
    let properties = tags.compound("Properties").or(tags.compound("properties")).map_or(Vec::new(), Compound::members);
    let pairs = properties.iter().filter_map(|(name, value)| Some(format!("{name}={}", value.as_str()?)));
    Ok(format!("{name}[{}]", pairs.collect::<Vec<_>>().join(",")))
}

/// Unpacks palette indices. Each number has as many bits as the palette needs, but at least two, and may run on from
/// one long into the next.
fn unpack(longs: &[i64], count: usize, palette: &[PaletteIndex]) -> Result<Vec<PaletteIndex>> {
    let bits = palette.len().next_power_of_two().ilog2().max(2) as usize;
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
