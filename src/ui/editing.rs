//! The editing keys of creative mode: the requests that they make, and their line on the HUD.

use glam::I64Vec3;
use ratatui::text::{Line, Span};

use super::widgets::{text, theme};
use crate::config::{Action, Bindings};

/// What an editing key asks for. Each edit acts on the targeted block, the item in hand, the selection or the copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    Corner,
    /// Ends the preview of a paste or, if there is none, the selection.
    Cancel,
    Fill,
    Replace,
    Copy,
    /// Shows or hides the preview of a paste. The place key then pastes.
    Paste,
    Rotate,
    Pick,
    Undo,
    Redo,
}

impl Edit {
    pub(super) fn of(action: Action) -> Option<Self> {
        Some(match action {
            Action::Corner => Self::Corner,
            Action::Deselect => Self::Cancel,
            Action::Fill => Self::Fill,
            Action::Replace => Self::Replace,
            Action::Copy => Self::Copy,
            Action::Paste => Self::Paste,
            Action::Rotate => Self::Rotate,
            Action::Pick => Self::Pick,
            Action::Undo => Self::Undo,
            Action::Redo => Self::Redo,
            _ => return None,
        })
    }
}

/// The selection or paste that is under way, with the size of its box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Editing {
    Selecting(I64Vec3),
    Selected(I64Vec3),
    Pasting(I64Vec3),
}

impl Editing {
    /// The HUD's line for this state: a badge, and the keys that can be pressed next.
    pub(super) fn line(self, bindings: &Bindings) -> Line<'static> {
        use Action::{Copy, Corner, Deselect, Fill, Place, Replace, Rotate};
        let (name, size, keys): (_, _, &[_]) = match self {
            Self::Selecting(size) => ("Selecting", size, &[(Corner, "other corner"), (Deselect, "cancel")]),
            Self::Selected(size) => {
                ("Selected", size, &[(Fill, "fill"), (Replace, "replace"), (Copy, "copy"), (Deselect, "done")])
            }
            Self::Pasting(size) => ("Pasting", size, &[(Place, "place"), (Rotate, "rotate"), (Deselect, "cancel")]),
        };
        let badge = Span::styled(format!(" {name} {}x{}x{} ", size.x, size.y, size.z), theme::badge(theme::ACCENT));
        let legend = keys.iter().flat_map(|&(action, what)| text::legend_entry(&text::keys_of(action, bindings), what));
        [badge].into_iter().chain(legend).collect()
    }
}
