//! What has been found wrong with a world. Each fault is reported once, and a world that is all damage floods nobody.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::Error;

use super::region::RegionDamage;
use crate::exchange::RegionPos;
use crate::space::{ColumnPos, DimensionId};

const MAX_REPORTED: usize = 24;
/// The most damaged chunks of one region that are named.
const MAX_PER_REGION: usize = 3;
/// Beyond this many, damage is no longer counted.
const MAX_COUNTED: usize = 100_000;

#[derive(Default)]
pub struct Faults(Mutex<FaultLog>);

#[derive(Default)]
struct FaultLog {
    /// Every line so far, of which the first `taken` have been reported.
    lines: Vec<String>,
    taken: usize,
    first_damage: Option<String>,
    /// The damaged chunks of each region, where `None` is the region itself.
    damaged: BTreeMap<(DimensionId, RegionPos), BTreeSet<Option<ColumnPos>>>,
    damage_count: usize,
}

impl Faults {
    pub fn note(&self, line: String) {
        self.log().add(line);
    }

    /// Notes that a chunk cannot be read or, if that is the cause, its whole region.
    pub fn note_damage(&self, dimension: DimensionId, pos: ColumnPos, cause: &Error) {
        let (mut log, region) = (self.log(), RegionPos::of(pos));
        if log.damage_count == MAX_COUNTED {
            return;
        }
        let chunk = (!cause.is::<RegionDamage>()).then_some(pos);
        let damaged = log.damaged.entry((dimension, region)).or_default();
        if !damaged.insert(chunk) {
            return;
        }
        let (count, place) = (damaged.len(), dimension.label());
        let file = format!("r.{}.{}.mca", region.x, region.z);
        let line = match chunk {
            None => format!("The region {file} of {place} is damaged: {cause:#}"),
            Some(_) if count > MAX_PER_REGION => format!("More chunks in {file} of {place} are damaged"),
            Some(pos) => {
                let corner = pos.origin();
                format!("Chunk {pos} of {place} (from x {} z {}) cannot be read: {cause:#}", corner.x, corner.z)
            }
        };
        log.damage_count += 1;
        log.first_damage.get_or_insert_with(|| line.clone());
        log.add(line);
    }

    pub fn damage_count(&self) -> usize {
        self.log().damage_count
    }

    pub fn first_damage(&self) -> Option<String> {
        self.log().first_damage.clone()
    }

    pub fn take(&self) -> Vec<String> {
        let log = &mut *self.log();
        log.lines[std::mem::replace(&mut log.taken, log.lines.len())..].to_vec()
    }

    fn log(&self) -> MutexGuard<'_, FaultLog> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl FaultLog {
    fn add(&mut self, line: String) {
        let line = match self.lines.len() {
            ..MAX_REPORTED => line.replace(char::is_control, "?"),
            _ => "There are more faults than are listed".to_owned(),
        };
        if !self.lines.contains(&line) {
            self.lines.push(line);
        }
    }
}
