//! One slot of the hotbar, the inventory or a container.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::short_label::short_label;
use super::{icon, text, theme};
use crate::content::ItemStack;

/// Draws a slot: the icon, and the count or the wear. A slot of several rows has the item's name in its last row.
pub fn draw(buffer: &mut Buffer, place: Rect, stack: Option<ItemStack>, selected: bool, plain: bool) {
    let place = place.intersection(buffer.area);
    let background = if selected { theme::RAISED } else { theme::SUNKEN };
    text::fill(buffer, place, theme::PANEL.bg(background));
    let size = icon_size(place.height);
    if let Some(stack) = stack {
        let indent = if place.width >= 7 {
            place.width.div_ceil(2).saturating_sub(size).min(place.width.saturating_sub(size * 2 + 2)).max(1)
        } else {
            1
        };
        let area = Rect { x: place.x + indent, width: place.width.saturating_sub(indent), ..place };
        icon::draw(buffer, area, stack.item, size, background, plain);
        if place.width >= 5
            && let Some(amount) = amount(stack)
        {
            Line::from(amount).right_aligned().render(Rect { y: place.y + size - 1, height: 1, ..place }, buffer);
        }
    }
    if place.height > 1 {
        let name = stack.map_or_else(String::new, |stack| short_label(stack.item, place.width.into()));
        let name = Span::styled(
            format!("{name:^0$}", place.width.into()),
            match stack {
                _ if selected => theme::SELECTED,
                Some(stack) if !stack.enchantments().is_empty() => Style::new().fg(theme::ENCHANTED).bg(theme::RIM),
                _ => Style::new().bg(theme::RIM),
            },
        );
        name.render(Rect { y: place.bottom() - 1, height: 1, ..place }, buffer);
    }
}

/// Draws a stack that the pointer carries, just to the right of the pointer. `slot_height` is that of the slots around.
pub fn draw_dragged(buffer: &mut Buffer, pointer: Position, stack: ItemStack, slot_height: u16, plain: bool) {
    let size = icon_size(slot_height).min(icon::LARGE);
    let amount = amount(stack).map(Line::from).unwrap_or_default();
    let width = size * 2 + 2 + text::width_of(&amount);
    let place = Rect::new(pointer.x.saturating_add(1), pointer.y, width, size).clamp(buffer.area);
    text::fill(buffer, place, theme::PANEL.bg(theme::LIFTED));
    let inside = place.inner(Margin::new(1, 0));
    icon::draw(buffer, inside, stack.item, size, theme::LIFTED, plain);
    amount.right_aligned().render(Rect { y: place.bottom().saturating_sub(1), height: 1, ..place }, buffer);
}

/// The largest icon that leaves a slot of `height` rows a row for the name.
fn icon_size(height: u16) -> u16 {
    [icon::HUGE, icon::LARGE].into_iter().find(|&size| size < height).unwrap_or(icon::SMALL)
}

/// The size of a stack or, for a worn item, a bar of its remaining durability.
fn amount(stack: ItemStack) -> Option<Span<'static>> {
    if stack.wear == 0 {
        return (stack.count > 1).then(|| Span::styled(stack.count.to_string(), Modifier::BOLD));
    }
    let eighths =
        usize::from(stack.item.durability.saturating_sub(stack.wear)) * 8 / usize::from(stack.item.durability.max(1));
    let color = [theme::BAD, theme::ACCENT, theme::GOOD, theme::GOOD][eighths.min(7) / 2];
    "▁▂▃▄▅▆▇█".chars().nth(eighths).map(|bar| Span::styled(bar.to_string(), color))
}
