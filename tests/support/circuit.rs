//! Circuits drawn as text, and adders.

#![allow(dead_code, reason = "the benchmarks use only a part")]

use std::path::Path;

use glam::IVec3;
use tuxel::content::property::{EXTENDED, LIT, POWER, POWERED};
use tuxel::content::{Content, State};
use tuxel::exchange;
use tuxel::sim::{REDSTONE_TICK, Sim};
use tuxel::space::BlockPos;
use tuxel::space::DimensionId::Overworld;

use super::scene::{GROUND, Scene, at, state};

/// The symbols of a drawing. An arrow points in the direction that power flows.
const LEGEND: [(char, &str); 27] = [
    ('#', "stone"),
    ('g', "glass"),
    ('_', "stone_slab[type=top]"),
    ('O', "obsidian"),
    ('-', "redstone_wire"),
    ('R', "redstone_block"),
    ('/', "lever"),
    ('b', "stone_button"),
    ('*', "redstone_lamp"),
    ('i', "redstone_torch"),
    ('e', "redstone_wall_torch[facing=east]"),
    ('>', "repeater[facing=west]"),
    ('<', "repeater[facing=east]"),
    ('v', "repeater[facing=north]"),
    ('^', "repeater[facing=south]"),
    ('=', "comparator[facing=west]"),
    ('S', "comparator[facing=west,mode=subtract]"),
    ('P', "piston[facing=east]"),
    ('Y', "sticky_piston[facing=east]"),
    ('|', "piston_head[facing=east]"),
    ('C', "chest"),
    ('F', "furnace"),
    ('T', "tnt"),
    ('o', "target"),
    ('f', "poppy"),
    ('s', "sand"),
    ('.', "air"),
];

/// Where a drawing starts: three blocks short of the corner of four chunks, so that most circuits cross a border.
pub const ORIGIN: BlockPos = BlockPos::new(-3, GROUND, -18);

/// The position of a cell in a drawing seen from above.
pub fn spot(column: i32, row: i32) -> BlockPos {
    ORIGIN.offset(column, 0, row)
}

/// Each block of a drawing, with its column and row.
fn cells<'a>(rows: &'a [&str]) -> impl Iterator<Item = (i32, i32, &'static State)> + 'a {
    let block = |symbol| state(LEGEND.iter().find(|entry| entry.0 == symbol).unwrap().1);
    rows.iter().zip(0..).flat_map(move |(row, z)| row.chars().zip(0..).map(move |(symbol, x)| (x, z, block(symbol))))
}

impl Scene {
    /// A circuit on the ground, north at the top, once it has settled.
    pub fn wired<const N: usize>(rows: [&str; N]) -> Self {
        Self::built(cells(&rows).map(|(x, z, state)| (spot(x, z), state)))
    }

    /// A circuit seen from the south, top row first. Its lowest row is row 0 of [`spot`].
    pub fn stacked<const N: usize>(rows: [&str; N]) -> Self {
        Self::built(cells(&rows).map(|(x, row, state)| (ORIGIN.offset(x, N as i32 - 1 - row, 0), state)))
    }

    fn built(blocks: impl Iterator<Item = (BlockPos, &'static State)>) -> Self {
        let mut scene = Self::flat();
        scene.sim.blocks(Overworld).set_blocks(blocks);
        scene.wait(10);
        scene
    }

    /// The symbols of the first `length` blocks of row 0.
    pub fn row(&self, length: i32) -> String {
        let symbol = |x| {
            LEGEND
                .iter()
                .find(|entry| state(entry.1).block == self.sim.dimensions.overworld.world.get(spot(x, 0)).block)
        };
        (0..length).map(|x| symbol(x).map_or('?', |entry| entry.0)).collect()
    }

    /// Runs `ticks` redstone ticks.
    pub fn wait(&mut self, ticks: u32) {
        self.tick(ticks * REDSTONE_TICK);
    }

    pub fn work(&mut self, pos: BlockPos) {
        self.sim.blocks(Overworld).operate(pos).unwrap();
    }

    pub fn power(&self, pos: BlockPos) -> u8 {
        self.sim.dimensions.overworld.world.get(pos).amount(POWER)
    }

    pub fn is_on(&self, pos: BlockPos) -> bool {
        let state = self.sim.dimensions.overworld.world.get(pos);
        state.is(LIT) || state.is(POWERED) || state.amount(POWER) > 0 || state.is(EXTENDED)
    }

    /// `1` or `0` for whether a block is on: now, and after each redstone tick that follows.
    pub fn trace(&mut self, pos: BlockPos, length: usize) -> String {
        let sample = |_| {
            let symbol = if self.is_on(pos) { '1' } else { '0' };
            self.wait(1);
            symbol
        };
        (0..length).map(sample).collect()
    }
}

/// An 8-bit adder at rest, with its lowest corner at 0 0 0.
pub struct Adder {
    pub blocks: Vec<(BlockPos, &'static State)>,
    /// The levers for the bits of A, lowest first, then for the bits of B, then for the carry.
    pub levers: Vec<BlockPos>,
    /// The lamps that show the sum, lowest bit first.
    pub lamps: Vec<BlockPos>,
}

impl Adder {
    /// Any sum settles within this many redstone ticks.
    pub const PATIENCE: u32 = 100;
    pub const SAMPLE: &str = "ADD007_8bit_cca_matt.schem";

    /// An adder with two half adders for each bit, whose carry ripples south.
    pub fn rippling() -> Self {
        const BIT: [&str; 7] = [
            "........v......",
            "........--.....",
            "........-S->--*",
            "/--.....-S-.v..",
            ".-S->-->-->-S-.",
            ".-S-.v.......-.",
            "/-->-S--------.",
        ];
        let rows = [&["......../......"][..], &BIT.repeat(8), &["........v......", "........*......"]].concat();
        let mut scene = Scene::built(cells(&rows).map(|(x, z, state)| (spot(x, z), state)));
        scene.wait(Self::PATIENCE);
        let parts = cells(&rows).filter(|cell| !cell.2.is_air());
        let blocks = parts.flat_map(|(x, z, _)| {
            [(at(x, 0, z), state("stone")), (at(x, 1, z), scene.sim.dimensions.overworld.world.get(spot(x, z)))]
        });
        let each_bit = |x, z| (0..8).map(move |bit| at(x, 1, z + 7 * bit));
        Self {
            blocks: blocks.collect(),
            levers: each_bit(0, 4).chain(each_bit(0, 7)).chain([at(8, 1, 0)]).collect(),
            lamps: each_bit(14, 3).chain([at(8, 1, 58)]).collect(),
        }
    }

    /// The adder in the folder of sample builds, without its comparators' stored outputs.
    pub fn sample(folder: &Path) -> Self {
        let build = exchange::read_file(&folder.join(Self::SAMPLE), Content::builtin(), None).unwrap();
        let each_bit = |x, z| (0..8).map(move |bit| at(x, 3 + 2 * bit, z));
        Self {
            blocks: build.blocks(at(0, 0, 0)).filter(|(_, state)| !state.is_air()).collect(),
            levers: each_bit(0, 0).chain(each_bit(0, 3)).chain([at(6, 0, 3)]).collect(),
            lamps: each_bit(16, 1).chain([at(12, 18, 3)]).collect(),
        }
    }

    /// Places the adder at `corner` without block updates, as an import does.
    pub fn put(&self, sim: &mut Sim, corner: IVec3) {
        sim.dimensions.overworld.world.edit(|edit| {
            for &(pos, state) in &self.blocks {
                edit.set(pos + corner, state);
            }
        });
    }

    /// Sets each lever to its bit of `input`.
    pub fn enter(&self, sim: &mut Sim, corner: IVec3, input: u32) {
        for (bit, &lever) in self.levers.iter().enumerate() {
            if sim.dimensions.overworld.world.get(lever + corner).is(POWERED) != (input >> bit & 1 == 1) {
                sim.blocks(Overworld).operate(lever + corner).unwrap();
            }
        }
    }

    pub fn shown(&self, sim: &Sim, corner: IVec3) -> u32 {
        self.lamps
            .iter()
            .rev()
            .fold(0, |sum, &lamp| sum << 1 | u32::from(sim.dimensions.overworld.world.get(lamp + corner).is(LIT)))
    }

    pub fn sum_of(input: u32) -> u32 {
        (input & 255) + (input >> 8 & 255) + (input >> 16 & 1)
    }

    /// The corners of `count` adders, two blocks apart in the chunks that are active around the start.
    pub fn corners(&self, count: usize) -> Vec<IVec3> {
        let pitch = self.blocks.iter().fold(IVec3::ZERO, |most, &(pos, _)| most.max(pos.into())) + 3;
        let across = 144 / pitch;
        let corner = |n: i32| IVec3::new(n % across.x, n / (across.x * across.z), n / across.x % across.z) * pitch;
        (0..count as i32).map(|n| corner(n) + IVec3::new(-64, GROUND + 3, -64)).collect()
    }
}
