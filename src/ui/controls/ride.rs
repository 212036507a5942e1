//! Turning a rider's view with their minecart, so that they go on looking along the rails.

use crate::space::Look;
use crate::ui::Scene;

/// The share of what is left of a turn that is made in each tick.
const EASING: f64 = 0.14;
/// A change of heading by more degrees than this is the cart rolling back, which turns nobody round.
const SHARPEST_CURVE: f64 = 100.0;

#[derive(Clone, Debug, Default)]
pub struct RideTurn {
    heading: Option<Look>,
    left: f64,
}

impl RideTurn {
    /// The degrees to turn to the right in this tick.
    pub fn take(&mut self, scene: &Scene) -> f64 {
        let heading = scene.player.heading_on_rails(scene.world);
        if let (Some(before), Some(now)) = (std::mem::replace(&mut self.heading, heading), heading) {
            let turn = before.yaw_to(now.yaw);
            self.left += if turn.abs() < SHARPEST_CURVE { turn } else { 0.0 };
        }
        let turn = if self.left.abs() < 0.1 { self.left } else { self.left * EASING };
        self.left -= turn;
        turn
    }
}
