//! The line that gives an item's full name and its figures.

use ratatui::text::{Line, Span};

use crate::config::Bindings;
use crate::content::{Item, ItemStack};
use crate::ui::widgets::{text, theme};

pub(super) fn of_item(item: &Item) -> Line<'static> {
    line(item.label(), &facts(item))
}

/// Leaves out the last facts, where they do not fit in `width` columns.
pub(super) fn of_stack(stack: ItemStack, keys: &Bindings, width: u16) -> Line<'static> {
    let mut facts: Vec<String> = stack.data.map(|data| data.caption.clone()).into_iter().collect();
    facts.push(stack.enchantment_labels());
    facts.extend(self::facts(stack.item));
    facts.extend(uses_left(stack));
    facts.extend(stack.contents().iter().flatten().map(|held| format!("{} {}", held.count, held.item.label())));
    facts.push(text::with_keys(&stack.item.text, keys));
    facts.retain(|fact| !fact.is_empty());
    let name = format!("{} {}", stack.count, stack.item.label());
    while facts.len() > 1 && line(name.clone(), &facts).width() > width.into() {
        facts.pop();
    }
    line(name, &facts)
}

/// A stack's enchantments and the uses that it has left.
pub fn condition(stack: ItemStack) -> Vec<String> {
    stack.enchantments().iter().map(|&(enchantment, level)| enchantment.label(level)).chain(uses_left(stack)).collect()
}

fn uses_left(stack: ItemStack) -> Option<String> {
    let uses = stack.item.durability.saturating_sub(stack.wear);
    (uses > 0).then(|| format!("{uses} uses left"))
}

fn line(name: String, facts: &[String]) -> Line<'static> {
    Line::from(vec![Span::styled(format!(" {name}  "), theme::HEADING), Span::styled(facts.join(", "), theme::DIM)])
}

/// An item's damage, armour, food, effects and fuel value, where it has them.
pub fn facts(item: &Item) -> Vec<String> {
    let mut facts = Vec::new();
    if item.damage > 1 {
        facts.push(format!("damage {}", item.damage));
    }
    if let Some(armor) = item.armor.filter(|armor| armor.points > 0) {
        facts.push(format!("armour {}", armor.points));
    }
    if item.food > 0 {
        facts.push(format!("food {}", item.food));
    }
    facts.extend(item.effects.iter().map(|dose| dose.label()));
    if item.fuel >= 1.0 {
        facts.push(format!("as fuel smelts {}", item.fuel));
    }
    facts
}
