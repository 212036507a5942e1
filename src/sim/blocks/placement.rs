//! Which way round a block goes when a player places it.

use super::support;
use crate::content::{Behaviour, Block, BlockLink, Orient, State, Support};
use crate::space::{BlockPos, Face, Look};
use crate::world::{World, joined};

/// A block that can face up or down does so when the player looks more steeply than this, in degrees.
const STEEP: f64 = 50.0;

/// A space to be filled, and how it was aimed at.
#[derive(Clone, Copy, Debug)]
pub struct Site {
    pub pos: BlockPos,
    /// From the block that was aimed at, towards the space.
    pub towards: Face,
    /// The aim was at the upper half of a side.
    pub is_high: bool,
    pub look: Look,
}

/// The blocks that one use of an item would put in the world: two for a door or a bed.
#[derive(Clone, Debug, PartialEq)]
pub struct Placement {
    pub blocks: Vec<(BlockPos, &'static State)>,
}

impl Placement {
    /// `None` if nothing there would hold it. If the face that was aimed at would not, it tries the others.
    pub(in crate::sim) fn of(block: &'static Block, site: Site, world: &World) -> Option<Self> {
        let ahead = site.look.compass();
        let faces = [site.towards, Face::Up, ahead.opposite(), ahead.clockwise(), ahead.counterclockwise(), ahead];
        let state = faces
            .into_iter()
            .map(|towards| oriented(block, Site { towards, ..site }))
            .find(|state| support::is_held(world, site.pos, state))?;
        let state = match state.behaviour() {
            // The second of a pair of doors opens the other way.
            Behaviour::Door if world.get(site.pos.step(ahead.counterclockwise())).block == block => {
                state.with_word("hinge", "right")
            }
            _ => joined(&|at| world.get(at), site.pos, state),
        };
        let rest = support::other_half(site.pos, state);
        let rest = rest.map(|pos| (pos, state.with_word("half", "upper").with_word("part", "head")));
        Some(Self { blocks: [(site.pos, state)].into_iter().chain(rest).collect() })
    }
}

fn oriented(block: &'static Block, Site { towards, is_high, look, .. }: Site) -> &'static State {
    let block = block.link(BlockLink::Wall).filter(|_| towards.is_horizontal()).unwrap_or(block);
    let half = if towards == Face::Down || (towards.is_horizontal() && is_high) { "top" } else { "bottom" };
    let state = block.default_state().with_flag("persistent", true).with_word("axis", ["x", "y", "z"][towards.axis()]);
    let state = state.with_word("half", half).with_word("half", "lower").with_word("part", "foot");
    let state = state.with_word("type", half).with_number("rotation", ((look.yaw / 22.5).round() as u8) % 16);
    let turned = |ahead: Face| if block.orient == Orient::Away { ahead } else { ahead.opposite() };
    match (block.support, towards) {
        (Support::Attached, Face::Up) => state.with_word("face", "floor").with_facing(look.compass()),
        (Support::Attached, Face::Down) => state.with_word("face", "ceiling").with_facing(look.compass()),
        (Support::Attached | Support::Wall, side) if side.is_horizontal() => {
            state.with_word("face", "wall").with_facing(side)
        }
        _ if look.pitch.abs() > STEEP => {
            state.with_facing(turned(look.compass())).with_facing(turned(Face::along(1, look.pitch > 0.0)))
        }
        _ => state.with_facing(turned(look.compass())),
    }
}
