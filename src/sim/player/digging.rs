//! Digging and striking.

use super::{Intent, Passage, Player, PlayerId};
use crate::content::{Item, State, Tag, ToolKind};
use crate::sim::{Damage, DamageCause, EntityId, Event, EventKind, Refusal, Sim, TICKS_PER_SECOND};
use crate::space::BlockPos;

/// From the eye to an entity's box.
const STRIKING_REACH: f64 = 3.5;
/// From feet to feet.
const CLOSE_QUARTERS: f64 = 2.2;
/// Ticks between blows.
const BLOW_TICKS: u32 = 24;
/// Ticks between one block and the next while the key is held.
const PAUSE_TICKS: u32 = 10;

/// A block that is being dug. It goes on by itself until the block breaks, changes or is out of reach.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dig {
    pub pos: BlockPos,
    pub state: &'static State,
    /// From 0 to 1.
    pub progress: f32,
}

fn can_harvest(held: Option<&Item>, state: &State) -> bool {
    let tool = held.and_then(|item| item.tool).filter(|tool| Some(tool.kind) == state.block.tool);
    tool.map_or(0, |tool| tool.tier) >= state.block.tier
}

impl Player {
    fn held_item(&self) -> Option<&'static Item> {
        self.inventory.held().map(|stack| stack.item)
    }

    /// The share of a block that one tick digs.
    fn dig_rate(&self, state: &State) -> f32 {
        let held = self.held_item();
        let tool = held.and_then(|item| item.tool).filter(|tool| Some(tool.kind) == state.block.tool);
        let toughness = state.block.hardness.unwrap_or(0.0) * if can_harvest(held, state) { 1.5 } else { 5.0 };
        let ticks = toughness / tool.map_or(1.0, |tool| tool.speed) * TICKS_PER_SECOND as f32;
        if self.is_creative() { 1.0 } else { 1.0 / ticks.max(1.0) }
    }
}

impl Sim {
    /// Begins on a block within reach. [`Player::dig`] is `None` again once it is over.
    pub fn start_digging(&mut self, id: PlayerId, pos: BlockPos) -> Result<(), Refusal> {
        let (player, state) = (self.player(id), self.dimension.world.get(pos));
        match () {
            _ if player.is_dead() => return Err(Refusal::Dead),
            _ if !player.reaches(pos) => return Err(Refusal::OutOfReach),
            _ if state.outline.is_none() => return Err(Refusal::NothingToDig),
            _ if self.is_unknown(pos) => return Err(Refusal::Unknown),
            _ if state.block.hardness.is_none() => return Err(Refusal::Unbreakable(state.block)),
            _ if player.dig.is_some_and(|dig| dig.pos == pos) => return Ok(()),
            _ => {}
        }
        if let Some(tool) =
            state.block.tool.filter(|_| !player.is_creative() && !can_harvest(player.held_item(), state))
        {
            self.events.push(Event {
                at: self.players[&id].body.center(),
                kind: EventKind::Refused(id, Refusal::NeedsTool(state.block, tool)),
            });
        }
        self.player_mut(id).dig = Some(Dig { pos, state, progress: 0.0 });
        Ok(())
    }

    /// The entity that a blow would land on.
    pub fn attack_target(&self, id: PlayerId) -> Option<EntityId> {
        self.entity_aimed_at(id, STRIKING_REACH)
    }

    /// Whether a walk would take the player through what they are striking at.
    pub(super) fn would_overrun(&self, id: PlayerId, intent: &Intent) -> bool {
        self.attack_target(id).filter(|_| intent.digging).is_some_and(|attack_target| {
            let way = self.dimension.entities[&attack_target].body.position - self.player(id).body.position;
            way.length() < CLOSE_QUARTERS && way.dot(intent.walk) > 0.0
        })
    }

    pub(super) fn entity_aimed_at(&self, id: PlayerId, range: f64) -> Option<EntityId> {
        let player = self.player(id);
        let Some(aim) = player.aim else { return self.entity_along(player.eye(), player.look.direction(), range) };
        // From above there are only four ways to face, so the aim is wider.
        let level = (aim.center() - player.eye()).with_y(0.0).try_normalize()?;
        let sides = [0.0, 0.55, -0.55].into_iter();
        sides.filter_map(|angle| self.entity_along(player.eye(), level.rotate_y(angle), range)).next()
    }

    pub(super) fn dig_or_strike(&mut self, id: PlayerId) -> Result<(), Refusal> {
        if let Some(attack_target) = self.attack_target(id) {
            self.strike(id, attack_target);
            return Ok(());
        }
        let target = self.player(id).target(&self.dimension.world).ok_or(Refusal::NothingToDig)?;
        self.start_digging(id, target)
    }

    /// With the key held, a fight comes before any digging, and a sword is kept for fighting.
    pub(super) fn tick_digging(&mut self, id: PlayerId, digs_on: bool, passage: Option<Passage>) {
        let player = self.player(id);
        let is_armed = player.held_item().and_then(|item| item.tool).is_some_and(|tool| tool.kind == ToolKind::Sword);
        if let Some(foe) =
            self.attack_target(id).filter(|foe| digs_on && (is_armed || self.dimension.entities[foe].is_hostile()))
        {
            self.strike(id, foe);
        } else if digs_on && !is_armed && player.dig.is_none() && player.busy == 0 {
            // With the key held, what cannot be dug is simply passed over.
            let _ = match passage
                .map(|passage| passage.next)
                .or_else(|| player.tunnel_floor(&self.dimension.world).map(Some))
            {
                Some(next) if self.attack_target(id).is_none() => {
                    next.map_or(Ok(()), |pos| self.start_digging(id, pos))
                }
                _ => self.dig_or_strike(id),
            };
        }
        let player = self.player(id);
        let is_there =
            |dig: &Dig| self.dimension.world.get(dig.pos).block == dig.state.block && player.reaches(dig.pos);
        let dig =
            player.dig.filter(is_there).map(|dig| Dig { progress: dig.progress + player.dig_rate(dig.state), ..dig });
        // The sum of many equal shares may fall a little short of 1.
        let finished = dig.filter(|dig| dig.progress > 0.9999);
        self.player_mut(id).dig = dig.filter(|_| finished.is_none());
        let Some(Dig { pos, state, .. }) = finished else { return };
        self.finish_digging(id, pos);
        let player = self.player(id);
        let is_felling = digs_on && state.has(Tag::Log) && !player.is_creative();
        if let Some(log) = player.rest_of_trunk(&self.dimension.world, pos).filter(|_| is_felling) {
            let _ = self.start_digging(id, log);
        }
    }

    fn finish_digging(&mut self, id: PlayerId, pos: BlockPos) {
        let (player, state) = (self.player(id), self.dimension.world.get(pos));
        let yields = !player.is_creative() && can_harvest(player.held_item(), state);
        let loot = if yields { self.roll_loot(state) } else { Vec::new() };
        // In creative what a chest held goes into the history, and must not also spill.
        if !self.player(id).is_creative() {
            self.spill(pos);
        }
        let air = self.dimension.world.content.air();
        self.edit_as(id, self.whole(pos).into_iter().map(|(at, _)| (at, air)).collect());
        for stack in loot {
            if let Some(left) = self.collect(id, stack) {
                self.scatter_item(self.player(id).body.center(), left, false);
                self.events.push(Event {
                    at: self.players[&id].body.center(),
                    kind: EventKind::Refused(id, Refusal::InventoryFull),
                });
            }
        }
        if state.block.hardness > Some(0.0) {
            self.wear_held(id);
        }
        let player = self.player_mut(id);
        player.busy = PAUSE_TICKS;
        player.stats.dug = player.stats.dug.saturating_add(1);
        player.vitals.exert(0.02);
    }

    fn strike(&mut self, id: PlayerId, attack_target: EntityId) {
        let player = self.player_mut(id);
        if player.busy > 0 {
            return;
        }
        (player.busy, player.dig) = (BLOW_TICKS, None);
        player.vitals.exert(0.1);
        let held = player.held_item();
        let damage =
            Damage::from_point(held.map_or(1, |item| item.damage), DamageCause::Player(id), player.body.position);
        self.hurt_entity(attack_target, damage);
        if held.is_some_and(|item| item.tool.is_some_and(|tool| tool.kind != ToolKind::Hoe)) {
            self.wear_held(id);
        }
    }
}
