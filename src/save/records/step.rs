//! The rows that hold the steps of an undo history.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::block_entity::BlockEntities;
use super::blocks::{Palette, state_at, states_named};
use super::format_1;
use super::kept::{DataTable, KeptEntityRecord, RestoredData};
use super::place::{ChunkPosRecord, point};
use super::update::UpdateRecord;
use crate::content::{Content, State};
use crate::save::envelope::{Record, decode};
use crate::sim::{EntityId, Spill};
use crate::space::{CHUNK_VOLUME, DimensionId, LocalPos};
use crate::world::{Patch, PlacedEntity, Run};

/// One part of an undo step.
#[derive(Serialize, Deserialize)]
pub struct StepRecord {
    pub(super) dimension: String,
    pub reacts: bool,
    pub(super) states: Vec<String>,
    pub(super) patches: Vec<PatchRecord>,
    pub(super) bystanders: Vec<PatchRecord>,
    pub made_at: Option<u64>,
    pub destroys: bool,
    pub(super) spills: Vec<SpillRecord>,
    pub(super) data: DataTable,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SpillRecord {
    chunk: ChunkPosRecord,
    drops: Vec<u64>,
    containers: BlockEntities,
}

#[derive(Serialize, Deserialize)]
pub(super) struct PatchRecord {
    pub chunk: ChunkPosRecord,
    /// Runs of blocks: the gap after the end of the run before (wrapping), an index into `states`, and the length.
    pub runs: Vec<(u16, u16, u16)>,
    pub block_entities: BlockEntities,
    pub updates: Vec<UpdateRecord>,
    /// The [`LocalPos::index`] of a block, and the kept entities that it is to have.
    pub entities: Vec<(u16, Vec<PlacedEntityRecord>)>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct PlacedEntityRecord {
    offset: [f64; 3],
    entity: KeptEntityRecord,
}

impl Record for StepRecord {
    const VERSION: u8 = 2;

    fn upgrade(version: u8, plain: &[u8]) -> Result<Self> {
        decode::<format_1::StepV1>(version, plain).map(Self::from)
    }
}

impl StepRecord {
    /// A part whose `reacts`, `made_at` and `destroys` are still to be set.
    pub fn new(
        patches: &[Patch],
        bystanders: &[Patch],
        spills: &[Spill],
        dimension: DimensionId,
        content: &'static Content,
    ) -> Self {
        let (mut palette, mut data) = (Palette::default(), DataTable::default());
        let [patches, bystanders] = [patches, bystanders]
            .map(|patches| patches.iter().map(|patch| PatchRecord::of(patch, &mut palette, &mut data)).collect());
        let spills = spills.iter().map(|spill| SpillRecord::of(spill, &mut data)).collect();
        let (dimension, states) = (dimension.to_string(), palette.names(content));
        Self { dimension, reacts: false, states, patches, bystanders, made_at: None, destroys: false, spills, data }
    }

    pub fn dimension(&self) -> Result<DimensionId> {
        super::named(&self.dimension)
    }

    /// Returns the step's patches, its bystanders and its spills, or an error if the game could not apply them.
    pub fn into_patches(self, content: &'static Content) -> Result<(Vec<Patch>, Vec<Patch>, Vec<Spill>)> {
        let states = states_named(&self.states, content)?;
        let data = self.data.restore(content)?;
        let restore = |records: Vec<PatchRecord>| -> Result<_> {
            records.into_iter().map(|patch| patch.restore(&states, &data)).collect()
        };
        let spills = self.spills.into_iter().map(|spill| spill.restore(&data)).collect::<Result<_>>()?;
        Ok((restore(self.patches)?, restore(self.bystanders)?, spills))
    }
}

impl SpillRecord {
    fn of(spill: &Spill, data: &mut DataTable) -> Self {
        Self {
            chunk: ChunkPosRecord::of(spill.chunk),
            drops: spill.drops.iter().map(|id| id.0).collect(),
            containers: BlockEntities::of(&spill.containers, data),
        }
    }

    fn restore(self, data: &RestoredData) -> Result<Spill> {
        Ok(Spill {
            chunk: self.chunk.restore()?,
            drops: self.drops.into_iter().map(EntityId).collect(),
            containers: self.containers.restore(data)?,
        })
    }
}

impl PatchRecord {
    fn of(patch: &Patch, palette: &mut Palette, data: &mut DataTable) -> Self {
        let mut end = 0;
        let runs = patch.runs().iter().map(|run| {
            let start = run.start.index() as u16;
            let gap = start.wrapping_sub(end);
            end = start + run.length;
            (gap, palette.number(run.state), run.length)
        });
        let mut record = |PlacedEntity { offset, entity }: &PlacedEntity| PlacedEntityRecord {
            offset: offset.to_array(),
            entity: KeptEntityRecord::of(entity, data),
        };
        let entities = patch
            .entities
            .iter()
            .map(|(local, all)| (local.index() as u16, all.iter().map(&mut record).collect()))
            .collect();
        Self {
            chunk: ChunkPosRecord::of(patch.chunk),
            runs: runs.collect(),
            block_entities: BlockEntities::of(&patch.block_entities, data),
            updates: patch.updates.iter().map(|(&local, &update)| UpdateRecord::of(local, update)).collect(),
            entities,
        }
    }

    fn restore(self, states: &[&'static State], data: &RestoredData) -> Result<Patch> {
        let mut patch = Patch::new(self.chunk.restore()?);
        let mut end = 0_u16;
        let mut total = 0;
        for (gap, number, length) in self.runs {
            let start = LocalPos::from_index(end.wrapping_add(gap).into());
            let start = start.filter(|start| length > 0 && start.index() + usize::from(length) <= CHUNK_VOLUME);
            let start = start.context("it has blocks outside their chunk")?;
            patch.push_run(Run { start, length, state: state_at(states, number)?.id });
            end = start.index() as u16 + length;
            total += usize::from(length);
        }
        ensure!(total <= CHUNK_VOLUME, "it has more blocks than their chunk");
        patch.block_entities = self.block_entities.restore(data)?;
        patch.updates = self.updates.into_iter().map(UpdateRecord::restore).collect::<Result<_>>()?;
        for (index, records) in self.entities {
            let local = LocalPos::from_index(index.into()).context("it has entities outside their chunk")?;
            let restore =
                |PlacedEntityRecord { offset, entity }| Ok(PlacedEntity::new(point(offset)?, entity.restore(data)?));
            patch.entities.insert(local, records.into_iter().map(restore).collect::<Result<_>>()?);
        }
        Ok(patch)
    }
}
