//! Work on many blocks, done a few chunks at a time: in bounded memory, and in a live game between frames.

use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, ensure};

use super::edit_job::EditJob;
use super::{Actor, CommandOutput, Host, Notice};
use crate::host::editing::{BlockFilter, Clipboard, Paste, PasteTarget};
use crate::sim::PlayerId;
use crate::space::{BlockPos, ChunkPos, DimensionId, Heights, Mirror, Region};
use crate::world::MAX_KEPT_ENTITIES;

/// How many chunks a job without a deadline loads together.
const BATCH: usize = 64;

pub(super) enum Job {
    Write(Box<EditJob>),
    Read { region: Region, chunks: Box<dyn Iterator<Item = ChunkPos> + Sync>, purpose: Box<ReadPurpose> },
}

pub(super) enum ReadPurpose {
    Count(BlockFilter, u64),
    /// The copy goes into the player's clipboard.
    Copy(Clipboard),
    /// The copy is pasted at once.
    Clone(Clipboard, PasteTarget),
    /// The copy's mirror image is pasted over the region that was read.
    Mirror(Clipboard, Mirror),
}

enum Progress {
    Unfinished(Job),
    Done(CommandOutput),
}

impl Job {
    pub fn write(edit: EditJob) -> Self {
        Self::Write(Box::new(edit))
    }

    pub fn read(region: Region, purpose: ReadPurpose) -> Self {
        Self::Read {
            region,
            chunks: Box::new(region.within(Heights::ALL).into_iter().flat_map(Region::chunks)),
            purpose: Box::new(purpose),
        }
    }
}

impl Host {
    /// Fails if the player has a job under way. A player has one job at a time.
    pub(super) fn ensure_idle(&self, player: PlayerId) -> Result<()> {
        ensure!(self.jobs.iter().all(|&(busy, _)| busy.player != player), "your last edit is still being made");
        Ok(())
    }

    /// Starts a job. In a live game, what is not done by the deadline goes on in the next polls.
    pub(super) fn start(&mut self, actor: Actor, job: Job) -> Result<CommandOutput> {
        self.ensure_idle(actor.player)?;
        self.collect_events();
        Ok(match self.work(actor, job, self.mode.job_deadline())? {
            Progress::Done(output) => output,
            Progress::Unfinished(job) => {
                self.jobs.push_back((actor, job));
                CommandOutput::Pending
            }
        })
    }

    /// Works on the job at the front of the queue. An unfinished job goes to the back, so the jobs take turns.
    pub(super) fn advance_jobs(&mut self, deadline: Option<Instant>) -> Result<()> {
        let Some((actor, job)) = self.jobs.pop_front() else { return Ok(()) };
        match self.work(actor, job, deadline)? {
            Progress::Done(output) => self.notices.push_back(Notice::Finished(actor.player, output)),
            Progress::Unfinished(job) => self.jobs.push_back((actor, job)),
        }
        self.drop_history_if_gone(actor.player);
        Ok(())
    }

    pub(super) fn finish_jobs(&mut self) -> Result<()> {
        while !self.jobs.is_empty() {
            self.advance_jobs(None)?;
        }
        Ok(())
    }

    fn work(&mut self, actor: Actor, mut job: Job, deadline: Option<Instant>) -> Result<Progress> {
        let batch = if deadline.is_some() { 1 } else { BATCH };
        loop {
            let progress = match job {
                Job::Write(mut edit) => match self.write_some(actor, &mut edit, batch) {
                    Some(output) => Progress::Done(output),
                    None => Progress::Unfinished(Job::Write(edit)),
                },
                Job::Read { region, mut chunks, mut purpose } => {
                    let next_batch: Vec<ChunkPos> = chunks.by_ref().take(batch).collect();
                    self.load(actor.dimension, next_batch.iter().map(|chunk| chunk.column));
                    for &chunk in &next_batch {
                        self.read(actor.dimension, region, chunk, &mut purpose);
                    }
                    match next_batch.len() {
                        0 => self.finish_reading(actor.player, region, *purpose),
                        _ => Progress::Unfinished(Job::Read { region, chunks, purpose }),
                    }
                }
            };
            // No poll comes between the batches of a job without a deadline, so the job bounds the memory itself.
            if deadline.is_none() {
                self.unload_far_if_over_limit();
                self.trim()?;
            }
            job = match progress {
                Progress::Unfinished(job) if deadline.is_none_or(|deadline| Instant::now() < deadline) => job,
                progress => return Ok(progress),
            };
        }
    }

    fn read(&self, dimension: DimensionId, region: Region, pos: ChunkPos, purpose: &mut ReadPurpose) {
        match purpose {
            ReadPurpose::Count(filter, total) => {
                let Some(part) = region.intersection(Region::of_chunk(pos)) else { return };
                let Some(chunk) = self.sim.dimensions[dimension].world.loaded_chunk(pos) else { return };
                let blocks = part.blocks().map(BlockPos::local);
                *total += blocks.filter(|&local| filter.matches(chunk.get(local))).count() as u64;
            }
            ReadPurpose::Copy(copy) | ReadPurpose::Clone(copy, _) | ReadPurpose::Mirror(copy, _) => {
                copy.copy(&self.sim, dimension, region.min, pos)
            }
        }
    }

    fn finish_reading(&mut self, player: PlayerId, region: Region, purpose: ReadPurpose) -> Progress {
        match purpose {
            ReadPurpose::Count(_, total) => Progress::Done(CommandOutput::Lines(vec![total.to_string()])),
            ReadPurpose::Copy(copy) => {
                let size = copy.size();
                if let Some(edit_session) = self.edit_sessions.get_mut(&player) {
                    edit_session.clipboard = Some(Arc::new(copy));
                }
                Progress::Done(CommandOutput::Feedback(format!("Copied {} x {} x {}", size.x, size.y, size.z)))
            }
            ReadPurpose::Mirror(copy, mirror) => {
                let image = Arc::new(copy.mirrored(mirror, self.sim.content()));
                let target = PasteTarget { region, mask: BlockFilter::Any, vacated: None };
                let mut paste = Paste::new(image, target);
                paste.lift_entities(&copy, region.min);
                Progress::Unfinished(Job::write(EditJob::paste(paste)))
            }
            ReadPurpose::Clone(copy, target) => {
                let (copy, moves) = (Arc::new(copy), target.vacated.is_some());
                let mut paste = Paste::new(Arc::clone(&copy), target);
                let count = paste.entity_count();
                if moves {
                    paste.lift_entities(&copy, region.min);
                } else if count > MAX_KEPT_ENTITIES as u128 {
                    let refusal =
                        format!("No block changed: that makes {count} entities, and the limit is {MAX_KEPT_ENTITIES}");
                    return Progress::Done(CommandOutput::Feedback(refusal));
                }
                Progress::Unfinished(Job::write(EditJob::paste(paste)))
            }
        }
    }
}
