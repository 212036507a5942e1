//! The released world that has every kind of entity, block entity and field of a player.

use glam::DVec3;
use tuxel::content::{Content, ItemStack};
use tuxel::host::{Host, HostMode};
use tuxel::sim::{ChunkEntities, Dig, EntityKind, Mob, Navigation, PathRequest, Player, Shooter, Timers};
use tuxel::space::DimensionId::Overworld;
use tuxel::space::{BlockPos, ColumnPos, GlobalPos, Look};
use tuxel::world::{BlockEntity, CHEST_SLOTS, Furnace};

use crate::support::home::Home;
use crate::support::operator::Operator;

const KEY: &str = "SHA256:sample";

/// A stack of any saved item, even one whose pack is not loaded.
fn stack(name: &str, count: u8, wear: u16) -> ItemStack {
    ItemStack { wear, ..ItemStack::new(Content::builtin().saved_item(name).unwrap(), count) }
}

fn block_entities() -> [(BlockPos, &'static str, BlockEntity); 6] {
    let mut chest = [None; CHEST_SLOTS];
    (chest[0], chest[26]) = (Some(stack("dirt", 64, 0)), Some(stack("lost_gem", 2, 0)));
    let furnace = Furnace {
        slots: [Some(stack("sand", 3, 0)), Some(stack("coal", 1, 0)), None],
        fire: 70,
        full_fire: 90,
        cooked: 20,
        kept: None,
    };
    [
        (BlockPos::new(2, 4, 2), "chest", BlockEntity::holding(&chest)),
        (BlockPos::new(4, 4, 2), "chest", BlockEntity::Loot("dungeon".into())),
        (BlockPos::new(6, 4, 2), "furnace[lit=true]", BlockEntity::Furnace(furnace)),
        (BlockPos::new(8, 4, 2), "oak_sign", BlockEntity::Sign(tuxel::world::Sign::written("Grüß dich"))),
        (BlockPos::new(10, 4, 2), "comparator", BlockEntity::Signal(7)),
        (BlockPos::new(14, 4, 2), "redstone_torch", BlockEntity::Flicker { at: 6, history: 0b1_0001 }),
    ]
}

fn entities() -> Vec<EntityKind> {
    let state = |name| Content::builtin().parse_state(name).unwrap();
    let mob = |name| Mob::new(Content::builtin().saved_species(name).unwrap());
    let request = Some(PathRequest { goal: BlockPos::new(3, 4, 3), is_keen: true });
    let navigation = Navigation { steps: vec![BlockPos::new(7, 4, 8)], pace: 0.5, request, age: 9, stalled: 10 };
    let timers =
        Timers { youth: 1, love: 2, breed_cooldown: 3, hurt: 4, burning: 5, alert: 6, attack_cooldown: 7, idle: 8 };
    vec![
        Mob {
            health: 7,
            persistent: true,
            timers,
            windup: 11,
            facing: Look::new(45.0, 5.0),
            fallen: 1.5,
            navigation,
            ..mob("pig")
        }
        .into(),
        Mob { health: 1, persistent: true, ..mob("lost_beast") }.into(),
        EntityKind::Item { stack: stack("iron_pickaxe", 1, 17), persistent: true },
        EntityKind::FallingBlock(state("gravel")),
        EntityKind::Tnt { state: state("tnt"), fuse: 200 },
        EntityKind::Arrow { damage: 4, shooter: Shooter::Player(None), item: Some(stack("arrow", 1, 0).item) },
        EntityKind::Boat(stack("oak_boat", 1, 0).item),
    ]
}

fn equip(player: &mut Player) {
    player.body.velocity = DVec3::new(0.25, -1.0, 0.0);
    player.inventory.slots[35] = Some(stack("stone_axe", 1, 9));
    (player.inventory.armor[0], player.inventory.selected) = (Some(stack("iron_helmet", 1, 3)), 4);
    (player.vitals.health, player.vitals.food, player.vitals.energy, player.vitals.breath) = (13, 11, 1.5, 400);
    (player.vitals.burning, player.vitals.regen_timer, player.vitals.invulnerable_ticks, player.busy) = (5, 6, 7, 8);
    (player.home, player.grave) =
        (Some(BlockPos::new(-9, 4, 9)), Some(GlobalPos { dimension: Overworld, pos: BlockPos::new(30, 4, 30) }));
    player.dig = Some(Dig {
        pos: BlockPos::new(1, 2, 1),
        state: Content::builtin().parse_state("dirt").unwrap(),
        progress: 0.5,
        insists_on_held: false,
    });
    (player.stats.ticks, player.stats.dug, player.stats.placed) = (3600, 1, 2);
    (player.stats.crafted, player.stats.slain, player.fall_from) = (3, 4, 6.0);
    player.achieved.insert("wood".into());
    player.sneaking = true;
}

fn marker() -> (String, BlockPos) {
    ("Mine".into(), BlockPos::new(-1_000_000_000, 4, 7))
}

/// Before and after each record has been written anew.
#[test]
fn the_sample_world_holds_what_was_put_in_it() {
    let home = Home::sample();
    holds_it_all(&home);
    let mut operator = Operator::of(Host::open(&home.saves(), "w", HostMode::Batch).unwrap());
    operator.host.load(Overworld, [ColumnPos::default()]);
    let (world, pos) = (&mut operator.host.sim.dimensions.overworld.world, BlockPos::new(0, 30, 0));
    for block in ["dirt", "air"] {
        world.set(pos, world.content.parse_state(block).unwrap());
    }
    operator.host.save_now().unwrap();
    drop(operator);
    holds_it_all(&home);
}

fn holds_it_all(home: &Home) {
    assert_eq!(home.run(&["check", "w"]).success(), "w is whole (changed chunks: 2, players: 2)\n");
    let mut operator = Operator::of(Host::open(&home.saves(), "w", HostMode::Batch).unwrap());
    assert_eq!(operator.run("seed; pos; getblock 0 9 0; top 99 99"), "1; 1.5 4 0.25 90 -30; lost_block[size=2]; 3");
    assert!(operator.run("status").ends_with(
        "mode survival; difficulty hard; weather rain; day 1; time 6000; ticks 1234; dimension overworld; level 0"
    ));
    let guest = operator.host.join("guest").unwrap();
    assert!(
        operator.host.roster.is_operator("guest") && operator.host.roster.member("guest").unwrap().key.unwrap() == KEY
    );

    let sim = &operator.host.sim;
    assert!(
        sim.options.keep_inventory && operator.host.markers(Overworld) == [marker()] && sim.player(guest).is_dead()
    );
    let mut equipped = sim.player(operator.player).clone();
    equip(&mut equipped);
    assert_eq!(sim.player(operator.player), &equipped);
    for (pos, block, block_entity) in block_entities() {
        assert_eq!(
            (sim.dimensions.overworld.world.get(pos), sim.dimensions.overworld.world.block_entity(pos)),
            (sim.content().parse_state(block).unwrap(), Some(&block_entity))
        );
    }
    let ChunkEntities { updates, entities: found } =
        sim.dimensions.overworld.chunk_entities().remove(&ColumnPos::default()).unwrap();
    assert_eq!(updates.iter().map(|update| update.pos).collect::<Vec<_>>(), [BlockPos::new(12, 9, 12)]);
    assert!(found.iter().all(|(_, entity)| entity.age == 12 && entity.body.position == DVec3::new(8.5, 10.0, 8.5)));
    assert_eq!(found.into_iter().map(|(_, entity)| entity.kind).collect::<Vec<_>>(), entities());

    let far = "getblock -1000000000 9 1000000000";
    assert_eq!(operator.run(&format!("{far}; redo; top 0 0; undo; undo; {far}")), "oak_log[axis=x]; 20; air");
}
