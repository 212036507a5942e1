//! The passwords of guests who have no key: hashing them, and slowing down whoever guesses.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use anyhow::{Result, anyhow, ensure};
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use argon2::{Argon2, Params};

use super::limits;
use super::lobby::network;
use crate::timing::TokenBucket;

/// In characters.
pub const MIN_LENGTH: usize = 6;
/// A world may come from anyone, so a hash may ask for only so many times the usual memory and passes.
const MAX_COST: u32 = 8;

#[derive(Default)]
pub struct Passwords {
    guesses: Mutex<Guesses>,
    /// A hash takes 19 MiB and a core, so they are made one at a time.
    hashing: tokio::sync::Mutex<()>,
}

impl Passwords {
    /// Argon2id with a new salt, as a PHC string.
    pub async fn hash(&self, password: Vec<u8>) -> Result<String> {
        let hash =
            self.in_turn(move || Argon2::default().hash_password(&password).map(|hash| hash.to_string())).await?;
        hash.map_err(|cause| anyhow!("the password cannot be stored: {cause}"))
    }

    /// Fails, in words for the visitor, unless `hash` is that of `password`.
    pub async fn verify(&self, name: &str, address: IpAddr, password: Vec<u8>, hash: String) -> Result<()> {
        // It is counted first, so that guesses made at the same time count too.
        self.guesses().take(name, address, Instant::now())?;
        ensure!(self.in_turn(move || matches(&password, &hash)).await?, "that is not the password of {name}");
        self.guesses().forgive(name, address);
        Ok(())
    }

    /// On another thread than the one that all connections share.
    async fn in_turn<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        let _turn = self.hashing.lock().await;
        Ok(tokio::task::spawn_blocking(work).await?)
    }

    fn guesses(&self) -> MutexGuard<'_, Guesses> {
        self.guesses.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn matches(password: &[u8], hash: &str) -> bool {
    let Ok(hash) = PasswordHash::new(hash) else { return false };
    let is_affordable = |params: Params| {
        params.m_cost() <= MAX_COST * Params::DEFAULT_M_COST && params.t_cost() <= MAX_COST * Params::DEFAULT_T_COST
    };
    Params::try_from(&hash).is_ok_and(is_affordable) && Argon2::default().verify_password(password, &hash).is_ok()
}

/// The wrong passwords that each address and each name has left. Letter case is ignored in names.
#[derive(Default)]
pub struct Guesses {
    by_address: HashMap<IpAddr, TokenBucket>,
    by_name: HashMap<String, TokenBucket>,
    /// Where each name's password last came from. The name's limit does not hold there, so that strangers who use it up
    /// do not keep its owner out.
    homes: HashMap<String, IpAddr>,
}

impl Guesses {
    pub fn take(&mut self, name: &str, address: IpAddr, now: Instant) -> Result<()> {
        self.by_address.retain(|_, left| !left.is_full(now));
        self.by_name.retain(|_, left| !left.is_full(now));
        let (name, address) = (name.to_ascii_lowercase(), network(address));
        let is_home = self.homes.get(&name) == Some(&address);
        let mut limits = vec![self.by_address.entry(address).or_insert(TokenBucket::new(limits::GUESSES_PER_ADDRESS))];
        if !is_home {
            limits.push(self.by_name.entry(name).or_insert(TokenBucket::new(limits::GUESSES_PER_NAME)));
        }
        let wait = limits.iter().map(|left| left.wait(now)).max().unwrap_or_default();
        ensure!(
            wait.is_zero(),
            "there have been too many wrong passwords; try again in {} seconds",
            wait.as_secs() + 1
        );
        limits.into_iter().for_each(|left| left.spend(1, now));
        Ok(())
    }

    /// For a guess that was right.
    pub fn forgive(&mut self, name: &str, address: IpAddr) {
        let (name, address) = (name.to_ascii_lowercase(), network(address));
        self.by_address.get_mut(&address).into_iter().for_each(TokenBucket::give_back);
        if self.homes.insert(name.clone(), address) != Some(address) {
            self.by_name.get_mut(&name).into_iter().for_each(TokenBucket::give_back);
        }
    }
}
