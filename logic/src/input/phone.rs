//! The controls that a phone has besides its screen: the back key and the accelerometer.

use glam::Vec3;

use tickreel_protocol::event::Control;

use super::{Input, Key};

impl Input {
    /// Whether a phone's back key was pressed in this tick. It also counts as a tap of
    /// [`Key::Escape`], so menus obey it, and consuming that key hides it.
    pub fn back(&self) -> bool {
        self.back && self.key(Key::Escape).pressed()
    }

    /// The accelerometer's newest reading, once
    /// [`set_accelerometer`](crate::Context::set_accelerometer) has brought one.
    ///
    /// It is the pull that the device feels, in g, with x to the right of the picture, y down it
    /// and z into it. So a phone on a table gives (0, 0, 1), and a ball rolls along x and y.
    pub fn acceleration(&self) -> Option<Vec3> {
        self.asked.note(Control::Tilt);
        self.gravity
    }
}
