//! A world whose edges join.

use tickreel_logic::Smooth;
use tickreel_logic::math::{Rect, Vec2, vec2};

/// The most copies drawn along an axis, however far out the camera is.
const MAX_COPIES: f32 = 64.0;

/// A world from (0, 0) that repeats across, down, both ways or, by default, neither.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wrapping(Vec2);

impl Wrapping {
    /// Repeats every `period`. An axis whose period is 0 does not wrap.
    pub fn new(period: Vec2) -> Self {
        Self(period.max(Vec2::ZERO))
    }

    /// The size of the world along each axis that wraps, and 0 along any that does not.
    pub fn period(self) -> Vec2 {
        self.0
    }

    /// The same place, inside the world.
    #[inline]
    pub fn wrap(self, point: Vec2) -> Vec2 {
        point - self.laps(point, Vec2::floor)
    }

    /// Brings a moving point inside the world, without a streak across the screen.
    #[inline]
    pub fn wrap_smooth(self, point: &mut Smooth<Vec2>) {
        let laps = self.laps(point.get(), Vec2::floor);
        point.shift(|at| at - laps);
    }

    /// The shortest way from one point to another, which may cross the seam.
    #[inline]
    pub fn offset(self, from: Vec2, to: Vec2) -> Vec2 {
        to - from - self.laps(to - from, Vec2::round)
    }

    /// The length of [`offset`](Self::offset).
    pub fn distance(self, from: Vec2, to: Vec2) -> f32 {
        self.offset(from, to).length()
    }

    /// Whether two rectangles overlap, across the seam too.
    pub fn overlaps(self, a: Rect, b: Rect) -> bool {
        a.overlaps(b.moved(-self.laps(b.center() - a.center(), Vec2::round)))
    }

    /// The offsets at which to draw something that covers `bounds` so that all of it in `view` shows.
    #[inline]
    pub fn copies(self, bounds: Rect, view: Rect) -> impl Iterator<Item = Vec2> {
        let along = |axis: usize| {
            let from = view.min[axis] - bounds.max[axis];
            let to = view.max[axis] - bounds.min[axis];
            let period = self.0[axis];
            let (first, count) = if period > 0.0 {
                let first = (from / period).floor() + 1.0;
                (first, ((to / period).ceil() - first).min(MAX_COPIES) as u32)
            } else {
                (0.0, u32::from(from < 0.0 && to > 0.0))
            };
            (0..count).map(move |copy| (first + copy as f32) * period)
        };
        let across = along(0);
        along(1).flat_map(move |y| across.clone().map(move |x| vec2(x, y)))
    }

    #[inline]
    fn laps(self, distance: Vec2, round: fn(Vec2) -> Vec2) -> Vec2 {
        if self.0 == Vec2::ZERO {
            return Vec2::ZERO;
        }
        Vec2::select(
            self.0.cmpgt(Vec2::ZERO),
            round(distance / self.0) * self.0,
            Vec2::ZERO,
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_seam_is_no_obstacle_along_an_axis_that_wraps() {
        let world = Wrapping::new(vec2(100.0, 0.0));
        assert_eq!(world.wrap(vec2(-5.0, -5.0)), vec2(95.0, -5.0));
        assert_eq!(
            world.offset(vec2(95.0, 95.0), vec2(5.0, 5.0)),
            vec2(10.0, -90.0)
        );
        let straddling = Rect::new(96.0, 0.0, 8.0, 8.0);
        assert!(world.overlaps(straddling, Rect::new(1.0, 0.0, 2.0, 2.0)));
        assert!(
            world
                .copies(straddling, Rect::new(0.0, 0.0, 100.0, 100.0))
                .eq([vec2(-100.0, 0.0), Vec2::ZERO])
        );
        assert_eq!(
            world
                .copies(straddling, Rect::new(0.0, 50.0, 100.0, 100.0))
                .count(),
            0
        );
    }
}
