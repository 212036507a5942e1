//! Where the held block would go, and putting it there.

use super::{Aim, Feat, Player, PlayerContext, REACH};
use crate::content::property::{BlockType, TYPE};
use crate::content::{Behaviour, Block, State, Tag};
use crate::sim::behaviours::waterlogging;
use crate::sim::blocks::PlacementSite;
use crate::sim::{Dimension, EntityGroup, EventKind, Placement, Players, Refusal};
use crate::space::{Aabb, BlockPos, DimensionId, Face, GridWalk, Region};
use crate::world::World;

/// When the player looks down by more than this many degrees, a block goes underfoot and lifts them.
const PILLAR_PITCH: f64 = -65.0;
/// When the player looks down at nothing by more than this many degrees, a block extends the floor.
const BRIDGE_PITCH: f64 = -9.0;

impl Player {
    /// The space that `block` would fill.
    fn site(&self, world: &World, block: &'static Block) -> Option<PlacementSite> {
        let look = self.aim_look();
        let level = |pos| PlacementSite { pos, towards: Face::Up, is_high: false, look };
        let feet = self.body.feet();
        let is_free = |pos| world.get(pos).has(Tag::Replaceable);
        if block.stands_on == [Tag::Water] {
            return self.fluid_aimed_at(world).map(|water| level(water.above()));
        }
        match self.aim {
            Aim::Block(pos) if pos == feet.below() && !is_free(pos) => return Some(level(feet)),
            Aim::Surface(pos) if world.get(pos).is_solid() => return Some(level(pos.above())),
            Aim::Block(pos) | Aim::Surface(pos) => return Some(level(pos)),
            Aim::Crosshair | Aim::Pointer(_) => {}
        }
        let hit = self.sight(world);
        let is_over_gap = hit.is_none_or(|hit| {
            hit.pos.y < feet.y - 1 && (self.sneaking || world.get(hit.pos.step(hit.face)).is_fluid())
        });
        if let Some(pos) = self.bridge(world).filter(|&pos| is_over_gap && world.heights().contains(pos.y)) {
            return Some(level(pos));
        }
        let Some(hit) = hit else { return self.aim_at_bottom(world).map(level) };
        let there = world.get(hit.pos);
        let half = if hit.face == Face::Up { BlockType::Bottom } else { BlockType::Top };
        let doubles = there.block == block && !hit.face.is_horizontal() && there.get(TYPE) == Some(half);
        let joins =
            there.block == block && block.behaviour == Behaviour::Cluster && there.hooks().doubled(there).is_some();
        let fills = block.has(Tag::Water) && !self.sneaking && waterlogging::filled(there).is_some();
        if doubles || joins || fills || is_free(hit.pos) {
            return Some(level(hit.pos));
        }
        let is_high = hit.point.y - f64::from(hit.pos.y) > 0.5;
        Some(PlacementSite { pos: hit.pos.step(hit.face), towards: hit.face, is_high, look })
    }

    /// The space on the world's bottom that the line of aim comes down to, within reach.
    fn aim_at_bottom(&self, world: &World) -> Option<BlockPos> {
        let (eye, direction) = self.line_of_aim();
        let y = world.heights().bottom();
        let distance = (f64::from(y) - eye.y) / direction.y;
        (0.0..=self.reach())
            .contains(&distance)
            .then(|| BlockPos { y, ..BlockPos::containing(eye + direction * distance) })
    }

    /// The first gap in the floor ahead.
    fn bridge(&self, world: &World) -> Option<BlockPos> {
        let floor = self.body.position.with_y(f64::from(self.body.feet().y) - 0.5);
        let line = GridWalk::new(floor, self.aim_look().compass().normal().as_dvec3());
        let mut ahead = line.take_while(|crossing| crossing.distance < REACH - 1.5).map(|crossing| crossing.pos);
        let is_ready = self.body.on_ground && self.aim_look().pitch < BRIDGE_PITCH;
        ahead.find(|&pos| is_ready && world.get(pos).has(Tag::Replaceable))
    }

    /// How far the player would be lifted to stand on `state` at `pos`, if they aim to pillar and have the room.
    fn pillar(&self, world: &World, pos: BlockPos, state: &State) -> Option<f64> {
        let is_aimed = self.aim.block().map_or(self.aim_look().pitch < PILLAR_PITCH, |aim| aim == pos.below());
        let top = state.collision.iter().map(|solid| solid.max.y).reduce(f64::max)? + f64::from(pos.y);
        let lift = top - self.body.position.y;
        (is_aimed && pos.y == self.body.feet().y && self.body.has_headroom(world, lift)).then_some(lift)
    }
}

fn overlaps(bounds: Aabb, pos: BlockPos, state: &State) -> bool {
    state.collision.iter().any(|solid| solid.moved(pos.corner()).overlaps(bounds))
}

impl Player {
    /// What the place key would set now: nothing while digging, or aiming at an entity or at a block with a use.
    pub fn ghost(&self, dimension: &Dimension, players: &Players) -> Option<Placement> {
        if self.dig.is_some() || self.aimed_entity(dimension).is_some() || self.would_use_target(&dimension.world) {
            return None;
        }
        self.placement(dimension, players).ok()
    }

    /// What placing the held item would do. `players` are all who could be in the way, and may include this one.
    pub fn placement(&self, dimension: &Dimension, players: &Players) -> Result<Placement, Refusal> {
        let world = &dimension.world;
        if self.is_spectator() {
            return Err(Refusal::Spectating);
        }
        let item = self.held_item().ok_or(Refusal::EmptyHand)?;
        let block = item.places.ok_or(Refusal::NoUse(item))?;
        if block.has(Tag::Water) && world.dimension == DimensionId::Nether && !self.is_creative() {
            return Err(Refusal::WouldBoil);
        }
        let site = self.site(world, block).filter(|site| self.reaches(site.pos)).ok_or(Refusal::OutOfReach)?;
        let there = world.get(site.pos);
        let doubled = match there.block == block {
            true => there.hooks().doubled(there).and_then(|doubled| waterlogging::fitted(world, site.pos, doubled)),
            false => waterlogging::filled(there).filter(|_| block.has(Tag::Water)),
        };
        if self.inventory.held().is_some_and(|held| held.data.is_some())
            && block.default_state().is_container()
            && !block.has(Tag::Portable)
            && !self.is_creative()
        {
            return Err(Refusal::HoldsData(item));
        }
        let placement = match doubled {
            Some(doubled) => Placement { blocks: vec![(site.pos, doubled)] },
            None if there.has(Tag::Replaceable) => {
                Placement::of(block, site, world).ok_or(Refusal::Unsupported(item))?
            }
            None => return Err(Refusal::Occupied(there.block)),
        };
        for &(pos, state) in &placement.blocks {
            let there = world.get(pos);
            let steps_up = |other: &Self| std::ptr::eq(self, other) && self.pillar(world, pos, state).is_some();
            let is_in_reach = |other: &Self| other.dimension == self.dimension && !other.is_spectator();
            let players =
                players.values().filter(|other| is_in_reach(other) && !steps_up(other)).map(|other| &other.body);
            let near = dimension.entities.within(Region::around(pos, 1).bounds(), &EntityGroup::TARGETS);
            let entities = near.filter(|(_, entity)| entity.can_be_struck());
            let mut bodies = players.chain(entities.map(|(_, entity)| &entity.body));
            if !world.heights().contains(pos.y) {
                return Err(Refusal::OutsideWorld);
            } else if !world.is_loaded(pos.column()) {
                return Err(Refusal::NotLoaded);
            } else if doubled.is_none() && !there.has(Tag::Replaceable) {
                return Err(Refusal::Occupied(there.block));
            } else if bodies.any(|body| overlaps(body.bounds(), pos, state)) {
                return Err(Refusal::SomeoneThere);
            }
        }
        Ok(placement)
    }
}

impl PlayerContext<'_> {
    pub(super) fn placement(&self) -> Result<Placement, Refusal> {
        self.player().placement(self.sim.dimension, self.sim.players.all)
    }

    pub(super) fn place(&mut self) -> Result<(), Refusal> {
        let Placement { blocks } = self.placement()?;
        let (pos, state) = blocks[0];
        let is_new = self.world().get(pos).block != state.block;
        let (player, world) = self.player_and_world();
        let lift = player.pillar(world, pos, state).filter(|_| overlaps(player.body.bounds(), pos, state));
        player.lift(lift.unwrap_or(0.0));
        player.stats.placed = player.stats.placed.saturating_add(1);
        self.check_goals(self.player().held_item().and_then(|item| item.places).map(Feat::Placed));
        let held = self.player().inventory.held();
        self.spend_held();
        let placed = held.and_then(|held| held.item.places).map_or(state, Block::default_state);
        self.sim.emit(pos.center(), EventKind::Placed(self.id, placed));
        self.edit(blocks);
        if let Some(held) = held {
            self.sim.blocks().unpack(pos, held);
        }
        if state.traits().opens_when_placed && is_new {
            self.sim.emit(pos.center(), EventKind::Opened(self.id, pos));
        }
        Ok(())
    }

    /// Sets at least one block, and reports what was replaced, at the first.
    pub(super) fn edit(&mut self, blocks: Vec<(BlockPos, &'static State)>) {
        let at = blocks[0].0.center();
        let is_undoable = self.player().is_creative();
        let replaced = self.sim.blocks().set_recorded(blocks, is_undoable);
        self.sim.emit(at, EventKind::Edited(self.id, replaced));
    }
}
