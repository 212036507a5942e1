//! The recipe book: what can be made, and what is missing for the rest.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::{Context, Page, Search, Step};
use crate::config::{Action, KeyName};
use crate::content::{Ingredient, Recipe, Station};
use crate::sim::InventoryAction;
use crate::ui::gesture::Gesture;
use crate::ui::widgets::list::{self, List};
use crate::ui::widgets::{icon, panel, text, theme};
use crate::ui::{Request, hud};

#[derive(Default)]
pub struct Recipes {
    list: List,
    search: Search,
    /// What was made last, and its row. It stays there, so that Enter again never makes something else.
    pinned: Option<(&'static Recipe, usize)>,
}

/// How near a recipe is to being possible, nearest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Prospect {
    Ready,
    /// All that it lacks is a table or a furnace.
    Elsewhere,
    /// Some of every ingredient is carried.
    Short,
    Started,
    Distant,
}

impl Recipes {
    /// What the goal asks for comes first, and then what is nearest to being possible.
    fn rows(&self, context: &Context) -> Vec<(&'static Recipe, Prospect)> {
        let scene = context.scene;
        let (inventory, is_at_table) = (&scene.player.inventory, scene.player.is_near_table(scene.world));
        let prospect = |recipe: &Recipe| {
            let carried = recipe.needs.iter().filter(|need| inventory.count(&need.choices) > 0).count();
            match recipe.station {
                _ if carried == 0 => Prospect::Distant,
                _ if carried < recipe.needs.len() => Prospect::Started,
                _ if inventory.affords(recipe) == 0 => Prospect::Short,
                Station::Hand => Prospect::Ready,
                Station::Table if is_at_table => Prospect::Ready,
                Station::Table | Station::Furnace => Prospect::Elsewhere,
            }
        };
        let goal = context.goal();
        let is_wanted = |recipe: &Recipe| {
            goal.is_some_and(|goal| {
                goal.have.contains(&recipe.makes) || goal.place.is_some() && goal.place == recipe.makes.places
            })
        };
        let found = scene.world.content.recipes.iter().filter_map(|recipe| {
            let prospect = prospect(recipe);
            let is_next = is_wanted(recipe) && prospect < Prospect::Distant;
            // Tools and armour matter more than the many shapes of a block.
            let is_decor = recipe.makes.places.is_some();
            Some(((self.search.rank(&recipe.makes.name)?, !is_next, prospect, is_decor), recipe))
        });
        let mut found: Vec<_> = found.collect();
        found.sort_by_key(|&(order, _)| order);
        let mut rows: Vec<_> = found.into_iter().map(|((_, _, prospect, _), recipe)| (recipe, prospect)).collect();
        if let Some((recipe, place)) = self.pinned
            && let Some(row) = rows.iter().position(|row| row.0 == recipe)
        {
            let row = rows.remove(row);
            rows.insert(place.min(rows.len()), row);
        }
        rows
    }

    fn craft(&mut self, recipe: &'static Recipe, times: u32) -> Step {
        self.pinned = Some((recipe, self.list.selected));
        Step::Ask(Request::Do(InventoryAction::Craft { recipe, times }))
    }
}

impl Page for Recipes {
    fn title(&self, _: &Context) -> String {
        "Crafting".to_owned()
    }

    fn legend(&self, _: &Context) -> Line<'static> {
        text::legend([("Enter", "craft"), ("Right", "craft a stack"), ("Esc", "close")])
    }

    fn input(&mut self, gesture: &Gesture, context: &Context) -> Step {
        let rows = self.rows(context);
        if let (Gesture::Key(KeyName::Right), Some(&(recipe, _))) = (gesture, rows.get(self.list.selected)) {
            let most = u32::from(recipe.makes.stack / recipe.count);
            return self.craft(recipe, context.scene.player.inventory.affords(recipe).clamp(1, most));
        }
        if gesture.action(&context.settings.keys) == Some(Action::Inventory) && self.search.0.is_empty() {
            return Step::Back;
        }
        if self.search.0.input(gesture) {
            (self.list.selected, self.pinned) = (0, None);
            return Step::Stay;
        }
        self.list.input(gesture, rows.len()).map_or(Step::Stay, |row| self.craft(rows[row].0, 1))
    }

    fn draw(&mut self, buffer: &mut Buffer, area: Rect, context: &Context) {
        let goal =
            context.goal().filter(|_| area.height > 10).map(|goal| hud::goal_lines(goal, context.settings, area.width));
        let (goal_row, area, rows) = (area.rows().next(), self.search.draw(buffer, area), self.rows(context));
        if let Some((line, row)) = goal.iter().flatten().zip(goal_row).next() {
            line.render(row, buffer);
        }
        if rows.is_empty() {
            return panel::note(buffer, area, None, "No recipe has that name.");
        }
        let parts = [Constraint::Fill(4), Constraint::Fill(3)];
        let layout = if area.width >= 60 { Layout::horizontal(parts).spacing(2) } else { Layout::vertical(parts) };
        let [names, details] = area.layout(&layout);
        let lines = rows.iter().map(|&(recipe, prospect)| {
            let mut name = icon::named(recipe.makes, context.plain);
            let note = match (prospect, recipe.station) {
                (Prospect::Ready, _) => Span::styled("ready", theme::GOOD),
                (_, Station::Furnace) => Span::styled("furnace", theme::DIM),
                (Prospect::Elsewhere, _) => Span::styled("table", theme::ACCENT),
                _ => Span::raw(""),
            };
            if prospect > Prospect::Elsewhere {
                name.spans.last_mut().into_iter().for_each(|label| label.style = theme::DIM.into());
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
    let (scene, made) = (context.scene, recipe.makes);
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
