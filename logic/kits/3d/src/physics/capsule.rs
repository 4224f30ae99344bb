//! Moving an upright capsule through a world, keeping a small gap from everything.

use rapier3d::prelude::{PhysicsWorld, QueryFilter, Ray};
use tickreel_logic::math::Vec3;

use super::clearance::Upright;
use super::convert::{ours, theirs};
use super::{BodyId, Touch};

/// How many surfaces one move may glance off.
const GLANCES: usize = 4;

/// A character's size and what it can walk on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Capsule {
    pub(super) radius: f32,
    /// From its feet to its middle.
    pub(super) lift: f32,
    pub(super) gap: f32,
    pub(super) step_height: f32,
    /// The least y of a normal that it can stand on.
    pub(super) flattest: f32,
}

/// A capsule in a world.
pub(super) struct Mover<'a> {
    world: &'a PhysicsWorld,
    filter: QueryFilter<'static>,
    capsule: Capsule,
    shape: Upright,
}

impl<'a> Mover<'a> {
    pub(super) fn new(world: &'a PhysicsWorld, body: BodyId, capsule: Capsule) -> Self {
        let own = world.bodies[body.0].colliders()[0];
        let filter = QueryFilter::new()
            .exclude_sensors()
            .exclude_rigid_body(body.0);
        Self {
            world,
            filter: filter.groups(world.colliders[own].collision_groups()),
            capsule,
            shape: Upright {
                radius: capsule.radius,
                half: (capsule.lift - capsule.gap - capsule.radius).max(0.0),
            },
        }
    }

    /// Visits all that is within two gaps of it.
    pub(super) fn near(&self, at: Vec3, mut visit: impl FnMut(Touch)) {
        let reach = self.capsule.gap * 2.0;
        self.shape
            .pieces(self.world, self.filter, [at; 2], reach, |piece| {
                let touch = self.shape.nearest(&piece, at);
                if touch.depth > -reach {
                    visit(touch);
                }
            });
    }

    /// Out of whatever has moved into it. Loose bodies get out of its way by themselves.
    pub(super) fn free(&self, mut at: Vec3) -> Vec3 {
        let gap = self.capsule.gap;
        for _ in 0..GLANCES {
            let mut deepest = None;
            self.near(at, |touch| {
                let least = deepest.map_or(-gap / 2.0, |it: Touch| it.depth);
                if touch.depth > least && !self.is_loose(touch.body) {
                    deepest = Some(touch);
                }
            });
            let Some(touch) = deepest else {
                break;
            };
            // Straight up from ground, or it would creep down each slope.
            let way = if self.is_flat(touch.normal) {
                Vec3::Y / touch.normal.y
            } else {
                touch.normal
            };
            at += way * (touch.depth + gap);
        }
        at
    }

    /// How far it gets along `travel`, and what stops it.
    pub(super) fn cast(&self, at: Vec3, travel: Vec3) -> (Vec3, Option<Touch>) {
        let (direction, length) = travel.normalize_and_length();
        if length < 1e-6 {
            return (at, None);
        }
        let gap = self.capsule.gap;
        // It stops a little short of where it is stopped, so that it can then glide along the surface.
        let slack = gap / 20.0;
        let padded = Upright {
            radius: self.shape.radius + gap - slack,
            ..self.shape
        };
        let mut nearest = length;
        let mut stop = None;
        padded.pieces(self.world, self.filter, [at, at + travel], gap, |piece| {
            if let Some((distance, touch)) = padded.sweep(&piece, at, direction, nearest + gap) {
                let distance = distance - slack / (-direction.dot(touch.normal)).max(0.3);
                if distance < nearest {
                    nearest = distance;
                    stop = Some(Touch {
                        depth: -gap,
                        ..touch
                    });
                }
            }
        });
        (at + direction * nearest.max(0.0), stop)
    }

    /// Goes along the level. Gentle slopes lift it without slowing it, and all else is a wall.
    pub(super) fn slide(&self, mut at: Vec3, travel: Vec3, met: &mut Vec<Touch>) -> Vec3 {
        let mut left = travel;
        for _ in 0..GLANCES {
            let (reached, Some(touch)) = self.cast(at, left) else {
                return at + left;
            };
            met.push(touch);
            left = (left - (reached - at)).with_y(0.0);
            at = reached;
            if self.is_flat(touch.normal) {
                left.y = -left.dot(touch.normal) / touch.normal.y;
                continue;
            }
            let wall = touch.normal.with_y(0.0).normalize_or_zero();
            left -= wall * left.dot(wall).min(0.0);
            // Turning back would make it shake in a corner.
            if left.dot(travel) <= 0.0 {
                break;
            }
        }
        at
    }

    /// Walks from `ground`, up a step if one is in the way, and keeps to what is under it if it can.
    pub(super) fn walk(
        &self,
        at: Vec3,
        ground: Touch,
        travel: Vec3,
        met: &mut Vec<Touch>,
    ) -> (Vec3, Option<Touch>) {
        let Capsule {
            step_height,
            gap,
            flattest,
            ..
        } = self.capsule;
        let first = met.len();
        let slid = self.slide(at, travel, met);
        let progress = |to: Vec3| (to - at).dot(travel);
        if met[first..]
            .iter()
            .any(|it| !self.is_flat(it.normal) && !self.is_loose(it.body))
        {
            let walls = met.len();
            let (raised, _) = self.cast(at, Vec3::Y * step_height);
            let over = self.slide(raised, travel, met);
            if let (landed, Some(step)) = self.settle(over, raised.y - at.y + gap, travel)
                && step.point.y - ground.point.y <= step_height + gap / 2.0
                && progress(landed) > progress(slid) + travel.length_squared() * 0.01
            {
                return (landed, Some(step));
            }
            met.truncate(walls);
        }
        let steepness = (1.0 - flattest * flattest).sqrt() / flattest.max(0.1);
        self.settle(
            slid,
            step_height.max(travel.length() * steepness) + gap,
            travel,
        )
    }

    /// Lowers it onto ground that is within `reach`, and otherwise leaves it.
    fn settle(&self, at: Vec3, reach: f32, heading: Vec3) -> (Vec3, Option<Touch>) {
        let (landed, touch) = self.cast(at, Vec3::NEG_Y * reach);
        match touch.and_then(|touch| self.footing(landed, touch, heading)) {
            // Rounding would make it tremble as it stands.
            Some(ground) if at.y - landed.y < self.capsule.gap / 8.0 => (at, Some(ground)),
            Some(ground) => (landed, Some(ground)),
            None => (at, None),
        }
    }

    /// Goes up or down, sliding along what is steep. Gives the ground if it lands, and whether
    /// something has stopped it.
    pub(super) fn fall(
        &self,
        mut at: Vec3,
        height: f32,
        heading: Vec3,
        met: &mut Vec<Touch>,
    ) -> (Vec3, Option<Touch>, bool) {
        let start = at;
        let mut left = Vec3::Y * height;
        let mut last = None;
        for _ in 0..GLANCES {
            let (reached, Some(touch)) = self.cast(at, left) else {
                return (at + left, None, false);
            };
            met.push(touch);
            left -= reached - at;
            at = reached;
            if height > 0.0 && self.is_flat(-touch.normal) {
                return (at, None, true);
            } else if height < 0.0
                && let Some(ground) = self.footing(at, touch, heading)
            {
                return (at, Some(ground), true);
            }
            left -= touch.normal * left.dot(touch.normal);
            last = Some(touch);
        }
        // Wedged between two slopes, it has to be able to jump out.
        let is_wedged = (at.y - start.y).abs() < height.abs() * 0.05;
        (at, last.filter(|_| is_wedged && height < 0.0), is_wedged)
    }

    /// The ground, if it can stand where it touches. A round foot meets the edge of a step at a steep
    /// angle, so there the surface just behind the edge is what counts.
    fn footing(&self, at: Vec3, touch: Touch, heading: Vec3) -> Option<Touch> {
        let Capsule {
            gap,
            lift,
            step_height,
            radius,
            ..
        } = self.capsule;
        if self.is_flat(touch.normal) {
            return Some(touch);
        }
        let outwards = touch.normal.with_y(0.0).normalize_or_zero();
        let (_, normal) = self.look_down(
            touch.point - outwards * gap + Vec3::Y * gap * 4.0,
            gap * 8.0,
        )?;
        // Walking off a ledge is a fall, and not a slide round its edge.
        let leaves = outwards.dot(heading) > 0.0
            && self
                .look_down(at + outwards * gap, lift + step_height.max(radius))
                .is_none();
        (self.is_flat(normal) && touch.normal.y > 0.05 && !leaves)
            .then_some(Touch { normal, ..touch })
    }

    /// How far down the first surface is, and the way that it faces.
    pub(super) fn look_down(&self, from: Vec3, reach: f32) -> Option<(f32, Vec3)> {
        let ray = Ray::new(theirs(from), theirs(Vec3::NEG_Y));
        let (_, hit) = self
            .world
            .cast_ray_and_get_normal(&ray, reach, true, self.filter)?;
        Some((hit.time_of_impact, ours(hit.normal)))
    }

    fn is_flat(&self, normal: Vec3) -> bool {
        normal.y >= self.capsule.flattest - 1e-3 && normal.y > 0.01
    }

    fn is_loose(&self, body: BodyId) -> bool {
        self.world.bodies[body.0].is_dynamic()
    }
}
