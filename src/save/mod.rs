//! The world file, and the folder that worlds are kept in. `docs/saves.md` describes the format.

mod check;
mod damage;
mod database;
pub mod envelope;
mod folder;
mod hidden_folder;
mod key;
mod last_played;
mod listing;
mod lock;
mod members;
mod name;
mod packs;
mod records;
mod repair;
mod rescue;
mod store;

pub use check::CheckReport;
pub use damage::DamagedRecord;
pub use database::{FORMAT, connect};
pub use folder::Saves;
pub use key::RecordKey;
pub use listing::WorldListing;
pub use members::LOCAL_PLAYER;
pub use name::WorldName;
pub use packs::{MAX_ERAS, MAX_PACKS};
pub use records::{
    Era, HistoryRecord, Journal, Level, MAX_JOURNAL_ENTRIES, Member, Members, Origin, PackList, Saved, Seed,
    StepRecord, StepRows,
};
pub use store::{Snapshot, Store};
