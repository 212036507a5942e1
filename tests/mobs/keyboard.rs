//! What a player can do on arrow keys with no releases: one thing at a time, turning slowly, and late.

use glam::DVec3;
use tuxel::sim::{Intent, Player, PlayerAction};
use tuxel::space::Look;

/// The ticks between seeing something and doing something about it.
pub const REACTION: u32 = 27;
/// The degrees that a held arrow key turns in a tick.
const TURN: f64 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    None,
    Forward,
    Back,
    /// Walks to the right for 1, and to the left for -1.
    Strafe(f64),
    Turn(f64),
    Tilt(f64),
    Strike,
    Tap(PlayerAction),
}

impl Key {
    pub fn intent(self, player: &Player) -> Intent {
        let (look, idle) = (player.look, Intent { look: player.look, ..Intent::default() });
        match self {
            Self::None => idle,
            Self::Forward => Intent { walk: look.forward(), ..idle },
            Self::Back => Intent { walk: -look.forward(), ..idle },
            Self::Strafe(side) => Intent { walk: look.right() * side, ..idle },
            Self::Turn(side) => Intent { look: look.turned(TURN * side, 0.0), ..idle },
            Self::Tilt(side) => Intent { look: look.turned(0.0, TURN * side), ..idle },
            Self::Strike => Intent { digging: true, ..idle },
            Self::Tap(action) => Intent { actions: vec![action], ..idle },
        }
    }

    /// The key that turns towards a point, unless the player faces it within `slack` degrees.
    pub fn facing(player: &Player, point: DVec3, slack: f64) -> Option<Self> {
        let turn = player.look.yaw_to(Look::along(point - player.eye()).yaw);
        (turn.abs() > slack).then_some(Self::Turn(turn.signum()))
    }

    /// The key that walks most nearly along `way` without turning.
    pub fn walking(player: &Player, way: DVec3) -> Self {
        let (ahead, right) = (way.dot(player.look.forward()), way.dot(player.look.right()));
        match ahead.abs() > right.abs() {
            true if ahead > 0.0 => Self::Forward,
            true => Self::Back,
            false => Self::Strafe(right.signum()),
        }
    }
}
