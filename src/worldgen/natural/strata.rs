//! Filling a stack with stone, the rock of hills, soil and water.

use anyhow::Result;

use super::shore::Shore;
use super::{HEIGHTS, SEA_LEVEL};
use crate::content::property::LEVEL;
use crate::content::{Content, State, StateId};
use crate::worldgen::ground_cover::GroundCover;
use crate::worldgen::noise_field::NoiseField;
use crate::worldgen::proto_column::stack_index;
use crate::worldgen::rng::PositionalRng;
use crate::worldgen::site::SlopedSite;
use crate::worldgen::springs::{FALLING, LIP};

/// Below this height, the rock is stone in every biome.
const HILL_FOOT: i32 = SEA_LEVEL - 4;
/// A biome's own rock reaches this far below the lowest block of a stack that can be seen.
const HILL_DEPTH: i32 = 10;
/// The thickness of each stripe of a biome's rock.
const STRIPE: usize = 2;
const BED_DEPTH: i32 = 2;
/// Cliffs of stone show seams of these rocks. Each takes its share of the layers, and calcite lies only high up.
const SEAMS: [(&str, f64, i32); 3] = [("andesite", 0.2, HILL_FOOT), ("tuff", 0.12, HILL_FOOT), ("calcite", 0.08, 130)];
const SEAM_THICKNESS: i32 = 3;
/// Rock breaks through this share of steep soil, from this many blocks above water.
const OUTCROP_SHARE: f64 = 0.16;
const OUTCROP_FOOT: i32 = 3;

pub struct NaturalStrata {
    stone: &'static State,
    pub water: &'static State,
    /// The rock of stone cliffs, by layers of [`SEAM_THICKNESS`] from y 0.
    layers: Vec<&'static State>,
    /// How far the layers are lifted.
    folds: NoiseField,
    outcrops: NoiseField,
    cover: GroundCover,
}

impl NaturalStrata {
    pub fn new(content: &Content, rng: PositionalRng) -> Result<Self> {
        let layer = |number: i32| {
            let mut roll = rng.named("seams").at(number, 0).fraction();
            let seam = SEAMS.iter().find(|&&(_, share, lowest)| {
                roll -= share;
                roll < 0.0 && number * SEAM_THICKNESS >= lowest
            });
            content.parse_state(seam.map_or("stone", |&(name, ..)| name))
        };
        Ok(Self {
            layers: (0..=HEIGHTS.top() / SEAM_THICKNESS).map(layer).collect::<Result<_>>()?,
            folds: NoiseField::new(rng.named("folds"), 70.0, 1),
            outcrops: NoiseField::new(rng.named("outcrops"), 11.0, 2),
            stone: content.parse_state("stone")?,
            water: content.parse_state("water")?,
            cover: GroundCover::new(rng),
        })
    }

    pub fn fill(&self, stack: &mut [StateId], sloped: &SlopedSite, shore: &Shore) {
        let site = &sloped.site;
        let ground = &site.biome.ground;
        let (top, water_level) = (stack_index(site.height), stack_index(site.water_level));

        stack[..=top].fill(self.stone.id);
        if ground.rock != [self.stone] {
            for y in (site.height - sloped.drop - HILL_DEPTH).max(HILL_FOOT)..=site.height {
                stack[stack_index(y)] = ground.rock[stack_index(y) / STRIPE % ground.rock.len()].id;
            }
        } else if sloped.drop > 1 || sloped.is_bare() {
            let lift = (self.folds.get(site.point()) * 3.0).floor() as i32;
            for y in (site.height - sloped.drop).max(HILL_FOOT)..=site.height {
                stack[stack_index(y)] = self.layers[((y - lift) / SEAM_THICKNESS) as usize % self.layers.len()].id;
            }
        }
        let is_steep = sloped.drop > 0 && sloped.rise > 0 && site.height > site.water_level + OUTCROP_FOOT;
        let is_outcrop = is_steep && self.outcrops.share(site.point()) < OUTCROP_SHARE;
        let soil_depth = if is_outcrop { 0 } else { sloped.soil_depth() };
        if site.is_dry() {
            if soil_depth > 0 {
                stack[stack_index(site.height + 1 - soil_depth)..top].fill(ground.soil.id);
                stack[top] = self.cover.top(site).id;
            }
            return;
        }
        if soil_depth > 0 && !shore.is_sill {
            stack[stack_index(site.height + 1 - soil_depth.min(BED_DEPTH))..=top].fill(self.cover.bed(site).id);
        }
        stack[top + 1..=water_level].fill(self.water.id);
        if let Some(lip) = shore.fall.map(stack_index) {
            stack[water_level + 1..lip].fill(self.water.with(LEVEL, FALLING).id);
            stack[lip] = self.water.with(LEVEL, LIP).id;
        } else if !shore.is_sill
            && let Some(surface) = self.cover.on_water(site)
        {
            stack[water_level] = surface.id;
        }
    }
}
