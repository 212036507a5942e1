//! The form that creates a world.

use ratatui::buffer::Buffer;
use ratatui::text::Line;

use super::world_form::{FIELD_LIMIT, field_row, form, form_width};
use super::world_rules::RuleRow;
use super::{Context, ScreenChange, UiScreen};
use crate::config::KeyName;
use crate::sim::{GameMode, Options};
use crate::ui::events::MenuInput;
use crate::ui::widgets::list::{self, List, StepDirection};
use crate::ui::widgets::text_field::TextField;
use crate::ui::{NewWorldOptions, Reply, Request, WorldEntry};
use crate::worldgen::Terrain;

const TERRAINS: [Terrain; 4] = [Terrain::Natural, Terrain::Flat, Terrain::Classic, Terrain::Void];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    Name,
    Seed,
    Mode,
    Terrain,
    Rule(RuleRow),
    Create,
}

pub struct NewWorld {
    list: List,
    rows: Vec<Row>,
    /// The name that the world gets if none is typed.
    free_name: String,
    name: TextField,
    seed: TextField,
    terrain: Terrain,
    options: Options,
    error: Option<String>,
}

impl NewWorld {
    pub fn new(existing: &[WorldEntry]) -> Self {
        let mut names = (2..).map(|number| format!("world-{number}"));
        let free_name = names.find(|name| existing.iter().all(|world| world.name != *name)).unwrap_or_default();
        let mut rows = vec![Row::Name, Row::Seed, Row::Mode, Row::Terrain];
        rows.extend(RuleRow::all().into_iter().map(Row::Rule));
        rows.push(Row::Create);
        Self {
            list: List::default(),
            rows,
            free_name,
            name: TextField::new("", FIELD_LIMIT),
            seed: TextField::new("", FIELD_LIMIT),
            terrain: Terrain::default(),
            options: Options { mob_spawning: true, ..Options::default() },
            error: None,
        }
    }

    fn create(&self) -> ScreenChange {
        let typed = |field: &TextField| {
            let text = field.text().trim().to_owned();
            if text.is_empty() { None } else { Some(text) }
        };
        let name = typed(&self.name).unwrap_or_else(|| self.free_name.clone());
        let plan = NewWorldOptions { name, seed: typed(&self.seed), terrain: self.terrain, options: self.options };
        ScreenChange::Ask(Request::CreateWorld(plan))
    }

    fn is_creative(&self) -> bool {
        self.options.mode == GameMode::Creative
    }

    fn step(&mut self, row: Row, direction: StepDirection) {
        match row {
            Row::Mode => self.options.mode = if self.is_creative() { GameMode::Survival } else { GameMode::Creative },
            Row::Terrain => {
                self.terrain = direction.cycle_among(&TERRAINS, &self.terrain);
                // A flat or void world starts without mobs, as it does from the command line.
                self.options.mob_spawning = self.terrain.has_landscape();
            }
            Row::Rule(rule) => rule.step(&mut self.options, direction),
            Row::Name | Row::Seed | Row::Create => {}
        }
    }
}

impl UiScreen for NewWorld {
    fn input(&mut self, input: &MenuInput, _: &Context) -> ScreenChange {
        let edited = match self.rows[self.list.selected] {
            Row::Name => self.name.input(input),
            Row::Seed => self.seed.input(input),
            _ => false,
        };
        if edited {
            self.error = None;
            return ScreenChange::Stay;
        }
        // Hovering must not take the focus from the field being typed in.
        let is_chosen = !matches!(input, MenuInput::Hover(_)) && self.list.input(input, self.rows.len()).is_some();
        let row = self.rows[self.list.selected];
        if *input == MenuInput::Key(KeyName::Enter) || (is_chosen && row == Row::Create) {
            return self.create();
        }
        let is_space = matches!(input, MenuInput::Type { typed: ' ', .. });
        if let Some(direction) = self.list.value_step(input, is_chosen).or(is_space.then_some(StepDirection::Next)) {
            self.step(row, direction);
        }
        ScreenChange::Stay
    }

    fn reply(&mut self, reply: &Reply) -> ScreenChange {
        ScreenChange::unless_failed(reply, &mut self.error, ScreenChange::Resume)
    }

    fn draw(&mut self, buffer: &mut Buffer, _: &Context) {
        let (selected, width) = (self.rows[self.list.selected], form_width(buffer.area));
        let line = |&row: &Row| match row {
            Row::Name => field_row("Name", &self.name, row == selected),
            Row::Seed => field_row("Seed", &self.seed, row == selected),
            Row::Mode => list::value_row("Mode", &self.options.mode.to_string(), width),
            Row::Terrain => list::value_row("Terrain", &self.terrain.to_string(), width),
            Row::Rule(rule) => rule.line(&self.options, width),
            Row::Create => Line::raw("Create and play"),
        };
        let lines = self.rows.iter().map(line).collect();
        let unnamed = format!("With no name, it is called {}.", self.free_name);
        let remark = match selected {
            Row::Name => &unnamed,
            Row::Seed => "A number or any text. The same seed gives the same land; with none, it is random.",
            Row::Mode if self.is_creative() => "Fly, and build with every block.",
            Row::Mode => "Dig for what you build with.",
            Row::Terrain => match self.terrain {
                Terrain::Natural => "Mountains, seas, forests and deep caves.",
                Terrain::Flat => "Level grass without end.",
                Terrain::Classic => "Low hills, water, woods and shallow caves.",
                Terrain::Void => "Nothing but one block to stand on.",
            },
            Row::Rule(rule) => rule.remark(&self.options),
            Row::Create => "The world that you are in is saved first.",
        };
        form(buffer, "New world", &mut self.list, lines, self.error.as_deref(), remark);
    }
}
