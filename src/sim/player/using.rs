//! What the "place or use" key does: to an entity, to a block, or with the held item.

use super::{Player, PlayerContext, Slot};
use crate::content::{Ability, Behaviour, BlockLink, Item, ItemUse, State, Tag, ToolKind};
use crate::sim::behaviours::{is_fluid_source, waterlogging};
use crate::sim::blocks::{ItemOutcome, UseResult, is_unknown};
use crate::sim::{BlockHit, ContainerId, EntityId, EventKind, Refusal};
use crate::space::{Aabb, BlockPos};
use crate::world::{BlockEntity, Sign, World};

/// The most characters on a sign.
pub const SIGN_LIMIT: usize = 60;

/// Whether the block has a screen at which things are made.
fn is_station(state: &State) -> bool {
    state.has(Tag::Workbench) || state.block.workstation.is_some()
}

impl Player {
    /// Whether the player holds a hoe or something to sow.
    pub fn holds_farm_item(&self) -> bool {
        let is_seed = |item: &Item| item.places.is_some_and(|block| block.behaviour == Behaviour::Crop);
        self.held_item().is_some_and(|item| is_seed(item) || item.tool.is_some_and(|tool| tool.kind == ToolKind::Hoe))
    }

    /// Whether the place key would use the block that is aimed at, and so place nothing.
    pub fn would_use_target(&self, world: &World) -> bool {
        let has_use = |state: &'static State| is_station(state) || state.hooks().has_use(state);
        !self.sneaking && self.target(world).is_some_and(|pos| has_use(world.get(pos)))
    }

    /// The source of a fluid that the player aims at. From above, that may be just below the aim.
    pub(super) fn fluid_aimed_at(&self, world: &World) -> Option<BlockPos> {
        let has_source = |state: &'static State| is_fluid_source(state) || waterlogging::drained(state).is_some();
        let shape = |state: &'static State| if has_source(state) { Some(Aabb::UNIT) } else { state.outline };
        let (eye, direction) = self.line_of_aim();
        let (aimed, depth) = match self.aim.block() {
            Some(aim) => (aim, 2),
            None => (BlockHit::find(world, eye, direction, self.reach(), shape)?.pos, 0),
        };
        let mut column = (0..=depth).map(|down| aimed.offset(0, -down, 0));
        column.find(|&pos| has_source(world.get(pos)) && self.reaches(pos))
    }
}

impl PlayerContext<'_> {
    /// A carrot is eaten only away from a field.
    pub(super) fn farm(&mut self) {
        let (player, world) = (self.player(), self.world());
        let Some(item) = player.held_item().filter(|_| player.holds_farm_item()) else { return };
        let target = player.target(world).filter(|&pos| player.reaches(pos));
        let is_field = |pos: BlockPos| [pos, pos.below()].into_iter().any(|soil| world.get(soil).has(Tag::Tilled));
        match target {
            Some(pos) if item.places.is_none() => _ = self.till(pos),
            _ if item.food > 0 && !target.is_some_and(is_field) => _ = self.eat(item),
            _ => _ = self.place(),
        }
    }

    /// Uses a block as the player would, but from any distance.
    pub fn use_block(&mut self, pos: BlockPos) -> Result<(), Refusal> {
        if self.player().is_spectator() {
            return Err(Refusal::Spectating);
        }
        let state = self.world().get(pos);
        let result =
            if is_station(state) { UseResult::Opens } else { state.hooks().used(&mut self.sim.blocks(), pos, state) };
        match result {
            UseResult::Nothing => Err(Refusal::NothingToUse(state.block)),
            UseResult::Done => Ok(()),
            UseResult::Eats => self.eat_cake(pos),
            UseResult::Sleeps => self.sleep(pos),
            UseResult::Opens if is_unknown(self.world(), pos) => Err(Refusal::Unknown),
            UseResult::Opens => {
                self.open(pos);
                Ok(())
            }
        }
    }

    /// Puts on the sign's front the first [`SIGN_LIMIT`] characters that are not control characters.
    pub(super) fn write_sign(&mut self, pos: BlockPos, text: &str) -> Result<(), Refusal> {
        if self.world().get(pos).behaviour() != Behaviour::Sign || !self.player().reaches(pos) {
            return Err(Refusal::ContainerGone);
        }
        let text = text.chars().filter(|symbol| !symbol.is_control()).take(SIGN_LIMIT).collect::<String>();
        let sign = match self.world().block_entity(pos) {
            Some(BlockEntity::Sign(sign)) => Sign { front: vec![text], ..sign.clone() },
            _ => Sign::written(text),
        };
        self.sim.blocks().set_block_entity(pos, Some(BlockEntity::Sign(sign)));
        Ok(())
    }

    /// Sneaking passes over entities and blocks, so that something can be placed against a chest.
    pub(super) fn use_held(&mut self) -> Result<(), Refusal> {
        let player = self.player();
        let target = player.target(self.world()).filter(|&pos| player.reaches(pos));
        let held = player.held_item();
        if !player.sneaking || held.is_none() {
            if let Some(outcome) =
                self.player().aimed_entity(self.sim.dimension).and_then(|entity| self.use_entity(entity))
            {
                return outcome;
            }
            if let Some(hanging) = self.player().hanging_aimed_at(self.sim.dimension) {
                self.use_hanging(hanging);
                return Ok(());
            }
            if let Some(outcome) = target.and_then(|pos| self.use_held_on(pos)) {
                return outcome;
            }
            match target.map(|pos| self.use_block(pos)) {
                None | Some(Err(Refusal::NothingToUse(_))) => {}
                Some(outcome) => return outcome,
            }
        }
        let item = held.ok_or(Refusal::EmptyHand)?;
        let used_or_refused = |was_used: bool| if was_used { Ok(()) } else { Err(Refusal::NoUse(item)) };
        match item.r#use {
            Some(ItemUse::Scoop) => self.fill_bucket(),
            Some(ItemUse::Shoot) => self.shoot_bow(),
            Some(ItemUse::Launch) => self.launch_boat(item),
            Some(ItemUse::Minecart) => self.put_on_rails(item, target),
            Some(ItemUse::Fertilize) => used_or_refused(target.is_some_and(|pos| self.fertilize(pos))),
            Some(ItemUse::Ignite) => self.ignite(target),
            Some(ItemUse::Drink | ItemUse::Cure) => self.eat(item),
            Some(ItemUse::Bottle) => self.fill_bottle(),
            Some(ItemUse::Seek) => self.use_eye(target),
            Some(ItemUse::Grapple) => self.throw_hook(),
            Some(ItemUse::Recall) => {
                self.start_recall();
                Ok(())
            }
            Some(ItemUse::Fish) => self.use_rod(),
            Some(ItemUse::Picture | ItemUse::Frame) => self.hang(item),
            Some(ItemUse::Throw | ItemUse::Teleport) => self.throw_held(item),
            Some(ItemUse::Boost) => self.boost(),
            _ if item.ability == Some(Ability::Shield) => {
                let player = self.player_mut();
                player.sneaking = !player.sneaking;
                Ok(())
            }
            _ if item.armor.is_some() => self.quick_move(Slot::Carried(self.player().inventory.selected), None),
            _ if item.tool.is_some_and(|tool| tool.kind == ToolKind::Hoe) => {
                used_or_refused(target.is_some_and(|pos| self.till(pos)))
            }
            // A carrot is planted where it can be, and eaten anywhere else.
            _ if item.food > 0 && self.placement().is_err() => self.eat(item),
            _ => self.place(),
        }
    }

    /// `None` if the block has no use for what is in hand.
    fn use_held_on(&mut self, pos: BlockPos) -> Option<Result<(), Refusal>> {
        let (held, state) = (self.player().inventory.held()?, self.world().get(pos));
        match state.hooks().used_with(&mut self.sim.blocks(), pos, state, held)? {
            ItemOutcome::NoRoom => return Some(Err(Refusal::NoRoom)),
            ItemOutcome::Spent => self.spend_held(),
            ItemOutcome::Becomes(item) => self.exchange_held(Some(item)),
            ItemOutcome::Harvested(stack) => {
                self.wear_held();
                self.collect_or_drop(stack);
            }
        }
        Some(Ok(()))
    }

    /// `None` if there is nothing to do with the entity.
    fn use_entity(&mut self, target: EntityId) -> Option<Result<(), Refusal>> {
        if self.board(target) {
            return Some(Ok(()));
        }
        if !self.sim.dimension.slots(ContainerId::Cart(target)).is_empty() {
            self.emit(EventKind::OpenedCart(self.id, target));
            return Some(Ok(()));
        }
        self.handle_mob(target)
    }

    fn fill_bucket(&mut self) -> Result<(), Refusal> {
        let pos = self.player().fluid_aimed_at(self.world()).ok_or(Refusal::NoWater)?;
        let fluid = self.world().fluid(pos).ok_or(Refusal::NoWater)?;
        let full = fluid.block.item().ok_or(Refusal::NoWater)?;
        let left = waterlogging::drained(self.world().get(pos)).unwrap_or(self.world().content.air());
        self.exchange_held(Some(full));
        self.sim.emit(pos.center(), EventKind::Scooped(self.id, fluid));
        self.edit(vec![(pos, left)]);
        Ok(())
    }

    /// Returns whether anything grew.
    fn fertilize(&mut self, pos: BlockPos) -> bool {
        let has_grown = self.sim.blocks().fertilize(pos);
        if has_grown {
            self.spend_held();
        }
        has_grown
    }

    /// Returns whether there was soil to till. Aiming at the grass or the space on the soil will do.
    fn till(&mut self, aimed: BlockPos) -> bool {
        let world = self.world();
        let is_clear = |pos| world.get(pos).has(Tag::Replaceable) && !world.get(pos).is_fluid();
        let pos = if is_clear(aimed) { aimed.below() } else { aimed };
        let Some(tilled) = world.get(pos).block.link(BlockLink::Tilled).filter(|_| is_clear(pos.above())) else {
            return false;
        };
        self.edit(vec![(pos.above(), world.content.air()), (pos, tilled.default_state())]);
        self.sim.emit(pos.center(), EventKind::Placed(self.id, tilled.default_state()));
        self.wear_held();
        true
    }
}
