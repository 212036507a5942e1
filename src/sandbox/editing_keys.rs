//! Editing by key. A key makes the same [`Command`] as its console line, so both do the same for the same players.

use std::time::Instant;

use anyhow::{Context, Result, ensure};

use super::Sandbox;
use super::edit_target::EditTarget;
use super::paste_preview::PastePreview;
use crate::config::ViewMode;
use crate::content::State;
use crate::host::FillShape;
use crate::host::commands::{Command, CommandKind, CommandOutput, SelectionChange};
use crate::host::editing::{BlockFilter, Mixture, Replacement};
use crate::runtime::SeatId;
use crate::sim::{Player, Refusal};
use crate::ui::{Edit, Reply, Tone};
use crate::world::World;

/// The command that an editing key stands for, given what `player` aims at and holds. The paste key has none: it only
/// shows a preview, which the place key then pastes.
pub fn command_for_key(edit: Edit, player: &Player, world: &World, view: ViewMode) -> Result<Option<Command>> {
    let aim = EditTarget::of(player, world, view);
    let aimed_block = world.get(player.target(world).unwrap_or(aim.block)).block;
    Ok(Some(match edit {
        Edit::Paste => return Ok(None),
        Edit::Corner => Command::Select(SelectionChange::Corner(aim.block)),
        Edit::Cancel => Command::Select(SelectionChange::Clear),
        Edit::Fill => Command::Fill {
            region: None,
            blocks: Mixture::of(held_block(player, world)?),
            shape: FillShape::Solid,
            replacement: Replacement::default(),
        },
        Edit::Replace => {
            let state = held_block(player, world)?;
            // The stand-in for a block of a missing pack is not in the registry, and cannot be replaced.
            let old = world.content.block(&aimed_block.name).context(CommandKind::Replace.spec().name)?;
            Command::Replace { over: BlockFilter::of(old.states()), blocks: Mixture::of(state) }
        }
        Edit::Copy => Command::Copy,
        Edit::Rotate => Command::Rotate(1),
        Edit::Pick => Command::Hold(aimed_block.item().context("There is no block there to pick")?),
        Edit::Undo => Command::Undo,
        Edit::Redo => Command::Redo,
    }))
}

/// The default state of the block in the player's hand. An empty hand gives air.
fn held_block(player: &Player, world: &World) -> Result<&'static State> {
    let Some(stack) = player.inventory.held() else { return Ok(world.content.air()) };
    let block = stack.item.places.with_context(|| format!("{} is not a block", stack.item.label()))?;
    Ok(block.default_state())
}

impl Sandbox {
    pub(super) fn press_editing_key(&mut self, seat: SeatId, edit: Edit, now: Instant) -> Result<()> {
        let host = &self.host;
        let Some(session) = self.sessions.get_mut(&seat) else { return Ok(()) };
        let player = host.sim.player(session.player);
        ensure!(!player.is_spectator(), Refusal::Spectating);
        ensure!(player.is_creative() || edit == Edit::Pick, Refusal::NotCreative);
        match edit {
            Edit::Cancel | Edit::Paste if session.preview.is_some() => {
                session.preview = None;
                return Ok(());
            }
            Edit::Paste => {
                let copy = host.edit_session(session.player).clipboard.clone().context("Nothing has been copied")?;
                session.preview = Some(PastePreview::of(copy, host));
            }
            Edit::Corner => session.preview = None,
            _ => {}
        }
        match command_for_key(edit, player, &host.sim.dimensions[player.dimension].world, session.ui.settings().view)? {
            Some(command) => self.run_for_key(seat, command, now),
            None => Ok(()),
        }
    }

    /// Pastes the copy where its preview is.
    pub(super) fn paste(&mut self, seat: SeatId, now: Instant) {
        let Some(session) = self.sessions.get_mut(&seat) else { return };
        let Some((_, region)) = session.editing(&self.host) else { return };
        session.preview = None;
        let outcome = self.run_for_key(seat, Command::Paste { corner: region.min, with_air: true }, now);
        self.reply(seat, outcome.map(|()| Reply::Done), now);
    }

    /// Runs a key's command. Its feedback is shown as a toast, and stays out of the message log.
    fn run_for_key(&mut self, seat: SeatId, command: Command, now: Instant) -> Result<()> {
        let caller = self.caller(seat);
        let text = match self.host.run(caller, command)? {
            CommandOutput::Feedback(text) => text,
            CommandOutput::Pending | CommandOutput::Lines(_) => "Working on it".to_owned(),
        };
        self.show_toast(caller.player, &text, Tone::Good, now);
        Ok(())
    }
}
