//! Editing by key. Each key comes down to a console command, so the two do the same and are open to the same players.

use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use glam::IVec3;

use super::{Participant, Sandbox};
use crate::content::State;
use crate::game::console::{self, Answer};
use crate::game::editing::{Aim, Clipboard, Selection};
use crate::game::{Host, SeatId};
use crate::sim::{Intent, PlayerAction, Refusal};
use crate::space::{BlockPos, Region};
use crate::ui::{Edit, Editing, Reply, Tone};

/// Of a larger copy, the preview shows an even sample.
const MAX_GHOSTS: usize = 3000;

/// A copy that follows the aim, until it is placed.
pub(super) struct Preview {
    copy: Arc<Clipboard>,
    surface: Vec<(IVec3, &'static State)>,
}

impl Preview {
    fn of(copy: Arc<Clipboard>, host: &Host) -> Self {
        Self { surface: copy.surface(host.sim.dimension.world.content, MAX_GHOSTS), copy }
    }
}

impl Participant {
    fn aim(&self, host: &Host) -> Aim {
        Aim::of(host.sim.player(self.player), &host.sim.dimension.world, self.ui.settings().view)
    }

    /// What is under way, and its box.
    pub(super) fn editing(&self, host: &Host) -> Option<(Editing, Region)> {
        let (stage, region): (fn(_) -> Editing, _) = match (&self.preview, host.builder(self.player).selection) {
            _ if !host.sim.player(self.player).is_creative() => return None,
            (Some(Preview { copy, .. }), _) => {
                (Editing::Pasting, copy.region_at(self.aim(host).corner_for(copy.size())))
            }
            (None, Selection::Corner(first)) => (Editing::Selecting, Region::between(first, self.aim(host).block)),
            (None, Selection::Box(region)) => (Editing::Selected, region),
            (None, Selection::None) => return None,
        };
        Some((stage(region.size()), region))
    }

    /// What the place key would put there: the copy, or else the block in hand.
    pub(super) fn ghosts(&self, host: &Host) -> Vec<(BlockPos, &'static State)> {
        match (&self.preview, self.editing(host)) {
            (Some(preview), Some((_, region))) => {
                preview.surface.iter().map(|&(at, state)| (region.min + at, state)).collect()
            }
            (_, Some((Editing::Selecting(_), _))) => Vec::new(),
            _ => host.sim.placement(self.player).map(|placement| placement.blocks).unwrap_or_default(),
        }
    }

    /// During a preview the place key is for the copy. Says whether it was pressed.
    pub(super) fn takes_placing(&mut self, host: &Host, intent: &mut Intent) -> bool {
        self.preview.take_if(|_| !host.sim.player(self.player).is_creative());
        let Some(preview) = &mut self.preview else { return false };
        // A command may have turned or replaced the copy.
        if let Some(copy) =
            host.builder(self.player).clipboard.as_ref().filter(|copy| !Arc::ptr_eq(copy, &preview.copy))
        {
            *preview = Preview::of(Arc::clone(copy), host);
        }
        intent.actions.extract_if(.., |action| *action == PlayerAction::Place).count() > 0
    }
}

impl Sandbox {
    pub(super) fn edit(&mut self, seat: SeatId, edit: Edit, now: Instant) -> Result<()> {
        let (host, Some(participant)) = (&self.host, self.participants.get_mut(&seat)) else { return Ok(()) };
        let (player, world, aim) =
            (host.sim.player(participant.player), &host.sim.dimension.world, participant.aim(host));
        ensure!(player.is_creative() || edit == Edit::Pick, Refusal::NotCreative);
        let held = || match player.inventory.held() {
            Some(stack) => stack.item.places.with_context(|| format!("{} is not a block", stack.item.label())),
            None => Ok(world.content.air().block),
        };
        let aimed = world.get(player.target(world).unwrap_or(aim.block)).block;
        let line = match edit {
            Edit::Cancel | Edit::Paste if participant.preview.take().is_some() => return Ok(()),
            Edit::Paste => {
                let copy = host.builder(participant.player).clipboard.clone().context("Nothing has been copied")?;
                participant.preview = Some(Preview::of(copy, host));
                return Ok(());
            }
            Edit::Corner => {
                participant.preview = None;
                format!("select {}", aim.block)
            }
            Edit::Cancel => "select none".to_owned(),
            Edit::Fill => format!("fill {}", held()?.name),
            Edit::Replace => format!("replace {} {}", aimed.name, held()?.name),
            Edit::Copy => "copy".to_owned(),
            Edit::Rotate => "rotate".to_owned(),
            Edit::Pick => format!("hold {}", aimed.item().context("There is no block there to pick")?.name),
            Edit::Undo => "undo".to_owned(),
            Edit::Redo => "redo".to_owned(),
        };
        self.run_for_key(seat, &line, now)
    }

    /// Makes the preview real.
    pub(super) fn paste(&mut self, seat: SeatId, now: Instant) {
        let Some(participant) = self.participants.get_mut(&seat) else { return };
        let Some((_, region)) = participant.editing(&self.host) else { return };
        participant.preview = None;
        let outcome = self.run_for_key(seat, &format!("paste {}", region.min), now);
        self.reply(seat, outcome.map(|()| Reply::Done), now);
    }

    /// What came of it is a passing remark, not a line in the log.
    fn run_for_key(&mut self, seat: SeatId, line: &str, now: Instant) -> Result<()> {
        let caller = self.caller(seat);
        let remark = match console::run(&mut self.host, caller, line)? {
            Answer::Remark(remark) => remark,
            Answer::Later | Answer::Lines(_) => "Working on it".to_owned(),
        };
        self.remark(caller.player, &remark, Tone::Good, now);
        Ok(())
    }
}
