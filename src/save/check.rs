//! Reading all of a world, to say what is damaged.

use std::collections::BTreeSet;

use anyhow::{Result, anyhow};
use strum::VariantArray;

use super::database::Database;
use super::key::Table;
use super::records::Saved;
use super::{Damage, Era, HistoryRecord, Key, Level, Members, Origin, PackList, StepRecord, Store};
use crate::content::Content;
use crate::sim::{ChunkEntities, Player};
use crate::world::Chunk;

#[derive(Debug, Default)]
pub struct Findings {
    pub chunks: usize,
    pub players: usize,
    /// Damaged records that have been replaced since. Their bytes are kept.
    pub set_aside: u32,
    /// A line for each thing that is wrong.
    pub damage: Vec<String>,
}

pub(super) fn examine(store: &Store) -> Findings {
    let (keys, strays) = all_keys(&store.database());
    let stray = |(table, name)| format!("the table `{table}` has a row with the meaningless name {name:?}");
    let mut damage: Vec<String> = strays.into_iter().map(stray).collect();
    match own_content(store) {
        Ok(content) => store.read_with(content),
        Err(error) => damage.push(format!("{error:#}")),
    }
    let missing = [Key::Origin, Key::Level].into_iter().filter(|key| !keys.contains(key));
    damage.extend(missing.map(|key| format!("{key} is missing")));
    damage.extend(keys.iter().filter_map(|key| read(store, key).err()).map(|damage| damage.to_string()));
    damage.extend(store.members().err().map(|error| error.to_string()));
    let mut told = BTreeSet::new();
    damage.retain(|line| told.insert(line.clone()));
    let database = store.database();
    damage.extend(database.faults().into_iter().map(|fault| format!("the file's structure is damaged: {fault}")));
    let set_aside = database.set_aside().unwrap_or_else(|error| {
        damage.push(format!("{error:#}"));
        0
    });
    let chunks = keys.iter().filter(|key| matches!(key, Key::Chunk(_))).count();
    let players = keys.iter().filter(|key| matches!(key, Key::Player(_))).count();
    Findings { chunks, players, set_aside, damage }
}

fn own_content(store: &Store) -> Result<&'static Content> {
    let packs =
        store.pack_list()?.packs.into_iter().map(|number| store.pack(number).map_err(|damage| anyhow!("{damage}")));
    Content::with_packs(&packs.collect::<Result<Vec<_>>>()?)
}

fn read(store: &Store, key: &Key) -> Result<(), Damage> {
    fn read_as<T: Saved>(store: &Store, key: &Key) -> Result<(), Damage> {
        store.read::<T>(key).map(drop)
    }
    match key {
        Key::Origin => read_as::<Origin>(store, key),
        Key::Level => read_as::<Level>(store, key),
        Key::Members | Key::SpareMembers => read_as::<Members>(store, key),
        Key::PackList => store.read_record::<PackList>(key).map(drop),
        Key::Pack(number) => store.pack(*number).map(drop),
        Key::Region(..) => store.read_record::<Era>(key).map(drop),
        Key::Chunk(_) => read_as::<Chunk>(store, key),
        Key::ChunkEntities(_) => read_as::<ChunkEntities>(store, key),
        Key::Player(_) => read_as::<Player>(store, key),
        Key::History(_) => read_as::<HistoryRecord>(store, key),
        Key::Edit(..) => match store.read_record::<StepRecord>(key)? {
            Some(step) => {
                step.into_patches(store.content()).map(drop).map_err(|cause| Damage { key: key.clone(), cause })
            }
            None => Ok(()),
        },
    }
}

/// And the table and the name of each row that has none.
pub(super) fn all_keys(database: &Database) -> (BTreeSet<Key>, Vec<(Table, String)>) {
    let (mut keys, mut strays) = (BTreeSet::new(), Vec::new());
    for &table in Table::VARIANTS {
        for name in database.names(table) {
            match Key::of_row(table, &name) {
                Some(key) => _ = keys.insert(key),
                None => strays.push((table, name)),
            }
        }
    }
    (keys, strays)
}
