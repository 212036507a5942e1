//! Digging blocks.

use super::{Player, PlayerContext, TunnelStep};
use crate::content::{State, Tag, Tool, ToolKind};
use crate::sim::blocks::{is_unknown, whole_block};
use crate::sim::{EventKind, Refusal, TICKS_PER_SECOND};
use crate::space::BlockPos;

/// The ticks between one block and the next while the key is held.
const PAUSE_TICKS: u32 = 10;

/// A block that is being dug. Digging goes on by itself until the block breaks, changes or is out of reach.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dig {
    pub pos: BlockPos,
    pub state: &'static State,
    /// How much of the block has been dug, from 0 to 1.
    pub progress: f32,
}

impl Player {
    /// The tool in hand, if it is of the kind that digs `state` faster.
    fn tool_for(&self, state: &State) -> Option<Tool> {
        self.held_item()?.tool.filter(|tool| Some(tool.kind) == state.block.tool)
    }

    fn can_harvest(&self, state: &State) -> bool {
        self.tool_for(state).map_or(0, |tool| tool.tier) >= state.block.tier
    }

    /// The share of a block that one tick digs.
    fn dig_rate(&self, state: &State) -> f32 {
        let seconds = state.block.hardness.unwrap_or(0.0) * if self.can_harvest(state) { 1.5 } else { 5.0 };
        let ticks = seconds / self.tool_for(state).map_or(1.0, |tool| tool.speed) * TICKS_PER_SECOND as f32;
        if self.is_creative() { 1.0 } else { 1.0 / ticks.max(1.0) }
    }
}

impl PlayerContext<'_> {
    /// Begins to dig a block within reach. [`Player::dig`] is `None` again once the digging is over.
    pub fn start_digging(&mut self, pos: BlockPos) -> Result<(), Refusal> {
        self.check_can_dig(pos)?;
        let player = self.player();
        let state = self.world().get(pos);
        if player.dig.is_some_and(|dig| dig.pos == pos) {
            return Ok(());
        }
        if let Some(tool) = state.block.tool
            && !player.is_creative()
            && !player.can_harvest(state)
        {
            self.sim.emit(pos.center(), EventKind::Refused(self.id, Refusal::NeedsTool(state.block, tool)));
        }
        self.player_mut().dig = Some(Dig { pos, state, progress: 0.0 });
        Ok(())
    }

    fn check_can_dig(&self, pos: BlockPos) -> Result<(), Refusal> {
        let state = self.world().get(pos);
        if self.player().is_dead() {
            Err(Refusal::Dead)
        } else if !self.player().reaches(pos) {
            Err(Refusal::OutOfReach)
        } else if state.outline.is_none() {
            Err(Refusal::NothingToDig)
        } else if is_unknown(self.world(), pos) {
            Err(Refusal::Unknown)
        } else if state.block.hardness.is_none() {
            Err(Refusal::Unbreakable(state.block))
        } else {
            Ok(())
        }
    }

    pub(super) fn dig_or_attack(&mut self) -> Result<(), Refusal> {
        if let Some(target) = self.attack_target() {
            self.attack(target);
            return Ok(());
        }
        let target = self.player().target(self.world()).ok_or(Refusal::NothingToDig)?;
        self.start_digging(target)
    }

    pub(super) fn tick_digging(&mut self, is_key_held: bool, tunnel: Option<TunnelStep>) {
        if is_key_held {
            self.choose_next(tunnel);
        }
        let (player, world) = self.player_and_world();
        let Some(mut dig) = player.dig.take() else { return };
        if world.get(dig.pos).block != dig.state.block || !player.reaches(dig.pos) {
            return;
        }
        dig.progress += player.dig_rate(dig.state);
        // The sum of many equal shares may fall a little short of 1.
        if dig.progress <= 0.9999 {
            player.dig = Some(dig);
            return;
        }
        self.finish_digging(dig.pos);
        let is_felling = is_key_held && dig.state.has(Tag::Log) && !self.player().is_creative();
        if is_felling && let Some(log) = self.player().rest_of_trunk(self.world(), dig.pos) {
            let _ = self.start_digging(log);
        }
    }

    /// With the key held, a fight comes before any digging, a sword is kept for fighting, and what cannot be dug is
    /// passed over without a word.
    fn choose_next(&mut self, tunnel: Option<TunnelStep>) {
        let player = self.player();
        let is_armed = player.held_item().and_then(|item| item.tool).is_some_and(|tool| tool.kind == ToolKind::Sword);
        let target = self.attack_target();
        if let Some(target) = target
            && (is_armed || self.sim.dimension.entities[&target].is_hostile())
        {
            return self.attack(target);
        }
        if is_armed || player.dig.is_some() || player.busy > 0 {
            return;
        }
        let next = match (target, tunnel) {
            (Some(target), _) => return self.attack(target),
            (None, Some(tunnel)) => tunnel.next,
            (None, None) => player.tunnel_floor(self.world()).or_else(|| player.target(self.world())),
        };
        if let Some(pos) = next {
            let _ = self.start_digging(pos);
        }
    }

    fn finish_digging(&mut self, pos: BlockPos) {
        let state = self.world().get(pos);
        let mut loot = Vec::new();
        // In creative, what a chest held goes into the undo history, and must not also spill.
        if !self.player().is_creative() {
            if self.player().can_harvest(state) {
                loot = self.sim.blocks().roll_loot(state);
            }
            self.sim.blocks().spill_container(pos);
        }
        let air = self.world().content.air();
        self.edit(whole_block(self.world(), pos).into_iter().map(|(at, _)| (at, air)).collect());
        for stack in loot {
            if let Some(left) = self.collect(stack) {
                self.sim.drop_item(self.player().body.center(), left);
                self.emit(EventKind::Refused(self.id, Refusal::InventoryFull));
            }
        }
        if state.block.hardness > Some(0.0) {
            self.wear_held();
        }
        let player = self.player_mut();
        player.busy = PAUSE_TICKS;
        player.stats.dug = player.stats.dug.saturating_add(1);
        player.vitals.exert(0.02);
    }
}
