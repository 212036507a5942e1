//! What is particular to some of the later hostiles, and where they come from.

use std::collections::BTreeSet;

use tuxel::content::Content;
use tuxel::sim::{Difficulty, EntityKind, GameMode, Mob, MobEvent, PlayerAction, TimeOfDay};
use tuxel::space::DimensionId::{End, Nether, Overworld};
use tuxel::world::BlockEntity;
use tuxel::worldgen::{Generator, Terrain};

use crate::mobs::keyboard::Key;
use crate::mobs::zoo::{SECOND, species};
use crate::support::journey::Traveller;
use crate::support::scene::{GROUND, Scene, at};

#[test]
fn a_slime_splits_once() {
    let mut scene = Scene::night();
    let slime = scene.summon("slime", 0, -9);
    scene.sim.kill(slime);
    assert_eq!((scene.count("small_slime"), scene.yielded("slime_ball")), (3, 1));
    for id in scene.entity_ids() {
        scene.sim.kill(id);
    }
    assert_eq!(scene.mobs().count(), 0);
}

#[test]
fn an_enderman_attacks_only_someone_who_goes_on_staring() {
    for (turning_ticks, is_attacked) in [(0, true), (15, false)] {
        let mut scene = Scene::night();
        let enderman = scene.summon("enderman", 0, -12);
        scene.tick(SECOND);
        assert!(scene.mob(enderman).fight.stared_at > 0);
        (0..turning_ticks).for_each(|_| scene.press(Key::Turn(1.0)));
        scene.mob_mut(enderman).timers.idle = u16::MAX;
        assert_eq!(scene.until(7, Scene::is_hurt).is_some(), is_attacked);
    }
}

#[test]
fn an_enderman_dodges_an_arrow_and_cannot_follow_under_a_low_roof() {
    let mut scene = Scene::night();
    scene.fill(at(-3, GROUND + 2, -3), at(3, GROUND + 2, 3), "stone");
    let enderman = scene.summon("enderman", 0, -9);
    scene.hold("arrow", 1);
    scene.hold("bow", 1);
    scene.action(PlayerAction::Place);
    assert_eq!(scene.until(9, Scene::is_hurt), None);
    assert!(scene.mob(enderman).is_enemy() && scene.mob(enderman).health == species("enderman").health);
}

#[test]
fn piglins_keep_the_peace_until_one_is_struck() {
    let mut scene = Scene::night();
    let [struck, other] = [(0, -2), (5, -2)].map(|(x, z)| scene.summon("zombified_piglin", x, z));
    scene.mob_mut(struck).timers.idle = u16::MAX;
    assert_eq!(scene.until(3, Scene::is_hurt), None);
    scene.face(struck);
    scene.action(PlayerAction::Dig);
    assert!(scene.mob(other).is_enemy() && scene.until(5, Scene::is_hurt).is_some());
}

#[test]
fn a_fireball_that_is_struck_back_slays_its_ghast_and_breaks_no_block() {
    let mut scene = Scene::night();
    scene.hold("wooden_sword", 1);
    let ghast = scene.summon_at("ghast", at(0, GROUND + 3, -16).center());
    for _ in 0..8 * SECOND {
        scene.press(Key::Strike);
    }
    assert!(!scene.has(ghast) && !scene.is_hurt() && scene.carried("ghast_tear") == 1);

    scene.summon_at("ghast", at(0, GROUND + 3, -16).center());
    scene.until(8, Scene::is_hurt).unwrap();
    assert!(
        (-3..=3)
            .all(|z| scene.name_at(at(0, GROUND - 1, z)) == "grass_block" && scene.name_at(at(0, GROUND, z)) == "air")
    );
}

#[test]
fn a_shell_turns_blows_until_it_opens() {
    let mut scene = Scene::night();
    scene.hold("diamond_sword", 1);
    let shulker = scene.summon("shulker", 0, -2);
    scene.mob_mut(shulker).timers.attack_cooldown = 40;
    scene.action(PlayerAction::Dig);
    assert!(scene.mob(shulker).health == 19 && scene.has_seen(MobEvent::Glanced(scene.id, species("shulker"))));
    scene.tick(SECOND);
    scene.action(PlayerAction::Dig);
    assert!(scene.mob(shulker).health < 14 && scene.distance(shulker) == 2.0);
}

#[test]
fn a_guardian_has_a_bar_and_goes_home_to_heal() {
    let mut scene = Scene::night();
    let mummy = scene.summon("mummy", 0, -10);
    scene.mob_mut(mummy).health = 140;
    scene.tick(8 * SECOND);
    let bar = scene.sim.dimensions.overworld.boss_near(scene.position()).unwrap();
    assert_eq!((bar.label.as_str(), bar.share_of_health), ("Mummy", 0.5));
    scene.teleport(0.5, 4.0, 30.5);
    scene.tick(25 * SECOND);
    assert!(scene.sim.dimensions.overworld.boss_near(scene.position()).is_none());
    assert!(scene.mob(mummy).health > 150 && scene.place_of(mummy).z < -7.0);
}

fn with_spawner(kind: &str, z: i32) -> Scene {
    let mut scene = Scene::night();
    scene.player_mut().set_mode(GameMode::Creative);
    scene.set(at(0, GROUND, z), "spawner");
    scene
        .sim
        .dimensions
        .overworld
        .world
        .set_block_entity(at(0, GROUND, z), Some(BlockEntity::Spawner(kind.to_owned())));
    scene
}

#[test]
fn a_spawner_works_near_a_player_until_it_is_lit() {
    let after_45_seconds = |z, is_lit| {
        let mut scene = with_spawner("zombie", z);
        if is_lit {
            scene.set(at(1, GROUND, z), "torch");
        }
        scene.tick(45 * SECOND);
        scene.count("zombie")
    };
    assert!((3..=4).contains(&after_45_seconds(-6, false)));
    assert_eq!([after_45_seconds(-20, false), after_45_seconds(-6, true)], [0, 0]);
}

#[test]
fn on_peaceful_what_the_journey_needs_is_there_and_harmless() {
    let mut scene = with_spawner("blaze", -6);
    scene.player_mut().set_mode(GameMode::Survival);
    scene.sim.options.difficulty = Difficulty::Peaceful;
    let kinds = ["ender_dragon", "end_crystal", "crypt_lord", "shulker", "enderman", "hoglin"];
    let mobs = kinds.map(|name| scene.summon(name, 0, -4));
    assert_eq!(scene.until(40, Scene::is_hurt), None);
    assert_eq!(mobs.map(|mob| scene.has(mob)), [true, true, true, true, true, false]);
    assert!(scene.count("blaze") > 0);
}

#[test]
fn every_kind_spawns_naturally_or_is_placed() {
    let placed = Content::builtin()
        .species()
        .iter()
        .filter(|species| species.spawning.is_empty())
        .map(|species| species.name.as_str());
    let expected = "broodmother crypt_lord end_crystal ender_dragon iron_golem mummy shulker small_magma_cube small_slime villager wither_knight";
    assert_eq!(BTreeSet::from_iter(placed), BTreeSet::from_iter(expected.split(' ')));
}

#[test]
fn the_nether_has_its_own_hostiles_while_another_player_has_the_overworld_s() {
    let mut traveller = Traveller::new(1, Terrain::Flat);
    let other = traveller.host.join("other").unwrap();
    let sim = &mut traveller.host.sim;
    (sim.options.mob_spawning, sim.sky.day, sim.sky.time) = (true, 2, TimeOfDay::Night.ticks());
    for id in [traveller.id, other] {
        traveller.host.sim.player_mut(id).set_mode(GameMode::Creative);
    }
    traveller.player_mut().flying = true;
    traveller.put(Nether, at(0, 50, 0));
    let mut kinds = [BTreeSet::new(), BTreeSet::new()];
    for _ in 0..8 {
        traveller.tick(20 * SECOND);
        for (kinds, dimension) in kinds.iter_mut().zip([Overworld, Nether]) {
            let entities = std::mem::take(&mut traveller.host.sim.dimensions[dimension].entities);
            kinds.extend(entities.values().filter_map(|entity| Some(entity.mob()?.species.name.as_str())));
        }
    }
    assert!(kinds[0].contains("zombie") && kinds[1].len() >= 2, "{kinds:?}");
    assert!(kinds[0].intersection(&kinds[1]).all(|kind| ["enderman", "skeleton"].contains(kind)), "{kinds:?}");
}

#[test]
fn the_void_takes_all_but_a_player_s_own_items() {
    let mut traveller = Traveller::new(1, Terrain::Flat);
    traveller.player_mut().set_mode(GameMode::Spectator);
    traveller.put(End, at(200, 40, 0));
    let stack = tuxel::content::ItemStack::new(crate::support::scene::item("bone"), 1);
    for kind in [
        Mob::new(species("chicken")).into(),
        EntityKind::Item { stack, persistent: false },
        EntityKind::Item { stack, persistent: true },
    ] {
        let bottom = traveller.world().heights().bottom();
        traveller.host.sim.spawn(End, at(200, bottom + 2, 0).center(), kind);
    }
    traveller.tick(3 * SECOND);
    let left = traveller.host.sim.dimensions.end.entities.values().filter(|entity| entity.body.position.x > 150.0);
    assert_eq!(Vec::from_iter(left.map(|entity| &entity.kind)), [&EntityKind::Item { stack, persistent: true }]);
}

#[test]
fn the_spawners_of_generated_structures_work() {
    for (dimension, structure) in [(Nether, "fortress"), (Overworld, "stronghold"), (Overworld, "dungeon")] {
        let mut traveller = Traveller::new(1, Terrain::Natural);
        traveller.host.sim.options.mob_spawning = false;
        traveller.player_mut().set_mode(GameMode::Creative);
        traveller.player_mut().flying = true;
        let generator = Generator::of_dimension(dimension, Content::builtin(), 1, Terrain::Natural).unwrap();
        traveller.put(dimension, generator.locate_structure(structure, at(0, 64, 0)).unwrap());
        let (world, mut spawners) = (traveller.world(), Vec::new());
        for pos in traveller.feet().column().square(3) {
            for (y, chunk) in world.column(pos).unwrap().chunks() {
                for (&local, block_entity) in &chunk.block_entities {
                    if let BlockEntity::Spawner(kind) = block_entity {
                        spawners.push((pos.chunk(y).block(local), kind.clone()));
                    }
                }
            }
        }
        assert!(!spawners.is_empty(), "{structure}");
        for (pos, kind) in spawners.into_iter().take(4) {
            traveller.put(dimension, pos.above());
            traveller.host.sim.dimensions[dimension].entities = Default::default();
            traveller.tick(16 * SECOND);
            let mut near = traveller.host.sim.dimensions[dimension]
                .entities
                .values()
                .filter(|entity| entity.body.position.distance(pos.center()) < 14.0);
            assert!(
                near.any(|entity| entity.mob().is_some_and(|mob| mob.species.name == kind)),
                "{kind} at {pos:?} in {structure}"
            );
        }
    }
}
