//! The two ways in which a host is driven, and the limits that follow from each.

use std::time::{Duration, Instant};

use crate::sim::MACHINE_BUDGET;
use crate::timing::TICKS_PER_SECOND;

/// How long a live host works on large edits in one poll. It may run over by one chunk.
const JOB_TIME: Duration = Duration::from_millis(6);

/// How a host is driven. The mode is chosen when the world is opened, and never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HostMode {
    /// A loop polls the host and must not be kept waiting. Threads stream the chunks, and a large edit is spread over
    /// many polls.
    Live,
    /// A script or a subcommand drives the host. Every call finishes its work before it returns, so the same commands
    /// always give the same world.
    Batch,
}

impl HostMode {
    /// Nobody waits for a script's frames, so its machines may do more before they are slowed down.
    pub(super) fn machine_budget(self) -> u32 {
        match self {
            Self::Live => MACHINE_BUDGET,
            Self::Batch => 10 * MACHINE_BUDGET,
        }
    }

    /// The most ticks that one `tick` command runs: a minute in a live game, which stands still meanwhile, or two days.
    pub(super) fn max_ticks_per_command(self) -> u32 {
        match self {
            Self::Live => 60 * TICKS_PER_SECOND,
            Self::Batch => 48 * 3600 * TICKS_PER_SECOND,
        }
    }

    /// The most chunks that one edit or count covers. A live game has a limit because its saves wait for the edit.
    pub(super) fn max_chunks_per_edit(self) -> Option<i64> {
        match self {
            Self::Live => Some(4096),
            Self::Batch => None,
        }
    }

    /// When work on a job that begins now must pause until the next poll.
    pub(super) fn job_deadline(self) -> Option<Instant> {
        match self {
            Self::Live => Some(Instant::now() + JOB_TIME),
            Self::Batch => None,
        }
    }
}
