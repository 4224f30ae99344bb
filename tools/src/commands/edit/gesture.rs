//! The pointer in the view, and a flat view that it pans and zooms.

use tickreel::input::MouseButton;
use tickreel::prelude::*;

/// Positions are from the view's top left.
#[derive(Clone, Copy, Default)]
pub(super) struct Gesture {
    pub(super) size: Vec2,
    pub(super) at: Vec2,
    pub(super) before: Vec2,
    pub(super) hovers: bool,
    /// Where the main button went down, and how it stands. Only a press inside the view counts.
    pub(super) start: Vec2,
    pub(super) pressed: bool,
    pub(super) held: bool,
    pub(super) released: bool,
    /// Whether it has gone far enough from there to be more than a click.
    pub(super) dragged: bool,
    /// How far it moved in this tick with the right button down, and with the middle one.
    pub(super) right: Vec2,
    pub(super) middle: Vec2,
    pub(super) wheel: f32,
    pub(super) shift: bool,
    pub(super) snaps: bool,
}

impl Gesture {
    pub(super) fn follow(&mut self, cx: &Context, view: Rect, hovers: bool) {
        let input = cx.input();
        let pointer = input.pointers().next();
        let button = pointer.map(|it| it.button()).unwrap_or_default();
        self.size = view.size();
        self.hovers = hovers;
        self.before = self.at;
        self.at = pointer
            .map(|it| it.position())
            .or(input.mouse())
            .unwrap_or_default()
            - view.min;
        self.pressed = button.pressed() && hovers;
        if let Some(pointer) = pointer.filter(|_| self.pressed) {
            self.start = pointer.start() - view.min;
            self.before = self.start;
            self.dragged = false;
        }
        let lasts = button.held() || button.released();
        self.held = self.pressed || self.held && !self.released && lasts;
        self.released = self.held && button.released();
        self.dragged |= self.held && self.at.distance(self.start) > 3.0;
        let with = |button| {
            let state = input.mouse_button(button);
            (self.at - self.before) * f32::from(state.held() && !state.pressed())
        };
        self.right = with(MouseButton::Secondary);
        self.middle = with(MouseButton::Middle);
        self.wheel = input.wheel().y * f32::from(hovers);
        self.shift = input.key(Key::ShiftLeft).held() || input.key(Key::ShiftRight).held();
    }

    /// `value` on the nearest multiple of `step`, if snapping is on.
    pub(super) fn snap(&self, value: f32, step: f32) -> f32 {
        if self.snaps {
            (value / step).round() * step
        } else {
            value
        }
    }
}

/// A view of something flat. It first shows all of it.
#[derive(Clone, Copy, Default)]
pub(super) struct FlatView {
    center: Vec2,
    pub(super) zoom: f32,
    size: Vec2,
}

impl FlatView {
    pub(super) fn steer(&mut self, gesture: &Gesture, whole: Rect) {
        self.size = gesture.size;
        if self.zoom == 0.0 {
            self.center = whole.center();
            self.zoom = (gesture.size * 0.92 / whole.size().max(Vec2::ONE))
                .min_element()
                .clamp(1e-3, 64.0);
        }
        let under = self.to_world(gesture.at);
        self.zoom = (self.zoom * math::pow(1.2, gesture.wheel)).clamp(1e-3, 64.0);
        self.center +=
            under - self.to_world(gesture.at) - (gesture.right + gesture.middle) / self.zoom;
    }

    pub(super) fn to_world(self, at: Vec2) -> Vec2 {
        self.center + (at - self.size / 2.0) / self.zoom
    }

    pub(super) fn to_view(self, at: Vec2) -> Vec2 {
        (at - self.center) * self.zoom + self.size / 2.0
    }

    pub(super) fn show(self, area: Rect) -> Rect {
        Rect {
            min: self.to_view(area.min),
            max: self.to_view(area.max),
        }
    }

    pub(super) fn camera(self) -> Camera2d {
        Camera2d::at(self.center).zoomed(self.zoom.max(1e-3))
    }
}
