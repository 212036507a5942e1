//! The players of one dimension, so that no rule reaches into another by mistake.

use std::ops::{Index, IndexMut};

use super::{Player, PlayerId, Players};
use crate::space::DimensionId;

pub(super) struct LocalPlayers<'a> {
    /// The players of every dimension.
    pub all: &'a mut Players,
    pub dimension: DimensionId,
}

impl LocalPlayers<'_> {
    #[inline]
    pub fn reborrow(&mut self) -> LocalPlayers<'_> {
        LocalPlayers { all: self.all, dimension: self.dimension }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&PlayerId, &Player)> {
        self.all.iter().filter(|(_, player)| player.dimension == self.dimension)
    }

    pub fn values(&self) -> impl Iterator<Item = &Player> {
        self.iter().map(|(_, player)| player)
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Player> {
        self.all.values_mut().filter(|player| player.dimension == self.dimension)
    }

    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }
}

/// A player is found by their id even if they have just left the dimension.
impl Index<PlayerId> for LocalPlayers<'_> {
    type Output = Player;

    #[inline]
    fn index(&self, id: PlayerId) -> &Player {
        &self.all[&id]
    }
}

impl IndexMut<PlayerId> for LocalPlayers<'_> {
    #[inline]
    fn index_mut(&mut self, id: PlayerId) -> &mut Player {
        self.all.get_mut(&id).expect("the player has left")
    }
}
