//! Which record a row of the world file holds.

use std::fmt;

use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::space::{CHUNK_WIDTH, ColumnPos, DimensionId, WORLD_EDGE};

/// Every table has the columns `name` and `data`. A variant's name is its table's name in the file, so a variant that
/// is renamed must keep the old name with `serialize`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Table {
    World,
    Chunks,
    #[strum(serialize = "residents")]
    ChunkEntities,
    Players,
    Histories,
    Edits,
    Packs,
    Regions,
    Journals,
}

impl Table {
    /// The first save format that has this table.
    pub fn since(self) -> i32 {
        match self {
            Self::World | Self::Chunks | Self::ChunkEntities | Self::Players | Self::Histories | Self::Edits => 1,
            Self::Packs | Self::Regions | Self::Journals => 2,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum RecordKey {
    Origin,
    Level,
    Members,
    /// A second copy of `Members`, since nobody can join the world if that record is lost.
    SpareMembers,
    PackList,
    Chunk(DimensionId, ColumnPos),
    ChunkEntities(DimensionId, ColumnPos),
    Player(String),
    History(String),
    Journal(String),
    /// A part of one step of a player's undo history, by the player's name and the row's number.
    Edit(String, u64),
    Pack(u64),
    /// The era of a region, by the region's x and z, counted in regions.
    Region(DimensionId, i32, i32),
}

impl RecordKey {
    pub(super) fn row(&self) -> (Table, String) {
        let column = |dimension: DimensionId, pos: ColumnPos| match dimension {
            DimensionId::Overworld => pos.to_string(),
            other => format!("{pos} {other}"),
        };
        match self {
            Self::Origin => (Table::World, "origin".into()),
            Self::Level => (Table::World, "level".into()),
            Self::Members => (Table::World, "members".into()),
            Self::SpareMembers => (Table::World, "spare members".into()),
            Self::PackList => (Table::World, "packs".into()),
            Self::Pack(number) => (Table::Packs, number.to_string()),
            &Self::Region(dimension, x, z) => (Table::Regions, column(dimension, ColumnPos::new(x, z))),
            &Self::Chunk(dimension, pos) => (Table::Chunks, column(dimension, pos)),
            &Self::ChunkEntities(dimension, pos) => (Table::ChunkEntities, column(dimension, pos)),
            Self::Player(name) => (Table::Players, name.clone()),
            Self::Journal(name) => (Table::Journals, name.clone()),
            Self::History(name) => (Table::Histories, name.clone()),
            Self::Edit(name, number) => (Table::Edits, format!("{number} {name}")),
        }
    }

    /// The key of the row `name` in the table of that name, or `None` if no record has such a row.
    pub fn parse(table: &str, name: &str) -> Option<Self> {
        Self::of_row(table.parse().ok()?, name)
    }

    pub(super) fn of_row(table: Table, name: &str) -> Option<Self> {
        let chunk = || {
            let mut words = name.split(' ');
            let pos = column_at(words.next()?.parse().ok()?, words.next()?.parse().ok()?)?;
            Some((words.next().map_or(Ok(DimensionId::Overworld), str::parse).ok()?, pos))
        };
        let key = match table {
            Table::World if name == "origin" => Self::Origin,
            Table::World if name == "members" => Self::Members,
            Table::World if name == "spare members" => Self::SpareMembers,
            Table::World if name == "packs" => Self::PackList,
            Table::World => Self::Level,
            Table::Packs => Self::Pack(name.parse().ok()?),
            Table::Regions => chunk().map(|(dimension, pos)| Self::Region(dimension, pos.x, pos.z))?,
            Table::Chunks => chunk().map(|(dimension, pos)| Self::Chunk(dimension, pos))?,
            Table::ChunkEntities => chunk().map(|(dimension, pos)| Self::ChunkEntities(dimension, pos))?,
            Table::Players => Self::Player(name.to_owned()),
            Table::Journals => Self::Journal(name.to_owned()),
            Table::Histories => Self::History(name.to_owned()),
            Table::Edits => {
                let (number, player) = name.split_once(' ')?;
                Self::Edit(player.to_owned(), number.parse().ok()?)
            }
        };
        (key.row().1 == name).then_some(key)
    }
}

/// The column at `x` and `z`, or `None` so far past the world's edge that its blocks would have no coordinates.
pub(super) fn column_at(x: i32, z: i32) -> Option<ColumnPos> {
    let furthest = (WORLD_EDGE / CHUNK_WIDTH + 1024).unsigned_abs();
    (x.unsigned_abs().max(z.unsigned_abs()) <= furthest).then_some(ColumnPos::new(x, z))
}

/// Describes the record in a player's words, for error messages.
impl fmt::Display for RecordKey {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let place = |dimension: DimensionId| match dimension {
            DimensionId::Overworld => String::new(),
            other => format!(" of {}", other.label()),
        };
        let chunk = |dimension: DimensionId, pos: ColumnPos| {
            format!("chunk {pos}{} (from x {} z {})", place(dimension), pos.origin().x, pos.origin().z)
        };
        match self {
            Self::Origin => f.write_str("the record of its seed"),
            Self::Level => f.write_str("the record of its time and options"),
            Self::Members => f.write_str("the record of who has joined over SSH"),
            Self::SpareMembers => f.write_str("the spare record of who has joined over SSH"),
            Self::PackList => f.write_str("the list of its packs"),
            Self::Pack(number) => write!(f, "its copy of pack number {number}"),
            &Self::Region(dimension, x, z) => {
                write!(f, "the record of which packs made the land in region {x} {z}{}", place(dimension))
            }
            &Self::Chunk(dimension, pos) => f.write_str(&chunk(dimension, pos)),
            &Self::ChunkEntities(dimension, pos) => write!(f, "the record of what moves in {}", chunk(dimension, pos)),
            Self::Player(name) => write!(f, "the record of the player {name:?}"),
            Self::Journal(name) => write!(f, "the record of what {name:?} has found"),
            Self::History(name) => write!(f, "the undo history of {name:?}"),
            Self::Edit(name, number) => write!(f, "step {number} in the undo history of {name:?}"),
        }
    }
}
