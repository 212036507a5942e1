//! The blocks of portals. What they do to a player is in `player/travel.rs`.

use crate::content::property::EYE;
use crate::content::{Behaviour, State, Tag};
use crate::sim::blocks::{BlockContext, Hooks, Traits};
use crate::sim::portals::{end, frame};
use crate::space::{BlockPos, DimensionId, Face};
use crate::world::World;

/// A nether portal goes out as a whole once its frame is broken.
pub(super) struct NetherPortalBlock;

impl Hooks for NetherPortalBlock {
    fn traits(&self, _: &State) -> Traits {
        Traits { reacts_to_neighbors: true, ..Traits::default() }
    }

    fn describe(&self, world: &World, _: BlockPos, _: &State) -> Option<String> {
        match world.dimension {
            DimensionId::Overworld => Some("to the Nether".to_owned()),
            DimensionId::Nether => Some("to the overworld".to_owned()),
            DimensionId::End => None,
        }
    }

    fn shape_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, side: Face) {
        let is_in_plane = !side.is_horizontal() || side.axis() == frame::width_way(state).axis();
        let next = context.get(pos.step(side));
        let holds = next.behaviour() == Behaviour::NetherPortal || next.has(Tag::PortalFrame) || next.block.is_unknown;
        if is_in_plane && !holds {
            context.remove_block(pos);
        }
    }
}

pub(super) struct EndPortalBlock;

impl Hooks for EndPortalBlock {
    fn describe(&self, world: &World, pos: BlockPos, state: &State) -> Option<String> {
        let way = match (state.behaviour(), world.dimension) {
            (Behaviour::EndPortal, DimensionId::End) => "home",
            (Behaviour::EndPortal, _) => "to the End",
            (_, DimensionId::End) => match end::gateway_goal(pos) {
                None => "home",
                Some(end::MAIN_LANDING) => "to the main island",
                Some(_) => "to the outer islands",
            },
            _ => return None,
        };
        Some(way.to_owned())
    }
}

pub(super) struct EndPortalFrameBlock;

impl Hooks for EndPortalFrameBlock {
    fn describe(&self, _: &World, _: BlockPos, state: &State) -> Option<String> {
        (!state.is(EYE)).then(|| "needs an eye".to_owned())
    }
}
