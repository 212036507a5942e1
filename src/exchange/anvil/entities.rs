//! The entities of a world. Mobs that the game has, dropped items and plain minecarts come to life; all others are
//! kept.

use anyhow::{Context, Result};
use fastnbt::Value;
use glam::{DVec3, IVec3};

use super::raw_nbt::RawTag;
use crate::content::{Content, Species, matches_any};
use crate::exchange::nbt::Compound;
use crate::exchange::tags::{self, EditTags};
use crate::exchange::{ExternalColumn, Omissions, cart_from_kept, entity, stack};
use crate::sim::{Entity, EntityKind, GAME_TICK, Mob};
use crate::space::{CHUNK_WIDTH, ColumnPos, Heights, Look};
use crate::world::KeptEntity;

const MAX_PER_COLUMN: usize = 4096;
/// The mobs that have trades, owners, gear or a fight of their own, which would be lost if they came to life.
const KEPT_KINDS: &str = "villager iron_golem wolf cat horse bee shulker ender_dragon end_crystal";

/// Reads a chunk of the folder `entities`.
pub fn add_from_chunk(bytes: &[u8], column: &mut ExternalColumn, content: &'static Content) -> Result<()> {
    let [data_version, list] = RawTag::root(bytes)?.pick(["DataVersion", "Entities"]);
    add_all(list, data_version.and_then(RawTag::int).unwrap_or(0), column, content);
    Ok(())
}

pub fn add_all(list: Option<RawTag>, data_version: i32, column: &mut ExternalColumn, content: &'static Content) {
    let mut listed = list.into_iter().flat_map(RawTag::elements);
    for raw in listed.by_ref().take(MAX_PER_COLUMN) {
        match read(raw, data_version, column.pos, content, &mut column.omissions) {
            Ok(entity) => column.entities.push(entity),
            Err(_) => column.omissions.note(1, "entities that are damaged or too large"),
        }
    }
    column.omissions.note(listed.count(), format!("entities beyond {MAX_PER_COLUMN} in a chunk"));
}

fn read(
    raw: RawTag,
    data_version: i32,
    column: ColumnPos,
    content: &'static Content,
    omissions: &mut Omissions,
) -> Result<Entity> {
    let tags = raw.to_tags()?;
    let corner = column.origin().offset(0, Heights::ALL.bottom(), 0);
    let position = Compound(&tags).point("Pos")?;
    let within = position.rem_euclid(DVec3::splat(CHUNK_WIDTH.into())).with_y(position.y - f64::from(corner.y));
    let size = IVec3::new(CHUNK_WIDTH, Heights::ALL.size(), CHUNK_WIDTH);
    let (block, placed) = entity::read(tags, within, size, data_version, content)?.context("it has no id")?;
    let yaw = placed.entity.yaw;
    let kind = match content.species().iter().find(|species| species.name == placed.entity.kind) {
        Some(species) => mob(species, &placed.entity)?,
        None if placed.entity.kind == "item" => {
            let tags = tags::unpack(&placed.entity.data)?.take_compound("Item").context("it has no item")?;
            let stack = stack::read(tags, placed.entity.data.data_version, content, omissions)?;
            Some(EntityKind::Item { stack: stack.context("it has no item")?, persistent: true })
        }
        None => cart_from_kept(&placed.entity, content, omissions)?.map(EntityKind::from),
    };
    let kind = kind.unwrap_or_else(|| EntityKind::Kept(Box::new(placed.entity)));
    // Far from the origin, rounding could take a position at the block's very edge into the next column.
    let position = (corner + block).corner() + placed.offset.min(DVec3::splat(1.0 - 1e-6));
    Ok(Entity { look: Look::new(yaw, 0.0), ..Entity::new(position, kind) })
}

/// `None` for a mob that a map's maker has fixed in its place, that is of [`KEPT_KINDS`], or that has a name or a
/// player's gear. It is kept as it is.
fn mob(species: &'static Species, kept: &KeptEntity) -> Result<Option<EntityKind>> {
    let tags = tags::unpack(&kept.data)?;
    let is_set = |name| Compound(&tags).int(name).is_ok_and(|flag| flag != 0);
    if is_set("NoAI")
        || matches_any(KEPT_KINDS, &kept.kind)
        || tags.contains_key("CustomName")
        || has_gear(Compound(&tags))
    {
        return Ok(None);
    }
    let mut mob = Mob::new(species);
    mob.facing = Look::new(kept.yaw, 0.0);
    mob.persistent = !species.is_hostile() || is_set("PersistenceRequired");
    if let Some(points) = tags.get("Health").and_then(Value::as_f64) {
        mob.set_health(points);
    }
    // A young animal's age is below 0, and counts up.
    let youth = Compound(&tags).int("Age").unwrap_or(0).saturating_mul(-GAME_TICK.cast_signed());
    mob.timers.youth = youth.clamp(0, u16::MAX.into()) as u16;
    Ok(Some(mob.into()))
}

/// Whether a mob has a saddle, or something that it has picked up. Minecraft marks that by a chance of dropping above 1.
fn has_gear(tags: Compound) -> bool {
    let listed = ["HandDropChances", "ArmorDropChances"].into_iter().flat_map(|name| tags.list(name));
    // From 1.21.5 on the chances are named, and a saddle is equipment.
    let named = tags.compound("drop_chances").into_iter().flat_map(|chances| chances.0.values());
    tags.int("Saddle").is_ok_and(|flag| flag != 0)
        || tags.compound("equipment").is_ok_and(|equipment| equipment.has("saddle"))
        || listed.chain(named).filter_map(Value::as_f64).any(|chance| chance > 1.0)
}
