//! The lines of a Minecraft sign, in the form of each version. Signs have had a back since 1.20.

use fastnbt::Value;
use serde_json::Value as Json;

use super::nbt::{Compound, Tags};
use super::tags::{EditTags, compound, list};
use super::text;
use super::versions::TEXT_AS_TAGS;
use crate::world::Sign;

pub const SIDES: [&str; 2] = ["front_text", "back_text"];
/// About as many characters as Minecraft shows on a line.
const LINE_WIDTH: usize = 15;
/// The most characters of one line that the game shows: twice as many as Minecraft fits of the narrowest letter.
const MAX_CHARACTERS: usize = 90;

/// Gives a sign from before 1.21.5 the form of 1.20.4. Files mix the forms, so this goes by the tags that are there.
pub fn normalize(tags: &mut Tags) {
    let old = [1, 2, 3, 4].map(|row| format!("Text{row}"));
    if !tags.contains_key(SIDES[0]) && old.iter().any(|name| tags.contains_key(name)) {
        let color = tags.take_text("Color").unwrap_or_else(|| "black".to_owned());
        let glows = tags.take_int("GlowingText").is_some_and(|glows| glows != 0);
        let front = old.map(|name| tags.remove(&name).unwrap_or_else(|| "".into()));
        tags.set(SIDES[0], side(list(front), &color, glows));
        tags.entry(SIDES[1].to_owned()).or_insert_with(|| side(list([""; Sign::LINES]), "black", false));
    }
    for name in SIDES {
        for line in tags.compound_mut(name).map(|side| side.list_mut("messages")).unwrap_or_default() {
            match line.as_str().and_then(text::as_json) {
                Some(Json::Null) => *line = r#""""#.into(),
                Some(_) => {}
                None => *line = text::component(line, TEXT_AS_TAGS).to_string().into(),
            }
        }
    }
}

fn side(messages: Value, color: &str, glows: bool) -> Value {
    compound([("messages", messages), ("color", color.into()), ("has_glowing_text", Value::Byte(glows.into()))])
}

/// The lines of the front and of the back. A blank back has none.
pub fn read(tags: Compound, data_version: i32) -> [Vec<String>; 2] {
    let [front, mut back] = SIDES.map(|name| {
        let messages = tags.compound(name).map_or(&[][..], |side| side.list("messages"));
        let line =
            |row| messages.get(row).map_or(String::new(), |line| text::words(line, data_version, MAX_CHARACTERS));
        (0..Sign::LINES).map(line).collect::<Vec<_>>()
    });
    if back.iter().all(String::is_empty) {
        back.clear();
    }
    [front, back]
}

/// Writes each side whose words are not those that `tags` have already. The one line that a player has written is
/// spread over the four.
pub fn write(sign: &Sign, tags: &mut Tags, data_version: i32) {
    let imported = read(Compound(tags), data_version);
    for ((name, lines), imported) in SIDES.into_iter().zip([&sign.front, &sign.back]).zip(imported) {
        if sign.kept.is_some() && *lines == imported {
            continue;
        }
        let mut lines = if let [written] = &lines[..] { wrapped(written) } else { lines.clone() };
        lines.resize(Sign::LINES, String::new());
        let encoded = |line: String| if data_version < TEXT_AS_TAGS { Json::String(line).to_string() } else { line };
        let messages = list(lines.into_iter().map(encoded));
        match tags.compound_mut(name) {
            Some(side) => {
                side.remove("filtered_messages");
                side.set("messages", messages);
            }
            None => tags.set(name, side(messages, "black", false)),
        }
    }
}

/// Wraps text to a sign's lines. The last line takes all that is left.
fn wrapped(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        let is_last = lines.len() == Sign::LINES;
        match lines.last_mut().filter(|line| is_last || line.chars().count() + word.chars().count() < LINE_WIDTH) {
            Some(line) => *line = format!("{line} {word}"),
            None => lines.push(word.to_owned()),
        }
    }
    lines
}
