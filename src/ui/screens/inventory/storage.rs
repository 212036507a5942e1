//! The page of slots, for moving, splitting, dropping and sorting stacks. It shows the carried items beside the worn
//! armour or a container's contents.
//!
//! A stack that is picked up stays in its slot until it is put down, so closing the panel can lose nothing.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::grid::{Grid, SlotRow};
use super::{Context, Page, ScreenChange};
use crate::config::{Action, KeyName, Shortcut};
use crate::content::{Item, ItemStack};
use crate::sim::{ARMOR_SLOTS, CARRIED_SLOTS, HOTBAR_SLOTS, InventoryAction, Slot};
use crate::space::BlockPos;
use crate::ui::events::MenuInput;
use crate::ui::widgets::{slot, text, theme};
use crate::ui::{Request, Scene};
use crate::world::{BlockEntity, Furnace};

/// An action with a key and a button. It applies to the stack that is picked up, or else to the stack under the cursor.
#[derive(Clone, Copy)]
enum SlotAction {
    Send,
    Half,
    One,
    Drop,
    Sort,
}

const SLOT_ACTIONS: [(SlotAction, char, &str); 5] = [
    (SlotAction::Send, 'f', "send"),
    (SlotAction::Half, 'h', "half"),
    (SlotAction::One, 'r', "one"),
    (SlotAction::Drop, 'q', "drop"),
    (SlotAction::Sort, 'o', "sort"),
];

pub struct Storage {
    container: Option<BlockPos>,
    grid: Grid,
    cursor: Slot,
    /// The slot that items have been picked up from, and how many.
    picked: Option<(Slot, u8)>,
    buttons: Vec<(SlotAction, Rect)>,
}

impl Storage {
    pub fn new(container: Option<BlockPos>) -> Self {
        Self { container, grid: Grid::default(), cursor: Slot::Carried(0), picked: None, buttons: Vec::new() }
    }

    fn rows(&self, scene: &Scene) -> Vec<SlotRow> {
        let group = |heading: &str, slots: Vec<Slot>| -> Vec<SlotRow> {
            let rows = slots.chunks(HOTBAR_SLOTS).enumerate().map(|(row, slots)| SlotRow {
                slots: (0..).zip(slots.iter().copied()).collect(),
                heading: (row == 0 && !heading.is_empty()).then(|| heading.to_owned()),
            });
            rows.collect()
        };
        let top = match self.container.map(|pos| (pos, scene.world.block_entity(pos))) {
            None => group("Worn", (0..ARMOR_SLOTS).map(Slot::Armor).collect()),
            Some((pos, Some(BlockEntity::Furnace(_)))) => {
                let slots = [(0, Furnace::FUEL), (3, Furnace::INPUT), (6, Furnace::OUTPUT)];
                vec![SlotRow {
                    slots: slots.map(|(x, slot)| (x, Slot::Stored(pos, slot))).into(),
                    heading: Some(String::new()),
                }]
            }
            Some((pos, chest)) => group(
                "",
                (0..chest.map_or(0, |chest| chest.slots().len())).map(|slot| Slot::Stored(pos, slot)).collect(),
            ),
        };
        let carried = group("Carried", (HOTBAR_SLOTS..CARRIED_SLOTS).map(Slot::Carried).collect());
        [top, carried, group("Hotbar", (0..HOTBAR_SLOTS).map(Slot::Carried).collect())].into_iter().flatten().collect()
    }

    /// Picks a stack up or puts it down. Putting a stack down where it was does the same as [`SlotAction::Send`].
    fn choose(&mut self, scene: &Scene) -> Option<InventoryAction> {
        match self.picked.take() {
            Some((from, _)) if from == self.cursor => Some(InventoryAction::Send { from, open: self.container }),
            Some((from, count)) => Some(InventoryAction::Move { from, to: self.cursor, count }),
            None => {
                self.picked = stack_in(self.cursor, scene).map(|stack| (self.cursor, stack.count));
                None
            }
        }
    }

    fn apply(&mut self, slot_action: SlotAction, scene: &Scene) -> Option<InventoryAction> {
        let under_cursor = stack_in(self.cursor, scene).map(|stack| (self.cursor, stack.count));
        let picked = self.picked.take();
        match (slot_action, picked.or(under_cursor)) {
            (SlotAction::Sort, _) if matches!(self.cursor, Slot::Stored(..)) => {
                Some(InventoryAction::Sort(self.container))
            }
            (SlotAction::Sort, _) => Some(InventoryAction::Sort(None)),
            (_, None) => None,
            (SlotAction::Send, Some((from, _))) => Some(InventoryAction::Send { from, open: self.container }),
            (SlotAction::Drop, Some((from, count))) => Some(InventoryAction::Throw { from, count }),
            (SlotAction::Half | SlotAction::One, Some((from, count))) => {
                self.picked = Some((from, if matches!(slot_action, SlotAction::One) { 1 } else { count.div_ceil(2) }));
                None
            }
        }
    }

    fn action(&mut self, input: &MenuInput, context: &Context) -> Option<InventoryAction> {
        let scene = context.scene;
        let keys = &context.settings.keys;
        if let Some(slot) = Action::SLOTS.iter().position(|&slot| Some(slot) == input.action(keys)) {
            let (from, count) = self.picked.take().unwrap_or((self.cursor, u8::MAX));
            return Some(InventoryAction::Move { from, to: Slot::Carried(slot), count });
        }
        match input.as_navigation(keys) {
            MenuInput::Key(KeyName::Enter) => return self.choose(scene),
            MenuInput::Key(key) => self.cursor = self.grid.step(self.cursor, key)?,
            MenuInput::Hover(at) => self.cursor = self.grid.slot_at(at)?,
            MenuInput::Click(at) => {
                if let Some(&(slot_action, _)) = self.buttons.iter().find(|(_, place)| place.contains(at)) {
                    return self.apply(slot_action, scene);
                }
                self.cursor = self.grid.slot_at(at)?;
                return self.choose(scene);
            }
            MenuInput::Type { key, .. } => {
                return self
                    .apply(SLOT_ACTIONS.iter().find(|slot_action| key == Shortcut::typing(slot_action.1))?.0, scene);
            }
            _ => {}
        }
        None
    }

    fn caption(&self, scene: &Scene) -> Line<'static> {
        if let Some((stack, count)) = self.picked.and_then(|(slot, count)| Some((stack_in(slot, scene)?, count))) {
            return Line::styled(
                format!("Moving {} {}: choose where", count.min(stack.count), stack.item.label()),
                theme::KEY,
            );
        }
        let Some(stack) = stack_in(self.cursor, scene) else { return Line::default() };
        let uses = stack.item.durability.saturating_sub(stack.wear);
        let mut facts = facts(stack.item);
        if uses > 0 {
            facts.push(format!("{uses} uses left"));
        }
        let name = Span::styled(format!("{} {}  ", stack.count, stack.item.label()), theme::HEADING);
        Line::from(vec![name, Span::styled(facts.join(", "), theme::DIM)])
    }

    /// Draws the fire's bar beside the fuel, and the cooking's bar between the input and the output.
    fn draw_furnace(&self, buffer: &mut Buffer, furnace: &Furnace) {
        let shares = [("fire", furnace.fire, furnace.full_fire), ("cooking", furnace.cooked, Furnace::COOK_TICKS)];
        for (pair, (name, part, whole)) in self.grid.places[0].windows(2).zip(shares) {
            let (x, y) = (pair[0].1.right() + 1, pair[0].1.y);
            let width = (pair[1].1.x - x).saturating_sub(1);
            let bar = text::bar((u64::from(part) * u64::from(width)).div_ceil(whole.max(1).into()) as u16, width);
            text::put(buffer, x, y, &bar, theme::PANEL);
            if pair[0].1.height > 1 {
                text::put(buffer, x, y + 1, &Line::styled(name, theme::DIM), theme::PANEL);
            }
        }
    }
}

impl Page for Storage {
    fn title(&self, context: &Context) -> String {
        self.container.map_or_else(|| "Inventory".to_owned(), |pos| context.scene.world.get(pos).block.label())
    }

    fn legend(&self, context: &Context) -> Line<'static> {
        let slots = text::keys_of_group(&Action::SLOTS, &context.settings.keys);
        let (enter, escape) = if self.picked.is_some() { ("put down", "cancel") } else { ("pick up", "close") };
        text::legend([("Enter", enter), (&slots, "to hotbar"), ("Esc", escape)])
    }

    fn input(&mut self, input: &MenuInput, context: &Context) -> ScreenChange {
        if input.action(&context.settings.keys) == Some(Action::Inventory) {
            return ScreenChange::Back;
        }
        self.action(input, context).map_or(ScreenChange::Stay, |action| ScreenChange::Ask(Request::Do(action)))
    }

    /// Picks up half of a stack, or puts down one of what is picked up.
    fn right_click(&mut self, at: Position, context: &Context) -> Option<ScreenChange> {
        self.cursor = self.grid.slot_at(at)?;
        let Some((from, count)) = self.picked.filter(|&(from, _)| from != self.cursor) else {
            self.apply(SlotAction::Half, context.scene);
            return Some(ScreenChange::Stay);
        };
        self.picked = (count > 1).then(|| (from, count - 1));
        Some(ScreenChange::Ask(Request::Do(InventoryAction::Move { from, to: self.cursor, count: 1 })))
    }

    fn cancel(&mut self) -> bool {
        self.picked.take().is_some()
    }

    fn draw(&mut self, buffer: &mut Buffer, area: Rect, context: &Context) {
        let scene = context.scene;
        let [slots, buttons, caption] = area.layout(&Layout::vertical([Constraint::Fill(1), 1.into(), 1.into()]));
        for (heading, place) in self.grid.arrange(self.rows(scene), slots) {
            Line::styled(heading, theme::DIM).render(place, buffer);
        }
        for &(id, place) in self.grid.places.iter().flatten() {
            let stack = stack_in(id, scene);
            let is_selected = id == self.cursor;
            slot::draw(buffer, place, stack, is_selected, context.plain);
            let mark = match self.picked {
                Some((from, _)) if from == id => Span::styled("*", theme::badge(theme::INFO)),
                _ if is_selected => Span::styled(">", theme::KEY),
                _ if stack.is_none() => Span::styled(placeholder(id, scene), theme::BORDER),
                _ => continue,
            };
            mark.render(place.intersection(buffer.area), buffer);
        }
        if let Some(BlockEntity::Furnace(furnace)) = self.container.and_then(|pos| scene.world.block_entity(pos)) {
            self.draw_furnace(buffer, furnace);
        }
        let mut x = buttons.x;
        self.buttons.clear();
        for (slot_action, key, name) in SLOT_ACTIONS {
            let label = text::legend([(key.to_ascii_uppercase(), name)]);
            if x + text::width_of(&label) <= buttons.right() {
                self.buttons.push((slot_action, text::put(buffer, x, buttons.y, &label, theme::PANEL)));
                x += text::width_of(&label);
            }
        }
        self.caption(scene).render(caption, buffer);
    }
}

fn stack_in(slot: Slot, scene: &Scene) -> Option<ItemStack> {
    let contents = match slot {
        Slot::Carried(place) => scene.player.inventory.slots.get(place),
        Slot::Armor(place) => scene.player.inventory.armor.get(place),
        Slot::Stored(pos, place) => scene.world.block_entity(pos)?.slots().get(place),
    };
    contents.copied().flatten()
}

/// The placeholder that an empty slot shows.
fn placeholder(slot: Slot, scene: &Scene) -> &'static str {
    match slot {
        Slot::Armor(place) => [" head", " chest", " legs", " feet"][place],
        Slot::Stored(pos, place) if matches!(scene.world.block_entity(pos), Some(BlockEntity::Furnace(_))) => {
            [" input", " fuel", " output"][place]
        }
        _ => "·",
    }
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
