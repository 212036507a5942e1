//! The End: islands in the void, with the dragon's at the origin.

mod arena;
mod islands;

use std::ops::RangeInclusive;

use anyhow::Result;
use glam::{DVec3, IVec2};

use self::arena::Arena;
use self::islands::Islands;
use super::biome_table::BiomeTable;
use super::features::Features;
use super::ground_cover::GroundCover;
use super::landscape::Landscape;
use super::proto_column::{ProtoColumn, stack_index};
use super::rng::PositionalRng;
use super::site::{Site, SlopedSite};
use super::site_cache::{SiteCache, sloped_sites};
use super::vegetation::Habitat;
use super::veins::{self, HostRock};
use crate::content::{Content, StateId};
use crate::space::{BlockPos, ColumnPos, DimensionId, Heights, Look, Region};
use crate::world::{Column, Span, StackOutline};

/// Nothing is generated above this height.
const CEILING: i32 = 127;
/// The x at which players arrive, with a z of 0.
const ARRIVAL_X: i32 = 40;

pub struct EndGenerator {
    content: &'static Content,
    islands: Islands,
    arena: Arena,
    cover: GroundCover,
    features: Features,
    veins: PositionalRng,
}

impl EndGenerator {
    pub fn new(content: &'static Content, seed: i64) -> Result<Self> {
        let rng = PositionalRng::new(seed).named("the_end");
        Ok(Self {
            content,
            islands: Islands::new(content, rng),
            arena: Arena::new(content, rng)?,
            cover: GroundCover::new(rng),
            features: Features::with_jigsaws(content, DimensionId::End, rng),
            veins: rng.named("veins"),
        })
    }
}

impl Landscape for EndGenerator {
    fn column(&self, pos: ColumnPos) -> Column {
        let layout = self.features.layout_near(self, Region::of_column(pos));
        let layout = layout.as_deref();
        let cache = SiteCache::new(pos, 1, |x, z| self.site(x, z).graded(layout));
        let site = |x, z| cache.get(x, z);
        let sites = sloped_sites(pos, site);

        let mut proto = ProtoColumn::new(self.content, pos, Heights::ALL, CEILING);
        for (number, sloped) in sites.iter().enumerate() {
            proto.blocks.biomes.ids[number] = sloped.site.biome.id;
            self.fill_stack(proto.blocks.stack_mut(number), sloped);
        }
        let ground = &sites[sites.len() / 2].site.biome.ground;
        let host = HostRock { plain: &[ground.rock[0].id], deep: None };
        veins::add(&mut proto, &ground.veins.natural, CEILING, host, self.veins);
        self.features.of_column(self, pos, layout, &site).draw(&mut proto, &sites, None, &|_, _| Habitat::default());
        self.arena.draw(&mut proto);
        proto.build()
    }

    fn site(&self, x: i32, z: i32) -> Site {
        self.islands.site(x, z)
    }

    fn fill_stack(&self, stack: &mut [StateId], SlopedSite { site, .. }: &SlopedSite) {
        if site.is_dry() {
            stack[stack_index(self.islands.underside(site))..stack_index(site.height)]
                .fill(site.biome.ground.rock[0].id);
            stack[stack_index(site.height)] = self.cover.top(site).id;
        }
    }

    fn floating_outline(&self, site: &Site) -> Option<StackOutline> {
        let island =
            || Span { bottom: self.islands.underside(site), top: site.height + 1, state: self.cover.top(site) };
        let crown = site.is_dry().then(|| self.arena.pillar_at(site).map_or(island(), |pillar| island().union(pillar)));
        Some(StackOutline { crown, ..StackOutline::empty(site.biome) })
    }

    fn has_footing(&self, site: &Site) -> bool {
        site.is_dry()
    }

    fn start_in(&self, cell: IVec2, _suggestion: IVec2) -> Option<IVec2> {
        self.islands.great_island(cell)
    }

    fn feature_heights(&self) -> RangeInclusive<i32> {
        0..=CEILING
    }

    fn features(&self) -> &Features {
        &self.features
    }

    fn biomes(&self) -> &BiomeTable {
        &self.islands.biomes
    }

    fn start(&self) -> (DVec3, Look) {
        let feet = BlockPos::new(ARRIVAL_X, self.site(ARRIVAL_X, 0).height + 1, 0);
        (feet.floor_center(), Look::along(DVec3::NEG_X))
    }
}
