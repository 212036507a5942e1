//! One player acting on the world, and their part of a tick.

use glam::DVec3;

use super::{HOTBAR_SLOTS, Intent, Player, PlayerAction, PlayerId, Slot, TunnelStep};
use crate::sim::context::SimContext;
use crate::sim::{EventKind, Refusal};
use crate::space::ColumnPos;
use crate::world::World;

/// The ticks between checks of what a player carries against their goals.
const GOAL_INTERVAL: u64 = 20;

/// One player and the dimension that they are in. Each file of `player` adds what they can do in one area.
pub struct PlayerContext<'a> {
    pub(super) sim: SimContext<'a>,
    pub(super) id: PlayerId,
}

impl<'a> PlayerContext<'a> {
    pub(in crate::sim) fn new(sim: SimContext<'a>, id: PlayerId) -> Self {
        Self { sim, id }
    }

    pub(super) fn player(&self) -> &Player {
        &self.sim.players[self.id]
    }

    pub(super) fn player_mut(&mut self) -> &mut Player {
        self.player_and_world().0
    }

    pub(super) fn player_and_world(&mut self) -> (&mut Player, &World) {
        (&mut self.sim.players[self.id], &self.sim.dimension.world)
    }

    pub(super) fn world(&self) -> &World {
        &self.sim.dimension.world
    }

    /// Reports an event at the player.
    pub(super) fn emit(&mut self, kind: EventKind) {
        self.sim.emit(self.player().body.center(), kind);
    }

    pub(in crate::sim) fn tick(&mut self) {
        let (player, world) = self.player_and_world();
        let intent = player.begin_tick();
        if player.is_dead() || !world.is_loaded(ColumnPos::containing(player.body.position)) {
            return;
        }
        if let Some(arrival) = player.travel.arrival {
            return self.try_to_arrive(arrival);
        }
        for &action in &intent.actions {
            if let Err(refusal) = self.do_action(action) {
                self.emit(EventKind::Refused(self.id, refusal));
            }
        }
        let tunnel = self.player().tunnel_step(self.world(), &intent);
        let intent = self.with_walk_adjusted(intent, tunnel);
        self.tick_wings(&intent);
        self.tick_movement(&intent);
        if tunnel.is_some_and(|tunnel| tunnel.should_advance) && intent.walk != DVec3::ZERO {
            self.halt_if_blocked();
        }
        self.tick_digging(intent.digging && !self.player().is_spectator(), tunnel);
        self.tick_combat();
        self.tick_effects();
        self.tick_vitals();
        self.tick_life();
        self.tick_fishing();
        self.tick_eye_trail();
        self.close_if_out_of_reach();
        if self.sim.now.is_multiple_of(GOAL_INTERVAL) {
            self.check_goals(None);
        }
        self.tick_travel(&intent);
    }

    /// The intent with the walk that is really taken: along the tunnel, and neither through an enemy nor into harm.
    fn with_walk_adjusted(&mut self, mut intent: Intent, tunnel: Option<TunnelStep>) -> Intent {
        if self.would_overrun_target(&intent) {
            intent.walk = DVec3::ZERO;
        } else if let Some(tunnel) = tunnel {
            intent.walk = tunnel.walk;
        }
        if (intent.is_walk_automatic || tunnel.is_some())
            && let Some(hazard) = self.player().hazard_ahead(self.world(), &intent)
        {
            intent.walk = DVec3::ZERO;
            self.halt(hazard);
        }
        intent
    }

    fn halt_if_blocked(&mut self) {
        let player = self.player();
        match player.obstacle(self.world(), player.look.compass()) {
            None | Some(Refusal::NotLoaded) => {}
            Some(obstacle) => self.halt(obstacle),
        }
    }

    /// Reports that the game has stopped walking or digging for the player.
    pub(super) fn halt(&mut self, reason: Refusal) {
        self.emit(EventKind::Halted(self.id, reason));
    }

    /// Fails if the player can touch nothing.
    pub(super) fn check_can_act(&self) -> Result<(), Refusal> {
        match self.player() {
            player if player.is_dead() => Err(Refusal::Dead),
            player if player.is_spectator() => Err(Refusal::Spectating),
            _ => Ok(()),
        }
    }

    fn do_action(&mut self, action: PlayerAction) -> Result<(), Refusal> {
        if !matches!(action, PlayerAction::Select(_) | PlayerAction::ToggleSprint) {
            self.check_can_act()?;
        }
        let player = self.player_mut();
        match action {
            PlayerAction::Dig => self.dig_or_attack()?,
            PlayerAction::Place => self.use_held()?,
            PlayerAction::Farm => self.farm(),
            PlayerAction::Drop if player.inventory.held().is_none() => return Err(Refusal::EmptyHand),
            PlayerAction::Drop => {
                let held = Slot::Carried(player.inventory.selected);
                self.throw(held, 1)?;
            }
            PlayerAction::Select(slot) => player.inventory.selected = slot % HOTBAR_SLOTS,
            PlayerAction::ToggleSneak if player.vehicle.is_some() || player.mount.is_some() => self.leave_vehicle(),
            PlayerAction::ToggleSneak => {
                player.sneaking = !player.sneaking;
                player.sprinting = false;
            }
            PlayerAction::ToggleSprint => {
                player.sprinting = !player.sprinting;
                player.sneaking = false;
            }
            PlayerAction::ToggleFlight if !player.is_creative() => return Err(Refusal::NotCreative),
            PlayerAction::ToggleFlight => {
                player.flying = !player.flying;
                player.sneaking = false;
                self.leave_vehicle();
            }
        }
        Ok(())
    }
}
