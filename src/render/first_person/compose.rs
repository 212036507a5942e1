//! Turning what the rays of a slice have gathered into pixels, with fog, sky and clouds.

use glam::{Vec3A, Vec4};
use wide::f32x8;

use super::history::Reuse;
use super::math::{Float, LANES, MaskSelect, lanes, saturate, set_lanes};
use super::pixel_depth::PixelDepth;
use super::ray_set::{MAX_RAYS, SetBits};
use super::rays::Rays;
use super::reflections::MirrorPixel;
use super::slices::Band;

/// The pixels of one group of rays.
struct Composed {
    colors: [f32x8; 3],
    /// The inverse of the distance to the first thing that each ray met.
    nearness: f32x8,
    /// For a ray that shows a reflection: the sky in it, its share of the pixel, and the ripple there.
    sky: [f32x8; 3],
    sky_share: f32x8,
    ripple: f32x8,
}

/// The members of a set that are in one group, as the bits of its lanes.
#[inline(always)]
fn in_group(set: u64, group: usize) -> u32 {
    u32::from(set.wrapping_shr(group.wrapping_mul(LANES) as u32) as u8)
}

#[inline(always)]
fn lane_of([red, green, blue]: &[f32x8; 3], lane: usize) -> Vec3A {
    Vec3A::new(red.as_array()[lane], green.as_array()[lane], blue.as_array()[lane])
}

impl Rays<'_> {
    /// Writes the pixels of the `set` that was started, and resets for the next slice.
    #[inline(always)]
    pub fn finish(&mut self, set: u64, band: &mut Band, reuse: Option<&Reuse>) {
        if set == self.reused {
            return;
        }
        self.flush_fragments();
        let mirrors_land = if self.context.effects.reflections { self.mirrored } else { 0 };
        for group in 0..MAX_RAYS / LANES {
            let members = in_group(set & !self.reused, group);
            if members == 0 {
                continue;
            }
            let composed = self.compose(group, members);
            for lane in SetBits(members.into()).map(|lane| lane % LANES) {
                let ray = group * LANES + lane;
                let index = self.pixels[ray] as usize;
                let fresh = lane_of(&composed.colors, lane).min(Vec3A::ONE).extend(composed.nearness.as_array()[lane]);
                let pixel = &mut band.colors[index];
                let weight = reuse.map_or(1.0, |reuse| reuse.weight(fresh, *pixel));
                *pixel = (*pixel + (fresh - *pixel) * weight).with_w(fresh.w);
                band.depths[index] =
                    PixelDepth { solid: self.ends[ray], translucent: self.veils[ray], clearness: self.clearness[ray] }
                        .scaled(self.depths[ray]);
                if mirrors_land >> ray & 1 == 1 {
                    band.mirrors.push(MirrorPixel {
                        sky: lane_of(&composed.sky, lane),
                        index: index as u32,
                        share: weight * composed.sky_share.as_array()[lane],
                        distance: self.mirror_distances[ray],
                        ripple: composed.ripple.as_array()[lane],
                    });
                }
            }
            set_lanes(&mut self.colors, group, [Vec4::ZERO; LANES]);
            set_lanes(&mut self.left, group, [1.0; LANES]);
            set_lanes(&mut self.clearness, group, [1.0; LANES]);
            set_lanes(&mut self.mirrors, group, [0.0; LANES]);
            set_lanes(&mut self.ends, group, [f32::INFINITY; LANES]);
            set_lanes(&mut self.veils, group, [f32::INFINITY; LANES]);
        }
    }

    /// Adds to a group of rays their fog and the sky that they see, directly or in water. Only the lanes in `members`
    /// are right.
    #[inline(always)]
    fn compose(&self, group: usize, members: u32) -> Composed {
        let context = self.context;
        let sky_dome = &context.sky_dome;
        let of_group = |values: &[f32; MAX_RAYS]| f32x8::from(lanes(values, group));
        let mut channels = [[0.0; LANES]; 4];
        for (lane, color) in lanes(&self.colors, group).iter().enumerate() {
            [channels[0][lane], channels[1][lane], channels[2][lane], channels[3][lane]] = color.to_array();
        }
        let mut fog = f32x8::from(channels[3]);
        let (slopes, ahead) = (of_group(&self.slopes), of_group(&self.inverse_lengths));
        let height = slopes * ahead;
        let haze = sky_dome.haze(self.heading, ahead, height);
        let (mirrored, dry) = (in_group(self.mirrored, group), in_group(self.dry, group));
        let (mut sky, mut sky_share, mut ripple) = (haze, of_group(&self.left), f32x8::ZERO);
        if mirrored != 0 {
            let (mirror, distance) = (of_group(&self.mirrors), of_group(&self.mirror_distances));
            let is_mirror = mirror.simd_gt(0.0);
            let stretch = distance * of_group(&self.depths) * context.pixel / (height.abs() + 1e-6);
            ripple = self.ripples(distance, stretch) & is_mirror;
            let height = is_mirror.pick(saturate(0.012 * ripple - height * (1.0 + 0.16 * ripple)), height);
            let ahead = saturate(1.0 - height * height).sqrt();
            let hidden = (mirror * context.air.fog(distance, slopes * distance + context.eye.y)) & is_mirror;
            fog += hidden;
            sky_share += (mirror - hidden) * (1.0 + 0.12 * ripple);
            sky = sky_dome.colors(
                self.heading,
                ahead,
                height,
                sky_dome.haze(self.heading, ahead, height),
                mirrored | dry,
            );
            let lit = self.add_glitter(sky, distance, height, stretch);
            sky = [is_mirror.pick(lit[0], sky[0]), is_mirror.pick(lit[1], sky[1]), is_mirror.pick(lit[2], sky[2])];
            // A reflected ray comes from the mirror image of the eye.
            let starts = 2.0 * slopes * distance;
            if let Some(cover) =
                sky_dome.clouds.cover(self.heading, starts, height / ahead, f32::INFINITY.into(), mirrored)
            {
                sky = sky_dome.clouds.over(sky, &cover);
            }
        } else if dry != 0 {
            sky = sky_dome.colors(self.heading, ahead, height, haze, dry);
        }
        let mut colors = [
            f32x8::from(channels[0]) + haze[0] * fog + sky[0] * sky_share,
            f32x8::from(channels[1]) + haze[1] * fog + sky[1] * sky_share,
            f32x8::from(channels[2]) + haze[2] * fog + sky[2] * sky_share,
        ];
        let (ends, veils) = (of_group(&self.ends), of_group(&self.veils));
        let mut first = ends.fast_min(veils);
        if let Some(mut cover) = sky_dome.clouds.cover(self.heading, f32x8::ZERO, slopes, ends, members) {
            // Through water the sky's share is known exactly, and a ray that ends on land has none.
            let behind_veil = ends.simd_lt(f32::INFINITY).pick(of_group(&self.clearness), of_group(&self.left));
            cover.share *= cover.distance.simd_lt(veils).pick(f32x8::ONE, behind_veil);
            colors = sky_dome.clouds.over(colors, &cover);
            sky_share *= cover.share.one_minus();
            first = first.fast_min(cover.distance);
        }
        Composed { colors, nearness: f32x8::ONE / first.at_least(1e-3), sky, sky_share, ripple }
    }
}
