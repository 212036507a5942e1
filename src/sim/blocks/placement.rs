//! Which way round a block goes when a player places it.

use super::support;
use crate::content::property::{
    AXIS, AttachFace, Axis, BedPart, BlockShape, BlockType, FACE, HALF, HANGING, Half, ORIENTATION, Orientation, PART,
    PERSISTENT, ROTATION, SHAPE, TYPE, VERTICAL_DIRECTION,
};
use crate::content::{Block, BlockLink, Orient, State, Support};
use crate::sim::behaviours::waterlogging;
use crate::space::{BlockPos, Face, Look};
use crate::world::World;

/// A block that can face up or down does so when the player looks more steeply than this, in degrees.
const STEEP: f64 = 50.0;

/// A space to be filled, and how it was aimed at.
#[derive(Clone, Copy, Debug)]
pub struct PlacementSite {
    pub pos: BlockPos,
    /// The direction from the block that was aimed at to the space.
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
    /// `None` if nothing there would hold the block. If the face that was aimed at would not, the others are tried.
    pub(in crate::sim) fn of(block: &'static Block, site: PlacementSite, world: &World) -> Option<Self> {
        let ahead = site.look.compass();
        let faces = [site.towards, Face::Up, ahead.opposite(), ahead.clockwise(), ahead.counterclockwise(), ahead];
        let mut candidates = faces.into_iter().map(|towards| oriented(block, PlacementSite { towards, ..site }));
        let state = candidates.find(|state| support::is_held(world, site.pos, state))?;
        let state = state.hooks().placed(world, site, state);
        let mut blocks = vec![(site.pos, state)];
        if let Some(other) = state.hooks().other_half(site.pos, state) {
            blocks.push((other, state.with(HALF, Half::Upper).with(PART, BedPart::Head)));
        }
        let fitted = blocks.into_iter().map(|(pos, state)| Some((pos, waterlogging::fitted(world, pos, state)?)));
        Some(Self { blocks: fitted.collect::<Option<_>>()? })
    }
}

/// Lays a rail along the way that the player looks, and turns a crafter to them.
fn lined_up(state: &'static State, look: Look) -> &'static State {
    let ahead = look.compass();
    let orientation = match (look.pitch.abs() > STEEP, look.pitch < 0.0) {
        (true, true) => Orientation::of(Face::Up, ahead),
        (true, false) => Orientation::of(Face::Down, ahead.opposite()),
        (false, _) => Orientation::of(ahead.opposite(), Face::Up),
    };
    let shape = if ahead.axis() == 0 { BlockShape::EastWest } else { BlockShape::NorthSouth };
    state.with(SHAPE, shape).with(ORIENTATION, orientation)
}

/// The block is offered every property that depends on the aim, and takes those that it has.
fn oriented(block: &'static Block, PlacementSite { towards, is_high, look, .. }: PlacementSite) -> &'static State {
    let block = block.link(BlockLink::Wall).filter(|_| towards.is_horizontal()).unwrap_or(block);
    let is_top = towards == Face::Down || (towards.is_horizontal() && is_high);
    let state = block
        .default_state()
        .with(PERSISTENT, true)
        .with(AXIS, [Axis::X, Axis::Y, Axis::Z][towards.axis()])
        .with(HALF, if is_top { Half::Top } else { Half::Bottom })
        .with(HALF, Half::Lower)
        .with(PART, BedPart::Foot)
        .with(TYPE, if is_top { BlockType::Top } else { BlockType::Bottom })
        .with(HANGING, towards == Face::Down)
        .with(ROTATION, ((look.yaw / 22.5).round() as u8 + if block.orient == Orient::Away { 8 } else { 0 }) % 16);
    let state = lined_up(state, look);
    let turned = |ahead: Face| if block.orient == Orient::Away { ahead } else { ahead.opposite() };
    match (block.support, towards) {
        (Support::Attached, Face::Up) => state.with(FACE, AttachFace::Floor).with_facing(look.compass()),
        (Support::Attached, Face::Down) => state.with(FACE, AttachFace::Ceiling).with_facing(look.compass()),
        (Support::Attached | Support::Wall, side) if side.is_horizontal() => {
            state.with(FACE, AttachFace::Wall).with_facing(side)
        }
        (Support::Wall, side) if state.with_facing(side).facing() == Some(side) => state.with_facing(side),
        (Support::Vertical, side) => state.with(VERTICAL_DIRECTION, side),
        (_, side) if block.orient == Orient::Outward => {
            let face = match side {
                Face::Up => AttachFace::Floor,
                Face::Down => AttachFace::Ceiling,
                _ => AttachFace::Wall,
            };
            state.with(FACE, face).with_facing(look.compass()).with_facing(side)
        }
        (_, side) if block.orient == Orient::Inward => state.with_facing(side.opposite()),
        _ if look.pitch.abs() > STEEP => {
            state.with_facing(turned(look.compass())).with_facing(turned(Face::along(1, look.pitch > 0.0)))
        }
        _ => state.with_facing(turned(look.compass())),
    }
}
