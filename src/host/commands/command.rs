//! The typed command that keys, the console and scripts all make.

use glam::DVec3;
use strum::{EnumDiscriminants, VariantArray};

use super::{CommandEffect, Selector};
use crate::content::Item;
use crate::host::FillShape;
use crate::host::editing::{BlockFilter, Mixture, Replacement};
use crate::sim::{Difficulty, EntityKind, GameMode, GameRule, TimeOfDay, Weather};
use crate::space::{BlockLine, BlockPos, DimensionId, Face, Look, Mirror, Region};

/// A command with its arguments read: `~` and the names of blocks and items are resolved. `help` lists the commands in
/// the order of the variants.
///
/// For a new variant, the compiler asks for a row in `table.rs`, and an arm in `parse.rs` and in `execute.rs`.
#[derive(Clone, Debug, PartialEq, EnumDiscriminants)]
#[strum_discriminants(name(CommandKind), derive(VariantArray), doc = "Which [`Command`] it is, without its arguments.")]
pub enum Command {
    /// Describes one command, or lists all.
    Help(Option<CommandKind>),
    Pos,
    Status,
    Inventory,
    Seed,
    List,
    Mobs,
    GetBlock(BlockPos),
    Contents(BlockPos),
    /// Looks at the block's x and z.
    Top(BlockPos),
    Count {
        region: Region,
        filter: BlockFilter,
    },
    Light(BlockPos),
    /// Looks at the block's x and z.
    Biome(BlockPos),
    Locate {
        kind: LocateKind,
        name: String,
        near: BlockPos,
    },

    Hold(&'static Item),
    Craft {
        item: &'static Item,
        times: u32,
    },
    Respawn,
    Dig(BlockPos),
    Use(BlockPos),
    Teleport(Destination),
    Give {
        item: &'static Item,
        count: u32,
    },
    Kill(Selector),
    Clear,
    GameMode(GameMode),
    Summon {
        name: &'static str,
        kind: EntityKind,
        at: DVec3,
    },
    Time(TimeChange),
    SetWorldSpawn(DVec3),
    /// With no `ticks`, the weather lasts for a random time.
    Weather {
        weather: Weather,
        ticks: Option<u32>,
    },
    Difficulty(Difficulty),
    /// Without a value, it prints the rule's.
    GameRule {
        rule: GameRule,
        value: Option<bool>,
    },
    Say(String),
    Tick(TickChange),
    Probe(ProbeChange),
    Execute {
        dimension: DimensionId,
        command: Box<Command>,
    },
    Save,

    SetBlock {
        pos: BlockPos,
        blocks: Mixture,
        replacement: Replacement,
    },
    /// Without a region, it fills the caller's selection.
    Fill {
        region: Option<Region>,
        blocks: Mixture,
        shape: FillShape,
        replacement: Replacement,
    },
    /// It copies the blocks that match `mask`, and leaves air in their places if it `moves` them.
    Clone {
        region: Region,
        to: BlockPos,
        mask: BlockFilter,
        moves: bool,
    },
    Sphere {
        center: BlockPos,
        radius: f64,
        blocks: Mixture,
    },
    /// `base` is the middle of the lowest layer.
    Cylinder {
        base: BlockPos,
        radius: f64,
        height: i32,
        blocks: Mixture,
    },
    Line {
        line: BlockLine,
        blocks: Mixture,
    },
    Select(SelectionChange),
    /// The new blocks keep the old ones' properties, but for those that were given.
    Replace {
        over: BlockFilter,
        blocks: Mixture,
    },
    Walls(Mixture),
    Stack {
        count: u32,
        direction: Face,
    },
    Move {
        distance: i32,
        direction: Face,
    },
    Copy,
    /// Turns the clipboard clockwise by so many quarter turns.
    Rotate(u32),
    /// Flips the selection where it stands if `in_place`, or if nothing has been copied. Otherwise flips the copy.
    Mirror {
        mirror: Mirror,
        in_place: bool,
    },
    Paste {
        corner: BlockPos,
        with_air: bool,
    },
    Undo,
    Redo,

    Members,
    Op(String),
    Deop(String),
    Kick {
        name: String,
        reason: Option<String>,
    },
    Ban {
        name: String,
        reason: Option<String>,
    },
    Pardon(String),
    Release(String),
}

impl Command {
    pub fn kind(&self) -> CommandKind {
        self.into()
    }

    /// Whether the command changes nothing that is saved.
    pub fn is_query(&self) -> bool {
        match self {
            Self::Execute { command, .. } => command.is_query(),
            Self::Probe(_) => true,
            Self::GameRule { value, .. } => value.is_none(),
            _ => matches!(self.kind().spec().effect, CommandEffect::Query | CommandEffect::OperatorQuery),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Destination {
    /// Without a look, the caller keeps theirs.
    Position { feet: DVec3, look: Option<Look> },
    /// The player of this name, in any letter case.
    Player(String),
}

/// The numbers are in the units of the console's clock, where a day is 24000.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TimeChange {
    SetNamed(TimeOfDay),
    Set(u32),
    Add(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SelectionChange {
    Clear,
    /// Completes a selection that has one corner, and otherwise starts a new one.
    Corner(BlockPos),
    Box(Region),
}

/// What `locate` looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LocateKind {
    Biome,
    Structure,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TickChange {
    /// Lets this many ticks pass at once.
    Pass(u32),
    Freeze(bool),
    /// Freezes the world, and has it go on by this many game ticks.
    Step(u32),
    /// Sets the game ticks in a second.
    Rate(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProbeChange {
    Show,
    Toggle(BlockPos),
    Clear,
}
