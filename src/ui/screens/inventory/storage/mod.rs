//! The page of slots, for moving, splitting, dropping and sorting stacks. It shows the carried items beside the worn
//! armour or a container's contents.
//!
//! A stack that is picked up stays in its slot until it is put down, so closing the panel can lose nothing.

mod drawing;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};

use super::frame::PageButton;
use super::grid::Grid;
use super::{Context, Page, PageCommand, ScreenChange};
use crate::config::{Action, KeyName, Shortcut};
use crate::content::Behaviour;
use crate::sim::{ContainerId, Entity, InventoryAction, Slot, joined_chest};
use crate::ui::events::MenuInput;
use crate::ui::widgets::text;
use crate::ui::{Request, Scene};
use crate::world::Furnace;

/// A command, its key and its label.
type CommandKey = (PageCommand, char, &'static str);

/// All but sorting apply to the stack that is picked up, or else to the stack under the cursor.
const SLOT_COMMANDS: [CommandKey; 5] = [
    (PageCommand::Send, 'f', "send"),
    (PageCommand::Half, 'h', "half"),
    (PageCommand::One, 'r', "one"),
    (PageCommand::Drop, 'q', "drop"),
    (PageCommand::Sort, 'o', "sort"),
];
const CHEST_COMMANDS: [CommandKey; 2] =
    [(PageCommand::TakeAll, 't', "take all"), (PageCommand::StoreMatching, 'm', "store matching")];
const CRAFTER_COMMANDS: [CommandKey; 2] = [(PageCommand::ToggleSlot, 'x', "shut or open slot"), CHEST_COMMANDS[0]];
const FURNACE_COMMANDS: [CommandKey; 1] = [(PageCommand::TakeAll, 't', "take output")];

/// Items that have been picked up.
#[derive(Clone, Copy)]
struct Picked {
    from: Slot,
    count: u8,
    /// Whether the cursor has been on another slot since.
    has_left: bool,
}

pub struct Storage {
    container: Option<ContainerId>,
    grid: Grid,
    cursor: Slot,
    picked: Option<Picked>,
    /// Where the pointer is, until a key is pressed.
    pointer: Option<Position>,
    /// Whether the button that picked the stack up is still down, so that releasing it puts the stack down.
    is_dragging: bool,
    /// Why the last command did nothing.
    notice: Option<&'static str>,
    /// The panel as it was last drawn. A stack that is put down outside it is dropped.
    panel: Rect,
}

impl Storage {
    pub fn new(container: Option<ContainerId>) -> Self {
        Self {
            container,
            grid: Grid::default(),
            cursor: Slot::Carried(0),
            picked: None,
            pointer: None,
            is_dragging: false,
            notice: None,
            panel: Rect::ZERO,
        }
    }

    fn container_commands(&self, scene: &Scene) -> &'static [CommandKey] {
        match self.container.map(|id| behaviour_of(id, scene)) {
            Some(Behaviour::Furnace) => &FURNACE_COMMANDS,
            Some(Behaviour::Crafter) => &CRAFTER_COMMANDS,
            Some(_) => &CHEST_COMMANDS,
            None => &[],
        }
    }

    fn move_cursor(&mut self, to: Slot) {
        self.cursor = to;
        if let Some(picked) = &mut self.picked {
            picked.has_left |= picked.from != to;
        }
    }

    fn under_cursor(&self, scene: &Scene) -> Option<Picked> {
        scene.stack_in(self.cursor).map(|stack| Picked { from: self.cursor, count: stack.count, has_left: false })
    }

    /// Picks a stack up or puts it down. Choosing a stack twice in a row sends it.
    fn choose(&mut self, scene: &Scene) -> Option<InventoryAction> {
        let Some(Picked { from, count, has_left }) = self.picked.take() else {
            self.picked = self.under_cursor(scene);
            return None;
        };
        if from != self.cursor {
            Some(InventoryAction::Move { from, to: self.cursor, count })
        } else {
            (!has_left).then_some(InventoryAction::Send { from, open: self.container })
        }
    }

    fn apply(&mut self, command: PageCommand, scene: &Scene) -> Option<InventoryAction> {
        if command == PageCommand::Choose {
            return self.choose(scene);
        }
        match (command, self.picked.take().or(self.under_cursor(scene))) {
            (PageCommand::TakeAll | PageCommand::StoreMatching, _) => self.apply_to_container(command, scene),
            (PageCommand::ToggleSlot, _) => match self.cursor {
                Slot::Stored(ContainerId::Block(pos), slot) if scene.stack_in(self.cursor).is_none() => {
                    Some(InventoryAction::ToggleSlot(pos, slot))
                }
                _ => {
                    self.notice = Some("Choose an empty slot of the crafter");
                    None
                }
            },
            (PageCommand::Sort, _) => {
                Some(InventoryAction::Sort(self.container.filter(|_| matches!(self.cursor, Slot::Stored(..)))))
            }
            (PageCommand::Send, Some(Picked { from, .. })) => {
                Some(InventoryAction::Send { from, open: self.container })
            }
            (PageCommand::Drop, Some(Picked { from, count, .. })) => Some(InventoryAction::Throw { from, count }),
            (PageCommand::Half | PageCommand::One, Some(picked)) => {
                let count = if command == PageCommand::One { 1 } else { picked.count.div_ceil(2) };
                self.picked = Some(Picked { count, ..picked });
                None
            }
            _ => None,
        }
    }

    fn apply_to_container(&mut self, command: PageCommand, scene: &Scene) -> Option<InventoryAction> {
        let id = self.container?;
        if behaviour_of(id, scene) == Behaviour::Furnace {
            Some(InventoryAction::Send { from: Slot::Stored(id, Furnace::OUTPUT), open: Some(id) })
        } else if command == PageCommand::TakeAll {
            Some(InventoryAction::TakeAll(id))
        } else if scene.player.inventory.slots_matching(scene.dimension.slots(id)).is_empty() {
            self.notice = Some("Nothing outside the hotbar matches");
            None
        } else {
            Some(InventoryAction::StoreMatching(id))
        }
    }

    fn key_action(&mut self, input: &MenuInput, context: &Context) -> Option<InventoryAction> {
        let (scene, keys) = (context.scene, &context.settings.keys);
        if let Some(slot) = input.action(keys).and_then(Action::hotbar_slot) {
            let (from, count) = self.picked.take().map_or((self.cursor, u8::MAX), |picked| (picked.from, picked.count));
            return Some(InventoryAction::Move { from, to: Slot::Carried(slot), count });
        }
        match input.as_navigation(keys) {
            MenuInput::Key(KeyName::Enter) => self.choose(scene),
            MenuInput::Key(key) => {
                self.pointer = None;
                self.move_cursor(self.grid.step(self.cursor, key)?);
                None
            }
            MenuInput::Type { key, .. } => {
                let mut commands = SLOT_COMMANDS.iter().chain(self.container_commands(scene));
                let &(command, ..) = commands.find(|&&(_, letter, _)| key == Shortcut::typing(letter))?;
                self.apply(command, scene)
            }
            _ => None,
        }
    }

    fn mouse_action(&mut self, input: &MenuInput, at: Position, scene: &Scene) -> Option<InventoryAction> {
        self.pointer = Some(at);
        let slot = self.grid.slot_at(at);
        if let Some(slot) = slot {
            self.move_cursor(slot);
        }
        let ends_drag = matches!(input, MenuInput::Release(_)) && std::mem::take(&mut self.is_dragging);
        let is_click = matches!(input, MenuInput::Click(_));
        match (slot, self.picked) {
            (None, Some(_)) if (is_click || ends_drag) && !self.panel.contains(at) => {
                self.apply(PageCommand::Drop, scene)
            }
            (Some(from), _) if matches!(input, MenuInput::ShiftClick(_)) => {
                self.picked = None;
                scene.stack_in(from).map(|_| InventoryAction::Send { from, open: self.container })
            }
            (Some(_), Some(picked)) if ends_drag && picked.has_left => self.choose(scene),
            (Some(_), picked) if is_click => {
                self.is_dragging = picked.is_none();
                self.choose(scene)
            }
            _ => None,
        }
    }
}

impl Page for Storage {
    fn title(&self, context: &Context) -> String {
        let scene = context.scene;
        match self.container {
            None => "Inventory".to_owned(),
            Some(ContainerId::Cart(id)) => scene.dimension.entities.get(&id).map_or_else(String::new, Entity::label),
            Some(ContainerId::Block(pos)) if joined_chest(scene.world, pos).is_some_and(|halves| halves[1] == pos) => {
                "Second half".to_owned()
            }
            Some(ContainerId::Block(pos)) => scene.world.get(pos).block.label(),
        }
    }

    fn buttons(&self, context: &Context) -> Vec<PageButton> {
        let enter = if self.picked.is_some() { "put down" } else { "pick up" };
        let mut buttons = vec![PageButton::new("Enter", enter, PageCommand::Choose)];
        buttons.extend(SLOT_COMMANDS.iter().map(button));
        buttons.push(PageButton::hint(text::keys_of_group(&Action::SLOTS, &context.settings.keys), "to hotbar"));
        buttons
    }

    fn container_buttons(&self, context: &Context) -> Vec<PageButton> {
        self.container_commands(context.scene).iter().map(button).collect()
    }

    fn input(&mut self, input: &MenuInput, context: &Context) -> ScreenChange {
        if !matches!(input, MenuInput::Release(_)) {
            self.notice = None;
        }
        ask(match input.pointer() {
            Some(at) => self.mouse_action(input, at, context.scene),
            None => self.key_action(input, context),
        })
    }

    fn command(&mut self, command: PageCommand, context: &Context) -> ScreenChange {
        self.notice = None;
        ask(self.apply(command, context.scene))
    }

    /// Picks up half of a stack, or puts down one of what is picked up.
    fn right_click(&mut self, at: Position, context: &Context) -> Option<ScreenChange> {
        self.move_cursor(self.grid.slot_at(at)?);
        self.pointer = Some(at);
        let Some(picked) = self.picked.filter(|picked| picked.from != self.cursor) else {
            return Some(self.command(PageCommand::Half, context));
        };
        self.picked = (picked.count > 1).then(|| Picked { count: picked.count - 1, ..picked });
        Some(ask(Some(InventoryAction::Move { from: picked.from, to: self.cursor, count: 1 })))
    }

    fn cancel(&mut self) -> bool {
        self.picked.take().is_some()
    }

    fn shows_hotbar(&self) -> bool {
        false
    }

    fn draw(&mut self, buffer: &mut Buffer, area: Rect, context: &Context) -> Rect {
        self.panel = area.outer(Margin::new(2, 1));
        self.draw_slots(buffer, area, context);
        self.grid.caption
    }
}

fn button(&(command, letter, label): &CommandKey) -> PageButton {
    PageButton::new(letter.to_ascii_uppercase(), label, command)
}

fn ask(action: Option<InventoryAction>) -> ScreenChange {
    action.map_or(ScreenChange::Stay, |action| ScreenChange::Ask(Request::Do(action)))
}

/// A minecart counts as a chest.
fn behaviour_of(id: ContainerId, scene: &Scene) -> Behaviour {
    id.block().map_or(Behaviour::Chest, |pos| scene.world.get(pos).behaviour())
}
