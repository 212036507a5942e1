//! A host that shows an external world, in which everyone only looks and nothing is written.

use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::Result;
use glam::DVec3;

use super::{Creation, Host, HostMode, Notice, Roster};
use crate::exchange::{ExternalWorld, Viewpoint, arrival};
use crate::save::{Seed, Store};
use crate::sim::{BlockHit, GameMode, Player, PlayerId};
use crate::space::{BlockPos, ColumnPos, DimensionId, GlobalPos, Look, Region};
use crate::worldgen::Terrain;

/// How often the world's files are looked at for changes.
const WATCH_PERIOD: Duration = Duration::from_millis(500);
/// Someone who is taken to a block looks at it from this far, if there is room.
const VIEWING_DISTANCE: f64 = 3.0;

pub(super) struct Viewing {
    pub world: Arc<dyn ExternalWorld>,
    /// Where each new viewer is put.
    pub start: Viewpoint,
    /// Where the roster is saved, if the world is served.
    pub members: Option<Arc<Store>>,
    next_look: Option<Instant>,
    /// The thread that is looking for changes.
    looking: Option<JoinHandle<Vec<(DimensionId, ColumnPos)>>>,
}

impl Host {
    /// Opens an external world to be looked at. It is always morning there, and nothing moves but the viewers.
    pub fn view(world: Arc<dyn ExternalWorld>, start: Viewpoint, seed: Option<i64>, mode: HostMode) -> Result<Self> {
        let creation = Creation {
            seed: Some(Seed(seed.unwrap_or(0).into())),
            terrain: Some(Terrain::Void),
            mode: Some(GameMode::Spectator),
            options: None,
        };
        let mut host = Self::over(Arc::clone(&world), creation, mode)?;
        let spawn = world.spawn().filter(|spawn| spawn.dimension == DimensionId::Overworld).unwrap_or(start);
        host.sim.start = (spawn.feet, spawn.look);
        host.sim.is_frozen = true;
        host.viewing = Some(Viewing { world, start, members: None, next_look: None, looking: None });
        Ok(host)
    }

    /// Has a host that views a world keep its roster in `store`, so that names and bans outlast the server.
    pub fn keep_members_in(&mut self, store: Store) {
        if let Some(viewing) = &mut self.viewing {
            self.roster = Roster::load(&store);
            viewing.members = Some(Arc::new(store));
        }
    }

    /// The world that is shown, if this host only shows one.
    pub fn viewed_world(&self) -> Option<&Arc<dyn ExternalWorld>> {
        self.viewing.as_ref().map(|viewing| &viewing.world)
    }

    pub fn move_player(&mut self, player: PlayerId, viewpoint: Viewpoint) {
        place(self.sim.player_mut(player), viewpoint);
    }

    /// The viewpoint, raised out of any rock that it is in.
    pub fn clear_of_rock(&self, viewpoint: Viewpoint) -> Viewpoint {
        self.viewed_world().and_then(|world| arrival::clear_of_rock(&**world, viewpoint)).unwrap_or(viewpoint)
    }

    /// Where to stand to look at a block: in the open if any side of it can be seen, and in front of it if it has one.
    pub fn viewpoint_of(&mut self, GlobalPos { dimension, pos }: GlobalPos) -> Viewpoint {
        self.load(dimension, Region::around(pos, VIEWING_DISTANCE as i32 + 1).columns());
        let world = &self.sim.dimensions[dimension].world;
        let state = world.get(pos);
        let middle =
            pos.corner() + state.outline.map_or(DVec3::splat(0.5), |outline| (outline.min + outline.max) / 2.0);
        let front = state.facing().map_or(DVec3::Z, |facing| facing.normal().as_dvec3());
        let favoured = (front + DVec3::Y * 0.5).normalize();
        let ways = Region::around(BlockPos::default(), 1).blocks().filter_map(|way| way.corner().try_normalize());
        let room = |way: DVec3| {
            let start = middle + way * 0.9;
            BlockHit::find(world, start, way, VIEWING_DISTANCE, |other| other.outline).map_or(VIEWING_DISTANCE, |hit| {
                if world.get(BlockPos::containing(start)).opaque {
                    0.0
                } else {
                    (hit.distance + 0.6).min(VIEWING_DISTANCE)
                }
            })
        };
        let is_open = |&(way, distance): &(DVec3, f64)| {
            distance > 0.0 && !world.get(BlockPos::containing(middle + way * distance)).opaque
        };
        let score = |&(way, distance): &(DVec3, f64)| distance + way.dot(favoured);
        let open = ways.map(|way| (way, room(way))).filter(is_open).max_by(|a, b| score(a).total_cmp(&score(b)));
        let (way, distance) = open.unwrap_or((favoured, VIEWING_DISTANCE));
        let feet = middle + way * distance - DVec3::Y * Player::EYE_HEIGHT;
        Viewpoint { dimension, feet: feet.with_y(feet.y.max(world.heights().bottom().into())), look: Look::along(-way) }
    }

    /// Has the columns that were saved anew read again. Returns when to call this again, if a world is being watched.
    pub(super) fn watch(&mut self, now: Instant) -> Option<Instant> {
        let viewing = self.viewing.as_mut().filter(|_| !self.sim.players.is_empty())?;
        if let Some(looking) = viewing.looking.take_if(|looking| looking.is_finished()) {
            for (dimension, pos) in looking.join().unwrap_or_default() {
                self.chunks[dimension].refresh(&self.sim, pos);
            }
        }
        if now >= *viewing.next_look.get_or_insert(now + WATCH_PERIOD) {
            viewing.next_look = Some(now + WATCH_PERIOD);
            let world = Arc::clone(&viewing.world);
            viewing.looking.get_or_insert_with(|| thread::spawn(move || world.take_changes()));
        }
        viewing.next_look
    }

    pub(super) fn collect_faults(&mut self) {
        if let Some(viewing) = &self.viewing {
            self.notices.extend(viewing.world.take_faults().into_iter().map(Notice::Advice));
        }
    }
}

pub(super) fn place(player: &mut Player, Viewpoint { dimension, feet, look }: Viewpoint) {
    player.dimension = dimension;
    player.teleport(feet, look);
}
