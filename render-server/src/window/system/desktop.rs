//! Linux, Windows and macOS.

use winit::event_loop::{ActiveEventLoop, EventLoopBuilder, EventLoopProxy};

use super::{Message, System, WindowSettings};

pub(in crate::window) struct Native;

impl System for Native {
    const IS_PHONE: bool = false;

    fn prepare(_builder: &mut EventLoopBuilder<Message>, _: &WindowSettings) {
        #[cfg(target_os = "linux")]
        winit::platform::x11::EventLoopBuilderExtX11::with_any_thread(_builder, true);
        // Threads would otherwise wake from their waits only every 15.6 ms.
        #[cfg(windows)]
        // SAFETY: it takes no pointer, and the setting ends with the process.
        unsafe {
            windows_sys::Win32::Media::timeBeginPeriod(1)
        };
    }

    fn new(_: &ActiveEventLoop, _: &EventLoopProxy<Message>) -> Self {
        Self
    }
}
