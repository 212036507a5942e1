//! Mending what can be mended, so that a damaged world can be opened and served again.

use anyhow::Result;

use super::check::all_keys;
use super::{DamagedRecord, Member, Members, PackList, RecordKey, Store, envelope};
use crate::content::Pack;

/// The longest row that is searched for a flipped bit. The search takes time by the square of the row's length.
const MAX_SEARCHED_BYTES: usize = 32 << 10;

/// Repairs a world, and returns a line that describes each repair. All replaced bytes are kept in the table `damaged`.
pub(super) fn repair(store: &Store) -> Result<Vec<String>> {
    let mut done = Vec::new();
    if !store.database().faults().is_empty() {
        store.database().rebuild()?;
        done.push("moved the rows that could be read out of the damaged part of the file".to_owned());
    }
    let (keys, strays) = all_keys(&store.database());
    for (table, name) in strays {
        store.database().discard(table, &name)?;
        done.push(format!("set aside the row with the meaningless name {name:?}"));
    }
    for key in keys {
        let row = store.database().read(&key).ok().flatten();
        if let Some(mended) = row.and_then(|row| with_one_bit_mended(&key, row)) {
            store.database().write(&key, Some(&mended), true)?;
            done.push(format!("mended {key}, in which one bit was wrong"));
        }
    }
    done.extend(repair_members(store)?);
    done.extend(repair_packs(store)?);
    store.commit(store.snapshot())?;
    Ok(done)
}

/// Returns the row with one bit flipped, if that makes its checksum right. In a row of up to [`MAX_SEARCHED_BYTES`],
/// only the bit that is wrong can do so.
fn with_one_bit_mended(key: &RecordKey, mut row: Vec<u8>) -> Option<Vec<u8>> {
    if envelope::is_intact(key, &row) || row.len() > MAX_SEARCHED_BYTES {
        return None;
    }
    for bit in 0..row.len() * 8 {
        row[bit / 8] ^= 1 << (bit % 8);
        if envelope::is_intact(key, &row) {
            return Some(row);
        }
        row[bit / 8] ^= 1 << (bit % 8);
    }
    None
}

fn repair_members(store: &Store) -> Result<Option<String>> {
    if store.members().is_ok() {
        return Ok(store.take_damage().first().map(|damage| format!("restored {} from its other copy", damage.key)));
    }
    store.ensure_none_is_newer()?;
    let names = store.remote_player_names().into_iter().filter(|name| Member::is_name(name));
    let members = Members(names.map(|name| Member { name, is_locked: true, ..Member::default() }).collect());
    store.put_members(&members);
    Ok(Some(format!(
        "made {} anew. Its {} names are locked until you `release` each for its owner. Operators and bans are lost, \
         so take banned keys off the server's list",
        RecordKey::Members,
        members.0.len()
    )))
}

fn repair_packs(store: &Store) -> Result<Vec<String>> {
    let mut done = Vec::new();
    let mut list = store.pack_list().unwrap_or_else(|cause| {
        let damage = store.read_record::<PackList>(&RecordKey::PackList).err();
        store.note_damage(damage.unwrap_or(DamagedRecord { key: RecordKey::PackList, cause }));
        done.push(format!("made {} anew, from the latest copy of each", RecordKey::PackList));
        latest_packs(store)
    });
    for number in list.numbers() {
        let Err(damage) = store.pack(number) else { continue };
        done.push(format!("removed {}, which is damaged; add it again with --pack", damage.key));
        store.note_damage(damage);
        store.remove(RecordKey::Pack(number));
        for packs in list.past.values_mut().chain([&mut list.packs]) {
            packs.retain(|&other| other != number);
        }
    }
    store.ensure_none_is_newer()?;
    if !done.is_empty() {
        store.put_pack_list(&list);
    }
    Ok(done)
}

fn latest_packs(store: &Store) -> PackList {
    let mut latest: Vec<(u64, Pack)> = Vec::new();
    for number in store.pack_numbers() {
        let Ok(pack) = store.pack(number) else { continue };
        latest.retain(|(_, earlier)| !earlier.is_called(&pack.name));
        latest.push((number, pack));
    }
    PackList { packs: latest.into_iter().map(|(number, _)| number).collect(), ..PackList::default() }
}
