//! Who may come in, and who is in.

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

#[derive(Clone, Debug)]
pub struct Admission {
    pub authorized_keys: Option<PathBuf>,
    /// Keys that get in too, and are operators under any name.
    pub operators: Option<PathBuf>,
    /// Any key gets in, and so do those who have none.
    pub guests: bool,
    pub most_players: u16,
}

/// An [`Admission`] with its files read.
pub struct GuestList {
    admission: Admission,
    keys: BTreeSet<String>,
    operators: BTreeSet<String>,
}

impl Admission {
    /// Fails if it would let nobody in.
    pub fn read(&self) -> Result<GuestList> {
        let list = self.read_again()?;
        if let Some(path) = self.authorized_keys.as_ref().filter(|_| !self.guests) {
            ensure!(!list.keys.is_empty(), "nobody could join: there are no keys in {}", path.display());
        }
        Ok(list)
    }

    fn read_again(&self) -> Result<GuestList> {
        let read = |path: &Option<PathBuf>| path.as_deref().map_or(Ok(BTreeSet::new()), authorized_keys::read);
        let (keys, operators) = (read(&self.authorized_keys)?, read(&self.operators)?);
        Ok(GuestList { admission: self.clone(), keys: &keys | &operators, operators })
    }
}

impl GuestList {
    fn has(&self, key: Option<&str>) -> bool {
        self.admission.guests || key.is_some_and(|key| self.keys.contains(key))
    }
}

/// Someone who has proven their key or password.
#[derive(Clone)]
pub struct Visitor {
    pub name: String,
    pub credential: Credential,
}

pub struct Gate {
    pub handle: LoopHandle,
    pub roster: Roster,
    pub log: Log,
    pub passwords: Passwords,
    state: Mutex<State>,
}

struct State {
    list: GuestList,
    seated: HashMap<SeatId, Visitor>,
    refusals: TokenBucket,
    unlogged_refusals: u64,
}

impl Gate {
    pub fn new(list: GuestList, handle: LoopHandle, roster: Roster, log: Log) -> Self {
        roster.set_operator_keys(list.operators.iter().cloned().collect());
        let refusals = TokenBucket::new(limits::REFUSALS_LOGGED);
        Self {
            handle,
            roster,
            log,
            passwords: Passwords::default(),
            state: Mutex::new(State { list, seated: HashMap::new(), refusals, unlogged_refusals: 0 }),
        }
    }

    /// Reads the files of keys again, and sends away whoever is no longer in them. After an error nothing has changed.
    pub fn reload(&self) -> Result<usize> {
        let admission = self.state().list.admission.clone();
        let list = admission.read_again()?;
        self.roster.set_operator_keys(list.operators.iter().cloned().collect());
        let (count, mut state) = (list.keys.len(), self.state());
        let unlisted: Vec<_> = state.seated.extract_if(|_, visitor| !list.has(visitor.credential.key())).collect();
        state.list = list;
        drop(state);
        unlisted.into_iter().for_each(|(seat, _)| self.dismiss(seat, "your key is no longer on this server's list"));
        Ok(count)
    }

    /// Whether that key, or having none, is enough to come in under some name.
    pub fn lists(&self, key: Option<&str>) -> bool {
        self.state().list.has(key)
    }

    /// Finds the visitor a seat, and gives their name to their credential. Returns the name as it was first spelled.
    pub fn seat(&self, Visitor { name, credential }: Visitor) -> Result<(SeatId, String)> {
        let mut state = self.state();
        ensure!(state.list.has(credential.key()), "your key is no longer on this server's list");
        let namesake = state.seated.iter().find(|(_, seated)| seated.name.eq_ignore_ascii_case(&name));
        // A connection that has died may not have been noticed yet, so the same credential takes its seat over.
        let is_free = namesake.is_none_or(|(_, seated)| seated.credential == credential);
        ensure!(is_free, "{name} is already playing; choose another name with `ssh NAME@...`");
        let (replaced, most) = (namesake.map(|(&seat, _)| seat), state.list.admission.most_players);
        let has_room = replaced.is_some() || state.seated.len() < most.into();
        ensure!(has_room, "the server is full, with {most} playing; try again later");
        let (seat, name) = (self.handle.reserve(), self.roster.claim(&name, &credential)?);
        state.seated.insert(seat, Visitor { name: name.clone(), credential });
        replaced.and_then(|seat| state.seated.remove(&seat));
        drop(state);
        replaced.into_iter().for_each(|seat| self.dismiss(seat, "you have joined from somewhere else"));
        Ok((seat, name))
    }

    /// It may be called more than once.
    pub fn unseat(&self, seat: SeatId) {
        self.handle.deliver(seat, Input::Closed, Instant::now());
        self.state().seated.remove(&seat);
    }

    /// Sends everyone away, from a game that goes on without them.
    pub fn clear(&self) {
        let seated = std::mem::take(&mut self.state().seated);
        seated.into_keys().for_each(|seat| self.dismiss(seat, "the host has closed the game"));
    }

    /// Strangers decide how many of these there are, so they cannot be allowed to fill the log.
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

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
