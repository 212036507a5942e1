//! What the HUD says of a part of a circuit, beside its name.

use crate::content::Behaviour;
use crate::space::BlockPos;
use crate::world::{BlockEntity, World};

/// Its setting and its output. `None` for a block that has neither.
pub fn reading(world: &World, pos: BlockPos) -> Option<String> {
    let state = world.get(pos);
    let is_on = |flag| if state.flag(flag) { "on" } else { "off" };
    Some(match state.behaviour() {
        Behaviour::Wire | Behaviour::Target => format!("power {}", state.number("power")),
        Behaviour::RedstoneTorch | Behaviour::Lamp => is_on("lit").to_owned(),
        Behaviour::Lever | Behaviour::Button | Behaviour::Plate => is_on("powered").to_owned(),
        Behaviour::Repeater => {
            let lock = if state.flag("locked") { "locked " } else { "" };
            format!("delay {}, {lock}{}", state.number("delay"), is_on("powered"))
        }
        Behaviour::Comparator => match world.block_entity(pos) {
            Some(BlockEntity::Signal(power)) if state.flag("powered") => {
                format!("{}, power {power}", state.word("mode")?)
            }
            _ => format!("{}, {}", state.word("mode")?, is_on("powered")),
        },
        _ => return None,
    })
}
