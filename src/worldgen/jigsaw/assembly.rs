//! Putting a structure together: joining pieces at the exits of those before them, until it is large enough.

use glam::{IVec3, ivec2};

use super::layout::graded;
use super::{JigsawLayout, JigsawStart, PlacedPiece};
use crate::content::{PiecePlacement, PieceSet};
use crate::space::{BlockPos, DimensionId, Face, Region};
use crate::worldgen::landscape::Landscape;
use crate::worldgen::rng::PositionalRng;
use crate::worldgen::site::Site;

/// The attempts in which the land must suit every piece. A structure that a world counts on gets as many more, with
/// more and more slack.
const ATTEMPTS: u64 = 16;
/// The pieces that are tried at one exit.
const TRIES_AT_EXIT: usize = 5;
/// The next exit is one of this many that have waited longest, so the structure grows outwards but unevenly.
const OLDEST_EXITS: usize = 4;
/// How many times as likely a piece is for each of the structure's unmet needs that it meets.
const NEEDED_WEIGHT: u32 = 5;
/// The most blocks that the land is raised or lowered by under a piece on the ground.
const MAX_LEVELLING: i32 = 4;

/// An exit that nothing is joined to yet.
#[derive(Clone, Copy)]
struct OpenExit {
    /// The index of the part that it leads out of.
    from: usize,
    pos: BlockPos,
    out: Face,
    choices: &'static [usize],
}

/// How a placed piece is joined to the rest.
#[derive(Clone, Copy)]
struct PieceLink {
    /// The index of the piece in its set.
    kind: usize,
    /// The exit that the piece is joined to. `None` for the first.
    exit: Option<OpenExit>,
    /// The number of pieces on the way to it.
    depth: usize,
}

struct Assembly<'a> {
    land: &'a dyn Landscape,
    start: JigsawStart,
    set: &'static PieceSet,
    /// How many blocks the land may be higher or lower than would suit a piece.
    slack: i32,
    rng: PositionalRng,
    /// These two lists are in the same order.
    placed: Vec<PlacedPiece>,
    links: Vec<PieceLink>,
    open: Vec<OpenExit>,
}

pub fn assemble(
    land: &dyn Landscape,
    start: JigsawStart,
    set: &'static PieceSet,
    rng: PositionalRng,
) -> Option<JigsawLayout> {
    let structure = start.structure;
    let is_counted_on =
        structure.ring.is_some() || structure.near_start.is_some() || structure.dimension != DimensionId::Overworld;
    (0..if is_counted_on { 2 * ATTEMPTS } else { ATTEMPTS }).find_map(|attempt| {
        let (slack, rng) = ((attempt + 2).saturating_sub(ATTEMPTS).pow(2) as i32 / 3, rng.with(attempt));
        Assembly { land, start, set, slack, rng, placed: Vec::new(), links: Vec::new(), open: Vec::new() }.run()
    })
}

impl Assembly<'_> {
    fn run(mut self) -> Option<JigsawLayout> {
        let kind = self.choose(&self.set.first)?;
        let piece = &self.set.pieces[kind];
        let middle = (piece.size / 2).with_y(piece.entrance.y);
        let first = PlacedPiece::new(piece, Face::COMPASS[self.rng.below(4)], middle, self.start.pos);
        self.add(first, PieceLink { kind, exit: None, depth: 0 });

        let mut dead_ends = Vec::new();
        while self.placed.len() < self.start.structure.size && !self.open.is_empty() {
            let exit = self.open.remove(self.rng.below(self.open.len().min(OLDEST_EXITS)));
            if !self.join(exit, exit.choices) {
                dead_ends.push(exit);
            }
        }
        dead_ends.append(&mut self.open);
        if !self.set.last.is_empty() {
            self.join_last(dead_ends)?;
        }
        let kept = self.parts_that_lead_somewhere();
        let count = |kinds: &[usize]| kept.iter().filter(|&&part| kinds.contains(&self.links[part].kind)).count();
        self.set.needs.iter().all(|(kinds, least)| count(kinds) >= *least).then(|| JigsawLayout {
            start: self.start,
            pieces: kept.iter().map(|&part| self.placed[part]).collect(),
            doorways: kept.iter().filter_map(|&part| self.doorway(self.links[part].exit?)).collect(),
            rng: self.rng,
        })
    }

    fn add(&mut self, placed: PlacedPiece, link: PieceLink) {
        let from = self.placed.len();
        self.open.extend(placed.piece.exits.iter().map(|exit| {
            let (pos, out) = placed.exit(exit);
            OpenExit { from, pos, out, choices: &exit.choices }
        }));
        self.placed.push(placed);
        self.links.push(link);
    }

    fn count(&self, kinds: &[usize]) -> usize {
        self.links.iter().filter(|link| kinds.contains(&link.kind)).count()
    }

    /// One of `kinds` that is not used up, by its weight and by how much it is needed.
    fn choose(&mut self, kinds: &[usize]) -> Option<usize> {
        let weight = |kind: usize| {
            let piece = &self.set.pieces[kind];
            let unmet = self
                .set
                .needs
                .iter()
                .filter(|(meeting, least)| meeting.contains(&kind) && self.count(meeting) < *least);
            let weight = piece.weight * NEEDED_WEIGHT.pow(unmet.take(3).count() as u32);
            if self.count(&[kind]) < piece.limit { weight } else { 0 }
        };
        let weighted: Vec<_> = kinds.iter().map(|&kind| (kind, weight(kind))).collect();
        Some(self.rng.choose_weighted(weighted.into_iter(), |&(_, weight)| weight)?.0)
    }

    /// Joins one of `kinds` at `exit`. Returns whether one was found that fits.
    fn join(&mut self, exit: OpenExit, kinds: &[usize]) -> bool {
        let mut untried = kinds.to_vec();
        for _ in 0..TRIES_AT_EXIT {
            let Some(kind) = self.choose(&untried) else { break };
            untried.retain(|&other| other != kind);
            let piece = &self.set.pieces[kind];
            let mut placed = PlacedPiece::new(piece, exit.out.opposite(), piece.entrance, exit.pos.step(exit.out));
            if piece.place == PiecePlacement::Street {
                let middle = BlockPos::containing(placed.bounds.bounds().center());
                let rise = (self.land.site(middle.x, middle.z).surface() - placed.floor()).clamp(-1, 1);
                placed.bounds = placed.bounds.shifted(IVec3::Y * rise);
            }
            if self.has_room_for(placed.bounds) && self.suits_land(&placed) {
                self.add(placed, PieceLink { kind, exit: Some(exit), depth: self.links[exit.from].depth + 1 });
                return true;
            }
        }
        false
    }

    /// Joins the last piece at the furthest of `exits` where it fits.
    fn join_last(&mut self, mut exits: Vec<OpenExit>) -> Option<()> {
        loop {
            let furthest = (0..exits.len()).max_by_key(|&index| self.links[exits[index].from].depth)?;
            if self.join(exits.swap_remove(furthest), &self.set.last) {
                return Some(());
            }
        }
    }

    fn has_room_for(&self, bounds: Region) -> bool {
        let heights = self.land.feature_heights();
        [bounds.min, bounds.max].iter().all(|&corner| self.start.room().contains(corner) && heights.contains(&corner.y))
            && self.placed.iter().all(|other| other.bounds.intersection(bounds).is_none())
    }

    /// Judges the land at the corners of a piece, in the middle of its sides and in its middle.
    fn suits_land(&self, placed: &PlacedPiece) -> bool {
        let Region { min, max } = placed.bounds;
        let suits = |site: Site| match placed.piece.place {
            PiecePlacement::Ground | PiecePlacement::Street => {
                site.water_level - site.height <= self.slack
                    && placed.floor() >= site.water_level
                    && (site.height - placed.floor()).abs() <= MAX_LEVELLING + self.slack
            }
            PiecePlacement::Buried => graded(&self.placed, site).height + self.slack > max.y,
            PiecePlacement::Raised => graded(&self.placed, site).surface() <= placed.floor() + self.slack,
        };
        let points =
            (0..9).map(|at| ivec2(min.x, min.z) + ivec2(max.x - min.x, max.z - min.z) * ivec2(at % 3, at / 3) / 2);
        points.map(|at| self.land.site(at.x, at.y)).all(suits)
    }

    /// The indices of the parts, without the passages that lead to no room.
    fn parts_that_lead_somewhere(&self) -> Vec<usize> {
        let mut is_kept: Vec<bool> = self.placed.iter().map(|placed| !placed.piece.is_passage).collect();
        is_kept[0] = true;
        for (part, link) in self.links.iter().enumerate().rev() {
            if let Some(exit) = link.exit {
                is_kept[exit.from] |= is_kept[part];
            }
        }
        (0..is_kept.len()).filter(|&part| is_kept[part]).collect()
    }

    /// The opening through both walls at an exit.
    fn doorway(&self, exit: OpenExit) -> Option<Region> {
        let (width, height) = self.start.structure.doorway?;
        let aside = exit.out.clockwise().normal() * (width / 2);
        Some(Region::between(exit.pos + aside, exit.pos.step(exit.out) + (IVec3::Y * (height - 1) - aside)))
    }
}
