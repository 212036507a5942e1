//! Commands in the forms that their help gives, with values from the ends of their ranges and beyond: typed,
//! or as the lines of a script.

use std::io;

use arbitrary::{Result, Unstructured};
use strum::VariantArray;
use tuxel::cli::mcfunction;
use tuxel::cli::script::Script;
use tuxel::content::Content;
use tuxel::host::commands::{self, COMMANDS};
use tuxel::host::{Host, HostMode};
use tuxel::sim::GameRule;
use tuxel::space::Face;

use crate::home::Home;
use crate::operator::{FLAT, Operator};
use crate::{Verdict, look};

#[rustfmt::skip]
const ODD_WORDS: &[&str] = &[
    "-1", "63", "64", "255", "4096", "-1024", "0.5", "-0.0", "1e-320", "2000000000", "-2000000000", "2147483647",
    "-2147483648", "18446744073709551615", "1e308", "nan", "-inf", "~1e9", "~-", "^1", "@s", "@a", "é世", "\u{1b}[2J", "[",
    "stone[", "lever[facing]", "minecraft:", "player", "#",
];

/// What may come between the lines of a script.
const LINE_ENDS: &[&[u8]] =
    &[b"\r\n", b"\r", b" \\\n", b" # a remark\n", b"\n\xef\xbb\xbf", b"\n$", b"\n/", b"\xff\n", b"\0"];

pub fn run(rng: &mut Unstructured) -> Result<Verdict> {
    let home = Home::default();
    let mut operator = Operator::of(Host::create(&home.saves(), "w", FLAT, HostMode::Batch).unwrap());
    let (caller, reader) = (operator.caller(), *rng.choose(&["console", "console", "script", "mcfunction"])?);
    let mut is_first_taken = None;
    while !rng.is_empty() {
        let host = &mut operator.host;
        let is_taken = match reader {
            "script" => any_script(rng)?.run(host, caller, &mut io::sink()).is_ok(),
            "mcfunction" => mcfunction::run(any_script(rng)?, host, caller, &mut io::sink()).is_ok(),
            _ => {
                let line = any_line(rng)?;
                commands::complete(host, caller, &line);
                host.run_line(caller, &line).is_ok()
            }
        };
        is_first_taken.get_or_insert(is_taken);
    }
    operator.run("tick 7");
    look(&operator);
    operator.host.save_now().unwrap();
    home.assert_whole();
    Ok(Verdict::of(reader, is_first_taken == Some(true)))
}

fn any_script(rng: &mut Unstructured) -> Result<Script<'static>> {
    let mut bytes = Vec::new();
    for _ in 0..rng.int_in_range(1..=3)? {
        bytes.extend(any_line(rng)?.bytes());
        bytes.extend(if rng.arbitrary()? { *rng.choose(LINE_ENDS)? } else { b"\n" });
    }
    Ok(Script { name: "a script".into(), reader: Box::new(io::Cursor::new(bytes)) })
}

fn any_line(rng: &mut Unstructured) -> Result<String> {
    let command = rng.choose(&COMMANDS)?;
    let mut line = command.name.to_owned();
    for slot in rng.choose(command.forms)?.split_whitespace() {
        if slot.starts_with('[') && rng.arbitrary()? {
            break;
        }
        line = format!("{line} {}", any_word(slot.trim_matches(['[', ']']), rng)?);
    }
    Ok(line)
}

fn any_word(slot: &str, rng: &mut Unstructured) -> Result<String> {
    let content = Content::builtin();
    Ok(match (rng.int_in_range(0..=31)?, slot) {
        (31, _) => String::from_utf8_lossy(rng.bytes(rng.len().min(6))?).into_owned(),
        (28.., _) => rng.choose(ODD_WORDS)?.to_string(),
        (0..4, "BLOCK") => {
            format!(
                "{}%{},{}",
                any_word("N", rng)?,
                rng.choose(content.blocks())?.name,
                rng.choose(content.blocks())?.name
            )
        }
        (_, "BLOCK") => {
            let block = rng.choose(content.blocks())?;
            rng.choose(block.states())?.to_string()
        }
        (_, "RULE") => rng.choose(GameRule::VARIANTS)?.to_string(),
        (_, "DIRECTION") => rng.choose(&Face::ALL)?.name().to_owned(),
        (_, "TARGET") => rng.choose(&["@a", "@e", "@e[type=item]", "@e[type=!player]"])?.to_string(),
        (_, "RADIUS" | "HEIGHT") => rng.int_in_range(-1..=6)?.to_string(),
        (_, "ITEM") => rng.choose(content.items())?.name.clone(),
        (0..4, "KIND") => rng.choose(&["tnt", "boat"])?.to_string(),
        (_, "KIND") => rng.choose(content.species())?.name.clone(),
        (_, "N" | "TIMES" | "YAW" | "PITCH") => rng.int_in_range(0..=90)?.to_string(),
        _ if slot.starts_with(['X', 'Y', 'Z']) => format!("~{}", rng.int_in_range(-3..=4)?),
        _ => rng.choose(&slot.split('|').collect::<Vec<_>>())?.to_string(),
    })
}
