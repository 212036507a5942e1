//! One slot of the hotbar, the inventory or a container.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::{icon, text, theme};
use crate::content::ItemStack;

/// Draws a slot: the icon, and the count or the wear. A slot of several rows has the item's name in its last row.
pub fn draw(buffer: &mut Buffer, place: Rect, stack: Option<ItemStack>, selected: bool, plain: bool) {
    let place = place.intersection(buffer.area);
    let background = if selected { theme::RAISED } else { theme::SUNKEN };
    text::fill(buffer, place, theme::PANEL.bg(background));
    let size = if place.height > 2 { icon::LARGE } else { icon::SMALL };
    if let Some(stack) = stack {
        let x = place.x + if place.width >= 7 { place.width / 2 - size + place.width % 2 } else { 1 };
        for row in 0..size {
            let area = Rect::new(x, place.y + row, size * 2, 1).intersection(place);
            icon::row(stack.item, size, row, background, plain).render(area, buffer);
        }
        if place.width >= 5
            && let Some(amount) = amount(stack)
        {
            Line::from(amount).right_aligned().render(Rect { y: place.y + size - 1, height: 1, ..place }, buffer);
        }
    }
    if place.height > 1 {
        let name = stack.map_or_else(String::new, |stack| short_name(stack, place.width.into()));
        let name = Span::styled(
            format!("{name:^0$}", place.width.into()),
            if selected { theme::SELECTED } else { Style::new() },
        );
        name.render(Rect { y: place.bottom() - 1, height: 1, ..place }, buffer);
    }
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

/// The most telling part of a name that fits `width`: `Oak Log`, `Planks`, `Grass`, `Cobbles`.
fn short_name(stack: ItemStack, width: usize) -> String {
    let label = stack.item.label();
    if label.chars().count() <= width {
        return label;
    }
    let mut words = label.rsplit(' ');
    let word = words.find(|word| !matches!(*word, "Block" | "Ore" | "Ingot")).unwrap_or(&label);
    word.chars().take(width).collect()
}
