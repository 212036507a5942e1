//! The orders in which Java Edition goes through directions and through sets of positions. Machines depend on them.
//!
//! The order of block updates is that of [`Face::ALL`].

use crate::space::{BlockPos, Face};

/// The order of shape updates.
pub const SHAPE_ORDER: [Face; 6] = [Face::West, Face::East, Face::North, Face::South, Face::Down, Face::Up];
/// The order of anything else that goes through all six directions.
pub const DIRECTION_ORDER: [Face; 6] = [Face::Down, Face::Up, Face::North, Face::South, Face::West, Face::East];
/// The same for the four level ones.
pub const COMPASS_ORDER: [Face; 4] = Face::COMPASS;

/// Puts up to 12 positions, which are in the order of their insertion, in the order of a Java `HashSet` of them.
pub fn sort_as_hash_set(positions: &mut [BlockPos]) {
    positions.sort_by_key(|&pos| hash_bucket(pos));
}

/// Which of the 16 buckets of a small Java `HashSet` a position falls in.
#[inline]
pub fn hash_bucket(pos: BlockPos) -> u32 {
    let hash = pos.z.wrapping_mul(31).wrapping_add(pos.y).wrapping_mul(31).wrapping_add(pos.x).cast_unsigned();
    (hash ^ hash >> 16) % 16
}
