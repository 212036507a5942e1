//! Work on many blocks, done a few chunks at a time: in bounded memory, and in a live game between frames.

use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, ensure};

use super::edit_job::Writing;
use super::{Answer, Host, Notice};
use crate::host::editing::{Clipboard, Filter};
use crate::sim::PlayerId;
use crate::space::{BlockPos, ChunkPos, Region};

/// Chunks that a script loads together.
const BATCH: usize = 64;

pub(super) enum Job {
    Write(Box<Writing>),
    Read { region: Region, chunks: Box<dyn Iterator<Item = ChunkPos> + Sync>, purpose: Reading },
}

pub(super) enum Reading {
    Count(Filter, u64),
    /// Into the player's clipboard.
    Copy(Clipboard),
    /// To be pasted at once, with its lowest corner there.
    Clone {
        copy: Clipboard,
        to: BlockPos,
        with_air: bool,
    },
}

enum Progress {
    Unfinished(Job),
    Done(Answer),
}

impl Job {
    pub fn write(writing: Writing) -> Self {
        Self::Write(Box::new(writing))
    }

    pub fn read(region: Region, purpose: Reading) -> Self {
        Self::Read { region, chunks: Box::new(region.chunks()), purpose }
    }
}

impl Host {
    /// A player has one job at a time.
    pub(super) fn ensure_idle(&self, player: PlayerId) -> Result<()> {
        ensure!(self.jobs.iter().all(|&(busy, _)| busy != player), "your last edit is still being made");
        Ok(())
    }

    /// In a live game, what takes longer than a moment goes on in the next polls.
    pub(super) fn start(&mut self, player: PlayerId, job: Job) -> Result<Answer> {
        self.ensure_idle(player)?;
        self.note_events();
        Ok(match self.work(player, job, self.mode.job_deadline())? {
            Progress::Done(answer) => answer,
            Progress::Unfinished(job) => {
                self.jobs.push_back((player, job));
                Answer::Later
            }
        })
    }

    /// The jobs take turns.
    pub(super) fn advance_jobs(&mut self, deadline: Option<Instant>) -> Result<()> {
        let Some((player, job)) = self.jobs.pop_front() else { return Ok(()) };
        match self.work(player, job, deadline)? {
            Progress::Done(answer) => self.notices.push_back(Notice::Finished(player, answer)),
            Progress::Unfinished(job) => self.jobs.push_back((player, job)),
        }
        self.forget_if_gone(player);
        Ok(())
    }

    pub(super) fn finish_jobs(&mut self) -> Result<()> {
        while !self.jobs.is_empty() {
            self.advance_jobs(None)?;
        }
        Ok(())
    }

    fn work(&mut self, player: PlayerId, mut job: Job, deadline: Option<Instant>) -> Result<Progress> {
        let batch = if deadline.is_some() { 1 } else { BATCH };
        loop {
            let progress = match job {
                Job::Write(mut writing) => match self.write_some(player, &mut writing, batch) {
                    Some(answer) => Progress::Done(answer),
                    None => Progress::Unfinished(Job::Write(writing)),
                },
                Job::Read { region, mut chunks, mut purpose } => {
                    let some: Vec<ChunkPos> = chunks.by_ref().take(batch).collect();
                    self.load(some.iter().copied());
                    some.iter().for_each(|&chunk| self.read(region, chunk, &mut purpose));
                    match some.len() {
                        0 => self.conclude(player, purpose),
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

    fn read(&self, region: Region, pos: ChunkPos, purpose: &mut Reading) {
        match purpose {
            Reading::Count(filter, total) => {
                let (Some(part), Some(chunk)) =
                    (region.intersection(Region::of_chunk(pos)), self.sim.dimension.world.chunk(pos))
                else {
                    return;
                };
                *total +=
                    part.blocks().filter_map(BlockPos::local).filter(|&local| filter.admits(chunk.get(local))).count()
                        as u64;
            }
            Reading::Copy(copy) | Reading::Clone { copy, .. } => copy.copy(&self.sim, region.min, pos),
        }
    }

    fn conclude(&mut self, player: PlayerId, purpose: Reading) -> Progress {
        match purpose {
            Reading::Count(_, total) => Progress::Done(Answer::Lines(vec![total.to_string()])),
            Reading::Copy(copy) => {
                let size = copy.size();
                self.builders.entry(player).and_modify(|builder| builder.clipboard = Some(Arc::new(copy)));
                Progress::Done(Answer::Remark(format!("Copied {} x {} x {}", size.x, size.y, size.z)))
            }
            Reading::Clone { copy, to, with_air } => {
                Progress::Unfinished(Job::write(Writing::paste(Arc::new(copy), to, with_air)))
            }
        }
    }
}
