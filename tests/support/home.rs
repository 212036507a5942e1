//! The real binary, with saves and settings in a folder of its own.

#![allow(dead_code, reason = "the fuzzer uses only a part")]

use std::ffi::OsString;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;

use tempfile::TempDir;
use tuxel::save::Saves;

use super::wait;

pub const FORMAT_1: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/save/format-1");

pub const FORMAT_2: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/save/format-2");

pub struct Home(pub TempDir);

#[derive(Debug)]
pub struct Outcome {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

/// The name and the bytes of each file in a world's folder.
type WorldFiles = Vec<(OsString, Vec<u8>)>;

fn read_world(folder: &Path) -> WorldFiles {
    let files = fs::read_dir(folder).unwrap().map(Result::unwrap);
    files.map(|file| (file.file_name(), fs::read(file.path()).unwrap())).collect()
}

impl Default for Home {
    fn default() -> Self {
        Self(TempDir::new().unwrap())
    }
}

impl Home {
    /// A home with one flat world, `w`. The binary creates that world once, and each home gets a copy of its files.
    pub fn flat() -> Self {
        static FILES: LazyLock<WorldFiles> = LazyLock::new(|| {
            let home = Home::default();
            home.run(&["exec", "w", "--terrain", "flat", "--seed", "1"]).success();
            read_world(&home.path("saves/w"))
        });
        Self::with_world(&FILES)
    }

    /// A home with the committed sample as its world `w`.
    pub fn sample() -> Self {
        Self::released("sample")
    }

    /// A home with a copy of a world of format 1 as its world `w`.
    pub fn released(name: &str) -> Self {
        Self::copy_of(&Path::new(FORMAT_1).join(name))
    }

    /// A home with a copy of the world in `folder` as its world `w`.
    pub fn copy_of(folder: &Path) -> Self {
        Self::with_world(&read_world(folder))
    }

    fn with_world(files: &WorldFiles) -> Self {
        let home = Self::default();
        fs::create_dir_all(home.path("saves/w")).unwrap();
        for (name, bytes) in files {
            fs::write(home.path("saves/w").join(name), bytes).unwrap();
        }
        home
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn saves(&self) -> Saves {
        Saves::locate(Some(self.path("saves")), Vec::new()).unwrap()
    }

    pub fn database(&self, world: &str) -> PathBuf {
        self.path("saves").join(world).join("world.sqlite")
    }

    /// Runs statements on the file of the world `w`.
    pub fn sql(&self, statements: &str) {
        rusqlite::Connection::open(self.database("w")).unwrap().execute_batch(statements).unwrap();
    }

    /// The table, the name and the bytes of each row of the world `w`, in the order of the tables' and rows' names.
    pub fn rows(&self) -> Vec<(String, String, Vec<u8>)> {
        let database = rusqlite::Connection::open(self.database("w")).unwrap();
        let mut tables = database.prepare("SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY name").unwrap();
        let mut rows = Vec::new();
        for table in tables.query_map([], |row| row.get::<_, String>(0)).unwrap().map(Result::unwrap) {
            let mut query =
                database.prepare(&format!("SELECT '{table}', name, data FROM {table} ORDER BY name")).unwrap();
            rows.extend(query.query_map([], |row| row.try_into()).unwrap().map(Result::unwrap));
        }
        rows
    }

    /// The format's number in the file of the world `w`.
    pub fn format(&self) -> i32 {
        let database = rusqlite::Connection::open(self.database("w")).unwrap();
        database.query_one("PRAGMA user_version", [], |row| row.get(0)).unwrap()
    }

    /// Asserts that every world passes `check`.
    #[track_caller]
    pub fn assert_whole(&self) {
        for listing in self.saves().list().unwrap() {
            let damage = self.saves().check(listing.name.as_str()).unwrap().damage;
            assert!(damage.is_empty(), "{damage:?}");
        }
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tuxel"));
        command.env("TUXEL_SAVES", self.path("saves")).env("TUXEL_CONFIG", self.path("config.toml"));
        command.env("XDG_DATA_HOME", self.path("data")).env("TUXEL_SOUND", "off");
        command.current_dir(self.0.path()).args(arguments);
        command
    }

    /// Starts the binary with a pipe for each of its three standard streams.
    pub fn spawn(&self, arguments: &[&str]) -> Child {
        self.command(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    pub fn run(&self, arguments: &[&str]) -> Outcome {
        self.feed(arguments, b"")
    }

    pub fn feed(&self, arguments: &[&str], input: &[u8]) -> Outcome {
        let mut child = self.spawn(arguments);
        let mut stdin = child.stdin.take().unwrap();
        let input = input.to_vec();
        // The program may stop reading at a mistake, so a failed write is no error.
        std::thread::spawn(move || stdin.write_all(&input));
        let output = wait::finish(&format!("tuxel {arguments:?}"), child);
        let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
        Outcome { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }

    /// Runs commands in the world `w`. Semicolons separate the commands.
    pub fn attempt(&self, script: &str) -> Outcome {
        self.feed(&["exec", "w", "-"], script.replace(';', "\n").as_bytes())
    }

    /// The lines that a script prints, with semicolons between them.
    #[track_caller]
    pub fn exec(&self, script: &str) -> String {
        self.attempt(script).success().lines().collect::<Vec<_>>().join("; ")
    }
}

impl Outcome {
    /// Asserts that the program succeeded with nothing on standard error, and returns its standard output.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!((self.code, self.err.as_str()), (Some(0), ""));
        self.out
    }

    #[track_caller]
    pub fn fails_with(&self, cause: &str) {
        assert!(self.code == Some(1) && self.err.contains(cause), "expected a failure with {cause:?}: {self:?}");
    }
}
