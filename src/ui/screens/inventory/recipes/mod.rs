//! The recipe book: what can be made, what that will use, and what is missing for the rest.

mod details;
mod sources;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::frame::PageButton;
use super::search::{self, SearchField};
use super::{Context, Page, PageCommand, ScreenChange};
use crate::config::KeyName;
use crate::content::{Goal, Recipe, Station};
use crate::sim::{Craftability, CraftingPlanner, Inventory, InventoryAction};
use crate::sorting::sort_by_key;
use crate::ui::events::MenuInput;
use crate::ui::widgets::list::{self, List};
use crate::ui::widgets::{icon, panel, text, theme};
use crate::ui::{Request, hud};
use details::RecipeDetails;

/// In a narrower page the details are below the list.
const MIN_WIDTH_FOR_COLUMNS: u16 = 60;
const MAX_LIST_WIDTH: u16 = 46;
const ROWS_PER_NOTCH: isize = 3;

type RecipeRow = (&'static Recipe, Craftability);

/// What can be made with one inventory. Planning is too slow for every frame, so this is kept until the inventory
/// changes or a table comes or goes.
struct Survey {
    inventory: Inventory,
    is_at_table: bool,
    planner: CraftingPlanner,
    /// The craftability of each of the content's recipes.
    craftability: Vec<Craftability>,
}

#[derive(Default)]
pub struct RecipeBook {
    list: List,
    search: SearchField,
    /// The recipe that was crafted last, and its row. The recipe keeps that row, so that another Enter never crafts
    /// something else.
    pinned: Option<(&'static Recipe, usize)>,
    survey: Option<Survey>,
    rows: Vec<RecipeRow>,
    /// The query and the goal that `rows` are for.
    listed_for: Option<(String, Option<&'static Goal>)>,
    /// The details of the recipe that was last chosen, as of `survey`.
    details: Option<RecipeDetails>,
}

impl RecipeBook {
    /// Makes the survey and the rows again if what they follow from has changed.
    fn refresh(&mut self, context: &Context) {
        let scene = context.scene;
        let inventory = &scene.player.inventory;
        let is_at_table = scene.player.is_near_table(scene.world);
        self.survey.take_if(|survey| survey.inventory != *inventory || survey.is_at_table != is_at_table);
        let survey = self.survey.get_or_insert_with(|| {
            self.listed_for = None;
            self.details = None;
            let planner = CraftingPlanner::new(scene.world.content, inventory, is_at_table);
            Survey { inventory: inventory.clone(), is_at_table, craftability: planner.survey(), planner }
        });
        let wanted = (self.search.query(), context.goal());
        if self.listed_for.as_ref() == Some(&wanted) {
            return;
        }
        if self.listed_for.as_ref().is_some_and(|(query, _)| *query != wanted.0) {
            self.list.selected = 0;
            self.pinned = None;
        }
        let all = scene.world.content.recipes().iter().zip(survey.craftability.iter().copied());
        self.rows = ordered(all.collect(), &wanted.0, wanted.1, &scene.player.inventory);
        if let Some((recipe, place)) = self.pinned
            && let Some(row) = self.rows.iter().position(|row| row.0 == recipe)
        {
            let row = self.rows.remove(row);
            self.rows.insert(place.min(self.rows.len()), row);
        }
        self.listed_for = Some(wanted);
    }

    fn chosen_details(&mut self, context: &Context) -> Option<&RecipeDetails> {
        let &(recipe, _) = self.rows.get(self.list.selected)?;
        let planner = &self.survey.as_ref()?.planner;
        self.details.take_if(|details| details.recipe != recipe);
        Some(
            self.details
                .get_or_insert_with(|| RecipeDetails::new(recipe, planner, context.scene, &context.settings.keys)),
        )
    }
}

/// The rows that match `query`. Those that the goal asks for come first, then those nearest to being craftable.
/// Ties keep the order of the files, which starts with the basics.
fn ordered(mut rows: Vec<RecipeRow>, query: &str, goal: Option<&Goal>, inventory: &Inventory) -> Vec<RecipeRow> {
    rows.retain(|(recipe, _)| search::rank(&recipe.makes.name, query).is_some());
    sort_by_key(&mut rows, |&(recipe, craftability)| {
        let made = recipe.makes;
        let is_wanted = goal.is_some_and(|goal| goal.asks_for(made, &|items| inventory.count(items)));
        let is_next = is_wanted && craftability < Craftability::NoIngredients;
        (search::rank(&made.name, query), !is_next, craftability)
    });
    rows
}

fn row_line((recipe, craftability): RecipeRow, width: u16, plain: bool) -> Line<'static> {
    let mut name = icon::named(recipe.makes, plain);
    let note = match (craftability, recipe.station) {
        (Craftability::Ready, _) => Span::styled("ready", theme::GOOD),
        (_, Station::Furnace) => Span::styled("furnace", theme::DIM),
        (_, Station::Brewing) => Span::styled("brewing", theme::DIM),
        (_, Station::Smithing) => Span::styled("smithing", theme::DIM),
        (Craftability::NeedsStation, _) => Span::styled("table", theme::ACCENT),
        _ => Span::raw(""),
    };
    if craftability > Craftability::NeedsStation
        && let Some(label) = name.spans.last_mut()
    {
        label.style = theme::DIM.into();
    }
    text::spread(name, note.into(), width.saturating_sub(list::MARGINS))
}

impl Page for RecipeBook {
    fn title(&self, _: &Context) -> String {
        "Crafting".to_owned()
    }

    fn buttons(&self, _: &Context) -> Vec<PageButton> {
        vec![
            PageButton::new("Enter", "craft", PageCommand::Choose),
            PageButton::new("Right", "craft a stack", PageCommand::CraftStack),
        ]
    }

    fn input(&mut self, input: &MenuInput, context: &Context) -> ScreenChange {
        self.refresh(context);
        if self.search.input(input) {
            self.refresh(context);
            return ScreenChange::Stay;
        }
        if let MenuInput::Wheel(notches) = *input {
            self.list.scroll(notches * ROWS_PER_NOTCH, self.rows.len());
            return ScreenChange::Stay;
        }
        let is_chosen = self.list.input(input, self.rows.len()).is_some();
        match input {
            MenuInput::Key(KeyName::Right) => self.command(PageCommand::CraftStack, context),
            MenuInput::ShiftClick(_) if is_chosen => self.command(PageCommand::CraftStack, context),
            _ if is_chosen => self.command(PageCommand::Choose, context),
            _ => ScreenChange::Stay,
        }
    }

    fn command(&mut self, command: PageCommand, context: &Context) -> ScreenChange {
        self.refresh(context);
        let Some(details) = self.chosen_details(context) else { return ScreenChange::Stay };
        let recipe = details.recipe;
        let times = if command == PageCommand::CraftStack { details.times_for_stack.max(1) } else { 1 };
        self.pinned = Some((recipe, self.list.selected));
        self.search.finish();
        ScreenChange::Ask(Request::Do(InventoryAction::Craft { recipe, times }))
    }

    fn cancel(&mut self) -> bool {
        self.search.cancel()
    }

    fn is_typing(&self) -> bool {
        self.search.is_typing()
    }

    fn draw(&mut self, buffer: &mut Buffer, area: Rect, context: &Context) -> Rect {
        self.refresh(context);
        let spare_row = Constraint::Length(u16::from(area.height > 12));
        let [goal_row, search_row, _, body, _] =
            area.layout(&Layout::vertical([spare_row, 1.into(), spare_row, Constraint::Fill(1), spare_row]));
        if let Some(goal) = context.goal()
            && let Some(line) = hud::goal_lines(goal, context.settings, goal_row.width).first()
        {
            line.render(goal_row, buffer);
        }
        self.search.draw(buffer, search_row, context);
        let layout = if body.width >= MIN_WIDTH_FOR_COLUMNS {
            let names = Constraint::Length((body.width / 2 - 1).min(MAX_LIST_WIDTH));
            Layout::horizontal([names, Constraint::Fill(1)]).spacing(2)
        } else {
            Layout::vertical([Constraint::Fill(1); 2])
        };
        let [names, details] = body.layout(&layout);
        if self.rows.is_empty() {
            panel::note(buffer, body, None, "No recipe has that name.");
        }
        let row = |index: usize| row_line(self.rows[index], names.width, context.plain);
        self.list.draw_lazily(buffer, names, self.rows.len(), &row);
        if let Some(chosen) = self.chosen_details(context) {
            chosen.draw(buffer, details, context.plain);
        }
        area.rows().next_back().unwrap_or(area)
    }
}
