//! The steps of an undo history.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::block_entity::BlockEntities;
use super::blocks::{Palette, numbered, states_named};
use super::update::UpdateRecord;
use super::{Saved, format_1};
use crate::content::{Content, State};
use crate::save::Key;
use crate::save::envelope::{Record, decode};
use crate::save::key::chunk_at;
use crate::space::{CHUNK_VOLUME, LocalPos};
use crate::world::{Patch, Run};

/// A part of a step is full at about this many bytes. One patch is never over the limit of a record.
const PART_BYTES: usize = 2 << 20;

/// The blocks that take an edit back, or make it again.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Step {
    /// To be applied from the last to the first.
    pub patches: Vec<Patch>,
    /// The blocks nearby that could have reacted, as they were before the edit.
    pub bystanders: Vec<Patch>,
    /// The tick of the edit, if the bystanders come with their updates.
    pub made_at: Option<u64>,
    /// Whether the blocks nearby react.
    pub reacts: bool,
}

impl Step {
    /// Each is small enough for one row. [`Self::append`] puts them together again.
    pub fn into_parts(self) -> Vec<Self> {
        let Self { patches, bystanders, made_at, reacts } = self;
        let (mut parts, mut bytes) = (vec![Self { made_at, reacts, ..Self::default() }], 0);
        let patches = patches.into_iter().map(|patch| (patch, false));
        for (patch, is_bystander) in patches.chain(bystanders.into_iter().map(|patch| (patch, true))) {
            let weight = 16 + patch.runs().len() * 6 + patch.updates.len() * 48 + patch.block_entities.len() * 3000;
            if bytes > 0 && bytes + weight > PART_BYTES {
                parts.push(Self { made_at, reacts, ..Self::default() });
                bytes = 0;
            }
            bytes += weight;
            let part = parts.last_mut().expect("there is one from the start");
            if is_bystander { &mut part.bystanders } else { &mut part.patches }.push(patch);
        }
        parts
    }

    pub fn append(&mut self, part: Self) {
        self.patches.extend(part.patches);
        self.bystanders.extend(part.bystanders);
        (self.made_at, self.reacts) = (part.made_at, part.reacts);
    }
}

#[derive(Serialize, Deserialize)]
pub struct StepRecord {
    pub(super) reacts: bool,
    pub(super) states: Vec<String>,
    pub(super) patches: Vec<PatchRecord>,
    pub(super) bystanders: Vec<PatchRecord>,
    pub(super) made_at: Option<u64>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct PatchRecord {
    pub chunk: (i32, i32),
    /// How far a run starts after the end of the one before, wrapping; its place in `states`; and its length.
    pub runs: Vec<(u16, u16, u16)>,
    pub block_entities: BlockEntities,
    pub updates: Vec<UpdateRecord>,
}

impl Record for StepRecord {
    const VERSION: u8 = 2;

    fn upgrade(version: u8, plain: &[u8]) -> Result<Self> {
        decode::<format_1::Step>(version, plain).map(Self::from)
    }
}

impl Saved for Step {
    type Record = StepRecord;

    fn record(&self, content: &'static Content) -> StepRecord {
        let mut palette = Palette::default();
        let [patches, bystanders] = [&self.patches, &self.bystanders]
            .map(|patches| patches.iter().map(|patch| PatchRecord::of(patch, &mut palette)).collect());
        StepRecord { reacts: self.reacts, states: palette.names(content), patches, bystanders, made_at: self.made_at }
    }

    fn restore(record: StepRecord, _: &Key, content: &'static Content) -> Result<Box<Self>> {
        let states = states_named(&record.states, content)?;
        let restore = |records: Vec<PatchRecord>| -> Result<_> {
            records.into_iter().map(|patch| patch.restore(&states, content)).collect()
        };
        let (patches, bystanders) = (restore(record.patches)?, restore(record.bystanders)?);
        Ok(Box::new(Self { patches, bystanders, made_at: record.made_at, reacts: record.reacts }))
    }
}

impl PatchRecord {
    fn of(patch: &Patch, palette: &mut Palette) -> Self {
        let mut end = 0;
        let runs = patch.runs().iter().map(|run| {
            let start = run.start.index() as u16;
            let gap = start.wrapping_sub(std::mem::replace(&mut end, start + run.length));
            (gap, palette.number(run.state), run.length)
        });
        Self {
            chunk: (patch.chunk.x, patch.chunk.z),
            runs: runs.collect(),
            block_entities: BlockEntities::of(&patch.block_entities),
            updates: patch.updates.iter().map(|(&local, &update)| UpdateRecord::of(local, update)).collect(),
        }
    }

    fn restore(self, states: &[&'static State], content: &Content) -> Result<Patch> {
        let mut patch = Patch::new(chunk_at(self.chunk.0, self.chunk.1).context("it lies outside the world")?);
        let (mut end, mut total) = (0_u16, 0);
        for (gap, number, length) in self.runs {
            let start = LocalPos::from_index(end.wrapping_add(gap).into());
            let start = start.filter(|start| length > 0 && start.index() + usize::from(length) <= CHUNK_VOLUME);
            let start = start.context("it has blocks outside their chunk")?;
            patch.push_run(Run { start, length, state: numbered(states, number)?.id });
            (end, total) = (start.index() as u16 + length, total + usize::from(length));
        }
        ensure!(total <= CHUNK_VOLUME, "it has more blocks than their chunk");
        patch.block_entities = self.block_entities.restore(content)?;
        patch.updates = self.updates.into_iter().map(UpdateRecord::restore).collect::<Result<_>>()?;
        Ok(patch)
    }
}
