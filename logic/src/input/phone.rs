//! The controls that a phone has besides its screen: the back key and the accelerometer.

use glam::Vec3;
use tickreel_protocol::WindowRequest;

use super::{Input, Key};
use crate::Context;

impl Input {
    /// Whether a phone's back key was pressed in this tick. It also counts as a tap of
    /// [`Key::Escape`], so menus obey it, and consuming that key hides it.
    pub fn back(&self) -> bool {
        self.back && self.key(Key::Escape).pressed()
    }

    /// The accelerometer's newest reading, once [`Context::set_accelerometer`] has brought one.
    ///
    /// It is the pull that the device feels, in g, with x to the right of the picture, y down it
    /// and z into it. So a phone on a table gives (0, 0, 1), and a ball rolls along x and y.
    pub fn acceleration(&self) -> Option<Vec3> {
        self.gravity
    }
}

impl Context {
    /// Starts or stops the accelerometer, if there is one. It is off at first, to spare the
    /// battery and keep reels small.
    pub fn set_accelerometer(&mut self, on: bool) {
        self.ask_window(WindowRequest::Accelerometer { on });
    }
}
