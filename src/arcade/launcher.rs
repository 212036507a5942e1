//! Opens arcade sessions, and keeps what outlasts one: the score file, the errors, and each guest's limit on starts.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::game::GameKind;
use super::score_keeper::{ErrorLog, ScoreKeeper};
use super::scores::ScoreFile;
use super::session::{ArcadeSession, SessionSetup};
use crate::config::Settings;
use crate::content::Content;
use crate::runtime::{Screen, SeatId};
use crate::timing::{Rate, TokenBucket};

/// Building a game's world holds up the loop that everyone shares, so a guest may start games only this often.
const GUEST_STARTS: Rate = Rate { burst: 6, period: Duration::from_secs(3) };

/// How often one seat may start a game. All of a guest's sessions share a bucket; the local seat has no limit.
pub(super) struct StartLimit(Option<Rc<RefCell<TokenBucket>>>);

impl StartLimit {
    /// Counts one start, and returns whether it is allowed.
    pub fn take(&self, now: Instant) -> bool {
        self.0.as_ref().is_none_or(|bucket| bucket.borrow_mut().take(now))
    }
}

pub struct ArcadeLauncher {
    content: &'static Content,
    score_file: ScoreFile,
    errors: ErrorLog,
    guest_starts: BTreeMap<SeatId, Rc<RefCell<TokenBucket>>>,
}

impl ArcadeLauncher {
    pub fn new(content: &'static Content, score_file: ScoreFile) -> Self {
        Self { content, score_file, errors: ErrorLog::default(), guest_starts: BTreeMap::new() }
    }

    /// The log that every session of this launcher adds its errors to.
    pub fn errors(&self) -> ErrorLog {
        self.errors.clone()
    }

    /// Opens the session of `tuxel arcade`, which is the local seat's only screen. `game` is a kind and a seed; without
    /// it, the session opens on the menu.
    pub fn open_standalone(&self, settings: Settings, game: Option<(GameKind, i64)>) -> Result<ArcadeSession> {
        let setup = SessionSetup {
            content: self.content,
            settings,
            scores: ScoreKeeper::new(self.score_file.clone(), None, self.errors()),
            start_limit: StartLimit(None),
            leave_label: "Quit",
        };
        ArcadeSession::new(setup, game, Instant::now())
    }

    /// Opens a session to be pushed over a world. `guest` is a guest's name and the world's folder, in which that
    /// world's guests share a score file. Returns `None` if the guest is over their limit, or after an error, which
    /// goes to the log.
    pub fn open_over_world(
        &mut self,
        seat: SeatId,
        guest: Option<(String, PathBuf)>,
        settings: Settings,
        now: Instant,
    ) -> Option<Box<dyn Screen>> {
        let start_limit = StartLimit(guest.is_some().then(|| self.guest_bucket(seat, now)));
        if !start_limit.take(now) {
            return None;
        }
        let scores = match guest {
            Some((name, world_folder)) => {
                ScoreKeeper::new(ScoreFile::in_folder(&world_folder), Some(name), self.errors())
            }
            None => ScoreKeeper::new(self.score_file.clone(), None, self.errors()),
        };
        let setup =
            SessionSetup { content: self.content, settings, scores, start_limit, leave_label: "Back to the world" };
        match ArcadeSession::new(setup, None, now) {
            Ok(session) => Some(Box::new(session)),
            Err(error) => {
                self.errors.add(format!("{error:#}"));
                None
            }
        }
    }

    fn guest_bucket(&mut self, seat: SeatId, now: Instant) -> Rc<RefCell<TokenBucket>> {
        // A full bucket that no session holds is the same as a new one, so seats that have left cost no memory.
        self.guest_starts.retain(|_, bucket| Rc::strong_count(bucket) > 1 || !bucket.borrow().is_full(now));
        Rc::clone(self.guest_starts.entry(seat).or_insert_with(|| Rc::new(TokenBucket::new(GUEST_STARTS).into())))
    }
}
