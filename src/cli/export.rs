//! `tuxel export`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{ArgAction, Args};
use glam::IVec3;

use super::flags::{GlobalFlags, coordinate, dimension};
use super::output;
use crate::disk;
use crate::exchange::{Extract, Format, Omissions, WRITTEN_EXTENSIONS};
use crate::host::Host;
use crate::sim::with_loot_rolled;
use crate::space::{DimensionId, Region};

#[derive(Args)]
pub struct Export {
    /// The world's name
    world: String,
    /// The .schem, .litematic, .nbt or .vox file to write
    file: PathBuf,
    /// One corner of the box
    #[arg(long, required = true, num_args = 3, value_names = ["X", "Y", "Z"], allow_negative_numbers = true,
        action = ArgAction::Set, value_parser = coordinate())]
    from: Vec<i32>,
    /// The opposite corner, which is included too
    #[arg(long, required = true, num_args = 3, value_names = ["X", "Y", "Z"], allow_negative_numbers = true,
        action = ArgAction::Set, value_parser = coordinate())]
    to: Vec<i32>,
    /// The dimension that the box is in
    #[arg(long, value_name = "NAME", default_value = "overworld", value_parser = dimension)]
    dimension: DimensionId,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

impl Export {
    pub fn run(self, globals: &GlobalFlags) -> Result<()> {
        let (extract, omissions) =
            self.write(globals).with_context(|| format!("cannot export {}", self.file.display()))?;
        let IVec3 { x, y, z } = extract.size();
        output::report(&format!("Wrote {} blocks, {x}×{y}×{z}\n{}", extract.count(), output::left_out(&omissions)));
        Ok(())
    }

    fn write(&self, globals: &GlobalFlags) -> Result<(Extract, Omissions)> {
        let encode = Format::of(&self.file)
            .and_then(Format::writer)
            .with_context(|| format!("its name must end in {WRITTEN_EXTENSIONS}"))?;
        ensure!(self.force || self.file.symlink_metadata().is_err(), "it exists already; --force replaces it");
        let mut host = Host::read_only(&globals.saves()?, &self.world)?;
        let region = Region::between(IVec3::from_slice(&self.from).into(), IVec3::from_slice(&self.to).into());
        let source = host.chunk_source(self.dimension);
        let mut omissions = Omissions::default();
        let world = &host.sim.dimensions[self.dimension].world;
        let mut extract = Extract::gather(world.content, world.heights(), region, |pos| {
            let mut column = source.column(pos);
            for (y, chunk) in column.chunks_mut() {
                for (&local, block_entity) in &mut chunk.block_entities {
                    *block_entity = with_loot_rolled(world, &host.sim.rng, pos.chunk(y).block(local), block_entity);
                }
            }
            column
        })?;
        for entities in region.columns().filter_map(|pos| source.chunk_entities(pos)) {
            extract.add_chunk_entities(*entities, &mut omissions);
        }
        extract.name = self.file.file_stem().unwrap_or_default().to_string_lossy().into();
        output::warn_of_damage(&mut host)?;
        let write = if self.force { disk::replace } else { disk::create };
        write(&self.file, &encode(&extract, &mut omissions)?)?;
        Ok((extract, omissions))
    }
}
