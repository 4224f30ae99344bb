//! How an interface's units lie on the stage.

use tickreel_logic::math::{Rect, Vec2};
use tickreel_logic::{Context, Orientation};

#[derive(Default)]
pub(super) struct Viewport {
    /// The size of screen that should just fit.
    pub(super) reference: Option<Vec2>,
    /// Units of the stage for each of ours.
    pub(super) scale: f32,
    pub(super) screen: Vec2,
    pub(super) safe: Rect,
}

impl Viewport {
    pub(super) fn fit(&mut self, cx: &Context) {
        let portrait = cx.orientation() == Orientation::Portrait;
        let turned = |size: Vec2| {
            if (size.x < size.y) == portrait {
                size
            } else {
                Vec2::new(size.y, size.x)
            }
        };
        let safe = cx.safe_area();
        self.scale = self.reference.map_or(1.0, |size| {
            (safe.size() / turned(size)).min_element().max(1e-3)
        });
        self.screen = cx.size() / self.scale;
        self.safe = Rect {
            min: safe.min / self.scale,
            max: safe.max / self.scale,
        };
    }
}
