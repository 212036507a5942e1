//! The lines of a Minecraft sign, in the form of each version.
//!
//! Until 1.8 a line was plain text. Then a line was a text component in JSON, and from 1.21.5 a line is a component
//! made of tags, where a string is plain text again. Signs have had a back since 1.20.

use fastnbt::Value;
use serde_json::Value as Json;

use super::nbt::Compound;
use super::omissions::Omissions;
use crate::world::Sign;

/// The data version from which a line is not JSON.
const COMPONENTS_AS_TAGS: i32 = 4298;
/// About as many characters as Minecraft shows on a line.
const LINE_WIDTH: usize = 15;
/// The most characters kept of one line: twice as many as Minecraft fits of the narrowest letter.
const MAX_CHARACTERS: usize = 90;
/// The keys of a component that hold its words, in the order in which they are read.
const WORDS: [&str; 4] = ["", "text", "fallback", "extra"];

/// Reads a sign. `None` if the sign is blank.
pub fn read(tags: Compound, data_version: Option<i32>, omissions: &mut Omissions) -> Option<Sign> {
    let sides = ["front_text", "back_text"].map(|side| tags.compound(side).ok());
    let is_dyed = |tags: &Compound| {
        ["color", "Color"].iter().any(|name| tags.text(name).is_ok_and(|color| color != "black"))
            || ["has_glowing_text", "GlowingText"].iter().any(|name| tags.int(name).is_ok_and(|glows| glows != 0))
    };
    let mut is_styled = sides.iter().flatten().chain([&tags]).any(is_dyed);
    let mut line = |line: Option<&Value>| {
        let mut text = String::new();
        is_styled |= line.is_some_and(|line| add_words(&component(line, data_version), &mut text));
        // Before 1.8, `§` and the character after it set the style.
        let mut pieces = text.split('§');
        let plain = pieces.next().unwrap_or_default().chars().chain(pieces.flat_map(|piece| piece.chars().skip(1)));
        let mut plain: Vec<char> = plain.map(|symbol| if symbol.is_control() { ' ' } else { symbol }).collect();
        // Half of a surrogate pair is three broken bytes, but one character.
        plain.dedup_by(|a, b| a == b && *a == char::REPLACEMENT_CHARACTER);
        is_styled |= text.contains('§');
        omissions.note((plain.len() > MAX_CHARACTERS).into(), "ends of overlong lines on signs");
        plain.into_iter().take(MAX_CHARACTERS).collect::<String>()
    };
    let [front, back] =
        sides.map(|side| side.map(|side| (0..Sign::LINES).map(|row| line(side.list("messages").get(row))).collect()));
    let front = front.unwrap_or_else(|| (1..=Sign::LINES).map(|row| line(tags.0.get(&format!("Text{row}")))).collect());
    omissions.note(is_styled.into(), "colours, styles and commands of signs");
    let back = back.filter(|lines: &Vec<String>| lines.iter().any(|line| !line.is_empty()));
    let sign = Sign { front, back: back.unwrap_or_default() };
    if sign.text().is_empty() { None } else { Some(sign) }
}

/// A line as a text component. A file from before 1.13 does not say whether it is from before 1.8, so there a line that
/// is not JSON is plain.
fn component(line: &Value, data_version: Option<i32>) -> Json {
    if data_version < Some(COMPONENTS_AS_TAGS)
        && let Some(text) = line.as_str()
        && let Ok(json) = serde_json::from_str::<Json>(text)
        && !json.is_number()
    {
        return json;
    }
    serde_json::to_value(line).unwrap_or_default()
}

/// Appends a component's words to `text`. Returns whether the component has anything else, such as a style.
fn add_words(component: &Json, text: &mut String) -> bool {
    let mut is_styled = false;
    match component {
        Json::Null => {}
        Json::Array(parts) => {
            for part in parts {
                is_styled |= add_words(part, text);
            }
        }
        Json::Object(keys) => {
            for key in WORDS {
                if let Some(part) = keys.get(key) {
                    is_styled |= add_words(part, text);
                }
            }
            is_styled |= keys.iter().any(|(key, value)| !WORDS.contains(&key.as_str()) && *value != false);
        }
        Json::String(words) => text.push_str(words),
        other => text.push_str(&other.to_string()),
    }
    is_styled
}

/// The four lines of one side, each as a JSON string. The one line that a player has written is spread over the four.
pub fn write(side: &[String]) -> Vec<String> {
    let mut lines = if let [written] = side { wrapped(written) } else { side.to_vec() };
    lines.resize(Sign::LINES, String::new());
    lines.into_iter().map(|line| Json::String(line).to_string()).collect()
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
