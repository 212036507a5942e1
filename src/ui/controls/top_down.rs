//! The controls of the top-down view: walking by the compass, and aiming at tiles.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{AimHeight, TICK_SECONDS};
use crate::config::Action;
use crate::sim::Aim;
use crate::space::{BlockPos, Face, Look};
use crate::ui::Scene;

/// A click within this many blocks of the player digs. A click further off walks there.
const CLICK_REACH: f64 = 4.0;
/// A walk to a clicked tile is given up after this many ticks without getting closer.
const MAX_STALLED_TICKS: u32 = 30;

#[derive(Clone, Debug, Default)]
pub struct TopDown {
    pub aim: AimHeight,
    /// Where a key has turned the player since the last tick.
    turned: Option<Face>,
    /// A clicked block, which is the target until the next key.
    pointed: Option<Aim>,
    walk_target: Option<WalkTarget>,
}

/// A straight walk to a clicked tile.
#[derive(Clone, Copy, Debug)]
struct WalkTarget {
    to: DVec2,
    closest: f64,
    stalled_ticks: u32,
}

/// The action that walks towards `side`.
pub fn walk_towards(side: Face) -> Action {
    match side {
        Face::East => Action::Right,
        Face::South => Action::Back,
        Face::West => Action::Left,
        _ => Action::Forward,
    }
}

impl TopDown {
    pub fn press(&mut self, action: Action, scene: &Scene) {
        let facing = self.turned.unwrap_or(scene.player.look.compass());
        match (action, Face::COMPASS.into_iter().find(|&side| walk_towards(side) == action)) {
            (_, Some(side)) => self.turned = Some(side),
            (Action::LookLeft, _) => self.turned = Some(facing.counterclockwise()),
            (Action::LookRight, _) => self.turned = Some(facing.clockwise()),
            (Action::LookUp, _) => self.aim = self.aim.raised(1),
            (Action::LookDown, _) => self.aim = self.aim.raised(-1),
            (Action::Dig | Action::Place, _) => {}
            _ => return,
        }
        self.stop();
    }

    pub fn is_walking_to_tile(&self) -> bool {
        self.walk_target.is_some()
    }

    pub fn stop(&mut self) {
        self.pointed = None;
        self.walk_target = None;
    }

    /// Aims at the tile that shows `block`, and returns true, if it is near. Otherwise starts a walk towards the tile.
    pub fn point_at(&mut self, block: BlockPos, scene: &Scene) -> bool {
        let is_near = block.center().xz().distance(scene.position().xz()) <= CLICK_REACH;
        if is_near {
            self.walk_target = None;
            self.pointed = Some(Aim::Block(self.aim.in_column(block, scene.status.block).unwrap_or(block)));
        } else {
            self.walk_target = Some(WalkTarget { to: block.center().xz(), closest: f64::MAX, stalled_ticks: 0 });
            self.pointed = None;
        }
        self.turn_to(block, scene);
        is_near
    }

    /// Aims at the tile that shows `block`, for placing or using.
    pub fn point_to_place(&mut self, block: BlockPos, scene: &Scene) {
        self.walk_target = None;
        self.pointed = Some(self.aim.in_column(block, scene.status.block).map_or(Aim::Surface(block), Aim::Block));
        self.turn_to(block, scene);
    }

    /// Returns the walk, the look and the aim. `push` is the keys' effort to the east (x) and north (y).
    pub fn tick(&mut self, push: DVec2, scene: &Scene) -> (DVec3, Look, Aim) {
        let turned = self.turned.take().map(|side| Look::along(side.normal().as_dvec3()).yaw.round());
        let look = Look::new(turned.unwrap_or(scene.player.look.yaw), scene.player.look.pitch);
        let feet = scene.status.block;
        let step = scene.speed() * f64::from(TICK_SECONDS);
        let mut walk = self.walk_to_target(scene.position().xz(), step).unwrap_or(DVec2::new(push.x, -push.y));

        // The player cannot see where in a tile they stand, so a straight walk keeps to the middle and catches no
        // corner.
        let to_middle = (feet.center().xz() - scene.position().xz()) / step;
        let most = walk.length() / 2.0;
        if walk == DVec2::ZERO && self.aim == AimHeight::Underfoot && to_middle.length() * step > 0.1 {
            // The player moves to the middle, or the edge of the next tile would hold them up over a hole dug
            // underfoot.
            walk = to_middle.clamp_length_max(0.5);
        } else if walk.x == 0.0 {
            walk.x = to_middle.x.clamp(-most, most);
        } else if walk.y == 0.0 {
            walk.y = to_middle.y.clamp(-most, most);
        }
        let target = self.pointed.unwrap_or_else(|| Aim::Block(self.aim.block(feet, look.compass(), scene.world)));
        (DVec3::new(walk.x, 0.0, walk.y), look, target)
    }

    fn turn_to(&mut self, block: BlockPos, scene: &Scene) {
        let offset = (block - scene.status.block).with_y(0).as_dvec3();
        self.turned = (offset != DVec3::ZERO).then(|| Face::nearest(offset));
    }

    fn walk_to_target(&mut self, from: DVec2, step: f64) -> Option<DVec2> {
        let walk_target = self.walk_target.as_mut()?;
        let way = walk_target.to - from;
        walk_target.stalled_ticks += 1;
        if way.length() < walk_target.closest - 0.1 {
            walk_target.closest = way.length();
            walk_target.stalled_ticks = 0;
        }
        if way.length() < 0.1 || walk_target.stalled_ticks > MAX_STALLED_TICKS {
            self.walk_target = None;
            return None;
        }
        Some((way / step).clamp_length_max(1.0))
    }
}
