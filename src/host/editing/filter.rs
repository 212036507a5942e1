//! Which blocks an edit or a count is about.

use std::fmt;

use crate::content::{Content, State, StateId, split_state};

#[derive(Clone, Debug, Default, PartialEq)]
pub enum BlockFilter {
    #[default]
    Any,
    NotAir,
    /// Any of these states, which are sorted.
    Among(Vec<StateId>),
    Foreign(ForeignFilter),
}

/// A block of a mod, with some of its properties. Its states are not known until the chunks that have them are loaded.
#[derive(Clone)]
pub struct ForeignFilter {
    pub content: &'static Content,
    /// Such as `somemod:pipe[axis=x]`.
    pub text: String,
}

impl ForeignFilter {
    fn matches(&self, state: StateId) -> bool {
        let state = self.content.state(state);
        state.block.foreign.is_some() && {
            let (name, mut properties) = split_state(&self.text);
            state.block.name == name && properties.all(|(name, value)| state.value_named(name) == Some(value))
        }
    }
}

impl PartialEq for ForeignFilter {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl fmt::Debug for ForeignFilter {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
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
            Self::NotAir => !state.is_air(),
            Self::Among(states) => states.binary_search(&state).is_ok(),
            Self::Foreign(filter) => filter.matches(state),
        }
    }
}
