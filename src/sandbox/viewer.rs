//! What someone does in a world that is only viewed: going to places, searching, and looking into containers.

use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use super::Sandbox;
use super::container_listing::listing;
use super::lookup::{self, Lookup};
use crate::exchange::{ExternalWorld, Viewpoint};
use crate::runtime::SeatId;
use crate::sim::{Intent, Player, PlayerAction};
use crate::space::{BlockPos, GlobalPos};
use crate::ui::{ListedPlace, Tone, ViewerLists};

/// One seat's lists.
pub(super) struct ViewerSession {
    world: Arc<dyn ExternalWorld>,
    places: Lookup,
    query: String,
    findings: Lookup,
    /// The finding that was last gone to, which has a box around it.
    found: Option<GlobalPos>,
}

impl ViewerSession {
    pub fn new(world: &Arc<dyn ExternalWorld>) -> Self {
        Self {
            world: Arc::clone(world),
            places: Lookup::default(),
            query: String::new(),
            findings: Lookup::default(),
            found: None,
        }
    }

    pub fn lists(&self) -> ViewerLists<'_> {
        ViewerLists { places: &self.places.shown, query: &self.query, findings: &self.findings.shown }
    }

    /// The block that has a box around it, if that is in the player's dimension.
    pub fn marked_block(&self, player: &Player) -> Option<BlockPos> {
        self.found.filter(|found| found.dimension == player.dimension).map(|found| found.pos)
    }
}

/// A viewer's dig and place both look into a container. Takes them out of `intent`, and returns whether there were any.
pub(super) fn take_look_press(intent: &mut Intent) -> bool {
    let is_pressed = intent.actions.iter().any(|action| matches!(action, PlayerAction::Dig | PlayerAction::Place));
    intent.actions.retain(|action| matches!(action, PlayerAction::ToggleSneak | PlayerAction::ToggleSprint));
    intent.digging = false;
    is_pressed
}

impl Sandbox {
    pub(super) fn list_places(&mut self, seat: SeatId) -> Result<()> {
        let session = &self.sessions[&seat];
        // Where the world's players last were is theirs to tell, so a guest who is no operator does not get it.
        let (budget, with_players) = (session.survey_budget.clone(), session.is_owner || self.caller(seat).is_operator);
        let viewer = self.viewer(seat)?;
        if !viewer.places.is_running() {
            viewer.places.start(lookup::places(Arc::clone(&viewer.world), with_players, budget));
        }
        Ok(())
    }

    pub(super) fn search(&mut self, seat: SeatId, query: String) -> Result<()> {
        ensure!(!query.is_empty(), "Type what to look for");
        let session = &self.sessions[&seat];
        let (player, budget) = (self.host.sim.player(session.player), session.survey_budget.clone());
        let from = GlobalPos { dimension: player.dimension, pos: player.body.feet() };
        let viewer = self.viewer(seat)?;
        viewer.findings = Lookup::default();
        viewer.findings.start(lookup::findings(Arc::clone(&viewer.world), query.clone(), from, budget));
        viewer.query = query;
        Ok(())
    }

    pub(super) fn go_to(&mut self, seat: SeatId, ListedPlace { place, stance, .. }: ListedPlace) -> Result<()> {
        self.viewer(seat)?.found = stance.is_none().then_some(place);
        let viewpoint = match stance {
            Some((feet, look)) => self.host.clear_of_rock(Viewpoint { dimension: place.dimension, feet, look }),
            None => self.host.viewpoint_of(place),
        };
        self.host.move_player(self.sessions[&seat].player, viewpoint);
        Ok(())
    }

    /// Takes in what the lists' threads have found. Returns whether any is still at work.
    pub(super) fn advance_lookups(&mut self) -> bool {
        let mut is_busy = false;
        for session in self.sessions.values_mut() {
            for lookup in session.viewer.iter_mut().flat_map(|viewer| [&mut viewer.places, &mut viewer.findings]) {
                if lookup.update() {
                    session.ui.redraw();
                    session.has_new_input = true;
                }
                is_busy |= lookup.is_running();
            }
        }
        is_busy
    }

    /// Lists what is in the container that the seat aims at, or else in the one that was found, which may be buried.
    pub(super) fn look_inside(&mut self, seat: SeatId, now: Instant) {
        let Some(session) = self.sessions.get_mut(&seat) else { return };
        let player = self.host.sim.player(session.player);
        let world = &self.host.sim.dimensions[player.dimension].world;
        let marked = session.viewer.as_ref().and_then(|viewer| viewer.marked_block(player));
        let mut candidates = player.target(world).into_iter().chain(marked.filter(|&pos| player.reaches(pos)));
        match candidates.find_map(|pos| listing(world, pos)) {
            Some(listing) => session.ui.show_container(listing),
            None => {
                let player = session.player;
                self.show_toast(player, "Aim at a chest or another container to look inside", Tone::Plain, now);
            }
        }
    }

    /// A viewer writes no file, so they are told the options that make the picture.
    pub(super) fn explain_screenshot(&mut self, seat: SeatId, now: Instant) {
        let player = self.host.sim.player(self.sessions[&seat].player);
        let (at, look) = (player.body.position, player.look);
        let advice = format!(
            "Viewing writes no file. For this picture, give `tuxel view` these: --shot FILE.png --dimension {} \
             --at {:.1} {:.1} {:.1} --look {:.0} {:.0}",
            player.dimension, at.x, at.y, at.z, look.yaw, look.pitch
        );
        self.send_message(seat, &advice, Tone::Plain, now);
    }

    fn viewer(&mut self, seat: SeatId) -> Result<&mut ViewerSession> {
        self.sessions.get_mut(&seat).and_then(|session| session.viewer.as_mut()).context("No world is being viewed")
    }
}
