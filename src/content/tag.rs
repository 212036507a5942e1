//! The traits of blocks that rules ask about.

use serde::Deserialize;

/// A trait of a block. Rules ask about tags, never about a block's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tag {
    /// The block falls when there is nothing under it.
    Falls,
    /// Another block can be placed in this block's position.
    Replaceable,
    Climbable,
    Soil,
    Sandy,
    Tilled,
    /// The block keeps nearby leaves from decaying.
    Log,
    Water,
    Lava,
    /// The block hurts whatever touches it.
    Prickly,
    Slippery,
    /// The block allows the recipes that need a crafting table.
    Workbench,
    /// A piston that pulls.
    Sticky,
    /// No piston moves the block.
    Immovable,
    /// The block does not carry redstone power, although it is a full opaque cube.
    Insulating,
    /// The block carries redstone power, although it can be seen through.
    Conducting,
    /// A button that stays down for longer, or a plate that items press.
    Wooden,
    /// A door or hatch that only redstone opens.
    Locked,
    /// No explosion breaks the block.
    Blastproof,
    /// The block always holds water, as kelp does, and can be placed only in water.
    Submerged,
    /// Fluids do not wash the block away, although it is not solid.
    Watertight,
    /// A part of machines: the creative picker lists it with circuits, and its glyph stands out from above.
    Mechanism,
    /// A container that keeps its contents as an item.
    Portable,
    /// The block throws back what falls on it, and throws off what a piston pushes it into.
    Bouncy,
    /// The block takes along what stands on it when a piston moves it sideways.
    Clinging,
    /// The block burns whoever is in it, or stands on it without sneaking. With a `lit` property it does so only if lit.
    Hot,
    /// A fire on the block never goes out.
    Everburning,
    /// The block can be a part of a nether portal's frame.
    PortalFrame,
    /// The block lets an enchanting table nearby offer more.
    Bookshelf,
    /// Fortune multiplies the block's drops, and a miner's lamp tells of it.
    Ore,
}
