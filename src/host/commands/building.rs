//! The commands that work on the selection and the clipboard.

use anyhow::{Context, Result};

use super::{CommandOutput, SelectionChange, feedback};
use crate::host::edit_limits::ensure_within_edge;
use crate::host::editing::{BlockFilter, EditShape, Mixture, Replacement, Selection};
use crate::host::{Actor, FillShape, Host};
use crate::sim::PlayerId;
use crate::space::{Face, Mirror, Region};

/// Fills `region` or, without one, the player's selection.
pub fn fill(
    host: &mut Host,
    actor: Actor,
    region: Option<Region>,
    blocks: Mixture,
    shape: FillShape,
    replacement: Replacement,
) -> Result<CommandOutput> {
    let region = match region {
        Some(region) => region,
        None => selected_region(host, actor.player)?,
    };
    host.fill(actor, EditShape::Box(region, shape), blocks, replacement)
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

pub fn copy(host: &mut Host, actor: Actor) -> Result<CommandOutput> {
    let region = selected_region(host, actor.player)?;
    host.copy(actor, region)
}

pub fn rotate(host: &mut Host, player: PlayerId, quarters: u32) -> Result<CommandOutput> {
    host.rotate(player, quarters)?;
    feedback(format!("Turned the copy by {} degrees", quarters * 90))
}

pub fn mirror(host: &mut Host, actor: Actor, mirror: Mirror, in_place: bool) -> Result<CommandOutput> {
    let session = host.edit_session(actor.player);
    if in_place || (session.clipboard.is_none() && session.selection.region().is_some()) {
        return host.mirror_region(actor, selected_region(host, actor.player)?, mirror);
    }
    host.mirror(actor.player, mirror)?;
    let [one, other] = mirror.swapped_faces();
    feedback(format!("Mirrored the copy, {} for {}", one.name(), other.name()))
}

pub fn stack(host: &mut Host, actor: Actor, count: u32, direction: Face) -> Result<CommandOutput> {
    let region = selected_region(host, actor.player)?;
    host.stack(actor, region, count, direction)
}

/// Moves the selected blocks, and the selection with them.
pub fn move_selection(host: &mut Host, actor: Actor, distance: i32, direction: Face) -> Result<CommandOutput> {
    let region = selected_region(host, actor.player)?;
    let moved = region.shifted(direction.normal() * distance);
    let output = host.clone_region(actor, region, moved.min, BlockFilter::Any, true)?;
    host.edit_session_mut(actor.player).selection = Selection::Box(moved);
    Ok(output)
}

fn selected_region(host: &Host, player: PlayerId) -> Result<Region> {
    host.edit_session(player).selection.region().context("nothing is selected")
}
