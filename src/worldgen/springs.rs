//! Waterfalls, made as the rules of flowing water would leave them: a source in a cliff, its lip, the fall and a pool.

use super::column_cache::SlopedColumn;
use super::land::SEA_LEVEL;
use super::proto_chunk::ProtoChunk;
use super::rng::PositionalRng;
use crate::content::property::LEVEL;
use crate::content::{State, Tag};
use crate::space::{BlockPos, Face};

/// The share of the chunks with a cliff that get a waterfall.
const CHANCE: f64 = 0.14;
const MIN_DROP: i32 = 7;
/// Values of water's `level`.
const LIP: u8 = 1;
const FALLING: u8 = 8;

/// Adds at most one waterfall, wholly within the chunk.
pub fn add(proto: &mut ProtoChunk, sloped_columns: &[SlopedColumn], water: &'static State, rng: PositionalRng) {
    let mut rng = rng.at(proto.pos.x, proto.pos.z);
    let is_cliff =
        |sloped: &&SlopedColumn| sloped.drop >= MIN_DROP && !sloped.column.biome.dry && !sloped.column.biome.snowy;
    if rng.fraction() >= CHANCE {
        return;
    }
    let cliffs = sloped_columns
        .iter()
        .filter(is_cliff)
        .map(|SlopedColumn { column, .. }| BlockPos::new(column.x, column.height - 1, column.z));
    let mut ledges = cliffs.flat_map(|source| Face::COMPASS.map(|out| (source, out)));
    let Some((source, out)) = ledges.find(|&(source, out)| pour(proto, source, out, water)) else { return };
    for side in [out.clockwise(), out.counterclockwise()] {
        pour(proto, source.step(side), out, water);
    }
}

/// Makes a fall from `source` on its side `out`, if the water would not leak out. Returns whether the fall was made.
fn pour(proto: &mut ProtoChunk, source: BlockPos, out: Face, water: &'static State) -> bool {
    let holds = |pos| proto.get(pos).is_some_and(|state| state.opaque || state == water);
    let is_air = |pos: &BlockPos| proto.get(*pos).is_some_and(State::is_air);
    let is_walled =
        |pos: BlockPos, open: [Face; 2]| Face::ALL.iter().all(|face| open.contains(face) || holds(pos.step(*face)));
    if proto.get(source.above()).is_some_and(|roof| roof.has(Tag::Falls)) {
        return false;
    }
    let lip = source.step(out);
    let height = (0..=lip.y - SEA_LEVEL).map(|down| lip.offset(0, -down, 0)).take_while(is_air).count() as i32;
    let pool = lip.offset(0, -height, 0);
    if height < MIN_DROP - 2
        || !holds(source)
        || !holds(pool)
        || !is_walled(source, [out; 2])
        || !is_walled(pool, [Face::Up; 2])
    {
        return false;
    }
    for down in 0..height {
        proto.set(lip.offset(0, -down, 0), water.with(LEVEL, if down == 0 { LIP } else { FALLING }));
    }
    proto.set(source, water);
    proto.set(pool, water);
    true
}
