//! A world in a list of worlds.

use std::time::SystemTime;

use super::{Key, Level, Origin, Saves, WorldName};

pub struct Listing {
    pub name: WorldName,
    pub played: Option<SystemTime>,
    pub changed: Option<SystemTime>,
}

impl Saves {
    /// A few words to know a world by, or why it cannot be read.
    pub fn describe(&self, world: &Listing) -> String {
        let read = || {
            let store = self.open_last_save(&world.name)?;
            anyhow::Ok((store.require::<Origin>(&Key::Origin)?, store.require::<Level>(&Key::Level)?))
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
