//! What differs from one system's windows to another's, beyond what winit evens out.

#[cfg(any(target_os = "android", test))]
mod axes;
#[cfg_attr(target_os = "android", path = "android/mod.rs")]
#[cfg_attr(target_os = "ios", path = "ios.rs")]
#[cfg_attr(
    not(any(target_os = "android", target_os = "ios")),
    path = "desktop.rs"
)]
mod native;

use glam::{Vec2, Vec3};
pub(super) use native::Native;
use winit::event_loop::{ActiveEventLoop, EventLoopBuilder, EventLoopProxy};
use winit::window::Window;

use super::{Message, WindowSettings};

/// All of it is used on the event loop's thread.
pub(super) trait System {
    /// A phone changes its safe area with no event.
    const IS_PHONE: bool = true;

    /// Runs before the event loop is made.
    fn prepare(_builder: &mut EventLoopBuilder<Message>, _settings: &WindowSettings) {}

    fn new(event_loop: &ActiveEventLoop, proxy: &EventLoopProxy<Message>) -> Self;

    /// How far notches and bars reach in from the top left and the bottom right.
    fn insets(_window: &Window) -> [Vec2; 2] {
        [Vec2::ZERO; 2]
    }

    /// The display's refresh rate.
    fn millihertz(&self, window: &Window) -> Option<u32> {
        window.current_monitor()?.refresh_rate_millihertz()
    }

    /// Starts or stops the accelerometer.
    fn sense(&mut self, _on: bool) {}

    /// Its newest reading, if it has not been taken yet.
    fn take_acceleration(&mut self) -> Option<Vec3> {
        None
    }

    /// Whether the system is waiting for a suspended game to end.
    fn is_ending(&self) -> bool {
        false
    }
}
