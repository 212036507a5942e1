//! Buildings that are found in the world, drawn as text.

mod building;
mod jigsaw;
mod jigsaws;
mod legend;
mod piece;
mod piece_set;
mod plan;

pub use self::building::{Structure, StructurePlacement};
pub use self::jigsaw::{JigsawStructure, StructureRing};
pub(super) use self::jigsaws::Jigsaws;
pub use self::legend::{PieceBlock, PieceContents, Replaces};
pub use self::piece::{PieceExit, PiecePlacement, StructurePiece};
pub use self::piece_set::PieceSet;

/// The symbol in a plan that leaves the world's block as it is.
const UNTOUCHED: u8 = b'-';
const AIR: u8 = b'.';
