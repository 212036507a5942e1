//! Waterfalls, made as the rules of flowing water would leave them: a source in a cliff, its lip, the fall and a pool.

use super::draft::Draft;
use super::land::SEA_LEVEL;
use super::rng::PositionalRng;
use super::survey::Spot;
use crate::content::property::LEVEL;
use crate::content::{State, Tag};
use crate::space::{BlockPos, Face};

/// The share of the chunks with a cliff that get a waterfall.
const CHANCE: f64 = 0.14;
const LEAST_DROP: i32 = 7;
/// Values of water's `level`.
const LIP: u8 = 1;
const FALLING: u8 = 8;

/// Adds at most one waterfall, wholly within the chunk.
pub fn add(draft: &mut Draft, spots: &[Spot], water: &'static State, rng: PositionalRng) {
    let mut rng = rng.at(draft.pos.x, draft.pos.z);
    let is_cliff = |spot: &&Spot| spot.drop >= LEAST_DROP && !spot.column.biome.dry && !spot.column.biome.snowy;
    if rng.fraction() >= CHANCE {
        return;
    }
    let cliffs =
        spots.iter().filter(is_cliff).map(|Spot { column, .. }| BlockPos::new(column.x, column.height - 1, column.z));
    let mut ledges = cliffs.flat_map(|source| Face::COMPASS.map(|out| (source, out)));
    let Some((source, out)) = ledges.find(|&(source, out)| pour(draft, source, out, water)) else { return };
    for side in [out.clockwise(), out.counterclockwise()] {
        pour(draft, source.step(side), out, water);
    }
}

/// Makes a fall from `source` on its side `out`, if the water would not leak out. Returns whether the fall was made.
fn pour(draft: &mut Draft, source: BlockPos, out: Face, water: &'static State) -> bool {
    let holds = |pos| draft.get(pos).is_some_and(|state| state.opaque || state == water);
    let is_air = |pos: &BlockPos| draft.get(*pos).is_some_and(State::is_air);
    let is_walled =
        |pos: BlockPos, open: [Face; 2]| Face::ALL.iter().all(|face| open.contains(face) || holds(pos.step(*face)));
    if draft.get(source.above()).is_some_and(|roof| roof.has(Tag::Falls)) {
        return false;
    }
    let lip = source.step(out);
    let height = (0..=lip.y - SEA_LEVEL).map(|down| lip.offset(0, -down, 0)).take_while(is_air).count() as i32;
    let pool = lip.offset(0, -height, 0);
    if height < LEAST_DROP - 2
        || !holds(source)
        || !holds(pool)
        || !is_walled(source, [out; 2])
        || !is_walled(pool, [Face::Up; 2])
    {
        return false;
    }
    for down in 0..height {
        draft.set(lip.offset(0, -down, 0), water.with(LEVEL, if down == 0 { LIP } else { FALLING }));
    }
    draft.set(source, water);
    draft.set(pool, water);
    true
}
