use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tuxel::host::commands::{self, COMMANDS, Caller, CommandEffect};

use crate::support::operator::Operator;

fn completions(operator: &Operator, typed: &str) -> Vec<String> {
    commands::complete(&operator.host, Caller { player: operator.player, is_operator: true }, typed).words
}

#[test]
fn completion_follows_the_forms() {
    let operator = Operator::scratch();
    assert_eq!(completions(&operator, "ga"), ["gamemode", "gamerule"]);
    assert_eq!(completions(&operator, "time set n"), ["night", "noon", "midnight"]);
    assert_eq!(completions(&operator, "setblock 1 "), ["~"]);
    assert_eq!(completions(&operator, "setblock 1 ~ 3 Bedr"), ["bedrock"]);
    assert_eq!(completions(&operator, "fill bedr"), ["bedrock"]);
    assert_eq!(completions(&operator, "fill stone ho"), ["hollow"]);
    assert_eq!(completions(&operator, "fill oak_log[axis=z"), ["oak_log[axis=z]"]);
    assert_eq!(completions(&operator, "help und"), ["undo"]);
    assert!(completions(&operator, "pos ").is_empty());
}

#[test]
fn the_hint_narrows_to_the_forms_that_fit_what_is_typed() {
    let operator = Operator::scratch();
    let forms = |typed| {
        let caller = Caller { player: operator.player, is_operator: true };
        let usage = commands::complete(&operator.host, caller, typed).usage.unwrap();
        usage.split_once(':').unwrap().0.to_owned()
    };
    assert_eq!(forms("fill 0 4 0 3 6 3 air replace #lo"), "fill X1 Y1 Z1 X2 Y2 Z2 BLOCK replace [FILTER]");
    assert_eq!(forms("fill stone "), "fill BLOCK [destroy|hollow|outline|keep], or fill BLOCK replace [FILTER]");
    assert_eq!(forms("fill ").split(", or ").count(), 4);
    assert_eq!(forms("fill stone keep more "), forms("fill "));
}

#[test]
fn a_guest_neither_sees_nor_uses_what_is_for_operators() {
    let mut operator = Operator::scratch();
    let guest = Caller { player: operator.player, is_operator: false };
    let offered = commands::complete(&operator.host, guest, "").words;
    for command in COMMANDS.iter() {
        let refusal = operator.host.run_line(guest, command.name).err().map(|error| error.to_string());
        let is_refused = refusal.is_some_and(|cause| cause.contains("only for operators"));
        assert_eq!(
            is_refused,
            matches!(command.effect, CommandEffect::OperatorQuery | CommandEffect::OperatorAction),
            "{}",
            command.name
        );
        assert_ne!(is_refused, offered.iter().any(|name| name == command.name), "{}", command.name);
    }
}

/// Lines follow the forms, with awkward values and now and then a wrong word. Whatever they leave must save and load.
#[test]
fn no_line_panics_or_spoils_the_save() {
    const ODD: &[&str] = &[
        "",
        "~",
        "~~",
        "~-",
        "-",
        "nan",
        "inf",
        "1e400",
        "-0",
        "2147483647",
        "-2147483649",
        "99999999999999999999",
        "[",
        "]",
        "a[b=",
        "stone[",
        "stone[]",
        "oak_log[axis=x,axis=y]",
        "[,=",
        "é[",
        "İ[ı",
        "#",
        "/",
        "\u{0}",
        "minecraft:",
        "none",
        "%",
        "50%sand,chest",
        "1e308%dirt,1e308%air",
        "@e[é,",
    ];
    let mut rng = ChaCha8Rng::seed_from_u64(9);
    let home = crate::support::home::Home::flat();
    let open = || Operator::of(tuxel::host::Host::open(&home.saves(), "w", tuxel::host::HostMode::Batch).unwrap());
    let mut operator = open();
    let content = operator.host.sim.content();
    let mut accepted = 0;
    for round in 0..3000 {
        let command = COMMANDS.choose(&mut rng).unwrap();
        let mut line = command.name.to_owned();
        for slot in command.forms.choose(&mut rng).unwrap().split_whitespace() {
            if slot.starts_with('[') && rng.random_bool(0.5) {
                break;
            }
            let word = match slot.trim_matches(['[', ']']) {
                _ if rng.random_bool(0.04) => ODD.choose(&mut rng).unwrap().to_string(),
                "BLOCK" => content.blocks().choose(&mut rng).unwrap().states().choose(&mut rng).unwrap().to_string(),
                "ITEM" => content.items().choose(&mut rng).unwrap().name.clone(),
                "KIND" => completions(&operator, "summon ").choose(&mut rng).unwrap().clone(),
                "RULE" => completions(&operator, "gamerule ").choose(&mut rng).unwrap().clone(),
                "DIRECTION" => completions(&operator, "move 1 ").choose(&mut rng).unwrap().clone(),
                "TARGET" => completions(&operator, "kill @e[").choose(&mut rng).unwrap().clone(),
                "RADIUS" | "HEIGHT" => rng.random_range(-1..5).to_string(),
                "N" | "TIMES" => rng.random_range(0..40).to_string(),
                "X" | "Z" if command.name == "tp" && rng.random_bool(0.1) => {
                    ["2e9", "-2e9", "0"].choose(&mut rng).unwrap().to_string()
                }
                slot if slot.starts_with(['X', 'Z', 'P']) => format!("~{}", rng.random_range(-4..5)),
                slot if slot.starts_with('Y') => ["-1024", "-1", "0", "3", "4", "5", "6", "~", "63", "64", "4096"]
                    .choose(&mut rng)
                    .unwrap()
                    .to_string(),
                slot => slot.split('|').collect::<Vec<_>>().choose(&mut rng).unwrap().to_string(),
            };
            line = format!("{line} {word}");
            completions(&operator, &line);
        }
        accepted += u32::from(operator.attempt(&line).is_ok());
        if round % 300 == 299 {
            operator.host.save_now().unwrap();
            assert_eq!(home.saves().check("w").unwrap().damage, [""; 0]);
            drop(operator);
            operator = open();
        }
    }
    assert!((1000..2800).contains(&accepted), "{accepted} lines were accepted");
}
