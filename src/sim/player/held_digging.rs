//! Going on from block to block while the dig key is held, and where that stops short.

use super::{Player, PlayerContext, TunnelStep};
use crate::content::Tag;
use crate::sim::{Damage, Refusal, TICKS_PER_SECOND};
use crate::space::{BlockPos, Face};
use crate::world::World;

/// A harvest lasts this long with the key up. No keyboard waits longer before it repeats a held key.
const HARVEST_TICKS: u32 = TICKS_PER_SECOND;

/// A run of digging that has taken a crop. For as long as it lasts, it takes nothing but crops.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Harvest {
    /// The y of the last crop.
    height: i32,
    ticks_left: u32,
}

pub(super) fn is_crop(world: &World, pos: BlockPos) -> bool {
    world.get(pos).traits().is_harvested
}

impl Player {
    /// Whether the block lies under a harvest that is going on. The first repeat of a held key looks like a tap, and
    /// comes when the crop has just gone.
    pub(super) fn is_soil_of_harvest(&self, world: &World, pos: BlockPos) -> bool {
        self.harvest.is_some_and(|harvest| pos.y < harvest.height && !is_crop(world, pos))
    }

    /// Why the block is not to be dug without a tap of its own.
    pub(super) fn reason_to_pause_at(&self, world: &World, pos: BlockPos) -> Option<Refusal> {
        let state = world.get(pos);
        let is_lava = |side: &Face| *side != Face::Down && world.get(pos.step(*side)).has(Tag::Lava);
        if self.is_creative() || !state.is_solid() {
            None
        } else if Face::ALL.iter().any(is_lava) {
            Some(Refusal::LavaBehind)
        } else if pos == self.body.feet().below()
            && let Some(hazard) = hazard_under(world, pos)
        {
            Some(hazard)
        } else {
            self.spared_tool(state).map(|(_, tool)| Refusal::AboutToBreak(tool))
        }
    }

    /// The next log of the trunk that the log at `felled` was part of, from the bottom up.
    fn rest_of_trunk(&self, world: &World, felled: BlockPos) -> Option<BlockPos> {
        let column = (-2..=4).map(|up| felled.offset(0, up, 0));
        column.filter(|&pos| self.reaches(pos)).find(|&pos| world.get(pos).has(Tag::Log))
    }
}

/// What would hurt someone who stands on `floor`, once it is gone.
fn hazard_under(world: &World, floor: BlockPos) -> Option<Refusal> {
    let mut below =
        (world.heights().bottom()..floor.y).rev().map(|y| (floor.y - y, world.get(BlockPos { y, ..floor })));
    let (depth, landing) = below.find(|(_, state)| state.is_solid() || state.is_fluid())?;
    if landing.has(Tag::Lava) {
        Some(Refusal::Harmful(landing.block))
    } else {
        (landing.is_solid() && Damage::of_fall(depth.into()).amount > 0).then_some(Refusal::Drop(depth.unsigned_abs()))
    }
}

impl PlayerContext<'_> {
    pub(super) fn tick_digging(&mut self, is_key_held: bool, tunnel: Option<TunnelStep>) {
        let player = self.player_mut();
        if is_key_held {
            self.choose_next(tunnel);
        } else if let Some(harvest) = &mut player.harvest {
            harvest.ticks_left -= 1;
            player.harvest.take_if(|harvest| harvest.ticks_left == 0);
        }
        let Some(dug) = self.advance_dig() else { return };
        if dug.state.traits().is_harvested {
            self.player_mut().harvest = Some(Harvest { height: dug.pos.y, ticks_left: HARVEST_TICKS });
        }
        let is_felling = is_key_held && dug.state.has(Tag::Log) && !self.player().is_creative();
        if is_felling && let Some(log) = self.player().rest_of_trunk(self.world(), dug.pos) {
            self.dig_on(log);
        }
    }

    /// With the key held, a fight comes before any digging, and a sword is kept for fighting.
    fn choose_next(&mut self, tunnel: Option<TunnelStep>) {
        let player = self.player();
        let is_armed = player.is_armed();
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
            self.dig_on(pos);
        }
    }

    /// Digs a block that has had no tap of its own. What cannot be dug, unripe crops and the soil of crops are
    /// passed over without a word.
    fn dig_on(&mut self, pos: BlockPos) {
        let (player, world) = (self.player(), self.world());
        let is_soil = !is_crop(world, pos) && (player.harvest.is_some() || is_crop(world, pos.above()));
        if is_soil || world.get(pos).traits().is_unripe {
            return;
        }
        match player.reason_to_pause_at(world, pos) {
            Some(reason) => self.halt(reason),
            None => _ = self.dig_with_chosen_tool(pos),
        }
    }
}
