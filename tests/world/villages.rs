//! The villages of natural terrain.

use std::collections::BTreeSet;

use tuxel::content::Behaviour;
use tuxel::space::{BlockPos, Region};

use crate::world::natural;
use crate::world::visit::Visit;

const WORKPLACES: [&str; 10] = [
    "composter",
    "smoker",
    "barrel",
    "loom",
    "fletching_table",
    "lectern",
    "brewing_stand",
    "blast_furnace",
    "smithing_table",
    "stonecutter",
];
/// A villager takes the trade of a workplace within this many blocks.
const WORK_REACH: i32 = 5;

#[test]
fn every_world_starts_within_500_blocks_of_a_village_of_a_dozen_houses() {
    for seed in (0..60).chain([i64::MIN, i64::MAX]) {
        let generator = natural(seed);
        let start = BlockPos::containing(generator.start().0);
        let village = generator.locate_structure("village", start).unwrap();
        assert!((village - start).with_y(0).length_squared() <= 500 * 500, "seed {seed}: {start} and {village}");
        let layout = generator.jigsaw_layout(village.column()).unwrap();
        let houses =
            layout.pieces.iter().filter(|placed| placed.piece.pools.iter().any(|pool| pool == "village_house"));
        assert!(houses.count() >= 12, "seed {seed}");
        assert!(
            layout.pieces.iter().all(|placed| placed.bounds.bounds().distance_to(start.center()) > 8.0),
            "seed {seed}"
        );
    }
}

#[test]
fn each_villager_has_a_bed_a_trade_and_a_door_and_each_village_a_golem_and_a_bell() {
    let styles = ["plains", "desert", "savanna", "taiga", "snowy"];
    for (style, seed) in styles.into_iter().flat_map(|style| [(style, 5), (style, 6)]) {
        let visit = Visit::to(&format!("{style}_village"), seed);
        let (world, reached, villagers) = (&visit.world, visit.walk(), visit.mobs("villager"));
        assert!((12..=26).contains(&villagers.len()), "{style} {seed}: {}", villagers.len());
        assert_eq!((visit.mobs("iron_golem").len(), visit.mobs("cat").len(), visit.find("bell").len()), (1, 2, 1));
        assert!(visit.find("farmland").len() > 80 && visit.find("lantern").len() > 10, "{style} {seed}");
        let mut trades = BTreeSet::new();
        for home in villagers {
            let near = |reach| Region::around(home, reach).blocks().map(|pos| world.get(pos));
            assert!(reached.contains(&home) && world.top(home.x, home.z) > Some(home.y + 1), "{style} {seed}: {home}");
            assert!(near(1).any(|state| state.behaviour() == Behaviour::Bed), "{style} {seed}: {home}");
            assert!(near(6).any(|state| state.behaviour() == Behaviour::Door), "{style} {seed}: {home}");
            let workplace =
                |reach| near(reach).map(|state| state.block.name.as_str()).filter(|name| WORKPLACES.contains(name));
            assert_eq!((workplace(2).count(), workplace(WORK_REACH).count()), (1, 1), "{style} {seed}: {home}");
            trades.extend(workplace(WORK_REACH));
        }
        for choices in [&["composter"][..], &["smithing_table", "blast_furnace"], &["lectern", "brewing_stand"]] {
            assert!(choices.iter().any(|name| trades.contains(name)), "{style} {seed}: {trades:?}");
        }
    }
}
