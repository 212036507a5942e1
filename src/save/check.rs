//! Reading all of a world, to say what is damaged.

use std::collections::BTreeSet;

use anyhow::{Result, anyhow};
use strum::VariantArray;

use super::database::Database;
use super::key::Table;
use super::records::Saved;
use super::{
    DamagedRecord, Era, HistoryRecord, Journal, Level, Members, Origin, PackList, RecordKey, StepRecord, Store,
};
use crate::content::Content;
use crate::sim::{ChunkEntities, Player};
use crate::world::Column;

#[derive(Debug, Default)]
pub struct CheckReport {
    pub chunks: usize,
    pub players: usize,
    /// How many damaged records have been replaced. Their old bytes are kept in the table `damaged`.
    pub set_aside: u32,
    /// A line for each thing that is wrong.
    pub damage: Vec<String>,
}

pub(super) fn check_world(store: &Store) -> CheckReport {
    let (keys, strays) = all_keys(&store.database());
    let stray = |(table, name)| format!("the table `{table}` has a row with the meaningless name {name:?}");
    let mut damage: Vec<String> = strays.into_iter().map(stray).collect();
    match own_content(store) {
        Ok(content) => store.set_content(content),
        Err(error) => damage.push(format!("{error:#}")),
    }
    for key in [RecordKey::Origin, RecordKey::Level] {
        if !keys.contains(&key) {
            damage.push(format!("{key} is missing"));
        }
    }
    for key in &keys {
        if let Err(record) = read(store, key) {
            damage.push(record.to_string());
        }
    }
    if let Err(error) = store.members() {
        damage.push(error.to_string());
    }
    let mut told = BTreeSet::new();
    damage.retain(|line| told.insert(line.clone()));
    let database = store.database();
    damage.extend(database.faults().into_iter().map(|fault| format!("the file's structure is damaged: {fault}")));
    let set_aside = database.count_set_aside().unwrap_or_else(|error| {
        damage.push(format!("{error:#}"));
        0
    });
    let chunks = keys.iter().filter(|key| matches!(key, RecordKey::Chunk(..))).count();
    let players = keys.iter().filter(|key| matches!(key, RecordKey::Player(_))).count();
    CheckReport { chunks, players, set_aside, damage }
}

fn own_content(store: &Store) -> Result<&'static Content> {
    let packs =
        store.pack_list()?.packs.into_iter().map(|number| store.pack(number).map_err(|damage| anyhow!("{damage}")));
    Content::with_packs(&packs.collect::<Result<Vec<_>>>()?)
}

fn read(store: &Store, key: &RecordKey) -> Result<(), DamagedRecord> {
    fn read_as<T: Saved>(store: &Store, key: &RecordKey) -> Result<(), DamagedRecord> {
        store.read::<T>(key).map(drop)
    }
    match key {
        RecordKey::Origin => read_as::<Origin>(store, key),
        RecordKey::Level => read_as::<Level>(store, key),
        RecordKey::Members | RecordKey::SpareMembers => read_as::<Members>(store, key),
        RecordKey::PackList => store.read_record::<PackList>(key).map(drop),
        RecordKey::Pack(number) => store.pack(*number).map(drop),
        RecordKey::Region(..) => store.read_record::<Era>(key).map(drop),
        RecordKey::Chunk(..) => read_as::<Column>(store, key),
        RecordKey::ChunkEntities(..) => read_as::<ChunkEntities>(store, key),
        RecordKey::Player(_) => read_as::<Player>(store, key),
        RecordKey::Journal(_) => read_as::<Journal>(store, key),
        RecordKey::History(_) => read_as::<HistoryRecord>(store, key),
        RecordKey::Edit(..) => match store.read_record::<StepRecord>(key)? {
            Some(step) => {
                step.into_patches(store.content()).map(drop).map_err(|cause| DamagedRecord { key: key.clone(), cause })
            }
            None => Ok(()),
        },
    }
}

/// Returns the key of every row, and the table and name of each row whose name is not a valid key.
pub(super) fn all_keys(database: &Database) -> (BTreeSet<RecordKey>, Vec<(Table, String)>) {
    let mut keys = BTreeSet::new();
    let mut strays = Vec::new();
    for &table in Table::VARIANTS {
        for name in database.names(table) {
            match RecordKey::of_row(table, &name) {
                Some(key) => {
                    keys.insert(key);
                }
                None => strays.push((table, name)),
            }
        }
    }
    (keys, strays)
}
