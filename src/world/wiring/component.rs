//! What each state is to a circuit, worked out once so that nothing is looked up by name while it runs.

use crate::content::{Behaviour, Content, State, StateId, Tag};
use crate::space::{Face, FaceSet};

/// The strength of a source, and the most that anything carries.
pub const FULL: u8 = 15;

#[derive(Clone, Copy)]
pub struct Component {
    pub kind: Behaviour,
    /// It passes the strong power that enters it on to its neighbours.
    pub conducts: bool,
    /// It has something to check when its surroundings change.
    pub listens: bool,
    /// Lit, powered or extended.
    pub is_on: bool,
    /// The strength that it gives. A comparator's is in its fixture instead.
    pub level: u8,
    /// The neighbours that it powers while it is on.
    pub weak: FaceSet,
    /// Those of them that pass its power on, if they conduct.
    pub strong: FaceSet,
    /// The sides that a wire runs up.
    pub climbs: FaceSet,
    /// As [`State::firm`].
    pub firm: FaceSet,
    /// Towards the input of a diode, the head of a piston, or what holds a torch or a switch.
    pub facing: Face,
    /// A repeater's, in redstone ticks.
    pub delay: u8,
    pub is_locked: bool,
    pub subtracts: bool,
}

impl Component {
    pub fn of(state: &State) -> Self {
        let kind = state.behaviour();
        let conducts = state.opaque && !state.has(Tag::Insulating);
        let inert = Self { kind, conducts, firm: state.firm, ..Self::STAND_IN };
        let faces = |is_in: &dyn Fn(Face) -> bool| Face::ALL.into_iter().filter(|&face| is_in(face)).collect();
        let only = |one: Face| faces(&|face| face == one);
        let (all, facing) = (|| faces(&|_| true), || state.facing().unwrap_or(Face::North));
        let holder = || state.held_towards().map_or(Face::Down, Face::opposite);
        let switched = |flag: &str| {
            let is_on = state.flag(flag);
            Self { is_on, level: FULL * u8::from(is_on), listens: true, ..inert }
        };
        let graded = || Self { level: state.number("power").min(FULL), ..switched("power") };
        match kind {
            Behaviour::Wire => {
                let weak = faces(&|face| face == Face::Down || state.flag(face.name()));
                Self { weak, strong: weak, climbs: faces(&|face| state.word(face.name()) == Some("up")), ..graded() }
            }
            Behaviour::RedstoneTorch => {
                let facing = holder();
                Self { weak: faces(&|face| face != facing), strong: only(Face::Up), facing, ..switched("lit") }
            }
            Behaviour::Repeater | Behaviour::Comparator => Self {
                weak: only(facing().opposite()),
                strong: only(facing().opposite()),
                facing: facing(),
                delay: state.number("delay").max(1),
                is_locked: state.flag("locked"),
                subtracts: state.word("mode") == Some("subtract"),
                ..switched("powered")
            },
            Behaviour::Lever | Behaviour::Button | Behaviour::Plate => {
                Self { weak: all(), strong: only(holder()), facing: holder(), ..switched("powered") }
            }
            Behaviour::Battery => Self { is_on: true, level: FULL, weak: all(), ..inert },
            Behaviour::Target => Self { weak: all(), ..graded() },
            Behaviour::Lamp => switched("lit"),
            Behaviour::Door | Behaviour::Hatch => switched("powered"),
            Behaviour::Piston => Self { facing: facing(), ..switched("extended") },
            Behaviour::Tnt => Self { listens: true, ..inert },
            _ => inert,
        }
    }

    /// A block that no loaded pack defines.
    const STAND_IN: Self = Self {
        kind: Behaviour::Inert,
        conducts: true,
        listens: false,
        is_on: false,
        level: 0,
        weak: FaceSet::NONE,
        strong: FaceSet::NONE,
        climbs: FaceSet::NONE,
        firm: FaceSet::ALL,
        facing: Face::North,
        delay: 1,
        is_locked: false,
        subtracts: false,
    };

    #[inline]
    pub fn is_wire(&self) -> bool {
        self.kind == Behaviour::Wire
    }

    #[inline]
    pub fn is_diode(&self) -> bool {
        matches!(self.kind, Behaviour::Repeater | Behaviour::Comparator)
    }

    #[inline]
    pub fn is_container(&self) -> bool {
        matches!(self.kind, Behaviour::Chest | Behaviour::Furnace)
    }

    /// Whether it gives power when it is on.
    #[inline]
    pub fn is_source(&self) -> bool {
        self.weak != FaceSet::NONE
    }
}

/// By [`StateId::index`].
pub struct Components(Vec<Component>);

impl Components {
    pub fn of(content: &Content) -> Self {
        Self(content.states.iter().map(|state| Component::of(state)).collect())
    }

    #[inline]
    pub fn get(&self, id: StateId) -> &Component {
        if id.index() < self.0.len() { &self.0[id.index()] } else { &Component::STAND_IN }
    }
}
