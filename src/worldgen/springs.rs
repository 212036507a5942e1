//! Waterfalls, made as the rules of flowing water would leave them: a source in a cliff, its lip, the fall and a pool.

use super::proto_column::ProtoColumn;
use super::rng::PositionalRng;
use super::site::{Site, SlopedSite};
use crate::content::property::LEVEL;
use crate::content::{State, Tag};
use crate::space::{BlockPos, Face};

/// The share of the chunks with a cliff that get a waterfall.
const CHANCE: f64 = 0.14;
const MIN_DROP: i32 = 7;
/// Values of water's `level`.
pub const LIP: u8 = 1;
pub const FALLING: u8 = 8;

/// Adds at most one waterfall, wholly within the chunk.
pub fn add(proto: &mut ProtoColumn, sites: &[SlopedSite], water: &'static State, rng: PositionalRng) {
    let mut rng = rng.at(proto.pos.x, proto.pos.z);
    let is_cliff = |sloped: &&SlopedSite| sloped.drop >= MIN_DROP && !sloped.site.biome.dry && !sloped.site.biome.snowy;
    if rng.fraction() >= CHANCE {
        return;
    }
    let cliffs = sites.iter().filter(is_cliff).map(|sloped| sloped.site);
    let source = |site: Site| BlockPos::new(site.x, site.height - 1, site.z);
    let mut ledges = cliffs.flat_map(|site| Face::COMPASS.map(|out| (site, out)));
    let Some((site, out)) = ledges.find(|&(site, out)| pour(proto, source(site), out, site.water_level, water)) else {
        return;
    };
    for side in [out.clockwise(), out.counterclockwise()] {
        pour(proto, source(site).step(side), out, site.water_level, water);
    }
}

/// Makes a fall from `source` on its side `out`, down to `lowest` at the most, if the water would not leak out. Returns
/// whether the fall was made.
fn pour(proto: &mut ProtoColumn, source: BlockPos, out: Face, lowest: i32, water: &'static State) -> bool {
    let holds = |pos| proto.get(pos).is_some_and(|state| state.opaque || state == water);
    let is_air = |pos: &BlockPos| proto.get(*pos).is_some_and(State::is_air);
    let is_walled =
        |pos: BlockPos, open: [Face; 2]| Face::ALL.iter().all(|face| open.contains(face) || holds(pos.step(*face)));
    if proto.get(source.above()).is_some_and(|roof| roof.has(Tag::Falls)) {
        return false;
    }
    let lip = source.step(out);
    let height = (0..=lip.y - lowest).map(|down| lip.offset(0, -down, 0)).take_while(is_air).count() as i32;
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
