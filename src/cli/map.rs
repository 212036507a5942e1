//! `tuxel map`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use clap::builder::ValueParser;
use glam::{IVec2, Vec3Swizzles};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::flags::{GlobalFlags, coordinate};
use super::output;
use crate::host::{Host, LOCAL_PLAYER};
use crate::render::map::{self, MapTile};
use crate::screen::Picture;
use crate::space::{BlockPos, ColumnPos, DimensionId, Region};

/// A map of more blocks than this across has several of them in each pixel.
const MAX_PIXELS_ACROSS: i32 = 2048;
pub const USUAL_RADIUS: i32 = 256;

#[derive(Args)]
pub struct Map {
    /// The world's name
    world: String,
    /// The PNG file to write
    #[arg(short, long, value_name = "FILE.png")]
    output: PathBuf,
    /// How far it reaches each way, 1 to 4096. A pixel is a block, or beyond 1024 several
    #[arg(long, value_name = "BLOCKS", default_value_t = USUAL_RADIUS, value_parser = radius())]
    radius: i32,
    /// Its middle [default: the player]
    #[arg(long, num_args = 2, value_names = ["X", "Z"], allow_negative_numbers = true, action = clap::ArgAction::Set,
        value_parser = coordinate())]
    at: Option<Vec<i32>>,
}

pub fn radius() -> ValueParser {
    clap::value_parser!(i32).range(1..=4096).into()
}

impl Map {
    pub fn run(self, globals: &GlobalFlags) -> Result<()> {
        let mut host = Host::read_only(&globals.saves()?, &self.world)?;
        let player = host.join(LOCAL_PLAYER)?;
        let middle = match self.at {
            Some(at) => IVec2::from_slice(&at),
            None => host.sim.player(player).body.position.xz().floor().as_ivec2(),
        };
        let dimension = host.sim.player(player).dimension;
        save(&mut host, dimension, middle, self.radius, &self.output)
    }
}

/// Draws the land around `middle`, as a PNG file.
pub fn save(host: &mut Host, dimension: DimensionId, middle: IVec2, radius: i32, path: &Path) -> Result<()> {
    let step = ((2 * radius) as u32).div_ceil(MAX_PIXELS_ACROSS as u32).next_power_of_two() as i32;
    let corner = middle - radius;
    let side = (2 * radius / step) as usize;
    let [near, far] = [corner - map::SHADING_MARGIN, middle + radius].map(|at| BlockPos::new(at.x, 0, at.y));

    let source = host.chunk_source(dimension);
    let content = host.sim.content();
    let columns: Vec<ColumnPos> = Region::between(near, far).columns().collect();
    let progress = output::progress("Surveying");
    progress.set_length(columns.len() as u64);
    let survey = |pos| {
        progress.inc(1);
        (pos, MapTile::of(content, source.dimension, source.column(pos).view(), step))
    };
    let tiles: FxHashMap<_, _> = columns.into_par_iter().map(survey).collect();
    progress.finish_and_clear();
    let mut picture = Picture::new(side, side, 1.0);
    map::paint(|pos| tiles.get(&pos), corner, step, &mut picture);
    output::warn_of_damage(host)?;
    picture.save(path)
}
