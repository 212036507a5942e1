//! What stands on the land: structures, trees, springs and plants.

use std::sync::Arc;

use super::building::Building;
use super::jigsaw::{JigsawLayout, JigsawPlacer};
use super::landscape::Landscape;
use super::proto_column::ProtoColumn;
use super::rng::PositionalRng;
use super::site::{Site, SlopedSite};
use super::springs;
use super::structures::StructurePlacer;
use super::trees::{PlacedTree, TreePlacer};
use super::vegetation::{Habitat, Vegetation};
use crate::content::{Content, Plant, State, Structure, StructurePlacement};
use crate::space::{ColumnPos, DimensionId, Region};

pub struct Features {
    pub structures: StructurePlacer,
    /// Classic terrain has none.
    pub jigsaws: Option<JigsawPlacer>,
    pub trees: TreePlacer,
    pub vegetation: Vegetation,
    springs: PositionalRng,
}

/// The structures and trees that may reach into one column.
pub struct ColumnFeatures<'a> {
    features: &'a Features,
    buildings: Vec<Building>,
    layout: Option<&'a JigsawLayout>,
    region: Region,
    trees: Vec<PlacedTree<'a>>,
}

impl Features {
    pub fn classic(content: &'static Content, rng: PositionalRng) -> Self {
        Self::new(content, content.structures().iter().collect(), None, rng)
    }

    /// Of the structures of one piece, the overworld gets those that no jigsaw structure replaces.
    pub fn with_jigsaws(content: &'static Content, dimension: DimensionId, rng: PositionalRng) -> Self {
        let jigsaws = JigsawPlacer::new(content, dimension, rng);
        let is_kept = |structure: &&Structure| {
            dimension == DimensionId::Overworld
                && !jigsaws.structures.iter().any(|one| one.replaces.contains(&structure.name))
        };
        Self::new(content, content.structures().iter().filter(is_kept).collect(), Some(jigsaws), rng)
    }

    fn new(
        content: &'static Content,
        structures: Vec<&'static Structure>,
        jigsaws: Option<JigsawPlacer>,
        rng: PositionalRng,
    ) -> Self {
        Self {
            structures: StructurePlacer::new(content, structures, rng.named("structures")),
            jigsaws,
            trees: TreePlacer::new(content, rng),
            vegetation: Vegetation::new(rng),
            springs: rng.named("springs"),
        }
    }

    /// The jigsaw structure that may change anything in `region`, which is a column or an outline's area.
    pub fn layout_near(&self, land: &dyn Landscape, region: Region) -> Option<Arc<JigsawLayout>> {
        self.jigsaws.as_ref()?.layout_near(land, region)
    }

    /// `site` is [`Landscape::site`] as `layout` leaves it, or a cache of that.
    pub fn of_column<'a>(
        &'a self,
        land: &dyn Landscape,
        pos: ColumnPos,
        layout: Option<&'a JigsawLayout>,
        site: &dyn Fn(i32, i32) -> Site,
    ) -> ColumnFeatures<'a> {
        let region = Region::of_column(pos);
        let buildings = self.structures.near(land, pos);
        let mut trees = self.trees(land, region, &buildings, site);
        trees.retain(|tree| {
            !layout.is_some_and(|layout| layout.is_crowded_by(tree.bounds)) && !tree.is_undermined(land)
        });
        ColumnFeatures { features: self, buildings, layout, region, trees }
    }

    /// The trees that reach into `region` and leave the `buildings` some room, including undermined ones.
    pub fn trees(
        &self,
        land: &dyn Landscape,
        region: Region,
        buildings: &[Building],
        site: &dyn Fn(i32, i32) -> Site,
    ) -> Vec<PlacedTree<'_>> {
        let mut trees = self.trees.reaching(land, region, site);
        for Building { bounds, .. } in
            buildings.iter().filter(|one| one.structure.place != StructurePlacement::Underground)
        {
            let clearing = Region { min: bounds.min.offset(-1, -8, -1), max: bounds.max.offset(1, 8, 1) };
            trees.retain(|tree| tree.bounds.intersection(clearing).is_none());
        }
        trees
    }
}

impl ColumnFeatures<'_> {
    /// A height above which nothing is drawn, in a column whose ground and water end at `surface`.
    pub fn top(&self, surface: i32) -> i32 {
        let bounds = self.buildings.iter().map(|one| one.bounds).chain(self.trees.iter().map(|tree| tree.bounds));
        let pieces =
            self.layout.iter().flat_map(|layout| &layout.pieces).filter_map(|one| one.bounds.intersection(self.region));
        bounds.chain(pieces).fold(surface, |top, bounds| top.max(bounds.max.y)) + Plant::MAX_HEIGHT
    }

    /// `sites` are the column's stacks, and `habitat` tells what can grow in the stack with an index. Springs are
    /// made of `water`.
    pub fn draw(
        &self,
        proto: &mut ProtoColumn,
        sites: &[SlopedSite],
        water: Option<&'static State>,
        habitat: &dyn Fn(&ProtoColumn, usize) -> Habitat,
    ) {
        for building in &self.buildings {
            building.draw(proto);
        }
        if let Some(layout) = self.layout {
            layout.draw(proto);
        }
        for tree in &self.trees {
            tree.draw(proto);
        }
        if let Some(water) = water
            && !self.layout.is_some_and(|layout| layout.reaches_into(self.region))
        {
            springs::add(proto, sites, water, self.features.springs);
        }
        for (index, SlopedSite { site, .. }) in sites.iter().enumerate() {
            let is_built_on = self.buildings.iter().any(|building| building.covers(site))
                || self.layout.is_some_and(|layout| layout.covers(site));
            if !is_built_on {
                self.features.vegetation.grow(proto, site, habitat(proto, index));
            }
        }
    }
}
