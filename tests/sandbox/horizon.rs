//! The horizon of a game in play.

use tuxel::render::{Renderer, View};
use tuxel::runtime::Occupant;
use tuxel::screen::Picture;
use tuxel::ui::viewport::view_of;

use super::{in_world, run};
use crate::support::wait;

#[test]
fn what_is_built_far_off_appears_on_the_horizon_and_goes_again() {
    let mut rig = in_world(&Occupant::Local);
    rig.draw(true);
    for (block, is_wanted) in [("air", false), ("red_wool", true), ("air", false)] {
        run(&mut rig, &format!("fill -20 4 -305 20 40 -300 {block}; save"));
        wait::until("the horizon shows the change", || {
            rig.run(1);
            let sandbox = &rig.screens.root;
            let (&id, player) = sandbox.host.sim.players.iter().next().unwrap();
            let Some(horizon) = sandbox.horizons().overworld.horizon(id).filter(|horizon| horizon.reach > 1000.0)
            else {
                return false;
            };
            let view = view_of(&sandbox.host.sim, player, &Default::default(), 1.0);
            let mut picture = Picture::new(80, 48, 1.0);
            Renderer::default().draw(&mut picture, &View { horizon: Some(horizon), ..view });
            picture.pixels().iter().any(|pixel| pixel.r > pixel.g.saturating_add(25)) == is_wanted
        });
    }
}
