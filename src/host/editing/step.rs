//! One step of an undo history.

use anyhow::Result;

use crate::content::Content;
use crate::save::{RecordKey, Saved, StepRecord};
use crate::sim::Spill;
use crate::space::DimensionId;
use crate::world::Patch;

/// A part of a step is full at about this many bytes. One patch is never over the limit of a record.
const PART_BYTES: usize = 2 << 20;

/// The blocks that take an edit back, or make it again.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct UndoStep {
    pub dimension: DimensionId,
    /// The patches are applied from the last to the first.
    pub patches: Vec<Patch>,
    /// The blocks nearby that could have reacted, as they were before the edit.
    pub bystanders: Vec<Patch>,
    /// The tick of the edit, if the bystanders come with their updates.
    pub made_at: Option<u64>,
    /// Whether the blocks nearby react when the step is applied.
    pub reacts: bool,
    /// The step undoes or redoes an edit whose old blocks drop their loot.
    pub destroys: bool,
    /// The drops that the step takes back.
    pub spills: Vec<Spill>,
}

impl UndoStep {
    /// Splits the step into parts that each fit in one row of the save. [`Self::append`] joins them again.
    pub fn into_parts(self) -> Vec<Self> {
        let Self { dimension, patches, bystanders, made_at, reacts, destroys, spills } = self;
        let empty_part = || Self { dimension, made_at, reacts, destroys, ..Self::default() };
        let mut parts = Vec::new();
        let mut part = empty_part();
        let mut part_bytes = 0;
        let patches = patches.into_iter().map(|patch| (patch, false));
        for (patch, is_bystander) in patches.chain(bystanders.into_iter().map(|patch| (patch, true))) {
            let bytes = 16
                + patch.runs().len() * 6
                + patch.updates.len() * 48
                + patch.block_entities.len() * 3000
                + patch.kept_bytes();
            if part_bytes > 0 && part_bytes + bytes > PART_BYTES {
                parts.push(part);
                part = empty_part();
                part_bytes = 0;
            }
            part_bytes += bytes;
            if is_bystander {
                part.bystanders.push(patch);
            } else {
                part.patches.push(patch);
            }
        }
        // One edit's drops are limited, so that all its spills fit in a row.
        parts.push(Self { spills, ..part });
        parts
    }

    pub fn append(&mut self, part: Self) {
        self.patches.extend(part.patches);
        self.bystanders.extend(part.bystanders);
        self.dimension = part.dimension;
        self.made_at = part.made_at;
        self.reacts = part.reacts;
        self.destroys = part.destroys;
        self.spills.extend(part.spills);
    }
}

impl Saved for UndoStep {
    type Record = StepRecord;

    fn record(&self, content: &'static Content) -> StepRecord {
        let mut record = StepRecord::new(&self.patches, &self.bystanders, &self.spills, self.dimension, content);
        record.made_at = self.made_at;
        record.reacts = self.reacts;
        record.destroys = self.destroys;
        record
    }

    fn restore(record: StepRecord, _: &RecordKey, content: &'static Content) -> Result<Box<Self>> {
        let StepRecord { made_at, reacts, destroys, .. } = record;
        let dimension = record.dimension()?;
        let (patches, bystanders, spills) = record.into_patches(content)?;
        Ok(Box::new(Self { dimension, patches, bystanders, made_at, reacts, destroys, spills }))
    }
}
