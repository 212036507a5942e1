//! The difficulty and the game rules: as rows for any form, and as a menu for the open world.

use ratatui::buffer::Buffer;
use ratatui::text::Line;
use strum::VariantArray;

use super::{Context, ScreenChange, UiScreen};
use crate::sim::{Difficulty, GameRule, Options};
use crate::ui::events::MenuInput;
use crate::ui::widgets::list::{self, List, StepDirection};
use crate::ui::widgets::{panel, text};
use crate::ui::{Reply, Request};

/// One row of a form.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RuleRow {
    Difficulty,
    Rule(GameRule),
}

impl RuleRow {
    pub fn all() -> Vec<Self> {
        [Self::Difficulty].into_iter().chain(GameRule::VARIANTS.iter().copied().map(Self::Rule)).collect()
    }

    pub fn line(self, options: &Options, width: u16) -> Line<'static> {
        let (label, value) = match self {
            Self::Difficulty => ("Difficulty", options.difficulty.to_string()),
            Self::Rule(rule) => (wording(rule).0, text::on_or_off(options.rule(rule)).to_owned()),
        };
        list::value_row(label, &value, width)
    }

    pub fn remark(self, options: &Options) -> &'static str {
        match (self, options.difficulty) {
            (Self::Rule(rule), _) => wording(rule).1,
            (Self::Difficulty, Difficulty::Peaceful) => "No monsters, and no hunger.",
            (Self::Difficulty, Difficulty::Easy) => "Monsters hurt less, and hunger leaves half of your health.",
            (Self::Difficulty, Difficulty::Normal) => "Monsters are a danger, and hunger can all but kill you.",
            (Self::Difficulty, Difficulty::Hard) => "Monsters hurt more, and hunger kills.",
        }
    }

    /// Changes the row to its next value, or to the one before.
    pub fn step(self, options: &mut Options, direction: StepDirection) {
        match self {
            Self::Rule(rule) => options.set_rule(rule, !options.rule(rule)),
            Self::Difficulty => {
                let all = [Difficulty::Peaceful, Difficulty::Easy, Difficulty::Normal, Difficulty::Hard];
                options.difficulty = direction.cycle_among(&all, &options.difficulty);
            }
        }
    }
}

/// A rule's label and description.
fn wording(rule: GameRule) -> (&'static str, &'static str) {
    match rule {
        GameRule::KeepInventory => ("Keep items at death", "When off, your items stay where you died."),
        GameRule::MobSpawning => ("Mobs appear", "When off, no new animals or monsters come by themselves."),
        GameRule::DaylightCycle => ("Day and night", "When off, the time of day stands still."),
        GameRule::FireTick => ("Fire spreads", "When on, fire burns down whatever is of wood."),
        GameRule::WeatherCycle => ("Changing weather", "When off, the weather stays as it is."),
    }
}

/// Each change takes effect at once, if the player may make it.
#[derive(Default)]
pub struct WorldRulesMenu {
    list: List,
    error: Option<String>,
}

impl UiScreen for WorldRulesMenu {
    fn input(&mut self, input: &MenuInput, context: &Context) -> ScreenChange {
        let (input, rows) = (input.as_navigation(&context.settings.keys), RuleRow::all());
        let is_chosen = self.list.input(&input, rows.len()).is_some();
        let Some(direction) = self.list.value_step(&input, is_chosen) else { return ScreenChange::Stay };
        let (row, mut options) = (rows[self.list.selected], context.scene.options);
        row.step(&mut options, direction);
        ScreenChange::Ask(match row {
            RuleRow::Difficulty => Request::SetDifficulty(options.difficulty),
            RuleRow::Rule(rule) => Request::SetRule(rule, options.rule(rule)),
        })
    }

    fn reply(&mut self, reply: &Reply) -> ScreenChange {
        ScreenChange::unless_failed(reply, &mut self.error, ScreenChange::Stay)
    }

    fn draw(&mut self, buffer: &mut Buffer, context: &Context) {
        let (rows, options) = (RuleRow::all(), &context.scene.options);
        let legend = text::legend(&[("Left Right", "change"), ("Esc", "back")]);
        let area = panel::draw(buffer, "World rules", (46, rows.len() as u16 + 3), legend);
        let [rows_area, note_area] = panel::rows_and_note(area, 2);
        self.list.draw(buffer, rows_area, rows.iter().map(|row| row.line(options, area.width)).collect());
        panel::note(buffer, note_area, self.error.as_deref(), rows[self.list.selected].remark(options));
    }
}
