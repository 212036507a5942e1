//! The packs that a world keeps: adding, updating and removing them, so that the land which has been seen stays.

use anyhow::{Context, Result, anyhow, ensure};

use super::eras::{Eras, PastLand};
use crate::content::{Content, Pack};
use crate::save::{Era, Key, MAX_ERAS, MAX_PACKS, Origin, PackList, Store};
use crate::sim::{Player, Sim};
use crate::space::{BlockPos, Region};
use crate::worldgen::Terrain;

/// `shot` and `map` leave no trace, so this many blocks around each player and the start count as seen.
const SIGHT: i32 = 512;
const ADVICE: &str = "`tuxel repair WORLD` mends what it can";

/// A world's packs as it is being opened. Each comes with the number of its row.
#[derive(Default)]
pub(super) struct Packs {
    /// As it was saved.
    list: PackList,
    before: Vec<(u64, Pack)>,
    after: Vec<(u64, Pack)>,
}

impl Packs {
    /// Gives a new world its packs.
    pub fn install(store: &Store, given: &[Pack]) -> Result<Self> {
        let mut packs = Self::open(store, given, &[])?;
        packs.after.iter().for_each(|(number, pack)| store.put_pack(*number, pack));
        packs.list = PackList { packs: numbers(&packs.after), knows_what_was_seen: true, ..PackList::default() };
        store.put_pack_list(&packs.list);
        Ok(Self { before: packs.after.clone(), ..packs })
    }

    /// Has the store read with the world's own packs, less those that are `removed` and with those that are `given`.
    pub fn open(store: &Store, given: &[Pack], removed: &[String]) -> Result<Self> {
        let list = store.pack_list().map_err(|cause| anyhow!("{cause:#}; {ADVICE}"))?;
        let before = read(store, &list.packs)?;
        let mut after = before.clone();
        for name in removed {
            let place = after.iter().position(|(_, pack)| pack.is_called(name));
            after.remove(place.with_context(|| format!("it has no pack {name:?}; `tuxel packs WORLD` lists them"))?);
        }
        // Those that are given share out the places that they have, in the order in which they are given.
        let is_given = |pack: &Pack| given.iter().any(|other| other.is_called(&pack.name));
        let mut places = (0..after.len()).filter(|&place| is_given(&after[place].1)).collect::<Vec<_>>().into_iter();
        for (unused, pack) in (list.numbers().last().map_or(0, |last| last + 1)..).zip(given) {
            let same = before.iter().find(|(_, own)| own.name == pack.name && own.files == pack.files);
            let numbered = (same.map_or(unused, |&(number, _)| number), pack.clone());
            match places.next() {
                Some(place) => after[place] = numbered,
                None => after.push(numbered),
            }
        }
        ensure!(after.len() <= MAX_PACKS, "the limit is {MAX_PACKS} packs");
        store.read_with(content(&after)?);
        Ok(Self { list, before, after })
    }

    pub fn has_changed(&self) -> bool {
        numbers(&self.after) != self.list.packs
    }

    pub fn names(&self) -> Vec<String> {
        self.after.iter().map(|(_, pack)| pack.name.clone()).collect()
    }

    /// Makes the changes part of the next save, and says what makes the land of each region.
    pub fn settle(&self, store: &Store, origin: Origin, sim: &Sim) -> Result<Eras> {
        let mut list = PackList { packs: numbers(&self.after), ..self.list.clone() };
        if self.has_changed() {
            let [before, after] =
                [&self.before, &self.after].map(|packs| packs.iter().flat_map(|(_, pack)| pack.land_files()));
            if origin.terrain != Terrain::Flat && before.ne(after) {
                self.begin_era(&mut list, store, origin, sim)?;
            }
            let (old, new) = (self.list.numbers(), list.numbers());
            old.difference(&new).for_each(|&number| store.remove(Key::Pack(number)));
            self.after
                .iter()
                .filter(|(number, _)| !old.contains(number))
                .for_each(|(number, pack)| store.put_pack(*number, pack));
            store.put_pack_list(&list);
        }
        let past = list.past.iter().map(|(&era, packs)| Ok((era, past_land(store, origin, &read(store, packs)?)?)));
        Ok(Eras::new(&list, origin.terrain, past.collect::<Result<_>>()?))
    }

    /// Leaves the land that has been seen to the packs as they were.
    fn begin_era(&self, list: &mut PackList, store: &Store, origin: Origin, sim: &Sim) -> Result<()> {
        let ending = list.era;
        list.past.insert(ending, self.list.packs.clone());
        list.era = Era(ending.0 + 1);
        if !list.knows_what_was_seen {
            list.past.retain(|&era, _| era == Era::default());
            if self.made_the_land(
                &read(store, list.past.get(&Era::default()).unwrap_or(&list.packs))?,
                store,
                origin,
                sim,
            )? {
                (list.era, list.past) = Default::default();
            }
            return Ok(());
        }
        let players = store.player_names().into_iter().filter_map(|name| store.get::<Player>(&Key::Player(name)));
        for viewpoint in players.map(|player| player.body.position).chain([sim.start.0]) {
            // A region is as wide as the sight is long, so these nine reach all that are in sight.
            for steps in Region::between(BlockPos::new(-1, 0, -1), BlockPos::new(1, 0, 1)).blocks() {
                let seen = BlockPos::containing(viewpoint).offset(steps.x * SIGHT, 0, steps.z * SIGHT);
                store.see_region(&Key::region_of(seen.chunk()), ending);
            }
        }
        let with_land = store.eras_with_land();
        list.past.retain(|era, _| with_land.contains(era));
        ensure!(list.past.len() < MAX_ERAS, "its land is of {MAX_ERAS} different sets of packs, which is the limit");
        Ok(())
    }

    /// Format 1 did not record a world's packs, so one that is given now may be new, or may have been given all along.
    /// The saved land tells, and failing that the start. Failing both, the packs that come with the upgrade are its own.
    fn made_the_land(&self, assumed: &[(u64, Pack)], store: &Store, origin: Origin, sim: &Sim) -> Result<bool> {
        if self.after.iter().all(|(_, pack)| assumed.iter().any(|(_, own)| own.is_called(&pack.name))) {
            return Ok(false);
        }
        let (with, without) = (past_land(store, origin, &self.after)?, past_land(store, origin, assumed)?);
        let by_start = || with.starts_at(sim.start.0).cmp(&without.starts_at(sim.start.0));
        let verdict = with.compare_likeness(&without, store).then_with(by_start);
        Ok(verdict.is_gt() || verdict.is_eq() && store.has_older_format())
    }
}

fn numbers(packs: &[(u64, Pack)]) -> Vec<u64> {
    packs.iter().map(|&(number, _)| number).collect()
}

fn read(store: &Store, numbers: &[u64]) -> Result<Vec<(u64, Pack)>> {
    numbers
        .iter()
        .map(|&number| Ok((number, store.pack(number).map_err(|damage| anyhow!("{damage}; {ADVICE}"))?)))
        .collect()
}

fn content(packs: &[(u64, Pack)]) -> Result<&'static Content> {
    Content::with_packs(&packs.iter().map(|(_, pack)| pack.clone()).collect::<Vec<_>>())
}

/// Packs that once loaded together fail to only if a repair has taken one of them away.
fn past_land(store: &Store, origin: Origin, packs: &[(u64, Pack)]) -> Result<PastLand> {
    PastLand::new(content(packs).unwrap_or(store.content()), store.content(), origin)
}
