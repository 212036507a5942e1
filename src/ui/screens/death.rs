//! What a player sees when they die.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout};
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget};

use super::{Context, Step, UiScreen};
use crate::sim::{InventoryAction, PlayerStats};
use crate::ui::Request;
use crate::ui::gesture::Gesture;
use crate::ui::widgets::list::List;
use crate::ui::widgets::{panel, text, theme};

const CHOICES: [&str; 2] = ["Play on", "Save and quit"];

#[derive(Default)]
pub struct Death {
    list: List,
}

impl UiScreen for Death {
    /// The keys that were being played with do nothing here.
    fn input(&mut self, gesture: &Gesture, _: &Context) -> Step {
        match self.list.input(gesture, CHOICES.len()) {
            Some(0) => Step::Finish(Request::Do(InventoryAction::Respawn)),
            Some(_) => Step::Ask(Request::Quit),
            None => Step::Stay,
        }
    }

    fn escape(&mut self) -> Step {
        Step::Open(Box::<super::Menu>::default())
    }

    fn draw(&mut self, buffer: &mut Buffer, context: &Context) {
        let player = context.scene.player;
        let PlayerStats { dug, placed, crafted, slain, .. } = player.stats;
        let items = match player.grave.filter(|_| player.inventory.stacks().next().is_none()) {
            Some(at) => format!("Your items lie at {at}, marked on the map"),
            None => "You have lost nothing".to_owned(),
        };
        let lines = vec![
            Line::styled(format!("Killed by {}", player.killed_by.as_deref().unwrap_or_default()), theme::BAD),
            Line::styled(format!("Score {}", player.stats.score()), theme::KEY),
            Line::raw(format!("Lived {} min, slew {slain}", player.stats.minutes())),
            Line::raw(format!("Dug {dug}, placed {placed}, crafted {crafted}")),
            Line::styled(items, theme::DIM),
        ];
        let area = panel::draw(buffer, "You died", (52, 8), text::legend([("Enter", "choose")]));
        let [story, choices] = area.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(2)]));
        Paragraph::new(lines).centered().render(story, buffer);
        self.list.draw(buffer, choices.centered_horizontally(Constraint::Length(20)), CHOICES.map(Line::raw).into());
    }
}
