//! Packed chunks against a plain array.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tuxel::content::{Content, StateId};
use tuxel::space::{BlockPos, CHUNK_VOLUME, ColumnPos, LocalPos};
use tuxel::world::Chunk;

use crate::support::columns::air_world;

#[test]
fn a_chunk_holds_what_was_set_with_any_number_of_states() {
    let content = Content::builtin();
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let (mut chunk, mut plain) = (Chunk::empty(), [StateId::AIR; CHUNK_VOLUME]);
    for kinds in [2, 3, 5, 17, 100, 256, 257, 2000, 2] {
        let states: Vec<_> =
            (0..kinds).map(|_| content.states()[random.random_range(0..content.states().len())]).collect();
        for pos in LocalPos::all() {
            if kinds == 2 || random.random_bool(0.7) {
                let state = states[random.random_range(0..kinds)];
                chunk.set(pos, state);
                plain[pos.index()] = state.id;
            }
        }
        let packed = Chunk::new(&plain, content);
        assert!(chunk.blocks() == plain && packed.blocks() == plain, "with {kinds} states");
        assert!([Chunk::filled, Chunk::opaque, Chunk::water].iter().all(|masks| masks(&chunk) == masks(&packed)));
        assert!(LocalPos::all().all(|pos| chunk.is_opaque(pos) == content.state(plain[pos.index()]).opaque));
        if kinds < 257 {
            chunk = packed;
        }
    }
}

#[test]
fn chunks_of_air_are_absent_and_come_with_their_first_block() {
    let (pos, high) = (ColumnPos::default(), BlockPos::new(8, 100, 8));
    let mut world = air_world([pos]);
    let present =
        |world: &tuxel::world::World| (-1..=4).filter(|&y| world.chunk(pos.chunk(y)).is_some()).collect::<Vec<_>>();
    assert_eq!(world.set(high, world.content.air()), None);
    assert_eq!(present(&world), [0; 0]);
    world.set(high, world.content.parse_state("poppy").unwrap());
    assert_eq!((present(&world), world.top(8, 8), world.top(8, 9)), (vec![1], Some(100), None));
    for outside in [BlockPos::new(8, 320, 8), BlockPos::new(8, -65, 8), BlockPos::new(16, 0, 0)] {
        assert_eq!(world.set(outside, world.get(high)), None);
    }
}
