//! Tunnels, caverns and ravines.
//!
//! A tunnel follows a line on which a field is 0, at a height that another field gives. Such lines have no ends, their
//! slopes can be walked, and the networks cross each other, the caverns and the surface.

use super::land::{LandStack, SEA_LEVEL, height_mask};
use crate::world::HeightMask;
use crate::worldgen::noise_field::{NoiseField, lerp, smoothstep};
use crate::worldgen::rng::PositionalRng;

/// Caves are full of lava up to this height.
pub const LAVA_LEVEL: i32 = 3;

struct Tunnels {
    course: NoiseField,
    level: NoiseField,
    /// The mean height of the tunnels' middle, and its standard deviation.
    height: f64,
    swing: f64,
    /// How far a mountain raises the tunnels.
    climb: f64,
}

pub struct Caves {
    networks: [Tunnels; 3],
    girth: NoiseField,
    caverns: NoiseField,
    pillars: NoiseField,
    ravines: NoiseField,
    rifts: NoiseField,
}

impl Caves {
    pub fn new(rng: PositionalRng) -> Self {
        let field = |name, size, octaves| NoiseField::new(rng.named(name), size, octaves);
        let tunnels = |name, size, height, swing, climb| {
            let rng = rng.named(name);
            let (course, level) = (NoiseField::new(rng.with(0), size, 1), NoiseField::new(rng.with(1), 75.0, 1));
            Tunnels { course, level, height, swing, climb }
        };
        Self {
            networks: [
                tunnels("deep", 70.0, 9.0, 2.4, 0.0),
                tunnels("middle", 80.0, 14.5, 4.0, 3.0),
                tunnels("upper", 105.0, 20.0, 7.0, 12.0),
            ],
            girth: field("girth", 23.0, 2),
            caverns: field("caverns", 75.0, 2),
            pillars: field("pillars", 7.0, 1),
            ravines: field("ravines", 170.0, 1),
            rifts: field("rifts", 120.0, 1),
        }
    }

    /// The blocks of `stack` that are hollow. Some may touch water.
    pub fn hollow(&self, stack: &LandStack) -> HeightMask {
        let girth = self.girth.get(stack.point());
        let mut hollow = self.cavern(stack, girth) | self.ravine(stack, girth);
        for tunnels in &self.networks {
            hollow |= tunnels.hollow(stack, girth);
        }
        let ceiling = if stack.height <= SEA_LEVEL + 1 { stack.height - 4 } else { stack.height };
        let solid = stack.rock & !(hollow & height_mask(1, ceiling));
        // A roof or a shelf under three blocks thick would crumble into blocks that hang in the air.
        let thick = solid & solid >> 1 & solid >> 2;
        stack.rock & !(thick | thick << 1 | thick << 2 | solid & height_mask(0, 1))
    }

    fn cavern(&self, stack: &LandStack, girth: f64) -> HeightMask {
        let size = self.caverns.get(stack.warped) - 0.95 + stack.massif * 0.35;
        if size <= 0.0 {
            return 0;
        }
        let pillar = smoothstep(0.9, 1.9, self.pillars.get(stack.point()));
        let half = size.sqrt() * (1.0 - pillar);
        let (floor, roof) = (7.5 - half * 4.6 + girth * 0.7, 8.0 + half * (7.0 + stack.massif * 12.0) + girth);
        if half < 0.12 { 0 } else { height_mask(floor as i32, (roof as i32).min(stack.height - 5)) }
    }

    fn ravine(&self, stack: &LandStack, girth: f64) -> HeightMask {
        let rift = smoothstep(1.25, 1.9, self.rifts.get(stack.point()));
        if rift == 0.0 {
            return 0;
        }
        let width = rift * (3.6 + girth * 0.5) * smoothstep(23.0, 26.0, stack.height.into());
        let Some(aside) = aside(&self.ravines, stack, width) else { return 0 };
        height_mask(lerp(stack.height.into(), 6.0, rift * (1.0 - aside * aside * aside * aside)) as i32, stack.height)
    }
}

impl Tunnels {
    fn hollow(&self, stack: &LandStack, girth: f64) -> HeightMask {
        let radius = (2.6 + girth * 0.45 + stack.massif * self.climb * 0.12).max(2.0);
        let Some(aside) = aside(&self.course, stack, radius) else { return 0 };
        let middle = self.height + self.level.get(stack.point()) * self.swing + stack.massif * self.climb;
        let half = (1.0 - aside * aside).sqrt() * radius;
        // The floor is flatter than the roof.
        height_mask((middle - half * 0.6) as i32, (middle + half * 0.9) as i32)
    }
}

/// How far `stack` is from the line where `course` is 0, as a share of `width`. `None` beyond `width`.
fn aside(course: &NoiseField, stack: &LandStack, width: f64) -> Option<f64> {
    let value = course.get(stack.warped);
    if value.abs() >= 0.5 {
        return None;
    }
    let distance = value.abs() / course.steepness(stack.warped, value);
    (distance < width).then(|| distance / width)
}
