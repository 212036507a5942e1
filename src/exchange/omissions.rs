//! What an import or an export has left out.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::sorting::sort_by_key;

/// How many there were of each kind of thing.
#[derive(Clone, Debug, Default)]
pub struct Omissions(BTreeMap<String, usize>);

impl Omissions {
    /// Counts things that were left out. `what` is a noun in the plural.
    pub fn note(&mut self, count: usize, what: impl Into<String>) {
        if count > 0 {
            *self.0.entry(what.into()).or_default() += count;
        }
    }

    pub fn merge(&mut self, other: Self) {
        for (what, count) in other.0 {
            self.note(count, what);
        }
    }

    /// Each count with its kind of thing, the commonest first.
    pub fn list(&self) -> Vec<(usize, &str)> {
        let mut all: Vec<(usize, &str)> = self.0.iter().map(|(what, &count)| (count, what.as_str())).collect();
        sort_by_key(&mut all, |&(count, _)| Reverse(count));
        all
    }
}
