//! Kills of the game while the player changes dimension: every item, vehicle and mount is in the save exactly once.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use rustix::process::Signal;
use tuxel::host::{Host, HostMode};
use tuxel::save::RecordKey;
use tuxel::sim::{EntityKind, Mob, PORTAL_TICKS, Player};
use tuxel::space::DimensionId::{self, End, Nether, Overworld};

use super::{Phase, SOAK_KILLS, Trial, kill_at_random};
use crate::save::playing::play;
use crate::support::home::Home;
use crate::support::operator::Operator;
use crate::support::scene::item;

const BEFORE: Phase = Phase::during("with the player saved before leaving");
const BETWEEN: Phase = Phase::during("with the player saved in a portal, waiting for the land");
const THROWING: Phase = Phase::during("with the player saved just after a command had moved them");
const ARRIVED: Phase = Phase::after("with the player saved after the journey");

/// The player has this many diamonds, and throws them one by one after a journey by command.
const DIAMONDS: u32 = 12;
/// How often the game is told to save.
const SAVE_PERIOD: Duration = Duration::from_millis(2);

/// A nether portal at x 8, an end portal at x -8, and a room in the Nether in which a minecart stands.
const SCENE: &str = "difficulty peaceful; gamerule doMobSpawning false; give diamond 12; give iron_pickaxe; \
    fill 7 3 0 10 7 0 obsidian; fill 8 4 0 9 6 0 nether_portal[axis=x]; setblock -8 4 0 end_portal; \
    execute in the_nether run fill 196 60 196 220 66 220 stone hollow; \
    execute in the_nether run summon chest_minecart 202 61 202";

/// The count of each item, vehicle and kind of mob that is the player's, wherever it is.
type Census = BTreeMap<String, u32>;

struct Journey {
    start: Home,
    /// What is typed to set off.
    keys: String,
    goal: DimensionId,
    census: Census,
}

impl Journey {
    fn new(goal: DimensionId, keys: String, seat: fn(&mut Player)) -> Self {
        let start = Home::flat();
        start.exec(SCENE);
        let mut operator = Operator::of(Host::open(&start.saves(), "w", HostMode::Batch).unwrap());
        seat(operator.host.sim.player_mut(operator.player));
        operator.host.save_now().unwrap();
        drop(operator);
        let (_, census) = examine(&start);
        assert_eq!((census.len(), census["diamond"]), (4, DIAMONDS), "{census:?}");
        Self { start, keys, goal, census }
    }

    fn kill(&self, delay: Duration) -> Phase {
        let home = Home::copy_of(&self.start.path("saves/w"));
        let mut game = play(&home);
        game.send(&self.keys);
        let end = Instant::now() + delay;
        while let Some(left) = end.checked_duration_since(Instant::now()) {
            game.send(if self.is_by_portal() { "\x13" } else { "q\x13" });
            game.run_for(left.min(SAVE_PERIOD));
        }
        game.signal(Signal::KILL);
        drop(game);

        home.assert_whole();
        let (player, census) = examine(&home);
        assert_eq!(census, self.census, "the player was saved in {}", player.dimension);
        if player.dimension == Overworld {
            return BEFORE;
        }
        assert_eq!(player.dimension, self.goal);
        if player.travel.arrival.is_none() {
            let has_all = player.inventory.stacks().any(|stack| u32::from(stack.count) > DIAMONDS - 4);
            return if has_all && !self.is_by_portal() { THROWING } else { ARRIVED };
        }
        home.exec("tick 2");
        let (player, census) = examine(&home);
        assert_eq!((player.dimension, player.travel.arrival, &census), (self.goal, None, &self.census));
        BETWEEN
    }

    fn is_by_portal(&self) -> bool {
        !self.keys.starts_with("/execute")
    }
}

/// Reads the player, and counts what they have and what is in every column of the save.
fn examine(home: &Home) -> (Player, Census) {
    let Operator { host, player, .. } = Operator::of(Host::read_only(&home.saves(), "w").unwrap());
    let player = host.sim.player(player).clone();
    let mut census = Census::new();
    let mut add = |name: &str, count: u8| *census.entry(name.to_owned()).or_default() += u32::from(count);
    for stack in player.inventory.stacks() {
        add(&stack.item.name, stack.count);
    }
    if let Some(vehicle) = player.vehicle {
        add(&vehicle.name, 1);
    }
    if let Some(mount) = &player.mount {
        add(&mount.species.name, 1);
    }
    for (table, name, _) in home.rows() {
        let Some(RecordKey::ChunkEntities(dimension, pos)) = RecordKey::parse(&table, &name) else { continue };
        for (_, entity) in host.chunk_source(dimension).chunk_entities(pos).unwrap().entities {
            match &entity.kind {
                EntityKind::Item { stack, .. } => add(&stack.item.name, stack.count),
                EntityKind::Boat(item) => add(&item.name, 1),
                EntityKind::Cart(cart) => add(&cart.item.name, 1),
                EntityKind::Mob(mob) if mob.taming.is_saddled => add(&mob.species.name, 1),
                _ => {}
            }
        }
    }
    (player, census)
}

fn mount_horse(player: &mut Player) {
    let mut horse = Mob::new(tuxel::content::Content::builtin().saved_species("horse").unwrap());
    horse.taming.is_saddled = true;
    horse.persistent = true;
    player.mount = Some(Box::new(horse));
}

fn survives(kills: usize) {
    let into_nether_portal = format!("/tp 9 4 0.5\r/tick {}\r", PORTAL_TICKS - 1);
    let by_command = "/execute in the_nether run tp 200.5 61 200.5 135 0\r";
    let journeys = [
        Journey::new(Nether, into_nether_portal, |player| player.vehicle = Some(item("oak_boat"))),
        Journey::new(End, "/tp -7.5 4 0.5\r".into(), mount_horse),
        Journey::new(Nether, by_command.into(), |player| player.vehicle = Some(item("minecart"))),
    ];
    let mut trials = journeys.each_ref().map(|journey| Trial::new(100, |delay| journey.kill(delay)));
    kill_at_random(kills, &[BETWEEN, THROWING, ARRIVED], &mut trials);
}

#[test]
fn a_kill_on_the_way_to_another_dimension_neither_loses_nor_doubles_anything() {
    survives(9);
}

#[test]
#[ignore = "takes minutes"]
fn soak_a_thousand_kills_on_the_way_to_another_dimension() {
    survives(SOAK_KILLS);
}
