//! Reading and writing the record of who may join. The world keeps two copies, and lets nobody in if both are lost.

use anyhow::{Result, bail};

use super::key::Table;
use super::{Members, RecordKey, Store};

/// The name of whoever plays at the program's own terminal, or runs a script.
pub const LOCAL_PLAYER: &str = "player";

impl Store {
    /// Reads the members. If one copy of the record is lost, the next save restores it from the other.
    pub fn members(&self) -> Result<Members> {
        let copies = [RecordKey::Members, RecordKey::SpareMembers].map(|key| self.read::<Members>(&key));
        let is_whole = copies.iter().all(|copy| matches!(copy, Ok(Some(_))));
        let mut found = None;
        let mut cause = None;
        for copy in copies {
            match copy {
                Ok(members) => found = found.or(members),
                Err(damage) => {
                    cause.get_or_insert(damage.to_string());
                    self.note_damage(damage);
                }
            }
        }
        self.ensure_none_is_newer()?;
        match (found, cause) {
            (Some(members), _) => {
                if !is_whole {
                    self.put_members(&members);
                }
                Ok(*members)
            }
            (None, Some(cause)) => bail!(cause),
            (None, None) if self.remote_player_names().is_empty() => Ok(Members::default()),
            (None, None) => bail!("{} is missing", RecordKey::Members),
        }
    }

    pub fn put_members(&self, members: &Members) {
        self.put(RecordKey::Members, members);
        self.put(RecordKey::SpareMembers, members);
    }

    /// The names of all the players in the last save.
    pub fn player_names(&self) -> Vec<String> {
        self.database().names(Table::Players).into_iter().collect()
    }

    /// The names of the players in the last save, except the local player.
    pub(super) fn remote_player_names(&self) -> Vec<String> {
        self.player_names().into_iter().filter(|name| name != LOCAL_PLAYER).collect()
    }
}
