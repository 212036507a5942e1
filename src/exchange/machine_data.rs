//! What machines need of Minecraft's block entities: a moving block, and what a comparator reads of a lectern or the like.

use fastnbt::Value;

use super::nbt::{Compound, Tags};
use super::palette::{entry_of_text, state_text, text_of_entry};
use super::stack;
use super::tags::EditTags;
use crate::content::{Content, State, plain_name};
use crate::space::Face;
use crate::world::{MovingBlock, fullness_signal};

/// Each music disc with what a comparator reads of a jukebox that holds it.
const DISCS: [(&str, u8); 21] = [
    ("13", 1),
    ("cat", 2),
    ("blocks", 3),
    ("chirp", 4),
    ("far", 5),
    ("mall", 6),
    ("mellohi", 7),
    ("stal", 8),
    ("strad", 9),
    ("lava_chicken", 9),
    ("ward", 10),
    ("tears", 10),
    ("11", 11),
    ("creator_music_box", 11),
    ("wait", 12),
    ("creator", 12),
    ("pigstep", 13),
    ("precipice", 13),
    ("otherside", 14),
    ("relic", 14),
    ("5", 15),
];
/// The directions by the number that Minecraft gives each.
pub const NUMBERED_FACES: [Face; 6] = [Face::Down, Face::Up, Face::North, Face::South, Face::West, Face::East];

/// What a comparator reads of a block that has these tags. `None` if it reads nothing of them.
pub fn comparator_signal(state: &State, tags: Compound, content: &Content) -> Option<u8> {
    let strength = match state.block.block_entity.as_deref()? {
        "chiseled_bookshelf" => tags.int("last_interacted_slot").ok()?.saturating_add(1),
        "command_block" => tags.int("SuccessCount").ok()?,
        "decorated_pot" => {
            let held = tags.compound("item").ok()?;
            let count = held.int("count").or(held.int("Count")).unwrap_or(1);
            fullness_signal(f64::from(count) / f64::from(stack::item_of(held, content)?.stack), 1).into()
        }
        "jukebox" => {
            let disc = plain_name(tags.compound("RecordItem").ok()?.text("id").ok()?);
            DISCS.iter().find(|&&(name, _)| disc.strip_prefix("music_disc_") == Some(name))?.1.into()
        }
        "lectern" => {
            let last = page_count(tags.compound("Book").ok()?) - 1;
            if last > 0 { tags.int("Page").unwrap_or(0).clamp(0, last) * 14 / last + 1 } else { 15 }
        }
        "sculk_sensor" | "calibrated_sculk_sensor" if state.value_named("sculk_sensor_phase") == Some("active") => {
            tags.int("last_vibration_frequency").ok()?
        }
        "shelf" => tags.compounds("Items").fold(0, |bits, held| bits | 1 << held.int("Slot").unwrap_or(0).clamp(0, 2)),
        _ => return None,
    };
    (strength > 0).then_some(strength.min(15) as u8)
}

fn page_count(book: Compound) -> i32 {
    let in_components = |name| book.compound("components").and_then(|all| all.compound(name));
    let text = book
        .compound("tag")
        .or_else(|_| in_components("minecraft:written_book_content"))
        .or_else(|_| in_components("minecraft:writable_book_content"));
    text.map_or(0, |text| text.list("pages").len().min(i16::MAX as usize) as i32)
}

/// `None` if the game lacks the block that is moving.
pub fn read_moving_block(tags: Compound, content: &Content) -> Option<MovingBlock> {
    let is_set = |name| tags.int(name).is_ok_and(|flag| flag != 0);
    let progress = tags.0.get("progress").and_then(Value::as_f64).unwrap_or(0.0).clamp(0.0, 1.0);
    Some(MovingBlock {
        state: content.parse_state(&text_of_entry(tags.0.get("blockState")?).ok()?).ok()?,
        is_extending: is_set("extending"),
        is_source: is_set("source"),
        steps: (progress * f64::from(MovingBlock::STEPS)) as u8,
    })
}

pub fn write_moving_block(block: &MovingBlock, stand_in: &State, tags: &mut Tags, data_version: i32) {
    tags.set("blockState", entry_of_text(&state_text(block.state, data_version), data_version));
    tags.set("facing", NUMBERED_FACES.iter().position(|&face| Some(face) == stand_in.facing()).unwrap_or(0) as i32);
    tags.set("progress", f32::from(block.steps) / f32::from(MovingBlock::STEPS));
    tags.set("extending", i8::from(block.is_extending));
    tags.set("source", i8::from(block.is_source));
}
