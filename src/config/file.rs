//! Reading the config file, and writing one change back among the player's own lines and comments.

use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use etcetera::BaseStrategy;
use strum::VariantArray;
use toml_edit::{Document, DocumentMut, Item, TableLike};

use super::{Action, Change, Setting, Settings, Shortcut, Value};
use crate::disk;

/// The largest config file that is read, in bytes.
const SIZE_LIMIT: u64 = 1 << 20;
const KEYS_TABLE: &str = "keys";

/// Where a player's settings are kept. The file need not exist.
#[derive(Clone, Debug)]
pub struct ConfigFile {
    path: PathBuf,
}

impl ConfigFile {
    /// The file at `path`, or else `tuxel/config.toml` in the platform's config folder.
    pub fn locate(path: Option<PathBuf>) -> Result<Self> {
        let path = match path {
            Some(path) => path,
            None => etcetera::choose_base_strategy()
                .context("cannot find the config folder; name a file with --config")?
                .config_dir()
                .join("tuxel")
                .join("config.toml"),
        };
        Ok(Self { path })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Returns the defaults, changed by what the file says. An error names the file, the line and the choices.
    pub fn load(&self) -> Result<Settings> {
        self.parse(&self.read()?)
    }

    /// Records one change and leaves every other line as the file has it now. So values given on the command line
    /// are never written, and edits made while the game runs are kept. A file with a mistake is left alone.
    pub fn write(&self, change: &Change) -> Result<()> {
        let text = self.read()?;
        let before = self.parse(&text)?;
        let mut after = before.clone();
        after.apply(change);

        let mut document: DocumentMut = text.parse()?;
        if document.is_empty() {
            // Comments with no entry under them would otherwise end up below the new entry.
            let comments = document.trailing().as_str().unwrap_or_default().trim_end().to_owned();
            document.set_trailing("");
            if !comments.is_empty() {
                document.decor_mut().set_prefix(comments + "\n");
            }
        }
        let root = document.as_table_mut();
        match change {
            Change::Setting(setting, value) => put(root, &setting.to_string(), toml_value(value.clone())),
            Change::Keys(..) => {
                let name = spelling_in(root, KEYS_TABLE);
                let table = root.entry(&name).or_insert_with(toml_edit::table).as_table_like_mut();
                let table = table.context("`keys` is not a table")?;
                let usual = Settings::default().keys;
                for &action in Action::VARIANTS {
                    let (name, keys) = (action.to_string(), after.keys.keys(action));
                    // An action with no entry would take back a default key that another action has just given up.
                    let would_regain = !table.contains_key(&spelling_in(table, &name))
                        && usual.keys(action).iter().any(|&key| after.keys.action(key).is_none());
                    if keys != before.keys.keys(action) || would_regain {
                        put(table, &name, toml_keys(keys));
                    }
                }
            }
        }
        let mut edited = document.to_string();
        if text.contains("\r\n") {
            edited = edited.replace("\r\n", "\n").replace('\n', "\r\n");
        }
        self.replace(&edited).with_context(|| format!("cannot write {}", self.path.display()))
    }

    fn read(&self) -> Result<String> {
        let mut text = String::new();
        match File::open(&self.path).and_then(|file| file.take(SIZE_LIMIT + 1).read_to_string(&mut text)) {
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => return Err(error).with_context(|| format!("cannot read {}", self.path.display())),
            Ok(_) => {}
        }
        ensure!(text.len() as u64 <= SIZE_LIMIT, "{} is over the limit of {SIZE_LIMIT} bytes", self.path.display());
        Ok(text)
    }

    fn replace(&self, text: &str) -> Result<()> {
        ensure!(fs::metadata(&self.path).ok().is_none_or(|existing| existing.is_file()), "it is not an ordinary file");
        fs::create_dir_all(std::path::absolute(&self.path)?.parent().context("it is not in a folder")?)?;
        disk::replace(&self.path, text.as_bytes())
    }

    fn parse(&self, text: &str) -> Result<Settings> {
        let mistake = |span: Option<std::ops::Range<usize>>, cause: &dyn std::fmt::Display| {
            let line = 1 + text.bytes().take(span.map_or(0, |span| span.start)).filter(|&byte| byte == b'\n').count();
            anyhow!("{}:{line}: {cause}", self.path.display())
        };
        let document = Document::parse(text).map_err(|error| {
            let (before, after) = text.split_at_checked(error.span().unwrap_or_default().start).unwrap_or_default();
            // The parser takes `top-down` for a misspelt `true`.
            let is_bare_word = before.trim_end_matches(' ').ends_with('=') && after.starts_with(char::is_alphabetic);
            mistake(
                error.span(),
                &if is_bare_word { "a word needs quotes, as in view = \"top-down\"" } else { error.message() },
            )
        })?;
        let mut reader = EntryReader::default();
        let root = document.as_table();
        for (name, item) in root {
            let span = root.key(name).and_then(|key| key.span());
            if normalized(name) != KEYS_TABLE {
                reader.setting(name, item).map_err(|cause| mistake(span, &cause))?;
                continue;
            }
            let keys = item.as_table_like().ok_or_else(|| mistake(span, &"keys must be a table: write [keys]"))?;
            for (name, item) in keys.iter() {
                reader.keys(name, item).map_err(|cause| mistake(keys.key(name).and_then(|key| key.span()), &cause))?;
            }
        }
        Ok(reader.settings)
    }
}

/// Takes in a file's entries one by one, and notices an entry that contradicts an earlier entry.
#[derive(Default)]
struct EntryReader {
    settings: Settings,
    given: Vec<Setting>,
    bound: Vec<Action>,
}

impl EntryReader {
    fn setting(&mut self, name: &str, item: &Item) -> Result<()> {
        let Ok(setting) = normalized(name).parse::<Setting>() else {
            bail!("{name:?} is not a setting; the choices are {}, and [{KEYS_TABLE}]", names(Setting::VARIANTS));
        };
        ensure!(!self.given.contains(&setting), "{setting} is set twice");
        self.given.push(setting);
        let text = plain_text(item.as_value()).unwrap_or_else(|| item.type_name().to_owned());
        self.settings.apply(&Change::Setting(setting, setting.parse(&text)?));
        Ok(())
    }

    fn keys(&mut self, name: &str, item: &Item) -> Result<()> {
        let Ok(action) = normalized(name).parse::<Action>() else {
            ensure!(
                normalized(name).parse::<Setting>().is_err(),
                "{name:?} is a setting: move it above [{KEYS_TABLE}]"
            );
            bail!("{name:?} is not an action; the choices are {}", names(Action::VARIANTS));
        };
        ensure!(!self.bound.contains(&action), "{action} is bound twice");
        let values = item.as_array().map_or_else(|| vec![item.as_value()], |list| list.iter().map(Some).collect());
        let mut keys = Vec::new();
        for value in values {
            let text =
                plain_text(value).with_context(|| format!("{action} takes a key in quotes, or a list of them"))?;
            let key: Shortcut = text.parse()?;
            if let Some(reason) = key.reserved_for() {
                bail!("{key} cannot be bound: it {reason}");
            }
            if let Some(other) = self.settings.keys.action(key).filter(|other| self.bound.contains(other)) {
                bail!("{key} is bound to both {other} and {action}");
            }
            if !keys.contains(&key) {
                keys.push(key);
            }
        }
        self.bound.push(action);
        self.settings.keys.bind(action, keys);
        Ok(())
    }
}

/// A name as the game spells it, however it was capitalised or hyphenated.
fn normalized(name: &str) -> String {
    name.trim().to_lowercase().replace(['-', ' '], "_").replace("colour", "color")
}

fn names(choices: &[impl ToString]) -> String {
    choices.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}

/// A single value without its TOML type, so that `256` and `"256"` mean the same.
fn plain_text(value: Option<&toml_edit::Value>) -> Option<String> {
    match value? {
        toml_edit::Value::String(text) => Some(text.value().clone()),
        toml_edit::Value::Integer(number) => Some(number.value().to_string()),
        toml_edit::Value::Float(number) => Some(number.value().to_string()),
        toml_edit::Value::Boolean(switch) => Some(switch.value().to_string()),
        _ => None,
    }
}

fn toml_value(value: Value) -> toml_edit::Value {
    match value {
        Value::Number(number) => i64::from(number).into(),
        Value::Switch(on) => on.into(),
        Value::Choice(name) => name.into(),
    }
}

fn toml_keys(keys: &[Shortcut]) -> toml_edit::Value {
    let spell = |key: &Shortcut| key.to_string().to_lowercase();
    match keys {
        [key] => spell(key).into(),
        _ => keys.iter().map(spell).collect(),
    }
}

/// How `table` spells the entry called `name`; `name` itself if there is no such entry.
fn spelling_in(table: &dyn TableLike, name: &str) -> String {
    table.iter().map(|(spelled, _)| spelled).find(|spelled| normalized(spelled) == name).unwrap_or(name).to_owned()
}

/// Sets an entry, keeping the comments above and beside it.
fn put(table: &mut dyn TableLike, name: &str, mut value: toml_edit::Value) {
    let name = spelling_in(table, name);
    match table.get_mut(&name).and_then(Item::as_value_mut) {
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => {
            table.insert(&name, Item::Value(value));
        }
    }
}
