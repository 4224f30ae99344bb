//! The keyboard's layout, from Windows.

use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    MAPVK_VK_TO_CHAR, MAPVK_VSC_TO_VK, MapVirtualKeyW,
};
use winit::event_loop::ActiveEventLoop;

/// Emits what each key types with no modifier.
pub(super) fn characters(
    _: &ActiveEventLoop,
    scancodes: impl Iterator<Item = u32>,
    mut emit: impl FnMut(u32, char),
) -> Option<()> {
    for scancode in scancodes {
        // SAFETY: it takes no pointer.
        let typed =
            unsafe { MapVirtualKeyW(MapVirtualKeyW(scancode, MAPVK_VSC_TO_VK), MAPVK_VK_TO_CHAR) };
        // The top bit marks a dead key.
        emit(scancode, char::from_u32(typed & 0xffff)?);
    }
    Some(())
}
