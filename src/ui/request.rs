//! The requests that the interface makes of its caller, and the caller's replies.

use std::path::PathBuf;

use super::{Edit, ListedPlace};
use crate::config::Change;
use crate::sim::{Difficulty, GameRule, InventoryAction, Options};
use crate::space::BlockPos;
use crate::worldgen::Terrain;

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
    /// A change of settings that is already in effect, for the caller to write to the config file.
    Configure(Change),
    /// Asks for [`Reply::Worlds`], as renaming and deleting do too.
    ListWorlds,
    RenameWorld {
        from: String,
        to: String,
    },
    DeleteWorld(String),
    OpenWorld(String),
    CreateWorld(NewWorldOptions),
    SetDifficulty(Difficulty),
    SetRule(GameRule, bool),
    /// For a folder, asks for [`Reply::Folder`]. For a build file, asks for its preview. `None` is the last folder.
    OpenPath(Option<PathBuf>),
    /// `ShowHosting`, `StartHosting` and `StopHosting` each ask for [`Reply::Hosting`].
    ShowHosting,
    StartHosting(HostingOptions),
    StopHosting,
    AddMarker {
        name: String,
        at: BlockPos,
    },
    RemoveMarker(String),
    Do(InventoryAction),
    Edit(Edit),
    Machine(MachineKey),
    Screenshot,
    /// `ListPlaces` and `Search` start to fill a viewer's lists, which the scene has.
    ListPlaces,
    Search(String),
    GoTo(ListedPlace),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    Done,
    /// The request failed, with a cause for the player to read.
    Failed(String),
    Worlds(Vec<WorldEntry>),
    Hosting(HostingState),
    Folder(FolderListing),
    /// The possible completions of the last word, and the command's usage if the command is known.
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
    /// A short description of the world, for the list.
    pub details: String,
}

/// The folders and the build files in one folder.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FolderListing {
    pub path: PathBuf,
    pub entries: Vec<FolderEntry>,
    /// The folder holds more than is listed.
    pub is_cut_short: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FolderEntry {
    pub name: String,
    pub path: PathBuf,
    /// A file's size, or `None` for a folder.
    pub bytes: Option<u64>,
}

/// A new world as the player described it.
#[derive(Clone, Debug, PartialEq)]
pub struct NewWorldOptions {
    pub name: String,
    /// The seed, as a number or text. `None` picks a random seed.
    pub seed: Option<String>,
    pub terrain: Terrain,
    pub options: Options,
}

/// Who may join a game that is opened to others.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct HostingOptions {
    /// Whether other computers can connect, not only this one.
    pub is_public: bool,
    /// Whether anyone gets in, not only the listed keys.
    pub guests: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct HostingState {
    /// The path of the file that lists the keys which may join.
    pub keys_file: String,
    /// How others join, or `None` while the game is closed to others.
    pub invitation: Option<JoinInstructions>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct JoinInstructions {
    pub command: String,
    /// The fingerprint of the server's host key.
    pub fingerprint: String,
}

/// A key for looking into machines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MachineKey {
    Freeze,
    Step,
    Probe,
}
