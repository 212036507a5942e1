//! Reading and writing who may join. The world keeps two copies, and without either it lets nobody in.

use anyhow::{Result, bail};

use super::key::Table;
use super::{Key, Members, Store};

/// The name of whoever plays at the program's own terminal, or runs a script.
pub const LOCAL_PLAYER: &str = "player";

impl Store {
    /// If one copy is lost, the other takes its place in the next save.
    pub fn members(&self) -> Result<Members> {
        let copies = [Key::Members, Key::SpareMembers].map(|key| self.read::<Members>(&key));
        let is_whole = copies.iter().all(|copy| matches!(copy, Ok(Some(_))));
        let (mut found, mut cause) = (None, None);
        for copy in copies {
            match copy {
                Ok(members) => found = found.or(members),
                Err(damage) => {
                    cause.get_or_insert(damage.to_string());
                    self.note::<()>(damage);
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
            (None, None) if self.visitors().is_empty() => Ok(Members::default()),
            (None, None) => bail!("{} is missing", Key::Members),
        }
    }

    pub fn put_members(&self, members: &Members) {
        self.put(Key::Members, members);
        self.put(Key::SpareMembers, members);
    }

    /// The names of all the players in the last save.
    pub fn player_names(&self) -> Vec<String> {
        self.database().names(Table::Players).into_iter().collect()
    }

    /// Those of them who came from elsewhere.
    pub(super) fn visitors(&self) -> Vec<String> {
        self.player_names().into_iter().filter(|name| name != LOCAL_PLAYER).collect()
    }
}
