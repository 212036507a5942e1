//! One piece of a jigsaw structure: a room, a street or a house, with the places where it meets others.

use anyhow::{Context, Result, bail};
use glam::{IVec3, ivec3};
use serde::Deserialize;

use super::legend::{JointKind, PieceBlock, PlanLegend};
use super::plan::{index, read_plan};
use crate::content::behaviour::Behaviour;
use crate::content::definition::Definition;
use crate::content::property::{Connection, connection};
use crate::content::state::State;
use crate::space::Face;

/// How a piece lies in the land.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PiecePlacement {
    /// The land is levelled to the piece's floor.
    #[default]
    Ground,
    /// The same, but the piece may lie a block higher or lower than the one before, to follow the land.
    Street,
    /// The piece is wholly under the ground.
    Buried,
    /// The piece is in the open, above the ground.
    Raised,
}

impl PiecePlacement {
    pub fn is_on_ground(self) -> bool {
        matches!(self, Self::Ground | Self::Street)
    }
}

#[derive(Debug)]
pub struct PieceExit {
    /// The block in the piece's outer wall where the feet of someone who leaves are.
    pub at: IVec3,
    pub side: Face,
    /// The pieces that may follow, as indices of [`super::PieceSet::pieces`].
    pub choices: Vec<usize>,
    pub(super) pools: Vec<String>,
}

#[derive(Debug)]
pub struct StructurePiece {
    pub name: String,
    pub pools: Vec<String>,
    pub place: PiecePlacement,
    pub weight: u32,
    /// The most of this piece in one structure.
    pub limit: usize,
    /// Whether the piece is left out if nothing is joined to it.
    pub is_passage: bool,
    pub size: IVec3,
    /// The block in the south wall where the feet of someone who comes in are. The layer under it is the floor.
    pub entrance: IVec3,
    pub exits: Vec<PieceExit>,
    pub blocks: Vec<PieceBlock>,
    /// An index of `blocks` for each place: stack by stack, row by row from the north-west. Any other number leaves
    /// the land as it is.
    cells: Vec<u16>,
}

const NO_BLOCK: u16 = u16::MAX;

impl StructurePiece {
    pub(super) fn read(definition: &Definition, legend: &PlanLegend) -> Result<Self> {
        let plan = definition.convert("plan", |text: String| read_plan(&text))?;
        let (size, symbols) = plan.ok_or_else(|| definition.error("plan", "a piece needs one"))?;
        let mut piece = Self {
            name: definition.name.clone(),
            pools: definition.list("pools")?,
            place: definition.or_default("place")?,
            weight: definition.number("weight", 1..=1000)?.unwrap_or(1),
            limit: definition.number("limit", 1..=128)?.unwrap_or(usize::MAX),
            is_passage: definition.or_default("passage")?,
            size,
            entrance: IVec3::ZERO,
            exits: Vec::new(),
            blocks: Vec::new(),
            cells: Vec::with_capacity(symbols.len()),
        };
        piece.fill(&symbols, legend).map_err(|error| definition.error("plan", error))?;
        piece.join_fences();
        definition.finish()?;
        Ok(piece)
    }

    /// The block at `at` from the lowest corner. `None` outside the piece, and where it leaves the land as it is.
    #[inline]
    pub fn block(&self, at: IVec3) -> Option<&PieceBlock> {
        let is_inside = at.cmpge(IVec3::ZERO).all() && at.cmplt(self.size).all();
        is_inside.then(|| self.blocks.get(usize::from(self.cells[index(self.size, at)])))?
    }

    fn place_of(&self, index: usize) -> IVec3 {
        let (stack, y) = (index as i32 / self.size.y, index as i32 % self.size.y);
        ivec3(stack % self.size.x, y, stack / self.size.x)
    }

    fn fill(&mut self, symbols: &[u8], legend: &PlanLegend) -> Result<()> {
        let mut numbers = [NO_BLOCK; 128];
        let mut entrances = Vec::new();
        for (index, &code) in symbols.iter().enumerate() {
            let symbol = legend.get(code).with_context(|| format!("{:?} is not in `blocks`", char::from(code)))?;
            let number = &mut numbers[usize::from(code)];
            if let (NO_BLOCK, Some(block)) = (*number, &symbol.block) {
                *number = self.blocks.len() as u16;
                self.blocks.push(block.clone());
            }
            self.cells.push(*number);
            if let Some(joint) = &symbol.joint {
                let at = self.place_of(index);
                let side = self.side_of(at).with_context(|| format!("{:?} must be on one side", char::from(code)))?;
                match joint {
                    JointKind::Entrance => entrances.push((at, side)),
                    JointKind::Exit(pools) => {
                        self.exits.push(PieceExit { at, side, choices: Vec::new(), pools: pools.clone() });
                    }
                }
            }
        }
        let [(entrance, Face::South)] = entrances[..] else { bail!("it needs one entrance, in its last row") };
        self.entrance = entrance;
        Ok(())
    }

    /// The outer wall that `at` is in. `None` inside the piece, and at a corner.
    fn side_of(&self, at: IVec3) -> Option<Face> {
        let is_outside = |at: IVec3| at.cmplt(IVec3::ZERO).any() || at.cmpge(self.size).any();
        let mut sides = Face::COMPASS.into_iter().filter(|side| is_outside(at + side.normal()));
        sides.next().filter(|_| sides.next().is_none())
    }

    /// Gives fences, walls and panes the arms that they would get if a player placed them.
    fn join_fences(&mut self) {
        let is_fence = |state: &State| state.behaviour() == Behaviour::Fence;
        for index in 0..self.cells.len() {
            let at = self.place_of(index);
            let Some(block) = self.block(at).filter(|block| is_fence(block.states(Face::South)[0])) else { continue };
            let mut states = block.states(Face::South).to_vec();
            for side in Face::COMPASS {
                let joins = |state: &&State| is_fence(state) || state.firm.contains(side.opposite());
                if let (Some(next), Some(property)) = (self.block(at + side.normal()), connection(side))
                    && next.states(Face::South).iter().all(joins)
                {
                    for state in &mut states {
                        *state = state.with(property, Connection::True).with(property, Connection::Low);
                    }
                }
            }
            let is_same = |other: &PieceBlock| {
                other.states(Face::South) == states
                    && (other.replaces, other.is_pier) == (block.replaces, block.is_pier)
            };
            let number = self.blocks.iter().position(is_same).unwrap_or(self.blocks.len());
            if number == self.blocks.len() {
                self.blocks.push(block.with_states(&states));
            }
            self.cells[index] = number as u16;
        }
    }
}
