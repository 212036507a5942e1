//! What a player means to do.

use glam::DVec3;

use crate::space::{BlockPos, Look};

/// What the player means to do in one tick.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Intent {
    /// The horizontal direction to walk in, in the world's axes. Its length is the effort, at most 1.
    pub walk: DVec3,
    /// The effort upwards when flying or swimming, from -1 to 1.
    pub rise: f64,
    pub jump: bool,
    pub look: Look,
    /// The block to dig or the space to fill, where that is not found along the line of sight.
    pub aim: Option<BlockPos>,
    /// Digging is to go on from one block to the next.
    pub digging: bool,
    pub actions: Vec<PlayerAction>,
}

/// Something that a player does once, in one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayerAction {
    Dig,
    Place,
    Drop,
    Select(usize),
    ToggleSneak,
    ToggleSprint,
    ToggleFlight,
}
