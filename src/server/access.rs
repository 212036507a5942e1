//! Access control: which users may join, and which are playing.

use std::collections::{BTreeSet, HashMap};
use std::fmt::Display;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use anyhow::{Result, ensure};

use super::passwords::Passwords;
use super::{Log, authorized_keys, limits};
use crate::host::{Credential, Roster};
use crate::runtime::{LoopHandle, SeatId};
use crate::term::Input;
use crate::timing::TokenBucket;

/// The options that decide who may join.
#[derive(Clone, Debug)]
pub struct AccessPolicy {
    pub authorized_keys: Option<PathBuf>,
    /// A file of further keys that may join. Their owners are operators under any name.
    pub operators: Option<PathBuf>,
    /// Whether anyone may join, with any key or with a password.
    pub guests: bool,
    pub max_players: u16,
}

/// An [`AccessPolicy`] with its files read.
pub struct AllowList {
    policy: AccessPolicy,
    keys: BTreeSet<String>,
    operators: BTreeSet<String>,
}

impl AccessPolicy {
    /// Reads the key files. Fails if nobody could join.
    pub fn read(&self) -> Result<AllowList> {
        let list = self.read_files()?;
        if !self.guests
            && let Some(path) = &self.authorized_keys
        {
            ensure!(!list.keys.is_empty(), "nobody could join: there are no keys in {}", path.display());
        }
        Ok(list)
    }

    fn read_files(&self) -> Result<AllowList> {
        let read = |path: &Option<PathBuf>| path.as_deref().map_or(Ok(BTreeSet::new()), authorized_keys::read);
        let keys = read(&self.authorized_keys)?;
        let operators = read(&self.operators)?;
        Ok(AllowList { policy: self.clone(), keys: &keys | &operators, operators })
    }
}

impl AllowList {
    fn has(&self, key: Option<&str>) -> bool {
        self.policy.guests || key.is_some_and(|key| self.keys.contains(key))
    }
}

/// A user who has proven their key or password.
#[derive(Clone)]
pub struct User {
    pub name: String,
    pub credential: Credential,
}

pub struct AccessControl {
    pub handle: LoopHandle,
    pub roster: Roster,
    pub log: Log,
    pub passwords: Passwords,
    state: Mutex<AccessState>,
}

struct AccessState {
    list: AllowList,
    seated: HashMap<SeatId, User>,
    refusals: TokenBucket,
    unlogged_refusals: u64,
}

impl AccessControl {
    pub fn new(list: AllowList, handle: LoopHandle, roster: Roster, log: Log) -> Self {
        roster.set_operator_keys(list.operators.iter().cloned().collect());
        let refusals = TokenBucket::new(limits::REFUSALS_LOGGED);
        Self {
            handle,
            roster,
            log,
            passwords: Passwords::default(),
            state: Mutex::new(AccessState { list, seated: HashMap::new(), refusals, unlogged_refusals: 0 }),
        }
    }

    /// Reads the key files again, disconnects the users who are no longer listed, and returns the number of keys. After
    /// an error nothing has changed.
    pub fn reload(&self) -> Result<usize> {
        let policy = self.state().list.policy.clone();
        let list = policy.read_files()?;
        self.roster.set_operator_keys(list.operators.iter().cloned().collect());
        let count = list.keys.len();
        let mut state = self.state();
        let unlisted: Vec<_> = state.seated.extract_if(|_, user| !list.has(user.credential.key())).collect();
        state.list = list;
        drop(state);
        for (seat, _) in unlisted {
            self.dismiss(seat, "your key is no longer on this server's list");
        }
        Ok(count)
    }

    /// Whether a user with `key`, or with no key, may join under some name.
    pub fn allows(&self, key: Option<&str>) -> bool {
        self.state().list.has(key)
    }

    /// Reserves a seat for the user, and binds their name to their credential. Returns the seat, and the name as it was
    /// first spelled.
    pub fn seat(&self, User { name, credential }: User) -> Result<(SeatId, String)> {
        let mut state = self.state();
        ensure!(state.list.has(credential.key()), "your key is no longer on this server's list");
        let namesake = state.seated.iter().find(|(_, seated)| seated.name.eq_ignore_ascii_case(&name));
        // A connection that has died may not have been noticed yet, so the same credential takes its seat over.
        let is_free = namesake.is_none_or(|(_, seated)| seated.credential == credential);
        ensure!(is_free, "{name} is already playing; choose another name with `ssh NAME@...`");
        let replaced = namesake.map(|(&seat, _)| seat);
        let max_players = state.list.policy.max_players;
        let has_room = replaced.is_some() || state.seated.len() < max_players.into();
        ensure!(has_room, "the server is full, with {max_players} playing; try again later");
        let seat = self.handle.reserve();
        let name = self.roster.claim(&name, &credential)?;
        state.seated.insert(seat, User { name: name.clone(), credential });
        if let Some(replaced) = replaced {
            state.seated.remove(&replaced);
            drop(state);
            self.dismiss(replaced, "you have joined from somewhere else");
        }
        Ok((seat, name))
    }

    /// Frees a seat. Freeing it a second time is harmless.
    pub fn unseat(&self, seat: SeatId) {
        self.handle.deliver(seat, Input::Closed, Instant::now());
        self.state().seated.remove(&seat);
    }

    /// Disconnects every user. The game goes on without them.
    pub fn dismiss_all(&self) {
        let seated = std::mem::take(&mut self.state().seated);
        for seat in seated.into_keys() {
            self.dismiss(seat, "the host has closed the game");
        }
    }

    /// Logs a refusal. The rate is limited, since anyone can cause refusals and could otherwise fill the log.
    pub fn log_refusal(&self, whom: impl Display, reason: impl Display) {
        let mut state = self.state();
        if !state.refusals.take(Instant::now()) {
            state.unlogged_refusals += 1;
            return;
        }
        match std::mem::take(&mut state.unlogged_refusals) {
            0 => self.log.write(format!("refused {whom}: {reason}")),
            more => self.log.write(format!("refused {whom}: {reason} (and {more} before, not logged)")),
        }
    }

    fn dismiss(&self, seat: SeatId, reason: &str) {
        self.handle.deliver(seat, Input::Dismiss(reason.to_owned()), Instant::now());
    }

    fn state(&self) -> MutexGuard<'_, AccessState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
