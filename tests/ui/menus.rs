//! The menu and all that opens from it.

use tuxel::config::{Action, Change, Setting, Settings, Shortcut, Value};
use tuxel::sim::{GameMode, Options};
use tuxel::term::{Key, MouseAction, MouseButton};
use tuxel::ui::{NewWorldOptions, Reply, Request, WorldEntry};

use crate::ui::rig::Rig;

fn worlds(names: &[&str]) -> Reply {
    Reply::Worlds(names.iter().map(|&name| WorldEntry { name: name.into(), details: "survival".into() }).collect())
}

fn at_the_worlds() -> Rig {
    let mut rig = Rig::new();
    rig.type_text("\x1bs\n");
    assert_eq!(std::mem::take(&mut rig.requests), [Request::ListWorlds]);
    rig.reply(worlds(&["home", "old"]));
    rig
}

#[test]
fn esc_opens_the_menu_and_closes_it() {
    let mut rig = Rig::new();
    rig.type_text("\x1b");
    assert_eq!(
        rig.panel(),
        [
            "╭───────── tuxel: home ──────────╮",
            "│                                │",
            "│ > Resume                       │",
            "│   Worlds                       │",
            "│   Play together                │",
            "│   Settings                     │",
            "│   World rules                  │",
            "│   Import a build               │",
            "│   Help                         │",
            "│   Arcade                       │",
            "│   Save and quit                │",
            "│                                │",
            "╰─── Enter choose  Esc resume ───╯",
        ]
    );
    assert!(rig.ui.pauses());
    rig.type_text("\x1b");
    assert!(!rig.ui.pauses());
}

#[test]
fn a_guest_is_not_offered_the_worlds() {
    let mut rig = Rig::new();
    rig.is_solo = false;
    rig.type_text("\x1b");
    assert!(rig.shows("Settings") && !rig.shows("Worlds"));
}

#[test]
fn the_mouse_alone_changes_a_setting_and_quits() {
    let mut rig = Rig::new();
    for text in ["Esc menu", "Settings", "Goals", "128 blocks"] {
        rig.click_on(text);
    }
    assert_eq!((rig.ui.settings().goals, rig.ui.settings().distance), (false, 112));
    rig.mouse(MouseAction::Press(MouseButton::Right), 0, 0);
    rig.click_on("Save and quit");
    assert_eq!(rig.requests.last(), Some(&Request::Quit));
}

#[test]
fn a_setting_changes_at_once_and_a_failure_to_record_it_is_shown() {
    let mut rig = Rig::new();
    rig.type_text("\x1b");
    rig.click_on("Settings");
    rig.type_text("sd");
    assert_eq!(rig.requests, [Request::Configure(Change::Setting(Setting::FieldOfView, Value::Number(75)))]);
    rig.reply(Reply::Failed("the disk is full".into()));
    assert!(rig.shows("75 degrees") && rig.shows("the disk is full"));
    rig.type_text(&"d".repeat(20));
    assert_eq!(rig.ui.settings().field_of_view, 110);
}

#[test]
fn a_key_is_bound_from_the_menu() {
    let mut rig = Rig::new();
    rig.type_text("\x1b");
    rig.click_on("Settings");
    rig.type_text("w\n\nf");
    assert_eq!(rig.requests, [Request::Configure(Change::Keys(Action::Forward, vec![Shortcut::Char('f')]))]);
    assert!(rig.shows("F is no longer \"Dig\"."));
    rig.type_text("\x1b\x1b\x1b");
    assert!(rig.travel(|rig| rig.type_text("f")) > 0.0);
}

#[test]
fn help_shows_the_keys_as_bound_and_fits_80_by_24() {
    let mut settings = Settings::default();
    settings.keys.bind(Action::Forward, vec![Shortcut::Char('i')]);
    settings.keys.bind(Action::Dig, vec![Shortcut::Char('k'), Shortcut::Function(2)]);
    let mut rig = Rig::with(settings);
    rig.type_text("?");
    for text in ["IASD    move", "K/F2    dig", "Ctrl+S  save", "tap I or S to stop"] {
        assert!(rig.shows(text), "{text}");
    }
}

#[test]
fn a_world_is_created_and_a_refusal_keeps_the_form() {
    let mut rig = at_the_worlds();
    rig.type_text("nhome\tred fox\t \n");
    let options = Options { mode: GameMode::Creative, mob_spawning: true, ..Options::default() };
    let plan =
        NewWorldOptions { name: "home".into(), seed: Some("red fox".into()), terrain: Default::default(), options };
    assert_eq!(rig.requests, [Request::CreateWorld(plan)]);
    rig.reply(Reply::Failed("home exists already".into()));
    assert!(rig.shows("home exists already") && rig.shows("red fox"));
    rig.type_text("\n");
    rig.reply(Reply::Done);
    assert!(!rig.ui.pauses());
}

#[test]
fn a_world_is_renamed_and_switched_to() {
    let mut rig = at_the_worlds();
    rig.tap(Key::End);
    rig.type_text("rer\n");
    rig.reply(worlds(&["home", "older"]));
    assert!(rig.shows("home (playing)") && rig.shows("> older"));
    rig.type_text("\n\n");
    let rename = Request::RenameWorld { from: "old".into(), to: "older".into() };
    assert_eq!(rig.requests, [rename, Request::OpenWorld("older".into())]);
}

#[test]
fn a_renamed_world_stays_chosen_where_it_moves_to() {
    let mut rig = at_the_worlds();
    rig.tap(Key::End);
    rig.type_text("r\x7f\x7f\x7fa\n");
    rig.reply(worlds(&["a", "home"]));
    assert!(rig.shows("> a "));
}

#[test]
fn deleting_needs_a_yes() {
    let mut rig = at_the_worlds();
    rig.tap(Key::End);
    rig.type_text("d");
    assert!(rig.shows("Delete old?"));
    rig.type_text("\n");
    assert_eq!(rig.requests, []);
    rig.type_text("dy");
    assert_eq!(rig.requests, [Request::DeleteWorld("old".into())]);
}
