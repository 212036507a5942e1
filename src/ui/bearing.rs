//! The ways that the HUD points: to a goal's structure, along an eye of ender, home, and to ore.

use glam::Vec3Swizzles;

use crate::content::{Ability, Tag};
use crate::sim::{Player, Sim};
use crate::space::{BlockPos, DimensionId, Look, Region};
use crate::world::World;

/// A miner's lamp tells of ore within this many blocks.
const LAMP_REACH: i32 = 6;
/// Beyond this many blocks a distance is given in tens, and a difference in height is left out.
const NEAR: f64 = 48.0;

/// Where something is, rounded as the HUD shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bearing {
    pub label: String,
    /// The level distance, in blocks.
    pub distance: u32,
    /// Eighths of a turn clockwise from north, and from the way that the player faces.
    pub heading: usize,
    pub turn: usize,
    /// How many blocks it is above the player's feet, or 0 if it is far off.
    pub rise: i32,
}

impl Bearing {
    pub fn of(label: impl Into<String>, pos: BlockPos, player: &Player) -> Self {
        let way = pos.floor_center() - player.body.position;
        let (distance, look) = (way.xz().length(), Look::along(way.with_y(0.0)));
        Self {
            label: label.into(),
            distance: if distance > NEAR { (distance / 10.0).round() * 10.0 } else { distance.round() } as u32,
            heading: look.octant(),
            turn: Look::new(look.yaw - player.look.yaw, 0.0).octant(),
            rise: if distance > NEAR { 0 } else { pos.y - player.body.feet().y },
        }
    }

    /// The bearings that the player's own items give.
    pub fn of_items(sim: &Sim, player: &Player, world: &World) -> Vec<Self> {
        let mut bearings = Vec::new();
        if let Some(trail) = player.eye_trail.filter(|_| player.dimension == DimensionId::Overworld) {
            bearings.push(Self::of("Stronghold", trail.stronghold, player));
        }
        if player.inventory.has(Ability::Compass) {
            let home = match (player.dimension, player.home) {
                (DimensionId::Overworld, Some(bed)) => Some(("Bed", bed)),
                (DimensionId::Overworld, None) => Some(("Start", BlockPos::containing(sim.start.0))),
                _ => player.travel.last_portal.map(|portal| ("Portal", portal)),
            };
            bearings.extend(home.map(|(label, pos)| Self::of(label, pos, player)));
        }
        if player.inventory.has(Ability::Lamp) {
            bearings.extend(
                best_ore(world, player.body.feet()).map(|ore| Self::of(world.get(ore).block.label(), ore, player)),
            );
        }
        bearings
    }
}

/// The nearest block of the most valuable ore that is within the lamp's reach.
fn best_ore(world: &World, feet: BlockPos) -> Option<BlockPos> {
    let ores = Region::around(feet, LAMP_REACH).blocks().filter(|&pos| world.get(pos).has(Tag::Ore));
    ores.max_by_key(|&pos| (world.get(pos).block.experience, -(pos - feet).length_squared()))
}
