//! The rules of each block [`Behaviour`], one file for each. `docs/architecture.md` has a recipe for adding one.

mod battery;
mod bed;
mod button;
mod cave_vine;
mod chest;
mod cluster;
mod comparator;
mod crop;
mod door;
mod dripstone;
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
mod lichen;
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
mod tall_plant;
mod target;
mod tnt;
pub(super) mod waterlogging;
mod wire;

pub(super) use fluid::{current, is_fluid_source};
pub use tnt::TNT_FUSE;

use super::blocks::Hooks;
use crate::content::Behaviour;

#[inline]
pub(super) fn hooks(behaviour: Behaviour) -> &'static dyn Hooks {
    match behaviour {
        Behaviour::Battery => &battery::BatteryBlock,
        Behaviour::Bed => &bed::BedBlock,
        Behaviour::Button => &button::ButtonBlock,
        Behaviour::CaveVine => &cave_vine::CaveVineBlock,
        Behaviour::Chest => &chest::ChestBlock,
        Behaviour::Cluster => &cluster::ClusterBlock,
        Behaviour::Comparator => &comparator::ComparatorBlock,
        Behaviour::Crop => &crop::CropBlock,
        Behaviour::Door => &door::DoorBlock,
        Behaviour::Dripstone => &dripstone::DripstoneBlock,
        Behaviour::Farmland => &farmland::FarmlandBlock,
        Behaviour::Fence => &fence::FenceBlock,
        Behaviour::Fluid => &fluid::FluidBlock,
        Behaviour::Furnace => &furnace::FurnaceBlock,
        Behaviour::Grass => &grass::GrassBlock,
        Behaviour::Hatch => &hatch::HatchBlock,
        Behaviour::Inert => &inert::InertBlock,
        Behaviour::Lamp => &lamp::LampBlock,
        Behaviour::Leaves => &leaves::LeavesBlock,
        Behaviour::Lever => &lever::LeverBlock,
        Behaviour::Lichen => &lichen::LichenBlock,
        Behaviour::Piston => &piston::PistonBlock,
        Behaviour::PistonHead => &piston_head::PistonHeadBlock,
        Behaviour::Plate => &plate::PlateBlock,
        Behaviour::RedstoneTorch => &redstone_torch::RedstoneTorchBlock,
        Behaviour::Repeater => &repeater::RepeaterBlock,
        Behaviour::Sapling => &sapling::SaplingBlock,
        Behaviour::Sign => &sign::SignBlock,
        Behaviour::Slab => &slab::SlabBlock,
        Behaviour::Stairs => &stairs::StairsBlock,
        Behaviour::Stalk => &stalk::StalkBlock,
        Behaviour::TallPlant => &tall_plant::TallPlantBlock,
        Behaviour::Target => &target::TargetBlock,
        Behaviour::Tnt => &tnt::TntBlock,
        Behaviour::Wire => &wire::WireBlock,
    }
}
