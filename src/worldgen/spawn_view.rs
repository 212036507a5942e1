//! Scoring the view from a possible spawn point: open ground in front, water and heights beyond.

use glam::{DVec2, DVec3, dvec2};

use super::landscape::Landscape;
use super::site::Site;
use super::spawn::SpawnRules;
use super::trees::PlacedTree;
use crate::space::Look;

/// The eye's height above the bottom of the block that is stood on.
const EYE: f64 = 2.6;
/// A quarter of the directions that are looked in. A player faces every second direction.
const QUARTER: [DVec2; 4] = [dvec2(0.0, -1.0), dvec2(0.38, -0.92), dvec2(0.71, -0.71), dvec2(0.92, -0.38)];
const RAYS: usize = QUARTER.len() * 4;
/// Within this distance, things are in the way rather than in the view.
const FOREGROUND: f64 = 24.0;
/// The pitch in degrees over level land.
const LEVEL_PITCH: f64 = -4.0;
/// The player looks above the horizon if the skyline is steeper than this.
const HIGH_SKYLINE: f64 = 0.35;

pub struct SpawnView {
    pub from: Site,
    rules: &'static SpawnRules,
    rays: Vec<ViewRay>,
}

/// What can be seen in one direction.
#[derive(Default)]
struct ViewRay {
    direction: DVec2,
    land: f64,
    water: f64,
    /// The score for far hills that stand above the eye.
    heights: f64,
    /// The score for land of a biome other than the one underfoot.
    novelty: f64,
    /// The score for trees far enough off to be scenery.
    forest: f64,
    clutter: f64,
    /// The slope from the eye up to the skyline.
    skyline: f64,
}

impl SpawnView {
    pub fn new(land: &dyn Landscape, rules: &'static SpawnRules, from: Site) -> Self {
        let turns = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];
        let directions = turns.into_iter().flat_map(|turn| QUARTER.map(|direction| turn.rotate(direction)));
        let rays = directions.map(|direction| ViewRay::along(land, rules, &from, direction)).collect();
        Self { from, rules, rays }
    }

    pub fn add_trees(&mut self, trees: &[PlacedTree]) {
        for tree in trees.iter().filter(|tree| tree.bounds.max.y > self.from.height) {
            let to = dvec2(tree.foot.x.into(), tree.foot.z.into()) - self.from.point();
            let radius = tree.bounds.size().x as f64 / 2.0 + 1.0;
            for ray in &mut self.rays {
                if to.dot(ray.direction) > 0.0 && to.perp_dot(ray.direction).abs() < radius {
                    ray.clutter += (FOREGROUND * 1.4 - to.length()).max(0.0) * 0.4;
                }
            }
        }
    }

    /// The score of the best view, and the direction of that view.
    pub fn best(&self) -> (f64, Look) {
        let score = |ahead: usize| {
            let in_view = [RAYS - 1, 0, 1].map(|turn| &self.rays[(ahead + turn) % RAYS]);
            let total = |part: fn(&ViewRay) -> f64, max: f64| in_view.into_iter().map(part).sum::<f64>().min(max);
            let scenery = total(|ray| ray.land, 10.0) + total(|ray| ray.water, 5.0) * 2.0;
            let interest = total(|ray| ray.heights, self.rules.max_heights) + total(|ray| ray.novelty, 6.0) * 0.5;
            let interest = interest + total(|ray| ray.forest, 4.0) * 1.5;
            let is_plain = total(|ray| ray.water, 5.0) < 3.0 && total(|ray| ray.heights, f64::MAX) < 8.0;
            let interest = interest - if is_plain { self.rules.plain_penalty } else { 0.0 };
            let walled_in = in_view.map(|ray| (ray.skyline - self.rules.max_skyline).max(0.0)).iter().sum::<f64>();
            scenery + interest - walled_in * 20.0 - total(|ray| ray.clutter, f64::MAX) * 0.6 - in_view[1].clutter * 1.5
        };
        let ahead = (0..RAYS).step_by(2).max_by(|&a, &b| score(a).total_cmp(&score(b))).unwrap_or(0);
        let ViewRay { direction, skyline, .. } = self.rays[ahead];
        let pitch = ((skyline - HIGH_SKYLINE) * 40.0).round().clamp(LEVEL_PITCH, self.rules.max_pitch);
        let penalty = if self.from.biome.dry { self.rules.dry_penalty } else { 0.0 };
        (score(ahead) - penalty, Look::new(Look::along(DVec3::new(direction.x, 0.0, direction.y)).yaw.round(), pitch))
    }
}

impl ViewRay {
    fn along(land: &dyn Landscape, rules: &SpawnRules, from: &Site, direction: DVec2) -> Self {
        let mut ray = Self { direction, ..Self::default() };

        let mut horizon = f64::MIN;
        for range in rules.ranges {
            let at = (from.point() + direction * range).round().as_ivec2();
            let site = land.site(at.x, at.y);
            let above_eye = f64::from(site.surface() + 1) - f64::from(from.height) - EYE;
            if range < FOREGROUND {
                ray.clutter += (above_eye + 1.0).max(0.0) * 24.0 / range;
            }
            if range < 10.0 && site.biome.ground.top != from.biome.ground.top {
                ray.clutter += 0.7;
            }
            let trees = site.biome.trees.iter().map(|(_, count)| count).sum::<f64>();
            let canopy = if range > FOREGROUND && site.is_dry() { (trees * 1.5).min(7.0) } else { 0.0 };
            if above_eye / range > horizon && range > 12.0 {
                if site.is_dry() {
                    ray.land += 1.0;
                } else {
                    ray.water += 1.0;
                }
                ray.forest += canopy / 7.0;
                ray.novelty += f64::from(site.biome.id != from.biome.id);
                ray.heights += if range > 45.0 { (above_eye / rules.hill).clamp(0.0, 4.0) } else { 0.0 };
            }
            horizon = horizon.max((above_eye + canopy) / range);
        }
        Self { skyline: horizon, ..ray }
    }
}
