//! Sets of rays, as the bits of a `u64`.

/// The most rays in one slice, so that a set of rays is the bits of a `u64`.
pub const MAX_RAYS: usize = 64;

/// Iterates over the indices of a `u64`'s set bits, from the lowest.
pub struct SetBits(pub u64);

impl Iterator for SetBits {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let member = (self.0 != 0).then_some(self.0.trailing_zeros() as usize % MAX_RAYS);
        self.0 &= self.0.wrapping_sub(1);
        member
    }
}
