//! The text in which structures and pieces are drawn.

use anyhow::{Context, Result, ensure};
use glam::{IVec3, ivec3};

use super::Structure;

/// The index of a place among a plan's symbols: stack by stack, row by row from the north-west.
#[inline]
pub(super) fn index(size: IVec3, at: IVec3) -> usize {
    ((at.z * size.x + at.x) * size.y + at.y) as usize
}

/// Parses a plan into its size and its symbols. Each line is a row from west to east, once for each layer, with spaces
/// between the layers. After an empty line the next layers follow.
pub(super) fn read_plan(text: &str) -> Result<(IVec3, Vec<u8>)> {
    ensure!(text.is_ascii(), "it has a character that is not ASCII");
    let lines: Vec<Vec<&str>> = text.lines().map(|line| line.split_whitespace().collect()).collect();
    let bands: Vec<&[Vec<&str>]> = lines.split(Vec::is_empty).filter(|band| !band.is_empty()).collect();
    let first = bands.first().context("it is empty")?;
    let (width, depth) = (first[0][0].len(), first.len());
    let height = bands.iter().map(|band| band[0].len()).sum::<usize>();
    let limit = Structure::MAX_SIZE as usize;
    ensure!(width.max(height).max(depth) <= limit, "the limit is {limit} blocks each way");
    let size = ivec3(width as i32, height as i32, depth as i32);
    let mut symbols = vec![0; width * height * depth];
    let mut lowest = 0;
    for &band in &bands {
        let layers = band[0].len();
        ensure!(band.len() == depth, "layer {lowest} does not have {depth} rows");
        for (z, row) in (0..).zip(band) {
            let is_even = row.len() == layers && row.iter().all(|layer| layer.len() == width);
            let from_layer = if bands.len() > 1 { format!(" from layer {lowest}") } else { String::new() };
            ensure!(is_even, "row {}{from_layer} is not {layers} layers of {width} blocks", z + 1);
            for (y, layer) in (lowest..).zip(row) {
                for (x, symbol) in (0..).zip(layer.bytes()) {
                    symbols[index(size, ivec3(x, y, z))] = symbol;
                }
            }
        }
        lowest += layers as i32;
    }
    Ok((size, symbols))
}
