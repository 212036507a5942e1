//! A dispenser, which uses an item on the space in front of it, or throws out one that has no use there.

use glam::DVec3;

use super::dropper::DroppingBlock;
use super::shared::dispensing;
use super::{TNT_FUSE, is_fluid_source, waterlogging};
use crate::content::{Behaviour, Block, Item, ItemStack, ItemUse, Tag};
use crate::sim::blocks::{BlockContext, Notify};
use crate::sim::entities::Track;
use crate::sim::slots::{put, stow, wear};
use crate::sim::{Cart, EntityKind, Shooter};
use crate::space::{BlockPos, DimensionId, Face, Look};

/// An arrow's speed, in blocks a second.
const ARROW_SPEED: f64 = 22.0;
const ARROW_DAMAGE: u8 = 3;

pub(super) const DISPENSER: DroppingBlock = DroppingBlock { give_out: dispense };

/// What comes of the item that a dispenser has picked.
enum Outcome {
    Kept,
    Worn,
    UsedUp,
    /// The item has become this one, as a bucket does.
    Exchanged(&'static Item),
    Thrown,
}

fn dispense(context: &mut BlockContext, pos: BlockPos, slot: usize, one: ItemStack) {
    let facing = context.component_at(pos).facing;
    let outcome = use_item(context, pos.step(facing), facing, one);
    if !matches!(outcome, Outcome::Kept | Outcome::Worn) {
        dispensing::remove_one(context, pos, slot);
    }
    let slots = context.slots_mut(pos);
    let thrown = match outcome {
        Outcome::Thrown => Some(one),
        Outcome::Worn => {
            slots.get_mut(slot).and_then(wear);
            None
        }
        Outcome::Exchanged(item) if slots.get(slot) == Some(&None) => put(&mut slots[slot], ItemStack::new(item, 1)),
        Outcome::Exchanged(item) => stow(slots, ItemStack::new(item, 1)),
        Outcome::Kept | Outcome::UsedUp => None,
    };
    if let Some(stack) = thrown {
        context.eject(pos, facing, stack);
    }
}

fn use_item(context: &mut BlockContext, ahead: BlockPos, facing: Face, one: ItemStack) -> Outcome {
    let item = one.item;
    let or_kept = |has_worked: bool, outcome| if has_worked { outcome } else { Outcome::Kept };
    match (item.r#use, item.places) {
        _ if !context.world().contains(ahead) => Outcome::Kept,
        (Some(ItemUse::Ammunition), _) => shoot(context, ahead, facing, item),
        (Some(ItemUse::Scoop), _) => scoop(context, ahead, item).map_or(Outcome::Thrown, Outcome::Exchanged),
        (Some(ItemUse::Fertilize), _) => or_kept(context.fertilize(ahead), Outcome::UsedUp),
        (Some(ItemUse::Ignite), _) => or_kept(context.get(ahead).hooks().ignited(context, ahead), Outcome::Worn),
        (Some(ItemUse::Minecart), _) => put_on_rails(context, ahead, item),
        (Some(ItemUse::Launch), _) => launch(context, ahead, item),
        (_, Some(block)) if block.has(Tag::Portable) => set_down(context, ahead, facing, block, one),
        (_, Some(block)) if block.behaviour == Behaviour::Tnt => {
            let has_room = context.tnt_budget().try_prime();
            if has_room {
                context.spawn(ahead.floor_center(), EntityKind::Tnt { state: block.default_state(), fuse: TNT_FUSE });
            }
            or_kept(has_room, Outcome::UsedUp)
        }
        (_, Some(block)) => match context.content().remains(item) {
            Some(bucket) if pour(context, ahead, block) => Outcome::Exchanged(bucket),
            _ => Outcome::Thrown,
        },
        _ => Outcome::Thrown,
    }
}

fn shoot(context: &mut BlockContext, ahead: BlockPos, facing: Face, arrow: &'static Item) -> Outcome {
    let way = facing.normal().as_dvec3();
    let velocity = (way + DVec3::Y * 0.1 + context.rng().scatter() * 0.04).normalize() * ARROW_SPEED;
    let kind = EntityKind::Arrow { damage: ARROW_DAMAGE, shooter: Shooter::Dispenser, item: Some(arrow) };
    let entity = context.spawn(ahead.center() - way * 0.3, kind);
    entity.body.velocity = velocity;
    entity.look = Look::along(velocity);
    Outcome::UsedUp
}

/// Returns the full bucket, if there was anything to fill it with.
fn scoop(context: &mut BlockContext, pos: BlockPos, bucket: &'static Item) -> Option<&'static Item> {
    let (there, content) = (context.get(pos), context.content());
    let (source, left) = waterlogging::drained(there).map_or((there, content.air()), |dry| (content.water(), dry));
    let full = source.block.item().filter(|&full| content.remains(full) == Some(bucket))?;
    (!source.is_fluid() || is_fluid_source(source)).then(|| {
        context.set_block(pos, left);
        full
    })
}

/// Returns whether what the bucket held could be poured.
fn pour(context: &mut BlockContext, pos: BlockPos, block: &'static Block) -> bool {
    if block.has(Tag::Water) && context.world().dimension == DimensionId::Nether {
        return false;
    }
    let there = context.get(pos);
    let poured = match waterlogging::filled(there).filter(|_| block.has(Tag::Water)) {
        Some(wet) => wet,
        None if there.is_air() || (block.behaviour == Behaviour::Fluid && there.has(Tag::Replaceable)) => {
            block.default_state()
        }
        None => return false,
    };
    context.set_block(pos, poured);
    true
}

/// A shulker box stands upright on a floor, and else faces away from the dispenser.
fn set_down(context: &mut BlockContext, pos: BlockPos, facing: Face, block: &'static Block, one: ItemStack) -> Outcome {
    if !context.get(pos).has(Tag::Replaceable) {
        return Outcome::Kept;
    }
    let facing = if context.get(pos.below()).is_air() { facing } else { Face::Up };
    context.change(pos, block.default_state().with_facing(facing), Notify::ALL);
    context.unpack(pos, one);
    Outcome::UsedUp
}

fn put_on_rails(context: &mut BlockContext, pos: BlockPos, cart: &'static Item) -> Outcome {
    let below = Track::at(context.world(), pos.below()).filter(|_| context.get(pos).is_air());
    let Some(track) = Track::at(context.world(), pos).or(below) else { return Outcome::Thrown };
    context.spawn(track.middle(), Cart::new(cart).into());
    Outcome::UsedUp
}

fn launch(context: &mut BlockContext, pos: BlockPos, boat: &'static Item) -> Outcome {
    let is_over_water = context.get(pos).is_air() && context.get(pos.below()).is_wet();
    if !context.get(pos).is_wet() && !is_over_water {
        return Outcome::Thrown;
    }
    context.spawn(pos.floor_center(), EntityKind::Boat(boat));
    Outcome::UsedUp
}
