//! A jigsaw structure with the land around it, and where a careful player can walk in it.

use std::collections::BTreeSet;
use std::sync::Arc;

use tuxel::content::{Behaviour, Content, State, Tag};
use tuxel::space::{BlockPos, ColumnPos, Face, Region};
use tuxel::world::{BlockEntity, World};
use tuxel::worldgen::{Generator, JigsawLayout, PlacedPiece};

use crate::world::{ORIGIN, of_dimension};

pub struct Visit {
    pub layout: Arc<JigsawLayout>,
    pub entrance: BlockPos,
    /// The columns that the pieces are in. The world has their neighbours too.
    pub columns: BTreeSet<ColumnPos>,
    pub world: World,
}

impl Visit {
    /// The structure of this name that is nearest to the origin, in whichever dimension has it.
    pub fn to(name: &str, seed: i64) -> Self {
        let structure = Content::builtin().jigsaw_structures().iter().find(|one| one.name == name).unwrap();
        Self::near(&of_dimension(structure.dimension, seed), name, ORIGIN)
    }

    pub fn near(generator: &Generator, name: &str, near: BlockPos) -> Self {
        let entrance = generator.locate_structure(name, near).unwrap();
        let layout = generator.jigsaw_layout(entrance.column()).unwrap();
        let columns: BTreeSet<_> = layout.pieces.iter().flat_map(|placed| placed.bounds.columns()).collect();
        let mut world = World::new(Content::builtin(), generator.heights());
        for pos in columns.iter().flat_map(|pos| pos.square(1)).collect::<BTreeSet<_>>() {
            world.insert(pos, generator.column(pos));
        }
        Self { layout, entrance, columns, world }
    }

    pub fn blocks(&self) -> impl Iterator<Item = BlockPos> {
        self.layout.pieces.iter().flat_map(|placed| placed.bounds.blocks())
    }

    pub fn find(&self, block: &str) -> Vec<BlockPos> {
        self.blocks().filter(|&pos| self.world.get(pos).block.name == block).collect()
    }

    pub fn holding(&self, block_entity: BlockEntity) -> Vec<BlockPos> {
        self.blocks().filter(|&pos| self.world.block_entity(pos) == Some(&block_entity)).collect()
    }

    pub fn mobs(&self, name: &str) -> Vec<BlockPos> {
        self.holding(BlockEntity::Dormant(name.to_owned()))
    }

    pub fn chests(&self, loot: &str) -> Vec<BlockPos> {
        self.holding(BlockEntity::Loot(loot.to_owned()))
    }

    pub fn in_pool(&self, pool: &str) -> Vec<&PlacedPiece> {
        self.layout.pieces.iter().filter(|placed| placed.piece.pools.iter().any(|own| own == pool)).collect()
    }

    /// Where the feet get to from the entrance, without leaving the pieces.
    pub fn walk(&self) -> BTreeSet<BlockPos> {
        let is_within = |pos: BlockPos| {
            let over = |bounds: Region| Region { max: bounds.max.above(), ..bounds };
            self.layout.pieces.iter().any(|placed| over(placed.bounds).contains(pos))
        };
        walk(&self.world, self.entrance, is_within)
    }
}

/// Where the feet get to from `start` by steps of at most a block up or down, so that there is also a way back. The
/// walker opens doors, and keeps off plates, wires, fire and lava.
pub fn walk(world: &World, start: BlockPos, is_within: impl Fn(BlockPos) -> bool) -> BTreeSet<BlockPos> {
    let is_safe = |state: &State| {
        !matches!(
            state.behaviour(),
            Behaviour::Plate | Behaviour::WeightedPlate | Behaviour::Tripwire | Behaviour::Fluid
        ) && !state.block.name.ends_with("fire")
    };
    let is_free = |pos: BlockPos| {
        let state = world.get(pos);
        is_safe(state) && (!state.is_solid() || state.behaviour() == Behaviour::Door && !state.has(Tag::Locked))
    };
    let bears = |state: &State| state.is_solid() && state.collision.iter().all(|part| part.max.y <= 1.0);
    let fits =
        |pos: BlockPos| is_free(pos) && is_free(pos.above()) && !is_free(pos.below()) && bears(world.get(pos.below()));
    assert!(fits(start), "no room at {start}");
    let (mut reached, mut edge) = (BTreeSet::from([start]), vec![start]);
    while let Some(from) = edge.pop() {
        for (side, rise) in Face::COMPASS.into_iter().flat_map(|side| [-1, 0, 1].map(|rise| (side, rise))) {
            let to = from.step(side).offset(0, rise, 0);
            let has_headroom = rise == 0 || is_free(if rise > 0 { from } else { to }.offset(0, 2, 0));
            if fits(to) && has_headroom && is_within(to) && reached.insert(to) {
                edge.push(to);
            }
        }
    }
    reached
}

/// Whether `pos` is next to one of the places that were `reached`.
pub fn is_at_hand(reached: &BTreeSet<BlockPos>, pos: BlockPos) -> bool {
    Region::around(pos, 1).blocks().any(|near| reached.contains(&near))
}
