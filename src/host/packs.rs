//! The packs that a world keeps: adding, updating and removing them, so that the land which has been seen stays.

use std::cmp::Ordering;
use std::collections::VecDeque;

use anyhow::{Context, Result, anyhow, ensure};

use super::Notice;
use super::chunks::{EraGenerator, Eras};
use super::pack_detection::Evidence;
use crate::content::{AssetKind, Content, Pack};
use crate::save::{Era, MAX_ERAS, MAX_PACKS, Origin, PackList, RecordKey, Store};
use crate::sim::{Player, Sim};
use crate::space::{BlockPos, DimensionId, PerDimension, Region};
use crate::worldgen::Terrain;

/// `shot` and `map` leave no trace, so this many blocks around each player and the start count as seen.
const SEEN_RADIUS: i32 = 512;
const REPAIR_ADVICE: &str = "`tuxel repair WORLD` mends what it can";

/// What a player asks of a world's packs, besides adding some. Each is given by its name.
#[derive(Default)]
pub struct PackChanges {
    pub removed: Vec<String>,
    /// The packs that a world from format 1 was played with.
    pub land_makers: Vec<String>,
}

/// A world's packs as it is being opened. Each comes with the number of its row.
#[derive(Default)]
pub(super) struct WorldPacks {
    /// The list of packs as it was saved.
    list: PackList,
    before: Vec<(u64, Pack)>,
    after: Vec<(u64, Pack)>,
    land_makers: Vec<String>,
}

impl WorldPacks {
    /// Gives a new world its packs.
    pub fn install(store: &Store, given: &[Pack]) -> Result<Self> {
        let mut packs = Self::open(store, given, &PackChanges::default())?;
        for (number, pack) in &packs.after {
            store.put_pack(*number, pack);
        }
        packs.list = PackList { packs: numbers(&packs.after), records_regions: true, ..PackList::default() };
        store.put_pack_list(&packs.list);
        Ok(Self { before: packs.after.clone(), ..packs })
    }

    /// Has the store read with the world's own packs, after the `changes` and with those that are `given`.
    pub fn open(store: &Store, given: &[Pack], changes: &PackChanges) -> Result<Self> {
        let list = store.pack_list().map_err(|cause| anyhow!("{cause:#}; {REPAIR_ADVICE}"))?;
        let before = read(store, &list.packs)?;
        let mut after = before.clone();
        for name in &changes.removed {
            after.remove(index_of(&after, name)?);
        }
        // Given packs that the world already has fill the places of their old versions, in the order in which they are
        // given.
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
        for name in &changes.land_makers {
            index_of(&after, name)?;
        }
        ensure!(after.len() <= MAX_PACKS, "the limit is {MAX_PACKS} packs");
        store.set_content(content(&after)?);
        Ok(Self { list, before, after, land_makers: changes.land_makers.clone() })
    }

    pub fn has_changed(&self) -> bool {
        numbers(&self.after) != self.list.packs || !self.land_makers.is_empty()
    }

    pub fn names(&self) -> Vec<String> {
        self.after.iter().map(|(_, pack)| pack.name.clone()).collect()
    }

    /// Stages the changes for the next save, and adds advice to `notices`. Returns what generates the land of each
    /// region of each dimension.
    pub fn apply(
        &self,
        store: &Store,
        origin: Origin,
        sim: &Sim,
        notices: &mut VecDeque<Notice>,
    ) -> Result<PerDimension<Eras>> {
        let mut list = PackList { packs: numbers(&self.after), ..self.list.clone() };
        if !list.records_regions {
            list.era = list.era.max(Era(1));
        }
        ensure!(self.land_makers.is_empty() || !list.records_regions, "it knows which packs made its land");
        if self.has_changed() {
            let [before, after] =
                [&self.before, &self.after].map(|packs| packs.iter().flat_map(|(_, pack)| pack.land_files()));
            if before.ne(after) {
                self.begin_era(&mut list, store, origin.terrain, sim)?;
            }
            if !list.records_regions && origin.terrain.has_landscape() {
                self.keep_old_land(&mut list, store, origin, sim, notices)?;
            }
            let (old, new) = (self.list.numbers(), list.numbers());
            for &number in old.difference(&new) {
                store.remove(RecordKey::Pack(number));
            }
            for (number, pack) in &self.after {
                if !old.contains(number) {
                    store.put_pack(*number, pack);
                }
            }
            store.put_pack_list(&list);
        }
        // Packs that once loaded together fail to only if a repair has taken one of them away.
        let past_content = |packs| anyhow::Ok(content(&read(store, packs)?).unwrap_or(store.content()));
        let past = list.past.iter().map(|(&era, packs)| Ok((era, past_content(packs)?))).collect::<Result<Vec<_>>>()?;
        let eras_of = |dimension| {
            let land =
                past.iter().map(|&(era, then)| Ok((era, EraGenerator::new(dimension, then, store.content(), origin)?)));
            anyhow::Ok(Eras::new(dimension, &list, origin.terrain, land.collect::<Result<_>>()?))
        };
        Ok(PerDimension {
            overworld: eras_of(DimensionId::Overworld)?,
            nether: eras_of(DimensionId::Nether)?,
            end: eras_of(DimensionId::End)?,
        })
    }

    /// Starts a new era, so that land which has been seen is still generated with the packs as they were.
    fn begin_era(&self, list: &mut PackList, store: &Store, terrain: Terrain, sim: &Sim) -> Result<()> {
        let ending = list.era;
        list.past.insert(ending, self.list.packs.clone());
        list.era = Era(ending.0 + 1);
        let players = store.player_names().into_iter().filter_map(|name| store.get::<Player>(&RecordKey::Player(name)));
        let viewpoints = players
            .map(|player| (player.dimension, player.body.position))
            .chain([(DimensionId::Overworld, sim.start.0)]);
        for (dimension, viewpoint) in viewpoints.filter(|&(dimension, _)| Eras::are_recorded(dimension, list, terrain))
        {
            // A region is as wide as the sight is long, so these nine reach all that are in sight.
            for steps in Region::between(BlockPos::new(-1, 0, -1), BlockPos::new(1, 0, 1)).blocks() {
                let seen = BlockPos::containing(viewpoint).offset(steps.x * SEEN_RADIUS, 0, steps.z * SEEN_RADIUS);
                store.era_of_region(&RecordKey::region_of(dimension, seen.column()), ending);
            }
        }
        let with_land = store.eras_with_land();
        list.past.retain(|era, _| with_land.contains(era) || !list.records_regions && *era == Era::default());
        ensure!(list.past.len() < MAX_ERAS, "its land is of {MAX_ERAS} different sets of packs, which is the limit");
        Ok(())
    }

    /// The overworld of a world from format 1 is all of the first era. A pack is judged when it is first given, and joins
    /// that era if the world shows that it was played with it, or the player says so.
    fn keep_old_land(
        &self,
        list: &mut PackList,
        store: &Store,
        origin: Origin,
        sim: &Sim,
        notices: &mut VecDeque<Notice>,
    ) -> Result<()> {
        let land_of =
            |packs: &[(u64, Pack)]| EraGenerator::new(DimensionId::Overworld, content(packs)?, store.content(), origin);
        let mut makers = read(store, self.list.past.get(&Era::default()).unwrap_or(&self.list.packs))?;
        let evidence = Evidence::gather(store, sim);
        for (place, (number, pack)) in self.after.iter().enumerate() {
            let is_named = self.land_makers.iter().any(|name| pack.is_called(name));
            let is_new = list.judged.insert(pack.name.to_lowercase());
            if !is_named && !is_new || makers.iter().any(|(_, own)| own.is_called(&pack.name)) {
                continue;
            }
            let is_later = |own: &Pack| self.after[place..].iter().any(|(_, later)| later.is_called(&own.name));
            let mut with_it = makers.clone();
            with_it.insert(
                makers.iter().position(|(_, own)| is_later(own)).unwrap_or(makers.len()),
                (*number, pack.clone()),
            );
            let verdict = match land_of(&with_it) {
                with if is_named => with.map(|_| Ordering::Greater)?,
                Ok(with) => evidence.compare(&with, &land_of(&makers)?),
                // The pack does not load without another, which did not make the land.
                Err(_) => Ordering::Less,
            };
            // Blocks alone make no land, but a later pack's biomes may be made of them.
            let makes_land = pack.land_files().any(|file| file.kind != AssetKind::Blocks);
            match verdict {
                Ordering::Less => {}
                Ordering::Equal if makes_land => notices.push_back(Notice::Advice(format!(
                    "Nothing in this world shows that it was played with the pack {0}, so its overworld stays without \
                     it. If it was, first run `tuxel packs WORLD --made-the-land {0}`",
                    pack.name
                ))),
                Ordering::Equal | Ordering::Greater => makers = with_it,
            }
        }
        list.past.remove(&Era::default());
        if numbers(&makers) != list.packs {
            list.past.insert(Era::default(), numbers(&makers));
        }
        Ok(())
    }
}

fn index_of(packs: &[(u64, Pack)], name: &str) -> Result<usize> {
    let place = packs.iter().position(|(_, pack)| pack.is_called(name));
    place.with_context(|| format!("it has no pack {name:?}; `tuxel packs WORLD` lists them"))
}

fn numbers(packs: &[(u64, Pack)]) -> Vec<u64> {
    packs.iter().map(|&(number, _)| number).collect()
}

fn read(store: &Store, numbers: &[u64]) -> Result<Vec<(u64, Pack)>> {
    numbers
        .iter()
        .map(|&number| Ok((number, store.pack(number).map_err(|damage| anyhow!("{damage}; {REPAIR_ADVICE}"))?)))
        .collect()
}

fn content(packs: &[(u64, Pack)]) -> Result<&'static Content> {
    Content::with_packs(&packs.iter().map(|(_, pack)| pack.clone()).collect::<Vec<_>>())
}
