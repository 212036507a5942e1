//! What a player sees when they die.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout};
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget};

use super::{Context, ScreenChange, UiScreen};
use crate::sim::{InventoryAction, PlayerStats};
use crate::space::{DimensionId, GlobalPos};
use crate::ui::Request;
use crate::ui::events::MenuInput;
use crate::ui::widgets::list::List;
use crate::ui::widgets::{panel, text, theme};

const CHOICES: [&str; 2] = ["Play on", "Save and quit"];

#[derive(Default)]
pub struct DeathScreen {
    list: List,
}

impl UiScreen for DeathScreen {
    /// Takes only the list's own keys, so that the keys the player was playing with do nothing here.
    fn input(&mut self, input: &MenuInput, _: &Context) -> ScreenChange {
        match self.list.input(input, CHOICES.len()) {
            Some(0) => ScreenChange::Finish(Request::Do(InventoryAction::Respawn)),
            Some(_) => ScreenChange::Ask(Request::Quit),
            None => ScreenChange::Stay,
        }
    }

    fn escape(&mut self) -> ScreenChange {
        ScreenChange::Open(Box::<super::Menu>::default())
    }

    fn draw(&mut self, buffer: &mut Buffer, context: &Context) {
        let player = context.scene.player;
        let PlayerStats { dug, placed, crafted, slain, .. } = player.stats;
        let items = match player.grave {
            Some(GlobalPos { dimension, pos }) if player.inventory.stacks().next().is_none() => match dimension {
                DimensionId::Overworld => format!("Your items lie at {pos}, marked on the map"),
                other => format!("Your items lie at {pos} in {}", other.label()),
            },
            _ => "You have lost nothing".to_owned(),
        };
        let lines = vec![
            Line::styled(format!("Killed by {}", player.killed_by.as_deref().unwrap_or_default()), theme::BAD),
            Line::styled(format!("Score {}", player.stats.score()), theme::KEY),
            Line::raw(format!("Lived {} min, slew {slain}", player.stats.minutes())),
            Line::raw(format!("Dug {dug}, placed {placed}, crafted {crafted}")),
            Line::styled(items, theme::DIM),
        ];
        let area = panel::draw(buffer, "You died", (52, 8), text::legend(&[("Enter", "choose")]));
        let [story, choices] = area.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(2)]));
        Paragraph::new(lines).centered().render(story, buffer);
        self.list.draw(buffer, choices.centered_horizontally(Constraint::Length(20)), CHOICES.map(Line::raw).into());
    }
}
