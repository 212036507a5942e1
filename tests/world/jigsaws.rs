//! Structures that are put together from pieces.

use std::collections::BTreeSet;

use tuxel::content::{Behaviour, Content};
use tuxel::sim::{ChunkEntities, GameMode, NEEDED_RINGS};
use tuxel::space::{BlockPos, DimensionId, Face, Region};
use tuxel::world::BlockEntity;
use tuxel::worldgen::Terrain;

use crate::support::generated;
use crate::support::scene::Scene;
use crate::world::at_rest::{assert_at_rest, faults};
use crate::world::visit::{Visit, is_at_hand};
use crate::world::{ORIGIN, generator, hash, natural, of_dimension};

/// Each structure with a last room: its guardian, and the loot of its best chest.
const GUARDED: [(&str, &str, &str); 6] = [
    ("dungeon", "crypt_lord", "dungeon_vault"),
    ("mineshaft", "broodmother", "mineshaft_vault"),
    ("desert_pyramid", "mummy", "desert_vault"),
    ("jungle_temple", "mummy", "jungle_vault"),
    ("fortress", "wither_knight", "fortress_vault"),
    ("end_city", "shulker", "end_treasure"),
];

#[test]
fn every_piece_is_used_is_at_rest_and_can_be_walked_to_and_back() {
    let content = Content::builtin();
    let mut unseen: BTreeSet<&str> = BTreeSet::new();
    for structure in content.jigsaw_structures() {
        unseen.extend(content.pieces_of(structure).pieces.iter().map(|piece| piece.name.as_str()));
    }
    for (structure, seed) in content.jigsaw_structures().iter().flat_map(|one| (1..=12).map(move |seed| (one, seed))) {
        if seed > 1 && content.pieces_of(structure).pieces.iter().all(|piece| !unseen.contains(piece.name.as_str())) {
            continue;
        }
        let visit = Visit::to(&structure.name, seed);
        let (reached, pieces) = (visit.walk(), &visit.layout.pieces);
        assert!(pieces.len() >= 8, "{} of seed {seed} has {} pieces", structure.name, pieces.len());
        for (number, placed) in pieces.iter().enumerate() {
            let name = format!("{} of seed {seed}, at {}", placed.piece.name, placed.entrance());
            unseen.remove(placed.piece.name.as_str());
            assert!(reached.contains(&placed.entrance()), "no way into {name}");
            assert!(pieces[..number].iter().all(|other| other.bounds.intersection(placed.bounds).is_none()), "{name}");
            for pos in placed.bounds.blocks().filter(|&pos| visit.world.get(pos).block.name == "chest") {
                assert!(is_at_hand(&reached, pos), "no way to the chest in {name}");
            }
        }
        assert_at_rest(visit.columns.iter().flat_map(|&column| faults(&visit.world, column)).collect());
    }
    assert!(unseen.is_empty(), "{unseen:?}");
}

#[test]
fn the_best_chest_is_in_a_far_room_behind_its_guardian() {
    for ((name, guardian, loot), seed) in GUARDED.into_iter().flat_map(|kind| [(kind, 5), (kind, 6)]) {
        let visit = Visit::to(name, seed);
        let last = visit.layout.pieces.last().unwrap();
        let [chest] = visit.chests(loot)[..] else { panic!("{name} of seed {seed} has not one {loot}") };
        let guard = visit.mobs(guardian).into_iter().find(|&pos| last.bounds.contains(pos)).unwrap();
        let from_door = |pos: BlockPos| (pos - last.entrance()).length_squared();
        assert!(last.bounds.contains(chest) && from_door(guard) < from_door(chest), "{name} of seed {seed}");
        assert!(visit.walk().contains(&guard), "{name} of seed {seed}");
    }
}

#[test]
fn dungeons_mines_and_temples_have_spawners_and_traps_and_open_to_the_sky() {
    for (name, seed) in GUARDED[..4].iter().flat_map(|kind| [(kind.0, 7), (kind.0, 8)]) {
        let visit = Visit::to(name, seed);
        let spawners = visit.find("spawner");
        let is_set = |&pos: &BlockPos| matches!(visit.world.block_entity(pos), Some(BlockEntity::Spawner(_)));
        assert!(spawners.len() >= 3 && spawners.iter().all(is_set), "{name} of seed {seed}");
        let traps = visit.in_pool("trap");
        let is_danger =
            |pos| ["dispenser", "tnt", "lava", "pointed_dripstone"].contains(&&*visit.world.get(pos).block.name);
        assert!(
            traps.len() >= 2 && traps.iter().all(|trap| trap.bounds.blocks().any(is_danger)),
            "{name} of seed {seed}"
        );
        let outside = visit.entrance.step(visit.layout.pieces[0].facing);
        assert!(visit.world.top(outside.x, outside.z) <= Some(outside.y), "{name} of seed {seed} is buried");
    }
}

#[test]
fn natural_terrain_has_no_rich_chest_in_a_structure_of_one_piece() {
    for structure in crate::world::plain_structures(&natural(1)) {
        assert!(matches!(structure.loot.as_deref(), None | Some("hut" | "ruin")), "{}", structure.name);
    }
}

#[test]
fn strongholds_ring_the_origin_under_dry_land() {
    let mut dry = 0;
    for seed in 0..30 {
        let generator = natural(seed);
        let strongholds = generator.strongholds();
        assert_eq!(strongholds.len(), 3, "seed {seed}");
        for pos in strongholds {
            assert!((500..900).contains(&(pos.x * pos.x + pos.z * pos.z).isqrt()), "seed {seed}: {pos}");
            let layout = generator.jigsaw_layout(pos.column()).unwrap();
            assert_eq!(layout.pieces.last().unwrap().piece.name, "stronghold_portal_room", "seed {seed}");
            assert!(layout.pieces[0].bounds.contains(pos), "seed {seed}");
            dry += usize::from(generator.site(pos.x, pos.z).unwrap().is_dry());
        }
    }
    assert!(dry >= 80, "{dry} of 90");
    for terrain in [Terrain::Classic, Terrain::Flat, Terrain::Void] {
        assert_eq!(generator(terrain, 1).strongholds(), []);
    }
}

#[test]
fn a_stronghold_has_a_library_silverfish_and_a_ring_of_frames_that_face_a_hole() {
    let mut eyes = 0;
    for seed in 5..10 {
        let visit = Visit::to("stronghold", seed);
        assert!(!visit.chests("stronghold_library").is_empty() && !visit.find("bookshelf").is_empty());
        assert!(!visit.holding(BlockEntity::Spawner("silverfish".to_owned())).is_empty());
        let frames = visit.find("end_portal_frame");
        assert_eq!(frames.len(), 12);
        let middle = BlockPos::from(frames.iter().map(|&pos| pos - ORIGIN).sum::<glam::IVec3>() / 12);
        let reached = visit.walk();
        for (side, along) in Face::COMPASS.into_iter().flat_map(|side| (-1..=1).map(move |along| (side, along))) {
            let pos = middle + side.normal() * 2 + side.clockwise().normal() * along;
            assert!(frames.contains(&pos) && is_at_hand(&reached, pos), "seed {seed}: {pos}");
            assert_eq!(visit.world.get(pos).facing(), Some(side.opposite()));
            eyes += usize::from(visit.world.get(pos).value_named("eye") == Some("true"));
        }
        for pos in Region::between(middle.offset(-1, 0, -1), middle.offset(1, 0, 1)).blocks() {
            assert!(visit.world.get(pos).is_air() && visit.world.get(pos.below()).opaque, "seed {seed}: {pos}");
        }
    }
    assert!((4..=18).contains(&eyes), "{eyes} eyes in five rings");
}

#[test]
fn columns_of_structures_are_the_same_in_any_order() {
    for name in ["taiga_village", "mineshaft", "fortress", "end_city"] {
        let visit = Visit::to(name, 3);
        let afresh = of_dimension(visit.layout.start.structure.dimension, 3);
        for &pos in visit.columns.iter().rev() {
            let mut hashers = [crc32fast::Hasher::new(), crc32fast::Hasher::new()];
            hash(&visit.world.column(pos).unwrap().to_column(), &mut hashers[0]);
            hash(&afresh.column(pos), &mut hashers[1]);
            let [first, second] = hashers.map(crc32fast::Hasher::finalize);
            assert_eq!(first, second, "{name} at {pos:?}");
        }
    }
}

#[test]
fn structures_have_only_the_blocks_that_their_data_names_and_are_landmarks() {
    for structure in Content::builtin().jigsaw_structures() {
        let generator = of_dimension(structure.dimension, 2);
        let visit = Visit::near(&generator, &structure.name, ORIGIN);
        let named = generated::in_dimension(Content::builtin(), structure.dimension);
        let chunks = visit.world.loaded().flat_map(|pos| visit.world.column(pos).unwrap().chunks());
        let states: BTreeSet<_> = chunks
            .flat_map(|(_, chunk)| BTreeSet::from_iter(chunk.blocks().chunk_by(PartialEq::eq).map(|run| run[0])))
            .collect();
        for state in states.into_iter().map(|id| Content::builtin().state(id)) {
            assert!(named.contains(state.block.name.as_str()), "{state} near {}", structure.name);
        }
        let landmarks = generator.landmarks(visit.entrance.column());
        let landmark = landmarks.iter().find(|landmark| landmark.label == structure.label()).unwrap();
        assert_eq!(landmark.bounds.distance_to(visit.entrance.center()), 0.0);
    }
}

/// A simulation of a structure without its mobs and spawners, in which a spectator is at `pos`.
fn without_mobs(visit: &Visit, pos: BlockPos) -> Scene {
    let mut scene = Scene::new(0, Terrain::Void);
    let dimension = &mut scene.sim.dimensions[DimensionId::Overworld];
    for place in pos.column().square(NEEDED_RINGS) {
        let Some(mut column) = visit.world.column(place).map(|column| column.to_column()) else { continue };
        for y in column.view().chunks().map(|(y, _)| y).collect::<Vec<_>>() {
            column.chunk_mut(y).block_entities.retain(|_, held| matches!(held, BlockEntity::Loot(_)));
        }
        if dimension.world.is_loaded(place) {
            dimension.unload_column(place);
        }
        dimension.load_column(place, column, ChunkEntities::default());
    }
    scene.player_mut().mode = GameMode::Spectator;
    scene.teleport(f64::from(pos.x) + 0.5, pos.y.into(), f64::from(pos.z) + 0.5);
    scene
}

#[test]
fn traps_wait_until_they_are_stepped_on_and_then_hurt() {
    let (mut tried, mut sprung) = (BTreeSet::new(), BTreeSet::new());
    for (name, seed) in (1..=4).flat_map(|seed| [("dungeon", seed), ("mineshaft", seed)]) {
        let visit = Visit::to(name, seed);
        let is_trigger = |&pos: &BlockPos| {
            matches!(visit.world.get(pos).behaviour(), Behaviour::WeightedPlate | Behaviour::Tripwire)
        };
        for trap in visit.in_pool("trap").into_iter().filter(|trap| tried.insert(trap.piece.name.clone())) {
            for trigger in trap.bounds.blocks().filter(is_trigger) {
                let mut scene = without_mobs(&visit, trigger);
                scene.tick(120);
                let world = &scene.sim.dimensions.overworld.world;
                assert!(trap.bounds.blocks().all(|pos| world.get(pos) == visit.world.get(pos)), "{}", trap.piece.name);
                scene.player_mut().mode = GameMode::Survival;
                let health = scene.player().vitals.health;
                let what = format!("{} at {trigger} to hurt", trap.piece.name);
                scene.tick_until(&what, |scene| scene.player().vitals.health < health);
                sprung.insert(trap.piece.name.clone());
            }
        }
    }
    assert!(
        ["hall_arrow_plates", "hall_tripwire", "hall_bait", "mine_blasting_gallery"]
            .iter()
            .all(|name| sprung.contains(*name))
    );
}

#[test]
fn nothing_falls_flows_or_burns_by_itself() {
    for name in
        ["snowy_village", "desert_village", "desert_pyramid", "jungle_temple", "stronghold", "fortress", "end_city"]
    {
        let visit = Visit::to(name, 1);
        let mut scene = without_mobs(&visit, visit.layout.pieces[1].entrance());
        scene.settle();
        let world = &scene.sim.dimensions.overworld.world;
        for pos in visit.blocks().filter(|pos| world.is_loaded(pos.column())) {
            assert_eq!(world.get(pos).block.name, visit.world.get(pos).block.name, "{name} at {pos}");
        }
        assert!(scene.sim.dimensions.overworld.entities.is_empty(), "{name}");
    }
}
