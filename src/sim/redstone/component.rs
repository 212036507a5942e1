//! What each state is to a circuit, worked out once so that no property is read while power spreads.

use crate::content::{Content, PerContent, State, StateId, StateTable, Tag};
use crate::space::{Face, FaceSet};

/// The strength of a source, and the most that anything carries.
pub const MAX_POWER: u8 = 15;

/// A block state as a circuit sees it. A behaviour describes its states in `Hooks::component`.
#[derive(Clone, Copy)]
pub struct Component {
    /// The block passes the strong power that enters it on to its neighbours.
    pub conducts: bool,
    pub is_air: bool,
    /// The block gets block updates, as calls of `Hooks::power_changed`.
    pub listens: bool,
    /// The block gets a shape update even when a neighbour has only switched on or off.
    pub sees_switches: bool,
    /// The block is lit, powered or extended.
    pub is_on: bool,
    /// The strength that the block gives, unless it `is_analog`.
    pub level: u8,
    /// The neighbours that the block powers.
    pub weak: FaceSet,
    /// Those of the `weak` neighbours that pass the power on, if they conduct.
    pub strong: FaceSet,
    /// The sides that a wire runs up.
    pub climbs: FaceSet,
    /// The same as [`State::firm`].
    pub firm: FaceSet,
    /// The side of a diode's input, a piston's head, or what holds a torch or a switch.
    pub facing: Face,
    pub is_wire: bool,
    /// The block is a repeater or a comparator.
    pub is_diode: bool,
    pub is_comparator: bool,
    pub is_rail: bool,
    pub is_hopper: bool,
    pub is_container: bool,
    /// A comparator takes `Hooks::reading` from the block, in place of its power.
    pub is_readable: bool,
    /// The block's strength is not in its state, so it is asked for through `Hooks::analog_output`.
    pub is_analog: bool,
    /// The block's `Hooks::touched` is called while it is off.
    pub feels_bodies: bool,
    /// A comparator's side takes the block's `level`, although that is not strong power.
    pub feeds_comparator_side: bool,
    /// The sides on which wire joins the block, if it is a source.
    pub wire_sides: FaceSet,
    /// Wire joins wire on top of the block, although its top is not firm.
    pub leads_wire_up: bool,
}

impl Component {
    /// A plain cube.
    const CUBE: Self = Self {
        conducts: true,
        is_air: false,
        listens: false,
        sees_switches: false,
        is_on: false,
        level: 0,
        weak: FaceSet::NONE,
        strong: FaceSet::NONE,
        climbs: FaceSet::NONE,
        firm: FaceSet::ALL,
        facing: Face::North,
        is_wire: false,
        is_diode: false,
        is_comparator: false,
        is_rail: false,
        is_hopper: false,
        is_container: false,
        is_readable: false,
        is_analog: false,
        feels_bodies: false,
        feeds_comparator_side: false,
        wire_sides: FaceSet::ALL,
        leads_wire_up: false,
    };

    pub fn of(state: &State) -> Self {
        let inert = Self {
            conducts: state.opaque && !state.has(Tag::Insulating) || state.has(Tag::Conducting),
            firm: state.firm,
            is_air: state.is_air(),
            is_container: state.is_container(),
            is_readable: state.is_container() || state.gauge().is_some(),
            ..Self::CUBE
        };
        state.hooks().component(state, inert)
    }

    /// The same block as one that listens, and is fully on or off. `is_on` matters only to a block that gives
    /// power, which also needs `weak` set, or that `feels_bodies`.
    pub fn switched(self, is_on: bool) -> Self {
        self.at_level(if is_on { MAX_POWER } else { 0 })
    }

    /// The same block as one that listens, and has this strength.
    pub fn at_level(self, level: u8) -> Self {
        Self { listens: true, is_on: level > 0, level: level.min(MAX_POWER), ..self }
    }

    /// The same block as one that gives this strength to all its neighbours, and takes no notice of power.
    pub fn giving(self, level: u8) -> Self {
        Self { weak: FaceSet::ALL, listens: false, ..self.at_level(level) }
    }

    /// The sides that a wire runs to. There are none for any other block.
    #[inline]
    pub fn sides(&self) -> FaceSet {
        if self.is_wire { self.weak.without(Face::Down) } else { FaceSet::NONE }
    }

    #[inline]
    pub fn joins_wire(&self, side: Face) -> bool {
        self.is_source() && self.wire_sides.contains(side)
    }

    /// Whether the block gives power when it is on.
    #[inline]
    pub fn is_source(&self) -> bool {
        self.weak != FaceSet::NONE
    }
}

/// The component of each state, worked out when it is first asked for.
pub struct Components {
    content: &'static Content,
    known: &'static StateTable<Component>,
}

impl Components {
    pub fn of(content: &'static Content) -> Self {
        static TABLES: PerContent<StateTable<Component>> = PerContent::new();
        Self { content, known: TABLES.get_or_init(content, StateTable::default) }
    }

    #[inline]
    pub fn get(&self, id: StateId) -> &'static Component {
        self.known.get(id).unwrap_or_else(|| self.add(id))
    }

    #[cold]
    fn add(&self, id: StateId) -> &'static Component {
        self.known.insert(id, Box::leak(Box::new(Component::of(self.content.state(id)))))
    }
}
