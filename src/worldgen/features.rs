//! What stands on the land: structures, trees, springs and plants.

use super::building::Building;
use super::landscape::Landscape;
use super::proto_column::ProtoColumn;
use super::rng::PositionalRng;
use super::site::{Site, SlopedSite};
use super::springs;
use super::structures::StructurePlacer;
use super::trees::{PlacedTree, TreePlacer};
use super::vegetation::{Habitat, Vegetation};
use crate::content::{Content, Plant, State, StructurePlacement};
use crate::space::{ColumnPos, Region};

pub struct Features {
    pub structures: StructurePlacer,
    pub trees: TreePlacer,
    vegetation: Vegetation,
    springs: PositionalRng,
}

/// The structures and trees that may reach into one column.
pub struct ColumnFeatures<'a> {
    features: &'a Features,
    buildings: Vec<Building>,
    trees: Vec<PlacedTree<'a>>,
}

impl Features {
    pub fn new(content: &'static Content, rng: PositionalRng) -> Self {
        Self {
            structures: StructurePlacer::new(content, rng.named("structures")),
            trees: TreePlacer::new(content, rng),
            vegetation: Vegetation::new(rng),
            springs: rng.named("springs"),
        }
    }

    /// `site` is [`Landscape::site`], or a cache of it.
    pub fn of_column(
        &self,
        land: &dyn Landscape,
        pos: ColumnPos,
        site: impl Fn(i32, i32) -> Site,
    ) -> ColumnFeatures<'_> {
        let buildings = self.structures.near(land, pos);
        let mut trees = self.trees(land, Region::of_column(pos), &buildings, site);
        trees.retain(|tree| !tree.is_undermined(land));
        ColumnFeatures { features: self, buildings, trees }
    }

    /// The trees that reach into `region` and leave the `buildings` some room, including undermined ones.
    pub fn trees(
        &self,
        land: &dyn Landscape,
        region: Region,
        buildings: &[Building],
        site: impl Fn(i32, i32) -> Site,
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
        bounds.fold(surface, |top, bounds| top.max(bounds.max.y)) + Plant::MAX_HEIGHT
    }

    /// `sites` are the column's stacks, and `habitat` tells what can grow in the stack with an index.
    pub fn draw(
        &self,
        proto: &mut ProtoColumn,
        sites: &[SlopedSite],
        water: &'static State,
        habitat: impl Fn(&ProtoColumn, usize) -> Habitat,
    ) {
        for building in &self.buildings {
            building.draw(proto);
        }
        for tree in &self.trees {
            tree.draw(proto);
        }
        springs::add(proto, sites, water, self.features.springs);
        for (index, SlopedSite { site, .. }) in sites.iter().enumerate() {
            if !self.buildings.iter().any(|building| building.covers(site)) {
                self.features.vegetation.grow(proto, site, habitat(proto, index));
            }
        }
    }
}
