//! The lines of the HUD for bearings, effects, portals, fishing and the like.

use ratatui::text::{Line, Span};

use super::badges::badge;
use crate::config::{Action, Settings, ViewMode};
use crate::ui::journey::{BOSS_STEPS, Countdown, EffectStatus, FishingStatus, TRANSIT_STEPS, TransitStage};
use crate::ui::widgets::{text, theme};
use crate::ui::{Bearing, BossStatus, JourneyStatus};

/// The line that takes the goal's place during a fight with a boss.
pub fn boss(boss: &BossStatus, settings: &Settings) -> Line<'static> {
    let mut line =
        Line::from(vec![Span::styled(format!(" {} ", boss.label), theme::badge(theme::ENCHANTED)), Span::raw(" ")]);
    line.extend(text::bar(boss.health, BOSS_STEPS));
    line + Span::raw(format!(" {} ", text::with_keys(&boss.hint, &settings.keys)))
}

/// The lines under the goal.
pub fn lines(status: &JourneyStatus, settings: &Settings) -> Vec<Line<'static>> {
    let key = |action| text::keys_of(action, &settings.keys);
    let mut lines: Vec<_> = status.bearings.iter().map(|one| bearing(one, settings.view)).collect();
    lines.extend(status.countdown.map(|countdown| match countdown {
        Countdown::Dawn(seconds) => Line::raw(format!(" Dawn in {} ", text::minutes_and_seconds(seconds))),
        Countdown::Dusk(seconds) => Line::raw(format!(" Dusk in {} ", text::minutes_and_seconds(seconds))),
    }));
    for &EffectStatus { effect, level, seconds_left } in &status.effects {
        let color = if effect.is_harmful() { theme::BAD } else { theme::GOOD };
        lines.push(badge(&effect.label(level), color, text::minutes_and_seconds(seconds_left)));
    }
    if status.is_gliding {
        let how = format!("look to steer, {} fires a rocket, {} drops", key(Action::Jump), key(Action::Sneak));
        lines.push(badge("Gliding", theme::INFO, how));
    }
    if status.is_mounted {
        lines.push(badge("Riding", theme::INFO, format!("{} gets off", key(Action::Sneak))));
    }
    if status.transit == Some(TransitStage::Arrived) {
        lines.push(badge("In a portal", theme::INFO, format!("step out, or {} goes back", key(Action::Jump))));
    }
    lines
}

/// The line under the middle of the view, for what the player is waiting for.
pub fn waiting(status: &JourneyStatus, settings: &Settings) -> Option<Line<'static>> {
    let filling = |words: &'static str, done| {
        let mut line = Line::raw(words);
        line.extend(text::bar(done, TRANSIT_STEPS));
        line + Span::raw(" ")
    };
    match (status.transit, status.fishing) {
        (Some(TransitStage::Portal(done)), _) => Some(filling(" Stay in the portal ", done)),
        (Some(TransitStage::Recall(done)), _) => Some(filling(" Going home: stand still ", done)),
        (Some(TransitStage::Between), _) => Some(Line::raw(" Travelling ")),
        (_, Some(FishingStatus::Bite)) => {
            let words = format!(" A bite! Press {} ", text::keys_of(Action::Place, &settings.keys));
            Some(Line::styled(words, theme::badge(theme::ACCENT)))
        }
        (_, Some(FishingStatus::Waiting)) => Some(Line::styled(" Waiting for a bite ", theme::DIM)),
        (_, None) => None,
    }
}

/// The arrow points as the view does: up is ahead in first person, and north from above.
fn bearing(&Bearing { ref label, distance, heading, turn, rise }: &Bearing, view: ViewMode) -> Line<'static> {
    let arrow =
        if distance == 0 { '•' } else { text::ARROWS[if view == ViewMode::FirstPerson { turn } else { heading }] };
    let across = if distance == 0 { "here".to_owned() } else { format!("{distance} {}", text::HEADINGS[heading]) };
    let height = match rise {
        ..0 => format!(", {} down", -rise),
        0 | 1 => String::new(),
        _ => format!(", {rise} up"),
    };
    Line::from(vec![Span::styled(format!(" {arrow} "), theme::KEY), Span::raw(format!("{label} {across}{height} "))])
}
