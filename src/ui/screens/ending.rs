//! What a player sees when they first come home through the End's exit.

use ratatui::buffer::Buffer;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget};

use super::{Context, ScreenChange, UiScreen};
use crate::config::KeyName;
use crate::ui::events::MenuInput;
use crate::ui::widgets::{panel, text, theme};

const WIDTH: u16 = 60;
const STORY: [&str; 2] = [
    "You began with two empty hands and a tree. Everything since, you have dug, grown, traded for or won.",
    "The dragon is gone, and the sky over the End is quiet. Far beyond its island there are towers that nobody has \
     climbed, and in one of them, a pair of wings.",
];

pub struct EndingScreen;

impl UiScreen for EndingScreen {
    /// Takes only Enter, so that the keys the player was playing with do nothing here.
    fn input(&mut self, input: &MenuInput, _: &Context) -> ScreenChange {
        match input {
            MenuInput::Key(KeyName::Enter) | MenuInput::Click(_) => ScreenChange::Back,
            _ => ScreenChange::Stay,
        }
    }

    fn draw(&mut self, buffer: &mut Buffer, context: &Context) {
        let (player, goals) = (context.scene.player, context.scene.world.content.goals());
        let reached = goals.iter().filter(|goal| player.achieved.contains(&goal.name)).count();
        let width = WIDTH.min(buffer.area.width.saturating_sub(4));
        let mut lines = Vec::new();
        for paragraph in STORY {
            lines.extend(text::wrap(paragraph, width).into_iter().map(Line::raw).chain([Line::default()]));
        }
        let (day, level) = (context.scene.status.clock.day, player.experience.level());
        lines.extend([
            Line::styled(format!("Day {day}, level {level}, score {}", player.stats.score()), theme::KEY),
            Line::styled(format!("{reached} of {} advancements", goals.len()), theme::GOOD),
        ]);
        let area = panel::draw(buffer, "The End", (WIDTH, lines.len() as u16), text::legend(&[("Enter", "go home")]));
        Paragraph::new(lines).centered().render(area, buffer);
    }
}
