//! The underground of natural terrain: its rock and ores, and that its caves can be walked.

use rustc_hash::FxHashSet;
use tuxel::content::{Content, Tag};
use tuxel::space::{BlockPos, ColumnPos, Face, Region};
use tuxel::world::World;
use tuxel::worldgen::{Generator, Terrain};

use crate::support::pack::load_pack;
use crate::world::{ORIGIN, load, natural, scattered};

/// The blocks of `columns` from y `bottom` to `top`.
fn layer(columns: impl Iterator<Item = ColumnPos>, bottom: i32, top: i32) -> impl Iterator<Item = BlockPos> {
    columns.flat_map(move |column| {
        Region::between(column.origin().offset(0, bottom, 0), column.origin().offset(15, top, 15)).blocks()
    })
}

/// The y of each block in scattered columns whose name `is_wanted`, in ascending order.
fn heights_of(generator: &Generator, content: &Content, is_wanted: impl Fn(&str) -> bool) -> Vec<i32> {
    let mut wanted = vec![false; 1 << u16::BITS];
    for block in content.block_names().filter(|name| is_wanted(name)).map(|name| content.block(name).unwrap()) {
        block.states().iter().for_each(|state| wanted[state.id.index()] = true);
    }
    let mut heights = Vec::new();
    for pos in scattered(30) {
        let column = generator.column(pos);
        let blocks = layer([pos].into_iter(), generator.heights().bottom(), 255);
        heights.extend(blocks.filter(|&pos| wanted[column.view().get(pos).index()]).map(|pos| pos.y));
    }
    heights.sort_unstable();
    heights
}

#[test]
fn rocks_and_ores_lie_at_their_depths() {
    let generator = natural(2);
    // The name, the lowest and highest y allowed, and where half of the blocks may lie under.
    let expected = [
        ("bedrock", -64, -64, -64..=-64),
        ("lava", -61, -56, -60..=-56),
        ("deepslate", -63, 3, -40..=-20),
        ("iron_ore", 0, 255, 30..=70),
        ("deepslate_iron_ore", -63, 3, -40..=0),
        ("copper_ore", 0, 96, 25..=50),
        ("deepslate_lapis_ore", -40, 3, -20..=0),
        ("deepslate_diamond_ore", -63, 0, -55..=-35),
    ];
    for (name, lowest, highest, median) in expected {
        let heights = heights_of(&generator, Content::builtin(), |found| found == name);
        let found = (heights[0], heights[heights.len() / 2], heights[heights.len() - 1]);
        assert!(found.0 >= lowest && median.contains(&found.1) && found.2 <= highest, "{name}: {found:?}");
    }
}

/// Where a player's feet can be, on ground or in water.
fn is_foothold(world: &World, pos: BlockPos) -> bool {
    let is_held = !is_open(world, pos.below()) && !world.get(pos.below()).is_fluid() || world.get(pos).is_water();
    is_held && is_open(world, pos) && is_open(world, pos.above())
}

fn is_open(world: &World, pos: BlockPos) -> bool {
    let state = world.get(pos);
    let is_flat = state.collision.iter().all(|bounds| bounds.max.y < 0.1);
    is_flat && !state.has(Tag::Lava) && world.is_loaded(pos.column())
}

/// Everywhere that can be reached from `starts`, and left again, by steps of at most one block up or down.
fn walk(world: &World, mut starts: Vec<BlockPos>) -> FxHashSet<BlockPos> {
    let mut reached: FxHashSet<_> = starts.iter().copied().collect();
    while let Some(from) = starts.pop() {
        for to in Face::COMPASS.into_iter().flat_map(|side| [-1, 0, 1].map(|up| from.step(side).offset(0, up, 0))) {
            let lower = if to.y < from.y { to } else { from };
            let has_headroom = || to.y == from.y || is_open(world, lower.offset(0, 2, 0));
            if is_foothold(world, to) && has_headroom() && reached.insert(to) {
                starts.push(to);
            }
        }
    }
    reached
}

#[test]
fn nearly_all_cave_floors_can_be_left_on_foot() {
    let generator = natural(1);
    let middle = ColumnPos::containing(generator.start().0);
    let world = load(&generator, middle, 13);
    let ground = |pos: BlockPos| generator.site(pos.x, pos.z).unwrap().height;
    let surface = layer(middle.square(13), 0, 0).step_by(37).map(|pos| pos.offset(0, ground(pos) + 1, 0));
    let reached = walk(&world, surface.filter(|&pos| pos.y > 62 && is_foothold(&world, pos)).collect());
    for (bottom, top) in [(-63, -40), (-39, 0), (1, 40)] {
        let is_floor = |&pos: &BlockPos| world.get(pos).is_air() && world.get(pos.below()).opaque;
        let floors: Vec<_> = layer(middle.square(6), bottom, top).filter(is_floor).collect();
        let walkable = floors.iter().filter(|pos| reached.contains(pos)).count();
        assert!(floors.len() > 2000 && walkable * 10 > floors.len() * 9, "y {bottom}: {walkable} of {}", floors.len());
    }
}

#[test]
fn no_cave_is_a_crawl_space() {
    let (generator, middle) = (natural(5), ColumnPos::new(-40, 70));
    let world = load(&generator, middle, 5);
    let is_rock = |pos: BlockPos| world.get(pos).opaque;
    let floors: Vec<_> =
        layer(middle.square(5), -63, 10).filter(|&pos| !is_rock(pos) && is_rock(pos.below())).collect();
    let low = floors.iter().filter(|pos| is_rock(pos.above()) || is_rock(pos.offset(0, 2, 0))).count();
    // Structures have furniture and beams.
    assert!(floors.len() > 5000 && low * 200 < floors.len(), "{low} of {}", floors.len());
}

#[test]
fn there_are_huge_caverns_deep_lakes_and_geodes() {
    let generator = natural(3);
    let (mut tallest, mut deepest, mut geodes) = (0, 0, 0);
    for pos in scattered(300) {
        let column = generator.column(pos);
        let mut has_geode = false;
        for stack in (0..256).step_by(5) {
            let states: Vec<_> =
                (-63..15).map(|y| Content::builtin().state(column.view().block_in(stack, y))).collect();
            for run in states.chunk_by(|a, b| a == b) {
                match run[0].block.name.as_str() {
                    "air" => tallest = tallest.max(run.len()),
                    "water" => deepest = deepest.max(run.len()),
                    name => has_geode |= name == "amethyst_cluster",
                }
            }
        }
        geodes += usize::from(has_geode);
    }
    assert!(tallest >= 35 && deepest >= 10 && geodes >= 3, "{tallest}, {deepest}, {geodes}");
}

#[test]
fn a_cave_biome_has_its_blocks_where_it_is_located() {
    let pack = b"[salt_caves]\ny = [-30, 0]\nweight = 20\nfloor = [{ block = 'quartz_block', share = 1 }]";
    let content = load_pack(&[("cave_biomes/salt.toml", pack)]).unwrap();
    let generator = Generator::new(content, 8, Terrain::Natural).unwrap();
    let signs =
        [("lush_caves", "cave_vines"), ("dripstone_caves", "pointed_dripstone"), ("salt_caves", "quartz_block")];
    for (biome, sign) in signs {
        let place = generator.locate_biome(biome, ORIGIN).unwrap();
        let count = |pos: ColumnPos| {
            let column = generator.column(pos);
            let blocks = layer([pos].into_iter(), place.y - 3, place.y + 40);
            blocks.filter(|&pos| content.state(column.view().get(pos)).block.name == sign).count()
        };
        assert!(place.column().square(1).map(count).sum::<usize>() >= 3, "{biome} at {place}");
    }
    let salt = heights_of(&generator, content, |name| name == "quartz_block");
    assert!(salt[0] > -50 && salt[salt.len() - 1] < 15, "{salt:?}");
}

#[test]
fn a_vein_with_only_a_classic_height_keeps_its_depth_and_density() {
    let pack = b"[everywhere]\nveins = [{ block = 'gold_block', height = [1, 7], count = 7, size = 1 }]";
    let content = load_pack(&[("biomes/gold.toml", pack)]).unwrap();
    let [classic, natural] = [Terrain::Classic, Terrain::Natural]
        .map(|terrain| heights_of(&Generator::new(content, 4, terrain).unwrap(), content, |name| name == "gold_block"));
    assert_eq!((natural[0], natural[natural.len() - 1]), (-63, -1));
    let densities = [classic.len() / 7, natural.len() / 63];
    assert!(densities[0].abs_diff(densities[1]) <= 4, "{densities:?}");
}
