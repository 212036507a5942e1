//! The Nether: one great cavern between a floor and a roof of bedrock, with seas of lava.

mod cavern;

use std::ops::RangeInclusive;

use anyhow::Result;
use glam::{DVec3, ivec2};

use self::cavern::{LAVA_LEVEL, NetherCavern};
use super::biome_table::BiomeTable;
use super::features::Features;
use super::ground_cover::GroundCover;
use super::landscape::Landscape;
use super::proto_column::{ProtoColumn, stack_index};
use super::rng::PositionalRng;
use super::site::{Site, SlopedSite};
use super::site_cache::{SiteCache, sloped_sites};
use super::spawn;
use super::vegetation::Habitat;
use super::veins::{self, HostRock};
use crate::content::{Content, State, StateId};
use crate::space::{BlockPos, ColumnPos, DimensionId, Heights, Look, Region};
use crate::world::Column;

/// The heights of the floor and of the roof of bedrock.
const FLOOR: i32 = 0;
const ROOF: i32 = 127;
/// Bedrock reaches up to this many blocks further from each.
const BEDROCK_FRINGE: i32 = 3;
/// Below this height, the rock is netherrack in every biome.
const BIOME_FOOT: i32 = 26;
/// The thickness of each stripe of a biome's rock.
const STRIPE: usize = 2;

pub struct NetherGenerator {
    content: &'static Content,
    cavern: NetherCavern,
    cover: GroundCover,
    features: Features,
    rng: PositionalRng,
    bedrock: &'static State,
    netherrack: &'static State,
    lava: &'static State,
}

impl NetherGenerator {
    pub fn new(content: &'static Content, seed: i64) -> Result<Self> {
        let rng = PositionalRng::new(seed).named("the_nether");
        Ok(Self {
            content,
            cavern: NetherCavern::new(content, rng),
            cover: GroundCover::new(rng),
            features: Features::with_jigsaws(content, DimensionId::Nether, rng),
            rng,
            bedrock: content.parse_state("bedrock")?,
            netherrack: content.parse_state("netherrack")?,
            lava: content.parse_state("lava")?,
        })
    }

    fn rock(&self, site: &Site, y: i32) -> StateId {
        let rock = &site.biome.ground.rock;
        if y < BIOME_FOOT { self.netherrack.id } else { rock[stack_index(y) / STRIPE % rock.len()].id }
    }

    /// Adds the roof, the pillars and the bedrock to a stack that has its floor. `clearance` is the distance to a
    /// structure.
    fn close_in(&self, stack: &mut [StateId], site: &Site, clearance: f64) {
        let vault = self.cavern.vault(site, clearance);
        for y in site.height + 1..ROOF {
            if self.cavern.is_rock(&vault, y) {
                stack[stack_index(y)] = self.rock(site, y);
            }
        }
        if self.cavern.is_rock(&vault, site.height + 1) {
            stack[stack_index(site.height)] = self.rock(site, site.height);
        }
        let mut rng = self.rng.named("bedrock").at(site.x, site.z);
        stack[stack_index(FLOOR)..=stack_index(FLOOR + rng.within(&(0..=BEDROCK_FRINGE)))].fill(self.bedrock.id);
        stack[stack_index(ROOF - rng.within(&(0..=BEDROCK_FRINGE)))..=stack_index(ROOF)].fill(self.bedrock.id);
    }

    /// Hangs a biome's plants from whatever is overhead in a stack: the rock, or the cap of a huge fungus.
    fn hang_plants(&self, proto: &mut ProtoColumn, site: &Site) {
        let foot = BlockPos::new(site.x, site.surface() + 1, site.z);
        let overhead = proto.blocks_from(foot);
        let Some(gap) = overhead.array_windows().position(|[below, above]| below.is_air() && !above.is_air()) else {
            return;
        };
        let holder = self.content.state(overhead[gap + 1]);

        let pos = foot.offset(0, gap as i32, 0);
        if site.biome.trees.iter().any(|(tree, _)| tree.leaves == holder) {
            self.features.vegetation.hang(proto, &site.biome.plants.hanging, pos);
        } else if holder.id == self.rock(site, pos.y + 1) {
            self.features.vegetation.hang(proto, &site.biome.roof_plants, pos);
        }
    }
}

impl Landscape for NetherGenerator {
    fn column(&self, pos: ColumnPos) -> Column {
        let layout = self.features.layout_near(self, Region::of_column(pos));
        let layout = layout.as_deref();
        let cache = SiteCache::new(pos, 1, |x, z| self.site(x, z).graded(layout));
        let site = |x, z| cache.get(x, z);
        let sites = sloped_sites(pos, site);

        let mut proto = ProtoColumn::new(self.content, pos, Heights::ALL, ROOF);
        for (number, sloped @ SlopedSite { site, .. }) in sites.iter().enumerate() {
            proto.blocks.biomes.ids[number] = site.biome.id;
            let stack = proto.blocks.stack_mut(number);
            self.fill_stack(stack, sloped);
            self.close_in(stack, site, layout.map_or(f64::MAX, |layout| layout.distance_to(ivec2(site.x, site.z))));
        }
        let ground = &sites[sites.len() / 2].site.biome.ground;
        let rocks: Vec<StateId> = ground.rock.iter().chain([&self.netherrack]).map(|rock| rock.id).collect();
        let host = HostRock { plain: &rocks, deep: None };
        veins::add(&mut proto, &ground.veins.natural, ROOF, host, self.rng.named("veins"));

        self.features.of_column(self, pos, layout, &site).draw(&mut proto, &sites, None, &|_, _| Habitat::default());
        for SlopedSite { site, .. } in &sites {
            self.hang_plants(&mut proto, site);
        }
        proto.build()
    }

    fn site(&self, x: i32, z: i32) -> Site {
        self.cavern.site(x, z)
    }

    fn fill_stack(&self, stack: &mut [StateId], sloped: &SlopedSite) {
        let site = &sloped.site;
        for y in FLOOR..=site.height {
            stack[stack_index(y)] = self.rock(site, y);
        }
        let top = stack_index(site.height);
        if !site.is_dry() {
            stack[top] = self.cover.bed(site).id;
            stack[top + 1..=stack_index(LAVA_LEVEL)].fill(self.lava.id);
        } else if !sloped.is_bare() {
            stack[stack_index(site.height + 1 - sloped.soil_depth())..top].fill(site.biome.ground.soil.id);
            stack[top] = if site.height == LAVA_LEVEL { self.cover.bed(site).id } else { self.cover.top(site).id };
        }
    }

    fn is_undermined(&self, site: &Site, _depth: i32) -> bool {
        self.cavern.is_by_pillar(site)
    }

    fn has_footing(&self, site: &Site) -> bool {
        site.is_dry() && !self.cavern.is_by_pillar(site)
    }

    fn feature_heights(&self) -> RangeInclusive<i32> {
        FLOOR + BEDROCK_FRINGE + 1..=ROOF - BEDROCK_FRINGE - 1
    }

    fn features(&self) -> &Features {
        &self.features
    }

    fn biomes(&self) -> &BiomeTable {
        &self.cavern.biomes
    }

    fn start(&self) -> (DVec3, Look) {
        spawn::nearest_footing(self)
    }
}
