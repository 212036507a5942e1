//! What the interface asks of its caller, and what it is told in return.

use super::Edit;
use crate::config::Change;
use crate::sim::InventoryAction;
use crate::space::BlockPos;

/// Something that the player asked for and the interface cannot do itself. Answer each with one [`Reply`].
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Save,
    Quit,
    Suspend,
    Arcade,
    /// A console command, without its slash.
    Run(String),
    /// Asks for [`Reply::Completions`] of a command as typed so far.
    Complete(String),
    Say(String),
    /// Already in effect; it remains to be written down.
    Configure(Change),
    /// Asks for [`Reply::Worlds`], as renaming and deleting do too.
    ListWorlds,
    RenameWorld {
        from: String,
        to: String,
    },
    DeleteWorld(String),
    OpenWorld(String),
    CreateWorld(WorldPlan),
    /// These three ask for [`Reply::Hosting`].
    ShowHosting,
    StartHosting(HostingPlan),
    StopHosting,
    AddMarker {
        name: String,
        at: BlockPos,
    },
    RemoveMarker(String),
    Do(InventoryAction),
    Edit(Edit),
    Screenshot,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    Done,
    /// The cause, for the player to read.
    Failed(String),
    Worlds(Vec<WorldEntry>),
    Hosting(HostingState),
    /// What the last word could be, and how the command is used if it is known.
    Completions {
        words: Vec<String>,
        usage: Option<String>,
    },
}

impl Reply {
    pub fn error(&self) -> Option<&str> {
        if let Self::Failed(cause) = self { Some(cause) } else { None }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct WorldEntry {
    pub name: String,
    /// A few words to know it by.
    pub details: String,
}

/// A new world as the player described it.
#[derive(Clone, Debug, PartialEq)]
pub struct WorldPlan {
    pub name: String,
    /// A number or text; random if there is none.
    pub seed: Option<String>,
    pub creative: bool,
    pub flat: bool,
}

/// Whom a running game is opened to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct HostingPlan {
    /// Other computers can connect, not only this one.
    pub is_public: bool,
    /// Anyone gets in, not only the listed keys.
    pub guests: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct HostingState {
    /// Where the keys that get in are listed.
    pub keys_file: String,
    /// `None` while the game is closed to others.
    pub invitation: Option<Invitation>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Invitation {
    pub command: String,
    /// Of the host key.
    pub fingerprint: String,
}
