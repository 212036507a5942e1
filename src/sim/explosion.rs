//! Explosions, and the TNT that makes them.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use glam::DVec3;

use super::player::stow;
use super::{BlockHit, Damage, DamageCause, Entity, EntityKind, Event, EventKind, PuffKind, Sim, TICKS_PER_SECOND};
use crate::content::{Behaviour, State, Tag};
use crate::space::{Aabb, BlockPos, ChunkPos, Region};

/// The share of broken blocks that leave their drops.
const YIELD: f64 = 0.3;
const TNT_POWER: f64 = 4.0;
/// In ticks, when a flint or a circuit lights it.
pub const TNT_FUSE: u32 = 4 * TICKS_PER_SECOND;
/// Of TNT that another explosion lights.
const SHORT_FUSE: RangeInclusive<u32> = 30..=90;
/// While this much TNT is lit, any more stays a block and tries again after [`WAIT`] ticks.
const MAX_LIT: usize = 128;
const WAIT: RangeInclusive<u32> = 30..=240;

/// What keeps a chain of TNT from stalling a tick. It is counted anew at the start of each.
#[derive(Default)]
pub(super) struct Fuses {
    lit: usize,
    has_exploded: bool,
}

impl Fuses {
    pub fn among<'a>(entities: impl Iterator<Item = &'a Entity>, active: &BTreeSet<ChunkPos>) -> Self {
        let is_lit =
            |entity: &&Entity| matches!(entity.kind, EntityKind::Tnt { .. }) && active.contains(&entity.chunk());
        Self { lit: entities.filter(is_lit).count(), has_exploded: false }
    }
}

impl Sim {
    pub(super) fn light_tnt(&mut self, pos: BlockPos) {
        self.ignite(pos, TNT_FUSE);
    }

    /// Lights a block of TNT that has been waiting its turn, and says whether that has come.
    pub(super) fn catch_fire(&mut self, pos: BlockPos) -> bool {
        let fuse = self.rng.within(SHORT_FUSE);
        self.ignite(pos, fuse)
    }

    /// Explodes lit TNT, unless something else has exploded in this tick. Says whether it did.
    pub(super) fn detonate(&mut self, center: DVec3) -> bool {
        let may = !self.fuses.has_exploded;
        if may {
            self.explode(center, TNT_POWER);
        }
        may
    }

    fn ignite(&mut self, pos: BlockPos, fuse: u32) -> bool {
        let is_lit = self.prime(pos, fuse);
        if is_lit {
            self.set_block(pos, self.dimension.world.content.air());
        }
        is_lit
    }

    /// Makes lit TNT of a block, which the caller then removes, or has the block wait. Says whether it is lit.
    fn prime(&mut self, pos: BlockPos, fuse: u32) -> bool {
        let has_room = self.fuses.lit < MAX_LIT;
        if has_room {
            self.fuses.lit += 1;
            self.spawn(pos.floor_center(), EntityKind::Tnt { state: self.dimension.world.get(pos), fuse });
        } else {
            let wait = self.rng.within(WAIT);
            self.schedule_update(pos, wait, 0);
        }
        has_room
    }

    /// `power` is about the radius of the crater in soft ground: 4 for TNT. In a fluid it breaks nothing.
    pub fn explode(&mut self, center: DVec3, power: f64) {
        self.events.push(Event { at: center, kind: EventKind::Exploded });
        self.puff(center, PuffKind::Blast);
        self.fuses.has_exploded = true;
        self.dimension.entities.retain(|_, Entity { kind, body, .. }| {
            !matches!(kind, EntityKind::Item { persistent: false, .. }) || body.position.distance(center) > power
        });
        let blow = |sim: &Self, bounds: Aabb| {
            let closeness = Some(1.0 - bounds.distance_to(center) / (power * 1.75)).filter(|&near| near > 0.0)?;
            let is_sheltered = BlockHit::between(&sim.dimension.world, center, bounds.center()).is_some();
            let amount = closeness * closeness * power * if is_sheltered { 1.5 } else { 6.0 };
            Some(Damage::from_point(amount.ceil() as u8, DamageCause::Explosion, center))
        };
        let players: Vec<_> =
            self.players.iter().filter_map(|(&id, player)| Some((id, blow(self, player.body.bounds())?))).collect();
        let entities: Vec<_> = self
            .dimension
            .entities
            .iter()
            .filter_map(|(&id, entity)| Some((id, blow(self, entity.body.bounds())?)))
            .collect();
        players.into_iter().for_each(|(id, damage)| self.hurt_player(id, damage));
        entities.into_iter().for_each(|(id, damage)| self.hurt_entity(id, damage));
        if !self.dimension.world.get(BlockPos::containing(center)).is_fluid() {
            self.blast(center, power);
        }
    }

    fn blast(&mut self, center: DVec3, power: f64) {
        let (mut gone, mut drops) = (Vec::new(), Vec::new());
        let crater = self.crater(center, power);
        for &pos in &crater {
            let state = self.dimension.world.get(pos);
            if state.behaviour() == Behaviour::Tnt {
                let fuse = self.rng.within(SHORT_FUSE);
                if !self.prime(pos, fuse) {
                    continue;
                }
            } else if self.rng.chance(YIELD) && !self.whole(pos).iter().any(|(half, _)| gone.contains(half)) {
                for stack in self.roll_loot(state) {
                    let left = stow(&mut drops, stack);
                    drops.extend(left.map(Some));
                }
            }
            self.spill(pos);
            gone.push(pos);
        }
        drops.into_iter().flatten().for_each(|stack| self.scatter_item(center, stack, false));
        let air = self.dimension.world.content.air();
        self.set_blocks(gone.into_iter().map(|pos| (pos, air)));
    }

    /// The blocks that an explosion breaks.
    fn crater(&mut self, center: DVec3, power: f64) -> Vec<BlockPos> {
        let (mut crater, mut has_shield) = (Vec::new(), false);
        for pos in Region::around(BlockPos::containing(center), power.ceil() as i32).blocks() {
            let state = self.dimension.world.get(pos);
            has_shield |= state.has(Tag::Blastproof);
            let Some(hardness) = state.block.hardness.filter(|_| !state.is_air() && !state.has(Tag::Blastproof)) else {
                continue;
            };
            let reach = power * (1.0 - f64::from(hardness) * 0.2).max(0.4) * (0.85 + self.rng.fraction() * 0.15);
            if pos.center().distance(center) <= reach && !self.is_unknown(pos) {
                crater.push(pos);
            }
        }
        let shield = |state: &'static State| state.outline.filter(|_| state.has(Tag::Blastproof));
        crater.retain(|pos| {
            let (direction, range) = (pos.center() - center).normalize_and_length();
            !has_shield || BlockHit::find(&self.dimension.world, center, direction, range, shield).is_none()
        });
        crater
    }
}
