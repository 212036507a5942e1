//! Which blocks an edit or a count is about.

use crate::content::{State, StateId};

#[derive(Clone, Debug, Default, PartialEq)]
pub enum BlockFilter {
    #[default]
    Any,
    NotAir,
    /// Any of these states, which are sorted.
    Among(Vec<StateId>),
}

impl BlockFilter {
    pub fn of<'a>(states: impl IntoIterator<Item = &'a State>) -> Self {
        let mut states: Vec<StateId> = states.into_iter().map(|state| state.id).collect();
        states.sort_unstable();
        Self::Among(states)
    }

    #[inline]
    pub fn matches(&self, state: StateId) -> bool {
        match self {
            Self::Any => true,
            Self::NotAir => state != StateId::AIR,
            Self::Among(states) => states.binary_search(&state).is_ok(),
        }
    }
}
