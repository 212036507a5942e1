//! Digging and placing.

use glam::DVec3;
use tuxel::content::property::{BlockShape, OPEN, SHAPE};
use tuxel::content::{Item, ItemStack};
use tuxel::sim::{Aim, EventKind, GameMode, Intent, PlayerAction, Refusal};
use tuxel::space::{BlockPos, Region};

use crate::support::scene::{GROUND, Scene, at, item, state};

const AHEAD: BlockPos = BlockPos::new(0, GROUND + 1, -2);

/// Taps the key once, and returns the ticks until the block is gone.
fn dig_ahead(scene: &mut Scene, block: &str) -> u32 {
    scene.set(AHEAD, block);
    scene.action(PlayerAction::Dig);
    (1..2000).find(|_| scene.name_at(AHEAD) == "air" || (scene.tick(1), false).1).unwrap()
}

/// On the ground two blocks ahead.
fn place_ahead(scene: &mut Scene, name: &str) -> Option<Refusal> {
    scene.hold(name, 1);
    scene.look_at(DVec3::new(0.5, 4.0, -1.5));
    scene.action(PlayerAction::Place)
}

#[test]
fn one_tap_finishes_a_block_and_collects_its_drop() {
    let mut scene = Scene::flat();
    assert_eq!(dig_ahead(&mut scene, "grass_block"), 45);
    assert_eq!(scene.carried("dirt"), 1);
}

#[test]
fn tools_decide_the_time_and_the_drop() {
    let cases = [
        (None, "stone", 450, None),
        (Some("wooden_pickaxe"), "stone", 68, Some("cobblestone")),
        (Some("diamond_pickaxe"), "stone", 17, Some("cobblestone")),
        (Some("diamond_axe"), "stone", 450, None),
        (Some("stone_pickaxe"), "diamond_ore", 225, None),
        (Some("iron_pickaxe"), "diamond_ore", 45, Some("diamond")),
    ];
    for (tool, block, ticks, drop) in cases {
        let mut scene = Scene::flat();
        tool.into_iter().for_each(|tool| scene.hold(tool, 1));
        assert_eq!(dig_ahead(&mut scene, block), ticks, "{tool:?} {block}");
        let got = scene.player().inventory.stacks().find(|stack| stack.item.tool.is_none());
        assert_eq!(got.map(|stack| stack.item), drop.map(item));
        let warned = scene.events.iter().any(|event| matches!(event, EventKind::Refused(_, Refusal::NeedsTool(..))));
        assert_eq!(warned, drop.is_none());
    }
}

#[test]
fn a_tool_wears_out() {
    let mut scene = Scene::flat();
    scene.hold("wooden_shovel", 1);
    let dug = (1..).find(|_| (dig_ahead(&mut scene, "dirt"), scene.carried("wooden_shovel")).1 == 0);
    assert_eq!(dug, Some(item("wooden_shovel").durability));
}

#[test]
fn bedrock_stays_even_in_creative() {
    let mut scene = Scene::flat();
    scene.player_mut().set_mode(GameMode::Creative);
    scene.look(0.0, -90.0);
    scene.act(300, Intent { digging: true, ..Intent::default() });
    assert_eq!(scene.position().y, 1.0);
    assert_eq!(scene.action(PlayerAction::Dig), Some(Refusal::Unbreakable(state("bedrock").block)));
}

#[test]
fn a_drop_that_does_not_fit_lies_on_the_ground() {
    let mut scene = Scene::flat();
    scene.hold("stone", 36 * 64);
    dig_ahead(&mut scene, "dirt");
    scene.tick(60);
    assert_eq!((scene.carried("dirt"), scene.sim.dimensions.overworld.entities.len()), (0, 1));
    assert!(scene.events.contains(&EventKind::Refused(scene.id, Refusal::InventoryFull)));
    scene.player_mut().inventory.slots[20] = None;
    scene.tick(1);
    assert_eq!((scene.carried("dirt"), scene.sim.dimensions.overworld.entities.len()), (1, 0));
}

#[test]
fn holding_the_key_while_walking_makes_a_tunnel_two_high() {
    let mut scene = Scene::flat();
    scene.fill(at(-2, GROUND, -30), at(2, 9, -2), "dirt");
    scene.hold("iron_shovel", 1);
    scene.act(600, Intent { digging: true, walk: DVec3::NEG_Z, ..Intent::default() });
    assert!(scene.position().z < -12.0 && scene.position().y == 4.0, "{}", scene.position());
    for z in -12..=-2 {
        let column: Vec<_> = (3..7).map(|y| scene.sim.dimensions.overworld.world.get(at(0, y, z)).is_air()).collect();
        assert_eq!(column, [false, true, true, false]);
    }
}

#[test]
fn looking_up_or_down_meanwhile_makes_stairs_that_can_be_walked_back() {
    for (pitch, rise) in [(-40.0, -1), (40.0, 1)] {
        let mut scene = Scene::flat();
        scene.fill(at(-3, GROUND, -30), at(3, 60, 3), "dirt");
        scene.fill(at(0, 30, 0), at(0, 31, 0), "air");
        scene.teleport(0.69, 30.0, 0.5);
        scene.hold("diamond_shovel", 1);
        scene.look(15.0, pitch);
        scene.act(600, Intent { digging: true, walk: scene.player().look.forward(), ..Intent::default() });
        let steps = -scene.player().body.feet().z;
        assert!(steps >= 8 && scene.carried("dirt") <= 3 * (steps as u32 + 1), "{steps} steps");
        for step in 1..steps {
            let floor = at(0, 29 + rise * step, -step);
            assert_eq!([scene.name_at(floor), scene.name_at(floor.above())], ["dirt", "air"], "step {step}");
        }
        scene.look(180.0, 0.0);
        scene.walk(600);
        assert_eq!((scene.player().body.feet(), scene.player().vitals.health), (at(0, 30, 0), 20));
    }
}

#[test]
fn holding_the_key_on_a_trunk_fells_all_of_it_that_is_within_reach() {
    let mut scene = Scene::flat();
    scene.fill(AHEAD.below(), AHEAD.offset(0, 3, 0), "oak_log");
    scene.act(5 * 181, Intent { digging: true, ..Intent::default() });
    assert_eq!(scene.carried("oak_log"), 5);
}

#[test]
fn looking_down_and_placing_builds_a_pillar() {
    let mut scene = Scene::flat();
    scene.hold("dirt", 5);
    scene.look(0.0, -80.0);
    (0..5).for_each(|_| assert_eq!(scene.action(PlayerAction::Place), None));
    assert_eq!((scene.position().y, scene.carried("dirt")), (9.0, 0));
    assert_eq!(scene.action(PlayerAction::Place), Some(Refusal::EmptyHand));
}

#[test]
fn placing_over_a_gap_builds_a_bridge() {
    let mut scene = Scene::flat();
    scene.set(at(0, 19, 0), "stone");
    scene.teleport(0.5, 20.0, 0.5);
    scene.hold("oak_planks", 64);
    scene.look(0.0, -15.0);
    scene.tick(1);
    for _ in 0..20 {
        scene.action(PlayerAction::Place);
        scene.walk(12);
    }
    assert!(scene.position().z < -12.0 && scene.position().y == 20.0, "{}", scene.position());
}

#[test]
fn a_block_never_goes_inside_a_player() {
    let mut scene = Scene::flat();
    scene.hold("stone", 2);
    scene.set(at(0, GROUND + 1, -1), "stone");
    assert_eq!(scene.action(PlayerAction::Place), Some(Refusal::SomeoneThere));
    scene.set(at(0, GROUND + 2, 0), "stone");
    scene.look(0.0, -90.0);
    assert_eq!(scene.action(PlayerAction::Place), Some(Refusal::SomeoneThere));
    assert_eq!(scene.carried("stone"), 2);
}

#[test]
fn blocks_are_placed_the_right_way_round() {
    let cases = [
        ("oak_stairs", "oak_stairs[facing=north,half=bottom,shape=straight]"),
        ("furnace", "furnace[facing=south,lit=false]"),
        ("oak_slab", "oak_slab[type=bottom]"),
        ("torch", "torch"),
        ("oak_log", "oak_log[axis=y]"),
    ];
    for (name, expected) in cases {
        let mut scene = Scene::flat();
        assert_eq!(place_ahead(&mut scene, name), None);
        assert_eq!(scene.get(AHEAD.below()), expected);
    }
}

#[test]
fn a_second_slab_doubles_the_first() {
    let mut scene = Scene::flat();
    scene.set(AHEAD.below(), "oak_slab");
    scene.hold("oak_slab", 1);
    scene.look_at(AHEAD.below().center());
    scene.action(PlayerAction::Place);
    assert_eq!(scene.get(AHEAD.below()), "oak_slab[type=double]");
}

#[test]
fn a_torch_goes_on_a_wall_and_drops_when_the_wall_goes() {
    let mut scene = Scene::flat();
    scene.set(AHEAD, "stone");
    scene.hold("torch", 1);
    scene.action(PlayerAction::Place);
    assert_eq!(scene.get(at(0, 5, -1)), "wall_torch[facing=south]");
    scene.set(at(1, 5, -1), "stone");
    assert_eq!(scene.name_at(at(0, 5, -1)), "wall_torch");
    scene.set(AHEAD, "air");
    scene.tick(90);
    assert_eq!((scene.name_at(at(0, 5, -1)), scene.carried("torch")), ("air", 1));
}

#[test]
fn a_door_is_placed_opened_and_dug_as_a_whole() {
    let mut scene = Scene::flat();
    place_ahead(&mut scene, "oak_door");
    scene.look(0.0, 0.0);
    scene.walk(60);
    assert!(scene.position().z > -1.0);
    scene.action(PlayerAction::Place);
    assert!([AHEAD, AHEAD.below()].iter().all(|&half| scene.sim.dimensions.overworld.world.get(half).is(OPEN)));
    scene.walk(60);
    assert!(scene.position().z < -3.0);
    scene.sim.acting(scene.id).start_digging(AHEAD).unwrap();
    scene.tick(400);
    assert_eq!(
        (scene.name_at(AHEAD.below()), scene.carried("oak_door"), scene.sim.dimensions.overworld.entities.len()),
        ("air", 1, 0)
    );
}

#[test]
fn fences_join_and_stairs_turn_corners() {
    let mut scene = Scene::flat();
    scene.fill(at(5, GROUND, 5), at(6, GROUND, 5), "oak_fence");
    assert_eq!(scene.get(at(5, GROUND, 5)), "oak_fence[east=true,north=false,south=false,west=false]");
    scene.set(at(9, GROUND, 9), "oak_stairs[facing=north]");
    scene.set(at(9, GROUND, 8), "oak_stairs[facing=west]");
    assert_eq!(scene.sim.dimensions.overworld.world.get(at(9, GROUND, 9)).get(SHAPE), Some(BlockShape::OuterLeft));
}

#[test]
fn from_above_the_aim_names_the_block() {
    let mut scene = Scene::flat();
    let aimed = |pos, action| Intent { aim: Aim::Block(pos), actions: vec![action], ..Intent::default() };
    scene.act(1, aimed(at(0, 3, 0), PlayerAction::Dig));
    scene.tick(100);
    assert_eq!((scene.position().y, scene.carried("dirt")), (3.0, 1));
    scene.act(1, aimed(at(0, 2, 0), PlayerAction::Place));
    assert_eq!((scene.position().y, scene.name_at(at(0, 3, 0))), (4.0, "dirt"));
}

#[test]
fn a_block_says_whether_the_place_key_would_use_it() {
    let mut scene = Scene::flat();
    let content = scene.sim.content();
    // Whether a wire has a use depends on its neighbours.
    let blocks =
        content.blocks().iter().filter(|block| block.name != "redstone_wire").map(|block| block.default_state());
    for block in blocks {
        scene.sim.dimensions.overworld.world.edit(|writer| _ = writer.set(AHEAD, block));
        scene.sim.set_intent(scene.id, Intent { aim: Aim::Block(AHEAD), ..Intent::default() });
        scene.tick(1);
        let is_said = scene.player().would_use_target(&scene.sim.dimensions.overworld.world);
        let is_useless = matches!(scene.sim.acting(scene.id).use_block(AHEAD), Err(Refusal::NothingToUse(_)));
        assert_eq!(is_said, !is_useless, "{block}");
    }
}

#[test]
fn vines_and_dripstone_go_with_the_block_that_their_chain_hangs_from() {
    let chains = [["cave_vines_plant", "cave_vines"], ["pointed_dripstone[vertical_direction=down]"; 2]];
    for [root, tip] in chains {
        let mut scene = Scene::flat();
        for (y, block) in [(9, "stone"), (8, root), (7, tip)] {
            scene.set(at(5, y, 5), block);
        }
        scene.set(at(5, 8, 5), &state(root).with_value_named("berries", "false").unwrap_or(state(root)).to_string());
        assert_eq!(scene.name_at(at(5, 7, 5)), state(tip).block.name);
        scene.set(at(5, 9, 5), "air");
        scene.settle();
        assert_eq!([8, 7].map(|y| scene.name_at(at(5, y, 5))), ["air"; 2], "{root}");
    }
}

#[test]
fn dripstone_and_clusters_point_away_from_what_they_are_placed_on() {
    for (name, pointing) in [("pointed_dripstone", "vertical_direction"), ("amethyst_cluster", "facing")] {
        let mut scene = Scene::flat();
        assert_eq!(place_ahead(&mut scene, name), None);
        assert_eq!(state(&scene.get(at(0, GROUND, -2))).value_named(pointing), Some("up"));
        scene.set(at(0, GROUND + 3, -2), "stone");
        scene.hold(name, 1);
        scene.look_at(DVec3::new(0.5, f64::from(GROUND + 3), -1.5));
        assert_eq!(scene.action(PlayerAction::Place), None);
        assert_eq!(state(&scene.get(at(0, GROUND + 2, -2))).value_named(pointing), Some("down"));
    }
}

#[test]
fn the_bottom_of_a_void_world_can_be_built_on() {
    let mut scene = Scene::new(0, tuxel::worldgen::Terrain::Void);
    scene.teleport(5.5, -64.0, 5.5);
    scene.tick(5);
    scene.hold("stone", 1);
    scene.look_at(at(5, -64, 3).floor_center());
    assert_eq!(scene.action(PlayerAction::Place), None);
    assert_eq!(scene.name_at(at(5, -64, 3)), "stone");
}

#[test]
fn every_item_of_a_block_can_be_placed_somewhere_and_stays() {
    let mut scene = Scene::flat();
    scene.player_mut().mode = GameMode::Creative;
    let (content, place) = (scene.sim.content(), at(0, GROUND, -3));
    // What is under the place and in it, and the point that is aimed at: the floor, a wall or the ceiling.
    let (floor, wall, ceiling) = (DVec3::new(0.5, 0.0, 0.5), DVec3::new(0.5, 0.5, 0.0), DVec3::new(0.5, 2.0, 0.5));
    let settings = [
        ("grass_block", "air", floor),
        ("stone", "air", wall),
        ("stone", "air", ceiling),
        ("farmland[moisture=7]", "air", floor),
        ("sand", "air", floor),
        ("sand", "water", floor),
        ("water", "air", floor),
    ];
    let mut stays = |item: &'static Item, (under, within, aim): (&str, &str, DVec3)| {
        scene.sim.dimensions.overworld.world.edit(|writer| {
            for pos in Region::between(place.offset(-1, 0, -1), place.offset(1, 2, 1)).blocks() {
                let is_firm = aim == wall && pos.z < place.z || aim == ceiling && pos.y == GROUND + 2;
                writer.set(pos, state(if is_firm { "stone" } else { "air" }));
            }
            writer.set(place.below(), state(under));
            writer.set(place, state(within));
            writer.set(place.above(), state(within));
        });
        scene.player_mut().inventory.slots[0] = Some(ItemStack::new(item, 1));
        scene.look_at(place.corner() + aim);
        scene.action(PlayerAction::Place);
        scene.tick(12);
        let found = scene.sim.dimensions.overworld.world.get(if aim == ceiling { place.above() } else { place });
        found.block.item() == Some(item) || Some(found.block) == item.places
    };
    let items = content.items().iter().filter(|item| item.places.is_some());
    let refused = items.filter(|item| !settings.into_iter().any(|setting| stays(item, setting)));
    assert_eq!(refused.map(|item| item.name.as_str()).collect::<Vec<_>>(), [""; 0]);
}
