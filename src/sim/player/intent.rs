//! What a player means to do.

use glam::DVec3;

use super::{Aim, ToolChoice};
use crate::space::Look;

/// What the player means to do in one tick.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Intent {
    /// The horizontal direction to walk in, in the world's axes. Its length is the effort, at most 1.
    pub walk: DVec3,
    /// The walk goes on with no key held, so it is to stop before any harm.
    pub is_walk_automatic: bool,
    /// The effort upwards when flying or swimming, from -1 to 1.
    pub rise: f64,
    pub jump: bool,
    pub look: Look,
    pub aim: Aim,
    pub tool_choice: ToolChoice,
    /// Digging is to go on from one block to the next.
    pub digging: bool,
    pub actions: Vec<PlayerAction>,
}

/// Something that a player does once, in one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayerAction {
    Dig,
    Place,
    /// Tills or sows where the player aims, if that can be done, and otherwise does nothing.
    Farm,
    Drop,
    Select(usize),
    ToggleSneak,
    ToggleSprint,
    ToggleFlight,
}
