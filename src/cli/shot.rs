//! `tuxel shot`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;

use super::flags::{GlobalFlags, SizeArg, setting};
use super::output;
use crate::config::{Change, Setting, Settings};
use crate::host::{Host, LOCAL_PLAYER};
use crate::render::{HorizonTiles, View, carried_light, figures};
use crate::sandbox::still_picture;
use crate::sim::PlayerId;
use crate::ui::viewport::view_of;

pub const USUAL_SIZE: &str = "1280x720";

#[derive(Args)]
pub struct Shot {
    /// The world's name
    world: String,
    /// The PNG file to write
    #[arg(short, long, value_name = "FILE.png")]
    output: PathBuf,
    /// In pixels, each from 1 to 4096
    #[arg(long, value_name = "WxH", default_value = USUAL_SIZE, value_parser = SizeArg::up_to(4096, 4096))]
    size: SizeArg,
    /// How far one sees, 16 to 512 [default: as in the settings]
    #[arg(long, value_name = "BLOCKS", value_parser = setting(Setting::Distance))]
    distance: Option<Change>,
    /// How far land is seen in outline beyond --distance, up to 4096; 0 for none [default: as in the settings]
    #[arg(long, value_name = "BLOCKS", value_parser = setting(Setting::Horizon))]
    horizon: Option<Change>,
    /// How many of the costly effects are drawn [default: as in the settings, where auto is high]
    #[arg(long, ignore_case = true, value_parser = setting(Setting::Effects))]
    effects: Option<Change>,
}

impl Shot {
    pub fn run(self, globals: &GlobalFlags) -> Result<()> {
        let mut settings = globals.config()?.load()?;
        for change in [&self.distance, &self.horizon, &self.effects].into_iter().flatten() {
            settings.apply(change);
        }
        let mut host = Host::read_only(&globals.saves()?, &self.world)?;
        let player = host.join(LOCAL_PLAYER)?;
        save(&mut host, player, &settings, self.size, &self.output)
    }
}

/// Draws what `player` sees, as a PNG file.
pub fn save(host: &mut Host, player: PlayerId, settings: &Settings, size: SizeArg, path: &Path) -> Result<()> {
    host.set_distance(player, settings.distance);
    host.load_around_players();
    output::warn_of_damage(host)?;

    let figures = figures(&host.sim, player, 1.0);
    let player = host.sim.player(player);
    let view = view_of(&host.sim, player, settings, 1.0);
    let view = View { figures: &figures, carried_light: carried_light(player), ..view };
    let size = (size.width.into(), size.height.into());
    still_picture(host, view, settings.horizon, HorizonTiles::default(), size).save(path)
}
