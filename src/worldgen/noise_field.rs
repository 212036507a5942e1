//! Smooth noise over the map, and the curves that shape it.
//!
//! Only arithmetic and square roots are used, which give the same result on every machine; sines and powers do not.

use std::f64::consts::SQRT_2;

use glam::{DVec2, dvec2};
use noise::Vector3;
use noise::core::perlin::perlin_3d;
use noise::permutationtable::NoiseHasher;

use super::rng::PositionalRng;

/// The standard deviation of [`Lattice::perlin`].
const PERLIN_DEVIATION: f64 = 0.43;

/// Octaves of Perlin noise, with a mean of 0 and a standard deviation of about 1.
pub struct NoiseField {
    octaves: Vec<Octave>,
}

/// One octave. Each is rotated and moved at random, so that no two share the lattice points where Perlin noise is 0.
struct Octave {
    lattice: Lattice,
    /// The complex factor that rotates and scales a point.
    turn: DVec2,
    offset: DVec2,
    weight: f64,
}

/// A hash that replaces `noise`'s table, which has a 32-bit seed and repeats every 256 cells.
struct Lattice(PositionalRng);

impl Lattice {
    /// Perlin noise, the same to the last bit as `noise`'s `perlin_2d`. That branches on the gradient of each corner,
    /// which no processor can predict, and most of the time for generating land would go there.
    #[inline(always)]
    fn perlin(&self, point: DVec2) -> f64 {
        let cell_of = |along: f64| (along as i64).wrapping_sub((along <= 0.0).into());
        let (x, z) = (cell_of(point.x), cell_of(point.y));
        let (east, south) = (point.x - x as f64, point.y - z as f64);
        let slope = |step_x: i32, step_z: i32| {
            let signs = u64::from(self.0.at((x as i32).wrapping_add(step_x), (z as i32).wrapping_add(step_z)).peek());
            let signed = |value: f64, sign: u64| f64::from_bits(value.to_bits() ^ sign << 63);
            signed(east - f64::from(step_x), signs) + signed(south - f64::from(step_z), signs >> 1)
        };
        let eased = |part: f64| part * part * part * (part * (part * 6.0 - 15.0) + 10.0);
        let mixed = |from: f64, to: f64, part: f64| to * part + from * (1.0 - part);
        let west_edge = mixed(slope(0, 0), slope(0, 1), eased(south));
        let east_edge = mixed(slope(1, 0), slope(1, 1), eased(south));
        (mixed(west_edge, east_edge, eased(east)) * (2.0 / SQRT_2)).clamp(-1.0, 1.0)
    }
}

impl NoiseHasher for Lattice {
    #[inline]
    fn hash(&self, corner: &[isize]) -> usize {
        self.0.at(corner[0] as i32, corner[1] as i32).with(corner[2] as u64).peek() as usize
    }
}

impl NoiseField {
    /// The first octave has a rise or a dip every `size` blocks, and each further octave is under half the size of the
    /// one before.
    pub fn new(mut rng: PositionalRng, mut size: f64, octaves: usize) -> Self {
        let mut weight = 1.0;
        let mut variance = 0.0;
        let mut all = Vec::new();
        for _ in 0..octaves {
            let turn = dvec2(rng.fraction() + 0.1, rng.fraction() + 0.1).normalize() / size;
            let offset = dvec2(rng.fraction(), rng.fraction());
            all.push(Octave { lattice: Lattice(PositionalRng::new(rng.next_u64() as i64)), turn, offset, weight });
            variance += weight * weight;
            size /= 2.2;
            weight *= 0.45;
        }
        for octave in &mut all {
            octave.weight /= PERLIN_DEVIATION * f64::sqrt(variance);
        }
        Self { octaves: all }
    }

    pub fn get(&self, point: DVec2) -> f64 {
        let mut sum = 0.0;
        for octave in &self.octaves {
            let point = octave.turn.rotate(point) + octave.offset;
            sum += octave.lattice.perlin(point) * octave.weight;
        }
        sum
    }

    /// Noise in three dimensions, of the same sizes and about the same spread.
    pub fn get_at_height(&self, point: DVec2, y: f64) -> f64 {
        let mut sum = 0.0;
        for octave in &self.octaves {
            let (point, y) = (octave.turn.rotate(point) + octave.offset, y * octave.turn.length() + octave.offset.x);
            sum += perlin_3d(Vector3::new(point.x, point.y, y), &octave.lattice) * octave.weight;
        }
        sum
    }

    /// The noise at `point`, mapped to be about evenly spread from 0 to 1.
    #[inline]
    pub fn share(&self, point: DVec2) -> f64 {
        smoothstep(-2.1, 2.1, self.get(point))
    }

    /// Ridged noise, from 0 to 1. It is 1 on the lines where the noise is 0, and falls off faster with more `sharpness`.
    #[inline]
    pub fn ridged(&self, point: DVec2, sharpness: f64) -> f64 {
        let near = (1.0 - self.get(point).abs() * sharpness).max(0.0);
        near * near
    }

    /// Whether `point` is in a patch of the `kind`th of many patterns, whose patches cover `share` of the map.
    #[inline]
    pub fn covers(&self, point: DVec2, kind: usize, share: f64) -> bool {
        share >= 1.0 || self.share(point + kind as f64 * 1000.0) < share
    }

    /// The most that the noise changes over one block, at a `point` where it is `value`. A difference in value divided
    /// by the steepness is a distance in blocks, which keeps the width of a river or a tunnel even.
    pub fn steepness(&self, point: DVec2, value: f64) -> f64 {
        dvec2(self.get(point + DVec2::X) - value, self.get(point + DVec2::Y) - value).length()
    }
}

/// A curve that is 0 up to `from`, 1 beyond `to`, and S-shaped between.
#[inline]
pub fn smoothstep(from: f64, to: f64, value: f64) -> f64 {
    let part = ((value - from) / (to - from)).clamp(0.0, 1.0);
    part * part * (3.0 - 2.0 * part)
}

#[inline]
pub fn lerp(from: f64, to: f64, part: f64) -> f64 {
    from + (to - from) * part
}

/// Interpolates linearly between `points`, which are in ascending order. The curve is flat beyond them.
#[inline]
pub fn curve(points: &[(f64, f64)], value: f64) -> f64 {
    match points.iter().position(|point| value < point.0) {
        Some(0) => points[0].1,
        Some(next) => {
            let (before, after) = (points[next - 1], points[next]);
            lerp(before.1, after.1, (value - before.0) / (after.0 - before.0))
        }
        None => points[points.len() - 1].1,
    }
}

/// `height`, squeezed above `from` so that it stays under `from + room`.
#[inline]
pub fn soft_ceiling(height: f64, from: f64, room: f64) -> f64 {
    let excess = (height - from).max(0.0);
    height - excess + excess * room / (excess * excess + room * room).sqrt()
}
