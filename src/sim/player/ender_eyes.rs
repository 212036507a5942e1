//! Eyes of ender: following one to a stronghold, and setting them in the frames of its portal.

use glam::{DVec3, Vec3Swizzles};

use super::{Feat, PlayerContext};
use crate::content::property::{EYE, FACING};
use crate::content::{Activity, Behaviour, State, Tag};
use crate::sim::portals::end;
use crate::sim::{EventKind, Refusal, TICKS_PER_SECOND};
use crate::space::{BlockPos, DimensionId, Region};

/// The chance that a thrown eye does not come back.
const SHATTERING: f64 = 0.2;

/// The way that the last thrown eye has shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EyeTrail {
    pub from: DVec3,
    pub stronghold: BlockPos,
    /// The ticks since the throw, below [`Self::LIFETIME`].
    pub age: u32,
}

impl EyeTrail {
    /// The ticks for which the HUD remembers the way.
    pub const LIFETIME: u32 = 90 * TICKS_PER_SECOND;
    /// The ticks for which the eye is in the air.
    pub const FLIGHT: u32 = 3 * TICKS_PER_SECOND;
}

impl PlayerContext<'_> {
    /// Land that has no stronghold lets an eye turn obsidian into a frame, so that a ring can be built anywhere. The
    /// frame of a lit nether portal is spared.
    pub(super) fn use_eye(&mut self, target: Option<BlockPos>) -> Result<(), Refusal> {
        let world = self.world();
        let makes_frames = self.sim.strongholds.is_empty() && world.dimension == DimensionId::Overworld;
        let is_by_portal =
            |pos| Region::around(pos, 1).blocks().any(|near| world.get(near).behaviour() == Behaviour::NetherPortal);
        match target.map(|pos| (pos, world.get(pos))) {
            Some((pos, state)) if state.behaviour() == Behaviour::EndPortalFrame && !state.is(EYE) => {
                self.set_eye(pos, state)
            }
            Some((_, state)) if state.behaviour() == Behaviour::EndPortalFrame => return Err(Refusal::FrameFull),
            Some((pos, state)) if makes_frames && state.has(Tag::PortalFrame) && !is_by_portal(pos) => {
                let frame = world.content.block("end_portal_frame").map_err(|_| Refusal::NoStronghold)?;
                self.set_eye(pos, frame.default_state().with(FACING, self.player().look.compass().opposite()));
            }
            _ if makes_frames => return Err(Refusal::NoStronghold),
            _ if world.dimension != DimensionId::Overworld => return Err(Refusal::OnlyInOverworld),
            _ => self.throw_eye(),
        }
        Ok(())
    }

    fn set_eye(&mut self, pos: BlockPos, frame: &'static State) {
        self.spend_held();
        self.edit(vec![(pos, frame.with(EYE, true))]);
        if let Some(portal) = end::portal_of_ring(self.world(), pos).filter(|portal| !portal.is_empty()) {
            self.edit(portal);
            self.record(Feat::Did(Activity::OpenEndPortal));
        }
    }

    fn throw_eye(&mut self) {
        let player = self.player();
        let distance = |pos: &BlockPos| pos.center().xz().distance(player.body.position.xz());
        let nearest = self.sim.strongholds.iter().copied().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let is_in_flight = player.eye_trail.is_some_and(|trail| trail.age < EyeTrail::FLIGHT);
        let Some(stronghold) = nearest.filter(|_| !is_in_flight) else { return };
        self.player_mut().eye_trail = Some(EyeTrail { from: player.eye(), stronghold, age: 0 });
        let has_shattered = self.sim.rng.chance(SHATTERING);
        if has_shattered {
            self.spend_held();
        }
        self.emit(EventKind::EyeThrown { player: self.id, stronghold, has_shattered });
        self.record(Feat::Did(Activity::ThrowEye));
    }

    pub(super) fn tick_eye_trail(&mut self) {
        self.player_mut().eye_trail.take_if(|trail| {
            trail.age += 1;
            trail.age >= EyeTrail::LIFETIME
        });
    }
}
