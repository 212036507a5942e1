//! Paintings and item frames that a player hangs up, fills and takes down. They are kept entities.

use glam::DVec3;

use super::{Feat, Player, PlayerContext};
use crate::content::{Activity, Item, ItemStack, ItemUse};
use crate::sim::{Dimension, EntityGroup, EntityId, EntityKind, Refusal};
use crate::space::{BlockPos, Face, Region};
use crate::world::{Hanging, KeptEntity};

/// How far from the middle of its block a hanging is, towards its wall.
const WALL_OFFSET: f64 = 0.5 - 1.0 / 32.0;
const PAUSE_TICKS: u32 = 20;

impl Dimension {
    fn hanging(&self, id: EntityId) -> Option<Hanging> {
        self.entities.get(&id)?.kept()?.hanging
    }

    /// The hangings that cover any of the block's space, and which way each faces.
    fn hangings_in(&self, pos: BlockPos) -> impl Iterator<Item = (EntityId, Face)> {
        let space = Region::between(pos, pos).bounds().grown(DVec3::splat(-0.01));
        self.entities.within(space, &[EntityGroup::Kept]).filter_map(move |(id, entity)| {
            let kept = entity.kept().filter(|kept| kept.hanging.is_some())?;
            let facing = kept.symmetry.face(kept.facing?);
            kept.bounds().moved(entity.body.position).overlaps(space).then_some((id, facing))
        })
    }
}

impl Player {
    /// The painting or frame of a player's that this player aims at.
    pub fn hanging_aimed_at(&self, dimension: &Dimension) -> Option<EntityId> {
        let aimed = match self.aim.block() {
            Some(pos) => dimension.hangings_in(pos).next().map(|(id, _)| id),
            None => {
                let (eye, direction) = self.line_of_aim();
                dimension.kept_entity_on(eye, direction, self.reach())
            }
        };
        aimed.filter(|&id| dimension.hanging(id).is_some())
    }
}

impl PlayerContext<'_> {
    /// A painting is two blocks wide and high where the wall has room for that.
    pub(super) fn hang(&mut self, item: &'static Item) -> Result<(), Refusal> {
        let (player, dimension) = (self.player(), &*self.sim.dimension);
        let world = &dimension.world;
        let (wall, facing) = match player.aim.block() {
            Some(pos) => {
                let ahead = player.look.compass();
                (if world.get(pos).is_solid() { pos } else { pos.step(ahead) }, ahead.opposite())
            }
            None => player.sight(world).map(|hit| (hit.pos, hit.face)).ok_or(Refusal::NoWall)?,
        };
        let is_free = |wall: BlockPos| {
            let space = wall.step(facing);
            let is_taken = dimension.hangings_in(space).any(|(_, other)| other == facing);
            world.get(wall).firm.contains(facing) && !world.get(space).is_solid() && !is_taken
        };
        if !facing.is_horizontal() || !is_free(wall) {
            return Err(Refusal::NoWall);
        }
        let is_picture = item.r#use == Some(ItemUse::Picture);
        let far_corner = wall.above().step(facing.counterclockwise());
        let is_large = is_picture && Region::between(wall, far_corner).blocks().all(is_free);
        let middle = if is_large { wall.center().midpoint(far_corner.center()) } else { wall.center() };
        let side = if is_large {
            2.0
        } else if is_picture {
            1.0
        } else {
            0.75
        };
        let picture = self.sim.rng.within(0..=u8::MAX.into()) as u8;
        let entity = KeptEntity::hung(Hanging { item, shown: None, picture }, facing, side);
        let position = middle + facing.normal().as_dvec3() * (1.0 - WALL_OFFSET);
        self.sim.spawn(position, EntityKind::Kept(Box::new(entity)));
        self.spend_held();
        self.player_mut().busy = PAUSE_TICKS;
        self.record(Feat::Did(Activity::Hang));
        Ok(())
    }

    /// Changes a painting's picture, puts one of what is in hand into an empty frame, or takes out what a frame shows.
    pub(super) fn use_hanging(&mut self, id: EntityId) {
        let Some(mut hanging) = self.sim.dimension.hanging(id).filter(|_| self.player().busy == 0) else { return };
        self.player_mut().busy = PAUSE_TICKS;
        if hanging.item.r#use == Some(ItemUse::Picture) {
            hanging.picture = hanging.picture.wrapping_add(1);
        } else if let Some(shown) = hanging.shown.take() {
            self.give(shown);
        } else {
            hanging.shown = self.player().inventory.held().and_then(|held| held.with_count(1));
            if !self.player().is_creative() {
                self.exchange_held(None);
            }
        }
        if let Some(EntityKind::Kept(kept)) = self.sim.dimension.entities.get_mut(&id).map(|entity| &mut entity.kind) {
            kept.set_hanging(hanging);
        }
    }

    pub(super) fn take_down(&mut self, id: EntityId) {
        let Some(hanging) = self.sim.dimension.hanging(id) else { return };
        self.sim.dimension.entities.remove(&id);
        self.player_mut().busy = PAUSE_TICKS;
        for stack in hanging.shown.into_iter().chain([ItemStack::new(hanging.item, 1)]) {
            self.collect_or_drop(stack);
        }
    }

    /// Takes down whatever hung on a block that has been dug.
    pub(super) fn take_down_from(&mut self, wall: BlockPos) {
        for side in Face::COMPASS {
            let hung = self.sim.dimension.hangings_in(wall.step(side)).find(|&(_, facing)| facing == side);
            if let Some((id, _)) = hung {
                self.take_down(id);
            }
        }
    }
}
