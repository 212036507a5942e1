//! What the recipe book says of the chosen recipe: what crafting it will use and leave, or else what is missing.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Color;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};

use super::sources;
use crate::config::Bindings;
use crate::content::{Ingredient, Item, ItemStack, Recipe, Station, Tag};
use crate::sim::{CraftingPlan, CraftingPlanner};
use crate::ui::Scene;
use crate::ui::screens::inventory::caption;
use crate::ui::widgets::{icon, slot, text, theme};

/// The columns of the headings, such as `Left over`, with the gap after them.
const HEADING_WIDTH: u16 = 11;
const MIN_HEIGHT_FOR_HEADER: u16 = 10;
const MIN_HEIGHT_FOR_PICTURE: u16 = 28;
/// The measures of the picture's slots, and of the arrow between them.
const SLOT_HEIGHT: u16 = icon::HUGE + 1;
const SLOT_PITCH: u16 = 15;
const ARROW_WIDTH: u16 = 4;
/// The most alternatives to an ingredient that are named.
const MAX_ALTERNATIVES: usize = 4;

/// Entries under one heading, each in its colour. An entry that starts with spaces keeps them on each of its lines.
struct Section {
    heading: &'static str,
    entries: Vec<(String, Color)>,
}

pub(super) struct RecipeDetails {
    pub recipe: &'static Recipe,
    /// How many times the recipe can be followed, up to a stack of what it makes.
    pub times_for_stack: u32,
    /// How many of what the recipe makes are carried.
    carried: u32,
    /// What crafting once uses or, if that cannot be done, the recipe's ingredients.
    inputs: Vec<ItemStack>,
    /// The sections, the most needed first.
    sections: Vec<Section>,
}

impl RecipeDetails {
    pub fn new(recipe: &'static Recipe, planner: &CraftingPlanner, scene: &Scene, keys: &Bindings) -> Self {
        let plan = planner.plan(recipe, 1);
        let stack = planner.plan(recipe, (recipe.makes.stack / recipe.count).into());
        let is_craftable = plan.times > 0 && recipe.station.is_crafting();
        let mut sections = Vec::new();
        if plan.times == 0 {
            sections.push(missing(recipe, planner, scene));
        }
        sections.push(station(recipe, &plan, scene));
        if is_craftable {
            sections.extend(outcome(&plan, scene));
        }
        sections.push(ingredients(recipe));
        let use_of = Some(text::with_keys(&recipe.makes.text, keys)).filter(|words| !words.is_empty());
        sections
            .push(Section { heading: "Use", entries: use_of.map(|words| (words, theme::TEXT)).into_iter().collect() });
        if is_craftable && stack.times > 1 {
            let used: Vec<String> = stack.used.iter().map(|&(item, count)| counted(item, count)).collect();
            let entry = format!("{} from {}", stack.times * u32::from(recipe.count), used.join(", "));
            sections.push(Section { heading: "A stack", entries: vec![(entry, theme::DIM)] });
        }
        sections.retain(|section| !section.entries.is_empty());
        let inputs = if is_craftable {
            plan.used.iter().flat_map(|&(item, count)| ItemStack::split_up(item, count)).collect()
        } else {
            recipe.needs.iter().map(|need| ItemStack::new(need.choices[0], need.count)).collect()
        };
        let carried = scene.player.inventory.count(&[recipe.makes]);
        Self { recipe, times_for_stack: stack.times, carried, inputs, sections }
    }

    /// Draws the sections and, above them where there is room, the name and a picture of the recipe.
    pub fn draw(&self, buffer: &mut Buffer, area: Rect, plain: bool) {
        let has_picture = !plain && area.height >= MIN_HEIGHT_FOR_PICTURE && self.picture_width() <= area.width.into();
        let header_height = if area.height >= MIN_HEIGHT_FOR_HEADER { icon::LARGE + 1 } else { 0 };
        let picture_height = if has_picture { SLOT_HEIGHT + 1 } else { 0 };
        let [header, picture, body] =
            area.layout(&Layout::vertical([header_height.into(), picture_height.into(), Constraint::Fill(1)]));
        self.draw_header(buffer, header, plain);
        if has_picture {
            self.draw_picture(buffer, picture);
        }
        let sections: Vec<_> = self.sections.iter().map(|section| section.lines(body.width)).collect();
        let has_gaps = sections.iter().map(|lines| lines.len() + 1).sum::<usize>() <= usize::from(body.height) + 1;
        let lines = if has_gaps { sections.join(&Line::default()) } else { sections.concat() };
        Paragraph::new(lines).render(body, buffer);
    }

    fn draw_header(&self, buffer: &mut Buffer, area: Rect, plain: bool) {
        let made = self.recipe.makes;
        let [picture, words] = area.layout(&Layout::horizontal([(icon::LARGE * 2 + 2).into(), Constraint::Fill(1)]));
        icon::draw(buffer, picture, made, icon::LARGE, theme::SURFACE, plain);
        let mut facts = caption::facts(made);
        facts.insert(0, format!("You carry {}", self.carried));
        // Only whole facts are shown.
        while facts.len() > 1 && facts.join(", ").len() > words.width.into() {
            facts.pop();
        }
        let lines = vec![
            Line::styled(counted(made, self.recipe.count.into()), theme::HEADING),
            Line::styled(facts.join(", "), theme::DIM),
        ];
        Paragraph::new(lines).render(words, buffer);
    }

    fn picture_width(&self) -> usize {
        (self.inputs.len() + 1) * usize::from(SLOT_PITCH) + usize::from(ARROW_WIDTH)
    }

    /// Draws the inputs, an arrow and what they make, as slots.
    fn draw_picture(&self, buffer: &mut Buffer, area: Rect) {
        let place = |x| Rect::new(x, area.y, SLOT_PITCH - 1, SLOT_HEIGHT);
        let mut x = area.x;
        for &stack in &self.inputs {
            slot::draw(buffer, place(x), Some(stack), false, false);
            x += SLOT_PITCH;
        }
        text::put(buffer, x, area.y + SLOT_HEIGHT / 2, &Line::styled(" → ", theme::KEY), theme::PANEL);
        let made = ItemStack::new(self.recipe.makes, self.recipe.count);
        slot::draw(buffer, place(x + ARROW_WIDTH), Some(made), false, false);
    }
}

impl Section {
    fn lines(&self, width: u16) -> Vec<Line<'static>> {
        let mut lines = Vec::new();
        for (entry, color) in &self.entries {
            let words = entry.trim_start();
            let indent = &entry[..entry.len() - words.len()];
            for part in text::wrap(words, width.saturating_sub(HEADING_WIDTH + indent.len() as u16)) {
                let heading = if lines.is_empty() { self.heading } else { "" };
                let heading = Span::styled(format!("{heading:0$}{indent}", HEADING_WIDTH.into()), theme::DIM);
                lines.push(Line::from(vec![heading, Span::styled(part, *color)]));
            }
        }
        lines
    }
}

fn counted(item: &Item, count: u32) -> String {
    format!("{count} {}", item.label())
}

/// What a plan uses, makes on the way and leaves.
fn outcome(plan: &CraftingPlan, scene: &Scene) -> [Section; 3] {
    let used = plan.used.iter().map(|&(item, count)| {
        (format!("{count} of your {}", counted(item, scene.player.inventory.count(&[item]))), theme::GOOD)
    });
    let left_over = plan.left_over.iter().map(|&(item, count)| (counted(item, count), theme::TEXT));
    let steps =
        plan.steps.iter().map(|&(step, times)| (counted(step.makes, times * u32::from(step.count)), theme::DIM));
    [
        Section { heading: "Uses", entries: used.collect() },
        Section { heading: "Left over", entries: left_over.collect() },
        Section { heading: "By way of", entries: steps.collect() },
    ]
}

/// The ingredients that can be neither taken from the inventory nor crafted, each with a way to get it.
fn missing(recipe: &'static Recipe, planner: &CraftingPlanner, scene: &Scene) -> Section {
    let mut entries = Vec::new();
    for (need, count) in recipe.needs.iter().zip(planner.shortfall(recipe, 1)) {
        if count > 0 {
            entries.push((format!("{count} {}", need.label), theme::BAD));
            let source = sources::describe(need, recipe.makes, scene.world.content);
            entries.extend(source.map(|source| (format!("  {source}"), theme::TEXT)));
        }
    }
    Section { heading: "Missing", entries }
}

/// The furnace or the crafting table that is needed, unless a table is near.
fn station(recipe: &Recipe, plan: &CraftingPlan, scene: &Scene) -> Section {
    let lacks_table = plan.lacks_table && (plan.times > 0 || recipe.station == Station::Table);
    let is_table = |item: &Item| item.places.is_some_and(|block| block.has(Tag::Workbench));
    let entry = if recipe.station == Station::Furnace {
        Some("a furnace with fuel")
    } else if !recipe.station.is_crafting() {
        Some(recipe.station.label())
    } else if lacks_table && scene.player.inventory.stacks().any(|stack| is_table(stack.item)) {
        Some("your crafting table put down")
    } else {
        lacks_table.then_some("a crafting table near")
    };
    Section { heading: "Needs", entries: entry.map(|entry| (entry.to_owned(), theme::ACCENT)).into_iter().collect() }
}

fn ingredients(recipe: &Recipe) -> Section {
    let mut entries = Vec::new();
    for need in &recipe.needs {
        entries.push((format!("{} {}", need.count, need.label), theme::TEXT));
        entries.extend(alternatives(need).map(|others| (format!("  or {others}"), theme::DIM)));
    }
    Section { heading: "Recipe", entries }
}

/// The items that serve as an ingredient although its label does not name them.
fn alternatives(need: &Ingredient) -> Option<String> {
    let others: Vec<_> = need.choices.iter().filter(|&&item| need.usual.is_some_and(|usual| usual != item)).collect();
    let named: Vec<String> = others.iter().take(MAX_ALTERNATIVES).map(|item| item.label()).collect();
    match others.len() - named.len() {
        0 => (!named.is_empty()).then(|| named.join(", ")),
        more => Some(format!("{} and {more} more", named.join(", "))),
    }
}
