//! A world in a list of worlds.

use std::time::SystemTime;

use super::{Level, Origin, RecordKey, Saves, WorldName};

pub struct WorldListing {
    pub name: WorldName,
    pub played: Option<SystemTime>,
    pub changed: Option<SystemTime>,
}

impl Saves {
    /// A short description of a world for the list, or why the world cannot be read.
    pub fn describe(&self, world: &WorldListing) -> String {
        let read = || {
            let store = self.open_last_save(&world.name)?;
            anyhow::Ok((store.require::<Origin>(&RecordKey::Origin)?, store.require::<Level>(&RecordKey::Level)?))
        };
        let (origin, level) = match read() {
            Ok(records) => records,
            Err(error) => return format!("cannot be read: {error:#}"),
        };
        let played = world.played.map_or(String::new(), |time| format!(", {}", ago(time)));
        format!("{}, {}, day {}{played}", level.options.mode, origin.terrain, level.sky.day)
    }
}

fn ago(time: SystemTime) -> String {
    match time.elapsed().unwrap_or_default().as_secs() / 60 {
        0 => "just now".into(),
        minutes @ ..120 => format!("{minutes} min ago"),
        minutes @ ..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}
