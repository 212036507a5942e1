//! The height of the land before rivers cut into it: sea floor, hills, plateaus and mountains.

use glam::DVec2;

use super::SEA_LEVEL;
use super::climate::LocalClimate;
use super::drainage::MAX_VALLEY;
use super::geography::Country;
use super::valley::ValleyShape;
use crate::worldgen::noise_field::{NoiseField, curve, lerp, smoothstep, soft_ceiling};
use crate::worldgen::rng::PositionalRng;

/// What is added to [`Country::base`], by how far inland a point is: the abyss, the shelf, the beach and the land.
const SHELF: [(f64, f64); 7] =
    [(-1.5, -35.0), (-0.75, -33.0), (-0.42, -12.0), (-0.1, -4.0), (0.0, 0.0), (0.08, 2.0), (0.4, 3.5)];
/// Above this height, mountains are squeezed so as to stay under `SQUEEZED + HEADROOM`.
const SQUEEZED: f64 = 215.0;
const HEADROOM: f64 = 75.0;
/// The standard deviation of the knolls on a slope, in blocks.
const KNOLL_HEIGHT: f64 = 0.95;

/// The noise at one point that several features share. Each has a standard deviation of about 1.
#[derive(Clone, Copy)]
pub struct Detail {
    /// Changes over about 15 blocks.
    pub bump: f64,
    /// Changes over about 60 blocks. Edges are cliffs where it is low, and slopes where it is high.
    pub ramp: f64,
}

pub struct Relief {
    islands: NoiseField,
    hills: NoiseField,
    plateaus: NoiseField,
    /// The crests of mountains, their spurs, and the ribs between gullies.
    ridges: [NoiseField; 3],
    ledges: NoiseField,
    knolls: NoiseField,
}

impl Relief {
    pub fn new(rng: PositionalRng) -> Self {
        let field = |name, size, octaves| NoiseField::new(rng.named(name), size, octaves);
        Self {
            islands: field("islands", 190.0, 2),
            hills: field("hills", 135.0, 3),
            plateaus: field("plateaus", 520.0, 3),
            ridges: [field("crests", 290.0, 1), field("spurs", 115.0, 1), field("ribs", 43.0, 1)],
            ledges: field("ledges", 15.0, 2),
            knolls: field("knolls", 9.0, 2),
        }
    }

    /// [`Country::inland`], with islands.
    pub fn inland(&self, point: DVec2, country: &Country) -> f64 {
        if country.inland >= 0.0 {
            return country.inland;
        }
        let island = smoothstep(0.7, 2.3, self.islands.get(point) + country.inland * 0.3);
        lerp(country.inland, 0.35, island * smoothstep(0.0, -0.25, country.inland))
    }

    /// The height at `point`, and the form of valleys there.
    pub fn height(
        &self,
        point: DVec2,
        country: &Country,
        climate: &LocalClimate,
        detail: Detail,
    ) -> (f64, ValleyShape) {
        let Country { inland, massif, upland, base } = *country;
        let ashore = smoothstep(0.0, 0.35, inland);
        let hill = self.hills.get(point);
        let rolling = (hill + 1.6).max(0.0) * (hill + 1.6) * lerp(0.7, 3.0, upland);
        let mut height =
            base + curve(&SHELF, inland) + lerp(hill * lerp(1.2, 4.0, smoothstep(-0.1, -0.8, inland)), rolling, ashore);
        height += detail.bump * 0.3 + climate.arid * ashore * (1.5 - detail.bump.abs()) * 0.9;

        let marsh = climate.boggy * smoothstep(70.0, 66.0, base) * smoothstep(0.25, 0.0, massif);
        let marsh = marsh * smoothstep(-0.1, 0.05, inland);
        height = lerp(height, f64::from(SEA_LEVEL) + 0.35 + detail.bump * 0.9, marsh);

        let room = smoothstep(-0.2, -0.05, inland) * (1.0 - marsh) * smoothstep(0.55, 0.1, massif);
        let (plateau, canyon) = if room > 0.0 { self.plateau(point, climate.arid, detail) } else { (0.0, 0.0) };
        height += plateau * room;
        if massif > 0.0 {
            height += massif * self.mountain(point);
        }

        let canyon = canyon * room;
        let open = lerp(lerp(55.0, 80.0, upland), MAX_VALLEY - 15.0, smoothstep(0.0, 0.5, massif));
        let fjord = smoothstep(0.65, 0.3, inland) * smoothstep(0.1, 0.5, massif);
        let width = lerp(lerp(open, 70.0, fjord), 40.0 + detail.ramp * 6.0 + detail.bump * 1.5, canyon);
        let flood_plain = smoothstep(-0.8, 1.5, detail.ramp) * lerp(14.0, 6.0, canyon.max(fjord));
        (
            soft_ceiling(height, SQUEEZED, HEADROOM),
            ValleyShape { width, flood_plain, canyon: canyon * smoothstep(1.5, 0.6, detail.ramp) },
        )
    }

    /// What to add to ground at `height` to break its slopes into crags and benches. The noise changes with the height
    /// itself, so it is rough on a steep slope and calm on level ground.
    pub fn crags(&self, point: DVec2, height: f64, country: &Country, detail: Detail) -> f64 {
        let strength = smoothstep(3.0, 15.0, height - country.base.max(SEA_LEVEL.into()));
        if strength == 0.0 {
            return 0.0;
        }
        let ledge = self.ledges.get(point * 0.22 + DVec2::X * (height + detail.ramp * 4.0 + detail.bump * 1.2));
        strength * (ledge * lerp(2.3, 4.0, country.massif) + detail.bump * lerp(0.4, 1.1, country.massif))
    }

    /// What to add to the side of a valley or a mountain, so that its steps do not run in even rows. `steepness` is from
    /// 0 to 1.
    pub fn knolls(&self, point: DVec2, steepness: f64) -> f64 {
        if steepness == 0.0 { 0.0 } else { steepness * self.knolls.get(point) * KNOLL_HEIGHT }
    }

    /// Sharp ridges at three scales. The smaller ridges are strongest on the larger, so peaks stand where they cross.
    fn mountain(&self, point: DVec2) -> f64 {
        let [crest, spur, rib] = self.ridges.each_ref().map(|field| field.ridged(point, 0.45));
        let ruggedness = 0.3 + crest * 0.7;
        30.0 + crest * 72.0 + (spur * 44.0 + rib * (6.0 + spur * 9.0)) * ruggedness
    }

    /// How far a plateau raises `point`, and from 0 to 1 how much of a canyon a river cuts there. Arid land has more
    /// plateaus, and a second tier on them.
    fn plateau(&self, point: DVec2, arid: f64, detail: Detail) -> (f64, f64) {
        let inside = self.plateaus.get(point) - 0.85 + arid * 0.75 + detail.ramp * 0.035 + detail.bump * 0.007;
        let edge = 0.012 + smoothstep(0.0, 1.4, detail.ramp) * 0.22;
        let scree = smoothstep(-0.16, 0.0, inside);
        let first = scree * scree * 7.0 + smoothstep(0.0, edge, inside) * lerp(17.0, 21.0, arid);
        let second = smoothstep(0.45, 0.45 + edge, inside) * lerp(10.0, 20.0, arid);
        (first + second, smoothstep(-0.25, 0.0, inside))
    }
}
