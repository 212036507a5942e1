//! What hands, feet and arrows work: levers, buttons, pressure plates and targets.

use glam::DVec3;

use super::TickPriority;
use crate::content::{Behaviour, State, Tag};
use crate::sim::{BlockHit, Body, EntityKind, Sim};
use crate::space::{Aabb, BlockPos, Region};
use crate::world::wiring::{FULL, WireShape};

/// The redstone ticks for which a button, a plate or a target stays on.
const HOLD: u32 = 10;
const WOODEN_BUTTON_HOLD: u32 = 15;
/// Where a plate feels a body.
const PLATE: Aabb = Aabb { min: DVec3::new(0.0625, 0.0, 0.0625), max: DVec3::new(0.9375, 0.25, 0.9375) };

fn presses(body: &Body, is_alive: bool, pos: BlockPos, plate: &State) -> bool {
    (is_alive || plate.has(Tag::Wooden)) && PLATE.moved(pos.corner()).overlaps(body.bounds())
}

impl Sim {
    pub(in crate::sim) fn flip_lever(&mut self, pos: BlockPos) {
        let lever = self.dimension.world.get(pos);
        self.set_source(pos, lever.with_flag("powered", !lever.flag("powered")));
        self.settle_circuits();
    }

    /// Presses a button or a plate, unless it is down already.
    pub(in crate::sim) fn press(&mut self, pos: BlockPos) {
        self.turn_on(pos, self.dimension.world.get(pos).with_flag("powered", true));
    }

    /// Turns a wire that joins nothing from a cross into a dot, or back. Says whether it was such a wire.
    pub(in crate::sim) fn fold_wire(&mut self, pos: BlockPos) -> bool {
        let probe = self.probe();
        let is_alone = probe.survey_wire(pos, |_| {}) == WireShape::DOT;
        if is_alone {
            let shape =
                if WireShape::of(probe.part(pos)) == WireShape::DOT { WireShape::CROSS } else { WireShape::DOT };
            self.set_block(pos, shape.given_to(self.dimension.world.get(pos)));
        }
        is_alone
    }

    /// A target gives more the nearer the arrow is to the middle of its face. A wooden button on the face is pressed.
    pub(in crate::sim) fn arrow_strikes(&mut self, hit: BlockHit) {
        let (struck, before) = (self.dimension.world.get(hit.pos), hit.pos.step(hit.face));
        if struck.behaviour() == Behaviour::Target && !struck.flag("power") {
            let mut miss = (hit.point - hit.pos.center()).abs();
            miss[hit.face.axis()] = 0.0;
            let power = (f64::from(FULL) * (1.0 - 2.0 * miss.max_element())).ceil() as u8;
            self.turn_on(hit.pos, struck.with_number("power", power.max(1)));
        }
        let button = self.dimension.world.get(before);
        let is_hit = button.outline.is_some_and(|shape| shape.distance_to(hit.point - before.corner()) < 0.1);
        if button.behaviour() == Behaviour::Button && button.has(Tag::Wooden) && is_hit {
            self.press(before);
        }
    }

    pub(super) fn press_plates(&mut self) {
        let (probe, mut pressed) = (self.probe(), Vec::new());
        for (body, is_alive) in self.bodies() {
            let Region { min, max } = body.bounds().blocks();
            for z in min.z..max.z + 1 {
                for x in min.x..max.x + 1 {
                    let pos = BlockPos::new(x, min.y, z);
                    let part = probe.part(pos);
                    if part.kind == Behaviour::Plate
                        && !part.is_on
                        && presses(body, is_alive, pos, self.dimension.world.get(pos))
                    {
                        pressed.push(pos);
                    }
                }
            }
        }
        pressed.into_iter().for_each(|pos| self.press(pos));
    }

    pub(in crate::sim) fn release_later(&mut self, pos: BlockPos) {
        let switch = self.dimension.world.get(pos);
        let is_slow = switch.behaviour() == Behaviour::Button && switch.has(Tag::Wooden);
        self.schedule_part(pos, if is_slow { WOODEN_BUTTON_HOLD } else { HOLD }, TickPriority::Normal);
    }

    /// A plate stays down while something is on it.
    pub(super) fn release(&mut self, pos: BlockPos) {
        let switch = self.dimension.world.get(pos);
        if switch.behaviour() == Behaviour::Plate {
            self.spend(self.dimension.entities.len() as u32 / 8);
            if self.bodies().any(|(body, is_alive)| presses(body, is_alive, pos, switch)) {
                return self.release_later(pos);
            }
        }
        self.set_source(pos, switch.with_flag("powered", false).with_number("power", 0));
    }

    fn turn_on(&mut self, pos: BlockPos, switch: &'static State) {
        self.set_source(pos, switch);
        self.release_later(pos);
        self.settle_circuits();
    }

    /// Each with whether it is a player's or a mob's.
    fn bodies(&self) -> impl Iterator<Item = (&Body, bool)> {
        let players = self.players.values().filter(|player| !player.is_dead()).map(|player| (&player.body, true));
        players.chain(self.dimension.entities.values().map(|entity| {
            use EntityKind::{Arrow, Boat, FallingBlock, Item, Tnt};
            (&entity.body, !matches!(entity.kind, Item { .. } | FallingBlock(_) | Tnt { .. } | Arrow { .. } | Boat(_)))
        }))
    }
}
