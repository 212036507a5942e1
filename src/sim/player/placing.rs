//! Where the held block would go, and putting it there.

use super::{Player, PlayerId, REACH};
use crate::content::{Behaviour, Block, State, Tag};
use crate::sim::blocks::Site;
use crate::sim::{Event, EventKind, Placement, Refusal, Sim};
use crate::space::{Aabb, BlockPos, Face, GridWalk};
use crate::world::World;

/// Looking down by more than this many degrees, a block goes underfoot and lifts the player.
const PILLAR_PITCH: f64 = -65.0;
/// Looking down by more than this at nothing, a block extends the floor.
const BRIDGE_PITCH: f64 = -9.0;

impl Player {
    /// The space that `block` would fill.
    fn site(&self, world: &World, block: &'static Block) -> Option<Site> {
        let level = |pos| Site { pos, towards: Face::Up, is_high: false, look: self.look };
        let (feet, is_free) = (self.body.feet(), |pos| world.get(pos).has(Tag::Replaceable));
        if let Some(aim) = self.aim {
            return Some(level(if aim == feet.below() && !is_free(aim) { feet } else { aim }));
        }
        let hit = self.sight(world);
        let is_over_gap = hit.is_none_or(|hit| {
            hit.pos.y < feet.y - 1 && (self.sneaking || world.get(hit.pos.step(hit.face)).is_fluid())
        });
        if let Some(pos) = self.bridge(world).filter(|_| is_over_gap) {
            return Some(level(pos));
        }
        let hit = hit?;
        let there = world.get(hit.pos);
        let half = if hit.face == Face::Up { "bottom" } else { "top" };
        let doubles = there.block == block && !hit.face.is_horizontal() && there.word("type") == Some(half);
        if doubles || is_free(hit.pos) {
            return Some(level(hit.pos));
        }
        let is_high = hit.point.y - f64::from(hit.pos.y) > 0.5;
        Some(Site { pos: hit.pos.step(hit.face), towards: hit.face, is_high, look: self.look })
    }

    /// The first gap in the floor ahead.
    fn bridge(&self, world: &World) -> Option<BlockPos> {
        let floor = self.body.position.with_y(f64::from(self.body.feet().y) - 0.5);
        let line = GridWalk::new(floor, self.look.compass().normal().as_dvec3());
        let mut ahead = line.take_while(|crossing| crossing.distance < REACH - 1.5).map(|crossing| crossing.pos);
        let is_ready = self.body.on_ground && self.look.pitch < BRIDGE_PITCH;
        ahead.find(|&pos| is_ready && world.get(pos).has(Tag::Replaceable))
    }

    /// How far they would be lifted to stand on `state` at `pos`, if they aim to pillar and have the room.
    fn pillar(&self, world: &World, pos: BlockPos, state: &State) -> Option<f64> {
        let is_aimed = self.aim.map_or(self.look.pitch < PILLAR_PITCH, |aim| aim == pos.below());
        let top = state.collision.iter().map(|solid| solid.max.y).reduce(f64::max)? + f64::from(pos.y);
        let lift = top - self.body.position.y;
        (is_aimed && pos.y == self.body.feet().y && self.body.has_headroom(world, lift)).then_some(lift)
    }
}

fn overlaps(bounds: Aabb, pos: BlockPos, state: &State) -> bool {
    state.collision.iter().any(|solid| solid.moved(pos.corner()).overlaps(bounds))
}

impl Sim {
    /// What placing the held item would do.
    pub fn placement(&self, id: PlayerId) -> Result<Placement, Refusal> {
        let player = self.player(id);
        let item = player.inventory.held().ok_or(Refusal::EmptyHand)?.item;
        let block = item.places.ok_or(Refusal::NoUse(item))?;
        let site = player
            .site(&self.dimension.world, block)
            .filter(|site| player.reaches(site.pos))
            .ok_or(Refusal::OutOfReach)?;
        let there = self.dimension.world.get(site.pos);
        let doubles =
            block.behaviour == Behaviour::Slab && there.block == block && there.word("type") != Some("double");
        let placement = if doubles {
            Placement { blocks: vec![(site.pos, there.with_word("type", "double"))] }
        } else if there.has(Tag::Replaceable) {
            Placement::of(block, site, &self.dimension.world).ok_or(Refusal::Unsupported(item))?
        } else {
            return Err(Refusal::Occupied(there.block));
        };
        for &(pos, state) in &placement.blocks {
            let there = self.dimension.world.get(pos);
            let steps_up = |other: PlayerId| other == id && player.pillar(&self.dimension.world, pos, state).is_some();
            let players = self.players.iter().filter(|&(&other, _)| !steps_up(other)).map(|(_, other)| &other.body);
            let entities =
                self.dimension.entities.values().filter(|entity| entity.can_be_struck()).map(|entity| &entity.body);
            match () {
                _ if pos.local().is_none() => return Err(Refusal::OutsideWorld),
                _ if !self.dimension.world.is_loaded(pos.chunk()) => return Err(Refusal::NotLoaded),
                _ if !doubles && !there.has(Tag::Replaceable) => return Err(Refusal::Occupied(there.block)),
                _ if players.chain(entities).any(|body| overlaps(body.bounds(), pos, state)) => {
                    return Err(Refusal::SomeoneThere);
                }
                _ => {}
            }
        }
        Ok(placement)
    }

    pub(super) fn place(&mut self, id: PlayerId) -> Result<(), Refusal> {
        let Placement { blocks } = self.placement(id)?;
        let (pos, state) = blocks[0];
        let player = self.player(id);
        let lift =
            player.pillar(&self.dimension.world, pos, state).filter(|_| overlaps(player.body.bounds(), pos, state));
        let player = self.player_mut(id);
        player.lift(lift.unwrap_or(0.0));
        player.stats.placed = player.stats.placed.saturating_add(1);
        self.check_goals(id, self.player(id).inventory.held().and_then(|held| held.item.places));
        self.spend_held(id);
        self.edit_as(id, blocks);
        if state.behaviour() == Behaviour::Sign {
            self.events.push(Event { at: self.players[&id].body.center(), kind: EventKind::Opened(id, pos) });
        }
        Ok(())
    }

    pub(super) fn edit_as(&mut self, id: PlayerId, blocks: Vec<(BlockPos, &'static State)>) {
        let replaced = self.record_changes(self.player(id).is_creative(), |sim| sim.set_blocks(blocks));
        self.events.push(Event { at: self.players[&id].body.center(), kind: EventKind::Edited(id, replaced) });
    }
}
