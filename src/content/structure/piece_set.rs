//! All the pieces that one jigsaw structure can reach from its first, in the blocks of its palettes.

use anyhow::{Context, Result, ensure};

use super::jigsaw::JigsawStructure;
use super::legend::PlanLegend;
use super::piece::StructurePiece;
use crate::content::definition::Definition;
use crate::content::registry::Content;

/// Every list of numbers holds indices of `pieces`.
#[derive(Debug)]
pub struct PieceSet {
    pub pieces: Vec<StructurePiece>,
    /// The pieces that the structure may start with. Never empty.
    pub first: Vec<usize>,
    /// The pieces of which one ends the longest way through the structure, if any does.
    pub last: Vec<usize>,
    /// For each of the structure's needs, the pieces that meet it and how many of them there must be.
    pub needs: Vec<(Vec<usize>, usize)>,
}

/// Reads each piece as the pool that it is in is first named.
struct PoolReader<'a> {
    /// Each definition with its pools.
    definitions: Vec<(&'a Definition, Vec<String>)>,
    legend: PlanLegend,
    content: &'a Content,
    pieces: Vec<StructurePiece>,
}

impl PieceSet {
    pub(super) fn read(structure: &JigsawStructure, definitions: &[Definition], content: &Content) -> Result<Self> {
        let mut legend = PlanLegend::new(content);
        for name in &structure.palettes {
            let palette = definitions.iter().find(|definition| definition.name == *name);
            let palette = palette.with_context(|| format!("there is no palette `{name}`"))?;
            legend.add(palette, content)?;
            palette.finish()?;
        }
        let with_pools = definitions.iter().map(|definition| Ok((definition, definition.list("pools")?)));
        let mut reader =
            PoolReader { definitions: with_pools.collect::<Result<_>>()?, legend, content, pieces: Vec::new() };
        let first = reader.pieces_in(std::slice::from_ref(&structure.start))?;
        let last = reader.pieces_in(structure.last.as_slice())?;
        let mut next = 0;
        while next < reader.pieces.len() {
            for exit in 0..reader.pieces[next].exits.len() {
                let pools = reader.pieces[next].exits[exit].pools.clone();
                reader.pieces[next].exits[exit].choices = reader.pieces_in(&pools)?;
            }
            next += 1;
        }
        let pieces = reader.pieces;
        let mut needs = Vec::new();
        for (pool, &count) in &structure.needs {
            let meeting: Vec<usize> = (0..pieces.len()).filter(|&index| pieces[index].pools.contains(pool)).collect();
            ensure!(!meeting.is_empty(), "it needs a piece of the pool `{pool}`, but no exit leads to one");
            ensure!(count as usize <= structure.size, "it needs more pieces of the pool `{pool}` than its `size`");
            needs.push((meeting, count as usize));
        }
        Ok(Self { pieces, first, last, needs })
    }
}

impl PoolReader<'_> {
    fn pieces_in(&mut self, pools: &[String]) -> Result<Vec<usize>> {
        for pool in pools {
            ensure!(self.definitions.iter().any(|(_, own)| own.contains(pool)), "no piece is in the pool `{pool}`");
        }
        let mut indices = Vec::new();
        for (definition, _) in self.definitions.iter().filter(|(_, own)| own.iter().any(|pool| pools.contains(pool))) {
            let index = self.pieces.iter().position(|piece| piece.name == definition.name).unwrap_or(self.pieces.len());
            if index == self.pieces.len() {
                let mut legend = self.legend.clone();
                legend.add(definition, self.content)?;
                self.pieces.push(StructurePiece::read(definition, &legend)?);
            }
            indices.push(index);
        }
        Ok(indices)
    }
}
