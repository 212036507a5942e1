//! The shapes of trees, and of other things that are a stem with a crown, like boulders and spikes of ice.

mod forked_stem;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use glam::{IVec3, ivec3};
use rustc_hash::FxHashSet;

use super::definition::Definition;
use super::library::Library;
use super::names::index_of;
use super::property::{AXIS, Axis};
use super::state::State;
use crate::space::Face;

/// No leaf is more steps than this from a log, going through leaves from face to face.
const LEAF_STEPS: usize = 4;
const MAX_LAYERS: usize = 24;
const LEAVES_PER_FRUIT: u32 = 14;
/// The eight horizontal directions, clockwise from north.
const AROUND: [(i32, i32); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

#[derive(Debug)]
pub struct Tree {
    /// The tree's index in [`super::Content::trees`].
    pub index: usize,
    pub name: String,
    pub log: &'static State,
    pub leaves: &'static State,
    /// The block that takes the place of a few of the leaves.
    pub fruit: Option<&'static State>,
    height: RangeInclusive<i32>,
    width: i32,
    /// How many blocks at the top of the trunk are one block wide.
    taper: i32,
    /// The greatest height of the buttress roots that stand against the trunk.
    roots: i32,
    /// How far to one side the trunk ends.
    lean: RangeInclusive<i32>,
    /// The radius of each layer of leaves, from the one above the trunk downwards.
    crown: Vec<f32>,
    /// Whether the crown is four arms instead of discs.
    fronds: bool,
    /// Whether the stem forks again and again, with one block of `leaves` on each tip and no crown.
    forks: bool,
    branches: RangeInclusive<i32>,
    branch_length: RangeInclusive<i32>,
    branch_crown: Vec<f32>,
}

/// An offset from the foot of the trunk. Arrays, unlike vectors, have an order.
type Offset = [i32; 3];

impl Tree {
    /// No block is further from the foot of the trunk than this, along x or z.
    pub const REACH: i32 = 7;

    pub(super) fn read(index: usize, definition: &Definition, library: &'static Library) -> Result<Self> {
        let block = |key| definition.convert(key, |text: String| library.placed_state(&text));
        let layers = |key| {
            let check = |radii: Vec<f32>| {
                ensure!(radii.len() <= MAX_LAYERS, "the limit is {MAX_LAYERS} layers");
                ensure!(radii.iter().all(|radius| (0.0..=5.0).contains(radius)), "a radius is from 0 to 5");
                Ok(radii)
            };
            definition.convert(key, check).map(Option::unwrap_or_default)
        };
        let log = block("log")?.ok_or_else(|| definition.error("log", "a tree needs one"))?;
        Ok(Self {
            index,
            name: definition.name.clone(),
            log,
            leaves: block("leaves")?.unwrap_or(log),
            fruit: block("fruit")?,
            height: definition.span("height", 1..=48)?.unwrap_or(4..=6),
            width: definition.number("width", 1..=3)?.unwrap_or(1),
            taper: definition.number("taper", 0..=24)?.unwrap_or(0),
            roots: definition.number("roots", 0..=8)?.unwrap_or(0),
            lean: definition.span("lean", 0..=3)?.unwrap_or(0..=0),
            crown: layers("crown")?,
            fronds: definition.or_default("fronds")?,
            forks: definition.or_default("forks")?,
            branches: definition.span("branches", 0..=16)?.unwrap_or(0..=0),
            branch_length: definition.span("branch_length", 1..=4)?.unwrap_or(2..=3),
            branch_crown: layers("branch_crown")?,
        })
    }

    pub(super) fn find(trees: &'static [Self], name: &str) -> Result<&'static Self> {
        Ok(&trees[index_of(trees.iter().map(|tree| &tree.name), "tree", name)?])
    }

    /// Grows one tree. Returns each block once, logs first, with its offset from the sapling. No block is below the
    /// sapling.
    pub fn grow(&self, random: &mut dyn FnMut() -> u32) -> Vec<(IVec3, &'static State)> {
        let mut pick =
            |range: &RangeInclusive<i32>| range.start() + (random() % (range.end() - range.start() + 1) as u32) as i32;
        let height = pick(&self.height);
        if self.forks {
            return forked_stem::grow(self, height, random);
        }
        let lean = pick(&self.lean);
        let mut turn = pick(&(0..=3)) as usize * 2;
        let towards = |turn: usize| ivec3(AROUND[turn % 8].0, 0, AROUND[turn % 8].1);
        let leaning = towards(turn);
        // The trunk starts upright and curves over.
        let trunk = |y: i32| IVec3::Y * y + leaning * ((lean + 1) * y * y / (height * height));

        let mut logs = BTreeMap::<Offset, _>::new();
        let (taper, middle) = (self.taper.min(height - 1), (self.width - 1) / 2);
        for y in 0..height {
            let across = if y < height - taper { 0..self.width } else { middle..middle + 1 };
            for (x, z) in across.clone().flat_map(|x| across.clone().map(move |z| (x, z))) {
                for at in [trunk(y), trunk((y - 1).max(0)).with_y(y)] {
                    logs.insert((at + ivec3(x, 0, z)).into(), self.log);
                }
            }
        }
        if self.roots > 0 {
            for (along, across) in (0..self.width).flat_map(|along| [(along, -1), (along, self.width)]) {
                for (x, z) in [(along, across), (across, along)] {
                    logs.extend((0..pick(&(0..=self.roots))).map(|y| ([x, y, z], self.log)));
                }
            }
        }
        let spire_layers = if taper > 0 { self.crown.len().min(taper as usize + 1) } else { 0 };
        let (spire, crown) = self.crown.split_at(spire_layers);
        let mut crowns = vec![
            (trunk(height - 1) + ivec3(middle, 0, middle), 1, spire),
            (trunk(height - 1) - IVec3::Y * spire_layers as i32, self.width, crown),
        ];
        for _ in 0..pick(&self.branches) {
            turn += pick(&(2..=3)) as usize;
            let out = towards(turn);
            let length = pick(&self.branch_length);
            let mut tip = trunk(pick(&(height / 2..=(height - 3).max(height / 2))));
            tip += out.max(IVec3::ZERO) * (self.width - 1);
            for step in 0..length {
                tip += out + IVec3::Y * i32::from(step > 0);
                let axis = if step > 0 {
                    Axis::Y
                } else if out.x == 0 {
                    Axis::Z
                } else {
                    Axis::X
                };
                logs.entry(tip.into()).or_insert(self.log.with(AXIS, axis));
            }
            crowns.push((tip, 1, &self.branch_crown[..]));
        }

        let mut leaves = FxHashSet::default();
        for (top, width, radii) in crowns {
            for (y, &radius) in (0..=top.y + 1).rev().zip(radii) {
                self.add_layer(top.with_y(y), width, radius, &mut leaves, random);
            }
        }
        let mut blocks: Vec<_> = logs.into_iter().map(|(offset, log)| (IVec3::from(offset), log)).collect();
        blocks.retain(|(offset, _)| offset.x.abs().max(offset.z.abs()) <= Self::REACH);
        let logs = blocks.len();
        self.attach_leaves(leaves, &mut blocks);
        if let Some(fruit) = self.fruit {
            for (_, leaf) in blocks[logs..].iter_mut().filter(|_| random().is_multiple_of(LEAVES_PER_FRUIT)) {
                *leaf = fruit;
            }
        }
        blocks
    }

    /// Adds a disc of leaves around a trunk of this `width`, with some of its rim left out.
    fn add_layer(
        &self,
        at: IVec3,
        width: i32,
        radius: f32,
        leaves: &mut FxHashSet<Offset>,
        random: &mut dyn FnMut() -> u32,
    ) {
        let beyond_trunk = |offset: i32| (-offset).max(offset - width + 1).max(0);
        let span = -(radius as i32)..radius as i32 + width;
        for (x, z) in span.clone().flat_map(|x| span.clone().map(move |z| (x, z))) {
            let (across, along) = (beyond_trunk(x), beyond_trunk(z));
            let distance = ((across * across + along * along) as f32).sqrt();
            let is_left_out = match across * along {
                0 => false,
                _ if self.fronds => distance > 1.5 || radius < 2.0,
                _ => distance > radius - 0.4 && random() % 5 < 2,
            };
            let offset = at + ivec3(x, 0, z);
            if distance <= radius && !is_left_out && offset.x.abs().max(offset.z.abs()) <= Self::REACH {
                leaves.insert(offset.into());
                if self.fronds && distance == radius && radius > 2.0 && offset.y > 0 {
                    leaves.insert((offset - IVec3::Y).into());
                }
            }
        }
    }

    /// Appends to `blocks`, which holds the logs, the `leaves` that are near enough to a log.
    fn attach_leaves(&self, mut leaves: FxHashSet<Offset>, blocks: &mut Vec<(IVec3, &'static State)>) {
        for (log, _) in blocks.iter() {
            leaves.remove(&log.to_array());
        }
        let mut reached = 0..blocks.len();
        for _ in 0..LEAF_STEPS {
            for (index, face) in reached.clone().flat_map(|index| Face::ALL.map(|face| (index, face))) {
                let next = blocks[index].0 + face.normal();
                if leaves.remove(&next.to_array()) {
                    blocks.push((next, self.leaves));
                }
            }
            reached = reached.end..blocks.len();
        }
    }
}
