//! Veins that are placed by their `y`, in natural terrain and in the other dimensions.

use glam::ivec3;

use super::proto_column::ProtoColumn;
use super::rng::PositionalRng;
use crate::content::{BlockLink, NaturalVein, StateId, Tag};
use crate::space::{BlockPos, CHUNK_WIDTH, Face};

/// The blocks that veins replace.
pub struct HostRock<'a> {
    pub plain: &'a [StateId],
    /// The rock in which an ore takes its deepslate form.
    pub deep: Option<StateId>,
}

/// Adds veins to a column whose caves have been dug, and whose ground is nowhere above `top`. A vein stays within its
/// column.
pub fn add(proto: &mut ProtoColumn, veins: &[NaturalVein], top: i32, host: HostRock, rng: PositionalRng) {
    let origin = proto.pos.origin();
    let mut blocks: Vec<BlockPos> = Vec::new();
    for (kind, vein) in (0..).zip(veins) {
        let mut rng = rng.with(kind).at(origin.x, origin.z);
        let in_deepslate = vein.state.block.link(BlockLink::Deepslate).map_or(vein.state, |ore| ore.default_state());
        for _ in 0..(vein.count + rng.fraction()) as u32 {
            let y = vein.y_at(rng.fraction());
            if y > top {
                continue;
            }
            let size = rng.within(&vein.size) as usize;
            let margin = i32::from(size > 12) * 2;
            let inside = margin..=CHUNK_WIDTH - 1 - margin;
            let (x, z) = (origin.x + rng.within(&inside), origin.z + rng.within(&inside));
            grow_vein(&mut blocks, BlockPos::new(x, y, z), size, &mut rng);
            for &pos in &blocks {
                let Some(found) = proto.blocks.get(pos) else { continue };
                let is_deep = host.deep == Some(found);
                let rests = || !vein.state.has(Tag::Falls) || proto.get(pos.below()).is_some_and(|below| below.opaque);
                if (is_deep || host.plain.contains(&found)) && vein.y.contains(&pos.y) && rests() {
                    proto.blocks.set(pos, if is_deep { in_deepslate.id } else { vein.state.id });
                }
            }
        }
    }
}

/// Replaces `blocks` with a clump of `size` blocks around `start`.
fn grow_vein(blocks: &mut Vec<BlockPos>, start: BlockPos, size: usize, rng: &mut PositionalRng) {
    // One bit for each block of a cube of 8, with `start` in its middle.
    let mut taken = [0_u64; 8];
    let mut take = |pos: BlockPos| {
        let at = pos - start + ivec3(4, 4, 4);
        if at.min_element() < 0 || at.max_element() > 7 {
            return false;
        }
        let (layer, bit) = (&mut taken[at.y as usize], 1 << (at.z * 8 + at.x));
        let is_new = *layer & bit == 0;
        *layer |= bit;
        is_new
    };
    take(start);
    blocks.clear();
    blocks.push(start);
    while blocks.len() < size {
        let next = blocks[rng.below(blocks.len())].step(Face::ALL[rng.below(6)]);
        if take(next) {
            blocks.push(next);
        }
    }
}
