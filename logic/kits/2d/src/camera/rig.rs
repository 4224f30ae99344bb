//! A 2D camera that follows, frames and shakes.

use std::ops::RangeInclusive;

use tickreel_logic::draw::Camera2d;
use tickreel_logic::math::{Lerp, Rect, Vec2, exp};
use tickreel_logic::{Context, Random, Smooth, Tick};

use super::Wrapping;
use super::pixels::Snapper;

/// Moves a [`Camera2d`]. Call [`follow`](Self::follow) or [`frame`](Self::frame) once in each tick,
/// and draw through [`camera`](Self::camera).
///
/// ```
/// # use tickreel_kit2d::camera::*;
/// # use tickreel_logic::{*, draw::*, math::*, resource::*};
/// # let config = tickreel_logic::Config::new();
/// # let cx = &mut tickreel_logic::kit::test_context(&config, Default::default());
/// let mut rig = Rig::new().lag(0.2);
/// rig.shake(4.0, 0.3); // On a hit
/// rig.follow(cx, vec2(500.0, 300.0)); // In each tick
/// # tickreel_logic::kit::test_frame(cx, |frame| {
/// frame.canvas_with(rig.camera()).circle(vec2(500.0, 300.0), 8.0, Color::WHITE);
/// # })?;
/// # Ok::<(), tickreel_logic::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Rig {
    steady: Camera2d,
    shown: Smooth<Camera2d>,
    viewport: Option<Vec2>,
    offset: Vec2,
    lag: f32,
    dead_zone: Vec2,
    snap_distance: f32,
    bounds: Option<Rect>,
    wrapping: Wrapping,
    /// The shake's reach now, and how much of it is lost each second.
    shake: (f32, f32),
    cut: bool,
    snapper: Option<Snapper>,
}

impl Rig {
    /// A rig that keeps its target exactly in the middle, starting with a cut to it.
    pub fn new() -> Self {
        let steady = Camera2d::at(Vec2::ZERO);
        Self {
            steady,
            shown: Smooth::new(steady),
            viewport: None,
            offset: Vec2::ZERO,
            lag: 0.0,
            dead_zone: Vec2::ZERO,
            snap_distance: f32::INFINITY,
            bounds: None,
            wrapping: Wrapping::default(),
            shake: (0.0, 0.0),
            cut: true,
            snapper: None,
        }
    }

    /// Takes `seconds` to close about two thirds of the way to its target.
    pub fn lag(self, seconds: f32) -> Self {
        Self {
            lag: seconds,
            ..self
        }
    }

    /// Looks at a point this far from the target.
    pub fn offset(self, offset: Vec2) -> Self {
        Self { offset, ..self }
    }

    /// Stays still while the target is within a box of this size in the middle.
    pub fn dead_zone(self, size: Vec2) -> Self {
        Self {
            dead_zone: size.abs(),
            ..self
        }
    }

    /// Cuts to a target that is farther away than this.
    pub fn snap_beyond(self, distance: f32) -> Self {
        Self {
            snap_distance: distance,
            ..self
        }
    }

    /// Shows nothing outside `bounds`, and centres on them if they are smaller than the view.
    pub fn bounds(self, bounds: Rect) -> Self {
        Self {
            bounds: Some(bounds),
            ..self
        }
    }

    /// Keeps the view on whole units of the world, in step with a target that is drawn at its rounded position.
    pub fn on_pixels(self) -> Self {
        Self {
            snapper: Some(Snapper::default()),
            ..self
        }
    }

    /// Follows across the seam of a world that wraps.
    pub fn wrapping(self, wrapping: Wrapping) -> Self {
        Self { wrapping, ..self }
    }

    /// The size of its viewport, if that is not the whole stage.
    pub fn viewport(self, size: Vec2) -> Self {
        Self {
            viewport: Some(size),
            ..self
        }
    }

    /// Sets the zoom, from the next move on.
    pub fn set_zoom(&mut self, zoom: f32) {
        self.steady.zoom = zoom.max(1e-4);
    }

    /// Sets the clockwise turn in radians, from the next move on.
    pub fn set_angle(&mut self, angle: f32) {
        self.steady.angle = angle;
    }

    /// Makes the next move a cut.
    pub fn snap(&mut self) {
        self.cut = true;
    }

    /// Shakes by up to `reach`, dying away over `seconds`, unless it is shaking harder already.
    pub fn shake(&mut self, reach: f32, seconds: f32) {
        if reach >= self.shake.0 {
            self.shake = (reach, reach / seconds.max(1e-3));
        }
    }

    /// Moves a tick's worth towards `target`.
    pub fn follow(&mut self, cx: &Context, target: Vec2) {
        self.advance(cx.tick(), cx.dt(), self.view_size(cx), target);
    }

    /// Moves and zooms, within `zooms`, towards showing all of `targets` with `margin` round them.
    pub fn frame(
        &mut self,
        cx: &Context,
        targets: impl IntoIterator<Item = Vec2>,
        margin: f32,
        zooms: RangeInclusive<f32>,
    ) {
        let center = self.steady.center;
        let points = targets
            .into_iter()
            .map(|target| Rect::at(center + self.wrapping.offset(center, target), Vec2::ZERO));
        let Some(area) = points.reduce(Rect::union) else {
            return self.follow(cx, center - self.offset);
        };
        let fit = (self.view_size(cx) / area.grown(margin).size())
            .min_element()
            .min(*zooms.end())
            .max(*zooms.start());
        self.set_zoom(self.steady.zoom.lerp(fit, self.closing(cx.dt())));
        self.follow(cx, area.center());
    }

    /// The camera to draw with.
    pub fn camera(&self) -> Smooth<Camera2d> {
        self.shown
    }

    /// The point of the world under a point of the viewport, such as a pointer.
    pub fn to_world(&self, cx: &Context, point: Vec2) -> Vec2 {
        self.shown
            .get()
            .to_world(Rect::at(Vec2::ZERO, self.view_size(cx)), point)
    }

    /// The point of the viewport over a point of the world.
    pub fn to_stage(&self, cx: &Context, point: Vec2) -> Vec2 {
        self.shown
            .get()
            .to_stage(Rect::at(Vec2::ZERO, self.view_size(cx)))
            .transform_point2(point)
    }

    /// The part of the world in view, shaking aside.
    pub fn visible(&self, cx: &Context) -> Rect {
        self.steady
            .visible(Rect::at(Vec2::ZERO, self.view_size(cx)))
    }

    fn view_size(&self, cx: &Context) -> Vec2 {
        self.viewport.unwrap_or_else(|| cx.size())
    }

    /// The share of the way to close in `dt`.
    fn closing(&self, dt: f32) -> f32 {
        if self.cut || self.lag <= 0.0 {
            1.0
        } else {
            1.0 - exp(-dt / self.lag)
        }
    }

    fn advance(&mut self, tick: Tick, dt: f32, view: Vec2, target: Vec2) {
        let gap = self
            .wrapping
            .offset(self.steady.center, target + self.offset);
        self.cut |= gap.length() > self.snap_distance;
        let slack = if self.cut {
            Vec2::ZERO
        } else {
            gap.min(self.dead_zone * 0.5).max(self.dead_zone * -0.5)
        };
        self.steady.center += (gap - slack) * self.closing(dt);
        if let Some(bounds) = self.bounds {
            let half = self
                .steady
                .visible(Rect::at(Vec2::ZERO, view))
                .size()
                .min(bounds.size())
                * 0.5;
            let held = self
                .steady
                .center
                .max(bounds.min + half)
                .min(bounds.max - half);
            self.steady.center = Vec2::select(
                self.wrapping.period().cmpgt(Vec2::ZERO),
                self.steady.center,
                held,
            );
        }

        let (reach, decay) = self.shake;
        self.shake.0 = (reach - decay * dt).max(0.0);
        let shake = Random::new(tick.0).direction() * reach;
        let mut center = self.steady.center + shake;
        if let Some(snapper) = &mut self.snapper {
            let half = view / (2.0 * self.steady.zoom);
            center = snapper.snap(self.steady.center - half, target) + half + shake.round();
        }
        let camera = Camera2d {
            center,
            ..self.steady
        };
        if std::mem::take(&mut self.cut) {
            self.shown.teleport(camera)
        } else {
            self.shown.set(tick, camera)
        }
    }
}

impl Default for Rig {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(test)]
mod tests {
    use tickreel_logic::Config;
    use tickreel_logic::math::vec2;

    use super::*;

    fn context(tick: Tick) -> Context {
        tickreel_logic::kit::test_context(&Config::new().size(200, 100), tick)
    }

    fn follow(rig: &mut Rig, cx: &mut Context, ticks: u32, x: f32) -> f32 {
        for _ in 0..ticks {
            *cx = context(cx.tick().next());
            rig.follow(cx, vec2(x, 0.0));
        }
        rig.camera().get().center.x
    }

    #[test]
    fn it_lags_ignores_the_dead_zone_and_cuts_to_far_targets() {
        let cx = &mut context(Tick(0));
        let rig = &mut Rig::new()
            .lag(0.5)
            .dead_zone(vec2(20.0, 20.0))
            .snap_beyond(500.0);
        assert_eq!(
            (follow(rig, cx, 1, 40.0), follow(rig, cx, 9, 50.0)),
            (40.0, 40.0)
        );
        assert!((follow(rig, cx, 30, 150.0) - (140.0 - 100.0 * exp(-1.0))).abs() < 0.01);
        assert_eq!(follow(rig, cx, 1, 1000.0), 1000.0);
        assert_eq!(rig.camera().motion(cx.tick()).before.center.x, 1000.0);
    }

    #[test]
    fn it_keeps_within_bounds_and_settles_after_shaking() {
        let cx = &mut context(Tick(0));
        let rig = &mut Rig::new().bounds(Rect::new(0.0, 0.0, 1000.0, 40.0));
        rig.shake(5.0, 0.1);
        assert_ne!(follow(rig, cx, 2, -70.0), 100.0);
        follow(rig, cx, 9, -70.0);
        assert_eq!(rig.camera().get().center, vec2(100.0, 20.0));
    }

    #[test]
    fn framing_shows_every_target_and_points_map_both_ways() {
        let cx = context(Tick(0));
        let mut rig = Rig::new();
        rig.frame(&cx, [vec2(0.0, 0.0), vec2(380.0, 20.0)], 10.0, 0.1..=2.0);
        assert_eq!(rig.visible(&cx), Rect::new(-10.0, -90.0, 400.0, 200.0));
        rig.set_angle(1.0);
        rig.follow(&cx, Vec2::ONE);
        assert!(
            rig.to_world(&cx, rig.to_stage(&cx, vec2(7.0, 9.0)))
                .abs_diff_eq(vec2(7.0, 9.0), 1e-3)
        );
    }

    #[test]
    fn it_takes_the_short_way_across_a_seam() {
        let cx = &mut context(Tick(0));
        let rig = &mut Rig::new().wrapping(Wrapping::new(vec2(1000.0, 0.0)));
        assert_eq!(
            [490.0, 980.0, 10.0].map(|x| follow(rig, cx, 1, x)),
            [490.0, 980.0, 1010.0]
        );
    }
}
