//! The rules of each block [`Behaviour`], one file for each. `docs/architecture.md` has a recipe for adding one.

mod battery;
mod bed;
mod beehive;
mod bulb;
mod button;
mod cake;
mod campfire;
mod cave_vine;
mod chest;
mod cluster;
mod comparator;
mod crafter;
mod crop;
mod daylight_detector;
mod dispenser;
mod door;
mod dripstone;
mod dropper;
mod farmland;
mod fence;
mod fire;
mod flower_pot;
mod fluid;
mod furnace;
mod grass;
mod hatch;
mod hopper;
mod inert;
mod lamp;
mod leaves;
mod lever;
mod lichen;
mod note_block;
mod observer;
mod piston;
mod plate;
mod portal;
mod rail;
mod redstone_torch;
mod repeater;
mod sapling;
mod shared;
mod sign;
mod slab;
mod spawner;
mod stairs;
mod stalk;
mod tall_plant;
mod target;
mod tnt;
mod tripwire;
pub(super) mod waterlogging;
mod wire;

pub(super) use beehive::FULL_HIVE;
pub(super) use cake::bite_cake;
pub use crafter::crafter_recipe;
pub(super) use fire::light_fire;
pub(super) use fluid::{current, is_fluid_source};
pub use piston::sliding_state;
pub(super) use rail::{RailEnd, rail_ends};
pub use tnt::TNT_FUSE;

use super::blocks::Hooks;
use crate::content::Behaviour;

#[inline]
pub(super) fn hooks(behaviour: Behaviour) -> &'static dyn Hooks {
    match behaviour {
        Behaviour::Battery => &battery::BatteryBlock,
        Behaviour::Bed => &bed::BedBlock,
        Behaviour::Beehive => &beehive::BeehiveBlock,
        Behaviour::Cake => &cake::CakeBlock,
        Behaviour::Campfire => &campfire::CampfireBlock,
        Behaviour::Bulb => &bulb::BulbBlock,
        Behaviour::Button => &button::ButtonBlock,
        Behaviour::CaveVine => &cave_vine::CaveVineBlock,
        Behaviour::Chest | Behaviour::TrappedChest => &chest::ChestBlock,
        Behaviour::Cluster => &cluster::ClusterBlock,
        Behaviour::Comparator => &comparator::ComparatorBlock,
        Behaviour::Crafter => &crafter::CrafterBlock,
        Behaviour::Crop => &crop::CropBlock,
        Behaviour::DaylightDetector => &daylight_detector::DaylightDetectorBlock,
        Behaviour::Dispenser => &dispenser::DISPENSER,
        Behaviour::Door => &door::DoorBlock,
        Behaviour::Dripstone => &dripstone::DripstoneBlock,
        Behaviour::Dropper => &dropper::DROPPER,
        Behaviour::EndGateway | Behaviour::EndPortal => &portal::EndPortalBlock,
        Behaviour::EndPortalFrame => &portal::EndPortalFrameBlock,
        Behaviour::Farmland => &farmland::FarmlandBlock,
        Behaviour::Fence => &fence::FenceBlock,
        Behaviour::Fire => &fire::FireBlock,
        Behaviour::FlowerPot => &flower_pot::FlowerPotBlock,
        Behaviour::Fluid => &fluid::FluidBlock,
        Behaviour::Furnace => &furnace::FurnaceBlock,
        Behaviour::Grass => &grass::GrassBlock,
        Behaviour::Hatch => &hatch::HatchBlock,
        Behaviour::Hopper => &hopper::HopperBlock,
        Behaviour::Inert => &inert::InertBlock,
        Behaviour::Lamp => &lamp::LampBlock,
        Behaviour::Leaves => &leaves::LeavesBlock,
        Behaviour::Lever => &lever::LeverBlock,
        Behaviour::Lichen => &lichen::LichenBlock,
        Behaviour::MovingPiston => &piston::MovingPistonBlock,
        Behaviour::NetherPortal => &portal::NetherPortalBlock,
        Behaviour::NoteBlock => &note_block::NoteBlock,
        Behaviour::Observer => &observer::ObserverBlock,
        Behaviour::Piston => &piston::PistonBlock,
        Behaviour::PistonHead => &piston::PistonHeadBlock,
        Behaviour::Plate | Behaviour::WeightedPlate => &plate::PlateBlock,
        Behaviour::Rail | Behaviour::PoweredRail | Behaviour::ActivatorRail | Behaviour::DetectorRail => {
            &rail::RailBlock
        }
        Behaviour::RedstoneTorch => &redstone_torch::RedstoneTorchBlock,
        Behaviour::Repeater => &repeater::RepeaterBlock,
        Behaviour::Sapling => &sapling::SaplingBlock,
        Behaviour::Sign => &sign::SignBlock,
        Behaviour::Slab => &slab::SlabBlock,
        Behaviour::Spawner => &spawner::SpawnerBlock,
        Behaviour::Stairs => &stairs::StairsBlock,
        Behaviour::Stalk => &stalk::StalkBlock,
        Behaviour::TallPlant => &tall_plant::TallPlantBlock,
        Behaviour::Target => &target::TargetBlock,
        Behaviour::Tnt => &tnt::TntBlock,
        Behaviour::Tripwire => &tripwire::TripwireBlock,
        Behaviour::TripwireHook => &tripwire::TripwireHookBlock,
        Behaviour::Wire => &wire::WireBlock,
    }
}
