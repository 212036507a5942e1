//! The players of a world: their names, their last places and what they carry.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use fastnbt::Value;
use glam::{DVec3, IVec3};
use serde::Deserialize;

use super::faults::Faults;
use super::read_data_file;
use crate::archive::FileTree;
use crate::content::{Content, ItemStack, plain_name, unknown_name};
use crate::exchange::nbt::{Compound, Tags};
use crate::exchange::tags::EditTags;
use crate::exchange::upgrade::{Subject, upgrade};
use crate::exchange::versions::BASELINE;
use crate::exchange::{Omissions, Viewpoint, stack};
use crate::sim::{CARRIED_SLOTS, Experience, GameMode, HOTBAR_SLOTS, Player, Vitals};
use crate::space::{BlockPos, DimensionId, Look, WORLD_EDGE};

/// Where players' files are: from 26.1 on, from 1.7.6 on, and before, when each was named after its player.
const FOLDERS: [&str; 3] = ["players/data", "playerdata", "players"];
const MAX_USER_CACHE_BYTES: u64 = 16 << 20;
const MAX_NAME: usize = 36;
/// A place that is further above or below than this is damage.
const MAX_HEIGHT: f64 = 4096.0;
/// The number of the slot for the head. Those for the chest, the legs and the feet count down from it.
const HEAD_SLOT: i32 = 103;
const NO_SLOT: i32 = -1;
/// The same places from 1.21.5 on, and then the other hand.
const EQUIPMENT: [&str; 5] = ["head", "chest", "legs", "feet", "offhand"];

#[derive(Clone)]
pub struct SavedPlayer {
    pub name: String,
    /// `None` in a dimension that the game lacks.
    pub viewpoint: Option<Viewpoint>,
    tags: Tags,
    data_version: i32,
}

impl SavedPlayer {
    pub(super) fn new(name: String, tags: Tags, data_version: Option<i32>) -> Self {
        let source = Compound(&tags);
        let rotation = source.list("Rotation");
        let place = dimension(tags.get("Dimension")).zip(source.point("Pos").ok());
        Self {
            name: name.chars().take(MAX_NAME).map(|symbol| if symbol.is_control() { '?' } else { symbol }).collect(),
            viewpoint: place
                .and_then(|(dimension, feet)| viewpoint(dimension, feet, rotation.first(), rotation.get(1))),
            data_version: source.int("DataVersion").ok().or(data_version).unwrap_or(0),
            tags,
        }
    }

    pub fn is_dead(&self) -> bool {
        self.tags.get("Health").and_then(Value::as_f64).is_some_and(|health| health <= 0.0)
    }

    /// Gives `player` all that this one has but their place: mode, health, food, level, bed and items. Returns the stacks
    /// that have no slot of their own in the game, such as those in the ender chest.
    pub fn hand_over(
        &self,
        player: &mut Player,
        content: &Content,
        omissions: &mut Omissions,
    ) -> Result<Vec<ItemStack>> {
        let tags = Compound(&self.tags);
        if let Ok(number) = tags.int("playerGameType") {
            player.set_mode(game_mode(number));
        }
        player.flying |= player.is_creative()
            && tags.compound("abilities").and_then(|all| all.int("flying")).is_ok_and(|flag| flag != 0);
        let points = |name| {
            self.tags
                .get(name)
                .and_then(Value::as_f64)
                .map_or(Vitals::FULL, |points| (points.ceil() as u8).min(Vitals::FULL))
        };
        if !self.is_dead() {
            player.vitals.health = points("Health").max(1);
            player.vitals.food = points("foodLevel");
        }
        let (bed, bed_dimension) = match tags.compound("respawn") {
            Ok(respawn) => (respawn.triple("pos").ok(), respawn.0.get("dimension")),
            Err(_) => (old_spawn(tags), self.tags.get("SpawnDimension")),
        };
        let is_reachable = |&bed: &BlockPos| viewpoint(DimensionId::Overworld, bed.corner(), None, None).is_some();
        player.home = bed
            .map(BlockPos::from)
            .filter(is_reachable)
            .filter(|_| dimension(bed_dimension) == Some(DimensionId::Overworld));
        let level = u32::try_from(tags.int("XpLevel").unwrap_or(0)).unwrap_or(0);
        player.experience = Experience::of_level(level.min(Experience::MAX_LEVEL));

        let inventory = &mut player.inventory;
        *inventory = Default::default();
        inventory.selected = tags.int("SelectedItemSlot").unwrap_or(0) as usize % HOTBAR_SLOTS;
        let carried = tags.compounds("Inventory").map(|stack| (stack.int("Slot").unwrap_or(NO_SLOT), stack));
        let worn = (0..).zip(EQUIPMENT).filter_map(|(place, name)| {
            Some((HEAD_SLOT - place, tags.compound("equipment").ok()?.compound(name).ok()?))
        });
        let in_ender_chest = tags.compounds("EnderItems").map(|stack| (NO_SLOT, stack));
        let mut loose = Vec::new();
        for (slot, source) in carried.chain(worn).chain(in_ender_chest) {
            let mut stack = source.0.clone();
            stack.take_int("Slot");
            upgrade(&mut stack, Subject::Item, self.data_version, BASELINE);
            let Some(stack) = stack::read(stack, self.data_version.max(BASELINE), content, omissions)? else {
                continue;
            };
            let place = match usize::try_from(slot) {
                Ok(slot @ ..CARRIED_SLOTS) => inventory.slots.get_mut(slot),
                Ok(slot) if stack.item.armor.is_some() => {
                    inventory.armor.get_mut((HEAD_SLOT as usize).wrapping_sub(slot))
                }
                _ => None,
            };
            match place.filter(|place| place.is_none()) {
                Some(place) => *place = Some(stack),
                None => loose.push(stack),
            }
        }
        Ok(loose)
    }
}

/// Reads a dimension's name or, before 1.16, its number. One that is not given is the overworld.
pub(super) fn dimension(value: Option<&Value>) -> Option<DimensionId> {
    let Some(value) = value else { return Some(DimensionId::Overworld) };
    match value.as_i64() {
        Some(-1) => Some(DimensionId::Nether),
        Some(0) => Some(DimensionId::Overworld),
        Some(1) => Some(DimensionId::End),
        _ => plain_name(value.as_str()?).parse().ok(),
    }
}

/// `None` outside the world. Minecraft's yaw counts from the south, and its pitch downwards.
pub(super) fn viewpoint(
    dimension: DimensionId,
    feet: DVec3,
    yaw: Option<&Value>,
    pitch: Option<&Value>,
) -> Option<Viewpoint> {
    let angle = |value: Option<&Value>| value.and_then(Value::as_f64).filter(|angle| angle.is_finite()).unwrap_or(0.0);
    let is_inside = feet.abs().max_element() < f64::from(WORLD_EDGE) && feet.y.abs() <= MAX_HEIGHT;
    is_inside.then(|| Viewpoint { dimension, feet, look: Look::new(angle(yaw) + 180.0, -angle(pitch)) })
}

pub(super) fn old_spawn(tags: Compound) -> Option<IVec3> {
    Some(IVec3::new(tags.int("SpawnX").ok()?, tags.int("SpawnY").ok()?, tags.int("SpawnZ").ok()?))
}

/// Adventure mode becomes survival.
pub(super) fn game_mode(number: i32) -> GameMode {
    match number {
        1 => GameMode::Creative,
        3 => GameMode::Spectator,
        _ => GameMode::Survival,
    }
}

/// A UUID of four numbers, as a player's file is named.
pub(super) fn uuid_text(value: &Value) -> Option<String> {
    let Value::IntArray(numbers) = value else { return value.as_str().map(str::to_owned) };
    let &[a, b, c, d] = &numbers[..] else { return None };
    let digits = format!("{a:08x}{b:08x}{c:08x}{d:08x}");
    Some([0..8, 8..12, 12..16, 16..20, 20..32].map(|part| &digits[part]).join("-"))
}

/// The files are listed and read anew each time, since a server goes on writing them.
pub(super) struct PlayerFiles {
    tree: Arc<FileTree>,
    root: PathBuf,
}

#[derive(Deserialize)]
struct CachedUser {
    name: String,
    uuid: String,
}

impl PlayerFiles {
    pub fn new(tree: Arc<FileTree>, root: PathBuf) -> Self {
        Self { tree, root }
    }

    pub fn count(&self) -> usize {
        self.files().len()
    }

    /// The player with the UUID `id` or, with none, the only player that there is.
    pub fn owner(&self, id: Option<&str>, faults: &Faults) -> Option<SavedPlayer> {
        let files = self.files();
        let is_owner = |stem: &str| id.map_or(files.len() == 1, |id| id.eq_ignore_ascii_case(stem));
        let (stem, path) = files.iter().find(|(stem, _)| is_owner(stem))?;
        self.read(stem, path, &self.user_names()).inspect_err(|cause| faults.note(format!("{cause:#}"))).ok()
    }

    pub fn named(&self, wanted: &str) -> Result<SavedPlayer> {
        let user_names = self.user_names();
        let mut names = Vec::new();
        for (stem, path) in self.files() {
            let is_file = [Some(&stem), user_names.get(&stem)]
                .into_iter()
                .flatten()
                .any(|name| name.eq_ignore_ascii_case(wanted));
            match self.read(&stem, &path, &user_names) {
                read if is_file => return read,
                Ok(player) if player.name.eq_ignore_ascii_case(wanted) => return Ok(player),
                read => names.extend(read.map(|player| player.name.to_lowercase())),
            }
        }
        Err(unknown_name("player", wanted, names.iter().map(String::as_str)))
    }

    pub fn read_all<'a>(&'a self, faults: &'a Faults) -> impl Iterator<Item = SavedPlayer> + use<'a> {
        let names = self.user_names();
        self.files().into_iter().filter_map(move |(stem, path)| {
            self.read(&stem, &path, &names).inspect_err(|cause| faults.note(format!("{cause:#}"))).ok()
        })
    }

    fn read(&self, stem: &str, path: &Path, user_names: &BTreeMap<String, String>) -> Result<SavedPlayer> {
        let tags =
            read_data_file(&self.tree, path).with_context(|| format!("The player file {stem}.dat is left out"))?;
        let noted = Compound(&tags).compound("bukkit").and_then(|bukkit| bukkit.text("lastKnownName")).ok();
        let name = user_names.get(stem).map(String::as_str).or(noted).unwrap_or(stem).to_owned();
        Ok(SavedPlayer::new(name, tags, None))
    }

    /// Each player's file, with its name less `.dat`.
    fn files(&self) -> Vec<(String, PathBuf)> {
        let files_in = |folder: PathBuf| -> Vec<_> {
            let entries = self.tree.list(&folder).into_iter().filter(|entry| !entry.name.starts_with('.'));
            let stem = |name: &str| {
                Some(name.rsplit_once('.').filter(|(_, end)| end.eq_ignore_ascii_case("dat"))?.0.to_owned())
            };
            entries.filter_map(|entry| Some((stem(&entry.name)?, entry.path))).collect()
        };
        let mut all = FOLDERS.iter().filter_map(|folder| self.tree.find(&self.root, folder)).map(files_in);
        all.find(|files| !files.is_empty()).unwrap_or_default()
    }

    /// The names by UUID, from the `usercache.json` of a server or of the game's own folder.
    fn user_names(&self) -> BTreeMap<String, String> {
        let read = |folder: &Path| {
            let bytes = self.tree.read(&folder.join("usercache.json"), MAX_USER_CACHE_BYTES).ok()?;
            serde_json::from_str::<Vec<CachedUser>>(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}')).ok()
        };
        let users = self.root.ancestors().take(3).find_map(read).unwrap_or_default();
        users.into_iter().map(|user| (user.uuid.to_ascii_lowercase(), user.name)).collect()
    }
}
