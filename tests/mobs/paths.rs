use std::collections::BTreeSet;

use tuxel::sim::{GameRng, Path, PathRules};
use tuxel::space::BlockPos;

use crate::mobs::zoo::{SECOND, species};
use crate::support::scene::{GROUND, Scene, at};

/// Seen from above, north first, in a pen. A digit is a pile that high, `f` a fence, `L` lava, `~` water, `c` a cactus,
/// `_` a slab, `Z` a zombie on the hunt, and `@` the player, on a pile as high as the one to their west.
fn is_caught<const N: usize>(rows: [&str; N]) -> bool {
    let mut scene = Scene::night();
    let width = rows[0].len() as i32;
    scene.fill(at(-1, GROUND, -1), at(width, GROUND + 9, N as i32), "stone");
    scene.fill(at(0, GROUND, 0), at(width - 1, GROUND + 9, N as i32 - 1), "air");
    let mut hunter = None;
    for (row, z) in rows.into_iter().zip(0..) {
        let mut height = 0;
        for (symbol, x) in row.chars().zip(0..) {
            height = symbol.to_digit(10).map_or(if symbol == '@' { height } else { 0 }, |digit| digit as i32);
            (0..height).for_each(|up| scene.set(at(x, GROUND + up, z), "stone"));
            match symbol {
                'f' => scene.set(at(x, GROUND, z), "oak_fence"),
                '_' => scene.set(at(x, GROUND, z), "oak_slab"),
                'c' => scene.set(at(x, GROUND, z), "cactus"),
                'L' => scene.set(at(x, GROUND - 1, z), "lava"),
                '~' => scene.fill(at(x, 1, z), at(x, GROUND - 1, z), "water"),
                '@' => scene.teleport(f64::from(x) + 0.5, f64::from(GROUND + height), f64::from(z) + 0.5),
                'Z' => hunter = Some(scene.summon("zombie", x, z)),
                _ => {}
            }
        }
    }
    let zombie = hunter.unwrap();
    scene.mob_mut(zombie).timers.alert = u16::MAX;
    let is_caught = scene.until(40, Scene::is_hurt).is_some();
    assert_eq!(scene.mob(zombie).health, species("zombie").health);
    is_caught
}

#[test]
fn a_zombie_goes_round_walls() {
    assert!(is_caught(["Z.2.....2.@", "..2.222.2..", "..2...2.2..", "..222.2.22.", "......2...."]));
    assert!(!is_caught(["Z.2...@", "..2....", "..2...."]));
}

#[test]
fn it_goes_up_steps_and_down_ledges_but_not_cliffs() {
    assert!(is_caught(["Z._.12344@"]));
    assert!(is_caught(["Z.123....@"]));
    assert!(!is_caught(["Z.12345....@"]));
}

#[test]
fn it_goes_round_fences_lava_and_thorns() {
    assert!(is_caught(["Z..f..L..c..@", "...f..L......", "............."]));
    assert!(!is_caught(["Z..f....@"]));
    assert!(!is_caught(["Z..L....@"]));
}

#[test]
fn it_swims_and_climbs_out() {
    assert!(is_caught(["Z.~~~~....@"]));
}

#[test]
fn it_does_not_squeeze_between_corners() {
    assert!(!is_caught(["Z..2....", "....2..@"]));
}

#[test]
fn a_path_is_found_exactly_where_a_flood_gets_through() {
    let (mut scene, mut rng) = (Scene::flat(), GameRng::new(5, 0));
    let (start, goal, gait) = (at(1, GROUND, 1), at(14, GROUND, 14), PathRules::of(species("zombie"), true));
    let mut outcomes = BTreeSet::new();
    for _ in 0..40 {
        scene.fill(at(0, GROUND, 0), at(15, GROUND + 1, 15), "stone");
        let cells = (1..15).flat_map(|x| (1..15).map(move |z| at(x, GROUND, z)));
        let open: Vec<BlockPos> = cells.filter(|&pos| pos == start || pos == goal || rng.chance(0.7)).collect();
        open.iter().for_each(|&pos| scene.fill(pos, pos.above(), "air"));
        let apart = |a: BlockPos, b: BlockPos| [(a.x - b.x).abs(), (a.z - b.z).abs()];
        let mut flood = vec![start];
        let touches = |flood: &[BlockPos], pos| flood.iter().any(|&wet| matches!(apart(wet, pos), [0, 1] | [1, 0]));
        while let Some(&next) = open.iter().find(|&&pos| !flood.contains(&pos) && touches(&flood, pos)) {
            flood.push(next);
        }
        let mut steps = Path::find(&scene.sim.dimensions.overworld.world, gait, start, goal, 500).steps;
        assert_eq!(steps.first() == Some(&goal), flood.contains(&goal));
        outcomes.insert(flood.contains(&goal));
        steps.push(start);
        assert!(
            steps
                .windows(2)
                .all(|pair| flood.contains(&pair[0]) && apart(pair[0], pair[1]).iter().all(|&gap| gap <= 1))
        );
    }
    assert_eq!(outcomes.len(), 2);
}

#[test]
fn hopeless_searches_take_turns_and_none_starves() {
    let mut scene = Scene::night();
    scene.ring(0, 0, 2, 3, "stone");
    let horde: Vec<_> = (0..100).map(|index| scene.summon("zombie", 8 + index % 10, index / 10)).collect();
    horde.iter().for_each(|&zombie| scene.mob_mut(zombie).timers.alert = u16::MAX);
    let on_their_way = |scene: &Scene| scene.mobs().filter(|(_, mob)| !mob.navigation.steps.is_empty()).count();
    scene.until(1, |scene| on_their_way(scene) > 0).unwrap();
    assert_eq!(on_their_way(&scene), 1);
    scene.tick(2 * SECOND);
    assert_eq!(on_their_way(&scene), 100);
}
