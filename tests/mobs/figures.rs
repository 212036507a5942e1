use glam::DVec3;
use tuxel::content::{Content, ItemStack, Species};
use tuxel::render::{Figure, figures};
use tuxel::sim::{Dig, EntityKind, Intent, Player, PlayerId};
use tuxel::space::DimensionId::Overworld;

use crate::mobs::zoo::SECOND;
use crate::support::scene::{GROUND, Scene, at, item, state};

fn seen(scene: &Scene) -> Vec<Figure> {
    figures(&scene.sim, scene.id, 1.0)
}

fn join(scene: &mut Scene, name: &str) -> PlayerId {
    let mut player = Player::new(name.to_owned(), &scene.sim);
    player.teleport(DVec3::new(0.5, 4.0, -6.5), player.look);
    scene.sim.add_player(player)
}

#[test]
fn what_is_at_rest_is_the_same_in_every_frame() {
    let mut scene = Scene::night();
    join(&mut scene, "ann");
    let is_restless = |species: &&Species| {
        ["ender_dragon", "end_crystal", "iron_golem", "villager", "creeper"].contains(&species.name.as_str())
    };
    for (species, index) in Content::builtin().species().iter().filter(|species| !is_restless(species)).zip(0..) {
        scene.summon(&species.name, 45 + index / 12 * 4, index % 12 * 4 - 20);
    }
    scene.sim.spawn(
        Overworld,
        DVec3::new(5.0, 6.0, 5.0),
        EntityKind::Item { stack: ItemStack::new(item("bone"), 2), persistent: false },
    );
    scene.sim.spawn(Overworld, DVec3::new(8.0, 6.0, 5.0), EntityKind::Boat(item("oak_boat")));
    scene.tick(2 * SECOND);
    let first = seen(&scene);
    assert!(first.len() >= scene.mobs().count() + 3);
    for tick in 0..200 {
        scene.tick(1);
        assert!(figures(&scene.sim, scene.id, f64::from(tick % 7) / 7.0) == first);
    }
}

#[test]
fn a_mob_comes_to_rest_after_a_walk() {
    let mut scene = Scene::flat();
    let cow = scene.summon("cow", 0, -8);
    let standing = seen(&scene).remove(0).boxes;
    scene.hold("wheat", 1);
    scene.until(5, |scene| scene.distance(cow) < 6.0).unwrap();
    assert!(seen(&scene)[0].boxes != standing);
    scene.tick(5 * SECOND);
    let rested = seen(&scene);
    scene.tick(17);
    assert!(seen(&scene) == rested);
}

#[test]
fn another_player_is_named_and_shows_what_they_do() {
    let mut scene = Scene::flat();
    assert!(seen(&scene).is_empty());
    let ann = join(&mut scene, "ann");
    scene.tick(5);
    let (idle, mut looks) = (scene.sim.player(ann).clone(), seen(&scene));
    assert_eq!((looks[0].name.as_deref(), looks[0].glyph.0), (Some("ann"), ['@', 'a']));
    let changes: [fn(&mut Player); 6] = [
        |player| player.sneaking = true,
        |player| {
            player.dig = Some(Dig { pos: at(0, 3, -7), state: state("dirt"), progress: 0.0, insists_on_held: false })
        },
        |player| player.vehicle = Some(item("oak_boat")),
        |player| (player.sleeping, player.home) = (true, Some(at(0, GROUND, -8))),
        |player| _ = player.inventory.stow(ItemStack::new(item("iron_sword"), 1)),
        |player| player.inventory.armor[0] = Some(ItemStack::new(item("iron_helmet"), 1)),
    ];
    for change in changes {
        change(scene.sim.player_mut(ann));
        looks.extend(seen(&scene));
        *scene.sim.player_mut(ann) = idle.clone();
    }
    scene.sim.set_intent(ann, Intent { walk: DVec3::X, ..Intent::default() });
    scene.tick(1);
    looks.extend(seen(&scene));
    assert!((0..8).all(|one| (0..one).all(|other| looks[one].boxes != looks[other].boxes)));
}

#[test]
fn each_mob_has_a_glyph_of_its_own() {
    let all = Content::builtin().species();
    assert!(all.iter().all(|one| all.iter().filter(|other| other.glyph == one.glyph).count() == 1));
}
