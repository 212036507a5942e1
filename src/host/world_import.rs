//! Making a world of one of Minecraft's.

use anyhow::{Result, bail};
use rayon::prelude::*;

use super::viewing::place;
use super::{Creation, Host, HostMode, LOCAL_PLAYER};
use crate::content::ItemData;
use crate::exchange::{AnvilWorld, ExternalColumn, ExternalWorld, Omissions, ReadFor, SavedPlayer, arrival};
use crate::save::{RecordKey, Saves, Seed, Store};
use crate::sim::{ChunkEntities, GameMode};
use crate::space::{ColumnPos, DimensionId, Heights, PerDimension};
use crate::worldgen::Terrain;

/// How many columns are read together. The store spills between batches.
const BATCH: usize = 256;

pub struct WorldImport<'a> {
    pub source: &'a AnvilWorld,
    /// Whose place and items the world's player gets.
    pub player: Option<SavedPlayer>,
    /// The mode, in place of the world's and the player's own.
    pub mode: Option<GameMode>,
    /// Whether blocks above or below the world are left out. If not, they are an error.
    pub crops: bool,
    /// Is told the share of the work that is done, from 0 to 1.
    pub progress: &'a dyn Fn(f64),
}

#[derive(Default)]
pub struct ImportReport {
    pub columns: PerDimension<usize>,
    pub omissions: Omissions,
}

impl WorldImport<'_> {
    /// Makes the world `name`, which appears whole or not at all. `before_saving` is called once all has been read.
    pub fn run(self, saves: &Saves, name: &str, before_saving: impl FnOnce()) -> Result<ImportReport> {
        let level = &self.source.level;
        let creation = Creation {
            seed: level.seed.map(|seed| Seed(seed.into())),
            terrain: Some(Terrain::Void),
            mode: self.mode,
            options: Some(level.options),
        };
        Host::draft(saves, name, creation, HostMode::Batch)?.transact(saves, |host| {
            let mut report = self.copy_land(host)?;
            self.settle(host, &mut report.omissions)?;
            before_saving();
            Ok(report)
        })
    }

    fn copy_land(&self, host: &mut Host) -> Result<ImportReport> {
        let of = |dimension| self.source.regions(dimension).into_iter().map(move |region| (dimension, region));
        let regions: Vec<_> = DimensionId::ALL.into_iter().flat_map(of).collect();
        let mut report = ImportReport::default();
        for (done, &(dimension, region)) in regions.iter().enumerate() {
            let columns = self.source.columns_in(dimension, region);
            let batches = columns.len().div_ceil(BATCH);
            for (number, batch) in (1..).zip(columns.chunks(BATCH)) {
                let (source, crops, store, first) = (self.source, self.crops, &*host.store, host.sim.next_serial);
                let copy = |(index, &pos): (usize, &ColumnPos)| {
                    let serial = first + index as u64 * ExternalColumn::SERIALS;
                    // SAFETY: the column is packed and dropped within the call, whose result holds no stack.
                    unsafe { ItemData::with_temporary(|| copy_column(source, crops, store, dimension, pos, serial)) }
                };
                let copied: Vec<_> = batch.par_iter().enumerate().map(copy).collect::<Result<_>>()?;
                for omissions in copied.into_iter().flatten() {
                    report.columns[dimension] += 1;
                    report.omissions.merge(omissions);
                }
                host.sim.next_serial += batch.len() as u64 * ExternalColumn::SERIALS;
                host.trim()?;
                (self.progress)((done as f64 + f64::from(number) / batches as f64) / regions.len() as f64);
            }
        }
        Ok(report)
    }

    /// Sets the time, the spawn and the player.
    fn settle(&self, host: &mut Host, omissions: &mut Omissions) -> Result<()> {
        let (source, sim) = (self.source, &mut host.sim);
        if let Some(ticks) = source.level.day_time {
            sim.sky.set_ticks_of_minecraft(ticks);
        }
        sim.sky.set_weather(source.level.weather, &mut sim.rng);

        let spawn = source.spawn().filter(|spawn| spawn.dimension == DimensionId::Overworld);
        let spawn = spawn.and_then(|spawn| arrival::grounded(source, spawn));
        let Some(spawn) = spawn.or_else(|| DimensionId::ALL.into_iter().find_map(|id| arrival::on_land(source, id)))
        else {
            return Err(source.no_land_error(None));
        };
        if spawn.dimension == DimensionId::Overworld {
            sim.start = (spawn.feet, spawn.look);
        }
        let id = host.join(LOCAL_PLAYER)?;
        let player = host.sim.player_mut(id);
        let own_place = self.player.as_ref().filter(|saved| !saved.is_dead()).and_then(|saved| saved.viewpoint);
        place(player, own_place.and_then(|own| arrival::clear_of_rock(source, own)).unwrap_or(spawn));
        let loose =
            self.player.as_ref().map(|saved| saved.hand_over(player, source.content(), omissions)).transpose()?;
        if let Some(mode) = self.mode {
            player.set_mode(mode);
        }
        // What the inventory has no room for falls at the player's feet, so their column must be loaded.
        let (dimension, column) = (player.dimension, ColumnPos::containing(player.body.position));
        host.load(dimension, [column]);
        for stack in loose.into_iter().flatten() {
            host.sim.acting(id).give(stack);
        }
        Ok(())
    }
}

/// Puts one column in the store, and returns what was left out of it. `None` if there is no finished column.
fn copy_column(
    source: &AnvilWorld,
    crops: bool,
    store: &Store,
    dimension: DimensionId,
    pos: ColumnPos,
    first_serial: u64,
) -> Result<Option<Omissions>> {
    let Some(mut column) = source.read(dimension, pos, ReadFor::Scanning) else { return Ok(None) };
    if let Some(y) = column.overflow.filter(|_| !crops) {
        bail!(
            "it is taller than tuxel's worlds, which are {}: chunk {pos} has blocks near y {y}. --crop leaves out what is outside",
            Heights::ALL
        );
    }
    let (entities, omissions) = (column.take_entities(first_serial), std::mem::take(&mut column.omissions));
    if entities != ChunkEntities::default() {
        store.put(RecordKey::ChunkEntities(dimension, pos), &entities);
    }
    store.put(RecordKey::Chunk(dimension, pos), &column.into_column(source.content()));
    Ok(Some(omissions))
}
