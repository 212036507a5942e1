//! What the "place or use" key does: to an entity, to a block, or with the held item.

use glam::DVec3;

use super::{PlayerId, REACH, Slot};
use crate::content::{Behaviour, BlockLink, Item, ItemUse, State, Tag, ToolKind};
use crate::sim::{Archer, BlockHit, EntityId, EntityKind, Event, EventKind, Refusal, Sim};
use crate::space::{Aabb, BlockPos};
use crate::world::{BlockEntity, Sign};

/// Characters on a sign.
pub const SIGN_LIMIT: usize = 60;
const BOW_RANGE: f64 = 32.0;
const BOW_DAMAGE: u8 = 7;
const BOW_TICKS: u32 = 40;
/// The stages of growth that one use of bone meal is worth.
const FERTILIZER_STAGES: usize = 3;

impl Sim {
    /// Uses a block as the player would, but from any distance.
    pub fn use_block(&mut self, id: PlayerId, pos: BlockPos) -> Result<(), Refusal> {
        let state = self.dimension.world.get(pos);
        let opens = matches!(state.behaviour(), Behaviour::Chest | Behaviour::Furnace | Behaviour::Sign);
        if opens || state.has(Tag::Workbench) {
            if self.is_unknown(pos) {
                return Err(Refusal::Unknown);
            }
            self.furnish(pos);
            self.events.push(Event { at: self.players[&id].body.center(), kind: EventKind::Opened(id, pos) });
            return Ok(());
        }
        if state.behaviour() == Behaviour::Bed { self.sleep(id, pos) } else { self.operate(pos) }
    }

    /// Puts the first [`SIGN_LIMIT`] characters that are not control characters on the front.
    pub(super) fn write_sign(&mut self, id: PlayerId, pos: BlockPos, text: &str) -> Result<(), Refusal> {
        if self.dimension.world.get(pos).behaviour() != Behaviour::Sign || !self.player(id).reaches(pos) {
            return Err(Refusal::ContainerGone);
        }
        let text = text.chars().filter(|symbol| !symbol.is_control()).take(SIGN_LIMIT).collect::<String>();
        let back = match self.dimension.world.block_entity(pos) {
            Some(BlockEntity::Sign(sign)) => sign.back.clone(),
            _ => Vec::new(),
        };
        self.dimension.world.set_block_entity(pos, Some(BlockEntity::Sign(Sign { back, ..Sign::written(text) })));
        Ok(())
    }

    /// Sneaking passes over entities and blocks, so that something can be placed against a chest.
    pub(super) fn use_held(&mut self, id: PlayerId) -> Result<(), Refusal> {
        let player = self.player(id);
        let target = player.target(&self.dimension.world).filter(|&pos| player.reaches(pos));
        let held = player.inventory.held();
        if !player.sneaking || held.is_none() {
            if let Some(outcome) = self.attack_target(id).and_then(|entity| self.use_entity(id, entity)) {
                return outcome;
            }
            match target.map(|pos| self.use_block(id, pos)) {
                None | Some(Err(Refusal::NothingToUse(_))) => {}
                Some(outcome) => return outcome,
            }
        }
        let item = held.ok_or(Refusal::EmptyHand)?.item;
        match item.r#use {
            Some(ItemUse::Scoop) => self.scoop(id),
            Some(ItemUse::Shoot) => self.draw_bow(id),
            Some(ItemUse::Launch) => self.launch(id, item),
            Some(ItemUse::Fertilize) => self.fertilize(id, target).ok_or(Refusal::NoUse(item)),
            Some(ItemUse::Ignite) => {
                let is_tnt = |&pos: &BlockPos| self.dimension.world.get(pos).behaviour() == Behaviour::Tnt;
                self.light_tnt(target.filter(is_tnt).ok_or(Refusal::NoUse(item))?);
                self.wear_held(id);
                Ok(())
            }
            _ if item.armor.is_some() => self.send_items(id, Slot::Carried(self.player(id).inventory.selected), None),
            _ if item.tool.is_some_and(|tool| tool.kind == ToolKind::Hoe) => {
                self.till(id, target).ok_or(Refusal::NoUse(item))
            }
            // A carrot is planted where it can be, and eaten anywhere else.
            _ if item.food > 0 && self.placement(id).is_err() => self.eat(id, item),
            _ => self.place(id),
        }
    }

    /// `None` if there is nothing to do with it.
    fn use_entity(&mut self, id: PlayerId, target: EntityId) -> Option<Result<(), Refusal>> {
        let entity = &self.dimension.entities[&target];
        match entity.kind {
            EntityKind::Boat(item) if self.player(id).boat.is_none() => {
                let position = entity.body.position;
                self.dimension.entities.remove(&target);
                let player = self.player_mut(id);
                player.teleport(position, player.look);
                (player.boat, player.flying, player.sneaking) = (Some(item), false, false);
                Some(Ok(()))
            }
            _ => self.feed(id, target),
        }
    }

    /// The source of a fluid that the player aims at. From above, that may be just below the aim.
    fn pool(&self, id: PlayerId) -> Option<BlockPos> {
        let player = self.player(id);
        let is_source = |state: &State| state.is_fluid() && state.number("level") == 0;
        let shape = |state: &'static State| is_source(state).then_some(Aabb::UNIT).or(state.outline);
        let seen = || {
            BlockHit::find(&self.dimension.world, player.eye(), player.look.direction(), REACH, shape)
                .map(|hit| hit.pos)
        };
        let aimed = player.aim.or_else(seen)?;
        let depth = if player.aim.is_some() { 2 } else { 0 };
        let mut column = (0..=depth).map(|down| aimed.offset(0, -down, 0));
        column.find(|&pos| is_source(self.dimension.world.get(pos)) && player.reaches(pos))
    }

    fn scoop(&mut self, id: PlayerId) -> Result<(), Refusal> {
        let pos = self.pool(id).ok_or(Refusal::NoWater)?;
        let full = self.dimension.world.get(pos).block.item().ok_or(Refusal::NoWater)?;
        self.exchange_held(id, Some(full));
        self.edit_as(id, vec![(pos, self.dimension.world.content.air())]);
        Ok(())
    }

    fn launch(&mut self, id: PlayerId, boat: &'static Item) -> Result<(), Refusal> {
        let is_open = |&pos: &BlockPos| {
            self.dimension.world.get(pos).has(Tag::Water) && !self.dimension.world.get(pos.above()).is_solid()
        };
        let pos = self.pool(id).filter(is_open).ok_or(Refusal::NoWater)?;
        let yaw = self.player(id).look.yaw;
        self.spawn(pos.floor_center() + DVec3::Y * 0.8, EntityKind::Boat(boat)).look.yaw = yaw;
        self.spend_held(id);
        Ok(())
    }

    fn draw_bow(&mut self, id: PlayerId) -> Result<(), Refusal> {
        let attack_target =
            self.entity_aimed_at(id, BOW_RANGE).map(|entity| self.dimension.entities[&entity].body.center());
        let player = self.player_mut(id);
        if player.busy > 0 {
            return Ok(());
        }
        let mut item = None;
        if !player.is_creative() {
            let arrows = player.inventory.stacks().find(|stack| stack.item.r#use == Some(ItemUse::Ammunition));
            item = Some(arrows.ok_or(Refusal::NoAmmunition)?.item);
        }
        player.inventory.remove(item.as_slice(), 1);
        player.busy = BOW_TICKS;
        let ahead = if player.aim.is_some() { player.look.forward() } else { player.look.direction() };
        let (eye, arrow) =
            (player.eye(), EntityKind::Arrow { damage: BOW_DAMAGE, archer: Archer::Player(Some(id)), item });
        self.shoot(eye, attack_target.unwrap_or(eye + ahead * 16.0), arrow);
        self.wear_held(id);
        Ok(())
    }

    fn fertilize(&mut self, id: PlayerId, target: Option<BlockPos>) -> Option<()> {
        let pos = target?;
        let stages = (0..FERTILIZER_STAGES).filter(|_| self.ripen(pos)).count();
        (stages > 0).then(|| self.spend_held(id))
    }

    /// Aiming at the grass or the space on the soil will do.
    fn till(&mut self, id: PlayerId, target: Option<BlockPos>) -> Option<()> {
        let is_clear = |pos| {
            Some(self.dimension.world.get(pos)).is_some_and(|state| state.has(Tag::Replaceable) && !state.is_fluid())
        };
        let pos =
            target.map(|pos| if is_clear(pos) { pos.below() } else { pos }).filter(|pos| is_clear(pos.above()))?;
        let tilled = self.dimension.world.get(pos).block.link(BlockLink::Tilled)?.default_state();
        self.edit_as(id, vec![(pos.above(), self.dimension.world.content.air()), (pos, tilled)]);
        self.wear_held(id);
        Some(())
    }
}
