//! Where trees stand. Each square of the map has room for one tree, so a chunk can tell which of its neighbours' trees
//! reach in.

use std::sync::OnceLock;

use glam::{IVec3, dvec2, ivec3};

use super::caves::Caves;
use super::draft::Draft;
use super::field::{Field, ease, mix};
use super::land::Column;
use super::rng::PositionalRng;
use super::survey::Spot;
use crate::content::{Biome, Content, State, Tree};
use crate::space::{BlockPos, Region, WORLD_HEIGHT};

const SQUARE: i32 = 4;
/// The number of templates for each kind of tree. Growing a tree costs far more than copying a template.
const SPECIMENS: usize = 24;

struct Specimen {
    blocks: Vec<(IVec3, &'static State)>,
    low: IVec3,
    high: IVec3,
}

pub struct Standing<'a> {
    pub kind: &'static Tree,
    /// The position of the tree's lowest log.
    pub foot: BlockPos,
    pub bounds: Region,
    specimen: &'a Specimen,
}

pub struct Woods {
    rng: PositionalRng,
    glades: Field,
    /// The templates, by [`Tree::index`].
    specimens: Vec<[OnceLock<Specimen>; SPECIMENS]>,
}

impl Woods {
    pub fn new(content: &Content, rng: PositionalRng) -> Self {
        Self {
            rng: rng.named("trees"),
            glades: Field::new(rng.named("glades"), 46.0, 1),
            specimens: content.trees.iter().map(|_| Default::default()).collect(),
        }
    }

    /// The trees that reach into `region`, in an order that does not depend on the region.
    pub fn reaching(&self, region: Region, caves: &Caves, column: impl Fn(i32, i32) -> Column) -> Vec<Standing<'_>> {
        let squares =
            |min: i32, max: i32| (min - Tree::REACH).div_euclid(SQUARE)..=(max + Tree::REACH).div_euclid(SQUARE);
        let mut trees = Vec::new();
        for z in squares(region.min.z, region.max.z) {
            for x in squares(region.min.x, region.max.x) {
                trees.extend(self.in_square(x, z, region, caves, &column));
            }
        }
        trees
    }

    fn in_square(
        &self,
        x: i32,
        z: i32,
        region: Region,
        caves: &Caves,
        column: impl Fn(i32, i32) -> Column,
    ) -> Option<Standing<'_>> {
        let mut rng = self.rng.at(x, z);
        // The last row of each square stays free, so that there is always a way between two slender trunks.
        let (x, z) = (x * SQUARE + rng.within(&(0..=SQUARE - 2)), z * SQUARE + rng.within(&(0..=SQUARE - 2)));
        let thickness = mix(0.1, 1.0, ease(-1.1, 0.3, self.glades.get(dvec2(x.into(), z.into()))));
        let mut roll = rng.fraction() * Biome::MAX_TREES / thickness;
        if roll >= Biome::MAX_TREES {
            return None;
        }
        let ground = column(x, z);
        if !ground.is_dry() {
            return None;
        }
        let &(kind, _) = ground.biome.trees.iter().find(|(_, count)| {
            roll -= count;
            roll < 0.0
        })?;
        let specimen = self.specimen(kind, rng.below(SPECIMENS));
        let foot = BlockPos::new(x, ground.height + 1, z);
        let bounds = Region { min: foot + specimen.low, max: foot + specimen.high };
        if bounds.max.y >= WORLD_HEIGHT || bounds.intersection(region).is_none() {
            return None;
        }
        let spot = Spot::new(x, z, column);
        let is_firm =
            spot.drop < 3 && spot.rise < 3 && !spot.is_bare() && caves.hollow(&ground) >> (ground.height - 1) == 0;
        is_firm.then_some(Standing { kind, foot, bounds, specimen })
    }

    fn specimen(&self, kind: &Tree, number: usize) -> &Specimen {
        self.specimens[kind.index][number].get_or_init(|| {
            let mut rng = self.rng.named(&kind.name).with(number as u64);
            let blocks = kind.grow(&mut || rng.roll() as u32);
            let corner =
                |pick: fn(IVec3, IVec3) -> IVec3| blocks.iter().map(|block| block.0).fold(ivec3(0, 0, 0), pick);
            Specimen { low: corner(IVec3::min), high: corner(IVec3::max), blocks }
        })
    }
}

impl Standing<'_> {
    pub fn draw(&self, draft: &mut Draft) {
        for &(offset, state) in &self.specimen.blocks {
            let pos = self.foot + offset;
            let Some(found) = draft.get(pos) else { continue };
            if found.is_air() || state.opaque && !found.opaque {
                draft.set(pos, state);
                if offset.y == 0 && state.opaque {
                    draft.prop_up(pos, state, 4);
                }
            }
        }
    }
}
