//! Minecraft's minecarts as the game's own, which roll, and back.

use anyhow::Result;
use glam::{DVec3, IVec3};

use super::nbt::{Compound, Tags};
use super::omissions::Omissions;
use super::palette::namespaced;
use super::tags::{self, EditTags, list};
use super::versions::BASELINE;
use super::{entity, stack};
use crate::content::{Content, ItemUse};
use crate::sim::Cart;
use crate::world::KeptEntity;

/// A cart with any of these tags is more than the game's carts can be, and so stays as it was kept.
const BEYOND_PLAIN: [&str; 5] = ["CustomName", "DisplayState", "Lock", "LootTable", "Passengers"];

/// The game's own cart for a kept entity. `None` for any entity but a plain minecart, empty or with a chest or a hopper.
pub fn cart_from_kept(kept: &KeptEntity, content: &Content, omissions: &mut Omissions) -> Result<Option<Cart>> {
    let item = content.has_item(&kept.kind).then(|| content.item(&kept.kind)).transpose()?;
    let Some(item) = item.filter(|item| item.r#use == Some(ItemUse::Minecart)) else { return Ok(None) };
    let mut tags = tags::unpack(&kept.data)?;
    if BEYOND_PLAIN.iter().any(|&name| tags.contains_key(name)) {
        return Ok(None);
    }
    let mut cart = Cart::new(item);
    cart.is_locked = Compound(&tags).int("Enabled").is_ok_and(|flag| flag == 0);
    stack::read_items(&mut tags, &mut cart.slots, kept.data.data_version, content, omissions)?;
    Ok(Some(cart))
}

/// The cart as Minecraft would have it, for an export. `yaw` is as in [`crate::space::Look`].
pub(super) fn kept_from_cart(cart: &Cart, yaw: f64, content: &Content) -> Result<Option<KeptEntity>> {
    let data_version = cart.slots.iter().flatten().map(stack::since).fold(BASELINE, i32::max);
    let mut tags = Tags::new();
    tags.set("id", namespaced(&cart.item.name, data_version));
    tags.set("Rotation", list([(yaw + 180.0).rem_euclid(360.0) as f32, 0.0]));
    if !cart.slots.is_empty() {
        tags.set("Items", stack::write_items(&cart.slots, data_version)?);
        tags.set("Enabled", i8::from(!cart.is_locked));
    }
    Ok(entity::read(tags, DVec3::ZERO, IVec3::ONE, data_version, content)?.map(|(_, placed)| placed.entity))
}
