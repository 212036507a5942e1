//! The commands that work on the selection and the clipboard.

use anyhow::{Context, Result};

use super::{CommandOutput, SelectionChange, feedback};
use crate::content::State;
use crate::host::editing::{Replacement, Selection};
use crate::host::edits::ensure_within_edge;
use crate::host::{FillShape, Host};
use crate::sim::PlayerId;
use crate::space::Region;

/// Fills `region` or, without one, the player's selection.
pub fn fill(
    host: &mut Host,
    player: PlayerId,
    region: Option<Region>,
    state: &State,
    shape: FillShape,
    replacement: Replacement,
) -> Result<CommandOutput> {
    let region = match region {
        Some(region) => region,
        None => selected_region(host, player)?,
    };
    host.fill(player, region, state, shape, replacement)
}

pub fn select(host: &mut Host, player: PlayerId, change: SelectionChange) -> Result<CommandOutput> {
    let selection = match change {
        SelectionChange::Clear => Selection::None,
        SelectionChange::Corner(corner) => host.edit_session(player).selection.with_corner(corner),
        SelectionChange::Box(region) => Selection::Box(region),
    };
    // A player who stands at the edge of the world can aim past it.
    if let Some(region) = selection.region() {
        ensure_within_edge(region)?;
    }
    host.edit_session_mut(player).selection = selection;
    feedback(match selection {
        Selection::None => "Nothing is selected".to_owned(),
        Selection::Corner(corner) => format!("First corner at {corner}"),
        Selection::Box(region) => format!("Selected {} x {} x {}", region.size().x, region.size().y, region.size().z),
    })
}

pub fn copy(host: &mut Host, player: PlayerId) -> Result<CommandOutput> {
    let region = selected_region(host, player)?;
    host.copy(player, region)
}

pub fn rotate(host: &mut Host, player: PlayerId, quarters: u32) -> Result<CommandOutput> {
    host.rotate(player, quarters)?;
    feedback(format!("Turned the copy by {} degrees", quarters * 90))
}

fn selected_region(host: &Host, player: PlayerId) -> Result<Region> {
    host.edit_session(player).selection.region().context("nothing is selected")
}
