//! What a world says of itself: `level.dat` and, from 26.1 on, the files that were split from it.

use std::path::Path;

use fastnbt::Value;

use super::faults::Faults;
use super::players::{self, SavedPlayer};
use super::read_data_file;
use crate::archive::FileTree;
use crate::content::plain_name;
use crate::exchange::nbt::{Compound, Tags};
use crate::exchange::tags::EditTags;
use crate::exchange::{Viewpoint, text, versions};
use crate::sim::{Difficulty, GameRule, Options, Weather};
use crate::space::{BlockPos, DimensionId};

const MAX_NAME: usize = 40;
/// The names that 1.21.11 gave the rules.
const NEW_RULE_NAMES: [(GameRule, &str); 4] = [
    (GameRule::KeepInventory, "keep_inventory"),
    (GameRule::MobSpawning, "spawn_mobs"),
    (GameRule::DaylightCycle, "advance_time"),
    (GameRule::WeatherCycle, "advance_weather"),
];

/// A world with no `level.dat` has Minecraft's defaults.
pub struct LevelData {
    pub name: String,
    pub seed: Option<i64>,
    pub spawn: Option<Viewpoint>,
    /// Minecraft's ticks since the first sunrise.
    pub day_time: Option<i64>,
    pub weather: Weather,
    pub options: Options,
    pub(super) player: Option<SavedPlayer>,
    /// The UUID of the player whose world it is, where that player has a file like any other.
    pub(super) owner_id: Option<String>,
}

impl LevelData {
    pub(super) fn read(tree: &FileTree, root: &Path, faults: &Faults) -> Self {
        let read = |name: &str, member: &str| {
            let tags = read_data_file(tree, &tree.find(root, name)?);
            let mut tags = tags.inspect_err(|cause| faults.note(format!("{name} is left out: {cause:#}"))).ok()?;
            Some(tags.take_compound(member).unwrap_or(tags))
        };
        // Paper keeps these files with the overworld.
        let split_off = |name: &str| {
            let folders = ["data/minecraft", "dimensions/minecraft/overworld/data/minecraft"];
            folders.iter().find_map(|folder| read(&format!("{folder}/{name}.dat"), "data"))
        };
        let mut tags = read("level.dat", "Data").or_else(|| read("level.dat_old", "Data")).unwrap_or_default();
        let player = tags.take_compound("Player");
        let rules =
            tags.take_compound("GameRules").or(tags.take_compound("game_rules")).or_else(|| split_off("game_rules"));
        let generation = tags.take_compound("WorldGenSettings").or_else(|| split_off("world_gen_settings"));
        let weather = split_off("weather");
        let level = Compound(&tags);
        let long = |tags: &Tags, name: &str| tags.get(name).and_then(Value::as_i64);
        let clock = || long(split_off("world_clocks")?.compound_mut("minecraft:overworld")?, "total_ticks");
        let is_set = |name| long(weather.as_ref().unwrap_or(&tags), name).is_some_and(|flag| flag != 0);
        Self {
            name: tags
                .get("LevelName")
                .map(|name| text::words(name, versions::TEXT_AS_TAGS, MAX_NAME))
                .unwrap_or_default(),
            seed: generation.and_then(|tags| long(&tags, "seed")).or(long(&tags, "RandomSeed")),
            spawn: spawn(level),
            day_time: clock().or(long(&tags, "DayTime")).or(long(&tags, "Time")),
            weather: match (is_set("raining"), is_set("thundering")) {
                (false, _) => Weather::Clear,
                (true, false) => Weather::Rain,
                (true, true) => Weather::Thunder,
            },
            options: options(level, Compound(&rules.unwrap_or_default())),
            player: player.map(|tags| SavedPlayer::new("The player".to_owned(), tags, level.int("DataVersion").ok())),
            owner_id: tags.get("singleplayer_uuid").and_then(players::uuid_text),
        }
    }
}

/// From 1.21.9 on the spawn is a compound.
fn spawn(level: Compound) -> Option<Viewpoint> {
    let (pos, dimension, yaw) = match level.compound("spawn") {
        Ok(spawn) => (spawn.triple("pos").ok()?, players::dimension(spawn.0.get("dimension"))?, spawn.0.get("yaw")),
        Err(_) => (players::old_spawn(level)?, DimensionId::Overworld, level.0.get("SpawnAngle")),
    };
    players::viewpoint(dimension, BlockPos::from(pos).floor_center(), yaw, None)
}

fn options(level: Compound, rules: Compound) -> Options {
    use Difficulty::{Easy, Hard, Normal, Peaceful};
    let numbered = || [Peaceful, Easy, Normal, Hard].get(usize::try_from(level.int("Difficulty").ok()?).ok()?).copied();
    let named = || level.compound("difficulty_settings").ok()?.text("difficulty").ok()?.parse().ok();
    let mut options = Options {
        mode: players::game_mode(level.int("GameType").unwrap_or(0)),
        difficulty: named().or_else(numbered).unwrap_or_default(),
        mob_spawning: true,
        ..Options::default()
    };
    for (name, value) in rules.members() {
        let renamed = NEW_RULE_NAMES.iter().find(|(_, new)| *new == plain_name(name)).map(|&(rule, _)| rule);
        let value = value.as_str().map_or(value.as_i64().map(|flag| flag != 0), |word| word.parse().ok());
        // Fire spreads by default in Minecraft, and one spark here should not cost someone their builds.
        let rule = renamed.or(name.parse().ok()).filter(|&rule| rule != GameRule::FireTick);
        if let (Some(rule), Some(value)) = (rule, value) {
            options.set_rule(rule, value);
        }
    }
    options
}
