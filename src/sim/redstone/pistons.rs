//! Pistons. One that has seen its power change moves a redstone tick later, all in one step.

use super::probe::Probe;
use super::{MOVE_COST, TickPriority};
use crate::content::{Behaviour, BlockLink, State, Support, Tag};
use crate::sim::Sim;
use crate::space::{Aabb, BlockPos, Face};
use crate::world::World;
use crate::world::wiring::Component;

/// The most blocks that one piston pushes.
const PUSH_LIMIT: usize = 12;

/// What a block does when it is pushed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Response {
    Moves,
    Breaks,
    Stays,
}

fn response(world: &World, pos: BlockPos) -> Response {
    let state = world.get(pos);
    let is_fixed = state.has(Tag::Immovable) || (state.block.hardness.is_none() && state.is_solid());
    match state.behaviour() {
        _ if is_fixed || pos.local().is_none() || !world.is_loaded(pos.chunk()) => Response::Stays,
        Behaviour::Chest | Behaviour::Furnace | Behaviour::Sign => Response::Stays,
        Behaviour::Piston if state.flag("extended") => Response::Stays,
        Behaviour::Leaves | Behaviour::Bed => Response::Breaks,
        Behaviour::Hatch => Response::Moves,
        _ if !state.is_solid() || state.block.support != Support::None => Response::Breaks,
        _ => Response::Moves,
    }
}

/// The spaces that a push would fill, from the head's to the one that the last block enters. `None` if it cannot.
fn stroke(world: &World, piston: BlockPos, facing: Face) -> Option<Vec<BlockPos>> {
    let mut spaces = vec![piston.step(facing)];
    loop {
        let last = spaces[spaces.len() - 1];
        match response(world, last) {
            Response::Breaks => return Some(spaces),
            Response::Moves if spaces.len() <= PUSH_LIMIT => spaces.push(last.step(facing)),
            _ => return None,
        }
    }
}

impl Probe<'_> {
    /// Power counts from every side but the front, and so does any that would reach a block on top of it.
    fn drives_piston(&self, pos: BlockPos, piston: &Component) -> bool {
        let is_powered_but = |pos, not| Face::ALL.iter().any(|&side| side != not && self.power_from(pos, side) > 0);
        is_powered_but(pos, piston.facing) || is_powered_but(pos.above(), Face::Down)
    }
}

impl Sim {
    pub(super) fn check_piston(&mut self, pos: BlockPos, piston: &Component) {
        if piston.is_on != self.probe().drives_piston(pos, piston) {
            self.schedule_part(pos, 0, TickPriority::PistonLooks);
        }
    }

    pub(super) fn update_piston(&mut self, pos: BlockPos, piston: &Component, turn: Option<TickPriority>) {
        let is_driven = self.probe().drives_piston(pos, piston);
        match turn {
            Some(TickPriority::PistonMoves) if piston.is_on => self.retract(pos, piston.facing, true),
            Some(TickPriority::PistonLetsGo) => self.retract(pos, piston.facing, false),
            Some(TickPriority::PistonMoves) => {
                let Some(spaces) = stroke(&self.dimension.world, pos, piston.facing) else { return };
                // A pulse this short leaves what it pushed.
                if !is_driven && spaces.len() > 1 {
                    self.schedule_part(pos, 1, TickPriority::PistonLetsGo);
                }
                self.extend(pos, piston.facing, &spaces);
            }
            _ if piston.is_on != is_driven => self.schedule_part(pos, 1, TickPriority::PistonMoves),
            _ => {}
        }
    }

    fn extend(&mut self, pos: BlockPos, facing: Face, spaces: &[BlockPos]) {
        let base = self.dimension.world.get(pos);
        let Some(head) = base.block.link(BlockLink::Head) else { return };
        let kind = if base.has(Tag::Sticky) { "sticky" } else { "normal" };
        let head = head.default_state().with_facing(facing).with_word("type", kind);
        let pushed = spaces.iter().map(|&space| self.dimension.world.get(space));
        let moved: Vec<_> = spaces.iter().copied().zip([head].into_iter().chain(pushed)).collect();
        let end = spaces[spaces.len() - 1];
        self.drop_loot(end, self.dimension.world.get(end));
        self.shift(facing, (pos, base.with_flag("extended", true)), moved, None);
    }

    fn retract(&mut self, pos: BlockPos, facing: Face, may_pull: bool) {
        let (base, near) = (self.dimension.world.get(pos), pos.step(facing));
        let (far, has_head) = (near.step(facing), self.whole(pos).len() == 2);
        let pulls =
            may_pull && has_head && base.has(Tag::Sticky) && response(&self.dimension.world, far) == Response::Moves;
        let moved = pulls.then(|| (near, self.dimension.world.get(far))).into_iter().collect();
        // The head goes by itself, as a base that is not extended has no other half.
        self.shift(facing.opposite(), (pos, base.with_flag("extended", false)), moved, pulls.then_some(far));
    }

    /// Puts the `moved` blocks in their new places, a step towards `way` from their old ones.
    fn shift(
        &mut self,
        way: Face,
        base: (BlockPos, &'static State),
        moved: Vec<(BlockPos, &'static State)>,
        emptied: Option<BlockPos>,
    ) {
        self.spend(MOVE_COST * (1 + moved.len() as u32) + self.dimension.entities.len() as u32 / 8);
        let swept = |(pos, state): &(BlockPos, &'static State)| {
            let (to, from) = (pos.corner(), pos.step(way.opposite()).corner());
            state.collision.iter().map(move |solid| solid.moved(to).union(solid.moved(from)))
        };
        self.shove_bodies(&moved.iter().flat_map(swept).collect::<Vec<_>>(), way);
        moved.iter().for_each(|&(pos, _)| self.dimension.schedule.cancel(pos));
        let air = self.dimension.world.content.air();
        self.set_blocks([base].into_iter().chain(moved).chain(emptied.map(|pos| (pos, air))));
    }

    /// Moves all that is within `swept` out of its far end, if no wall is in the way.
    fn shove_bodies(&mut self, swept: &[Aabb], way: Face) {
        let Some(whole) = swept.iter().copied().reduce(Aabb::union) else { return };
        let players = self.players.values_mut().map(|player| &mut player.body);
        for body in players.chain(self.dimension.entities.values_mut().map(|entity| &mut entity.body)) {
            let (bounds, axis) = (body.bounds(), way.axis());
            if !whole.overlaps(bounds) {
                continue;
            }
            let depth = |solid: &Aabb| match way.is_positive() {
                true => solid.max[axis] - bounds.min[axis],
                false => bounds.max[axis] - solid.min[axis],
            };
            let deepest = swept.iter().filter(|solid| solid.overlaps(bounds)).map(depth).fold(0.0, f64::max);
            body.shove(&self.dimension.world, way, deepest.min(1.0));
        }
    }
}
