//! A stem that forks at right angles, as a chorus plant's does.

use glam::IVec3;

use super::Tree;
use crate::content::state::State;
use crate::space::Face;

/// No tip is further from the foot than this, along x or z.
const SPREAD: i32 = 3;

/// See [`Tree::grow`]. Each block of the stem is joined to those beside it, if it has a property for each side.
pub fn grow(tree: &Tree, height: i32, random: &mut dyn FnMut() -> u32) -> Vec<(IVec3, &'static State)> {
    let mut blocks = vec![(IVec3::ZERO, tree.log)];
    let mut tips = vec![IVec3::ZERO];
    let has = |blocks: &[(IVec3, _)], at: IVec3| blocks.iter().any(|&(other, _)| other == at);
    // A block may touch only the one that it grows from.
    let mut sprout = |from: IVec3, way: Face, state| {
        let at = from + way.normal();
        let is_free =
            !has(&blocks, at) && Face::ALL.iter().filter(|side| has(&blocks, at + side.normal())).count() == 1;
        (is_free && at.x.abs().max(at.z.abs()) <= SPREAD).then(|| blocks.push_mut((at, state)).0)
    };
    while let Some(mut tip) = tips.pop() {
        for _ in 0..1 + random() % 2 {
            tip = sprout(tip, Face::Up, tree.log).unwrap_or(tip);
        }
        let first_side = random() as usize;
        let forks = if tip.y + 2 < height { 1 + random() as usize % 3 } else { 0 };
        let sides = (0..forks).map(|fork| Face::COMPASS[(first_side % 4 + fork) % 4]);
        let waiting = tips.len();
        tips.extend(sides.filter_map(|side| sprout(tip, side, tree.log)));
        if tips.len() == waiting {
            sprout(tip, Face::Up, tree.leaves);
        }
    }
    let joined = |&(at, state): &(IVec3, &'static State)| {
        let sides =
            Face::ALL.into_iter().filter(|&side| has(&blocks, at + side.normal()) || at.y == 0 && side == Face::Down);
        (at, sides.fold(state, |state, side| state.with_value_named(side.name(), "true").unwrap_or(state)))
    };
    blocks.iter().map(joined).collect()
}
