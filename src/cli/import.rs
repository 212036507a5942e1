//! `tuxel import`.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::{ArgAction, Args};
use glam::IVec3;

use super::flags::{CreateFlags, GlobalFlags, coordinate};
use super::import_world::WorldFlags;
use super::output;
use crate::exchange::{self, AnvilWorld, Build, Format, Omissions, Substitution, cart_from_kept};
use crate::host::{Host, HostMode, LOCAL_PLAYER};
use crate::save::Saves;
use crate::sim::PlayerId;
use crate::space::{BlockPos, Heights};

#[derive(Args)]
#[command(
    after_help = "For a build, the world is created if it is missing, and the console's `undo` takes the import \
    back. A Minecraft world becomes a new world."
)]
pub struct Import {
    /// The world's name
    world: String,
    /// A .schem, .litematic, .nbt, .schematic or .vox file; or a Minecraft Java world, as a folder or a zip
    #[arg(value_name = "PATH")]
    file: PathBuf,
    /// Where its lowest corner goes [default: on the ground in front of the player]
    #[arg(long, num_args = 3, value_names = ["X", "Y", "Z"], allow_negative_numbers = true, action = ArgAction::Set,
        value_parser = coordinate())]
    at: Option<Vec<i32>>,
    /// Leave out what would be above or below the world
    #[arg(long)]
    crop: bool,
    /// The size of a .vox model's voxels in blocks: 0.5 halves the model
    #[arg(long, value_name = "FACTOR", value_parser = scale)]
    scale: Option<f64>,
    /// Keep what is in the world where the build has air
    #[arg(long)]
    no_air: bool,
    /// Place a build as a structure block does, so that its parts react and its minecarts roll
    #[arg(long)]
    update: bool,
    #[command(flatten)]
    creating: CreateFlags,
    #[command(flatten)]
    of_world: WorldFlags,
}

fn scale(text: &str) -> Result<f64, String> {
    let scale = text.parse().ok().filter(|scale| exchange::SCALES.contains(scale));
    scale.ok_or_else(|| format!("it is a number from {} to {}", exchange::SCALES.start(), exchange::SCALES.end()))
}

impl Import {
    pub fn run(self, globals: &GlobalFlags) -> Result<()> {
        let saves = globals.saves()?;
        let failure = || format!("cannot import {}", self.file.display());
        if AnvilWorld::may_be_at(&self.file) {
            output::report(&self.import_world(&saves).with_context(failure)?);
            return Ok(());
        }
        self.of_world.ensure_unused().with_context(failure)?;
        let host = self.creating.open(&saves, &self.world, HostMode::Batch)?;
        let mut build = exchange::read_file(&self.file, host.sim.content(), self.scale).with_context(failure)?;
        let uncropped_count = build.count();
        let report = host.transact(&saves, |host| {
            let player = host.join(LOCAL_PLAYER)?;
            let placed = self.place(host, player, &mut build).with_context(failure);
            output::warn_of_damage(host)?;
            let report = report(&build, placed?, uncropped_count);
            // From here on, the exit status must say whether the build was placed.
            crate::term::ignore_ending_signals();
            Ok(report)
        })?;
        output::report(&report);
        Ok(())
    }

    fn import_world(&self, saves: &Saves) -> Result<String> {
        let is_plain = self.at.is_none() && self.scale.is_none() && !self.no_air && !self.update;
        ensure!(is_plain, "a world keeps its own coordinates: --at, --scale, --no-air and --update are for a build");
        self.of_world.import(saves, &self.world, &self.file, self.creating.mode_alone()?, self.crop)
    }

    /// Places the build, and returns the position of its lowest corner.
    fn place(&self, host: &mut Host, player: PlayerId, build: &mut Build) -> Result<BlockPos> {
        let actor = host.actor(player);
        let corner = match &self.at {
            Some(at) => IVec3::from_slice(at).into(),
            None => {
                let source = host.chunk_source(actor.dimension);
                let player = host.sim.player(player);
                build.corner_ahead(host.sim.content(), (player.body.feet(), player.look.compass()), |at| {
                    source.column(at)
                })
            }
        };
        let heights = host.sim.dimension_of(player).world.heights();
        self.ensure_fits(build, corner.y, heights)?;
        build.crop(heights.bottom() - corner.y..heights.top() + 1 - corner.y);
        let blocks = build.blocks(corner).filter(|(_, state)| !(self.no_air && state.is_air()));
        let bar = output::progress("Placing");
        let progress = move |begun: usize, total: usize| {
            bar.update(|state| {
                state.set_len(total as u64);
                state.set_pos(begun as u64);
            });
        };
        let (mut kept, mut carts) = (Vec::new(), Vec::new());
        let mut omissions = Omissions::default();
        for (pos, placed) in build.entities(corner) {
            match self.update.then(|| cart_from_kept(&placed.entity, host.sim.content(), &mut omissions)).transpose()? {
                Some(Some(cart)) => carts.push((pos.corner() + placed.offset, cart)),
                _ => kept.push((pos, placed)),
            }
        }
        let (block_entities, ticks) = (build.block_entities(corner), build.pending_ticks(corner));
        if self.update {
            host.place_structure(actor, blocks, block_entities, ticks, kept)?;
        } else {
            host.place_build(actor, blocks, block_entities, ticks, kept, progress)?;
        }
        for (position, cart) in carts {
            host.spawn(actor.dimension, position, cart.into());
        }
        build.add_omissions(omissions);
        Ok(corner)
    }

    /// Fails if any block but air would be above or below the world, unless the build is to be cropped.
    fn ensure_fits(&self, build: &Build, base: i32, heights: Heights) -> Result<()> {
        let (lowest, highest) = build.layers().unwrap_or((0, 0));
        let (bottom, top) = (base + lowest, base + highest);
        let (floor, ceiling) = (heights.bottom(), heights.top() + 1);
        ensure!(top >= floor && bottom < ceiling, "at y {base} all of it is outside: the world is {heights}");
        ensure!(
            bottom >= floor || self.crop,
            "it would begin at y {bottom}, and the world is {heights}: use --crop, or a higher --at"
        );
        if top < ceiling || self.crop {
            return Ok(());
        }
        let height = highest + 1;
        let room = ceiling - base;
        let mut ways = vec!["--crop to leave out its top".to_owned()];
        if height <= heights.size() {
            ways.push(format!("--at with a y of at most {}", ceiling - height));
        }
        if Format::of(&self.file) == Some(Format::Vox) {
            let scale = self.scale.unwrap_or(1.0) * f64::from(room) / f64::from(height + 1);
            ways.push(format!("--scale {} to shrink it", (scale * 100.0).floor().max(1.0) / 100.0));
        }
        bail!("it is {height} blocks tall, and from y {base} there is room for {room}: use {}", ways.join(", or "))
    }
}

/// Describes a finished import. `uncropped_count` is how many blocks the build had before cropping.
fn report(build: &Build, corner: BlockPos, uncropped_count: usize) -> String {
    let count = build.count();
    let IVec3 { x, y, z } = build.size();
    let mut report = format!("Placed {count} blocks, {x}×{y}×{z}, with the lowest corner at {corner}\n");
    if count < uncropped_count {
        report += &format!("Left out {} blocks that were outside the world\n", uncropped_count - count);
    }
    let entities = build.entities(corner).count();
    if entities > 0 {
        report += &format!("Placed {entities} entities\n");
    }
    let line = |Substitution { missing, used, count }| (count, format!("{missing} -> {used}"));
    report += &output::listing(
        "Kept these blocks that the game lacks, and drew them as look-alikes:",
        build.substitutions().into_iter().map(line),
    );
    report + &output::left_out(&build.omissions())
}
