//! The line that gives an item's full name and its figures.

use ratatui::text::{Line, Span};

use crate::content::{Item, ItemStack};
use crate::ui::widgets::theme;

pub(super) fn of_item(item: &Item) -> Line<'static> {
    line(item.label(), &facts(item))
}

pub(super) fn of_stack(stack: ItemStack) -> Line<'static> {
    let mut facts = facts(stack.item);
    let uses = stack.item.durability.saturating_sub(stack.wear);
    if uses > 0 {
        facts.push(format!("{uses} uses left"));
    }
    facts.splice(..0, stack.data.map(|data| data.caption.clone()).filter(|caption| !caption.is_empty()));
    facts.extend(stack.contents().iter().flatten().map(|held| format!("{} {}", held.count, held.item.label())));
    line(format!("{} {}", stack.count, stack.item.label()), &facts)
}

fn line(name: String, facts: &[String]) -> Line<'static> {
    Line::from(vec![Span::styled(format!(" {name}  "), theme::HEADING), Span::styled(facts.join(", "), theme::DIM)])
}

/// An item's damage, armour, food and fuel values, where it has them.
pub(super) fn facts(item: &Item) -> Vec<String> {
    let mut facts = Vec::new();
    if item.damage > 1 {
        facts.push(format!("damage {}", item.damage));
    }
    if let Some(armor) = item.armor {
        facts.push(format!("armour {}", armor.points));
    }
    if item.food > 0 {
        facts.push(format!("food {}", item.food));
    }
    if item.fuel >= 1.0 {
        facts.push(format!("as fuel smelts {}", item.fuel));
    }
    facts
}
