//! The ten best results of each game, in one file: beside the saves, or for a world's guests in its folder.
//!
//! A change holds a lock, reads the file afresh and replaces it whole, so neither a crash nor a second game loses any.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::disk;
use crate::sorting::sort_by_key;

pub const MAX_SCORES: usize = 10;
const VERSION: i64 = 1;
const NAME: &str = "arcade-scores.toml";
const MAX_BYTES: u64 = 8 << 20;
/// How often the lock is tried, and how long apart.
const LOCK_TRIES: u32 = 500;
const LOCK_RETRY_DELAY: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    /// More is better.
    Points(u32),
    /// Less is better.
    Milliseconds(u32),
}

impl Measure {
    pub fn name(self) -> &'static str {
        match self {
            Self::Points(_) => "Score",
            Self::Milliseconds(_) => "Time",
        }
    }

    fn rank(self) -> i64 {
        match self {
            Self::Points(points) => points.into(),
            Self::Milliseconds(time) => -i64::from(time),
        }
    }
}

/// `1200`, or `1:07.5`.
impl std::fmt::Display for Measure {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match *self {
            Self::Points(points) => points.fmt(f),
            Self::Milliseconds(time) => {
                f.pad(&format!("{}:{:02}.{}", time / 60_000, time / 1000 % 60, time / 100 % 10))
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HighScore {
    #[serde(flatten)]
    pub measure: Measure,
    /// More about the result, such as `31 lines, level 4`.
    pub details: String,
}

impl HighScore {
    /// The result's line in a table, at a place counted from 0. The line holds no control character.
    pub fn line(&self, place: usize) -> String {
        format!("{:>2}. {:>7}  {}", place + 1, self.measure, self.details).replace(char::is_control, "?")
    }
}

/// The high scores by the name of their game, the best first.
pub type Tables = BTreeMap<String, Vec<HighScore>>;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Contents {
    version: i64,
    best: Tables,
}

#[derive(Clone, Debug, Default)]
pub struct Leaderboard {
    pub tables: Tables,
    /// The place of the result that was just added, from 0, if it is among the best.
    pub place: Option<usize>,
    /// A message that says that the file was damaged, and where it is now.
    pub damage: Option<String>,
}

impl Leaderboard {
    /// Adds a result. Of equal results, the older stays ahead.
    fn add(&mut self, table: &str, record: HighScore) {
        let records = self.tables.entry(table.to_owned()).or_default();
        let place = records.partition_point(|other| other.measure.rank() >= record.measure.rank());
        records.insert(place, record);
        records.truncate(MAX_SCORES);
        self.place = (place < MAX_SCORES).then_some(place);
    }
}

#[derive(Clone, Debug)]
pub struct ScoreFile {
    folder: PathBuf,
}

impl ScoreFile {
    pub fn in_folder(folder: &Path) -> Self {
        Self { folder: folder.to_owned() }
    }

    pub fn path(&self) -> PathBuf {
        self.folder.join(NAME)
    }

    /// Reads the file. A damaged one is set aside; otherwise nothing on the disk changes.
    pub fn read(&self) -> Result<Leaderboard> {
        let leaderboard = || match self.parse()? {
            Ok(tables) => Ok(Leaderboard { tables, ..Leaderboard::default() }),
            Err(_) => self.lock().and_then(|_lock| self.recover()),
        };
        leaderboard().with_context(|| format!("cannot read the scores in {}", self.path().display()))
    }

    pub fn add(&self, table: &str, record: HighScore) -> Result<Leaderboard> {
        let add = || {
            fs::create_dir_all(&self.folder)?;
            let _lock = self.lock()?;
            let mut leaderboard = self.recover()?;
            leaderboard.add(table, record);
            if leaderboard.place.is_some() {
                self.write(leaderboard.tables.clone())?;
            }
            anyhow::Ok(leaderboard)
        };
        add().with_context(|| format!("cannot keep the score in {}", self.path().display()))
    }

    /// Takes the lock, which lasts until the returned file is closed or the process dies.
    fn lock(&self) -> Result<File> {
        let file = disk::open_for_locking(&self.path().with_extension("lock"))?;
        for _ in 0..LOCK_TRIES {
            match file.try_lock() {
                Ok(()) => return Ok(file),
                Err(TryLockError::WouldBlock) => std::thread::sleep(LOCK_RETRY_DELAY),
                Err(TryLockError::Error(error)) => return Err(error.into()),
            }
        }
        bail!("another game has kept it locked")
    }

    /// Reads and parses the file. The outer error is a failure to read it, and the inner one says how it is damaged.
    fn parse(&self) -> Result<Result<Tables, String>> {
        let mut bytes = Vec::new();
        match File::open(self.path()) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Ok(Tables::new())),
            file => file?.take(MAX_BYTES + 1).read_to_end(&mut bytes)?,
        };
        if bytes.len() as u64 > MAX_BYTES {
            return Ok(Err(format!("it is larger than {} MB", MAX_BYTES >> 20)));
        }
        let table: Result<toml::Table, _> = toml::from_slice(&bytes);
        let version = table.as_ref().ok().and_then(|table| table.get("version")?.as_integer());
        ensure!(version <= Some(VERSION), "it was written by a newer version of the game");
        let contents = table.and_then(toml::Table::try_into::<Contents>);
        let mut tables = contents.map(|contents| contents.best).map_err(|error| error.message().to_owned());
        for records in tables.iter_mut().flat_map(Tables::values_mut) {
            sort_by_key(records, |record| -record.measure.rank());
            records.truncate(MAX_SCORES);
        }
        Ok(tables)
    }

    /// Reads the file under the lock. A damaged one is moved to a name that nothing has.
    fn recover(&self) -> Result<Leaderboard> {
        let cause = match self.parse()? {
            Ok(tables) => return Ok(Leaderboard { tables, ..Leaderboard::default() }),
            Err(cause) => cause.replace(char::is_control, " "),
        };
        let mut names = (1..).map(|number| self.folder.join(format!("{NAME}.damaged-{number}")));
        let aside = names.find(|path| path.symlink_metadata().is_err()).context("no name is free")?;
        disk::rename(&self.path(), &aside).context("it is damaged, and cannot be set aside")?;
        let damage = format!("The score file was damaged and is set aside as {} ({cause})", aside.display());
        Ok(Leaderboard { damage: Some(damage), ..Leaderboard::default() })
    }

    fn write(&self, best: Tables) -> Result<()> {
        let text = toml::to_string(&Contents { version: VERSION, best })?;
        ensure!(text.len() as u64 <= MAX_BYTES, "it would be larger than {} MB", MAX_BYTES >> 20);
        disk::replace(&self.path(), text.as_bytes())
    }
}
