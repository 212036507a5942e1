//! A second of play with one system at its usual size, and at ten times that.

use divan::Bencher;
use glam::DVec3;
use tuxel::content::ItemStack;
use tuxel::sim::{Cart, EntityKind, Mob, Player, Shooter, TimeOfDay, Vitals};
use tuxel::space::DimensionId::Overworld;
use tuxel::space::{BlockPos, Face, Region};
use tuxel::timing::TICKS_PER_SECOND;
use tuxel::world::{BlockEntity, Hanging, KeptEntity, Sign};

use crate::scene::{GROUND, Scene, at, item, state};

/// Places on the ground around the origin but not at it, in rows that are `spacing` blocks apart.
fn places(count: i32, spacing: i32) -> impl Iterator<Item = BlockPos> {
    let side = (count + 1).isqrt() + 1;
    let all =
        (0..).map(move |index| at((index % side - side / 2) * spacing, GROUND, (index / side - side / 2) * spacing));
    all.filter(|pos| (pos.x, pos.z) != (0, 0)).take(count as usize)
}

fn scene_with(count: i32, spacing: i32, add: &dyn Fn(&mut Scene, BlockPos)) -> Scene {
    let mut scene = Scene::flat();
    for pos in places(count, spacing) {
        add(&mut scene, pos);
    }
    scene
}

fn summon(scene: &mut Scene, kind: &str, feet: BlockPos) {
    let mob = Mob { health: u16::MAX / 2, ..Mob::new(scene.sim.content().saved_species(kind).unwrap()) };
    scene.sim.spawn(Overworld, feet.floor_center(), mob.into());
}

fn drop_axe(scene: &mut Scene, pos: BlockPos) {
    let stack = ItemStack::new(item("iron_axe"), 1);
    scene.sim.spawn(Overworld, pos.center(), EntityKind::Item { stack, persistent: true });
}

/// A sample is ten seconds, which is the longest round of any system. `each_second` keeps the system busy. The player
/// aims once a tick, as for a frame.
fn measure_with(bencher: Bencher, mut scene: Scene, each_second: &dyn Fn(&mut Scene)) {
    let mut second = || {
        each_second(&mut scene);
        for _ in 0..TICKS_PER_SECOND {
            scene.player_mut().vitals = Vitals::default();
            scene.sim.tick();
            divan::black_box(scene.player().aimed_entity(&scene.sim.dimensions.overworld));
        }
        scene.sim.take_events()
    };
    for _ in 0..3 {
        second();
    }
    bencher.bench_local(second);
}

fn measure(bencher: Bencher, scene: Scene) {
    measure_with(bencher, scene, &|_| {});
}

#[divan::bench_group(sample_count = 3, sample_size = 10)]
mod second {
    use super::*;

    #[divan::bench]
    fn baseline(bencher: Bencher) {
        measure(bencher, Scene::flat());
    }

    #[divan::bench(args = [40, 400])]
    fn animals(bencher: Bencher, count: i32) {
        measure(bencher, scene_with(count, 2, &|scene, pos| summon(scene, "cow", pos)));
    }

    #[divan::bench(args = [20, 200])]
    fn monsters(bencher: Bencher, count: i32) {
        let kinds = ["zombie", "skeleton"];
        let mut scene = scene_with(count, 1, &|scene, pos| summon(scene, kinds[(pos.x & 1) as usize], pos));
        scene.sim.sky.time = TimeOfDay::Night.ticks();
        measure(bencher, scene);
    }

    /// One village, in which half the villagers find no bed and go on looking.
    #[divan::bench(args = [24, 240])]
    fn villagers(bencher: Bencher, count: i32) {
        let mut scene = scene_with(count, 5, &add_villager);
        scene.set(at(2, GROUND, 2), "bell");
        measure(bencher, scene);
    }

    /// Villages of twelve, far apart, each with a player in it.
    #[divan::bench(args = [1, 10])]
    fn villages(bencher: Bencher, count: i32) {
        let mut scene = Scene::flat();
        for z in (0..count).map(|index| index * 200) {
            if z > 0 {
                scene.id = scene.sim.add_player(Player::new(format!("player{z}"), &scene.sim));
            }
            scene.teleport(0.5, GROUND.into(), z.into());
            scene.set(at(2, GROUND, z + 2), "bell");
            for pos in places(12, 5) {
                add_villager(&mut scene, pos.offset(0, 0, z));
            }
        }
        measure(bencher, scene);
    }

    fn add_villager(scene: &mut Scene, feet: BlockPos) {
        summon(scene, "villager", feet);
        if (feet.x + feet.z) % 2 == 0 {
            let bed = [(0, "red_bed[part=head,facing=north]"), (1, "red_bed[part=foot,facing=north]")];
            scene.sim.blocks(Overworld).set_blocks(bed.map(|(z, half)| (feet.offset(1, 0, z), state(half))));
        }
    }

    /// Each hive has one bee more than it has room for.
    #[divan::bench(args = [4, 40])]
    fn beehives(bencher: Bencher, count: i32) {
        let add = |scene: &mut Scene, pos: BlockPos| {
            scene.set(pos, "beehive");
            scene.set(pos.offset(2, 0, 0), "poppy");
            for _ in 0..4 {
                summon(scene, "bee", pos.above());
            }
        };
        measure(bencher, scene_with(count, 6, &add));
    }

    /// Pairs of hoppers that pass items to and fro.
    #[divan::bench(args = [100, 1000])]
    fn hopper_pairs(bencher: Bencher, count: i32) {
        let add = |scene: &mut Scene, pos: BlockPos| {
            scene.stock(pos, "hopper[facing=east]", &[("dirt", 64)]);
            scene.stock(pos.step(Face::East), "hopper[facing=west]", &[("dirt", 64)]);
        };
        measure(bencher, scene_with(count, 3, &add));
    }

    #[divan::bench(args = [50, 500])]
    fn full_hoppers_under_items(bencher: Bencher, count: i32) {
        let add = |scene: &mut Scene, pos: BlockPos| {
            scene.stock(pos, "hopper", &[("dirt", 1); 5]);
            drop_axe(scene, pos.above());
        };
        measure(bencher, scene_with(count, 3, &add));
    }

    #[divan::bench(args = [50, 500])]
    fn plates_under_items(bencher: Bencher, count: i32) {
        let add = |scene: &mut Scene, pos: BlockPos| {
            scene.set(pos, ["oak_pressure_plate", "stone_pressure_plate"][(pos.x & 1) as usize]);
            drop_axe(scene, pos);
        };
        measure(bencher, scene_with(count, 3, &add));
    }

    /// Each moves a block to and fro once a second.
    #[divan::bench(args = [20, 200])]
    fn pistons(bencher: Bencher, count: i32) {
        let add = |scene: &mut Scene, pos: BlockPos| {
            scene.set(pos, "sticky_piston[facing=east]");
            scene.set(pos.step(Face::East), "stone");
            scene.set(pos.step(Face::South), "lever[face=floor]");
        };
        let flip = |scene: &mut Scene| {
            for pos in places(count, 4) {
                scene.sim.blocks(Overworld).operate(pos.step(Face::South)).unwrap();
            }
        };
        measure_with(bencher, scene_with(count, 4, &add), &flip);
    }

    /// Each shuttles on a powered track of its own. Half have a hopper.
    #[divan::bench(args = [10, 100])]
    fn minecarts(bencher: Bencher, count: i32) {
        let add = |scene: &mut Scene, pos: BlockPos| {
            scene.fill(pos.below(), pos.offset(0, -1, 6), "redstone_block");
            scene.fill(pos, pos.offset(0, 0, 6), "stone");
            scene.fill(pos.offset(0, 0, 1), pos.offset(0, 0, 5), "powered_rail");
            let cart = Cart::new(item(["minecart", "hopper_minecart"][(pos.x & 1) as usize]));
            scene.sim.spawn(Overworld, pos.offset(0, 0, 1).floor_center(), cart.into());
        };
        measure(bencher, scene_with(count, 9, &add));
    }

    #[divan::bench(args = [30, 300])]
    fn parked_boats_and_minecarts(bencher: Bencher, count: i32) {
        let add = |scene: &mut Scene, above: BlockPos| {
            let pos = above.below();
            let vehicle = match (pos.x + pos.z).rem_euclid(3) {
                0 => EntityKind::Boat(item("oak_boat")),
                1 => Cart::new(item("chest_minecart")).into(),
                _ => Cart::new(item("hopper_minecart")).into(),
            };
            scene.set(pos, if matches!(vehicle, EntityKind::Boat(_)) { "water" } else { "rail" });
            scene.sim.spawn(Overworld, pos.floor_center(), vehicle);
        };
        measure(bencher, scene_with(count, 2, &add));
    }

    #[divan::bench(args = [50, 500])]
    fn furnaces(bencher: Bencher, count: i32) {
        let add = |scene: &mut Scene, pos: BlockPos| {
            let slots = [Some(ItemStack::new(item("raw_iron"), 64)), Some(ItemStack::new(item("coal"), 64)), None];
            let furnace = tuxel::world::Furnace { slots, ..Default::default() };
            scene.set(pos, "furnace");
            scene.sim.dimensions.overworld.world.set_block_entity(pos, Some(BlockEntity::Furnace(furnace)));
            scene.sim.blocks(Overworld).container_changed(tuxel::sim::ContainerId::Block(pos));
        };
        measure(bencher, scene_with(count, 2, &add));
    }

    /// The field is old enough for its crops to be growing.
    #[divan::bench(args = [1000, 10_000])]
    fn crops(bencher: Bencher, count: i32) {
        let add = |scene: &mut Scene, pos: BlockPos| {
            if pos.x.rem_euclid(8) == 4 {
                scene.set(pos.below(), "water");
            } else {
                scene.set(pos.below(), "farmland[moisture=7]");
                scene.set(pos, "wheat");
            }
        };
        let mut scene = scene_with(count, 1, &add);
        scene.tick(50 * TICKS_PER_SECOND);
        measure(bencher, scene);
    }

    /// So many arrows a second are shot into the air over as many cows.
    #[divan::bench(args = [20, 200])]
    fn arrows(bencher: Bencher, count: i32) {
        let shoot = |scene: &mut Scene| {
            for pos in places(count, 3) {
                let arrow = EntityKind::Arrow { damage: 1, shooter: Shooter::Dispenser, item: None };
                scene.sim.spawn(Overworld, pos.offset(1, 3, 0).center(), arrow).body.velocity = DVec3::Y * 6.0;
            }
        };
        measure_with(bencher, scene_with(count, 3, &|scene, pos| summon(scene, "cow", pos)), &shoot);
    }

    /// So many explosions a second, on obsidian, among a hundred times as many lying items.
    #[divan::bench(args = [4, 40])]
    fn tnt(bencher: Bencher, count: i32) {
        let mut scene = Scene::flat();
        scene.fill(at(-60, 1, -60), at(60, GROUND - 1, 60), "obsidian");
        for pos in places(count * 100, 1) {
            drop_axe(&mut scene, pos);
        }
        scene.player_mut().set_mode(tuxel::sim::GameMode::Spectator);
        let prime = |scene: &mut Scene| {
            for pos in places(count, 10) {
                scene.sim.spawn(Overworld, pos.floor_center(), EntityKind::Tnt { state: state("tnt"), fuse: 10 });
            }
        };
        measure_with(bencher, scene, &prime);
    }

    #[divan::bench(args = [10, 100])]
    fn portals(bencher: Bencher, count: i32) {
        let add = |scene: &mut Scene, pos: BlockPos| {
            let sheet = Region::between(pos.offset(1, 1, 0), pos.offset(2, 3, 0)).blocks();
            scene.fill(pos, pos.offset(3, 4, 0), "obsidian");
            scene.sim.blocks(Overworld).set_blocks(sheet.map(|pos| (pos, state("nether_portal[axis=x]"))));
        };
        measure(bencher, scene_with(count, 6, &add));
    }

    #[divan::bench(args = [10, 100])]
    fn spawners(bencher: Bencher, count: i32) {
        let add = |scene: &mut Scene, pos: BlockPos| {
            scene.set(pos, "spawner");
            scene.sim.dimensions.overworld.world.set_block_entity(pos, Some(BlockEntity::Spawner("cow".to_owned())));
        };
        measure(bencher, scene_with(count, 2, &add));
    }

    #[divan::bench(args = [100, 1000])]
    fn daylight_detectors(bencher: Bencher, count: i32) {
        measure(bencher, scene_with(count, 2, &|scene, pos| scene.set(pos, "daylight_detector")));
    }

    /// So many of each.
    #[divan::bench(args = [200, 2000])]
    fn chests_signs_frames_and_brewing_stands(bencher: Bencher, count: i32) {
        let add = |scene: &mut Scene, pos: BlockPos| {
            let (sign, stand) = (pos.above(), pos.step(Face::East));
            scene.stock(pos, "chest", &[("dirt", 64); 27]);
            scene.set(sign, "oak_sign");
            scene.sim.dimensions.overworld.world.set_block_entity(sign, Some(BlockEntity::Sign(Sign::written("Dirt"))));
            scene.set(stand, "brewing_stand");
            let frame =
                KeptEntity::hung(Hanging { item: item("item_frame"), shown: None, picture: 0 }, Face::South, 0.75);
            scene.sim.spawn(Overworld, pos.center() + DVec3::Z * 0.53, EntityKind::Kept(Box::new(frame)));
        };
        measure(bencher, scene_with(count, 2, &add));
    }
}
