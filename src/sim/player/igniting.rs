//! What a flint does: it sets off a block, lights a portal, or starts a fire.

use super::{Feat, PlayerContext};
use crate::content::{Activity, Behaviour, Tag};
use crate::sim::Refusal;
use crate::sim::behaviours::light_fire;
use crate::sim::portals::frame::PortalOpening;
use crate::space::{BlockPos, DimensionId, Face, GlobalPos};

impl PlayerContext<'_> {
    /// Any block of a portal's frame will do, since its inner side is hard to aim at by keyboard.
    pub(super) fn ignite(&mut self, target: BlockPos) -> Result<(), Refusal> {
        let (player, world) = (self.player(), self.world());
        let state = world.get(target);
        let is_frame = state.has(Tag::PortalFrame);
        let beside = Face::ALL.map(|side| target.step(side)).into_iter().filter(|_| is_frame);
        let is_unlit = |&pos: &BlockPos| world.get(pos).behaviour() != Behaviour::NetherPortal;
        let opening = beside.chain([target]).filter(is_unlit).find_map(|pos| PortalOpening::around(world, pos));
        let space = match (state.has(Tag::Replaceable), player.aim.block(), player.sight(world)) {
            (true, ..) => target,
            (false, None, Some(hit)) => target.step(hit.face),
            (false, ..) => target.above(),
        };
        let has_room = world.get(space).has(Tag::Replaceable) && !world.get(space).is_fluid();
        let can_burn = has_room && world.get(space.below()).firm.contains(Face::Up) && world.contains(space);
        match opening {
            Some(_) if world.dimension == DimensionId::End => return Err(Refusal::NoPortalHere),
            Some(opening) => {
                let (place, sheet) =
                    (GlobalPos { dimension: world.dimension, pos: opening.corner }, opening.sheet(world.content));
                self.sim.portals.remember(place);
                self.sim.blocks().set_blocks(sheet);
                self.record(Feat::Did(Activity::LightPortal));
            }
            None if is_frame => return Err(Refusal::FrameUnfinished),
            None if state.hooks().ignited(&mut self.sim.blocks(), target) => {}
            None if can_burn => light_fire(&mut self.sim.blocks(), space),
            None => return Err(Refusal::NoPlaceForFire),
        }
        self.wear_held();
        Ok(())
    }
}
