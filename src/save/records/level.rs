//! The record of what belongs to the world as a whole: time, weather, options, the start and markers.

use anyhow::{Result, ensure};
use glam::DVec3;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::place::{self, GlobalPosRecord};
use super::{Saved, Seed, counter, format_1, named, text};
use crate::content::Content;
use crate::save::RecordKey;
use crate::save::envelope::{Record, decode};
use crate::sim::{DAY_TICKS, GameRng, GameRule, MAX_TICKETS, Options, Portals, Sim, Sky};
use crate::space::{BlockPos, ColumnPos, DimensionId, GlobalPos, Look, PerDimension};
use crate::world::World;

/// A [`Sim`] without its chunks and players, and the markers of the world's map.
pub struct Level {
    pub ticks: u64,
    pub sky: Sky,
    pub options: Options,
    rolls: u64,
    next_serial: u64,
    start: (DVec3, Look),
    pub markers: PerDimension<Vec<(String, BlockPos)>>,
    tickets: PerDimension<Vec<ColumnPos>>,
    game_times: PerDimension<u64>,
    portals: Portals,
}

impl Level {
    pub fn of(sim: &Sim, markers: &PerDimension<Vec<(String, BlockPos)>>) -> Self {
        let Sim { ticks, sky, options, start, next_serial, .. } = *sim;
        let markers = markers.clone();
        let tickets = PerDimension::from_fn(|id| sim.dimensions[id].tickets.clone());
        let game_times = PerDimension::from_fn(|id| sim.dimensions[id].schedule.game_time());
        Self {
            ticks,
            sky,
            options,
            rolls: sim.rng.rolls(),
            next_serial,
            start,
            markers,
            tickets,
            game_times,
            portals: sim.portals.clone(),
        }
    }

    pub fn resume(&self, world: World, seed: Seed) -> Sim {
        let mut sim = Sim::new(world, seed.bits(), self.start, self.options);
        sim.ticks = self.ticks;
        sim.sky = self.sky;
        sim.portals = self.portals.clone();
        sim.next_serial = self.next_serial;
        sim.rng = GameRng::new(seed.bits(), self.rolls);
        for (id, tickets) in self.tickets.iter() {
            sim.dimensions[id].tickets = tickets.clone();
            sim.dimensions[id].schedule.set_game_time(self.game_times[id]);
        }
        sim
    }
}

#[derive(Serialize, Deserialize)]
pub struct LevelRecord {
    pub(super) ticks: u64,
    pub(super) rolls: u64,
    pub(super) next_serial: u64,
    pub(super) day: u32,
    pub(super) time: u32,
    pub(super) weather: String,
    pub(super) spell: u32,
    pub(super) wetness: u32,
    pub(super) mode: String,
    pub(super) difficulty: String,
    /// The game rules by name. One that is not listed has its default.
    pub(super) rules: Vec<(String, bool)>,
    pub(super) start: ([f64; 3], [f64; 2]),
    pub(super) markers: Vec<(String, GlobalPosRecord)>,
    /// The chunks that have a ticket, each given by its first block.
    pub(super) tickets: Vec<GlobalPosRecord>,
    /// The game ticks that have begun in each dimension, by its name.
    pub(super) game_times: Vec<(String, u64)>,
    pub(super) portals: Vec<GlobalPosRecord>,
    pub(super) is_end_exit_due: bool,
}

impl Record for LevelRecord {
    const VERSION: u8 = 2;

    fn upgrade(version: u8, plain: &[u8]) -> Result<Self> {
        decode::<format_1::LevelV1>(version, plain).map(Self::from)
    }
}

impl Saved for Level {
    type Record = LevelRecord;

    fn record(&self, _: &'static Content) -> LevelRecord {
        let Sky { day, time, weather, spell, wetness } = self.sky;
        let Options { mode, difficulty, .. } = self.options;
        let (mut markers, mut tickets) = (Vec::new(), Vec::new());
        for dimension in DimensionId::ALL {
            let place = |pos| GlobalPosRecord::of(GlobalPos { dimension, pos });
            markers.extend(self.markers[dimension].iter().map(|(name, pos)| (name.clone(), place(*pos))));
            tickets.extend(self.tickets[dimension].iter().map(|column| place(column.origin())));
        }
        LevelRecord {
            ticks: self.ticks,
            rolls: self.rolls,
            next_serial: self.next_serial,
            day,
            time,
            weather: weather.to_string(),
            spell,
            wetness,
            mode: mode.to_string(),
            difficulty: difficulty.to_string(),
            rules: GameRule::VARIANTS.iter().map(|&rule| (rule.to_string(), self.options.rule(rule))).collect(),
            start: (self.start.0.into(), [self.start.1.yaw, self.start.1.pitch]),
            markers,
            tickets,
            portals: self.portals.known.iter().copied().map(GlobalPosRecord::of).collect(),
            is_end_exit_due: self.portals.is_exit_due,
            game_times: self.game_times.iter().map(|(id, &time)| (id.to_string(), time)).collect(),
        }
    }

    fn restore(record: LevelRecord, _: &RecordKey, _: &'static Content) -> Result<Box<Self>> {
        let LevelRecord { day, time, spell, wetness, .. } = record;
        let mut options =
            Options { mode: named(&record.mode)?, difficulty: named(&record.difficulty)?, ..Options::default() };
        for (name, value) in record.rules {
            options.set_rule(named(&name)?, value);
        }
        let (mut markers, mut tickets) = (PerDimension::<Vec<_>>::default(), PerDimension::<Vec<_>>::default());
        for (name, place) in record.markers {
            let GlobalPos { dimension, pos } = place.restore()?;
            markers[dimension].push((text(name)?, pos));
        }
        for place in record.tickets {
            let GlobalPos { dimension, pos } = place.restore()?;
            tickets[dimension].push(pos.column());
        }
        ensure!(tickets.values().all(|tickets| tickets.len() <= MAX_TICKETS), "it has too many tickets");
        let mut game_times = PerDimension::<u64>::default();
        for (name, time) in record.game_times {
            game_times[named::<DimensionId>(&name)?] = counter(time)?;
        }
        ensure!(record.portals.len() <= Portals::MAX_KNOWN, "it has too many portals");
        let known = record.portals.into_iter().map(GlobalPosRecord::restore).collect::<Result<_>>()?;
        Ok(Box::new(Self {
            game_times,
            portals: Portals { known, is_exit_due: record.is_end_exit_due },
            ticks: counter(record.ticks)?,
            sky: Sky { day, time: time % DAY_TICKS, weather: named(&record.weather)?, spell, wetness },
            options,
            rolls: counter(record.rolls)?,
            next_serial: counter(record.next_serial)?,
            start: (place::point(record.start.0)?, place::look(record.start.1)?),
            markers,
            tickets,
        }))
    }
}
