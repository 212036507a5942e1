//! Finding, replacing and aiming at the entities that came in a Minecraft build.

use std::collections::BTreeMap;

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::{EntityGroup, EntityId, EntityKind};
use crate::sim::context::SimContext;
use crate::sim::{BlockHit, Dimension};
use crate::space::{Aabb, BlockPos, LocalPos, Region};
use crate::world::{Patch, PlacedEntity};

impl Dimension {
    /// The kept entities in `region`, each with the block that it is in.
    pub fn kept_entities(&self, region: Region) -> impl Iterator<Item = (EntityId, BlockPos, PlacedEntity)> {
        self.entities.within(region.bounds().grown(DVec3::ONE), &[EntityGroup::Kept]).filter_map(move |(id, entity)| {
            let pos = BlockPos::containing(entity.body.position);
            match &entity.kind {
                EntityKind::Kept(kept) if region.contains(pos) => {
                    Some((id, pos, PlacedEntity::new(entity.body.position - pos.corner(), (**kept).clone())))
                }
                _ => None,
            }
        })
    }

    /// The first kept entity that can be seen on a line, before any block. `direction` is a unit vector.
    pub(in crate::sim) fn kept_entity_on(&self, eye: DVec3, direction: DVec3, range: f64) -> Option<EntityId> {
        let block = BlockHit::find(&self.world, eye, direction, range, |state| state.outline);
        let range = block.map_or(range, |block| block.distance);
        let line = Aabb::between(eye, eye + direction * range).grown(DVec3::splat(0.01));
        let met = self.entities.within(line, &[EntityGroup::Kept]).filter_map(|(id, entity)| {
            let kept = entity.kept().filter(|kept| kept.is_visible || kept.item.is_some())?;
            let (distance, _) = kept.bounds().moved(entity.body.position).hit(eye, direction)?;
            (distance < range).then_some((id, distance))
        });
        met.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id)
    }
}

impl SimContext<'_> {
    /// Gives each block that is listed in [`Patch::entities`] those entities, in place of the kept entities in it.
    /// Returns the lists that take the change back.
    pub(in crate::sim) fn write_kept_entities(&mut self, patch: &Patch) -> BTreeMap<LocalPos, Vec<PlacedEntity>> {
        let mut inverse = BTreeMap::new();
        if patch.entities.is_empty() {
            return inverse;
        }
        let mut present = FxHashMap::<LocalPos, Vec<_>>::default();
        for (id, pos, placed) in self.dimension.kept_entities(Region::of_chunk(patch.chunk)) {
            present.entry(pos.local()).or_default().push((id, placed));
        }
        for (&local, given) in &patch.entities {
            let (ids, old): (Vec<_>, Vec<_>) = present.remove(&local).unwrap_or_default().into_iter().unzip();
            if old == *given {
                continue;
            }
            for id in ids {
                self.dimension.entities.remove(&id);
            }
            for PlacedEntity { offset, entity } in given {
                self.spawn(patch.chunk.block(local).corner() + *offset, EntityKind::Kept(Box::new(entity.clone())));
            }
            inverse.insert(local, old);
        }
        inverse
    }
}
