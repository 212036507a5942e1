//! The console and chat line.

use tuxel::term::{Key, KeyPhase, TermEvent};
use tuxel::ui::{Reply, Request, Tone};

use crate::ui::rig::Rig;

fn completions(words: &[&str]) -> Reply {
    Reply::Completions { words: words.iter().map(|&word| word.to_owned()).collect(), usage: None }
}

fn line(rig: &mut Rig) -> String {
    rig.screen()[23].trim().to_owned()
}

#[test]
fn commands_and_chat_are_sent_and_recalled_apart() {
    let mut rig = Rig::new();
    rig.type_text("/pos\n/seed\nthello\n");
    rig.requests.retain(|request| !matches!(request, Request::Complete(_)));
    assert_eq!(rig.requests, [Request::Run("pos".into()), Request::Run("seed".into()), Request::Say("hello".into())]);
    rig.type_text("/tp");
    for (key, expected) in
        [(Key::Up, "/seed"), (Key::Up, "/pos"), (Key::Up, "/pos"), (Key::Down, "/seed"), (Key::Down, "/tp")]
    {
        rig.tap(key);
        assert_eq!(line(&mut rig), expected);
    }
    assert!(rig.actions().is_empty() && rig.intents.iter().all(|intent| intent.walk.length() == 0.0));
}

#[test]
fn tab_takes_the_only_completion_or_goes_round_several() {
    let mut rig = Rig::new();
    rig.type_text("/gi");
    assert_eq!(rig.requests.last(), Some(&Request::Complete("gi".into())));
    rig.reply(completions(&["give"]));
    rig.type_text("\ts");
    rig.reply(completions(&["sand", "stone"]));
    assert_eq!(rig.screen()[22], " sand  stone");
    for expected in ["/give sand", "/give stone", "/give sand"] {
        rig.type_text("\t");
        assert_eq!(line(&mut rig), expected);
    }
}

#[test]
fn a_paste_is_one_line_runs_nothing_and_scrolls_to_its_end() {
    let mut rig = Rig::new();
    rig.type_text("/");
    rig.send(TermEvent::Paste("tp 1\n2\t3\n".into()));
    assert_eq!(line(&mut rig), "/tp 1 2 3");
    rig.send(TermEvent::Paste(format!("{}end", "界".repeat(100))));
    assert!(line(&mut rig).ends_with("end"));
    assert!(rig.requests.iter().all(|request| matches!(request, Request::Complete(_))));
}

#[test]
fn messages_fade_but_the_console_keeps_them() {
    let mut rig = Rig::new();
    rig.with_scene(|ui, _, now| ui.say("Filled 8 blocks", Tone::Plain, now));
    rig.reply(Reply::Failed("no such block".into()));
    assert!(rig.shows("Filled 8 blocks") && rig.shows("no such block"));
    rig.wait(8000);
    assert!(!rig.shows("Filled 8 blocks"));
    rig.type_text("/");
    assert!(rig.shows("Filled 8 blocks"));
}

#[test]
fn lines_that_arrive_in_quick_succession_are_not_taken_for_a_held_key() {
    for (opener, pause) in [('/', 300), ('t', 300), ('/', 0)] {
        let mut rig = Rig::new();
        for wait in [0, pause, 30, 30, 30] {
            rig.wait(wait);
            [Key::Char(opener), Key::Char('e'), Key::Enter].into_iter().for_each(|key| rig.key(key, KeyPhase::Press));
        }
        assert_eq!(
            rig.requests.iter().filter(|request| matches!(request, Request::Run(_) | Request::Say(_))).count(),
            5
        );
    }
}

#[test]
fn a_command_is_never_run_with_a_part_cut_off() {
    let mut rig = Rig::new();
    rig.type_text(&format!("/fill air{} replace stone\n", " ".repeat(250)));
    assert!(rig.screen()[21].contains("Not run: a command is at most 256 characters long"));
    rig.tap(Key::Escape);
    rig.type_text("/");
    rig.send(TermEvent::Paste("fill air # first\nfill stone".into()));
    assert!(rig.screen()[21].contains("Not pasted"));
    rig.tap(Key::Enter);
    assert!(rig.requests.iter().all(|request| !matches!(request, Request::Run(_))));
}
