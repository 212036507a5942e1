//! `tuxel bench`: the same scenes every time, and what each stage of their frames costs.

mod rig;
mod sites;

use std::io::{self, Write};
use std::time::Instant;

use anyhow::Result;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use glam::DVec3;

use self::rig::{HEADINGS, Rig};
use super::flags::{GlobalFlags, PlayFlags, SizeArg};
use crate::config::Settings;
use crate::host::{Creation, Host, HostMode, LOCAL_PLAYER};
use crate::render::{Particles, Renderer};
use crate::sandbox::horizon_cache;
use crate::save::Seed;
use crate::screen::{Encoder, Frame, Mode, Size};
use crate::sim::GameMode;
use crate::space::{BlockPos, ColumnPos, DimensionId, Look};
use crate::timing::TICKS_PER_SECOND;
use crate::worldgen::Terrain;

/// The camera's speeds: turning in degrees a second, walking and flying in blocks a second.
const TURN_SPEED: f64 = 90.0;
const WALK_SPEED: f64 = 4.3;
const FLIGHT_SPEED: f64 = 30.0;
/// Walking goes to and fro over this many blocks, which are clear at every site.
const WALK_DISTANCE: f64 = 4.0;
/// Flight is this high above the sea, or just over the land where that is higher.
const FLIGHT_HEIGHT: i32 = 40;
/// Frames from one explosion to the next.
const BLAST_FRAMES: usize = 15;

#[derive(Args)]
pub struct Bench {
    /// The window, in cells
    #[arg(long, value_name = "COLSxROWS", default_value = "200x50",
        value_parser = SizeArg::up_to(Size::LARGEST.columns, Size::LARGEST.rows))]
    size: SizeArg,
    /// What the land is generated from
    #[arg(long, value_name = "NUMBER_OR_TEXT", default_value = "42", allow_negative_numbers = true)]
    seed: Seed,
    /// The kind of land
    #[arg(long, ignore_case = true, default_value = "natural",
        value_parser = PossibleValuesParser::new(["natural", "classic"]).try_map(|name| name.parse::<Terrain>()))]
    terrain: Terrain,
    /// Frames in each scene
    #[arg(long, value_name = "N", default_value_t = 240, value_parser = clap::value_parser!(u16).range(1..))]
    frames: u16,
    #[command(flatten)]
    playing: PlayFlags,
}

fn seconds(frame: usize) -> f64 {
    frame as f64 / f64::from(TICKS_PER_SECOND)
}

impl Bench {
    /// Runs the benchmark, which neither reads the settings nor touches a saved world.
    pub fn run(self, globals: &GlobalFlags) -> Result<()> {
        let settings = self.playing.applied_to(Settings::default());
        let creation = Creation {
            seed: Some(self.seed),
            terrain: Some(self.terrain),
            mode: Some(GameMode::Creative),
            options: None,
        };
        let mut host = Host::scratch(globals.saves()?.content()?, creation, HostMode::Live)?;
        let player = host.join(LOCAL_PLAYER)?;
        host.set_distance(player, settings.distance);
        host.sim.player_mut(player).flying = true;
        let usual = Mode::default();
        let mode =
            Mode { glyphs: settings.glyphs.unwrap_or(usual.glyphs), colors: settings.colors.unwrap_or(usual.colors) };
        let frame = Frame::new(Size::new(self.size.width, self.size.height), mode);

        let mut out = io::stdout();
        let SizeArg { width, height } = self.size;
        let picture = &frame.picture;
        write!(out, "{width}x{height} cells, {}x{} pixels, ", picture.width(), picture.height())?;
        writeln!(out, "{} glyphs, {} colors, distance {}", mode.glyphs, mode.colors, settings.distance)?;
        writeln!(out, "generating and lighting a column: {:.2} ms", column_time(&host))?;
        writeln!(out, "times in ms a frame; late frames took over 1/60 s\n\n{HEADINGS}")?;
        let mut encoder = Encoder::new();
        encoder.set_can_repeat(true);
        let rig = Rig {
            horizons: horizon_cache(&host, DimensionId::Overworld),
            host,
            player,
            settings,
            frame,
            frames: self.frames.into(),
            particles: Particles::default(),
            renderer: Renderer::default(),
            encoder,
        };
        play_scenes(rig, &mut out)
    }
}

/// The mean time to generate and light a column on one thread, in milliseconds.
fn column_time(host: &Host) -> f64 {
    let source = host.chunk_source(DimensionId::Overworld);
    let began = Instant::now();
    let mut count = 0;
    for pos in ColumnPos::default().square(6) {
        let mut column = std::hint::black_box(source.generator.column(ColumnPos::new(pos.x * 5, pos.z * 5)));
        column.illuminate(host.sim.content());
        count += 1;
    }
    began.elapsed().as_secs_f64() * 1e3 / f64::from(count)
}

fn play_scenes(mut rig: Rig, out: &mut impl Write) -> Result<()> {
    let (start, ahead) = rig.host.sim.start;
    let forest = sites::forest(&mut rig.host)?;
    let ocean = sites::ocean(&mut rig.host)?;
    for name in ["start", "forest", "ocean", "mountain", "cave", "cavern"] {
        let (feet, look) = match name {
            "start" => (start, ahead),
            "forest" => (forest, Look::default()),
            "ocean" => (ocean, Look::default()),
            "mountain" => sites::mountain(&mut rig.host)?,
            "cave" => (sites::cave(&mut rig.host)?, Look::default()),
            _ => (sites::cavern(&mut rig.host)?, Look::default()),
        };
        let turn = |_: &mut Host, frame| (feet, look.turned(TURN_SPEED * seconds(frame), 0.0));
        writeln!(out, "{}", rig.play(&format!("{name}, turning"), false, turn))?;
        let along =
            |frame| WALK_DISTANCE - ((WALK_SPEED * seconds(frame)) % (2.0 * WALK_DISTANCE) - WALK_DISTANCE).abs();
        let walk = |_: &mut Host, frame| (feet + look.forward() * along(frame), look);
        writeln!(out, "{}", rig.play(&format!("{name}, walking"), false, walk))?;
        writeln!(out, "{}", rig.play(&format!("{name}, still"), false, |_, _| (feet, look)))?;
    }

    let fly = |host: &mut Host, frame| {
        if frame % TICKS_PER_SECOND as usize == 1 {
            host.save();
        }
        let over = BlockPos::containing(start + ahead.forward() * FLIGHT_SPEED * seconds(frame));
        let world = &host.sim.dimensions.overworld.world;
        let height = (world.heights().sea_level() + FLIGHT_HEIGHT).max(world.top(over.x, over.z).unwrap_or(0) + 3);
        (start.with_y(height.into()) + ahead.forward() * FLIGHT_SPEED * seconds(frame), Look::new(ahead.yaw, -20.0))
    };
    writeln!(out, "{}", rig.play("flying, saving", true, fly))?;

    let (feet, plug) = sites::sea_cave(&mut rig.host, ocean)?;
    let breach = |host: &mut Host, frame| {
        if frame == 1 {
            let air = host.sim.content().air();
            host.sim.blocks(DimensionId::Overworld).set_blocks(plug.blocks().map(|pos| (pos, air)));
        }
        (feet, Look::new(10.0 * seconds(frame).sin(), 0.0))
    };
    writeln!(out, "{}", rig.play("breaching a lake", false, breach))?;

    let blast = |host: &mut Host, frame| {
        let look = Look::new(20.0 * seconds(frame), -10.0);
        if frame % BLAST_FRAMES == 1 {
            host.sim.explode(DimensionId::Overworld, forest + look.forward() * 14.0, 4.0);
        }
        (forest + DVec3::Y, look)
    };
    Ok(writeln!(out, "{}", rig.play("explosions", false, blast))?)
}
