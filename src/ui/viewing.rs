//! What the interface shows of a world that is only viewed: places to go to, and what a container holds.

use glam::DVec3;

use crate::content::Item;
use crate::space::{GlobalPos, Look};

/// The lists of one viewer.
#[derive(Clone, Copy)]
pub struct ViewerLists<'a> {
    /// The spawn, the dimensions and each player's last place.
    pub places: &'a ListedPlaces,
    /// What was last searched for, and what has been found.
    pub query: &'a str,
    pub findings: &'a ListedPlaces,
}

/// A list that may still be growing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ListedPlaces {
    pub entries: Vec<ListedPlace>,
    /// How many there are, with those that are not listed.
    pub count: usize,
    /// The share of the work that is done, or `None` if no more will come.
    pub progress: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ListedPlace {
    pub label: String,
    pub place: GlobalPos,
    /// Just where to stand and look. `None` if the block at `place` is to be looked at.
    pub stance: Option<(DVec3, Look)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ContainerListing {
    pub title: String,
    pub stacks: Vec<ListedStack>,
    /// Whether Minecraft has yet to roll what is in it.
    pub awaits_loot: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ListedStack {
    pub item: &'static Item,
    pub count: u32,
    /// The name that a player has given the item, or an empty string.
    pub own_name: String,
    /// Whether it is within the last stack that is not, as in a shulker box.
    pub is_nested: bool,
}
