//! What a builder is shown before an edit is made: the selection's box, and the ghosts of a paste or a placement.

use std::sync::Arc;

use glam::IVec3;

use super::PlayerSession;
use super::edit_target::EditTarget;
use crate::content::State;
use crate::host::Host;
use crate::host::editing::{Clipboard, Selection};
use crate::sim::{Intent, PlayerAction};
use crate::space::{BlockPos, Region};
use crate::ui::Editing;

/// A preview has at most this many ghost blocks. Of a larger copy it shows an even sample.
const MAX_GHOSTS: usize = 3000;

/// A copy that follows the player's aim until it is placed.
pub(super) struct PastePreview {
    copy: Arc<Clipboard>,
    surface: Vec<(IVec3, &'static State)>,
}

impl PastePreview {
    pub fn of(copy: Arc<Clipboard>, host: &Host) -> Self {
        Self { surface: copy.surface(host.sim.content(), MAX_GHOSTS), copy }
    }
}

impl PlayerSession {
    pub fn aim(&self, host: &Host) -> EditTarget {
        EditTarget::of(host.sim.player(self.player), &host.sim.dimension_of(self.player).world, self.ui.settings().view)
    }

    /// The selection or paste that a creative player has under way, and its box.
    pub fn editing(&self, host: &Host) -> Option<(Editing, Region)> {
        if !host.sim.player(self.player).is_creative() {
            return None;
        }
        if let Some(PastePreview { copy, .. }) = &self.preview {
            let region = copy.region_at(self.aim(host).corner_for(copy.size()));
            return Some((Editing::Pasting(region.size()), region));
        }
        match host.edit_session(self.player).selection {
            Selection::None => None,
            Selection::Corner(first) => {
                let region = Region::between(first, self.aim(host).block);
                Some((Editing::Selecting(region.size()), region))
            }
            Selection::Box(region) => Some((Editing::Selected(region.size()), region)),
        }
    }

    /// The blocks that the place key would set: those of the previewed copy, or else the block in hand.
    pub fn ghosts(&self, host: &Host) -> Vec<(BlockPos, &'static State)> {
        let player = host.sim.player(self.player);
        match (&self.preview, self.editing(host)) {
            (Some(preview), Some((_, region))) => {
                preview.surface.iter().map(|&(at, state)| (region.min + at, state)).collect()
            }
            (_, Some((Editing::Selecting(_), _))) => Vec::new(),
            _ => player
                .ghost(host.sim.dimension_of(self.player), &host.sim.players)
                .map(|placement| placement.blocks)
                .unwrap_or_default(),
        }
    }

    /// Ends the preview if the player has left creative mode, and renews it if a command has changed the clipboard.
    pub fn update_preview(&mut self, host: &Host) {
        if !host.sim.player(self.player).is_creative() {
            self.preview = None;
        }
        if let Some(preview) = &mut self.preview
            && let Some(copy) = &host.edit_session(self.player).clipboard
            && !Arc::ptr_eq(copy, &preview.copy)
        {
            *preview = PastePreview::of(Arc::clone(copy), host);
        }
    }

    /// During a preview the place key pastes. Takes its presses out of `intent`, and returns whether there were any.
    pub fn take_paste_press(&self, intent: &mut Intent) -> bool {
        let is_pressed = self.preview.is_some() && intent.actions.contains(&PlayerAction::Place);
        if is_pressed {
            intent.actions.retain(|action| *action != PlayerAction::Place);
        }
        is_pressed
    }
}
