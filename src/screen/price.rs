//! Sets the price of a byte from what the last frames cost and how they looked.

/// The squared error that a byte is worth: usually, at least, and at most on a slow link.
const USUAL: f32 = 12.0;
const LOWEST: f32 = 3.0;
const HIGHEST: f32 = 800.0;
/// Frames larger than this are hard on any terminal, and are made smaller as far as `MAX_ERROR` allows.
const HEAVY_BYTES: f32 = 28_000.0;
/// The mean squared error in a channel that only a slow link may exceed: 40.1 dB.
const MAX_ERROR: f32 = 6.35;

pub(super) struct BytePrice(f32);

impl Default for BytePrice {
    fn default() -> BytePrice {
        BytePrice(USUAL)
    }
}

impl BytePrice {
    pub fn get(&self) -> f32 {
        self.0
    }

    /// Adjusts the price, given a moving frame's size and mean squared error, and the size that the link allows.
    pub fn adjust(&mut self, bytes: usize, error: f32, budget: usize) {
        // Bytes fall with about the cube root of the price, and the error grows nearly in step with it. Going only
        // part of the way keeps the price from swinging.
        let to_fit = |limit: f32| self.0 * (bytes as f32 / limit).clamp(0.6, 3.0).powi(2);
        let for_quality = self.0 * (MAX_ERROR / error.max(0.01)).sqrt();
        let wanted = USUAL.max(to_fit(HEAVY_BYTES)).min(for_quality);
        let for_link = if bytes.saturating_mul(4) > budget { to_fit(budget.max(1) as f32) } else { 0.0 };
        self.0 = wanted.max(for_link).clamp(LOWEST, HIGHEST);
    }
}
