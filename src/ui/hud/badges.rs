//! The badges at the left of the HUD, for states that stay on with no key held.

use ratatui::style::Color;
use ratatui::text::{Line, Span};

use super::Halt;
use crate::config::{Settings, ViewMode};
use crate::content::ItemUse;
use crate::space::DimensionId;
use crate::ui::Status;
use crate::ui::controls::Controls;
use crate::ui::widgets::{text, theme};

pub fn badge(name: &str, color: Color, how: String) -> Line<'static> {
    Line::from(vec![Span::styled(format!(" {name} "), theme::badge(color)), Span::raw(format!(" {how} "))])
}

/// A line for each state that is on, such as sprinting, with the way to end the state.
pub fn lines(status: &Status, settings: &Settings, controls: &Controls, halt: Option<&Halt>) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    lines.extend(status.editing.map(|editing| editing.line(&settings.keys)));
    lines.extend(halt.map(|halt| badge("Stopped", theme::BAD, halt.reason.clone())));
    let mut add = |name, color, how: &str| lines.push(badge(name, color, text::with_keys(how, &settings.keys)));
    if controls.is_auto_walking() {
        add("Walking", theme::ACCENT, "{forward} or {back} stops");
    }
    if status.flying {
        add(if status.spectating { "Spectating" } else { "Flying" }, theme::INFO, "{jump} up, {sneak} down");
    }
    if controls.turns_finely() && settings.view == ViewMode::FirstPerson {
        add("Fine turn", theme::DIM, "{fine_turn}");
    }
    if status.sprinting {
        add("Sprinting", theme::GOOD, "{sprint}");
    }
    if status.journey.has_shield_up {
        add("Shield up", theme::INFO, "{sneak} lowers it");
    } else if status.sneaking {
        add("Sneaking", theme::DIM, "{sneak}");
    }
    match status.vehicle {
        Some(vehicle) if vehicle.r#use == Some(ItemUse::Minecart) => {
            add("In a minecart", theme::INFO, "{forward} or {back} pushes, {jump} gets out");
        }
        Some(_) => add("In a boat", theme::INFO, "{jump} gets out"),
        None => {}
    }
    if let Some(game_tick) = status.frozen_at {
        add("Frozen", theme::ACCENT, &format!("game tick {game_tick}: {{step}} steps, {{freeze}} runs"));
    }
    if let Some(rate) = status.tick_rate {
        add("Tick rate", theme::ACCENT, &format!("{rate} a second"));
    }
    if status.sleeping {
        add("In bed", theme::INFO, "until half of the players are");
    }
    if status.survival.is_some_and(|survival| survival.burning) {
        let remedy = if status.dimension == DimensionId::Nether { "it soon goes out" } else { "water puts it out" };
        add("Burning", theme::BAD, remedy);
    }
    lines
}
