//! Who has joined a world from elsewhere: which key or password owns each name, who is an operator and who is banned.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, bail, ensure};

use crate::save::{LOCAL_PLAYER, Member, Members, Store};

/// The most names that a world keeps.
const MAX_MEMBERS: usize = 10_000;

/// A world's members. Any thread may use the roster, and it never waits for the disk. Letter case is ignored in names,
/// and keys are fingerprints.
#[derive(Clone)]
pub struct Roster(Arc<Mutex<RosterState>>);

/// What a guest has proven their identity with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Credential {
    /// The key's fingerprint.
    Key(String),
    /// The hash that their password was checked against, or that of a new one.
    Password(String),
}

impl Credential {
    pub fn key(&self) -> Option<&str> {
        if let Self::Key(key) = self { Some(key) } else { None }
    }
}

struct RosterState {
    members: Members,
    /// Why the members cannot be read. There are then none, nobody gets in, and nothing is saved.
    damage: Option<String>,
    /// Keys that are operators under any name, for as long as the server runs.
    operator_keys: Vec<String>,
    is_staged: bool,
}

impl Roster {
    pub(super) fn load(store: &Store) -> Self {
        let (members, damage) = match store.members() {
            Ok(members) => (members, None),
            Err(cause) => (Members::default(), Some(format!("{cause:#}"))),
        };
        Self(Arc::new(Mutex::new(RosterState { members, damage, operator_keys: Vec::new(), is_staged: true })))
    }

    pub(super) fn has_changed(&self) -> bool {
        !self.state().is_staged
    }

    pub(super) fn stage(&self, store: &Store) {
        let mut state = self.state();
        if !std::mem::replace(&mut state.is_staged, true) {
            store.put_members(&state.members);
        }
    }

    /// Fails if the list of members is damaged. The message is for the world's owner.
    pub fn ensure_intact(&self) -> Result<()> {
        self.state().ensure_intact()
    }

    /// Fails unless the holder of `key` may play under `name`. The message is for the guest. Someone with no key has
    /// yet to give the name's [password](Self::password), or to choose one.
    pub fn check(&self, name: &str, key: Option<&str>) -> Result<()> {
        self.state().check(name, key)
    }

    /// The hash of the password that owns the name.
    pub fn password(&self, name: &str) -> Option<String> {
        self.state().find(name)?.password.clone()
    }

    /// Gives the name to the credential, unless another has it. Returns the name as it was first spelled.
    pub fn claim(&self, name: &str, credential: &Credential) -> Result<String> {
        let mut state = self.state();
        state.check(name, credential.key())?;
        let (key, password) = match credential.clone() {
            Credential::Key(key) => (Some(key), None),
            Credential::Password(hash) => (None, Some(hash)),
        };
        match state.find(name) {
            None => state.members.0.push(Member { name: name.to_owned(), ..Member::default() }),
            Some(member) if member.is_free() => {}
            Some(member) => {
                ensure!(member.password == password, "someone else has just taken the name {}", member.name);
                return Ok(member.name.clone());
            }
        }
        let member = state.edit(name)?;
        member.key = key;
        member.password = password;
        Ok(member.name.clone())
    }

    /// Makes operators of these keys, in place of those that were given before. This is not saved.
    pub fn set_operator_keys(&self, keys: Vec<String>) {
        self.state().operator_keys = keys;
    }

    pub fn is_operator(&self, name: &str) -> bool {
        let state = self.state();
        name == LOCAL_PLAYER
            || state.find(name).is_some_and(|member| member.is_operator || state.has_operator_key(member))
    }

    /// Whether the name is banned, itself or through another name of the same key.
    pub fn is_banned(&self, name: &str) -> bool {
        let state = self.state();
        state.find(name).is_some_and(|member| member.is_banned || state.bans(member.key.as_deref()))
    }

    pub fn bans_key(&self, key: &str) -> bool {
        self.state().bans(Some(key))
    }

    pub fn member(&self, name: &str) -> Result<Member> {
        let state = self.state();
        Ok(state.members.0[state.index(name)?].clone())
    }

    pub fn members(&self) -> Vec<Member> {
        self.state().members.0.clone()
    }

    pub(super) fn edit(&self, name: &str, change: impl FnOnce(&mut Member)) -> Result<()> {
        self.state().edit(name).map(change)
    }

    fn state(&self) -> MutexGuard<'_, RosterState> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl RosterState {
    fn ensure_intact(&self) -> Result<()> {
        match &self.damage {
            Some(damage) => bail!("{damage}, so nobody can join until `tuxel repair WORLD` has mended it"),
            None => Ok(()),
        }
    }

    fn index(&self, name: &str) -> Result<usize> {
        self.ensure_intact()?;
        ensure!(!name.eq_ignore_ascii_case(LOCAL_PLAYER), "{LOCAL_PLAYER} is the host");
        let index = self.members.0.iter().position(|member| member.name.eq_ignore_ascii_case(name));
        index.with_context(|| format!("nobody called `{name}` has joined this world"))
    }

    fn find(&self, name: &str) -> Option<&Member> {
        self.members.0.get(self.index(name).ok()?)
    }

    fn edit(&mut self, name: &str) -> Result<&mut Member> {
        let index = self.index(name)?;
        self.is_staged = false;
        Ok(&mut self.members.0[index])
    }

    fn has_operator_key(&self, member: &Member) -> bool {
        member.key.as_ref().is_some_and(|key| self.operator_keys.contains(key))
    }

    fn bans(&self, key: Option<&str>) -> bool {
        key.is_some() && self.members.0.iter().any(|member| member.is_banned && member.key.as_deref() == key)
    }

    fn check(&self, name: &str, key: Option<&str>) -> Result<()> {
        ensure!(self.damage.is_none(), "this world is closed until its host repairs it");
        let (longest, advice) = (Member::MAX_NAME_LENGTH, "choose another with `ssh NAME@...`");
        ensure!(
            Member::is_name(name),
            "a name has 1 to {longest} of A-Z a-z 0-9 _ - . and does not start with - or . ; {advice}"
        );
        ensure!(!name.eq_ignore_ascii_case(LOCAL_PLAYER), "the name {name} is kept for the host; {advice}");
        ensure!(!self.bans(key), "your key is banned from this world");
        let Some(member) = self.find(name) else {
            ensure!(self.members.0.len() < MAX_MEMBERS, "this world has reached its limit of {MAX_MEMBERS} names");
            return Ok(());
        };
        ensure!(!member.is_banned, "{} is banned from this world", member.name);
        ensure!(!member.is_locked, "the name {} is locked until an operator releases it; {advice}", member.name);
        ensure!(key.is_none() || member.password.is_none(), "the name {} belongs to a password; {advice}", member.name);
        let is_free = member.key.is_none() || member.key.as_deref() == key;
        ensure!(is_free, "the name {} belongs to another key; {advice}", member.name);
        Ok(())
    }
}
