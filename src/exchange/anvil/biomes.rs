//! A column's biomes. Minecraft has one for every 4×4×4 blocks, and the game one for each stack: that of its surface.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::raw_nbt::RawTag;
use crate::content::{is_foreign_name, is_name, plain_name};
use crate::exchange::ExternalColumn;
use crate::exchange::external::PackedIndices;
use crate::exchange::versions::TABLE;
use crate::space::CHUNK_AREA;
use crate::world::Stacks;

/// The cells along a side of a section.
const CELLS: usize = 4;
/// What a damaged or an unknown number stands for.
const FALLBACK: &str = "plains";

static NUMBERED: LazyLock<BTreeMap<i32, &str>> =
    LazyLock::new(|| TABLE.biomes.iter().flat_map(|(&first, names)| (first..).zip(names.split_whitespace())).collect());

/// Reads the array `Biomes` of a chunk from before 1.18. Until 1.15 it has a number for each stack.
pub fn of_numbers(array: RawTag, column: &ExternalColumn) -> Vec<(String, usize)> {
    let as_bytes = || Some(array.bytes()?.iter().map(|&number| number.into()).collect());
    let numbers: Vec<i32> = array.ints().or_else(as_bytes).unwrap_or_default();
    let name = |index: usize| numbers.get(index).and_then(|number| NUMBERED.get(number)).copied().unwrap_or(FALLBACK);
    if numbers.len() <= CHUNK_AREA {
        return runs(name);
    }
    let layers = numbers.len() / (CELLS * CELLS);
    // Some snapshots have 96 layers, from y -64.
    let floor = if layers > 64 { -64 } else { 0 };
    by_cell(column, |cell, y| name((((y - floor).max(0) as usize / CELLS).min(layers - 1)) * CELLS * CELLS + cell))
}

/// Reads the `biomes` of each section, which comes with the y of its lowest block.
pub fn of_sections(sections: &[(i32, RawTag)], column: &ExternalColumn) -> Vec<(String, usize)> {
    by_cell(column, |cell, y| {
        let nearest = sections.iter().min_by_key(|&&(floor, _)| floor.abs_diff(y & !15));
        let name = nearest.and_then(|&(_, biomes)| name_in(biomes, (y & 15) as usize / CELLS * CELLS * CELLS + cell));
        name.unwrap_or(FALLBACK)
    })
}

fn name_in(biomes: RawTag<'_>, index: usize) -> Option<&str> {
    let [palette, data] = biomes.pick(["palette", "data"]);
    let count = CELLS.pow(3);
    let bits = palette?.elements().take(count).count().next_power_of_two().ilog2() as usize;
    let number = if bits == 0 { 0 } else { PackedIndices::new(data?.longs()?, count, bits, false)?.get(index) };
    palette?.elements().nth(number)?.name()
}

/// `name_at` is given the index of a cell within a layer, and the height of the surface there.
fn by_cell<'a>(column: &ExternalColumn, name_at: impl Fn(usize, i32) -> &'a str) -> Vec<(String, usize)> {
    let names: [&str; CELLS * CELLS] = std::array::from_fn(|cell| {
        let middle = (cell / CELLS * 4 + 2) * 16 + cell % CELLS * 4 + 2;
        name_at(cell, column.highest_where(middle, i32::MAX, true).unwrap_or(64))
    });
    runs(|stack| names[stack / 64 * CELLS + stack % 16 / 4])
}

fn runs<'a>(name_of: impl Fn(usize) -> &'a str) -> Vec<(String, usize)> {
    let names: [&str; CHUNK_AREA] = std::array::from_fn(name_of);
    let checked = |name: String| if is_name(&name) || is_foreign_name(&name) { name } else { FALLBACK.to_owned() };
    names.chunk_by(PartialEq::eq).map(|run| (checked(plain_name(run[0])), run.len())).collect()
}
