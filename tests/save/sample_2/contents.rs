//! What the sample holds that no command can set. No field has its default everywhere.

use glam::DVec3;
use tuxel::content::{Content, Effect, ItemData, ItemStack, KeptData, Species, State};
use tuxel::save::{Journal, Member, Members};
use tuxel::sim::*;
use tuxel::space::DimensionId::{End, Nether, Overworld};
use tuxel::space::{BlockPos, ColumnPos, Face, Look, Symmetry};
use tuxel::world::{BlockEntity, Container, Furnace, Hanging, KeptEntity, MovingBlock, Sign, TickPriority};

use super::place;

/// The column that has the entities, the block entities and the updates. It is far from the player.
pub const COLUMN: ColumnPos = ColumnPos::new(-40, 70);
pub const ENTITY_POSITION: DVec3 = DVec3::new(-631.5, 10.0, 1128.25);
pub const GUESTS: [&str; 3] = ["ann", "eve", "Kit"];

pub const OPTIONS: Options = Options {
    mode: GameMode::Creative,
    difficulty: Difficulty::Hard,
    keep_inventory: true,
    mob_spawning: false,
    daylight_cycle: false,
    weather_cycle: false,
    fire_spreads: true,
};

pub fn state(text: &str) -> &'static State {
    Content::builtin().saved_state(text).unwrap()
}

fn species(name: &str) -> &'static Species {
    Content::builtin().saved_species(name).unwrap()
}

fn stack(name: &str, count: u8) -> ItemStack {
    ItemStack::new(Content::builtin().saved_item(name).unwrap(), count)
}

fn at(number: i32) -> BlockPos {
    BlockPos::new(number, -number, 2 * number)
}

/// The NBT `{n: NUMBERb}`.
fn kept(number: u8) -> KeptData {
    KeptData { data_version: 3955, nbt: [10, 0, 0, 1, 0, 1, b'n', number, 0].into() }
}

/// A named shulker box with a worn, enchanted sword in it.
fn shulker_box() -> ItemStack {
    let enchantments = vec![(Content::builtin().saved_enchantment("sharpness").unwrap(), 3)];
    let data = ItemData { enchantments, kept: None, caption: String::new(), contents: [].into() };
    let mut contents = vec![None; 27];
    contents[26] = Some(ItemStack { wear: 17, data: Some(data.interned()), ..stack("iron_sword", 1) });
    let data = ItemData {
        enchantments: Vec::new(),
        kept: Some(kept(1)),
        caption: "\"Kit\"".into(),
        contents: contents.into(),
    };
    ItemStack { data: Some(data.interned()), ..stack("shulker_box", 1) }
}

pub fn block_entities() -> Vec<(BlockPos, &'static State, BlockEntity)> {
    let container = Container {
        slots: [Some(shulker_box()), None, None, None, Some(stack("lost_gem", 2))].into(),
        kept: Some(kept(2)),
        kept_of_item: Some(kept(3)),
        order: Some(4),
        first_wait: 5,
        disabled: 0b110,
        viewers: 1,
    };
    let slots = [Some(stack("sand", 3)), Some(stack("coal", 1)), Some(stack("glass", 64))];
    let sign = Sign { front: vec!["Grüß".into(), "dich".into()], back: vec!["Bye".into()], kept: Some(kept(5)) };
    let moving = MovingBlock { state: state("oak_log[axis=x]"), is_extending: true, is_source: true, steps: 1 };
    let all = [
        ("hopper", BlockEntity::Container(container)),
        ("chest", BlockEntity::Loot("dungeon".into())),
        ("spawner", BlockEntity::Spawner("zombie".into())),
        ("air", BlockEntity::Dormant("villager".into())),
        (
            "furnace[lit=true]",
            BlockEntity::Furnace(Furnace { slots, fire: 70, full_fire: 90, cooked: 20, kept: Some(kept(4)) }),
        ),
        ("oak_sign", BlockEntity::Sign(sign)),
        ("comparator", BlockEntity::Signal(7)),
        ("redstone_torch", BlockEntity::Flicker { at: 6, history: 0b1_0001 }),
        ("moving_piston", BlockEntity::Moving(moving)),
        ("white_banner", BlockEntity::Kept(kept(6))),
        (
            "jukebox",
            BlockEntity::KeptWithItems { kept: kept(7), strength: 9, held: [stack("music_disc_cat", 1)].into() },
        ),
        ("oak_leaves", BlockEntity::ExactState),
    ];
    (0..).zip(all).map(|(x, (block, one))| (COLUMN.origin().offset(x, 4, 2), state(block), one)).collect()
}

pub fn updates() -> Vec<ScheduledTick> {
    use TickPriority::*;
    let all = [RepeaterIntoDiode, RepeaterOff, Early, Normal, Extend, Retract, LetGo, Update, BlockEntity, Timer];
    let update = |(number, priority): (i32, _)| ScheduledTick {
        delay: (number + 1).into(),
        priority,
        serial: number as u64,
        pos: COLUMN.origin().offset(number, 3, 5),
        owner: Some(state("stone").block),
    };
    (0..).zip(all).map(update).collect()
}

fn effects() -> ActiveEffects {
    ActiveEffects(vec![ActiveEffect { effect: Effect::Speed, level: 2, ticks: 600 }])
}

fn busy_mob() -> Mob {
    let request = Some(PathRequest { goal: at(1), is_keen: true });
    Mob {
        species: species("villager"),
        health: 7,
        persistent: true,
        timers: Timers {
            youth: 1,
            love: 2,
            breed_cooldown: 3,
            hurt: 4,
            burning: 5,
            alert: 6,
            attack_cooldown: 7,
            idle: 8,
        },
        windup: 11,
        facing: Look::new(45.0, 5.0),
        fallen: 1.5,
        navigation: Navigation { steps: vec![at(2), at(3)], pace: 0.5, request, age: 9, stalled: 10 },
        flight: Some(DVec3::new(1.0, 2.0, 3.0)),
        fight: FightState {
            attack: 1,
            aim: DVec3::new(4.0, 5.0, 6.0),
            dash: DVec3::new(7.0, 8.0, 9.0),
            dash_ticks: 12,
            stunned: 13,
            stared_at: 14,
            foe: Some(EntityId(15)),
            grudge: Some("eve".into()),
        },
        effects: effects(),
        home: Some(at(4)),
        village: Some(at(5)),
        regrowth: 16,
        taming: Taming { owner: Some("ann".into()), treats: 17, is_sitting: true, is_saddled: false },
        merchant: Some(Merchant {
            profession: "mason".into(),
            trades_made: 18,
            day: 19,
            sold: std::array::from_fn(|n| n as u8),
        }),
        routine: Routine { workplace: Some(at(6)), bed: Some(at(7)), door: Some(at(8)), is_asleep: true },
        foraging: Foraging { flower: Some(at(9)), has_nectar: true, ticks: 20 },
        dragon: DragonState { phase: DragonPhase::Landing, ticks: 21, passes: 22 },
    }
}

fn item_frame() -> KeptEntity {
    KeptEntity {
        data: kept(8),
        symmetry: Symmetry::new(true, 3),
        kind: "item_frame".into(),
        yaw: 90.0,
        facing: Some(Face::East),
        size: [0.75, 0.5],
        item: Some(stack("apple", 1).item),
        signal: 3,
        is_visible: true,
        hanging: Some(Hanging { item: stack("item_frame", 1).item, shown: Some(stack("apple", 1)), picture: 2 }),
    }
}

pub fn entities() -> Vec<EntityKind> {
    let mob = |name| Mob { health: 1, persistent: true, ..Mob::new(species(name)) };
    let perched = DragonState { phase: DragonPhase::Perched, ticks: 1, passes: 2 };
    let arrow = |shooter| EntityKind::Arrow { damage: 4, shooter, item: Some(stack("arrow", 1).item) };
    let projectile = |payload| {
        EntityKind::Projectile(Box::new(Projectile {
            payload,
            thrower: Some("ann".into()),
            shooter: Some(EntityId(3)),
        }))
    };
    let slots = [None, Some(shulker_box()), None, None, None].into();
    let siege = Some(Siege { wave: 1, strength: 2, seconds_left: 30 });
    vec![
        busy_mob().into(),
        Mob { dragon: perched, ..mob("ender_dragon") }.into(),
        mob("lost_beast").into(),
        EntityKind::Item { stack: shulker_box(), persistent: true },
        EntityKind::FallingBlock(state("gravel")),
        EntityKind::Tnt { state: state("tnt"), fuse: 200 },
        arrow(Shooter::Mob),
        arrow(Shooter::Player(None)),
        arrow(Shooter::Dispenser),
        EntityKind::Boat(stack("oak_boat", 1).item),
        Cart { item: stack("hopper_minecart", 1).item, slots, is_locked: true }.into(),
        EntityKind::Kept(Box::new(item_frame())),
        projectile(Payload::Item(stack("ender_pearl", 1).item)),
        projectile(Payload::Missile(species("ghast"), 0)),
        projectile(Payload::Cloud(species("ender_dragon"), 1)),
        EntityKind::Village(Box::new(Village {
            day: 2,
            vacancies: vec![(species("villager"), at(1))],
            siege_day: 5,
            siege,
        })),
    ]
}

/// Each guest is on another way, and they differ in what cannot go together.
pub fn equip(player: &mut Player) {
    let (dimension, arrival) = match player.name.as_str() {
        "ann" => (Nether, Arrival::Portal(at(1))),
        "eve" => (End, Arrival::Landing(at(2))),
        _ => (Overworld, Arrival::Home),
    };
    player.dimension = dimension;
    player.travel = Travel {
        in_portal: 3,
        has_arrived: true,
        arrival: Some(arrival),
        recall: 4,
        last_ground: Some(at(3)),
        last_portal: Some(at(4)),
    };
    player.vehicle = (dimension == Nether).then(|| stack("minecart", 1).item);
    let saddled = Taming { is_saddled: true, ..Taming::default() };
    player.mount =
        (dimension == End).then(|| Box::new(Mob { health: 9, taming: saddled, ..Mob::new(species("horse")) }));
    player.mode = if dimension == Nether { GameMode::Survival } else { GameMode::Creative };
    player.flying = dimension == End;
    player.sleeping = dimension == Overworld;
    player.sneaking = dimension == Nether;
    player.sprinting = dimension != Nether;

    player.body.velocity = DVec3::new(0.25, -1.0, 0.0);
    player.inventory.slots[35] = Some(shulker_box());
    player.inventory.armor[0] = Some(ItemStack { wear: 3, ..stack("iron_helmet", 1) });
    player.inventory.selected = 4;
    player.experience = Experience(1395);
    player.effects = effects();
    player.combat = CombatState { shield_cooldown: 5, lessons: vec![("creeper".into(), 2)] };
    let grapple = Some(Grapple { anchor: DVec3::new(1.5, 2.5, 3.5), ticks: 6 });
    player.soaring = Soaring { grapple, is_gliding: true, has_jumped_again: true, was_jumping: true };
    player.line = Some(FishingLine { water: at(5), ticks: 7 });
    player.eye_trail = Some(EyeTrail { from: DVec3::new(4.5, 5.5, 6.5), stronghold: at(6), age: 8 });
    player.vitals =
        Vitals { health: 13, food: 11, energy: 1.5, breath: 400, burning: 5, regen_timer: 6, invulnerable_ticks: 7 };
    player.dig = Some(Dig { pos: at(7), state: state("dirt"), progress: 0.5, insists_on_held: false });
    player.busy = 9;
    player.fall_from = 6.0;
    player.home = Some(at(8));
    player.grave = Some(place(End, 30, 4, 30));
    player.killed_by = Some("a creeper".into());
    player.stats = PlayerStats { ticks: 3600, dug: 1, placed: 2, crafted: 3, slain: 4 };
    player.achieved = ["wood".to_owned()].into();
    player.followed = Some("iron".into());
    player.has_seen_ending = true;
}

pub fn members() -> Members {
    let member = |name: &str| Member { name: name.into(), ..Member::default() };
    Members(vec![
        Member { key: Some("SHA256:ann".into()), is_operator: true, ..member("ann") },
        Member { key: Some("SHA256:eve".into()), is_banned: true, ..member("eve") },
        Member {
            password: Some("$argon2id$v=19$m=8,t=1,p=1$c2FsdHNhbHQ$AAAAAAAAAAAAAAAAAAAAAA".into()),
            ..member("Kit")
        },
        Member { is_locked: true, ..member("lost") },
    ])
}

pub fn journal() -> Journal {
    Journal { used_hints: ["dig".to_owned()].into(), landmarks: vec![("Fortress".into(), place(Nether, -100, 60, 7))] }
}

pub fn portals() -> Portals {
    Portals { known: vec![place(Overworld, 80, 4, 8), place(Nether, 10, 70, 1)], is_exit_due: true }
}
