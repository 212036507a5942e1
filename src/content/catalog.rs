//! Named things of one kind, each of which is worked out from its source when it is first asked for.

use std::sync::OnceLock;

use anyhow::{Result, anyhow};
use rustc_hash::FxHashMap;

use super::names::{current_name, plain_name, unknown_name};

struct Entry<S, T: 'static> {
    name: &'static str,
    source: S,
    value: OnceLock<Result<&'static T, String>>,
}

pub(super) struct Catalog<S, T: 'static> {
    /// What errors call one of the things: `block`.
    kind: &'static str,
    entries: Vec<Entry<S, T>>,
    indices: FxHashMap<&'static str, usize>,
}

impl<S, T> Catalog<S, T> {
    /// No two of `sources` may have the same name.
    pub fn new(kind: &'static str, sources: impl Iterator<Item = (&'static str, S)>) -> Self {
        let entries: Vec<_> = sources.map(|(name, source)| Entry { name, source, value: OnceLock::new() }).collect();
        Self { kind, indices: entries.iter().map(|entry| entry.name).zip(0..).collect(), entries }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// The names in the order of their indices.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.entries.iter().map(|entry| entry.name)
    }

    pub fn source(&self, index: usize) -> &S {
        &self.entries[index].source
    }

    /// The index of exactly this name.
    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.indices.get(current_name(name)).copied()
    }

    /// The index of a name as a player may type it. The error suggests names that are close.
    pub fn find(&self, name: &str) -> Result<usize> {
        let index = self.index_of(name).or_else(|| self.index_of(&plain_name(name)));
        index.ok_or_else(|| unknown_name(self.kind, name, self.names()))
    }

    /// `read` runs only once for each index, and must not ask for the same index.
    pub fn get(&self, index: usize, read: impl FnOnce(&S) -> Result<&'static T>) -> Result<&'static T> {
        let Entry { source, value, .. } = &self.entries[index];
        let value = value.get_or_init(|| read(source).map_err(|error| format!("{error:#}")));
        value.as_ref().copied().map_err(|error| anyhow!("{error}"))
    }
}
