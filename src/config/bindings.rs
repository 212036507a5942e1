//! Which keys do what.

use strum::{Display, EnumCount, EnumString, VariantArray};

use super::key::{KeyName, Shortcut};

/// Something that a key can do. The snake-case name is its entry under `[keys]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumCount, EnumString, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Action {
    Forward,
    Left,
    Back,
    Right,
    LookUp,
    LookLeft,
    LookDown,
    LookRight,
    FineTurn,
    MouseLook,
    Jump,
    Sneak,
    Sprint,
    Fly,
    KeepWalking,
    Dig,
    Place,
    Drop,
    Inventory,
    PreviousSlot,
    NextSlot,
    Slot1,
    Slot2,
    Slot3,
    Slot4,
    Slot5,
    Slot6,
    Slot7,
    Slot8,
    Slot9,
    View,
    Map,
    Minimap,
    Advancements,
    Chat,
    Players,
    Console,
    Pause,
    Help,
    Save,
    Screenshot,
    Mute,
    Corner,
    Deselect,
    Fill,
    Replace,
    Copy,
    Paste,
    Rotate,
    Pick,
    Undo,
    Redo,
    Import,
    Freeze,
    Step,
    Probe,
}

impl Action {
    /// The actions that select hotbar slots, from the left.
    pub const SLOTS: [Self; 9] = {
        use Action::*;
        [Slot1, Slot2, Slot3, Slot4, Slot5, Slot6, Slot7, Slot8, Slot9]
    };

    /// The hotbar slot that the action selects, if it is one of [`Self::SLOTS`].
    pub fn hotbar_slot(self) -> Option<usize> {
        Self::SLOTS.iter().position(|&slot| slot == self)
    }

    fn default_key(self) -> Shortcut {
        Shortcut::typing(match self {
            Self::LookUp => return Shortcut::Named(KeyName::Up),
            Self::LookLeft => return Shortcut::Named(KeyName::Left),
            Self::LookDown => return Shortcut::Named(KeyName::Down),
            Self::LookRight => return Shortcut::Named(KeyName::Right),
            Self::Players => return Shortcut::Named(KeyName::Tab),
            Self::Save => return Shortcut::Ctrl('s'),
            Self::Screenshot => return Shortcut::Function(2),
            Self::Mute => return Shortcut::Function(8),
            Self::Deselect => return Shortcut::Named(KeyName::Backspace),
            Self::Import => return Shortcut::Ctrl('o'),
            Self::FineTurn => '.',
            Self::MouseLook => ',',
            Self::Forward => 'w',
            Self::Left => 'a',
            Self::Back => 's',
            Self::Right => 'd',
            Self::Jump => ' ',
            Self::Sneak => 'c',
            Self::Sprint => 'z',
            Self::Fly => 'g',
            Self::KeepWalking => 'x',
            Self::Dig => 'f',
            Self::Place => 'r',
            Self::Drop => 'q',
            Self::Inventory => 'e',
            Self::PreviousSlot => '[',
            Self::NextSlot => ']',
            Self::Slot1 => '1',
            Self::Slot2 => '2',
            Self::Slot3 => '3',
            Self::Slot4 => '4',
            Self::Slot5 => '5',
            Self::Slot6 => '6',
            Self::Slot7 => '7',
            Self::Slot8 => '8',
            Self::Slot9 => '9',
            Self::View => 'v',
            Self::Map => 'm',
            Self::Minimap => 'n',
            Self::Advancements => '0',
            Self::Chat => 't',
            Self::Console => '/',
            Self::Pause => 'p',
            Self::Help => '?',
            Self::Corner => 'b',
            Self::Fill => 'h',
            Self::Replace => 'j',
            Self::Copy => 'y',
            Self::Paste => 'o',
            Self::Rotate => 'l',
            Self::Pick => 'k',
            Self::Undo => 'u',
            Self::Redo => 'i',
            Self::Freeze => '-',
            Self::Step => '=',
            Self::Probe => ';',
        })
    }
}

/// The keys of every action. No key belongs to two actions; an action may have no key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings([Vec<Shortcut>; Action::COUNT]);

impl Default for Bindings {
    fn default() -> Self {
        Self(std::array::from_fn(|index| vec![Action::VARIANTS[index].default_key()]))
    }
}

impl Bindings {
    pub fn keys(&self, action: Action) -> &[Shortcut] {
        &self.0[action as usize]
    }

    pub fn action(&self, key: Shortcut) -> Option<Action> {
        Action::VARIANTS.iter().copied().find(|&action| self.keys(action).contains(&key))
    }

    /// Gives `action` exactly these keys, taking them from the actions that had them.
    pub fn bind(&mut self, action: Action, keys: Vec<Shortcut>) {
        for bound in &mut self.0 {
            bound.retain(|key| !keys.contains(key));
        }
        self.0[action as usize] = keys;
    }
}
