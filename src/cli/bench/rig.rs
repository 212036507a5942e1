//! The benchmark's seat, which has no terminal and times each stage of its frames.

use std::fmt;
use std::thread::sleep;
use std::time::{Duration, Instant};

use glam::DVec3;

use crate::config::Settings;
use crate::host::{Host, TimedEvent};
use crate::render::{HorizonCache, HorizonDetail, HorizonRequest, Particles, Renderer, View, figures};
use crate::screen::{Encoder, Frame, Redraw};
use crate::sim::{Intent, PlayerId};
use crate::sorting::sort_by;
use crate::space::Look;
use crate::timing::TICK;
use crate::ui::viewport::view_of;

pub const HEADINGS: &str = "scene               stream    tick    draw  encode  median    99%  late      kB     dB";
/// Frames that are played before timing starts, so that the encoder's price of a byte settles.
const WARM_UP_FRAMES: usize = 10;

pub struct Rig {
    pub host: Host,
    pub player: PlayerId,
    pub settings: Settings,
    pub frame: Frame,
    pub frames: usize,
    pub particles: Particles,
    pub horizons: HorizonCache,
    pub renderer: Renderer,
    pub encoder: Encoder,
}

/// What the frames of one scene cost.
pub struct Report {
    name: String,
    /// For each frame, the milliseconds of each stage.
    times: Vec<[f64; 4]>,
    bytes: usize,
    /// The sum of each frame's mean squared error, with white as 1.
    error: f64,
}

impl Rig {
    /// Plays one scene. `script` is given the number of each frame, may change the world, and returns the position of
    /// the player's feet and the direction of view. A `paced` scene runs in real time, so that chunks arrive as they do
    /// in play.
    pub fn play(
        &mut self,
        name: &str,
        paced: bool,
        mut script: impl FnMut(&mut Host, usize) -> (DVec3, Look),
    ) -> Report {
        let mut report = Report { name: name.to_owned(), times: Vec::new(), bytes: 0, error: 0.0 };
        let mut out = Vec::new();
        let mut due = Instant::now();
        for number in 0..WARM_UP_FRAMES + self.frames {
            let mut began = Instant::now();
            let mut lap = || (Instant::now() - std::mem::replace(&mut began, Instant::now())).as_secs_f64() * 1e3;
            self.host.poll(Instant::now());
            self.update_horizon();
            let stream = lap();
            let (feet, look) = script(&mut self.host, number.saturating_sub(WARM_UP_FRAMES));
            self.host.sim.player_mut(self.player).teleport(feet, look);
            if number == 0 {
                self.host.load_around_players();
                self.wait_for_horizon();
            }
            self.host.sim.set_intent(self.player, Intent { look, ..Intent::default() });
            self.host.tick();
            for TimedEvent { tick, event } in self.host.take_events() {
                self.particles.spawn_for(&event, tick);
            }
            let tick = lap();

            let (sim, player) = (&self.host.sim, self.player);
            let mut figures = figures(sim, player, 0.0);
            figures.extend(self.particles.figures(sim.ticks, 0.0));
            let view = View {
                horizon: self.horizons.horizon(player),
                figures: &figures,
                crosshair: Some(View::MIDDLE),
                ..view_of(sim, sim.player(player), &self.settings, 0.0)
            };
            let redraw = Redraw::new(self.renderer.draw(&mut self.frame.picture, &view), false);
            let draw = lap();
            out.clear();
            self.encoder.encode(&self.frame, redraw, &mut out);
            if number >= WARM_UP_FRAMES {
                report.times.push([stream, tick, draw, lap()]);
                report.bytes += out.len();
                report.error += 10f64.powf(-self.encoder.psnr(&self.frame) / 10.0);
            }
            if paced {
                due = (due + TICK).max(Instant::now());
                sleep(due.saturating_duration_since(Instant::now()));
            }
        }
        report
    }

    fn update_horizon(&mut self) {
        let camera = view_of(&self.host.sim, self.host.sim.player(self.player), &self.settings, 0.0).camera;
        let request =
            HorizonRequest::new(camera, self.settings.horizon, HorizonDetail::for_picture(camera, &self.frame.picture));
        self.horizons.update(&request.map(|request| (self.player, request)).into_iter().collect(), Instant::now());
    }

    fn wait_for_horizon(&mut self) {
        self.update_horizon();
        while self.horizons.is_busy() {
            sleep(Duration::from_millis(10));
            self.update_horizon();
        }
    }
}

/// Formats the report as a row under [`HEADINGS`].
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let count = self.times.len() as f64;
        write!(f, "{:18}", self.name)?;
        for stage in 0..4 {
            write!(f, "{:8.2}", self.times.iter().map(|times| times[stage]).sum::<f64>() / count)?;
        }
        let mut totals: Vec<f64> = self.times.iter().map(|times| times.iter().sum()).collect();
        sort_by(&mut totals, f64::total_cmp);
        let late = totals.iter().filter(|&&total| total > TICK.as_secs_f64() * 1e3).count();
        let median = totals[totals.len() / 2];
        let slow = totals[(totals.len() - 1) * 99 / 100];
        let decibels = -10.0 * (self.error / count).log10();
        write!(f, "{median:8.2}{slow:7.2}{late:6}{:8.1}{decibels:7.1}", self.bytes as f64 / count / 1e3)
    }
}
