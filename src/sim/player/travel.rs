//! Going through portals, and arriving where the land has yet to load.

use glam::DVec3;

use super::{Feat, Intent, Player, PlayerContext, life};
use crate::content::{Activity, Behaviour, ItemUse};
use crate::sim::portals::{self, end, frame, site};
use crate::sim::{DamageCause, EventKind, Refusal, TICKS_PER_SECOND};
use crate::space::{BlockPos, DimensionId, Face, GlobalPos, Look, Region};

/// The ticks that a player stands in a portal before it takes them. That is time enough to step back.
pub const PORTAL_TICKS: u32 = 5 * TICKS_PER_SECOND / 4;
/// The ticks that a player stands still before a homing stone takes them.
pub const RECALL_TICKS: u32 = 3 * TICKS_PER_SECOND;
/// The ticks after arriving in which nothing hurts.
const ARRIVAL_PROTECTION: u32 = 5 * TICKS_PER_SECOND / 2;
/// Below this height in the End, a player has fallen out of the world.
const VOID: f64 = -24.0;

/// Where a player is to be put once the land around them has loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    /// At the nether portal that is nearest to this place, which is built if there is none.
    Portal(BlockPos),
    /// At one of the End's landings.
    Landing(BlockPos),
    /// Beside their bed, or at the start.
    Home,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Travel {
    /// The ticks for which the player has stood in a portal.
    pub in_portal: u32,
    /// The player has arrived in a portal, which does nothing until they have left it or jumped.
    pub has_arrived: bool,
    pub arrival: Option<Arrival>,
    /// The ticks until a homing stone takes the player, or 0.
    pub recall: u32,
    /// Where the player last stood in the End. What they carry stays there if they die over the void.
    pub last_ground: Option<BlockPos>,
    /// The nether portal that the player last arrived by, in the dimension that they are in.
    pub last_portal: Option<BlockPos>,
}

impl Player {
    fn leave_for(&mut self, place: GlobalPos, arrival: Arrival) {
        self.dimension = place.dimension;
        self.teleport(place.pos.floor_center(), self.look);
        self.travel = Travel { arrival: Some(arrival), has_arrived: true, ..Travel::default() };
    }
}

impl PlayerContext<'_> {
    /// Runs last in the player's tick, since it may take them to another dimension.
    pub(super) fn tick_travel(&mut self, intent: &Intent) {
        if !self.player().is_present() {
            return;
        }
        self.mind_the_void();
        if self.player().travel.recall > 0 {
            return self.tick_recall(intent);
        }
        let (player, world) = self.player_and_world();
        let is_portal = |&pos: &BlockPos| {
            matches!(world.get(pos).behaviour(), Behaviour::NetherPortal | Behaviour::EndPortal | Behaviour::EndGateway)
        };
        let portal = player.body.bounds().blocks().blocks().find(is_portal).filter(|_| !player.is_dead());
        player.travel.has_arrived &= portal.is_some() && !intent.jump;
        let Some(portal) = portal.filter(|_| !player.travel.has_arrived) else { return player.travel.in_portal = 0 };
        if player.travel.in_portal == 0 && intent.is_walk_automatic {
            self.halt(Refusal::InPortal);
        }
        let (player, world) = self.player_and_world();
        player.travel.in_portal += 1;
        // An end portal may lie over lava, so it waits for nobody.
        if player.travel.in_portal >= PORTAL_TICKS || world.get(portal).behaviour() == Behaviour::EndPortal {
            self.enter(portal);
        }
    }

    fn enter(&mut self, portal: BlockPos) {
        let here = self.world().dimension;
        match (self.world().get(portal).behaviour(), here) {
            (Behaviour::NetherPortal, DimensionId::Overworld | DimensionId::Nether) => {
                let place = GlobalPos { dimension: here, pos: frame::corner_of(self.world(), portal) };
                self.sim.portals.remember(place);
                self.leave_vehicle();
                self.head_for_portal(portals::counterpart(place));
            }
            (Behaviour::EndPortal, DimensionId::End) => {
                if !self.player().has_seen_ending {
                    self.player_mut().has_seen_ending = true;
                    self.emit(EventKind::Ending(self.id));
                }
                self.record(Feat::Did(Activity::LeaveTheEnd));
                self.go_home();
            }
            (Behaviour::EndPortal, _) => self.land_at(end::MAIN_LANDING),
            (Behaviour::EndGateway, DimensionId::End) => match end::gateway_goal(portal) {
                Some(landing) => {
                    self.record(Feat::Did(Activity::UseGateway));
                    self.land_at(landing);
                }
                None => self.go_home(),
            },
            _ => self.player_mut().travel = Travel { has_arrived: true, in_portal: 0, ..self.player().travel },
        }
    }

    fn head_for_portal(&mut self, place: GlobalPos) {
        let pos = self.sim.portals.linked(place).unwrap_or(place.pos);
        self.player_mut().leave_for(GlobalPos { pos, ..place }, Arrival::Portal(place.pos));
    }

    fn land_at(&mut self, pos: BlockPos) {
        self.leave_vehicle();
        self.player_mut().leave_for(GlobalPos { dimension: DimensionId::End, pos }, Arrival::Landing(pos));
    }

    fn go_home(&mut self) {
        self.leave_vehicle();
        let pos = self.player().home.map_or(BlockPos::containing(self.sim.start.0), BlockPos::above);
        self.player_mut().leave_for(GlobalPos { dimension: DimensionId::Overworld, pos }, Arrival::Home);
    }

    /// Puts the player in their place if the land has loaded. Until then they take no part in the world.
    pub(super) fn try_to_arrive(&mut self, arrival: Arrival) {
        let (player, world) = self.player_and_world();
        player.vitals.invulnerable_ticks = ARRIVAL_PROTECTION;
        let here = BlockPos::containing(player.body.position);
        if !here.column().square(2).all(|column| world.is_loaded(column)) {
            return;
        }
        match arrival {
            Arrival::Portal(place) if !self.arrive_by_portal(here, place) => return,
            Arrival::Portal(_) => {}
            Arrival::Landing(place) => {
                let (player, world) = self.player_and_world();
                let (feet, blocks) = end::landing(world, place);
                player.teleport(
                    feet.floor_center(),
                    Look::along(if place == end::MAIN_LANDING { -DVec3::X } else { DVec3::X }),
                );
                self.sim.replace_blocks(blocks);
            }
            Arrival::Home => {}
        }
        let (player, world) = self.player_and_world();
        life::find_footing(player, world);
        player.travel.arrival = None;
        player.travel.has_arrived = true;
        self.emit(EventKind::Arrived(self.id));
    }

    /// Returns false if the portal that the player was sent to has gone, and they have been sent on.
    fn arrive_by_portal(&mut self, here: BlockPos, place: BlockPos) -> bool {
        let dimension = self.world().dimension;
        let is_portal = self.world().get(here).behaviour() == Behaviour::NetherPortal;
        if !is_portal && self.sim.portals.known.contains(&GlobalPos { dimension, pos: here }) {
            self.sim.portals.forget(GlobalPos { dimension, pos: here });
            self.head_for_portal(GlobalPos { dimension, pos: place });
            return false;
        }
        let found = if is_portal { Some(here) } else { site::unlisted_portal(self.world(), here) };
        let corner = found.unwrap_or_else(|| {
            let (opening, blocks) = site::build(self.world(), here);
            let sheet = opening.sheet(self.world().content);
            self.sim.replace_blocks(blocks.into_iter().chain(sheet).collect());
            opening.corner
        });
        self.sim.portals.remember(GlobalPos { dimension, pos: corner });
        let (player, world) = self.player_and_world();
        let along = frame::width_way(world.get(corner));
        let room = |side: Face| {
            let ahead = Region::between(corner.step(side), corner.offset(side.normal().x * 6, 1, side.normal().z * 6));
            ahead.blocks().filter(|&pos| !world.get(pos).is_solid() && !world.get(pos).is_fluid()).count()
        };
        let (front, back) = (along.clockwise(), along.counterclockwise());
        let way_out = if room(back) > room(front) { back } else { front };
        player.teleport(corner.floor_center(), Look::along(way_out.normal().as_dvec3()));
        player.travel.last_portal = Some(corner);
        true
    }

    pub(super) fn start_recall(&mut self) {
        let travel = &mut self.player_mut().travel;
        if travel.recall == 0 {
            travel.recall = RECALL_TICKS;
        }
    }

    fn tick_recall(&mut self, intent: &Intent) {
        let player = self.player_mut();
        let holds_stone = player.held_item().is_some_and(|item| item.r#use == Some(ItemUse::Recall));
        if intent.walk != DVec3::ZERO || player.vitals.is_reeling() || !holds_stone || player.is_dead() {
            player.travel.recall = 0;
            return self.emit(EventKind::Refused(self.id, Refusal::RecallBroken));
        }
        player.travel.recall -= 1;
        if player.travel.recall == 0 {
            self.wear_held();
            self.go_home();
        }
    }

    fn mind_the_void(&mut self) {
        let (player, world) = self.player_and_world();
        if world.dimension != DimensionId::End || !player.is_vulnerable() {
            return;
        }
        if player.body.on_ground && world.get(player.body.feet().below()).is_solid() {
            player.travel.last_ground = Some(player.body.feet());
        } else if player.body.position.y < VOID {
            player.vitals.health = 0;
            self.die(DamageCause::Void);
        }
    }
}
