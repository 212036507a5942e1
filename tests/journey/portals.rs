//! Nether portals: lighting them, and where they lead.

use glam::DVec3;
use tuxel::content::Tag;
use tuxel::host::{Host, HostMode};
use tuxel::sim::{Intent, PORTAL_TICKS, PlayerAction, Refusal};
use tuxel::space::DimensionId::{self, Nether, Overworld};
use tuxel::space::{BlockPos, Region};
use tuxel::worldgen::Terrain;

use crate::support::home::Home;
use crate::support::journey::Traveller;
use crate::support::scene::{Scene, at};

/// Builds and lights a portal whose lowest west block is `corner`.
fn light_portal(traveller: &mut Traveller, dimension: DimensionId, corner: BlockPos) {
    traveller.put(dimension, corner.offset(0, 0, 2));
    traveller.fill(corner.offset(-2, -1, -2), corner.offset(3, -1, 3), "stone");
    traveller.fill(corner.offset(-2, 0, -2), corner.offset(3, 4, 3), "air");
    traveller.fill(corner.offset(-1, -1, 0), corner.offset(2, 3, 0), "obsidian");
    traveller.fill(corner, corner.offset(1, 2, 0), "air");
    traveller.hold("flint_and_steel", 1);
    assert_eq!(traveller.use_on(corner.offset(-1, 1, 0).center()), None);
    assert_eq!(traveller.name_at(corner), "nether_portal");
}

fn go_through(traveller: &mut Traveller, portal: BlockPos) {
    let from = traveller.player().dimension;
    traveller.put(from, portal);
    traveller.player_mut().travel.has_arrived = false;
    traveller.tick(PORTAL_TICKS + 4);
    assert_ne!(traveller.player().dimension, from);
    assert_eq!(traveller.player().travel.arrival, None);
}

#[track_caller]
fn assert_can_step_out(traveller: &Traveller) {
    let (world, feet) = (traveller.world(), traveller.feet());
    assert_eq!([feet, feet.above()].map(|pos| traveller.name_at(pos)), ["nether_portal"; 2]);
    let is_free = |pos| !world.get(pos).is_solid() && !world.get(pos).is_fluid();
    let out = feet.step(traveller.player().look.compass());
    assert!(is_free(out) && is_free(out.above()), "walled in at {feet}");
    assert!((1..=2).any(|down| world.get(out.offset(0, -down, 0)).is_solid()), "a drop at {feet}");
    assert!(Region::around(feet.above(), 1).blocks().all(|pos| !world.get(pos).has(Tag::Lava)), "lava at {feet}");
}

#[test]
fn only_a_whole_frame_lights_and_breaking_it_puts_the_portal_out() {
    let mut scene = Scene::flat();
    scene.fill(at(-1, 4, -3), at(3, 9, -3), "obsidian");
    scene.fill(at(0, 5, -3), at(2, 8, -3), "air");
    [at(-1, 4, -3), at(3, 9, -3)].into_iter().for_each(|corner| scene.set(corner, "dirt"));
    scene.set(at(3, 7, -3), "cobblestone");
    scene.hold("flint_and_steel", 1);
    scene.look_at(at(-1, 5, -3).center());
    assert_eq!(scene.action(PlayerAction::Place), Some(Refusal::FrameUnfinished));
    scene.set(at(3, 7, -3), "obsidian");
    assert_eq!(scene.action(PlayerAction::Place), None);
    let lit = |scene: &Scene| {
        Region::around(at(1, 6, -3), 4).blocks().filter(|&pos| scene.name_at(pos) == "nether_portal").count()
    };
    assert_eq!((lit(&scene), scene.get(at(0, 5, -3)).as_str()), (12, "nether_portal[axis=x]"));
    scene.set(at(0, 5, -2), "stone");
    scene.sim.explode(Overworld, DVec3::new(1.0, 6.0, -5.0), 4.0);
    assert_eq!(lit(&scene), 12);
    scene.set(at(1, 9, -3), "air");
    assert_eq!(lit(&scene), 0);
}

#[test]
fn a_portal_leads_an_eighth_as_far_and_back_to_itself_from_anywhere() {
    for (seed, x, z) in [(1, 800, -1600), (2, -3000, 90), (3, 5, 5), (4, 12_345, 6_789), (5, -700, -700), (6, 64, 4000)]
    {
        let mut traveller = Traveller::new(seed, Terrain::Flat);
        let corner = at(x, 5, z);
        light_portal(&mut traveller, Overworld, corner);
        go_through(&mut traveller, corner);
        let far = traveller.feet();
        assert!((far.x - x / 8).abs().max((far.z - z / 8).abs()) <= 17, "seed {seed}: {far}");
        assert_can_step_out(&traveller);
        traveller.tick(4 * PORTAL_TICKS);
        assert_eq!((traveller.player().dimension, traveller.player().vitals.health), (Nether, 20), "it waits");
        traveller.act(Intent { jump: true, ..Intent::default() });
        traveller.tick(PORTAL_TICKS + 4);
        assert_eq!((traveller.player().dimension, traveller.feet()), (Overworld, corner), "seed {seed}");
    }
}

#[test]
fn a_way_out_of_the_nether_is_built_in_the_open_even_at_sea() {
    let mut traveller = Traveller::new(7, Terrain::Natural);
    let generator = traveller.host.chunk_source(Overworld).generator;
    for biome in ["ocean", "forest"] {
        let place = generator.locate_biome(biome, at(2000, 0, 2000)).unwrap();
        let corner = at(place.x / 8, 70, place.z / 8);
        light_portal(&mut traveller, Nether, corner);
        go_through(&mut traveller, corner);
        assert_can_step_out(&traveller);
        assert!(traveller.feet().y > 62, "{biome}: {}", traveller.feet());
    }
}

#[test]
fn a_far_end_that_was_broken_or_filled_with_rock_is_built_anew() {
    let mut traveller = Traveller::new(1, Terrain::Flat);
    light_portal(&mut traveller, Overworld, at(0, 5, 0));
    go_through(&mut traveller, at(0, 5, 0));
    traveller.fill(at(-24, 20, -24), at(24, 126, 24), "netherrack");
    traveller.put(Overworld, at(0, 5, 2));
    go_through(&mut traveller, at(0, 5, 0));
    assert_can_step_out(&traveller);
    let far = traveller.feet();
    go_through(&mut traveller, far);
    assert_eq!(traveller.feet(), at(0, 5, 0));
}

#[test]
fn a_new_portal_takes_the_place_of_nothing_that_was_built() {
    let mut traveller = Traveller::new(1, Terrain::Flat);
    traveller.fill(at(-6, 4, -6), at(6, 6, 6), "chest");
    light_portal(&mut traveller, Nether, at(0, 70, 0));
    go_through(&mut traveller, at(0, 70, 0));
    assert_can_step_out(&traveller);
    assert!(Region::between(at(-6, 4, -6), at(6, 6, 6)).blocks().all(|pos| traveller.name_at(pos) == "chest"));
}

#[test]
fn a_portal_that_must_be_cut_into_a_build_gives_back_its_blocks() {
    let mut traveller = Traveller::new(1, Terrain::Flat);
    traveller.put(Nether, at(0, 70, 0));
    traveller.fill(at(-24, 20, -24), at(24, 126, 24), "netherrack");
    traveller.fill(at(0, 33, 1), at(0, 33, 1), "diamond_block");
    traveller.fill(at(0, 33, 0), at(0, 33, 0), "chest");
    light_portal(&mut traveller, Overworld, at(0, 5, 0));
    go_through(&mut traveller, at(0, 5, 0));
    traveller.tick(120);
    assert_eq!(["diamond_block", "chest", "netherrack"].map(|name| traveller.carried(name)), [1, 1, 0]);
}

#[test]
fn a_journey_that_is_saved_midway_ends_as_it_would_have_and_leaves_others_where_they_are() {
    let ends = [false, true].map(|is_saved| {
        let home = Home::flat();
        let open = || Host::open(&home.saves(), "w", HostMode::Batch).unwrap();
        let mut traveller = Traveller::joining(open(), "ann");
        light_portal(&mut traveller, Overworld, at(40, 5, 0));
        traveller.put(Overworld, at(40, 5, 0));
        traveller.tick(PORTAL_TICKS);
        assert!(traveller.player().travel.arrival.is_some());
        if is_saved {
            traveller.host.save_now().unwrap();
            drop(traveller);
            traveller = Traveller::joining(open(), "ann");
        }
        let bob = traveller.host.join("bob").unwrap();
        traveller.tick(5);
        assert_eq!((traveller.player().dimension, traveller.host.sim.player(bob).dimension), (Nether, Overworld));
        (traveller.feet(), traveller.host.sim.portals.clone())
    });
    assert_eq!(ends[0], ends[1]);
}

#[test]
fn aiming_through_a_frame_lights_it_and_walking_on_goes_through() {
    let mut traveller = Traveller::new(1, Terrain::Flat);
    traveller.fill(at(-1, 3, -3), at(2, 7, -3), "obsidian");
    traveller.fill(at(0, 4, -3), at(1, 6, -3), "air");
    traveller.hold("flint_and_steel", 1);
    assert_eq!(traveller.use_on(at(0, 5, -3).center()), None);
    traveller.player_mut().sprinting = true;
    (0..120).for_each(|_| traveller.act(Intent { walk: DVec3::NEG_Z, ..Intent::default() }));
    assert_eq!(traveller.player().dimension, Nether);
    traveller.hold("water_bucket", 1);
    assert_eq!(traveller.use_on(traveller.feet().offset(0, -1, 2).center()), Some(Refusal::WouldBoil));
}
