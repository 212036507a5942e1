//! The rules of each block [`Behaviour`], one file for each. `docs/architecture.md` has a recipe for adding one.

mod battery;
mod bed;
mod button;
mod chest;
mod comparator;
mod crop;
mod door;
mod farmland;
mod fence;
mod fluid;
mod furnace;
mod grass;
mod hatch;
mod inert;
mod lamp;
mod leaves;
mod lever;
mod piston;
mod piston_head;
mod plate;
mod redstone_torch;
mod repeater;
mod sapling;
mod shared;
mod sign;
mod slab;
mod stairs;
mod stalk;
mod target;
mod tnt;
mod wire;

pub(super) use fluid::{current, is_fluid_source};
pub use tnt::TNT_FUSE;

use super::blocks::Hooks;
use crate::content::Behaviour;

#[inline]
pub(super) fn hooks(behaviour: Behaviour) -> &'static dyn Hooks {
    match behaviour {
        Behaviour::Battery => &battery::Battery,
        Behaviour::Bed => &bed::Bed,
        Behaviour::Button => &button::Button,
        Behaviour::Chest => &chest::Chest,
        Behaviour::Comparator => &comparator::Comparator,
        Behaviour::Crop => &crop::Crop,
        Behaviour::Door => &door::Door,
        Behaviour::Farmland => &farmland::Farmland,
        Behaviour::Fence => &fence::Fence,
        Behaviour::Fluid => &fluid::Fluid,
        Behaviour::Furnace => &furnace::Furnace,
        Behaviour::Grass => &grass::Grass,
        Behaviour::Hatch => &hatch::Hatch,
        Behaviour::Inert => &inert::Inert,
        Behaviour::Lamp => &lamp::Lamp,
        Behaviour::Leaves => &leaves::Leaves,
        Behaviour::Lever => &lever::Lever,
        Behaviour::Piston => &piston::Piston,
        Behaviour::PistonHead => &piston_head::PistonHead,
        Behaviour::Plate => &plate::Plate,
        Behaviour::RedstoneTorch => &redstone_torch::RedstoneTorch,
        Behaviour::Repeater => &repeater::Repeater,
        Behaviour::Sapling => &sapling::Sapling,
        Behaviour::Sign => &sign::Sign,
        Behaviour::Slab => &slab::Slab,
        Behaviour::Stairs => &stairs::Stairs,
        Behaviour::Stalk => &stalk::Stalk,
        Behaviour::Target => &target::Target,
        Behaviour::Tnt => &tnt::Tnt,
        Behaviour::Wire => &wire::Wire,
    }
}
