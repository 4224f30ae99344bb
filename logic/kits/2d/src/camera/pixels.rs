//! Keeping a camera on whole pixels.

use tickreel_logic::math::Vec2;

/// A camera and its target that are rounded separately step in different ticks, and the target
/// trembles. So the camera keeps a whole distance from the rounded target, and never steps backwards.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Snapper {
    distance: Vec2,
    /// The view's corner in the last tick, as it was and as it was shown.
    last: Option<(Vec2, Vec2)>,
}

impl Snapper {
    /// Where to show a view's top left corner.
    pub(super) fn snap(&mut self, corner: Vec2, target: Vec2) -> Vec2 {
        let exact = corner - target;
        let is_stale = (exact - self.distance).abs().cmpgt(Vec2::splat(0.75));
        self.distance = Vec2::select(is_stale, exact.round(), self.distance);
        let mut shown = target.round() + self.distance;
        if let Some((before, last)) = self.last {
            let agrees = ((shown - last) * (corner - before)).cmpgt(Vec2::ZERO);
            shown = Vec2::select(agrees, shown, last);
            shown = Vec2::select(corner.cmpeq(before), corner.round(), shown);
        }
        self.last = Some((corner, shown));
        shown
    }
}
