//! `tuxel view`.

use std::io;
use std::path::PathBuf;

use anyhow::Result;
use clap::{ArgAction, Args, ValueHint};
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::flags::{GlobalFlags, PlayFlags, SizeArg, dimension};
use super::script::Script;
use super::viewed::{StartOptions, StartPlace, Viewed};
use super::{map, output, shot};
use crate::config::Settings;
use crate::exchange::{Finding, Search};
use crate::host::commands::Caller;
use crate::host::{Host, HostMode, LOCAL_PLAYER};

use crate::runtime::{MainLoop, ScreenStacks, play_locally};
use crate::sandbox::Sandbox;
use crate::sim::PlayerId;
use crate::space::{DimensionId, GlobalPos, Heights, Look, WORLD_EDGE};
use crate::term::require_terminal;

/// A map of a build has this many blocks around it.
const MAP_MARGIN: i32 = 4;

#[derive(Args)]
#[command(after_help = "Nothing is written but the pictures that you ask for. With --shot, --map, --find or -c, no \
    terminal is needed.")]
pub struct ViewCommand {
    /// A Minecraft Java world or server, as a folder or a zip; or a .schem, .litematic, .nbt, .schematic or .vox file
    #[arg(value_hint = ValueHint::AnyPath)]
    path: PathBuf,
    /// Where your feet are: X Y Z, or X Z for on top of the land [default: the world's player, or its spawn]
    #[arg(long, num_args = 2..=3, value_names = ["X", "Y", "Z"], allow_negative_numbers = true, action = ArgAction::Set,
        value_parser = position)]
    at: Option<Vec<f64>>,
    /// Which way you look, in degrees: clockwise from north, and upwards
    #[arg(long, num_args = 2, value_names = ["YAW", "PITCH"], allow_negative_numbers = true, action = ArgAction::Set,
        value_parser = angle)]
    look: Option<Vec<f64>>,
    /// overworld, the_nether or the_end
    #[arg(long, value_name = "NAME", value_parser = dimension)]
    dimension: Option<DimensionId>,
    /// Draw what is seen from there, as a PNG file
    #[arg(long, value_name = "FILE.png")]
    shot: Option<PathBuf>,
    /// The shot's pixels, each from 1 to 4096
    #[arg(long, value_name = "WxH", default_value = shot::USUAL_SIZE, value_parser = SizeArg::up_to(4096, 4096),
        requires = "shot")]
    size: SizeArg,
    /// Draw the land around there from above, as a PNG file
    #[arg(long, value_name = "FILE.png")]
    map: Option<PathBuf>,
    /// How far the map reaches each way, 1 to 4096 [default: 256, or all of a build]
    #[arg(long, value_name = "BLOCKS", value_parser = map::radius(), requires = "map")]
    radius: Option<i32>,
    /// List where a block, an item or a sign's words are
    #[arg(long, value_name = "WORDS")]
    find: Option<String>,
    /// A console command, such as getblock or count, run before anything is drawn; may be given again
    #[arg(short, long = "command", value_name = "COMMAND")]
    commands: Vec<String>,
    #[command(flatten)]
    playing: PlayFlags,
}

fn position(text: &str) -> Result<f64, String> {
    let value = text.parse().ok().filter(|value: &f64| value.abs() <= WORLD_EDGE.into());
    value.ok_or(format!("it is a number from -{WORLD_EDGE} to {WORLD_EDGE}"))
}

fn angle(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|degrees: &f64| degrees.is_finite()).ok_or("it is a number of degrees")
}

impl ViewCommand {
    pub fn run(self, globals: &GlobalFlags) -> Result<()> {
        let (saves, config) = (globals.saves()?, globals.config()?);
        let mut settings = config.load()?;
        let is_batch = self.shot.is_some() || self.map.is_some() || self.find.is_some() || !self.commands.is_empty();
        let content = saves.content()?;
        let viewed = Viewed::open(&self.path, content, self.start_options()?, settings.field_of_view)?;
        settings.distance = settings.distance.max((viewed.distance_needed() as u32).min(Settings::MAX_DISTANCE));
        let settings = self.playing.applied_to(settings);
        if is_batch {
            return self.answer(&viewed, &settings);
        }
        require_terminal()?;
        let sandbox = Sandbox::new(viewed.host(HostMode::Live)?, saves, config, settings);
        play_locally(MainLoop::default(), &mut ScreenStacks::new(sandbox))
    }

    fn start_options(&self) -> Result<StartOptions> {
        let place = match self.at.as_deref() {
            Some(&[x, y, z]) => {
                let (bottom, top) = (Heights::ALL.bottom(), Heights::ALL.top() + 1024);
                anyhow::ensure!((bottom..=top).contains(&(y as i32)), "--at takes a y from {bottom} to {top}");
                Some(StartPlace::Feet(DVec3::new(x, y, z)))
            }
            Some(&[x, z]) => Some(StartPlace::OnTop(DVec2::new(x, z))),
            _ => None,
        };
        let look = self.look.as_ref().map(|angles| Look::new(angles[0], angles[1]));
        Ok(StartOptions { dimension: self.dimension, place, look })
    }

    /// Does what needs no terminal.
    fn answer(&self, viewed: &Viewed, settings: &Settings) -> Result<()> {
        let mut host = viewed.host(HostMode::Batch)?;
        let player = host.join(LOCAL_PLAYER)?;
        Script::of_options(&self.commands).run(&mut host, Caller { player, is_operator: true }, &mut io::stdout())?;
        if let Some(query) = &self.find {
            find(&host, player, query)?;
        }
        if let Some(path) = &self.shot {
            shot::save(&mut host, player, settings, self.size, path)?;
        }
        if let Some(path) = &self.map {
            let (dimension, mut middle) = (host.sim.player(player).dimension, host.sim.player(player).body.position);
            let mut radius = map::USUAL_RADIUS;
            if let Some(bounds) = viewed.bounds.filter(|_| self.at.is_none()) {
                middle = (bounds.min + bounds.max) / 2.0;
                radius = ((bounds.max - bounds.min).xz().max_element() / 2.0).ceil() as i32 + MAP_MARGIN;
            }
            map::save(&mut host, dimension, middle.xz().floor().as_ivec2(), self.radius.unwrap_or(radius), path)?;
        }
        output::warn_of_damage(&mut host)
    }
}

/// Prints the nearest findings, one a line.
fn find(host: &Host, player: PlayerId, query: &str) -> Result<()> {
    let world = host.viewed_world().expect("the host views a world");
    let player = host.sim.player(player);
    let search = Search::new(&**world, query, GlobalPos { dimension: player.dimension, pos: player.body.feet() })?;
    let progress = output::share_progress("Searching");
    let findings = search.run(rayon::current_num_threads(), &|_| {}, &|_, share| {
        progress(share);
        true
    });
    drop(progress);
    let line = |Finding { place, text, .. }: &Finding| format!("{} {} {text}\n", place.dimension, place.pos);
    output::report(&findings.list().map(line).collect::<String>());
    match (findings.count, findings.list().count()) {
        (0, _) => output::warn("nothing was found"),
        (count, listed) if listed < count => output::warn(format!("these are the nearest {listed} of {count}")),
        _ => {}
    }
    Ok(())
}
