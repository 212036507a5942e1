//! The blocks that cover the ground and the water of a biome, with their patches.

use super::noise_field::NoiseField;
use super::rng::PositionalRng;
use super::site::Site;
use crate::content::{GroundPatch, State};

pub struct GroundCover {
    patches: NoiseField,
}

impl GroundCover {
    pub fn new(rng: PositionalRng) -> Self {
        Self { patches: NoiseField::new(rng.named("patches"), 19.0, 2) }
    }

    pub fn top(&self, site: &Site) -> &'static State {
        self.patch(&site.biome.ground.patches, site, 0).unwrap_or(site.biome.ground.top)
    }

    pub fn bed(&self, site: &Site) -> &'static State {
        self.patch(&site.biome.ground.bed_patches, site, 32).unwrap_or(site.biome.ground.bed)
    }

    /// The block that replaces the top block of water, such as ice.
    pub fn on_water(&self, site: &Site) -> Option<&'static State> {
        self.patch(&site.biome.ground.water_patches, site, 64)
    }

    /// The state of the first patch that covers `site`. Each list has its own `first_kind`, so that the lists' patterns
    /// differ.
    fn patch(&self, patches: &[GroundPatch], site: &Site, first_kind: usize) -> Option<&'static State> {
        let covers = |&(kind, patch): &(usize, &GroundPatch)| self.patches.covers(site.point(), kind, patch.share);
        (first_kind..).zip(patches).find(covers).map(|(_, patch)| patch.state)
    }
}
