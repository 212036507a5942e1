//! Minecraft's text components, as on signs and in names.
//!
//! Until 1.8 a text was plain. Then it was a component in JSON, and from 1.21.5 it is a component made of tags, where a
//! string is plain text again.

use fastnbt::Value;
use serde_json::{Map, Value as Json, json};

use super::tags::{compound, list};
use super::versions::TEXT_AS_TAGS;

/// The keys of a component that hold its words, in the order in which they are read.
const WORDS: [&str; 4] = ["", "text", "fallback", "extra"];

/// A text as a component. A file from before 1.13 does not say whether it is from before 1.8, so a string that is not
/// JSON is plain.
pub fn component(text: &Value, data_version: i32) -> Json {
    match text.as_str().filter(|_| data_version < TEXT_AS_TAGS).and_then(as_json) {
        Some(json) => json,
        None => serde_json::to_value(text).unwrap_or_default(),
    }
}

/// `None` for a string that is meant as plain text.
pub fn as_json(text: &str) -> Option<Json> {
    serde_json::from_str::<Json>(text).ok().filter(|json| !json.is_number() && !json.is_boolean())
}

/// Plain words as a text in JSON.
pub fn plain_to_json(words: &str) -> Value {
    json!({ "text": words }).to_string().into()
}

/// The first `limit` characters of a text's words, with no styles and no control characters.
pub fn words(text: &Value, data_version: i32, limit: usize) -> String {
    let mut words = String::new();
    add_words(&component(text, data_version), &mut words);
    // Before 1.8, `§` and the character after it set the style.
    let mut pieces = words.split('§');
    let plain = pieces.next().unwrap_or_default().chars().chain(pieces.flat_map(|piece| piece.chars().skip(1)));
    plain.map(|symbol| if symbol.is_control() { ' ' } else { symbol }).take(limit).collect()
}

fn add_words(component: &Json, text: &mut String) {
    match component {
        Json::Null => {}
        Json::Array(parts) => parts.iter().for_each(|part| add_words(part, text)),
        Json::Object(keys) => WORDS.iter().filter_map(|&key| keys.get(key)).for_each(|part| add_words(part, text)),
        Json::String(words) => text.push_str(words),
        other => text.push_str(&other.to_string()),
    }
}

/// Turns a text in JSON into tags.
pub fn json_to_tags(text: &mut Value) {
    if let Some(json) = text.as_str().and_then(as_json) {
        *text = match json.as_object().filter(|keys| keys.len() == 1).and_then(|keys| keys.get("text")) {
            Some(words) => tags_of(words),
            None => tags_of(&json),
        };
    }
}

fn tags_of(json: &Json) -> Value {
    match json {
        Json::Null => "".into(),
        Json::Bool(flag) => Value::Byte((*flag).into()),
        Json::Number(number) => match number.as_i64().map(i32::try_from) {
            Some(Ok(whole)) => whole.into(),
            _ => number.as_f64().unwrap_or_default().into(),
        },
        Json::String(words) => words.as_str().into(),
        Json::Array(parts) => list(parts.iter().map(tags_of)),
        Json::Object(keys) => compound(keys.iter().map(|(key, value)| match (key.as_str(), value) {
            ("clickEvent", Json::Object(event)) => ("click_event", event_tags(event)),
            ("hoverEvent", Json::Object(event)) => ("hover_event", event_tags(event)),
            (key, _) => (key, tags_of(value)),
        })),
    }
}

/// An event's value is now named for what it is.
fn event_tags(event: &Map<String, Json>) -> Value {
    let action = event.get("action").and_then(Json::as_str);
    compound(event.iter().map(|(key, value)| match (action, key.as_str()) {
        (Some("run_command" | "suggest_command"), "value") => ("command", tags_of(value)),
        (Some("open_url"), "value") => ("url", tags_of(value)),
        (Some("change_page"), "value") => {
            ("page", value.as_str().and_then(|page| page.parse().ok()).map_or_else(|| tags_of(value), Value::Int))
        }
        (Some("show_text"), "contents") => ("value", tags_of(value)),
        (_, key) => (key, tags_of(value)),
    }))
}
