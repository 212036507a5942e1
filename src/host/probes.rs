//! Probes, which note the signal at a block in every game tick. Each player has their own, until they leave.

use std::collections::VecDeque;

use super::{Actor, Host};
use crate::sim::PlayerId;
use crate::space::{BlockPos, GlobalPos};

/// A further probe takes the place of the oldest.
const MAX_PROBES: usize = 4;
/// The game ticks that a probe remembers.
const SAMPLES: usize = 120;
/// Once none of a player's probes has changed for this many game ticks, all wait, so that a pulse stays in view.
const STEADY: usize = 10;

#[derive(Clone, Debug, PartialEq)]
pub struct SignalProbe {
    pub place: GlobalPos,
    /// The strength after each game tick, the latest last. `None` stands for a wait.
    pub samples: VecDeque<Option<u8>>,
}

impl SignalProbe {
    fn is_steady_at(&self, strength: u8) -> bool {
        let recent = self.samples.iter().rev().flatten().take(STEADY);
        recent.filter(|&&sample| sample == strength).count() == STEADY
    }

    fn push(&mut self, sample: Option<u8>) {
        if self.samples.len() == SAMPLES {
            self.samples.pop_front();
        }
        self.samples.push_back(sample);
    }
}

#[derive(Default)]
pub(super) struct ProbeSet {
    probes: Vec<SignalProbe>,
    /// The game time of the last sample.
    sampled_at: u64,
}

impl Host {
    pub fn probes(&self, player: PlayerId) -> &[SignalProbe] {
        self.probes.get(&player).map_or(&[], |set| &set.probes)
    }

    /// Puts a probe on a block, or takes off the one that is there. Returns whether there is one now.
    pub fn toggle_probe(&mut self, Actor { player, dimension }: Actor, pos: BlockPos) -> bool {
        let ProbeSet { probes, sampled_at } = self.probes.entry(player).or_default();
        let place = GlobalPos { dimension, pos };
        let is_new = probes.iter().all(|probe| probe.place != place);
        probes.retain(|probe| probe.place != place && probe.place.dimension == dimension);
        if is_new {
            probes.drain(..(probes.len() + 1).saturating_sub(MAX_PROBES));
            probes.push(SignalProbe { place, samples: VecDeque::new() });
            // All begin again, so that their samples line up.
            let dimension = &self.sim.dimensions[dimension];
            for probe in probes {
                probe.samples = [Some(dimension.signal_at(probe.place.pos))].into();
            }
            *sampled_at = dimension.schedule.game_time();
        }
        is_new
    }

    pub fn clear_probes(&mut self, player: PlayerId) {
        self.probes.remove(&player);
    }

    pub(super) fn sample_probes(&mut self) {
        for ProbeSet { probes, sampled_at } in self.probes.values_mut() {
            let Some(dimension) = probes.first().map(|probe| &self.sim.dimensions[probe.place.dimension]) else {
                continue;
            };
            let now = dimension.schedule.game_time();
            if dimension.schedule.is_mid_game_tick() || std::mem::replace(sampled_at, now) == now {
                continue;
            }
            let is_steady = probes.iter().all(|probe| probe.is_steady_at(dimension.signal_at(probe.place.pos)));
            for probe in probes {
                let sample = (!is_steady).then(|| dimension.signal_at(probe.place.pos));
                if sample.is_some() || probe.samples.back() != Some(&None) {
                    probe.push(sample);
                }
            }
        }
    }
}
