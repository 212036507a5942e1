//! The options that several commands share.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser, ValueParser};
use clap::{Args, ValueHint};
use strum::VariantNames;

use super::output;
use crate::config::{Change, ConfigFile, Domain, Setting, Settings};
use crate::content::{Pack, ResourcePacks, plain_name};
use crate::host::{Creation, Host, HostMode};
use crate::save::{Saves, Seed};
use crate::sim::GameMode;
use crate::space::{DimensionId, WORLD_EDGE};
use crate::worldgen::Terrain;

#[derive(Args)]
#[command(next_help_heading = "Everywhere")]
pub struct GlobalFlags {
    /// The folder that worlds are kept in [default: $TUXEL_SAVES, or tuxel/saves in the platform's data folder]
    #[arg(long, global = true, value_name = "DIR", value_hint = ValueHint::DirPath)]
    saves: Option<PathBuf>,
    /// The settings file [default: $TUXEL_CONFIG, or tuxel/config.toml in the platform's config folder]
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
    /// A pack of blocks, items and more to add to the world, or update in it; may be given again
    #[arg(long = "pack", global = true, value_name = "DIR", value_hint = ValueHint::DirPath)]
    packs: Vec<PathBuf>,
    /// Draw blocks with your own Minecraft resource pack or client jar, a folder or a zip; given again, the later wins
    #[arg(long = "resource-pack", global = true, value_name = "PATH", value_hint = ValueHint::AnyPath)]
    resource_packs: Vec<PathBuf>,
}

impl GlobalFlags {
    pub fn saves(&self) -> Result<Saves> {
        Saves::locate(given_or_set(&self.saves, "TUXEL_SAVES"), Pack::read_all(&self.packs)?)
    }

    pub fn resource_packs(&self) -> Result<Option<ResourcePacks>> {
        (!self.resource_packs.is_empty()).then(|| ResourcePacks::open(&self.resource_packs)).transpose()
    }

    pub fn config(&self) -> Result<ConfigFile> {
        ConfigFile::locate(given_or_set(&self.config, "TUXEL_CONFIG"))
    }
}

/// The flag's value, or else the environment variable's. An empty variable counts as not set.
fn given_or_set(given: &Option<PathBuf>, variable: &str) -> Option<PathBuf> {
    given.clone().or_else(|| std::env::var_os(variable).filter(|path| !path.is_empty()).map(PathBuf::from))
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Creating a world")]
pub struct CreateFlags {
    /// What the land is generated from [default: random]
    #[arg(long, value_name = "NUMBER_OR_TEXT", allow_negative_numbers = true)]
    seed: Option<Seed>,
    /// The kind of land [default: natural]
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(["natural", "classic", "flat", "void"]).try_map(|name| name.parse::<Terrain>()))]
    terrain: Option<Terrain>,
    /// The mode that players start in [default: survival]
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(["survival", "creative", "spectator"]).try_map(|name| name.parse::<GameMode>()))]
    mode: Option<GameMode>,
}

impl CreateFlags {
    /// The mode for a world whose land is a Minecraft world's. Fails if other land is asked for.
    pub fn mode_alone(&self) -> Result<Option<GameMode>> {
        ensure!(self.seed.is_none() && self.terrain.is_none(), "a Minecraft world has its own --seed and --terrain");
        Ok(self.mode)
    }

    /// Opens the world for writing. A missing world is opened as a draft, which has no file yet.
    pub fn open(&self, saves: &Saves, world: &str, host_mode: HostMode) -> Result<Host> {
        let creation = Creation { seed: self.seed, terrain: self.terrain, mode: self.mode, options: None };
        let host = Host::open_or_draft(saves, world, creation, host_mode)?;
        if let Some(mode) = self.mode
            && mode != host.sim.options.mode
        {
            output::warn(format!("--mode is only for a new world; in this one, the command `gamemode {mode}` does it"));
        }
        Ok(host)
    }
}

/// These override the settings file, and are not written to it.
#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Playing", about = None, long_about = None)]
pub struct PlayFlags {
    /// The view to start in
    #[arg(long, ignore_case = true, value_parser = setting(Setting::View))]
    view: Option<Change>,
    /// What the picture is drawn with
    #[arg(long, ignore_case = true, value_parser = setting(Setting::Glyphs))]
    glyphs: Option<Change>,
    /// How many colors are used
    #[arg(long, alias = "colours", ignore_case = true, value_parser = setting(Setting::Colors))]
    colors: Option<Change>,
    /// The most frames a second, 1 to 240 [default: 60]
    #[arg(long, value_name = "N", value_parser = setting(Setting::Fps))]
    fps: Option<Change>,
    /// How far one sees, 16 to 512 [default: 128]
    #[arg(long, value_name = "BLOCKS", value_parser = setting(Setting::Distance))]
    distance: Option<Change>,
    /// How far land is seen in outline beyond --distance, up to 4096; 0 for none [default: 2048]
    #[arg(long, value_name = "BLOCKS", value_parser = setting(Setting::Horizon))]
    horizon: Option<Change>,
    /// How many of the costly effects are drawn [default: auto]
    #[arg(long, ignore_case = true, value_parser = setting(Setting::Effects))]
    effects: Option<Change>,
}

impl PlayFlags {
    pub fn applied_to(&self, mut settings: Settings) -> Settings {
        let changes = [&self.view, &self.glyphs, &self.colors, &self.fps, &self.distance, &self.horizon, &self.effects];
        for change in changes.into_iter().flatten() {
            settings.apply(change);
        }
        settings
    }
}

/// A width and a height, written `80x24`.
#[derive(Clone, Copy)]
pub struct SizeArg {
    pub width: u16,
    pub height: u16,
}

impl SizeArg {
    pub fn up_to(widest: u16, highest: u16) -> ValueParser {
        ValueParser::new(move |text: &str| {
            let side = |text: &str, most: u16| text.parse().ok().filter(|side| (1..=most).contains(side));
            let read = |(width, height)| Some(Self { width: side(width, widest)?, height: side(height, highest)? });
            text.split_once(['x', 'X']).and_then(read).ok_or(format!("it must be from 1x1 to {widest}x{highest}"))
        })
    }
}

/// A parser for a dimension's name, with or without `minecraft:`.
pub fn dimension(text: &str) -> Result<DimensionId, String> {
    plain_name(text).parse().map_err(|_| format!("it is one of: {}", DimensionId::VARIANTS.join(", ")))
}

/// A parser for a block's x, y or z.
pub fn coordinate() -> ValueParser {
    clap::value_parser!(i32).range(-i64::from(WORLD_EDGE)..=i64::from(WORLD_EDGE)).into()
}

/// A parser that accepts the same values for `setting` as the settings file does.
pub fn setting(setting: Setting) -> ValueParser {
    let read = move |text: &str| setting.parse(text).map(|value| Change::Setting(setting, value));
    match setting.domain() {
        Domain::Choice(names) => {
            let names = names.into_iter().map(|name| &*name.leak());
            PossibleValuesParser::new(names).try_map(move |name| read(&name)).into()
        }
        Domain::Number { .. } | Domain::Switch => read.into(),
    }
}
