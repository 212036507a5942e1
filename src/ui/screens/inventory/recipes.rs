//! The recipe book: what can be made, and what is missing for the rest.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::{Context, Page, ScreenChange, Search};
use crate::config::{Action, KeyName};
use crate::content::{Ingredient, Recipe, Station};
use crate::sim::InventoryAction;
use crate::ui::events::MenuInput;
use crate::ui::widgets::list::{self, List};
use crate::ui::widgets::{icon, panel, text, theme};
use crate::ui::{Request, hud};

#[derive(Default)]
pub struct RecipeBook {
    list: List,
    search: Search,
    /// The recipe that was crafted last, and its row. The recipe keeps that row, so that another Enter never crafts
    /// something else.
    pinned: Option<(&'static Recipe, usize)>,
}

/// How near the player is to being able to craft a recipe, nearest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Craftability {
    Ready,
    /// The ingredients are carried, but the recipe needs a table or a furnace.
    NeedsStation,
    /// Some of every ingredient is carried, but not enough.
    TooFew,
    /// Some of the ingredients are carried, and others not at all.
    SomeIngredients,
    /// No ingredient is carried.
    NoIngredients,
}

impl RecipeBook {
    /// The recipes that match the search. Those that the goal asks for come first, then those nearest to being
    /// craftable.
    fn rows(&self, context: &Context) -> Vec<(&'static Recipe, Craftability)> {
        let scene = context.scene;
        let inventory = &scene.player.inventory;
        let is_at_table = scene.player.is_near_table(scene.world);
        let craftability = |recipe: &Recipe| {
            let carried = recipe.needs.iter().filter(|need| inventory.count(&need.choices) > 0).count();
            if carried == 0 {
                return Craftability::NoIngredients;
            }
            if carried < recipe.needs.len() {
                return Craftability::SomeIngredients;
            }
            if inventory.affords(recipe) == 0 {
                return Craftability::TooFew;
            }
            match recipe.station {
                Station::Hand => Craftability::Ready,
                Station::Table if is_at_table => Craftability::Ready,
                Station::Table | Station::Furnace => Craftability::NeedsStation,
            }
        };
        let goal = context.goal();
        let is_wanted = |recipe: &Recipe| {
            goal.is_some_and(|goal| {
                goal.have.contains(&recipe.makes) || goal.place.is_some() && goal.place == recipe.makes.places
            })
        };
        let found = scene.world.content.recipes.iter().filter_map(|recipe| {
            let craftability = craftability(recipe);
            let is_next = is_wanted(recipe) && craftability < Craftability::NoIngredients;
            // Tools and armour matter more than the many shapes of a block.
            let is_decor = recipe.makes.places.is_some();
            Some(((self.search.rank(&recipe.makes.name)?, !is_next, craftability, is_decor), recipe))
        });
        let mut found: Vec<_> = found.collect();
        found.sort_by_key(|&(order, _)| order);
        let mut rows: Vec<_> =
            found.into_iter().map(|((_, _, craftability, _), recipe)| (recipe, craftability)).collect();
        if let Some((recipe, place)) = self.pinned
            && let Some(row) = rows.iter().position(|row| row.0 == recipe)
        {
            let row = rows.remove(row);
            rows.insert(place.min(rows.len()), row);
        }
        rows
    }

    fn craft(&mut self, recipe: &'static Recipe, times: u32) -> ScreenChange {
        self.pinned = Some((recipe, self.list.selected));
        ScreenChange::Ask(Request::Do(InventoryAction::Craft { recipe, times }))
    }
}

impl Page for RecipeBook {
    fn title(&self, _: &Context) -> String {
        "Crafting".to_owned()
    }

    fn legend(&self, _: &Context) -> Line<'static> {
        text::legend([("Enter", "craft"), ("Right", "craft a stack"), ("Esc", "close")])
    }

    fn input(&mut self, input: &MenuInput, context: &Context) -> ScreenChange {
        let rows = self.rows(context);
        if let (MenuInput::Key(KeyName::Right), Some(&(recipe, _))) = (input, rows.get(self.list.selected)) {
            let most = u32::from(recipe.makes.stack / recipe.count);
            return self.craft(recipe, context.scene.player.inventory.affords(recipe).clamp(1, most));
        }
        if input.action(&context.settings.keys) == Some(Action::Inventory) && self.search.0.is_empty() {
            return ScreenChange::Back;
        }
        if self.search.0.input(input) {
            self.list.selected = 0;
            self.pinned = None;
            return ScreenChange::Stay;
        }
        self.list.input(input, rows.len()).map_or(ScreenChange::Stay, |row| self.craft(rows[row].0, 1))
    }

    fn draw(&mut self, buffer: &mut Buffer, area: Rect, context: &Context) {
        let goal_row = Rect { height: 1, ..area };
        let has_room_for_goal = area.height > 10;
        let area = self.search.draw(buffer, area);
        if has_room_for_goal
            && let Some(goal) = context.goal()
            && let Some(line) = hud::goal_lines(goal, context.settings, goal_row.width).first()
        {
            line.render(goal_row, buffer);
        }
        let rows = self.rows(context);
        if rows.is_empty() {
            return panel::note(buffer, area, None, "No recipe has that name.");
        }
        let parts = [Constraint::Fill(4), Constraint::Fill(3)];
        let layout = if area.width >= 60 { Layout::horizontal(parts).spacing(2) } else { Layout::vertical(parts) };
        let [names, details] = area.layout(&layout);
        let lines = rows.iter().map(|&(recipe, craftability)| {
            let mut name = icon::named(recipe.makes, context.plain);
            let note = match (craftability, recipe.station) {
                (Craftability::Ready, _) => Span::styled("ready", theme::GOOD),
                (_, Station::Furnace) => Span::styled("furnace", theme::DIM),
                (Craftability::NeedsStation, _) => Span::styled("table", theme::ACCENT),
                _ => Span::raw(""),
            };
            if craftability > Craftability::NeedsStation
                && let Some(label) = name.spans.last_mut()
            {
                label.style = theme::DIM.into();
            }
            text::spread(name, note.into(), names.width.saturating_sub(list::MARGINS))
        });
        self.list.draw(buffer, names, lines.collect());
        if let Some(&(recipe, _)) = rows.get(self.list.selected) {
            Paragraph::new(describe(recipe, context)).wrap(Wrap { trim: false }).render(details, buffer);
        }
    }
}

fn describe(recipe: &'static Recipe, context: &Context) -> Vec<Line<'static>> {
    let scene = context.scene;
    let made = recipe.makes;
    let count = |items: &[_]| scene.player.inventory.count(items);
    let need = |need: &Ingredient| {
        let missing = u32::from(need.count).saturating_sub(count(&need.choices));
        let state = match missing {
            0 => Span::styled(format!(" have {}", count(&need.choices)), theme::GOOD),
            _ => Span::styled(format!(" {missing} missing"), theme::BAD),
        };
        Line::from(vec![Span::raw(format!("{} {},", need.count, need.label)), state])
    };
    let station = match recipe.station {
        Station::Hand => Line::styled("Made by hand", theme::DIM),
        Station::Table if scene.player.is_near_table(scene.world) => {
            Line::styled("At a table: one is near", theme::GOOD)
        }
        Station::Table => Line::styled("Needs a crafting table near", theme::BAD),
        Station::Furnace => Line::styled("Put it in a furnace with fuel", theme::ACCENT),
    };
    let heading = [
        Line::styled(format!("{} {}", recipe.count, made.label()), theme::HEADING),
        Line::styled(format!("You carry {}", count(&[made])), theme::DIM),
        Line::default(),
    ];
    let ending = [Line::default(), station, Line::styled(super::storage::facts(made).join(", "), theme::DIM)];
    heading.into_iter().chain(recipe.needs.iter().map(need)).chain(ending).collect()
}
