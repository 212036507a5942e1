//! The main keys, shown to a player until they have used them.

use std::collections::BTreeSet;

use ratatui::text::Line;

use crate::config::{Action, Bindings};
use crate::ui::Scene;
use crate::ui::controls::{LOOKS, WALKS};
use crate::ui::widgets::text;

type Hint = (&'static [Action], &'static str);

/// The hints, in the order shown. They disappear once the first [`ESSENTIAL`] have all been used. A player's journal
/// saves the used hints by their words, so those must not change.
const HINTS: [Hint; 7] = [
    (&WALKS, "move"),
    (&LOOKS, "look"),
    (&[Action::Dig], "dig"),
    (&[Action::Place], "place"),
    (&[Action::Jump], "jump"),
    (&[Action::Inventory], "items"),
    (&[Action::View], "view"),
];
const VIEWER_HINTS: [Hint; 7] = [
    (&WALKS, "fly"),
    (&LOOKS, "look"),
    (&[Action::Players], "places"),
    (&[Action::Dig], "find"),
    (&[Action::Place], "open"),
    (&[Action::Map], "map"),
    (&[Action::View], "view"),
];
const ESSENTIAL: usize = 4;

#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// The words of the hints whose keys have been used.
    pub used: BTreeSet<String>,
}

impl Hints {
    pub fn note_use(&mut self, action: Action, scene: &Scene) {
        if let Some(&(_, word)) = hints(scene)[..ESSENTIAL].iter().find(|(actions, _)| actions.contains(&action)) {
            self.used.insert(word.to_owned());
        }
    }

    /// A line of as many hints as fit in `width`, or `None` once the player has used the essential keys.
    pub fn line(&self, bindings: &Bindings, scene: &Scene, width: u16) -> Option<Line<'static>> {
        let hints = hints(scene);
        if hints[..ESSENTIAL].iter().all(|&(_, word)| self.used.contains(word)) {
            return None;
        }
        let entry = |&(actions, what): &Hint| text::legend_entry(&text::keys_of_group(actions, bindings), what);
        let mut lines = (1..=hints.len()).rev().map(|count| hints[..count].iter().flat_map(entry).collect());
        lines.find(|line| text::width_of(line) <= width)
    }
}

fn hints(scene: &Scene) -> &'static [Hint] {
    if scene.viewer.is_some() { &VIEWER_HINTS } else { &HINTS }
}
