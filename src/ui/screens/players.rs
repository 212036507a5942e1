//! Who is playing, and where.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::{Behind, Context, Step, UiScreen};
use crate::config::Action;
use crate::sim::Player;
use crate::space::Look;
use crate::ui::Scene;
use crate::ui::gesture::Gesture;
use crate::ui::widgets::list::{self, List};
use crate::ui::widgets::{panel, text, theme};

#[derive(Default)]
pub struct Players {
    list: List,
}

impl UiScreen for Players {
    fn input(&mut self, gesture: &Gesture, context: &Context) -> Step {
        if gesture.action(&context.settings.keys) == Some(Action::Players) {
            return Step::Back;
        }
        self.list.input(&gesture.steering(&context.settings.keys), context.scene.others().count() + 1);
        Step::Stay
    }

    fn behind(&self, _window: Rect) -> Behind {
        Behind::World
    }

    fn draw(&mut self, buffer: &mut Buffer, context: &Context) {
        let scene = context.scene;
        let mut others: Vec<&Player> = scene.others().collect();
        others.sort_by_cached_key(|other| other.name.to_lowercase());
        let (count, legend) = (others.len() as u16 + 1, text::legend([("Esc", "close")]));
        let area = panel::draw(buffer, format!("{count} playing").as_str(), (46, count), legend);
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
    let offset = other.body.position - scene.position();
    match offset.length().round() {
        _ if other.is_dead() => "dead".into(),
        ..2.0 => "beside you".into(),
        blocks => format!("{blocks} blocks {}", text::HEADINGS[Look::along(offset).octant()]),
    }
}
