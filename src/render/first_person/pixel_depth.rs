//! What the terrain hides at one pixel.

/// The depths at which the terrain hides things at one pixel.
#[derive(Clone, Copy)]
pub struct PixelDepth {
    /// Nothing shows beyond this depth, which is infinite for the sky.
    pub solid: f32,
    /// Beyond this depth, things are seen through glass or water, and only `clearness` of them shows.
    pub translucent: f32,
    pub clearness: f32,
}

impl PixelDepth {
    pub const OPEN: Self = Self { solid: f32::INFINITY, translucent: f32::INFINITY, clearness: 1.0 };

    /// How much of something at `depth` shows.
    #[inline]
    pub fn shows(self, depth: f32) -> f32 {
        if depth >= self.solid {
            0.0
        } else if depth > self.translucent {
            self.clearness
        } else {
            1.0
        }
    }

    #[inline(always)]
    pub fn scaled(self, factor: f32) -> Self {
        Self { solid: self.solid * factor, translucent: self.translucent * factor, ..self }
    }
}
