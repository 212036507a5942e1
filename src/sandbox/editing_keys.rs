//! Editing by key. A key makes the same [`Command`] as its console line, so both do the same for the same players.

use std::time::Instant;

use anyhow::{Context, Result, ensure};

use super::Sandbox;
use super::edit_target::Aim;
use super::paste_preview::Preview;
use crate::config::ViewMode;
use crate::content::State;
use crate::host::Shape;
use crate::host::commands::{Answer, Command, CommandKind, SelectionChange};
use crate::host::editing::{Filter, Replacement};
use crate::runtime::SeatId;
use crate::sim::{Player, Refusal};
use crate::ui::{Edit, Reply, Tone};
use crate::world::World;

/// The command that an editing key stands for, given what `player` aims at and holds. The paste key has none: it only
/// shows a preview, which the place key then pastes.
pub fn command_for_key(edit: Edit, player: &Player, world: &World, view: ViewMode) -> Result<Option<Command>> {
    let aim = Aim::of(player, world, view);
    let aimed_block = world.get(player.target(world).unwrap_or(aim.block)).block;
    Ok(Some(match edit {
        Edit::Paste => return Ok(None),
        Edit::Corner => Command::Select(SelectionChange::Corner(aim.block)),
        Edit::Cancel => Command::Select(SelectionChange::Clear),
        Edit::Fill => Command::Fill {
            region: None,
            state: held_block(player, world)?,
            shape: Shape::Solid,
            replacement: Replacement::default(),
        },
        Edit::Replace => {
            let state = held_block(player, world)?;
            // The stand-in for a block of a missing pack is not in the registry, and cannot be replaced.
            let old = world.content.block(&aimed_block.name).context(CommandKind::Replace.spec().name)?;
            Command::Replace { over: Filter::of(old.states()), state, given: Vec::new() }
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
        let Some(participant) = self.participants.get_mut(&seat) else { return Ok(()) };
        let player = host.sim.player(participant.player);
        ensure!(player.is_creative() || edit == Edit::Pick, Refusal::NotCreative);
        match edit {
            Edit::Cancel | Edit::Paste if participant.preview.is_some() => {
                participant.preview = None;
                return Ok(());
            }
            Edit::Paste => {
                let copy = host.builder(participant.player).clipboard.clone().context("Nothing has been copied")?;
                participant.preview = Some(Preview::of(copy, host));
            }
            Edit::Corner => participant.preview = None,
            _ => {}
        }
        match command_for_key(edit, player, &host.sim.dimension.world, participant.ui.settings().view)? {
            Some(command) => self.run_for_key(seat, command, now),
            None => Ok(()),
        }
    }

    /// Pastes the copy where its preview is.
    pub(super) fn paste(&mut self, seat: SeatId, now: Instant) {
        let Some(participant) = self.participants.get_mut(&seat) else { return };
        let Some((_, region)) = participant.editing(&self.host) else { return };
        participant.preview = None;
        let outcome = self.run_for_key(seat, Command::Paste { corner: region.min, with_air: true }, now);
        self.reply(seat, outcome.map(|()| Reply::Done), now);
    }

    /// Runs a key's command. Its feedback is shown as a toast, and stays out of the message log.
    fn run_for_key(&mut self, seat: SeatId, command: Command, now: Instant) -> Result<()> {
        let caller = self.caller(seat);
        let text = match self.host.run(caller, command)? {
            Answer::Remark(text) => text,
            Answer::Later | Answer::Lines(_) => "Working on it".to_owned(),
        };
        self.remark(caller.player, &text, Tone::Good, now);
        Ok(())
    }
}
