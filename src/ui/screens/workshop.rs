//! The screen of a villager, an enchanting table, an anvil, a brewing stand or a smithing table: a list of offers, and
//! what the chosen one costs and gives.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};

use super::inventory::caption;
use super::{Context, ScreenChange, UiScreen};
use crate::config::{Action, KeyName};
use crate::sim::{Counter, InventoryAction, Offer, Player, Slot, Workshop};
use crate::ui::events::MenuInput;
use crate::ui::widgets::list::{self, List, StepDirection};
use crate::ui::widgets::{icon, panel, text, theme};
use crate::ui::{Reply, Request};

const WIDTH: u16 = 92;
const HEIGHT: u16 = 22;
/// In a narrower panel the details are below the list.
const MIN_WIDTH_FOR_COLUMNS: u16 = 64;

pub struct WorkshopScreen {
    counter: Counter,
    list: List,
    /// Which of the items that have offers is shown.
    subject: usize,
    /// The row of that item's name, as it was last drawn.
    subject_row: Rect,
    /// What is to be said once the offer that has been asked for is taken.
    asked: Option<String>,
    outcome: Option<Result<String, String>>,
}

impl WorkshopScreen {
    pub fn new(counter: Counter) -> Self {
        Self { counter, list: List::default(), subject: 0, subject_row: Rect::ZERO, asked: None, outcome: None }
    }

    /// The workshop with only the offers that are shown, and the slots of all the items that have offers.
    fn survey(&mut self, context: &Context) -> Option<(Workshop, Vec<Slot>)> {
        let scene = context.scene;
        let mut workshop = Workshop::at(self.counter, scene.dimension, scene.player, scene.status.clock.day)?;
        let mut subjects: Vec<Slot> = Vec::new();
        if workshop.is_by_subject {
            subjects.extend(workshop.offers.iter().filter_map(|offer| offer.subject));
            subjects.dedup();
        }
        self.subject %= subjects.len().max(1);
        if let Some(&shown) = subjects.get(self.subject) {
            workshop.offers.retain(|offer| offer.subject == Some(shown));
        }
        Some((workshop, subjects))
    }

    fn draw_subject(&mut self, buffer: &mut Buffer, area: Rect, subjects: &[Slot], context: &Context) {
        self.subject_row = area;
        let Some(stack) = subjects.get(self.subject).and_then(|&slot| context.scene.stack_in(slot)) else {
            return;
        };
        let mut line = Line::from(Span::styled("< ", theme::KEY));
        line.extend(icon::named(stack.item, context.plain));
        line.push_span(Span::styled(" > ", theme::KEY));
        line.push_span(Span::styled(format!("{} of {}  ", self.subject + 1, subjects.len()), theme::DIM));
        line.push_span(Span::styled(caption::condition(stack).join(", "), theme::INFO));
        line.render(area, buffer);
    }
}

fn row(offer: &Offer, player: &Player, width: u16) -> Line<'static> {
    let (note, color) = match offer.refusal(player) {
        None => (Span::styled("ready", theme::GOOD), theme::TEXT),
        Some(_) if offer.obstacle.is_some() => (Span::styled("locked", theme::BORDER), theme::BORDER),
        Some(_) => (Span::raw(""), theme::DIM),
    };
    let width = width.saturating_sub(list::MARGINS);
    let title = text::shortened(&offer.title, width.saturating_sub(note.width() as u16 + 1));
    text::spread(Span::styled(title, color).into(), note.into(), width)
}

fn draw_details(buffer: &mut Buffer, area: Rect, offer: &Offer, context: &Context) {
    let (player, gives) = (context.scene.player, offer.gives);
    let [picture, words] = area.layout(&Layout::horizontal([(icon::LARGE * 2 + 1).into(), Constraint::Fill(1)]));
    icon::draw(buffer, picture, gives.item, icon::LARGE, theme::SURFACE, context.plain);
    let mut lines = Vec::new();
    let mut write = |paragraph: &str, style: Style| {
        lines.extend(text::wrap(paragraph, words.width).into_iter().map(|line| Line::styled(line, style)));
    };
    write(&format!("{} {}", gives.count, gives.item.label()), theme::HEADING);
    let facts: Vec<String> = caption::condition(gives).into_iter().chain(caption::facts(gives.item)).collect();
    write(&facts.join(", "), theme::INFO.into());
    write(&text::with_keys(&gives.item.text, &context.settings.keys), theme::TEXT.into());
    write(&offer.text, theme::TEXT.into());
    write(if area.height > 12 { "\nCosts" } else { "" }, theme::DIM.into());
    let color = |has_enough: bool| if has_enough { theme::GOOD } else { theme::BAD }.into();
    for price in &offer.price {
        let carried = player.inventory.count(&price.choices);
        write(&format!("{} {} (have {carried})", price.count, price.label), color(carried >= price.count));
    }
    if let Some(stack) = offer.sacrifice.and_then(|slot| context.scene.stack_in(slot)) {
        write(&format!("1 {}", stack.item.label()), color(true));
    }
    if offer.levels > 0 && !player.is_creative() {
        let (level, unit) = (player.experience.level(), if offer.levels == 1 { "level" } else { "levels" });
        write(&format!("{} {unit} (have {level})", offer.levels), color(level >= offer.levels));
    }
    write(offer.obstacle.as_deref().unwrap_or_default(), theme::ACCENT.into());
    Paragraph::new(lines).render(words, buffer);
}

impl UiScreen for WorkshopScreen {
    fn input(&mut self, input: &MenuInput, context: &Context) -> ScreenChange {
        let Some((workshop, subjects)) = self.survey(context) else { return ScreenChange::Back };
        let direction = match input.as_navigation(&context.settings.keys) {
            _ if input.action(&context.settings.keys) == Some(Action::Inventory) => return ScreenChange::Back,
            MenuInput::Click(at) if self.subject_row.contains(at) && at.x < self.subject_row.x + 2 => {
                StepDirection::Previous
            }
            MenuInput::Click(at) if self.subject_row.contains(at) => StepDirection::Next,
            MenuInput::Key(KeyName::Left) => StepDirection::Previous,
            MenuInput::Key(KeyName::Right) => StepDirection::Next,
            input => {
                let before = self.list.selected;
                let chosen = self.list.input(&input, workshop.offers.len());
                if self.list.selected != before {
                    self.outcome = None;
                }
                let Some(row) = chosen else { return ScreenChange::Stay };
                let offer = workshop.offers[row].clone();
                self.asked = Some(match workshop.is_by_subject {
                    true => format!("Done: {}", offer.title),
                    false => format!("You got {} {}", offer.gives.count, offer.gives.item.label()),
                });
                return ScreenChange::Ask(Request::Do(InventoryAction::Accept(self.counter, Box::new(offer))));
            }
        };
        if subjects.len() > 1 {
            self.subject = direction.cycle(self.subject, subjects.len());
            self.list.selected = 0;
            self.outcome = None;
        }
        ScreenChange::Stay
    }

    fn reply(&mut self, reply: &Reply) -> ScreenChange {
        self.outcome = self.asked.take().map(|done| reply.error().map_or(Ok(done), |cause| Err(cause.to_owned())));
        ScreenChange::Stay
    }

    fn draw(&mut self, buffer: &mut Buffer, context: &Context) {
        let Some((workshop, subjects)) = self.survey(context) else {
            let area = panel::draw(buffer, "", (30, 1), text::legend(&[("Esc", "close")]));
            return panel::note(buffer, area, None, "There is nothing here any more.");
        };
        let legend = match subjects.len() {
            0 | 1 => text::legend(&[("Enter", "take"), ("Esc", "close")]),
            _ => text::legend(&[("Enter", "take"), ("Left/Right", "other item"), ("Esc", "close")]),
        };
        let area = panel::draw(buffer, &workshop.title, (WIDTH, HEIGHT), legend);
        let gap = Constraint::Length(u16::from(area.height > 14));
        let subject_height = Constraint::Length(u16::from(!subjects.is_empty()));
        let [standing, _, subject, body, note] =
            area.layout(&Layout::vertical([1.into(), gap, subject_height, Constraint::Fill(1), 1.into()]));
        let level = Line::styled(format!("Level {}", context.scene.player.experience.level()), theme::GOOD);
        let room = standing.width.saturating_sub(text::width_of(&level) + 1);
        let words = Span::styled(text::shortened(&workshop.standing, room), theme::DIM);
        text::spread(words.into(), level, standing.width).render(standing, buffer);
        if workshop.offers.is_empty() {
            return panel::note(buffer, body, None, workshop.advice);
        }
        self.draw_subject(buffer, subject, &subjects, context);
        let layout = match body.width >= MIN_WIDTH_FOR_COLUMNS {
            true => Layout::horizontal([Constraint::Fill(11), Constraint::Fill(9)]).spacing(1),
            false => Layout::vertical([Constraint::Fill(1); 2]),
        };
        let body = Rect { y: body.y + u16::from(!subjects.is_empty() && area.height > 14), ..body }.intersection(body);
        let [names, details] = body.layout(&layout);
        let rows = workshop.offers.iter().map(|offer| row(offer, context.scene.player, names.width));
        self.list.draw(buffer, names, rows.collect());
        if let Some(offer) = workshop.offers.get(self.list.selected) {
            draw_details(buffer, details, offer, context);
        }
        match &self.outcome {
            Some(Ok(done)) => Line::styled(done.as_str(), theme::GOOD).render(note, buffer),
            Some(Err(cause)) => panel::note(buffer, note, Some(cause), ""),
            None => {}
        }
    }
}
