//! The short cuts of a large edit, against setting the same blocks as a hand would.

use tuxel::space::DimensionId::Overworld;
use tuxel::space::{BlockPos, Region};
use tuxel::world::Light;

use crate::support::operator::Operator;
use crate::support::scene::{at, state};

/// What stands in and around the boxes before they are filled.
const SETTING: &str = "fill 2 4 2 20 9 4 lava; fill 5 4 8 9 12 9 sand; fill 3 4 12 18 4 12 redstone_wire;\
    setblock 19 4 12 redstone_block; setblock 12 8 14 chest; setblock 14 8 14 glowstone; fill -1 4 3 -1 9 9 oak_fence;\
    fill 8 14 8 12 14 12 stone; setblock 9 15 9 torch; fill 14 5 6 17 8 9 water; tick 1";

/// Each block around `region`, with its light, and whether it has a tick coming.
fn survey(operator: &Operator, region: Region) -> Vec<(BlockPos, String, Light, bool)> {
    let dimension = &operator.host.sim.dimensions.overworld;
    let around = Region::between(region.min.offset(-2, -region.min.y, -2), region.max.offset(2, 2, 2));
    let world = &dimension.world;
    around
        .blocks()
        .map(|pos| (pos, world.get(pos).to_string(), world.light(pos), dimension.schedule.has(pos)))
        .collect()
}

#[test]
fn a_fill_leaves_the_blocks_light_and_ticks_that_updating_every_block_does() {
    let (low, across_chunks) =
        (Region::between(at(0, 2, 0), at(21, 14, 17)), Region::between(at(-9, 58, -9), at(20, 68, 9)));
    let roof = Region::between(at(-20, 30, -20), at(35, 30, 20));
    let fills = ["water", "air", "stone", "sand", "glass"].map(|block| (low, block));
    for (region, block) in fills.into_iter().chain([(across_chunks, "water"), (across_chunks, "sand"), (roof, "stone")])
    {
        let [mut filled, mut by_hand] = [(); 2].map(|()| {
            let mut operator = Operator::scratch();
            operator.run(&format!("gamemode spectator; {SETTING}"));
            operator
        });
        let before = survey(&filled, region);
        filled.run(&format!("fill {} {} {block}", region.min, region.max));
        by_hand.host.sim.blocks(Overworld).set_blocks(region.blocks().map(|pos| (pos, state(block))));
        for operator in [&mut filled, &mut by_hand] {
            operator.host.sim.dimensions.overworld.world.finish_light();
        }
        for (found, expected) in survey(&filled, region).into_iter().zip(survey(&by_hand, region)) {
            assert_eq!(found, expected, "{block}");
        }
        filled.run("undo");
        filled.host.sim.dimensions.overworld.world.finish_light();
        for (found, expected) in survey(&filled, region).into_iter().zip(before) {
            assert_eq!(found, expected, "{block}, undone");
        }
    }
}
