//! One gamepad.

use glam::{Vec2, vec2};

use tickreel_protocol::event::Control;

use super::asked::Asked;
use super::{Button, Buttons, PadAxis, PadButton};

/// A gamepad's state. One that has been unplugged stays listed, at rest.
#[derive(Clone, Debug)]
pub struct Pad {
    id: u8,
    connected: bool,
    pub(super) buttons: Buttons<PadButton>,
    axes: [f32; 6],
    /// Whether the left stick is hidden for this tick.
    pub(super) steering_menu: bool,
    asked: Asked,
}

impl Pad {
    pub(super) fn new(id: u8, asked: Asked) -> Self {
        Self {
            id,
            connected: true,
            buttons: Buttons::new(),
            axes: [0.0; 6],
            steering_menu: false,
            asked,
        }
    }

    /// The number that tells it from the others.
    pub fn id(&self) -> u8 {
        self.id
    }

    /// Whether it is plugged in.
    pub fn is_connected(&self) -> bool {
        self.connected
    }

    /// One button.
    pub fn button(&self, button: PadButton) -> Button {
        self.asked.note(Control::Pad { button });
        self.buttons.get(button)
    }

    /// The buttons that went down in this tick.
    pub fn pressed_buttons(&self) -> impl Iterator<Item = PadButton> {
        self.buttons.pressed()
    }

    /// One axis, from -1 to 1; positive is right or down.
    pub fn axis(&self, axis: PadAxis) -> f32 {
        self.asked.note(Control::Axis { axis });
        if self.steering_menu && matches!(axis, PadAxis::LeftX | PadAxis::LeftY) {
            return 0.0;
        }
        self.axes.get(axis as usize).copied().unwrap_or(0.0)
    }

    /// The left stick.
    pub fn left_stick(&self) -> Vec2 {
        vec2(self.axis(PadAxis::LeftX), self.axis(PadAxis::LeftY))
    }

    /// The right stick.
    pub fn right_stick(&self) -> Vec2 {
        vec2(self.axis(PadAxis::RightX), self.axis(PadAxis::RightY))
    }

    /// One axis of a stick whose tilt counts from `radius` outwards, in the direction that it has.
    pub(super) fn axis_beyond(&self, axis: PadAxis, radius: f32) -> f32 {
        let tilt = match axis {
            PadAxis::LeftX | PadAxis::LeftY => self.left_stick().length(),
            PadAxis::RightX | PadAxis::RightY => self.right_stick().length(),
            _ => self.axis(axis),
        };
        if tilt <= radius {
            return 0.0;
        }
        self.axis(axis) / tilt * ((tilt - radius) / (1.0 - radius)).min(1.0)
    }

    pub(super) fn tilt(&mut self, axis: PadAxis, value: f32) {
        if let Some(slot) = self.axes.get_mut(axis as usize) {
            *slot = value.clamp(-1.0, 1.0);
        }
    }

    pub(super) fn connect(&mut self, connected: bool) {
        self.buttons.release_all();
        self.connected = connected;
        self.axes = [0.0; 6];
    }
}
