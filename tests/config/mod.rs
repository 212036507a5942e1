//! The config file: what it may say, what is said of mistakes, and writing it back.

use std::fs;

use strum::VariantArray;
use tempfile::TempDir;
use tuxel::config::{Action, Change, ConfigFile, Domain, KeyName, Setting, Settings, Shortcut, Value, ViewMode};
use tuxel::screen::{Choice, Colors, Glyphs};

struct Sample {
    file: ConfigFile,
    _folder: TempDir,
}

impl Sample {
    fn new(text: impl AsRef<[u8]>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("config.toml");
        fs::write(&path, text).unwrap();
        Self { file: ConfigFile::locate(Some(path)).unwrap(), _folder: folder }
    }

    fn text(&self) -> String {
        fs::read_to_string(self.file.path()).unwrap()
    }
}

fn load(text: &str) -> Settings {
    Sample::new(text).file.load().unwrap()
}

/// The error, from the file's name on.
fn mistake(text: impl AsRef<[u8]>) -> String {
    let error = format!("{:#}", Sample::new(text).file.load().unwrap_err());
    error[error.find("config.toml").expect("the error names the file")..].to_owned()
}

fn fps(frames: u32) -> Change {
    Change::Setting(Setting::Fps, Value::Number(frames))
}

#[test]
fn a_missing_file_gives_the_defaults_and_is_made_by_the_first_change() {
    let folder = tempfile::tempdir().unwrap();
    let file = ConfigFile::locate(Some(folder.path().join("new/config.toml"))).unwrap();
    assert_eq!(file.load().unwrap(), Settings::default());
    file.write(&fps(30)).unwrap();
    assert_eq!(fs::read_to_string(file.path()).unwrap(), "fps = 30\n");
}

#[test]
fn a_file_reads_the_same_however_it_was_typed_or_saved() {
    let clean = "view = \"top-down\"\nfield_of_view = 90\ncolors = \"256\"\nglyphs = \"ascii\"\nbell = true\n\
                 [keys]\nforward = [\"i\", \"pageup\"]\nsave = \"ctrl+w\"\nslot1 = \"0\"\n";
    let settings = load(clean);
    assert_eq!((settings.view, settings.field_of_view, settings.bell), (ViewMode::TopDown, 90, true));
    assert_eq!((settings.glyphs, settings.colors), (Choice::Fixed(Glyphs::Ascii), Choice::Fixed(Colors::Ansi256)));
    assert_eq!(settings.keys.keys(Action::Forward), [Shortcut::Char('i'), Shortcut::Named(KeyName::PageUp)]);
    assert_eq!(settings.keys.action(Shortcut::Char('w')), None);

    let loose = "View = 'Top Down'\n\n  Field-Of-View = 90.0\ncolours = 256\nGLYPHS = ' ASCII '\nbell = 'On'\n\
                 [Keys]\nForward = ['I', 'Page Up']\nsave = 'Ctrl + W'\nslot1 = 0";
    for text in [loose, &format!("\u{feff}{clean}"), &clean.replace('\n', "\r\n")] {
        assert_eq!(load(text), settings, "{text}");
    }
}

#[test]
fn mistakes_are_reported_with_file_line_and_choices() {
    for (text, expected) in [
        (
            "\nglyphs = 'big'",
            ":2: glyphs cannot be \"big\"; the choices are auto, half, quadrant, octant, pixels, sixel, ascii",
        ),
        ("fps = 0", ":1: fps cannot be \"0\"; the choices are whole numbers from 1 to 240"),
        ("bell = 3", ":1: bell cannot be \"3\"; the choices are true, false"),
        ("# hi\r\n\r\nfov = 3", ":3: \"fov\" is not a setting; the choices are view, field_of_view, distance,"),
        ("[video]\nfps = 3", ":1: \"video\" is not a setting"),
        ("fps = 30\nFPS = 60", ":2: fps is set twice"),
        ("[keys]\nwalk = 'w'", ":2: \"walk\" is not an action; the choices are forward, left, back,"),
        ("[keys]\nfps = 30", ":2: \"fps\" is a setting: move it above [keys]"),
        ("[keys]\njump = 'spcae'", ":2: \"spcae\" is not a key; the choices are one character, ctrl+LETTER,"),
        ("[keys]\njump = 'j'\n\ndig = 'J'", ":4: J is bound to both jump and dig"),
        ("[keys]\njump = 'ctrl+c'", ":2: Ctrl+C cannot be bound: it always saves and quits"),
        ("keys = 3", ":1: keys must be a table"),
        ("bell = true\nglyphs = half", ":2: a word needs quotes"),
        ("view = top-down", ":1: a word needs quotes"),
    ] {
        let error = mistake(text);
        assert!(error.starts_with(&format!("config.toml{expected}")), "{text:?} gave {error}");
    }
    assert!(mistake(b"\xff\xfef\0").contains("UTF-8"));
    assert!(mistake("#".repeat(2 << 20)).contains("over the limit"));
}

#[test]
fn a_change_keeps_comments_spelling_and_line_ends() {
    let before = "# Mine\nFPS  = 30 # a slow link\n\n# For my left hand\n[keys]\njump = 'j' # thumb\n";
    for line_end in ["\n", "\r\n"] {
        let sample = Sample::new(before.replace('\n', line_end));
        sample.file.write(&fps(45)).unwrap();
        sample.file.write(&Change::Setting(Setting::Bell, Value::Switch(true))).unwrap();
        sample.file.write(&Change::Keys(Action::Dig, vec![Shortcut::Char('j')])).unwrap();
        let after = "# Mine\nFPS  = 45 # a slow link\nbell = true\n\n# For my left hand\n[keys]\njump = [] # thumb\ndig = \"j\"\n";
        assert_eq!(sample.text(), after.replace('\n', line_end));
    }
}

#[test]
fn a_default_key_that_another_action_gives_up_stays_unbound_after_a_restart() {
    let sample = Sample::new("[keys]\ndrop = \"k\"\n");
    let (mut settings, change) = (sample.file.load().unwrap(), Change::Keys(Action::Drop, vec![Shortcut::Char('j')]));
    settings.apply(&change);
    sample.file.write(&change).unwrap();
    assert_eq!((settings.keys.action(Shortcut::Char('k')), sample.file.load().unwrap()), (None, settings));
}

#[test]
fn a_file_of_comments_keeps_them_on_top() {
    let sample = Sample::new("# My settings\n# fps = 10\n");
    sample.file.write(&fps(45)).unwrap();
    assert_eq!(sample.text(), "# My settings\n# fps = 10\nfps = 45\n");
}

#[test]
fn a_file_with_a_mistake_is_not_overwritten() {
    let sample = Sample::new("fps = = 3");
    assert!(sample.file.write(&fps(45)).is_err());
    assert_eq!(sample.text(), "fps = = 3");
}

#[cfg(unix)]
#[test]
fn a_linked_file_stays_linked() {
    let sample = Sample::new("fps = 30\n");
    let link = sample.file.path().with_file_name("link.toml");
    std::os::unix::fs::symlink(sample.file.path(), &link).unwrap();
    ConfigFile::locate(Some(link.clone())).unwrap().write(&fps(45)).unwrap();
    assert!(link.is_symlink());
    assert_eq!(sample.text(), "fps = 45\n");
}

#[test]
fn every_value_and_key_comes_back_as_written() {
    let sample = Sample::new("");
    let mut expected = Settings::default();
    let values = Setting::VARIANTS.iter().flat_map(|&setting| {
        let values = match setting.domain() {
            Domain::Number { min, max, .. } => vec![Value::Number(min), Value::Number(max)],
            Domain::Switch => vec![Value::Switch(true), Value::Switch(false)],
            Domain::Choice(names) => names.into_iter().map(Value::Choice).collect(),
        };
        values.into_iter().map(move |value| Change::Setting(setting, value))
    });
    let keys = ["w", "_", "\"", "\\", "ц", "f12", "ctrl+b", "space", "pagedown"];
    for change in values.chain(keys.map(|key| Change::Keys(Action::Dig, vec![key.parse().unwrap()]))) {
        expected.apply(&change);
        if let Change::Setting(setting, value) = &change {
            assert_eq!(expected.get(*setting), *value);
        }
        sample.file.write(&change).unwrap();
        assert_eq!(sample.file.load().unwrap(), expected, "{change:?}");
    }
}

#[test]
fn the_manual_shows_every_default() {
    let page = include_str!("../../docs/settings.md");
    let example = page.split("```toml").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    assert_eq!(load(example), Settings::default());
    let names = Setting::VARIANTS.iter().map(Setting::to_string).chain(Action::VARIANTS.iter().map(Action::to_string));
    for name in names {
        assert!(example.contains(&format!("\n{name} = ")), "{name} is missing");
    }
}
