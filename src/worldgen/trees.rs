//! Where trees stand. Each square of the map has room for one tree, so a chunk can tell which of its neighbours' trees
//! reach in.

use std::sync::OnceLock;

use glam::{IVec2, IVec3, Vec3Swizzles, dvec2, ivec3};

use super::landscape::Landscape;
use super::noise_field::{NoiseField, lerp, smoothstep};
use super::proto_column::ProtoColumn;
use super::rng::PositionalRng;
use super::site::{Site, SlopedSite};
use crate::content::{Biome, Content, State, Tree};
use crate::space::{BlockPos, CHUNK_AREA, Region};
use crate::world::Span;

const SQUARE: i32 = 4;
/// The number of templates for each kind of tree. Growing a tree costs far more than copying a template.
const TEMPLATES: usize = 24;

struct TreeTemplate {
    blocks: Vec<(IVec3, &'static State)>,
    low: IVec3,
    high: IVec3,
    /// For each stack that the tree has blocks in: its x and z, and the heights of those blocks.
    crowns: Vec<(IVec2, Span)>,
}

pub struct PlacedTree<'a> {
    pub kind: &'static Tree,
    /// The position of the tree's lowest log.
    pub foot: BlockPos,
    pub bounds: Region,
    ground: Site,
    template: &'a TreeTemplate,
}

pub struct TreePlacer {
    rng: PositionalRng,
    glades: NoiseField,
    /// The templates, by [`Tree::index`].
    templates: Vec<[OnceLock<TreeTemplate>; TEMPLATES]>,
}

impl TreePlacer {
    pub fn new(content: &Content, rng: PositionalRng) -> Self {
        Self {
            rng: rng.named("trees"),
            glades: NoiseField::new(rng.named("glades"), 46.0, 1),
            templates: content.trees().iter().map(|_| Default::default()).collect(),
        }
    }

    /// The trees that reach into `region`, in an order that does not depend on the region. Some may be
    /// [undermined](PlacedTree::is_undermined).
    pub fn reaching(
        &self,
        land: &dyn Landscape,
        region: Region,
        site: &dyn Fn(i32, i32) -> Site,
    ) -> Vec<PlacedTree<'_>> {
        let squares =
            |min: i32, max: i32| (min - Tree::REACH).div_euclid(SQUARE)..=(max + Tree::REACH).div_euclid(SQUARE);
        let mut trees = Vec::new();
        for z in squares(region.min.z, region.max.z) {
            for x in squares(region.min.x, region.max.x) {
                trees.extend(self.in_square(x, z, region, land, site));
            }
        }
        trees
    }

    fn in_square(
        &self,
        x: i32,
        z: i32,
        region: Region,
        land: &dyn Landscape,
        site: &dyn Fn(i32, i32) -> Site,
    ) -> Option<PlacedTree<'_>> {
        let mut rng = self.rng.at(x, z);
        // The last row of each square stays free, so that there is always a way between two slender trunks.
        let (x, z) = (x * SQUARE + rng.within(&(0..=SQUARE - 2)), z * SQUARE + rng.within(&(0..=SQUARE - 2)));
        let mut roll = rng.fraction() * Biome::MAX_TREES / self.thickness(x, z);
        if roll >= Biome::MAX_TREES {
            return None;
        }
        let ground = site(x, z);
        if !ground.is_dry() {
            return None;
        }
        let &(kind, _) = ground.biome.trees.iter().find(|(_, count)| {
            roll -= count;
            roll < 0.0
        })?;
        let template = self.template(kind, rng.below(TEMPLATES));
        let foot = BlockPos::new(x, ground.height + 1, z);
        let bounds = Region { min: foot + template.low, max: foot + template.high };
        if bounds.max.y > *land.feature_heights().end() || bounds.intersection(region).is_none() {
            return None;
        }
        let sloped = SlopedSite::new(ground, site);
        let is_firm = sloped.drop < 3 && sloped.rise < 3 && !sloped.is_bare();
        is_firm.then_some(PlacedTree { kind, foot, bounds, ground, template })
    }

    /// The share of a dense forest's trees that stand near `x`, `z`.
    fn thickness(&self, x: i32, z: i32) -> f64 {
        lerp(0.1, 1.0, smoothstep(-1.1, 0.3, self.glades.get(dvec2(x.into(), z.into()))))
    }

    /// A part of a tree such as may stand over a site, for land that is too far off for single trees to be told apart.
    /// It is found as often as the real trees cover the ground.
    pub fn likely_crown(&self, site: &Site) -> Option<Span> {
        if !site.is_dry() || site.biome.trees.is_empty() {
            return None;
        }
        let mut rng = self.rng.at(site.x, site.z);
        // Crowns overlap, so the chance that none covers a stack falls exponentially with their total area.
        let mut area = -(1.0 - rng.fraction()).ln() * CHUNK_AREA as f64 / self.thickness(site.x, site.z);
        let number = rng.below(TEMPLATES);
        let mut kinds = site.biome.trees.iter().map(|&(kind, count)| (&self.template(kind, number).crowns, count));
        let (crowns, _) = kinds.find(|(crowns, count)| {
            area -= count * crowns.len() as f64;
            area < 0.0
        })?;
        Some(crowns[rng.below(crowns.len())].1.raised(site.height + 1))
    }

    fn template(&self, kind: &Tree, number: usize) -> &TreeTemplate {
        self.templates[kind.index][number].get_or_init(|| {
            let mut rng = self.rng.named(&kind.name).with(number as u64);
            let blocks = kind.grow(&mut || rng.next_u64() as u32);
            let corner =
                |pick: fn(IVec3, IVec3) -> IVec3| blocks.iter().map(|block| block.0).fold(ivec3(0, 0, 0), pick);
            TreeTemplate { low: corner(IVec3::min), high: corner(IVec3::max), crowns: crowns(&blocks), blocks }
        })
    }
}

/// The heights of the blocks in each stack that has any, in the order of x and then z.
fn crowns(blocks: &[(IVec3, &'static State)]) -> Vec<(IVec2, Span)> {
    const SIDE: i32 = 2 * Tree::REACH + 1;
    let mut stacks = [None::<(IVec2, Span)>; (SIDE * SIDE) as usize];
    for &(offset, state) in blocks {
        let block = Span { bottom: offset.y, top: offset.y + 1, state };
        let stack = &mut stacks[((offset.x + Tree::REACH) * SIDE + offset.z + Tree::REACH) as usize];
        *stack = Some((offset.xz(), stack.map_or(block, |(_, crown)| crown.union(block))));
    }
    stacks.into_iter().flatten().collect()
}

impl PlacedTree<'_> {
    /// The x and z of each stack that the tree has blocks in, and the heights of those blocks.
    pub fn crowns(&self) -> impl Iterator<Item = (IVec2, Span)> {
        let foot = IVec3::from(self.foot);
        self.template.crowns.iter().map(move |&(offset, crown)| (foot.xz() + offset, crown.raised(foot.y)))
    }

    /// Whether a cave takes away the ground under the tree, so that it is not drawn.
    pub fn is_undermined(&self, land: &dyn Landscape) -> bool {
        land.is_undermined(&self.ground, 2)
    }

    pub fn draw(&self, proto: &mut ProtoColumn) {
        for &(offset, state) in &self.template.blocks {
            let pos = self.foot + offset;
            let Some(found) = proto.get(pos) else { continue };
            if found.is_air() || state.opaque && !found.opaque {
                proto.set(pos, state);
                if offset.y == 0 && state.opaque {
                    proto.prop_up(pos, state, 4);
                }
            }
        }
    }
}
