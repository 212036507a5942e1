//! The settings menu. Each change takes effect at once.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use strum::VariantArray;

use super::keys::KeysMenu;
use super::{Background, Context, ScreenChange, UiScreen};
use crate::config::{Change, Domain, Setting, Value};
use crate::ui::events::MenuInput;
use crate::ui::widgets::list::{self, List, StepDirection};
use crate::ui::widgets::{panel, text};
use crate::ui::{Reply, Request};

/// One row for each setting, and a last one that leads to the keys.
#[derive(Default)]
pub struct SettingsMenu {
    list: List,
    error: Option<String>,
}

impl UiScreen for SettingsMenu {
    fn input(&mut self, input: &MenuInput, context: &Context) -> ScreenChange {
        let input = input.as_navigation(&context.settings.keys);
        let chosen = self.list.input(&input, Setting::VARIANTS.len() + 1).is_some();
        let Some(&setting) = Setting::VARIANTS.get(self.list.selected) else {
            return if chosen { ScreenChange::Open(Box::<KeysMenu>::default()) } else { ScreenChange::Stay };
        };
        let Some(direction) = self.list.value_step(&input, chosen) else { return ScreenChange::Stay };
        let value = neighbour(context.settings.get(setting), setting.domain(), direction);
        ScreenChange::Ask(Request::Configure(Change::Setting(setting, value)))
    }

    fn reply(&mut self, reply: &Reply) -> ScreenChange {
        self.error = reply.error().map(str::to_owned);
        ScreenChange::Stay
    }

    fn background(&self, _window: Rect) -> Background {
        Background::World
    }

    fn draw(&mut self, buffer: &mut Buffer, context: &Context) {
        let legend = text::legend(&[("Left Right", "change"), ("Esc", "back")]);
        let area = panel::draw(buffer, "Settings", (46, Setting::VARIANTS.len() as u16 + 4), legend);
        let [rows_area, note_area] = panel::rows_and_note(area, 2);
        let row = |&setting: &Setting| {
            let Wording { label, unit, .. } = wording(setting);
            let value = match context.settings.get(setting) {
                Value::Number(number) => format!("{number}{unit}"),
                Value::Switch(on) => text::on_or_off(on).to_owned(),
                Value::Choice(name) => name,
            };
            list::value_row(label, &value, area.width)
        };
        self.list.draw(buffer, rows_area, Setting::VARIANTS.iter().map(row).chain([Line::raw("Keys...")]).collect());
        let remark = Setting::VARIANTS
            .get(self.list.selected)
            .map_or("Choose what each key does.", |&setting| wording(setting).remark);
        panel::note(buffer, note_area, self.error.as_deref(), remark);
    }
}

/// The value beside `value`. Numbers stop at their limits, and choices wrap round.
fn neighbour(value: Value, domain: Domain, direction: StepDirection) -> Value {
    match (value, domain) {
        (Value::Number(number), Domain::Number { min, max, step }) => {
            let steps = match direction {
                StepDirection::Previous => number.div_ceil(step).saturating_sub(1),
                StepDirection::Next => number / step + 1,
            };
            Value::Number((steps * step).clamp(min, max))
        }
        (Value::Choice(name), Domain::Choice(names)) => Value::Choice(direction.cycle_among(&names, &name)),
        (value, _) => Value::Switch(value == Value::Switch(false)),
    }
}

struct Wording {
    label: &'static str,
    unit: &'static str,
    remark: &'static str,
}

fn wording(setting: Setting) -> Wording {
    let (label, unit, remark) = match setting {
        Setting::View => ("View", "", "Through your own eyes, or as tiles from above. The game starts in this one."),
        Setting::FieldOfView => ("Field of view", " degrees", "How much you see from top to bottom."),
        Setting::Distance => ("View distance", " blocks", "Seeing further takes more time and memory."),
        Setting::Horizon => ("Horizon", " blocks", "How far you see the land in outline, beyond the view distance."),
        Setting::Effects => {
            ("Effects", "", "Medium has no reflections, low no shadows. Auto takes the most that runs smoothly.")
        }
        Setting::Brightness => {
            ("Brightness", "%", "How much you see in caves and at night. Monsters still appear in the dark.")
        }
        Setting::Fps => ("Frame rate", " a second", "The most frames that are drawn. A slow link gets fewer."),
        Setting::Glyphs => ("Glyphs", "", "What the picture is drawn with. Auto takes the best this terminal has."),
        Setting::Colors => ("Colours", "", "How many colours are used. Auto takes the most this terminal has."),
        Setting::TurnSpeed => ("Turning speed", " deg/s", "How fast a held look key turns you."),
        Setting::Mouse => ("Mouse", "", "When off, the mouse selects text as it usually does."),
        Setting::MouseLook => {
            ("Mouse look", "", "Edges: the pointer aims, and turns you at an edge. Free: every movement turns you.")
        }
        Setting::Sensitivity => ("Mouse sensitivity", "%", "How fast the mouse turns the view."),
        Setting::AutoTool => {
            ("Best tool", "", "Digs with the best tool that you carry, and spares one that is about to break.")
        }
        Setting::Minimap => ("Small map", "", "Keeps a map of your surroundings in the corner."),
        Setting::Hints => ("Key hints", "", "Names the main keys until you have used them."),
        Setting::Goals => ("Goals", "", "Shows what to try next, where the game has a goal for you."),
        Setting::Volume => ("Volume", "%", "How loud all sound is. It plays only on the machine that runs the game."),
        Setting::Music => ("Music", "%", "How loud the music is, which plays now and then."),
        Setting::Mute => ("Mute", "", "Silences the game, and keeps the volume for later."),
        Setting::Captions => {
            ("Captions", "", "Say what is heard, and on which side. Auto shows them to remote players.")
        }
        Setting::Bell => ("Bell", "", "Rings the terminal's bell for chat and for errors."),
        Setting::PauseOnFocusLoss => ("Pause when away", "", "Pauses a solo game when its window loses the focus."),
    };
    Wording { label, unit, remark }
}
