//! Which blocks an edit or a count is about.

use crate::content::{State, StateId};
use crate::world::{Patch, World};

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

/// Which blocks an edit replaces, and what it keeps of them. By default it replaces all and keeps nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Replacement {
    pub over: BlockFilter,
    /// With `Some`, the new block takes the old one's contents, and all its properties but those named here.
    pub keeps_all_but: Option<Vec<String>>,
}

impl Replacement {
    /// What takes the place of `old`, if anything does.
    #[inline]
    pub fn choose(&self, old: &State, new: &'static State) -> Option<&'static State> {
        self.over.matches(old.id).then(|| match &self.keeps_all_but {
            Some(fixed) => new.with_properties_of(old, fixed),
            None => new,
        })
    }

    /// Adds to a patch of one kind of block the contents that it keeps: the items or text of old blocks with the same
    /// behaviour.
    pub fn keep_contents(&self, patch: &mut Patch, world: &World) {
        if self.keeps_all_but.is_none() {
            return;
        }
        let Some(chunk) = world.chunk(patch.chunk) else { return };
        let Some(run) = patch.runs().first() else { return };
        let behaviour = world.content.state(run.state).behaviour();
        let kept = chunk
            .block_entities
            .iter()
            .filter(|&(&local, _)| world.content.state(chunk.get(local)).behaviour() == behaviour);
        patch.block_entities = kept.map(|(&local, block_entity)| (local, block_entity.clone())).collect();
    }
}
