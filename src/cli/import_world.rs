//! `tuxel import`, given a Minecraft world.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::{ArgAction, Args};

use super::flags::{coordinate, dimension};
use super::output;
use crate::exchange::{AnvilWorld, ExternalWorld, SavedPlayer};
use crate::host::{ImportReport, WorldImport};
use crate::save::Saves;
use crate::sim::GameMode;
use crate::space::{BlockPos, DimensionId, Region, WORLD_EDGE};

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "For a Minecraft world")]
pub struct WorldFlags {
    /// One corner of the only area to take, which is widened to whole chunks
    #[arg(long, num_args = 2, value_names = ["X", "Z"], allow_negative_numbers = true, action = ArgAction::Set,
        value_parser = coordinate(), requires = "to")]
    from: Option<Vec<i32>>,
    /// The opposite corner
    #[arg(long, num_args = 2, value_names = ["X", "Z"], allow_negative_numbers = true, action = ArgAction::Set,
        value_parser = coordinate(), requires = "from")]
    to: Option<Vec<i32>>,
    /// Take only the land this near to the player, or else the spawn
    #[arg(long, value_name = "BLOCKS", conflicts_with = "from",
        value_parser = clap::value_parser!(i32).range(0..=i64::from(WORLD_EDGE)))]
    radius: Option<i32>,
    /// Take only this dimension: overworld, the_nether or the_end
    #[arg(long, value_name = "NAME", value_parser = dimension)]
    dimension: Option<DimensionId>,
    /// The name or UUID of the player that you become [default: the world's own, or its only one]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
}

impl WorldFlags {
    /// Makes the world `name` of the one at `path`, and returns the report.
    pub fn import(
        &self,
        saves: &Saves,
        name: &str,
        path: &Path,
        mode: Option<GameMode>,
        crops: bool,
    ) -> Result<String> {
        if let Some(existing) = saves.find(name)? {
            anyhow::bail!("there is already a world \"{existing}\", and a Minecraft world becomes a new one");
        }
        let mut source = AnvilWorld::open(path, saves.content()?)?;
        let player = match &self.player {
            Some(name) => Some(source.player_named(name)?),
            None => source.owner(),
        };
        if let Some(dimension) = self.dimension {
            source.keep_only(dimension);
        }
        source.area = self.area(&source, player.as_ref())?;
        let player_line = player_line(player.as_ref(), source.player_count());
        let progress = output::share_progress("Importing");
        let import = WorldImport { source: &source, player, mode, crops, progress: &progress };
        // Once the saving has begun, the exit status must say whether the world was made.
        let report = import.run(saves, name, crate::term::ignore_ending_signals);
        drop(progress);
        for fault in source.take_faults() {
            output::warn(fault);
        }
        Ok(describe(name, &report?, source.damage_count(), &player_line))
    }

    fn area(&self, source: &AnvilWorld, player: Option<&SavedPlayer>) -> Result<Option<Region>> {
        if let (Some(from), Some(to)) = (&self.from, &self.to) {
            let [from, to] = [from, to].map(|corner| BlockPos::new(corner[0], 0, corner[1]));
            return Ok(Some(Region::between(from, to)));
        }
        let Some(radius) = self.radius else { return Ok(None) };
        let places = player.and_then(|player| player.viewpoint).into_iter().chain(source.spawn());
        let mut places = places.filter(|place| self.dimension.is_none_or(|only| only == place.dimension));
        let middle = places.next().context("it has no player or spawn there for --radius: give --from and --to")?;
        Ok(Some(Region::around(BlockPos::containing(middle.feet), radius)))
    }

    pub fn ensure_unused(&self) -> Result<()> {
        ensure!(*self == Self::default(), "--from, --to, --radius, --dimension and --player are for a Minecraft world");
        Ok(())
    }
}

fn player_line(player: Option<&SavedPlayer>, count: usize) -> String {
    match (player, count) {
        (None, 0) => String::new(),
        (None, _) => format!("You start with nothing: --player NAME takes the place of one of its {count} players\n"),
        (Some(player), 0 | 1) => format!("{}'s place and items are yours\n", player.name),
        (Some(player), _) => {
            format!("{}'s place and items are yours. The other players are left out\n", player.name)
        }
    }
}

fn describe(name: &str, report: &ImportReport, damaged: usize, player_line: &str) -> String {
    let filled = report.columns.iter().filter(|&(_, &count)| count > 0);
    let chunks = |count: usize| if count == 1 { "1 chunk".to_owned() } else { format!("{count} chunks") };
    let counts: Vec<_> =
        filled.map(|(dimension, &count)| format!("{} of {}", chunks(count), dimension.label())).collect();
    let mut text = format!("Made \"{name}\" of {}\n{player_line}", counts.join(", "));
    if damaged > 0 {
        text += &format!("Damaged chunks and regions that were left out: {damaged}\n");
    }
    text + &output::left_out(&report.omissions)
}
