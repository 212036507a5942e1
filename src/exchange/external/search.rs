//! Looking through a whole world for a block, an item or a sign's words.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::{ExternalColumn, ExternalWorld, ReadFor, RegionPos};
use crate::content::{Content, ItemData, label, plain_name};
use crate::exchange::contents::{items_in, items_in_slots, items_of_entity};
use crate::sorting::sort_by_key;
use crate::space::{BlockPos, ColumnPos, DimensionId, GlobalPos};
use crate::world::BlockEntity;

/// The most findings of each kind that are kept. The nearest stay.
const MAX_LISTED: usize = 200;
const REPORT_PERIOD: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FindingKind {
    Sign,
    Item,
    /// The blocks of one kind in one column are one finding, at the nearest of them.
    Block,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Finding {
    pub kind: FindingKind,
    pub place: GlobalPos,
    /// What is there, with no control characters: `12 Diamond in Chest`.
    pub text: String,
}

/// One search of one world.
pub struct Search<'a> {
    world: &'a dyn ExternalWorld,
    from: GlobalPos,
    /// What is looked for as words, in lower case, and as a name.
    words: String,
    name: String,
    name_match: NameMatch,
}

enum NameMatch {
    /// The name was given with its namespace.
    Exact,
    /// Something has just that name, so `stone` finds `stone_bricks` but not `redstone_wire`.
    WholeWords,
    AnyPart,
}

/// The nearest findings so far.
#[derive(Default)]
pub struct Findings {
    /// For each kind, the findings in the order of [`Search::remoteness`].
    nearest: BTreeMap<FindingKind, Vec<(Remoteness, Finding)>>,
    /// How many there have been, with those that are not kept.
    pub count: usize,
}

/// Whether a place is in another dimension, and its squared distance.
type Remoteness = (bool, i128);

impl<'a> Search<'a> {
    /// A search for `query` by someone who is at `from`.
    pub fn new(world: &'a dyn ExternalWorld, query: &str, from: GlobalPos) -> Result<Self> {
        let words = query.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
        ensure!(!words.is_empty(), "there is nothing to search for");
        let name = plain_name(&words).replace(' ', "_");
        let name_match = match world.content().has_block(&name) || world.content().has_item(&name) {
            true if words.contains(':') => NameMatch::Exact,
            true => NameMatch::WholeWords,
            false => NameMatch::AnyPart,
        };
        Ok(Self { world, from, words, name, name_match })
    }

    /// Looks through the world on threads of its own, which call `pause` with the time that each column took. Now and
    /// then `report` gets the findings and the share of the world that is done, and says whether to go on.
    pub fn run(
        &self,
        threads: usize,
        pause: &(dyn Fn(Duration) + Sync),
        report: &(dyn Fn(&Findings, f64) -> bool + Sync),
    ) -> Findings {
        let regions = self.regions();
        let columns = regions.iter().enumerate().flat_map(|(done, &(dimension, region))| {
            let columns = self.world.columns_in(dimension, region);
            let (count, regions) = (columns.len() as f64, regions.len() as f64);
            let share = move |index: usize| (done as f64 + index as f64 / count) / regions;
            columns.into_iter().enumerate().map(move |(index, pos)| (dimension, pos, share(index)))
        });
        let (columns, is_wanted) = (Mutex::new(columns), AtomicBool::new(true));
        let next = || columns.lock().ok()?.next().filter(|_| is_wanted.load(Ordering::Relaxed));
        let progress = Mutex::new((Findings::default(), Instant::now()));
        let work = || {
            while let Some((dimension, pos, share)) = next() {
                let began = Instant::now();
                let found = self.look_in(dimension, pos);
                pause(began.elapsed());
                let (findings, reported_at) = &mut *progress.lock().unwrap_or_else(PoisonError::into_inner);
                self.add(findings, found);
                if reported_at.elapsed() >= REPORT_PERIOD {
                    *reported_at = Instant::now();
                    is_wanted.fetch_and(report(findings, share), Ordering::Relaxed);
                }
            }
        };
        thread::scope(|scope| (0..threads).for_each(|_| _ = scope.spawn(work)));
        progress.into_inner().unwrap_or_else(PoisonError::into_inner).0
    }

    /// Every region of the world, the nearest first.
    fn regions(&self) -> Vec<(DimensionId, RegionPos)> {
        let of = |dimension| self.world.regions(dimension).into_iter().map(move |region| (dimension, region));
        let mut regions: Vec<_> = DimensionId::ALL.into_iter().flat_map(of).collect();
        sort_by_key(&mut regions, |&(dimension, region)| {
            self.remoteness(GlobalPos { dimension, pos: region.middle().origin() })
        });
        regions
    }

    fn look_in(&self, dimension: DimensionId, pos: ColumnPos) -> Vec<Finding> {
        let scan = || {
            let column = self.world.read(dimension, pos, ReadFor::Scanning);
            column.map_or_else(Vec::new, |column| self.findings_in(dimension, &column, self.world.content()))
        };
        // SAFETY: the column is dropped within `scan`, and a finding holds no stack.
        unsafe { ItemData::with_temporary(scan) }
    }

    fn add(&self, findings: &mut Findings, found: impl IntoIterator<Item = Finding>) {
        for finding in found {
            findings.count += 1;
            let list = findings.nearest.entry(finding.kind).or_default();
            let entry = (self.remoteness(finding.place), finding);
            list.insert(list.partition_point(|other| *other < entry), entry);
            list.truncate(MAX_LISTED);
        }
    }

    fn findings_in(&self, dimension: DimensionId, column: &ExternalColumn, content: &Content) -> Vec<Finding> {
        let place = |pos| GlobalPos { dimension, pos };
        let mut found = Vec::new();
        let mut holders = Vec::new();
        for (pos, block_entity) in &column.block_entities {
            match block_entity {
                BlockEntity::Sign(sign) if sign.text().to_lowercase().contains(&self.words) => {
                    found.push(Finding {
                        kind: FindingKind::Sign,
                        place: place(*pos),
                        text: format!("\"{}\"", sign.text()),
                    });
                }
                _ => holders.push((*pos, &content.state(column.get(*pos)).block.name, items_in(block_entity, content))),
            }
        }
        for entity in &column.entities {
            let pos = BlockPos::containing(entity.body.position);
            holders.extend(entity.kept().map(|kept| (pos, &kept.kind, items_of_entity(kept, content))));
            holders.extend(entity.cart().map(|cart| (pos, &cart.item.name, items_in_slots(&cart.slots, content))));
        }
        for (pos, holder, held) in holders {
            let mut counts = BTreeMap::<&str, u64>::new();
            for held in held {
                if self.is_wanted(&held.item.name) || held.own_name.to_lowercase().contains(&self.words) {
                    *counts.entry(&held.item.name).or_default() += u64::from(held.count);
                }
            }
            let text = |(item, count)| format!("{count} {} in {}", label(item), label(holder));
            found.extend(counts.into_iter().map(|one| Finding {
                kind: FindingKind::Item,
                place: place(pos),
                text: text(one),
            }));
        }
        let mut blocks = BTreeMap::<&str, (usize, (Remoteness, BlockPos))>::new();
        for (pos, state) in column.blocks_where(|state| !state.is_air() && self.is_wanted(&state.block.name), content) {
            let ranked = (self.remoteness(place(pos)), pos);
            let (count, nearest) = blocks.entry(&state.block.name).or_insert((0, ranked));
            *count += 1;
            *nearest = ranked.min(*nearest);
        }
        for (name, (count, (_, pos))) in blocks {
            let text = if count == 1 { label(name) } else { format!("{}, {count} in its chunk", label(name)) };
            found.push(Finding { kind: FindingKind::Block, place: place(pos), text });
        }
        found
    }

    fn is_wanted(&self, name: &str) -> bool {
        let is_whole = |(start, found): (usize, &str)| {
            let (before, after) = (&name[..start], &name[start + found.len()..]);
            !before.ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric)
        };
        match self.name_match {
            NameMatch::Exact => name == self.name,
            NameMatch::WholeWords => name.match_indices(&self.name).any(is_whole),
            NameMatch::AnyPart => name.contains(&self.name),
        }
    }

    fn remoteness(&self, place: GlobalPos) -> Remoteness {
        let (from, to) = (self.from.pos, place.pos);
        let square = |a: i32, b: i32| (i128::from(a) - i128::from(b)).pow(2);
        (place.dimension != self.from.dimension, square(from.x, to.x) + square(from.y, to.y) + square(from.z, to.z))
    }
}

impl Findings {
    /// Signs, then items, then blocks, each with the nearest first.
    pub fn list(&self) -> impl Iterator<Item = &Finding> {
        self.nearest.values().flatten().map(|(_, finding)| finding)
    }
}
