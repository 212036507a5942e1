//! Opening a Minecraft world or a build to be looked at, and choosing where to start.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::content::Content;
use crate::exchange::{AnvilWorld, ExternalWorld, Format, PlacedBuild, Viewpoint, arrival};
use crate::host::{Host, HostMode};
use crate::space::{Aabb, DimensionId, Look};

/// Where someone has asked to start.
#[derive(Clone, Copy, Default)]
pub struct StartOptions {
    pub dimension: Option<DimensionId>,
    pub place: Option<StartPlace>,
    pub look: Option<Look>,
}

#[derive(Clone, Copy)]
pub enum StartPlace {
    Feet(DVec3),
    /// On top of the land at this x and z.
    OnTop(DVec2),
}

pub struct Viewed {
    world: Arc<dyn ExternalWorld>,
    start: Viewpoint,
    seed: Option<i64>,
    /// The box around a build, or `None` for a world.
    pub bounds: Option<Aabb>,
}

impl Viewed {
    /// A build is framed so that it fits `field_of_view`, in degrees.
    pub fn open(path: &Path, content: &'static Content, options: StartOptions, field_of_view: u32) -> Result<Self> {
        let viewed = match Format::of(path) {
            Some(_) if !path.is_dir() => Self::of_build(path, content, options, field_of_view),
            _ => Self::of_world(path, content, options),
        };
        let mut viewed = viewed.with_context(|| format!("cannot view {}", path.display()))?;
        viewed.start.look = options.look.unwrap_or(viewed.start.look);
        Ok(viewed)
    }

    pub fn host(&self, mode: HostMode) -> Result<Host> {
        Host::view(Arc::clone(&self.world), self.start, self.seed, mode)
    }

    /// How far one must see from the start to have all of a build clear of the haze. It is 0 for a world.
    pub fn distance_needed(&self) -> f64 {
        let reach = |Aabb { min, max }| (self.start.feet - min).abs().max((self.start.feet - max).abs()).length();
        self.bounds.map_or(0.0, |bounds| reach(bounds) * 1.5)
    }

    fn of_build(path: &Path, content: &'static Content, options: StartOptions, field_of_view: u32) -> Result<Self> {
        let build = PlacedBuild::open(path, content)?;
        let is_in_overworld = options.dimension.is_none_or(|dimension| dimension == DimensionId::Overworld);
        anyhow::ensure!(is_in_overworld, "it is a build, and only a world has dimensions");
        let start = given_start(&build, options).unwrap_or_else(|| build.framed(options.look, field_of_view.into()));
        Ok(Self { bounds: Some(build.bounds), world: Arc::new(build), start, seed: None })
    }

    fn of_world(path: &Path, content: &'static Content, options: StartOptions) -> Result<Self> {
        let world = AnvilWorld::open(path, content)?;
        let is_wanted = |dimension| options.dimension.is_none_or(|wanted| wanted == dimension);
        let at_player = || {
            let viewpoint = world.owner()?.viewpoint.filter(|viewpoint| is_wanted(viewpoint.dimension))?;
            arrival::clear_of_rock(&world, viewpoint)
        };
        let at_spawn = || arrival::grounded(&world, world.spawn().filter(|spawn| is_wanted(spawn.dimension))?);
        let above_land =
            || DimensionId::ALL.into_iter().filter(|&id| is_wanted(id)).find_map(|id| arrival::above_land(&world, id));
        let start = given_start(&world, options).or_else(at_player).or_else(at_spawn).or_else(above_land);
        let start = start.ok_or_else(|| world.no_land_error(options.dimension))?;
        Ok(Self { seed: world.level.seed, world: Arc::new(world), start, bounds: None })
    }
}

fn given_start(world: &dyn ExternalWorld, options: StartOptions) -> Option<Viewpoint> {
    let at = |feet| Viewpoint { dimension: options.dimension.unwrap_or_default(), feet, look: Look::default() };
    Some(match options.place? {
        StartPlace::Feet(feet) => at(feet),
        StartPlace::OnTop(place) => {
            let aloft = at(place.extend(arrival::ABOVE_ALL).xzy());
            arrival::grounded(world, aloft).unwrap_or(aloft)
        }
    })
}
