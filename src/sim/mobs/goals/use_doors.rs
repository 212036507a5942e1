//! A villager opens the doors on its path, and shuts them behind it.

use super::GoalResult;
use crate::content::property::OPEN;
use crate::sim::mobs::context::MobContext;
use crate::sim::mobs::path::is_hand_door;
use crate::space::{Aabb, BlockPos};

/// A door is opened from this many blocks, and shut from a little further.
const OPENING_RANGE: f64 = 1.4;
const SHUTTING_RANGE: f64 = 1.5;

pub fn use_doors(context: &mut MobContext) -> GoalResult {
    let position = context.body.position;
    let ahead = context.mob.navigation.steps.last().copied();
    let passed = [Some(context.body.feet()).filter(|_| ahead.is_some()), ahead].into_iter().flatten();
    let mut doors = passed.filter(|&pos| {
        is_hand_door(context.world().get(pos)) && pos.floor_center().distance(position) <= OPENING_RANGE
    });
    let next = doors.next_back();
    if let Some(door) = context.mob.routine.door.filter(|&door| next != Some(door))
        && (next.is_some() || door.floor_center().distance(position) > SHUTTING_RANGE || ahead.is_none())
        && !context.body.bounds().overlaps(Aabb::UNIT.moved(door.corner()))
    {
        set_door(context, door, false);
        context.mob.routine.door = None;
    }
    if let Some(door) = next {
        set_door(context, door, true);
        context.mob.routine.door.get_or_insert(door);
    }
    GoalResult::Pass
}

fn set_door(context: &mut MobContext, door: BlockPos, is_open: bool) {
    let state = context.world().get(door);
    if is_hand_door(state) && state.is(OPEN) != is_open {
        _ = context.sim.blocks().operate(door);
    }
}
