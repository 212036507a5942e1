//! A viewer's lists, which other threads fill from the world's files.

use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::SurveyBudget;
use crate::exchange::{ExternalWorld, Finding, Findings, Search, Viewpoint, arrival};
use crate::sorting::sort_by_key;
use crate::space::{BlockPos, DimensionId, GlobalPos};
use crate::ui::widgets::text::title;
use crate::ui::{ListedPlace, ListedPlaces};

/// The most players that are listed. A large public server has tens of thousands.
const MAX_PLAYERS: usize = 100_000;
/// A list of players is shown anew each time it has grown by this many.
const PLAYERS_PER_REPORT: usize = 1000;

type Mailbox = Mutex<Option<ListedPlaces>>;

/// A list that a thread fills. Dropping it ends that thread's work.
#[derive(Default)]
pub(super) struct Lookup {
    pub shown: ListedPlaces,
    mailbox: Arc<Mailbox>,
    thread: Option<JoinHandle<()>>,
}

/// The thread's end of a [`Lookup`].
pub(super) struct Reporter(Weak<Mailbox>);

impl Reporter {
    /// Returns whether the list is still wanted.
    fn report(&self, list: ListedPlaces) -> bool {
        let Some(mailbox) = self.0.upgrade() else { return false };
        *mailbox.lock().unwrap_or_else(PoisonError::into_inner) = Some(list);
        true
    }
}

impl Lookup {
    /// What is shown stays until `work` reports.
    pub fn start(&mut self, work: impl FnOnce(Reporter) + Send + 'static) {
        let reporter = Reporter(Arc::downgrade(&self.mailbox));
        self.shown.progress = Some(0.0);
        self.thread = Some(thread::spawn(move || work(reporter)));
    }

    pub fn is_running(&self) -> bool {
        self.thread.is_some()
    }

    /// Takes in the latest report, and returns whether anything has changed.
    pub fn update(&mut self) -> bool {
        let has_ended = self.thread.take_if(|thread| thread.is_finished()).is_some();
        let report = self.mailbox.lock().unwrap_or_else(PoisonError::into_inner).take();
        let has_news = report.is_some();
        if let Some(list) = report {
            self.shown = list;
        }
        if has_ended {
            self.shown.progress = None;
        }
        has_news || has_ended
    }
}

/// The work of listing the spawn, a place in each dimension, and then, if `with_players`, the players by name.
pub(super) fn places(
    world: Arc<dyn ExternalWorld>,
    with_players: bool,
    budget: Option<SurveyBudget>,
) -> impl FnOnce(Reporter) + Send {
    move |reporter| {
        let listed = |label, Viewpoint { dimension, feet, look }| ListedPlace {
            label,
            place: GlobalPos { dimension, pos: BlockPos::containing(feet) },
            stance: Some((feet, look)),
        };
        let mut began = Instant::now();
        let spawn = world.spawn().map(|spawn| arrival::grounded(&*world, spawn).unwrap_or(spawn));
        let mut entries: Vec<_> = spawn.map(|spawn| listed("The spawn".to_owned(), spawn)).into_iter().collect();
        for dimension in DimensionId::ALL {
            entries.extend(arrival::above_land(&*world, dimension).map(|at| listed(title(dimension.label()), at)));
        }
        let fixed = entries.len();
        let report = |entries: &mut Vec<ListedPlace>| {
            sort_by_key(&mut entries[fixed..], |player| player.label.to_lowercase());
            reporter.report(ListedPlaces { entries: entries.clone(), count: entries.len(), progress: Some(0.0) })
        };
        if with_players {
            world.visit_players(&mut |name, viewpoint| {
                entries.push(listed(name, viewpoint));
                wait_turn(&budget, began.elapsed());
                began = Instant::now();
                let count = entries.len() - fixed;
                count < MAX_PLAYERS && (count % PLAYERS_PER_REPORT != 0 || report(&mut entries))
            });
        }
        report(&mut entries);
    }
}

/// The work of a search. A guest's has one thread, and a share of the guests' `budget`.
pub(super) fn findings(
    world: Arc<dyn ExternalWorld>,
    query: String,
    from: GlobalPos,
    budget: Option<SurveyBudget>,
) -> impl FnOnce(Reporter) + Send {
    move |reporter| {
        let Ok(search) = Search::new(&*world, &query, from) else { return };
        let report = |findings: &Findings, share| {
            let entry = |found: &Finding| ListedPlace { label: found.text.clone(), place: found.place, stance: None };
            let entries = findings.list().map(entry).collect();
            reporter.report(ListedPlaces { entries, count: findings.count, progress: Some(share) })
        };
        let threads = if budget.is_some() { 1 } else { rayon::current_num_threads() };
        report(&search.run(threads, &|work| wait_turn(&budget, work), &report), 1.0);
    }
}

fn wait_turn(budget: &Option<SurveyBudget>, work: Duration) {
    if let Some(budget) = budget {
        let now = Instant::now();
        thread::sleep(budget.charge(work, now) - now);
    }
}
