//! Converting Minecraft's entities to kept ones, and back.

use anyhow::Result;
use fastnbt::{IntArray, Value};
use glam::{DVec3, IVec3};

use super::machine_data::NUMBERED_FACES;
use super::nbt::{Compound, Tags};
use super::omissions::Omissions;
use super::stack;
use super::tags::{self, EditTags, compound, list};
use super::upgrade::{Subject, upgrade};
use super::versions::{self, BASELINE};
use crate::content::{Content, Item, ItemUse, is_foreign_name, is_name, matches_any, plain_name};
use crate::space::{Face, Symmetry};
use crate::world::{Hanging, KeptEntity, PlacedEntity};

/// Some programs write entities that lie outside their build. Such an entity stands at the build's edge, and this tag
/// of its kept data says how far from there the file had it.
const STRAY: &str = "tuxel:stray";
/// The tag that holds the item and the picture of what a player of this game has hung up, so that they can take it down
/// again after an import.
const OWN_HANGING: &str = "tuxel:hanging";
/// An entity that is this near to where it was imported has not moved, and only rounding says otherwise.
const ROUNDING: f64 = 1e-5;
/// The block that an entity hangs in is at most this far from its middle. A file that says otherwise has not kept it up.
const ANCHOR_REACH: f64 = 4.0;
const ANCHOR: [&str; 3] = ["TileX", "TileY", "TileZ"];
/// The ways that a painting faces, by the number that Minecraft gives each.
const PAINTING_FACINGS: [Face; 4] = [Face::South, Face::West, Face::North, Face::East];
/// The kinds that have no body to draw.
const BODILESS: &str = "marker interaction *_display area_effect_cloud experience_orb leash_knot *arrow trident \
    falling_block tnt firework_rocket *potion *fireball snowball egg ender_pearl ominous_item_spawner";

/// Reads an entity at `position` in a build of `size`. Returns the block that it is in, or `None` if it has no usable id.
pub fn read(
    mut tags: Tags,
    position: DVec3,
    size: IVec3,
    data_version: i32,
    content: &Content,
) -> Result<Option<(IVec3, PlacedEntity)>> {
    upgrade(&mut tags, Subject::Entity, data_version, BASELINE);
    let kind = plain_name(Compound(&tags).text("id").unwrap_or_default());
    if !is_name(&kind) && !is_foreign_name(&kind) {
        return Ok(None);
    }
    relocate(&mut tags, position, Symmetry::NONE);
    let block = position.floor().as_ivec3().clamp(IVec3::ZERO, size - 1);
    let is_inside = block.as_dvec3() == position.floor();
    let offset = if is_inside { position - position.floor() } else { DVec3::splat(0.5) };
    tags.remove(STRAY);
    if !is_inside {
        tags.set(STRAY, list((position - block.as_dvec3() - offset).to_array()));
    }
    let source = Compound(&tags);
    let yaw = source.list("Rotation").first().and_then(Value::as_f64).filter(|yaw| yaw.is_finite());
    let facing = facings(&kind).map(|(name, all)| all[source.int(name).unwrap_or(2) as usize % all.len()]);
    let size = size_of_kind(&kind, source, content);
    if let (Some(facing), Some(hanging)) = (facing, read_hanging(source, data_version.max(BASELINE), content)?) {
        let mut entity = KeptEntity::hung(hanging, facing, size[0]);
        entity.set_hanging(hanging);
        return Ok(Some((block, PlacedEntity::new(offset, entity))));
    }
    let entity = KeptEntity {
        symmetry: Symmetry::NONE,
        hanging: None,
        // Minecraft counts from the south.
        yaw: (yaw.unwrap_or(0.0) + 180.0).rem_euclid(360.0),
        facing,
        size,
        item: shown_item(source, content),
        signal: if source.compound("Item").is_ok() {
            source.int("ItemRotation").unwrap_or(0).rem_euclid(8) as u8 + 1
        } else {
            0
        },
        is_visible: !matches_any(BODILESS, &kind) && !source.int("Invisible").is_ok_and(|flag| flag != 0),
        kind,
        data: tags::keep(tags, data_version.max(BASELINE))?,
    };
    Ok(Some((block, PlacedEntity::new(offset, entity))))
}

fn read_hanging(tags: Compound, data_version: i32, content: &Content) -> Result<Option<Hanging>> {
    let Ok(own) = tags.compound(OWN_HANGING) else { return Ok(None) };
    let hangs = |item: &&Item| matches!(item.r#use, Some(ItemUse::Picture | ItemUse::Frame));
    let Some(item) = stack::item_of(own, content).filter(hangs) else { return Ok(None) };
    let shown = match tags.compound("Item") {
        Ok(shown) => stack::read(shown.0.clone(), data_version, content, &mut Omissions::default())?,
        Err(_) => None,
    };
    Ok(Some(Hanging { item, shown, picture: own.int("picture").unwrap_or(0) as u8 }))
}

/// For an entity that hangs, the tag that says which way it faces, and the meaning of the tag's numbers.
fn facings(kind: &str) -> Option<(&'static str, &'static [Face])> {
    match kind {
        "item_frame" | "glow_item_frame" => Some(("Facing", &NUMBERED_FACES)),
        "painting" => Some(("facing", &PAINTING_FACINGS)),
        _ => None,
    }
}

fn size_of_kind(kind: &str, tags: Compound, content: &Content) -> [f64; 2] {
    match kind {
        "painting" => {
            let variant = plain_name(tags.text("variant").unwrap_or_default());
            let size = versions::TABLE.paintings.iter().find(|(_, names)| matches_any(names, &variant));
            let mut sides = size.into_iter().flat_map(|(size, _)| size.split(' ')).filter_map(|side| side.parse().ok());
            [(); 2].map(|()| sides.next().unwrap_or(1.0))
        }
        "item_frame" | "glow_item_frame" => [0.75; 2],
        "armor_stand" => [0.5, 1.975],
        "item" | "item_display" => [0.4; 2],
        _ if matches_any("*minecart *boat *raft", kind) => [1.0, 0.7],
        _ => content
            .species()
            .iter()
            .find(|species| species.name == kind)
            .map_or([0.6, 1.4], |species| [species.width, species.height]),
    }
}

/// What a frame holds, or an armour stand has on its head.
fn shown_item(tags: Compound, content: &Content) -> Option<&'static Item> {
    let on_head = || {
        tags.compound("equipment")
            .and_then(|worn| worn.compound("head"))
            .ok()
            .or_else(|| tags.compounds("ArmorItems").nth(3))
    };
    stack::item_of(tags.compound("Item").or(tags.compound("item")).ok().or_else(on_head)?, content)
}

/// Writes an entity with its `id`, and a `Pos` near `position`. `data_version` is at least that of its data.
pub fn write(entity: &KeptEntity, position: DVec3, data_version: i32) -> Result<Tags> {
    if let Some(hanging) = entity.hanging {
        return write_hanging(entity, hanging, position, data_version);
    }
    let mut tags = tags::unpack(&entity.data)?;
    let position = position + Compound(&tags).point(STRAY).unwrap_or_default();
    tags.remove(STRAY);
    let imported = Compound(&tags).point("Pos").ok().filter(|imported| imported.abs_diff_eq(position, ROUNDING));
    relocate(&mut tags, imported.unwrap_or(position), entity.symmetry);
    if entity.symmetry != Symmetry::NONE {
        let [yaw, pitch] =
            [0, 1].map(|index| Compound(&tags).list("Rotation").get(index).and_then(Value::as_f64).unwrap_or(0.0));
        tags.set("Rotation", list([entity.symmetry.yaw(yaw).rem_euclid(360.0) as f32, pitch as f32]));
        if let (Some((name, all)), Some(facing)) = (facings(&entity.kind), entity.facing) {
            tags.set(name, all.iter().position(|&face| face == entity.symmetry.face(facing)).unwrap_or(0) as i8);
        }
    }
    upgrade(&mut tags, Subject::Entity, entity.data.data_version, data_version);
    Ok(tags)
}

/// Writes a painting or a frame that a player has hung up. A painting becomes one of Minecraft's of the same size.
fn write_hanging(entity: &KeptEntity, hanging: Hanging, position: DVec3, data_version: i32) -> Result<Tags> {
    let mut tags = Tags::new();
    tags.set("id", format!("minecraft:{}", entity.kind));
    tags.set("Pos", list(position.to_array()));
    let facing = entity.symmetry.face(entity.facing.unwrap_or(Face::South));
    if let Some((name, all)) = facings(&entity.kind) {
        tags.set(name, all.iter().position(|&face| face == facing).unwrap_or(0) as i8);
    }
    // Minecraft wants the lower block, and the one on the left as seen from in front.
    let block = (position + (facing.clockwise().normal().as_dvec3() - DVec3::Y) * 0.25).floor().as_ivec3();
    for (name, coordinate) in ANCHOR.into_iter().zip(block.to_array()) {
        tags.set(name, coordinate);
    }
    if entity.kind == "painting" {
        tags.set("variant", if entity.size[0] > 1.0 { "minecraft:match" } else { "minecraft:plant" }.to_owned());
    }
    upgrade(&mut tags, Subject::Entity, BASELINE, data_version);
    let own = [("id", hanging.item.name.as_str().into()), ("picture", i32::from(hanging.picture).into())];
    tags.set(OWN_HANGING, compound(own));
    if let Some(shown) = hanging.shown {
        tags.set("Item", Value::Compound(stack::write(shown, data_version.max(stack::since(&shown)))?));
    }
    Ok(tags)
}

/// The block that a frame or a painting hangs in.
pub fn anchor(tags: Compound) -> Option<IVec3> {
    let [x, y, z] = ANCHOR.map(|name| tags.int(name).ok());
    tags.triple("block_pos").ok().or_else(|| Some(IVec3::new(x?, y?, z?)))
}

/// Sets an entity's `Pos`, and takes along the block that it hangs in.
fn relocate(tags: &mut Tags, position: DVec3, symmetry: Symmetry) {
    let to_anchor =
        anchor(Compound(tags)).zip(Compound(tags).point("Pos").ok()).map(|(block, old)| block.as_dvec3() + 0.5 - old);
    tags.set("Pos", list(position.to_array()));
    let Some(to_anchor) = to_anchor.filter(|way| way.length() < ANCHOR_REACH) else { return };
    // Where a painting is an even number of blocks wide, Minecraft wants the block on one certain side of its middle.
    // A mirror would choose the other, so there the way along the wall stays as a turn alone would make it.
    let turn = match (symmetry.is_mirrored(), Compound(tags).int("facing")) {
        (true, Ok(facing)) => Symmetry::new(false, symmetry.quarters() + if facing % 2 == 0 { 0 } else { 2 }),
        _ => symmetry,
    };
    let block = (position + turn.offset(to_anchor)).floor().as_ivec3();
    if tags.contains_key("block_pos") {
        tags.set("block_pos", Value::IntArray(IntArray::new(block.to_array().into())));
    } else {
        for (name, coordinate) in ANCHOR.into_iter().zip(block.to_array()) {
            tags.set(name, coordinate);
        }
    }
}
