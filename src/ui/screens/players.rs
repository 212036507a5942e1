//! Who is playing, and where.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::{Background, Context, ScreenChange, UiScreen};
use crate::config::Action;
use crate::sim::Player;
use crate::sorting::sort_by_key;
use crate::space::Look;
use crate::ui::Scene;
use crate::ui::events::MenuInput;
use crate::ui::widgets::list::{self, List};
use crate::ui::widgets::{panel, text, theme};

#[derive(Default)]
pub struct PlayerList {
    list: List,
}

impl UiScreen for PlayerList {
    fn input(&mut self, input: &MenuInput, context: &Context) -> ScreenChange {
        if input.action(&context.settings.keys) == Some(Action::Players) {
            return ScreenChange::Back;
        }
        self.list.input(&input.as_navigation(&context.settings.keys), context.scene.others().count() + 1);
        ScreenChange::Stay
    }

    fn background(&self, _window: Rect) -> Background {
        Background::World
    }

    fn draw(&mut self, buffer: &mut Buffer, context: &Context) {
        let scene = context.scene;
        let mut others: Vec<&Player> = scene.others().collect();
        sort_by_key(&mut others, |other| other.name.to_lowercase());
        let count = others.len() as u16 + 1;
        let legend = text::legend(&[("Esc", "close")]);
        let area = panel::draw(buffer, &format!("{count} playing"), (46, count), legend);
        let row = |name: &str, place: String| {
            text::spread(
                name.to_owned().into(),
                Line::styled(place, theme::DIM),
                area.width.saturating_sub(list::MARGINS),
            )
        };
        let others = others.iter().map(|other| row(&other.name, whereabouts(other, scene)));
        self.list.draw(buffer, area, [row(&scene.player.name, "you".into())].into_iter().chain(others).collect());
    }
}

fn whereabouts(other: &Player, scene: &Scene) -> String {
    if other.is_dead() {
        return "dead".into();
    }
    if other.dimension != scene.player.dimension {
        return format!("in {}", other.dimension.label());
    }
    let offset = other.body.position - scene.position();
    match offset.length().round() {
        ..2.0 => "beside you".into(),
        blocks => format!("{blocks} blocks {}", text::HEADINGS[Look::along(offset).octant()]),
    }
}
