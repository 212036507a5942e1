//! What a builder works with: a selection, a clipboard and an undo history.

mod clipboard;
mod fill;
mod filter;
mod history;
mod mixture;
mod paste;
mod shape;
mod step;

use std::sync::Arc;

pub use clipboard::Clipboard;
pub(super) use fill::Fill;
pub use fill::{OldBlocks, Replacement};
pub use filter::{BlockFilter, ForeignFilter};
pub use history::MAX_STEPS;
pub(super) use history::{EditKind, UndoHistory};
pub use mixture::{Mixture, MixturePart};
pub(super) use paste::{Paste, PasteTarget};
pub use shape::{EditShape, FillShape};
pub(super) use step::UndoStep;

use crate::space::{BlockPos, Region};

/// The most blocks that one command covers: 16 by 16 whole chunks.
pub const MAX_BLOCKS: u128 = 1 << 22;

/// One player's selection and clipboard, which last until the player leaves.
#[derive(Clone, Debug, Default)]
pub struct EditSession {
    pub selection: Selection,
    pub clipboard: Option<Arc<Clipboard>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Selection {
    #[default]
    None,
    Corner(BlockPos),
    Box(Region),
}

impl Selection {
    /// A corner completes a selection that has one, and otherwise starts a new one.
    pub fn with_corner(self, corner: BlockPos) -> Self {
        match self {
            Self::Corner(first) => Self::Box(Region::between(first, corner)),
            Self::None | Self::Box(_) => Self::Corner(corner),
        }
    }

    pub fn region(self) -> Option<Region> {
        match self {
            Self::None => None,
            Self::Corner(corner) => Some(Region::between(corner, corner)),
            Self::Box(region) => Some(region),
        }
    }
}
