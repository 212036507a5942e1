//! The End's fixed places, the ring of frames that leads there, and the exit that the dragon's death lights.

use crate::content::property::EYE;
use crate::content::{Behaviour, Content, State, Tag};
use crate::sim::context::SimContext;
use crate::space::{BlockPos, Region};
use crate::world::World;

/// Where players arrive on the main island, and on the outer islands. The y is for where there is no land.
pub const MAIN_LANDING: BlockPos = BlockPos::new(40, 61, 0);
pub const OUTER_LANDING: BlockPos = BlockPos::new(800, 61, 0);
/// The middle of the fountain's bowl.
const EXIT: BlockPos = BlockPos::new(0, 61, 0);
/// The blocks of the bowl are at most the root of this from its middle.
const BOWL_RADIUS_SQUARED: i32 = 6;
const EGG: BlockPos = BlockPos::new(0, 64, 0);
const GATEWAY: BlockPos = BlockPos::new(0, 61, -7);
/// The way back stands this many blocks to the south of a landing.
const WAY_BACK: i32 = 3;

/// A gateway that is further than this from the origin is on the outer islands.
const MAIN_ISLAND_REACH: i32 = 400;

type Blocks = Vec<(BlockPos, &'static State)>;

fn named(content: &Content, name: &str) -> &'static State {
    content.block(name).map_or(content.air(), |block| block.default_state())
}

/// The landing that a gateway leads to, or `None` if it leads home, as the one at the main landing does.
pub fn gateway_goal(gateway: BlockPos) -> Option<BlockPos> {
    if !Region::around(EXIT, MAIN_ISLAND_REACH).contains(gateway) {
        Some(MAIN_LANDING)
    } else {
        ((gateway.x, gateway.z) != (MAIN_LANDING.x, MAIN_LANDING.z + WAY_BACK)).then_some(OUTER_LANDING)
    }
}

impl SimContext<'_> {
    /// Has the exit lit, and the dragon's egg and the gateway to the outer islands set up.
    pub(in crate::sim) fn open_end_exit(&mut self) {
        self.portals.is_exit_due = true;
    }

    pub(in crate::sim) fn build_end_exit_if_due(&mut self) {
        let world = &self.dimension.world;
        if !self.portals.is_exit_due || !Region::around(EXIT, 8).columns().all(|pos| world.is_loaded(pos)) {
            return;
        }
        self.portals.is_exit_due = false;
        let bowl = Region::between(EXIT.offset(-2, 0, -2), EXIT.offset(2, 0, 2)).blocks();
        let bowl = bowl.filter(|pos| (1..=BOWL_RADIUS_SQUARED).contains(&(pos.x * pos.x + pos.z * pos.z)));
        let mut blocks: Blocks = bowl.map(|pos| (pos, named(world.content, "end_portal"))).collect();
        blocks.push((EGG, named(world.content, "dragon_egg")));
        blocks.extend(arch(world.content, GATEWAY, "end_gateway"));
        self.replace_blocks(blocks);
    }

    /// Sets blocks. The old ones may be a player's, so all but rubble leave their drops and their contents.
    pub(in crate::sim) fn replace_blocks(&mut self, blocks: Blocks) {
        let mut context = self.blocks();
        for &(pos, new) in &blocks {
            let old = context.get(pos);
            if old.block != new.block && !old.block.is_rubble && !old.has(Tag::Replaceable) {
                context.break_block(pos);
            }
        }
        context.set_blocks(blocks);
    }
}

/// A doorway of bedrock that is entered from the north or the south.
fn arch(content: &Content, feet: BlockPos, filling: &str) -> Blocks {
    let wall = Region::between(feet.offset(-1, -1, 0), feet.offset(1, 2, 0));
    let is_doorway = |pos| pos == feet || pos == feet.above();
    wall.blocks().map(|pos| (pos, named(content, if is_doorway(pos) { filling } else { "bedrock" }))).collect()
}

/// Where a player's feet go at a landing, and the blocks that the landing still lacks: a floor, and the way back.
pub fn landing(world: &World, place: BlockPos) -> (BlockPos, Blocks) {
    let content = world.content;
    let is_way_back = |pos: &BlockPos| matches!(world.get(*pos).behaviour(), Behaviour::EndGateway);
    let mut stack = world.heights().blocks().map(|y| BlockPos { y, ..place.offset(0, 0, WAY_BACK) });
    let built = stack.find(is_way_back).map(|arch| arch.y);
    let ground = world.heights().blocks().rev().find(|&y| world.get(BlockPos { y, ..place }).opaque);
    let y = built.or(ground.map(|y| y + 1)).unwrap_or(place.y).min(world.heights().top() - 3);
    let feet = BlockPos { y, ..place };
    let mut blocks = Blocks::new();
    for floor in Region::between(feet.offset(-2, -1, -2), feet.offset(2, -1, WAY_BACK + 1)).blocks() {
        // Once it is built, players may do as they like with all but the spot where they arrive.
        if built.is_none() || floor == feet.below() && !world.get(floor).is_solid() {
            blocks.push((floor, named(content, "obsidian")));
        }
        if built.is_none() {
            blocks.extend((1..=3).map(|up| (floor.offset(0, up, 0), content.air())));
        }
    }
    if built.is_none() {
        blocks.extend(arch(content, feet.offset(0, 0, WAY_BACK), "end_gateway"));
    }
    (feet, blocks)
}

/// The blocks of the portal that a frame completes, if it is one of a ring of twelve that all have an eye.
pub fn portal_of_ring(world: &World, frame: BlockPos) -> Option<Blocks> {
    let ring = || (-1..=1).flat_map(|along| [(along, -2), (along, 2), (-2, along), (2, along)]);
    let has_eye = |pos| world.get(pos).behaviour() == Behaviour::EndPortalFrame && world.get(pos).is(EYE);
    let mut middles = ring().map(|(x, z)| frame.offset(x, 0, z));
    let middle = middles.find(|middle| ring().all(|(x, z)| has_eye(middle.offset(x, 0, z))))?;
    let hole = Region::between(middle.offset(-1, 0, -1), middle.offset(1, 0, 1)).blocks();
    let gives_way = |&pos: &BlockPos| world.get(pos).has(Tag::Replaceable) || world.get(pos).traits().is_plain_ground;
    Some(hole.filter(gives_way).map(|pos| (pos, named(world.content, "end_portal"))).collect())
}
