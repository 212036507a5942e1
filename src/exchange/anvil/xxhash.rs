//! XXH32, the checksum of lz4-java's blocks.

const PRIMES: [u32; 5] = [2_654_435_761, 2_246_822_519, 3_266_489_917, 668_265_263, 374_761_393];

pub fn xxh32(bytes: &[u8], seed: u32) -> u32 {
    let [p1, p2, p3, p4, p5] = PRIMES;
    let mix = |state: u32, input: u32, before: u32, rotation: u32, after: u32| {
        state.wrapping_add(input.wrapping_mul(before)).rotate_left(rotation).wrapping_mul(after)
    };

    let (stripes, rest) = bytes.as_chunks::<16>();
    let mut lanes = [p1.wrapping_add(p2), p2, 0, p1.wrapping_neg()].map(|start| seed.wrapping_add(start));
    for stripe in stripes {
        for (lane, &word) in lanes.iter_mut().zip(stripe.as_chunks().0) {
            *lane = mix(*lane, u32::from_le_bytes(word), p2, 13, p1);
        }
    }
    let merged = lanes.into_iter().zip([1, 7, 12, 18]).map(|(lane, rotation)| lane.rotate_left(rotation));
    let mut hash = if stripes.is_empty() { seed.wrapping_add(p5) } else { merged.fold(0, u32::wrapping_add) };
    hash = hash.wrapping_add(bytes.len() as u32);

    let (words, last_bytes) = rest.as_chunks();
    for &word in words {
        hash = mix(hash, u32::from_le_bytes(word), p3, 17, p4);
    }
    for &byte in last_bytes {
        hash = mix(hash, byte.into(), p5, 11, p1);
    }
    hash = (hash ^ hash >> 15).wrapping_mul(p2);
    hash = (hash ^ hash >> 13).wrapping_mul(p3);
    hash ^ hash >> 16
}
